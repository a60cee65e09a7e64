# %% [markdown]
# # 11c · A range for one house
#
# *Part 3 of 4. About 20 minutes.*
#
# **Where we are.** Parts [1](11_uncertainty.ipynb) and [2](11b_when_the_formula_fails.ipynb)
# measured how unsure we are about a line. But even if we knew the true line exactly, your friend's
# house would not sell exactly on it. **What range will hold the price of one house, nine times in
# ten?**
#
# By the end of this part you will be able to:
#
# - tell a confidence interval from a prediction interval;
# - calculate both of them;
# - check the coverage of a range on test sales, for each kind of house.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")

# %% [markdown]
# ## The average house, or this house?
#
# Think of all the houses of 2,000 square feet. We can ask two different questions about them.
#
# - What is their **mean** price? This is the height of the true line at that size. A range for it
#   is a **confidence interval**.
# - What will **one** of them sell for? That is the mean, plus the error of that one house. A range
#   for it is a **prediction interval**.
#
# We start with the mean. Our prediction $\hat y$ changes from sample to sample, for two reasons.
# Remember that $s^2$ is the variance of the errors, and $S_{xx} = \sum (x_i - \bar x)^2$.
#
# 1. The line passes through the mean price $\bar y$. A mean of $n$ prices has variance $s^2 / n$.
# 2. From there, we follow the slope for a distance $x - \bar x$. The slope has variance
#    $s^2 / S_{xx}$, so this step has variance $(x - \bar x)^2 s^2 / S_{xx}$.
#
# A sample whose mean price is too high is no more likely to have too steep a slope. (We do not
# prove this.) So, as in part 1, the two variances add up. The variance of $\hat y$ is $s^2 h$,
# where
#
# $$h = \frac{1}{n} + \frac{(x - \bar x)^2}{S_{xx}}$$
#
# This is lesson 07's formula for leverage, used for the new house. It is smallest for a house of
# average size.
#
# One house also has its own error, with variance $s^2$. Adding that gives
# $s^2 h + s^2 = s^2 (1 + h)$. For each interval, we take the square root and multiply by part 1's
# $t^*$:
#
# $$\text{confidence: } \hat y \pm t^* s \sqrt{h} \qquad\quad
#   \text{prediction: } \hat y \pm t^* s \sqrt{1 + h}$$
#
# The amount after the ± is called the **margin**. From now on we ask for 90% intervals.
#
# Take part 1's five points, where $s = \sqrt{0.8} = 0.894$. For 90% and 3 degrees of freedom,
# $t^* = 2.353$. In the middle, at $x = 3$, we have $\hat y = 4$ and $h = 1/5$. So the two margins
# are $2.353 \times 0.894 \times \sqrt{0.2} = 0.94$ and
# $2.353 \times 0.894 \times \sqrt{1.2} = 2.31$.

# %%
tiny = lc.fit_ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
s, h = np.sqrt(0.8), 1 / 5
t_star = stats.t.ppf(0.95, df=3)  # leaves 5% in each tail
print(f"confidence: 4 ± {t_star * s * np.sqrt(h):.2f}")
print(f"prediction: 4 ± {t_star * s * np.sqrt(1 + h):.2f}")

# %% [markdown]
# A fit's `intervals` does the same for any new rows. It gives prediction intervals, unless you add
# `kind="confidence"`.

# %%
tiny.intervals([3, 5, 10], level=0.9).round(2)

# %% [markdown]
# The first row is $4 \pm 2.31$. The other two rows, at $x = 5$ and $x = 10$, have wider intervals.
# Far from the middle of the data, a small error in the slope has a large effect. The range at 10
# also assumes that the line continues beyond our data. If it does not, even this wide range can
# miss.
#
# Now we draw both intervals at every size, for part 1's invented market, where all the assumptions
# hold.

# %%
lc.ask("11.bands_with_more_rows")

# %%
# Draw: both bands, from 30 sales and from 1,000.
dice, grid = np.random.default_rng(11), np.linspace(700, 4500)
axes = plots.panels(2, height=3.5, sharey=True)
for ax, count in zip(axes, [30, 1000], strict=True):
    areas = dice.uniform(700, 4500, count)
    prices = 100_000 + 250 * areas + dice.normal(0, 100_000, count)
    plots.scatter(areas, prices, ax).set_title(f"{count:,} sales")
    for kind, color, alpha in [("prediction", plots.OTHER, 0.25), ("confidence", plots.MODEL, 0.8)]:
        band = lc.fit_ols(areas, prices).intervals(grid, kind=kind)
        ax.fill_between(grid, band["low"], band["high"], color=color, alpha=alpha, lw=0, zorder=3)
    plots.name_axes(ax, "Living area (sq ft)", "Price ($)").label_outer()
plots.label(axes[0], "Wide: 90% prediction", (700, 1_400_000), plots.OTHER)
plots.label(axes[0], "Narrow: 90% confidence", (700, 1_270_000), plots.MODEL)
plots.show(axes, "More sales tell us where the line is, but not what one house will sell for")

# %% [markdown]
# Most sales are outside the narrow band. That is correct, because it is a range for the mean. With
# more rows, $h$ gets close to zero, and the narrow band almost disappears. But the 1 in
# $\sqrt{1 + h}$ stays, so the wide band stays wide.
#
# Your friend is selling one house, so she needs a prediction interval.
#
# ## Does the textbook interval hold?
#
# We will call this formula the *textbook* interval. It assumes normal errors with the same spread
# for every house, and real prices do not have those. So we test it. We fit lesson 06's eight
# columns, and make a 90% prediction interval for each test sale.

# %%
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
model = lc.fit_ols(train[columns], train["price"])
textbook = model.intervals(test, level=0.9)
textbook.head(3).round(-3)  # -3 rounds to the nearest thousand

# %% [markdown]
# The **coverage** is now the share of test prices that are inside their own interval. `between`
# makes a mask that is `True` where a value is between the two ends. The mean of a mask is the share
# of `True`.

# %%
inside = test["price"].between(textbook["low"], textbook["high"])
print(f"coverage: {inside.mean():.1%}")  # .1% writes a share as a percentage

# %% [markdown]
# That is more than the 90% that we asked for, so the intervals look safe. But look at the lower
# ends in the table above.
#
# **Your turn.** A price cannot be negative. What share of the intervals in `textbook` start below
# zero? Give a number between 0 and 1.

# %%
share_below_zero = ...
lc.check("11.share_below_zero", share_below_zero)

# %% [markdown]
# ## Coverage for each kind of house
#
# An average can hide a group that does badly. So we put the test houses into six groups by size.
# `pd.cut` gives each value the name of the range that it is in. `right=False` puts a house of
# exactly 1,000 square feet in the second group, and `np.inf` means infinity.

# %%
edges = [0, 1000, 1500, 2000, 3000, 4000, np.inf]
names = ["Under 1,000", "1,000–1,499", "1,500–1,999", "2,000–2,999", "3,000–3,999", "4,000 or more"]
size = pd.cut(test["sqft_living"], edges, right=False, labels=names)

# %%
lc.ask("11.who_is_missed")

# %% [markdown]
# We find the coverage and the median width in each group. (`observed=True` tells pandas to list
# only the groups that have rows.)

# %%
width = textbook["high"] - textbook["low"]
coverage = 100 * inside.groupby(size, observed=True).mean()
median_width = width.groupby(size, observed=True).median()
pd.DataFrame({"coverage (%)": coverage.round(1), "median width": median_width.map(lc.dollars)})

# %%
# Draw: the test residuals, and the typical margin.
ax = plots.residuals(test["sqft_living"], test["price"], textbook["predicted"])
margin = width.median() / 2
ax.axhspan(-margin, margin, color=plots.OTHER, alpha=0.25, lw=0)
plots.label(ax, "Typical 90% margin", (test["sqft_living"].max(), -margin), plots.OTHER, (-1, -3))
plots.show(ax, "One margin is too wide for small houses, and too narrow for large ones")

# %% [markdown]
# Every house gets almost the same width, about \$680,000. In the picture, the residuals form a
# cone, but the margin is a level band. For small houses the band is much wider than it needs to be.
# For the largest houses, "nine times in ten" is really six times in ten.
#
# Robust standard errors cannot fix this. They correct our uncertainty about the *line*, which is
# the small $h$ in $\sqrt{1 + h}$. The problem here is the error of each *house*, which is the 1.
#
# This matters to real people. The owner of a small house gets a range that is too wide to use.
# The owner of a large house gets one that looks safe, and is wrong four times in ten. The overall
# coverage showed neither problem.
#
# ## Recap
#
# - A **confidence interval** is for a coefficient or a mean. More rows make it as narrow as you
#   like.
# - A **prediction interval** is for one house. It includes that house's own error, so it stays
#   wide.
# - The textbook interval gives almost the same margin to every house.
# - Check **coverage** on test rows, both overall and for each group that matters.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [11d · Conformal intervals](11d_conformal_intervals.ipynb), where we build a range from
# the misses that the model really makes.
