# %% [markdown]
# # 10c · A pipeline for any table
#
# *Part 3 of 4. About 25 minutes.*
#
# **Where we are.** In [part 1](10_housing_pipeline.ipynb) we called each transformer by hand. To
# price one more house, we must call them all again, in the right order. One `fit` in place of a
# `transform` would spoil the result. Also, some of our steps were `lc` helpers, made for this one
# table. **Can we build one object that does every step, and works for other tables too?**
#
# By the end of this part you will be able to:
#
# - join steps into a scikit-learn `Pipeline`;
# - treat numbers and categories differently, with `ColumnTransformer` and `OneHotEncoder`;
# - use the same pipeline on a table that has nothing to do with houses.
#
# Every piece of this pipeline comes from scikit-learn, so you can use it outside this course.

# %%
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import linreg_course as lc
from linreg_course import plots

# %% [markdown]
# We start with four houses, so that we can check each step by hand. One area is blank.

# %%
four = pd.DataFrame({"area": [1000, 2000, np.nan, 3000], "roof": ["tile", "metal", "tile", "wood"]})
four

# %% [markdown]
# ## One step after another
#
# A column of numbers needs two steps: fill the blanks, and then scale. A **pipeline** joins steps
# into one object. We give `Pipeline` a list of pairs. Each pair is a name that we choose, and a
# step. The output of each step is the input of the next.

# %%
fill_and_scale = Pipeline([("fill", SimpleImputer(strategy="median")), ("scale", StandardScaler())])
fill_and_scale.fit_transform(four[["area"]]).round(2)

# %% [markdown]
# The imputer filled the blank with the median, 2,000. Then the scaler saw 1,000, 2,000, 2,000 and
# 3,000. Their mean is 2,000, and their standard deviation is 707. So the first house becomes
# $(1000 - 2000)/707 = -1.41$.
#
# `SimpleImputer` has other strategies too. If a blank means "has none", you can fill it with zero:
# `SimpleImputer(strategy="constant", fill_value=0)`.
#
# ## Dummies that remember their columns
#
# A column of categories, or **labels**, needs dummies. In lesson 09, `pd.get_dummies` made
# different columns for different rows. `OneHotEncoder` does not have that problem. It learns the
# list of categories in `fit`, and always makes those columns. We give it two options:
#
# - `handle_unknown="ignore"` gives a new category a 0 in every column. Without it, we get an error.
# - `sparse_output=False` asks for an ordinary array, and not a compressed one.

# %%
encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
encoder.fit(four[["roof"]])
print(encoder.get_feature_names_out().tolist())

# %%
lc.ask("10.encoded_shape")

# %%
encoder.transform(pd.DataFrame({"roof": ["wood", "glass"]}))

# %% [markdown]
# The wooden roof has a 1 in the third column. The glass roof is new, so it has only zeros.
#
# We did not leave out a reference category. Is that the dummy variable trap of lesson 06? Yes: many
# sets of coefficients now fit equally well. But they all give the same predictions for the known
# categories. `LinearRegression` picks the set in which the dummies' coefficients add up to zero. So
# a row of zeros gets the average level of the categories, which is a sensible fallback.
#
# That is fine for predicting. If you want coefficients that compare each category with a reference,
# add `drop="first"`. A new category is then treated as the reference, with a warning.
#
# ## Different steps for different columns
#
# A `ColumnTransformer` sends each group of columns to its own step. Then it puts the results side
# by side. Each entry in its list has three things: a name, a step, and the columns for that step.
# **Columns that you do not list are left out.**

# %%
prepare = ColumnTransformer([("numbers", fill_and_scale, ["area"]), ("labels", encoder, ["roof"])])
prepare.fit_transform(four).round(2)

# %% [markdown]
# Each house now has four numbers: its scaled area, and three dummies.
#
# ## The whole pipeline
#
# Last, we put a regression after the preparation. We write this as a function, so that we can give
# it any two lists of column names.


# %%
def build_pipeline(numbers, labels):
    fill, scale = SimpleImputer(strategy="median"), StandardScaler()
    for_numbers = Pipeline([("fill", fill), ("scale", scale)])
    for_labels = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    prepare = ColumnTransformer([("numbers", for_numbers, numbers), ("labels", for_labels, labels)])
    return Pipeline([("prepare", prepare), ("regression", LinearRegression())])


# %%
# Draw: the path of a row through the pipeline.
ax = plots.panels(height=2.7)
ax.set(xlim=(0, 100), ylim=(0, 10))
ax.axis("off")
ax.fill_between([17, 67], 0.3, 9.7, color=plots.MUTED, alpha=0.15, lw=0)
ax.text(42, 9.2, "ColumnTransformer", ha="center", va="top")
boxes = {
    "Raw\ntable": (5, 4.5), "SimpleImputer": (30, 6.5), "StandardScaler": (54, 6.5),
    "OneHotEncoder": (42, 2.2), "Linear\nRegression": (79, 4.5), "Price": (96, 4.5),
}  # fmt: skip
drawn = []
for text, place in boxes.items():
    edge = plots.DATA if text in ("Raw\ntable", "Price") else plots.MODEL
    style = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": edge}
    drawn.append(ax.text(*place, text, ha="center", va="center", bbox=style))
for start, end in [(0, 1), (1, 2), (0, 3), (2, 4), (3, 4), (4, 5)]:
    arrow = {"arrowstyle": "->", "color": plots.ZERO}
    ax.annotate(
        "", (0, 0.5), (1, 0.5), xycoords=drawn[end], textcoords=drawn[start], arrowprops=arrow
    )
ax.text(15, 6.6, "numbers", ha="right")
ax.text(15, 2.2, "labels", ha="right")
alt = "Numbers go through the imputer and the scaler. Labels go through the encoder."
plots.show(ax, "Numbers and labels take different paths, and meet again at the regression", alt)

# %% [markdown]
# A pipeline that ends in a model is used like a model.
#
# - `fit` calls `fit_transform` on each step in turn, and then fits the regression.
# - `predict` calls only `transform` on each step, and then predicts.
#
# So if you give `fit` only the training rows, none of its steps can learn from the test rows.

# %%
lc.ask("10.which_list")

# %% [markdown]
# Here it is on the raw sales. The table still holds `price` and `id`. We do not list them, so the
# regression never gets them as inputs.

# %%
train, test = lc.split(lc.load_housing(), by="id")
numbers = [
    "sqft_above", "sqft_basement", "sqft_lot", "bedrooms", "bathrooms", "floors", "grade",
    "condition", "view", "waterfront", "yr_built",
]  # fmt: skip
house_model = build_pipeline(numbers, ["zipcode"]).fit(train, train["price"])
print("test MAE:", lc.dollars(lc.mae(test["price"], house_model.predict(test))))

# %% [markdown]
# The miss is \$96,690, which is a little *better* than the \$103,107 of part 1. This model gives
# each of the 70 zip codes its own level, and not just ten groups. But it has 81 coefficients to
# read. We will keep the ten groups for our friend's house, and lesson 13 returns to this idea.
#
# We can look inside a fitted pipeline by using the names of its steps. The first step knows the
# names of the columns that it made, and the regression knows their coefficients. Each name starts
# with the name of its entry in the `ColumnTransformer`.

# %%
names = house_model["prepare"].get_feature_names_out()
coefficients = pd.Series(house_model["regression"].coef_, index=names)
print(coefficients[["numbers__grade", "labels__zipcode_98004"]].map(lc.dollars).to_string())

# %% [markdown]
# The first is for one standard deviation of grade, because the numbers were scaled. The second
# compares zip code 98004 with the average zip code, with the other columns held fixed.
#
# Now we give the model a difficult row: a blank number of bathrooms, and a zip code that it has
# never seen.

# %%
difficult = test.head(1).copy()
difficult["bathrooms"] = np.nan
difficult["zipcode"] = 98999
print("it still gets a price:", lc.dollars(house_model.predict(difficult).item()))

# %% [markdown]
# ## The same pipeline, for penguins
#
# Nothing in `build_pipeline` is about houses. Let us predict the mass of a penguin, in grams. This
# table has real blanks. Two birds were not measured at all, so they have no target, and we drop
# them. `.notna()` is `True` where a value is not blank.

# %%
penguins = lc.load_penguins()
penguins = penguins[penguins["body_mass_g"].notna()]
birds, new_birds = lc.split(penguins)
print("birds whose sex is blank:", penguins["sex"].isna().sum())

# %% [markdown]
# `OneHotEncoder` treats a blank as one more category, so those birds need no extra step. We change
# only the two lists and the target. (A flipper is a penguin's wing, and a bill is its beak.)

# %%
sizes = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]
bird_model = build_pipeline(sizes, ["species", "sex"]).fit(birds, birds["body_mass_g"])
baseline = lc.mae(new_birds["body_mass_g"], birds["body_mass_g"].mean())
print(f"the mean mass misses the new birds by {baseline:.0f} grams")

# %% [markdown]
# **Your turn.** Use `bird_model` to predict the mass of `new_birds`. What is its MAE?

# %%
bird_miss = ...
lc.check("10.bird_miss", bird_miss)

# %%
# Draw: the true mass of the new birds against the predicted mass.
ax = plots.scatter(bird_model.predict(new_birds), new_birds["body_mass_g"].to_numpy())
plots.line(1, 0, ax, "Perfect", color=plots.ZERO, span=(2900, 6000), lw=1)
plots.name_axes(ax, "Predicted mass (g)", "True mass (g)")
plots.show(ax, "The pipeline that priced houses also predicts the mass of penguins")

# %% [markdown]
# The dots are close to the line of perfect predictions.
#
# A pipeline does not think for you. It does not know that 33 bedrooms is an error, or that a 0 may
# mean "unknown". You still have to look at the table first, and at the residuals afterwards.

# %%
lc.ask("10.leak_in_a_pipeline")

# %% [markdown]
# ## Recap
#
# - A **`Pipeline`** joins steps. `fit` learns all of them, and `predict` only applies them.
# - **`OneHotEncoder`** makes the same dummy columns for any rows, and can accept a new category.
# - A **`ColumnTransformer`** sends each list of columns to its own step, and leaves out the rest.
# - For a new table, choose the target, the number columns and the label columns. The rest of the
#   code stays the same.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [10d · Pricing a house](10d_pricing_a_house.ipynb), where your friend gets her answer.
