# %% [markdown]
# # 04 · Cost curves
#
# An agent has 30 recent sales on her desk, and has never heard of least squares. She guesses a
# price for each square foot, checks how badly it does, and guesses again. **Can trial and error
# tell her what a house is worth?**
#
# Most models have no formula for their best parameters, and have to be fitted by searching. A line
# is the ideal place to learn how: lesson 03 gave us the right answer, so we can catch a search that
# goes wrong.
#
# By the end of this lesson you will be able to:
#
# - draw the cost of a line as a curve, as a surface and as a contour map;
# - find the best line by improving one parameter at a time;
# - tell a search that has arrived from one that has only slowed down.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()

# %% [markdown]
# ## Loss and cost
#
# Take two houses. One has 1 thousand square feet and sold for 300 thousand dollars; the other has
# 3 thousand and sold for 700. Try the line with slope $m = 100$ and intercept $c = 100$.
#
# | Area $x$ | Price $y$ | Prediction $\hat y = mx + c$ | Residual $e = y - \hat y$ | Loss $e^2$ |
# |--:|--:|--:|--:|--:|
# | 1 | 300 | 200 | 100 | 10,000 |
# | 3 | 700 | 400 | 300 | 90,000 |
#
# The **loss** is the penalty for *one* row: here, its squared residual. The **cost**, written $J$,
# is the mean loss over *all* $n$ rows: $(10{,}000 + 90{,}000)/2 = 50{,}000$.
#
# $$J(m, c) = \frac{1}{n} \sum_{i=1}^{n} \bigl(y_i - (m x_i + c)\bigr)^2$$
#
# This is the MSE, seen in a new way. The sales are over and done with, so $x$ and $y$ are fixed.
# What we can change is the line, and the notation $J(m, c)$ says so: give me a slope and an
# intercept, and I will tell you their cost. (Many people use "loss" and "cost" for either idea.)


# %%
def cost(x, y, m, c):
    losses = (y - (m * x + c)) ** 2
    return np.mean(losses)


two_areas, two_prices = np.array([1, 3]), np.array([300, 700])
print(cost(two_areas, two_prices, 100, 100), cost(two_areas, two_prices, 200, 100))

# %% [markdown]
# A slope of 200 takes the line through both houses, and the cost drops to zero. Real sales will
# not be so obliging.
#
# ## Trial and error
#
# The agent's sales are the first 30 of our table. With so few, one mansion could decide the whole
# line, so we **cap** the prices: anything above a ceiling of \$1,129,575 counts as that much.
# (Lesson 09 explains where the ceiling comes from, and what capping costs.)

# %%
first, ceiling = sales.head(30), lc.tukey_fences(sales["price"])[1]
x, y = first["sqft_living"], first["price"].clip(upper=ceiling)
print(f"prices capped at {lc.dollars(ceiling)}:", (y < first["price"]).sum())

# %% [markdown]
# Two parameters are one too many to guess at once. Hold the intercept at zero, and try some slopes.

# %%
for m in [0, 50, 150, 250, 350]:
    J = cost(x, y, m, 0)
    print(f"m = {m:3}   cost {J:18,.2f}   RMSE {lc.dollars(np.sqrt(J))}")

# %%
ax = plots.scatter(x, y)
for m in [0, 50, 150, 250, 350]:
    plots.line(m, 0, ax, f"m = {m}", plots.MODEL if m == 250 else plots.MUTED, span=(0, 5600))
alt = "Five lines fan out from the origin through the 30 sales."
plots.show(ax, "Of five guesses, $250 for each square foot fits best", alt=alt)

# %% [markdown]
# The costs are huge because they are in square dollars. Their square root, the RMSE, is easier to
# read, and ranks the lines in the same order. The cost falls as the line swings up into the dots,
# and rises again as it swings past them. Somewhere between 150 and 350 lies a best slope.
#
# ## The cost curve
#
# A computer can guess faster than the agent. Let us try every slope from 0 to 470, in steps of
# 0.1, and plot each one's cost. `argmin` gives the position of the smallest.

# %%
slopes = np.arange(0, 4701) / 10
slope_costs = [cost(x.to_numpy(), y.to_numpy(), m, 0) for m in slopes]  # arrays are quicker
m = slopes[np.argmin(slope_costs)]
print(f"best slope when c = 0: {m}   RMSE {lc.dollars(np.sqrt(cost(x, y, m, 0)))}")

# %% [markdown]
# Now swap roles. Hold the slope there, and try every whole intercept from −100,000 to 120,000. That
# is a lot of lines, so we use the helper `lc.cost_surface`, which scores many at once. It returns
# a row for each intercept and a column for each slope.

# %%
intercepts = np.arange(-100_000, 120_001)
intercept_costs = lc.cost_surface(x, y, [m], intercepts)[:, 0]
c = intercepts[np.argmin(intercept_costs)]
print(f"best intercept when m = {m}: {c:,}   RMSE {lc.dollars(np.sqrt(cost(x, y, m, c)))}")
print("the helper agrees with us:", np.isclose(intercept_costs.min(), cost(x, y, m, c)))

# %%
left, right = plots.panels(2, height=3.4)
plots.cost_curve(slopes, slope_costs, left, "Slope m").set_title("Intercept held at 0")
plots.cost_curve(intercepts, intercept_costs, right, "Intercept c ($)")
right.set(title=f"Slope held at {m}", xticks=[-100_000, 0, 100_000])
plots.show(left, "Each cost curve has one lowest point", alt="Both curves are U-shaped.")

# %% [markdown]
# Take a moment over these **cost curves**, because there are no houses in them. **Each point on a
# curve stands for a whole line**, and its height says how badly that line fits all 30 sales.
# Fitting a model means finding the lowest point.
#
# Both curves are parabolas, and a little algebra shows why. Write a residual as
# $(y_i - c) - m x_i$, square it, and average. As before, a bar over something means its mean.
#
# $$J = \overline{(y - c)^2} \;-\; 2m\,\overline{x\,(y - c)} \;+\; m^2\,\overline{x^2}$$
#
# With $c$ held still, the three means are plain numbers, so this is a quadratic in $m$. Its $m^2$
# term is positive, so it opens upwards. The same argument works for $c$.
#
# ## One valley or many?
#
# Pick two points on a curve and stretch a string between them. If the string never passes below
# the curve, whichever points you pick, the curve is **convex**. A parabola that opens upwards is.
# Here is one, beside a made-up cost that is not.

# %%
w = np.linspace(-2.2, 2.2, 441)
smooth, bumpy = 2 * w**2 + 1, w**4 - 4 * w**2 + w + 7
left, right = plots.panels(2, height=3.3, sharey=True)
for ax, name, curve in [(left, "Convex", smooth), (right, "Not convex", bumpy)]:
    plots.cost_curve(w, curve, ax, "Parameter", lowest=False).set(title=name, ylim=(-1.9, 14))
    ax.plot(w[[120, 400]], curve[[120, 400]], "o--", color=plots.ZERO, lw=1, ms=4)

# Each valley's floor: the lowest point of the left half, and the lowest of the right half.
for name, at in [("Global", bumpy[:220].argmin()), ("Local", 220 + bumpy[220:].argmin())]:
    plots.label(right, f"{name}\nminimum", (w[at], bumpy[at]), offset=(0, -3))
alt = "A dashed string stays above a U-shaped curve, but cuts under the hump of a W-shaped one."
plots.show(left, "A curve that is not convex can have a false bottom", alt=alt)

# %% [markdown]
# A **local minimum** is lower than everything near it. The **global minimum** is lowest of all.
#
# ### Try it: roll downhill
#
# This ball is a simple search. It gathers no speed, and only ever moves to lower ground beside it.
#
# **Predict.** What decides which dip it ends in? Does starting higher help?

# %%
lc.experiments.roll_downhill()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# From the far right it stops in the nearer dip, at a cost of 4.38, with no hint that 1.56 is on
# offer. Height is no help. All that matters is the side of the hump on which it starts: from 0.10
# it rolls left to the global minimum, and from 0.15 it rolls right. Switch to the convex curve, and
# every start ends in the same place.
#
# </details>
#
# A convex curve has no false bottom. If a lower point existed, the string to it would slope
# downwards, and the curve, which stays under the string, would have to go down too. The MSE of a
# linear regression is always convex, so **any minimum that we find is the global one**. Neural
# networks enjoy no such promise.
#
# ## Both parameters at once
#
# Our two curves are slices through something larger. Lay out slopes in one direction and
# intercepts in the other, and raise each pair to the height of its cost.

# %%
ax = plots.cost_bowl(x, y, slopes=(0, 420), intercepts=(-400_000, 500_000))
alt = "The surface curls up at two opposite corners, with a nearly level valley between them."
plots.show(ax, "The cost surface is a bowl, stretched into a long valley", alt=alt)

# %% [markdown]
# It is hard to read numbers from a picture in three dimensions, so we do what map makers do, and
# look from above. A **contour** joins points of equal height: here, lines that fit equally well.
# We label each contour with its RMSE, and mark the bottom of the bowl with a star.
#
# ### Try it: one line, three pictures
#
# Drag the orange dot across the map, and watch the line that it stands for.
#
# **Predict.** If you raise the intercept, does the best slope to go with it rise, fall or stay put?

# %%
lc.experiments.linked_costs()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# It falls: from 234.3 at an intercept of zero, to 150.1 at \$200,000. A line that starts higher
# must climb more gently to pass through the same sales. So $150x + 200{,}000$ looks quite unlike
# the best line, and yet its RMSE is only about \$176,000. Raise the slope *and* the intercept, and
# you overprice almost every house, and climb the valley's side.
#
# </details>
#
# A gentle slope can make up for a high intercept, and a steep slope for a low one. That trade is
# what the valley is made of.
#
# ## The cyclic search
#
# We chose the slope 234.3 to suit an intercept of zero, and then we changed the intercept. So the
# slope may no longer be the best. The remedy is to take turns:
#
# 1. Hold $c$ still, and find the best $m$.
# 2. Hold that **new** $m$ still, and find the best $c$.
# 3. Repeat.
#
# One round is a **cycle**, and the method is the **cyclic search**, or *coordinate descent*.
# Neither move can raise the cost, because staying put is always one of the choices.
#
# We can also spare ourselves the thousands of trials. Complete the square in the quadratic above,
# as in lesson 03, and its lowest point appears. The best intercept for a given slope we know
# already.
#
# $$m = \frac{\overline{x\,(y - c)}}{\overline{x^2}} \qquad\qquad c = \bar y - m \bar x$$
#
# For the two houses, starting from $c = 0$, the first cycle gives
# $m = (1 \times 300 + 3 \times 700)/(1 + 9) = 240$ and then $c = 500 - 240 \times 2 = 20$.


# %%
def best_slope(x, y, c):
    return np.mean(x * (y - c)) / np.mean(x**2)


def best_intercept(x, y, m):
    return y.mean() - m * x.mean()


# %% [markdown]
# To begin with we round as our trials did: slopes to 0.1, and intercepts to the dollar.

# %%
c = 0
for cycle in range(1, 7):
    m = round(best_slope(x, y, c), 1)
    c = round(best_intercept(x, y, m))
    rmse = lc.dollars(np.sqrt(cost(x, y, m, c)))
    print(f"cycle {cycle}   m = {m}   c = {c:,}   RMSE {rmse}")

# %% [markdown]
# The first cycle matches our trials exactly. By the sixth, the RMSE is improving by less than
# \$100 a cycle, on houses worth hundreds of thousands. Would you stop here?
#
# ### Try it: step through the cycles
#
# The picture opens where our loop ended, on a close-up of the map. Press **Step** for one more
# move, or take the slider back to 0 and press **Play**.
#
# **Predict.** How many more cycles will it take to bring the intercept within \$1,000 of the best?

# %%
lc.experiments.step_through_cycles()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Fifteen more, or 21 in all. They raise the intercept by over \$16,000, and lower the RMSE by just
# \$198. Each move ends where its dashed line brushes a contour, and the stairs shrink as they go.
# In cycle 25 our rounding swallows the move altogether, and the search stalls \$346 short.
#
# </details>
#
# ### Slow is not the same as finished
#
# It is tempting to stop at six cycles, and call $\hat y = 219x + 39{,}428$ the best fit. But we
# have a formula to check it with. (`params` lists the intercept first.)

# %%
best_c, best_m = lc.fit_ols(x, y).params
print(f"six cycles:    m = {m:.4f}   c = {c:,.2f}")
print(f"least squares: m = {best_m:.4f}   c = {best_c:,.2f}")
print(f"the best line is cheaper by {1 - cost(x, y, best_m, best_c) / cost(x, y, m, c):.2%}")
for area in [800, 5000]:
    ours, best = lc.dollars(m * area + c), lc.dollars(best_m * area + best_c)
    print(f"{area:5,} sq ft: {ours} after six cycles, {best} by least squares")

# %% [markdown]
# The cost is within 0.24% of the lowest possible, and yet the intercept is \$17,000 short, and a
# large house is priced \$27,000 above the best line. The floor of the valley is so nearly level
# that you can be far from the bottom and hardly any higher. **A cost that has almost stopped
# falling does not mean that the parameters have almost arrived.**
#
# Look at the parameters themselves: in the sixth cycle the intercept was still climbing by
# thousands. So let the search go on, without rounding. The helper `lc.cyclic_search` runs our loop
# until the ground is level in both directions. It keeps every move in `path`, as a row of
# (intercept, slope), two rows to a cycle.

# %%
by_hand = lc.cyclic_search(x, y, slope_step=0.1, intercept_step=1, max_cycles=6)
print("the helper repeats our six cycles:", np.allclose(by_hand.params, [c, m]))

search = lc.cyclic_search(x, y)
gaps = best_c - search.path[::2, 0]  # how far the intercept has left to go, after each cycle
print("cycles to come within a dollar of the best intercept:", np.sum(gaps >= 1))
print(f"{search.status}: m = {search.params['sqft_living']:.4f}   c = {search.path[-1, 0]:,.2f}")

# %% [markdown]
# A search that settles on the answer has **converged**. This one does, but it needs 55 cycles to
# get the intercept right to a dollar.
#
# ### Why it zigzags
#
# The valley runs diagonally, and the search can move only across the map or up it. Each move soon
# meets the valley's side, and has to turn.
#
# And the valley is diagonal because every area is positive. Raising the slope lifts *all* the
# predictions, just as raising the intercept does, so each parameter keeps doing part of the
# other's job. We can measure how much. By our two formulas, an intercept that is too low by $d$
# makes the slope too high by $d\,\bar x / \overline{x^2}$, which leaves the next intercept too low
# by $d\,(\bar x)^2 / \overline{x^2}$. That fraction is the square of the mean over the mean of the
# squares.

# %%
print("share of the gap that each cycle leaves:", (gaps[1:5] / gaps[:4]).round(3))
print(f"by the formula: {x.mean() ** 2 / np.mean(x**2):.3f}")

# %% [markdown]
# Each cycle leaves 82% of the gap. The formula also suggests a cure: if $\bar x$ were zero, it
# would leave none. We can arrange that by subtracting the mean from every area, which is called
# **centring**. The slope then tilts the line about the average house, like a see-saw, and the
# intercept alone sets its height.

# %%
centred = lc.cyclic_search(x - x.mean(), y)
height, slope = centred.params
print(f"{centred.status} after {centred.steps // 2} cycle")
print(f"m = {slope:.4f}   c = {height - slope * x.mean():,.2f}")

# %% [markdown]
# One cycle. (The centred line is $\hat y = m(x - \bar x) + \text{height}$, so we multiplied out to
# get $c$.) The houses are the same; only the shape of the bowl has changed. Remember this trick,
# because the next lesson depends on it.
#
# ## Why not try everything?
#
# To draw the map, we scored a whole grid of slopes and intercepts. Why not simply pick the lowest?
# With two parameters you can. But each new column brings a slope of its own, and each of its
# values has to be tried with every combination of the others. Allow a modest 100 values for each
# parameter, and a computer that scores a billion models a second.

# %%
for columns in [2, 4, 6, 8]:
    models = 100 ** (columns + 1)  # a slope for each column, and the intercept
    seconds = models / 1_000_000_000
    days = seconds / (24 * 60 * 60)
    print(f"{columns} columns: {models:25,} models {seconds:15,.10g} seconds {days:10,.1f} days")

# %% [markdown]
# Six columns take over a day. Eight, which we will use in lesson 06, take 11,574 days: over thirty
# years, for a rough answer. A useful search has to skip nearly all of the map, by using what it
# has learned to choose where to look next.
#
# ## The scoreboard
#
# For the fair test we go back to all the training sales, at their true prices.

# %%
train, test = lc.split(sales, by="id")
formula = lc.fit_ols(train["sqft_living"], train["price"]).predict(test)
searched = lc.cyclic_search(train["sqft_living"], train["price"]).predict(test)
print("largest difference between their predictions:", lc.dollars((formula - searched).abs().max()))

board = lc.scoreboard(4, {"One line, by formula": formula, "One line, by cyclic search": searched})
plots.show(plots.scoreboard(board), "Same answer, new method: the search finds the formula's line")

# %% [markdown]
# No new record, and there could not have been one. The bowl has one bottom, and every sound method
# ends there, at lesson 03's single line on area. **The model, the data and the cost decide the
# answer; the search decides only how we get to it.**
#
# What we have gained is a method that outlives the formula. Our first trials needed nothing but a
# way to score a line, and would have run just as well with MAE as the cost, for which there is no
# such formula. The cyclic search itself is how lesson 12 fits the *lasso*, a relative of least
# squares.
#
# ## Recap
#
# - The **loss** scores one row. The **cost** $J(m, c)$ is the mean loss, seen as depending on the
#   parameters. Each point on a cost curve or a **contour** map is a whole line.
# - The cost of a linear regression is **convex**, so a local minimum is the global one.
# - The **cyclic search** improves one parameter at a time. It zigzags when parameters can do each
#   other's job, and **centring** the input cures that for a line.
# - Slow progress is not arrival. Watch the parameters, and not only the cost.
# - A grid multiplies in size with each new column, and is soon out of reach.
#
# **Practise:** [the exercises for this lesson](exercises/04_cost_curves.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [05 · Gradient descent](05_gradient_descent.ipynb), where we feel which way the ground
# slopes, and move every parameter at once.
