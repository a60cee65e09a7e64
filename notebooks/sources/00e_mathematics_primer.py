# %% [markdown]
# # 00e · Mathematics primer
#
# *Optional. About 20 minutes. Have paper and a pen ready.*
#
# **Where we are.** The [placement check](00b_placement_check.ipynb) sent you here, or you want to
# revise. **How do we write "add up all the misses", or "each extra room adds 10%", in symbols?**
# This course needs only three ideas from school mathematics.
#
# By the end of this primer you will be able to:
#
# - read a formula with the sign $\sum$;
# - find the slope of a line, and of a curve;
# - say what a logarithm does.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## Sums
#
# Three houses have 2, 3 and 7 rooms. We call the whole list $x$, and use a small number to say
# which house we mean: $x_1 = 2$, $x_2 = 3$ and $x_3 = 7$. In general, $x_i$ is the value for house
# number $i$, and $n$ is the number of houses.
#
# The sign $\sum$ (the Greek letter "sigma") means "add up":
#
# $$\sum_{i=1}^{n} x_i = x_1 + x_2 + x_3 = 12$$
#
# It is a `for` loop. The $i = 1$ below it says where to start, and the $n$ above says where to
# stop. We nearly always add up all the rows, so we often write only $\sum x_i$.

# %%
total = 0
for rooms in [2, 3, 7]:
    total = total + rooms
total

# %% [markdown]
# Whatever follows the sign is calculated for each row *first*, and then added. So these two are
# different:
#
# $$\sum x_i^2 = 4 + 9 + 49 = 62 \qquad \qquad \left(\sum x_i\right)^2 = 12^2 = 144$$
#
# In code, a NumPy array does arithmetic on all its numbers at once. `** 2` squares, and `np.sum`
# is $\sum$.

# %%
x = np.array([2, 3, 7])
print(np.sum(x**2), np.sum(x) ** 2)

# %% [markdown]
# **Your turn.** Write $\sum (x_i - 3)^2$ as one line of code, in place of the `...`.

# %%
sum_of_squares = ...
lc.check("00.sum_of_squares", sum_of_squares)

# %% [markdown]
# The lessons use three rules. In each one, $c$ is a number that is the same in every row.
#
# | Rule | Example |
# |:--|:--|
# | $\sum c \, x_i = c \sum x_i$ | $20 + 30 + 70 = 10 \times (2 + 3 + 7)$ |
# | $\sum (x_i + y_i) = \sum x_i + \sum y_i$ | $(2 + 5) + (3 + 1) = (2 + 3) + (5 + 1)$ |
# | $\sum c = n c$ | $10 + 10 + 10 = 3 \times 10$ |

# %%
lc.ask("00.shifted_sum")

# %% [markdown]
# ## Slopes
#
# The **slope** of a line says how steep it is. Take any two points on the line, and divide the
# change in $y$ by the change in $x$. For the points $(1, 3)$ and $(4, 9)$:
#
# $$\text{slope} = \frac{\text{change in } y}{\text{change in } x} = \frac{9 - 3}{4 - 1} = 2$$
#
# So $y$ rises by 2 each time that $x$ rises by 1. A falling line has a negative slope, and a flat
# line has a slope of zero.
#
# A curve has a different slope at each point. To find it, take a second point that is very close.
# On the curve $y = x^2$, we move from $x = 3$ to $x = 3.001$.

# %%
round((3.001**2 - 3**2) / (3.001 - 3), 3)

# %%
# Draw: the slope of a line, and of a curve.
left, right = plots.panels(2, height=3.2)
plots.line(2, 1, left, span=(0, 5))
left.plot([1, 4, 4], [3, 3, 9], "--", color=plots.ZERO, lw=1)
plots.scatter([1, 4], [3, 9], left)
plots.label(left, "x rises by 3", (1.8, 3), offset=(0, -10))
plots.label(left, "y rises by 6", (4, 5.5), offset=(5, 0))
left.set(title="A line: slope 6 ÷ 3 = 2", xlabel="x", ylabel="y", xlim=(0, 6))
along = np.linspace(-4, 4, 100)
right.plot(along, along**2, color=plots.DATA)
for at, place in [(-2, (-1.8, 5)), (0, (-0.8, 1.8)), (3, (1.1, 9.5))]:
    plots.line(2 * at, -(at**2), right, span=(at - 0.9, at + 0.9))
    plots.scatter([at], [at**2], right, color=plots.MODEL)
    plots.label(right, f"slope {2 * at}", place, plots.MODEL, (1, 0))
right.set(title="The curve y = x²", xlabel="x", ylabel="y")
plots.show(left, "A line has one slope, and a curve has a different slope at each point")

# %% [markdown]
# At $x = 3$ the slope of the curve is about 6. On the left side it is negative, and at the lowest
# point it is zero. Lesson 05 uses this to find the best model.

# %%
lc.ask("00.dollars_a_foot")

# %% [markdown]
# ## Logarithms
#
# $10^3$ means $10 \times 10 \times 10 = 1{,}000$. A **logarithm** asks the opposite question: how
# many tens must we multiply to get 1,000? The answer is 3, and we write $\log_{10} 1{,}000 = 3$.
# Numbers between the powers of ten have logarithms between the whole numbers.

# %%
np.log10([10, 100, 200, 1000, 2000]).round(2)

# %% [markdown]
# From 100 to 200, the logarithm rises by 0.30. From 1,000 to 2,000, it also rises by 0.30.
# **Multiplying a number by some amount always adds the same amount to its logarithm:**
#
# $$\log(a \times b) = \log a + \log b$$

# %%
lc.ask("00.log_of_eight")

# %%
# Draw: prices that double, on both scales.
doubling = np.array([100, 200, 400, 800, 1600])
left, right = plots.panels(2, height=3)
plots.scatter(np.arange(1, 6), doubling, left).set(title="The prices", xticks=range(1, 6))
plots.scatter(np.arange(1, 6), np.log10(doubling), right).set(title="Their logarithms")
plots.name_axes(left, "House", "Price (thousands of dollars)")
plots.name_axes(right, "House", "log₁₀ of the price").set_xticks(range(1, 6))
plots.show(left, "Each house costs twice the last, so the logarithms rise in equal steps")

# %% [markdown]
# A logarithm turns steady *percentage* growth into a straight line. That is useful for us, because
# our models are straight lines.
#
# The lessons use the **natural logarithm**, `np.log`. It counts powers of a special number, about
# 2.718, in place of powers of 10. The rule above still holds. `np.exp` undoes it, and gives the
# original number back.

# %%
logged = np.log(500)
print("log:", round(logged, 3), " and back:", round(np.exp(logged)))
print("adding 0.05 to the log:", round(np.exp(logged + 0.05)))

# %% [markdown]
# Adding 0.05 to the natural logarithm took 500 to 526, which is about 5% more. In the same way,
# adding 0.01 gives about 1% more, and adding 0.02 gives about 2% more. That is why we prefer the
# natural logarithm.
#
# Only positive numbers have a logarithm. No power of 10 is zero or negative.
#
# ## Recap
#
# - $\sum$ means: calculate this for each row, and then add up the results.
# - A **slope** is the change in $y$ divided by the change in $x$.
# - A **logarithm** turns multiplying into adding. `np.exp` undoes `np.log`.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [01 · Baselines](01_baselines.ipynb), where we price a house without looking at it.
