# %% [markdown]
# # 13g · Rows that are not independent
#
# *Part 1 of 2. About 25 minutes.*
#
# **Where we are.** Our standard errors and tests assume that the errors are **independent**:
# knowing one does not help you to guess another. But houses in one zip code share schools, roads
# and views. If our model is too low for one of them, it is probably too low for its neighbours.
# **We have 15,000 sales, but only 70 zip codes. How much do we really know?**
#
# The same question comes up for pupils in schools, and for patients who are measured many times.
# This lesson is about how far to trust a model, so it adds none to the scoreboard.
#
# By the end of this part you will be able to:
#
# - find a slope while holding the group fixed;
# - calculate a standard error that allows for groups;
# - test a model on groups that it has never seen.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
area, price, zipcode = train["sqft_living"], train["price"], train["zipcode"]

# %% [markdown]
# ## Holding the group fixed
#
# Groups can harm three things: the slope, its standard error, and the test score. We start with the
# slope. In this made-up county, each square foot adds exactly \$200. City houses are small, but
# their land is expensive. Prices are in thousands of dollars.
#
# | Place | Area | Price | Area minus its group's mean | Price minus its group's mean |
# |---|--:|--:|--:|--:|
# | City | 1,000 | 600 | −250 | −50 |
# | City | 1,500 | 700 | 250 | 50 |
# | Village | 2,000 | 400 | −250 | −50 |
# | Village | 2,500 | 500 | 250 | 50 |
#
# One line through all four houses slopes *down*. The place is a confounder, as in lesson 13d.
#
# Now look at the last two columns. We subtracted each group's own mean, so everything that a group
# shares is gone. What remains compares each house with its neighbours. Its slope is $50/250 = 0.2$,
# or \$200 a square foot. This is the **within-group slope**.

# %%
# Draw: the four houses, before and after subtracting each group's mean.
left, right = plots.panels(2, height=3.1)
x, y = np.array([1000, 1500, 2000, 2500]), np.array([600, 700, 400, 500]) * 1000
intercept, slope = lc.fit_ols(x, y).params
plots.line(slope, intercept, left, span=(1000, 2500))
plots.label(left, "One line for all", (1800, intercept + 1800 * slope), plots.MODEL, (4, 4))
for name, pair, color, size in [("City", [0, 1], plots.DATA, 11), ("Village", [2, 3], "k", 5)]:
    left.plot(x[pair], y[pair], "o:", color=color, lw=1, ms=size)
    plots.label(left, name, (x[pair].mean(), y[pair].mean()), color, (6, -4))
    right.plot([-250, 250], [-50_000, 50_000], "o", color=color, ms=size, zorder=3)
plots.line(200, 0, right, color=plots.BEST, span=(-300, 300))
plots.name_axes(left, "Area (sq ft)", "Price ($)").set_title("Slope: −$120")
plots.name_axes(right, "Area minus group mean (sq ft)", "Price minus group mean ($)")
right.set_title("Slope: $200")
for ax in (left, right):
    ax.locator_params(nbins=4)
plots.show(left, "Subtracting each group's mean gives back the true slope")

# %% [markdown]
# For the real sales, `groupby` finds the mean of each zip code, and `map` looks it up for each row.
# The new column has no name, so its slope is called `x`. We compare it with a model that has a
# dummy for each zip code.


# %%
def within(column):
    return column - zipcode.map(column.groupby(zipcode).mean())


zips = pd.get_dummies(zipcode, drop_first=True, dtype=int)
print(f"one line for all: {lc.fit_ols(area, price).params['sqft_living']:.1f}")
print(f"within zip codes: {lc.fit_ols(within(area), within(price)).params['x']:.1f}")
print(f"with dummies:     {lc.fit_ols(zips.assign(area=area), price).params['area']:.1f}")

# %% [markdown]
# The last two slopes always agree. Holding the group fixed corrects the slope, but not its standard
# error. For that, we still need the method of the next section.
#
# A dummy for each group is often called **fixed effects**. It controls for everything that is the
# same for the whole group, even things that we never measured. It does not control for differences
# between neighbours, such as the view.
#
# **Your turn.** One line for all says that a house built a year later sold for about \$700 more.
# Find the slope of price on `train["yr_built"]` within zip codes.

# %%
year_within = ...
lc.check("13g.year_within", year_within)

# %%
lc.ask("13g.school_score")

# %% [markdown]
# ## Clustered standard errors
#
# So some inputs can only be compared *between* groups. How sure can we be about their slopes? Let
# us use an input whose true slope we know. We give each zip code a random "lucky number", which
# cannot affect any price. `unique()` lists each zip code once, and `index=` makes those the labels.

# %%
random, codes = np.random.default_rng(2), zipcode.unique()


def lucky_numbers():
    numbers = pd.Series(random.normal(size=len(codes)), index=codes)
    return zipcode.map(numbers).to_numpy()


lucky = lucky_numbers()
fit = lc.fit_ols(lucky, price)
print(f"slope {fit.params['x']:,.0f}, usual standard error {fit.stderr['x']:,.0f}")

# %% [markdown]
# The slope is almost four standard errors from zero, so the usual test is sure that lucky numbers
# matter. It counts 15,000 separate pieces of evidence. But we drew only 70 numbers. If one
# expensive zip code gets a high number, hundreds of rows repeat that one accident.
#
# To fix this, remember from lesson 11 that a slope is a weighted sum of the prices. Row $i$ has the
# weight $w_i = (x_i - \bar x)/S_{xx}$, where $S_{xx} = \sum (x_i - \bar x)^2$. So the row's error
# moves the slope by about $w_i e_i$, its weight times its residual. We call that the row's
# **pull**.
#
# Take four rows. Two in the city have pulls 3 and 1, and two in the village have −2 and −2.
#
# - If the rows are independent, their pulls often cancel. We square each pull, and then add:
#   $\text{SE} = \sqrt{9 + 1 + 4 + 4} = 4.2$. This is the idea of the robust standard error.
# - If the rows of a group pull together, we must **add within each group first**, and then square.
#   The totals are 4 and −4, so $\text{SE} = \sqrt{16 + 16} = 5.7$.
#
# The second is the **clustered standard error**. (A **cluster** is a group.)
#
# $$\text{SE}_\text{clustered} = \sqrt{\sum_\text{groups} (\text{total pull of the group})^2}$$

# %%
lc.ask("13g.three_streets")

# %%
dx = lucky - lucky.mean()
pulls = dx / np.sum(dx**2) * fit.residuals
totals = pulls.groupby(zipcode).sum()
print(f"each row alone:     {np.sqrt(np.sum(pulls**2)):,.0f}")
print(f"clustered, by hand: {np.sqrt(np.sum(totals**2)):,.0f}")
print(f"clustered, helper:  {fit.clustered_stderr(zipcode)['x']:,.0f}")

# %% [markdown]
# The clustered standard error is about nine times larger. (The helper multiplies it by about
# $\sqrt{70/69}$, a small correction for having only 70 groups.)
#
# With it, the slope is less than one standard error from zero.
#
# Which one is right? A 95% interval, the slope ± 2 standard errors, should contain the true slope
# in 95% of samples. That share is its **coverage**. We draw new lucky numbers 200 times.

# %%
usual, clustered = [], []
for _ in range(200):
    one = lc.fit_ols(lucky_numbers(), price)
    distance = abs(one.params["x"])  # from the true slope, which is zero
    usual.append(distance <= 2 * one.stderr["x"])
    clustered.append(distance <= 2 * one.clustered_stderr(zipcode)["x"])
print(f"coverage: usual {np.mean(usual):.0%}, clustered {np.mean(clustered):.0%}")

# %% [markdown]
# The usual interval misses the truth most of the time. The clustered one is close to its promise.
# Notice that the slope itself is the same with both. **Clustering changes only the standard error.
# It does not remove a confounder.**
#
# ### Try it: neighbours that are more alike
#
# In this made-up county, the input is a school score, which is the same for a whole zip code. You
# choose how much of the noise is shared by neighbours.

# %%
lc.ask("13g.more_neighbours")

# %%
lc.experiments.alike_neighbours()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# With no shared noise, the usual intervals work. As neighbours become more alike, their coverage
# falls. More sales in each zip code make it worse: the interval gets narrower, but the shared noise
# does not cancel.
#
# Clustered intervals work much better, but they need many groups. With 5 zip codes, they estimate a
# spread from only 5 totals, and are too narrow. A common rule asks for about 50 groups of similar
# size. With fewer, `clustered_stderr(groups, jackknife=True)` is safer. It measures how the slope
# changes when each group is left out in turn.
#
# </details>
#
# ## Splitting by group
#
# Groups also affect the test score. Here is a simple model: a line on area, plus the mean residual
# of the house's zip code. For a zip code that it has never seen, its fallback is to add nothing.


# %%
def score(fitting, checking):
    line = lc.fit_ols(fitting["sqft_living"], fitting["price"])
    extra = line.residuals.groupby(fitting["zipcode"]).mean()
    plain = line.predict(checking["sqft_living"])
    with_zip = plain + checking["zipcode"].map(extra).fillna(0)
    print("  MAE with area only:   ", lc.dollars(lc.mae(checking["price"], plain)))
    print("  MAE with the zip code:", lc.dollars(lc.mae(checking["price"], with_zip)))


# %% [markdown]
# We split the training rows again, in two ways. `by="id"` holds back houses, whose neighbours stay
# in the fit. `by="zipcode"` holds back whole zip codes.

# %%
for group in ["id", "zipcode"]:
    print("split by", group)
    fitting, checking = lc.split(train, by=group)
    score(fitting, checking)

# %% [markdown]
# For a new house in a known zip code, the zip code cuts the error by about \$50,000. In a new zip
# code it does not help at all. Both scores are correct, but they answer different questions.
#
# Your friend's house is in a zip code that we know, so splitting by `id` was right for our
# scoreboard. But that score is too good for anyone who wants to use the model in other places.
# **Make the test rows new in the same way that the real cases will be new.**

# %%
lc.ask("13g.new_patients")

# %% [markdown]
# ## Recap
#
# - A group can be a confounder. To hold it fixed, subtract each group's means, or add its dummies.
# - When the rows of a group share their errors, the usual standard errors can be far too small. A
#   **clustered standard error** adds the pulls within each group first. It needs many groups.
# - If a model will be used on new groups, hold back whole groups to test it.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13h · Rows in time](13h_rows_in_time.ipynb). Rows can be neighbours in time, too.
