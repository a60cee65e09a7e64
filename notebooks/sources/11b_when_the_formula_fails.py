# %% [markdown]
# # 11b · When the formula fails
#
# *Part 2 of 4. About 25 minutes.*
#
# **Where we are.** In [part 1](11_uncertainty.ipynb) we found a formula for the standard error of a
# slope. It assumed that the errors are independent, and that they all have the same variance. But
# real prices form a cone: large houses have large errors. **How sure can we really be about the
# price of a square foot?**
#
# By the end of this part you will be able to:
#
# - check whether an interval is right as often as it promises;
# - find a standard error with the bootstrap;
# - calculate a robust standard error, and say what it does not fix.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
area, price = train["sqft_living"].to_numpy(), train["price"].to_numpy()
line = lc.fit_ols(area, price)
print(f"slope {line.params['x']:.1f}   SE by formula {line.stderr['x']:.1f}")

# %% [markdown]
# The formula says that we know the slope to within a few dollars. Should we believe it?
#
# ## Coverage
#
# A 95% interval makes a promise that we can check. Take a market whose true slope we know. Draw
# many samples, make an interval from each, and count how many include the true slope. That share is
# called the **coverage**. It should be about 95%.
#
# ### Try it: draw samples
#
# There are three markets. In the *pipe*, all errors have the same spread. In the *cone*, the spread
# grows with the area. *Real sales* treats our training sales as the whole market, so the true slope
# is the one printed above. Press Play to draw the samples one by one. At first, leave robust errors
# off.

# %%
lc.ask("11.real_coverage")

# %%
lc.experiments.draw_samples()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With 100 sales in each sample, the pipe gives 98 good intervals out of 100. That differs from 95
# only by chance. The cone gives 77, and real sales give 65.
#
# Larger samples do not fix it. With 6,400 real sales, only 44 intervals include the true slope. It
# even gets worse, because a large sample includes more of the rare, very large houses. More rows
# make the slopes vary less, but they also make the intervals narrower. So the intervals are still
# too narrow.
#
# Robust errors, which we build below, raise that 44 to 91. But they need enough rows: with 25 real
# sales they give only 77. Such a small sample usually has no very large house, so it cannot show
# how much those prices vary.
#
# </details>
#
# ## The bootstrap
#
# For real prices, the formula is wrong. We would like to draw new samples and watch the slope vary,
# as in part 1. But we have only one sample.
#
# The **bootstrap** uses our sample in place of the market. From its $n$ rows, we draw $n$ rows
# **with replacement**. This means that each row is put back after it is drawn. So some rows come
# twice or more, and some do not come at all. The result is called a **resample**.
#
# `rng.choice(5, 5, replace=True)` draws five of the row numbers 0 to 4 in this way. An array of row
# numbers in square brackets picks those rows.

# %%
rng = np.random.default_rng(11)
five = np.array([200, 300, 400, 500, 1100])
for _ in range(3):
    rows = rng.choice(5, 5, replace=True)
    print("rows", rows, "  prices", five[rows])

# %% [markdown]
# Each resample is a little different, as a new sample would be. So the bootstrap has three steps:
#
# 1. Draw a resample, and find its slope.
# 2. Repeat this many times.
# 3. Take the standard deviation of those slopes. This estimates the standard error.
#
# We use the same row numbers for `area` and `price`, so that each house keeps its own price. The
# function below is the slope as part 1 wrote it, so it does not need to subtract the mean price.


# %%
def slope_of(rows):
    dx = area[rows] - area[rows].mean()
    return np.sum(dx * price[rows]) / np.sum(dx**2)


# %%
n, rng = len(train), np.random.default_rng(12)
slopes = []
for _ in range(1000):
    slopes.append(slope_of(rng.choice(n, n, replace=True)))
print(f"bootstrap SE {np.std(slopes, ddof=1):.1f}")  # ddof=1 divides by 999, and not by 1,000

# %% [markdown]
# The slope is about three times as uncertain as the formula says.
#
# The slopes also give an approximate confidence interval: keep the middle 95% of them.
# `np.quantile(slopes, 0.025)` is the value that has 2.5% of the slopes below it.

# %%
print(f"95% interval: {np.quantile(slopes, 0.025):.0f} to {np.quantile(slopes, 0.975):.0f}")

# %% [markdown]
# **Your turn.** Use `slopes` to find the **upper** end of an **80%** interval.

# %%
upper_end_of_eighty = ...
lc.check("11.upper_end_of_eighty", upper_end_of_eighty)

# %% [markdown]
# A common mistake is to draw *without* replacement.

# %%
lc.ask("11.no_replacement")

# %%
shuffled = []
for _ in range(20):
    shuffled.append(slope_of(rng.choice(n, n, replace=False)))
print(f"without replacement: SE {np.std(shuffled, ddof=1):.1f}")

# %% [markdown]
# ## Robust standard errors
#
# Why was the formula wrong? In part 1 we wrote the slope as $\sum w_i y_i$, with weights
# $w_i = (x_i - \bar x) / S_{xx}$. Then we gave every row the same variance, $s^2$.
#
# The weights are largest for houses that are far from the average size. In our cone, the largest
# houses also have the largest errors. So **the rows that move the slope most also have the most
# noise**, and one average $s^2$ is too small for them. (If they had the least noise, the formula
# would give too large an SE.) The real prices also follow a curve, and that adds to the misses of
# our line on these houses.
#
# The fix is to give each row its own variance. We have only one clue to that variance: the row's
# squared residual, $e_i^2$.
#
# One more correction is needed. Each row pulls the line towards itself, and this makes its residual
# too small. Lesson 07 measured that pull with the **leverage** $h_i$. Dividing by $1 - h_i$ gives
# the miss of a line that was fitted *without* that row. For example, a residual of 30 with a
# leverage of 0.25 becomes $30 / 0.75 = 40$.
#
# So in part 1's sum, $\sum w_i^2 s^2$, we replace $s$ with each row's corrected residual. The
# result is the **robust standard error** that is called **HC3**:
#
# $$\text{SE}_\text{HC3} = \sqrt{\sum w_i^2 \left(\frac{e_i}{1 - h_i}\right)^2}$$

# %%
w = (area - area.mean()) / np.sum((area - area.mean()) ** 2)
terms = (w * line.residuals / (1 - line.leverage)) ** 2
print(f"by hand: {np.sqrt(terms.sum()):.2f}   helper: {line.robust_stderr['x']:.2f}")

# %%
# Draw: the bootstrap slopes, with the usual interval and the robust one.
ax = plots.histogram(slopes, plots.panels(height=3.2), color=plots.MUTED, bins=40, counting="")
for name, robust, color in [("Usual", False, plots.OTHER), ("HC3", True, plots.MODEL)]:
    ends, height = line.summary(robust).loc["x", ["95% low", "95% high"]].values, ax.get_ylim()[1]
    plots.label(ax, name, (ends[1], height), color).plot(ends, [height, height], "|-", color=color)
plots.name_axes(ax, "Slope ($ a sq ft)", "Resamples")
plots.show(ax, "The robust 95% interval matches the bootstrap; the usual one is too narrow")

# %% [markdown]
# Two very different methods agree: the standard error is about \$7 a square foot. In the picture,
# the HC3 interval covers nearly all the bootstrap slopes. The usual interval covers only about half
# of them. `line.summary(robust=True)` gives the whole table of tests and intervals with HC3.
#
# Each row has its own entry in `terms`, so we can see where the uncertainty comes from.

# %%
large = area >= 4000
print(f"houses of 4,000 sq ft or more: {large.mean():.0%} of the rows")  # .0% writes a percentage
print(f"their share of the slope's variance: {terms[large].sum() / terms.sum():.0%}")

# %%
lc.ask("11.what_robust_changes")

# %% [markdown]
# ## Rows that share their errors
#
# Both methods still assume that the rows are **independent**. But lesson 07 found that neighbours
# have similar errors. If one house in a district sells for more than our line says, the others
# probably do too. So 200 sales from one district tell us less than 200 independent sales would.
#
# To allow for that, we resample whole zip codes. `groupby(...).indices` is a dictionary that gives
# the row numbers of each zip code. `extend` adds all of them to a list. Given a list, `rng.choice`
# draws items of that list.

# %%
rows_of = train.groupby("zipcode").indices
zip_codes = list(rows_of)
zip_slopes = []
for _ in range(300):
    rows = []
    for code in rng.choice(zip_codes, len(zip_codes), replace=True):
        rows.extend(rows_of[code])
    zip_slopes.append(slope_of(np.array(rows)))
print(f"resampling {len(zip_codes)} zip codes: SE {np.std(zip_slopes, ddof=1):.0f}")

# %% [markdown]
# This is about three times what we got by resampling rows. It answers a wider question. Resampling
# rows asks, "What if we had seen other sales in these districts?" Resampling zip codes asks, "What
# if we had seen other districts?" A standard error includes only the kind of chance that you put
# into it. Lesson 13g returns to this.
#
# ## Recap
#
# - **Coverage** is the share of intervals that include the true value. With a cone, the usual
#   intervals can have far too little, and more rows do not fix that.
# - The **bootstrap** draws rows with replacement, fits again, and measures how the results vary.
# - **HC3** gives each row its own variance. It changes the standard error, and not the slope.
# - Both need plenty of independent rows. If rows come in groups, resample whole groups.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [11c · A range for one house](11c_a_range_for_one_house.ipynb). Your friend is selling a
# house, and not a slope.
