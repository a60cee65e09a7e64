# %% [markdown]
# # 08b · Measuring the overlap
#
# *Part 2 of 3. About 25 minutes.*
#
# **Where we are.** In [part 1](08_multicollinearity.ipynb) we saw that overlapping columns make
# coefficients uncertain. A heat map finds overlapping pairs, but it can miss an overlap among three
# columns. **How much of each column do the others repeat, and what does that cost us?**
#
# By the end of this part you will be able to:
#
# - calculate a variance inflation factor, and say what it means;
# - avoid two common mistakes in calculating it;
# - remove overlapping columns one at a time.
#
# We use the same nine columns as before.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

sales = lc.load_housing()
train, test = lc.split(sales, by="id")
nine = [
    "sqft_living", "sqft_above", "sqft_living15", "grade", "bathrooms", "bedrooms", "floors",
    "yr_built", "lat",
]  # fmt: skip
columns = train[nine]

# %% [markdown]
# ## The variance inflation factor
#
# Forget the price for a moment. Choose one input column, and call it column $j$. Make *it* the
# target, and fit it on all the other inputs. Call the R² of that fit $R_j^2$. The column's
# **variance inflation factor**, or **VIF**, is
#
# $$\text{VIF}_j = \frac{1}{1 - R_j^2} .$$
#
# | The other columns explain | $R_j^2$ | VIF |
# |:--|--:|--:|
# | none of it | 0 | $1/1 = 1$ |
# | half of it | 0.5 | $1/0.5 = 2$ |
# | 80% of it | 0.8 | $1/0.2 = 5$ |
# | all of it | 1 | infinite |
#
# **Why this formula?** There are three steps.
#
# 1. A slope is more certain when its column varies more. We measure that with $S_{xx}$, the sum of
#    the squared distances from the column's mean. With one column, the standard error of the slope
#    is $s / \sqrt{S_{xx}}$, where $s$ is the typical size of the noise. This is lesson 07's
#    formula: $s$ is about the RMSE, and $\sqrt{S_{xx}}$ is $\sqrt n$ times the standard deviation
#    of $x$. (Lesson 11 proves it.)
# 2. With several columns, a coefficient is the slope on its column's *leftover*: the part that the
#    others cannot predict. We saw this in lesson 06.
# 3. The others explain a share $R_j^2$ of $S_{xx}$. So the leftover has only $S_{xx}(1 - R_j^2)$.
#
# Put that smaller amount in place of $S_{xx}$, and then separate the two roots:
#
# $$\text{standard error} = \frac{s}{\sqrt{S_{xx}\,(1 - R_j^2)}}
#   = \frac{s}{\sqrt{S_{xx}}} \times \sqrt{\frac{1}{1 - R_j^2}}
#   = \frac{s}{\sqrt{S_{xx}}} \times \sqrt{\text{VIF}_j}$$
#
# So **overlap multiplies the standard error by the square root of the VIF.** The square of a
# standard error is called a *variance*, and to *inflate* is to make larger. That explains the name.
#
# Check it with the market of part 1. There was only one other column, so $R_j^2 = r^2$. At
# $r = 0.99$, the VIF is $1/(1 - 0.9801)$, or about 50. Its square root is about 7. The spread that
# we measured grew from \$19 to \$145, which is close to 7 times.

# %%
lc.ask("08.from_r2_to_error")

# %% [markdown]
# ### Nine columns, nine regressions
#
# `columns.drop(columns=name)` gives a copy of the table without that column. We fit each column on
# the other eight. The helper `lc.vif` does the same job, so we show its result beside ours.

# %%
r2 = {}
for name in nine:
    others = columns.drop(columns=name)
    r2[name] = lc.fit_ols(others, columns[name]).r2
r2 = pd.Series(r2)
pd.DataFrame({"R²": r2, "VIF": 1 / (1 - r2), "lc.vif": lc.vif(columns)}).round(2)

# %%
# Draw: how the VIF grows with R², and where our columns are.
shares = np.linspace(0, 0.92, 200)
ax = plots.name_axes(plots.panels(height=3.2), "R² from the other columns", "VIF")
ax.plot(shares, 1 / (1 - shares), color=plots.MUTED)
ax.plot(r2, 1 / (1 - r2), "o", color=plots.DATA)
for name in ["lat", "grade", "sqft_above", "sqft_living"]:
    plots.label(ax, name, (r2[name], 1 / (1 - r2[name])), offset=(-5, 8))
ax.set(xlim=(0, 1), ylim=(0, 12))
plots.show(ax, "The VIF grows slowly at first, and very fast as R² gets close to 1")

# %% [markdown]
# The other eight columns explain 88% of the living area. So its VIF is about $1/0.12 = 8.3$, and
# its standard error is nearly three times what it would be with no overlap. In the picture, each
# dot is one column. Small overlaps cost very little, but the curve becomes steep above 0.8.
#
# ### Two ways to get a VIF wrong
#
# The first mistake is to **leave out the intercept** when we fit one column on the others. Some
# libraries do this, unless you add the column of ones yourself. They then measure R² against a
# guess of zero, and not against the mean. The second mistake is to **leave the price in** the
# table. Here are both. (`.join` adds a column to a copy of a table.)

# %%
wrong = {}
for name in nine:
    fit = lc.fit_ols(columns.drop(columns=name), columns[name], intercept=False)
    share_left = np.sum(fit.residuals**2) / np.sum(columns[name] ** 2)  # against a guess of zero
    wrong[name] = 1 / share_left
table = pd.DataFrame({"right": lc.vif(columns), "no intercept": wrong})
table["price left in"] = lc.vif(columns.join(train["price"]))
table.round(1)

# %% [markdown]
# With no intercept, `lat` changes from the lowest VIF to one of the two highest. Every house has a
# latitude near 47 and a year near 2000. So the year is always about 42 times the latitude. Compared
# with a guess of zero, that is an almost perfect prediction, so the VIF is huge. But that does not
# mean that they *vary* together.
#
# Leaving the price in is harder to notice. Here it lifts the living area from 8.3 to 9.0. A column
# then looks worse because it is related to the price, which is exactly what we want from it. **A
# VIF is about the inputs alone.**
#
# ## Drop the worst, recompute, repeat
#
# Many books say that a VIF above 5 is high. Others use 10. This limit is called the **threshold**,
# and it is only a custom. Two of our columns are above 5: `sqft_living` has 8.3, and `sqft_above`
# has 6.4. It may seem right to drop both of them.
#
# **Your turn.** Drop only `sqft_living` from `columns`, and give the result to `lc.vif`. What is
# the VIF of `sqft_above` now?

# %%
vif_of_the_other = ...
lc.check("08.vif_of_the_other", vif_of_the_other)

# %% [markdown]
# Let us compare dropping one column with dropping both.

# %%
for dropped in [[], ["sqft_living"], ["sqft_living", "sqft_above"]]:
    kept = columns.drop(columns=dropped)
    fit = lc.fit_ols(kept, train["price"])
    print(f"largest VIF {lc.vif(kept).max():.1f}   R² for price {fit.r2:.3f}   dropped: {dropped}")

# %% [markdown]
# The two VIFs were high mostly *because of each other*. With one column gone, every VIF is under
# the threshold. Dropping the second would lose our last measure of the house's area, and more of
# the R², to fix a problem that has already gone.
#
# So we drop only the worst column, and then calculate the VIFs again. This rule is called
# **stepwise removal**. In the code, `while` repeats its lines as long as its test is true.
# `.idxmax()` gives the name of the largest value, and `.equals` compares two whole tables.


# %%
def drop_one_at_a_time(table, threshold):
    while lc.vif(table).max() > threshold:
        worst = lc.vif(table).idxmax()
        table = table.drop(columns=worst)
    return table


kept = drop_one_at_a_time(columns, 5)
print("same as the helper:", kept.equals(lc.drop_collinear(columns, 5)))

# %% [markdown]
# ### Try it: choose what to drop
#
# The rule dropped `sqft_living`, and the R² for price fell from 0.655 to 0.627. Now you choose.
# Switch a column off to drop it.

# %%
lc.ask("08.drop_the_other")

# %%
lc.experiments.drop_columns()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Without `sqft_above`, the largest VIF is 4.96, and R² stays at 0.655. Dropping either column of
# the pair removes the overlap. But the total area says more about the price. A VIF never looks at
# the price, so the rule cannot know that.
#
# Now put it back, and drop `lat`. The other bars hardly move, but R² falls to 0.622. This column
# has the *lowest* VIF, so no other column can do its job.
#
# </details>
#
# ## All seventeen columns
#
# Apart from the price, the date and two labels (`id` and `zipcode`), the table has 17 columns. Here
# are their VIFs over all the sales, before and after stepwise removal. `.loc[inputs.columns]` puts
# the rows in the same order as the table's columns.

# %%
inputs = sales.drop(columns=["id", "date", "price", "zipcode"])
factors = pd.DataFrame({"before": lc.vif(inputs), "after": lc.vif(lc.drop_collinear(inputs, 5))})
factors.loc[inputs.columns].round(4)

# %% [markdown]
# The three areas have infinite VIFs (`inf`), because any two of them give the third. The dummy
# variable trap of lesson 06 was the same problem. `grade` had many bold squares in the heat map,
# but its VIF is only 3.41.
#
# When VIFs are equal, the helper drops the column that comes first. Here that is `sqft_living`, so
# it has `NaN` in the second column. The largest VIF left is 4.92, for `sqft_above`, so the rule
# stops. The VIFs now look good.

# %%
lc.ask("08.unchanged_vifs")

# %% [markdown]
# ## Recap
#
# - $\text{VIF} = 1/(1 - R^2)$, where the R² comes from fitting one input on the other inputs.
# - Use an intercept in that fit, and leave the target out of the table.
# - Overlap multiplies a standard error by the square root of the VIF.
# - **Stepwise removal:** while a VIF is above the threshold, drop the one worst column, and
#   calculate again. The rule does not know the target, or what the columns mean.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [08c · What dropping changes](08c_what_dropping_changes.ipynb). Lower VIFs are not free.
# Read this before you use the rule on your own data.
