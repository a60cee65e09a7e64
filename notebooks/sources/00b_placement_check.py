# %% [markdown]
# # 00b · Placement check
#
# *Optional. About 10 minutes.*
#
# **Where we are.** You can [run a notebook](00_start_here.ipynb). The lessons explain each tool
# when they first need it, but only briefly. **Would a slower introduction help you?**
#
# There are three short primers: on NumPy, on pandas, and on some school mathematics. These nine
# questions show which ones you need. Answer without running any other code. If you do not know,
# choose *Show the answer*. Nothing here is scored.

# %%
import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## NumPy
#
# NumPy does arithmetic on many numbers at once.

# %%
lc.ask("00.doubled_array")

# %%
lc.ask("00.masked_total")

# %%
lc.ask("00.column_sums")

# %% [markdown]
# **If you missed any of those three,** do the [NumPy primer](00c_numpy_primer.ipynb).
#
# ## pandas
#
# pandas works with tables. The next questions use this one, which is called `homes`.
#
# | town | rooms | price |
# |:--|--:|--:|
# | Kent | 2 | 200 |
# | Kent | 4 | 400 |
# | Renton | 3 | 500 |

# %%
lc.ask("00.selected_rooms")

# %%
lc.ask("00.grouped_rows")

# %%
lc.ask("00.joined_blank")

# %% [markdown]
# **If you missed any of those three,** do the [pandas primer](00d_pandas_primer.ipynb).
#
# ## Mathematics
#
# The first question is about this picture. (Run the next cell as usual. Its code only draws, so it
# is folded.)

# %%
# Draw: a straight line through two points.
ax = plots.name_axes(plots.panels(height=2.8), "x", "y")
plots.line(-2, 11, ax, span=(0, 5))
plots.scatter([1, 4], [9, 3], ax)
plots.label(ax, "(1, 9)", (1, 9), offset=(8, 8))
plots.label(ax, "(4, 3)", (4, 3), offset=(8, 8))
plots.show(ax, "A straight line through the points (1, 9) and (4, 3)")

# %%
lc.ask("00.falling_slope")

# %%
lc.ask("00.sigma_squares")

# %%
lc.ask("00.log_of_a_product")

# %% [markdown]
# **If you missed any of those three,** do the [mathematics primer](00e_mathematics_primer.ipynb).
#
# ## Recap
#
# | If you missed a question on | Do this | It helps from |
# |:--|:--|:--|
# | NumPy | [00c · NumPy primer](00c_numpy_primer.ipynb) | Lesson 01 |
# | pandas | [00d · pandas primer](00d_pandas_primer.ipynb) | Lesson 01 |
# | Mathematics | [00e · Mathematics primer](00e_mathematics_primer.ipynb) | Lesson 02 |
#
# Each primer takes about 20 minutes, and you can come back to one at any time. The
# [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** a primer, or [01 · Baselines](01_baselines.ipynb).
