# %% [markdown]
# # 12c · Ridge
#
# *Part 3 of 5. About 30 minutes.*
#
# **Where we are.** In [part 1](12_overfitting.ipynb), a model with too many columns overfitted 30
# sales. In [part 2](12b_cross_validation.ipynb) we used cross-validation to choose fewer columns.
# But we often do not know which columns to remove. **Can we keep all the columns, and still stop
# the overfitting?**
#
# By the end of this part you will be able to:
#
# - add a penalty to the cost, and solve for the coefficients;
# - say what the penalty does to the coefficients, and what it does not do;
# - use scikit-learn's `Ridge`, and avoid two common mistakes.

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")

# %% [markdown]
# ## Ridge: a penalty for large coefficients
#
# A polynomial makes sharp bends by using huge positive and negative coefficients, which almost
# cancel. So we can make it smoother by making large coefficients expensive. **Ridge** regression
# adds a **penalty** to the cost $J$:
#
# $$J = \text{MSE} + \lambda\,(b_1^2 + \dots + b_p^2)$$
#
# Here $b_1$ to $b_p$ are the coefficients of the $p$ columns. The number $\lambda$ (say "lambda")
# sets the strength of the penalty. With $\lambda = 0$ we have ordinary least squares. The intercept
# has no penalty. Using a penalty is also called **regularisation**.
#
# Take two houses, with standardised areas of −1 and 1. They sold for 300 and 500 thousand. The
# intercept is their mean, 400. With a slope of $b$, we predict $400 - b$ and $400 + b$. Each miss
# has size $100 - b$, so
#
# $$J = (100 - b)^2 + \lambda b^2$$
#
# Take the derivative of each term, and add the two. By the chain rule, $(100 - b)^2$ gives
# $2(100 - b) \times (-1)$. And $\lambda b^2$ gives $\lambda \times 2b$. At the lowest point, their
# sum is zero:
#
# $$-2(100 - b) + 2\lambda b = 0 \quad\Longrightarrow\quad b + \lambda b = 100
#   \quad\Longrightarrow\quad b = \frac{100}{1 + \lambda}$$
#
# With $\lambda = 1$, the slope **shrinks** (gets smaller) from 100 to 50. If chance had moved the
# least squares slope by 20, it would move this slope by only 10. So we accept some bias, and get
# less variance.

# %%
lc.ask("12.penalty_for_twenty")

# %% [markdown]
# ## Many columns
#
# Let the matrix $Z$ hold $n$ rows of standardised columns, and let the vector $b$ hold the
# coefficients. Every column has mean zero, so the intercept is $\bar y$, and the residuals are
# $y - \bar y - Zb$.
#
# Lesson 06 gave the gradient of the MSE. The penalty adds $2\lambda b$ to it. We set the sum to
# zero:
#
# $$-\frac{2}{n} Z^\top (y - \bar y - Zb) + 2\lambda b = 0$$
#
# Multiply by $n/2$, and multiply out the bracket. That gives
# $-Z^\top(y - \bar y) + Z^\top Z b + n \lambda b = 0$. Now move the first term to the right:
#
# $$Z^\top Z\,b + n\lambda\,b = Z^\top (y - \bar y)$$
#
# The **identity matrix** $I$ has ones on its diagonal (from top left to bottom right), and zeros
# everywhere else. With two columns, its rows are (1, 0) and (0, 1). Their dot products with $b$ are
# $b_1$ and $b_2$, so $Ib = b$. With it, we can join the two terms on the left:
#
# $$(Z^\top Z + n\lambda I)\,b = Z^\top (y - \bar y)$$
#
# These are lesson 06's normal equations, with $n\lambda$ added along the diagonal. In code,
# `np.eye(p)` makes $I$, and `@` multiplies matrices. We write `lam`, because Python uses the word
# `lambda` for something else.


# %%
def ridge(Z, y, lam):
    n, p = Z.shape
    return np.linalg.solve(Z.T @ Z + n * lam * np.eye(p), Z.T @ (y - y.mean()))


# %% [markdown]
# We try it on lesson 06's eight columns, with 300 sales. Each coefficient is in dollars for one
# standard deviation of its column.

# %%
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
some = train.sample(300, random_state=0)
Z, y = StandardScaler().fit_transform(some[columns]), some["price"].to_numpy()
slopes = pd.DataFrame(index=columns)
for lam in [0, 0.1, 1, 10]:
    slopes[f"λ = {lam}"] = ridge(Z, y, lam)
slopes.map(lc.dollars, short=True)

# %% [markdown]
# Most coefficients shrink, and none becomes exactly zero. But at $\lambda = 1$, they are not half
# of what they were. `view` has even *grown*, and `bedrooms` has changed its sign. Why?
#
# ### Does every coefficient shrink?
#
# We invent a market with two columns, whose true slopes are 100 and 10. We can choose the
# correlation between the columns. `np.column_stack` puts them side by side, as a matrix.


# %%
def invent(correlation):
    rng = np.random.default_rng(12)
    first, extra = rng.normal(size=5000), rng.normal(size=5000)
    second = correlation * first + np.sqrt(1 - correlation**2) * extra
    inputs = StandardScaler().fit_transform(np.column_stack([first, second]))
    return inputs, inputs @ [100, 10] + rng.normal(0, 10, 5000)


# %%
for correlation in [0, 0.8]:
    inputs, target = invent(correlation)
    plain, shrunk = ridge(inputs, target, 0), ridge(inputs, target, 1)
    print(f"correlation {correlation:.1f}:  λ = 0: {plain.round()}   λ = 1: {shrunk.round()}")

# %%
# Draw: both coefficients as the penalty grows.
strengths = pd.Index(np.linspace(0, 3, 61), name="Penalty λ")
axes = plots.panels(2, height=3.2, sharey=True)
for ax, r in zip(axes, [0, 0.8], strict=True):
    made = invent(r)
    path = np.array([ridge(*made, strength) for strength in strengths])
    for line, name, color in zip(path.T, ["First", "Second"], plots.SERIES, strict=False):
        ax.plot(strengths, line, color=color)
        at = 14 if name == "First" else 6
        plots.label(ax, name, (strengths[at], line[at]), color, (4, 3))
    plots.name_axes(ax, "Penalty λ", "Coefficient").set(title=f"Correlation {r}", ylim=(0, 105))
    ax.label_outer()
plots.show(axes, "With correlated columns, ridge can make a small coefficient grow")

# %% [markdown]
# With no correlation, both slopes are about halved at $\lambda = 1$. **The rule "divide by
# $1 + \lambda$" holds only for one standardised column, or for uncorrelated ones.**
#
# With a correlation of 0.8, the second slope grows from 10 to 28. The two columns hold similar
# information, and sharing the work is cheaper: $100^2 + 0^2 = 10{,}000$, but
# $50^2 + 50^2 = 5{,}000$. In the same way, `view` takes over some work from other columns.
#
# What always shrinks, as $\lambda$ grows, is the *sum* of the squared coefficients.

# %%
lc.ask("12.the_same_column_twice")

# %% [markdown]
# ## Ridge in scikit-learn
#
# scikit-learn calls the strength `alpha`. (It is not the learning rate of lesson 05.) Its `Ridge`
# adds the penalty to the *sum* of the squared errors, which is $n$ times our MSE. To keep the same
# balance, the penalty must be $n$ times as large too. So **`alpha` is $n\lambda$**, where $n$
# counts the rows that are being fitted.
#
# `np.allclose` checks that two arrays are equal, apart from tiny rounding errors.

# %%
ours = ridge(Z, y, 0.1)
print("alpha = n λ agrees:", np.allclose(Ridge(alpha=300 * 0.1).fit(Z, y).coef_, ours))
print("alpha = λ agrees:  ", np.allclose(Ridge(alpha=0.1).fit(Z, y).coef_, ours))

# %% [markdown]
# **Your turn.** Use `Ridge` to find the coefficient of `sqft_living` when $\lambda = 0.5$. It is
# the first entry of `coef_`.

# %%
area_coefficient_at_half = ...
lc.check("12.area_coefficient_at_half", area_coefficient_at_half)

# %% [markdown]
# ### Two ways to get ridge wrong
#
# The first mistake is to **penalise the intercept**. This happens if you add a column of ones, and
# treat it like the other columns. Here it is with $\lambda = 1$.

# %%
with_ones = np.column_stack([np.ones(300), Z])
wrong = Ridge(alpha=300, fit_intercept=False).fit(with_ones, y)
print("mean price:     ", lc.dollars(y.mean()))
print("mean prediction:", lc.dollars(wrong.predict(with_ones).mean()))

# %% [markdown]
# The average prediction has been halved. The intercept only sets the general level of the prices,
# and there is no reason to pull that towards zero.
#
# The second mistake is to **forget to standardise**. We measure the same areas in square feet, and
# then in acres. One acre is 43,560 square feet.

# %%
for unit, square_feet in [("square feet", 1), ("acres", 43_560)]:
    x = some[["sqft_living"]] / square_feet
    kept = Ridge(alpha=300).fit(x, y).coef_[0] / lc.fit_ols(x, y).params["sqft_living"]
    print(f"area in {unit}: ridge keeps {kept:.1%} of the slope")

# %% [markdown]
# The price of an acre of floor is a huge number, so it gets a huge penalty, and almost nothing is
# left. The same slope in square feet hardly changes. Without standardising, the *unit* decides
# which columns count.
#
# ### Try it: degree and penalty
#
# Here are the agent's 30 sales again. Each power is standardised, and then fitted by ridge.

# %%
lc.ask("12.a_huge_penalty")

# %%
lc.experiments.degree_and_penalty()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With no penalty, degree 12 has a held-out RMSE of \$1.64 million. At $\lambda = 0.3$ it is
# \$241,000, almost the same as the straight line's \$240,000. The training error went *up*, as it
# must. Notice that the held-out line becomes almost flat: here, with a good penalty, the extra
# powers do little harm.
#
# A huge $\lambda$ removes everything except the intercept, and that leaves the mean model. So
# $\lambda$ moves a model from too flexible to too simple. Cross-validation can choose it, as it
# chose the degree.
#
# </details>
#
# ## Recap
#
# - **Ridge** adds $\lambda \sum b_j^2$ to the MSE. It accepts some bias, to get less variance.
# - The coefficients shrink in total. When columns are correlated, one of them can still grow.
# - **Standardise** the columns first, and do not penalise the intercept.
# - In scikit-learn, use `Ridge(alpha=n * lam)`.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [12d · The lasso](12d_the_lasso.ipynb), a penalty that can remove a column completely.
