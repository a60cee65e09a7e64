# %% [markdown]
# # 12b · Cross-validation
#
# *Part 2 of 5. About 25 minutes.*
#
# **Where we are.** In [part 1](12_overfitting.ipynb), an agent fitted polynomials to 30 sales. The
# training error preferred degree 9, but thousands of held-out sales showed that degree 2 was best.
# She does not have those sales. **How can she choose a degree from her 30 sales alone?**
#
# By the end of this part you will be able to:
#
# - choose between models by cross-validation;
# - say how much that choice depends on chance;
# - avoid a leak that makes a cross-validation score look too good.
#
# We start with the same sales as in part 1. This time, `polynomial` takes arrays.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
market = train[train["sqft_living"].between(800, 4000)]
few = market.sample(30, random_state=0)


# %%
def polynomial(x, y, new_x, degree):
    """Fit to the areas `x` and prices `y`, and then price houses with the areas `new_x`."""
    coefficients = np.polyfit((x - x.mean()) / x.std(), y, degree)
    return np.polyval(coefficients, (new_x - x.mean()) / x.std())


# %% [markdown]
# ## Cross-validation
#
# She could keep some test sales, and choose the degree that does best on them. But the winner of
# many tries wins partly by luck. Its test score would then be too good, and she would have no fair
# test left. Also, 30 sales are too few to give any away.
#
# Instead, she divides her houses into five groups of six, called **folds**.
#
# 1. She hides the first fold, fits to the other 24 sales, and prices the six hidden houses.
# 2. She does the same for each of the other four folds.
# 3. Now every sale has been priced by a model that never saw it. She finds the RMSE of those 30
#    predictions.
#
# This is **cross-validation**. Each sale is used four times for fitting, and once for scoring.
#
# Here is a tiny case, with the mean model and three folds of one house each. The prices are 200,
# 300 and 700. Hide 200: the mean of the others is 500, so the residual is −300. Hide 300: the mean
# is 450, so the residual is −150.

# %%
lc.ask("12.the_third_fold")

# %% [markdown]
# To get the score, we square the three residuals, take their mean, and take the square root. Each
# one came from a price that the model had not seen, so this is like a test score.
#
# We put *houses* into folds, and not rows. Otherwise, a house that was sold twice could show the
# model its own price.
#
# In the code, `np.unique` lists each id once, and `permutation` puts the ids in a random order.
# (`RandomState` is an older kind of random generator, which scikit-learn also uses.)
# `np.array_split` cuts that list into `k` parts. `np.isin` makes a mask, like `isin` in pandas.


# %%
def folds(ids, k):
    """A list with one mask for each fold. The mask is True at the rows to hide."""
    houses = np.random.RandomState(0).permutation(np.unique(ids))
    masks = []
    for part in np.array_split(houses, k):
        masks.append(np.isin(ids, part))
    return masks


# %%
tiny_ids = np.array([11, 12, 12, 13, 14, 15, 16])
for hide in folds(tiny_ids, 3):
    print("hide", tiny_ids[hide], "  fit to", tiny_ids[~hide])  # ~ swaps True and False

# %% [markdown]
# Every sale is hidden exactly once, and the two sales of house 12 are hidden together.
#
# Now for the loop. `np.zeros` makes an array with a place for each prediction. `guess[hide] = ...`
# fills the places of the hidden rows.


# %%
def cross_validate(x, y, masks, degree):
    guess = np.zeros(len(y))
    for hide in masks:
        guess[hide] = polynomial(x[~hide], y[~hide], x[hide], degree)
    return lc.rmse(y, guess)


# %%
area, price = few["sqft_living"].to_numpy(), few["price"].to_numpy()
five_folds = folds(few["id"], 5)
for degree in range(10):
    score = cross_validate(area, price, five_folds, degree)
    print(f"degree {degree}: {lc.dollars(score, short=True)}")

# %% [markdown]
# The lowest score is at degree 2. The high degrees get huge scores: when a sale at the edge is
# hidden, their curves go far away from it. Degree 3 is almost as good as degree 2. When two scores
# are this close, choose the simpler model.
#
# The folds were only for choosing. So the last step is to fit degree 2 again, to all 30 sales.
#
# **Your turn.** Five or ten folds are usual. But we can also put each house in a fold of its own,
# which is called **leave-one-out** cross-validation. Find that score for degree 2. Use
# `cross_validate` and `folds`.

# %%
leave_one_out_score = ...
lc.check("12.leave_one_out_score", leave_one_out_score)

# %% [markdown]
# ## How good is the choice?
#
# For these 30 sales, cross-validation chose the same degree as part 1's held-out houses. Does it
# always? One sample cannot tell us, so we simulate many.
#
# We invent a market whose true curve has degree 2. `rng.uniform` draws areas evenly between two
# limits.


# %%
def invent_sales(n, rng):
    x = rng.uniform(800, 4000, n)
    return x, 200_000 + 0.08 * x**2 + rng.normal(0, 150_000, n)


# %% [markdown]
# For each of 200 samples of 30 sales, we score the degrees from 0 to 6 in two ways: by
# cross-validation, and on 2,000 new houses. `np.argmin` gives the position of the lowest score,
# which here is the degree.

# %%
lc.ask("12.how_often_the_best")

# %%
rng = np.random.default_rng(12)
new_x, new_y = invent_sales(2000, rng)
results = []
for _ in range(200):
    x, y = invent_sales(30, rng)
    by_folds, on_new = [], []
    for degree in range(7):
        by_folds.append(cross_validate(x, y, five_folds, degree))
        on_new.append(lc.rmse(new_y, polynomial(x, y, new_x, degree)))
    choice = np.argmin(by_folds)
    results.append([choice, np.argmin(on_new), on_new[choice], min(on_new), on_new[6]])
runs = pd.DataFrame(results, columns=["chosen", "best", "chosen RMSE", "best RMSE", "degree 6"])

# %%
print(f"it chose the best degree in {(runs['chosen'] == runs['best']).mean():.0%} of the samples")
print("median RMSE on new houses")
print("  the best degree:  ", lc.dollars(runs["best RMSE"].median(), short=True))
print("  the chosen degree:", lc.dollars(runs["chosen RMSE"].median(), short=True))
print("  always degree 6:  ", lc.dollars(runs["degree 6"].median(), short=True))

# %%
# Draw: how often each degree was chosen.
counts = runs["chosen"].value_counts().reindex(range(7), fill_value=0)
colors = [plots.BEST if d == 2 else plots.MUTED for d in counts.index]
counts.index = [f"Degree {d}" + " (true)" * (d == 2) for d in counts.index]
ax = plots.bars(counts, name="Samples in which cross-validation chose it", color=colors, digits=0)
plots.show(ax, "With 30 sales, the chosen degree changes from sample to sample")

# %% [markdown]
# The bars show that it chose the true degree, 2, about half of the time. (In some samples, another
# degree happens to do best on the new houses. That is why the share printed above is different.)
#
# Cross-validation found the best degree in fewer than half of the samples. Its score comes from
# only 30 misses, so it is an estimate with its own sampling variation. Our agent was a little
# lucky.
#
# But the choice is still useful. It usually picks a degree that is *nearly* as good as the best.
# And it does clearly better than degree 6, which the training error would choose every time. So use
# cross-validation to avoid bad models. Do not use it as proof that one degree is the true one.
#
# ## Learn everything inside the fold
#
# A hidden fold is a small test set, so lesson 09's rule applies. *Everything* that is learned from
# rows must be learned without the hidden rows. That includes means, scales, and the choice of
# columns.
#
# Take 300 sales. We replace each zip code with its mean price, and fit a line to that one column.
# The function has two tables to learn from: `known` for the line, and `means_from` for the means.

# %%
some = train.sample(300, random_state=0)


def zip_line(known, hidden, means_from):
    means = means_from.groupby("zipcode")["price"].mean()
    x_known = known["zipcode"].map(means)
    x_hidden = hidden["zipcode"].map(means).fillna(means.mean())
    return lc.fit_ols(x_known, known["price"]).predict(x_hidden)


# %% [markdown]
# It seems easier to calculate the means only once, from all 300 sales. We try that, and also the
# right way, which calculates them again for each fold.

# %%
lc.ask("12.means_before_the_folds")

# %%
once, inside = np.zeros(300), np.zeros(300)
for hide in folds(some["id"], 5):
    once[hide] = zip_line(some[~hide], some[hide], means_from=some)
    inside[hide] = zip_line(some[~hide], some[hide], means_from=some[~hide])
print("means from all 300 (wrong):", lc.dollars(lc.rmse(some["price"], once), short=True))
print("means inside the fold:     ", lc.dollars(lc.rmse(some["price"], inside), short=True))

# %%
rest = train[~train["id"].isin(some["id"])]
real_error = lc.rmse(rest["price"], zip_line(some, rest, means_from=some))
print("on other houses:", lc.dollars(real_error, short=True))

# %% [markdown]
# Each zip code has only a few of the 300 sales. So a hidden house's own price is a large part of
# the mean of its zip code. This **leak** promises an RMSE of \$214,000, from a model whose real
# RMSE is \$322,000. When the means are learned inside the fold, cross-validation comes much closer
# to the truth.
#
# ## Recap
#
# - **Cross-validation** hides each **fold** in turn, and scores the predictions for the hidden
#   rows.
# - Use it to choose a model. Then fit that model to all the training rows. The test rows choose
#   nothing.
# - With few rows, the choice depends partly on chance. If two scores are close, take the simpler
#   model.
# - Keep each house in one fold, and learn everything inside the fold.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [12c · Ridge](12c_ridge.ipynb), where we control a flexible model without removing any
# columns.
