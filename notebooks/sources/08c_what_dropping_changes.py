# %% [markdown]
# # 08c · What dropping changes
#
# *Part 3 of 3. About 25 minutes.*
#
# **Where we are.** In [part 2](08b_measuring_the_overlap.ipynb) we dropped columns until every VIF
# was low. That usually makes the standard errors of the overlapping columns smaller. But our owner
# is still waiting to hear what a square foot of basement is worth. **After we drop a column, do the
# other coefficients mean the same as before?**
#
# By the end of this part you will be able to:
#
# - say how dropping a column changes the meaning of a coefficient;
# - explain why choosing columns can make intervals misleading;
# - decide whether to drop a column at all.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## One model, written in three ways
#
# The living area is exactly the area above ground plus the basement. So one of the three columns
# must go. Does it matter which? We fit the price on the areas alone, and drop each in turn.

# %%
three = ["sqft_living", "sqft_above", "sqft_basement"]
for name in three:
    print(lc.fit_ols(train[three].drop(columns=name), train["price"]))

# %% [markdown]
# The three fits make the same predictions. To see why, take the first one, and write
# (living − basement) in place of "above":
#
# $$283 \times (\text{living} - \text{basement}) + 305 \times \text{basement}
#   = 283 \times \text{living} + 22 \times \text{basement}$$
#
# That is the second fit. But the basement's coefficient has changed from 305 to 22, because
# something different is **held fixed**.
#
# - With the area above ground fixed, a square foot of basement is *extra* space. It goes with \$305
#   more.
# - With the total fixed, it is space that has *moved* downstairs. It goes with only \$22 more.
#
# So our owner gets two answers, to two different questions.
#
# ## The credit moves
#
# When the overlap is not exact, we can choose to keep both columns. Go back to the made-up market
# of part 1. A square foot is truly worth \$200 on each floor. With a correlation of 0.95, both VIFs
# are about 10, so the rule tells us to drop one floor.

# %%
random = np.random.default_rng(8)


def make_a_sample(r):
    shared = random.normal(size=100)
    down = 1000 + 250 * shared
    up = 1000 + 250 * (r * shared + np.sqrt(1 - r**2) * random.normal(size=100))
    price = 200 * down + 200 * up + 50_000 * random.normal(size=100)
    return pd.DataFrame({"down": down, "up": up, "price": price})


# %%
lc.ask("08.without_upstairs")

# %% [markdown]
# We fit 200 samples in both ways. For each fit we keep the downstairs coefficient `b`, and its
# standard `error`.

# %%
both, one = [], []
for _ in range(200):
    sample = make_a_sample(0.95)
    fit = lc.fit_ols(sample[["down", "up"]], sample["price"])
    both.append({"b": fit.params["down"], "error": fit.stderr["down"]})
    fit = lc.fit_ols(sample[["down"]], sample["price"])
    one.append({"b": fit.params["down"], "error": fit.stderr["down"]})

# %% [markdown]
# Lesson 07 made an interval from a coefficient, plus or minus two standard errors. It should
# contain the truth in about 95% of samples. The mean of a mask is the share of it that is `True`,
# so we can check. In an f-string, `:.0%` writes a share as a percentage.


# %%
def summarise(results):
    fits = pd.DataFrame(results)
    contains = np.abs(fits["b"] - 200) < 2 * fits["error"]
    print(f"  mean coefficient {fits['b'].mean():.0f}, standard error {fits['error'].mean():.0f}")
    print(f"  {contains.mean():.0%} of the intervals contain 200")


print("both floors:")
summarise(both)
print("upstairs dropped:")
summarise(one)

# %%
# Draw: the downstairs coefficient in each sample, with and without the upstairs column.
axes = plots.panels(1, 2, height=4.2, sharex=True)
for ax, results, title in zip(axes, [both, one], ["Both floors", "Upstairs dropped"], strict=True):
    values = pd.DataFrame(results)["b"]
    plots.histogram(values, ax, color=plots.MODEL, bins=np.arange(0, 481, 12), counting="Samples")
    ax.axvline(200, color=plots.BEST, lw=2)
    ax.margins(y=0.2)
    plots.label(ax, "Truth", (200, 0.92 * ax.get_ylim()[1]), plots.BEST)
    plots.name_axes(ax, "Downstairs coefficient ($)").set_title(title)
    ax.label_outer()
plots.show(axes, "Dropping a column makes the coefficient steady, but moves it away from 200")

# %% [markdown]
# With both floors, the coefficient varies a lot, but it is right on average. Its wide interval is
# honest. Without upstairs, the standard error is three times smaller. But the coefficient is near
# 390, and **none of the intervals contains the truth**.
#
# Why 390? In this market, one more square foot downstairs comes with 0.95 more upstairs, on
# average. (Both floors have the same spread, so here the slope of one on the other equals their
# correlation.) The model no longer holds upstairs fixed. So downstairs gets the credit for both:
# $200 + 0.95 \times 200 = 390$.
#
# That is a correct answer to another question: "how much more do houses with a larger ground floor
# sell for?" It is a very bad answer to "what will I gain if I make only my ground floor larger?"
#
# **Dropping a column changes what the other coefficients mean.** A high VIF tells you that your
# data cannot separate two columns well. Dropping one hides that problem, and does not solve it.
#
# ## Choosing by the price
#
# Some people choose columns in another way: they keep those that fit the price best. Then they fit
# again, and read the usual intervals. Let us test that method where we know the truth.
#
# We make 20 columns of pure noise, and a target that is also noise. Every true coefficient is zero.
# So only about 5% of the intervals should exclude zero.
#
# `corrwith` gives each column's correlation with the target. `.nlargest(3).index` gives the names
# of the three largest values. Here the columns' names are the numbers 0 to 19.

# %%
lc.ask("08.best_three_of_noise")


# %% [markdown]
# On a Series, `.drop(name)` leaves out the value with that label.


# %%
def share_excluding_zero(X, y):
    fit = lc.fit_ols(X, y)
    excludes = np.abs(fit.params) > 2 * fit.stderr
    return excludes.drop("intercept").mean()


first_three, best_three = [], []
for _ in range(100):
    X = pd.DataFrame(random.normal(size=(100, 20)))  # 100 rows and 20 columns
    y = pd.Series(random.normal(size=100))
    best = np.abs(X.corrwith(y)).nlargest(3).index
    first_three.append(share_excluding_zero(X[[0, 1, 2]], y))
    best_three.append(share_excluding_zero(X[best], y))
print(f"the first three columns: {np.mean(first_three):.0%} of the intervals exclude zero")
print(f"the best three columns:  {np.mean(best_three):.0%} of the intervals exclude zero")

# %% [markdown]
# With columns that we chose in advance, the share is near 5%, as it should be. With the best three,
# it is near 30%. We kept the columns that were lucky, and the intervals do not know that.
#
# **After you use the target to choose columns, the usual intervals and p-values look more certain
# than they should.**
# The VIF rule alone does not have this fault, because it never looks at the target. Choosing by R²
# does.
#
# ## The scoreboard
#
# Lesson 07's model fits the logarithm of the price to eight columns, with the logarithm of the
# living area. Now we offer it all 17. `lc.removal_steps` lists what the VIF rule would drop, with
# each VIF at that moment.


# %%
def with_log_area(rows):
    table = rows.drop(columns=["id", "date", "price", "zipcode"])
    table["sqft_living"] = np.log(table["sqft_living"])
    return table


logged, log_price = with_log_area(train), np.log(train["price"])
lc.removal_steps(logged, 5).round(3)

# %% [markdown]
# After the logarithm, the overlap of the three areas is no longer exact. The rule drops the living
# area. Then it also drops `sqft_above`, which is over the threshold by only 0.004. The only floor
# area of the house that is left is its basement!
#
# We know what the columns mean, so we can do better. Every buyer asks for the total area. We keep
# it and the basement, and drop `sqft_above`, which follows from those two.

# %%
seventeen = lc.fit_ols(logged, log_price)
sixteen = lc.fit_ols(logged.drop(columns="sqft_above"), log_price)
fifteen = lc.fit_ols(lc.drop_collinear(logged, 5), log_price)
for fit in [seventeen, sixteen]:
    b, error = fit.params["sqft_living"], fit.stderr["sqft_living"]
    print(len(fit.columns), f"columns: R² {fit.r2:.3f}, area {b:.3f}, standard error {error:.3f}")

# %% [markdown]
# We lose almost no R². But the coefficient of area moves from 0.231 to 0.317, because `sqft_above`
# is no longer held fixed. So the smaller standard error belongs to a different question. Among
# houses with the same basement and the same other columns, 1% more area goes with about 0.32% more
# price. (As in lesson 07, the price is multiplied by $\exp(0.317 \times \log 1.01) = 1.0032$.)
#
# Our choice is made, so now we may look at the test sales. We also show the rule's model, but we
# will not use the test sales to choose between them.

# %%
entries = {
    "Fifteen columns, by the VIF rule": np.exp(fifteen.predict(with_log_area(test))),
    "Sixteen columns, with logarithms": np.exp(sixteen.predict(with_log_area(test))),
}
board = lc.scoreboard(8, entries)
board[["MAE", "RMSE"]].tail(3).map(lc.dollars)  # the last three rows, written as money

# %%
# Draw: the scoreboard.
plots.show(
    plots.scoreboard(board), "Eight more columns help very little, and the VIF rule does harm"
)

# %% [markdown]
# Going from eight columns to sixteen takes less than \$2,000 off the MAE. The rule's fifteen have
# the lowest VIFs, but their RMSE is over \$11,000 *worse*. So when should you drop a column?
#
# | Your situation | What to do |
# |:--|:--|
# | Some columns give another exactly | Drop one. Choose by what you want to hold fixed |
# | You only want predictions for ordinary rows | You can usually keep them all |
# | Two columns measure the same thing | Keep one. Its coefficient then stands for both |
# | Your question holds a column fixed | Keep it, and report the wide interval |

# %%
lc.ask("08.keep_or_drop")

# %% [markdown]
# ## Recap
#
# - A coefficient depends on which other columns are held fixed.
# - When you drop a column, the columns that overlap with it take its credit. Their standard errors
#   may fall, but they now answer a different question.
# - If you choose columns by how well they fit the target, the usual intervals are too confident.
# - A high VIF is a reason to think. It is not an order to drop the column.
#
# **Practise:** [the exercises for this lesson](exercises/08_multicollinearity.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [09 · Preparing the data](09_preparing_the_data.ipynb). More columns of the same kind
# did not help much, so we will make better ones.
