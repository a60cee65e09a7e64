# %% [markdown]
# # 09c · Leaks
#
# *Part 3 of 4. About 20 minutes.*
#
# **Where we are.** In [part 1](09_preparing_the_data.ipynb) we split the table before we prepared
# it. Many tutorials do the opposite: they prepare the whole table, and split it just before the
# fit. The regression still sees only the training rows. **So can we still trust the test score?**
#
# By the end of this part you will be able to:
#
# - tell which steps of preparation learn something from the data;
# - recognise a **leak**, which makes a model look better than it is;
# - prepare new rows with the numbers that you learned in training.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## Leaks
#
# Steps of preparation are of two kinds. Some need only one row. For example, to find the age of a
# house, we subtract its year of building from its year of sale.
#
# Other steps **learn** a number from many rows, just as a regression learns a slope. A median for
# filling blanks is one example. If test rows are among those rows, some information about the test
# gets into the model. That is a **leak**.
#
# Here is a tiny case. We price each house at the mean of its zip code. One zip code has a training
# house that sold for 300, and a test house that sold for 500. The honest prediction for the test
# house is 300, which misses by 200.

# %%
lc.ask("09.tiny_leak")

# %% [markdown]
# Half of that prediction was the answer itself. A house that is really new cannot help in this way,
# because nobody knows its price yet.
#
# ## Four steps that can leak
#
# Let us measure the harm. We do not want to use our real test sales, so we make a practice test.
# `.sample` picks 300 of the training sales at random. We split them into rows to `learn` from, and
# an `exam`. `random_state` is the seed for the random choice.

# %%
few = train.sample(300, random_state=0)
learn, exam = lc.split(few, by="id")
print(len(learn), "rows to learn from, and", len(exam), "in the exam")

# %% [markdown]
# Each function below learns from the rows called `seen`. Then it prepares an input for all 300
# rows. The first one standardises the area. The second gives each house the mean price of its zip
# code, with a fallback.


# %%
def scale(seen):
    return (few["sqft_living"] - seen["sqft_living"].mean()) / seen["sqft_living"].std()


def group_by_price(seen):
    zip_means = seen.groupby("zipcode")["price"].mean()
    return few["zipcode"].map(zip_means).fillna(seen["price"].mean())


# %% [markdown]
# The third fills blanks, so we delete a fifth of the areas, as in part 2. The fourth has 2,000
# columns of **pure noise**. It keeps the 20 that are most correlated with the price, as in lesson
# 08.
#
# Every row has a label, and `seen.index` holds the labels of the rows in `seen`. `.loc[seen.index]`
# picks the rows with those labels out of another table.

# %%
area = few["sqft_living"].mask(np.random.default_rng(1).random(300) < 0.2)
noise = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 2000)), index=few.index)


def impute(seen):
    return area.fillna(area.loc[seen.index].mean())


def select_by_price(seen):
    strength = np.abs(noise.loc[seen.index].corrwith(seen["price"]))
    return noise[strength.nlargest(20).index]


# %% [markdown]
# We run each step twice. The honest version sees only `learn`. The version with a leak sees all of
# `few`, as if we had prepared the table before we split it. In both versions, the regression itself
# is fitted on `learn`, and scored on `exam`.

# %%
lc.ask("09.worst_leak")


# %%
def exam_r2(X):
    fit = lc.fit_ols(X.loc[learn.index], learn["price"])
    return lc.r2(exam["price"], fit.predict(X.loc[exam.index]))


steps = {"scale": scale, "impute": impute, "group": group_by_price, "select": select_by_price}
for name in steps:
    step = steps[name]  # a function can be stored in a dict, like any other value
    print(f"{name}: honest R² {exam_r2(step(learn)):.2f}, with the leak {exam_r2(step(few)):.2f}")

# %% [markdown]
# The first two steps use only inputs, and their leaks do almost nothing here. Least squares gives
# the same predictions on any scale. And a mean area hardly changes when we add some rows. With
# other models, or very few rows, these leaks can matter more.
#
# The other two steps use the **price**, and their leaks are serious.
#
# - Grouping before the split lifts R² from 0.44 to 0.61. Each zip code has only a few sales here.
#   So an exam house's own price is a large part of the mean that predicts it.
# - Selecting before the split gives 0.18, from columns that contain *no information*. We kept the
#   columns that matched the exam's answers by luck.
#
# Both gains would disappear on houses that are really new.
#
# ### Try it: invent a score
#
# This experiment repeats the last step, with a dot for each exam sale. You choose the number of
# sales, and the number of noise columns. We always keep the best 20 columns.

# %%
lc.ask("09.largest_false_score")

# %%
lc.experiments.leaky_score()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With 100 sales and 1,000 columns, the leak reports an R² of 0.59. That is nearly as high as the
# living area scored above. A short list of prices is easy to match by luck, and each new column is
# one more chance. Because it is luck, the score jumps up and down as you move the sliders.
#
# With 2,000 sales, the same leak gives only 0.06. The honest score is never above 0.00, which is
# the truth about noise. Be most careful with a good score when the table has few rows and many
# columns.
#
# </details>
#
# ## New rows must not get their own scale
#
# There is an opposite mistake: learning a second scale from the new rows alone. Here are the three
# largest houses of the exam, standardised with their own mean and standard deviation.

# %%
large = exam["sqft_living"].nlargest(3).to_numpy()
print("square feet:       ", large)
print("on their own scale:", ((large - large.mean()) / large.std()).round(1))

# %% [markdown]
# These houses are huge, but on their own scale they average zero. To the model, zero means "an
# average training house". So it would price them as ordinary homes, and one as a small home.
#
# **Your turn.** Standardise the area of the largest one, 5,810 square feet, in the right way. Use
# the mean and the standard deviation of `learn["sqft_living"]`.

# %%
scaled_area = ...
lc.check("09.scaled_area", scaled_area)

# %% [markdown]
# One rule prevents both mistakes: **learn every number from the training rows, and apply it
# unchanged to all other rows.**
#
# ## A column that knows the answer
#
# There is one more kind of leak, and splitting first does not prevent it. Suppose that the table
# had a column for the tax paid on each sale, which is about 2% of the price. We make one up, and
# use it as the input.

# %%
tax = few["price"] * np.random.default_rng(2).normal(0.02, 0.001, size=300)  # 2%, with some noise
print(f"R² from the tax alone: {exam_r2(tax):.2f}")

# %% [markdown]
# The split was fair, and the score is almost perfect. But the model is useless. The tax is known
# only *after* the sale, and we need a price *before* it. So ask this about every input: **will I
# know its value at the moment when I need the prediction?**

# %%
lc.ask("09.known_too_late")

# %% [markdown]
# ## Recap
#
# - A **leak** gives a model information that it will not have in real use. Its test score is then
#   too good.
# - A step that learns from many rows must learn from the training rows only. Steps that use the
#   target are the most dangerous.
# - New rows get the training rows' medians, scales and groups. They never get their own.
# - An input that is known only after the target is also a leak.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [09d · Better columns](09d_better_columns.ipynb), where we prepare the whole table, and
# build our best model so far.
