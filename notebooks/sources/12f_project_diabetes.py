# %% [markdown]
# # 12f · Project: diabetes
#
# *Optional. A project for lessons 11 and 12. About 45 minutes.*
#
# **Where we are.** You can now choose a model by cross-validation, and put a range around its
# predictions. So far you have done that only for houses, with our code. In this project you write
# the code, and there are no houses.
#
# A research team measured 442 people who have diabetes, a disease that raises the sugar in the
# blood. One year later, they recorded how far each person's disease had progressed. They ask you:
# **how well can we predict that for a new patient, and do the blood tests help?**
#
# By the end of this project you will be able to:
#
# - plan which rows to use for fitting, choosing, calibrating and testing;
# - compare several models with a baseline, on data that is new to you;
# - report a prediction with an honest range, in plain words.
#
# ## The data
#
# The table comes with scikit-learn, so there is nothing to download. It is from the paper "Least
# Angle Regression", by Bradley Efron, Trevor Hastie, Iain Johnstone and Robert Tibshirani (*Annals
# of Statistics*, 2004). **We use it for teaching only. Do not use these models for any medical
# decision.**
#
# | Column | Meaning |
# |:--|:--|
# | `age` | Age in years |
# | `sex` | Recorded as 1 or 2, so it works like a dummy |
# | `bmi` | Body mass index: weight in kilograms, divided by the square of height in metres |
# | `bp` | Average blood pressure |
# | `s1` to `s6` | Six results of blood tests, such as cholesterol and sugar |
# | `progression` | The target: a score in points, one year later. Higher is worse |
#
# Each row is a different person, and there are no blanks. The first cell imports all the tools that
# you will need.

# %%
import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_course as lc
from linreg_course import plots

patients = load_diabetes(scaled=False, as_frame=True).frame
patients = patients.rename(columns={"target": "progression"})
four = ["age", "sex", "bmi", "bp"]
ten = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
patients.head(3).round(1)

# %% [markdown]
# Work in the empty cells, and add more if you like. Each step ends with a check. If you are stuck,
# run `lc.hint` with the name of that check, such as `lc.hint("12.diabetes_baseline")`. A full
# answer is folded at the end.
#
# ## Step 1: split, and set a baseline
#
# You need three sets of patients: one to fit and choose models, one to calibrate a range, and one
# for the final test. To get the same rows as our checks:
#
# 1. Use `lc.split`, with no options, to split `patients` into `train` and `test`.
# 2. Split `train` again, with `seed=1`, into `fitting` and `calibration`.
#
# You should have 216, 93 and 133 patients in `fitting`, `calibration` and `test`. Until step 3, use
# only `fitting`.
#
# The baseline gives every patient the mean progression of the fitting rows. Find its RMSE on those
# same rows. (One mean can hardly overfit, so this score is fair enough.)

# %%
# Your code for step 1.

# %%
diabetes_baseline = ...
lc.check("12.diabetes_baseline", diabetes_baseline)

# %% [markdown]
# Before you fit anything, look at the data. The picture shows three of the inputs, for the fitting
# rows only.

# %%
# Draw: the target against three inputs.
shown = lc.split(lc.split(patients)[0], seed=1)[0]
axes = plots.panels(3, height=2.9, sharey=True)
titles = {"age": "Age (years)", "bmi": "Body mass index", "s5": "Blood test s5"}
for ax, column in zip(axes, titles, strict=True):
    plots.scatter(shown[column], shown["progression"], ax)
    plots.name_axes(ax, titles[column], "Progression (points)").label_outer()
plots.show(axes, "Progression rises with body mass index and s5, but patients differ widely")

# %% [markdown]
# Two of the clouds rise clearly, and the one for age rises only a little. All three are wide, so we
# should not expect exact predictions.
#
# ## Step 2: choose a model
#
# Compare these models by cross-validation. Start each pipeline with `StandardScaler`.
#
# | Model | Inputs | Fit |
# |:--|:--|:--|
# | No blood tests | `four` | Least squares |
# | With blood tests | `ten` | Least squares |
# | With products | `ten`, their squares and products (65 columns) | `Ridge`: `alpha` 1, 10, 100 |
#
# That makes five models. Give them all the same folds:
# `folds = KFold(n_splits=5, shuffle=True, random_state=0)`. No patient appears twice, so you do not
# need `groups`.

# %%
lc.ask("12.diabetes_which_rows")

# %% [markdown]
# Score each model with one RMSE over all its hidden predictions. What is the lowest score?

# %%
# Your code for step 2.

# %%
diabetes_best_score = ...
lc.check("12.diabetes_best_score", diabetes_best_score)

# %% [markdown]
# ## Step 3: build a range
#
# Fit your chosen model to all the fitting rows, and call it `model`. Then build a 90% conformal
# interval, as in [lesson 11](11d_conformal_intervals.ipynb).
#
# These clouds have no strong cone, so use the size of the miss, in points, as the score. Every
# patient then gets the range $\hat y \pm q$. What is $q$?

# %%
# Your code for step 3.

# %%
diabetes_margin = ...
lc.check("12.diabetes_margin", diabetes_margin)

# %% [markdown]
# ## Step 4: test it once
#
# Now use the test rows. Find the RMSE of your model, and of the baseline. Then find the share of
# the test patients whose progression is inside their range. That share is the answer to check.

# %%
# Your code for step 4.

# %%
diabetes_coverage = ...
lc.check("12.diabetes_coverage", diabetes_coverage)

# %% [markdown]
# ## Step 5: write your conclusion
#
# Write four or five sentences for the research team, who do not know what ridge or a fold is. Tell
# them:
#
# - how large the errors are, compared with the baseline;
# - whether the blood tests helped, and how sure you are;
# - what range goes with a prediction, and how often it was right;
# - one thing that this study cannot tell them.
#
# *Double-click this text, and write your conclusion here.*
#
# ## A worked answer
#
# <details><summary>Open this after you have tried</summary>
#
# **Step 1.** The baseline's RMSE is 81.2 points.
#
# ```python
# train, test = lc.split(patients)
# fitting, calibration = lc.split(train, seed=1)
# y = fitting["progression"]
# print(f"baseline: {lc.rmse(y, y.mean()):.1f}")
# ```
#
# **Step 2.** Least squares scores 62.3 with four columns, and 56.6 with ten. The best model with
# products scores 58.7. There are too few patients for 65 columns, so we choose the ten plain ones.
#
# ```python
# folds = KFold(n_splits=5, shuffle=True, random_state=0)
#
#
# def score(model, columns):
#     return lc.rmse(y, cross_val_predict(model, fitting[columns], y, cv=folds))
#
#
# plain = make_pipeline(StandardScaler(), LinearRegression())
# print(f"four: {score(plain, four):.1f}   ten: {score(plain, ten):.1f}")
# for alpha in [1, 10, 100]:
#     products = PolynomialFeatures(2, include_bias=False)
#     flexible = make_pipeline(StandardScaler(), products, Ridge(alpha=alpha))
#     print(f"products, alpha {alpha}: {score(flexible, ten):.1f}")
# ```
#
# **Step 3.** With 93 calibration rows, $0.9 \times 94 = 84.6$, so $k = 85$. The margin is 95.8
# points.
#
# ```python
# model = plain.fit(fitting[ten], y)
# misses = np.abs(calibration["progression"] - model.predict(calibration[ten]))
# k = int(np.ceil(0.9 * (len(misses) + 1)))
# q = np.sort(misses)[k - 1]
# print(f"margin: {q:.1f}")
# ```
#
# **Step 4.** On the test rows, the RMSE is 56.3, and the baseline's is 71.5. The coverage is 91.7%.
# We also score the model with no blood tests, which gets 59.3. That is only for the report: we have
# already chosen.
#
# ```python
# actual, guess = test["progression"], model.predict(test[ten])
# print(f"model: {lc.rmse(actual, guess):.1f}   baseline: {lc.rmse(actual, y.mean()):.1f}")
# print(f"coverage: {(np.abs(actual - guess) <= q).mean():.1%}")
# no_blood = lc.fit_ols(fitting[four], y).predict(test)
# print(f"no blood tests: {lc.rmse(actual, no_blood):.1f}")
# ```
#
# **Step 5.** "On 133 new patients, our model's typical error was 56 points, against 72 when we gave
# everyone the average. The blood tests seem to help a little: they lowered the error by 3 to 6
# points, but with so few patients that gain is uncertain. A range of 96 points on each side of the
# prediction was right for 92% of the new patients. That range is very wide, since all the scores
# are between 25 and 346, so the model says little about one person. We have not tested it in other
# clinics, and it does not show that changing a measurement would change the disease."
#
# </details>
#
# ## Recap
#
# - Decide what each set of rows is for, before you fit anything.
# - Start with a baseline, and choose by cross-validation. The most flexible model does not always
#   win.
# - A model can beat the baseline and still be very unsure about one person. An honest report gives
#   the range.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [13 · A better model](13_a_better_model.ipynb), where we return to the houses, and the
# model learns the map.
