# %% [markdown]
# # 03 · The best line
#
# *Part 1 of 3. About 20 minutes.*
#
# **Where we are.** So far, each model has priced a house at the mean of its group. Now suppose that
# your house has 2,347 square feet of living area. No sale in our table has exactly that area, so
# there is no group. **What is it worth?**
#
# Houses of 2,300 and 2,400 square feet must tell us something. A straight line through the sales
# uses all of them, and gives a price for any size. This part describes lines, and the next part
# finds the best one.
#
# By the end of this part you will be able to:
#
# - use the standard words for the parts of a regression;
# - say what the slope and the intercept of a line mean, in dollars;
# - measure how closely two columns follow a line, with the correlation.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
print("sales of exactly 2,347 sq ft:", (sales["sqft_living"] == 2347).sum())

# %% [markdown]
# ## Some words
#
# We want to predict one thing, $y$, from another thing, $x$. Each has several names.
#
# | | Here | We will say | You will also meet |
# |:--|:--|:--|:--|
# | $y$ | price | the **target** | dependent variable, response, outcome, label |
# | $x$ | living area | an **input**, or a column | independent variable, feature, predictor |
#
# A price is **continuous**: it can be any number on a scale. Predicting such a number is called
# **regression**. (Predicting a category, such as "sold" or "not sold", is *classification*.) With
# one input it is **simple** regression. With several, as in lesson 06, it is **multiple**
# regression.
#
# ## A line is two numbers
#
# $$\hat y = m x + c$$
#
# - The **slope** $m$ is how much the prediction $\hat y$ rises when $x$ rises by one.
# - The **intercept** $c$ is the prediction when $x$ is zero.
#
# Take $m = 200$ and $c = 50{,}000$. A house of 1,000 square feet is priced at
# $200 \times 1{,}000 + 50{,}000 = 250{,}000$ dollars. Each extra square foot adds 200 dollars.
# Numbers such as $m$ and $c$, which we can choose, are the model's **parameters**.

# %%
m, c = 200, 50_000
areas = np.array([1000, 1001, 2000])
m * areas + c

# %%
lc.ask("03.larger_house")

# %%
# Draw: three intercepts, and three slopes.
left, right = plots.panels(2, height=3.2, sharey=True)
for intercept in [0, 2, 4]:
    plots.line(1, intercept, left, f"c = {intercept}", span=(0, 4))
for slope in [-0.5, 0, 1.5]:
    plots.line(slope, 2, right, f"m = {slope}", span=(0, 4))
left.set(title="Slope 1, three intercepts", xlabel="x", ylabel="y", xlim=(0, 5))
right.set(title="Intercept 2, three slopes", xlabel="x", xlim=(0, 5))
plots.show(left, "The intercept moves a line up or down, and the slope turns it")

# %% [markdown]
# On the left, the lines have the same slope, so they are parallel. On the right, they have the same
# intercept, so they meet where $x = 0$.
#
# Look at the flat line. When $y$ stays the same as $x$ grows, the slope is **zero, not negative**.
# A negative slope means that $y$ falls. You have already used a flat line: it is the mean model,
# with $m = 0$ and $c = \bar y$.
#
# ## Do they move together?
#
# A line is useful only if $y$ tends to change when $x$ does. How can we measure that?
#
# Here are eight points, which is few enough to work by hand. For each point we find two
# **deviations**: its $x$ minus the mean of $x$, and its $y$ minus the mean of $y$. We call them
# `dx` and `dy`.

# %%
x = np.array([3, 6, 4, 5, 2, 7, 9, 10])
y = np.array([2, 4, 3, 7, 2, 6, 8, 9])
print("mean of x:", x.mean(), " mean of y:", y.mean())
dx = x - x.mean()
dy = y - y.mean()
pd.DataFrame({"x": x, "y": y, "dx": dx, "dy": dy, "dx * dy": dx * dy}).round(3)

# %% [markdown]
# Check the first row: $3 - 5.75 = -2.75$, and $2 - 5.125 = -3.125$. This point is below the mean in
# both $x$ and $y$. A negative number times a negative number is positive, so the product `dx * dy`
# is positive.
#
# The product is also positive when a point is above both means. It is negative only when the point
# is above one mean and below the other.

# %%
# Draw: the points around their two means, each with its product.
ax = plots.deviations(x, y)
plots.show(ax, "For six of the eight points, dx and dy have the same sign")

# %%
lc.ask("03.falling_cloud")

# %% [markdown]
# So the sum of the products measures how much $x$ and $y$ move together. We call it $S_{xy}$. We
# will also need the sum of the squared deviations for each column, which measures its spread:
#
# $$S_{xy} = \sum (x_i - \bar x)(y_i - \bar y) \qquad
#   S_{xx} = \sum (x_i - \bar x)^2 \qquad
#   S_{yy} = \sum (y_i - \bar y)^2$$

# %%
s_xy = np.sum(dx * dy)
s_xx = np.sum(dx**2)
s_yy = np.sum(dy**2)
print("Sxy:", s_xy, " Sxx:", s_xx, " Syy:", s_yy)

# %% [markdown]
# Is 49.25 large? We cannot tell, because $S_{xy}$ depends on the units. If we measured $y$ in cents
# and not in dollars, every `dy` would be 100 times as large, and so would $S_{xy}$.
#
# But $\sqrt{S_{yy}}$ would also be 100 times as large. If we divide by it, the unit of $y$ cancels.
# Dividing by $\sqrt{S_{xx}}$ cancels the unit of $x$ in the same way. The result is the
# **correlation**:
#
# $$r = \frac{S_{xy}}{\sqrt{S_{xx}\,S_{yy}}} = \frac{49.25}{\sqrt{55.5 \times 52.875}} = 0.91$$
#
# A pandas column can calculate it for us, with `.corr`.

# %%
print(f"by hand: {s_xy / np.sqrt(s_xx * s_yy):.4f}")
print(f"pandas:  {pd.Series(x).corr(pd.Series(y)):.4f}")

# %% [markdown]
# The correlation is always between $-1$ and $+1$. At $+1$ the points are exactly on a rising line,
# and at $-1$ they are exactly on a falling line. Here are four clouds of invented points.

# %%
# Draw: four clouds, each with its correlation.
u, noise = np.random.default_rng(12).normal(size=(2, 200))
clouds = [u + 0.3 * noise, -u + 1.4 * noise, noise, u**2 + 0.3 * noise]
axes = plots.panels(4, height=2.3)
for ax, v in zip(axes, clouds, strict=True):
    plots.scatter(u, v, ax).set(title=f"r = {np.corrcoef(u, v)[0, 1]:.2f}", xticks=[], yticks=[])
plots.show(axes, "Correlation measures only straight-line patterns")

# %% [markdown]
# The first cloud is a thin rising band, and the second is a wide falling one. The third has no
# pattern.
#
# In the last cloud, $x$ tells you $y$ almost exactly. But $r$ is near zero, because the falling
# half cancels the rising half. A small correlation means "no straight line". It does not mean "no
# relationship", so always look at the picture.
#
# **Your turn.** In the real sales, find the correlation between `bathrooms` and `price`.

# %%
bathroom_r = ...
lc.check("03.bathroom_r", bathroom_r)

# %% [markdown]
# ### Try it: guess the correlation
#
# The left picture shows real sales. Move the slider until the right cloud is just as thin, and
# slopes the same way. Then try the other four pairs of columns.

# %%
lc.ask("03.area_and_price")

# %%
lc.experiments.guess_correlation()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# In this sample, area and price have a correlation of 0.68, and the cloud is still wide. A cloud
# looks like a line only from about 0.85.
#
# Latitude is how far north a house is. Its correlation with price is only 0.37, although there is a
# clear pattern, because prices rise and then fall again.
#
# Zip code and longitude (how far east) give −0.56. You can calculate $r$ for any two columns of
# numbers, even when one of them is only a label. That does not make it meaningful.
#
# </details>
#
# ## Recap
#
# - **Regression** predicts a continuous **target** from one or more **inputs**.
# - A line, $\hat y = mx + c$, has two **parameters**. The slope is in units of $y$ for each unit of
#   $x$, such as dollars for each square foot.
# - The **correlation** $r$ says how closely points follow a straight line, from $-1$ to $1$.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [03b · Least squares](03b_least_squares.ipynb). The three sums that gave us the
# correlation also give us the best line.
