# %% [markdown]
# # 14c · Bring a table
#
# *Part 3 of 3. About 25 minutes, with a small table of your own.*
#
# **Where we are.** You can read a report, and you know [how a table can
# mislead](14b_tables_that_mislead.ipynb). Your friend's sister now sends her spreadsheet. **How do
# we get from a file to a prediction that she can use?**
#
# By the end of this part you will be able to:
#
# - predict for a new row, with a range;
# - take the model to another project;
# - analyse your own file, and correct the report where you know better.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

penguins = lc.load_penguins()
report = lc.analyze(penguins, "body_mass_g")

# %% [markdown]
# ## Predict for a new row
#
# We practise on the penguins once more. `report.predict` takes new rows, in the same form as the
# table, and gives one number for each. `report.intervals` adds a range, which should hold the true
# weight for nine birds in ten.
#
# One row can be a dictionary. We could not measure this bird's bill depth, so we write `None`.

# %%
bird = {
    "species": "Gentoo", "island": "Biscoe", "sex": "male", "year": 2009,
    "bill_length_mm": 49.0, "bill_depth_mm": None, "flipper_length_mm": 222,
}  # fmt: skip
report.intervals(bird).round(-1)  # to the nearest 10 grams

# %%
# Draw: the held-out misses, and the middle 90% of them.
misses = report.held_out["actual"] - report.held_out["predicted"]
ends = {"5% are below": misses.quantile(0.05), "5% are above": misses.quantile(0.95)}
ax = plots.histogram(misses, marks=ends, color=plots.RESIDUAL, bins=30)
plots.name_axes(ax, "Held-out residual (grams)", "Birds")
plots.show(ax, "Nine held-out birds in ten are missed by less than about 500 grams")

# %% [markdown]
# The range comes from the held-out misses in the picture, as in lesson 11. Most of those birds had
# no blanks. Our bird's blank was filled with a typical bill depth of all three species, and that is
# deep for a Gentoo.

# %%
lc.ask("14.filled_bill")

# %% [markdown]
# ## Take the model with you
#
# The report ends with a script. It needs only NumPy, pandas and scikit-learn, so you can paste it
# into a project that does not have this course. You do not need to read every line.

# %%
report.show("code")

# %% [markdown]
# It prepares the columns, builds the model's inputs from them, and fits a ridge regression. Does it
# really give the same answers? `exec` runs text as code, and keeps its variables in a dictionary
# that we choose. `np.allclose` is `True` if two arrays are equal, apart from rounding.

# %%
script = {"table": penguins}
exec(report.code, script)
print("same predictions:", np.allclose(script["predictions"], report.predict(penguins)))

# %% [markdown]
# ## When you know better
#
# You know your subject, and the report does not. You can tell it what you know.
#
# | You know that | Add to `lc.analyze` |
# |---|---|
# | a column is known too late, or you do not want it held fixed | `ignore=["dose_mg"]` |
# | a column is an amount, but the report gave it another role | `keep=["year"]` |
# | some numbers are really labels | `categories=["year"]` |
# | several rows describe the same house, person or bird | `by="bird_id"` |
# | a column holds the time | `time="year"` |
# | the rows are in order of time | `ordered=True` |
#
# For example, suppose that we can only measure a bird. We cannot tell its species or its sex.

# %%
measured = lc.analyze(penguins, "body_mass_g", ignore=["species", "sex", "island", "year"])
print(f"all columns:  MAE {lc.mae(report.held_out['actual'], report.held_out['predicted']):.0f}")
print(
    f"measurements: MAE {lc.mae(measured.held_out['actual'], measured.held_out['predicted']):.0f}"
)

# %% [markdown]
# The average miss grows only a little, because the measurements already say much about the species
# and the sex.

# %%
lc.ask("14.many_visits")

# %% [markdown]
# ## Your own file
#
# Find a table that you care about: rents, running times, or the harvest from your garden. It needs
# one row for each thing, the names of the columns along the top, and a target that is an amount.
# A range needs at least twenty rows, and is only rough with fewer than a hundred. Try to have at
# least ten rows for each column. You can use a CSV, TSV or Excel (xlsx) file. (A CSV is a table
# saved as plain text, with commas between the values. A TSV uses tabs. Any spreadsheet program can
# save one.)
#
# Upload the file, choose the column to predict, and press **Analyse**. A menu for each column then
# shows the role that it was given. If one is wrong, change it and press again.
#
# "Upload" copies the file into this notebook's folder. So if the course runs on your own computer,
# the file stays there. If a file above 10 MB does not arrive, drag it into the list of files on the
# left, and run the cell again.

# %%
lc.choose_table()

# %% [markdown]
# If you have no table yet, run `lc.load_ames().to_csv("ames.csv", index=False)` in a new cell. Then
# run the form again, and choose that file.
#
# ### The same in code
#
# Code keeps a record of what you did, and is the better way for a large file. Put the file in this
# notebook's folder, and copy these lines into a new cell.
#
# ```python
# table = lc.read_table("my_file.csv")
# mine = lc.analyze(table, "my target")
# mine
# ```
#
# `mine.save("report.html")` then writes one page that anyone can open in a browser. It includes
# labels and row numbers from your table, so read it before you send it.
#
# Sometimes a file can be read in two ways: is 01/02/2024 in January or in February? Then
# `lc.read_table` stops, and says what you need to tell it.

# %%
lc.ask("14.what_to_tell_her")

# %% [markdown]
# ## Recap
#
# - `report.intervals` gives a prediction with a range, and `report.code` repeats the model.
# - Tell `lc.analyze` about groups, time, labels and columns that you will not know.
# - The report knows the numbers. You know where they came from, and what they are for.
#
# ## The end of the course
#
# You began by giving every house the mean price. Then you learned to measure a miss, and to find
# the line that makes it smallest: first by algebra, and then by going downhill. You gave the line
# many columns, read its residuals, and prepared its data. You put a range around its answers,
# stopped it from learning noise, and let it bend. You learned what its coefficients can say.
#
# Much of this is also true of models that are not linear. A neural network also has parameters and
# a cost, and it also learns by going downhill. It too must do better than a baseline, on rows that
# it has not seen, with no column that gives the answer away.
#
# The best next step is to take a table of your own all the way to an answer that somebody uses.
# When they ask what their house is worth, you know what to give them: a number, a range, and an
# honest account of what you do not know.
#
# **Back to the map:** [00 · Start here](00_start_here.ipynb). The [glossary](glossary.ipynb) has
# every term and formula.
