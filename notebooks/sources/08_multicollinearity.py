# %% [markdown]
# # 08 · Multicollinearity
#
# Our table gives each house's living area, its area above ground, and the area of its basement. An
# owner with a large basement asks: **what is a square foot down there worth?**
#
# It sounds like a job for one coefficient. But when columns repeat one another, a model can price
# the house well and still have no idea which column deserves the credit. Such overlap among the
# inputs is called **multicollinearity**, or just *collinearity*.
#
# By the end of this lesson you will be able to:
#
# - say what overlapping columns harm, and what they mostly leave alone;
# - find the overlap with a heat map, and measure it with the variance inflation factor;
# - remove columns one at a time, and know when to overrule the rule.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## Who gets the credit?
#
# Imagine a street on which every house has exactly as much room upstairs as downstairs. Three
# agents have three theories about the price of a square foot on each floor. Here is how they value
# three houses.
#
# | Agent | Down | Up | 1,000 down, 1,000 up | 1,200 down, 1,200 up | 1,200 down, 800 up |
# |:--|--:|--:|--:|--:|--:|
# | A | \$200 | \$200 | \$400,000 | \$480,000 | \$400,000 |
# | B | \$400 | \$0 | \$400,000 | \$480,000 | \$480,000 |
# | C | \$900 | −\$500 | \$400,000 | \$480,000 | \$680,000 |
#
# They agree about every house on the street, so no number of sales there could settle their
# argument. The sales reveal only that the two coefficients add up to 400. The agents part company
# in the last column, over a house that breaks the pattern.
#
# Real columns seldom match exactly. To see what a *near* match does, we will make up a market in
# which agent A is right, and in which we choose the correlation $r$ between the floors. Each call
# draws a fresh sample of 100 sales.

# %%
random = np.random.default_rng(8)


def fit_a_sample(r):
    shared, own, noise = random.normal(size=(3, 100))
    down = 1000 + 250 * shared
    up = 1000 + 250 * (r * shared + np.sqrt(1 - r**2) * own)  # this mixture has correlation r
    price = 200 * down + 200 * up + 50_000 * noise
    return lc.fit_ols({"down": down, "up": up}, price).params


# %% [markdown]
# ### Try it: make the floors alike
#
# Each dot below is the fit to one such sample. On the left are its two coefficients, and on the
# right its prices for two houses from the table. Green marks the truth. A *spread* is the standard
# deviation over all the fits.
#
# **Predict.** As $r$ rises, will the coefficients be wrong on average, or just more scattered?
# And will the prices suffer as much as the coefficients?

# %%
lc.experiments.overlapping_columns()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Just more scattered. The cloud stays centred on the truth, but it stretches along a line: whatever
# one coefficient gains, the other loses. With 100 sales, going from $r = 0$ to $r = 0.99$ takes
# the spread from \$21 to \$147, and 32 of the 200 fits give a floor a negative price. The ordinary
# house hardly notices, while the lopsided one is priced all over the place.
#
# More sales cure it, but slowly. At $r = 0.99$ it takes 5,000 of them to get the spread down to
# \$22. That is fifty times as many as unrelated floors needed. The number 50 will turn up again
# shortly.
#
# </details>
#
# Let us measure that scatter with our own function. It draws other samples, so the figures differ a
# little.

# %%
fits = {r: pd.DataFrame([fit_a_sample(r) for _ in range(300)]) for r in [0, 0.9, 0.99]}
spread = pd.DataFrame(columns=pd.Index(fits, name="r"), dtype=float)
for r, params in fits.items():
    spread.loc["downstairs coefficient", r] = params["down"].std()
    spread.loc["price of 1,200 down, 1,200 up", r] = (params @ [1, 1200, 1200]).std()
    spread.loc["price of 1,200 down, 800 up", r] = (params @ [1, 1200, 800]).std()
spread.map(lc.dollars)

# %% [markdown]
# These three rows are the heart of the lesson. Collinearity makes **coefficients** unsteady: this
# one scatters over seven times as widely. Here it does no harm to the **prediction for an ordinary
# house**, because the errors in the two coefficients cancel. It does harm the prediction for a
# house that **breaks the pattern**, which is extrapolation, even though each of its floors is of a
# common size.
#
# ## A first look: the heat map
#
# Now for nine real columns. `columns.corr()` gives the correlation of every pair, and a **heat
# map** colours the results. A common rule of thumb is to look twice at any pair beyond $\pm 0.5$.

# %%
nine = ["sqft_living", "sqft_above", "sqft_living15", "grade", "bathrooms", "bedrooms"]
nine += ["floors", "yr_built", "lat"]
columns = train[nine]
plots.show(plots.correlation_map(columns), "The measures of size and quality all rise together")

# %% [markdown]
# To list the pairs in bold, visit each pair once with `combinations`. Take the absolute value,
# because a correlation of $-0.9$ is as much of an overlap as $+0.9$.

# %%
from itertools import combinations

correlation = columns.corr()
pairs = list(combinations(nine, 2))
strong = [(a, b) for a, b in pairs if abs(correlation.loc[a, b]) > 0.5]
print(f"{len(strong)} of {len(pairs)} pairs are beyond 0.5, starting with {strong[0]}")

# %% [markdown]
# Large houses have more bathrooms, better grades and larger neighbours (`sqft_living15`). Only
# latitude stands apart. We would not want to drop a column from every one of those pairs, so the
# rule is a prompt to look, and no more.
#
# ### Why pairs are not enough
#
# The map can also miss the worst overlap of all. Look at the basement.

# %%
areas = train[["sqft_living", "sqft_above", "sqft_basement"]]
print(areas.corr()["sqft_basement"].round(2).to_string())
exact = sales["sqft_basement"] == sales["sqft_living"] - sales["sqft_above"]
print(f"basement = living - above in {exact.sum():,} of {len(sales):,} sales")

# %% [markdown]
# Neither correlation reaches 0.5, yet the two columns *together* give the basement exactly. We
# need to ask how well a column is predicted by **all the others at once**, and we already have a
# tool for that: regression.
#
# ## The variance inflation factor
#
# Set the price aside. Make input column $j$ the target, fit it on the other inputs, and call the R²
# of that fit $R_j^2$. The column's **variance inflation factor** is
#
# $$\text{VIF}_j = \frac{1}{1 - R_j^2} .$$
#
# If the others know nothing about it, $R_j^2 = 0$ and the VIF is 1. If they explain 80% of it, the
# VIF is $1/0.2 = 5$. If they give it exactly, the VIF is infinite.
#
# **Why that formula?** The more a column varies, the steadier its slope. From sample to sample, a
# line's slope has a variance of about $s^2 / S_{xx}$, where $s^2$ estimates the variance of the
# errors. (Lesson 11 derives this.) But lesson 06 showed that a coefficient is the slope on its
# column's *leftover*, the part that the others cannot predict. By the definition of R², the
# leftover's sum of squares is only $S_{xx}(1 - R_j^2)$. Therefore
#
# $$\text{variance of } b_j \approx \frac{s^2}{S_{xx}\,(1 - R_j^2)}
#   = \frac{s^2}{S_{xx}} \times \text{VIF}_j .$$
#
# Hence the name. The coefficient's standard error, the square root of its variance, grows by
# $\sqrt{\text{VIF}}$. In our made-up market there is just one other column, so $R_j^2 = r^2$. At
# $r = 0.99$ the VIF is $1/(1 - 0.9801) \approx 50$, and $\sqrt{50} \approx 7$: close to the growth
# from \$19 to \$145 that we measured.
#
# ### Nine columns, nine regressions


# %%
def r2_from_others(columns, name):
    return lc.fit_ols(columns.drop(columns=name), columns[name]).r2


table = pd.DataFrame({"R²": [r2_from_others(columns, name) for name in nine]}, index=nine)
table["VIF"] = 1 / (1 - table["R²"])
table["lc.vif"] = lc.vif(columns)
table.round(2)

# %% [markdown]
# The other eight columns explain 88% of the living area, so its VIF is about $1/0.12 = 8.3$. Its
# standard error is nearly three times what it would be with no overlap. `lc.vif` agrees, and we
# will use it from now on.
#
# ### Two ways to get a VIF wrong
#
# The first is to **leave the intercept out** of the inner regression. Some library functions do
# this unless you add the column of ones yourself. They then measure R² against a guess of zero,
# instead of the mean. The second is to **leave the target in** the table.


# %%
def vif_without_intercept(name):
    misses = lc.fit_ols(columns.drop(columns=name), columns[name], intercept=False).residuals
    return np.sum(columns[name] ** 2) / np.sum(misses**2)


wrong = pd.DataFrame({"right": lc.vif(columns)})
wrong["no intercept"] = [vif_without_intercept(name) for name in nine]
wrong["price left in"] = lc.vif(train[[*nine, "price"]])
wrong.round(1)

# %% [markdown]
# With no intercept, latitude goes from the most innocent column to one of the two worst. Every
# house has a latitude near 47 and a year near 2000, so each is nearly a multiple of the other. That
# says nothing about whether they *vary* together.
#
# The price does its damage more quietly: here it lifts the living area from 8.3 to 9.0. It counts
# against a column the very thing that we want from it, which is to be related to the target. VIF is
# about the inputs alone.
#
# ## Drop the worst, recompute, repeat
#
# A common **threshold** is 5, and some people use 10. Neither is a law. Two of our nine columns are
# above 5, and it is tempting to **drop them both at once**. Let us compare that with dropping only
# the worst.

# %%
for dropped in [[], ["sqft_living"], ["sqft_living", "sqft_above"]]:
    kept = columns.drop(columns=dropped)
    r2 = lc.fit_ols(kept, train["price"]).r2
    print(f"largest VIF {lc.vif(kept).max():.1f}   R² for price {r2:.3f}   dropped: {dropped}")

# %% [markdown]
# The two VIFs were high largely *because of each other*. With one column gone, every VIF is under
# the threshold. That cost some R², since the column did say something of its own. Dropping the
# second as well throws away our last direct measure of area, and still more R², to cure a problem
# that no longer exists. So recompute after every removal.


# %%
def drop_one_at_a_time(columns, threshold=5):
    while lc.vif(columns).max() > threshold:
        columns = columns.drop(columns=lc.vif(columns).idxmax())  # the name of the largest
    return columns


print("same as the helper:", drop_one_at_a_time(columns).equals(lc.drop_collinear(columns)))

# %% [markdown]
# ### Try it: choose what to drop
#
# Here are the same nine columns, on the training sales. Untick one to drop it.
#
# **Predict.** The rule dropped the column with the highest VIF, and R² fell from 0.655 to 0.627. Is
# that the cheapest way to get every VIF under 5?

# %%
lc.experiments.drop_columns()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# No. Drop `sqft_above` instead, and the largest VIF is 4.96 while R² stays at 0.655. Either column
# of the pair cures the overlap, but the total area says more about the price. A VIF never looks at
# the price, so it cannot know that.
#
# Now put it back and drop `lat`. The other bars barely move, yet R² falls to 0.622. The column with
# the *lowest* VIF is among the dearest to lose, since no other can stand in for it.
#
# </details>
#
# ## All seventeen columns
#
# Apart from the price, the date and two labels (`id` and `zipcode`), the table has 17 columns. Here
# are their VIFs over all the sales, before and after the rule has done its work.

# %%
inputs = sales.drop(columns=["id", "date", "price", "zipcode"])
factors = pd.DataFrame({"before": lc.vif(inputs), "after": lc.vif(lc.drop_collinear(inputs))})
factors.loc[inputs.columns].round(4)

# %% [markdown]
# The three areas have infinite VIFs (`inf`), since any two give the third. This is the dummy
# variable trap of lesson 06 in another form. `grade`, for all its bold squares on the heat map, has
# only 3.41. The helper breaks the three-way tie by dropping the leftmost, `sqft_living`. The
# largest VIF left is 4.92, for `sqft_above`, so it stops.
#
# But "leftmost" is no reason. What if we had dropped one of the others? To keep things simple, we
# fit the price on the areas alone.

# %%
choices = {}
for name in areas:
    fit = lc.fit_ols(areas.drop(columns=name), train["price"])
    choices[f"without {name}"] = {**fit.params.drop("intercept").round(), "R²": round(fit.r2, 4)}
pd.DataFrame(choices).T[[*areas, "R²"]]

# %% [markdown]
# The three fits are one model written in three ways, with the same predictions and the same R².
# (`NaN` marks the column that was dropped.) What changes is the *question* that each coefficient
# answers, because something different is held fixed.
#
# So this simple model gives our owner two answers. With the area above ground held fixed, a square
# foot of basement is *extra* space, and goes with \$305 more. With the total held fixed, it is
# space *moved* downstairs, and goes with only \$22 more. With all three columns in, there is no
# answer: you cannot enlarge the basement while holding both of the others fixed.
#
# ## The scoreboard
#
# Lesson 07 ended by fitting the logarithm of the price to eight columns, with the logarithm of the
# living area. Now we can offer that model more columns, and keep it readable. Which should go? This
# is a decision about the model, so we use the training rows only.


# %%
def with_log_area(rows):
    return rows[inputs.columns].assign(sqft_living=np.log(rows["sqft_living"]))


logged, log_price = with_log_area(train), np.log(train["price"])
print(lc.removal_steps(logged).round(3).to_string())

# %% [markdown]
# `lc.removal_steps` lists what the rule would drop, with each VIF at that moment. The logarithm has
# turned the exact tie into a near one. The rule drops the living area, and then `sqft_above` too,
# for being over the line by 0.004. That leaves a model of house prices in which the only floor area
# of the house itself is its basement!
#
# The rule never looks at the price, and does not know what the columns mean. We do. Total area is
# the figure that every buyer asks for, and the column on which lesson 07's model was built. So
# we keep it, keep the basement, and drop `sqft_above`, which follows from those two.

# %%
options = {
    "all seventeen": logged,
    "our sixteen": logged.drop(columns="sqft_above"),
    "the rule's fifteen": lc.drop_collinear(logged),
}
models = {name: lc.fit_ols(kept, log_price) for name, kept in options.items()}
for name, model in models.items():
    print(f"{name:18}  largest VIF {lc.vif(options[name]).max():4.1f}   training R² {model.r2:.3f}")

# %%
for name in ["all seventeen", "our sixteen"]:
    b, error = models[name].params["sqft_living"], models[name].stderr["sqft_living"]
    print(f"{name:13}  coefficient of log area {b:.3f}   standard error {error:.3f}")

# %% [markdown]
# Our sixteen give up almost no R², and the coefficient of area has a standard error a third
# smaller. It also has a plain meaning again: with the other columns fixed, 1% more area goes with
# about 0.32% more price. One VIF is still 5.8, and we accept it. What matters in the end is the
# standard error, and thousands of rows make that small in spite of the overlap.
#
# Our choice is made, so we may now look at the test sales. We show the rule's model as well, to see
# what obeying it would have cost. Had it won, we would not switch: a test set that is used for
# choosing is no longer a fair test.

# %%
dollars = {name: np.exp(model.predict(with_log_area(test))) for name, model in models.items()}
entries = {
    "Fifteen columns, by the VIF rule": dollars["the rule's fifteen"],
    "Sixteen columns, with logarithms": dollars["our sixteen"],
}
board = lc.scoreboard(8, entries)
print(board[["MAE", "RMSE"]].tail(3).map(lc.dollars).to_string(index_names=False))
plots.show(plots.scoreboard(board), "Eight more columns barely help, and the blind rule hurts")

# %% [markdown]
# Going from eight columns to sixteen has taken under \$2,000 off the MAE, and next to nothing off
# the RMSE. The rule's fifteen have the tidiest VIFs, and an RMSE more than \$11,000 *worse*.
# **Removing collinearity is for coefficients that you can read, not for better predictions.**
#
# Dropping a column is not the only remedy, and it has a price: the columns that stay take over its
# credit. You can also collect more rows, or rewrite the columns so that they overlap less, such as
# a total and a share. And if you only want predictions for ordinary houses, you can often leave
# well alone.
#
# ## Recap
#
# - **Collinearity** makes coefficients unsteady. It mostly spares predictions, unless a row breaks
#   the pattern.
# - A **heat map** shows overlapping pairs, but can miss an overlap among three or more columns.
# - $\text{VIF} = 1/(1 - R^2)$, from fitting one input on the others, with an intercept and without
#   the target. The standard error grows by its square root.
# - Above a threshold such as 5, drop **one** column and recompute. Let the meaning of the columns
#   guide which one, and check what the rule has done.
#
# **Practise:** [the exercises for this lesson](exercises/08_multicollinearity.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [09 · Preparing the data](09_preparing_the_data.ipynb). More of the same columns hardly
# helped, so we will make better ones, beginning with a hard look at the table.
