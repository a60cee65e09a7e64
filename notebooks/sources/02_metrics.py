# %% [markdown]
# # 02 · Metrics
#
# *Part 1 of 2. About 25 minutes.*
#
# **Where we are.** In lesson 01 we scored each model by its average miss. That is not the only way.
#
# Two agents each price four houses. The *steady* agent is wrong by 50 thousand dollars every time.
# The *uneven* agent is exactly right three times, and then wrong by 200 thousand. **Who is the
# better judge of what a house is worth?**
#
# It depends on how you score them. A rule that turns many residuals into one number is called a
# **metric**. When you choose a metric, you decide which mistakes matter most.
#
# By the end of this part you will be able to:
#
# - calculate three metrics: MAE, MSE and RMSE;
# - say how each one treats a large miss;
# - avoid a mistake with array shapes that gives a wrong score and no error message.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
price = sales["price"]

# %% [markdown]
# ## Why not just average the residuals?
#
# Here are the four sales and the two agents' guesses, in thousands of dollars. As always, a
# residual is the actual price $y$ minus the prediction $\hat y$. When we subtract one array from
# another, NumPy works pair by pair: the first from the first, the second from the second, and so
# on.

# %%
actual = np.array([300, 400, 500, 800])
steady = np.array([350, 350, 550, 750])
uneven = np.array([300, 400, 500, 600])
print("steady residuals:", actual - steady, " mean:", np.mean(actual - steady))
print("uneven residuals:", actual - uneven, " mean:", np.mean(actual - uneven))

# %% [markdown]
# (`np.mean(a)` is another way to write `a.mean()`.) The steady agent's mean residual is zero,
# although every guess was wrong. The guesses that are too high cancel the guesses that are too low.
#
# The mean model of lesson 01 always does this, on the rows that it was built from. The prices
# average $\bar y$. If we subtract $\bar y$ from each price, the results average
# $\bar y - \bar y = 0$.
#
# So the mean residual tells us whether a model is too high or too low on average. It does not tell
# us how far wrong the model is. For that we must first remove the signs. There are two common ways.
#
# ## MAE: drop the sign
#
# The **mean absolute error** (MAE) is the average miss of lesson 01. The bars $|\;|$ mean "without
# the sign", so $|-50| = 50$. As before, $n$ is the number of rows.
#
# $$\text{MAE} = \frac{1}{n} \sum_{i=1}^{n} |y_i - \hat y_i|$$
#
# For the steady agent it is $(50 + 50 + 50 + 50)/4 = 50$. For the uneven agent it is
# $(0 + 0 + 0 + 200)/4 = 50$. The helper `lc.mae` agrees.

# %%
print("steady:", lc.mae(actual, steady), " uneven:", lc.mae(actual, uneven))

# %% [markdown]
# They are equal. For MAE every dollar counts the same, in a small miss or in a large one.
#
# ## MSE and RMSE: square it
#
# Squaring also removes the sign, because $(-50)^2 = 50^2$. The **mean squared error** (MSE) is the
# mean of the squared residuals:
#
# $$\text{MSE} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2$$
#
# Its unit is *square dollars*, which is hard to imagine. So we often take the square root at the
# end, to get back to dollars. This is the **root mean squared error** (RMSE):
#
# $$\text{RMSE} = \sqrt{\text{MSE}}$$
#
# Here are the steps for the steady agent. In Python, `** 2` squares, and `np.sqrt` takes a square
# root.

# %%
residuals = actual - steady
squares = residuals**2
print("squares:", squares)
print("MSE: ", squares.mean(), " helper:", lc.mse(actual, steady))
print("RMSE:", np.sqrt(squares.mean()), "   helper:", lc.rmse(actual, steady))

# %%
lc.ask("02.uneven_rmse")

# %%
# Draw: a square on each agent's residuals.
left, right = plots.panels(2, height=2.9, sharey=True)
for ax, name, guess in [(left, "Steady", steady), (right, "Uneven", uneven)]:
    plots.miss_squares(actual - guess, ax, slot=200)
    ax.set_title(f"{name}: MAE {lc.mae(actual, guess):.0f}, RMSE {lc.rmse(actual, guess):.0f}")
plots.show(left, "The same total length of sides, but four times the total area")

# %% [markdown]
# Each miss is drawn as a square. MAE averages the *sides* of the squares, and MSE averages their
# *areas*. A miss that is 4 times as large has 16 times the area, so now the steady agent wins.
#
# RMSE equals MAE when all the misses are the same size. The more they differ, the larger RMSE is.
# It is never smaller than MAE.
#
# Neither metric is wrong. If one very large miss is much worse for you than several small ones, use
# RMSE. If every dollar matters equally, use MAE.
#
# ## On the real sales
#
# We score both models of lesson 01 on all the sales. To print the scores neatly, we use an
# **f-string**: text with `f` in front. Python replaces whatever is inside `{ }` with its value.
# After a colon, `,.2f` asks for commas between the thousands, and 2 decimal places.

# %%
mean_price = price.mean()
by_grade = sales["grade"].map(sales.groupby("grade")["price"].mean())
print(f"mean model:  MAE {lc.mae(price, mean_price):,.2f}  RMSE {lc.rmse(price, mean_price):,.2f}")
print(f"grade model: MAE {lc.mae(price, by_grade):,.2f}  RMSE {lc.rmse(price, by_grade):,.2f}")

# %% [markdown]
# The grade model's RMSE, \$254,428, is far above its MAE of \$163,860. A gap like this tells us
# that some misses are much larger than the others.
#
# **Your turn.** How large is the largest? Find the grade model's largest miss, without its sign.
# The predictions are in `by_grade`, and `.max()` gives the largest value in a column.

# %%
largest_miss = ...
lc.check("02.largest_miss", largest_miss)

# %% [markdown]
# ## The best single guess
#
# The two metrics even disagree about the best single guess for every house. We can try many
# guesses, and score each one both ways. `np.arange(start, stop, step)` makes the guesses, and stops
# just before `stop`. (Python ignores the `_` in `200_000`. It only helps us to read.) The loop
# makes one row of a table for each guess, and `.head()` shows the first rows.

# %%
rows = []
for guess in np.arange(200_000, 900_000, 2_000):
    rows.append({"guess": guess, "MAE": lc.mae(price, guess), "RMSE": lc.rmse(price, guess)})
scores = pd.DataFrame(rows)
scores.head().round()

# %%
# Draw: each metric against the guess.
table = scores.set_index("guess").rename_axis("One guess for every house ($)")
ax = plots.curves(table, name="Error ($)", lowest=True)
plots.show(ax, "MAE is lowest at the median, and RMSE at the mean")

# %% [markdown]
# MAE is lowest at the median, and RMSE is lowest at the mean. This is true for any data.
#
# **For MAE:** raise your guess by one dollar. You move one dollar further from every house below
# the guess, and one dollar nearer to every house above it. So MAE falls while more houses are above
# than below. It stops falling when the two groups are the same size: at the median.
#
# **For MSE:** start at the mean, where the residuals $e_i$ average zero. Now raise the guess by any
# amount $d$. Each residual becomes $e_i - d$, and its square becomes
#
# $$(e_i - d)^2 = e_i^2 - 2 d e_i + d^2 .$$
#
# Average these three terms over the rows. The first gives the old MSE. The second gives zero,
# because the $e_i$ average zero. The third gives $d^2$. So the MSE has grown by $d^2$, whichever
# way we moved. **No single guess has a smaller MSE than the mean.** Linear regression is built on
# squared error, and that is why the mean is its baseline.
#
# ## A trap: the shape of an array
#
# Every array has a **shape**. A flat array of four numbers has the shape `(4,)`. `reshape(4, 1)`
# arranges the same numbers as a table with 4 rows and 1 column. Libraries often return such
# columns. Watch what happens when we subtract a flat array from one.

# %%
column = actual.reshape(4, 1)
print("shapes:", column.shape, "and", actual.shape)
print(column - actual)

# %% [markdown]
# We subtracted the prices from themselves, so we wanted four zeros. But NumPy took *each* row of
# the column, and subtracted *every* number of the flat array from it. This is called
# **broadcasting**. There is no error message, and a perfect model would get a large MSE.
#
# The fix is to make both arrays flat before you subtract. `np.ravel` does that. The `lc` helpers do
# it for you.

# %%
print(np.ravel(column) - actual)

# %%
lc.ask("02.all_pairs")

# %% [markdown]
# ### Try it: move one sale
#
# The experiment shows the first ten sales, each with its prediction from the grade model. Answer
# the question, and then drag the price of the last sale up and down.

# %%
lc.ask("02.one_large_miss")

# %%
lc.experiments.move_one_sale()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# RMSE grows more. With ten houses, each dollar added to one miss adds 0.1 dollars to the MAE, so
# MAE rises in a straight line. RMSE changes very little while this miss is smaller than the others.
# But once it is the largest, its square is most of the total. At about \$2.6 million, RMSE is twice
# MAE, and it mostly describes that one house.
#
# </details>
#
# ## Recap
#
# | Metric | Unit | What it tells you |
# |:--|:--|:--|
# | MAE | dollars | The average miss. The median is the best single guess. |
# | MSE | square dollars | Large misses count far more. The mean is the best single guess. |
# | RMSE | dollars | MSE in a unit that you can read. It is never below MAE. |
#
# If a score surprises you, print the `.shape` of both arrays. The [glossary](glossary.ipynb) has
# every term and formula on one page.
#
# **Next:** [02b · R squared](02b_r_squared.ipynb). Is an RMSE of \$254,000 good or bad? We need
# something to compare it with.
