# %% [markdown]
# # 10 · The housing pipeline
#
# *Part 1 of 4. About 25 minutes.*
#
# **Where we are.** Your friend from lesson 01 phones again. This time she can tell you everything
# that the county knows about her house. **What is it worth, and how much should she trust us?**
#
# You have met every piece of the answer. Now we put the pieces together in ten steps, which work
# for almost any regression. This part takes the first seven. On the way we will make one popular
# mistake on purpose, to see how good it looks.
#
# By the end of this part you will be able to:
#
# - prepare a table with scikit-learn's transformers, without a leak;
# - fit a model and predict with it;
# - score it honestly, against true prices and against baselines.

# %%
import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# ## Step 1. Load

# %%
sales = lc.load_housing()
print(len(sales), "sales, from", sales["date"].min().date(), "to", sales["date"].max().date())

# %% [markdown]
# Notice the dates. Our model will know one county in one year. Its prices will be that year's
# prices.
#
# ## Step 2. Split, then prepare
#
# We split by house, and then prepare the columns as in lesson 09. Its rule was: learn from the
# training rows, and apply the result to all rows. scikit-learn has objects that work in this way.
# They are called **transformers**, and they have three **methods**: functions that you call with a
# dot, as in `model.fit(...)`.
#
# | Method | What it does | Use it on |
# |:--|:--|:--|
# | `fit` | Learns numbers from the rows, and remembers them | Training rows only |
# | `transform` | Changes the rows, using the remembered numbers | Any rows |
# | `fit_transform` | Does `fit`, and then `transform` | Training rows only |
#
# For example, `SimpleImputer` learns a median, and fills blanks with it. Here we fit one to three
# areas. `np.nan` is how we type a blank. A transformer usually returns a NumPy array, so we use
# `set_output` to ask for a table with column names.

# %%
tiny = SimpleImputer(strategy="median").set_output(transform="pandas")
tiny.fit(pd.DataFrame({"area": [1000, 1400, 3000]}))
new_rows = pd.DataFrame({"area": [5000, np.nan, 7000]})

# %%
lc.ask("10.remembered_median")

# %%
tiny.transform(new_rows)

# %% [markdown]
# Now for the real table. `lc.ZipGroups` is a transformer too. It learns the ten zip groups of
# lesson 09, and makes their nine dummies. It needs the prices to learn, so its `fit_transform` also
# gets `y_train`. By custom, `X` is a table of inputs, and `y` is the target.

# %%
train, test = lc.split(sales, by="id")
y_train, y_test = train["price"], test["price"]
grouper = lc.ZipGroups(n_groups=10)
imputer = SimpleImputer(strategy="median").set_output(transform="pandas")

# %%
X_train = grouper.fit_transform(lc.house_features(train), y_train)
X_train = imputer.fit_transform(X_train)
X_test = grouper.transform(lc.house_features(test))  # no fit for the test rows
X_test = imputer.transform(X_test)
print("training:", X_train.shape, " test:", X_test.shape)

# %% [markdown]
# ## Step 3. Scale
#
# Lot sizes go up to a million, and dummies only to 1. `LinearRegression` can go wrong when columns
# are so different, and we could not compare their coefficients. So `StandardScaler` standardises
# each value $x$:
#
# $$z = \frac{x - \bar x}{s_x}$$
#
# Here $\bar x$ and $s_x$ are the *training* mean and standard deviation of its column.

# %%
scaler = StandardScaler().set_output(transform="pandas")
Z_train = scaler.fit_transform(X_train)
Z_test = scaler.transform(X_test)
print(f"mean of the scaled grade in the test rows: {Z_test['grade'].mean():.3f}")

# %% [markdown]
# In the training rows that mean is zero. In the test rows it is only close to zero. That is
# correct, because the scaler did not learn from those rows.
#
# ## Step 4. Check collinearity
#
# A column's VIF is $1/(1 - R^2)$, where the R² comes from fitting it on the other inputs. Stepwise
# removal drops the column with the highest VIF, and calculates again. It repeats until no VIF is
# above the threshold. As in lesson 08, we first look at what it would drop. Always drop an exact
# repeat. Drop any other column only if you have a reason.

# %%
lc.removal_steps(Z_train, threshold=5).round(2)

# %% [markdown]
# One of the three areas must go, because `sqft_living` is exactly `sqft_above` plus
# `sqft_basement`. But with our new columns, `sqft_above` is also just over 5. What would happen
# without it? We compare the two usual thresholds, on the training rows. We also look at the
# coefficient of `bathrooms`.

# %%
for threshold in [5, 10]:
    trial = lc.fit_ols(lc.drop_collinear(Z_train, threshold), y_train)
    error, b = lc.rmse(y_train, trial.fitted), trial.params["bathrooms"]
    print(f"threshold {threshold}: RMSE {lc.dollars(error)}, bathrooms {lc.dollars(b)}")

# %% [markdown]
# A threshold of 5 does two kinds of harm. The error is much larger. And the coefficient of
# `bathrooms` is three times as large, because the area above ground is no longer held fixed.
# Bathrooms would get the credit for the size of the house.
#
# So we use 10, which drops only the exact repeat. After that, the coefficient of `sqft_basement`
# means *extra* space, with the area above ground held fixed. `lc.DropCollinear` is stepwise removal
# as a transformer.

# %%
dropper = lc.DropCollinear(threshold=10).set_output(transform="pandas")
Z_train = dropper.fit_transform(Z_train)
Z_test = dropper.transform(Z_test)

# %% [markdown]
# ## Step 5. Fit
#
# Many tutorials "treat the outliers" by capping every price at the upper fence. Then they never
# mention it again. We will follow them for now. `.clip(upper=ceiling)` lowers each higher price to
# the ceiling.

# %%
low, ceiling = lc.tukey_fences(y_train)
capped_train, capped_test = y_train.clip(upper=ceiling), y_test.clip(upper=ceiling)
capped_model = LinearRegression().fit(Z_train, capped_train)
print("ceiling:", lc.dollars(ceiling), f"  test prices above it: {(y_test > ceiling).mean():.0%}")

# %% [markdown]
# ## Step 6. Predict
#
# A prediction is the intercept $b_0$, plus each of the $p$ scaled columns times its coefficient:
#
# $$\hat y = b_0 + b_1 z_1 + \dots + b_p z_p$$
#
# So a new row is filled, then scaled, and then put into this sum. We check `predict` against the
# formula, and then score it. `np.allclose` asks whether two arrays are equal, apart from rounding.

# %%
capped_guess = capped_model.predict(Z_test)
by_hand = capped_model.intercept_ + Z_test.to_numpy() @ capped_model.coef_
print("the formula agrees:", np.allclose(by_hand, capped_guess))
print(f"R²: {lc.r2(capped_test, capped_guess):.2f}")

# %% [markdown]
# An R² of 0.84, on sales that the model has never seen! Many tutorials stop here.

# %%
lc.ask("10.what_is_wrong")

# %% [markdown]
# ## Step 7. Evaluate against the baselines
#
# Suppose that a house sells for 3 million dollars, and we predict 1.2 million. We have missed by
# 1.8 million. But if we cap its price at 1.13 million, we record a miss of only 0.07 million. We
# changed the answers to the hardest questions in the exam.
#
# **Your turn.** Find the R² of `capped_guess` against the prices that the buyers really paid. Give
# at least three decimal places.

# %%
true_r2 = ...
lc.check("10.true_r2", true_r2)

# %% [markdown]
# Now we fit a second model, to the true prices. We also bring in the baselines of lesson 01,
# because a score means little without them.

# %%
model = LinearRegression().fit(Z_train, y_train)
guess = model.predict(Z_test)
grade_guess = test["grade"].map(train.groupby("grade")["price"].mean()).fillna(y_train.mean())


def score(actual, predicted):
    mae, rmse = lc.dollars(lc.mae(actual, predicted)), lc.dollars(lc.rmse(actual, predicted))
    return {"MAE": mae, "RMSE": rmse, "R²": f"{lc.r2(actual, predicted):z.2f}"}  # z: never -0.00


# %%
scores = {
    "Mean price": score(y_test, y_train.mean()),
    "Mean of each grade": score(y_test, grade_guess),
    "Fitted to capped, scored on capped (wrong)": score(capped_test, capped_guess),
    "Fitted to capped, scored on true": score(y_test, capped_guess),
    "Fitted to true, scored on true": score(y_test, guess),
}
pd.DataFrame(scores).T

# %%
# Draw: the true prices against the predictions of both models.
left, right = plots.panels(2, sharex=True, sharey=True)
plots.actual_against_predicted(y_test, capped_guess, left).set_title("Fitted to capped prices")
plots.actual_against_predicted(y_test, guess, right).set(title="Fitted to true prices", ylabel="")
left.axhline(ceiling, color=plots.OTHER, lw=1.2, ls="--")
plots.label(left, "Ceiling", (3_000_000, ceiling), plots.OTHER, (0, -4))
alt = "On the left, the dots above the ceiling are far above the line of perfect predictions."
plots.show(left, "Capping hides the largest misses, but it does not fix them", alt)

# %% [markdown]
# The predictions that scored 0.84 score only **0.69** against true prices. In the left picture, the
# houses above the ceiling sold for far more than we said. The model fitted to true prices scores
# 0.77. Its RMSE is less than half the RMSE of the mean price.
#
# Capping the *training* prices can be a reasonable choice. The model then fits ordinary houses
# better, and here it has the lower MAE. Capping the *test* prices is a mistake. **However you
# change the target in training, score in real dollars against real prices.**
#
# We want a model for every house, including the expensive ones. So we continue with the true
# prices.

# %%
lc.ask("10.fair_comparison")

# %% [markdown]
# ## Recap
#
# - The first seven steps: load; split and prepare; scale; remove collinearity; fit; predict;
#   evaluate against baselines.
# - A **transformer** learns in `fit`, and applies what it learned in `transform`. Call `fit` only
#   on training rows.
# - Look at what stepwise removal would drop. It changes what the other coefficients mean.
# - Always score against the **true** target.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [10b · Checking and reading the model](10b_checking_the_model.ipynb), with the last
# three steps.
