# %% [markdown]
# # 04 · Cost curves
#
# *Part 1 of 2. About 25 minutes.*
#
# **Where we are.** Lesson 03 found the best line with a formula. Most models have no such formula,
# so we must search for their parameters. A line is a good place to learn how, because the formula
# can check our search.
#
# An agent has 30 recent sales, and does not know the formula. She guesses a price for each square
# foot, scores her guess, and guesses again. **Can trial and error tell her what a house is worth?**
#
# By the end of this part you will be able to:
#
# - calculate the cost of a line, and draw it as a curve;
# - tell a local minimum from the global minimum;
# - read a contour map of the cost.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()

# %% [markdown]
# ## Loss and cost
#
# Take two houses. One has 1 thousand square feet, and sold for 300 thousand dollars. The other has
# 3 thousand, and sold for 700. Try the line with slope $m=100$ and intercept $c=100$.
#
# | Area $x$ | Price $y$ | Prediction $mx+c$ | Residual $e$ | Loss $e^2$ |
# |--:|--:|--:|--:|--:|
# | 1 | 300 | 200 | 100 | 10,000 |
# | 3 | 700 | 400 | 300 | 90,000 |
#
# The **loss** scores *one* row. Here it is the squared residual. The **cost**, written $J$, is the
# mean loss of *all* $n$ rows: $(10{,}000+90{,}000)/2=50{,}000$.
#
# $$J(m,c)=\frac{1}{n}\sum_{i=1}^{n}\bigl(y_i-(mx_i+c)\bigr)^2$$
#
# This is the MSE of lesson 02. We write $J(m,c)$ because we can change only $m$ and $c$. The sales
# are fixed. (Many people use "loss" and "cost" for either idea.)


# %%
def cost(x, y, m, c):
    losses = (y - (m * x + c)) ** 2
    return np.mean(losses)


two_areas, two_prices = np.array([1, 3]), np.array([300, 700])
print(cost(two_areas, two_prices, 100, 100))

# %%
lc.ask("04.raised_line")

# %% [markdown]
# ## Trial and error
#
# The agent's sales are the first 30 of our table. With so few, one mansion could decide the whole
# line. So we **cap** the prices: `.clip(upper=...)` replaces any price above a limit with that
# limit. Ours is \$1,129,575. Lesson 09 explains this number, and the harm that capping can do.
# (Python ignores the `_` in a long number.) `.to_numpy()` turns a column into a plain array,
# without its row labels.

# %%
first = sales.head(30)
capped = first["price"].clip(upper=1_129_575)
x, y = first["sqft_living"].to_numpy(), capped.to_numpy()
print("highest price now:", lc.dollars(y.max()))

# %% [markdown]
# It is hard to guess two parameters at once. So we hold the intercept at zero, and try some slopes.

# %%
for m in [0, 50, 150, 250, 350]:
    J = cost(x, y, m, 0)
    print(f"m = {m}:  cost {J:,.2f}   RMSE {lc.dollars(np.sqrt(J))}")

# %%
# Draw: the 30 sales, and the five lines that we tried.
ax = plots.scatter(first["sqft_living"], capped)
for tried in [0, 50, 150, 250, 350]:
    color = plots.MODEL if tried == 250 else plots.MUTED
    plots.line(tried, 0, ax, f"m = {tried}", color, span=(0, 5600))
alt = "Five lines start at the origin, and pass below, through or above the 30 sales."
plots.show(ax, "Of five guesses, $250 for each square foot fits best", alt=alt)

# %% [markdown]
# The costs are huge because they are in squared dollars. Their square root, the RMSE, is easier to
# read, and puts the lines in the same order. The cost falls as the line turns up into the dots, and
# rises again when it passes them.
#
# **Your turn.** Find the **RMSE** of the line with a slope of 200 and an intercept of 50,000 on
# these sales. Use `cost`, with `x` and `y`.

# %%
trial_rmse = ...
lc.check("04.trial_rmse", trial_rmse)

# %% [markdown]
# ## The cost curve
#
# A computer can guess much faster. Let us try every slope from 0 to 470, in steps of 0.1.
# `np.argmin` gives the *position* of the smallest cost, and we take the slope in that position.

# %%
slopes = np.arange(0, 4701) / 10
slope_costs = []
for m in slopes:
    slope_costs.append(cost(x, y, m, 0))
best_m = slopes[np.argmin(slope_costs)]
print("best slope when c = 0:", best_m)

# %% [markdown]
# Now hold that slope, and try every whole intercept from −100,000 to 120,000. A loop would be slow.
# `lc.cost_surface` takes a list of slopes and a list of intercepts, and scores every pair at once.

# %%
intercepts = np.arange(-100_000, 120_001)
intercept_costs = lc.cost_surface(x, y, [best_m], intercepts)
best_c = intercepts[np.argmin(intercept_costs)]
print("best intercept for that slope:", best_c)

# %%
# Draw: the cost of each slope, and of each intercept.
left, right = plots.panels(2, height=3.4)
plots.cost_curve(slopes, slope_costs, left, "Slope m").set_title("Intercept held at 0")
plots.cost_curve(intercepts, intercept_costs[:, 0], right, "Intercept c ($)")
right.set(title=f"Slope held at {best_m}", xticks=[-100_000, 0, 100_000])
plots.show(left, "Each cost curve has one lowest point", alt="Both curves are U-shaped.")

# %% [markdown]
# These are **cost curves**. There are no houses in them. **Each point on a curve stands for a whole
# line**, and its height says how badly that line fits all 30 sales. To fit a model is to find the
# lowest point.
#
# ### Why the curve is a parabola
#
# Go back to the two houses, and hold $c$ at 0. Their residuals are $300-m$ and $700-3m$. Square
# each one, with the rule $(a-b)^2=a^2-2ab+b^2$:
#
# $$(300-m)^2=90{,}000-600m+m^2$$
#
# $$(700-3m)^2=490{,}000-4{,}200m+9m^2$$
#
# The cost is the mean of these two. Add them, and divide by 2:
#
# $$J=290{,}000-2{,}400m+5m^2$$
#
# A formula with a number, an $m$ term and an $m^2$ term draws a **parabola**. The $m^2$ term is
# positive, so the parabola opens upwards, like a U. More houses only add more terms of the same
# three kinds. The same is true for $c$.
#
# ## One valley or many?
#
# Pick two points on a curve, and join them with a straight line. The curve is **convex** if that
# line never passes below it, whichever points you pick. Our parabolas are convex. Here is one,
# beside an invented cost that is not.

# %%
# Draw: a convex curve, and a curve with two valleys.
w = np.linspace(-2.2, 2.2, 441)
smooth, bumpy = 2 * w**2 + 1, w**4 - 4 * w**2 + w + 7
left, right = plots.panels(2, height=3.3, sharey=True)
for ax, name, curve in [(left, "Convex", smooth), (right, "Not convex", bumpy)]:
    plots.cost_curve(w, curve, ax, "Parameter", lowest=False).set(title=name, ylim=(-1.9, 14))
    ax.plot(w[[120, 400]], curve[[120, 400]], "o--", color=plots.ZERO, lw=1, ms=4)
for name, at in [("Global", bumpy[:220].argmin()), ("Local", 220 + bumpy[220:].argmin())]:
    plots.label(right, f"{name}\nminimum", (w[at], bumpy[at]), offset=(0, -3))
alt = "A dashed line stays above a U-shaped curve, but passes under the hill of a W-shaped one."
plots.show(left, "A curve that is not convex can have more than one valley", alt=alt)

# %% [markdown]
# A **local minimum** is lower than everything near it. The **global minimum** is the lowest point
# of all.
#
# ### Try it: roll downhill
#
# The ball below is a simple search. It gains no speed, and only moves to lower ground beside it.

# %%
lc.ask("04.which_valley")

# %%
lc.experiments.roll_downhill()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# From the far right, the ball stops at a cost of 4.38. Nothing there tells it that 1.56 is
# possible. Only its side of the hill matters: from 0.10 it rolls left, and from 0.15 it rolls
# right. On the convex curve, every start ends in the same place.
#
# </details>
#
# The MSE of a linear regression is always convex. So **any minimum that we find is the global
# one**. This is not true of every model. The cost of a neural network, for example, can have many
# valleys.
#
# ## Both parameters at once
#
# Now let both parameters change. Put the slopes in one direction, and the intercepts in the other.
# Above each pair, draw its cost as a height. This makes the **cost surface**.

# %%
# Draw: the cost of every pair of slope and intercept, as a surface.
ax = plots.cost_bowl(x, capped, slopes=(0, 420), intercepts=(-400_000, 500_000))
alt = "The surface rises at two opposite corners, with a nearly level valley between them."
plots.show(ax, "The cost surface is a bowl, stretched into a long valley", alt=alt)

# %% [markdown]
# It is hard to read numbers from such a picture. So we look from above, as a map of mountains does.
# A **contour** is a curve that joins points of equal height. Here it joins lines that fit equally
# well.
#
# ### Try it: one line, three pictures
#
# On the map below, each contour is labelled with its RMSE. The star is the bottom of the bowl. Drag
# the orange dot across the map, and watch the line that it stands for.

# %%
lc.ask("04.higher_intercept")

# %%
lc.experiments.linked_costs()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The best slope falls from 234.3 at an intercept of zero, to 150.1 at \$200,000. A line that starts
# higher must rise more slowly to pass through the same sales. So $150x+200{,}000$ looks very
# different from the best line, but its RMSE is only about \$176,000.
#
# </details>
#
# A small slope can balance a high intercept, and a large slope can balance a low one. All those
# pairs fit quite well, and together they make the long valley. If you raise both parameters, almost
# every prediction is too high, and you climb the side of the valley.
#
# ## Recap
#
# - The **loss** scores one row. The **cost** $J(m,c)$ is the mean loss of a line.
# - Each point on a **cost curve** or a **contour** map is a whole line.
# - The cost of a linear regression is **convex**, so a local minimum is the global one.
# - In code: `np.argmin` gives the position of the smallest value.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [04b · The cyclic search](04b_the_cyclic_search.ipynb). We can see the bottom of the
# bowl. How can a computer find it without drawing the whole map?
