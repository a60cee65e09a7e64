# %% [markdown]
# # 14 · Your own data
#
# Your friend has sold her house, and now her sister rings. She lives in a distant town, where
# \$450,000 buys a mansion, and she has a spreadsheet of local sales. **Our model is no use to
# her. Is our method?**
#
# It is. Nothing in the method depends on houses: split, prepare, fit, compare with a baseline,
# check, and only then interpret. `lc.analyze` runs those steps on any table and writes down what it
# finds. That takes a second or two, which leaves you with the part that no program can do: deciding
# whether to believe it.
#
# By the end of this lesson you will be able to:
#
# - read a report on an unfamiliar table, and check its numbers for yourself;
# - analyse a file of your own, with a form or with three lines of code;
# - ask the questions that the table cannot answer.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc

# %% [markdown]
# ## A table that is not about houses
#
# To practise, we return to the penguins of lesson 06. Suppose that you can measure a bird's bill
# and flipper, but the scales have broken. How well can you tell its weight?
#
# Before any model, look at the table, and say what **one row** is. Here it is one adult penguin.

# %%
penguins = lc.load_penguins()
penguins.head()

# %% [markdown]
# Five rows already show two jobs. Three columns hold words, and row 3 is nearly all blank. We hand
# over the table as it is, with the name of the **target**, the column to predict. Capitals, spaces
# and underscores in that name do not matter.
#
# `report` alone, on the last line of a cell, would show everything. We will take it a section at a
# time.

# %%
report = lc.analyze(penguins, "body mass g")
report.show("summary")

# %% [markdown]
# Each finding ends with a link to the lesson that explains it. A finding that should change what
# you do has an orange stripe, and begins "Take care". The penguins have none.
#
# ## What did it do to the table?
#
# Read this section first, every time. A model is only as good as the rows and columns that reached
# it, and the choices here were made by rules that know nothing about your subject.

# %%
report.show("data")

# %% [markdown]
# Two birds were never weighed. As in lesson 09, we fill in inputs but never the target, so they
# are left out. The nine other birds of unknown sex stay in, with "blank" as a label of their own.
#
# Notice that there are **two fits**. The first sees only the training rows, and exists to be
# scored. Once it has its score, holding rows back has no further purpose, so the same columns are
# fitted again on all 342 birds. That second fit is `report.fit`, and it makes the predictions.
#
# ## Is it better than guessing?

# %%
report.show("scores")

# %% [markdown]
# Guess the mean weight for every bird, and you miss by 647 grams on average. The model misses by
# 241, on birds that weigh about 4,000. The dots follow the line from the lightest to the heaviest,
# and stay about equally close to it.
#
# You need not take the report's word. It keeps the held-out rows, and the MAE is one line.

# %%
held_out = report.held_out
misses = held_out["actual"] - held_out["predicted"]
print(f"{len(misses)} birds, MAE {misses.abs().mean():.0f} g")

# %% [markdown]
# Is 241 grams good? The report cannot say. It would do for estimating the weight of a colony. It is
# useless for noticing that one bird has lost 100 grams. **A score is good or bad only for a
# purpose.**
#
# ## What goes with weight?
#
# **Predict.** Do birds with deeper bills weigh more, or less?

# %%
report.show("coefficients")

# %% [markdown]
# The table is in the data's own units. Of two birds that are alike in the other columns, the one
# whose flipper is a millimetre longer is about 18 grams heavier, and the data would also be at ease
# with 12 or 24. The figure multiplies each coefficient by its column's standard deviation, so that
# a millimetre of flipper and a change of species can share one axis.
#
# The islands are grey: their intervals include zero. Yet birds on Biscoe are much heavier than the
# rest. And a deeper bill goes with *more* weight in the report, but see what it does alone.

# %%
weighed = penguins.dropna(subset="body_mass_g")
alone = lc.fit_ols(weighed["bill_depth_mm"], weighed["body_mass_g"])
print(f"bill depth alone: {alone.params['bill_depth_mm']:.0f} g per mm")
weighed.groupby(["species", "island"])[["body_mass_g", "bill_depth_mm"]].mean().round(1)

# %% [markdown]
# Alone, its slope is −192 grams a millimetre; in the report it is +64. Both puzzles have one
# answer. Gentoos are heavy, have shallow bills, and in this table live only on Biscoe. Hold the
# species fixed, and the island has nothing left to add: Adelies weigh about the same on all three.
# This is lesson 06 again. **A coefficient belongs to a model, not to a column.**
#
# The intercept, over 80 kilograms, is the weight of a bird with no bill and no flippers in the year
# 0. It places the fit, and means nothing alone.
#
# ## Do the assumptions hold?

# %%
report.show("checks")

# %% [markdown]
# These are the plots that the houses never gave us: a level band, and a Q-Q plot that keeps to its
# line. One verdict is "unclear". Its plot looks level, but the test searches all the columns for
# noisy birds, and finds a spread ratio of 1.70. Chance could have made a pattern of that size. That
# is a reason to keep the robust intervals of lesson 11, and no reason for alarm.
#
# When a check does fail on your table, the scores still stand, since they were measured and not
# assumed. Try the remedy that is offered: add the new column to your table, and run the report
# again. Each round that you steer by the held-out score flatters that score a little, so for more
# than a few rounds use the cross-validation of lesson 12.
#
# ## Predict, and take the model with you
#
# `report.predict` takes raw rows, and prepares them as it did the training rows. We could not
# measure this bird's bill depth, so it gets the training median.

# %%
bird = {
    "species": "Gentoo", "island": "Biscoe", "sex": "male", "year": 2009,
    "bill_length_mm": 49.0, "bill_depth_mm": None, "flipper_length_mm": 222,
}  # fmt: skip
print(f"{report.predict(bird):,.0f} g")

# %% [markdown]
# Give a range with it: nine in ten of the held-out misses were under about 470 grams. And be a
# little wary. The median bill, 17.2 mm, is that of all three species, and is deep for a Gentoo. A
# fill keeps the model running, but it is no measurement.
#
# The report ends with a script. It needs only NumPy, pandas and scikit-learn, so you can paste it
# into a project that has never heard of this course.

# %%
report.show("code")

# %% [markdown]
# You have met every part of it: medians for the blanks, dummies with the first label left out,
# scaling, and least squares. Does it really give the same answers? `exec` runs text as code, with
# the variables in a dictionary of our choosing.

# %%
script = {"table": penguins}
exec(report.code, script)
print("same predictions:", np.allclose(script["predictions"], report.predict(penguins)))

# %% [markdown]
# ## A score that is too good
#
# Imagine that a vet had given each bird a medicine, at 2 mg for each kilogram, and that the dose
# was in our table. We make up such a column, and first force the model to use it, with `keep`.

# %%
treated = penguins.assign(dose_mg=(2 * penguins["body_mass_g"] / 1000).round(1))
lc.analyze(treated, "body_mass_g", keep="dose_mg").scores[["MAE", "RMSE"]].round(1)

# %% [markdown]
# The miss has fallen from 241 grams to about 6, on held-out rows. And the model is worthless: to
# know the dose, you must first weigh the bird. The column **gives the target away**. No split can
# protect you from this kind of leak, because the held-out rows have the column too. The last line
# of the table is the honest one.
#
# Left to itself, the report drops such a column and tells you.

# %%
lc.analyze(treated, "body_mass_g").show("summary")

# %% [markdown]
# It noticed because the dose is almost an exact copy. Had the vet merely given more to the birds
# that had weighed a lot, by no fixed rule, the column would look like any other good predictor. So
# ask of every column: **would I know this at the moment when I need the prediction?**
#
# ## Your turn
#
# Find a table that you care about: rents, running times, the yield of your tomatoes. It needs one
# row for each thing, names along the top, and a target that is an amount. Ten rows will run, but
# aim for at least ten for each column. CSV, TSV and Excel (xlsx) files all work.
#
# Upload the file, choose the column to predict, and press **Analyse**. "Upload" only hands the file
# to this notebook's Python, so if the course runs on your own computer, the file stays there. If
# you did not start Jupyter with the course's own command, an upload above 10 MB may never arrive:
# drag such a file into the file browser on the left, and run the cell again.
#
# **Predict.** Before you press the button, write down the two columns that you expect to matter
# most, and the size of miss that you could live with.

# %%
lc.choose_table()

# %% [markdown]
# No table to hand? Run `lc.load_ames().to_csv("ames.csv", index=False)` in a new cell, run the form
# again, and pick that file.
#
# ### The same in code
#
# Code leaves a record of what you did, offers more choices, and is the way for a large file.
# Put the file in this notebook's folder, and copy these lines into a new cell.
#
# ```python
# table = lc.read_table("my_file.csv")
# mine = lc.analyze(table, "my target")
# mine
# ```
#
# `mine.save("report.html")` then writes one page that anyone can open in a browser. It quotes
# labels and row numbers from your table, so read it before you send it. If the file is ambiguous
# (is 01/02/2024 in January or February?), `lc.read_table` stops and says what to tell it.
#
# Where you know better than the report, overrule it:
#
# | You know that | Add to `lc.analyze` |
# |---|---|
# | a column will not be known in time, or should play no part | `ignore=["dose_mg"]` |
# | a column that was left out is fair to use | `keep=["flipper_length_mm"]` |
# | some numbers are really labels | `categories=["year"]` |
# | several rows describe the same house, person or bird | `by="ring"` |
# | the rows are in order of time | `ordered=True` |
#
# For instance, what if we have only the tape measure, and cannot tell the species or the sex?

# %%
tape_only = lc.analyze(penguins, "body_mass_g", ignore=["species", "sex", "island", "year"])
both = {"all columns": report.scores.iloc[1], "tape only": tape_only.scores.iloc[1]}
pd.DataFrame(both).T.round(2)

# %% [markdown]
# That is our scoreboard for today: the same held-out birds, and the price, in grams, of knowing
# less about them.
#
# ## What the report cannot know
#
# It sees the table and nothing else. These questions are left for you.
#
# - **How did the rows get there?** These are adult birds from three islands, over three years. The
#   held-out rows came from the same place, so the score says nothing of chicks, or of another
#   coast. A table of sales leaves out every house that did not sell.
# - **Are the rows separate things?** The report keeps copies and repeated ids on one side of the
#   split. It cannot see that two rows are one bird in two years, unless a column says so.
# - **Will tomorrow be like yesterday?** A random split does not test that. To forecast, train on
#   the earlier rows, and score `predict` on the later ones.
# - **What causes what?** Stretching a flipper would add no grams. A coefficient compares rows that
#   differ, and they may differ in ways that nobody recorded.
# - **Who bears the errors?** Group `held_out` by whatever matters, as we did with price bands in
#   lesson 10. If the rows are people, an average miss can hide a group that is always wronged.
#
# ## Recap
#
# - `lc.analyze(table, target)` splits, prepares, fits, scores and checks, and says what it did.
# - Read what was left out, then the score beside its baseline, then the checks. Trust the
#   coefficients only as far as those allow.
# - A score that surprises you by being good is a reason to look for a leak.
# - The report knows the numbers. You know where they came from, and what they are for.
#
# ## The end of the course
#
# You began by telling every caller the mean price. Then you learned to measure a miss, to find the
# line that makes it smallest, and to find it again by walking downhill. You gave the line many
# columns, read its residuals, and mended its data. You put a range round its answers, kept it from
# learning noise, and taught it to bend.
#
# Much of that carries over to models that are far from linear. A neural network, too, is a set of
# coefficients, a cost, and a walk downhill. It too must beat a baseline, on rows that it has not
# seen, with no column that gives the answer away.
#
# The best next step is a table of your own, taken all the way to an answer that somebody uses. When
# they ask what their house is worth, you know what to give them: a number, a range, and an honest
# account of what you do not know.
#
# **Back to the map:** [00 · Start here](00_start_here.ipynb). Keep the [glossary](glossary.ipynb)
# to hand.
