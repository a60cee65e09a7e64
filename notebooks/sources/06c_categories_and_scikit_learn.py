# %% [markdown]
# # 06c · Categories and scikit-learn
#
# *Part 3 of 3. About 30 minutes.*
#
# **Where we are.** We can fit a model with many columns of numbers, and each coefficient holds the
# other columns fixed. But some columns hold names. **How can we use those, and how much better can
# we price a house with more columns?**
#
# By the end of this part you will be able to:
#
# - recognise Simpson's paradox;
# - put categories into a model, with dummy columns;
# - fit and use a model with scikit-learn.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
price = train["price"]

# %% [markdown]
# ## Simpson's paradox
#
# We leave the houses for a moment, to look at three species (kinds) of penguin. A bird's **bill**
# is its beak. Are longer bills also deeper, from top to bottom? `dropna` removes the rows
# that have a blank in the columns that we name.

# %%
penguins = lc.load_penguins().dropna(subset=["bill_length_mm", "bill_depth_mm"])
length, depth = penguins["bill_length_mm"], penguins["bill_depth_mm"]
lc.fit_ols(length, depth).params.round(3)

# %%
# Draw: one line for all the birds, and one line for each species.
intercept, slope = lc.fit_ols(length, depth).params
left, right = plots.panels(2, sharex=True, sharey=True)
plots.line(slope, intercept, plots.scatter(length, depth, left, plots.MUTED))
plots.group_lines(length, depth, penguins["species"], right)
left.set(title="All birds together", xlabel="Bill length (mm)", ylabel="Bill depth (mm)")
right.set(title="By species", xlabel="Bill length (mm)", ylabel="")
plots.show(left, "The line for all birds falls, but the line for each species rises")

# %% [markdown]
# For all the birds together, the slope is negative. Inside every species, it is positive. When a
# trend changes direction because we put groups together, we call it **Simpson's paradox**.
#
# Gentoo penguins have long, thin bills, and Adelie penguins have short, deep ones. So the first
# line mostly compares one species with another. To hold the species fixed, we must put it in the
# model.
#
# ## Dummy columns
#
# A species is a **category**: a name, and not an amount. We could number the species 1, 2 and 3.
# But then the model would have to put species 2 exactly halfway between the other two.
#
# Instead, each category gets its own **dummy column**. It is 1 for the rows in that category, and 0
# for all other rows. This is also called *one-hot encoding*. `pd.get_dummies` makes the columns,
# and `dtype=int` asks for 1 and 0 in place of `True` and `False`.

# %%
dummies = pd.get_dummies(penguins["species"], dtype=int)
dummies.drop_duplicates()  # show each different row only once

# %% [markdown]
# ### One dummy too many
#
# In every row, the three dummies add up to 1. So together they are a copy of the column of ones,
# and that causes a problem.

# %%
lc.ask("06.move_the_intercept")

# %%
X = np.column_stack([np.ones(len(dummies)), dummies])
one, another = np.array([0, 18, 18, 15]), np.array([100, -82, -82, -85])
print("the same predictions:", np.allclose(X @ one, X @ another))

# %% [markdown]
# Very different coefficients give the same predictions, so there is no single best answer. This is
# the **dummy variable trap**. Some libraries choose one answer, and do not tell you. `lc.fit_ols`
# stops with an error. (`try` and `except` let us print that error and continue.)

# %%
try:
    lc.fit_ols(dummies, depth)
except ValueError as error:
    print(error)

# %% [markdown]
# *Collinear* means that one column can be calculated from the others. The fix is to leave one
# category out, with `drop_first=True`. That category becomes the **reference**, and the others are
# compared with it.
#
# We can give `get_dummies` a whole table. It replaces each column of names with dummies, and keeps
# the columns of numbers.

# %%
inputs = pd.get_dummies(penguins[["bill_length_mm", "species"]], drop_first=True, dtype=int)
lc.fit_ols(inputs, depth).params.round(2)

# %% [markdown]
# Adelie is the reference. For an Adelie both dummies are 0, so its line is
# $10.59 + 0.20 \times \text{length}$. For a Gentoo, we also add $-5.11$. So a Gentoo's bill is 5.11
# mm less deep than an Adelie's bill *of the same length*.
#
# The dummies give each group its own intercept, with one slope for all: the lines are parallel.
# That slope is now positive, as it was inside each species.

# %%
lc.ask("06.chinstrap_depth")

# %% [markdown]
# In lesson 03 we made one parallel line for each grade, with a slope of \$166. Dummies give the
# same model. Grades are written as numbers, so we use `columns=` to ask for their dummies.

# %%
by_grade = pd.get_dummies(train[["sqft_living", "grade"]], columns=["grade"], drop_first=True)
print("slope inside a grade:", lc.dollars(lc.fit_ols(by_grade, price).params["sqft_living"]))

# %% [markdown]
# ## Eight columns, with scikit-learn
#
# **scikit-learn** is the Python library that most people use for this work. In code, its name is
# `sklearn`. All its models are used in the same three steps:
#
# 1. Make an empty model: `model = LinearRegression()`.
# 2. Fit it to a table of inputs and a target: `model.fit(inputs, target)`.
# 3. Predict for any table with the same columns: `model.predict(new_inputs)`.
#
# We give it eight columns. `waterfront` is already a dummy: it is 1 for a house beside the water.
# `view` goes from 0 to 4, and `lat` is the latitude, which says how far north a house is.

# %%
from sklearn.linear_model import LinearRegression

eight = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
model = LinearRegression()
model.fit(train[eight], price)
print("intercept:", lc.dollars(model.intercept_))

# %% [markdown]
# What a model has learned is stored under names that end in `_`. The intercept is its prediction
# when every input is 0. No real house is like that, so this strange number is not a price. The
# eight slopes are in `model.coef_`. Below, `index=` gives each row of the table a name.

# %%
slopes = pd.DataFrame({"for one unit": model.coef_}, index=eight)
slopes["for one standard deviation"] = model.coef_ * train[eight].std()
slopes.map(lc.dollars)  # write every number as money

# %% [markdown]
# Read each row with "the other seven held fixed". A house beside the water sells for about
# \$589,000 more than a similar house that is not. A bedroom now counts about −\$34,000, because we
# hold more things fixed. And of two similar houses, the *newer* one is cheaper, by \$2,983 a year.
# Perhaps old houses are in better streets.
#
# Do not use the numbers *for one unit* to decide which input matters most, because they depend on
# the units. One unit of `lat` is a degree, or about 111 km. That is further than from the south of
# the county to its north. The numbers *for one standard deviation* use a typical step of each
# input, and there the area is largest.
#
# **Your turn.** Find the MAE of `model` on the **test** houses. Use `lc.mae(actual, predicted)`.

# %%
eight_column_miss = ...
lc.check("06.eight_column_miss", eight_column_miss)

# %% [markdown]
# ### Try it: switch columns on and off
#
# Each switch fits the model again. A bar shows the coefficient for one standard deviation, and its
# label shows the coefficient for one unit.

# %%
lc.ask("06.best_three")

# %%
lc.experiments.switch_columns()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Area, grade and bathrooms leave an RMSE of about \$254,000. Area, view and latitude reach
# \$232,000. Grade and bathrooms mostly repeat what the area says. Latitude is weak alone, but its
# information is new. A column is useful for what it *adds* to the others.
#
# Watch the bathrooms, too. Their coefficient is about \$259,000 alone, −\$6,000 with area, and
# \$48,000 with all the columns. So always say what was held fixed.
#
# </details>
#
# ### Standardise before `LinearRegression`
#
# Lesson 02 showed that a new column never lowers the training R². Let us test that with a ninth
# column: the area to the power of 4. Its values have about 14 digits, while `waterfront` is 0 or 1.
# A model's `score` gives its R². `fit` also returns the model, so we can join several steps in one
# line.

# %%
nine = train[eight].copy()
nine["area_to_the_4"] = train["sqft_living"] ** 4
tables = {"eight": train[eight], "nine": nine, "nine, scaled": (nine - nine.mean()) / nine.std()}
for name, table in tables.items():
    score = LinearRegression().fit(table, price).score(table, price)
    print(f"{name}: scikit-learn R² {score:.2f}, lc.fit_ols R² {lc.fit_ols(table, price).r2:.2f}")

# %% [markdown]
# With scikit-learn, R² fell from 0.69 to 0.31. That answer is wrong, and there was no warning.
# `LinearRegression` ignores columns that are tiny compared with the largest one, because it treats
# them as rounding error. After we standardise, all nine columns count, and R² is 0.73.
#
# Our eight columns did not have this problem, but other tables will. So **standardise first**.
#
# ## The scoreboard
#
# The model learns what a standardised area of 0 means from the training rows. So we must scale new
# rows with the **training** means and standard deviations, and never with their own.

# %%
centre, spread = train[eight].mean(), train[eight].std()
scaled_model = LinearRegression().fit((train[eight] - centre) / spread, price)
predicted = scaled_model.predict((test[eight] - centre) / spread)
board = lc.scoreboard(6, {"Eight columns": predicted})
print("test houses with a negative prediction:", (predicted < 0).sum())

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "Eight columns bring the RMSE under $200,000")

# %% [markdown]
# Eight columns have cut the RMSE from \$232,000 to \$197,000. But the model also gives 38 houses a
# price below zero. So a flat plane cannot be quite the right shape.
#
# ## Recap
#
# - In **Simpson's paradox**, the trend inside the groups is the opposite of the trend in all rows.
# - A column with $k$ categories needs $k - 1$ **dummy columns**. Each coefficient compares its
#   category with the **reference**.
# - In scikit-learn: standardise, `fit`, and `predict`.
#
# **Practise:** [the exercises for this lesson](exercises/06_multiple_regression.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** try [06d · Project: penguins](06d_project_penguins.ipynb), which is optional. Or go on
# to [07 · Assumptions](07_assumptions.ipynb), where we ask how far we can trust a model.
