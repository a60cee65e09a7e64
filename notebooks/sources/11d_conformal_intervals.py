# %% [markdown]
# # 11d · Conformal intervals
#
# *Part 4 of 4. About 25 minutes.*
#
# **Where we are.** In [part 3](11c_a_range_for_one_house.ipynb), the textbook 90% interval held the
# price of only six in ten of the largest houses. It assumed a shape for the errors, and the shape
# was wrong. **Can we give your friend a range that holds nine times in ten, and show that it
# does?**
#
# By the end of this part you will be able to:
#
# - build a prediction interval from a model's real misses;
# - say what its guarantee does and does not promise;
# - give each size of house the coverage that it was promised.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")

# %% [markdown]
# ## Conformal intervals: measure the misses
#
# Suppose that a model has priced nine houses that it had never seen. In thousands of dollars, its
# misses were
#
# $$5,\ 10,\ 15,\ 20,\ 30,\ 40,\ 55,\ 70,\ 120$$
#
# Now a tenth house comes from the same market. There is nothing special about it. So each of the
# ten houses has the same chance, one in ten, of having the largest miss.
#
# This means that nine times in ten, the new house does *not* have the largest miss. Then its miss
# is at most the largest of the other nine. So $\hat y \pm 120$ is a 90% prediction interval. We
# assumed nothing about the shape of the errors.
#
# This is a **split conformal interval**. In general, it takes three steps.
#
# 1. Split the *training* rows again. Fit the model on one part. Keep the other part for
#    **calibration**, which means measuring the misses.
# 2. Give each of the $n$ calibration rows a **score**, which says how badly the model missed it.
# 3. Calculate $k = 0.9\,(n + 1)$, and round it up. Call the $k$-th smallest score $q$. The interval
#    for a new house holds every price whose score would be $q$ or less. (This needs at least 9
#    calibration rows. With fewer than about 100, the coverage varies a lot.)
#
# With the new house there are $n + 1$ scores, and its score is equally likely to be in each place
# of the sorted list. So it is in the first $k$ places with a chance of $k / (n + 1)$. In our
# example, $k = 0.9 \times 10 = 9$, so $q = 120$. For another level, such as 80%, replace the 0.9.

# %%
lc.ask("11.margin_from_nine")

# %% [markdown]
# ## A range that grows with the price
#
# The method works for any model. But the model must not be fitted on the calibration rows, because
# then their misses would be too small. We split by `id` again, so that a house that was sold twice
# stays on one side. `seed=1` chooses another random order.

# %%
fitting, calibration = lc.split(train, by="id", seed=1)
print(f"{len(fitting):,} sales to fit, {len(calibration):,} to calibrate, {len(test):,} to test")

# %% [markdown]
# We use lesson 07's model: eight columns, with logarithms of the area and the price. `np.exp` turns
# its predictions back into dollars.

# %%
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]


def with_logs(rows):
    table = rows[columns].copy()
    table["sqft_living"] = np.log(table["sqft_living"])
    return table


# %%
model = lc.fit_ols(with_logs(fitting), np.log(fitting["price"]))
sold = calibration["price"]
guess = np.exp(model.predict(with_logs(calibration)))
test_guess = np.exp(model.predict(with_logs(test)))

# %% [markdown]
# Which score should we use? The miss in dollars would give every house the same margin again.
# Expensive houses have larger misses, so we use a **ratio**: the larger of $y / \hat y$ and
# $\hat y / y$.
#
# If we predict 400 and the price is 600, the score is $600/400 = 1.5$. If we predict 400 and the
# price is 200, it is $400/200 = 2$. A perfect prediction scores 1.
#
# The prices with a score of $q$ or less go from $\hat y / q$ to $\hat y \times q$. This range is
# wider for a more expensive house, and it never goes below zero.
#
# In the code, `np.maximum` takes the larger of two values in each row. `np.ceil` rounds up, and
# `np.sort` sorts from small to large.

# %%
scores = np.maximum(sold / guess, guess / sold)
k = int(np.ceil(0.9 * (len(scores) + 1)))
q = np.sort(scores)[k - 1]  # Python counts from 0
print(f"k = {k:,}   q = {q:.2f}")
print(f"a prediction of 500 gets the range {500 / q:.0f} to {500 * q:.0f}")

# %% [markdown]
# `lc.conformal_intervals` does these steps. Give it the calibration prices, their predictions, and
# the new predictions. It returns a table with the columns `predicted`, `low` and `high`.

# %%
one_ratio = lc.conformal_intervals(sold, guess, test_guess, level=0.9)
inside = test["price"].between(one_ratio["low"], one_ratio["high"])
print(f"test coverage: {inside.mean():.1%}")

# %% [markdown]
# That is close to the promise. But coverage alone is not enough: the range "from zero to a billion"
# covers every house, and helps nobody. Always look at the **width** too.
#
# **Your turn.** Find the median width of the intervals in `one_ratio`, in dollars. (For the
# textbook intervals it was about \$680,000.)

# %%
typical_width = ...
lc.check("11.typical_width", typical_width)

# %% [markdown]
# Our ranges are much narrower, partly because the model with logarithms is a better model.
#
# ## What is guaranteed?
#
# The guarantee is a coverage of at least 90% **on average**, over all houses and over all the
# calibration sets that we could have drawn. It promises nothing for one kind of house.
#
# To get the guarantee for each size, we calibrate each size separately. `size_of` puts houses into
# part 3's six groups. `pd.concat` joins the six tables of results, and `.loc[test.index]` puts the
# rows back in the order of `test`.

# %%
edges = [0, 1000, 1500, 2000, 3000, 4000, np.inf]
names = ["Under 1,000", "1,000–1,499", "1,500–1,999", "2,000–2,999", "3,000–3,999", "4,000 or more"]


def size_of(rows):
    return pd.cut(rows["sqft_living"], edges, right=False, labels=names)


# %%
tables = []
for name in names:
    old, new = size_of(calibration) == name, size_of(test) == name  # two masks
    tables.append(lc.conformal_intervals(sold[old], guess[old], test_guess[new], level=0.9))
by_size = pd.concat(tables).loc[test.index]
print("median width:", lc.dollars((by_size["high"] - by_size["low"]).median(), short=True))
print("test sales of 4,000 sq ft or more:", (size_of(test) == "4,000 or more").sum())

# %%
# Draw: the coverage of three kinds of interval, for each size.
textbook = lc.fit_ols(train[columns], train["price"]).intervals(test, level=0.9)
methods = {"Textbook, in dollars": textbook, "One ratio": one_ratio, "Ratio by size": by_size}
axes = plots.panels(3, height=3.2, sharey=True, sharex=True)
for ax, (title, ranges) in zip(axes, methods.items(), strict=True):
    held = 100 * test["price"].between(ranges["low"], ranges["high"])
    shares = {"All sizes": held.mean(), **held.groupby(size_of(test), observed=True).mean()}
    plots.bars(pd.Series(shares), ax, "Test coverage (%)", [plots.MODEL] + [plots.DATA] * 6, 0)
    ax.axvspan(0, 90, color=plots.MUTED, alpha=0.25, lw=0, zorder=0)
    ax.set(title=title, xticks=[0, 45, 90], xlim=(0, 115))
axes[0].set_ylabel("Living area (sq ft)")
plots.show(axes, "Only a ratio for each size comes near 90% (grey) for all of them")

# %% [markdown]
# One ratio keeps its promise overall. But it covers only 78% of the largest houses and 86% of the
# smallest, which are harder to price even in percentages.
#
# A ratio for each size brings every group within about two points of 90%. We cannot expect to be
# closer. One group has only 218 test sales, and chance alone moves its coverage by that
# much.
#
# ### Try it: who is covered?
#
# "One margin" is the conformal interval whose score is the miss in dollars. The helper makes it if
# you add `scale="difference"`.

# %%
lc.ask("11.one_margin_for_all")

# %%
lc.experiments.coverage_by_size()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# One margin covers 90.7% overall, as it promised, but only 45% of the largest houses. There are
# many more small houses, so they decide the average. Raising the level to 99% brings the largest
# houses to 86%, but then every range is one and a half million dollars wide.
#
# Calibration makes the average right. Your choice of score and of groups decides which houses are
# missed.
#
# </details>
#
# ## Your friend's range
#
# Her house has 2,347 square feet, 4 bedrooms and grade 9. We do not know its bathrooms, so we use
# the median, as in lesson 10. We calibrate on the houses in her size group.

# %%
bathrooms = train["bathrooms"].median()
house = pd.DataFrame([[2347, 4, bathrooms, 9, 0, 0, 1985, 47.685]], columns=columns)
worth = np.exp(model.predict(with_logs(house)))
similar = size_of(calibration) == "2,000–2,999"
lc.conformal_intervals(sold[similar], guess[similar], worth, level=0.9).map(lc.dollars)

# %% [markdown]
# So we tell her: **between \$470,000 and \$1.08 million, by a method that was right for nine in ten
# test houses of her size.** Those houses had no guessed inputs, so trust her range a little less.
# It is wide, because eight columns say only a little about a house. To make it narrower, we need a
# better model.

# %%
lc.ask("11.where_the_promise_holds")

# %% [markdown]
# ## The scoreboard

# %%
board = lc.scoreboard(11, {"Lesson 07's model, on fewer rows": test_guess})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "With fewer rows, lesson 07's model scores almost the same")

# %% [markdown]
# We fitted the model on only 70% of the training sales. Its average miss is still about \$110,000,
# and now each prediction comes with a range that we have tested.
#
# ## Recap
#
# - A **conformal interval** is built from misses on **calibration** rows, which the model has not
#   seen.
# - Its guarantee is an average. To have it for one group, calibrate on that group.
# - New rows must come from the same market as the calibration rows. The guarantee does not hold for
#   another place, or for next year's prices.
# - Report the **width** together with the **coverage**.
#
# **Practise:** [the exercises for this lesson](exercises/11_uncertainty.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [12 · Overfitting](12_overfitting.ipynb), where we let a model bend, and learn when to
# stop.
