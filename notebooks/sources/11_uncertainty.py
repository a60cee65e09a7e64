# %% [markdown]
# # 11 · Uncertainty
#
# *Part 1 of 4. About 30 minutes.*
#
# **Where we are.** Lesson 10 gave your friend a price. Now she wants a range that holds nine times
# in ten. We are unsure about two things. Our line came from one set of sales, and other sales would
# give another line. Also, even the best line misses each house. We start with the line. **How far
# could our slope be from the true slope?**
#
# By the end of this part you will be able to:
#
# - calculate the standard error of a slope from one sample;
# - build a confidence interval, and read a t test;
# - test many columns at once with the F test.

# %%
import numpy as np
from scipy import stats

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
area = train["sqft_living"].head(100).to_numpy()

# %% [markdown]
# ## Other sales, another line
#
# We invent a market that meets all four assumptions of lesson 07. Its true slope is \$250 a square
# foot. The same 100 houses are sold 1,000 times, with new random errors each time.
# `rng.normal(0, 100_000, 100)` draws 100 normal errors, with mean 0 and standard deviation 100,000.

# %%
rng = np.random.default_rng(11)
fits, slopes = [], []
for _ in range(1000):  # _ is the usual name for a counter that we do not use
    price = 100_000 + 250 * area + rng.normal(0, 100_000, 100)
    fits.append(lc.fit_ols(area, price))
    slopes.append(fits[-1].params["x"])  # an input with no name is called "x"
print(f"mean slope {np.mean(slopes):.1f}   standard deviation {np.std(slopes):.1f}")

# %%
# Draw: the first 40 lines, and all the slopes.
left, right = plots.panels(2, height=3.2)
for one in fits[:40]:
    plots.line(one.params["x"], one.params["intercept"], left, span=(500, 5000), lw=0.6, alpha=0.5)
plots.name_axes(left, "Living area (sq ft)", "Price ($)").set_title("The first 40 lines")
plots.histogram(slopes, right, color=plots.MODEL, bins=30, counting="Samples")
plots.name_axes(right, "Slope ($ a sq ft)").set_title("All 1,000 slopes")
plots.show(left, "The slopes form a bell shape around the true slope, 250")

# %% [markdown]
# The slopes are right on average, but each one is a little wrong. This is **sampling variation**.
# The standard deviation of an estimate over many samples is its **standard error**, or SE, which
# you met in lesson 07. Here it is about 12.
#
# ## The standard error from one sample
#
# In real work we have only one sample. That is enough, as three steps will show.
#
# **Step 1: the slope is a weighted sum of the prices.** Lesson 03's slope is
# $m = \sum (x_i - \bar x)(y_i - \bar y) / S_{xx}$, where $S_{xx} = \sum (x_i - \bar x)^2$. Multiply
# out the second bracket, and the top is $\sum (x_i - \bar x) y_i - \bar y \sum (x_i - \bar x)$. The
# deviations $x_i - \bar x$ add up to zero, so the second part is zero. What remains is
#
# $$m = \sum w_i\, y_i \qquad \text{with weights} \qquad w_i = \frac{x_i - \bar x}{S_{xx}}$$
#
# **Step 2: add up the variances.** A **variance** is a standard deviation squared. Each price
# contains an error. Multiplying an error by $w_i$ multiplies its variance by $w_i^2$, because a
# variance is a mean of squares. And when errors are *independent*, their variances add up. (For two
# errors, $(a + b)^2 = a^2 + 2ab + b^2$. If they are independent, $ab$ averages zero.) If every
# error has the *same* variance $s^2$, the variance of the slope is
#
# $$\sum w_i^2\, s^2 = s^2\, \frac{\sum (x_i - \bar x)^2}{S_{xx}^2} = \frac{s^2}{S_{xx}}$$
#
# **Step 3: take the square root.** We estimate $s^2$ from the $n$ residuals $e_i$:
#
# $$\text{SE} = \frac{s}{\sqrt{S_{xx}}} \qquad \text{where} \qquad s^2 = \frac{\sum e_i^2}{n - 2}$$
#
# Why $n - 2$? The line was chosen to be near these points, so the residuals are a little smaller
# than the true errors. Dividing by the rows minus the parameters corrects this. That number is
# called the **degrees of freedom**.
#
# The five points below have residuals −0.8, 0.6, 1, −0.6 and −0.2. Their squares add up to 2.4, so
# $s^2 = 2.4/3 = 0.8$. The deviations of $x$ are −2, −1, 0, 1 and 2, so $S_{xx} = 10$. The SE is
# $\sqrt{0.8/10} = 0.283$.

# %%
x, y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])
tiny = lc.fit_ols(x, y)
s = np.sqrt(np.sum(tiny.residuals**2) / (len(x) - 2))
se = s / np.sqrt(np.sum((x - x.mean()) ** 2))
print(f"by hand: {se:.4f}   helper: {tiny.stderr['x']:.4f}")

# %% [markdown]
# Does it work? Here is the formula's answer for each of the first four samples of our market.
# `fits[:4]` is the first four items of the list.

# %%
for fit in fits[:4]:
    print(f"slope {fit.params['x']:.1f}   SE {fit.stderr['x']:.1f}")

# %% [markdown]
# Each sample alone gives about 12. Before, we needed a thousand samples to see that.
#
# Four times as many rows make $S_{xx}$ about four times as large, and its square root twice as
# large. So **to halve a standard error, you need four times the rows.**

# %%
lc.ask("11.which_sales_to_collect")

# %% [markdown]
# ## Intervals and tests
#
# A 95% **confidence interval** is a range made by a method that includes the true value in 95% of
# samples. Lesson 07 used "about two standard errors" on each side. The exact rule is
#
# $$m \pm t^* \times \text{SE}$$
#
# The multiplier $t^*$ ("t star") comes from **Student's t distribution**. (A **distribution** is
# the shape of the histogram that very many values would make.) This is a bell shape with thicker
# tails than the normal one, because $s$ is only an estimate. With very many rows $t^*$ is 1.96.
# With few rows it is larger.
#
# SciPy is a library for science. Its `stats.t.ppf(0.975, df=3)` finds the value that has 97.5% of
# this distribution below it, for 3 degrees of freedom. That leaves 2.5% in each tail, and 95% in
# the middle.

# %%
m = tiny.params["x"]
t_star = stats.t.ppf(0.975, df=3)
print(f"slope {m:.1f}   t* {t_star:.2f}   from {m - t_star * se:.1f} to {m + t_star * se:.1f}")

# %% [markdown]
# **Your turn.** Find $t^*$ for a **90%** interval, for a line fitted to **12 rows**.

# %%
multiplier_for_twelve = ...
lc.check("11.multiplier_for_twelve", multiplier_for_twelve)

# %% [markdown]
# The **t test** asks whether the true slope could be zero. It counts the standard errors between
# zero and our slope: $t = m / \text{SE} = 0.6 / 0.283 = 2.12$. If the true slope were zero, $t$
# would follow the t distribution. The **p-value** is the share of that distribution which is at
# least as far from zero as our $t$.

# %%
# Draw: the t distribution, with both tails shaded.
grid, ours = np.linspace(-6, 6, 601), m / se
bell = stats.t.pdf(grid, df=3)
ax = plots.name_axes(plots.panels(height=2.8), "t, if the true slope is zero", "How common")
ax.plot(grid, bell, color=plots.ZERO)
ax.fill_between(grid, bell, where=np.abs(grid) >= ours, color=plots.MODEL, alpha=0.6, lw=0)
ax.vlines(ours, 0, 0.2, color=plots.MODEL)
plots.label(ax, f"Our t: {ours:.2f}", (ours, 0.2), plots.MODEL).set(yticks=[], ylim=(0, None))
plots.show(ax, "The two shaded tails hold 12% of the samples: that is the p-value")

# %% [markdown]
# `stats.t.sf` gives the share in the right tail, and we double it to include the left one.
# `summary()` does all of this for each parameter.

# %%
print(f"t {m / se:.2f}   p-value {2 * stats.t.sf(m / se, df=3):.3f}")
tiny.summary().round(3)

# %% [markdown]
# So if the true slope were zero, and the assumptions held, 12% of samples would give a $t$ at least
# this far from zero. A result is usually called **significant** when its p-value is below 0.05.
# Ours is not. The interval agrees: a 95% interval includes zero exactly when the p-value is above
# 0.05.
#
# These four statements are common, and all four are **wrong**.
#
# - *"There is a 12% chance that the slope is zero."* The p-value starts by supposing that the slope
#   is zero. It cannot also give the chance of that.
# - *"It is not significant, so there is no effect."* The interval also allows a slope of 1.4.
# - *"A very small p-value means a large effect."* With enough rows, a tiny effect gets one too.
# - *"The true slope has a 95% chance of being between −0.3 and 1.5."* The 95% describes the method,
#   over many samples. This one interval either includes the true slope, or it does not.

# %%
lc.ask("11.two_towns")

# %% [markdown]
# ## Many columns: the F test
#
# Now we give a model 20 columns of random numbers, and a random target. No column has any real
# connection with the target.

# %%
lc.ask("11.significant_by_chance")

# %% [markdown]
# We try it on invented noise. `np.sort` puts the p-values in order, from small to large.

# %%
noise = lc.fit_ols(rng.normal(size=(100, 20)), rng.normal(size=100))  # 100 rows, 20 columns
p_values = noise.summary()["p"].drop("intercept")
print("the three smallest p-values:", np.sort(p_values)[:3].round(3))

# %% [markdown]
# One column looks significant. If we reported only that column, we would announce something that is
# not there.
#
# The **F test** asks one question for the whole model: could the true slopes of *all* the columns
# be zero? With $n$ rows and $p$ columns (this $p$ is not the p-value),
#
# $$F = \frac{R^2 / p}{(1 - R^2) / (n - p - 1)}$$
#
# The top is the share of the variation that is explained, for each column. The bottom is the share
# that is not explained, for each degree of freedom. If the columns are useless, these are about
# equal, so $F$ is near 1. A much larger $F$ gives a small p-value.

# %%
F = (noise.r2 / 20) / ((1 - noise.r2) / (100 - 20 - 1))
print(f"by hand: {F:.4f}")
print(lc.f_test(noise))

# %% [markdown]
# The p-value is 0.24, so chance alone can easily explain this fit. A small p-value would say only
# that at least one column helps. It would not say that the model is good.
#
# ## Recap
#
# - A **standard error** says how much an estimate varies from sample to sample. For a slope it is
#   $s / \sqrt{S_{xx}}$.
# - A **confidence interval** is the estimate, plus or minus $t^*$ standard errors.
# - A **t test** asks whether one coefficient could be zero. The **F test** asks whether all the
#   slopes could be zero. Neither gives the chance that they are.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [11b · When the formula fails](11b_when_the_formula_fails.ipynb). Our invented market
# met every assumption. Real prices do not.
