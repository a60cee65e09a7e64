# %% [markdown]
# # 09 · Preparing the data
#
# One house in our table has 33 bedrooms. It was renovated in the year 0, and its zip code is 98103,
# which a regression takes to be 99 more than 98004. **What is it worth?**
#
# Least squares believes whatever it is told. So far we have improved the model and taken the table
# on trust. This time we will improve the table.
#
# By the end of this lesson you will be able to:
#
# - find outliers, false zeros and blanks, and decide what to do about each;
# - turn dates and zip codes into columns that a line can use;
# - recognise a **leak**, which makes a model look better than it is.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()

# %% [markdown]
# ## Split first
#
# Preparing data means making decisions, and a decision that was guided by the test sales spoils
# them as a test. So the split comes before anything else.
#
# It needs some care. A row is a *sale*, and some houses were sold more than once. Shuffle the rows,
# and a house can land on both sides.

# %%
print("rows that repeat an earlier id:", sales["id"].duplicated().sum())
for name, by in [("by row:  ", None), ("by house:", "id")]:
    train, test = lc.split(sales, by=by)
    seen_before = test["id"].isin(train["id"]).sum()
    print("split", name, seen_before, "test sales are of a house seen in training")

# %% [markdown]
# That is why we have always written `by="id"`. The test sales now go into a drawer until the
# scoreboard. (We count some oddities in the whole file, but no such count goes into the model.)
#
# ## Look before you fit
#
# `describe` summarises each column, and `.T` turns its table on its side. Read the smallest and the
# largest values first, and ask of each whether a real house could have it.

# %%
shown = ["price", "bedrooms", "bathrooms", "sqft_living", "sqft_lot", "yr_built", "yr_renovated"]
train[shown].describe().T[["min", "50%", "mean", "max"]].round(1)

# %%
axes = plots.panels(3, 2, height=4.2)
for ax, column in zip(axes.flat, shown[1:], strict=True):
    plots.histogram(train[column], ax, bins=33).locator_params(nbins=2)
    plots.name_axes(ax, f"{column} (sq ft)" if "sqft" in column else column)
plots.show(
    axes,
    "An axis that is mostly empty is a sign of extreme values",
    alt="Bedrooms and lot size are squeezed against the left edge. Renovation years are near 0 "
    "or near 2000, with nothing between.",
)

# %% [markdown]
# We already have a list of suspects: houses with no bedrooms or with 33, lots (the land,
# `sqft_lot`) over a hundred times the usual size, and a typical renovation year of 0. Next, draw
# each sale where it stands.

# %%
ax = plots.house_map(train, train["price"], edges=[250e3, 350e3, 500e3, 750e3, 1e6])
plots.label(ax, "Seattle", (-122.42, 47.63), offset=(-4, 0))
plots.point_at(ax, "Bellevue", (-122.2, 47.61), (135, 62))
plots.show(
    ax,
    "The dear houses cluster around Lake Washington",
    alt="Prices are highest between Seattle and Bellevue, and lowest in the south.",
)

# %% [markdown]
# The sales draw their own map; the long gap between Seattle and Bellevue is the lake. Prices climb
# as you go north, and then fall again. A slope for `lat` and a slope for `long` can only tilt a
# flat sheet over this landscape. We will need something that can have hills.
#
# ## Outliers: error or real?
#
# An **outlier** is a value far from the rest: a residual in lesson 07, and here a price. To say how
# far is far, take the five prices of lesson 01: 200, 300, 400, 500 and 1,100. A quarter of the way
# along the sorted list is the lower **quartile**, $Q_1 = 300$. Three quarters of the way along is
# the upper one, $Q_3 = 500$. Between them lies the middle half, whose width is the **interquartile
# range**, $\text{IQR} = Q_3 - Q_1$. **Tukey's fences** stand $k$ such widths further out, where $k$
# is 1.5 by custom:
#
# $$\text{lower fence} = Q_1 - k \cdot \text{IQR} \qquad
#   \text{upper fence} = Q_3 + k \cdot \text{IQR}$$
#
# Here they are $300 - 1.5 \times 200 = 0$ and $500 + 1.5 \times 200 = 800$, so 1,100 is an outlier.
# Make it 11,000 and the fences stay put: quartiles, like the median, resist dragging.

# %%
q1, q3 = np.quantile(train["price"], [0.25, 0.75])
print("upper fence by hand:", lc.dollars(q3 + 1.5 * (q3 - q1)))
for name, rows in [("training sales:", train), ("the whole file:", sales)]:
    low, high = lc.tukey_fences(rows["price"])
    above = (rows["price"] > high).sum()
    print(name, lc.dollars(low), "to", lc.dollars(high), f"({above:,} above)")

# %%
ax = plots.fences(train["price"], limit=3_000_000)
plots.show(
    ax,
    "The fence cuts through a smooth tail (prices up to $3M shown)",
    alt="The bars shrink steadily past the fence, with no gap.",
)

# %% [markdown]
# So that is where lesson 04's ceiling of \$1,129,575 came from. In the whole file 1,146 prices lie
# above it. But a fence only says *look here*. To tell an error from a rarity, ask whether the rest
# of the row agrees.

# %%
dear = train["price"] > lc.tukey_fences(train["price"])[1]
means = train.groupby(dear)[["sqft_living", "grade", "view"]].mean().round(1)
means.set_axis(["inside the fence", "above it"])

# %%
ax = plots.scatter(train["bedrooms"], train["sqft_living"], jitter=0.3)
ax.plot(33, 1620, "o", color=plots.DATA)
plots.point_at(ax, "33 bedrooms in 1,620 sq ft", (33, 1620), (-70, 45))
plots.show(
    plots.name_axes(ax, "Bedrooms"),
    "One house does not agree with itself",
    alt="Every other house has at most 10 bedrooms.",
)

# %% [markdown]
# The dear houses are about twice as large, better built, and have better views. They are **real**.
#
# The 33 bedrooms would have $1{,}620 / 33 = 49$ square feet each, with nothing left for a kitchen.
# That is an **error**. Someone probably meant 3, but we cannot know, so we will mark it as unknown.
# Our rule: disbelieve any count that leaves a bedroom less than 70 square feet.
#
# ### Try it: move the fence
#
# Many recipes remove outliers without asking which kind they are. They drop the rows, or **cap**
# them by lowering each price to the fence. Drag the fence up and down the training sales, and watch
# the best line through what is left.
#
# **Predict.** The usual fence catches about one sale in twenty. If we drop those, will the price of
# a square foot fall by about a twentieth, by less, or by more?

# %%
lc.experiments.outlier_fence()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# By far more: from \$288 to \$169, or about two fifths. The fence does not take sales at random.
# Among the large houses it takes the dear ones and leaves the bargains, and large houses have the
# most leverage on the slope. Capping is gentler, but still gives only \$190.
#
# To catch just 1.0% of the sales you need $k = 4.1$, a fence near \$2 million. Those 157 houses
# average over 5,000 square feet, so their prices are no slips of the pen. Dropping even these few
# brings the slope down to \$226.
#
# </details>
#
# We keep the dear houses, since a model without them would know nothing of mansions. Lesson 10
# counts the cost of capping.
#
# ## Zeros that are not zero

# %%
zeros = (sales == 0).sum()
print(zeros[zeros > 0].to_string())
print("largest with 0 bedrooms:", sales.loc[sales["bedrooms"] == 0, "sqft_living"].max(), "sq ft")
print("sold before the year it was built:", (sales["date"].dt.year < sales["yr_built"]).sum())

# %% [markdown]
# (`.dt.year` takes the year out of a date.) The same digit means three different things:
#
# | Column | 0 means | What we do |
# |:--|:--|:--|
# | `waterfront`, `view`, `sqft_basement` | **none**: a true zero | Keep it |
# | `yr_renovated` | **never**, as far as the records go | Make new columns |
# | `bedrooms`, `bathrooms` | most likely **unknown** | Make it a blank |
#
# A few of those last may be one-room cabins, but not the one of 4,810 square feet. As for
# the 12 sales dated before the year built, a house can be bought before it is finished. We keep
# them, and call them new.
#
# ## Blanks
#
# A regression cannot multiply a blank by a slope. We could drop such rows, but that wastes their
# other columns, and a new house with a blank still needs a price. Filling in a guess is called
# **imputation**. If the known areas are 1,000, 1,400 and 3,000, we might fill a fourth with their
# mean, 1,800, or their median, 1,400.
#
# Which guess is best? Our file came with no blanks, which gives us a rare chance. We can rub out a
# fifth of the living areas **on purpose**, in a copy, and mark each method against the truth.
# `mask` makes a blank wherever a condition holds, and `~` means "not".

# %%
lost = np.random.default_rng(0).random(len(train)) < 0.2
truth = train["sqft_living"]
area = truth.mask(lost)
print("blanks in the file:", sales.isna().sum().sum(), "  made by us:", area.isna().sum())

# %%
clues = train[["bathrooms", "grade", "sqft_living15"]]
filled = {
    "Zero": area.fillna(0),
    "Mean": area.fillna(area.mean()),
    "Median": area.fillna(area.median()),
    "Median of the grade": area.fillna(train["grade"].map(area.groupby(train["grade"]).median())),
    "Regression": area.fillna(lc.fit_ols(clues[~lost], area[~lost]).predict(clues)),
}

# %%
print(f"{'':20} average miss   standard deviation (truly {truth.std():.0f})")
for name, guess in filled.items():
    guess = guess.fillna(area.median())  # for a grade in which every area was lost
    print(f"{name:20} {lc.mae(truth[lost], guess[lost]):6,.0f} sq ft   {guess.std():6,.0f}")

# %%
axes = plots.panels(2, height=3.2, sharex=True, sharey=True)
for ax, name in zip(axes, ["Median", "Regression"], strict=True):
    plots.scatter(truth[lost], filled[name][lost], ax, plots.MODEL)
    plots.line(1, 0, ax, color=plots.ZERO, span=(0, 6000), lw=1)
    plots.label(ax, "Perfect", (6000, 6000))
    plots.name_axes(ax, "True area (sq ft)", "Filled-in area (sq ft)").set_title(name)
alt = "The median gives a flat row of dots. The regression's dots follow the diagonal."
plots.show(axes, "The other columns know a good deal about a missing one", alt)

# %% [markdown]
# Zero is a disaster. The mean and the median give every house the same size, so they shrink the
# column's spread. Methods that consult the rest of the row come much closer. We have only a handful
# of real blanks, so the median will do.
#
# Our blanks fell at random, which is the easy case. If owners of small houses were the ones who
# kept quiet, the median of the rest would be too high for nearly all of them. Always ask *why* a
# value is missing.
#
# ### Never impute the target
#
# Suppose that those rows had lost their *price* instead.

# %%
price = train["price"].mask(lost)
for name, fit in [
    ("nothing lost:    ", lc.fit_ols(truth, train["price"])),
    ("filled with mean:", lc.fit_ols(truth, price.fillna(price.mean()))),
    ("rows dropped:    ", lc.fit_ols(truth[~lost], price[~lost])),
]:
    print(name, lc.dollars(fit.params["sqft_living"]), "for each square foot")

# %% [markdown]
# We invented thousands of sales in which size made no difference, and the slope fell by about a
# fifth. A row without a target has nothing to teach: drop it.
#
# ## Better columns
#
# Making new inputs out of old ones is called **feature engineering**. To a line, `yr_renovated`
# says that most houses were last done up two thousand years ago. It really holds two facts,
# *whether* and *when*, so it should be two columns. A house built in 1951, renovated in 1991 and
# sold in 2014 has an age of 63, a 1 for "renovated", and 23 years since renovation.

# %%
year = train["date"].dt.year
new = pd.DataFrame({"age": (year - train["yr_built"]).clip(lower=0)})  # clip lifts -1 to 0
new["renovated"] = (train["yr_renovated"] > 0).astype(int)
new["years_since_renovation"] = (year - train["yr_renovated"]).clip(lower=0) * new["renovated"]
train[["yr_built", "yr_renovated"]].join(new).groupby("renovated").head(2)  # two of each kind

# %% [markdown]
# (`join` sets two tables side by side, matching their rows.) A house that was never renovated gets
# 0 in the last two columns. So the coefficient of `renovated` will be the premium for a fresh
# renovation, and that of `years_since_renovation` how fast it fades.
#
# `lc.house_features` makes these three columns and blanks the room counts that we distrust. It
# leaves out `id`, `price` and the raw dates.

# %%
features = lc.house_features(train)
print("same as ours:", (features[new.columns] == new).all().all())
print("blanks:", features[["bedrooms", "bathrooms"]].isna().sum().to_dict())

# %% [markdown]
# ## Ten kinds of neighbourhood
#
# A zip code is a name, not a quantity, so it needs dummy columns, as in lesson 06. One for each
# zip code is possible, but makes a long model to read. Instead we rank the zip codes by their mean
# **training** price, and let `pd.qcut` cut the ranking into ten groups of seven.

# %%
zip_means = train.groupby("zipcode")["price"].mean()
zip_group = pd.qcut(zip_means, 10, labels=False) + 1
cheapest, dearest = lc.dollars(zip_means.min()), lc.dollars(zip_means.max())
print(len(zip_means), "zip codes, with means from", cheapest, "to", dearest)

# %%
ax = plots.house_map(train, train["zipcode"].map(zip_group), name="Zip group (10 is dearest)")
plots.show(
    ax,
    "Ten groups of zip codes capture the hills in the price map",
    alt="The dearest groups surround the lake, and the cheapest fill the south.",
)

# %% [markdown]
# Group 1 will be the reference, which leaves nine dummies. Now try them on three new houses, the
# last from a zip code that we have never seen.

# %%
newcomers = pd.Series([98002, 98004, 98999], index=["cheap area", "dear area", "unseen"])
pd.get_dummies(newcomers.map(zip_group), dtype=int)

# %% [markdown]
# Two things went wrong, and neither raised an error. `get_dummies` made columns only for the groups
# that it found, so they do not match the model's. And the unseen house has zeros throughout, which
# the model would read as the reference: the *cheapest* group. So fix the list of columns in
# advance, and choose the fallback on purpose. Ours is a middling group.


# %%
def zip_dummies(zipcodes):
    group = zipcodes.map(zip_group).fillna(5)
    return pd.DataFrame({f"zip_group_{g}": (group == g).astype(int) for g in range(2, 11)})


zip_dummies(newcomers).T

# %% [markdown]
# ## Leaks
#
# Our steps are of two kinds. Working out an age needs one row only. But a median, a scale or a
# ranking of zip codes is **learned** from many rows, just as a slope is. If test rows are among
# them, something of the exam has **leaked** into the model.
#
# Let us measure the damage in a rehearsal, with 300 training sales split in two. Each function
# below learns from the rows `seen`, and then prepares inputs for all 300. The last one has 2,000
# columns of **pure noise**, and selects the 20 that are most correlated with the price.

# %%
few = train.sample(300, random_state=0)
learn, exam = lc.split(few, by="id")
noise = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 2000)), index=few.index)


# %%
def scale(seen):
    return (few["sqft_living"] - seen["sqft_living"].mean()) / seen["sqft_living"].std()


def impute(seen):
    return area[few.index].fillna(area[seen.index].mean())


def group_by_price(seen):
    return few["zipcode"].map(seen.groupby("zipcode")["price"].mean()).fillna(seen["price"].mean())


def select_by_price(seen):
    strength = noise.loc[seen.index].corrwith(seen["price"]).abs()
    return noise[strength.nlargest(20).index]


# %% [markdown]
# We run each step twice: honestly, on the learning rows, and then on all the rows, as if we had
# prepared the table before splitting it. The regression itself never sees an exam row. Which leak
# do you expect to matter most?


# %%
def exam_r2(X):
    fit = lc.fit_ols(X.loc[learn.index], learn["price"])
    return lc.r2(exam["price"], fit.predict(X.loc[exam.index]))


steps = [scale, impute, group_by_price, select_by_price]
scores = {step.__name__: [exam_r2(step(learn)), exam_r2(step(few))] for step in steps}
pd.DataFrame(scores, index=["honest R²", "R² with the leak"]).T.round(3)

# %% [markdown]
# The two leaks that involve only inputs are mild here. Least squares gives the same predictions on
# any scale, and a mean area barely moves when rows are added. Other models are less forgiving.
#
# The two that involve the **price** are serious in a table this small. Grouping before the split
# lifts R² from 0.44 to 0.61. With only a few sales in each zip code, an exam house's own price is a
# large part of the mean that is used to predict it. Selecting before the split is stranger still:
# columns that know *nothing* score 0.18, because we kept the ones that happened to match the exam's
# answers. Both gains would vanish on the first house of the future.
#
# ### Try it: invent a score
#
# This is the last row of that table, with a dot for each exam sale. However many columns of noise
# there are, we keep the best 20.
#
# **Predict.** Will the leak invent a higher score with more sales, or with fewer? With more columns
# to choose from, or with fewer?

# %%
lc.experiments.leaky_score()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With few sales and many columns. From 100 sales and 1,000 columns, the leak reports an R² of 0.59,
# nearly what the living area earned in our rehearsal. A short list of prices is easy to match by
# luck, and every column is another ticket in the lottery. It *is* luck, so the score jumps about as
# you slide.
#
# With 2,000 sales, the same leak invents only 0.06. The honest score never gets above 0.00, which
# is the truth about noise. A small table with many columns is where a good score deserves the most
# suspicion.
#
# </details>
#
# ### A scale of their own
#
# There is an opposite mistake: letting the new rows learn a scale *of their own*. Here are the
# rehearsal's three largest houses, standardised both ways.

# %%
large, known = exam["sqft_living"].nlargest(3).to_numpy(), learn["sqft_living"]
print("square feet:       ", large)
print("on their own scale:", ((large - large.mean()) / large.std()).round(1))
print("on the learned one:", ((large - known.mean()) / known.std()).round(1))

# %% [markdown]
# On their own scale these giants average zero, and the model would price them as ordinary homes.
# One rule prevents both mistakes: **learn every number from the training rows, and apply it
# unchanged to all others.**
#
# ## The scoreboard
#
# The whole preparation uses the training medians and zip groups, whichever rows it is given. It
# also drops `sqft_living`, which lesson 08 found to be the sum of two other columns.

# %%
medians = features.median()


def prepare(rows):
    columns = lc.house_features(rows).fillna(medians).drop(columns=["zipcode", "sqft_living"])
    return columns.join(zip_dummies(rows["zipcode"]))


# %%
fit = lc.fit_ols(prepare(train), train["price"])
board = lc.scoreboard(9, {"Prepared columns and zip groups": fit.predict(prepare(test))})
print(board[["MAE", "RMSE"]].tail(2).map(lc.dollars).to_string(index_names=False))
plots.show(plots.scoreboard(board), "A better table gives our best model yet")

# %% [markdown]
# The RMSE falls from \$184,091 to \$167,135, and that is with plain dollars as the target, without
# the logarithms of lessons 07 and 08. Which of our efforts earned it? And what of the house that we
# began with? (`.item()` takes the number out of a column that has only one.)

# %%
no_groups = prepare(train).drop(columns=zip_dummies(newcomers).columns)
without = lc.fit_ols(no_groups, train["price"]).predict(prepare(test))
print("RMSE without the zip groups:", lc.dollars(lc.rmse(test["price"], without)))

# %%
odd = train[train["bedrooms"] == 33]
print("priced with 33 bedrooms:", lc.dollars(fit.predict(prepare(odd).assign(bedrooms=33)).item()))
print("priced after mending:   ", lc.dollars(fit.predict(prepare(odd)).item()))
print("sold for:               ", lc.dollars(odd["price"].item()))

# %% [markdown]
# The zip groups did the work: without them the RMSE is \$194,978, about that of lesson 06. Mending
# a few rows in thousands can hardly move an average, but it matters greatly to those rows. Taken at
# its word, our house is worth less than nothing. Mended, it is priced at \$569,097, and it sold for
# \$640,000.
#
# ## Recap
#
# - **Split first**, and keep each house on one side.
# - **Fences** find outliers; the rest of the row tells you whether one is an error or real.
# - A zero may mean none, never or unknown. **Impute** blank inputs, but never the target.
# - Give a model columns that mean something, and a fallback for categories that it has not seen.
# - Whatever is learned from rows must be learned from the training rows, or the score **leaks**.
#
# **Practise:** [the exercises for this lesson](exercises/09_preparing_the_data.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [10 · The housing pipeline](10_housing_pipeline.ipynb), where every step from raw table
# to price becomes one object that keeps this rule for us.
