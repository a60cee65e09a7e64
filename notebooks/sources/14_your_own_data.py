# %% [markdown]
# # 14 · Your own data
#
# *Part 1 of 3. About 25 minutes.*
#
# **Where we are.** Your friend has sold her house, and now her sister phones. She lives in a town
# far away, where prices are quite different, and she has a spreadsheet of local sales. **Our model
# cannot help her. Can our method?**
#
# Yes. Nothing in the method depends on houses: split, prepare, fit, compare with a baseline, check,
# and only then read the coefficients. `lc.analyze` does those steps on any table, and writes a
# report. That leaves you the part that no program can do: deciding whether to believe it.
#
# By the end of this part you will be able to:
#
# - read a report on a table that you do not know;
# - check its score for yourself;
# - say what its coefficients and its warnings mean.

# %%
import linreg_course as lc

penguins = lc.load_penguins()
penguins.head()

# %% [markdown]
# ## A table that is not about houses
#
# To practise, we return to the penguins of lesson 06. Suppose that you can measure a bird's bill
# (its beak) and its flipper (its wing), but you cannot weigh it. How well can you tell its weight?
#
# Before any model, look at the table, and say what **one row** is. Here it is one adult penguin.
#
# The first five rows already show two jobs to do. Three columns hold words, and row 3 is nearly all
# blank. We give the table to `lc.analyze` as it is, with the name of the target. Capital letters,
# spaces and underscores in that name do not matter.
#
# `report` alone, on the last line of a cell, would show everything. We take one section at a time.

# %%
report = lc.analyze(penguins, "body mass g")
report.show("summary")

# %% [markdown]
# The report starts with its answers. Each one links to the lesson that explains it. A finding that
# should change what you do has an orange stripe, and begins "Take care". The penguins have one, and
# we will come back to it.
#
# There are **two models** behind these answers, because we ask two different questions.
#
# - *What goes with weight?* This needs coefficients that we can read. So the report uses ordinary
#   least squares, with every column in it.
# - *What does this bird weigh?* This needs only small misses. So the report adds a penalty and, if
#   they help, the logarithms and curves of lesson 13. These predict well, but are hard to read.
#
# ## What did it do to the table?
#
# Read this section every time. The report chose a **role** for each column, such as an amount or a
# category. It knows nothing about your subject, so it can choose wrongly. Part 3 shows the form and
# the options that change a role.

# %%
report.show("data")

# %% [markdown]
# Two birds were never weighed. We never fill in the target, so they are left out. That does no harm
# if they were missed by chance. It would do harm if the heaviest birds were the ones that escaped.
#
# For nine other birds, the sex is not known. The model that predicts uses them, but the
# coefficients do not. To compare birds "with sex held fixed", we must really know the sex. A guess
# would hold it only partly fixed, and the rest of its effect would go to the other columns.
#
# ## Is it better than guessing?
#
# The score comes from cross-validation, as in lesson 12. Each bird is predicted by a model that was
# fitted without it.

# %%
report.show("scores")

# %% [markdown]
# If you guess the mean weight for every bird, you miss by about 680 grams on average. The model
# misses by about 240, on birds that weigh about 4,000. The number after ± is a 95% margin: with
# other birds from the same islands, the score could differ by about that much. In the picture, the
# dots follow the line from the lightest bird to the heaviest.
#
# You can check the report, because it keeps each held-out prediction.

# %%
held_out = report.held_out
print(f"{len(held_out)} birds, MAE {lc.mae(held_out['actual'], held_out['predicted']):.0f} g")

# %%
lc.ask("14.good_enough")

# %% [markdown]
# The report cannot tell you whether its score is good enough. **A score is good or bad only for a
# purpose.**
#
# ## What goes with weight?

# %%
report.show("coefficients")

# %% [markdown]
# The table is in the data's own units. Take two birds that are alike in the other columns. The one
# whose flipper is a millimetre longer is about 18.5 grams heavier. Any slope from 13 to 24 would
# also agree with the data.
#
# Each bar is an interval, multiplied by the standard deviation of its column. So a change of
# flipper and a change of species can share one scale. The islands are grey, because their intervals
# include zero.
#
# In the report, a deeper bill goes with *more* weight. What if bill depth is the only input? Here
# are the means for each species and island. `dropna(subset=...)` drops the rows where that column
# is blank.

# %%
weighed = penguins.dropna(subset="body_mass_g")
weighed.groupby(["species", "island"])[["body_mass_g", "bill_depth_mm"]].mean().round(1)

# %%
lc.ask("14.depth_alone")

# %%
alone = lc.fit_ols(weighed["bill_depth_mm"], weighed["body_mass_g"])
print(f"bill depth alone: {alone.params['bill_depth_mm']:.0f} g per mm")

# %% [markdown]
# Alone, the slope is −192 grams for each millimetre. In the report it is +61. Gentoo penguins are
# heavy and have shallow bills, so the line through all the birds mostly compares species.
#
# The same thing happens with the islands. Birds on Biscoe are heavier, but only because all the
# Gentoos are there. Adelie penguins weigh about the same on all three islands. **A coefficient
# belongs to a model, and not to a column.**
#
# ## Do the assumptions hold?

# %%
report.show("checks")

# %% [markdown]
# The spread is even, and the dots of the Q-Q plot stay on its line. But the first check has found
# an **interaction**: the gap between the sexes is not the same in each species. To see it, we fit
# each species by itself, and read its coefficient for being female.

# %%
complete = penguins.dropna().copy()
complete["female"] = complete["sex"] == "female"
inputs = ["female", "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "year"]
for species in ["Adelie", "Chinstrap", "Gentoo"]:
    birds = complete[complete["species"] == species]
    fit = lc.fit_ols(birds[inputs], birds["body_mass_g"])
    margin = 2 * fit.robust_stderr["female"]
    print(f"{species}: {fit.params['female']:.0f} g, plus or minus {margin:.0f}")

# %%
lc.ask("14.one_gap_for_all")

# %% [markdown]
# A female Adelie or Gentoo is about 460 grams lighter than a male with the same measurements. Among
# the Chinstraps the gap is smaller, but it could be about 250 grams either way. The report's single
# coefficient, −379, is a kind of average over the species. That is what its "Take care" meant.
#
# ## Recap
#
# - `lc.analyze(table, target)` fits one model to read and one to predict, and says what it did.
# - Read what was left out. Then read the score beside its baseline, and then the checks.
# - Trust the coefficients only as far as the checks allow.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [14b · Tables that mislead](14b_tables_that_mislead.ipynb). The penguins were an easy
# table. Now we try three hard ones.
