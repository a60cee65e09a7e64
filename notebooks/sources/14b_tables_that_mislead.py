# %% [markdown]
# # 14b · Tables that mislead
#
# *Part 2 of 3. About 20 minutes.*
#
# **Where we are.** In [part 1](14_your_own_data.ipynb) we read a report on an easy table. Your
# friend's sister may not be so lucky. Her sales could come from a few streets, or from many years,
# or include a column that was written after the sale. **Would the report notice?**
#
# We will invent three such tables. Then we know the truth, and can check the report against it.
#
# By the end of this part you will be able to:
#
# - say what the report does when rows come in groups, or in order of time;
# - recognise a column that gives the target away;
# - ask the questions that no table can answer.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

random = np.random.default_rng(0)

# %% [markdown]
# ## Rows that belong together
#
# Twelve shops each report ten weeks of sales. In our invented world, each extra dollar of price
# **loses 10 sales**. But the better shops charge more, and also sell more. Their quality is not in
# the table. `np.repeat(values, 10)` writes each value ten times, once for each week.

# %%
shop = np.repeat(np.arange(1, 13), 10)
quality = np.repeat(random.normal(size=12), 10)
price = 7 + 2 * quality + random.normal(0, 0.5, 120)
sold = 250 + 90 * quality - 10 * price + random.normal(0, 8, 120)
shops = pd.DataFrame({"shop": shop, "price": price, "sold": sold})

# %%
lc.ask("14.line_through_shops")

# %%
one_line = lc.fit_ols(shops["price"], shops["sold"])
print(f"one line through all the rows: {one_line.params['price']:.1f}")

# %% [markdown]
# **Your turn.** The sign is wrong. Now fit the same line to the first shop only. What is its slope?

# %%
first_shop = shops[shops["shop"] == 1]

# %%
first_shop_slope = ...
lc.check("14.first_shop_slope", first_shop_slope)

# %%
# Draw: the line through all the rows, and a line for each shop.
ax = plots.scatter(shops["price"], shops["sold"])
for _, weeks in shops.groupby("shop"):
    own = lc.fit_ols(weeks["price"], weeks["sold"]).params
    span = (weeks["price"].min(), weeks["price"].max())
    plots.line(own["price"], own["intercept"], ax, color=plots.BEST, span=span)
plots.line(one_line.params["price"], one_line.params["intercept"], ax, "All the rows")
plots.name_axes(ax, "Price (dollars)", "Number sold in a week")
plots.show(ax, "The long line rises, but most short lines (one for each shop) fall")

# %% [markdown]
# The long line has the wrong sign, because it compares good shops with poor shops. Now we ask the
# report. `.coefficients` is its table of slopes, and `.loc["price"]` picks the row with that label.

# %%
coefficients = lc.analyze(shops, "sold").coefficients
coefficients[["coefficient", "95% low", "95% high"]].loc["price"].round(1)

# %% [markdown]
# The report saw that the numbers in `shop` are really labels, and it held the shop fixed. So it
# compares each shop only with itself, and its interval includes the truth, −10. It could do this
# only because the table had a `shop` column.
#
# ## Rows in order of time
#
# Here are two random walks, as in [13h](13h_rows_in_time.ipynb). Each takes a random step every
# month, so it **drifts**: it moves slowly away from where it started. `cumsum(axis=0)` adds up the
# steps down each column. They have nothing to do with each other. `pd.date_range` makes the 120
# months.

# %%
drift = pd.DataFrame(random.normal(size=(120, 2)).cumsum(axis=0), columns=["x", "y"])
drift["month"] = pd.date_range("2015-01-01", periods=120, freq="MS")
lc.analyze(drift, "y").show("summary")

# %% [markdown]
# Two drifting columns often look related, by pure chance. No interval could be trusted here, so the
# report gives none. It also scores the model on *later* months only, because a forecast is always
# about the future.

# %%
lc.ask("14.no_dates")

# %% [markdown]
# ## A score that is too good
#
# Back to the penguins. Imagine that an animal doctor gave each bird a medicine: 2 milligrams for
# each kilogram of its weight. We add that dose to the table, and ask for the scores.

# %%
penguins = lc.load_penguins()
penguins["dose_mg"] = (2 * penguins["body_mass_g"] / 1000).round(1)
too_good = lc.analyze(penguins, "body_mass_g")
too_good.scores[["MAE", "RMSE"]].round()

# %% [markdown]
# The model's miss is almost zero, even on held-out rows. But the model is useless: to know the
# dose, you must first weigh the bird. The column **gives the target away**. This is a kind of
# **leak**, and no split can protect you from it, because the held-out rows have the column too.
#
# The last row of the table is the honest score. Here is what the report says.

# %%
too_good.show("summary")

# %% [markdown]
# The report warns you, but it keeps the column. A good automatic sensor would follow the weight
# just as closely, and that would be a fair input. Only you can know which it is. So ask this about
# every column: **will I know it at the moment when I need the prediction?**

# %%
lc.ask("14.known_in_time")

# %% [markdown]
# ## What the report cannot know
#
# It sees the table and nothing else. These questions are left for you.
#
# - **How did the rows get there?** The penguins are adult birds from three islands. The held-out
#   rows came from the same place, so the score says nothing about young birds, or another coast. A
#   table of sales leaves out every house that did not sell.
# - **Are the rows separate things?** The report cannot see that two rows are one bird in two years,
#   unless a column says so.
# - **Will tomorrow be like yesterday?** Even a test on later rows covers only the table's years.
# - **What causes what?** Stretching a flipper would not make a bird heavier. A coefficient compares
#   rows that differ, and they may also differ in ways that nobody wrote down. Even after a lottery,
#   leave out every column that your input can change, because the report holds them all fixed
#   (lesson 13d).
# - **Who gets the large errors?** Split the held-out misses into groups that matter, as we did with
#   price bands in lesson 10. If the rows are people, a good average can hide one group that is
#   treated unfairly.
#
# ## Recap
#
# - When rows are not independent, the intervals *and* the score can both look far too good.
# - The report looks for groups and for time, but only in the columns that you give it.
# - If a score is surprisingly good, look for a leak.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [14c · Bring a table](14c_bring_a_table.ipynb), where you analyse a file of your own.
