# %% [markdown]
# # 10d · Pricing a house
#
# *Part 4 of 4. About 25 minutes.*
#
# **Where we are.** We have built a model in [ten steps](10_housing_pipeline.ipynb), and we know how
# to join steps into a [pipeline](10c_a_pipeline_for_any_table.ipynb). Your friend is still waiting.
# **What is her house worth, and how much should she trust us?**
#
# By the end of this part you will be able to:
#
# - price a new house, and show how the price is made up;
# - give a rough range with the price;
# - find out which owners get the worst errors.

# %%
import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
y_test = test["price"]

# %% [markdown]
# ## Our model as one pipeline
#
# Any transformer can be a step, so we can join the steps of part 1. `FunctionTransformer` makes a
# step out of an ordinary function that learns nothing. The helper `lc.housing_pipeline()` builds
# the same pipeline, for use in later lessons.

# %%
pipeline = Pipeline([
    ("features", FunctionTransformer(lc.house_features)),
    ("zip_groups", lc.ZipGroups(n_groups=10)),
    ("fill", SimpleImputer(strategy="median")),
    ("scale", StandardScaler()),
    ("drop", lc.DropCollinear(threshold=10)),
    ("regression", LinearRegression()),
]).set_output(transform="pandas")  # fmt: skip

# %%
guess = pipeline.fit(train, train["price"]).predict(test)
helper = lc.housing_pipeline().fit(train, train["price"])
print("test MAE:", lc.dollars(lc.mae(y_test, guess)))
print("the same as the helper:", np.allclose(guess, helper.predict(test)))

# %% [markdown]
# That is exactly the MAE that we found step by step.
#
# ## What is her house worth?
#
# Here is what your friend told you. She is not sure how the county counts her bathrooms. So we
# write `None`, and the imputer will fill that blank. Our first step, `lc.house_features`, turns a
# dictionary into a table of one row. Other pipelines need `pd.DataFrame([house])`.

# %%
house = {
    "date": "2015-05-01", "zipcode": 98115, "lat": 47.685, "long": -122.295,
    "sqft_living": 2347, "sqft_above": 1847, "sqft_basement": 500, "sqft_lot": 6000,
    "bedrooms": 4, "bathrooms": None, "floors": 2, "grade": 9, "condition": 3,
    "waterfront": 0, "view": 0, "yr_built": 1985, "yr_renovated": 0,
    "sqft_living15": 2000, "sqft_lot15": 6000,
}  # fmt: skip
worth = pipeline.predict(house).item()
print(lc.dollars(worth))

# %% [markdown]
# A linear model can show how it got its answer. As with a list, `pipeline[-1]` is the last step,
# the regression. `pipeline[:-1]` is all the steps before it, so it gives her scaled columns $z_j$.
# We multiply each by its coefficient $b_j$, to get one **term** of the sum. (`.iloc[0]` takes the
# first row of a table.)

# %%
z = pipeline[:-1].transform(house).iloc[0]
terms = z * pipeline[-1].coef_
print("intercept:       ", lc.dollars(pipeline[-1].intercept_))
print("sum of the terms:", lc.dollars(terms.sum()))

# %%
# Draw: her price, term by term. The nine zip terms are added together.
joined = terms.groupby(lambda name: "zip group" if name.startswith("zip") else name).sum()
ax = plots.price_terms(pipeline[-1].intercept_, joined)
plots.show(ax, f"From the mean price to {lc.dollars(worth, short=True)}, term by term")

# %% [markdown]
# The average training sale has every $z_j = 0$. So the intercept is the mean price, our very first
# model. Each solid bar adds to it, and each hollow bar subtracts from it. Her grade of 9 is above
# the average, and adds the most. Her four bedrooms are also above the average, but their
# coefficient is negative, so that term subtracts.

# %%
lc.ask("10.negative_term")

# %% [markdown]
# How much should she trust the price? Look at the test houses that we priced within 10% of hers. We
# drop the lowest 10% and the highest 10% of their residuals. Then we add the two ends of what is
# left to her price.

# %%
residuals = y_test - guess
similar = np.abs(guess - worth) < 0.1 * worth
low, high = worth + np.quantile(residuals[similar], [0.1, 0.9])
print(similar.sum(), "similar predictions, giving", lc.dollars(low), "to", lc.dollars(high))

# %% [markdown]
# So we tell her: **about \$660,000. When we give a price like this, four houses in five sell for
# between about \$480,000 and \$760,000.** The range goes further down than up, because our model is
# often too high at these prices. We saw that in the bend of the residuals. Also, "four in five" is
# over the whole county. In one district it can be fewer.
#
# ### Try it: price a house of your own
#
# We start from your friend's house. When you change it, the terms change. "Place" adds up the zip
# group, the latitude and the longitude. A training sale is *like it* if it has the same zip code
# and waterfront, and a similar grade, area and number of bedrooms.

# %%
lc.ask("10.waterfront_for_a_small_house")

# %%
lc.experiments.price_a_house()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The waterfront's bar is about +\$600,000 for every house on the water. Each control changes its
# own term and no other, because the model is a sum. It even gives an exact price when no training
# sale is like the house.
#
# Now switch the waterfront off. Try 900 square feet in Auburn, with no basement, grade 5 and three
# bedrooms, built in 1960. Each weakness subtracts as many dollars as it would from an expensive
# house, and the total is about −\$57,000. But 20 training sales are like this one, and their median
# is about \$186,000.
#
# Now press Reset. The 63 sales like your friend's have a median of \$760,000, at the very top of
# her range. That range came from the whole county, and her neighbours did better.
#
# </details>
#
# ## Who gets the worst errors?
#
# An average error does not say who gets it. And \$100,000 matters more to the owner of a small
# house than to the owner of a very large one. So we also measure each miss as a share of the price.
#
# **Your turn.** Divide the size of each residual by the true price, `y_test`. What is the mean of
# those shares?

# %%
mean_share = ...
lc.check("10.mean_share", mean_share)

# %% [markdown]
# Now we cut the test sales into five **price bands**, with `pd.qcut` from lesson 09. Band 1 is the
# cheapest fifth, and band 5 is the most expensive.

# %%
lc.ask("10.worst_fifth")

# %%
misses = pd.DataFrame({"band": pd.qcut(y_test, 5, labels=False) + 1, "mean price": y_test})
misses["MAE"] = np.abs(residuals)
misses["miss, % of price"] = 100 * np.abs(residuals) / y_test
misses["priced too high, %"] = 100 * (residuals < 0)
misses.groupby("band").mean().round().astype(int)

# %%
# Draw: the residuals as a share of the price, in each band.
names = ["Lowest", "Low", "Middle", "High", "Highest"]
by_price = pd.qcut(y_test, 5, labels=names).rename("Fifth, by actual price")
by_guess = pd.Series(pd.qcut(guess, 5, labels=names), name="Fifth, by predicted price")
left, right = plots.panels(2, sharey=True)
plots.band_errors(y_test, guess, by_price, left)
plots.band_errors(y_test, guess, by_guess, right).set_ylabel("")
alt = "Each band has a dot for its median and a bar for its middle half."
plots.show(left, "The cheapest houses get the worst errors (dot: median; bar: middle half)", alt)

# %% [markdown]
# In dollars, the most expensive fifth has the largest misses. As a share of the price it is the
# opposite. We miss the cheapest fifth by 32% on average, and the most expensive by 16%. Least
# squares counts squared *dollars*, so it gives most attention to the expensive houses.
#
# The misses also have a direction. The right picture sorts the houses by our *prediction*, which is
# all that we know before a sale. In its lowest fifth, our typical prediction is too low by a
# quarter of the price. A company that made offers with this model would pay those sellers too
# little. A county that set taxes with it would charge too much to most owners in the two highest
# fifths of that picture. No single score would have shown that.
#
# ## The scoreboard

# %%
board = lc.scoreboard(10, {"The same, as one pipeline": guess})

# %%
# Draw: the scoreboard.
plots.show(plots.scoreboard(board), "Ten lessons have cut both errors by more than half")

# %% [markdown]
# The last two bars are equal, because this *is* the model of lesson 09. A pipeline does not make a
# model more accurate. It makes mistakes less likely.
#
# ## Recap
#
# - A pipeline takes a raw row to a price. A linear model can show that price term by term.
# - An honest answer has both a number and a range.
# - Look at the errors group by group, before anyone's money depends on them.
#
# ## The end of the core
#
# We began by giving every house the mean price, and missed by \$230,000 on average. Now the miss is
# \$103,000. You also have four questions to ask about any model. *What is it better than? Which
# rows was it scored on? What pattern is left in the residuals? Who gets the worst errors?*
#
# The further lessons continue from here:
#
# - Your friend's range was rough. Lesson 11 makes a range that we can test.
# - Lesson 12 shows how to choose between simple and complex models.
# - The residuals still bend. Lesson 13 builds a better model.
# - In lesson 14 you use a table of your own.
#
# **Practise:** [the exercises for this lesson](exercises/10_housing_pipeline.ipynb), in which you
# price the houses of another town.
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [11 · Uncertainty](11_uncertainty.ipynb), where one price becomes a range.
