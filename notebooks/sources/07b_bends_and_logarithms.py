# %% [markdown]
# # 07b · Bends and logarithms
#
# *Part 2 of 5. About 30 minutes.*
#
# **Where we are.** [Part 1](07_assumptions.ipynb) listed four assumptions about the errors. The
# first is **linearity**: the errors average zero for every kind of house. But the model of lesson
# 06 gave some houses a negative price. **Does our model have the wrong shape, and can we fix it?**
#
# By the end of this part you will be able to:
#
# - find a bend in a plot of residuals, and measure it;
# - explain what a logarithm does;
# - fit a model to the logarithm of the price, and read its coefficients.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
houses = lc.fit_ols(train[columns], train["price"])

# %% [markdown]
# ## Look for a bend
#
# To learn what to look for, we make up two tables. In the first, the truth is a straight line. In
# the second, it is a curve. We fit a straight line to both.

# %%
random = np.random.default_rng(7)
x, noise = random.uniform(1, 10, 200), random.normal(0, 2, 200)
straight = lc.fit_ols(x, 3 * x + noise)
bent = lc.fit_ols(x, 0.4 * x**2 + noise)

# %% [markdown]
# A model's predictions for its own training rows are called its **fitted values**. We plot the
# residuals against them. Then we cut the picture into vertical bands, and draw a line through the
# mean residual of each band.

# %%
# Draw: the residuals of the three fits, against their fitted values.
axes = plots.panels(3, height=3)
plots.residual_trend(straight, axes[0]).set_title("The straight table")
plots.residual_trend(bent, axes[1]).set_title("The bent table")
plots.residual_trend(houses, axes[2], money=True).set_title("Our houses")
plots.show(axes, "The residuals of our houses bend", alt="Level on the left; a U in the other two.")

# %% [markdown]
# On the left, the means stay near zero, so linearity holds. In the middle they make a U. The houses
# have the same shape.

# %%
lc.ask("07.read_the_u")

# %% [markdown]
# ### Measure the bend
#
# Give the model two extra columns, $\hat y^2$ and $\hat y^3$, which let it follow a curve. If there
# is a bend, they will remove a large share of the squared residuals. This is the idea of the
# **RESET** test. A fit keeps its input columns in `fit.X`.


# %%
def bend(fit):
    z = fit.fitted / fit.fitted.std()  # keeps the powers small
    more = fit.X.copy()
    more["square"], more["cube"] = z**2, z**3
    curved = lc.fit_ols(more, fit.fitted + fit.residuals)  # that sum is the target, y
    return 1 - np.sum(curved.residuals**2) / np.sum(fit.residuals**2)


print(f"straight {bend(straight):.1%}   bent {bend(bent):.1%}   houses {bend(houses):.1%}")

# %% [markdown]
# Even the straight table scores above zero, because extra columns always fit a little noise. So we
# need a p-value, as in part 1. We make many tables that are truly straight, and count how often
# they bend at least as much. `lc.curvature` finds the same p-value with a formula.

# %%
by_luck = []
for _ in range(300):
    by_luck.append(bend(lc.fit_ols(x, 3 * x + random.normal(0, 2, 200))))

for name, fit in {"straight": straight, "bent": bent}.items():
    share = np.mean(np.array(by_luck) >= bend(fit))
    print(f"{name}: by simulation {share:.2f}, by formula {lc.curvature(fit).p_value:.2f}")

# %% [markdown]
# Luck often makes a bend as large as the first one, and almost never one as large as the second.
# (0.00 means very small, and not exactly zero.) When the p-value is below 0.05, we say that the
# test **rejects** the assumption.
#
# ### Linear regression can follow a curve
#
# The word **"linear" is about the coefficients**, and not about the shape of the picture. In
# $b_0 + b_1 x^2$, the coefficient $b_1$ only multiplies a column, so this model is linear. We may
# calculate that column in any way that we like. ($b_0 + x^{b_1}$ is not linear.) Changing a column
# with a formula is called a **transform**.

# %%
on_square = lc.fit_ols(x**2, 0.4 * x**2 + noise)
print(f"bend with x: {bend(bent):.1%}   with x²: {bend(on_square):.1%}")

# %% [markdown]
# The square of the input suits a curve that gets steeper. For a curve that gets flatter, try the
# square root of the input, or its logarithm.

# %%
lc.ask("07.which_is_linear")

# %% [markdown]
# ## Logarithms
#
# A **logarithm** answers the question "to what power?" For example, $100 = 10^2$, so the logarithm
# of 100 is 2. The number 10 is called the **base**.
#
# | Number | 1 | 10 | 100 | 1,000 |
# |:--|--:|--:|--:|--:|
# | As a power | $10^0$ | $10^1$ | $10^2$ | $10^3$ |
# | Logarithm, base 10 | 0 | 1 | 2 | 3 |
#
# Each time the number is *multiplied* by 10, we *add* 1 to its logarithm. A logarithm turns
# multiplying into adding:
#
# $$\log(a \times b) = \log a + \log b$$
#
# Statistics uses the **natural logarithm**, whose base is about 2.718. The same rule holds. In code
# it is `np.log`, and `np.exp` turns a logarithm back into the number.

# %%
prices = np.array([100, 200, 400, 800, 1600])
print("logarithms:", np.log(prices).round(2))
print("and back:  ", np.exp(np.log(prices)).round())

# %%
# Draw: the logarithm's curve, and the prices of the training houses before and after it.
axes = plots.panels(3, height=3.2, width_ratios=[3, 2, 2])
grid = np.linspace(60, 1750, 200)
axes[0].plot(grid, np.log(grid), color=plots.MODEL)
axes[0].vlines(prices, 4, np.log(prices), plots.MUTED, ls="--", lw=1)
axes[0].hlines(np.log(prices), 0, prices, plots.MUTED, ls="--", lw=1)
axes[0].plot(prices, np.log(prices), "o", color=plots.DATA)
axes[0].set(xticks=prices[1:], yticks=np.log(prices).round(2), xlim=(0, 1750), ylim=(4, 7.6))
axes[0].set(title="The curve", xlabel="Price (thousands)", ylabel="Logarithm")
axes[0].grid(False)
thousands = train["price"] / 1000
for ax, values in zip(axes[1:], [thousands, np.log(thousands)], strict=True):
    ax.hist(values, bins=40, color=plots.DATA, alpha=0.6)
    ax.set_yticks([])
axes[1].set(title="Our prices", xlabel="Price (thousands)", ylabel="Sales")
axes[2].set(title="Their logarithms", xlabel="Logarithm of the price")
plots.show(axes, "A logarithm turns equal ratios into equal steps, and shortens a long tail")

# %% [markdown]
# On the left, each price is twice the one before. The gaps between the prices grow, but every step
# in the logarithm is the same: 0.69. **Equal ratios become equal steps.** So a logarithm pulls
# large values together. On the right, the long tail of expensive houses has almost gone.
#
# Only positive numbers have a logarithm, because no power of the base gives 0 or less. (The
# optional [mathematics primer](00e_mathematics_primer.ipynb) has more practice.)

# %%
lc.ask("07.log_of_eight_times")

# %% [markdown]
# ## A model of the log price
#
# A better grade probably does not add the same number of dollars to a small house and to a huge
# one. It is more likely to add the same *percentage*. A percentage multiplies the price, so it adds
# to the logarithm. And a linear model is good at adding.
#
# So we predict the logarithm of the price, or **log price**. We try the area in two ways: as it is,
# and as a logarithm too.


# %%
def with_log_area(rows):
    table = rows[columns].copy()
    table["sqft_living"] = np.log(rows["sqft_living"])
    return table


plain_area = lc.fit_ols(train[columns], np.log(train["price"]))
logs = lc.fit_ols(with_log_area(train), np.log(train["price"]))
print(f"bend with area: {bend(plain_area):.1%}   with log area: {bend(logs):.1%}")

# %% [markdown]
# The bend was 22.7% in dollars, and now it has almost gone. Log area is a little
# straighter, so we keep it. We will call `logs` the **log model**, and `houses` the **dollar
# model**. (They do not estimate quite the same thing. Part 3 shows the difference.) With several
# inputs, also plot the residuals against each one. Part 5 finds a bend there, which this measure
# misses.
#
# Notice that we have just used the data to choose a model. Part 1 showed that the usual intervals
# do not allow for that. One choice between two similar models does much less harm than a search
# through 20 columns. But we should report it, and we will judge the model on the test sales, which
# played no part in it.
#
# ### Reading its coefficients
#
# Adding $b$ to the log price multiplies the price by $\exp(b)$. ($\exp$ is `np.exp`. The logarithm
# of $\exp(b)$ is $b$, so by our rule, $\log(\text{price} \times \exp(b)) = \log \text{price} + b$.)
# For example, $\exp(0.69) = 2$. A small $b$ is close to a percentage: $\exp(0.05) = 1.051$, which
# is about 5% more.
#
# The area is a logarithm too. 10% more area is $\text{area} \times 1.1$, and its logarithm is
# $\log \text{area} + \log 1.1$. So it adds $\log 1.1$ to that column, and $b \times \log 1.1$ to
# the log price.

# %%
b = logs.params
print(f"one more grade: b is {b['grade']:.2f}, price × {np.exp(b['grade']):.2f}")
print(f"10% more area:  price × {np.exp(b['sqft_living'] * np.log(1.1)):.2f}")

# %% [markdown]
# With the other columns held fixed, one more grade goes with a price that is about 20% higher. That
# is \$60,000 on a house of \$300,000, and \$200,000 on a house of a million. The dollar model had
# to give both houses the same step.
#
# **Your turn.** One house has a `view` of 0. Another has a `view` of 4, and is the same in the
# other columns. By what number does the log model multiply the price? Use `b`.

# %%
view_multiplier = ...
lc.check("07.view_multiplier", view_multiplier)

# %% [markdown]
# ## Recap
#
# - Plot the residuals against the **fitted values**. A curve in their means shows that linearity
#   fails, so the predictions are too high for some houses and too low for others.
# - A **transform**, such as a square or a logarithm, lets a linear model follow a curve.
# - A **logarithm** turns equal ratios into equal steps. `np.exp` reverses it.
# - In a model of the log price, a coefficient $b$ multiplies the price by $\exp(b)$.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [07c · Unequal spread](07c_unequal_spread.ipynb). Are our misses the same size for cheap
# and expensive houses?
