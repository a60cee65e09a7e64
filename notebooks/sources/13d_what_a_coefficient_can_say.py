# %% [markdown]
# # 13d · What a coefficient can say
#
# *Part 1 of 3. About 25 minutes.*
#
# **Where we are.** Lesson 13 built our best model for *predicting* a price. Now your friend asks a
# different kind of question. **If she renovates her house before she sells it, how much will that
# add to the price?** This is a question about a **cause**: what happens when we change something?
# We are not trying to predict better, so this lesson adds no model to the scoreboard.
#
# By the end of this part you will be able to:
#
# - calculate how a missing column changes a coefficient;
# - decide which columns to hold fixed, and which to leave out;
# - explain why a lottery can answer a question about a cause.

# %%
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")
renovated = train["yr_renovated"] > 0
print("renovated:    ", lc.dollars(train["price"][renovated].mean()))
print("not renovated:", lc.dollars(train["price"][~renovated].mean()))  # ~ means "not"

# %% [markdown]
# Renovated houses sold for about \$220,000 more. But they are also larger, and they may be in
# better places. How much did the renovation itself add? We do not know the true answer for these
# sales, so we cannot check a method on them. We need a town whose rules we write ourselves.
#
# ## A town where we know the truth
#
# In this town, all money is in thousands of dollars. There are four rules.
#
# 1. Owners of larger houses `spend` more on renovation.
# 2. Each 1 that is spent adds 0.1 points to `finish`, a score for the kitchen, floors and paint.
# 3. Each point of finish adds 6 to the `price`. Each square foot of `area` adds 0.2.
# 4. After the sale, the town sets a `tax` from the price and from the money spent.
#
# So spending 1 adds $0.1 \times 6 = 0.6$ to the price. **The true effect is 0.6**: each dollar
# brings back 60 cents, and renovating loses money.
#
# Each rule also has some luck. `random.normal(0, 20, n)` gives `n` random numbers with mean 0 and
# standard deviation 20. The function `sell` follows rules 2 to 4. The next cell adds rule 1.

# %%
random, n = np.random.default_rng(2), 5000


def sell(area, spend):
    finish = 0.1 * spend + random.normal(0, 1, n)
    price = 100 + 6 * finish + 0.2 * area + random.normal(0, 20, n)
    tax = 0.01 * price + 0.02 * spend + random.normal(0, 0.1, n)
    return pd.DataFrame(
        {"area": area, "spend": spend, "finish": finish, "price": price, "tax": tax}
    )


# %%
area = random.normal(2000, 400, n)
spend = 40 + 0.01 * area + random.normal(0, 10, n)
town = sell(area, spend)

alone = lc.fit_ols(town["spend"], town["price"])
print(f"slope of spend: {alone.params['spend']:.2f}, standard error {alone.stderr['spend']:.2f}")

# %% [markdown]
# The line says that each dollar brings back more than three. That is very wrong, and the small
# standard error gives no warning. A standard error measures only luck. An error that stays the
# same in every sample is called a **bias**, and more rows do not reduce it.
#
# ## A confounder left out
#
# Area raises the spending, and it also raises the price. A column that affects both our input and
# our target is a **confounder**. Here are four houses that follow
# $\text{price} = 100 + 0.6 \times \text{spend} + 0.2 \times \text{area}$, with no luck.
#
# | Spend | Area | Price |
# |--:|--:|--:|
# | 0 | 1,000 | 300 |
# | 20 | 1,000 | 312 |
# | 20 | 2,000 | 512 |
# | 40 | 2,000 | 524 |
#
# Compare the first two, which have the same area. The slope is $12/20 = 0.6$, which is right.
#
# Now compare the first and the last. The slope is $224/40 = 5.6$. Spending rose by 40, but area
# rose by 1,000 too. That is 25 square feet for each 1 spent, and those are worth
# $0.2 \times 25 = 5$. The slope gives spending the credit for both: $0.6 + 5 = 5.6$.
#
# The same rule holds for any least squares fit:
#
# $$\text{slope alone} = b_\text{spend} + b_\text{area} \times d$$
#
# Here $b_\text{spend}$ and $b_\text{area}$ are the coefficients in the model with both columns. And
# $d$ is the slope of a line that predicts area from spend. The part $b_\text{area} \times d$ is
# called the **omitted variable bias**. ("Omitted" means left out.)

# %%
both = lc.fit_ols(town[["spend", "area"]], town["price"])
b_spend, b_area = both.params["spend"], both.params["area"]
d = lc.fit_ols(town["spend"], town["area"]).params["spend"]
print(f"{b_spend:.2f} + {b_area:.3f} × {d:.2f} = {b_spend + b_area * d:.2f}")

# %% [markdown]
# The total is exactly the slope that we found alone. And the first number, from the model with
# area, is close to the true 0.6. A column that we add in order to hold it fixed is called a
# **control**. We say that we *control for* area.

# %%
lc.ask("13d.older_houses")

# %% [markdown]
# ## More controls are not always better
#
# One control helped. Should we add every column that we have? First draw the rules, with an arrow
# from each cause to its effect. This is a **causal diagram**.

# %%
# Draw: three ways in which a third column can be connected to spend and price.
axes = plots.panels(3, height=2.3)
cases = [
    ("Confounder", "area", [(2, 0), (2, 1), (0, 1)]),
    ("Mediator", "finish", [(0, 2), (2, 1)]),
    ("Collider", "tax", [(0, 2), (1, 2), (0, 1)]),
]
spots = [(0.15, 0.15), (0.85, 0.15), (0.5, 0.82)]
for ax, (role, third, arrows) in zip(axes, cases, strict=True):
    for word, spot in zip(["spend", "price", third], spots, strict=True):
        color = plots.MODEL if word == third else plots.ZERO
        ax.text(*spot, word, ha="center", va="center", color=color, size=11)
    for start, end in arrows:
        gap = 17 if 2 in (start, end) else 22
        look = {"arrowstyle": "-|>", "color": plots.ZERO, "shrinkA": gap, "shrinkB": gap}
        ax.annotate("", spots[end], spots[start], arrowprops=look)
    ax.set_title(role, loc="center")
    ax.axis("off")
plots.show(
    axes,
    "The directions of the arrows give a column its role",
    alt="Area points to spend and price. Spend points to finish, and finish to price. "
    "Spend and price both point to tax.",
)

# %% [markdown]
# ### A mediator
#
# Spending improves the finish, and the finish raises the price. A column on the path from the cause
# to the effect is a **mediator**.
#
# **Your turn.** Fit the price to `spend`, `area` and `finish`. What is the coefficient of `spend`?

# %%
with_finish = ...
lc.check("13d.with_finish", with_finish)

# %% [markdown]
# It is close to zero. This model compares houses with the *same* finish. So it asks: what is
# spending worth, if it does not improve the house? The answer is nothing, but that was not your
# friend's question. To find the whole effect, **do not control for a mediator**.
#
# ### A collider
#
# The tax depends on the spending and on the price. A column that is affected by both is a
# **collider**, because two arrows meet there. Our rule was
# $\text{tax} = 0.01 \times \text{price} + 0.02 \times \text{spend}$, plus a little luck.

# %%
lc.ask("13d.same_tax")

# %%
with_tax = lc.fit_ols(town[["spend", "area", "tax"]], town["price"])
print(f"control for area:          spend {both.params['spend']:5.2f}, R² {both.r2:.3f}")
print(f"control for area and tax:  spend {with_tax.params['spend']:5.2f}, R² {with_tax.r2:.3f}")

# %% [markdown]
# Now renovation seems to *lower* the price. Holding the tax fixed has created a link that is not a
# cause. **Do not control for a collider.** Choosing rows by a collider does the same harm: for
# example, studying only the houses with a high tax.
#
# Notice that the wrong model has the higher R². **A score cannot tell you which controls are
# right.** You need to know what causes what in your data. A good first rule is to control for
# things that affect both the input and the target, and for nothing that the input itself can
# change.

# %%
lc.ask("13d.role_of_visitors")

# %% [markdown]
# ## Why a lottery works
#
# In real data, some confounders are not in the table. Perhaps careful owners renovate more, and are
# also better at selling. We cannot control for a column that we do not have.
#
# But suppose that a lottery decides how much each owner spends. Then area cannot affect the
# spending, and neither can anything else. In the bias formula, $d$ is zero, apart from luck, for
# **every** confounder, even those that we have never thought of. This is a **randomised
# experiment**. `random.permutation` puts the amounts in a random order, so each house gets a random
# one.

# %%
trial = sell(area, random.permutation(spend))
lottery = lc.fit_ols(trial["spend"], trial["price"])
print(f"d with a lottery: {lc.fit_ols(trial['spend'], trial['area']).params['spend']:.2f}")
print(f"slope of spend: {lottery.params['spend']:.2f}, SE {lottery.stderr['spend']:.2f}")

# %%
# Draw: the five answers, each with two standard errors on each side.
fits = {
    "No controls": alone,
    "Control for area": both,
    "Area and finish": lc.fit_ols(town[["spend", "area", "finish"]], town["price"]),
    "Area and tax": with_tax,
    "Lottery, no controls": lottery,
}
ax = plots.panels(height=2.9)
ax.axvline(0.6, color=plots.BEST, lw=1.5)
for row, fit in enumerate(fits.values()):
    ax.errorbar(
        fit.params["spend"], row, xerr=2 * fit.stderr["spend"], fmt="o", c=plots.MODEL, ms=4
    )
ax.set_yticks(range(5), list(fits))
ax.set_ylim(4.6, -0.8)
plots.label(ax, "True effect", (0.6, -0.5), plots.BEST)
plots.name_axes(ax, "Coefficient of spend, with its 95% interval")
plots.show(ax, "Only the right control, or a lottery, finds the true effect")

# %% [markdown]
# The lottery has moved $d$ from about 13 to about zero. The picture shows all five of our answers.
# With no controls at all, the lottery's interval contains the truth. It is wider than the interval
# with area, because the differences in area now count as noise. But it has no bias.
#
# ### Try it: switch the controls
#
# This town has the same rules, and one more column. A `view` raises the price, but has no link with
# the spending.

# %%
lc.ask("13d.lottery_and_tax")

# %%
lc.experiments.switch_controls()

# %% [markdown]
# <details><summary>What happened, and why</summary>
#
# Without the lottery, you need `area`, and you must leave out `finish` and `tax`. The `view` is not
# a confounder, so the answer has no bias without it. But it explains some of the noise, so adding
# it makes the interval narrower.
#
# With the lottery, you no longer need `area`. But `finish` and `tax` still give wrong answers,
# because they are decided after the lottery.
#
# </details>
#
# So what can we tell your friend? No lottery chose the renovations in King County. We can say that
# renovated houses *sold for* more than similar houses. To say that renovating *adds* that much, we
# must also assume that no confounder is missing. And we must assume that the renovation did not
# change any of our controls, although a real one can add area or raise the grade. The table cannot
# prove either assumption.
#
# ## Recap
#
# - A **confounder** affects both the input and the target. Leaving it out adds a **bias**: its own
#   coefficient, times its slope on the input.
# - Do not control for a **mediator** or a **collider** when you want the whole effect of a cause.
# - The best model for predicting can be the wrong model for a cause.
# - In a **randomised experiment**, chance sets the input, so nothing can confound it.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13e · Comparing groups](13e_comparing_groups.ipynb). Could we avoid confounders by
# comparing each house with itself?
