# %% [markdown]
# # 12d · The lasso
#
# *Part 4 of 5. About 25 minutes.*
#
# **Where we are.** In [part 3](12c_ridge.ipynb), ridge made large coefficients expensive. But it
# kept every column, so the agent must still measure all of them for each house. She would like a
# shorter list. **Can a penalty choose which columns to keep?**
#
# By the end of this part you will be able to:
#
# - explain why the lasso sets some coefficients to exactly zero;
# - fit it with lesson 04's cyclic search;
# - say what it means, and does not mean, when a column is removed.
#
# We use the same 300 sales and eight standardised columns as in part 3.

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
some = train.sample(300, random_state=0)
Z, y = StandardScaler().fit_transform(some[columns]), some["price"].to_numpy()

# %% [markdown]
# ## A penalty that removes columns
#
# The **lasso** has a penalty for the size of each coefficient, without squaring it. The size of $b$
# is written $|b|$, so $|-3| = 3$.
#
# $$J = \text{MSE} + \lambda\,(|b_1| + \dots + |b_p|)$$
#
# Take part 3's two houses again. Their least squares slope was 100, and their MSE was
# $(100 - b)^2$. So $J = (100 - b)^2 + \lambda |b|$. While $b$ is positive, $|b|$ is the same as
# $b$. When $b$ rises by 1, $\lambda b$ rises by $\lambda$, so its derivative is $\lambda$. We set
# the whole derivative to zero:
#
# $$-2(100 - b) + \lambda = 0 \quad\Longrightarrow\quad b = 100 - \frac{\lambda}{2}$$
#
# So $\lambda = 60$ gives a slope of 70. Ridge *divided* the slope. The lasso *subtracts* from it.

# %%
lc.ask("12.past_zero")

# %%
# Draw: the cost of each slope, at three penalties.
tried = np.linspace(-60, 140, 201)
axes = plots.panels(3, height=2.9, sharey=True)
for ax, strength in zip(axes, [0, 60, 300], strict=True):
    cost = (100 - tried) ** 2 + strength * np.abs(tried)
    ax.plot(tried, cost, color=plots.MODEL)
    ax.plot(tried[cost.argmin()], cost.min(), "o", color=plots.BEST)
    ax.set_title(f"λ = {strength}: lowest at {tried[cost.argmin()]:.0f}")
    plots.name_axes(ax, "Slope b", "Cost J").label_outer()
plots.show(axes, "A strong penalty puts the lowest cost at the corner, where the slope is zero")

# %% [markdown]
# The formula $100 - \lambda/2$ was only for a positive $b$. A negative slope would fit worse than
# zero does, *and* it would have a penalty. So the slope stops at **exactly zero**. In the picture
# on the right, the cost has a sharp corner there, and the corner is its lowest point.
#
# Ridge never does this. Near zero, $b^2$ is so small that making $b$ smaller saves almost nothing.
#
# ### The soft threshold
#
# Here is the rule for a model with **one** standardised column. Take its least squares slope $m$.
# Move it towards zero by $t = \lambda/2$, and stop if you reach zero. This is called the **soft
# threshold**:
#
# $$\text{soft}(m, t) = \text{sign}(m)\,\max(|m| - t,\ 0)$$
#
# Read it from the inside. $|m| - t$ makes the size smaller. The "max" takes the larger of that and
# zero. Then $\text{sign}(m)$, which is 1 for a positive $m$ and −1 for a negative one, puts the
# sign back.


# %%
def soft(m, t):
    return np.sign(m) * np.maximum(np.abs(m) - t, 0)


print(soft(np.array([100, 40, 20, -20, -100]), 30))

# %%
# Draw: what each penalty does to one slope.
before = pd.Index(np.arange(-100, 101), name="Least squares slope")
rules = {"Ridge, λ = 1": before / 2, "Lasso, λ = 60": soft(before, 30), "No penalty": before}
ax = plots.curves(pd.DataFrame(rules, index=before), name="Slope after the penalty")
plots.show(ax, "With one column, ridge divides the slope; the lasso sets a small slope to zero")

# %% [markdown]
# The lasso's line is flat in the middle: every slope between −30 and 30 becomes zero.
#
# ## Many columns, one at a time
#
# With many columns, the lasso has no formula like the normal equations, because of those corners.
# But we can solve for *one* coefficient while the others stay fixed, and then move to the next.
# That is lesson 04's cyclic search. There, it was a slow way to an answer that algebra could give
# at once. Here, it is the method that scikit-learn itself uses. Its standard name is **coordinate
# descent**.
#
# For column number $j$, one step has three parts.
#
# 1. Find what the *other* columns leave unexplained. That is the residuals, with column $j$'s own
#    part added back.
# 2. Find the least squares slope of that on column $j$. Lesson 03's slope is $S_{xy}/S_{xx}$. A
#    standardised column has mean zero and $S_{xx} = n$. So to get the slope, multiply the column by
#    what is left, row by row, and take the mean of those products.
# 3. Apply the soft threshold.
#
# In the code, `Z[:, j]` means "all the rows of column `j`". One **cycle** visits every column once.


# %%
def lasso(Z, y, lam):
    b = np.zeros(Z.shape[1])
    for _ in range(200):  # 200 cycles are plenty for these data
        for j in range(len(b)):
            left_over = y - y.mean() - Z @ b + Z[:, j] * b[j]
            b[j] = soft(np.mean(Z[:, j] * left_over), lam / 2)
    return b


# %%
slopes = pd.DataFrame(index=columns)
for lam in [0, 60_000, 120_000]:
    slopes[f"λ = {lam:,}"] = lasso(Z, y, lam)
slopes.map(lc.dollars, short=True)

# %% [markdown]
# A coefficient of zero removes its column from the model. At $\lambda = 120{,}000$, the lasso has
# kept three columns of the eight. These values of $\lambda$ are large because $\lambda/2$ is
# subtracted from a slope. So the lasso's $\lambda$ has the unit of the target, which here is
# dollars.
#
# **Your turn.** How many columns does the lasso keep at $\lambda = 20{,}000$? Count them with a
# mask. (`!=` means "is not equal to".)

# %%
columns_kept_by_lasso = ...
lc.check("12.columns_kept_by_lasso", columns_kept_by_lasso)

# %% [markdown]
# scikit-learn's `Lasso` starts from *half* of the MSE, so its penalty is half of ours. This time
# **`alpha` is $\lambda/2$**, with no $n$. (`tol` asks it to continue until the answer is very
# exact.)

# %%
theirs = Lasso(alpha=60_000 / 2, tol=1e-10).fit(Z, y).coef_
print("agrees with scikit-learn:", np.allclose(lasso(Z, y, 60_000), theirs))

# %% [markdown]
# ### Why not use the threshold only once?
#
# Could we fit least squares, and then apply `soft` to each coefficient? We test that in an invented
# market, like part 3's. Its two true slopes are 100 and 40, and we use $\lambda = 60$.


# %%
def invent(correlation):
    rng = np.random.default_rng(12)
    first, extra = rng.normal(size=5000), rng.normal(size=5000)
    second = correlation * first + np.sqrt(1 - correlation**2) * extra
    inputs = StandardScaler().fit_transform(np.column_stack([first, second]))
    return inputs, inputs @ [100, 40] + rng.normal(0, 10, 5000)


# %%
for correlation in [0, 0.8]:
    inputs, target = invent(correlation)
    once, real = soft(lasso(inputs, target, 0), 30), lasso(inputs, target, 60)
    print(f"correlation {correlation:.1f}:  threshold once {once.round()}   lasso {real.round()}")

# %% [markdown]
# With no correlation, the two methods agree. With a correlation of 0.8, they do not. When one
# coefficient shrinks, it leaves more to explain, and a correlated column takes over some of that
# work.
#
# So **"subtract $\lambda/2$" holds only for one standardised column, or for uncorrelated ones.**
# You can see this in the table of real sales too. At $\lambda = 60{,}000$, the rule would take
# \$30,000 from each coefficient. But `sqft_living` lost only about \$5,000, and `bathrooms` lost
# almost \$60,000.
#
# ### Try it: which columns stay?
#
# Raise $\lambda$, and watch the columns leave. Then change to another sample of 300 sales.

# %%
lc.ask("12.another_three_hundred")

# %%
lc.experiments.lasso_survivors()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# In all five samples, living area is the last column to go, and grade goes just before it. The
# order of the weaker columns depends on chance. With four columns left, sample 1 keeps `yr_built`,
# but the other samples keep `view`. Sample 4 never uses `waterfront`, because none of its houses is
# beside the water.
#
# Removing columns can also do harm. Here the held-out error rises as the columns go, because 300
# sales are enough for eight coefficients. The lasso gave us a shorter model, and not a better one.
#
# </details>

# %%
lc.ask("12.a_zero_coefficient")

# %% [markdown]
# ## Recap
#
# - The **lasso** adds $\lambda \sum |b_j|$ to the MSE. It can set coefficients to exactly zero.
# - **Coordinate descent** fits it: apply the **soft threshold** to one column at a time, and
#   repeat.
# - A removed column is not always useless. Another column may hold the same information, or the
#   sample may be too small to show its effect.
# - In scikit-learn, use `Lasso(alpha=lam / 2)`, on standardised columns.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [12e · Choosing a penalty](12e_choosing_a_penalty.ipynb), where we try both penalties on
# a model with 170 columns.
