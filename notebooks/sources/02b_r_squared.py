# %% [markdown]
# # 02b · R squared
#
# *Part 2 of 2. About 25 minutes.*
#
# **Where we are.** In [part 1](02_metrics.ipynb) we scored models with MAE, MSE and RMSE. The grade
# model has an RMSE of about \$254,000. That would be very bad for cars, and very good for office
# towers. **How much better is it than knowing nothing about the house?**
#
# By the end of this part you will be able to:
#
# - read R² as a comparison with the mean, even when it is negative;
# - explain why a score on the training rows looks too good;
# - correct for that with adjusted R².

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
price = sales["price"]
by_grade = sales["grade"].map(sales.groupby("grade")["price"].mean())  # the grade model

# %% [markdown]
# ## R squared: how much better than the mean?
#
# Divide the model's MSE by the MSE of always guessing the mean. That is the share of the baseline's
# error that is *left*. One minus this is the share that the model has *removed*. It is called
# **R squared**:
#
# $$R^2 = 1 - \frac{\text{MSE of the model}}{\text{MSE of the mean}}
#       = 1 - \frac{\sum (y_i - \hat y_i)^2}{\sum (y_i - \bar y)^2}$$
#
# The two forms are equal, because both MSEs divide by the same $n$.
#
# In part 1, four houses sold for 300, 400, 500 and 800. Their mean is 500. Guessing 500 gives an
# MSE of $(200^2 + 100^2 + 0^2 + 300^2)/4 = 35{,}000$. The steady agent had an MSE of 2,500. So that
# agent has $R^2 = 1 - 2{,}500/35{,}000 = 0.93$. Now we do the same for the grade model.

# %%
model_error = lc.mse(price, by_grade)
baseline_error = lc.mse(price, price.mean())
print(f"by hand: {1 - model_error / baseline_error:.5f}")
print(f"helper:  {lc.r2(price, by_grade):.5f}")

# %% [markdown]
# Knowing the grade removes 52% of the squared error.
#
# The MSE of the mean has its own name: it is the **variance** of the prices. So you will often hear
# "grade explains 52% of the variance". The square root of the variance is the **standard
# deviation**. It measures how spread out the prices are, and here it is \$367,119.

# %%
lc.ask("02.worse_than_the_mean")

# %%
# Draw: three sets of guesses for the same four houses.
actual = np.array([300, 400, 500, 800])
cases = {"Perfect": actual, "The mean": np.full(4, 500), "Always 250 too high": actual + 250}
axes = plots.panels(3, height=3, sharey=True)
for ax, (name, guess) in zip(axes, cases.items(), strict=True):
    plots.guesses(actual, guess, ax).set_title(f"{name}\nR² = {lc.r2(actual, guess):.2f}")
plots.show(axes, "R² is 1 when perfect, 0 for the mean, and negative when worse")

# %% [markdown]
# The dots are the prices, and the short lines are the guesses. R² has no unit. Despite its name it
# can be negative, with no lower limit. A negative R² says that the model is worse than guessing the
# mean of the prices that we are scoring.
#
# ### Three ways to get R² wrong
#
# Each of these mistakes gives a number, and no error message.

# %%
print(f"right:             {lc.r2(price, by_grade):.2f}")
print(f"ratio upside down: {1 - baseline_error / model_error:.2f}")
print(f"arguments swapped: {lc.r2(by_grade, price):.2f}")

# %% [markdown]
# 1. With **the ratio upside down**, a useful model looks worse than the mean. The model's error
#    goes on top.
# 2. **Swapping the arguments** does not change MAE or RMSE. But R² takes its baseline from the
#    first argument, so the actual values must come first.
# 3. Some people **square the correlation** between the prices and the predictions. Correlation,
#    which lesson 03 explains, asks only whether two columns rise and fall together. `.corr`
#    calculates it. Watch what happens when we add a million dollars to every prediction.

# %%
too_high = by_grade + 1_000_000
print(f"grade model: correlation² {price.corr(by_grade) ** 2:.2f}  R² {lc.r2(price, by_grade):.2f}")
print(f"too high:    correlation² {price.corr(too_high) ** 2:.2f}  R² {lc.r2(price, too_high):.2f}")

# %% [markdown]
# For the grade model the two numbers agree, which is why people confuse them. But only R² notices
# that the second model is useless.
#
# ## More detail always looks better
#
# Take 200 training sales, and toss a coin for each house. The "heads" houses are one group and the
# "tails" houses another. Predict the mean price of each group. Then toss a second coin to split
# each group in two, then a third, and so on. The coins know nothing about houses.
#
# We need three tools. The first is lesson 01's model, as a function. It learns each group's mean
# from the table `known`, and then prices the table `rows`.


# %%
def group_model(known, rows, fallback):
    means = known.groupby("group")["price"].mean()
    return rows["group"].map(means).fillna(fallback)


# %% [markdown]
# The second is a coin. `np.random.default_rng(0)` makes a source of random numbers. The 0 is its
# **seed**: with the same seed, you get the same "random" numbers as we do. `integers(0, 2, 8)`
# gives 8 whole numbers from 0 up to, but not including, 2.

# %%
random = np.random.default_rng(0)
random.integers(0, 2, 8)

# %% [markdown]
# The third splits each group in two. It doubles the group's number, and adds the coin. So group 0
# becomes groups 0 and 1, group 1 becomes groups 2 and 3, and so on. Assigning to `table["group"]`
# makes that column, or replaces it. We work on a `.copy()`, to leave `train` and `test` unchanged.


# %%
def toss(table):
    table["group"] = 2 * table["group"] + random.integers(0, 2, len(table))


train, test = lc.split(sales, by="id")
few, unseen = train.head(200).copy(), test.copy()
few["group"], unseen["group"] = 0, 0  # at first, all the houses are in one group

# %%
lc.ask("02.seven_coins")

# %% [markdown]
# Now we toss seven times, and score the model after each toss. `nunique` counts the different
# values in a column, which here is the number of groups.

# %%
rows, fallback = [], few["price"].mean()
for coins in range(1, 8):
    toss(few)
    toss(unseen)
    row = {"coins": coins, "groups": few["group"].nunique()}
    row["Training R²"] = lc.r2(few["price"], group_model(few, few, fallback))
    row["Test R²"] = lc.r2(unseen["price"], group_model(few, unseen, fallback))
    rows.append(row)
noise = pd.DataFrame(rows)
noise.round(2)

# %% [markdown]
# The training R² rises at every step, although the coins are pure **noise**: chance, with no
# information in it. It cannot fall. When a group is split, each half could keep the old mean and do
# exactly as well as before. But each half gets its own mean, and part 1 showed that no guess has a
# smaller MSE.
#
# The same will be true of our regressions: **adding a column never lowers the training R²**. The
# test R² shows the truth, which is that the coins make the model worse. A model that learns the
# chance details of its training rows is **overfitting**.
#
# ## Adjusted R squared
#
# We can correct the training R² for this. Count how many numbers the model takes from the data. The
# mean model takes one. Let $p$ be how many *more* our model takes. With groups, $p$ is the number
# of groups minus one. In a regression it will be the number of input columns.
#
# Each of these numbers lets the model match about one more row for free. (With 200 groups of one
# house, all 200 residuals would be zero.) So only $n - p - 1$ rows really test the model, and
# $n - 1$ rows test the mean. **Adjusted R²** divides each sum by that count, in place of $n$:
#
# $$R^2_\text{adj} = 1 - \frac{\sum (y_i - \hat y_i)^2 \,/\, (n - p - 1)}
#                             {\sum (y_i - \bar y)^2 \,/\, (n - 1)}
#                  = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$
#
# The last step uses the formula for $R^2$: the ratio of the two sums is $1 - R^2$. For example,
# with $n = 11$ rows, $p = 5$ and $R^2 = 0.6$, it gives $1 - 0.4 \times 10/5 = 0.2$.

# %%
n, p = len(few), noise["groups"] - 1
noise["Adjusted R²"] = 1 - (1 - noise["Training R²"]) * (n - 1) / (n - p - 1)
noise.round(2)

# %%
# Draw: the three scores against the number of coins.
table = noise.set_index("coins").rename_axis("Coins tossed")
ax = plots.curves(table[["Training R²", "Adjusted R²", "Test R²"]], name="R²")
plots.show(ax, "Coin tosses raise the training R², but not the other two")

# %% [markdown]
# Adjusted R² stays near zero or below it, which is correct: the coins say nothing about price. It
# needs no test rows, so it helps when you have little data. (`lc.adjusted_r2` calculates it.) But
# it does not correct for trying many columns and keeping the best. It also does not show how much
# the noise harms new predictions. If you have enough rows for a test, trust the test.
#
# **Your turn.** Here is a model that uses a real fact. Find its R² on the **test** sales.

# %%
grade_means = train.groupby("grade")["price"].mean()
grade_only = test["grade"].map(grade_means)  # its predictions for the test sales

# %%
held_out_r2 = ...
lc.check("02.held_out_r2", held_out_r2)

# %% [markdown]
# ### Try it: a model made of coins
#
# Now you choose the number of coins, and the number of training sales.

# %%
lc.ask("02.coins_and_rows")

# %%
lc.experiments.add_noise()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With 100 sales, eight coins make 86 groups. That is nearly one for each house, and the training R²
# is 0.91. With 10,000 sales, each group has about 40 houses. Their chance differences cancel, and
# R² is only 0.03. So overfitting depends on how many numbers you fit *for each row*.
#
# With 86 groups and 100 sales, even adjusted R² is wrong: it shows 0.34. On noise it is zero on
# average, but with so few rows left it varies a lot. The test R² is never above zero.
#
# </details>
#
# ## The scoreboard
#
# Splitting the groups by a *real* fact should help on the test sales too. The column `view` rates
# the view from the house, from 0 to 4. We split each grade by it: grade 7 with view 2 becomes group
# 72. For a group that is not in training, the fallback is the grade model's prediction. (Given a
# column, `fillna` fills each blank from the same row of that column.)

# %%
train["group"] = 10 * train["grade"] + train["view"]
test["group"] = 10 * test["grade"] + test["view"]
board = lc.scoreboard(2, {"Mean by grade and view": group_model(train, test, grade_only)})
plots.show(plots.scoreboard(board), "Knowing the view helps, by both metrics")

# %% [markdown]
# The RMSE falls from \$245,000 to \$233,000. But we cannot go much further with groups. Each new
# column makes more groups, with fewer sales in each. Living area alone has over a thousand
# different values. We need a model that learns about a house from *similar* houses.
#
# ## Recap
#
# - **R²** is the share of the mean model's squared error that a model removes. It is 1 for a
#   perfect model, 0 for the mean, and negative for a worse one.
# - The training R² never falls when you add detail, even if the detail is noise.
# - **Adjusted R²** corrects for how many numbers the model fits. A test score is better still.
#
# **Practise:** [the exercises for this lesson](exercises/02_metrics.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [03 · The best line](03_the_best_line.ipynb), where two numbers price a house of any
# size.
