# %% [markdown]
# # 07c · Unequal spread
#
# *Part 3 of 5. About 30 minutes.*
#
# **Where we are.** We have two models with the same eight columns. The **dollar model** predicts
# the price, and the **log model** predicts its logarithm. Now we check the second assumption,
# **constant variance**: the errors have the same spread for every kind of house. **Can we trust a
# model equally for a cheap house and for an expensive one?**
#
# By the end of this part you will be able to:
#
# - find unequal spread in the residuals, and measure it;
# - correct a standard error for it;
# - explain why a logarithm changes the question that a model answers.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
houses = lc.fit_ols(train[columns], train["price"])  # the dollar model


def with_log_area(rows):
    table = rows[columns].copy()
    table["sqft_living"] = np.log(rows["sqft_living"])
    return table


logs = lc.fit_ols(with_log_area(train), np.log(train["price"]))  # the log model

# %% [markdown]
# ## A pipe or a cone
#
# The residuals should form a **pipe**, which has the same width at both ends. Often they form a
# **cone**, which gets wider. (Books call these *homoscedastic* and *heteroscedastic*.)
#
# We make up one table of each kind. In the second, the noise is multiplied by `x`, so it grows from
# left to right.

# %%
random = np.random.default_rng(7)
x, noise = random.uniform(1, 10, 200), random.normal(0, 1, 200)
pipe = lc.fit_ols(x, 3 * x + 2 * noise)
cone = lc.fit_ols(x, 3 * x + 0.5 * x * noise)

# %%
# Draw: the residuals of the three fits, with their signs and without them.
axes = plots.panels(3, 2, height=5, sharex="col")
drawn = {"A pipe": pipe, "A cone": cone, "The dollar model": houses}
for (top, bottom), (title, each) in zip(axes.T, drawn.items(), strict=True):
    plots.residual_trend(each, top, money=each is houses).set(title=title, xlabel="")
    plots.residual_spread(each, bottom, money=each is houses)
plots.show(axes, "The dollar model has larger misses for more expensive houses")

# %% [markdown]
# The lower row shows the residuals without their signs. Its line is their root mean square (RMS),
# which is the RMSE of each band. It is level for the pipe. It rises for the cone, and for our
# houses.
#
# ### Measure the cone
#
# If the spread is constant, the columns cannot predict the *size* of a miss. So the
# **Breusch-Pagan** test fits the squared residuals on the columns. It multiplies the R² of that fit
# by $n$. A number that a test calculates in this way is called its **statistic**. With luck alone,
# this one is about as large as the number of columns.

# %%
sizes = lc.fit_ols(train[columns], houses.residuals**2)
print(f"by hand: {len(train) * sizes.r2:.1f}")
print("houses:", lc.breusch_pagan(houses))
print("pipe:  ", lc.breusch_pagan(pipe))
print("cone:  ", lc.breusch_pagan(cone))

# %% [markdown]
# The test rejects constant variance for the houses and for the cone. The **spread ratio** says how
# large the problem is. It compares the quarter of the rows where we expect the largest misses with
# the quarter where we expect the smallest. For the houses, the misses are three times as large.
#
# ## What a cone does to an interval
#
# To find out, we use a simulation. We take 300 real areas, and invent their prices. The true slope
# is \$200 a square foot, and the error is larger for larger houses.

# %%
lc.ask("07.harm_of_a_cone")

# %% [markdown]
# For each sample we keep the slope, its usual standard error, and a second kind called *robust*,
# which we explain below.

# %%
area = train["sqft_living"].head(300).to_numpy()
results = []
for _ in range(1000):
    price = 50_000 + 200 * area + area * random.normal(0, 50, 300)
    fit = lc.fit_ols(area, price)
    results.append(
        {"slope": fit.params["x"], "usual": fit.stderr["x"], "robust": fit.robust_stderr["x"]}
    )
results = pd.DataFrame(results)

# %%
distance = np.abs(results["slope"] - 200)
print(f"mean slope {results['slope'].mean():.0f}, standard deviation {results['slope'].std():.1f}")
for kind in ["usual", "robust"]:
    caught = np.mean(distance < 2 * results[kind])
    print(f"{kind} standard error {results[kind].mean():.1f}: {caught:.0%} contain the truth")

# %% [markdown]
# The slopes are still right on average. But the usual standard error is much smaller than their
# real standard deviation. So the "95%" intervals are too narrow, and they miss the truth too often.
#
# The usual formula uses one RMSE for all the rows. But the largest houses have the most effect on
# the slope, and here they also have the largest errors. (With other patterns of spread, the usual
# standard error can be too large.)
#
# ### The fix: robust standard errors
#
# A **robust standard error** uses each row's own residual, in place of one RMSE for all. It is in
# `robust_stderr`, and lesson 11 gives its formula. The last line above shows that it works: its
# intervals contain the truth about 95% of the time. They need many rows, and can still be too small
# when a few rows decide a coefficient.
#
# **The model does not change.** It has the same coefficients and the same predictions. Only our
# estimate of its uncertainty is corrected.
#
# **Your turn.** In the dollar model, `houses`, how many times larger is the robust standard error
# of `"sqft_living"` than the usual one?

# %%
robust_over_usual = ...
lc.check("07.robust_over_usual", robust_over_usual)

# %% [markdown]
# Robust standard errors fix only this one problem. They do not remove a bend, and they still assume
# independent errors.
#
# ## A logarithm changes the question
#
# Many books give another fix for a cone: transform the target. Here is the price on area alone.

# %%
lc.ask("07.transform_the_area")

# %%
lc.experiments.choose_a_transform()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The square of the area takes the bend from 12.2% to 0.0%. But the spread ratio stays above 2.7,
# because a transform of $x$ only moves the dots sideways.
#
# A transform of $y$ pulls the expensive houses together. The square root brings the ratio to 1.70.
# The logarithm brings it to 1.02, with a bend of 0.4%.
#
# </details>
#
# So a logarithm can remove a cone. But the new model does not estimate the same thing. Take two
# streets, with two sales in each (in thousands of dollars):
#
# | Street | Prices | Mean price | Mean of the logarithms | Turned back with `np.exp` |
# |:--|:--|--:|--:|--:|
# | Similar houses | 400 and 600 | 500 | 6.194 | 490 |
# | Mixed houses | 100 and 900 | 500 | 5.704 | 300 |
#
# The last column is called the **geometric mean**. It is below the ordinary mean, and further below
# when the prices are more spread out. **A dollar model estimates the mean price. A log model
# estimates the geometric mean.**
#
# Now simulate two streets with many houses. Prices go from 400 to 600 in one, and from 100 to 900
# in the other, so the true mean is 500 in both. Few prices are at the ends, so the effect will be
# smaller than in the table. The input is a dummy, which is 1 for the mixed street. Its coefficient
# is the difference between the streets. We average it over 300 samples.

# %%
in_dollars, in_logs = [], []
for _ in range(300):
    mixed = random.integers(0, 2, 2000)
    sold_for = 500 + (100 + 300 * mixed) * random.uniform(-1, 1, 2000)
    in_dollars.append(lc.fit_ols(mixed, sold_for).params["x"])
    in_logs.append(lc.fit_ols(mixed, np.log(sold_for)).params["x"])
print(f"dollar model: the mixed street differs by {np.mean(in_dollars):.1f} thousand")
print(f"log model:    its price is multiplied by {np.exp(np.mean(in_logs)):.2f}")

# %% [markdown]
# The dollar model finds almost no difference, and the true difference in means is 0. The log model
# says that the mixed street is 12% cheaper. Neither model has made a mistake. They answer different
# questions. So choose by your question:
#
# - For a mean or a total in dollars, keep the dollars, and use robust standard errors.
# - For percentages, or for a typical price, use the logarithm. If some cone remains, use robust
#   standard errors there too.

# %%
lc.ask("07.total_of_the_sales")

# %% [markdown]
# ## A range for one house
#
# A seller wants a range for her own house. Suppose that we tell everyone "our prediction, plus or
# minus two RMSEs". That should be right about 95% of the time. Is it right equally often for all
# houses? `pd.qcut` sorts the rows by their fitted value, into five groups of equal size. The
# residuals average zero, so their standard deviation is the RMSE. `a.groupby(b)` groups the values
# of `a` by the column `b`, and `observed=True` leaves out empty groups.

# %%
names = ["cheapest", "second", "middle", "fourth", "most expensive"]
inside = {}
for name, fit in {"dollar model": houses, "log model": logs}.items():
    in_range = np.abs(fit.residuals) < 2 * fit.residuals.std()
    group = pd.qcut(fit.fitted, 5, labels=names)
    inside[name] = 100 * in_range.groupby(group, observed=True).mean()
print("log model:", lc.breusch_pagan(logs))
pd.DataFrame(inside).round(1)  # the percentage of prices inside their range

# %% [markdown]
# The dollar model's range is wider than most houses need. But it fails for about one in seven of
# the most expensive. Robust standard errors cannot help here, because they are about coefficients.
#
# The log model's spread ratio is only 1.42. Its range is a percentage of the price, so in dollars
# it is wider for expensive houses. It works about equally well in every group. For pricing one
# house, that is a good reason to use the log model.
#
# ## Recap
#
# - A **cone** in the residuals means that the variance is not constant. The **Breusch-Pagan** test
#   looks for it.
# - With a cone, the coefficients are still right on average, but the usual standard errors are not.
# - **Robust standard errors** correct them, and keep the same model.
# - A logarithm of the target can remove a cone, but it changes what the model estimates.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [07d · Normal and independent errors](07d_normal_and_independent_errors.ipynb). Two
# assumptions are left.
