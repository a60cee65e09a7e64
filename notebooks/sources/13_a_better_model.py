# %% [markdown]
# # 13 · A better model
#
# *Part 1 of 3. About 35 minutes.*
#
# **Where we are.** Lesson 12 showed that many columns can help, if we have many rows or a
# well-chosen penalty. Your friend is not impressed. "Linear regression is for beginners," she says.
# "Professionals use boosted trees." **How well can one linear model price a house?**
#
# A linear model can take any shape that its columns can make. So we will keep the method, and give
# it better columns, one idea at a time. In part 2 we compare the result with the trees.
#
# By the end of this part you will be able to:
#
# - fit the logarithm of the price, and convert the predictions back to dollars;
# - read the coefficients of such a model as percentages;
# - build columns that draw a curve, and measure how much they help.

# %%
import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## A validation set
#
# We will make many choices, and the test sales must not help with them. So we split the *training*
# sales again. We fit on the `known` rows, and score each idea on the `hidden` ones. Rows that are
# used in this way are a **validation set**. It is like one fold of cross-validation: less exact
# than five, but quicker.

# %%
train, test = lc.split(lc.load_housing(), by="id")
known, hidden = lc.split(train, by="id", seed=1)
guess = lc.housing_pipeline().fit(known, known["price"]).predict(hidden)
errors = {"Lesson 10's pipeline": lc.rmse(hidden["price"], guess)}
print("lesson 10's RMSE:", lc.dollars(errors["Lesson 10's pipeline"], short=True))

# %% [markdown]
# We start from 17 inputs that `lc.house_features` prepares, as in lesson 12e. `measures` picks
# them, and takes logarithms of the four areas. The function `plain` fills their blanks and
# standardises them, using only what it learned from the known rows. We always fit with
# `Ridge(alpha=1)`, which is a small penalty for so many rows.


# %%
def measures(rows):
    table = lc.house_features(rows).drop(columns=["zipcode", "sqft_above"])
    for name in ["sqft_living", "sqft_lot", "sqft_living15", "sqft_lot15"]:
        table[name] = np.log(table[name])
    return table


tidy = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(measures(known))


def plain(rows):
    return tidy.transform(measures(rows))


# %%
guess = Ridge(alpha=1).fit(plain(known), known["price"]).predict(plain(hidden))
errors["17 columns, in dollars"] = lc.rmse(hidden["price"], guess)
print("RMSE:", lc.dollars(errors["17 columns, in dollars"], short=True))

# %% [markdown]
# ## Log price, and the way back
#
# Our first idea is to fit the logarithm of the price, as in lesson 07. `np.exp` then turns a
# prediction back into dollars. Suppose that two identical houses sell for 200 and 800 thousand.
# Least squares predicts the mean of their logarithms.

# %%
lc.ask("13.mean_of_two_logs")

# %%
two = np.array([200, 800])
print(f"mean price {two.mean():.0f}   back from the logarithms {np.exp(np.log(two).mean()):.0f}")

# %% [markdown]
# A logarithm measures ratios, so 400 is in the middle: it is twice one price, and half the other.
# But the guess with the smallest squared error in *dollars* is the mean, 500. **`np.exp` alone
# gives less than the mean price.**
#
# The fix is to multiply every guess by one **correction factor** $k$. Here it is $500/400=1.25$. In
# general, let $g$ be `np.exp` of a fitted logarithm, and $y$ the price. We want the best line
# $\hat y=kg$. That is lesson 04's best slope, with the intercept held at zero:
#
# $$k=\frac{\sum g_iy_i}{\sum g_i^2}$$


# %%
def way_back(price, fitted_logs):
    g = np.exp(fitted_logs)
    return np.sum(g * price) / np.sum(g**2)


# %%
log_price = np.log(known["price"])
model = Ridge(alpha=1).fit(plain(known), log_price)
k = way_back(known["price"], model.predict(plain(known)))
for factor in [1, k]:
    guess = factor * np.exp(model.predict(plain(hidden)))
    error = lc.dollars(lc.rmse(hidden["price"], guess), short=True)
    share = 100 * guess.sum() / hidden["price"].sum()
    print(f"k = {factor:.3f}: RMSE {error}, and {share:.1f}% of the true total")

# %% [markdown]
# With `np.exp` alone, our guesses add up to about 3% less than the buyers paid. The factor fixes
# that, but it changes the RMSE very little. The logarithm itself helps much more: the error falls
# from \$204,000 to \$178,000.
#
# One factor corrects only the overall level. If some kinds of house vary more in percent, as in
# lesson 07c, their guesses stay too low.
#
# ## Reading log coefficients
#
# To see what the coefficients mean, take a small model with two inputs.

# %%
inputs = pd.DataFrame({"log area": np.log(known["sqft_living"]), "view": known["view"]})
b = lc.fit_ols(inputs, log_price).params
b.round(2)

# %% [markdown]
# `view` is a score from 0 to 4. One more point adds its coefficient $b$ to the predicted log price.
# Adding to a logarithm multiplies the price:
#
# $$\exp(\log\hat y+b)=\hat y\times\exp(b)$$
#
# So the prediction rises by $100\times(\exp(b)-1)$ percent. When $b$ is small, that is close to
# $100\times b$. When it is large, it is not:
#
# | $b$ | The price is multiplied by | Change |
# |--:|--:|--:|
# | 0.05 | 1.051 | +5.1% |
# | 0.7 | 2.01 | +101% |
# | −0.7 | 0.50 | −50% |
#
# **Your turn.** Take two houses of the same area, with views of 0 and 4. By what percentage is the
# second prediction higher? The coefficient is `b["view"]`.

# %%
view_percent = ...
lc.check("13.view_percent", view_percent)

# %% [markdown]
# The area has a logarithm too. Multiplying the area by $r$ adds $\log r$ to its column, and so adds
# $b\log r$ to the log price. If $b = 2$, we add $\log r$ twice, and so multiply the price by
# $r \times r = r^2$. For any $b$, the price is multiplied by $r^b$, which in Python is `r ** b`.
#
# Here $b$ is about 0.8. So 10% more area multiplies the prediction by $1.1^{0.8}=1.08$. For small
# changes, **1% more area goes with about $b$% more price**. These numbers compare houses. They do
# not promise what building a new room would add.
#
# ## Each zip code
#
# From now on, each idea is a **block** of new columns. A block is a function that takes rows, and
# returns an array. We keep the functions in a list. `np.hstack` joins their arrays side by side.


# %%
def columns(rows, blocks):
    arrays = []
    for block in blocks:
        arrays.append(block(rows))
    return np.hstack(arrays)


# %%
def validate(name, blocks):
    X = columns(known, blocks)
    model = Ridge(alpha=1).fit(X, log_price)
    k = way_back(known["price"], model.predict(X))
    guess = k * np.exp(model.predict(columns(hidden, blocks)))
    errors[name] = lc.rmse(hidden["price"], guess)
    print(f"{X.shape[1]} columns: RMSE {lc.dollars(errors[name], short=True)}")


validate("+ log price", [plain])

# %% [markdown]
# We are still behind lesson 10, whose model had ten groups of zip codes. With so many sales, each
# zip code can have its own dummy column. Below, `==` compares a column of shape (n, 1) with all 70
# codes, and gives a table of shape (n, 70).

# %%
codes = np.unique(known["zipcode"])  # each code, once


def zips(rows):
    return rows[["zipcode"]].to_numpy() == codes


validate("+ each zip code", [plain, zips])

# %% [markdown]
# That is a large gain. We did not need to drop one dummy, because of the penalty. Many sets of
# coefficients fit equally well, and ridge picks the smallest. A new zip code gets a row of zeros,
# so nothing is added to its log price.
#
# ## Splines: a curve from small pieces
#
# Lesson 12 drew curves with powers. Those curves can swing wildly, because each power affects the
# whole range. It is safer to use columns that each affect one short part.
#
# Choose some equally spaced values of $x$, called **knots**. Give each knot a column that is shaped
# like a **tent**. It is 1 at its own knot, and falls in a straight line to 0 at the next knots. For
# knots that are $w$ apart:
#
# $$\text{tent}=1-\frac{\text{distance from the knot}}{w},\quad\text{or 0 if that is negative}$$
#
# Put knots at ages 0, 20, 40 and so on. A house of age 25 is 5 years from the knot at 20, so that
# column holds $1-5/20=0.75$.

# %%
lc.ask("13.next_tent")

# %% [markdown]
# In code, `np.maximum(0, ...)` replaces each negative value with 0. `reshape(-1, 1)` makes one
# column. The −1 means "as many rows as are needed".


# %%
def tents(x, knots):
    distance = np.abs(x.reshape(-1, 1) - knots)  # a row for each x, a column for each knot
    return np.maximum(0, 1 - distance / (knots[1] - knots[0]))


knots = np.array([0, 20, 40, 60, 80, 100, 120])
print(tents(np.array([25]), knots))

# %% [markdown]
# One input has become seven columns. Such a set of columns is called a **basis**. We fit the log
# price on them, with no intercept, because each row already adds up to 1. An intercept would repeat
# them, as in the dummy variable trap of lesson 06.

# %%
age = measures(known)["age"].to_numpy()
heights = lc.fit_ols(tents(age, knots), log_price, intercept=False).params.to_numpy()
pd.DataFrame({"knot": knots, "exp of its coefficient": np.exp(heights).round(-3)})

# %%
# Draw: the seven tents, and the curve that they make.
ages = np.arange(116)
left, right = plots.panels(2, height=3.2)
left.plot(ages, tents(ages, knots), color=plots.MUTED)
left.plot(ages, tents(ages, knots)[:, 1], color=plots.MODEL)
plots.name_axes(left, "Age (years)", "Value of the column").set_title("Seven columns")
typical = np.exp(log_price.groupby(age).mean())
plots.scatter(typical.index, typical.to_numpy(), right)
right.plot(ages, np.exp(tents(ages, knots) @ heights), color=plots.MODEL)
plots.name_axes(right, "Age (years)", "Typical price ($)").set_title("Each age, and the fit")
plots.show(left, "Seven tents add up to a curve that no straight line could follow")

# %% [markdown]
# Each coefficient is the predicted log price at its knot. Between two knots, the prediction mixes
# their two coefficients. New houses are expensive, and so are old ones, with lower prices between.
# A curve that is joined from pieces like this is a **spline**.
#
# scikit-learn's `SplineTransformer` makes these columns. It makes the tents smooth, so that the
# curve has no corners. We give every input a spline with five knots. Smooth tents are wider, so one
# more tent beyond each end also reaches the data. That makes seven columns for each input.

# %%
splines = SplineTransformer(n_knots=5).fit(plain(known))


def curves(rows):
    return splines.transform(plain(rows))


validate("+ splines", [plain, zips, curves])

# %%
# Draw: the validation error after each idea.
colors = [plots.MUTED] + [plots.MODEL] * (len(errors) - 1)
ax = plots.bars(pd.Series(errors), name="RMSE on the validation sales ($)", color=colors)
plots.show(ax, "Of our three ideas, the zip codes lower the error most")

# %% [markdown]
# We are now well ahead of lesson 10. Be less sure about the splines than about the zip codes. A few
# mansions can move the RMSE by some thousands, so one validation set cannot prove such a small
# gain.
#
# ## Recap
#
# - Try each idea on a **validation set**, and keep the test rows for the end.
# - After fitting a logarithm, convert back with `np.exp` and a **correction factor**.
# - In such a model, one more unit of an input multiplies the prediction by $\exp(b)$.
# - A **basis** turns one input into many columns. Tents make a **spline**.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13b · Maps and trees](13b_maps_and_trees.ipynb). Two more ideas, and then the
# comparison with boosted trees.
