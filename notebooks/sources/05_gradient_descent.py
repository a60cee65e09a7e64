# %% [markdown]
# # 05 · Gradient descent
#
# Your line prices houses badly. You may not try thousands of others, and you have no formula for
# the best one. **Can the misses themselves tell you how to price better?**
#
# Picture yourself on the side of lesson 04's bowl, in thick fog. You cannot see the bottom, but you
# can feel the ground tilt. So you step downhill, and feel again. That is **gradient descent**, the
# method that trains nearly every neural network. It takes a little calculus, which we will build
# from nothing.
#
# By the end of this lesson you will be able to:
#
# - work out which way is downhill for each parameter, and check your answer;
# - write gradient descent as six small functions;
# - choose a learning rate, scale an input, and tell whether a run has really converged.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()

# %% [markdown]
# ## Which way is down?
#
# Here again are our two houses, in thousands of square feet and thousands of dollars. The first two
# of our six functions are old friends.

# %%
two_x, two_y = np.array([1, 3]), np.array([300, 700])


def predict(x, m, c):
    return m * x + c


def cost(x, y, m, c):
    return np.mean((y - predict(x, m, c)) ** 2)


# %% [markdown]
# Hold $c$ at 0, and stand at $m = 100$. To feel the tilt, nudge $m$ by a small amount $h$, and
# divide the change in the cost by the size of the nudge.

# %%
for h in [10, 1, 0.1, 0.001]:
    change = cost(two_x, two_y, 100 + h, 0) - cost(two_x, two_y, 100, 0)
    print(f"nudge {h:<6} change in cost {change:10,.2f}   change / nudge {change / h:,.1f}")

# %% [markdown]
# As the nudge shrinks, the ratio settles on −1,400. That number is the **derivative** of the cost
# at this point: just here, the cost falls 1,400 times as fast as $m$ rises. In a picture, it is the
# slope of the **tangent**, the straight line that brushes the curve.

# %%
slopes = np.arange(0, 481)
curve = [cost(two_x, two_y, m, 0) for m in slopes]
ax = plots.cost_curve(slopes, curve, name="Slope m", lowest=False)
for m, advice in [(100, "Negative: raise m"), (240, "Zero: stay"), (400, "Positive: lower m")]:
    J = cost(two_x, two_y, m, 0)
    plots.tangent(m, J, (cost(two_x, two_y, m + 0.001, 0) - J) / 0.001, 55, ax)
    plots.label(ax, advice, (m, J), offset=(8 * np.sign(240 - m), 9))
alt = "On a U-shaped curve, the tangent falls at m = 100, is level at 240 and rises at 400."
plots.show(ax, "The sign of the tangent's slope says which way to go", alt=alt)

# %% [markdown]
# The rule is the same on both sides: **move against the sign of the derivative**. Its size helps
# too. It is large far up the side and fades to zero at the bottom, so steps in proportion to it
# will slow down as they arrive.
#
# ## A formula for the tilt
#
# Nudging means scoring all the rows again for every parameter. A formula is quicker, and we need
# only two facts to find it.
#
# **The derivative of a square.** Nudge a number $e$ by $h$. Its square changes by
# $(e + h)^2 - e^2 = 2eh + h^2$. Divide by $h$ to get $2e + h$, which settles on $2e$ as the nudge
# shrinks. So $e^2$ changes $2e$ times as fast as $e$.
#
# **The chain rule.** If a bicycle's wheel turns 3 times as fast as the pedals, and its dynamo 20
# times as fast as the wheel, the dynamo turns 60 times as fast as the pedals. Along a chain of
# causes, *rates multiply*.
#
# Our chain is: $m$ moves the residual $e = y - (mx + c)$, and the residual moves the loss $e^2$.
# Follow it for the larger house, where $x = 3$ and $e = 700 - 100 \times 3 = 400$.
#
# | Link | Rate | For this house |
# |:--|:--|--:|
# | Raise $m$ by 1: the prediction rises by $x$, so $e$ falls by $x$ | $-x$ | −3 |
# | The loss $e^2$ changes $2e$ times as fast as $e$ | $2e$ | 800 |
# | The whole chain, from $m$ to the loss | $-2xe$ | −2,400 |
#
# The smaller house has $x = 1$ and $e = 200$, which gives −400. The cost is the mean of the losses,
# so its rate is the mean of theirs: $(-2{,}400 - 400)/2 = -1{,}400$. That is just what nudging
# found.
#
# For the intercept, only the first link differs. Raising $c$ by 1 lowers every residual by 1, so
# $-x$ becomes $-1$. Over $n$ rows, then:
#
# $$\frac{\partial J}{\partial m} = -\frac{2}{n} \sum_{i=1}^{n} x_i\, e_i \qquad\qquad
#   \frac{\partial J}{\partial c} = -\frac{2}{n} \sum_{i=1}^{n} e_i$$
#
# Read $\partial J / \partial m$ as one symbol: "the rate at which the cost $J$ changes with $m$,
# while $c$ is held still". It is called a **partial derivative**, and the pair together is the
# **gradient**. The second formula is common sense: if the residuals are positive on average, we are
# guessing too low, so raise $c$. In the code we call the two `dm` and `dc`.


# %%
def gradients(x, y, m, c):
    e = y - predict(x, m, c)
    return -2 * np.mean(x * e), -2 * np.mean(e)


# %% [markdown]
# It is easy to lose a sign, a 2 or an $x$ here, so **always check a gradient by nudging**. A nudge
# to each side is more accurate than a nudge to one.

# %%
m, c, h = 100, 0, 0.001
dm = (cost(two_x, two_y, m + h, c) - cost(two_x, two_y, m - h, c)) / (2 * h)
dc = (cost(two_x, two_y, m, c + h) - cost(two_x, two_y, m, c - h)) / (2 * h)
print(f"by nudging: {dm:.2f} {dc:.2f}")
dm, dc = gradients(two_x, two_y, m, c)
print(f"by formula: {dm:.2f} {dc:.2f}")

# %% [markdown]
# ## Taking steps
#
# A step moves each parameter against its own derivative. The **learning rate** $\alpha$ ("alpha")
# is a number of our choosing that sets how far, and the arrow means "becomes":
#
# $$m \leftarrow m - \alpha \frac{\partial J}{\partial m} \qquad\qquad
#   c \leftarrow c - \alpha \frac{\partial J}{\partial c}$$
#
# Unlike the cyclic search, we measure **both derivatives first**, and only then move. Start at
# $m = c = 0$, where the residuals are 300 and 700. The derivatives are
# $-(1 \times 300 + 3 \times 700) = -2{,}400$ and $-(300 + 700) = -1{,}000$. With $\alpha = 0.1$,
# the first step should land on $m = 240$ and $c = 100$.


# %%
def update(m, c, dm, dc, learning_rate):
    return m - learning_rate * dm, c - learning_rate * dc


# %%
m, c = 0, 0
for step in [1, 2, 3]:
    dm, dc = gradients(two_x, two_y, m, c)
    m, c = update(m, c, dm, dc, 0.1)
    print(f"step {step}   m = {m:.1f}   c = {c:5.1f}   cost {cost(two_x, two_y, m, c):,.0f}")

# %% [markdown]
# The cost is tumbling, on the way to the perfect line at $m = 200$ and $c = 100$. Two jobs remain:
# starting and stopping. Three starts are common: zeros, small random numbers, and a nearly flat
# line at the mean price, which is almost our baseline.


# %%
def initialise(y, how="zeros", seed=0):
    starts = {
        "zeros": (0.0, 0.0),
        "random": tuple(np.random.default_rng(seed).normal(size=2)),
        "mean": (0.1, np.mean(y)),
    }
    return starts[how]


# %% [markdown]
# A run can end in three ways, and must say which. It has **converged** when the ground is level:
# both derivatives are within a small **tolerance** of zero. It has **diverged** if it finds itself
# higher than it began. Or it may simply run out of steps.


# %%
def run(x, y, m, c, learning_rate, max_steps=10_000, tolerance=1e-6):
    """Descend from (m, c). Return the last m and c, every cost on the way, and how it ended."""
    costs = [cost(x, y, m, c)]
    for _ in range(max_steps):
        dm, dc = gradients(x, y, m, c)
        if abs(dm) < tolerance and abs(dc) < tolerance:
            return m, c, costs, "converged"
        m, c = update(m, c, dm, dc, learning_rate)
        costs.append(cost(x, y, m, c))
        if costs[-1] > costs[0]:
            return m, c, costs, "diverged"
    return m, c, costs, "max_steps"


# %%
def report(name, m, c, costs, status):
    print(f"{name:>13}: m = {m:,.4f}   c = {c:,.2f}   {status} at step {len(costs) - 1:,}")


# %% [markdown]
# ## Test it where you know the answer
#
# Before trusting new code with real data, give it a problem that you made yourself. Here are 100
# points with $y = x + \text{noise}$, so the slope should come out near 1 and the intercept near 0.

# %%
random = np.random.default_rng(0)
made_x = random.uniform(-10, 10, 100)
made_y = made_x + random.normal(size=100)
for how in ["zeros", "random", "mean"]:
    report(how, *run(made_x, made_y, *initialise(made_y, how), learning_rate=0.001))
print("least squares: m = {1:.4f}   c = {0:.2f}".format(*lc.fit_ols(made_x, made_y).params))

# %% [markdown]
# (A `*` hands over the items of a tuple as separate arguments.) All three starts reach the least
# squares line, as they must in a convex bowl. It is not exactly $y = x$, because it fits these 100
# noisy points.
#
# One start, though, makes a worthless test. Let us cripple the descent with a learning rate of
# zero.

# %%
report("from m = 1", *run(made_x, made_y, 1, 0, learning_rate=0, max_steps=100))
report("from m = -3", *run(made_x, made_y, -3, 0, learning_rate=0, max_steps=100))

# %% [markdown]
# The first run "finds" the true slope without ever moving. **Starting at the answer proves
# nothing.** Start far away, and read the status. (This is a good place for a break.)
#
# ## Real houses, and a disaster
#
# A rate of 0.001 did the job there. Try it on lesson 04's 30 sales, whose best line is
# $210.4225x + 56{,}696.59$.

# %%
area, capped = sales["sqft_living"], sales["price"].clip(upper=1_129_575)
first_prices = capped.head(30)
x, y = area.head(30).to_numpy(), first_prices.to_numpy()  # arrays are quicker in a long loop
m, c, costs, status = run(x, y, *initialise(y), learning_rate=0.001)
report("α = 0.001", m, c, costs, status)
print(f"cost before: {costs[0]:.2e}   after: {costs[1]:.2e}")

# %% [markdown]
# One step, and a square foot is worth two million dollars. (`2.81e+11` means
# $2.81 \times 10^{11}$.) The direction was right, but the step was so long that it crossed the
# valley and landed far up the other side.
#
# ### A stopping rule that lies
#
# Our `run` noticed. A popular rule would not have: "stop when the old cost minus the new cost is
# below a threshold".

# %%
old, new = costs
print("old - new < 0.01, so we have 'converged':", old - new < 0.01)
print("with abs(old - new) < 0.01:              ", abs(old - new) < 0.01)

# %% [markdown]
# When the cost *rises*, the difference is negative, and so it is below any threshold. The rule
# reports an explosion as a success. `abs` mends that. But tiny steps also make tiny changes, so it
# can still mistake slow progress for arrival, as we did in lesson 04. Test the gradient, and test
# separately for a rise.
#
# ### How long a step is too long?
#
# Hold $c$ still, and suppose that the slope is too high by $d$. That lowers each residual by
# $d\,x_i$, so the derivative, which was zero at the bottom, is now $2\,\overline{x^2}\,d$. A step
# subtracts $\alpha$ times that:
#
# $$d \leftarrow \bigl(1 - 2\alpha\,\overline{x^2}\bigr)\, d$$
#
# The gap shrinks only if the bracket lies between −1 and 1, so $\alpha$ must be below
# $1/\overline{x^2}$. **The safe rate depends on the scale of $x$.** The helper
# `lc.max_learning_rate` finds the exact limit, with both parameters moving.

# %%
for name, values in [("made-up points", made_x), ("30 houses", x)]:
    print(
        f"{name:>14}: ours {1 / np.mean(values**2):.4e}   exact {lc.max_learning_rate(values):.4e}"
    )

report("α = 2.2e-7", *run(x, y, 0, 0, learning_rate=2.2e-7))
report("α = 2.1e-7", *run(x, y, 0, 0, learning_rate=2.1e-7))

# %% [markdown]
# Just above the limit of $2.1658 \times 10^{-7}$, the run diverges. Just below, it is safe and
# useless: after 10,000 steps the intercept has crawled \$43 of the way to \$56,697.
#
# The bowl is very steep across the valley and almost level along it, and one rate has to serve for
# both. Its sharpest bend divided by its gentlest is the **condition number**, which is 1 for a
# round bowl. Take NumPy's recipe for it on trust.


# %%
def condition_number(x):
    return np.linalg.cond([[1, x.mean()], [x.mean(), np.mean(x**2)]])


print(f"{condition_number(x):.2e}")

# %% [markdown]
# That is over 25 million, and a descent needs steps in proportion to it. No learning rate can
# rescue us. We have to change the bowl.
#
# ## Standardise the input
#
# In lesson 04, centring straightened the valley. Now also divide by the standard deviation $s_x$,
# which makes it round. The two together are called **standardising**:
#
# $$z_i = \frac{x_i - \bar x}{s_x}$$
#
# Our two houses have $\bar x = 2$ and $s_x = 1$, so they become −1 and +1: one standard deviation
# below the mean, and one above. Whatever the units of $x$, we get $\bar z = 0$ and
# $\overline{z^2} = 1$. (NumPy's `std` divides by $n$, as we do. That of pandas divides by $n - 1$.)

# %%
z = (x - x.mean()) / x.std()
print(f"condition number {condition_number(z):.2f}   limit {lc.max_learning_rate(z):.2f}")
m_z, c_z, costs, status = run(z, y, *initialise(y), learning_rate=0.1)
report("standardised", m_z, c_z, costs, status)

# %% [markdown]
# It converges, but to unfamiliar numbers, because they describe a line in $z$. A house of average
# size is worth \$466,003, and each standard deviation of area adds \$192,123. To get back to square
# feet, put the definition of $z$ into the line:
#
# $$\hat y = m_z \frac{x - \bar x}{s_x} + c_z
#   \qquad\text{so}\qquad m = \frac{m_z}{s_x}, \qquad c = c_z - m \bar x$$


# %%
def unscale(m_z, c_z, x):
    m = m_z / x.std()
    return m, c_z - m * x.mean()


print("m = {:.4f}   c = {:,.2f}".format(*unscale(m_z, c_z, x)))

# %% [markdown]
# That is lesson 04's best line.
#
# ### Try it: scaling on and off
#
# Standardising has two halves, and here each has a switch. To be fair to every bowl, the learning
# rate is set as a share of that bowl's own limit.
#
# **Predict.** Is either half enough alone? Which does more for the condition number?

# %%
lc.experiments.scaling()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Neither is enough. Subtracting the mean takes the condition number from over 25 million to
# 833,634, which is still a slit. Dividing by $s_x$ does far more, and brings it to 41, but leaves a
# slanting valley that 30 steps cannot finish. Together they bring it to 1, and any rate from 15% to
# 85% of the limit arrives. Scaling never moves the best line. It changes only the way there.
#
# </details>
#
# ## Choosing the learning rate
#
# On a standardised input, each step multiplies the gap by $1 - 2\alpha$. Before you look, work out
# what that does when $\alpha$ is 0.02, 0.2, 0.9 and 1.05.
#
# The helper `lc.gradient_descent` takes the same steps as our `run`, and keeps the whole path.

# %%
helper = lc.gradient_descent(z, y, learning_rate=0.1, max_steps=20)
print("the same costs, step for step:", np.allclose(helper.costs, costs[:21]))
rates = {"Too low": 0.02, "Good": 0.2, "High": 0.9, "Too high": 1.05}
runs = {f"{name}: α = {a}": lc.gradient_descent(z, y, a, max_steps=20) for name, a in rates.items()}

# %%
axes = plots.panels(2, 2, height=6.4, sharex=True, sharey=True)
for ax, (name, descent) in zip(axes.flat, runs.items(), strict=True):
    plots.cost_contours(z, first_prices, (-8e5, 12e5), (-3e5, 12e5), ax, heights=False)
    plots.search_path(descent.path, ax, "Start")
    ax.set(title=name, xlabel="Slope ($ per standard deviation)")
    ax.label_outer()
alt = "On round contours, four paths creep, arrive, bounce inwards and bounce off the map."
plots.show(axes, "Twenty steps: too short a stride crawls, and too long a stride escapes", alt=alt)

# %%
ax = plots.cost_history({name: descent.costs for name, descent in runs.items()}, top=5e11)
alt = "The cost falls slowly at 0.02, fastest at 0.2, less fast at 0.9, and climbs at 1.05."
plots.show(ax, "The cost history shows a bad learning rate at a glance", alt=alt)

# %% [markdown]
# At 0.02 each step leaves 96% of the gap, and at 0.2 only 60%. At 0.9 the multiplier is −0.8: every
# step overshoots, but by less than the last. Above 1, each overshoot is worse than the one before.
# (A rate of 0.5 would arrive in one step, a luxury of a perfectly round bowl.)
#
# With more parameters there is no map to draw, but you can always plot the cost history. If it
# rises, cut the rate to a third. If it is still sliding gently at the end, try tripling it.
#
# ### Try it: the learning rate in a valley
#
# With several columns a bowl is seldom round, even after standardising. For a taste of that, here
# are the 30 sales in *thousands* of square feet and of dollars, not centred. You have 50 steps.
# Choose a rate, press on the map to choose a start, and press **Play**.
#
# **Predict.** A rate of 0.2 was good on the round bowl. Will it be good here, where
# $\overline{x^2}$ is 4.6 and not 1? Can a better start rescue a rate that is too high?

# %%
lc.experiments.learning_rate()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# It diverges. Our rule for the slope alone gives $1/4.6 = 0.22$, but with the intercept moving too
# the limit is 0.183. A start nearer the bottom only delays the explosion, because the limit belongs
# to the bowl.
#
# The steep sides set that limit, while the gentle floor sets the length of the journey. So the best
# rates, about 0.17, lie just under it: they zigzag across the valley, but travel furthest along it.
# At 0.05 the path is smooth, and ends far from the star.
#
# </details>
#
# ### All the sales
#
# Now for all 21,613 sales, capped, from each of our three starts.

# %%
all_x, all_y = area.to_numpy(), capped.to_numpy()
all_z = (all_x - all_x.mean()) / all_x.std()
for how in ["zeros", "random", "mean"]:
    m_z, c_z, costs, status = run(all_z, all_y, *initialise(all_y, how), learning_rate=0.1)
    report(how, *unscale(m_z, c_z, all_x), costs, status)
print("least squares: m = {1:.4f}   c = {0:,.2f}".format(*lc.fit_ols(all_x, all_y).params))

# %% [markdown]
# Every start gives \$189.24 for each square foot, and starting at the mean saves a few steps. The
# slope is well below lesson 03's \$281 because of the cap, which pulls down the dearest houses.
#
# ## A right answer from wrong code
#
# Some people add up the gradient in a loop over the rows. This version has a bug. Can you see it?

# %%
m = c = dm = dc = 0
for step in range(1, 501):
    for x_i, y_i in zip(two_x, two_y, strict=True):
        dm += -2 * x_i * (y_i - predict(x_i, m, c))
        dc += -2 * (y_i - predict(x_i, m, c))
    dm, dc = dm / len(two_x), dc / len(two_x)
    m, c = update(m, c, dm, dc, 0.1)
    if step in [1, 2, 500]:
        print(f"step {step:3}   m = {m:.1f}   c = {c:.1f}")

# %% [markdown]
# It ends on the perfect line, and even its first step is right. But its second should have been
# $m = 200$ and $c = 84$, as we found earlier. The totals `dm` and `dc` are **never reset** to zero,
# so part of each gradient leaks into the next.
#
# Many wrong gradients are zero in the same place as the right one, and so lead to the same answer.
# Dropping the 2 is another example. **Check single steps, and more than one**, and not only the
# destination.
#
# ### Try it: mend a gradient
#
# The function below has a slip of another kind. The experiment descends with it, on the 30 sales in
# thousands, beside the right path. Mend it, and run both cells again. Then break it in ways of your
# own: lose the 2, flip a sign, or add up where you should average.
#
# **Predict.** With the slip left in, will the descent explode, arrive late, or stop in the wrong
# place?


# %%
def my_gradients(x, y, m, c):
    e = y - (m * x + c)
    dm = -2 * np.mean(x) * np.mean(e)
    dc = -2 * np.mean(e)
    return dm, dc


# %%
lc.experiments.your_gradient(my_gradients)

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# It stops in the wrong place. The formula asks for the mean of the products, `np.mean(x * e)`, and
# the slip takes the product of the means. That is zero whenever the residuals average zero, which
# is so for *any* line through the average house. The descent halts at the first such line that it
# meets, with both of its derivatives at zero, and would report that it had converged.
#
# Without the 2, it follows much the same valley at half the pace. With a sign flipped it climbs,
# and with sums for means its steps are 30 times too long, and it explodes.
#
# </details>
#
# ## Optional: two refinements
#
# ### Mini-batches
#
# Each of our steps reads every row, which is slow when there are millions. But the gradient is a
# mean, and a small random sample gives a fair estimate of a mean. So we can shuffle the rows and
# use a fresh **batch** for each step. This is *stochastic* (random) gradient descent, and one pass
# through all the rows is an **epoch**.

# %%
full = lc.gradient_descent(all_z, capped, 0.1, max_steps=60)
mini = lc.gradient_descent(all_z, capped, 0.1, max_steps=60, batch_size=32)
for descent, rows in [(full, len(all_z)), (mini, 32)]:
    print(f"rows read: {descent.steps * rows:9,}   RMSE {lc.dollars(np.sqrt(descent.costs[-1]))}")

# %% [markdown]
# Batches of 32 get close after reading only 1,920 rows, which is less than a tenth of an epoch.
#
# ### Try it: how small a batch?
#
# **Predict.** With one sale in each batch, will the descent head the wrong way, settle on the star,
# or do something else?

# %%
lc.experiments.batch_size()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# It drifts the right way, but never settles. No two samples quite agree, so even at the bottom each
# batch pulls towards a best line of its own. There are two ways to calm the jitter. A larger batch
# costs more rows, and a lower rate costs more steps. At a rate of 0.1, batches of 4 stray as much
# as \$9,567 above the lowest RMSE in their last ten steps, and batches of 256 only \$287. Batches
# of 32 at a rate of 0.05 meet the goal. In practice, people often start with a high rate and shrink
# it.
#
# </details>
#
# ### Momentum
#
# Let each step keep a share $\beta$ ("beta") of the step before, like a rolling ball:
#
# $$\text{step} \leftarrow \beta \times \text{step} - \alpha \times \text{gradient}
#   \qquad\qquad \text{parameter} \leftarrow \text{parameter} + \text{step}$$
#
# Pushes to and fro across a valley cancel, while pushes along it add up. (Our leaky loop had
# stumbled on this.) To see it, we need a valley, so take the 30 sales in thousands of square feet.

# %%
settings = {"learning_rate": 0.02, "max_steps": 50, "start": (400_000, -100_000)}  # (c, m)
plain = lc.gradient_descent(x / 1000, y, **settings)
rolling = lc.gradient_descent(x / 1000, y, momentum=0.9, **settings)

# %%
ax = plots.cost_contours(x / 1000, first_prices, (-1.5e5, 3.5e5), (-1e5, 5.5e5), heights=False)
plots.search_path(plain.path, ax, "Start", plots.ZERO)
plots.search_path(rolling.path, ax)
ax.set(title="Momentum 0.9 (orange), none (black)", xlabel="Slope ($ per 1,000 sq ft)")
alt = "Momentum swings across the valley and nears the bottom, while plain descent is far off."
plots.show(ax, "Momentum makes the same number of steps go further", alt=alt)

# %% [markdown]
# The same 50 steps leave plain descent stranded in the valley, while the rolling ball swings from
# side to side and gets almost home.
#
# ## The scoreboard
#
# We fit on the training sales, at their true prices. The mean and the standard deviation are part
# of the model, so they too come from the training rows alone. `unscale` builds them into the line.

# %%
train, test = lc.split(sales, by="id")
train_x, train_y = train["sqft_living"].to_numpy(), train["price"].to_numpy()
m_z, c_z, costs, status = run((train_x - train_x.mean()) / train_x.std(), train_y, 0, 0, 0.1)
descended = predict(test["sqft_living"], *unscale(m_z, c_z, train_x))
formula = lc.fit_ols(train["sqft_living"], train["price"]).predict(test)
print(
    f"{status}; largest difference from the formula:", lc.dollars((descended - formula).abs().max())
)

# %%
board = lc.scoreboard(5, {"One line, by formula": formula, "One line, by descent": descended})
plots.show(plots.scoreboard(board), "Same answer, new method: descent finds the formula's line")

# %% [markdown]
# A tie, as it should be: this is our third route to the bottom of one bowl. A formula that gives
# the answer outright is called a **closed form**. When should you use it, and when should you
# iterate?
#
# | | Closed form | Gradient descent |
# |:--|:--|:--|
# | Answer | Exact, in one go | As close as you care to wait for |
# | You must choose | Nothing | A rate, a scaling and a stopping rule |
# | Twice the columns | Four to eight times the work | Twice the work a step |
# | Other costs and models | Seldom exists | Works wherever there is a gradient |
#
# For a table like ours, use the formula. Descent matters because of the last row: change `predict`,
# `cost` and `gradients`, and the same loop trains a classifier or a neural network. To lower our
# *error*, though, we need a better model, and not a better search.
#
# ## Recap
#
# - A **derivative** is the rate at which one thing changes with another. By the **chain rule**,
#   rates multiply. Check yours by nudging.
# - **Gradient descent** moves each parameter against its derivative, scaled by the **learning
#   rate**. Too low a rate crawls, and too high a rate diverges.
# - **Standardise** the input first, and convert the parameters back afterwards.
# - Stop when the gradient is near zero. A cost that has risen has not converged.
# - Test from a distant start, and check single steps.
#
# **Practise:** [the exercises for this lesson](exercises/05_gradient_descent.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [06 · Multiple regression](06_multiple_regression.ipynb), where the line gets many
# columns, and the error falls again.
