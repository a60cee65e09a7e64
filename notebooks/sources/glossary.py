# %% [markdown]
# # Glossary and formula sheet
#
# The number after each entry is the notebook that teaches it. [Lesson 00](00_start_here.ipynb)
# links to them all.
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
# | R² | $1 - \sum e_i^2 \,/ \sum (y_i - \bar y)^2$ | 02b |
# | Adjusted R² | $1 - (1 - R^2)(n - 1)/(n - p - 1)$ | 02b |
# | Sums of deviations | $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$, and so on | 03 |
# | Correlation | $r = S_{xy} / \sqrt{S_{xx} S_{yy}}$ | 03 |
# | Best line | $m = S_{xy} / S_{xx}$ and $c = \bar y - m \bar x$ | 03b |
# | Gradient for $m$; $c$ | $-\frac{2}{n} \sum x_i e_i$; $-\frac{2}{n} \sum e_i$ | 05 |
# | A step of descent | $m \leftarrow m - \alpha \, \partial J / \partial m$; also $c$ | 05b |
# | Standardising | $z = (x - \bar x) / s_x$; $s_x$ is the standard deviation | 05c |
# | Gradient, many columns | $\nabla J = -\frac{2}{n} X^\top (y - Xb)$ | 06b |
# | Normal equations | $X^\top X b = X^\top y$ | 06b |
# | Durbin-Watson | $\sum (e_i - e_{i-1})^2 / \sum e_i^2$, near 2 if independent | 07d |
# | Leverage, one column | $h_i = 1/n + (x_i - \bar x)^2 / S_{xx}$ | 07e |
# | Variance of the errors | $s^2 = \sum e_i^2 \,/\, (n - p - 1)$ | 07e, 11 |
# | Cook's distance | $e_i^2 \, h_i \,/\, [(p + 1)\, s^2 (1 - h_i)^2]$ | 07e |
# | VIF | $1 / (1 - R_j^2)$, from predicting column $j$ with the others | 08b |
# | Tukey's fences | $Q_1 - 1.5 \times \text{IQR}$ and $Q_3 + 1.5 \times \text{IQR}$ | 09 |
# | Standard error of a slope | $\text{SE} = s / \sqrt{S_{xx}}$ | 11 |
# | Confidence interval | $m \pm t^* \times \text{SE}$, where $t^*$ is about 2 for 95% | 11 |
# | Prediction interval | $\hat y \pm t^* s \sqrt{1 + h}$ | 11c |
# | Ridge | $J = \text{MSE} + \lambda \sum b_j^2$, without $b_0$ | 12c |
# | Lasso | $J = \text{MSE} + \lambda \sum \lvert b_j \rvert$, without $b_0$ | 12d |
# | Bias from a column left out | Its coefficient, times its slope on the input | 13d |
#
# ## Words
#
# - **Baseline.** A very simple model, such as the mean. A real model must do better (01).
# - **Basis.** A family of columns made from an input, such as splines or bumps (13).
# - **Bias.** An error that is the same in every sample, so more rows do not reduce it (12, 13d).
# - **Boosting.** Adding many small **decision trees**, each fitted to the residuals so far (13b).
# - **Bootstrap.** Drawing the rows again, with replacement, to see how much an estimate varies
#   (11b).
# - **Broadcasting.** NumPy repeats an array to fit the shape of another (00c, 02).
# - **Capping.** Replacing every value above a limit with that limit (04, 09).
# - **Centring.** Subtracting a column's mean (04b).
# - **Clustered standard error.** One that allows the rows of a group to share their errors (13g).
# - **Coefficient.** The difference in prediction between rows that differ by one unit of a column,
#   and match in the model's other columns. It may not be a cause (06, 13d).
# - **Collider.** A column that both the input and the target affect. Holding it fixed creates a
#   false link (13d).
# - **Collinearity.** Overlap among the inputs. It makes their coefficients vary more between
#   samples. Dropping one of them changes what the others' coefficients mean (08, 08c).
# - **Condition number.** How much steeper the cost is across its valley than along it (05c).
# - **Confidence interval.** A range, made by a method that includes the true value in 95% of
#   samples. That fails if the same rows chose the model (07, 11).
# - **Conformal interval.** A prediction interval made from the misses on **calibration** rows,
#   which were kept out of the fit (11d).
# - **Confounder.** A column that affects both the input and the target. Leaving it out biases the
#   slope (13d).
# - **Contour.** A curve that joins parameters of equal cost (04).
# - **Converge, diverge.** To settle at the lowest cost, and to move further and further from it
#   (04b, 05b).
# - **Convex.** Shaped like a bowl, so that any minimum is the lowest (04).
# - **Correlation.** How closely two columns follow a straight line, from −1 to 1 (03).
# - **Cost, loss.** The score that fitting makes small, and one row's part of it (04).
# - **Coverage.** The share of intervals that include what they aim at (11b).
# - **Cross-validation.** Hiding each **fold** of the training rows in turn, to compare models. With
#   few rows, its choice depends partly on chance (12b).
# - **Degrees of freedom.** Rows minus parameters (11).
# - **Derivative.** How fast one thing changes when another changes a little (05).
# - **Design matrix.** The input columns, with a column of ones for the intercept (06).
# - **Dummy column.** 1 for the rows in a category, and 0 for the rest. One category, the
#   **reference**, has no column (06c).
# - **Epoch.** One pass through the rows, in small **batches** (05d).
# - **Extrapolation.** Predicting outside the range of the inputs that the model has seen, or for a
#   combination of them that it has not seen (03c, 08).
# - **F test, t test.** Could several slopes all be zero? Could this one be (11, 13f)?
# - **Fixed effects.** A dummy for each group, so that rows are compared only within a group (13g).
# - **Gradient.** How fast the cost rises with each parameter (05).
# - **Heteroscedasticity.** Errors of unequal spread, such as a cone. Robust standard errors allow
#   for it (07c).
# - **Imputation.** Filling a blank with a guess. It lets a model predict, but it can make
#   coefficients wrong (09b).
# - **Input, target.** What we predict from, and what we predict. Others say feature or independent
#   variable, and response or dependent variable (03).
# - **Interaction.** The product of two columns, which lets one change the other's slope (13b, 13e).
# - **Lasso.** A penalty on the sizes of the coefficients. It sets some of them to exactly zero
#   (12d).
# - **Leak.** Information that a model will not have in real use, which makes its score too good. It
#   can come from the test rows, or from an input that is known only after the target (09c, 14b).
# - **Learning rate.** The number that multiplies the gradient, to give one step of descent (05b).
# - **Least squares.** Choosing the parameters with the smallest MSE (03b).
# - **Leverage.** How unusual a row's inputs are, and so how hard it can pull the fit (07e).
# - **Logarithm.** It turns multiplying into adding, and so percentages into equal steps. A
#   logarithm of the target changes what a model estimates (07b, 07c).
# - **Logistic regression.** A linear model for the chance of a yes, fitted by **log loss** (13c).
# - **Mask.** A column of `True` and `False`, used to pick rows (01).
# - **Mediator.** A column on the path from the input to the target. Holding it fixed hides that
#   part of the effect (13d).
# - **Newey-West standard error.** One that allows rows that are close in time to share their errors
#   (13h).
# - **Null hypothesis.** The exact claim, usually "no difference", that a p-value supposes to be
#   true (13e).
# - **Outlier.** A value far from the rest. It may be an error, or real (07e, 09).
# - **Overfitting.** Learning the chance details of the training rows (02b, 12).
# - **p-value.** How often luck alone would give a result at least this strong, if there were
#   nothing to find. It is not the chance that there is nothing. Below 0.05 is called
#   **significant**, which does not mean large (07, 11).
# - **Parameter.** A number that fitting chooses (03).
# - **Pipeline.** Every step from raw rows to a prediction, fitted as one (10c).
# - **Power.** The chance that a test finds a real difference (13e).
# - **Prediction interval.** A range for the target of one new row (11c).
# - **Q-Q plot.** Sorted residuals, against what a normal curve would give (07d).
# - **Random walk.** A series in which each value is the last one plus a random step (13h).
# - **Randomised experiment.** A study in which chance sets the input, so that it has no confounder
#   (13d).
# - **Regression to the mean.** A group that was chosen for being extreme is less extreme when it is
#   measured again (13e).
# - **Residual.** Actual minus predicted (01).
# - **Ridge.** A **penalty** on the sum of the squared coefficients. That sum shrinks, but with
#   correlated columns one coefficient can grow (12c).
# - **Simulation.** Invented data whose truth we know, used to test a method (07).
# - **Spline.** A curve made of pieces that join at places called **knots** (13).
# - **Standard deviation, variance.** The variance is the mean squared distance from the mean. The
#   standard deviation is its square root (02b). A model's variance is how much its predictions
#   change between samples (12).
# - **Standard error.** How much an estimate varies from sample to sample. A **robust** one, such as
#   HC3, allows for errors of unequal spread (07, 07c, 11b).
# - **Training rows, test rows.** Those that a model learns from, and those kept to score it (01b).
# - **Validation rows.** Training rows that are held back, to choose between ideas (13).
# - **VIF.** The variance inflation factor: how many times overlap with the other inputs multiplies
#   a coefficient's variance (08b).
#
# Back to [the map](00_start_here.ipynb).
