# %% [markdown]
# # 01b · A fair test
#
# *Part 2 of 2. About 20 minutes.*
#
# **Where we are.** In [part 1](01_baselines.ipynb) we priced each house at the mean of its grade.
# The average miss fell from about \$234,000 to about \$164,000. But we measured it on houses whose
# prices the model had already seen. Your friend's house is new to it. **How wrong will we be about
# a house that the model has never seen?**
#
# By the end of this part you will be able to:
#
# - recognise a model that only remembers its data;
# - test a model fairly, on sales that it has never seen;
# - give a prediction for a group that has no sales.
#
# Every notebook runs by itself, so we load the sales and define the average miss again.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()


def average_miss(actual, predicted):
    return np.abs(actual - predicted).mean()


# %% [markdown]
# ## A model that cheats
#
# Twelve groups did better than one. Would more groups do better still? Every house has its own
# number, called `id`, so we can put each house in a group by itself.

# %%
lc.ask("01.one_house_a_group")

# %%
id_means = sales.groupby("id")["price"].mean()
id_predictions = sales["id"].map(id_means)
print("average miss:", lc.dollars(average_miss(sales["price"], id_predictions)))

# %% [markdown]
# The average miss is almost zero. (It is not exactly zero, because a few houses were sold more than
# once, at different prices.) But this model is useless. It has only remembered the answers. Your
# friend's house is not in the table, so the model can say nothing about it.
#
# The mistake is in how we scored it. We tested the model on the same sales that we built it from.
# That is like an exam where the students have already seen the answers.
#
# ## Hold some sales back
#
# The fix is to split the rows in two before we build anything:
#
# - the **training** rows are for building the model;
# - the **test** rows stay hidden until the model is finished. They play the part of new houses.
#   They are also called **held-out** rows.
#
# `lc.split` puts the houses in a random order, and holds 30% of them back. It returns two tables,
# so there are two names on the left of the `=`. With `by="id"`, a house that was sold twice has
# both of its sales in the same table. The random order is the same each time, so every lesson uses
# the same test rows.

# %%
train, test = lc.split(sales, by="id")
print("training sales:", len(train))
print("test sales:    ", len(test))

# %% [markdown]
# How many test houses could the `id` model price, if we built it from the training rows? `isin`
# makes a mask that is `True` where a test house's `id` is also in the training rows.

# %%
seen_before = test["id"].isin(train["id"])
print("test houses that it has seen:", seen_before.sum())

# %% [markdown]
# None. A fair test shows at once that the model is useless.
#
# Now we build our two real models again, this time **from the training rows only**.

# %%
train_mean = train["price"].mean()
train_grade_means = train.groupby("grade")["price"].mean()

# %% [markdown]
# **Your turn.** Give every **test** house the guess `train_mean`. What is the average miss? Use the
# function `average_miss`, in one line.

# %%
fair_miss = ...
lc.check("01.fair_miss", fair_miss)

# %% [markdown]
# ## A grade that we have never seen
#
# None of our sales has grade 2. One day, such a house will be for sale. What will the grade model
# say then? To find out, we make a small column of our own with `pd.Series`. It holds the grades of
# two new houses.

# %%
new_grades = pd.Series([9, 2])
new_grades.map(train_grade_means).round()

# %% [markdown]
# The numbers 0 and 1 on the left are the labels of the rows, and `float64` says that the values are
# decimal numbers. The first house gets a price. The second gets `NaN`, which means "not a number".
# This is how pandas writes a **missing value**, or blank.
#
# There was no error message, and that is the danger. In pandas, `.mean()` skips missing values.

# %%
lc.ask("01.skipped_blank")

# %% [markdown]
# So a model must give an answer for every house. A **fallback** is the answer that it gives when it
# knows nothing better. The simplest one is the mean of all the training prices. `fillna` puts it in
# place of each missing value.


# %%
def predict_by_grade(grades):
    return grades.map(train_grade_means).fillna(train_mean)


predict_by_grade(new_grades).round()

# %% [markdown]
# That is probably far too high for a house of grade 2. But now the miss will be counted.
#
# ### Try it: which fact helps most?
#
# Grade was only one choice. You can also group by `bedrooms`, by `zipcode` (the postal district),
# by `id` and more. Each dot below is a house, placed by our prediction and by its real price. The
# nearer it is to the diagonal line, the better we did.

# %%
lc.ask("01.best_group")

# %%
lc.experiments.group_by()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# On the training sales `id` wins, with nearly every dot on the diagonal. On the test sales it has
# only its fallback, so all the dots stand in one column.
#
# `sqft_living` makes 888 groups in the training sales, and many of them have only one or two sales.
# So it also remembers a little: it does better than `grade` on the training sales, and worse on the
# test sales.
#
# On the test sales `zipcode` wins, but only by a few hundred dollars. Other test houses could
# easily change the order. We keep `grade` for now, and lesson 09 adds the location. (If we often
# use the test sales to choose a model, they stop being a fair test. Lesson 12 shows a better way.)
#
# </details>
#
# ## The scoreboard
#
# `lc.scoreboard` scores models on the test sales. We give it the number of the lesson, and a
# dictionary with each model's name and its predictions. Each later lesson adds its best model to
# this picture. **MAE** is the usual name for the average miss.

# %%
grade_predictions = predict_by_grade(test["grade"])
board = lc.scoreboard(1, {"Mean price": train_mean, "Mean of each grade": grade_predictions})
print("grade model:", lc.dollars(average_miss(test["price"], grade_predictions)))

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board[["lesson", "MAE"]]), "The grade cuts the average miss by 30%")

# %% [markdown]
# The grade model misses new houses by \$159,940 on average. That is close to the \$164,000 that we
# found in part 1. So this model, unlike the `id` model, has learned something that is also true of
# other houses. But the miss is still a lot of money.
#
# ## Recap
#
# - A score on the rows that built a model can be far too good.
# - Build on the **training** rows, and score on the **test** rows.
# - Give a model a **fallback**, so that no house is left out of its score.
#
# **Practise:** [the exercises for this lesson](exercises/01_baselines.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [02 · Metrics](02_metrics.ipynb). The average miss is one way to score a model. There
# are others, and they do not always choose the same winner.
