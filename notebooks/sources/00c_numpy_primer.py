# %% [markdown]
# # 00c · NumPy primer
#
# *Optional. About 20 minutes.*
#
# **Where we are.** The [placement check](00b_placement_check.ipynb) sent you here, or you want to
# revise. You know Python's lists. **How can we price twenty thousand houses without writing a
# loop?** We use NumPy, the library that nearly all calculation in Python is built on.
#
# By the end of this primer you will be able to:
#
# - do arithmetic on a whole array, and pick parts of it;
# - choose values with a mask;
# - read an array's shape, and say what broadcasting will do.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## Arrays
#
# `np.array` turns a list into an **array**. They look alike, but they behave differently. A list
# times 2 is the list twice. An array times 2 has each of its numbers doubled.

# %%
print("list: ", [1000, 1500, 2000] * 2)
print("array:", np.array([1000, 1500, 2000]) * 2)

# %% [markdown]
# All arithmetic works like this. With two arrays of the same length, NumPy works pair by pair: the
# first with the first, the second with the second, and so on. Here are five houses, with their
# areas in square feet and their prices in dollars.

# %%
area = np.array([1000, 1500, 2000, 2500, 4000])
price = np.array([300_000, 330_000, 500_000, 550_000, 1_200_000])  # Python ignores the _
price / area

# %% [markdown]
# That is each house's price for one square foot. An array can also describe itself with one number.

# %%
print("how many:", len(area))
print("total:", area.sum(), " mean:", area.mean())
print("smallest:", area.min(), " largest:", area.max())

# %% [markdown]
# **Your turn.** A model prices each house at \$250 for each square foot. What is the total of its
# five prices? Replace the `...` with one line of code, and run the cell.

# %%
total_guess = ...
lc.check("00.total_guess", total_guess)

# %% [markdown]
# ## Picking by position
#
# As in a list, positions start at 0, and −1 is the last. A **slice**, `start:stop`, takes the
# positions from `start` up to, but not including, `stop`. If you leave one out, the slice goes to
# that end of the array.

# %%
print("area[0]:  ", area[0])
print("area[-1]: ", area[-1])
print("area[1:3]:", area[1:3])
print("area[:2]: ", area[:2])

# %% [markdown]
# ## Masks
#
# A comparison also works on every number. The result is an array of `True` and `False`, called a
# **mask**. Put a mask in square brackets, and you keep the values where it is `True`.

# %%
large = area > 1800
print("mask:        ", large)
print("their prices:", price[large])

# %% [markdown]
# The mask came from `area`, and we used it on `price`. That works because both arrays list the
# houses in the same order.
#
# In arithmetic, `True` counts as 1 and `False` as 0. So the sum of a mask counts the houses, and
# its mean is their share. To combine masks, write `&` for "and" or `|` for "or", with brackets
# around each comparison.

# %%
print("how many are large:", large.sum(), " their share:", large.mean())
print("large and cheap:", price[(area > 1800) & (price < 520_000)])

# %%
lc.ask("00.share_below")

# %% [markdown]
# ## Shapes
#
# An array can also be a table. We make one from a list of rows. Here each row is a house, and the
# two columns are its bedrooms and its bathrooms. The **shape** is (rows, columns).

# %%
rooms = np.array([[2, 1], [3, 2], [4, 3]])
print(rooms)
print("shape of rooms:", rooms.shape)
print("shape of area: ", area.shape)

# %% [markdown]
# `area` is **flat**: it has only a length, and so its shape has one number.
#
# To pick from a table, give the row and then the column. A `:` alone means "all of them".

# %%
print("row 2, column 0:", rooms[2, 0])
print("row 0:          ", rooms[0, :])
print("column 1:       ", rooms[:, 1])

# %% [markdown]
# `.sum()` and `.mean()` use every number in the table, unless you give an **axis**. With `axis=0`
# they go down the rows, and give one result for each column. With `axis=1` they go across the
# columns, and give one result for each row.

# %%
print("mean of each column:", rooms.mean(axis=0))
print("sum of each row:    ", rooms.sum(axis=1))

# %%
lc.ask("00.shape_of_means")

# %% [markdown]
# ## Broadcasting
#
# What if two arrays have different shapes? NumPy repeats the smaller one until they match. This is
# called **broadcasting**. You have used it already: in `area * 250`, the 250 is repeated for each
# house.
#
# A flat array is treated as one row, and is repeated for every row of a table. So this subtracts
# each column's mean from that column.

# %%
rooms - rooms.mean(axis=0)

# %% [markdown]
# The full rule is short. Compare the two shapes from the right. Two sizes fit if they are equal, or
# if one of them is 1 or is missing. A size of 1 is then repeated to match the other. If two sizes
# do not fit, you get an error.
#
# | Shapes | Result |
# |:--|:--|
# | (3, 2) and (2,) | (3, 2): the flat array is used for every row |
# | (3, 2) and (3, 1) | (3, 2): the single column is used for both columns |
# | (3, 2) and (3,) | An error: 2 and 3 do not fit |
#
# `reshape` gives the same numbers another shape. Here we make a single column, and subtract a flat
# array from it. Use the rule to work out what will happen.

# %%
flat = np.array([10, 20, 30])
column = flat.reshape(3, 1)
print(column)

# %%
lc.ask("00.column_minus_flat")

# %%
# Draw: a column minus a flat array. The pale numbers are the repeats.
axes = plots.panels(3, height=2.5)
down, across = np.broadcast_arrays(column, flat)
tables = [("column, (3, 1)", down), ("minus flat, (3,)", across), ("gives (3, 3)", down - across)]
for place, (ax, (name, table)) in enumerate(zip(axes, tables, strict=True)):
    for (i, j), number in np.ndenumerate(table):
        real = [j == 0, i == 0, True][place]
        box = {"boxstyle": "square,pad=0.5", "fc": plots.DATA, "alpha": 0.3 * real, "lw": 0}
        ax.text(j, -i, f"{number}", ha="center", va="center", alpha=1 if real else 0.55, bbox=box)
    ax.set(title=name, xlim=(-0.5, 3), ylim=(-2.5, 0.5))
    ax.set_axis_off()
plots.show(axes, "Broadcasting repeats both arrays, so three numbers become nine")

# %% [markdown]
# The column was repeated to the right, and the flat array was repeated downwards. We wanted three
# zeros, but we got nine numbers, and no error. This is the most common NumPy mistake in regression.
# `np.ravel` makes any array flat again.

# %%
np.ravel(column) - flat

# %% [markdown]
# ## Recap
#
# - Arithmetic on an **array** works on every number, with no loop.
# - A **mask** is an array of `True` and `False`. It picks values, and its mean is a share.
# - The **shape** is (rows, columns). `axis=0` gives one result for each column.
# - **Broadcasting** repeats an array to fit another. If a result surprises you, print each
#   `.shape`.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** the [pandas primer](00d_pandas_primer.ipynb), or
# [01 · Baselines](01_baselines.ipynb).
