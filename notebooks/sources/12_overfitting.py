# %% [markdown]
# # 12 · Overfitting
#
# *Part 1 of 5. About 25 minutes.*
#
# **Where we are.** Lesson 11 showed that another sample gives another line. Now we let the line
# bend. A house agent has records of only 30 sales. A straight line misses them by a lot, so she
# tries a curve, and it misses by less. A curve with more bends does better still. **When should she
# stop?**
#
# By the end of this part you will be able to:
#
# - fit a curve with a polynomial;
# - recognise a model that is too simple, and one that is too flexible;
# - split a model's error into bias, variance and noise.
#
# We take her 30 sales from the training houses of 800 to 4,000 square feet. `sample` picks rows at
# random, and `random_state` is its seed. The other houses of those sizes are **held out**: she
# cannot see them, but we can. (`~` swaps `True` and `False` in a mask.) We do not use the test
# sales until the last part.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
market = train[train["sqft_living"].between(800, 4000)]
few = market.sample(30, random_state=0)
others = market[~market["id"].isin(few["id"])]
print(f"{len(few)} sales to learn from, and {len(others):,} held out")

# %% [markdown]
# ## Curves from powers
#
# In lesson 07 we followed a curve by adding the square of a column. If we use all the powers up to
# some limit, we get a **polynomial**. That limit, $d$, is its **degree**:
#
# $$\hat y = b_0 + b_1 z + b_2 z^2 + \dots + b_d z^d$$
#
# Here $z$ is the standardised area: the area minus its mean, divided by its standard deviation.
# This keeps the powers small. At degree 3, a house with $z = 2$ gets the three columns 2, 4 and 8.
#
# The powers are only more columns, so this is still linear regression. Degree 0 is the mean model,
# and degree 1 is a straight line. Each further degree lets the curve turn one more time.

# %%
z = (few["sqft_living"] - few["sqft_living"].mean()) / few["sqft_living"].std()
powers = pd.DataFrame({"z": z, "z squared": z**2})
print("fit_ols:", lc.fit_ols(powers, few["price"]).params.to_numpy().round())
print("polyfit:", np.polyfit(z, few["price"], 2).round())

# %% [markdown]
# NumPy's `np.polyfit` makes the powers and fits them in one step. It finds the same coefficients,
# but lists the highest power first. `np.polyval` uses them to predict. We put both into a function,
# which standardises new areas with the mean and standard deviation of the *known* sales.


# %%
def polynomial(known, new_areas, degree):
    """Fit to the sales in `known`, and then price houses with the given areas."""
    x, y = known["sqft_living"].to_numpy(), known["price"].to_numpy()
    coefficients = np.polyfit((x - x.mean()) / x.std(), y, degree)
    return np.polyval(coefficients, (new_areas - x.mean()) / x.std())


# %%
# Draw: polynomials of degree 0, 2 and 9.
grid = np.linspace(800, 4000, 200)
axes = plots.panels(3, height=3, sharey=True)
for ax, d in zip(axes, [0, 2, 9], strict=True):
    plots.scatter(few["sqft_living"], few["price"], ax).label_outer()
    ax.plot(grid, polynomial(few, grid, d), color=plots.MODEL)
    ax.set(title=f"Degree {d}", ylim=(-200_000, 2_200_000))
plots.show(axes, "Too simple, about right, and too flexible")

# %% [markdown]
# The last curve bends to meet single sales, and it leaves the picture at the edge. But it is the
# closest to the 30 dots. To judge it fairly, we score every degree twice: on the sales that it was
# fitted to, and on the held-out sales.

# %%
lc.ask("12.as_the_degree_rises")


# %%
def error_on(rows, degree):
    return lc.rmse(rows["price"], polynomial(few, rows["sqft_living"], degree))


# %%
training, held_out = [], []
for degree in range(10):
    training.append(error_on(few, degree))
    held_out.append(error_on(others, degree))
errors = pd.DataFrame({"Training": training, "Held out": held_out})  # the row label is the degree
errors.map(lc.dollars, short=True)

# %%
# Draw: both errors, for each degree.
ax = plots.curves(errors.rename_axis("Degree"), name="RMSE ($)", lowest=True)
ax.set_ylim(0)
plots.show(ax, "The training error only falls; the held-out error falls and then rises")

# %% [markdown]
# The training error can never rise. Each degree can copy the one before it, by giving the new power
# a coefficient of zero. So if you choose by training error, you will always take the highest
# degree.
#
# Here that is degree 9, with an RMSE of \$394,000 on new houses. That is worse than guessing the
# mean. This is **overfitting**: the model has learned chance patterns of its own sample, like the
# coin tosses of lesson 02.
#
# Degree 0 has the opposite problem, **underfitting**. It is too simple to follow the real pattern.
# (Its training error is higher than its held-out error only because these 30 prices happen to vary
# a lot.)
#
# **Your turn.** Would more rows help? Fit degree 9 to the 1,000 sales in `many`. Find its RMSE on
# the houses in `rest`, which it has not seen. Use `polynomial` and `lc.rmse`.

# %%
many = market.sample(1000, random_state=0)
rest = market[~market["id"].isin(many["id"])]

# %%
error_with_more_rows = ...
lc.check("12.error_with_more_rows", error_with_more_rows)

# %% [markdown]
# ## Bias and variance
#
# Suppose that houses of one size sell for 500 thousand on average. Two agents each have their own
# 30 sales. With a simple model, they predict 440 and 460. They agree, but both are too low. With a
# flexible model, they predict 400 and 600. That is right on average, but each of them is far away.
#
# These are two different kinds of error.
#
# - **Bias** is the *average* prediction minus the true mean price. For the simple model it is
#   $450 - 500 = -50$. For the flexible one it is $500 - 500 = 0$.
# - **Variance** measures how much the predictions change from sample to sample. It is their mean
#   squared distance from their own average. For the simple model it is $10^2 = 100$. For the
#   flexible one it is $100^2 = 10{,}000$.

# %%
lc.ask("12.three_agents")

# %% [markdown]
# To see both kinds, we draw many samples of 30 sales, and fit a curve to each one.

# %%
samples = []
for seed in range(200):
    samples.append(market.sample(30, random_state=seed))

# %%
# Draw: the curves of the first 25 samples, at three degrees.
typical = market.groupby(market["sqft_living"].round(-2))["price"].mean()
axes = plots.panels(3, height=3, sharey=True)
for ax, d in zip(axes, [0, 2, 5], strict=True):
    curves = np.array([polynomial(one, grid, d) for one in samples[:25]])
    ax.plot(grid, curves.T, color=plots.MODEL, lw=0.8, alpha=0.45)
    ax.plot(typical, color=plots.BEST)
    ax.set(title=f"Degree {d}", ylim=(-200_000, 2_200_000))
    plots.name_axes(ax, "Living area (sq ft)", "Price ($)").label_outer()
plots.label(axes[0], "Mean of all sales\nof each size", (4000, 1_250_000), plots.BEST, (-2, 4))
plots.show(axes, "25 samples: simple fits agree and are wrong; flexible fits disagree")

# %% [markdown]
# Each thin line comes from one sample, and the thick green line is what they should find. On the
# left, the lines are close to each other but far from the green one. That is bias. On the right,
# they follow the green line on average, but they spread widely at both ends. That is variance.
#
# There is a third kind of error. Houses of the same size sell for different prices, and no curve in
# area can tell them apart. The variance of their prices is called the **noise**. If we average over
# samples, and over houses of one size, the three kinds add up exactly:
#
# $$\text{MSE} = \text{bias}^2 + \text{variance} + \text{noise}$$
#
# We check this for houses of about 1,000 square feet, with prices in thousands of dollars. `np.var`
# finds a variance.

# %%
actual = market["price"][market["sqft_living"].between(900, 1100)].to_numpy() / 1000


def three_parts(degree):
    guesses, mses = [], []
    for sample in samples:
        guesses.append(polynomial(sample, 1000, degree) / 1000)
        mses.append(np.mean((actual - guesses[-1]) ** 2))
    bias = np.mean(guesses) - actual.mean()
    return [bias**2, np.var(guesses), np.var(actual), np.mean(mses)]


# %%
table = pd.DataFrame(index=["bias²", "variance", "noise", "MSE"])
for degree in [0, 1, 2, 5]:
    table[f"degree {degree}"] = three_parts(degree)
table.round().astype(int)  # astype(int) shows whole numbers

# %% [markdown]
# In each column, the first three numbers add up to the fourth. Degree 0 has a large bias, and
# degree 5 has a large variance. (Its predictions vary so much that even their average is
# uncertain.) The noise is the same for every degree.
#
# A more flexible model usually has less bias and more variance. This is the **bias-variance
# trade-off**. Each kind of error has its own fix:
#
# - a more flexible model reduces the bias;
# - more *rows* reduce the variance;
# - only new information, in new *columns*, reduces the noise.

# %%
lc.ask("12.what_would_help")

# %% [markdown]
# ## Recap
#
# - A **polynomial** uses the powers of a column as more columns. Its **degree** sets how flexible
#   it is.
# - A model that is too simple **underfits**, and has **bias**. A model that is too flexible
#   **overfits**, and has **variance**.
# - The training error always prefers the most flexible model, so it cannot choose the degree.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [12b · Cross-validation](12b_cross_validation.ipynb). We had thousands of held-out sales
# to check with. The agent has only her 30.
