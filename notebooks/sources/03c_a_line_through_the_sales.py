# %% [markdown]
# # 03c · A line through the sales
#
# *Part 3 of 3. About 20 minutes.*
#
# **Where we are.** In [part 2](03b_least_squares.ipynb) we found the best line through eight
# points. Now we can answer this lesson's question. **What is a house of 2,347 square feet worth?**
#
# By the end of this part you will be able to:
#
# - fit a line to real data, and predict with it;
# - say what its slope and intercept do and do not tell you;
# - combine a line with groups, to get our best model so far.

# %%
import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
area, price = sales["sqft_living"], sales["price"]

# %% [markdown]
# ## Fit the line
#
# The same two formulas work for any number of points: $m = S_{xy} / S_{xx}$, and then
# $c = \bar y - m \bar x$.

# %%
extra_area = area - area.mean()
extra_price = price - price.mean()
m = (extra_area * extra_price).sum() / (extra_area**2).sum()
c = price.mean() - m * area.mean()
print(f"slope {m:.4f}   intercept {c:,.2f}")

# %% [markdown]
# To **fit** a model is to choose its parameters from data. The helper `lc.fit_ols` does this for a
# line. (OLS means *ordinary least squares*.) It takes the input first and the target second. It
# returns an object that holds the results:
#
# - `fit.params` has the parameters, each under its name;
# - `fit.predict(...)` gives predictions;
# - `fit.r2` is the R² on the rows that were fitted.

# %%
fit = lc.fit_ols(area, price)
print(f"slope {fit.params['sqft_living']:.4f}   intercept {fit.params['intercept']:,.2f}")
print("2,347 sq ft:", lc.dollars(fit.predict(2347)))

# %%
# Draw: the sales, with the best line.
ax = plots.scatter(area, price)
plots.line(m, c, ax, "Best line")
plots.show(ax, f"Houses with one more square foot cost ${m:.0f} more (R² = {fit.r2:.2f})")

# %% [markdown]
# The helper agrees with our formulas, and we have our answer: about \$615,000.
#
# **Your turn.** Fit a line that predicts `price` from `bathrooms`. What does it predict for a house
# with 3 bathrooms?

# %%
three_bathrooms = ...
lc.check("03.three_bathrooms", three_bathrooms)

# %% [markdown]
# ## Read the line
#
# **The slope** compares houses. If two houses differ by 100 square feet, the larger one sells for
# about \$28,000 more, on average.

# %%
lc.ask("03.build_a_room")

# %% [markdown]
# Larger houses also tend to be better built, and in better places. The line sees only the area, so
# its slope includes the value of those other things too.
#
# **The intercept** says that a house with no area is worth −\$43,581. That is nonsense, but it does
# no harm. The smallest house here has 290 square feet, and the intercept only sets the height of
# the line. Using a model outside the range of its data is called **extrapolation**. The data cannot
# tell you whether the line is still right there.
#
# **R²** is 0.49, so the line removes about half of the mean model's squared error.

# %%
r = area.corr(price)
print(f"correlation r: {r:.3f}   r squared: {r**2:.5f}   R²: {fit.r2:.5f}")

# %% [markdown]
# Here R² is exactly the square of the correlation, and that is where its name comes from. This is
# always true for a least squares line, on the rows that it was fitted to. As lesson 02 showed, it
# is not true for predictions in general.
#
# ## A line for each grade
#
# For a fair score we fit the line again, on the training sales only.

# %%
train, test = lc.split(sales, by="id")
line = lc.fit_ols(train["sqft_living"], train["price"])
one_line = line.predict(test["sqft_living"])
print("test RMSE of the line:", lc.dollars(lc.rmse(test["price"], one_line)))

# %% [markdown]
# That is a little *worse* than the grade model's \$245,000. Can we use both the area and the grade?
# We can, in two steps:
#
# 1. Start from the mean price of the house's grade.
# 2. Ask how much *larger* the house is than the usual house of that grade. Use a line to turn that
#    extra area into extra dollars.
#
# For example, suppose that the usual house of some grade has 1,700 square feet and costs \$400,000.
# A house of that grade with 1,900 square feet has 200 extra. With a slope of 150, we would predict
# $400{,}000 + 150 \times 200 = 430{,}000$ dollars.
#
# To find the slope, we subtract each grade's means from its houses, and fit one line to what is
# left.


# %%
def usual(rows, column):
    """For each house, the training mean of this column in the house's grade."""
    return rows["grade"].map(train.groupby("grade")[column].mean())


extra_area = train["sqft_living"] - usual(train, "sqft_living")
extra_price = train["price"] - usual(train, "price")

# %%
lc.ask("03.slope_within_a_grade")

# %% [markdown]
# The extra area is not a column of the table, so it has no name. `lc.fit_ols` calls such an input
# `"x"`.

# %%
slope = lc.fit_ols(extra_area, extra_price).params["x"]
print(f"slope within a grade: {slope:.0f}")

# %%
# Draw: the lines of four grades.
means = train.groupby("grade")[["sqft_living", "price"]].mean()
ax = plots.scatter(train["sqft_living"], train["price"], color=plots.MUTED)
for grade, (mean_area, mean_price) in means.loc[[7, 9, 10, 11]].iterrows():
    span = (mean_area - 900, mean_area + 900)
    plots.line(slope, mean_price - slope * mean_area, ax, f"Grade {grade}", span=span)
ax.set(xlim=(0, 6500), ylim=(0, 2_200_000))
plots.show(ax, f"A line through each grade's means, all with a slope of ${slope:.0f} a square foot")

# %% [markdown]
# Each grade now has its own line, and the lines are parallel. The picture shows four of the twelve.
# The slope has fallen from \$281 to \$166. Much of a larger house's higher price goes with its
# better grade, and in this model a better grade lifts the whole line.
#
# ## The scoreboard
#
# We price each test house in the same two steps. (Every test grade is also in the training rows, so
# we need no fallback this time.)

# %%
test_extra = test["sqft_living"] - usual(test, "sqft_living")
parallel = usual(test, "price") + slope * test_extra
board = lc.scoreboard(3, {"One line on area": one_line, "A parallel line for each grade": parallel})
plots.show(plots.scoreboard(board), "Area and grade together do better than either one alone")

# %% [markdown]
# The parallel lines do better than area alone or grade alone, and about as well as grade and view.
# Lesson 06 turns this idea into a method for any number of columns.
#
# ### Optional: make an experiment of your own
#
# The **ipywidgets** library can give any function a slider. The line that starts with `@` asks it
# to call `draw` each time that the slider moves. Paste this into a new cell and run it. Then give
# the intercept a slider too.
#
# ```python
# import ipywidgets as widgets
#
#
# @widgets.interact(slope=(0, 600))
# def draw(slope):
#     ax = plots.line(slope, 0, plots.scatter(area, price))
#     plots.show(ax, "RMSE " + lc.dollars(lc.rmse(price, slope * area)))
# ```
#
# ## Recap
#
# - `lc.fit_ols(x, y)` **fits** the least squares line, and `.predict` uses it.
# - A slope compares different houses. It does not tell you what would happen if you changed one.
# - Be careful outside the range of the data. The intercept is often outside it.
# - A slope can change a lot when the model also knows another fact.
#
# **Practise:** [the exercises for this lesson](exercises/03_the_best_line.ipynb).
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [04 · Cost curves](04_cost_curves.ipynb). Algebra gave us the best line, but most models
# have no such formula. How could we *search* for it?
