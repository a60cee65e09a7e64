# %% [markdown]
# # 06b · Finding the coefficients
#
# *Part 2 of 3. About 30 minutes.*
#
# **Where we are.** In [part 1](06_multiple_regression.ipynb) we wrote a model with many inputs as
# $\hat y = Xb$. Then `lc.fit_ols` gave us the best $b$, with a surprising −\$57,220 for a bedroom.
# **Can we find that number ourselves?** We will do it in two ways.
#
# By the end of this part you will be able to:
#
# - find the derivative of the cost for every coefficient at once;
# - run gradient descent with any number of columns;
# - find the best coefficients in one step, with the normal equations.
#
# We start again from the four made-up houses, and our first guess `b`.

# %%
import numpy as np

import linreg_course as lc
from linreg_course import plots


def design_matrix(columns):
    return np.column_stack([np.ones(len(columns)), columns])


X = design_matrix([[1, 2], [2, 2], [2, 4], [3, 4]])  # ones, area, bedrooms
y = np.array([310, 590, 490, 810])
b = np.array([50, 200, 25])

# %% [markdown]
# ## One derivative at a time
#
# The cost $J$ is still the MSE: the mean of the squared residuals. The residuals are $e = y - Xb$.


# %%
def cost(X, y, b):
    return np.mean((y - X @ b) ** 2)


e = y - X @ b
print("residuals:", e)
print("cost:     ", cost(X, y, b))

# %% [markdown]
# Gradient descent needs one derivative for each coefficient. It says how fast the cost changes when
# that coefficient grows. Take $b_1$, the coefficient of area, and follow one house, number $i$. We
# write its area as $x_{i1}$: the row comes first, and then the column.
#
# 1. If $b_1$ grows by a small amount, the prediction grows by $x_{i1}$ times that amount.
# 2. The residual is actual minus predicted, so it changes at the rate $-x_{i1}$.
# 3. The square $e_i^2$ changes $2 e_i$ times as fast as $e_i$ does. By the chain rule of lesson 05,
#    we multiply the two rates, and get $-2\, x_{i1} e_i$.
# 4. The cost is the mean of the squares. So its derivative is the mean of these rates:
#
# $$\frac{\partial J}{\partial b_1} = -\frac{2}{n} \sum_i x_{i1}\, e_i$$
#
# Look at the sum. It multiplies pair by pair, and adds up. So it is a dot product, of the **area
# column** $(1, 2, 2, 3)$ with the residuals:
#
# $$1 \times 10 + 2 \times 90 + 2 \times (-60) + 3 \times 60 = 250$$
#
# The derivative is $-\frac{2}{4} \times 250 = -125$. It is negative, so a slightly larger $b_1$
# would lower the cost.
#
# The same four steps work for every column. For the intercept, the column is all ones. Its dot
# product is $10 + 90 - 60 + 60 = 100$, so its derivative is $-50$.

# %%
lc.ask("06.bedroom_derivative")

# %% [markdown]
# ## All the derivatives at once
#
# We need the dot product of each **column** of $X$ with the residuals. But `@` uses each **row**.
# So we make a new matrix, whose rows are the columns of $X$. It is called the **transpose** of $X$.
# We write it $X^\top$, or `X.T` in NumPy.

# %%
print(X.T)
print("shape of X:", X.shape, "  shape of X.T:", X.T.shape)

# %%
# Draw: the transpose of X times the residuals, with the sum for the area column.
ax = plots.matrix_product(X.T, e, row=1)
for text in ax.texts:
    renamed = {"X": "X.T", "b": "e", "X @ b": "X.T @ e"}
    text.set_text(renamed.get(text.get_text(), text.get_text()))
plots.show(ax, "Each row of X.T gives the sum for one coefficient")

# %% [markdown]
# The middle row is the area column, and it gives our 250. So `X.T @ e` holds all three sums. Now we
# only have to multiply them by $-2/n$. The vector of all the derivatives is the **gradient**, and
# is written $\nabla J$:
#
# $$\nabla J = -\frac{2}{n} X^\top e \qquad \text{where} \qquad e = y - Xb$$


# %%
def gradient(X, y, b):
    e = y - X @ b
    return -2 / len(y) * (X.T @ e)


print(gradient(X, y, b))

# %% [markdown]
# These are the three derivatives that we found by hand. The update is the same as in lesson 05:
# subtract the learning rate times the gradient. Because `b` is an array, one subtraction changes
# all the coefficients.
#
# **Your turn.** Take one step from `b`, with a learning rate of 0.01. What is the cost after that
# step? Use the functions `gradient` and `cost`, and do not change `b` itself.

# %%
cost_after_a_step = ...
lc.check("06.cost_after_a_step", cost_after_a_step)

# %% [markdown]
# ## The same descent, on real sales
#
# Areas are in the thousands, and bedrooms are small numbers. So, as in lesson 05, we
# **standardise** each column: subtract its mean, and divide by its standard deviation. On a table,
# `.mean()` and `.std()` give one number for each column, so one line does it for both.

# %%
train, test = lc.split(lc.load_housing(), by="id")
price = train["price"].to_numpy()
two = train[["sqft_living", "bedrooms"]]
scaled = (two - two.mean()) / two.std()
Z = design_matrix(scaled)

# %% [markdown]
# We start from three zeros, which `np.zeros(3)` makes, and take 500 steps.

# %%
found = np.zeros(3)
for _ in range(500):  # _ is the usual name for a counter that we do not use
    found = found - 0.1 * gradient(Z, price, found)

print("for a square foot:", lc.dollars(found[1] / two["sqft_living"].std()))
print("for a bedroom:    ", lc.dollars(found[2] / two["bedrooms"].std()))

# %% [markdown]
# The descent found dollars *for each standard deviation*. We divided by the standard deviations, to
# get dollars for each square foot and each bedroom. They are the numbers from part 1. The same loop
# would work with a hundred columns. (Columns that are strongly correlated with each other may need
# a smaller learning rate.)
#
# The package's `lc.gradient_descent` runs this loop too. `np.allclose` checks that two arrays are
# equal, apart from tiny differences.

# %%
run = lc.gradient_descent(scaled, price, learning_rate=0.1)
print("the helper agrees:", np.allclose(run.params, found))

# %% [markdown]
# ## The normal equations
#
# The descent stops where the cost is lowest. There, every derivative is zero. So we can also start
# from that fact, and solve for $b$:
#
# $$\begin{aligned}
# -\tfrac{2}{n} X^\top (y - Xb) &= 0 && \text{the gradient is zero} \\
# X^\top (y - Xb) &= 0 && \text{divide by } -\tfrac{2}{n} \\
# X^\top y - X^\top X\, b &= 0 && \text{multiply out the bracket} \\
# X^\top X\, b &= X^\top y && \text{move one term to the other side}
# \end{aligned}$$
#
# The last line is called the **normal equations**. One thing in it is new: $X^\top X$ is a matrix
# times a matrix. The result is a table of dot products, of each row of the first with each column
# of the second. Here, that means each column of $X$ with each column of $X$. For area with
# bedrooms, it is
#
# $$1 \times 2 + 2 \times 2 + 2 \times 4 + 3 \times 4 = 26$$

# %%
lc.ask("06.how_many_equations")

# %%
print(X.T @ X)
print(X.T @ y)

# %% [markdown]
# Find the 26. Each row of this matrix, with one number of the vector, makes one ordinary equation:
#
# $$\begin{aligned}
# 4 b_0 + 8 b_1 + 12 b_2 &= 2200 \\
# 8 b_0 + 18 b_1 + 26 b_2 &= 4900 \\
# 12 b_0 + 26 b_1 + 40 b_2 &= 7000
# \end{aligned}$$
#
# We can solve them as at school, by removing one unknown at a time.
#
# 1. The second equation, minus 2 times the first, is $2 b_1 + 2 b_2 = 500$.
# 2. The third, minus 3 times the first, is $2 b_1 + 4 b_2 = 400$.
# 3. Subtract step 1 from step 2: $2 b_2 = -100$. So $b_2 = -50$.
# 4. Put that into step 1: $2 b_1 - 100 = 500$. So $b_1 = 300$.
# 5. Put both into the first equation: $4 b_0 + 2400 - 600 = 2200$. So $b_0 = 100$.
#
# `np.linalg.solve(A, v)` does this work for us. It finds the `b` for which `A @ b` equals `v`.


# %%
def normal_equations(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


print("four houses:", normal_equations(X, y).round())
print("real sales: ", normal_equations(design_matrix(two), price).round())

# %% [markdown]
# We get the same answer again, with no learning rate and no loop. This is how `lc.fit_ols` works.
#
# Books often write the solution as $b = (X^\top X)^{-1} X^\top y$. The $-1$ marks the **inverse**,
# which does for a matrix what dividing does for a number. In code, use `solve`: it is faster, and
# has less rounding error.
#
# ### Forgetting the column of ones
#
# Here is a common mistake. We fit the price on area and grade, but we give `normal_equations` only
# those two columns.

# %%
lc.ask("06.no_ones")

# %% [markdown]
# `.items()` gives each key of a dictionary, together with its value.

# %%
pair = train[["sqft_living", "grade"]].to_numpy()
matrices = {"with ones:   ": design_matrix(pair), "without ones:": pair}
for name, matrix in matrices.items():
    best = normal_equations(matrix, price)
    rmse = lc.rmse(price, matrix @ best)
    print(name, "one grade", lc.dollars(best[-1]), "  RMSE", lc.dollars(rmse))

# %% [markdown]
# (`best[-1]` is the last coefficient, which belongs to grade.) There was no error message. But with
# no intercept, the model must predict 0 when all its inputs are 0, and the slopes have to change to
# make that possible. One grade now seems to be worth \$124, and not \$94,490.
#
# `lc.fit_ols` adds the intercept for you. When you build $X$ yourself, you must add the ones.
#
# ## Recap
#
# - The **transpose** $X^\top$ turns columns into rows.
# - The **gradient** is $-\frac{2}{n} X^\top (y - Xb)$. It has one derivative for each coefficient.
# - Gradient descent follows it in small steps. The **normal equations**, $X^\top X b = X^\top y$,
#   set it to zero. Both find the same coefficients.
# - Without a column of ones, the model has no intercept.
#
# The [glossary](glossary.ipynb) has every term and formula on one page.
#
# **Next:** [06c · Categories and scikit-learn](06c_categories_and_scikit_learn.ipynb). Some columns
# hold names, and we cannot multiply a name by a coefficient.
