# %% [markdown]
# # 11 · Uncertainty
#
# Your friend is about to put her house on the market, and wants a range that she can plan around.
# **Can we give her one that holds nine times in ten, and show that it does?**
#
# We are unsure of two things. Our line came from one set of sales, and others would have given
# another line. And even the best line misses each house. We take them in that order.
#
# By the end of this lesson you will be able to:
#
# - find a standard error by formula and by the bootstrap, and read t and F tests;
# - tell a confidence interval from a prediction interval;
# - build ranges for prices, and measure how often they hold, and for whom.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
area, price = train["sqft_living"].to_numpy(), train["price"].to_numpy()

# %% [markdown]
# ## Other sales, another line
#
# Make up a market that obeys all four assumptions of lesson 07, with a true slope of \$250 a square
# foot. Take 100 houses, and let them sell 1,000 times over, with fresh luck each time.

# %%
random, hundred = np.random.default_rng(11), area[:100]
luck = random.normal(0, 100_000, size=(1000, 100))
fits = [lc.fit_ols(hundred, 100_000 + 250 * hundred + errors) for errors in luck]
slopes = np.array([fit.params["x"] for fit in fits])
print(f"mean slope {slopes.mean():.1f}   standard deviation {slopes.std():.1f}")

# %%
left, right = plots.panels(2, height=3.2)
for fit in fits[:40]:
    plots.line(fit.params["x"], fit.params["intercept"], left, span=(500, 5000), lw=0.6, alpha=0.5)
plots.name_axes(left, "Living area (sq ft)", "Price ($)").set_title("The first 40 lines")
plots.histogram(slopes, right, color=plots.MODEL, bins=30, counting="Samples")
plots.name_axes(right, "Slope ($ a sq ft)").set_title("All 1,000 slopes")
plots.show(left, "The slopes scatter in a bell around the true 250")

# %% [markdown]
# The fits are right on average, yet each is a little off. This is **sampling variation**. The
# standard deviation of an estimate over repeated samples is the **standard error**, or SE, that we
# met in lesson 07.
#
# ## The standard error from one sample
#
# Life gives us only one sample, but that is enough. Lesson 03's slope can be rewritten as a
# weighted sum of the prices:
#
# $$m = \sum w_i\, y_i \qquad \text{where} \qquad w_i = \frac{x_i - \bar x}{S_{xx}}$$
#
# and $S_{xx} = \sum (x_i - \bar x)^2$. Each price brings its error with it. Multiplying an error by
# $w_i$ multiplies its variance by $w_i^2$, and the variances of *independent* errors add up. If
# they all have the *same* variance, which we estimate by $s^2$, then the slope's is about
# $s^2 \sum w_i^2 = s^2 / S_{xx}$. Take the root:
#
# $$\text{SE} = \frac{s}{\sqrt{S_{xx}}} \qquad \text{where} \qquad s^2 = \frac{\sum e_i^2}{n - 2}$$
#
# The divisor counts the **degrees of freedom**: rows minus parameters. For the five points below,
# the residuals $e_i$ are −0.8, 0.6, 1, −0.6 and −0.2. So $s^2 = 2.4/3 = 0.8$, and with
# $S_{xx} = 10$ the SE is $\sqrt{0.08}$.

# %%
x, y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])
tiny, dx = lc.fit_ols(x, y), x - x.mean()
s = np.sqrt(np.sum(tiny.residuals**2) / (len(x) - 2))
se = s / np.sqrt(np.sum(dx**2))
print(f"by hand: {se:.4f}   helper: {tiny.stderr['x']:.4f}")
print("from single samples of our market:", np.round([fit.stderr["x"] for fit in fits[:4]], 1))

# %% [markdown]
# Each sample alone comes close to the spread that took us a thousand to see. Less noise, more
# varied houses or more rows will shrink it. But mind the root: **halving a standard error takes
# four times the rows.**
#
# ## Intervals and tests
#
# A 95% **confidence interval** is $m \pm t^* \times \text{SE}$. The multiplier $t^*$ comes from
# **Student's t distribution**, a bell whose heavier tails allow for $s$ being only an estimate. It
# is 1.96 with very many rows, and larger with few.
#
# The **t test** asks whether the true slope could be zero. Its statistic, $t = m / \text{SE}$,
# counts the standard errors between zero and our slope. Its p-value is the share of that bell which
# lies at least as far out, on either side.

# %%
m, t_star = tiny.params["x"], stats.t.ppf(0.975, df=3)  # leaves 2.5% in each tail
print(f"t* {t_star:.2f}   interval {m - t_star * se:.3f} to {m + t_star * se:.3f}")
print(f"t  {m / se:.2f}   p-value {2 * stats.t.sf(abs(m / se), df=3):.3f}")
tiny.summary().round(3)

# %% [markdown]
# If the true slope were zero and the assumptions held, 12% of samples would give a $t$ at least
# this far from zero. The interval agrees: it includes zero exactly when the p-value is above 0.05.
#
# Four readings are tempting, and all four are wrong.
#
# - *"There is a 12% chance that the slope is zero."* The p-value supposes a zero slope, so it
#   cannot also give the chance of one.
# - *"Not significant, so there is no effect."* The interval allows a slope of 1.4 as well.
# - *"A tiny p-value means a large effect."* With enough rows, a trifle gets one too.
# - *"The truth has a 95% chance of lying between −0.3 and 1.5."* The 95% describes the method, over
#   many samples. This one interval caught the truth or did not.
#
# ### Many columns: the F test
#
# A column of pure noise comes out significant one time in twenty. So offer a model twenty of them.

# %%
junk = lc.fit_ols(random.normal(size=(100, 20)), random.normal(size=100))
print("smallest p-values:", np.sort(junk.summary()["p"].drop("intercept"))[:3].round(3))

# %% [markdown]
# Report only the winner, and you have a discovery made of nothing. The **F test** asks a single
# question: could the slopes of *all* $p$ columns be zero? It compares the squared error removed for
# each column with the squared error left for each degree of freedom. Luck alone gives about 1.
#
# $$F = \frac{R^2 / p}{(1 - R^2) / (n - p - 1)}$$

# %%
F = (junk.r2 / 20) / ((1 - junk.r2) / (100 - 20 - 1))
print(f"by hand: {F:.4f}   {lc.f_test(junk)}")

# %% [markdown]
# It finds nothing that luck would not explain. (When it does reject, it says only that the columns
# beat the mean, and not that the model is good.)
#
# ### Try it: draw samples
#
# An interval makes a promise that we can check. The share of intervals that catch their target is
# called their **coverage**. "Real sales" treats our training sales as a whole market, whose own
# best line is the truth. Press Play to draw the samples one by one, with robust errors off.
#
# **Predict.** With real sales, will 95% intervals catch the true slope 95 times in 100? If not,
# will larger samples mend them?

# %%
lc.experiments.draw_samples()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# No, and no. With samples of 100, the pipe catches 98 of 100, which is within luck of 95. The cone
# catches 77, and real sales 65. With samples of 6,400, real sales catch just 44. The intervals
# shrink along with the scatter, so they stay too narrow.
#
# Robust errors, which we build below, raise that 44 to 91. They are no cure for small samples: with
# 25 real sales they catch 77. Such a sample seldom holds a mansion, and cannot know what it lacks.
#
# </details>
#
# ## The bootstrap
#
# For real prices, then, the formula is wrong. We would like to measure the scatter directly, but
# have no market to draw fresh samples from. The **bootstrap** lets our sample stand in for one.
# Draw $n$ of its $n$ rows **with replacement**, so that some come twice and some not at all. Fit
# again, and repeat. The standard deviation of those slopes estimates the standard error.


# %%
def slope_of(rows):
    return lc.fit_ols(area[rows], price[rows]).params["x"]  # each area keeps its own price


n, line = len(train), lc.fit_ols(area, price)
print("one resample of five rows:", np.sort(random.choice(5, 5, replace=True)))
boot = np.array([slope_of(random.choice(n, n, replace=True)) for _ in range(1000)])
shuffled = np.array([slope_of(random.choice(n, n, replace=False)) for _ in range(20)])

# %%
print(f"slope {line.params['x']:.1f}   SE by formula {line.stderr['x']:.1f}")
print(f"bootstrap SE {boot.std(ddof=1):.1f}   without replacement {shuffled.std(ddof=1):.1f}")
print("middle 95% of the bootstrap slopes:", np.quantile(boot, [0.025, 0.975]).round())

# %% [markdown]
# The slope is about three times as uncertain as the formula claims. The middle 95% of the bootstrap
# slopes make an approximate confidence interval. (Forget the replacement, and you only shuffle the
# same rows: every slope is the same.)
#
# ## Robust standard errors
#
# What did the formula get wrong? It gave every row the same variance, $s^2$. But the weights $w_i$
# are largest for houses far from the average size, and in lesson 07's cone the largest houses are
# also the noisiest. **The rows with the most say have the most noise.** (If they had the least, the
# formula would be too cautious.) The bend that our line ignores adds to their misses.
#
# So let each row speak for its own variance. A row pulls the line towards itself and hides part of
# its miss, so divide its residual by $1 - h_i$, where $h_i$ is its leverage. That gives the miss of
# a line fitted without it. The result is the **robust standard error** known as **HC3**:
#
# $$\text{SE}_\text{HC3} = \sqrt{\sum w_i^2 \left(\frac{e_i}{1 - h_i}\right)^2}$$

# %%
w = (area - area.mean()) / np.sum((area - area.mean()) ** 2)
terms = (w * line.residuals / (1 - line.leverage)) ** 2
print(f"by hand: {np.sqrt(terms.sum()):.2f}   helper: {line.robust_stderr['x']:.2f}")
big = area >= 4000
share = terms[big].sum() / terms.sum()
print(f"houses of 4,000 sq ft or more: {big.mean():.0%} of the rows, {share:.0%} of the variance")

# %%
ax = plots.histogram(boot, plots.panels(height=3.2), color=plots.MUTED, bins=40, counting="")
for name, robust, color in [("Usual", False, plots.OTHER), ("HC3", True, plots.MODEL)]:
    ends, height = line.summary(robust).loc["x", ["95% low", "95% high"]].values, ax.get_ylim()[1]
    plots.label(ax, name, (ends[1], height), color).plot(ends, [height, height], "|-", color=color)
plots.name_axes(ax, "Slope ($ a sq ft)", "Resamples")
plots.show(ax, "The robust 95% interval matches the bootstrap; the usual one is too narrow")

# %% [markdown]
# Two quite different methods agree, on about \$7 a square foot. Nearly all of that doubt comes from
# the few largest houses. The slope itself has not changed, only our confidence in it.
# `line.summary(robust=True)` gives the whole table of tests and intervals with HC3.
#
# Both methods still assume **independent** rows, and lesson 07 found that neighbours share errors.
# To allow for that, resample whole zip codes.

# %%
places = list(train.groupby("zipcode").indices.values())  # the row numbers in each zip code
draws = random.integers(len(places), size=(300, len(places)))
by_place = [slope_of(np.concatenate([places[j] for j in draw])) for draw in draws]
print(f"resampling {len(places)} zip codes: SE {np.std(by_place, ddof=1):.0f}")

# %% [markdown]
# That is larger again, and it answers a wider question: what if we had seen other *neighbourhoods*,
# and not just other sales in these? A standard error counts only the luck that you tell it about.
#
# ## The average house, or this house?
#
# Now for prices. At a given size $x$ there are two things to be unsure of. A **confidence
# interval** is for the *mean* price of all such houses, which is the height of the true line. A
# **prediction interval** is for the price of *one* of them, so it must add that house's own luck:
#
# $$\text{confidence: } \hat y \pm t^* s \sqrt{h} \qquad\quad
#   \text{prediction: } \hat y \pm t^* s \sqrt{1 + h}$$
#
# Here $h = 1/n + (x - \bar x)^2 / S_{xx}$ is the leverage formula, applied to the new house. In the
# middle of our five points, $\hat y = 4$ and $h = 1/5$. From here on we ask for 90%.

# %%
for kind, under_root in [("confidence", 1 / 5), ("prediction", 1 + 1 / 5)]:
    margin = stats.t.ppf(0.95, df=3) * s * np.sqrt(under_root)
    helper = tiny.intervals(3, level=0.9, kind=kind).loc[0]
    print(f"{kind}: 4 ± {margin:.2f}   helper: {helper['low']:.2f} to {helper['high']:.2f}")

# %%
sample, grid = fits[0], np.linspace(700, 5500)
ax = plots.scatter(hundred, sample.fitted + sample.residuals)
for kind, color in [("prediction", plots.OTHER), ("confidence", plots.MODEL)]:
    band = sample.intervals(grid, kind=kind)
    ax.fill_between(grid, band["low"], band["high"], color=color, alpha=0.25, lw=0)
    plots.label(ax, f"90% {kind}", (grid[-1], band["high"].iloc[-1]), color, (4, -1))
plots.name_axes(ax, "Living area (sq ft)", "Price ($)")
plots.show(ax, "In the made-up market, we know the line far better than any one price")

# %% [markdown]
# Most sales fall outside the narrow band, which never promised to hold them. More rows shrink $h$
# towards zero, and that band with it. But the 1 under the other root stays. Your friend is selling
# one house, so she needs a prediction interval.
#
# ## Does the textbook interval hold?
#
# Take lesson 06's eight columns, and count how many test sales land inside their 90% prediction
# intervals: overall, and by size.

# %%
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
textbook = lc.fit_ols(train[columns], train["price"]).intervals(test, level=0.9)
edges = [0, 1000, 1500, 2000, 3000, 4000, np.inf]
sizes = ["Under 1,000", "1,000–1,499", "1,500–1,999", "2,000–2,999", "3,000–3,999", "4,000 or more"]


def size_of(rows):
    return pd.cut(rows["sqft_living"], edges, right=False, labels=sizes)


# %%
def coverage(ranges):
    inside = test["price"].between(ranges["low"], ranges["high"])
    by_size = inside.groupby(size_of(test), observed=True).mean()
    return pd.Series({"All sizes": inside.mean(), **by_size})


print(coverage(textbook).map("{:.1%}".format).to_string())
print(f"intervals that start below $0: {(textbook['low'] < 0).mean():.0%}")

# %% [markdown]
# Overall it looks more than safe. But it offers every house nearly the same margin. That is too
# wide for small houses, and a quarter of all the ranges start below zero. For the largest houses,
# "nine times in ten" turns out to mean six. Robust errors cannot help: they mend our doubt about
# the line, and the trouble here is each house's own luck.
#
# ## Conformal intervals: measure the misses
#
# We can stop assuming a shape for the errors, and look at them. A **split conformal interval**
# takes three steps.
#
# 1. Split the *training* rows again. Fit on one part, and keep the other for **calibration**.
# 2. Give each of the $n$ calibration rows a **score** for how badly the model missed it.
# 3. Let $q$ be the $k$-th smallest score, where $k = 0.9\,(n + 1)$, rounded up. A new house's
#    interval holds every price that would score $q$ or less.
#
# Say that nine misses are 5, 10, 15, 20, 30, 40, 55, 70 and 120 thousand dollars. A tenth house,
# drawn in the same way, is as likely as any of them to be the worst of the ten. So nine times in
# ten it is *not* the worst, and $\hat y \pm 120$ holds. That is $k = 0.9 \times 10 = 9$: the $+1$
# counts the new house.
#
# The argument works for any model, so long as it was not fitted on the calibration rows: that would
# make their misses too small. So we split by `id` again, to keep a house that sold twice on one
# side, and fit lesson 07's log model.


# %%
def with_logs(rows):
    return rows[columns].assign(sqft_living=np.log(rows["sqft_living"]))


fitting, calibration = lc.split(train, by="id", seed=1)
model = lc.fit_ols(with_logs(fitting), np.log(fitting["price"]))
known, guess = (np.exp(model.predict(with_logs(rows))) for rows in (calibration, test))
print(f"{len(fitting):,} sales to fit, {len(calibration):,} to calibrate, {len(test):,} to test")

# %% [markdown]
# Misses grow with the price, so we score by *ratio*: the larger of $y / \hat y$ and $\hat y / y$.
# The interval then runs from $\hat y / q$ to $\hat y \times q$. It widens with the price, and
# never goes below zero.

# %%
sold = calibration["price"]
scores = np.maximum(sold / known, known / sold)
k = int(np.ceil(0.9 * (len(scores) + 1)))
q = np.sort(scores)[k - 1]  # Python counts from 0
one_ratio = lc.conformal_intervals(sold, known, guess, level=0.9)
print(f"k = {k:,}   q = {q:.2f}   helper agrees: {np.allclose(one_ratio['high'], guess * q)}")

# %% [markdown]
# The guarantee is at least 90% *on average*, over houses and over calibration sets. It says nothing
# about any one kind of house. To have it for each size, calibrate each size on its own.

# %%
parts = []
for size in sizes:
    old, new = size_of(calibration) == size, size_of(test) == size
    parts.append(lc.conformal_intervals(sold[old], known[old], guess[new], level=0.9))
by_size = pd.concat(parts).loc[test.index]

# %%
methods = {"Textbook, in dollars": textbook, "One ratio": one_ratio, "Ratio by size": by_size}
axes = plots.panels(3, height=3.2, sharey=True, sharex=True)
for ax, (name, ranges) in zip(axes, methods.items(), strict=True):
    plots.bars(100 * coverage(ranges), ax, "Test coverage (%)", [plots.MODEL] + [plots.DATA] * 6, 0)
    ax.axvspan(0, 90, color=plots.MUTED, alpha=0.25, lw=0, zorder=0)
    ax.set(title=name, xticks=[0, 45, 90], xlim=(0, 115))
axes[0].set_ylabel("Living area (sq ft)")
plots.show(axes, "Only a ratio for each size comes near 90% (grey) for all of them")

# %%
width = {name: (ranges["high"] - ranges["low"]).median() for name, ranges in methods.items()}
for name, ranges in methods.items():
    overall = coverage(ranges)["All sizes"]
    print(f"{name:20}  covers {overall:.1%}   median width {lc.dollars(width[name], short=True)}")
print("test sales of 4,000 sq ft or more:", (size_of(test) == sizes[-1]).sum())

# %% [markdown]
# One ratio keeps its promise overall, but still lets down the largest and the smallest houses,
# which are harder to price even in percentages. A ratio for each size brings every group within
# about two points of 90%. Expect no closer: with some 200 sales, luck alone moves a coverage by
# that much. Always read **width** beside coverage, since "between nothing and a billion"
# covers everything. Our typical range is little more than half as wide as the textbook's, partly
# because the log model is the better one.
#
# All of this needs new sales to be drawn like the calibration sales. It promises nothing for
# another county, or for next year's prices.
#
# ### Try it: who is covered?
#
# "One margin" is the conformal interval whose score is the miss in dollars. The helper makes it
# with `scale="difference"`.
#
# **Predict.** Its guarantee is as good as that of the ratio. Will it serve the largest houses
# better than the textbook interval does?

# %%
lc.experiments.coverage_by_size()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Worse. It covers 90.7% overall, just as promised, and only 45% of the largest houses. The many
# small houses make up the average. Raising the level to 99% brings the largest to 86%, with ranges
# a million and a half dollars wide for everybody. Calibration makes the average right. The choice
# of score and of groups decides who bears the failures.
#
# </details>
#
# ## Your friend's range
#
# We fill in her bathrooms with the median, as lesson 10 did, and calibrate on houses of her size.

# %%
bathrooms = train["bathrooms"].median()
house = pd.DataFrame([[2347, 4, bathrooms, 9, 0, 0, 1985, 47.685]], columns=columns)
alike = size_of(calibration) == size_of(house).item()
worth = np.exp(model.predict(with_logs(house)))
lc.conformal_intervals(sold[alike], known[alike], worth).map(lc.dollars, short=True)

# %% [markdown]
# So we tell her: **between \$470,000 and \$1.08 million, by a method that held for nine in ten test
# houses of her size.** Lesson 10's range was narrower, but it came from another model, aimed at
# only four in five, and was never checked on fresh sales. If this one seems wide, that is how
# little eight columns know. To narrow it we need a better model.
#
# ## The scoreboard

# %%
board = lc.scoreboard(11, {"Lesson 07's model, on fewer rows": guess})
plots.show(plots.scoreboard(board), "Giving up rows for calibration cost lesson 07's model little")

# %% [markdown]
# Fitted on 70% of the training sales, the log model scores almost what it did on all of them, and
# now it comes with a range.
#
# ## Recap
#
# - A **standard error** says how much an estimate varies from sample to sample.
# - A **t test** asks whether one coefficient could be zero, and the **F test** whether all the
#   slopes could. Neither gives the chance that they are.
# - With a cone, use **HC3** or the **bootstrap**. Both need independent rows, and plenty of them.
# - A **confidence interval** is for a coefficient or a mean. A **prediction interval** is for one
#   house.
# - **Conformal intervals** come from misses on rows set aside. Check their **coverage** on test
#   rows, overall and group by group.
#
# **Practise:** [the exercises for this lesson](exercises/11_uncertainty.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [12 · Overfitting](12_overfitting.ipynb), where we let a model bend, and learn when to
# stop it.
