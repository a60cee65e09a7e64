# %% [markdown]
# # 05b · Six small functions
#
# *Part 2 of 4. About 30 minutes.*
#
# **Where we are.** In [part 1](05_gradient_descent.ipynb) we found the gradient: one derivative for
# the slope, and one for the intercept. Each says which way its parameter should move. **Can a loop
# of small steps find the best line, and how will we know that it has?**
#
# By the end of this part you will be able to:
#
# - write gradient descent as six small functions;
# - say whether a run has converged, diverged or only run out of steps;
# - test a descent in ways that find its bugs.
#
# You already know three of the six functions.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

two_x, two_y = np.array([1, 3]), np.array([300, 700])


# %%
def predict(x, m, c):
    return m * x + c


def cost(x, y, m, c):
    return np.mean((y - predict(x, m, c)) ** 2)


def gradients(x, y, m, c):
    e = y - predict(x, m, c)
    return -2 * np.mean(x * e), -2 * np.mean(e)


# %% [markdown]
# ## Taking steps
#
# A step moves each parameter against its own derivative. The **learning rate** $\alpha$ ("alpha")
# sets how far, and we choose it. The arrow means "becomes":
#
# $$m\leftarrow m-\alpha\frac{\partial J}{\partial m}\qquad\qquad
#   c\leftarrow c-\alpha\frac{\partial J}{\partial c}$$
#
# We calculate **both derivatives first**, and only then move. (The cyclic search was different: its
# second move used the new slope.)
#
# Start at $m=c=0$, where the residuals of our two houses are 300 and 700. The derivative for the
# slope is $-\frac{2}{2}(1\times300+3\times700)=-2{,}400$. With $\alpha=0.1$, the new slope is
# $0-0.1\times(-2{,}400)=240$.

# %%
lc.ask("05.first_intercept")


# %%
def update(m, c, dm, dc, learning_rate):
    return m - learning_rate * dm, c - learning_rate * dc


# %%
m, c = 0, 0
for step in [1, 2, 3]:
    dm, dc = gradients(two_x, two_y, m, c)
    m, c = update(m, c, dm, dc, 0.1)
    print(f"step {step}   m = {m:.1f}   c = {c:.1f}   cost {cost(two_x, two_y, m, c):,.0f}")

# %% [markdown]
# The cost falls quickly. The line through both houses has $m=200$ and $c=100$, and we are already
# near it. The steps get shorter by themselves, because the derivatives get smaller near the bottom.
#
# **Your turn.** Step 3 ended at $m=206.4$ and $c=87.2$. Find the derivative for the **slope**
# there. `gradients` returns a pair, and `[0]` after the call picks the first of them.

# %%
next_dm = ...
lc.check("05.next_dm", next_dm)

# %% [markdown]
# ## Starting and stopping
#
# To **initialise** is to choose the starting line. Three starts are common: zeros, small random
# numbers, and an almost flat line at the mean price. `.normal()` gives a random number that is
# usually between −2 and 2, and most often near 0.


# %%
def initialise(y, how):
    if how == "zeros":
        return 0, 0
    if how == "random":
        random = np.random.default_rng(0)
        return random.normal(), random.normal()
    return 0.1, y.mean()


# %% [markdown]
# A run can end in three ways, and it must tell us which:
#
# - It has **converged** when the ground is level. Both derivatives are then closer to zero than a
#   small number, the **tolerance**.
# - It has **diverged** when the cost is higher than at the start. Its steps are too long: each one
#   crosses the valley, and ends higher on the other side.
# - Or it has used all the steps that we allowed.
#
# In the first line below, `max_steps=10_000` gives a **default value**, which Python uses unless we
# give another. `costs[-1]` is the last item of the list. A `return` ends the function at once, even
# inside a loop.


# %%
def run(x, y, m, c, learning_rate, max_steps=10_000, tolerance=0.000001):
    costs = [cost(x, y, m, c)]
    for _ in range(max_steps):  # _ is the usual name for a value that we do not use
        dm, dc = gradients(x, y, m, c)
        if abs(dm) < tolerance and abs(dc) < tolerance:
            return m, c, costs, "converged"
        m, c = update(m, c, dm, dc, learning_rate)
        costs.append(cost(x, y, m, c))
        if costs[-1] > costs[0]:
            return m, c, costs, "diverged"
    return m, c, costs, "max_steps"


# %% [markdown]
# That is all six. One more function prints the four results of a run.


# %%
def report(result):
    m, c, costs, status = result
    print(f"m = {m:,.4f}   c = {c:,.4f}   {status} at step {len(costs) - 1}")


report(run(two_x, two_y, 0, 0, 0.1))

# %% [markdown]
# ### A stopping rule that is wrong
#
# Many tutorials use another rule: "the run has converged when the old cost minus the new cost is
# below 0.01". Let us try that rule with a learning rate of 0.5.

# %%
old = cost(two_x, two_y, 0, 0)
dm, dc = gradients(two_x, two_y, 0, 0)
m, c = update(0, 0, dm, dc, 0.5)
new = cost(two_x, two_y, m, c)
print(f"old cost {old:,.0f}   new cost {new:,.0f}")

# %%
lc.ask("05.rising_cost")

# %%
print("that rule says 'converged':", old - new < 0.01)
report(run(two_x, two_y, 0, 0, 0.5))

# %% [markdown]
# When the cost *rises*, the difference is negative, and so it is below 0.01. The rule reports a
# failure as a success. `abs(old - new)` would fix that. But tiny steps also make tiny changes, so
# the rule could still stop a slow run too soon. Test the gradient, and test separately for a rise,
# as `run` does.
#
# ## Test it where you know the answer
#
# Before you trust new code with real data, give it a problem that you made yourself. Here are 100
# points where $y$ is $x$ plus random noise. So the slope should be near 1, and the intercept
# near 0. `.uniform(-10, 10, 100)` gives 100 random numbers, spread evenly from −10 to 10.

# %%
random = np.random.default_rng(0)
made_x = random.uniform(-10, 10, 100)
made_y = made_x + random.normal(size=100)
for how in ["zeros", "random", "mean"]:
    m, c = initialise(made_y, how)
    report(run(made_x, made_y, m, c, 0.001))
best_c, best_m = lc.fit_ols(made_x, made_y).params
print(f"m = {best_m:.4f}   c = {best_c:.4f}   by least squares")

# %%
# Draw: the line after 0, 5, 15 and 100 steps.
ax = plots.name_axes(plots.scatter(made_x, made_y), "x", "y")
for count in [0, 5, 15, 100]:
    slope, intercept, _, _ = run(made_x, made_y, 0, 0, 0.001, max_steps=count)
    color = plots.MODEL if count == 100 else plots.MUTED
    plots.line(slope, intercept, ax, f"{count} steps", color, span=(-10, 10.5))
ax.set_xlim(-11, 13.5)
alt = "Four lines, from flat at 0 steps to a line through the dots at 100 steps."
plots.show(ax, "Step by step, the line turns from flat towards the points", alt=alt)

# %% [markdown]
# All three starts reach the least squares line, because a convex bowl has only one bottom. The line
# is not exactly $y=x$, because it fits the noise in these points too.
#
# But there is a fourth start, which makes a useless test. Let us break the descent, with a learning
# rate of zero. Then we start it at the true slope, and far from it.

# %%
report(run(made_x, made_y, 1, 0, learning_rate=0, max_steps=100))
report(run(made_x, made_y, -3, 0, learning_rate=0, max_steps=100))

# %% [markdown]
# The first run "finds" the true slope without ever moving. **Starting at the answer proves
# nothing.** Start far away, and read how the run ended.
#
# ## A right answer from wrong code
#
# Some people add up the gradient in a loop over the rows. This version has a bug. (`dm += 5` is
# short for `dm = dm + 5`.)

# %%
m, c, dm, dc = 0, 0, 0, 0
for step in range(1, 501):
    for i in range(2):
        e = two_y[i] - predict(two_x[i], m, c)
        dm += -2 * two_x[i] * e
        dc += -2 * e
    dm, dc = dm / 2, dc / 2
    m, c = update(m, c, dm, dc, 0.1)
    if step in [1, 2, 500]:
        print(f"step {step}   m = {m:.1f}   c = {c:.1f}")

# %% [markdown]
# It ends on the perfect line, and even its first step is right. But earlier, our second step went
# to $m=200$ and $c=84$. The bug is that `dm` and `dc` are **never reset** to zero. So a part of
# each gradient stays in the next one.
#
# Many wrong gradients are zero in the same place as the right one, and so they can lead to the same
# line. **Check single steps, and check more than one.**
#
# ### Try it: fix a gradient
#
# The function below has a different mistake. Compare it with our `gradients`. The experiment uses
# it on the 30 sales of lesson 04, in thousands, and draws its path beside the right one.


# %%
def my_gradients(x, y, m, c):
    e = y - (m * x + c)
    dm = -2 * np.mean(x) * np.mean(e)
    dc = -2 * np.mean(e)
    return dm, dc


# %%
lc.ask("05.product_of_means")

# %%
lc.experiments.your_gradient(my_gradients)

# %% [markdown]
# Now fix the function, and run its cell and the experiment again. Then break it in your own ways:
# remove the 2, change a sign, or use `np.sum` for `np.mean`.
#
# <details><summary>What happened, and why</summary>
#
# It stops in the wrong place. The formula needs the mean of the products, `np.mean(x * e)`, but
# this is the product of the means. That is zero whenever the residuals average zero, which is true
# for *any* line through the point of means. The descent stops at such a line, and `run` would say
# "converged".
#
# Without the 2, the steps are half as long. With both signs changed, the descent climbs. With sums,
# the steps are 30 times too long, and it diverges.
#
# </details>
#
# ## Recap
#
# - **Gradient descent** subtracts the **learning rate** times each derivative from its parameter.
# - The six functions are `initialise`, `predict`, `cost`, `gradients`, `update` and `run`.
# - A run has **converged** when the gradient is near zero. A rising cost means that it has
#   **diverged**.
# - Test on data that you made, start far from the answer, and check single steps.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [05c · Learning rate and scaling](05c_learning_rate_and_scaling.ipynb). Our code is
# right. On real houses it will still fail, and we will see why.
