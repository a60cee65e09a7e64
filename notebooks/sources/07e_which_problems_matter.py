# %% [markdown]
# # 07e · Which problems matter?
#
# *Part 5 of 5. About 30 minutes.*
#
# **Where we are.** We have a plot and a test for each of the four assumptions. The log model looks
# much better than the dollar model in the plots, but the tests still reject it. **Which problems
# should we worry about? And could a single house be controlling our fit?**
#
# By the end of this part you will be able to:
#
# - tell the difference between a problem that is real and one that is large;
# - find the rows that have the most influence on a fit;
# - run every check at once, and decide what to fix first.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots
from linreg_course.anscombe import QUARTET

train, test = lc.split(lc.load_housing(), by="id")
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
houses = lc.fit_ols(train[columns], train["price"])  # the dollar model


def with_log_area(rows):
    table = rows[columns].copy()
    table["sqft_living"] = np.log(rows["sqft_living"])
    return table


logs = lc.fit_ols(with_log_area(train), np.log(train["price"]))  # the log model

# %% [markdown]
# ## Real, or large enough to matter?
#
# ### Try it: break an assumption
#
# This experiment starts from a made-up table in which every assumption holds. You choose one
# assumption, how much to damage it, and the number of rows. Then you see its plot and its test.

# %%
lc.ask("07.damage_or_rows")

# %%
lc.experiments.break_an_assumption()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# In this table, all four tests reject 20% damage in 300 rows. None of them rejects 60% damage in 15
# rows. With so few rows, luck can make almost any pattern, so even a strong pattern is weak
# evidence.
#
# This means that the test for normal errors is weakest with few rows, which is when normal errors
# matter most.
#
# </details>
#
# ### With enough rows, nearly every test rejects
#
# Why did the Jarque-Bera test reject the log model? Its statistic is $n$ times a number that
# measures the shape. Let us keep the shape of our residuals, and change only $n$. For this test,
# the p-value is $\exp(-JB/2)$.

# %%
shape = lc.jarque_bera(logs.residuals).statistic / len(train)
for n in [100, 1000, 21_613]:
    print(f"{n:,} rows: JB {n * shape:.1f}, p-value {np.exp(-n * shape / 2):.4f}")

# %% [markdown]
# The same shape passes with 100 rows, and fails with 1,000. Real errors never follow an assumption
# exactly. With 21,613 sales, a test can find even a very small difference.
#
# **A p-value says whether luck could explain a problem. The size of the problem says whether it
# matters.** That is why each of our tests also gives a size, such as the bend or the spread ratio.
#
# ## Rows with a large influence
#
# The statistician Francis Anscombe published four small tables in 1973. `QUARTET` is a dictionary
# that holds the $x$ and the $y$ of each. We fit a line to all four.

# %%
for name in QUARTET:
    x, y = QUARTET[name]
    fit = lc.fit_ols(x, y)
    intercept, slope = fit.params
    print(f"y = {intercept:.2f} + {slope:.2f} x   R² {fit.r2:.2f}   table {name}")

# %%
# Draw: the four tables, each with its line.
alt = "A cloud, a curve, a line with one outlier, and a column of dots with one far point."
plots.show(plots.anscombe(), "Four very different tables have the same line", alt)

# %% [markdown]
# The numbers are the same, but the pictures are not. So always draw your data.
#
# The line suits only the first table. The second has a bend. The third has an **outlier**: a row
# with a very large residual. In the fourth, one row is far from the others in $x$, and that row
# alone decides the slope.

# %%
lc.ask("07.far_point_residual")

# %% [markdown]
# ### Leverage
#
# So residuals cannot find every important row. We also need **leverage**, which measures how
# unusual a row's *inputs* are. With one input, the leverage of row $i$ is
#
# $$h_i = \frac{1}{n} + \frac{(x_i - \bar x)^2}{S_{xx}}$$
#
# As in lesson 03, $S_{xx}$ is the sum of the squared deviations of $x$ from its mean. Take
# $x = 1, 2, 3, 4, 10$:
#
# 1. The mean is 4, so the deviations are $-3, -2, -1, 0, 6$.
# 2. Their squares are $9, 4, 1, 0, 36$, which add up to $S_{xx} = 50$.
# 3. The last row has $h = 1/5 + 36/50 = 0.92$.
#
# Leverage is between 0 and 1, and it has a simple meaning. If we raise that row's $y$ by 1, its
# fitted value rises by 0.92. The line follows the row almost all the way. Let us check that.

# %%
five = np.array([1, 2, 3, 4, 10])
before = lc.fit_ols(five, [2, 1, 4, 3, 9])
after = lc.fit_ols(five, [2, 1, 4, 3, 10])
print("leverages:", before.leverage.to_numpy().round(2))
print(f"the last fitted value rose by {after.fitted[4] - before.fitted[4]:.2f}")

# %% [markdown]
# ### Cook's distance
#
# Leverage says that a row *could* move the line. **Cook's distance** says how far it *does* move
# it. It measures how much all the fitted values would change, if we fitted again without that row.
# This is called the row's **influence**. A formula gives it with no new fit:
#
# $$D_i = \frac{e_i^2}{(p + 1)\, s^2} \times \frac{h_i}{(1 - h_i)^2}$$
#
# Here $e_i$ is the row's residual, and $p$ is the number of inputs. $s^2$ estimates the variance of
# the errors. It is like the MSE, but it divides the sum of the squared residuals by $n - p - 1$.
#
# The first fraction grows with the residual, and the second grows with the leverage. A common rule
# says that a distance near 1, or above, is large. In a large table, also check any row that is far
# above the rest. Even with a distance well below 1, it may move one coefficient a lot.
#
# ### Try it: drag a point
#
# The dashed line is the fit to twelve points. You move a thirteenth point.

# %%
lc.ask("07.middle_or_far")

# %%
lc.experiments.drag_a_point()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# At (4.5, 15.5), in the middle, the residual is 9.00. But the slope does not change, and Cook's
# distance is only 0.40.
#
# At (30, 13), far to the right, the residual is only −0.84. But the slope has fallen by half, and
# Cook's distance is 25.22. With a leverage of 0.92, the point pulls the line 92% of the way to
# itself. That hides its own miss.
#
# Now put it on the dashed line, at the far right. The leverage is the same, but Cook's distance is
# near 0. A far point that agrees with the others does not move the line.
#
# </details>
#
# For the houses, we plot each row's residual against its leverage. A circle marks the row with the
# largest Cook's distance. The dashed line shows where the distance would be 1.

# %%
# Draw: residual against leverage, for both models.
axes = plots.panels(2, height=3.2)
plots.influence(houses, axes[0]).set_title("The dollar model")
plots.influence(logs, axes[1]).set_title("The log model")
plots.show(axes, "A different house has the most influence on each model")

# %% [markdown]
# On the left, that row has a huge residual. On the right, it has a very high leverage. Let us look
# at both houses. `idxmax` gives the label of the row with the largest value, and `.loc` picks rows
# by their labels.

# %%
rows = train[["price", "sqft_living", "bedrooms"]].copy()
rows["Cook, dollars"], rows["Cook, logs"] = houses.cooks_distance, logs.cooks_distance
rows.loc[[houses.cooks_distance.idxmax(), logs.cooks_distance.idxmax()]].round(2)

# %% [markdown]
# The first is a very large house with a very high price, which is possible. The second has 33
# bedrooms in 1,620 square feet, which must be a typing mistake. Lesson 09 returns to it.
#
# **A large influence is a reason to check a row, and not a reason to delete it.** If a value is
# wrong, correct it. If the row is real, report the fit with it and without it.
#
# **Your turn.** The dollar model's coefficient of `bedrooms` is −\$33,908. What is it without the
# house with 33 bedrooms? The table `others` has all the other training rows.

# %%
others = train[train["bedrooms"] != 33]  # != means "is not equal to"

# %%
without_that_house = ...
lc.check("07.without_that_house", without_that_house)

# %% [markdown]
# ## Every check at once
#
# `lc.diagnose` makes all these checks. Its tests look for more shapes than ours, and they also look
# at each column. It calls something a *problem* only if it is both significant and large. For rows
# in order of time, add `ordered=True`.

# %%
lc.diagnose(logs)

# %% [markdown]
# In the log model, the cone and the tails are minor. The report finds one problem. Prices rise as
# we go north, up to the centre of Seattle, and then they fall. One slope for latitude cannot follow
# that. We need a better description of location, and lesson 09 builds one. There is also a second
# problem, which the report cannot see: neighbours share their errors, as part 4 showed. So even the
# robust intervals are too narrow. Lesson 13g fixes that.
#
# ## The scoreboard
#
# The log model predicts logarithms. So we use `np.exp` to return to dollars before we score it. An
# error or an R² in logarithms cannot be compared with one in dollars.

# %%
predicted = np.exp(logs.predict(with_log_area(test)))
board = lc.scoreboard(7, {"Eight columns, with logarithms": predicted})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "The same eight columns do better with logarithms")

# %% [markdown]
# With no new columns, the MAE falls from \$126,000 to \$110,000, and the RMSE from \$197,000 to
# \$184,000. No price is negative now, because `np.exp` is always positive. Remember that these
# predictions are geometric means, so they tend to be a little below the mean price. Lesson 13
# corrects that.
#
# ## Recap
#
# | Check | Plot | Number | If it fails | What to do |
# |:--|:--|:--|:--|:--|
# | Linearity | Residuals | RESET | Predictions too high or low | Transform a column |
# | Constant variance | Pipe or cone | Breusch-Pagan | Wrong intervals | Robust standard errors |
# | Normal errors | Q-Q plot | Jarque-Bera | Wrong ranges for one house | Lesson 11's ranges |
# | Independence | Lag plot | Durbin-Watson | Too much confidence | Add what the rows share |
# | Influence | Residual and leverage | Cook's distance | One row decides | Check the row |
#
# - Fix a bend first, because it can make the other tests fail too.
# - A logarithm of the target may improve several checks, but it changes what you estimate.
# - Look at the plot, and at the size of a problem, and not only at the p-value.
#
# **Practise:** [the exercises for this lesson](exercises/07_assumptions.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [08 · Multicollinearity](08_multicollinearity.ipynb). What goes wrong when two columns
# say the same thing?
