# %% [markdown]
# # 07 · Assumptions
#
# The model of lesson 06 will price any house. A seller's next question is "give or take how much?"
# **Can we trust the model equally for a cottage and for a mansion?**
#
# Least squares gives an answer however badly a line suits the data, and gives no warning. To find
# out, we have to question the residuals.
#
# By the end of this lesson you will be able to:
#
# - check the four assumptions of regression, and find the rows that steer a fit;
# - read a p-value, and tell a fault that is real from one that matters;
# - mend a model with logarithms.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import linreg_course as lc
from linreg_course import plots
from linreg_course.anscombe import QUARTET

sales = lc.load_housing()
train, test = lc.split(sales, by="id")

# %%
columns = ["sqft_living", "bedrooms", "bathrooms", "grade", "waterfront", "view", "yr_built", "lat"]
houses = lc.fit_ols(train[columns], train["price"])

# %% [markdown]
# ## What we have been assuming
#
# Regression pictures each price as a formula plus luck:
#
# $$y_i = b_0 + b_1 x_{i1} + \dots + b_p x_{ip} + \varepsilon_i$$
#
# Here the $b$s are the true coefficients, which we can only estimate, and the luck $\varepsilon_i$
# ("epsilon") is the **error**. We never see the errors, but the residuals $e_i$ stand in for them.
# The classical assumptions are that the errors:
#
# 1. average zero for every kind of house (**linearity**);
# 2. have the same spread for every kind of house (**constant variance**);
# 3. follow a bell-shaped curve (**normality**);
# 4. say nothing about one another (**independence**).
#
# The first makes the predictions right on average. The others support the "give or take". Other
# sales would have given other coefficients, and a coefficient's **standard error** estimates how
# much it would vary. About two standard errors either side make a **95% interval**: a range built
# so as to catch the true value in 95% of samples.
#
# To learn the signs, we make up three tables whose truth we know.

# %%
random = np.random.default_rng(7)
x, noise = random.uniform(1, 10, 200), random.normal(size=200)
sound = lc.fit_ols(x, 3 * x + 2 * noise)
bent = lc.fit_ols(x, 0.4 * x**2 + 2 * noise)
cone = lc.fit_ols(x, 3 * x + 0.5 * x * noise)

# %% [markdown]
# ## 1. Linearity
#
# Plot the residuals against the predictions, which on the training rows are called the **fitted
# values**. Then cut the picture into upright bands, and join up the mean residual of each.

# %%
axes = plots.panels(3, height=3)
plots.residual_trend(sound, axes[0]).set_title("Holds")
plots.residual_trend(bent, axes[1]).set_title("Fails")
plots.residual_trend(houses, axes[2], money=True).set_title("Our houses")
plots.show(axes, "Our residuals bend", alt="Level for the sound table; a U for the other two.")

# %% [markdown]
# On the left the means hug zero. In the middle they make a U: the line is too low at both ends and
# too high between. The houses do the same, and some are even given a negative price.
#
# To measure a bend, offer the model $\hat y^2$ and $\hat y^3$ as extra columns, and see what share
# of its squared error they remove. This is Ramsey's **RESET** test.


# %%
def bend(fit):
    y, z = fit.fitted + fit.residuals, fit.fitted / fit.fitted.std()
    curved = lc.fit_ols(fit.X.assign(square=z**2, cube=z**3), y)
    return 1 - np.sum(curved.residuals**2) / np.sum(fit.residuals**2)


print(f"sound {bend(sound):.1%}   bent {bend(bent):.1%}   houses {bend(houses):.1%}")

# %% [markdown]
# ### Could it be luck? The p-value
#
# Even the sound table scores above zero, because extra columns always fit a little noise. How much
# can luck do? Make many tables that are truly straight, and count how often they bend as much.

# %%
by_luck = np.array([bend(lc.fit_ols(x, 3 * x + 2 * random.normal(size=200))) for _ in range(400)])
for name, fit in [("sound", sound), ("bent ", bent)]:
    print(f"{name}  matched by luck: {np.mean(by_luck >= bend(fit)):.2f}   {lc.curvature(fit)}")

# %% [markdown]
# That share is a **p-value**: *if the assumption held, how often would we see a pattern at least
# this strong?* (It has nothing to do with $p$, the number of columns.) `lc.curvature` gets nearly
# the same answer from a formula. Luck often matches the sound table, and never once matched the
# bent one. (A p-value printed as 0.0000 is tiny, not zero.)
#
# When the p-value is small, commonly below 0.05 or 0.01, we say that the test **rejects** the
# assumption, or is *significant*. It is not the probability that the assumption is true. Nor does a
# large one prove anything: there may be too few rows to show the fault.
#
# ### The remedy: squares, roots and logarithms
#
# It is tempting to conclude that a curve needs something other than linear regression. But
# **"linear" refers to the parameters**. In $b_0 + b_1 x^2$ each parameter just multiplies a column,
# and we may make that column however we like. (In $b_0 + x^{b_1}$ one does not, and that model is
# not linear.)

# %%
y = 0.4 * x**2 + 2 * noise
for name, column in [("x ", x), ("x²", x**2)]:
    fit = lc.fit_ols(column, y)
    print(f"on {name}  RMSE {lc.rmse(y, fit.fitted):.2f}   bend {bend(fit):.1%}")

# %% [markdown]
# A square suits a curve that steepens. For one that flattens, try the square root or, stronger
# still, the **logarithm**. A logarithm asks "to what power?" Since $100 = 10^2$ and
# $1{,}000 = 10^3$, their logarithms to base 10 are 2 and 3: multiplying by ten has become adding
# one. We use the *natural* logarithm `np.log`, whose base is about 2.718, and `np.exp` undoes it.

# %%
prices = np.array([100_000, 200_000, 400_000, 800_000])
print("logs: ", np.log(prices).round(2), "  steps:", np.diff(np.log(prices)).round(2))
print("back: ", np.exp(np.log(prices)).round())
print(f"a rise of 5% adds {np.log(1.05):.3f}")

# %% [markdown]
# Every doubling adds the same 0.69, because $\log(ab) = \log a + \log b$. **Equal ratios become
# equal steps**, and a small step reads as a percentage: 0.05 is about 5%. Only positive numbers
# have a logarithm.
#
# ## 2. Constant variance
#
# The residuals should form a **pipe**, as wide at one end as at the other. The usual failure is a
# **cone**. (Books say *homoscedastic* and *heteroscedastic*.) Dropping their signs, as in the lower
# row, turns width into height, which is easier to judge.

# %%
axes = plots.panels(3, 2, height=5, sharex="col")
fits = {"Holds: a pipe": sound, "Fails: a cone": cone, "Our houses": houses}
for (top, bottom), (name, fit) in zip(axes.T, fits.items(), strict=True):
    plots.residual_trend(fit, top, money=fit is houses).set(title=name, xlabel="")
    plots.residual_spread(fit, bottom, money=fit is houses)
plots.show(axes, "The dearer the house, the larger the miss")

# %% [markdown]
# The **Breusch-Pagan** test asks whether the columns can predict the *size* of a miss. Fit $e^2$ on
# them. In a pipe, that fit's R² will be near zero. The statistic is $n R^2$, and luck alone makes
# it about as large as the number of columns. The test looks for a steady widening, so it can miss a
# bow tie that the plot would show.

# %%
print(f"by hand: {len(train) * lc.fit_ols(houses.X, houses.residuals**2).r2:.4f}")
for name, fit in [("houses", houses), ("pipe  ", sound), ("cone  ", cone)]:
    print(name, lc.breusch_pagan(fit))

# %% [markdown]
# The **spread ratio** gives the size of the fault: misses are three times as large in the quarter
# of the houses predicted to be noisiest as in the quietest quarter. A cone alone does not push the
# coefficients up or down. But no single "give or take" can suit every house, and the usual standard
# errors become unreliable. (So-called *robust* standard errors mend the second fault.)
#
# ### Try it: choose a transform
#
# Go back to one column, price on area, which has both a bend and a cone. You may transform either
# side.
#
# **Predict.** Can a transform of the area alone remove the bend? Can it remove the cone?

# %%
lc.experiments.choose_a_transform()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The bend, yes: squaring the area takes it from 12.2% to 0.0%. But whatever you do to the area, the
# spread ratio stays above 2.7. Transforming $x$ only slides the dots sideways, so houses of one
# size stay as far apart in price as they were.
#
# Transforming $y$ squeezes the dear houses together. The root brings the ratio to 1.70, and the
# logarithm to 1.02, with a bend of 0.4%. So choose $y$ to even out the spread, and then $x$ to
# straighten what is left.
#
# </details>
#
# A miss that grows with the price suggests that we are wrong by a *percentage*, and logarithms turn
# percentages into equal steps. So let us predict the logarithm of the price from all eight columns.
# The best form for the area depends on the other columns, so we try it both ways.


# %%
def with_logs(rows):
    return rows[columns].assign(sqft_living=np.log(rows["sqft_living"]))


plain = lc.fit_ols(train[columns], np.log(train["price"]))
logs = lc.fit_ols(with_logs(train), np.log(train["price"]))
print(f"bend with area {bend(plain):.1%}, with log area {bend(logs):.1%}")
print(lc.breusch_pagan(logs))

# %% [markdown]
# In this company the logarithm of the area is the straighter, so we keep it. The spread ratio has
# fallen to 1.42. What does that buy? Promise every seller "give or take two RMSEs",
# which should hold about 95% of the time, and count how often each model keeps its word on the
# training sales. `pd.qcut` sorts the houses into groups of equal size, here by fitted price.

# %%
kept = pd.DataFrame()
for name, fit in [("dollar model", houses), ("log model", logs)]:
    margin = 2 * np.std(fit.residuals)
    print(f"{name}: give or take {margin:,.2f}")
    fifth = pd.qcut(fit.fitted, 5, labels=["cheapest", "second", "middle", "fourth", "dearest"])
    kept[name] = (fit.residuals.abs() < margin).groupby(fifth).mean()
kept.map("{:.1%}".format)

# %% [markdown]
# The dollar model's margin is needlessly wide for four fifths of the houses, and yet fails about
# one in seven of the dearest. The log model's margin is a ratio, so in dollars it grows with the
# price. It holds between 92% and 97% of the time in every group.
#
# The coefficients now *multiply* the price. Adding $b$ to its logarithm multiplies it by $\exp(b)$.
# Where the column is a logarithm too, 10% more multiplies the price by $1.1^b$.

# %%
b = logs.params
print(f"one more grade: price × {np.exp(b['grade']):.2f}")
print(f"10% more area:  price × {1.1 ** b['sqft_living']:.2f}")

# %% [markdown]
# With the other columns fixed, a grade goes with about 20% more: \$60,000 on a \$300,000 house, and
# \$200,000 on one of a million. The dollar model had to give both the same step, which is one
# reason why it bent.
#
# ## 3. Normal errors
#
# Many small, unrelated pieces of luck add up to a bell shape, the **normal curve**. It puts about
# 95% of values within two standard deviations of the mean, which is where our "two" came from. The
# assumption is about the errors: the columns and the prices may have any shape.
#
# A histogram shows the middle well and hides the tails. A **Q-Q plot** (quantile against quantile)
# shows the tails. Standardise the residuals and sort them. If there are five, they stand for the
# points 10%, 30%, 50%, 70% and 90% of the way through the data, so plot them against the values
# that lie that far through a normal curve:

# %%
stats.norm.ppf([0.1, 0.3, 0.5, 0.7, 0.9]).round(2)

# %%
axes = plots.panels(3, 2, height=5)
fits = {"Holds": sound, "Dollar model": houses, "Log model": logs}
for (top, bottom), (name, fit) in zip(axes.T, fits.items(), strict=True):
    plots.bell_histogram(fit.residuals, top).set_title(name)
    plots.qq_plot(fit.residuals, bottom)
plots.show(axes, "Logarithms tame the long tail", alt="Only the dollar model strays far.")

# %% [markdown]
# Normal residuals follow the diagonal. The dollar model's leave it at both ends, and reach about 20
# standard deviations where a normal curve would stop near 4.
#
# Two numbers describe the shape of standardised residuals $z$. The **skewness** $S$, the mean of
# $z^3$, is positive when the right tail is the longer. The **excess kurtosis** $K$, the mean of
# $z^4$ less 3, is positive when the tails are heavy. Both are 0 for a normal curve, and the
# **Jarque-Bera** test combines them:
#
# $$JB = n \left( \frac{S^2}{6} + \frac{K^2}{24} \right)$$

# %%
z = houses.residuals / np.std(houses.residuals)  # their mean is already zero
S, K = np.mean(z**3), np.mean(z**4) - 3
print(f"by hand: S {S:.2f}   K {K:.2f}   JB {len(z) * (S**2 / 6 + K**2 / 24):,.0f}")
for name, fit in [("dollars", houses), ("logs   ", logs)]:
    shape = lc.jarque_bera(fit.residuals)
    print(f"{name}: S {shape.skewness:.2f}   K {shape.excess_kurtosis:.2f}", end="   ")
    print(f"JB {shape.statistic:,.0f}   p-value {shape.p_value:.4f}")

# %% [markdown]
# ### A range is not a shape
#
# "Most residuals lie in a narrow range, so they are normal" is a common argument. Try it on
# residuals that come in two clumps, with no bell at all.

# %%
clumps = np.where(noise > 0, 1, -1) + 0.1 * noise
for name, e in [("bell  ", noise), ("clumps", clumps)]:
    inside = np.mean(np.abs(e) < 2 * e.std())
    print(f"{name}  within two deviations: {inside:.0%}   p-value {lc.jarque_bera(e).p_value:.3f}")

# %% [markdown]
# By that argument the clumps beat the bell. A range says how large the misses are, and not how they
# are shaped.
#
# ### When normality matters
#
# Least squares does not need it to find coefficients. Their *intervals* need it when rows are few.
# Take the simplest model, the mean, and count how often its 95% interval catches the true value.


# %%
def caught(errors):
    """Each row of `errors` is one sample, whose true mean is 0."""
    n = errors.shape[1]
    standard_error = errors.std(axis=1, ddof=1) / np.sqrt(n)
    about_two = stats.t.ppf(0.975, n - 1)  # the exact multiplier for normal errors
    return np.mean(np.abs(errors.mean(axis=1)) < about_two * standard_error)


# %%
for n in [10, 1000]:
    normal = random.normal(size=(4000, n))
    skewed = np.exp(normal) - np.exp(0.5)  # a long right tail, shifted to have mean 0
    print(f"{n:4} rows   normal errors {caught(normal):.0%}   skewed errors {caught(skewed):.0%}")

# %% [markdown]
# With ten rows, skewed errors break the promise. With a thousand it nearly holds, because an
# average of many errors is close to normal even when each one is not. (That is the *central limit
# theorem*.) A range for the price of *one* house gets no such help, however many rows there are.
#
# ## 4. Independent errors
#
# Knowing one error should not help you to guess another. This fails most plainly in data recorded
# over time, so we leave the houses for weekly readings of carbon dioxide at Mauna Loa, in parts per
# million (ppm).

# %%
air = lc.load_co2().dropna()  # leave out the weeks with no reading
years = (air["date"] - air["date"].min()).dt.days / 365.25
trend = lc.fit_ols(years, air["co2"])
print(f"R² {trend.r2:.4f}")

# %%
axes = plots.panels(3, height=2.9)
plots.scatter(years, air["co2"], axes[0]).plot(years, trend.fitted, color=plots.MODEL)
axes[0].set(title="A line through time", xlabel="Years since 1958", ylabel="CO₂ (ppm)")
plots.lag_plot(trend.residuals, axes[1]).set_title("Fails: its residuals")
plots.lag_plot(sound.residuals, axes[2]).set_title("Holds: the sound table")
plots.show(axes, "A fine R², yet each miss nearly repeats the last", alt="A streak and a cloud.")

# %% [markdown]
# A **lag plot** sets each residual against the one before. Independent errors make a shapeless
# cloud, and these make a streak. The **Durbin-Watson** statistic compares the steps between
# neighbours with the residuals themselves:
#
# $$d = \frac{\sum_{i=2}^{n} (e_i - e_{i-1})^2}{\sum_{i=1}^{n} e_i^2}$$
#
# The residuals $1, 1, 1, -1, -1, -1$ take one step, of size 2, so $d = 4/6$. If they alternated
# there would be five such steps, and $d = 20/6$. Multiply out the top and you get about twice
# $\sum e_i^2$, less twice $\sum e_i e_{i-1}$. So $d \approx 2(1 - r)$, where $r$ is the
# **autocorrelation**, the correlation of each residual with the one before. **Near 2 is healthy**,
# near 0 means runs, and near 4 means alternation.

# %%
e = trend.residuals.to_numpy()
print(f"by hand: {np.sum(np.diff(e) ** 2) / np.sum(e**2):.4f}   {lc.durbin_watson(e)}")

# %% [markdown]
# The harm is false confidence. Rows that repeat one another hold less information than their number
# suggests. For an extreme case, enter every row of the sound table four times.

# %%
copied = lc.fit_ols(np.repeat(x, 4), np.repeat(3 * x + 2 * noise, 4))
print(f"standard error of the slope: {sound.stderr['x']:.3f}, then {copied.stderr['x']:.3f}")

# %% [markdown]
# We learned nothing, and the standard error halved. The first remedy is to model what neighbours
# share. Here the rise speeds up and the seasons repeat, so add a square, and dummies for the month.

# %%
months = pd.get_dummies(air["date"].dt.month, drop_first=True)
seasonal = lc.fit_ols(months.assign(years=years, square=years**2), air["co2"])
for name, fit in [("line        ", trend), ("with seasons", seasonal)]:
    d = lc.durbin_watson(fit.residuals).statistic
    print(f"{name}  RMSE {lc.rmse(air['co2'], fit.fitted):.2f} ppm   d {d:.2f}")

# %% [markdown]
# The misses shrink, but $d$ is still far from 2. What remains calls for methods made for time
# series, such as Newey-West standard errors, which allow for runs.
#
# ### The order must mean something
#
# Durbin-Watson compares only rows that happen to be neighbours. Shuffle them, or sort them.

# %%
by_zipcode = train.sort_values("zipcode", kind="stable").index
orders = {
    "CO₂, shuffled": random.permutation(e),
    "houses, as in the file": logs.residuals,
    "houses, by zip code": logs.residuals.loc[by_zipcode],
}
for name, ordering in orders.items():
    print(f"{name:23} d {lc.durbin_watson(ordering).statistic:.2f}")

# %% [markdown]
# Shuffled, the worst residuals that we have seen look healthy. So the houses' 1.98 proves nothing:
# **in an arbitrary order, $d$ means nothing**. Put houses from the same zip code together and it
# falls to 1.19. Neighbours share errors, because our model knows little about neighbourhoods.
#
# ### Errors, not columns
#
# Inputs are also called "independent variables", so this assumption is often checked by
# correlating the columns. That is the wrong check. The CO₂ line has only one column, and fails.
# Here are two nearly identical columns, with errors that we drew independently.

# %%
twins = pd.DataFrame({"x": x, "twin": x + 0.2 * random.normal(size=200)})
d = lc.durbin_watson(lc.fit_ols(twins, 3 * x + 2 * noise).residuals).statistic
print(f"correlation of the columns {twins['x'].corr(twins['twin']):.3f}   d {d:.2f}")

# %% [markdown]
# The columns are almost one, and $d$ is near 2. Related columns cause a different trouble, which is
# the subject of the next lesson.
#
# ## Real, or large enough to matter?
#
# ### Try it: break an assumption
#
# You now have four plots and four tests. Choose an assumption and damage it by degrees, to learn
# what each fault looks like when it is only slight.
#
# **Predict.** Which gets the smaller p-value: 20% damage in 300 rows, or 60% damage in 15?

# %%
lc.experiments.break_an_assumption()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The slight fault. In this table all four tests reject 20% damage in 300 rows, and none rejects 60%
# in 15. With so few rows, luck can make almost any pattern, so little counts as evidence. The test
# of normality is weakest just when normality matters most.
#
# </details>
#
# ### With enough rows, nearly every test rejects
#
# The log model's residuals look nearly normal, and Jarque-Bera rejected them all the same. Its
# statistic is $n$ times a measure of shape, so keep that mild shape and change only $n$.

# %%
shape = lc.jarque_bera(logs.residuals).statistic / len(train)
for n in [100, len(sales)]:
    print(f"{n:6,} rows: JB {n * shape:6.1f}   p-value {stats.chi2.sf(n * shape, 2):.4f}")

# %% [markdown]
# (`chi2.sf` turns this statistic into its p-value.) No real errors meet an assumption exactly, and
# 21,613 rows expose almost any departure. **A p-value says whether luck could explain a fault. Its
# size says whether to care.**
#
# ## Rows that steer the fit
#
# In 1973 the statistician Francis Anscombe published four small tables, in "Graphs in Statistical
# Analysis" (*The American Statistician*, volume 27). Their summaries cannot be told apart.

# %%
quartet = {name: lc.fit_ols(*table) for name, table in QUARTET.items()}
for name, fit in quartet.items():
    print(
        f"{name:3}  y = {fit.params['intercept']:.2f} + {fit.params['x']:.2f} x   R² {fit.r2:.2f}"
    )
plots.show(
    plots.anscombe(), "One line, four stories", alt="A cloud, an arch, an outlier, a far point."
)

# %% [markdown]
# Only the first deserves its line. The second bends. The third has an **outlier**, a row with a
# large residual. In the fourth, one row far out in $x$ decides the slope alone, and its residual is
# zero! Large residuals will not find such a row.
#
# **Leverage** will. It measures how unusual a row's *inputs* are. With one column, and the $S_{xx}$
# of lesson 03,
#
# $$h_i = \frac{1}{n} + \frac{(x_i - \bar x)^2}{S_{xx}} .$$
#
# For $x = 1, 2, 3, 4, 10$ the mean is 4 and $S_{xx} = 50$, so the last row has
# $h = 1/5 + 36/50 = 0.92$. Raise its $y$ by 1, and the line there follows by 0.92.

# %%
five, y = np.array([1, 2, 3, 4, 10]), np.array([2, 1, 4, 3, 9])
dx = five - five.mean()
print("by hand:", (1 / 5 + dx**2 / np.sum(dx**2)).round(2))
print("helper: ", lc.fit_ols(five, y).leverage.to_numpy().round(2))

# %% [markdown]
# With more columns, the leverages are the diagonal of $X (X^\top X)^{-1} X^\top$, the matrix that
# turns $y$ into $\hat y$. They average $(p + 1)/n$.
#
# Leverage is the power to move the line. **Cook's distance** measures how far a row does move it.
# Fit again without row $i$, and compare all the predictions:
#
# $$D_i = \frac{\sum_j (\hat y_j - \hat y_{j \text{, without } i})^2}{(p + 1)\, s^2}
#       = \frac{e_i^2}{(p + 1)\, s^2} \cdot \frac{h_i}{(1 - h_i)^2}$$
#
# Here $s^2 = \sum e_i^2 / (n - p - 1)$ estimates the variance of the errors. The second form needs
# no refitting, and shows that influence takes both a miss and leverage. By a rule of thumb, a
# distance near 1 or above is large. Here it is for the outlier of the third table.

# %%
across, up = np.array(QUARTET["III"])
full, without = quartet["III"], lc.fit_ols(np.delete(across, 2), np.delete(up, 2))  # the outlier
moved = np.sum((full.fitted - without.predict(across)) ** 2)
print(f"by refitting: {moved / (2 * full.sigma**2):.2f}   helper: {full.cooks_distance[2]:.2f}")

# %% [markdown]
# ### Try it: drag a point
#
# **Predict.** Put the point about 10 above the dashed line, in the middle of the others. Then put
# it about 10 below that line, at the far right. Where will its residual be larger? And its Cook's
# distance?

# %%
lc.experiments.drag_a_point()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# At (4.5, 15.5) the residual is 9.00, yet the slope does not move and Cook's distance is only 0.40.
# At (30, 13) the residual is just −0.84, but the slope has halved and Cook's distance is 25.22.
# With a leverage of 0.92, the point pulls the line 92% of the way to itself, and so hides its own
# miss.
#
# Now put it on the dashed line out there. The leverage is the same, and Cook's distance is near 0.
# A far point that agrees with the others does no harm.
#
# </details>
#
# For the houses, we plot both ingredients. The miss is standardised, by dividing it by
# $s \sqrt{1 - h_i}$, and the row with the largest Cook's distance is ringed.

# %%
axes = plots.panels(2, height=3.2)
plots.influence(houses, axes[0]).set_title("Dollar model")
plots.influence(logs, axes[1]).set_title("Log model")
plots.show(axes, "A huge miss pulls hardest on one model, and an odd house on the other")

# %%
worst = [houses.cooks_distance.idxmax(), logs.cooks_distance.idxmax()]
suspects = train.loc[worst, ["price", "sqft_living", "bedrooms"]]
suspects.assign(dollar_cook=houses.cooks_distance, log_cook=logs.cooks_distance).round(2)

# %% [markdown]
# The first is a mansion, and believable. The second claims 33 bedrooms in 1,620 square feet, which
# is surely a slip. **Influence is a reason to look a row up, not to delete it.** Correct what is
# wrong; if a row is real, report the fit with and without it. Lesson 09 returns to this house.
#
# ## Every check at once
#
# `lc.diagnose` runs all of these checks, and looks for a bend in each column too. It calls a fault
# a *problem* only if it is large as well as significant. Add `ordered=True` for rows in time order.

# %%
lc.diagnose(houses).table()

# %%
lc.diagnose(logs)

# %% [markdown]
# Logarithms have made the cone and the tail minor. They also leave one clear problem. Prices rise
# northwards as far as central Seattle and then fall, and one slope for latitude cannot follow that.
# The shared errors within zip codes told us the same thing: we need a better description of place,
# which lesson 09 builds.
#
# ## The scoreboard
#
# The model predicts logarithms, so `np.exp` brings us back to dollars before we score it. (An R² on
# logarithms cannot be compared with one on dollars.)

# %%
predicted = np.exp(logs.predict(with_logs(test)))
board = lc.scoreboard(7, {"Eight columns, with logarithms": predicted})
plots.show(plots.scoreboard(board), "The same eight columns do better with logarithms")

# %% [markdown]
# With no new facts, the MAE falls from \$126,000 to \$110,000, and the RMSE from \$197,000 to
# \$184,000. One caution: when the errors in logarithms are symmetric, `np.exp` gives the *median*
# price of such houses, which is a little below their mean.
#
# ## Recap
#
# | Check | Plot | Number | If it fails | Remedy |
# |:--|:--|:--|:--|:--|
# | Linearity | Residuals against fitted | RESET | Predictions lean | Square, root, logarithm |
# | Constant variance | Pipe or cone | Breusch-Pagan | Wrong error bars | Logarithm of $y$ |
# | Normal errors | Histogram, Q-Q | Jarque-Bera | Wrong ranges | Logarithm of $y$ |
# | Independence | Lag plot | Durbin-Watson | False confidence | Model what rows share |
# | Influence | Miss against leverage | Cook's distance | One row decides | Look the row up |
#
# Mend a bend first, since it can set off the other alarms. Look at the plot, and judge the size as
# well as the p-value.
#
# **Practise:** [the exercises for this lesson](exercises/07_assumptions.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [08 · Multicollinearity](08_multicollinearity.ipynb). What goes wrong when two columns
# say the same thing?
