# %% [markdown]
# # 05d · Mini-batches and momentum
#
# *Part 4 of 4. About 20 minutes. Optional.*
#
# **Where we are.** In [part 3](05c_learning_rate_and_scaling.ipynb), gradient descent found the
# best line for all 21,613 sales. It took about a hundred steps, and each step used every row. With
# a hundred million sales, that would be very slow. **Can we price houses almost as well, with much
# less work?**
#
# This part shows two ideas that are used to train very large models. No later lesson needs them.
#
# By the end of this part you will be able to:
#
# - estimate a gradient from a few rows;
# - say what the size of a batch changes;
# - use momentum to move faster along a valley.
#
# We load the capped prices, and standardise the areas.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
capped = sales["price"].clip(upper=1_129_575)
x, y = sales["sqft_living"].to_numpy(), capped.to_numpy()
z = (x - x.mean()) / x.std()


# %%
def gradients(x, y, m, c):
    e = y - (m * x + c)
    return -2 * np.mean(x * e), -2 * np.mean(e)


# %% [markdown]
# ## Mini-batches
#
# Each derivative is a mean over the rows. To estimate a mean, we do not need all the rows. A few
# that are chosen at random will give a rough answer. Such a small group of rows is called a
# **batch**, or a **mini-batch**.
#
# Let us try it at the start of a descent, where $m=0$ and $c=0$. `rows` holds 32 random row
# numbers, and `z[rows]` picks the values in those rows.

# %%
dm, dc = gradients(z, y, 0, 0)
print(f"all the rows: dm = {dm:,.0f}   dc = {dc:,.0f}")
random = np.random.default_rng(0)
for batch in range(1, 5):
    rows = random.integers(0, len(z), 32)
    dm, dc = gradients(z[rows], y[rows], 0, 0)
    print(f"batch {batch}:      dm = {dm:,.0f}   dc = {dc:,.0f}")

# %% [markdown]
# No batch gives the exact gradient. Their values of `dm` differ a lot, and the first even has the
# wrong sign. But all four say that the intercept must rise, which is the largest problem with this
# line. And they read only 32 rows each.
#
# The errors go both ways, so over many steps they mostly cancel. A larger batch has smaller errors,
# but the gain is slow. To make the typical error half as large, we need four times as many rows. So
# many rough steps are often a better use of time than one exact step.
#
# **Your turn.** Use the last batch, which is still in `rows`. Find the mean of its prices. How near
# is it to the mean of all the prices, about \$512,000?

# %%
batch_mean = ...
lc.check("05.batch_mean", batch_mean)

# %% [markdown]
# So we can use a new batch for each step. This is **stochastic gradient descent**, or SGD.
# "Stochastic" means random.
#
# In practice, we put the rows in a random order, and cut them into batches. Then each row is used
# once before any row is used twice. One pass through all the rows is an **epoch**.

# %%
lc.ask("05.steps_in_an_epoch")

# %% [markdown]
# `lc.gradient_descent` does this when we give it a `batch_size`. Here are 60 steps with all the
# rows, and 60 steps with batches of 32.

# %%
for size in [len(z), 32]:
    run = lc.gradient_descent(z, y, 0.1, max_steps=60, batch_size=size)
    print(f"rows used: {60 * size:,}   RMSE {lc.dollars(np.sqrt(run.costs[-1]))}")

# %% [markdown]
# The batches come within \$500 of the other RMSE, and they use only 1,920 rows. That is less than a
# tenth of one epoch.
#
# ### Try it: how small a batch?
#
# The black path below uses all the rows for each step. The orange path uses batches.

# %%
lc.ask("05.batch_of_one")

# %%
lc.experiments.batch_size()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# It moves the right way, but it never settles. Even at the bottom of the bowl, each batch has a
# best line of its own, and pulls towards it.
#
# There are two ways to reduce this noise. A larger batch needs more rows, and a lower rate needs
# more steps. At a rate of 0.1, batches of 4 are up to \$9,567 above the lowest RMSE in their last
# ten steps. For batches of 256 it is only \$287. Batches of 32 at a rate of 0.05 reach the goal.
#
# </details>
#
# People often use both a high rate and a low one. They start high, to get near the bottom quickly.
# Then they lower the rate little by little, so that the descent can settle.
#
# ## Momentum
#
# The second idea helps in a long valley. There, the steep sides allow only a small learning rate,
# so the steps along the floor are short. But those short steps all point the same way. A ball that
# rolled down such a floor would gain speed.
#
# We can copy the ball. Let each step keep a share $\beta$ ("beta") of the step before it. This is
# called **momentum**:
#
# $$\text{step}\leftarrow\beta\times\text{step}-\alpha\times\text{derivative}$$
#
# $$\text{parameter}\leftarrow\text{parameter}+\text{step}$$
#
# With $\beta=0$, this is ordinary gradient descent. A common choice is $\beta=0.9$. It must be
# below 1, or the old steps would never get smaller, and the ball would never stop.
#
# Try it by hand, with $\alpha=0.1$ and $\beta=0.9$. Suppose that the derivative is always −100, as
# on a straight slope. Ordinary descent would move by 10 each time. With momentum, the first step is
# also 10, because there is no earlier step. The second is $0.9\times10+10=19$.

# %%
lc.ask("05.third_step")

# %% [markdown]
# Now compare two directions. Along the valley, the derivative keeps its sign. Across the valley,
# suppose that it changes sign at every step, as it does in a zigzag.

# %%
along, across, sign = 0, 0, 1
for _ in range(100):
    along = 0.9 * along - 0.1 * -100
    across = 0.9 * across - 0.1 * -100 * sign
    sign = -sign
print(f"length of step 100:  along {abs(along):.1f}   across {abs(across):.1f}")

# %% [markdown]
# Without momentum, both steps would have a length of 10. With it, the pushes along the valley add
# up, and that step becomes ten times as long. The pushes across the valley partly cancel, and that
# step becomes about half as long.
#
# To see this on real sales, we need a valley. So we take the first 30 areas in thousands of square
# feet, and do not centre them. Both runs have the same start, the same rate and 50 steps.

# %%
few_x, few_y = x[:30] / 1000, capped.head(30)  # x[:30] is the first 30 values
start = (400_000, -100_000)  # the intercept, and the slope
plain = lc.gradient_descent(few_x, few_y, 0.02, max_steps=50, start=start)
rolling = lc.gradient_descent(few_x, few_y, 0.02, max_steps=50, start=start, momentum=0.9)
print("RMSE without momentum:", lc.dollars(np.sqrt(plain.costs[-1])))
print("RMSE with momentum:   ", lc.dollars(np.sqrt(rolling.costs[-1])))

# %%
# Draw: both paths on the contour map.
ax = plots.cost_contours(few_x, few_y, (-1.5e5, 3.5e5), (-1e5, 5.5e5), heights=False)
plots.search_path(plain.path, ax, "Start", plots.ZERO)
plots.search_path(rolling.path, ax)
ax.set(title="Momentum 0.9 (orange), none (black)", xlabel="Slope ($ per 1,000 sq ft)")
alt = "Momentum swings across the valley and ends near the bottom. Plain descent ends far away."
plots.show(ax, "With momentum, the same number of steps goes further", alt=alt)

# %% [markdown]
# After 50 steps, ordinary descent is still far up the valley. The run with momentum is almost at
# the star. But look at its wide swings. Like a real ball, it cannot turn or stop quickly. So its
# cost can rise for a few steps, even when the run will converge.
#
# Momentum does not change where the bottom is. And it does not replace standardising, which removes
# this valley completely. It helps when there are many inputs, and some valleys remain.
#
# ## Recap
#
# - A gradient is a mean, so a random **batch** of rows can estimate it.
# - **Stochastic gradient descent** uses a new batch for each step. Small batches are quick, but
#   noisy.
# - An **epoch** is one pass through all the rows.
# - **Momentum** keeps a share of the last step, and so gains speed along a valley.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [06 · Multiple regression](06_multiple_regression.ipynb), where the line gets many
# columns, and the error falls again.
