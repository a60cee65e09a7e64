# %% [markdown]
# # 06d · Project: penguins
#
# *A project after lesson 06. Optional. About 40 minutes.*
#
# **Where we are.** You can fit a model with several columns, put categories into it, and test it
# fairly. Until now, we wrote most of the code. In this project, you write it.
#
# Scientists weighed and measured penguins on three islands in Antarctica: Biscoe, Dream and
# Torgersen. Imagine that a colleague looks at their table, and writes to you:
#
# > The penguins on Dream are much lighter than those on Biscoe. There must be too little food
# > around Dream. Also, the birds do not like to be weighed. Could we estimate a bird's mass from
# > something that is easier to measure?
#
# **Do the data support the claim about Dream? And how well can we estimate a bird's mass?**
#
# By the end of this project you will be able to:
#
# - turn a question in words into a model;
# - test a model of your own on held-out rows;
# - write a short conclusion that says what the data show, and what they do not.
#
# You need only lessons 01 to 06, and you may look back at them. Each step has an empty cell for
# your work, and you can add more cells. Three steps end with a **checkpoint**, which checks one
# number. If you cannot continue, run `lc.hint` with the checkpoint's name, such as
# `lc.hint("06.island_gap")`. Run it again for a stronger hint.
#
# ## The data
#
# With nothing in its brackets, `dropna` removes every row that has a blank. That removes 11 of the
# 344 birds. Use the table `birds` in every step, so that your numbers agree with ours.

# %%
import pandas as pd  # noqa: F401

import linreg_course as lc
from linreg_course import plots

birds = lc.load_penguins().dropna()
train, test = lc.split(birds)
print("birds:", len(birds), "  training:", len(train), "  test:", len(test))
birds.head(3)

# %% [markdown]
# Each row is one adult bird.
#
# | Column | Meaning |
# |:--|:--|
# | `species` | Adelie, Chinstrap or Gentoo |
# | `island` | Biscoe, Dream or Torgersen |
# | `bill_length_mm`, `bill_depth_mm` | The size of the bill, in millimetres |
# | `flipper_length_mm` | The length of the flipper (the wing), in millimetres |
# | `body_mass_g` | The mass of the bird, in grams |
# | `sex` | female or male |
# | `year` | When the bird was measured |

# %%
# Draw: the mass of each bird, by island.
islands = {"Biscoe": 0, "Dream": 1, "Torgersen": 2}
ax = plots.scatter(birds["island"].map(islands), birds["body_mass_g"], jitter=0.22)
ax.set_xticks(list(islands.values()), list(islands))
ax.set(xlabel="Island", ylabel="Body mass (g)")
plots.show(ax, "The heaviest penguins are all on Biscoe")

# %% [markdown]
# Each dot is a bird. Many birds on Biscoe weigh more than 5,000 grams, and none on the other two
# islands does. So your colleague has seen something real.
#
# ## Step 1: measure the difference
#
# How large is the difference? Find the mean mass on Dream **minus** the mean mass on Biscoe. Use
# all the rows of `birds`. We do not need held-out rows here, because we are describing these birds,
# and not testing predictions.

# %%
# Your code for step 1.

# %%
island_gap = ...
lc.check("06.island_gap", island_gap)

# %% [markdown]
# ## Step 2: look for another explanation
#
# Food is one possible reason. But the birds on the two islands may also differ in other ways.
# Explore the table. Which other columns go with the mass? Which of those also differ between the
# islands?
#
# One tool may help. `groupby` can take a list of two columns, such as `["year", "sex"]`. It then
# makes a group for each pair of values. As before, `.count()` gives the size of each group.

# %%
# Your code for step 2.

# %%
lc.ask("06.what_to_hold_fixed")

# %% [markdown]
# ## Step 3: make a fairer comparison
#
# Fit one model of the mass, on all of `birds`, with two inputs: the island, and the column that you
# found in step 2. What is the difference now, for Dream **minus** Biscoe?

# %%
# Your code for step 3.

# %%
fair_island_gap = ...
lc.check("06.fair_island_gap", fair_island_gap)

# %% [markdown]
# ## Step 4: estimate a bird's mass
#
# Now for the second question. Suppose that your colleague knows the **species** and the **sex** of
# a bird, and can measure its **flipper**. Build a model from those three columns, on `train`. What
# is its MAE on `test`?
#
# One score alone says little. So also score a baseline. Then add the island to your model, and see
# whether that helps.

# %%
# Your code for step 4.

# %%
mass_miss = ...
lc.check("06.mass_miss", mass_miss)

# %% [markdown]
# ## Step 5: write your conclusion
#
# Answer your colleague in four to six sentences, with no code. A good answer:
#
# - gives both differences between the islands, with their unit, and explains why they disagree;
# - says how far wrong an estimate of the mass usually is, and compares that with a baseline;
# - names one thing that these data cannot tell us.
#
# Double-click the next cell, type your answer, and press Shift+Enter.

# %% [markdown]
# *Write your conclusion here.*

# %% [markdown]
# When you have finished, answer one last question. Then compare your work with ours.

# %%
lc.ask("06.what_the_birds_show")

# %% [markdown]
# ## A worked answer
#
# <details><summary>Open this after you have tried every step</summary>
#
# **Steps 1 and 2.** Compare the islands. Then look at each species on each island.
#
# ```python
# means = birds.groupby("island")["body_mass_g"].mean()
# print("Dream minus Biscoe:", round(means["Dream"] - means["Biscoe"]))
#
# groups = birds.groupby(["island", "species"])["body_mass_g"]
# print(pd.DataFrame({"birds": groups.count(), "mean mass": groups.mean().round()}))
# ```
#
# The difference is −1,000 grams. But Gentoos are much heavier than the other two species, and all
# the Gentoos in the table are on Biscoe.
#
# **Step 3.** Hold the species fixed. Biscoe is first in the alphabet, so it is the reference.
#
# ```python
# places = pd.get_dummies(birds[["island", "species"]], drop_first=True, dtype=int)
# print(lc.fit_ols(places, birds["body_mass_g"]).params.round())
# ```
#
# The coefficient of Dream is now −8 grams. Only the Adelies are on more than one island, so this
# number comes from them alone.
#
# **Step 4.** We score two models, so we write the steps once, in a function. Every category is in
# both `train` and `test`, so both tables get the same dummy columns. (Lesson 09 shows what to do
# when that is not true.)
#
# ```python
# def held_out_mae(columns):
#     train_inputs = pd.get_dummies(train[columns], drop_first=True, dtype=int)
#     test_inputs = pd.get_dummies(test[columns], drop_first=True, dtype=int)
#     fit = lc.fit_ols(train_inputs, train["body_mass_g"])
#     return lc.mae(test["body_mass_g"], fit.predict(test_inputs))
#
#
# three = ["species", "sex", "flipper_length_mm"]
# print("baseline:     ", round(lc.mae(test["body_mass_g"], train["body_mass_g"].mean())))
# print("three columns:", round(held_out_mae(three)))
# print("with island:  ", round(held_out_mae(three + ["island"])))
# ```
#
# The three scores are 712, 227 and 230 grams.
#
# **Step 5.** Here is one possible conclusion.
#
# > The birds on Dream are 1,000 grams lighter on average, but that is because the heavy Gentoos
# > were found only on Biscoe. Between birds of the same species, the difference is only 8 grams, so
# > the masses give no evidence of too little food. That comparison uses only Adelies, and nobody
# > measured the food itself. From the species, the sex and the flipper, we can estimate the mass of
# > a new bird with an average miss of about 230 grams, against about 710 if we always guess the
# > mean. Knowing the island does not improve this.
#
# </details>
#
# ## Recap
#
# - Before you explain a difference between groups, ask what else differs between them.
# - Compare every model with a baseline, on held-out rows.
# - A conclusion gives the numbers, their units, and the limits of the data.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [07 · Assumptions](07_assumptions.ipynb). Other birds would have given other numbers.
# How different could they be?
