# %% [markdown]
# # Glossary and formula sheet
#
# The number after each entry is the lesson that teaches it. [Lesson 00](00_start_here.ipynb) links
# to them all.
#
# ## Symbols
#
# | Symbol | Stands for | Symbol | Stands for |
# |:--|:--|:--|:--|
# | $n$, $p$ | How many rows, and input columns | $m$, $c$ | A line's slope and intercept |
# | $x$, $y$ | An input, and the target | $b_0$, $b_j$ | The intercept, and column $j$'s slope |
# | $\bar y$ | The mean of $y$ | $X$, $X^\top$ | The design matrix, and its transpose |
# | $\hat y$ | A prediction of $y$ | $z$ | A standardised input |
# | $e$, $\varepsilon$ | A residual, and the unseen error | $J$ | The cost |
# | $\sum$ | Add up, over the rows | $\alpha$, $\lambda$ | The learning rate, and the penalty |
#
# ## Formulas
#
# | Name | Formula | Lesson |
# |:--|:--|--:|
# | Residual | $e_i = y_i - \hat y_i$ | 01 |
# | MAE | $\frac{1}{n} \sum \lvert e_i \rvert$ | 02 |
# | MSE, RMSE | $\frac{1}{n} \sum e_i^2$, and its square root | 02 |
# | R² | $1 - \sum e_i^2 \,/ \sum (y_i - \bar y)^2$ | 02 |
# | Adjusted R² | $1 - (1 - R^2)(n - 1)/(n - p - 1)$ | 02 |
# | Sums of deviations | $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$, and so on | 03 |
# | Correlation | $r = S_{xy} / \sqrt{S_{xx} S_{yy}}$ | 03 |
# | Best line | $m = S_{xy} / S_{xx}$ and $c = \bar y - m \bar x$ | 03 |
# | Gradient for $m$; $c$ | $-\frac{2}{n} \sum x_i e_i$; $-\frac{2}{n} \sum e_i$ | 05 |
# | One step of descent | $m \leftarrow m - \alpha \, \partial J / \partial m$; likewise $c$ | 05 |
# | Standardising | $z = (x - \bar x) / s_x$; $s_x$ is the standard deviation | 05 |
# | Gradient, many columns | $\nabla J = -\frac{2}{n} X^\top (y - Xb)$ | 06 |
# | Normal equations | $X^\top X b = X^\top y$ | 06 |
# | Durbin-Watson | $\sum (e_i - e_{i-1})^2 / \sum e_i^2$, healthy near 2 | 07 |
# | Leverage, one column | $h_i = 1/n + (x_i - \bar x)^2 / S_{xx}$ | 07 |
# | Variance of the errors | $s^2 = \sum e_i^2 \,/\, (n - p - 1)$ | 07 |
# | Cook's distance | $e_i^2 \, h_i \,/\, [(p + 1)\, s^2 (1 - h_i)^2]$ | 07 |
# | VIF | $1 / (1 - R_j^2)$, from predicting column $j$ with the others | 08 |
# | Tukey's fences | $Q_1 - 1.5 \times \text{IQR}$ and $Q_3 + 1.5 \times \text{IQR}$ | 09 |
# | Standard error of a slope | $\text{SE} = s / \sqrt{S_{xx}}$ | 11 |
# | Confidence interval | $m \pm t^* \times \text{SE}$, where $t^*$ is about 2 for 95% | 11 |
# | Prediction interval | $\hat y \pm t^* s \sqrt{1 + h}$ | 11 |
# | Ridge | $J = \text{MSE} + \lambda \sum b_j^2$, without $b_0$ | 12 |
# | Lasso | $J = \text{MSE} + \lambda \sum \lvert b_j \rvert$, without $b_0$ | 12 |
#
# ## Words
#
# - **Baseline.** A simple model, such as the mean, that a real one must beat (01).
# - **Basis.** A family of columns made from an input, such as splines or bumps (13).
# - **Bias, variance.** How far a model's average prediction is from the truth, and how much its
#   predictions change from one sample to the next (12).
# - **Bootstrap.** Drawing rows again, with replacement, to see how much an estimate varies (11).
# - **Capping.** Replacing every value above a ceiling with that ceiling (04, 09).
# - **Centring.** Subtracting a column's mean (04).
# - **Coefficient.** The difference in prediction between rows that differ by one unit of a column,
#   and match in the model's other columns. It need not be a cause (06).
# - **Collinearity.** Columns that say much the same, so their coefficients are unsteady (08).
# - **Condition number.** How much steeper the cost is across its valley than along it (05).
# - **Conformal interval.** A prediction interval made from misses on rows set aside (11).
# - **Contour.** A curve that joins parameters of equal cost (04).
# - **Converge, diverge.** To settle at the lowest cost, and to move ever further from it (05).
# - **Convex.** Shaped like a bowl, so that any minimum is the lowest (04).
# - **Cost, loss.** The score that fitting makes small, and one row's part in it (04).
# - **Coverage.** The share of intervals that hold their target (11).
# - **Cross-validation.** Hiding each **fold** of the training rows in turn, to compare models (12).
# - **Degrees of freedom.** Rows minus parameters (11).
# - **Derivative.** How fast one thing changes when another is nudged (05).
# - **Design matrix.** The input columns, with a column of ones for the intercept (06).
# - **Dummy column.** 1 for the rows in a category, and 0 for the rest. One category, the
#   **reference**, has no column (06).
# - **Epoch.** One pass through the rows, in small **batches** (05).
# - **Extrapolation.** Predicting beyond the inputs that the model has seen (03).
# - **F test, t test.** Could all the slopes be zero? Could this one (11)?
# - **Gradient.** How fast the cost rises with each parameter (05).
# - **Imputation.** Filling in blanks (09).
# - **Input, target.** What we predict from, and what we predict. Others say feature or independent
#   variable, and response or dependent variable (03).
# - **Interaction.** The product of two columns, which lets one change the other's slope (12, 13).
# - **Leak.** Anything that a model learns from the rows it is scored on, which flatters it (09).
# - **Learning rate.** The multiple of the gradient that descent takes as its step (05).
# - **Least squares.** Choosing the parameters with the smallest MSE (03).
# - **Leverage.** How unusual a row's inputs are, and so how hard it can pull the fit (07).
# - **Logarithm.** It turns multiplying into adding, and so percentages into steps (07).
# - **Logistic regression.** A linear model for the chance of a yes, fitted by **log loss** (13).
# - **Outlier.** A value far from the rest. It may be an error, or real (07, 09).
# - **Overfitting.** Learning the accidents of the training rows (02, 12).
# - **p-value.** How often luck alone would give a result at least this strong, if there were
#   nothing to find. It is not the chance that there is nothing (07, 11).
# - **Parameter.** A number that fitting chooses (03).
# - **Penalty.** A charge for large coefficients. **Ridge** shrinks them all, and the **lasso** sets
#   some to zero (12).
# - **Pipeline.** Every step from raw rows to a prediction, fitted as one (10).
# - **Q-Q plot.** Sorted residuals against what a normal curve would give (07).
# - **Spline.** A curve made of pieces that join smoothly, at places called **knots** (13).
# - **Standard error.** How much an estimate varies from sample to sample. A **robust** one, such as
#   HC3, allows for errors of uneven spread (07, 11).
# - **Training rows, test rows.** Those that a model learns from, and those kept to score it (01).
