# %% [markdown]
# # 13e · Comparing groups
#
# *Part 2 of 3. About 25 minutes.*
#
# **Where we are.** In [part 1](13d_what_a_coefficient_can_say.ipynb), renovated houses differed
# from the others in more than one way, and that gave a coefficient a bias. Here we look at two more
# comparisons: a house before and after a change, and the slopes of two kinds of house. **When is a
# difference real, and when is it only luck?**
#
# By the end of this part you will be able to:
#
# - recognise regression to the mean;
# - give each group its own slope, and read the coefficients;
# - state a null hypothesis, and say what a test of it can show.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %% [markdown]
# ## Regression to the mean
#
# A company finds houses that sold for a low price. It paints their doors red, and sells them again.
# Its advertisement says: "Red doors add thousands of dollars!"
#
# Let us test this in a made-up town, where **paint does nothing**. Each house has a true value,
# which never changes. Each sale adds its own luck: perhaps two buyers competed, or perhaps the
# seller was in a hurry. Prices are in thousands of dollars.

# %%
random = np.random.default_rng(5)
value = random.normal(500, 50, 2000)
first = value + random.normal(0, 50, 2000)
second = value + random.normal(0, 50, 2000)

# %%
lc.ask("13d.red_doors")

# %%
cheap = first < 420
print(f"first sale:  {first[cheap].mean():.0f}")
print(f"true value:  {value[cheap].mean():.0f}")
print(f"second sale: {second[cheap].mean():.0f}")

# %% [markdown]
# The cheap houses gained more than \$50,000, and we did nothing to them. A very low price usually
# has two reasons: a low value, and bad luck. By choosing low prices, we chose bad luck. At the
# second sale the value is the same, but the luck is new, and is zero on average.
#
# So a group that is chosen for being extreme is less extreme when we measure it again. This is
# **regression to the mean**. ("Regression" here means going back. Our whole method got its name
# from this effect.)
#
# How far back does it go? Suppose that both sales have the same mean and the same spread, and that
# their correlation is $r$. Equal spreads mean that $S_{xx} = S_{yy}$. So
# $r = S_{xy} / \sqrt{S_{xx} S_{yy}}$ equals the slope, $S_{xy} / S_{xx}$, and the least squares
# line is:
#
# $$\text{predicted second price} = \text{mean} + r \times (\text{first price} - \text{mean})$$
#
# In our town the mean is 500. The value and the luck have the same variance, and the two sales
# share only the value. Their correlation is the share of the variance that they have in common, so
# $r = 0.5$. A house that first sold for 400 was 100 below the mean. We expect it to be only 50
# below next time, at 450.
#
# **Your turn.** Take the houses whose **second** price was below 420. Find the mean of their
# **first** price.

# %%
looking_back = ...
lc.check("13d.looking_back", looking_back)

# %% [markdown]
# It works backwards in time too. So nothing is pushing the prices towards the mean. The effect
# comes only from how we chose the houses.
#
# ### Real houses that were sold twice
#
# For each real sale, we measure how cheap it was for that kind of house. We use its residual in a
# model of the log price. `duplicated(keep=False)` marks every row whose `id` appears more than
# once. After sorting by date, `.first()` and `.last()` take each house's first and last sale.

# %%
zips = pd.get_dummies(sales["zipcode"], drop_first=True, dtype=int)
X = zips.assign(log_area=np.log(sales["sqft_living"]), grade=sales["grade"])  # adds two columns
sales["residual"] = lc.fit_ols(X, np.log(sales["price"])).residuals

resold = sales[sales["id"].duplicated(keep=False)].sort_values("date")
before = resold.groupby("id")["residual"].first()
after = resold.groupby("id")["residual"].last()
print(f"{len(before)} houses, correlation {before.corr(after):.2f}")

# %%
# Draw: the second sale against the first, in the made-up town and in King County.
left, right = plots.panels(2, height=3.5)
for ax, old, new in [(left, first[:500], second[:500]), (right, before, after)]:
    plots.scatter(old, new, ax)
    ends = np.array([old.min(), old.max()])
    level = new.mean() + ends - old.mean()
    ax.plot(ends, level, color=plots.ZERO, lw=1, ls="--")
    plots.label(ax, "Equal gain for all", (ends[1], level[1]), offset=(-14, 0))
    intercept, slope = lc.fit_ols(old, new).params
    plots.line(slope, intercept, ax, span=tuple(ends))
left.set(title="Made up (thousands of dollars)", xlabel="First price", ylabel="Second price")
right.set(title="King County (log price)", xlabel="First residual", ylabel="Last residual")
plots.show(left, "The fitted line is flatter than the dashed one: the cheapest sales gain most")

# %% [markdown]
# Each dot is a house. If every house gained the same amount, the dots would follow the dashed line.
# But on the left of each picture most dots are above it, and on the right most are below it.
#
# So in both places, the cheapest first sales gained the most. Most of the real houses also gained a
# lot, and ended above the usual price. Luck cannot do that, and repairs probably did. But the
# made-up town shows that the cheapest would gain the most even with no repairs. So "before and
# after" is not enough. To test red doors, paint a random half of the cheap houses, and compare them
# with the other half.
#
# ## A slope for each group
#
# Now for a second comparison. Is a square foot worth more in a house beside the water? A dummy
# column alone cannot tell us, because it gives two *parallel* lines (lesson 06). So we add an
# **interaction**, as in lesson 13: the dummy times the input.
#
# $$\hat y = b_0 + b_1 x + b_2 D + b_3\,(D \times x)$$
#
# Here $x$ is the area, and the dummy $D$ is 1 for a waterfront house and 0 for any other. Put in
# each value of $D$, and collect the terms:
#
# | Group | Its line | Intercept | Slope |
# |---|---|---|---|
# | $D = 0$ | $b_0 + b_1 x$ | $b_0$ | $b_1$ |
# | $D = 1$ | $b_0 + b_1 x + b_2 + b_3 x$ | $b_0 + b_2$ | $b_1 + b_3$ |
#
# So $b_3$ is the **difference between the two slopes**.


# %%
def two_lines(x, dummy, y):
    columns = pd.DataFrame({"area": x, "water": dummy, "product": dummy * x})
    return lc.fit_ols(columns, y)


fit = two_lines(train["sqft_living"], train["waterfront"], train["price"])
fit.params.round()

# %%
lc.ask("13d.waterfront_slope")

# %%
# Draw: the two groups, each with its own line.
b, wet, ax = fit.params, train["waterfront"] == 1, plots.panels(height=3.6)
plots.scatter(train["sqft_living"][~wet], train["price"][~wet], ax, plots.MUTED)
plots.scatter(train["sqft_living"][wet], train["price"][wet], ax)
plots.line(b["area"], b["intercept"], ax, "Other houses", plots.OTHER, (0, 10_000))
plots.line(
    b["area"] + b["product"], b["intercept"] + b["water"], ax, "Waterfront", span=(0, 10_000)
)
plots.show(ax, "Beside the water, the price rises more than twice as fast with the area")

# %% [markdown]
# The coefficient of `water` is negative. Are waterfront houses cheaper? No. The gap between the two
# lines is $b_2 + b_3 x$, so $b_2$ alone is the gap **at an area of zero**, where there are no
# houses. To get a useful number, subtract a typical area first. Then zero means 2,000 square feet.

# %%
centred = two_lines(train["sqft_living"] - 2000, train["waterfront"], train["price"])
centred.params.round()

# %% [markdown]
# The lines and their slopes are the same as before. But now `water` says that, at 2,000 square
# feet, waterfront houses sold for about \$370,000 more.
#
# ## The null hypothesis
#
# Only about a hundred of these houses are beside the water. Could the difference in slopes be luck?
# Every test that you have met follows the same three steps.
#
# 1. State a **null hypothesis**: an exact claim, usually that there is no difference. Ours is that
#    the true $b_3$ is zero.
# 2. Calculate a number that measures how far the data are from that claim. Ours is $t$, the
#    coefficient divided by its standard error.
# 3. Ask how often luck would give a number so far from zero, **if the null hypothesis were true**.
#    That share is the p-value. If it is small, we **reject** the null hypothesis.
#
# Prices form a cone, so we use the robust standard error.

# %%
difference, error = fit.params["product"], fit.robust_stderr["product"]
print(f"difference {difference:.0f}, standard error {error:.0f}, t {difference / error:.1f}")

# %% [markdown]
# A $t$ beyond about ±2 gives a p-value below 0.05, and the result is then called **significant**.
#
# We can see step 3 happen. The function below makes a town of 100 houses, of which 20 are beside
# the water. We choose the true difference in slopes, `extra`, and it returns the town's $t$.


# %%
def t_in_one_town(extra):
    x = random.normal(2000, 500, 100)
    dummy = np.arange(100) < 20  # True counts as 1
    y = 100_000 + 250 * x + extra * dummy * x + random.normal(0, 100_000, 100)
    town = two_lines(x, dummy, y)
    return town.params["product"] / town.stderr["product"]


# %%
same, different = [], []
for _ in range(400):
    same.append(t_in_one_town(0))
    different.append(t_in_one_town(60))
print(f"no true difference:     t is beyond ±2 in {np.mean(np.abs(same) > 2):.0%} of towns")
print(f"true difference of $60: t is beyond ±2 in {np.mean(np.abs(different) > 2):.0%} of towns")

# %%
# Draw: the values of t in both kinds of town.
axes = plots.panels(2, height=2.9, sharex=True, sharey=True)
titles = ["The null hypothesis is true", "The slopes differ by $60"]
for ax, values, title in zip(axes, [same, different], titles, strict=True):
    _, edges, bars = ax.hist(values, np.arange(-4.5, 5.1, 0.5), color=plots.MUTED)
    for edge, bar in zip(edges, bars, strict=False):
        if abs(edge + 0.25) > 2:
            bar.set_color(plots.MODEL)
    ax.set(title=title, xlabel="t (orange: we reject)", xticks=[-4, -2, 0, 2, 4])
axes[0].set_ylabel("Towns")
plots.show(axes, "A test seldom rejects a true null hypothesis, but can often miss a false one")

# %% [markdown]
# On the left the null hypothesis is true, but $t$ is still beyond ±2 in a few towns. (Over very
# many towns, it is about 5%.) Each of those is a **false positive**, also called a type I error. No
# town comes near the real $t$ of 8.2, so we reject the null hypothesis for King County. The slopes
# differ. (The test does not say *why*. Waterfront houses may also have better land.)
#
# On the right the slopes really differ, but the test misses that in most towns. Each miss is a
# **false negative**, or type II error. The chance of finding a real difference is the test's
# **power**. It grows with the number of rows, and with the size of the difference.
#
# So "we did not reject" does not mean "there is no difference". Read the interval, to see which
# differences are still possible.

# %%
lc.ask("13d.two_separate_tests")

# %% [markdown]
# ## Recap
#
# - If part of a measurement is luck that does not last, a group that is chosen for being extreme is
#   less extreme next time, on average. This is **regression to the mean**.
# - A dummy times an input gives each group its own slope. Its coefficient is the difference between
#   the slopes. The dummy's own coefficient is the gap where the input is zero.
# - A p-value is calculated by supposing that the **null hypothesis** is true. A test can reject
#   that hypothesis, but cannot prove it.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13f · Tests and tables](13f_tests_and_tables.ipynb). We tested one coefficient. What
# changes when there are many?
