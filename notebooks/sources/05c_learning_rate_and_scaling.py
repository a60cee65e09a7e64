# %% [markdown]
# # 05c · Learning rate and scaling
#
# *Part 3 of 4. About 30 minutes.*
#
# **Where we are.** In [part 2](05b_six_small_functions.ipynb), a learning rate of 0.001 found the
# best line through some invented points. **Will it work on real houses?**
#
# By the end of this part you will be able to:
#
# - explain why a safe learning rate depends on the units;
# - standardise an input, and convert the line back;
# - choose a learning rate from a plot of the cost.
#
# `lc.gradient_descent` takes the same steps as our `run`, starting from zeros. Its result has
# `params` (intercept first), `costs`, `steps` and `status`. We use lesson 04's 30 sales, whose best
# line is $210.4225x+56{,}696.59$.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
area, capped = sales["sqft_living"], sales["price"].clip(upper=1_129_575)
x, y = area.head(30).to_numpy(), capped.head(30).to_numpy()


# %%
def report(run):
    c, m = run.params
    print(f"m = {m:,.2f}   c = {c:,.2f}   {run.status} at step {run.steps}")


report(lc.gradient_descent(x, y, learning_rate=0.001, max_steps=1))

# %% [markdown]
# After one step, a square foot is worth two million dollars. The direction was right, but the step
# was far too long.
#
# ## How long a step is too long?
#
# Hold $c$ fixed, and suppose that the slope is too high by a gap $d$.
#
# 1. Each prediction is too high by $d\times x$, so each residual $e$ is too low by as much.
# 2. At the best slope the derivative is zero, so the mean of $xe$ was zero. Each $xe$ is now lower
#    by $d\,x^2$, so their mean is $-d\,\overline{x^2}$. The derivative is $-2$ times that mean,
#    which is $2d\,\overline{x^2}$.
# 3. A step subtracts $\alpha$ times that from the slope, and so from the gap:
#
# $$d\leftarrow d-2\alpha d\,\overline{x^2}=\bigl(1-2\alpha\,\overline{x^2}\bigr)\,d$$
#
# So each step multiplies the gap by the number in brackets. The gap shrinks only if that number is
# between −1 and 1. It reaches −1 when $\alpha=1/\overline{x^2}$. **So the safe rate depends on the
# size of $x$.**
#
# `lc.max_learning_rate` finds the exact limit, with both parameters moving. Python writes
# 0.00000022 as `2.2e-07`, which means $2.2\times10^{-7}$. The format `:.4e` prints a number in
# that style.

# %%
print(f"our limit {1 / np.mean(x**2):.4e}   exact limit {lc.max_learning_rate(x):.4e}")
print("just above it:", lc.gradient_descent(x, y, 2.2e-7, max_steps=10_000).status)
report(lc.gradient_descent(x, y, 2.1e-7, max_steps=10_000))

# %% [markdown]
# Just below the limit, the run is safe but useless. After 10,000 steps the intercept is \$43, and
# it should be \$56,697.
#
# The cause is the bowl's shape. Its steep sides allow only a tiny rate, and with that rate we
# hardly move along its floor. The **condition number** measures this. Divide the length of a
# contour by its width, and square the result. The larger this number is, the more steps we need.

# %%
# Draw: the contours of three bowls, with their condition numbers.
turn, axes = np.linspace(0, 2 * np.pi, 100), plots.panels(3, height=2.2)
for ax, ratio in zip(axes, [1, 3, 10], strict=True):
    for size in [0.33, 0.67, 1]:
        ax.plot(size * np.cos(turn), size * np.sin(turn) / ratio, color=plots.RESIDUAL, lw=1)
    ax.set(title=f"Condition number {ratio**2}", aspect=1, ylim=(-1.1, 1.1))
    ax.axis("off")
ours = np.linalg.cond([[1, x.mean()], [x.mean(), np.mean(x**2)]]) / 1e6
alt = "Three sets of contours: circles, ovals, and very thin ovals."
plots.show(axes, f"A round bowl has condition number 1, and ours has {ours:.1f} million", alt=alt)

# %% [markdown]
# Our bowl's number is 25.6 million: its valley is about 5,000 times longer than it is wide. No
# learning rate can fix that. We must change the bowl.
#
# ## Standardise the input
#
# In lesson 04 we centred the areas. Now we also divide by their standard deviation $s_x$, which
# measures their spread. To find it, square the centred areas, take the mean, and then take the
# square root. The two steps, centring and dividing, are together called **standardising**:
#
# $$z=\frac{x-\bar x}{s_x}$$
#
# Our two houses have $\bar x=2$ and $s_x=1$, so their areas become −1 and +1. One is a standard
# deviation below the mean, and the other is above it. In any units, $z$ has mean 0. Also
# $\overline{z^2}=1$, because the mean of $(x-\bar x)^2$ is $s_x^2$, and we have divided it by
# $s_x^2$. So the limit for the rate is 1.
#
# NumPy's `.std()` divides by $n$, as we do. (The pandas one divides by $n-1$.)

# %%
z = (x - x.mean()) / x.std()
run = lc.gradient_descent(z, y, learning_rate=0.1)
report(run)
c_z, m_z = run.params

# %% [markdown]
# It converges, but these numbers describe a line in $z$. A house of average size is worth
# \$466,003, and each standard deviation of area adds \$192,123. To return to square feet, put the
# formula for $z$ into the line, and multiply out:
#
# $$\hat y=m_z\frac{x-\bar x}{s_x}+c_z=\frac{m_z}{s_x}\,x+\left(c_z-\frac{m_z}{s_x}\,\bar x\right)$$
#
# The number that multiplies $x$ is the slope, $m=m_z/s_x$. The rest is the intercept,
# $c=c_z-m\bar x$.
#
# **Your turn.** Price a house of 3,000 square feet. Standardise its area with the mean and spread
# of `x`, multiply by `m_z`, and add `c_z`.

# %%
price_from_z = ...
lc.check("05.price_from_z", price_from_z)


# %%
def unscale(run, x):
    c_z, m_z = run.params
    m = m_z / x.std()
    return m, c_z - m * x.mean()


m, c = unscale(run, x)
print(f"m = {m:.4f}   c = {c:,.2f}")

# %% [markdown]
# That is lesson 04's best line.
#
# ### Try it: scaling on and off
#
# Each half of standardising has a switch here. The learning rate is set as a percentage of each
# bowl's own limit.

# %%
lc.ask("05.half_of_scaling")

# %%
lc.experiments.scaling()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# We need both. Subtracting the mean leaves a condition number of 833,634. Dividing by $s_x$ leaves
# 41, and a diagonal valley that needs more than 30 steps. Together they give 1. For least squares,
# scaling never changes the best predictions, only the way to them.
#
# </details>
#
# ## Choosing the learning rate
#
# With a standardised input, each step multiplies the gap by $1-2\alpha$.

# %%
lc.ask("05.high_rate")

# %%
# Draw: twenty steps with each of four learning rates.
rates = {"Too low": 0.02, "Good": 0.2, "High": 0.9, "Too high": 1.05}
runs = {f"{name}: α = {a}": lc.gradient_descent(z, y, a, max_steps=20) for name, a in rates.items()}
axes = plots.panels(2, 2, height=6.4, sharex=True, sharey=True)
for ax, (name, descent) in zip(axes.flat, runs.items(), strict=True):
    plots.cost_contours(z, capped.head(30), (-8e5, 12e5), (-3e5, 12e5), ax, heights=False)
    plots.search_path(descent.path, ax, "Start")
    ax.set(title=name, xlabel="Slope ($ per standard deviation)")
    ax.label_outer()
alt = "On round contours, four paths move slowly, arrive, jump inwards and jump off the map."
plots.show(axes, "Short steps arrive slowly, and very long steps never arrive", alt=alt)

# %% [markdown]
# At 0.02 each step leaves 96% of the gap, and at 0.2 only 60%. At 0.9 each step jumps over the
# bottom, but ends nearer to it. Above 1, each jump ends further away.
#
# With more parameters we cannot draw a map. But we can always plot the cost after each step.

# %%
# Draw: the cost after each step, for the same four runs.
ax = plots.cost_history({name: descent.costs for name, descent in runs.items()}, top=5e11)
alt = "The cost falls slowly at 0.02, fastest at 0.2, less fast at 0.9, and rises at 1.05."
plots.show(ax, "With a good learning rate, the cost falls quickly and then is level", alt=alt)

# %% [markdown]
# If the cost rises, divide the rate by three. If it is still falling slowly at the end, try three
# times the rate.
#
# ### Try it: the learning rate in a valley
#
# With several inputs, a bowl is rarely round. For practice in a valley, here are the 30 sales in
# *thousands* of square feet and dollars, not centred. (The picture converts back to square feet and
# dollars.) Choose a rate, press on the map to choose a start, and press **Play**.

# %%
lc.ask("05.better_start")

# %%
lc.experiments.learning_rate()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The limit here is 0.183, and it belongs to the bowl. A start nearer the bottom only delays the
# failure. The best rates, about 0.17, are just under the limit. They zigzag across the valley, but
# travel furthest along it. At 0.05 the path is smooth, but ends far from the star.
#
# </details>
#
# ### All the sales
#
# With standardised areas, our earlier rate of 0.1 also works for all 21,613 capped sales.

# %%
all_x = area.to_numpy()
m, c = unscale(lc.gradient_descent((all_x - all_x.mean()) / all_x.std(), capped, 0.1), all_x)
best_c, best_m = lc.fit_ols(all_x, capped).params
print(f"descent:       m = {m:.4f}   c = {c:,.2f}")
print(f"least squares: m = {best_m:.4f}   c = {best_c:,.2f}")

# %% [markdown]
# The slope is far below lesson 03's \$281, because the cap lowers the most expensive houses.
#
# ## The scoreboard
#
# Now we use true prices. The mean and the standard deviation are part of the model, so they too
# come only from the training rows.

# %%
train, test = lc.split(sales, by="id")
train_x = train["sqft_living"].to_numpy()
train_z = (train_x - train_x.mean()) / train_x.std()
m, c = unscale(lc.gradient_descent(train_z, train["price"], 0.1), train_x)
descended = m * test["sqft_living"] + c
formula = lc.fit_ols(train["sqft_living"], train["price"]).predict(test)
board = lc.scoreboard(5, {"One line, by formula": formula, "One line, by descent": descended})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "Same answer, new method: descent finds the formula's line")

# %% [markdown]
# The scores are equal, because both methods reach the bottom of the same bowl. A formula that gives
# the answer directly is called a **closed form**. For a table like ours, use it: it is exact, and
# needs no learning rate.
#
# Descent is for models that have no closed form, or too many columns for one. Change `predict`,
# `cost` and `gradients`, and the same loop trains a neural network. But to lower our *error* we
# need a better model, and not a better search.
#
# ## Recap
#
# - Too low a **learning rate** is slow, and too high a rate diverges. The limit depends on the
#   units.
# - A long thin valley has a large **condition number**, and needs many steps.
# - **Standardise** the input first, and convert the parameters back afterwards.
#
# **Practise:** [the exercises for this lesson](exercises/05_gradient_descent.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [05d · Mini-batches and momentum](05d_mini_batches_and_momentum.ipynb) is optional. Or
# go straight to [06 · Multiple regression](06_multiple_regression.ipynb), where more columns lower
# the error.
