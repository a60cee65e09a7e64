# %% [markdown]
# # 13b · Maps and trees
#
# *Part 2 of 3. About 35 minutes.*
#
# **Where we are.** In [part 1](13_a_better_model.ipynb) we fitted the log price, with a column for
# each zip code and a spline for each input. The RMSE on our validation sales fell to \$124,000.
# **Can two more kinds of column make our model as good as boosted trees?**
#
# By the end of this part you will be able to:
#
# - let the slope of one input depend on another;
# - build columns that draw a map;
# - compare two kinds of model fairly.
#
# The first three cells repeat part 1: the split, the three blocks of columns, and the way back to
# dollars.

# %%
import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer, StandardScaler

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
known, hidden = lc.split(train, by="id", seed=1)


# %%
def measures(rows):
    table = lc.house_features(rows).drop(columns=["zipcode", "sqft_above"])
    for name in ["sqft_living", "sqft_lot", "sqft_living15", "sqft_lot15"]:
        table[name] = np.log(table[name])
    return table


def plain(rows):
    return tidy.transform(measures(rows))


def zips(rows):
    return rows[["zipcode"]].to_numpy() == np.unique(known["zipcode"])


def curves(rows):
    return splines.transform(plain(rows))


tidy = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(measures(known))
splines = SplineTransformer(n_knots=5).fit(plain(known))


# %%
def columns(rows, blocks):
    arrays = []
    for block in blocks:
        arrays.append(block(rows))
    return np.asfortranarray(np.hstack(arrays))  # the same numbers, stored for a faster fit


def fit_log_price(model, blocks, rows):
    X = columns(rows, blocks)
    g = np.exp(model.fit(X, np.log(rows["price"])).predict(X))
    k = np.sum(g * rows["price"]) / np.sum(g**2)

    def predict(new_rows):
        return k * np.exp(model.predict(columns(new_rows, blocks)))

    return predict


# %% [markdown]
# `fit_log_price` fits any model to the log price of some rows, and finds its correction factor. It
# returns a new function, which prices other rows in dollars. A function that is defined inside
# another one remembers its variables: here `model`, `blocks` and `k`.
#
# ## Interactions
#
# So far, each input works alone. A view adds the same percentage to a small house as to a large
# one. When the slope of one input depends on another, we say that they **interact**. The product of
# the two columns allows that:
#
# $$b_1x_1+b_2x_1x_2=(b_1+b_2x_2)\,x_1$$
#
# Both terms contain $x_1$, so we took it outside the brackets. The slope of $x_1$ is now
# $b_1+b_2x_2$. For example, take $b_1=0.10$ and $b_2=0.02$. Where $x_2=1$, the slope is 0.12.

# %%
lc.ask("13.slope_turns")

# %% [markdown]
# `PolynomialFeatures` makes the product of every pair of inputs, and every square. Its first 17
# columns are the inputs themselves. We have those already, so `[:, 17:]` keeps all the rows, but
# only the later columns. `PolynomialFeatures` learns nothing from the rows, so its `fit_transform`
# is safe on any rows.


# %%
def products(rows):
    return PolynomialFeatures(2, include_bias=False).fit_transform(plain(rows))[:, 17:]


price_of = fit_log_price(Ridge(alpha=1), [plain, zips, curves, products], known)
print("RMSE:", lc.dollars(lc.rmse(hidden["price"], price_of(hidden)), short=True))

# %% [markdown]
# The error falls a little. But the model is now harder to read: no single coefficient is "the slope
# of area" any more.
#
# ## Bumps on the map
#
# A zip code gives the same extra price to the lake shore and to the main road behind it. Then the
# price jumps at its border. We would like something smoother: tents in two dimensions.
#
# So we choose some **centres** on the map. Each gets a column that is 1 at its centre, and gets
# smaller with distance:
#
# $$\text{bump}=\exp\left(-\frac{\text{distance}}{\text{width}}\right)$$
#
# We call such a column a **bump**. Its standard name is a **radial basis function**. Take a width
# of 5 km, and a house that is 3 km east and 4 km north of the centre. By Pythagoras, its distance
# is $\sqrt{3^2+4^2}=5$ km. So its column holds $\exp(-5/5)=0.37$.
#
# **Your turn.** Another house is 2 km **west** and 6 km north of the same centre. What does its
# column hold?

# %%
far_bump = ...
lc.check("13.far_bump", far_bump)

# %% [markdown]
# In the code, `where` and `centres` each have two columns: km east and km north. `where[:, [0]]` is
# the first column, with shape (n, 1), and `centres[:, 0]` is a flat array. Subtracting gives a row
# for each house, and a column for each centre.


# %%
def bumps(where, centres, width):
    east = where[:, [0]] - centres[:, 0]
    north = where[:, [1]] - centres[:, 1]
    return np.exp(-np.sqrt(east**2 + north**2) / width)


# %% [markdown]
# For centres, `.sample` picks 400 of the known houses at random. That puts the most detail where
# there are the most sales. In King County, a degree of longitude is about 75 km, and a degree of
# latitude is 111 km.


# %%
def km(rows):
    return rows[["long", "lat"]].to_numpy() * [75, 111]


def on_the_map(rows):
    return bumps(km(rows), km(known.sample(400, random_state=0)), width=2)


# %%
blocks = [plain, zips, curves, products, on_the_map]
price_of = fit_log_price(Ridge(alpha=1), blocks, known)
print("RMSE:", lc.dollars(lc.rmse(hidden["price"], price_of(hidden)), short=True))

# %% [markdown]
# The bumps remove another \$8,000, although the model already had every zip code. What has it
# learned about place? To see, we copy one ordinary house of 2,000 square feet to the address of
# each hidden sale, and price the copies.

# %%
# Draw: the price of the same house, at many addresses.
ordinary = known.query("sqft_living == 2000 and grade == 7 and view == 0").iloc[0]
worth = price_of(hidden.assign(**ordinary.drop(["lat", "long", "zipcode"])))
edges = [250_000, 300_000, 400_000, 500_000, 600_000, 750_000]
ax = plots.house_map(hidden, worth, edges=edges, name="Price of the same house ($)")
low, high = (lc.dollars(price, short=True) for price in np.percentile(worth, [1, 99]).round(-4))
plots.show(ax, f"The same house costs {low} to {high}, leaving out 1% at each end")

# %% [markdown]
# The house is most expensive in central Seattle, and across the lake in Bellevue. It is cheapest in
# the far south and in the mountains. We never told the model where the city centre is.
#
# ### Try it: the number and width of the bumps
#
# These maps show Seattle and Bellevue. This small model knows only the area, the grade and the
# bumps. A dot is darker when the house is expensive for its area and grade.

# %%
lc.ask("13.fewer_bumps")

# %%
lc.experiments.map_bumps()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Ten bumps do best at a width of 10 km, with an RMSE of \$201,000. Three hundred do best at 3 km,
# with \$179,000. Bumps must be wide enough to reach their neighbours. So finer detail needs *more*
# bumps, and not only narrower ones.
#
# With very narrow bumps, most houses are on no bump at all, and the map has one colour. Very wide
# bumps are all nearly the same column, so they need huge coefficients to draw any detail. Our
# penalty does not allow those.
#
# </details>
#
# ## A fair chance for the trees
#
# A **decision tree** asks a few yes-or-no questions about a house. Is the grade above 8? Is it
# north of this line? It predicts the mean of the sales that gave the same answers. So it is like
# lesson 01's group means, but it finds the groups by itself.
#
# One small tree is a poor model. **Boosting** fits a second tree to the residuals of the first, a
# third to what is still left, and so on. It adds only a small share of each tree's prediction. That
# share is called the learning rate.

# %%
lc.ask("13.boosted_guess")

# %% [markdown]
# Trees find curves and interactions without our help. That is why boosted trees are a common first
# choice for a table.
#
# For a fair comparison, the trees get the same rows, the same 17 inputs and the zip code. (A tree
# can take the code as one number, because a few questions such as "is it above 98100?" can separate
# any code.) They get the same logarithm and correction factor too. We chose our columns on the
# validation set, so we also try some settings for the trees there. This is called **tuning**.
# `max_iter` is the number of trees. Their scores differ a little between computers, so we round
# them to the nearest \$5,000.


# %%
def zip_number(rows):
    return rows[["zipcode"]].to_numpy()


def score_trees(count, rate, rows, new_rows):
    trees = HistGradientBoostingRegressor(max_iter=count, learning_rate=rate, early_stopping=False)
    price_of = fit_log_price(trees, [plain, zip_number], rows)
    guess = price_of(new_rows)
    return lc.dollars(5000 * round(lc.rmse(new_rows["price"], guess) / 5000))


# %%
print("100 trees, rate 0.1:  about", score_trees(100, 0.1, known, hidden))
print("300 trees, rate 0.1:  about", score_trees(300, 0.1, known, hidden))
print("600 trees, rate 0.05: about", score_trees(600, 0.05, known, hidden))

# %% [markdown]
# More than 300 trees gain little, so we keep 300. Now all our choices are made. The validation
# scores may be a little too good, because those rows helped us to choose. So we fit both models to
# all the training sales, and score each one **once** on the test sales.

# %%
price_of = fit_log_price(Ridge(alpha=1), blocks, train)
predicted = price_of(test)
print("linear model:", lc.dollars(lc.rmse(test["price"], predicted), short=True))
print("boosted trees: about", score_trees(300, 0.1, train, test))

# %% [markdown]
# The two are about equally good. The gap is a few thousand dollars at most, and other test houses
# could easily change the order. Our model has 759 columns, but it is still one sum of columns times
# coefficients.
#
# Each kind has its advantage. We had to know about houses to design our columns. The trees needed
# no such help, and they might improve with new columns or more tuning.
#
# Now we can price your friend's house again. `None` is a blank, which the model fills.

# %%
house = {
    "date": "2015-05-01", "zipcode": 98115, "lat": 47.685, "long": -122.295,
    "sqft_living": 2347, "sqft_above": 1847, "sqft_basement": 500, "sqft_lot": 6000,
    "bedrooms": 4, "bathrooms": None, "floors": 2, "grade": 9, "condition": 3,
    "waterfront": 0, "view": 0, "yr_built": 1985, "yr_renovated": 0,
    "sqft_living15": 2000, "sqft_lot15": 6000,
}  # fmt: skip
print("your friend's house:", lc.dollars(price_of(pd.DataFrame([house]))[0].round(-4)))

# %% [markdown]
# That is well above lesson 10's answer, because this model knows her neighbourhood.
#
# The package has a larger model of the same kind, `lc.housing_model()`, which we have **not** built
# here. It has thousands more bumps, slopes that change over the map, and a separate penalty for
# each block. Its test RMSE is about \$96,000. It had far more tuning than our trees, so that number
# does not show that linear models are better.
#
# ## The scoreboard

# %%
board = lc.scoreboard(13, {"Curves, interactions and a map": predicted})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "Both errors are now less than a third of the mean model's")

# %% [markdown]
# The mean price missed by \$230,000 on average. The model that we built here misses by about
# \$61,000. We are still using least squares. Almost all of the gain came from better columns.
#
# ## Recap
#
# - An **interaction** is a product of two columns. It lets one slope depend on another input.
# - **Bumps** are a basis for a map. They must be wide enough to reach each other.
# - **Boosting** adds many small trees, each fitted to the residuals of those before it.
# - To compare two models, give both the same data, tune both, and test each once.
#
# **Practise:** [the exercises for this lesson](exercises/13_a_better_model.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13c · Logistic regression](13c_logistic_regression.ipynb) is optional, and predicts yes
# or no. Or go straight to [13d · What a coefficient can say](13d_what_a_coefficient_can_say.ipynb).
