# %% [markdown]
# # 13c · Logistic regression
#
# *Part 3 of 3. About 25 minutes. Optional.*
#
# **Where we are.** Every model so far has predicted an amount. But many questions have only two
# answers. An agent who sells only luxury homes does not ask "how much?". She asks: **will this
# house sell for over a million dollars?**
#
# Predicting a category, such as yes or no, is called **classification**. We need to change only two
# things: the prediction and the loss. The gradient descent of lessons 05 and 06 stays the same. No
# later lesson needs this part.
#
# By the end of this part you will be able to:
#
# - turn a linear model's output into a probability;
# - score probabilities with the log loss;
# - fit a logistic regression by gradient descent.

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import linreg_course as lc
from linreg_course import plots

train, test = lc.split(lc.load_housing(), by="id")

# %% [markdown]
# ## Why not a line?
#
# Our target $y$ is now 1 for yes, and 0 for no. `.astype(float)` turns `True` and `False` into
# those numbers. The mean of such a column is the share of houses with a yes.
#
# We use one input: the logarithm of the living area, standardised. As in lesson 06, `X` has a
# column of ones for the intercept. `np.column_stack` puts the two columns side by side.

# %%
y = (train["price"] > 1_000_000).to_numpy().astype(float)
log_area = np.log(train["sqft_living"].to_numpy())
z = (log_area - log_area.mean()) / log_area.std()
X = np.column_stack([np.ones(len(z)), z])
print(f"share over a million: {y.mean():.3f}")

# %% [markdown]
# We want a **probability** $p$ for each house. That is a number from 0 (certainly no) to 1
# (certainly yes). If we say 0.2 for a hundred houses, about twenty of them should sell for over a
# million. First, try least squares.

# %%
line = lc.fit_ols(z, y).fitted
print(f"lowest prediction: {line.min():.2f}")
print(f"share of predictions below zero: {np.mean(line < 0):.2f}")

# %% [markdown]
# Many houses get a negative probability, which has no meaning. A line that is not flat must go
# below 0 at one end, and above 1 at the other, if we follow it far enough.
#
# ## The sigmoid
#
# So we keep the line, but call its result a **score**, $s=b_0+b_1z$. Then we pass the score through
# an S-shaped curve, the **sigmoid**:
#
# $$p=\frac{1}{1+\exp(-s)}$$
#
# Try three scores by hand:
#
# - At $s=0$, $\exp(0)$ is 1. So $p=1/2$.
# - At $s=2$, $\exp(-2)$ is 0.135. So $p=1/1.135=0.88$.
# - At a very large score, $\exp(-s)$ is almost 0. So $p$ is almost 1, but never above it.

# %%
lc.ask("13.negative_score")


# %%
def sigmoid(score):
    return 1 / (1 + np.exp(-score))


print(sigmoid(np.array([-10, -2, 0, 2, 10])).round(2))

# %% [markdown]
# Every score now gives a number between 0 and 1. A linear model with a sigmoid at the end, fitted
# with the loss below, is a **logistic regression**. Despite its name, it is used for
# classification.
#
# ## The log loss
#
# A good model gives a high probability to what really happens. The **log loss** of a row is minus
# the logarithm of that probability:
#
# - if the answer is yes, the loss is $-\log p$;
# - if the answer is no, the loss is $-\log(1-p)$, because we gave "no" a probability of $1-p$.
#
# The logarithm of 1 is zero, so a model that is certain and right has no loss. The logarithm of a
# smaller number is negative, and the minus sign makes the loss positive. If we say 0.9 and the
# answer is yes, the loss is $-\log0.9=0.11$.
#
# **Your turn.** We say $p=0.9$, and the answer is **no**. What is the loss? Use `np.log`.

# %%
sure_and_wrong = ...
lc.check("13.sure_and_wrong", sure_and_wrong)

# %%
# Draw: the sigmoid, and the log loss for each answer.
left, right = plots.panels(2, height=3.3)
scores, chances = np.linspace(-6, 6, 121), np.linspace(0.01, 0.99, 99)
left.plot(scores, sigmoid(scores), color=plots.MODEL)
plots.name_axes(left, "Score s", "Probability p").set_title("The sigmoid")
right.plot(chances, -np.log(chances), color=plots.RESIDUAL)
right.plot(chances, -np.log(1 - chances), color=plots.RESIDUAL, ls="--")
plots.label(right, "Answer: yes", (0.03, 4.2), plots.RESIDUAL, (6, 0))
plots.label(right, "Answer: no", (0.95, 3.3), plots.RESIDUAL, (-6, 0))
plots.name_axes(right, "Probability p", "Log loss").set_title("The log loss")
plots.show(left, "The sigmoid stays between 0 and 1, and a confident mistake has a large loss")

# %% [markdown]
# On the right, the loss grows without limit when the model is sure and wrong. So the model does
# best if it is confident only when it has good reason. As always, the cost is the mean loss.
#
# ## The same descent
#
# To walk downhill, we need the derivative of the loss. The chain is: a coefficient changes the
# score, and the score changes the loss.
#
# The second link has a very simple formula: the loss changes with the score at the rate $-(y-p)$.
# Proving that needs more calculus than we have. But we can check it by measuring, as in lesson 05.
# Take a score of 2, and the answer yes.

# %%
h = 0.001
measured = (-np.log(sigmoid(2 + h)) + np.log(sigmoid(2 - h))) / (2 * h)
print(f"measured: {measured:.4f}   formula: {-(1 - sigmoid(2)):.4f}")

# %% [markdown]
# They agree. The first link is the same as for a line. Raising a coefficient by 1 raises the score
# by the value in that coefficient's column. Multiply the two links, and take the mean over the $n$
# rows. In the matrix form of lesson 06:
#
# $$\text{gradient}=-\frac{1}{n}X^\top(y-p)$$
#
# This is lesson 06's gradient, with $p$ as the prediction. The 2 has gone, because it came from the
# square. Each row still pulls on the coefficients by its residual, which is now $y-p$.

# %%
lc.ask("13.strongest_pull")

# %% [markdown]
# There is no closed form for this model, so we really need the descent. We take 1,000 steps, with a
# learning rate of 3. Then we compare with scikit-learn. Unless you tell it otherwise, its
# `LogisticRegression` adds a small ridge penalty, and our descent has none.

# %%
b = np.zeros(2)
for _ in range(1000):
    gradient = -X.T @ (y - sigmoid(X @ b)) / len(y)
    b = b - 3 * gradient
print("our descent: ", b.round(2))

# %%
theirs = LogisticRegression().fit(z.reshape(-1, 1), y)
print("scikit-learn:", theirs.intercept_.round(2), theirs.coef_.round(2))

# %%
# Draw: the real shares of sales over a million, and both models.
area = train["sqft_living"].to_numpy()
shares = pd.Series(y).groupby(area // 500 * 500 + 250).mean().loc[:8000]
fits = pd.DataFrame({"p": sigmoid(X @ b), "line": line}).set_axis(area).sort_index().loc[:8000]
even = fits.query("p >= 0.5").index.min()
ax = plots.scatter(shares.index, shares.to_numpy())
for column, name, color in [("p", "Logistic", plots.MODEL), ("line", "Least squares", plots.OTHER)]:
    ax.plot(fits[column], color=color)
    plots.label(ax, name, (8000, fits[column].iloc[-1]), color)
plots.name_axes(ax, "Living area (sq ft)", "Probability of over a million")
plots.show(ax, f"The probability passes a half at about {round(even, -2):,} square feet")

# %% [markdown]
# Our few lines agree with scikit-learn to about 0.01. Its slope is a little nearer to zero, as we
# expect from a penalty. In the picture, each dot is the real share of sales over a
# million, among houses of about that size. The logistic curve follows the dots. Least squares
# misses them badly. (It looks curved only because our input is a logarithm.)
#
# ## A fair test
#
# To give a plain yes or no, we can say yes when $p$ is above a half. The share of right answers is
# called the **accuracy**. We measure it on the test sales. As always, we also score a baseline: it
# says no for every house.

# %%
lc.ask("13.always_no")

# %%
test_z = (np.log(test["sqft_living"]) - log_area.mean()) / log_area.std()
says_yes = sigmoid(b[0] + b[1] * test_z) > 0.5
is_yes = test["price"] > 1_000_000
print(f"accuracy of our model: {np.mean(says_yes == is_yes):.3f}")
print(f"accuracy of always no: {1 - is_yes.mean():.3f}")
print(f"share of the yes houses that we find: {says_yes[is_yes].mean():.2f}")

# %% [markdown]
# Our accuracy sounds high, but the baseline's is almost as high. **When one answer is rare,
# accuracy alone says very little.** We find only a third of the houses that the agent wants.
#
# She could say yes at a lower probability, such as 0.2. She would find more of those houses, but
# also visit more wrong ones. Or she could use more inputs. Zip codes, splines and bumps all work
# here too.
#
# ## Recap
#
# - **Logistic regression** passes a linear score through the **sigmoid**, to get a probability.
# - The **log loss** is large when the model is sure and wrong.
# - Choose a model, choose a loss, and walk downhill. Neural networks are trained in the same way.
# - Compare an **accuracy** with that of a baseline.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13d · What a coefficient can say](13d_what_a_coefficient_can_say.ipynb). We have used
# coefficients to predict. When can they also tell us what causes what?
