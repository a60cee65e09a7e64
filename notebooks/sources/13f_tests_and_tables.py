# %% [markdown]
# # 13f · Tests and tables
#
# *Part 3 of 3. About 25 minutes.*
#
# **Where we are.** In [part 2](13e_comparing_groups.ipynb) we tested the null hypothesis that one
# coefficient is zero. Now an agent sends your friend a report with many coefficients and p-values.
# It says that the condition of a house does not matter. **Which of its numbers can she trust?**
#
# By the end of this part you will be able to:
#
# - test all the dummies of a category together;
# - explain why choosing columns makes their p-values too small;
# - read the tables that statsmodels and R print.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## Testing a whole category
#
# The agent used 1,000 sales. Here we call a whole column of labels a category, and each of its
# values a **level**. The column `condition` has five levels, so it becomes four dummies, with level
# 1 as the reference. We fit the log price twice: without the dummies, and with them.

# %%
rows = train.head(1000)
log_area, log_price = np.log(rows["sqft_living"]), np.log(rows["price"])
dummies = pd.get_dummies(rows["condition"], prefix="condition", drop_first=True, dtype=int)

small = lc.fit_ols(log_area, log_price)
large = lc.fit_ols(dummies.assign(log_area=log_area), log_price)
large.summary().round(3)

# %% [markdown]
# No dummy has a p-value below 0.05. But each one only compares its level with the reference, and
# only two of these houses have condition 1. So the reference is very uncertain, and every
# comparison with it has a large standard error. We need one test of a different null hypothesis:
# **all four coefficients are zero**.
#
# Lesson 11's F test did this for all the columns of a model. It also works for some of them. Write
# SSE for a model's sum of squared residuals. Adding columns lowers the SSE even when they are
# useless, so we ask whether it fell by more than luck would give:
#
# $$F = \frac{(\text{SSE}_\text{small} - \text{SSE}_\text{large}) / q}
#            {\text{SSE}_\text{large} / \text{df}}$$
#
# Here $q$ is the number of columns added. And df is the large model's degrees of freedom: its rows
# minus its coefficients, counting the intercept. The top is the fall for each new column. The
# bottom is the fall that we expect from a useless column. So luck gives an $F$ of about 1.
#
# For example, 2 dummies lower the SSE from 130 to 100, and df is 20. The top is $30/2 = 15$, and
# the bottom is $100/20 = 5$. So $F = 3$.

# %%
lc.ask("13d.four_districts")

# %% [markdown]
# `stats.f.sf` gives the p-value: how often luck alone makes $F$ at least this large. Like the usual
# standard errors, it assumes independent errors with constant variance.

# %%
sse_small, sse_large = np.sum(small.residuals**2), np.sum(large.residuals**2)
q, df = 4, large.degrees_of_freedom
F = ((sse_small - sse_large) / q) / (sse_large / df)
print(f"F {F:.2f}, p-value {stats.f.sf(F, q, df):.3f}")

# %% [markdown]
# We reject the null hypothesis. Among houses of the same area, the price does differ with the
# condition. Another reference would change every dummy's p-value, but not the predictions, and so
# not $F$. **Test a category as a whole.**
#
# ## Choosing columns spoils p-values
#
# The agent also writes: "I tried 20 columns, and kept the best three. The model is highly
# significant." Let us copy this method in a world where the price and all 20 columns are pure
# noise.
#
# `noise` makes one such table, with 100 rows, and its target.
# `best_three` ranks the columns by the size of their $t$. `.drop` removes the intercept,
# `.nlargest(3)` keeps the three largest values, and `.index` gives their names.

# %%
random = np.random.default_rng(3)


def noise():
    X = pd.DataFrame(random.normal(size=(100, 20))).add_prefix("noise_")  # noise_0, noise_1, ...
    return X, random.normal(size=100)


def best_three(X, y):
    fit = lc.fit_ols(X, y)
    t = (fit.params / fit.stderr).drop("intercept")
    return np.abs(t).nlargest(3).index


# %% [markdown]
# We fit the three winners again, and take the p-value of that model's F test. Then we test the same
# three columns on 100 new rows. We repeat the whole study 200 times.

# %%
same_rows, new_rows = [], []
for _ in range(200):
    X, y = noise()
    best = best_three(X, y)
    same_rows.append(lc.f_test(lc.fit_ols(X[best], y)).p_value)
    X, y = noise()
    new_rows.append(lc.f_test(lc.fit_ols(X[best], y)).p_value)

# %%
print(f"p below 0.05 on the rows that chose: {np.mean(np.array(same_rows) < 0.05):.0%}")
print(f"p below 0.05 on new rows:            {np.mean(np.array(new_rows) < 0.05):.0%}")

# %%
# Draw: the p-values of the 200 studies.
axes = plots.panels(2, height=2.9, sharex=True, sharey=True)
titles = ["Tested on the rows that chose", "Tested on new rows"]
for ax, values, title in zip(axes, [same_rows, new_rows], titles, strict=True):
    ax.hist(values, np.linspace(0, 1, 21), color=plots.MUTED)[2][0].set_color(plots.MODEL)
    ax.set(title=title, xlabel="p-value (orange: below 0.05)")
axes[0].set_ylabel("Studies")
plots.show(axes, "After choosing, pure noise looks significant in most studies")

# %% [markdown]
# A test should give a false positive in 5% of studies. This method gives one in about 70% of
# them. The p-value assumes that we chose the columns **before** we saw the target. But we chose the
# columns with the most luck, and the final table does not show the 17 that lost.
#
# On new rows, the winners lose their luck. That is regression to the mean again. The same problem
# affects any choice that looks at the target: removing columns with large p-values, the lasso, or
# trying many transforms. There are three honest methods.
#
# - Decide the model before you look at the results.
# - Choose on one part of the rows, and test on the other part.
# - If you test $k$ columns one by one, require a p-value below $0.05/k$. This is the **Bonferroni
#   correction**.
#
# ### Try it: the best of 20 noise columns
#
# Now each study keeps only its one best column.

# %%
lc.ask("13d.one_winner")

# %%
lc.experiments.best_of_noise()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# One useless column is not significant in 95% of studies. A second, unrelated one is also not
# significant in 95% of those, which is $0.95^2$ of all studies. For twenty, the share is
# $0.95^{20} = 0.36$. So about 64% of studies find a winner. With 100 columns, nearly all do. On new
# rows there is only one test, and the share is near 5% again.
#
# </details>
#
# ## Reading the tables that statsmodels and R print
#
# Most reports come from other programs. Two common ones are **statsmodels**, a Python library, and
# the language **R**. You do not need to install them. Here is a small model, first with our tools.

# %%
houses = sales.head(100)
model = lc.fit_ols(houses[["sqft_living", "bedrooms"]], houses["price"])
model.summary().round(3)

# %% [markdown]
# Both programs write this model as `price ~ sqft_living + bedrooms`, and add the intercept
# themselves. (`a * b` would mean both columns and their product.) Read `~` as "is predicted from".
# After `import statsmodels.formula.api as smf`, the call
# `smf.ols("price ~ sqft_living + bedrooms", houses).fit().summary()` prints this:
#
# ```text
#                             OLS Regression Results
# ==============================================================================
# Dep. Variable:                  price   R-squared:                       0.423
# Model:                            OLS   Adj. R-squared:                  0.412
# Method:                 Least Squares   F-statistic:                     35.62
# Date:                Mon, 04 Jan 2027   Prob (F-statistic):           2.51e-12
# Time:                        19:07:43   Log-Likelihood:                -1376.5
# No. Observations:                 100   AIC:                             2759.
# Df Residuals:                      97   BIC:                             2767.
# Df Model:                           2
# Covariance Type:            nonrobust
# ===============================================================================
#                   coef    std err          t      P>|t|      [0.025      0.975]
# -------------------------------------------------------------------------------
# Intercept    5.246e+04   1.04e+05      0.507      0.614   -1.53e+05    2.58e+05
# sqft_living   233.3600     32.939      7.085      0.000     167.986     298.734
# bedrooms    -6097.6860   3.58e+04     -0.170      0.865   -7.72e+04     6.5e+04
# ==============================================================================
# Omnibus:                       60.390   Durbin-Watson:                   2.144
# Prob(Omnibus):                  0.000   Jarque-Bera (JB):              308.788
# Skew:                           1.927   Prob(JB):                     8.86e-68
# Kurtosis:                      10.698   Cond. No.                     1.04e+04
# ==============================================================================
#
# Notes:
# [1] Standard Errors assume that the covariance matrix of the errors is correctly specified.
# [2] The condition number is large, 1.04e+04. This might indicate that there are
# strong multicollinearity or other numerical problems.
# ```
#
# Start in the middle. It is our own table, with other headings: `P>|t|` is the p-value, and
# `[0.025 0.975]` is the 95% interval. The ending `e+04` means "times $10^4$", so `5.246e+04` is
# 52,460. And `e-12` means "divided by $10^{12}$". A p-value of `0.000` is small, but never exactly
# zero.
#
# The top has R², and the F test of all the slopes. `Df Residuals` is df. (`Log-Likelihood`, `AIC`
# and `BIC` are for comparing models on the same rows, with the same target: not price against log
# price. A lower AIC or BIC is better.)
#
# The bottom checks only two of lesson 07's assumptions. It does not look for a bend or a cone. (Its
# `Kurtosis` is 3 for a normal curve, and not 0.) `Omnibus` and `Jarque-Bera` test for normal
# errors, and their tiny p-values (`Prob`) reject that here. The warning about `Cond. No.` appears
# here because the areas are far larger numbers than the rest. To check for multicollinearity, use
# the VIF.

# %%
lc.ask("13d.bedrooms_row")

# %% [markdown]
# In R, `summary(lm(price ~ sqft_living + bedrooms, data = houses))` prints this:
#
# ```text
# Call:
# lm(formula = price ~ sqft_living + bedrooms, data = houses)
#
# Residuals:
#     Min      1Q  Median      3Q     Max
# -412053 -139182  -37609  108661 1254087
#
# Coefficients:
#              Estimate Std. Error t value Pr(>|t|)
# (Intercept)  52457.69  103531.32   0.507    0.614
# sqft_living    233.36      32.94   7.085 2.23e-10 ***
# bedrooms     -6097.69   35817.38  -0.170    0.865
# ---
# Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
#
# Residual standard error: 233600 on 97 degrees of freedom
# Multiple R-squared:  0.4235,	Adjusted R-squared:  0.4116
# F-statistic: 35.62 on 2 and 97 DF,  p-value: 2.514e-12
# ```
#
# `Estimate` is the coefficient, and `Pr(>|t|)` is the p-value. The stars only repeat the p-value:
# they do not mean that an effect is large. `Residual standard error` is $s$ from lesson 11, the
# typical size of the noise. `Multiple R-squared` is the ordinary R².
#
# Both tables use the usual standard errors, which statsmodels calls `nonrobust`. Its note [1] means
# that they assume independent errors with constant variance. But prices form a cone.
#
# **Your turn.** Find the robust standard error of `sqft_living` in `model`. Is it larger than the
# one in the tables?

# %%
robust_area_error = ...
lc.check("13d.robust_area_error", robust_area_error)

# %% [markdown]
# Neither table can tell you whether a confounder is missing, or how many other models were tried.
# You have to ask the author.
#
# ## Recap
#
# - Test a category with one **F test**, which compares the models with and without its dummies.
# - After you use the target to choose columns, their p-values are too small. Test on new rows.
# - Every program's table has the same centre: coefficient, standard error, $t$ and p-value.
#
# **Practise:** [the exercises for this lesson](exercises/13d_what_a_coefficient_can_say.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13g · Rows that are not independent](13g_rows_that_are_not_independent.ipynb). All
# these tests assume that each row brings new information. Often it does not.
