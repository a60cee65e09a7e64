# %% [markdown]
# # 07 · Assumptions
#
# *Part 1 of 5. About 30 minutes.*
#
# **Where we are.** Lesson 06 found that a square foot adds \$181, with seven other columns held
# fixed. But that number came from one set of sales. Other sales would have given another number.
# **How far from the truth could our coefficient be?**
#
# We can answer that, if some assumptions are true. This part gives the answer, and the next four
# parts check the assumptions.
#
# By the end of this part you will be able to:
#
# - explain a standard error, and make a 95% interval from it;
# - say what a p-value means;
# - explain why both can mislead after you choose the best of many columns.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

random = np.random.default_rng(7)

# %% [markdown]
# ## What we assume
#
# Regression assumes that each price is a formula plus luck:
#
# $$y_i = b_0 + b_1 x_{i1} + \dots + b_p x_{ip} + \varepsilon_i$$
#
# Here the $b$s are the *true* coefficients, which a fit can only estimate. The luck $\varepsilon_i$
# ("epsilon") is called the **error**. It is everything that the columns do not tell us. We never
# see the errors, but the residuals are estimates of them. The four usual assumptions are:
#
# 1. **Linearity.** The errors average zero for every kind of house.
# 2. **Constant variance.** They have the same spread for every kind of house.
# 3. **Normal errors.** Their histogram has the shape of a bell, called the **normal curve**.
# 4. **Independence.** One error tells us nothing about another.
#
# For real sales, nobody knows the truth. So we invent a market where we do know it, and where all
# four assumptions hold. This is called a **simulation**. Its true slope is \$200 a square foot.
#
# `random.uniform(1000, 4000, n)` gives `n` random numbers between 1,000 and 4,000.
# `random.normal(0, 100_000, n)` gives `n` numbers from a normal curve, with a mean of 0 and a
# standard deviation of 100,000.


# %%
def fit_a_sample(n, true_slope):
    area = random.uniform(1000, 4000, n)
    error = random.normal(0, 100_000, n)
    price = 400_000 + true_slope * area + error
    return lc.fit_ols(area, price)


for _ in range(3):
    print(f"estimated slope: {fit_a_sample(50, 200).params['x']:.1f}")

# %% [markdown]
# Each call makes 50 new sales, called a **sample**, and fits a line. (An input with no name is
# called `x`.) The market did not change, but each sample gave a different slope.
#
# ## The standard error
#
# To see how much the slope changes, we take 1,000 samples.

# %%
random = np.random.default_rng(8)  # the same samples each time that you run this cell
fits, slopes = [], []
for _ in range(1000):
    fit = fit_a_sample(50, 200)
    fits.append(fit)
    slopes.append(fit.params["x"])
slopes = np.array(slopes)
print(f"mean {slopes.mean():.1f}   standard deviation {slopes.std():.1f}")

# %%
# Draw: the 1,000 slopes, with the truth and two standard deviations on each side.
ax = plots.name_axes(plots.panels(height=3.3), "Estimated slope (dollars a square foot)", "Samples")
top = 1.1 * ax.hist(slopes, bins=36, color=plots.MODEL, alpha=0.6)[0].max()
ax.vlines(200, 0, top, plots.BEST)
plots.label(ax, "True slope", (200, top), plots.BEST, (0, 3))
for side, words in [(-2, "2 standard deviations below"), (2, "2 standard deviations above")]:
    ax.vlines(200 + side * slopes.std(), 0, 0.7 * top, plots.ZERO, ls="--", lw=1.2)
    plots.label(ax, words, (200 + side * slopes.std(), 0.7 * top), offset=(0, 3))
ax.set_ylim(0, 1.12 * top)
plots.show(ax, "The estimates form a bell around the true slope")

# %% [markdown]
# On average, the estimates are right. But one estimate is typically about \$16 from the truth. The
# standard deviation of an estimate, over many samples, is called its **standard error**.
#
# In real work we have only one sample. Fortunately, a formula can estimate the standard error from
# that one sample. For a line, it is
#
# $$\text{standard error of the slope} \approx
#   \frac{\text{RMSE}}{\sqrt{n} \times \text{standard deviation of } x}$$
#
# So a slope is more certain when the misses are small, when there are many rows, and when the
# inputs are spread widely. Our errors have a standard deviation of 100,000, so the RMSE is about
# that. Our areas have a standard deviation of about 870. This gives
# $100{,}000 / (\sqrt{50} \times 870) \approx 16$. Every fit has its own estimate, in `stderr`.

# %%
one = fits[0]
print(f"first sample: slope {one.params['x']:.1f}   standard error {one.stderr['x']:.1f}")

# %%
lc.ask("07.four_times_the_sales")

# %%
print(f"200 sales: standard error {fit_a_sample(200, 200).stderr['x']:.1f}")

# %% [markdown]
# ## A 95% interval
#
# In a normal curve, about 95% of the values are within two standard deviations of the mean. In the
# picture, those are the slopes between the dashed lines. So in about 95% of samples, the estimate
# is within two standard errors of the truth. That gives us a range:
#
# $$\text{estimate} \pm 2 \times \text{standard error}$$
#
# It is called a 95% **confidence interval**. For a slope of 190 with a standard error of 15, it
# goes from 160 to 220. (With fewer than about 30 rows, you need more than 2. Lesson 11 explains.)
#
# How often does the interval contain the true slope? In an f-string, `:.0%` writes a share as a
# percentage.


# %%
def contains(fit, truth):
    return abs(fit.params["x"] - truth) < 2 * fit.stderr["x"]


caught = []
for fit in fits:
    caught.append(contains(fit, 200))
print(f"intervals that contain the truth: {np.mean(caught):.0%}")

# %%
# Draw: the intervals of the first 100 samples.
ax = plots.name_axes(plots.panels(height=3.2), "Sample", "Slope (dollars a square foot)")
for number, each in enumerate(fits[:100], start=1):
    color = plots.MUTED if contains(each, 200) else plots.RESIDUAL
    ax.errorbar(number, each.params["x"], 2 * each.stderr["x"], fmt="o", ms=3, color=color)
ax.axhline(200, color=plots.BEST, lw=1.5)
ax.set_xlim(0, 115)
plots.label(ax, "True slope", (102, 200), plots.BEST, (1, 3))
plots.show(ax, "Most intervals contain the true slope, and a few do not")

# %% [markdown]
# Each sample has its own interval. Most of them cross the true slope, but a few (in purple) miss
# it. The "95%" describes the method. With one sample, you cannot know whether yours is a miss.
#
# **Your turn.** Find the **upper** end of the 95% interval for the slope of the fit `one`.

# %%
upper_end = ...
lc.check("07.upper_end", upper_end)

# %% [markdown]
# ## Could it be luck? The p-value
#
# Suppose that a sample of 50 sales gives a slope of 25. Does the area matter in that market? Or
# could the true slope be 0, so that the 25 is only luck?
#
# We can test that. Make a market whose true slope *is* 0. Count how often its estimate is at least
# 25 away from zero, in either direction.

# %%
by_luck = []
for _ in range(1000):
    by_luck.append(fit_a_sample(50, 0).params["x"])
print(f"at least 25 from zero: {np.mean(np.abs(by_luck) >= 25):.2f}")

# %% [markdown]
# That share is a **p-value**. It answers this question: *if there were no real effect, how often
# would luck give a result at least as large as ours?* (This p is not the number of columns.)
#
# Here, luck does it more than one time in ten, so a slope of 25 is weak evidence. If the p-value is
# below 0.05, people usually call the result **significant**. That happens when the estimate is more
# than about two standard errors from zero. In other words, its 95% interval does not contain zero.
#
# You will not need a simulation each time. `fit.summary()` gives the standard error, the p-value
# and the interval of every coefficient. Lesson 11 explains its formulas.
#
# Two warnings:
#
# - A p-value is not the probability that there is no effect. We *assumed* no effect, to calculate
#   it.
# - A large p-value does not show that the effect is zero. There may be too few rows to see it.

# %%
lc.ask("07.wide_interval")

# %% [markdown]
# ## Choosing first, and testing afterwards
#
# It is natural to try many columns, keep the best one, and then read its interval. Let us do that
# where no column is useful. We make 20 columns of pure noise, and a target that is noise too. So
# every true slope is 0.

# %%
lc.ask("07.best_of_twenty")

# %% [markdown]
# A size of `(50, 20)` gives a table with 50 rows and 20 columns. `corrwith` finds the correlation
# of each column with the target, and `idxmax` gives the name of the largest. For comparison, we
# also fit the chosen column on 50 new rows.


# %%
def noise_table():
    return pd.DataFrame(random.normal(0, 1, (50, 20))), pd.Series(random.normal(0, 1, 50))


same_rows, new_rows = [], []
for _ in range(300):
    table, target = noise_table()
    best = np.abs(table.corrwith(target)).idxmax()
    same_rows.append(contains(lc.fit_ols(table[best].to_numpy(), target), 0))
    table, target = noise_table()
    new_rows.append(contains(lc.fit_ols(table[best].to_numpy(), target), 0))
print(f"contains the truth, on the rows that chose it: {np.mean(same_rows):.0%}")
print(f"contains the truth, on new rows:               {np.mean(new_rows):.0%}")

# %% [markdown]
# On the rows that chose the column, the "95%" interval is right only about one time in three. The
# rest of the time, we would report a significant effect that does not exist. We picked the luckiest
# of 20 columns, but the formula does not know about the other 19.
#
# **The usual intervals and p-values are for a model that you chose before you looked at the data.**
# If you use the data to choose columns, say how many you tried. Then measure the effect on rows
# that played no part in the choice.
#
# ## Recap
#
# - A **standard error** says how much an estimate changes from one sample to another.
# - The estimate, plus or minus about two standard errors, is a 95% **confidence interval**.
# - A **p-value** says how often luck alone would give a result at least as large as ours.
# - All three depend on the assumptions, and on not choosing the model with the same rows.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [07b · Bends and logarithms](07b_bends_and_logarithms.ipynb). Our made-up market was a
# straight line. Is the real one?
