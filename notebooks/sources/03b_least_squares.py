# %% [markdown]
# # 03b · Least squares
#
# *Part 2 of 3. About 25 minutes. Have paper and a pen ready.*
#
# **Where we are.** In [part 1](03_the_best_line.ipynb) we saw that a line, $\hat y = mx + c$, can
# price a house of any size. But many different lines pass near the sales. **Which line is best?**
#
# By the end of this part you will be able to:
#
# - say what "the best line" means;
# - follow each step of the algebra that finds it;
# - calculate its slope and intercept by hand.
#
# We use the same eight points, with their deviations from the means, and the three sums.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

x = np.array([3, 6, 4, 5, 2, 7, 9, 10])
y = np.array([2, 4, 3, 7, 2, 6, 8, 9])
dx, dy = x - x.mean(), y - y.mean()
s_xy, s_xx, s_yy = np.sum(dx * dy), np.sum(dx**2), np.sum(dy**2)
print("Sxy:", s_xy, " Sxx:", s_xx, " Syy:", s_yy)

# %% [markdown]
# ## What "best" means
#
# Lesson 02 gave us a way to score any model. So we say that **the best line is the one with the
# smallest MSE**. It makes the sum of the squared residuals as small as possible, and so this method
# is called **least squares**.
#
# **Your turn.** Score one line first. What is the MSE of the line $\hat y = 0.5x + 2$ on these
# points? `lc.mse` takes the actual values, and then the predictions.

# %%
trial_mse = ...
lc.check("03.trial_mse", trial_mse)

# %% [markdown]
# ### Try it: fit the line by eye
#
# Can you do better than that line? In the picture, each square is drawn on one residual. The MSE is
# the average area of the squares.

# %%
lc.ask("03.through_the_points")

# %%
lc.experiments.line_by_eye()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The best line does not have to touch any point, and here it touches none. Its slope is near 0.89,
# and its intercept is near 0.
#
# You probably found that after each change of the slope, you had to change the intercept again.
# Lesson 04 explains why.
#
# </details>
#
# ## The best line, by algebra
#
# We do not have to search. Algebra finds the best line in two steps.
#
# ### Step 1: the intercept
#
# Suppose that someone has already chosen the slope $m$. Which intercept is best? Write one
# residual, and move the brackets:
#
# $$e_i = y_i - (m x_i + c) = (y_i - m x_i) - c$$
#
# Each row now has a known number, $y_i - m x_i$, and we subtract the same $c$ from all of them. So
# $c$ is a single guess for all those numbers. In lesson 02 we proved that the single guess with the
# smallest MSE is the mean. The $y_i$ average $\bar y$, and the $m x_i$ average $m \bar x$. So the
# mean of $y_i - m x_i$ is $\bar y - m \bar x$. Therefore
#
# $$c = \bar y - m \bar x .$$
#
# Add $m \bar x$ to both sides, and this says $\bar y = m \bar x + c$. In words: **the best line
# passes through the point of means**, $(\bar x, \bar y)$.

# %%
lc.ask("03.intercept_for_a_slope")

# %% [markdown]
# ### Step 2: the slope
#
# Put that intercept into the residual, and collect the terms that contain $m$:
#
# $$e_i = y_i - m x_i - (\bar y - m \bar x) = (y_i - \bar y) - m (x_i - \bar x)$$
#
# The two brackets are the deviations, so $e_i = dy_i - m \, dx_i$. Square this, with the rule
# $(a - b)^2 = a^2 - 2ab + b^2$:
#
# $$e_i^2 = dy_i^2 - 2m \, dx_i \, dy_i + m^2 dx_i^2$$
#
# Now add up each of the three terms over all the rows. The number $m$ is the same in every row, so
# it stays outside the sums. Our three sums appear:
#
# $$\sum e_i^2 = S_{yy} - 2 m S_{xy} + m^2 S_{xx}$$
#
# For our points this is $52.875 - 98.5\,m + 55.5\,m^2$. The only unknown is $m$, so we can draw it.

# %%
# Draw: the sum of the squared residuals, for each slope.
slopes = np.linspace(0, 1.8, 100)
ax = plots.name_axes(plots.panels(height=3.2), "Slope m", "Sum of the squared residuals")
ax.plot(slopes, s_yy - 2 * slopes * s_xy + slopes**2 * s_xx, color=plots.RESIDUAL)
lowest = (s_xy / s_xx, s_yy - s_xy**2 / s_xx)
ax.plot(*lowest, "o", color=plots.BEST)
ax.set_ylim(0)
plots.point_at(ax, f"Lowest at m = {lowest[0]:.3f}", lowest, (0, 60))
plots.show(ax, "The sum of the squared residuals has one lowest point")

# %% [markdown]
# The curve is a **parabola**, the U shape that a formula with $m^2$ makes. A parabola is
# symmetric: its left side is a mirror image of its right side. So if we can find two slopes where
# it has the same height, the lowest point is exactly halfway between them.
#
# Two such slopes are easy to find. Take $m$ out of the last two terms:
#
# $$\sum e_i^2 = S_{yy} + m \, (m S_{xx} - 2 S_{xy})$$
#
# - If $m = 0$, the second term is zero, and the height is $S_{yy}$.
# - If $m = 2 S_{xy} / S_{xx}$, the bracket is zero, and the height is $S_{yy}$ again.
#
# Halfway between $0$ and $2 S_{xy} / S_{xx}$ is the best slope:
#
# $$m = \frac{S_{xy}}{S_{xx}} = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2}$$
#
# For our points, $m = 49.25 / 55.5 = 0.887$. Then step 1 gives the intercept.

# %%
m = s_xy / s_xx
c = y.mean() - m * x.mean()
print(f"slope {m:.6f}   intercept {c:.6f}   MSE {lc.mse(y, m * x + c):.6f}")

# %%
# Draw: the squares for the mean, and for the best line.
left, right = plots.panels(2, height=4, sharex=True, sharey=True)
for ax, slope, intercept, name in [(left, 0, y.mean(), "The mean"), (right, m, c, "The best line")]:
    plots.misses(x, y, slope * x + intercept, ax, squares=True)
    plots.line(slope, intercept, ax, span=(0, 11))
    ax.set(title=f"{name}: MSE {lc.mse(y, slope * x + intercept):.2f}", xlabel="x", ylabel="y")
right.plot(x.mean(), y.mean(), "P", color=plots.ZERO, ms=8)
plots.point_at(right, "Point of means", (x.mean(), y.mean()), (55, -50))
plots.show(left, "No other line makes the total area of the squares smaller")

# %% [markdown]
# The flat line at the mean has an MSE of 6.61. The best line has 1.15. We measure each residual
# straight up or down, and not at an angle, because $y$ is what we are trying to predict.

# %%
lc.ask("03.slope_from_sums")

# %% [markdown]
# ## A trap: a sum of ratios
#
# The slope is one sum divided by another sum. A common mistake is to divide first: to find a slope
# `dy / dx` for each point, and then add or average those.

# %%
ratios = dy / dx
print("dy / dx for each point:", ratios.round(2))
print(f"their sum: {ratios.sum():.2f}   their mean: {ratios.mean():.2f}   the right slope: {m:.2f}")

# %% [markdown]
# Both results are negative, although the points clearly rise. The point at $x = 6$ is very near the
# mean of $x$, so its `dx` is only 0.25. Dividing by such a small number gives $-4.5$, and that one
# point spoils the result. Add up the top, add up the bottom, and then divide once.
#
# ## Recap
#
# - **Least squares** chooses the line with the smallest MSE.
# - Its slope is $m = S_{xy} / S_{xx}$, and its intercept is $c = \bar y - m \bar x$.
# - It always passes through the point of means.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [03c · A line through the sales](03c_a_line_through_the_sales.ipynb), where we use these
# two formulas on 21,613 points.
