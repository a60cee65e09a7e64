# %% [markdown]
# # 04b · The cyclic search
#
# *Part 2 of 2. About 30 minutes.*
#
# **Where we are.** In [part 1](04_cost_curves.ipynb) we held the intercept at 0, and found the best
# slope for 30 sales: 234.3. Then we held that slope, and found the best intercept: 10,251. But the
# intercept has now changed, so the slope may no longer be the best. **If we keep taking turns, will
# we reach the best line?**
#
# By the end of this part you will be able to:
#
# - find the best line by improving one parameter at a time;
# - tell a search that has arrived from one that has only slowed down;
# - make that search much faster, by centring the input.
#
# We load the same 30 sales, with their capped prices.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
first = sales.head(30)
capped = first["price"].clip(upper=1_129_575)
x, y = first["sqft_living"].to_numpy(), capped.to_numpy()

# %% [markdown]
# ## A formula for each move
#
# Each move in part 1 took thousands of trials. Algebra is quicker. Lesson 03 found the best
# intercept for a given slope: $c=\bar y-m\bar x$. Now we need the best slope for a given intercept.
#
# **Step 1.** Write one residual as $(y-c)-mx$, and square it:
#
# $$e^2=(y-c)^2-2m\,x(y-c)+m^2x^2$$
#
# **Step 2.** Take the mean over the rows. A bar over something means its mean. The three means do
# not contain $m$, so we give them short names:
#
# $$J=C-2Bm+Am^2$$
#
# $$A=\overline{x^2}\qquad B=\overline{x(y-c)}\qquad C=\overline{(y-c)^2}$$
#
# **Step 3.** Find a square that has the same two $m$ terms. This is called *completing the square*:
#
# $$A\left(m-\frac{B}{A}\right)^2=A\left(m^2-\frac{2Bm}{A}+\frac{B^2}{A^2}\right)
#   =Am^2-2Bm+\frac{B^2}{A}$$
#
# **Step 4.** That has $B^2/A$ where $J$ has $C$. So subtract the one, and add the other:
#
# $$J=A\left(m-\frac{B}{A}\right)^2-\frac{B^2}{A}+C$$
#
# Only the square contains $m$, and a square is never below zero. So the cost is lowest when the
# square is zero:
#
# $$m=\frac{B}{A}=\frac{\overline{x(y-c)}}{\overline{x^2}}$$
#
# Our two houses have $x$ = 1 and 3, and $y$ = 300 and 700. With $c=0$, we get
# $B=(1\times300+3\times700)/2=1{,}200$ and $A=(1+9)/2=5$. The best slope is 240. The best intercept
# for that slope is $500-240\times2=20$.

# %%
lc.ask("04.second_slope")


# %%
def best_slope(x, y, c):
    return np.mean(x * (y - c)) / np.mean(x**2)


def best_intercept(x, y, m):
    return y.mean() - m * x.mean()


# %% [markdown]
# ## The cyclic search
#
# 1. Hold $c$ fixed, and find the best $m$.
# 2. Hold that **new** $m$ fixed, and find the best $c$.
# 3. Repeat.
#
# One round is a **cycle**. The method is the **cyclic search**, also called **coordinate descent**.
# No move can raise the cost, because staying in the same place is always one of the choices.
#
# At first we round as our trials did. `round(number, 1)` keeps one decimal place, and
# `round(number)` keeps none.

# %%
c = 0
for cycle in range(1, 7):
    m = round(best_slope(x, y, c), 1)
    c = round(best_intercept(x, y, m))
    print(f"cycle {cycle}   m = {m}   c = {c:,.0f}   RMSE {lc.dollars(lc.rmse(y, m * x + c))}")

# %% [markdown]
# The first cycle matches our trials. In the sixth, the RMSE improves by less than \$100. It is easy
# to believe that the search has finished.
#
# ### Try it: step through the cycles
#
# The picture shows a small part of the contour map, and starts where our loop ended. Press **Step**
# for one more move, or take the slider back to 0 and press **Play**.

# %%
lc.ask("04.cycles_to_go")

# %%
lc.experiments.step_through_cycles()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# It takes fifteen more cycles. They raise the intercept by over \$16,000, and lower the RMSE by
# only \$198. The moves get shorter and shorter. In cycle 25 our rounding removes the move
# completely, and the search stops \$346 from the best intercept.
#
# </details>
#
# ### Slow is not the same as finished
#
# After six cycles we had $\hat y=219x+39{,}428$. Compare that with the exact answer from
# `lc.fit_ols`. Its `params` holds the intercept first, and then the slope.

# %%
best_c, best_m = lc.fit_ols(x, y).params
ours, lowest = lc.mse(y, m * x + c), lc.mse(y, best_m * x + best_c)
print(f"least squares: m = {best_m:.4f}   c = {best_c:,.2f}")
print(f"its cost is lower by {100 * (1 - lowest / ours):.2f}%")
print("5,000 sq ft:", lc.dollars(m * 5000 + c), "against", lc.dollars(best_m * 5000 + best_c))

# %% [markdown]
# The best cost is only 0.24% below ours. But our intercept is \$17,000 too low, and we price a
# large house \$27,000 above the best line. The floor of the valley is almost level, so a point far
# from the bottom is only a little higher. **When the cost has almost stopped falling, the
# parameters may still be far from their best values.**
#
# So watch the parameters too. This time we do not round, and we go on until the intercept is right
# to a dollar. A `while` loop repeats as long as its condition is true, and `abs` removes a sign.

# %%
c, gaps = 0, []
while abs(best_c - c) >= 1:
    m = best_slope(x, y, c)
    c = best_intercept(x, y, m)
    gaps.append(best_c - c)
print(f"{len(gaps)} cycles: m = {m:.2f}   c = {c:,.2f}")

# %% [markdown]
# A search that settles on the answer has **converged**. This one does, but it needs 55 cycles.
#
# ## Why it zigzags
#
# The valley is diagonal, and the search can move only across the map or up it. So each move soon
# meets the side of the valley, and the path is a **zigzag**.
#
# The valley is diagonal because every area is positive. A larger slope lifts *all* the predictions,
# and so does a larger intercept. Each parameter can do part of the other's job. Our two formulas
# show how much:
#
# 1. Suppose that $c$ is too low by a gap $d$. Then every $y-c$ is too high by $d$.
# 2. So $B$, the mean of $x(y-c)$, is too high by $d\bar x$.
# 3. So the slope $B/A$ is too high by $d\bar x/A$.
# 4. The next intercept is $\bar y-m\bar x$. So it is too low by $\bar x$ times that:
#    $d(\bar x)^2/A$.
#
# Each cycle multiplies the gap by $(\bar x)^2/A$, where $A$ is the mean of the squared areas.
#
# **Your turn.** Calculate this number for the areas in `x`.

# %%
share_left = ...
lc.check("04.share_left", share_left)

# %% [markdown]
# Compare your answer with the gaps that our loop saved.

# %%
for i in range(3):
    print(f"gap {gaps[i]:,.0f}, then {gaps[i + 1]:,.0f}: share {gaps[i + 1] / gaps[i]:.3f}")

# %% [markdown]
# Each cycle leaves 82% of the gap. But if $\bar x$ were zero, it would leave nothing. We can make
# that true by subtracting the mean from every area. This is called **centring**.
#
# The centred line is $\hat y=m(x-\bar x)+h$, where $h$ is the price of a house of average size.
# Multiplied out, it is $mx+(h-m\bar x)$. So the usual intercept is $c=h-m\bar x$.

# %%
centred = x - x.mean()
m = best_slope(centred, y, 0)
h = best_intercept(centred, y, m)
print(f"one cycle: m = {m:.4f}   c = {h - m * x.mean():,.2f}")

# %%
# Draw: the search before and after centring.
left, right = plots.panels(2, height=3.6, sharey=True)
for ax, areas, name in [(left, x, "Areas as they are"), (right, centred, "Centred areas")]:
    plots.cost_contours(areas, capped, (0, 520), (-320_000, 700_000), ax, heights=False)
    search = lc.cyclic_search(areas, y, start=(-200_000, 60))
    plots.search_path(search.path, ax, "Start").set_title(name)
right.set_ylabel("")
alt = "On the left, a path zigzags along a diagonal valley. On the right, two moves reach the star."
plots.show(left, "After centring, one cycle reaches the bottom", alt=alt)

# %% [markdown]
# One cycle gives the exact answer. The houses are the same, but the valley is no longer diagonal.
# Lesson 05 uses this idea again.

# %%
lc.ask("04.usual_intercept")

# %% [markdown]
# ## Why not try everything?
#
# To draw the map, we scored a whole **grid** of slopes and intercepts. Why not simply pick the
# lowest? With 100 values for each of two parameters, that is only $100\times100$ models. But each
# new column has its own slope, and so multiplies the work by 100. Suppose that we score a billion
# models a second.

# %%
for columns in [4, 6, 8]:
    models = 100 ** (columns + 1)  # a slope for each column, and the intercept
    seconds = models / 1_000_000_000
    print(f"{columns} columns: {seconds:,.0f} seconds, or {seconds / (24 * 60 * 60):,.1f} days")

# %% [markdown]
# Lesson 06 uses eight columns. A grid would take over thirty years, so a useful search must skip
# nearly all of the map.
#
# ## The scoreboard
#
# For the fair test we use all the training sales, at their true prices. `lc.cyclic_search` runs our
# loop until the ground is level in both directions. (Given a whole table, `predict` picks its input
# column by name, and ignores the rest.)

# %%
train, test = lc.split(sales, by="id")
formula = lc.fit_ols(train["sqft_living"], train["price"]).predict(test)
searched = lc.cyclic_search(train["sqft_living"], train["price"]).predict(test)
print("largest difference:", lc.dollars(np.abs(formula - searched).max()))
board = lc.scoreboard(4, {"One line, by formula": formula, "One line, by cyclic search": searched})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "Same answer, new method: the search finds the formula's line")

# %% [markdown]
# The two methods give the same line, because the bowl has only one bottom. This line knows only the
# area, so it is behind the models that know the grade. **The model, the data and the cost decide
# the answer. The search decides only how we reach it.** But a search also works where there is no
# formula. Lesson 12 uses this one for such a model.
#
# ## Recap
#
# - The **cyclic search** improves one parameter at a time, and always uses the newest values.
# - It zigzags when parameters can do each other's job. For a line, **centring** fixes that.
# - A slow search may not have **converged**. Watch the parameters, and not only the cost.
# - A **grid** is soon too large, because each new column multiplies its size.
#
# **Practise:** [the exercises for this lesson](exercises/04_cost_curves.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [05 · Gradient descent](05_gradient_descent.ipynb), where we find which way is downhill,
# and move every parameter at once.
