# %% [markdown]
# # 08 · Multicollinearity
#
# *Part 1 of 3. About 25 minutes.*
#
# **Where we are.** Our best model uses eight columns, and the table has many more. Some of them say
# nearly the same thing. For example, it gives each house's living area, its area above ground, and
# the area of its basement. An owner with a large basement asks: **what is a square foot down there
# worth?**
#
# One coefficient should answer that. But when columns repeat each other, a model can price the
# house well, and still not know which column explains the price. This overlap among the inputs is
# called **multicollinearity**, or just **collinearity**.
#
# By the end of this part you will be able to:
#
# - say what overlapping columns harm, and what they usually do not harm;
# - find pairs of overlapping columns in a heat map;
# - explain why looking at pairs is not enough.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## Who gets the credit?
#
# Imagine a street where every house has exactly the same area upstairs as downstairs. Three people
# sell houses there. They have three different ideas about the price of a square foot on each floor.
# Here is how they price two houses of the street.
#
# | Seller | A square foot down | A square foot up | 1,000 down, 1,000 up | 1,200 down, 1,200 up |
# |:--|--:|--:|--:|--:|
# | A | \$200 | \$200 | \$400,000 | \$480,000 |
# | B | \$400 | \$0 | \$400,000 | \$480,000 |
# | C | \$900 | −\$500 | \$400,000 | \$480,000 |
#
# For example, C prices the first house at $900 \times 1000 - 500 \times 1000 = 400{,}000$.
#
# They agree about every house in the street. So no number of sales there could show who is right.
# The sales show only that the two coefficients add up to 400. They do not show which floor should
# get the **credit** for the price. (To *get the credit* for something is to be named as its cause.)
#
# Now a different kind of house is built. It has 1,200 square feet downstairs, and only 800
# upstairs. A prices it at \$400,000, and B at \$480,000.

# %%
lc.ask("08.third_seller")

# %% [markdown]
# The sellers disagree only when a house **breaks the pattern** of the street.
#
# ## A market where we know the truth
#
# Real columns rarely match exactly. What happens when they *nearly* match? We will make up a market
# where seller A is right. We can choose the correlation $r$ between the two floors.
#
# `random.normal(size=100)` gives 100 random numbers from a bell curve, with mean 0 and standard
# deviation 1. Both floors use the same numbers, `shared`. Upstairs also has some numbers of its
# `own`. The closer $r$ is to 1, the less of them it uses.

# %%
random = np.random.default_rng(8)


def fit_a_sample(r):
    shared = random.normal(size=100)
    own = random.normal(size=100)
    down = 1000 + 250 * shared
    up = 1000 + 250 * (r * shared + np.sqrt(1 - r**2) * own)  # this mixture has correlation r
    price = 200 * down + 200 * up + 50_000 * random.normal(size=100)
    return lc.fit_ols({"down": down, "up": up}, price).params


# %% [markdown]
# Each call makes a new sample of 100 sales, and fits it. It returns the intercept and the two
# coefficients. The true coefficients are always 200 and 200.
#
# ### Try it: make the floors alike
#
# Each dot below is the fit to one such sample. On the left are its two coefficients. On the right
# are its prices for two houses: an ordinary one, and the unusual one. Green marks the truth. The
# **spread** is the standard deviation over all the fits. For a coefficient, that is the standard
# error of lesson 07.

# %%
lc.ask("08.as_r_rises")

# %%
lc.experiments.overlapping_columns()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The cloud of dots keeps its centre on the truth, but it stretches along a line. When one
# coefficient is too high, the other is too low by about the same amount. With 100 sales, going from
# $r = 0$ to $r = 0.99$ takes the spread from \$21 to \$147. Then 32 of the 200 fits give one floor
# a negative price.
#
# More sales fix this, but slowly. At $r = 0.99$ we need 5,000 sales to bring the spread down to
# \$22. That is 50 times as many as we needed at $r = 0$. Part 2 explains the number 50.
#
# </details>
#
# Now we measure the spreads with our own function. For each $r$ we fit 300 samples, and put the
# results in a table with one row for each fit. As in lesson 06, `@` multiplies each row by a
# house's numbers and adds up. The 1 is for the intercept.

# %%
for r in [0, 0.9, 0.99]:
    fits = []
    for _ in range(300):  # _ is the usual name for a counter that we do not use
        fits.append(fit_a_sample(r))
    fits = pd.DataFrame(fits)
    print("r =", r)
    print("  spread of the downstairs coefficient:", lc.dollars(fits["down"].std()))
    print("  spread of the ordinary house's price:", lc.dollars((fits @ [1, 1200, 1200]).std()))
    print("  spread of the unusual house's price: ", lc.dollars((fits @ [1, 1200, 800]).std()))

# %% [markdown]
# These are other samples, so the numbers differ a little from the experiment's. Compare $r = 0$
# with $r = 0.99$. There are three results:
#
# 1. The **coefficient** becomes much less certain. Its spread grows from \$19 to \$145.
# 2. The **prediction for an ordinary house** is not harmed. The errors in the two coefficients have
#    opposite signs, so they cancel.
# 3. The **prediction for an unusual house** is harmed. Each of its floors has a common size, but no
#    house in the sample has that *combination*. Predicting outside the data like this is called
#    **extrapolation**.
#
# **Your turn.** The table `fits` still holds the 300 fits for $r = 0.99$. It has the columns `down`
# and `up`. Add the two columns together, and find the standard deviation of that sum.

# %%
spread_of_the_sum = ...
lc.check("08.spread_of_the_sum", spread_of_the_sum)

# %% [markdown]
# ## A first look: the heat map
#
# Now for nine real columns. Three of them may be new to you. `sqft_above` is the area above ground.
# `sqft_living15` is the typical living area of the 15 nearest neighbours. `floors` is the number of
# floors.
#
# For a table, `.corr()` gives the correlation of every pair of columns. A **heat map** shows those
# numbers as colours. A common rule is to look closely at any pair above $+0.5$ or below $-0.5$.

# %%
nine = [
    "sqft_living", "sqft_above", "sqft_living15", "grade", "bathrooms", "bedrooms", "floors",
    "yr_built", "lat",
]  # fmt: skip
correlation = train[nine].corr()

# %%
# Draw: the correlation of each pair of columns.
plots.show(plots.correlation_map(train[nine]), "The measures of size and quality rise together")

# %% [markdown]
# Each square is one pair, and the pairs beyond 0.5 are in bold. Large houses have more bathrooms,
# better grades and larger neighbours. Only the latitude, `lat`, has little to do with the others.
#
# We can also list the pairs with code. `combinations(nine, 2)` gives each pair of names once.
# `correlation.loc[a, b]` is the number in row `a` and column `b`. We remove its sign with `abs`,
# because a correlation of $-0.9$ is as much overlap as $+0.9$. The round brackets in `(a, b)`
# keep the two names together, as one item of the list.

# %%
from itertools import combinations

strong = []
for a, b in combinations(nine, 2):
    if abs(correlation.loc[a, b]) > 0.5:
        strong.append((a, b))
print(len(strong), "pairs are beyond 0.5. The first is", strong[0])

# %% [markdown]
# That is 15 of the 36 pairs. If we removed a column from each of them, little would be left. So the
# rule only tells us where to look.
#
# ### Why pairs are not enough
#
# The heat map can also miss an overlap. Here are the correlations of the basement with the other
# two areas.

# %%
areas = train[["sqft_living", "sqft_above", "sqft_basement"]]
areas.corr()["sqft_basement"].round(2)

# %%
lc.ask("08.two_weak_pairs")

# %%
exact = sales["sqft_basement"] == sales["sqft_living"] - sales["sqft_above"]
print(f"basement = living - above, in {exact.sum():,} of {len(sales):,} sales")

# %% [markdown]
# Neither correlation reaches 0.5. But the two columns *together* give the basement exactly, in
# every sale. This is the strongest overlap possible, and the rule of 0.5 does not mark the basement
# at all.
#
# So we need to ask how well a column is predicted by **all the others together**. We already have a
# tool for that kind of question: regression.
#
# ## Recap
#
# - **Collinearity** is overlap among the input columns.
# - It makes coefficients vary more from sample to sample. It does not make them wrong on average.
# - It usually does not harm predictions, unless a row breaks the pattern of the training rows.
# - A **heat map** shows overlapping pairs. It can miss an overlap among three or more columns.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [08b · Measuring the overlap](08b_measuring_the_overlap.ipynb), with one number for each
# column.
