# %% [markdown]
# # 00d · pandas primer
#
# *Optional. About 20 minutes.*
#
# **Where we are.** The [placement check](00b_placement_check.ipynb) sent you here, or you want to
# revise. Our sales are in a table with 21,613 rows. **How do we ask a table a question, such as
# "what does a house cost in each town?"** We use pandas, which is like a spreadsheet that you
# control with code.
#
# By the end of this primer you will be able to:
#
# - select columns and rows;
# - summarise each group of rows;
# - join two tables, and deal with the blanks that appear.

# %%
import pandas as pd

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## A table, and its columns
#
# A pandas table is called a **DataFrame**. We can make one from a dictionary: each key names a
# column, and each list holds that column's values. These six sales are invented, and their prices
# are in thousands of dollars.

# %%
towns = ["Kent", "Renton", "Kent", "Auburn", "Renton", "Kent"]
bedrooms = [2, 3, 4, 3, 5, 3]
prices = [200, 450, 400, 280, 750, 300]
homes = pd.DataFrame({"town": towns, "bedrooms": bedrooms, "price": prices})
homes

# %% [markdown]
# The bold numbers on the left are the **index**. They are labels for the rows.
#
# A name in square brackets selects one column. pandas calls a single column a **Series**. It keeps
# the index, and its `dtype` is the type of its values: `int64` means whole numbers.

# %%
homes["price"]

# %% [markdown]
# A *list* of names selects a smaller table, which is why there are two pairs of brackets below.
# `.head(3)` keeps only the first three rows.

# %%
homes[["town", "price"]].head(3)

# %% [markdown]
# Arithmetic on columns works row by row. To store the result as a new column, assign to a new name.
# A column can also summarise itself, with `.mean()`, `.sum()`, `.min()` or `.max()`.

# %%
homes["per_bedroom"] = homes["price"] / homes["bedrooms"]
print("lowest price for a bedroom:", round(homes["per_bedroom"].min(), 1))

# %% [markdown]
# ## Selecting rows
#
# A comparison gives `True` or `False` for each row. This is called a **mask**. Put it in square
# brackets, and you keep the rows where it is `True`. (`==` asks whether two things are equal.)

# %%
in_kent = homes["town"] == "Kent"
kent = homes[in_kent]
kent

# %% [markdown]
# The rows kept their labels: 0, 2 and 5. So a row's label and its position are different things.
# `.loc` finds a row by its **label**. `.iloc` finds it by its **position**, counting from 0.

# %%
print("label 5:   ", kent["price"].loc[5])
print("position 0:", kent["price"].iloc[0])

# %%
lc.ask("00.label_or_position")

# %% [markdown]
# Labels matter in arithmetic too. When you subtract one Series from another, pandas pairs the rows
# that have the same *label*, whatever their order. If you want to pair by position, first remove
# the labels with `.to_numpy()`.
#
# **Your turn.** Find the mean price of the homes with 3 bedrooms. Replace the `...` with one line
# of code, and run the cell.

# %%
three_bedroom_mean = ...
lc.check("00.three_bedroom_mean", three_bedroom_mean)

# %% [markdown]
# ## Grouping
#
# We could make a mask for each town, one after another. `groupby` does them all at once. Read the
# line from left to right: take the homes, group them by town, select the price, and find its mean
# in each group.

# %%
town_means = homes.groupby("town")["price"].mean()
town_means

# %% [markdown]
# Check Kent by hand: $(200 + 400 + 300)/3 = 300$. The result is a Series with one row for each
# town, and the towns are its index.
#
# The same line works on a table of any size. Here it is on the real sales.

# %%
sales = lc.load_housing()
by_view = sales.groupby("view")["price"].mean()

# %%
# Draw: the mean price for each rating of the view.
ax = plots.bars(by_view.rename(lambda rating: f"View {rating}"), name="Mean price ($)")
plots.show(ax, "Houses with the best view (4) sell for about three times those with none (0)")

# %%
lc.ask("00.rows_after_grouping")

# %% [markdown]
# ## Joining
#
# Often a fact that we need is in another table. This one gives each town's distance from the city.

# %%
distances = pd.DataFrame({"town": ["Renton", "Kent"], "km": [18, 30]})
distances

# %% [markdown]
# `merge` **joins** two tables. `on="town"` matches the rows that have the same town. `how="left"`
# keeps every row of the left table, `homes`, even if it has no match.

# %%
joined = homes[["town", "price"]].merge(distances, on="town", how="left")
joined

# %% [markdown]
# Auburn is not in `distances`, so it gets `NaN`. That is how pandas writes a **missing value**, or
# blank. `.isna()` makes a mask of the blanks, and `.fillna(...)` replaces them. `.dropna()` removes
# the rows that have one.

# %%
print("blanks:", joined["km"].isna().sum())
print("mean, skipping the blank:", joined["km"].mean())
print("mean, after filling it with 45:", joined["km"].fillna(45).mean())

# %% [markdown]
# Without `how="left"`, `merge` keeps only the rows that have a match in both tables.

# %%
lc.ask("00.rows_after_joining")

# %% [markdown]
# When you need only one column, `.map` is a shorter way to join. It looks up each value in the
# index of a Series. Here it gives each home the mean price of its town, which is one of the models
# of lesson 01.

# %%
homes["town"].map(town_means)

# %% [markdown]
# ## Recap
#
# | To | Write |
# |:--|:--|
# | select a column, or several | `table["a"]`, `table[["a", "b"]]` |
# | select rows | `table[table["a"] > 3]` |
# | find a row by label, or by position | `.loc[...]`, `.iloc[...]` |
# | summarise each group | `table.groupby("a")["b"].mean()` |
# | join | `table.merge(other, on="a", how="left")`, or `.map(...)` |
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** the [mathematics primer](00e_mathematics_primer.ipynb), or
# [01 · Baselines](01_baselines.ipynb).
