# %% [markdown]
# # 12e · Choosing a penalty
#
# *Part 5 of 5. About 25 minutes.*
#
# **Where we are.** We have two penalties, [ridge](12c_ridge.ipynb) and
# [the lasso](12d_the_lasso.ipynb). We also have [cross-validation](12b_cross_validation.ipynb),
# which can choose between them. So far our models had few columns, and did not need much help.
# **When does a penalty really improve our prices?**
#
# By the end of this part you will be able to:
#
# - make new columns by multiplying pairs of columns;
# - cross-validate a whole pipeline with scikit-learn;
# - choose a penalty, and say when one is needed.

# %%
import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
some = train.sample(300, random_state=0)

# %% [markdown]
# ## Products of columns
#
# An extra square foot may be worth more in a house of a higher grade. A sum such as
# $b_1 \times \text{area} + b_2 \times \text{grade}$ cannot say that, because it has one slope for
# area. So we add a new column: **the product of the two columns**, area × grade.
#
# Give that column the coefficient $b_3$. The two terms with area now add up to
# $(b_1 + b_3 \times \text{grade}) \times \text{area}$. So one more square foot adds
# $b_1 + b_3 \times \text{grade}$. Now the slope depends on the grade.
#
# scikit-learn's `PolynomialFeatures` keeps the columns, and adds every square and every product of
# two. From $x_1 = 2$ and $x_2 = 3$, it makes $x_1, x_2, x_1^2, x_1 x_2$ and $x_2^2$.
# (`include_bias=False` leaves out a column of ones.)

# %%
print(PolynomialFeatures(degree=2, include_bias=False).fit_transform([[2, 3]]))

# %%
lc.ask("12.columns_from_four")

# %% [markdown]
# The number of columns grows quickly. We start from the columns of `lc.house_features`. We leave
# out the zip code, and also `sqft_above`, which repeats other columns (lesson 08). We use
# logarithms of the areas and of the price. That gives 17 columns, and 170 with the products.
#
# These first steps use each row alone, and learn nothing from other rows. So they can safely come
# before the folds.


# %%
def prepare(rows):
    areas = ["sqft_living", "sqft_lot", "sqft_living15", "sqft_lot15"]
    table = lc.house_features(rows).drop(columns=["zipcode", "sqft_above"])
    table[areas] = np.log(table[areas])
    return table


# %% [markdown]
# The steps that *learn* go into a pipeline, as in lesson 10. `make_pipeline` is a short form of
# `Pipeline`, which names the steps for us. Ours fills the blanks with the mean, standardises, makes
# the products, and then fits the model that we pass as `last`. We standardise before we multiply,
# so the products have no units either. Their spreads still differ, so with your own data, also try
# standardising again after the products. With `degree=1` there are no products.


# %%
def pipeline(last, degree=2):
    products = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(SimpleImputer(), StandardScaler(), products, last)


# %% [markdown]
# ## Cross-validation in scikit-learn
#
# scikit-learn has both of the functions that we wrote in part 2.
#
# - `GroupKFold` makes the folds, and keeps rows with the same `groups` value together. If your rows
#   have no groups, use `KFold`.
# - `cross_val_predict` is the loop. For each fold, it fits a new copy of the *whole* pipeline to
#   the other rows, and predicts the hidden ones. So everything is learned inside the fold.


# %%
def score(model, rows, k=5):
    log_price = np.log(rows["price"])
    folds = GroupKFold(n_splits=k, shuffle=True, random_state=0)
    guess = cross_val_predict(model, prepare(rows), log_price, groups=rows["id"], cv=folds)
    return lc.rmse(log_price, guess)


# %% [markdown]
# The score is an RMSE of logarithms. A score of 0.25 means a miss of very roughly 25%.
#
# First we try 300 sales with no penalty. Some products repeat a column: for example, the square of
# a dummy says the same as the dummy. Plain least squares has no single answer then. So for "no
# penalty" we use ridge with a tiny `alpha`.

# %%
lc.ask("12.products_on_few_rows")

# %%
no_penalty = Ridge(alpha=0.0001)
plain_score = score(pipeline(no_penalty, degree=1), some)
print(f" 17 columns: {plain_score:.3f}")
print(f"170 columns: {score(pipeline(no_penalty), some):.3f}")

# %% [markdown]
# The products almost double the error. Each fit has 240 rows for 170 columns, so it overfits badly.
#
# ## Choose the penalty
#
# We try both penalties, each with seven values of $\lambda$. Each value is about three times the
# one before, so a few values cover a wide range.
#
# Remember the two rules for `alpha`. For `Ridge` it is $n\lambda$, where $n = 240$ is the number of
# rows in each fit. For `Lasso` it is $\lambda/2$. (`precompute` makes the lasso faster, and
# `max_iter` allows it more cycles.)


# %%
def lasso(lam):
    return Lasso(alpha=lam / 2, precompute=True, max_iter=50_000)


# %%
lams = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
ridge_scores, lasso_scores = [], []
for lam in lams:
    ridge_scores.append(score(pipeline(Ridge(alpha=240 * lam)), some))
    lasso_scores.append(score(pipeline(lasso(lam)), some))
print(f"best ridge: {min(ridge_scores):.3f}, at λ = {lams[np.argmin(ridge_scores)]}")
print(f"best lasso: {min(lasso_scores):.3f}, at λ = {lams[np.argmin(lasso_scores)]}")

# %%
# Draw: the score of each penalty.
both = pd.DataFrame(
    {"Ridge": ridge_scores, "Lasso": lasso_scores}, pd.Index(lams, name="Penalty λ")
)
ax = plots.curves(both, name="Cross-validated RMSE of log price")
ax.plot(both.idxmin(), both.min(), "o", ms=11, mfc="none", color=plots.ZERO)
ax.axhline(plain_score, color=plots.MUTED, lw=1.2, ls="--")
plots.label(ax, "17 columns, no penalty", (1, plain_score), offset=(-1, -3)).set_ylim(0.22)
ax.set_xscale("log")
ax.xaxis.set_major_formatter("{x:g}")
plots.show(ax, "With 300 sales, the best penalty (ring) is neither too weak nor too strong")

# %% [markdown]
# Both curves fall, and then rise. On the left, the penalty is too weak, and the model has too much
# variance. On the right, it is too strong, and the model has too much bias.
#
# Ridge removes most of the overfitting, but it is still worse than the 17 plain columns. The lasso
# is a little better than they are. The lasso often does well when only a few of many columns
# matter.

# %%
lc.ask("12.best_of_fourteen")

# %% [markdown]
# ## The same, with all the training sales
#
# Now we use all 15,134 training sales. These fits are slower, so we use three folds, and try only
# two values of $\lambda$ for each penalty. One is the best value for 300 sales, and the other is
# very small.

# %%
lc.ask("12.penalty_with_more_rows")

# %%
n = len(train) * 2 / 3  # the rows in each fit
models = {
    "17 columns, no penalty": pipeline(no_penalty, degree=1),
    "170 columns, no penalty": pipeline(no_penalty),
    "ridge, λ = 0.3": pipeline(Ridge(alpha=n * 0.3)),
    "ridge, λ = 0.001": pipeline(Ridge(alpha=n * 0.001)),
    "lasso, λ = 0.03": pipeline(lasso(0.03)),
    "lasso, λ = 0.001": pipeline(lasso(0.001)),
}

# %%
scores = {}
for name in models:
    scores[name] = score(models[name], train, k=3)
    print(f"{scores[name]:.4f}  {name}")

# %% [markdown]
# Now the products help, even with no penalty. The penalties that were best for 300 sales are too
# strong, and the small ones change almost nothing. There are about 90 training rows for each
# column, so there is little variance to remove.
#
# Three of these scores are almost equal, so it matters little which of those models we take. Do not
# copy a value of $\lambda$ from one problem to another. Choose it again whenever the number of rows
# or the columns change.
#
# **A penalty helps most when there are many columns for the number of rows.**
#
# ## The scoreboard
#
# We take the model with the lowest score. (`idxmin` gives the label of the smallest value.) We fit
# it to all the training sales. Only now do we use the test sales. `np.exp` turns the predictions
# back into dollars.

# %%
chosen = pd.Series(scores).idxmin()
print("chosen:", chosen)
final = models[chosen].fit(prepare(train), np.log(train["price"]))
predicted = np.exp(final.predict(prepare(test)))
board = lc.scoreboard(12, {"Pair products, with a penalty": predicted})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "Products of columns give the lowest errors so far")

# %% [markdown]
# The average miss falls from \$103,000 to \$92,300, and the RMSE from \$167,000 to \$155,000. This
# model does not even use the zip code. The gain comes from the logarithms and the products, and not
# from the penalty.
#
# ## Recap
#
# - The **product** of two columns lets the slope of one depend on the other.
# - Give `cross_val_predict` the whole pipeline, so that every step learns inside the fold.
# - Choose $\lambda$ by cross-validation. With more rows, the best $\lambda$ is usually smaller.
# - The best of many scores is partly lucky. Report the score on test rows that chose nothing.
#
# | | Added to the MSE | Effect | scikit-learn |
# |:--|:--|:--|:--|
# | Ridge | $\lambda \sum b_j^2$ | Shrinks the coefficients in total | `Ridge(alpha=n * lam)` |
# | Lasso | $\lambda \sum \lvert b_j \rvert$ | Also sets some to zero | `Lasso(alpha=lam / 2)` |
#
# **Practise:** [the exercises for this lesson](exercises/12_overfitting.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** the optional [12f · Project: diabetes](12f_project_diabetes.ipynb), where you use all of
# this on other data. Or go straight to [13 · A better model](13_a_better_model.ipynb), where the
# model learns the map.
