# %% [markdown]
# # 06 · Multiple regression
#
# *Part 1 of 3. About 25 minutes.*
#
# **Where we are.** So far, each line has used one input: the living area. Now think of two houses
# with the same area. One is divided into three bedrooms, and the other into four. **Which is worth
# more?**
#
# A line on area gives them the same price. A line on bedrooms does not know that they are the same
# size. We need a model that uses several inputs at once. This is **multiple regression**.
#
# By the end of this part you will be able to:
#
# - price one house with a dot product;
# - price every house at once with a matrix;
# - read a coefficient as a comparison, "holding the others fixed".

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
price = train["price"]

# %% [markdown]
# ## One slope for each column
#
# Our line was $\hat y = mx + c$. With more inputs we would soon have no letters left, so we use
# numbers. The inputs are $x_1$, $x_2$ and so on, up to $x_p$, where $p$ is the number of inputs:
#
# $$\hat y = b_0 + b_1 x_1 + b_2 x_2 + \dots + b_p x_p$$
#
# Take care: the small number on $x$ now names a column, and not a row. The intercept is now called
# $b_0$. Each input has its own slope, which is called its **coefficient**. Here are four made-up
# houses, so that we can work by hand.
#
# | House | Area $x_1$ (thousand sq ft) | Bedrooms $x_2$ | Price $y$ (thousand dollars) |
# |:--|--:|--:|--:|
# | A | 1 | 2 | 310 |
# | B | 2 | 2 | 590 |
# | C | 2 | 4 | 490 |
# | D | 3 | 4 | 810 |
#
# Start with a guess: $b_0 = 50$, $b_1 = 200$ and $b_2 = 25$. Then the prediction for house C is
#
# $$50 + 2 \times 200 + 4 \times 25 = 550$$
#
# The intercept is the only term that is not multiplied by anything. We can make it like the others,
# because $50 = 1 \times 50$:
#
# $$1 \times 50 + 2 \times 200 + 4 \times 25 = 550$$
#
# This sum uses two lists: $(1, 2, 4)$ for the house, and $(50, 200, 25)$ for the model. A list of
# numbers is called a **vector**. We multiplied the two vectors pair by pair, and added up the
# results. That is called their **dot product**. It is always one number.

# %%
lc.ask("06.dot_by_hand")

# %% [markdown]
# In NumPy, a vector is an array. `*` multiplies pair by pair, but does not add up. The sign `@`
# does both steps, so it gives the dot product.

# %%
b = np.array([50, 200, 25])
house_c = np.array([1, 2, 4])
print("pair by pair:", house_c * b)
print("added up:    ", np.sum(house_c * b))
print("with @:      ", house_c @ b)

# %% [markdown]
# ## Every house at once
#
# Write the vector of each house as one row, and put the rows under each other. A rectangle of
# numbers like this is called a **matrix**. Ours is the **design matrix**, and its name is $X$. Its
# first column is all ones, for the intercept.
#
# To build it we need two new tools. `np.ones(4)` makes an array of four ones. `np.column_stack`
# takes a list of columns or tables, and joins them side by side. We write our table as a list of
# rows, with one `[area, bedrooms]` for each house. `len` counts its rows.


# %%
def design_matrix(table):
    return np.column_stack([np.ones(len(table)), table])


X = design_matrix([[1, 2], [2, 2], [2, 4], [3, 4]])
y = np.array([310, 590, 490, 810])
print(X)
print("shape:", X.shape)

# %% [markdown]
# A shape gives the rows first, and then the columns. So $X$ has one row for each of the $n$ houses,
# and $p + 1$ columns.
#
# To multiply a matrix by a vector, take the dot product of **each row** with the vector. Four rows
# give four numbers: one prediction for each house.

# %%
# Draw: the matrix X times the vector b, with the sum for house C.
plots.show(plots.matrix_product(X, b, row=2), "Each row of X gives the prediction for one house")

# %% [markdown]
# So we can write the whole model, for any number of houses and inputs, as
#
# $$\hat y = X b$$
#
# In code this is `X @ b`. It works only if `b` has one number for each column of `X`.

# %%
print("predictions:", X @ b)

# %%
lc.ask("06.shapes_that_match")

# %% [markdown]
# **Your turn.** How good is our guess? Find its MSE on the four houses, in one line. Use `X`, `b`
# and `y`.

# %%
cost_of_the_guess = ...
lc.check("06.cost_of_the_guess", cost_of_the_guess)

# %% [markdown]
# ## Fit the real sales
#
# The best coefficients are the ones with the smallest MSE. Part 2 shows how to find them. For now,
# we ask `lc.fit_ols`. It takes a table with any number of columns, and adds the ones by itself. A
# list of names inside the square brackets picks several columns, as a smaller table. That is why
# there are two pairs of brackets.

# %%
fit = lc.fit_ols(train[["sqft_living", "bedrooms"]], price)
fit.params.round()

# %% [markdown]
# Each square foot adds \$321 to the prediction. But each bedroom *subtracts* \$57,220. That looks
# like a mistake, and we will soon see why it is not.
#
# ### Try it: turn the plane
#
# With one input, the model was a line. With two, it is a flat surface, called a **plane**. In the
# picture, the grey floor shows the area and the bedrooms, and the height shows the price. Each dot
# is a sale, and a short line joins it to the plane: that is its residual.

# %%
lc.ask("06.plane_from_the_side")

# %%
lc.experiments.turn_the_plane()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With the turn and the tilt at 0, the plane is a band. At any one area, the prediction still
# depends on the bedrooms.
#
# At a turn of about 16°, the band becomes a line. You are then looking in a direction in which the
# prediction does not change: each extra bedroom comes with just enough extra area to cancel it.
# From left to right, the picture now measures one mix of the two inputs, $b_1 x_1 + b_2 x_2$.
#
# So multiple regression mixes its inputs into one number, and draws a line on that. With more
# inputs we cannot draw the plane, but this is still true.
#
# </details>
#
# ## Holding the others fixed
#
# Now for the bedrooms. Compare their coefficient in two models: alone, and together with area.

# %%
alone = lc.fit_ols(train["bedrooms"], price)
print("alone:    ", lc.dollars(alone.params["bedrooms"]))
print("with area:", lc.dollars(fit.params["bedrooms"]))

# %% [markdown]
# Both numbers are right, because they answer different questions.
#
# - The first compares *all* houses. Those with more bedrooms are usually larger, and so they cost
#   more.
# - The second compares houses **with the same area**. We say that it **holds the area fixed**.
#
# We can check this without a model. Keep only the houses of about one size, and find the mean price
# for each number of bedrooms. The picture does that for three sizes.

# %%
# Draw: the mean price by bedrooms, for all houses and for three narrow ranges of area.
usual = train[train["bedrooms"].between(2, 5)]
means = pd.DataFrame({"All sizes": usual.groupby("bedrooms")["price"].mean()})
for size in [1500, 2000, 2500]:
    band = usual[usual["sqft_living"].between(size - 200, size + 200)]
    means[f"About {size:,} sq ft"] = band.groupby("bedrooms")["price"].mean()
ax = plots.curves(means, name="Mean price ($)")
ax.set(xticks=means.index, xlabel="Bedrooms")
plots.show(ax, "More bedrooms go with a higher price, until the size is held fixed")

# %% [markdown]
# The line for all sizes rises, because each step to the right brings in larger houses. The three
# lines for one size mostly fall. In the same space, more bedrooms means smaller rooms.
#
# That answers our question: on average, the house with three bedrooms is worth more. The steps in
# the picture are not equal, but the plane must use one slope for all of them.

# %%
lc.ask("06.add_a_bedroom")

# %% [markdown]
# ### How the model holds area fixed
#
# The model does not sort houses into sizes. What it does is the same as these two steps:
#
# 1. Predict the *bedrooms* from the area, and keep the residuals. If houses of some size have 3.4
#    bedrooms on average, then one with 4 has a residual of 0.6. We call this its **leftover**: how
#    many more bedrooms it has than is usual for its size.
# 2. Fit the price on the leftover alone. (To fit A *on* B means that A is the target and B is the
#    input.)

# %%
leftover = lc.fit_ols(train["sqft_living"], train["bedrooms"]).residuals
on_leftover = lc.fit_ols(pd.DataFrame({"leftover": leftover}), price)
print("slope on the leftover:", lc.dollars(on_leftover.params["leftover"]))

# %% [markdown]
# This is exactly the coefficient of bedrooms, and that is true for any table. **A coefficient is
# the slope on the part of its column that the other columns cannot predict.** So if you change the
# other columns, you change what the coefficient means.
#
# A coefficient compares different houses. It does not promise what will happen if you change one
# house. Houses with a few large rooms may also have better streets or better kitchens, and this
# model knows nothing about those.
#
# ## Recap
#
# - A **dot product** multiplies two **vectors** pair by pair, and adds up. In code it is `@`.
# - The **design matrix** $X$ has a column of ones, and then the inputs. The model is $\hat y = Xb$.
# - A **coefficient** compares rows that are the same in the other columns. Adding a column can
#   change its size, and even its sign.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [06b · Finding the coefficients](06b_finding_the_coefficients.ipynb). How did
# `lc.fit_ols` find those three numbers?
