# %% [markdown]
# # 13h · Rows in time
#
# *Part 2 of 2. About 25 minutes.*
#
# **Where we are.** In [part 1](13g_rows_that_are_not_independent.ipynb), houses in one zip code
# shared their errors. Rows that are close in time do the same. Your friend reads that house prices
# have followed the price of coffee for years, with a very small p-value. **Should she watch the
# price of coffee before she sells?**
#
# By the end of this part you will be able to:
#
# - explain why two unrelated series can look strongly related;
# - model a trend and a season, and calculate a standard error that allows for time;
# - test a forecast on later rows.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## Two unrelated random walks
#
# A column that is measured again and again over time is a **time series**. Many prices behave in a
# simple way: this month's value is last month's value, plus a random step. That is a **random
# walk**. If the steps are 2, −1 and 3, the walk goes 2, 1, 4. `np.cumsum` calculates these running
# totals.
#
# We make up two walks of 200 months. They have separate steps, so **neither affects the other**.

# %%
random = np.random.default_rng(1)


def walk():
    return 100 + np.cumsum(random.normal(size=200))


coffee, homes = walk(), walk()
fit = lc.fit_ols(coffee, homes)
print(f"R² {fit.r2:.2f}, t {fit.params['x'] / fit.stderr['x']:.1f}")

# %%
# Draw: the two walks over time, and one against the other.
left, right = plots.panels(2, height=3.2)
plots.curves(pd.DataFrame({"Homes": homes, "Coffee": coffee}).rename_axis("Month"), left, "Price")
plots.scatter(coffee, homes, right)
plots.line(fit.params["x"], fit.params["intercept"], right)
plots.name_axes(right, "Price of coffee", "Price of homes")
plots.show(left, "Two unrelated walks can look strongly related")

# %% [markdown]
# The two prices fell in the same years, and $t$ is very large. A $t$ beyond ±2 should appear by
# luck only one time in twenty. Was this pair very unusual?

# %%
lc.ask("13g.many_walks")


# %%
def is_significant(x, y):
    line = lc.fit_ols(x, y)
    return abs(line.params["x"]) > 2 * line.stderr["x"]


found = []
for _ in range(300):
    found.append(is_significant(walk(), walk()))
print(f"significant in {np.mean(found):.0%} of pairs")

# %% [markdown]
# A walk often moves up or down for a long time. Any two series that do so are correlated, with one
# sign or the other. The test counts 200 independent rows, but each row nearly repeats the one
# before it. The result is called a **spurious regression**. ("Spurious" means false.)
#
# The steps *are* independent, so we should compare those. Did homes rise in the same months that
# coffee rose? `np.diff` subtracts each value from the next one: 2, 1, 4 becomes −1, 3. These
# changes are also called **differences**.
#
# **Your turn.** Fit the changes in `homes` to the changes in `coffee`. What is the R²?

# %%
r2_of_changes = ...
lc.check("13g.r2_of_changes", r2_of_changes)

# %% [markdown]
# The relation has gone. A real effect in the same month would remain: if each dollar on coffee
# added two to homes, the changes would have a slope of 2 as well. (An effect that comes later shows
# only if you compare with earlier changes.) So when two series move like walks, look for the
# relation in their changes. Even then, it could come from a confounder.
#
# ## Trend and season
#
# Our house sales cover only about one year, which is too short to show a repeating pattern. So we
# use 44 years of weekly measurements of carbon dioxide (CO₂), in parts per million (ppm).
#
# They have a **trend**, a slow movement in one direction. We model it with the time in years. They
# also have a **season**, a pattern that repeats each year. We model that with a dummy for each
# month. The trend bends upwards, so we try the square of the time too. `.dt` reads a part of a
# date, such as its month.

# %%
air = lc.load_co2().dropna()  # leave out the weeks with no measurement
air["years"] = (air["date"] - air["date"].min()).dt.days / 365.25
air["square"] = air["years"] ** 2
months = pd.get_dummies(air["date"].dt.month, prefix="month", drop_first=True, dtype=int)
air = air.join(months)  # puts the dummies beside the other columns

seasonal = ["years", *months.columns]  # * puts each of the names into the list
models = {"line": ["years"], "+ season": seasonal, "+ square": [*seasonal, "square"]}

# %%
# Draw: the residuals of the three models over time.
axes = plots.panels(3, height=2.9, sharey=True)
for ax, (title, inputs) in zip(axes, models.items(), strict=True):
    misses = lc.fit_ols(air[inputs], air["co2"]).residuals
    ax.plot(air["years"], misses, color=plots.RESIDUAL, lw=0.7)
    ax.axhline(0, color=plots.ZERO, lw=1)
    ax.set(title=title, xlabel="Years since 1958")
axes[0].set_ylabel("Residual (ppm)")
plots.show(axes, "The season and the square each remove a pattern, but slow waves remain")

# %% [markdown]
# The dummies remove the fast yearly wave, and the square removes the bend. Time is often a
# confounder, too. Two series with the same season, such as house sales and ice cream sales, will be
# correlated until you control for the month.
#
# Even in the last picture, the residuals stay above or below zero for years. Each one is like the
# one before it. This is called **autocorrelation**. It usually makes the standard errors too
# small.
#
# ## Newey-West standard errors
#
# In part 1, each row had a **pull** on the slope: its weight times its residual. We added the pulls
# within each group, and then squared. Time has no separate groups, so we use a **window** that
# slides along the rows.
#
# Take four pulls in time order: 1, 2, −1, −2. Use a window of 2 rows.
#
# 1. Add the pulls in each position of the window. At each end, it holds only one row. The totals
#    are $1$, then $1 + 2 = 3$, then $2 - 1 = 1$, then $-3$, and last $-2$.
# 2. Square the totals, and add them: $1 + 9 + 1 + 9 + 4 = 24$.
# 3. Each row was in 2 windows, so divide by 2. Then take the root: $\sqrt{12} = 3.5$.
#
# This is the **Newey-West standard error**. Treating the rows as independent gives
# $\sqrt{1 + 4 + 1 + 4} = 3.2$. Programs ask for the number of **lags**, which is the window's
# length minus one. Choose enough lags to cover the time for which errors stay alike.

# %%
lc.ask("13g.changing_signs")

# %% [markdown]
# We check it where we know the truth. Each value in the series below keeps 70% of the value before
# it, and adds a random step. We call that share the **memory**. The true slope of a town's house
# prices on its interest rate is −3.


# %%
def series(memory):
    values = [0]
    for step in random.normal(size=199):
        values.append(memory * values[-1] + step)  # values[-1] is the latest value
    return np.array(values)


rate = series(0.7)
town = lc.fit_ols(rate, 500 - 3 * rate + 5 * series(0.7))

# %% [markdown]
# `np.convolve(pulls, np.ones(11))` gives the total in each position of a window of 11 rows.

# %%
dx = rate - rate.mean()
pulls = dx / np.sum(dx**2) * town.residuals
totals = np.convolve(pulls, np.ones(11))
print(f"slope {town.params['x']:.2f}, usual standard error {town.stderr['x']:.2f}")
print(f"Newey-West by hand: {np.sqrt(np.sum(totals**2) / 11):.2f}")
print(f"Newey-West, helper: {town.newey_west_stderr(lags=10)['x']:.2f}")

# %% [markdown]
# ### Try it: longer memory
#
# The experiment repeats this 200 times, and counts the intervals that contain the true slope. A
# memory of 0 gives independent rows, and a memory of 1 gives a random walk.

# %%
lc.ask("13g.walks_and_windows")

# %%
lc.experiments.longer_memory()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With a memory of 0.7, the usual intervals contain the truth about three times in four. Newey-West
# raises that to about nine in ten. It is much better, but still a little too narrow.
#
# A random walk never forgets a step, so no window is long enough, and more months do not help. Use
# the changes instead.
#
# </details>
#
# ## Testing on the future
#
# It is easy to think that dependent errors harm only the standard errors, and that a held-out score
# is still safe. Let us check. We score each CO₂ model twice. First we hold back a random 30% of the
# weeks. Then we hold back the **last** 30%, from 1989 onwards. `.tail` takes the last rows.


# %%
def miss(columns, fitting, checking):
    model = lc.fit_ols(fitting[columns], fitting["co2"])
    return lc.mae(checking["co2"], model.predict(checking[columns]))


some, others = lc.split(air)
early, late = air.head(len(some)), air.tail(len(others))

# %%
scores = {}
for name in models:
    scores[name] = [miss(models[name], some, others), miss(models[name], early, late)]
pd.DataFrame(scores, index=["MAE on random weeks", "MAE on later years"]).round(2)

# %%
# Draw: the last model's forecast, beside what really happened.
forecast = lc.fit_ols(early[models["+ square"]], early["co2"]).predict(late[models["+ square"]])
ax, start = plots.panels(height=3.3), 1958.24
ax.plot(start + air["years"], air["co2"], color=plots.DATA, lw=0.9)
ax.plot(start + late["years"], forecast, color=plots.MODEL, lw=0.9)
ax.axvline(start + late["years"].min(), color=plots.ZERO, lw=1, ls="--")
plots.label(ax, "Fitted up to here", (start + late["years"].min(), 375), offset=(-6, 0))
plots.label(ax, "Forecast", (2002, forecast.iloc[-1]), plots.MODEL)
plots.label(ax, "Measured", (2002, late["co2"].iloc[-1]), plots.DATA)
plots.name_axes(ax, "Year", "CO₂ (ppm)")
plots.show(ax, "The forecast moves further from the truth as the years pass")

# %% [markdown]
# The last model misses random weeks by 0.7 ppm, but it misses later years by five times as much.
# A random test week lies inside the years that the curve was fitted to. So that score measures how
# well we **fill gaps**. A forecast must extend the curve beyond those years, and the trend changes.
#
# **When rows are in order of time, a random split can give a score that is far too good.** To test
# a forecast, fit on the past and score on the future. For cross-validation, do this at several
# dates, each time fitting only on the earlier rows.
#
# Our scoreboard used a random split. So it measures how well we price houses in the same year as
# our sales. It makes no promise about next year.

# %%
lc.ask("13g.next_years_prices")

# %% [markdown]
# ## Recap
#
# - Two unrelated **random walks** usually look related. Compare their changes.
# - Model a **trend** with the time, and a **season** with dummies.
# - **Newey-West** standard errors add the pulls in a sliding window. They help when the memory is
#   much shorter than the series.
# - Test a forecast on rows that come **after** all the training rows.
#
# **Practise:** [the exercises for this lesson](exercises/13g_rows_that_are_not_independent.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [14 · Your own data](14_your_own_data.ipynb), where you bring the table.
