# %% [markdown]
# # 07d · Normal and independent errors
#
# *Part 4 of 5. About 30 minutes.*
#
# **Where we are.** We have checked the dollar model and the log model for a bend and for a cone.
# Two assumptions are left: the errors follow a normal curve, and they are independent. **Are they
# true for house prices, and what goes wrong if they are not?**
#
# By the end of this part you will be able to:
#
# - read a Q-Q plot, and say when normal errors matter;
# - find errors that follow each other in time;
# - explain why such errors make us too confident.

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
# For comparison, we also make up a table in which every assumption holds.

# %%
random = np.random.default_rng(7)
x, noise = random.uniform(1, 10, 200), random.normal(0, 2, 200)
ideal = lc.fit_ols(x, 3 * x + noise)

# %% [markdown]
# ## Normal errors
#
# When many small, unrelated pieces of luck are added up, their total follows the normal curve. This
# assumption is only about the errors. The columns and the prices may have any shape.
#
# A histogram shows the middle of the residuals well, but rare large ones are hard to see. A **Q-Q
# plot** shows them better. (Q stands for *quantile*: the value that a given share of the data is
# below.) It takes three steps:
#
# 1. Standardise the residuals, and sort them.
# 2. Find where each would be in a perfect normal curve. With five residuals, each one represents a
#    fifth of the data. We take the middle of each fifth: 10%, 30%, 50%, 70% and 90%. A normal curve
#    has those quantiles at −1.28, −0.52, 0, 0.52 and 1.28.
# 3. Plot the real values against these expected ones. If they agree, the dots follow the diagonal.

# %%
# Draw: a histogram and a Q-Q plot of the residuals of each fit.
axes = plots.panels(3, 2, height=5)
drawn = {"Normal errors": ideal, "The dollar model": houses, "The log model": logs}
for (top, bottom), (title, each) in zip(axes.T, drawn.items(), strict=True):
    plots.bell_histogram(each.residuals, top).set_title(title)
    plots.qq_plot(each.residuals, bottom)
plots.show(axes, "The dollar model has a long tail, and the log model is much closer to normal")

# %% [markdown]
# A long right tail bends the dots *above* the line at the right end. A long left tail bends them
# *below* it at the left end. The dollar model's residuals reach 20 standard deviations. With this
# many rows, a normal curve would stop near 4.

# %%
lc.ask("07.short_tails")

# %% [markdown]
# ### Measure the shape
#
# Call the standardised residuals $z$. Two numbers describe their shape, and both are 0 for a normal
# curve.
#
# - The **skewness** $S$ is the mean of $z^3$. A cube keeps its sign, so a long right tail makes $S$
#   positive.
# - The **excess kurtosis** $K$ is the mean of $z^4$, minus 3. Long tails on either side make it
#   positive.
#
# The **Jarque-Bera** test combines them into one statistic:
#
# $$JB = n \left( \frac{S^2}{6} + \frac{K^2}{24} \right)$$

# %%
z = houses.residuals / np.std(houses.residuals)  # their mean is already zero
S, K = np.mean(z**3), np.mean(z**4) - 3
print(f"dollar model: S {S:.2f}   K {K:.2f}   JB {len(z) * (S**2 / 6 + K**2 / 24):,.0f}")
print("log model:   ", lc.jarque_bera(logs.residuals))

# %% [markdown]
# The log model is much closer to normal, but the test still rejects it. Part 5 explains why.
#
# People sometimes say: "Most residuals are within two standard deviations, so they are normal." To
# see why that is wrong, make residuals that are all near −1 or +1, with none in the middle.
# `np.sign` gives −1 for a negative number, and +1 for a positive one.

# %%
for name, values in {"normal": noise, "two groups": np.sign(noise) + 0.05 * noise}.items():
    near = np.mean(np.abs(values) < 2 * values.std())
    print(f"{name}: {near:.0%} are within two, p-value {lc.jarque_bera(values).p_value:.3f}")

# %% [markdown]
# The two groups pass the "within two" check, although they are nothing like a bell. The Jarque-Bera
# test does reject them. A range gives the size of the misses, and not their shape.
#
# ### When normal errors matter
#
# Least squares does not need them to find the coefficients. But do the *intervals* need them? We
# test the simplest model, which is the mean. Its standard error is the standard deviation divided
# by $\sqrt{n}$. For a 95% interval, we have multiplied the standard error by 2. The exact
# multiplier is 2.26 with 10 rows, and 1.96 with 1,000.


# %%
def share_caught(n, multiplier, skewed):
    caught = []
    for _ in range(2000):
        errors = random.normal(0, 1, n)
        if skewed:
            errors = np.exp(errors) - np.exp(0.5)  # a long right tail; the true mean is still 0
        margin = multiplier * errors.std(ddof=1) / np.sqrt(n)  # ddof=1 divides by n - 1
        caught.append(abs(errors.mean()) < margin)
    return f"{np.mean(caught):.0%}"


# %%
lc.ask("07.skew_and_rows")

# %%
print("10 rows:    normal", share_caught(10, 2.26, False), " skewed", share_caught(10, 2.26, True))
print("1,000 rows: skewed", share_caught(1000, 1.96, True))

# %% [markdown]
# With 10 rows, skewed errors make the interval miss too often. With 1,000 rows, it is almost right.
# The reason is that a mean of many errors is close to normal, even when each error is not.
#
# So with many rows, normal errors matter little for a coefficient, unless it rests on only a few of
# those rows, as for a rare category. But a range for the price of *one* house depends on one error.
# There the shape always matters.
#
# ## Independent errors
#
# Knowing one error should not help you to guess another. This often fails in data that are recorded
# over time. So we look at weekly measurements of carbon dioxide (CO₂) in the air, in parts per
# million (ppm). Subtracting two dates gives a length of time, and `.dt.days` turns it into days.

# %%
air = lc.load_co2().dropna()  # leave out the weeks with no measurement
years = (air["date"] - air["date"].min()).dt.days / 365.25
trend = lc.fit_ols(years, air["co2"])
print(f"R² {trend.r2:.4f}")

# %%
# Draw: the line through time, and two lag plots.
axes = plots.panels(3, height=2.9)
plots.scatter(years, air["co2"], axes[0]).plot(years, trend.fitted, color=plots.MODEL)
axes[0].set(title="A line through time", xlabel="Years since 1958", ylabel="CO₂ (ppm)")
plots.lag_plot(trend.residuals, axes[1]).set_title("Its lag plot")
plots.lag_plot(ideal.residuals, axes[2]).set_title("Independent errors")
plots.show(axes, "R² is high, but each residual is almost the same as the one before")

# %% [markdown]
# A **lag plot** shows each residual against the one before it. Independent errors make a cloud with
# no direction. The CO₂ residuals make a thin rising band. The correlation in this plot is called
# the **autocorrelation**.
#
# The **Durbin-Watson** statistic, $d$, compares the steps between neighbours with the residuals
# themselves:
#
# $$d = \frac{\sum_{i=2}^{n} (e_i - e_{i-1})^2}{\sum_{i=1}^{n} e_i^2}$$
#
# Take the residuals $1, 1, 1, -1, -1, -1$. Their five steps are $0, 0, -2, 0, 0$, whose squares add
# up to 4. The squared residuals add up to 6. So $d = 4/6 = 0.67$.

# %%
lc.ask("07.up_and_down_d")

# %%
print("our six:", lc.durbin_watson([1, 1, 1, -1, -1, -1]))
print("CO₂:    ", lc.durbin_watson(trend.residuals))

# %% [markdown]
# In a long series, $d$ is about $2 \times (1 - \text{autocorrelation})$. So **independent errors
# give about 2**. Near 0, each error is like the one before. Near 4, the errors keep changing sign.
#
# Why does it matter? Rows that repeat each other hold less information than their number suggests.
# For an extreme case, `np.repeat` enters every row of our ideal table four times.

# %%
copied = lc.fit_ols(np.repeat(x, 4), np.repeat(3 * x + noise, 4))
print(f"standard error of the slope: {ideal.stderr['x']:.3f}, then {copied.stderr['x']:.3f}")

# %% [markdown]
# We learned nothing new, but the standard error fell by half. It has made us too confident.
#
# The first fix is to put what the neighbours share into the model. CO₂ rises faster and faster, and
# it follows the seasons. So we add a square, and dummies for the month.

# %%
inputs = pd.get_dummies(air["date"].dt.month, drop_first=True)
inputs["years"], inputs["square"] = years, years**2
seasonal = lc.fit_ols(inputs, air["co2"])
print(f"RMSE: {np.std(trend.residuals):.2f}, then {np.std(seasonal.residuals):.2f} ppm")

# %% [markdown]
# **Your turn.** The misses are smaller. Are they independent now? Find $d$ for the fit `seasonal`.
# Add `.statistic` to the result of the test, to get only that number.

# %%
seasonal_d = ...
lc.check("07.seasonal_d", seasonal_d)

# %% [markdown]
# ### Two common mistakes
#
# First, independence is about **errors, and not columns**. Inputs are also called "independent
# variables", so people check whether they are correlated. But our first CO₂ line had only one
# column, and it still failed. Lesson 08 is about correlated columns.
#
# Second, $d$ compares only rows that are next to each other, so **the order must mean something**.
# `random.permutation` puts values in a random order, and `sort_values` sorts a table by a column.
# (`kind="stable"` keeps the rows of one zip code in their old order.)

# %%
misses = pd.DataFrame({"zipcode": train["zipcode"], "e": logs.residuals})
orders = {
    "CO₂, in a random order": random.permutation(trend.residuals.to_numpy()),
    "houses, as in the file": misses["e"],
    "houses, by zip code": misses.sort_values("zipcode", kind="stable")["e"],
}
for name, values in orders.items():
    print(f"{name}: d = {lc.durbin_watson(values).statistic:.2f}")

# %% [markdown]
# In a random order, even the CO₂ residuals look independent. So the houses' 1.98 proves nothing.
# When we sort them by zip code, $d$ falls to 1.19. Houses in one district have similar errors,
# because our model knows little about location. So its standard errors are probably too small, even
# the robust ones. Lesson 13g shows how to correct them.
#
# ## Recap
#
# - A **Q-Q plot** compares the residuals with a normal curve. Normal errors matter when there are
#   few rows, and for the range of one prediction.
# - A **lag plot** and the **Durbin-Watson** statistic find errors that follow each other. They need
#   rows in an order that means something.
# - When neighbours share their errors, the usual standard errors are often far too small.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [07e · Which problems matter?](07e_which_problems_matter.ipynb). Our tests have rejected
# almost everything. When should we worry?
