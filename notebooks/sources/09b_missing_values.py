# %% [markdown]
# # 09b · Missing values
#
# *Part 2 of 4. About 25 minutes.*
#
# **Where we are.** In [part 1](09_preparing_the_data.ipynb) we decided that a few room counts are
# unknown. Most real tables have many more **missing values**, or blanks. A regression cannot
# multiply a blank by a slope. **How do we price a house when one of its facts is missing?**
#
# By the end of this part you will be able to:
#
# - fill the blanks in an input, and compare ways of doing it;
# - explain why a fill that helps to predict can spoil a coefficient;
# - say when it is safe to drop rows that have no target.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## Blanks
#
# There are two simple choices. We can drop each row that has a blank, and use only the **complete
# rows**. But a new house with a blank still needs a price. Or we can fill the blank with a guess.
# This is called **imputation**.
#
# Suppose that three known areas are 1,000, 1,400 and 3,000, and a fourth is blank. We could fill it
# with their mean, 1,800, or with their median, 1,400.
#
# Which guess is best? Our file has no blanks, so we can test this. We delete a fifth of the living
# areas **on purpose**, in a copy. Then we compare each guess with the truth.
#
# `random.random(n)` gives $n$ random numbers between 0 and 1, so about a fifth of them are below
# 0.2. `truth.mask(lost)` is a copy with a blank wherever `lost` is `True`. `.isna()` does the
# opposite job: it is `True` wherever there is a blank.

# %%
random = np.random.default_rng(0)
lost = random.random(len(train)) < 0.2
truth = train["sqft_living"]
area = truth.mask(lost)
print("blanks that we made:", area.isna().sum(), "of", len(area))

# %% [markdown]
# **Your turn.** Fill the blanks of `area` with its median, using `fillna`. What is the standard
# deviation of the filled column? (For the true areas it is 921.)

# %%
filled_spread = ...
lc.check("09.filled_spread", filled_spread)

# %% [markdown]
# We can make better guesses from the rest of the row. One way is the median area of houses with the
# same grade. Another is a regression that predicts the area from other inputs. We fit it on the
# rows whose area is known. `~` means "not", so `~lost` marks those rows.

# %%
grade_medians = area.groupby(train["grade"]).median()
by_grade = train["grade"].map(grade_medians).fillna(area.median())  # with a fallback
clues = train[["bathrooms", "grade", "sqft_living15"]]
by_regression = lc.fit_ols(clues[~lost], area[~lost]).predict(clues)

# %% [markdown]
# `fillna` accepts one number for all the blanks, or a column with a guess for each row. We try five
# fills, and measure the average miss on the rows that we deleted.

# %%
filled = {
    "Zero": area.fillna(0),
    "Mean": area.fillna(area.mean()),
    "Median": area.fillna(area.median()),
    "Median of the grade": area.fillna(by_grade),
    "Regression": area.fillna(by_regression),
}
for name in filled:
    print(f"{name}: misses by {lc.mae(truth[lost], filled[name][lost]):,.0f} sq ft")

# %%
# Draw: two of the fills, against the true areas.
axes = plots.panels(2, height=3.2, sharex=True, sharey=True)
for ax, name in zip(axes, ["Median", "Regression"], strict=True):
    plots.scatter(truth[lost], filled[name][lost], ax, plots.MODEL)
    plots.line(1, 0, ax, color=plots.ZERO, span=(0, 6000), lw=1)
    plots.label(ax, "Perfect", (6000, 6000))
    plots.name_axes(ax, "True area (sq ft)", "Filled area (sq ft)").set_title(name)
alt = "The median gives a flat row of dots. The regression's dots follow the diagonal."
plots.show(axes, "The other columns tell us a lot about a missing one", alt)

# %% [markdown]
# Zero is a very bad guess. The mean and the median give every house the same size, so their dots
# make a flat row. The methods that use the rest of the row come much closer.
#
# But guessing the blank is not our real goal. We want to predict a price, or to read a coefficient.
# So we must judge a fill by what it does to *those*.
#
# ## Filling to predict, and filling to explain
#
# In lesson 06 we fitted the price on area and bedrooms. With the area held fixed, one more bedroom
# went with \$57,220 *less*. We now fit that model again, after filling the blank areas. No bedroom
# count is missing.

# %%
lc.ask("09.bedrooms_after_a_fill")

# %% [markdown]
# The function below fits the model with any version of the area column. `.dropna()` drops the rows
# that still have a blank. So if we give it `area` itself, it uses only the complete rows.


# %%
def fit_with(areas):
    rows = pd.DataFrame({"area": areas, "bedrooms": train["bedrooms"], "price": train["price"]})
    rows = rows.dropna()
    return lc.fit_ols(rows[["area", "bedrooms"]], rows["price"])


fits = {
    "Nothing lost": fit_with(truth),
    "Complete rows only": fit_with(area),
    "Median fill": fit_with(filled["Median"]),
    "Regression fill": fit_with(filled["Regression"]),
}
for name in fits:
    b, error = fits[name].params["bedrooms"], fits[name].stderr["bedrooms"]
    print(f"{name}: a bedroom goes with {lc.dollars(b)}, standard error {lc.dollars(error)}")

# %%
# Draw: the coefficient of bedrooms in each fit, with its interval.
ax = plots.panels(height=2.8)
ax.axvline(fits["Nothing lost"].params["bedrooms"], color=plots.BEST, lw=1.5)
ax.axvline(0, color=plots.ZERO, lw=1)
for place, fit in enumerate(fits.values()):
    width = 2 * fit.stderr["bedrooms"]
    ax.errorbar(fit.params["bedrooms"], place, xerr=width, fmt="o", color=plots.MODEL, lw=2)
ax.set_yticks(range(4), list(fits))
ax.set_ylim(3.5, -0.5)
ax.grid(False, axis="y")
plots.name_axes(ax, "Coefficient of bedrooms, plus or minus two standard errors ($)")
plots.show(ax, "Filling the blank areas moves the coefficient of another column")

# %% [markdown]
# The green line marks the answer with nothing lost. The complete rows give −\$54,237, which is
# close to it. The median fill gives −\$3,530. The bedrooms' coefficient has almost disappeared,
# and its small standard error gives no warning.
#
# Why? In the filled rows, every house has the same area in the table, but not in reality. Among
# them, the houses with more bedrooms are really larger, and so more expensive. The model gives the
# bedrooms the credit for that. In other words, the area is no longer held fixed. It is like
# dropping a column in lesson 08, but for a fifth of the rows.
#
# The regression fill made the best guesses, but its interval also misses. That is because the fill
# did not use the bedrooms. A fill should use every other input of the model, and even then the
# standard errors treat the guesses as facts. So there are two jobs:
#
# - **To predict**, fill the blanks, because every house needs a price. Compare fills by the error
#   of the predicted prices, on held-out rows.
# - **To explain**, which means to read coefficients, do not trust a simple fill. Start with the
#   complete rows, and say how many rows you dropped. (There is also a more advanced method, called
#   *multiple imputation*.)
#
# Our real table will have only 14 blanks in about 15,000 training rows. That is too few to matter,
# so we will fill them with the median.
#
# ## When the target is missing
#
# Now suppose that the same random rows had lost their *price*. We fit the price on the area alone.

# %%
price = train["price"].mask(lost)
print("nothing lost:    ", lc.fit_ols(truth, train["price"]))
print("filled with mean:", lc.fit_ols(truth, price.fillna(price.mean())))
print("rows dropped:    ", lc.fit_ols(truth[~lost], price[~lost]))

# %% [markdown]
# The fill invented thousands of sales in which size made no difference. So the slope fell by about
# a fifth, from \$288 to \$227. **Do not fill in the target.** Dropping those rows gives \$284,
# which is close to the full answer.
#
# But those prices were lost at random. Suppose instead that the buyers of the most expensive houses
# keep their prices secret. We lose every price above the upper fence.

# %%
lc.ask("09.secret_prices")

# %%
low, high = lc.tukey_fences(train["price"])
secret = train["price"] > high
print(f"{secret.mean():.0%} of the prices are lost")
print("rows dropped:", lc.fit_ols(truth[~secret], train["price"][~secret]))

# %% [markdown]
# We lost only 5% of the prices, but the slope fell from \$288 to \$169. It is the same harm that
# the fence did in part 1. More data of the same kind would not fix it.
#
# So always ask **why** a value is missing. Using only the complete rows is safe if the values were
# lost at random. It can also be safe if they were lost only because of an input in the model: for
# example, if large houses are recorded less often, whatever their price. But that needs a model
# with the right shape. Our prices bend, so losing the large houses would lower this slope too. If
# rows are missing *because* their price is high or low, the rows that are left are misleading.
#
# The table cannot prove which case you have, because you cannot see the missing values. But the
# incomplete rows can give a warning. Compare their other columns with those of the complete rows.

# %%
print(f"mean area where the price is lost at random: {truth[lost].mean():,.0f}")
print(f"mean area where the price is secret:         {truth[secret].mean():,.0f}")
print(f"mean area of all the houses:                 {truth.mean():,.0f}")

# %% [markdown]
# The houses with secret prices are nearly twice as large as usual. So those prices were not lost at
# random, and we should find out what happened before we trust the fit. The cause could be their
# size or their price, and only the first can be safe. This check is only a clue: a difference does
# not prove harm, and no difference does not prove safety.

# %%
lc.ask("09.safe_to_drop")

# %% [markdown]
# ## Recap
#
# - **Imputation** fills a blank with a guess. The rest of the row can make the guess better.
# - A fill lets a model predict for every row. But it can make coefficients wrong, even those of
#   other columns. To read coefficients, start with the **complete rows**.
# - Do not fill in the target. Drop those rows, but first ask why the target is missing.
# - If rows are missing because of their target, dropping them also gives a wrong answer.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [09c · Leaks](09c_leaks.ipynb). We took the median from the training rows. What goes
# wrong if we use all the rows?
