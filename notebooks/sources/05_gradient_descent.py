# %% [markdown]
# # 05 · Gradient descent
#
# *Part 1 of 4. About 25 minutes.*
#
# **Where we are.** In lesson 04 the cost was a bowl, and the best line was at the bottom. The
# cyclic search needed a formula for each move, and most models have none. **Can the misses
# themselves tell us how to price houses better?**
#
# Imagine that you stand on the side of the bowl in thick fog. You cannot see the bottom, but you
# can feel which way the ground goes down. You take a step that way, and feel again. This is
# **gradient descent**, the method that trains nearly every neural network.
#
# This part is about feeling the ground. It uses a little **calculus**, the mathematics of change.
# We start from the beginning, so you need only algebra. The
# [mathematics primer](00e_mathematics_primer.ipynb) has more practice with slopes.
#
# By the end of this part you will be able to:
#
# - measure a derivative, and say what its sign means;
# - use the chain rule;
# - calculate which way is downhill for a line's slope and intercept, and check your answer.
#
# Here again are our two houses, in thousands of square feet and thousands of dollars.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

x, y = np.array([1, 3]), np.array([300, 700])


def cost(x, y, m, c):
    return np.mean((y - (m * x + c)) ** 2)


# %% [markdown]
# ## Which way is down?
#
# Hold $c$ at 0, and stand at $m=100$. The residuals are 200 and 400, so the cost is 100,000. Now
# raise $m$ by 10. The residuals become 190 and 370, and the cost is 86,500. So the cost changed by
# −13,500 when $m$ changed by 10. That is a **rate** of −1,350 for each unit of $m$.
#
# In general, we change $m$ by a small amount $h$, and divide:
#
# $$\text{rate}=\frac{\text{new cost}-\text{old cost}}{h}$$
#
# The ground is curved, so the rate depends a little on $h$. We want the rate exactly where we
# stand. So we make $h$ smaller and smaller.

# %%
for h in [10, 1, 0.1, 0.001]:
    change = cost(x, y, 100 + h, 0) - cost(x, y, 100, 0)
    print(f"h = {h}:  the cost changes by {change:,.2f}, so the rate is {change / h:,.1f}")

# %% [markdown]
# The rate gets closer and closer to −1,400. That number is the **derivative** of the cost at
# $m=100$. It says that just here, the cost falls 1,400 times as fast as $m$ rises.
#
# **Your turn.** Estimate the derivative at $m=400$, with $c=0$. Use `cost` twice, with a change of
# 0.001.

# %%
rate_at_400 = ...
lc.check("05.rate_at_400", rate_at_400)

# %% [markdown]
# In a picture, the derivative is the slope of the **tangent**. That is the straight line that
# touches the curve at one point, and has the same direction there. Take care: we now have two
# slopes. One is $m$, the slope of our line through the houses. The other is the derivative, the
# slope of the cost curve.

# %%
# Draw: the cost curve, with its tangent at three points.
slopes = np.arange(0, 481)
ax = plots.cost_curve(slopes, [cost(x, y, s, 0) for s in slopes], name="Slope m", lowest=False)
for at, advice in [(100, "Negative: raise m"), (240, "Zero: stay"), (400, "Positive: lower m")]:
    J = cost(x, y, at, 0)
    plots.tangent(at, J, (cost(x, y, at + 0.001, 0) - J) / 0.001, 55, ax)
    plots.label(ax, advice, (at, J), offset=(8 * np.sign(240 - at), 9))
alt = "On a U-shaped curve, the tangent falls at m = 100, is level at 240 and rises at 400."
plots.show(ax, "The sign of the derivative says which way to go", alt=alt)

# %% [markdown]
# On the left, the derivative is negative, and we should raise $m$. On the right, it is positive,
# and we should lower $m$. So one rule covers both sides: **move against the sign of the
# derivative**.
#
# Its size helps too. It is large when we are far from the bottom, and zero at the bottom.
#
# ## Two rules of calculus
#
# To measure a derivative in this way, we must score all the rows again for every parameter. A
# formula is quicker. We need only two rules to find it.
#
# ### The derivative of a square
#
# Take a number $e$, and raise it by $h$. How much does its square change?
#
# $$(e+h)^2-e^2=e^2+2eh+h^2-e^2=2eh+h^2$$
#
# Divide that change by $h$, to get the rate:
#
# $$\frac{2eh+h^2}{h}=2e+h$$
#
# As $h$ gets close to zero, only $2e$ is left. So **the derivative of $e^2$ is $2e$**. Try it at
# $e=5$, where the derivative is 10. Raising $e$ by 0.01 should raise its square by about
# $10\times0.01=0.1$. And $5.01^2$ is 25.1001.

# %%
lc.ask("05.square_of_a_negative")

# %% [markdown]
# ### The chain rule
#
# Suppose that each extra room adds 200 square feet to a house, and each square foot adds 300
# dollars to its price. Then each room adds $200\times300=60{,}000$ dollars.
#
# The rooms change the area, and the area changes the price. That is a chain with two links. The
# **chain rule** says that **along a chain, the rates multiply**.

# %%
lc.ask("05.two_links")

# %% [markdown]
# ## A formula for the gradient
#
# Our cost has a chain too. The slope $m$ changes the residual $e=y-(mx+c)$, and the residual
# changes the loss $e^2$. Follow it for the larger house, at $m=100$ and $c=0$. That house has $x=3$
# and $e=400$.
#
# | Link | Rate | This house |
# |:--|:--|--:|
# | Raise $m$ by 1. The prediction rises by $x$, so $e$ falls by $x$ | $-x$ | −3 |
# | The loss $e^2$ changes $2e$ times as fast as $e$ | $2e$ | 800 |
# | The whole chain, from $m$ to the loss | $-2xe$ | −2,400 |
#
# The smaller house has $x=1$ and $e=200$, so its rate is $-2\times1\times200=-400$.
#
# The cost is the mean of the two losses. If one loss falls by 2,400 and the other by 400, their
# mean falls by 1,400. So the derivative of the cost is the mean of the two rates, −1,400. That is
# exactly what we measured at the start.
#
# The intercept $c$ has a chain of its own. Only the first link is different.

# %%
lc.ask("05.intercept_chain")

# %% [markdown]
# Raising $c$ by 1 lowers every residual by 1. So the first link is $-1$, and the rate for one house
# is $-2e$. Taking the mean over $n$ rows gives our two formulas:
#
# $$\frac{\partial J}{\partial m}=-\frac{2}{n}\sum_{i=1}^{n}x_ie_i\qquad\qquad
#   \frac{\partial J}{\partial c}=-\frac{2}{n}\sum_{i=1}^{n}e_i$$
#
# Read $\partial J/\partial m$ as one symbol, and say "d J by d m". It means the derivative of the
# cost $J$ when $m$ changes and $c$ is held fixed. It is called a **partial derivative**. The two
# partial derivatives together are the **gradient**.
#
# The second formula agrees with common sense. If the residuals are positive on average, our guesses
# are too low. The derivative is then negative, and our rule says to raise $c$.
#
# In code we call the two derivatives `dm` and `dc`. The function returns both, with a comma between
# them.


# %%
def gradients(x, y, m, c):
    e = y - (m * x + c)
    return -2 * np.mean(x * e), -2 * np.mean(e)


dm, dc = gradients(x, y, 100, 0)
print(f"by formula: dm = {dm:.2f}   dc = {dc:.2f}")

# %% [markdown]
# ## Check the formula
#
# It is easy to lose a minus sign, a 2 or an $x$ in such a formula. Python will not warn you. So
# **always compare a gradient with a measured rate**. This is called a **gradient check**.
#
# The measurement is more accurate if we look a little to each side: at $m+h$ and at $m-h$. Those
# two points are $2h$ apart, so we divide by $2h$.

# %%
m, c, h = 100, 0, 0.001
dm = (cost(x, y, m + h, c) - cost(x, y, m - h, c)) / (2 * h)
dc = (cost(x, y, m, c + h) - cost(x, y, m, c - h)) / (2 * h)
print(f"measured:   dm = {dm:.2f}   dc = {dc:.2f}")

# %% [markdown]
# They agree. Both derivatives are negative, so we should raise both the slope and the intercept. We
# found that from the residuals alone, without trying any other line.
#
# ## Recap
#
# - A **derivative** is the rate at which one thing changes with another. It is the slope of the
#   **tangent**.
# - To lower the cost, move each parameter against the sign of its derivative.
# - The derivative of $e^2$ is $2e$. By the **chain rule**, rates along a chain multiply.
# - The **gradient** holds one **partial derivative** for each parameter. Check it by measuring.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [05b · Six small functions](05b_six_small_functions.ipynb). We know which way is down.
# Now we take the steps.
