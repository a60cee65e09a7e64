# %% [markdown]
# # 00 · Start here
#
# *About 15 minutes.*
#
# **What is this house worth?** It has three bedrooms and 1,715 square feet of floor, and it is near
# Seattle, in the United States. The owners want to sell. If they ask too much, nobody will buy. If
# they ask too little, they will lose a lot of money.
#
# This course answers that one question again and again, with better and better tools, from the
# records of 21,613 real sales. The tool that we build on the way is **linear regression**: the most
# used model in statistics, and the first step into machine learning.
#
# In this notebook you will:
#
# - run code in a notebook, and know what to do when it goes wrong;
# - meet the sales, try an experiment, and have a first answer checked;
# - see the road ahead.
#
# You need some Python (variables, lists, dictionaries, loops and functions) and school algebra. We
# explain the rest when we need it, including the calculus.
#
# ## Run a cell
#
# A notebook is a column of **cells**. Some hold text, like this one. Others hold code, like the
# next. Click on it and press **Shift + Enter**. That runs it, and moves to the next cell.
# While a cell is running, it has `[*]` beside it.

# %%
area = 1715  # square feet
rate = 250  # dollars for each square foot: a guess
area * rate

# %% [markdown]
# The value of a cell's last line appears below it. You have just used a **model**: a rule that
# turns facts about a house into a price. Change `rate` to 200 and run the cell again. Much of this
# course is about how to choose such numbers from evidence.
#
# Three things are worth knowing before you go on.
#
# - **Run cells from the top down.** Each lesson arrives with its results showing, so that you can
#   read it anywhere, but Python knows nothing until *you* run the cells. A `NameError` nearly
#   always means that you skipped one.
# - **You can always start again.** In the menu, choose *Kernel ▸ Restart Kernel and Run All
#   Cells*. (The kernel is the Python process behind the notebook.)
# - **These files are yours.** Edit anything: the course never overwrites your changes. For a clean
#   copy of a lesson, rename yours. Then close the course and open it again, and a new copy appears.
#
# ## Meet the sales
#
# The course comes with a small package of helpers, which we call `lc`. If the next cell shows a
# table, the package and the data are installed.

# %%
import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
sales[["price", "sqft_living", "bedrooms", "bathrooms", "grade", "yr_built", "zipcode"]].head(7)

# %% [markdown]
# Each row is one sale in King County, Washington, between May 2014 and May 2015. These are seven
# of the 21 columns. `price` is in dollars, `sqft_living` is the living area in square feet (1,000
# of them make about 93 square metres), and `grade` is the county's score for the quality of the
# building, from 1 to 13.
#
# The table is a pandas **DataFrame**. We will explain each thing that we do with it
# when we first need it. `sales["price"]` picks one column, which pandas calls a **Series**. The
# bold numbers on the left are the **index**: a label for each row.
#
# Our house is in row 6. The next cell shows it among the others. Its code only draws, so it is
# folded. Run it like any other cell.

# %%
# Draw: every sale, and our house.
house = sales.loc[6]
ax = plots.scatter(sales["sqft_living"], sales["price"])
plots.scatter([house["sqft_living"]], [house["price"]], ax, color=plots.MODEL)
plots.point_at(ax, f"Our house: {lc.dollars(house['price'])}", (1715, house["price"]), (10, 120))
plots.show(ax, f"Larger houses cost more, but size is not everything: {len(sales):,} sales")

# %% [markdown]
# Every dot is a sale, and \$1M means one million dollars. The cloud of dots rises to the right, so
# area says something about price.
#
# Lessons have **quick questions**. Run the next cell, and click on an answer. A wrong answer costs
# nothing, and each one gets its own reply.

# %%
lc.ask("00.read_the_cloud")

# %% [markdown]
# Our house sold for \$257,500, far below the \$428,750 that we guessed. One number for each square
# foot will not be enough.
#
# ### Try it: one rate for every house
#
# Could a better rate help? Before you find out, make a prediction.

# %%
lc.ask("00.best_rate")

# %% [markdown]
# Here is your first **experiment**. Run the cell, and then drag the slider, or click on it and use
# the arrow keys. Every experiment has a goal, and tells you when you reach it.

# %%
lc.experiments.price_per_foot()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# The best rate is about \$240, where roughly half of the houses are priced too high and half too
# low. Even there we miss by nearly \$168,000 on average. No setting of the slider can make the
# cloud thinner. For that, the model has to know more than the area.
#
# You have just **fitted** a model: you chose its number to make the misses small. The rest of
# the course teaches a computer to do the same, with many numbers at once.
#
# </details>
#
# ## Have an answer checked
#
# Each lesson has a set of exercises, with a checker that acts as your tutor. Try it now. At \$240 a
# square foot, what does our model say that 2,000 square feet are worth? Replace the `...` with a
# number or a calculation, and run the cell.

# %%
first_price = ...  # in dollars
lc.check("00.first_price", first_price)

# %% [markdown]
# Now get it wrong on purpose, by using the old rate of 250. The checker knows the common mistakes,
# and tells you which one you made. A wrong try costs nothing. If you are ever stuck,
# `lc.hint("00.first_price")` gives a hint, and `lc.solution("00.first_price")` shows the steps.
#
# Your progress is saved on your computer. Run the next cell whenever you want a map of what you
# have done, with a link to your next step.

# %%
lc.progress()

# %% [markdown]
# ## The road ahead
#
# Take the notebooks in order. Each is one sitting of about 25 minutes, and runs by itself. A lesson
# has several parts: after 01 comes 01b. Parts with a † are optional.
#
# | Lesson | The question | Later parts | Minutes in all |
# |:--|:--|:--|--:|
# | [01 Baselines](01_baselines.ipynb) | How well can we do with averages alone? | [01b](01b_a_fair_test.ipynb) | 45 |
# | [02 Metrics](02_metrics.ipynb) | How do we put one number on "wrong"? | [02b](02b_r_squared.ipynb) | 50 |
# | [03 The best line](03_the_best_line.ipynb) | Which straight line fits best? | [03b](03b_least_squares.ipynb) · [03c](03c_a_line_through_the_sales.ipynb) | 65 |
# | [04 Cost curves](04_cost_curves.ipynb) | How could we search for that line? | [04b](04b_the_cyclic_search.ipynb) | 55 |
# | [05 Gradient descent](05_gradient_descent.ipynb) | How does a computer learn it? | [05b](05b_six_small_functions.ipynb) · [05c](05c_learning_rate_and_scaling.ipynb) · [05d](05d_mini_batches_and_momentum.ipynb)† | 85 |
# | [06 Multiple regression](06_multiple_regression.ipynb) | How do we use many columns? | [06b](06b_finding_the_coefficients.ipynb) · [06c](06c_categories_and_scikit_learn.ipynb) · [06d](06d_project_penguins.ipynb)† | 85 |
# | [07 Assumptions](07_assumptions.ipynb) | When should we not trust the fit? | [07b](07b_bends_and_logarithms.ipynb) · [07c](07c_unequal_spread.ipynb) · [07d](07d_normal_and_independent_errors.ipynb) · [07e](07e_which_problems_matter.ipynb) | 150 |
# | [08 Multicollinearity](08_multicollinearity.ipynb) | What if columns overlap? | [08b](08b_measuring_the_overlap.ipynb) · [08c](08c_what_dropping_changes.ipynb) | 75 |
# | [09 Preparing the data](09_preparing_the_data.ipynb) | What must we fix first? | [09b](09b_missing_values.ipynb) · [09c](09c_leaks.ipynb) · [09d](09d_better_columns.ipynb) | 95 |
# | [10 The housing pipeline](10_housing_pipeline.ipynb) | How does it all fit together? | [10b](10b_checking_the_model.ipynb) · [10c](10c_a_pipeline_for_any_table.ipynb) · [10d](10d_pricing_a_house.ipynb) | 100 |
#
# Those ten lessons are the core. Six more take you from the course to real work.
#
# | Lesson | The question | Later parts | Minutes in all |
# |:--|:--|:--|--:|
# | [11 Uncertainty](11_uncertainty.ipynb) | How sure can we be? | [11b](11b_when_the_formula_fails.ipynb) · [11c](11c_a_range_for_one_house.ipynb) · [11d](11d_conformal_intervals.ipynb) | 100 |
# | [12 Overfitting](12_overfitting.ipynb) | When is a model too flexible? | [12b](12b_cross_validation.ipynb) · [12c](12c_ridge.ipynb) · [12d](12d_the_lasso.ipynb) · [12e](12e_choosing_a_penalty.ipynb) · [12f](12f_project_diabetes.ipynb)† | 130 |
# | [13 A better model](13_a_better_model.ipynb) | How good can a linear model be? | [13b](13b_maps_and_trees.ipynb) · [13c](13c_logistic_regression.ipynb)† | 70 |
# | [13d What a coefficient can say](13d_what_a_coefficient_can_say.ipynb) | Will renovating raise the price? | [13e](13e_comparing_groups.ipynb) · [13f](13f_tests_and_tables.ipynb) | 75 |
# | [13g Rows that are not independent](13g_rows_that_are_not_independent.ipynb) | What if sales come in groups, or over time? | [13h](13h_rows_in_time.ipynb) | 50 |
# | [14 Your own data](14_your_own_data.ipynb) | What does your table say? | [14b](14b_tables_that_mislead.ipynb) · [14c](14c_bring_a_table.ipynb) | 70 |
#
# 06d and 12f are short projects, on penguins and on diabetes. There are also optional primers on
# [NumPy](00c_numpy_primer.ipynb), [pandas](00d_pandas_primer.ipynb) and
# [mathematics](00e_mathematics_primer.ipynb).
#
# Allow 30 to 60 minutes for each lesson's exercises. After lesson 01, start each day with the
# [review](review.ipynb): five minutes of questions on what you have read, with new numbers each
# time. If you forget a word or a symbol, look in the [glossary](glossary.ipynb).
#
# Here is where the core leads. We hide some of the sales from each model, ask it to price them,
# and measure how far off it is on average. The cell fits every model on the way, so it is also
# a last check of your installation.

# %%
# Draw: the average miss of each lesson's best model.
board = lc.scoreboard(lesson=11)  # everything up to the end of lesson 10
ax = plots.scoreboard(board[["lesson", "MAE"]])
plots.name_axes(ax, "Average miss on the hidden sales ($)")
plots.show(ax, "Over ten lessons, the average miss falls by more than half")

# %% [markdown]
# The names will mean more soon. For now, notice that the first bar is about \$230,000 and the last
# about \$103,000, and that you will build every model in between yourself.
#
# ## Nothing is hidden
#
# We first write each idea in a few plain lines. After you have seen how it works, we use a helper
# for it. You can always look inside a helper. In a new cell (the **+** in the toolbar
# makes one), try:
#
# - `lc.load_housing?` to read what a helper does; this one explains all 21 columns;
# - `lc.mae??` to read its code.
#
# The helpers in `plots` only draw, so you can skip the lines that use them.
#
# ## Recap
#
# - Run the cells from the top down, with **Shift + Enter**.
# - A **model** is a rule that turns facts into a prediction. To **fit** it is to choose its
#   numbers.
# - A wrong answer costs nothing, and `lc.progress()` always shows your next step.
#
# **Next:** if NumPy or pandas is new to you, or school mathematics was long ago, take the
# ten-minute [placement check](00b_placement_check.ipynb). It tells you which primers would help. If
# not, go to [01 · Baselines](01_baselines.ipynb), where we price a house without looking at it.
