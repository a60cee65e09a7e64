# %% [markdown]
# # 09 · Preparing the data
#
# *Part 1 of 4. About 25 minutes.*
#
# **Where we are.** So far we have improved the model, and trusted the table. But one house in the
# table has 33 bedrooms, and it was renovated in the year 0. **What is that house worth?**
#
# Least squares believes every number that it is given. So in this lesson we improve the table. This
# part finds the values that are wrong, or that do not mean what they seem to mean.
#
# By the end of this part you will be able to:
#
# - look through a table for suspicious values;
# - find outliers with Tukey's fences, and decide whether they are errors;
# - tell a true zero from a zero that means "never" or "unknown".

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()

# %% [markdown]
# ## Split first
#
# Preparing data means making decisions. If the test sales guide a decision, they are no longer a
# fair test. So the split comes before everything else.
#
# A row is a *sale*, and some houses were sold more than once. If we split row by row, one house can
# be in both tables. `.duplicated()` makes a mask of the values that have already appeared.

# %%
print("rows that repeat an earlier id:", sales["id"].duplicated().sum())
train, test = lc.split(sales)
print("split by row:  ", test["id"].isin(train["id"]).sum(), "test sales are of a training house")
train, test = lc.split(sales, by="id")
print("split by house:", test["id"].isin(train["id"]).sum(), "test sales are of a training house")

# %% [markdown]
# That is why we always write `by="id"`. We will not use the test sales again until the scoreboard.
# (We count a few strange values in the whole file, but those counts do not go into the model.)
#
# ## Look before you fit
#
# `.describe()` gives a summary of each column, and `.T` exchanges the rows and columns of that
# summary. `50%` is the median. Read the smallest and largest values first. Could a real house have
# them? (`sqft_lot` is the area of the land.)

# %%
shown = ["price", "bedrooms", "bathrooms", "sqft_living", "sqft_lot", "yr_built", "yr_renovated"]
summary = train[shown].describe().T
summary[["min", "50%", "mean", "max"]].round(1)

# %%
# Draw: a histogram of each input.
axes = plots.panels(3, 2, height=4.2)
for ax, column in zip(axes.flat, shown[1:], strict=True):
    plots.histogram(train[column], ax, bins=33).locator_params(nbins=2)
    plots.name_axes(ax, f"{column} (sq ft)" if "sqft" in column else column)
plots.show(
    axes,
    "An axis that is mostly empty is a sign of extreme values",
    alt="Nearly all the bedroom counts and lot sizes are at the left edge. Renovation years are "
    "near 0 or near 2000, with nothing between.",
)

# %% [markdown]
# Several things look strange. Some houses have no bedrooms, and one has 33. Some lots are over a
# hundred times the usual size. And the typical year of renovation is 0.
#
# Next we draw each sale at its place on the map.

# %%
# Draw: a map of the prices.
ax = plots.house_map(train, train["price"], edges=[250e3, 350e3, 500e3, 750e3, 1e6])
plots.label(ax, "Seattle", (-122.42, 47.63), offset=(-4, 0))
plots.point_at(ax, "Bellevue", (-122.2, 47.61), (135, 62))
plots.show(
    ax,
    "The expensive houses are around Lake Washington",
    alt="Prices are highest between Seattle and Bellevue, and lowest in the south.",
)

# %% [markdown]
# The long gap between Seattle and Bellevue is a lake. As you go north, prices rise, and then fall
# again. One slope for `lat` cannot rise and then fall. Part 4 makes better columns for location.
#
# ## Outliers: error or real?
#
# An **outlier** is a value that is far from the rest. (In lesson 07 it was a residual. Here we look
# at one column at a time.) How far is "far"? Take the five prices of lesson 01, in order: 200, 300,
# 400, 500 and 1,100.
#
# - A quarter of the way along is the lower **quartile**, $Q_1 = 300$.
# - Three quarters of the way along is the upper quartile, $Q_3 = 500$.
# - The middle half of the values lies between them. Its width is the **interquartile range**:
#   $\text{IQR} = Q_3 - Q_1 = 200$.
#
# **Tukey's fences** are two limits, $k$ such widths outside the quartiles. The usual $k$ is 1.5.
#
# $$\text{lower fence} = Q_1 - k \times \text{IQR} \qquad
#   \text{upper fence} = Q_3 + k \times \text{IQR}$$
#
# Here they are $300 - 1.5 \times 200 = 0$ and $500 + 1.5 \times 200 = 800$. So 1,100 is an outlier.

# %%
lc.ask("09.fence_moves")

# %% [markdown]
# `np.quantile` finds the values that are a given share of the way along. The helper
# `lc.tukey_fences` returns both fences.

# %%
q1, q3 = np.quantile(train["price"], [0.25, 0.75])
print("upper fence by hand:", lc.dollars(q3 + 1.5 * (q3 - q1)))
low, high = lc.tukey_fences(train["price"])
print("training sales:", lc.dollars(low), "to", lc.dollars(high))
ceiling = lc.tukey_fences(sales["price"])[1]  # [1] picks the second of the two
print("whole file:", (sales["price"] > ceiling).sum(), "prices are above", lc.dollars(ceiling))

# %%
# Draw: the training prices, with the upper fence.
plots.show(
    plots.fences(train["price"], limit=3_000_000),
    "The fence cuts through a smooth tail (prices up to $3M are shown)",
    alt="The bars get steadily shorter past the fence, with no gap.",
)

# %% [markdown]
# This is where lesson 04's limit of \$1,129,575 came from. In the whole file, 1,146 prices are
# above it. But a fence only says "look here". To tell an error from a rare value, ask whether **the
# rest of the row agrees**.
#
# **Your turn.** The median living area of all training houses is about 1,900 square feet. Find the
# median `sqft_living` of the training houses whose price is above `high`.

# %%
expensive_area = ...
lc.check("09.expensive_area", expensive_area)

# %% [markdown]
# Those houses are about twice as large as the others. Their prices are rare, but they are **real**.
# Now look at the bedrooms.

# %%
# Draw: the living area against the number of bedrooms.
ax = plots.scatter(train["bedrooms"], train["sqft_living"], jitter=0.3)
ax.plot(33, 1620, "o", color=plots.DATA)
plots.point_at(ax, "33 bedrooms in 1,620 sq ft", (33, 1620), (-70, 45))
plots.show(
    plots.name_axes(ax, "Bedrooms"),
    "One house has far too many bedrooms for its size",
    alt="Every other house has at most 10 bedrooms.",
)

# %% [markdown]
# Each of the 33 bedrooms would have $1620 / 33 = 49$ square feet, with no space left for a kitchen.
# That is an **error**. Someone probably meant 3, but we cannot know, so we will call it unknown.
# Our rule: do not believe a count that gives each bedroom less than 70 square feet.
#
# ### Try it: move the fence
#
# Many tutorials remove all outliers, and do not ask whether they are errors. They drop the rows, or
# they **cap** them: they lower each price to the fence. Drag the fence up and down, and watch the
# best line through the sales that are left.

# %%
lc.ask("09.slope_after_the_fence")

# %%
lc.experiments.outlier_fence()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The slope falls from \$288 to \$169, which is about 40%. The fence does not remove sales at
# random. Among the large houses, it removes the expensive ones and leaves the cheap ones. And large
# houses have the most leverage on the slope. Capping does a little less harm: it gives \$190.
#
# To have only 1.0% of the sales beyond the fence, you need $k = 4.1$. Even the smallest of those
# 157 houses has over 2,600 square feet, so their prices do not look like typing errors. Dropping
# even these few brings the slope down to \$226.
#
# </details>
#
# We keep the expensive houses, because our model must price them too.
#
# ## Zeros that are not zero
#
# `sales == 0` makes a mask for the whole table, and `.sum()` counts it column by column.
# `.dt.year` takes the year out of a date.

# %%
zeros = (sales == 0).sum()
print(zeros[zeros > 0].to_string())  # to_string leaves out the line about the type
print("largest with 0 bedrooms:", sales["sqft_living"][sales["bedrooms"] == 0].max(), "sq ft")
print("sold before the year it was built:", (sales["date"].dt.year < sales["yr_built"]).sum())

# %% [markdown]
# The same digit means three different things.
#
# | Column | 0 means | What we will do |
# |:--|:--|:--|
# | `waterfront`, `view`, `sqft_basement` | **none**: a true zero | Keep it |
# | `yr_renovated` | **never**, as far as the county knows | Make new columns (part 4) |
# | `bedrooms`, `bathrooms` | probably **unknown** | Make it a blank (part 2) |
#
# A small cabin might really have no bedroom, but a house of 4,810 square feet would have one. Also,
# 12 sales are dated before the year of building. That is possible, because a house can be sold
# before it is finished. We keep those, and treat them as new houses.

# %%
lc.ask("09.mean_with_false_zeros")

# %% [markdown]
# ## Recap
#
# - **Split first**, and keep all the sales of one house in the same table.
# - Read each column's smallest and largest values, and draw it.
# - **Tukey's fences** find outliers. The rest of the row tells you whether one is an error.
# - Dropping or capping real outliers can change a slope a lot.
# - A zero may mean none, never or unknown.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [09b · Missing values](09b_missing_values.ipynb). We have called some values unknown.
# What can a model do with those?
