# %% [markdown]
# # 10b · Checking and reading the model
#
# *Part 2 of 4. About 25 minutes.*
#
# **Where we are.** In [part 1](10_housing_pipeline.ipynb) we took seven steps, from the raw table
# to an honest R² of 0.77. One number cannot show *where* a model goes wrong, or what it has
# learned. **What does our model get wrong, and what does it say about houses?**
#
# By the end of this part you will be able to:
#
# - check a finished model with its residuals;
# - read standardised coefficients, and change them to everyday units;
# - explain why a large coefficient is not always a cause, and not always significant.
#
# First we repeat steps 1 to 6. We keep both models: one fitted to true prices, and one fitted to
# capped prices. Step 4 dropped only `sqft_living`, so here we drop it by name.

# %%
import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
y_train, y_test = train["price"], test["price"]

# %%
grouper = lc.ZipGroups(n_groups=10)
imputer = SimpleImputer(strategy="median").set_output(transform="pandas")
scaler = StandardScaler().set_output(transform="pandas")
X_train = grouper.fit_transform(lc.house_features(train), y_train).drop(columns="sqft_living")
X_test = grouper.transform(lc.house_features(test)).drop(columns="sqft_living")
X_train, X_test = imputer.fit_transform(X_train), imputer.transform(X_test)
Z_train, Z_test = scaler.fit_transform(X_train), scaler.transform(X_test)

# %%
low, ceiling = lc.tukey_fences(y_train)
model = LinearRegression().fit(Z_train, y_train)
capped_model = LinearRegression().fit(Z_train, y_train.clip(upper=ceiling))
guess = model.predict(Z_test)

# %% [markdown]
# ## Step 8. Plot the residuals
#
# We look at the residuals of the test sales. First we count how many are within \$200,000 of zero,
# with capped prices and with true prices.


# %%
def describe(residuals):
    print(f"  {(np.abs(residuals) <= 200_000).mean():.1%} are within $200,000")
    print(
        f"  {(residuals < -200_000).sum()} are below -$200,000,",
        f"and {(residuals > 200_000).sum()} above +$200,000",
    )
    print("  from", lc.dollars(residuals.min()), "to", lc.dollars(residuals.max()))


print("capped prices:")
describe(y_test.clip(upper=ceiling) - capped_model.predict(Z_test))
print("true prices:")
describe(y_test - guess)

# %%
# Draw: the residuals against the predictions, and their histogram.
left, right = plots.panels(2)
plots.residuals(guess, y_test, guess, left).locator_params(axis="x", nbins=4)
plots.name_axes(left, "Predicted price ($)")
plots.histogram(y_test - guess, right, color=plots.RESIDUAL).locator_params(axis="x", nbins=4)
plots.name_axes(right, "Residual ($)")
plots.point_at(right, "Worst miss", ((y_test - guess).max(), 0), (-25, 45))
alt = "The residuals spread out and curve upwards. Their histogram has a long right tail."
plots.show(left, "The misses grow with the price, and have a long right tail", alt)

# %% [markdown]
# With capped prices, nearly 95% of the residuals are within \$200,000, and most of the others are
# in the right tail. With true prices it is 89%, and the right tail reaches millions.
#
# The left picture shows each residual against our prediction. For a good model, it would be a level
# band around the zero line. Ours has two patterns.
#
# - The cloud **bends** upwards at both ends. So our lowest predictions, and the very highest few,
#   are usually too low. Those in between are often too high.
# - The cloud gets **wider** to the right. So we are much less sure about expensive houses.
#
# There is also something strange at its left edge.
#
# **Your turn.** How many test houses have a predicted price below zero? The predictions are in
# `guess`.

# %%
below_zero = ...
lc.check("10.below_zero", below_zero)

# %% [markdown]
# ## Step 9. Check the assumptions
#
# `lc.diagnose` runs the checks of lesson 07. It needs a fit from `lc.fit_ols`, which finds the same
# coefficients as scikit-learn.

# %%
fit = lc.fit_ols(Z_train, y_train)
print("the same coefficients:", np.allclose(fit.params.drop("intercept"), model.coef_))

# %%
lc.diagnose(fit)

# %% [markdown]
# Three checks fail clearly: linearity, constant variance and normal errors. They have one main
# cause. A good neighbourhood adds a *percentage* to the price of a house. But our model adds the
# same number of dollars to a small house and to a very large one. The logarithms of lesson 07 help
# with this, and lesson 13 uses them with these columns.
#
# The fourth picture looks for single rows that pull the fit. A few very expensive houses have some
# effect, but none is beyond the dashed line. There is no check of independence, because our rows
# are not in order of time. But neighbours still share their errors (lesson 07), so even the robust
# standard errors below are too small. (HC3 is the name of the formula in `robust_stderr`.)

# %%
lc.ask("10.still_trusted")

# %% [markdown]
# A test score needs none of those three assumptions. But it does need future houses to be like the
# test houses. Our test sales are from the same county and year as the training sales. So the score
# says nothing about another place, or a later year.
#
# ## Step 10. Read the coefficients
#
# The columns are standardised. So each coefficient is the difference in price that goes with **one
# standard deviation** more of that column, with the other columns held fixed.

# %%
coefficients = pd.Series(model.coef_, index=Z_train.columns)

# %%
# Draw: the standardised coefficients.
alt = "The largest are: " + ", ".join(coefficients.nlargest(5).index) + "."
plots.show(plots.coefficient_bars(coefficients), "Size and location have the largest bars", alt)

# %% [markdown]
# The area above ground comes first, then the two most expensive zip groups, and then the grade.
# (That order is not fixed. The zip bars would change with another reference group.) North is more
# expensive (`lat` has a positive coefficient), and east is cheaper (`long`, the longitude, has a
# negative one). A renovation goes with a higher price, but the difference shrinks as the years
# pass.
#
# To get everyday units, divide each coefficient by the standard deviation of its column. For
# example, a standard deviation of `sqft_above` is about 830 square feet. So one square foot goes
# with $185{,}520 / 830$, or about \$223. The scaler remembers those standard deviations, in
# `scaler.scale_`.

# %%
per_unit = coefficients / scaler.scale_
table = pd.DataFrame({"for one standard deviation": coefficients, "for one unit": per_unit})
chosen = ["sqft_above", "grade", "waterfront", "zip_group_10", "bedrooms", "age"]
table.loc[chosen].map(lc.dollars)

# %%
lc.ask("10.short_waterfront_bar")

# %% [markdown]
# For a dummy, "one unit" is the step from 0 to 1. So a house in zip group 10 is priced about
# \$546,000 above the same house in group 1, the reference.
#
# The order of the bars also depends on the target. Here are the largest coefficients of the capped
# model.

# %%
capped_coefficients = pd.Series(capped_model.coef_, index=Z_train.columns)
print(capped_coefficients.nlargest(6).map(lc.dollars).to_string())

# %% [markdown]
# With the highest prices cut down, a zip group comes first. Area and grade are lower in the list.
# So "the most important input" depends on the model, and not only on the houses.
#
# ### A coefficient is not a cause
#
# The coefficient of `bedrooms` is negative. If it were a cause, you could earn money by joining two
# bedrooms into one. But it only compares sales. Among houses that are the same in our other
# columns, those with fewer bedrooms *sold* for more. They may also differ in ways that the table
# does not record.
#
# The zip groups are the clearest example. We made them from the prices, so they cannot explain
# *why* prices differ.
#
# ### A large coefficient need not be significant
#
# A coefficient is called **significant** when it is more than about two standard errors from zero.
# Then its p-value is below 0.05 (lesson 07). That depends on the standard error as much as on the
# coefficient.
#
# Let us fit five columns to only 100 sales. (`sqft_lot15` is the size of the neighbours' lots.)
# Step 9 found that the variance is not constant, so we use robust standard errors.

# %%
five = ["sqft_above", "grade", "sqft_lot", "sqft_lot15", "floors"]
few = Z_train[five].sample(100, random_state=0)
small = lc.fit_ols(few, y_train.loc[few.index])
table = pd.DataFrame({"coefficient": small.params, "standard error": small.robust_stderr})
table.loc[five].map(lc.dollars)

# %%
b, error = fit.params["condition"], fit.robust_stderr["condition"]
print("condition, in the full model:", lc.dollars(b), "with a standard error of", lc.dollars(error))

# %% [markdown]
# With 100 sales, `sqft_lot15` has a very large coefficient, if we ignore its sign. But it is only
# $144{,}704 / 113{,}047 = 1.3$ standard errors from zero, so it could easily be luck.
#
# In the full model, `condition` has a coefficient that is ten times smaller. But 15,134 sales make
# its standard error small too, and it is about 9 standard errors from zero. **A bar chart of
# coefficients shows their size, and nothing else.**

# %%
lc.ask("10.errors_from_zero")

# %% [markdown]
# ## Recap
#
# - The last three steps: plot the residuals; check the assumptions; read the coefficients.
# - A model can have a good test score, and still break the assumptions.
# - A standardised coefficient is for one standard deviation. Divide by that standard deviation to
#   get everyday units.
# - A coefficient compares houses. Its size does not show that it is a cause, or that it is
#   significant.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [10c · A pipeline for any table](10c_a_pipeline_for_any_table.ipynb). We have now typed
# the same steps twice. Next we put them into one object.
