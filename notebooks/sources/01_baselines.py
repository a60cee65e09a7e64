# %% [markdown]
# # 01 · Baselines
#
# *Part 1 of 2. About 25 minutes.*
#
# A friend is selling a house in King County. She phones you, but the call ends before she can tell
# you anything about the house. **What is it worth?**
#
# You can still give an answer, and that answer is useful. A very simple model is called a
# **baseline**, and every more complex model has to do better than it. Without a baseline, we cannot
# tell whether "our model is wrong by \$200,000" is good news or bad news.
#
# By the end of this part you will be able to:
#
# - predict with a mean or a median;
# - predict with the mean of a group;
# - calculate residuals, and read a plot of them.
#
# The first cell loads our tools and the sales. `np` and `pd` are the usual short names for the
# NumPy and pandas libraries.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()

# %% [markdown]
# ## One guess for every house
#
# Start small. You know of five sales, at 200, 300, 400, 500 and 1,100 thousand dollars. A natural
# guess for a sixth house is their **mean**: add them up, and divide by five.
#
# $$\frac{200 + 300 + 400 + 500 + 1100}{5} = 500$$
#
# We write $y$ for a price, $y_i$ for the price in row $i$, and $n$ for the number of rows. The mean
# is $\bar y$, which we say as "y bar". The sign $\sum$ means "add up, from row 1 to row $n$":
#
# $$\bar y = \frac{1}{n} \sum_{i=1}^{n} y_i = \frac{y_1 + y_2 + \dots + y_n}{n}$$
#
# In code, we keep the prices in a NumPy **array**. An array is like a list, but it is made for
# arithmetic. It can add itself up with `.sum()`, and find its own mean with `.mean()`.

# %%
five = np.array([200, 300, 400, 500, 1100])
print(five.sum() / len(five), five.mean())

# %% [markdown]
# Only one of the five houses cost more than 500. That one expensive house has pulled the mean up.
#
# The **median** is another kind of average. Sort the prices, and take the one in the middle: here
# it is 400. (With an even number of prices, take the mean of the middle two.)

# %%
lc.ask("01.one_mansion")

# %% [markdown]
# Now for the real sales. `sales["price"]` is the column of prices. `lc.dollars` writes a number as
# money, to the nearest dollar.

# %%
price = sales["price"]
mean_price = price.mean()
median_price = price.median()
print("mean:  ", lc.dollars(mean_price))
print("median:", lc.dollars(median_price))

# %% [markdown]
# A picture shows why they differ. The next cell only draws, so its code is folded. Run it like any
# other cell. You never need to read a cell that starts with `# Draw`, but you can click to open it.

# %%
# Draw: the prices, with their mean and median.
ax = plots.histogram(price[price < 2_500_000], marks={"Mean": mean_price, "Median": median_price})
beyond = (price >= 2_500_000).sum()
plots.label(ax, f"{beyond} more sales are further right →", (2_500_000, 100), offset=(-1, 0))
plots.show(ax, "A few very expensive houses pull the mean above the median")

# %% [markdown]
# This is a **histogram**: each bar counts the sales in a narrow range of prices. (\$500k means 500
# thousand dollars.) Most sales are on the left, and a long thin **tail** goes far to the right. The
# tail lifts the mean to \$540,088. Half of the houses sold for the median, \$450,000, or less.
#
# Either number could be our baseline. We take the mean, and lesson 02 will show why. So our first
# model says that *every house is worth the mean*. A prediction is written $\hat y$, which we say as
# "y hat". The whole model is $\hat y = \bar y$.
#
# ## How wrong is it?
#
# The miss on one sale is called its **residual**, and is written $e$:
#
# $$e_i = y_i - \hat y_i \qquad \text{(actual minus predicted)}$$
#
# If a house sold for 1,100 and we said 500, its residual is $1100 - 500 = +600$. **A positive
# residual means that our guess was too low.** Some books subtract in the other order, which changes
# every sign. In this course it is always actual minus predicted.

# %%
five - five.mean()

# %% [markdown]
# NumPy subtracted the mean from all five prices at once, with no loop. A pandas column works in the
# same way.

# %%
lc.ask("01.sign_of_a_miss")

# %% [markdown]
# To judge a model with one number, we remove the sign of each residual, and then take the mean.
# This is the **average miss**. For the five houses it is $(300 + 200 + 100 + 0 + 600)/5 = 240$.
# In code, `np.abs` removes the signs.


# %%
def average_miss(actual, predicted):
    return np.abs(actual - predicted).mean()


print("five houses:", average_miss(five, 500))
print("all sales:  ", lc.dollars(average_miss(price, mean_price)))

# %% [markdown]
# On the real sales, the mean model misses by \$233,942 on average. To do better, we have to know
# something about the house.
#
# ## One guess for each grade
#
# Your friend phones again, with time for one fact: her house has **grade** 9. The county gives each
# building a grade for its quality, from 1 (a cabin) through 7 (ordinary) to 13 (a mansion).
#
# So we look only at the sales with grade 9. That takes two steps. First, `==` asks a question of
# every row, and gives a column of `True` and `False`. This is called a **mask**. Second, putting
# the mask in square brackets keeps only the rows where it is `True`.

# %%
is_nine = sales["grade"] == 9
print("sales of grade 9:", is_nine.sum())  # True counts as 1, and False as 0
print("their mean price:", lc.dollars(price[is_nine].mean()))

# %% [markdown]
# **Your turn.** Find the mean price of the houses with exactly 4 `bedrooms`. Replace the `...` with
# one line of code, and run the cell.

# %%
four_bedroom_price = ...
lc.check("01.four_bedroom_price", four_bedroom_price)

# %% [markdown]
# `groupby` does this for every grade at once. Read the first line below from left to right: take
# the sales, put them into groups by grade, pick the price, and find its mean in each group.

# %%
grade_means = sales.groupby("grade")["price"].mean()
grade_counts = sales.groupby("grade")["price"].count()
pd.DataFrame({"sales": grade_counts, "mean price": grade_means.round()})  # two named columns

# %% [markdown]
# This table *is* our second model. To price a house, look up its grade. `.map(grade_means)` does
# that for a whole column: it replaces each grade with the mean price of that grade.

# %%
grade_predictions = sales["grade"].map(grade_means)
print("one mean for all:  ", lc.dollars(average_miss(price, mean_price)))
print("mean of each grade:", lc.dollars(average_miss(price, grade_predictions)))

# %%
# Draw: every sale by its grade, with the mean of each grade.
ax = plots.scatter(sales["grade"], price, jitter=0.3)
ax.hlines(grade_means, grade_means.index - 0.42, grade_means.index + 0.42, plots.MODEL, lw=2.5)
plots.label(ax, "Mean of the grade", (12.6, grade_means[13]), plots.MODEL, (-4, 5))
plots.show(ax, "The mean price rises with the grade, and most steeply at the top")

# %% [markdown]
# One fact about the house has cut the average miss by \$70,000. In the picture, each short line is
# the prediction for one grade. We moved the dots a little sideways, so that they do not hide each
# other. The step from grade 7 to grade 8 is about \$140,000. From 11 to 12 it is about \$700,000.
#
# Some of these means come from very few sales. The mean for grade 7 uses 8,981 sales, but the mean
# for grade 1 uses only one.
#
# ## Look at the residuals
#
# The best way to see what a model has missed is to plot its residuals around a **zero line**. A dot
# on the line is a perfect prediction. A dot above it is a house that sold for more than we said.

# %%
# Draw: the residuals of both models.
left, right = plots.panels(2, sharey=True)
plots.residuals(sales["grade"], price, mean_price, left, jitter=0.3)
plots.residuals(sales["grade"], price, grade_predictions, right, jitter=0.3)
left.set_title("One mean for all")
right.set(title="The mean of each grade", ylabel="")
plots.show(left, "Using the grade removes the upward pattern, but not the scatter")

# %% [markdown]
# On the left, the residuals rise with the grade. Low grades are under the line, and high grades are
# far above it. **A pattern in the residuals is information that the model has not used.** Anyone
# who saw this picture could improve our guess.
#
# On the right, each grade has its centre on the line, so that pattern is gone. What remains is the
# scatter within each grade. It is small for simple houses, and reaches millions for the best ones.
# To reduce it we will need other facts, such as size and location.
#
# ### Try it: the best single guess
#
# Go back to one guess for every house. Was the mean the best number to choose? Make a prediction.
# Then move the slider, or drag the guess in the picture.

# %%
lc.ask("01.best_single_guess")

# %%
lc.experiments.one_guess()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# At the mean, the mean residual is zero. But the average miss is smallest at the **median**,
# \$450,000, where half of the houses are below the guess and half are above it. Lesson 02 shows
# why. The gain is small: the best single guess still misses by about \$222,000, which is far more
# than the grade model.
#
# </details>
#
# ## Recap
#
# - A **baseline** is a very simple model. Every other model has to do better.
# - Extreme values pull the **mean** towards them. They do not pull the **median**.
# - A **residual** is actual minus predicted. A pattern in the residuals shows what to use next.
# - In code: a **mask** picks rows, `groupby` works on each group, and `map` looks values up.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [01b · A fair test](01b_a_fair_test.ipynb). We scored our models on the same sales that
# we built them from. That can go badly wrong.
