# %% [markdown]
# # 09d · Better columns
#
# *Part 4 of 4. About 25 minutes.*
#
# **Where we are.** We know how to deal with [errors](09_preparing_the_data.ipynb),
# [blanks](09b_missing_values.ipynb) and [leaks](09c_leaks.ipynb). Two columns are still hard for a
# line to use. `yr_renovated` says that most houses were renovated two thousand years ago. And a
# regression would treat zip code 98103 as "99 more" than 98004. **How much better can our prices be
# with better columns?**
#
# By the end of this part you will be able to:
#
# - turn dates into columns that a line can use;
# - turn zip codes into a few dummy columns, with a fallback for a new zip code;
# - write one function that prepares any rows in the same way.

# %%
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## New columns from dates
#
# An input column is also called a **feature**. Making new inputs from old ones is called **feature
# engineering**.
#
# `yr_renovated` really holds two facts: *whether* the house was renovated, and *when*. So it should
# be two columns. We also replace the year of building with the house's age when it was sold.
#
# | Built | Renovated | Sold | `age` | `renovated` | `years_since_renovation` |
# |--:|--:|--:|--:|--:|--:|
# | 1951 | 1991 | 2014 | 63 | 1 | 23 |
# | 1955 | 0 (never) | 2014 | 59 | 0 | 0 |
#
# The code needs two new calls. `.clip(lower=0)` changes every negative number to 0, for the houses
# that were sold before they were finished. `.astype(int)` changes `True` and `False` to 1 and 0.
# Multiplying by `renovated` then gives 0 to the houses that were never renovated.

# %%
year = train["date"].dt.year
age = (year - train["yr_built"]).clip(lower=0)
renovated = (train["yr_renovated"] > 0).astype(int)
years_since = (year - train["yr_renovated"]).clip(lower=0) * renovated
new = pd.DataFrame({"age": age, "renovated": renovated, "years_since_renovation": years_since})
new.loc[[0, 35]]  # two rows, by their labels: one of each kind

# %% [markdown]
# For a house that was renovated this year, the last two columns are 1 and 0. So the coefficient of
# `renovated` compares a new renovation with none. The coefficient of `years_since_renovation` says
# how that difference changes with each year.

# %%
lc.ask("09.old_renovation")

# %% [markdown]
# The helper `lc.house_features` makes these three columns. It also puts a blank in place of each
# room count that we did not believe in part 1. It leaves out `id`, `price` and the three dates. It
# uses one row at a time, so no test row can leak through it. (`.all()` is `True` if every value in
# a mask is `True`.)

# %%
features = lc.house_features(train)
print("the same ages as ours:", (features["age"] == age).all())
print("blank bedrooms: ", features["bedrooms"].isna().sum())
print("blank bathrooms:", features["bathrooms"].isna().sum())

# %% [markdown]
# ## Ten groups of zip codes
#
# A zip code is a name, and not an amount. So it needs dummy columns, as in lesson 06. There are 70
# zip codes, and a dummy for each would make a long model to read. Instead we sort the zip codes by
# their mean price, and cut that list into ten groups of seven.
#
# Here is a tiny case. Four zip codes have mean prices of 500, 250, 900 and 400, and we want two
# groups. The two cheapest, with 250 and 400, make group 1. The other two make group 2. The zip
# codes in a group need not be neighbours on the map.
#
# This step uses the price. So it must learn from the **training** rows only.
#
# `pd.qcut(values, 10)` cuts values into ten groups of equal size, from the lowest to the highest.
# With `labels=False` it numbers them 0 to 9, so we add 1.

# %%
zip_means = train.groupby("zipcode")["price"].mean()
zip_group = pd.qcut(zip_means, 10, labels=False) + 1
print("mean prices from", lc.dollars(zip_means.min()), "to", lc.dollars(zip_means.max()))
print("98002 is in group", zip_group[98002], "and 98004 is in group", zip_group[98004])

# %%
# Draw: a map of the zip groups.
groups = train["zipcode"].map(zip_group)
plots.show(
    plots.house_map(train, groups, name="Zip group (10 is the most expensive)"),
    "Ten groups of zip codes follow the map of prices",
    alt="The most expensive groups are around the lake, and the cheapest are in the south.",
)

# %% [markdown]
# This looks like the map of prices in part 1. Each group will get its own **level** (its own
# intercept, as in lesson 06), so the model's prices can now rise and fall again as we go north.
#
# **Your turn.** Each group has seven zip codes, but some zip codes have more sales than others. How
# many training **sales** are in group 10? Use `.map(zip_group)` on `train["zipcode"]`, and then a
# mask.

# %%
top_group_sales = ...
lc.check("09.top_group_sales", top_group_sales)

# %% [markdown]
# ### A zip code that we have never seen
#
# Group 1 will be the reference, so the model needs nine dummy columns, for groups 2 to 10. Let us
# make the dummies for three new houses, with `pd.get_dummies` from lesson 06. The last house has a
# zip code that is not in the training rows.

# %%
lc.ask("09.columns_for_three")

# %%
newcomers = pd.Series({"cheap area": 98002, "expensive area": 98004, "unseen": 98999})
pd.get_dummies(newcomers.map(zip_group), dtype=int)

# %% [markdown]
# Two things went wrong, and there was no error message.
#
# 1. `get_dummies` made columns only for the groups that it found. They do not match the model's
#    nine columns.
# 2. The unseen house has a 0 in every column. To the model, that means the reference, which is the
#    *cheapest* group. We did not choose that.
#
# So we decide the list of columns in advance, and we choose the fallback on purpose. Ours is group
# 5, in the middle.


# %%
def zip_dummies(zipcodes):
    group = zipcodes.map(zip_group).fillna(5)
    dummies = {}
    for number in range(2, 11):
        dummies[f"zip_group_{number}"] = (group == number).astype(int)
    return pd.DataFrame(dummies)


zip_dummies(newcomers).T

# %% [markdown]
# Now there are always nine dummies. (`.T` shows them as rows, to fit the page.)
#
# ## One function for any rows
#
# We put all the steps in one function, and use it for both training and test rows. Then the two
# cannot be prepared differently. It uses two things that we learned from the training rows: the
# medians and the zip groups.
#
# It also drops `sqft_living`, which is exactly the sum of two other columns (lesson 08). `.join`
# puts two tables side by side, and matches their rows by label.

# %%
medians = features.median()  # one for each column


def prepare(rows):
    columns = lc.house_features(rows).fillna(medians)
    columns = columns.drop(columns=["zipcode", "sqft_living"])
    return columns.join(zip_dummies(rows["zipcode"]))


fit = lc.fit_ols(prepare(train), train["price"])
print(len(fit.columns), "columns")

# %% [markdown]
# ## The scoreboard

# %%
board = lc.scoreboard(9, {"Prepared columns and zip groups": fit.predict(prepare(test))})
board[["MAE", "RMSE"]].tail(2).map(lc.dollars)

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "A better table gives our best model so far")

# %% [markdown]
# The RMSE falls from \$184,091 to \$167,135. And this model fits plain dollars, without the
# logarithms of lessons 07 and 08. We made three changes: we fixed some room counts, made columns
# from dates, and added the zip groups.

# %%
lc.ask("09.which_change_helped")

# %%
no_groups = prepare(train).drop(columns=zip_dummies(newcomers).columns)
without = lc.fit_ols(no_groups, train["price"]).predict(prepare(test))
print("RMSE without the zip groups:", lc.dollars(lc.rmse(test["price"], without)))

# %% [markdown]
# Without the zip groups the RMSE is \$194,978. That is about the same as the model of lesson 06,
# which also fitted plain dollars. So the zip groups made nearly all of the improvement.
#
# Fixing a few rows among thousands hardly changes an average. But it matters a lot to those rows.
# Here is the house that we started with, priced with and without its 33 bedrooms. (`.item()` takes
# the number out of a column that has only one.)

# %%
strange = train[train["bedrooms"] == 33]
fixed = prepare(strange)
not_fixed = fixed.copy()
not_fixed["bedrooms"] = 33
print("priced with 33 bedrooms:", lc.dollars(fit.predict(not_fixed).item()))
print("priced after the fix:   ", lc.dollars(fit.predict(fixed).item()))
print("sold for:               ", lc.dollars(strange["price"].item()))

# %% [markdown]
# If we believe the 33 bedrooms, the house has a negative price. After the fix we price it at
# \$569,097, and it sold for \$640,000.
#
# ## Recap
#
# - **Feature engineering** makes columns that mean something to a line, such as an age.
# - A code such as a zip code is a name. Give it dummy columns.
# - Decide the dummy columns from the training rows, and choose a fallback for a new category.
# - Prepare all rows with one function, which uses only numbers learned in training.
#
# **Practise:** [the exercises for this lesson](exercises/09_preparing_the_data.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [10 · The housing pipeline](10_housing_pipeline.ipynb), where all the steps from the raw
# table to a price become one object.
