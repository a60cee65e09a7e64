"""Questions on lesson 12."""

import numpy as np
from numpy.typing import NDArray

import linreg_course as lc

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "12_overfitting",
    "Overfitting",
    intro="""Build cross-validation, ridge and the lasso from their parts. Allow about 55 minutes.
    In every question, the cost is the MSE plus λ times the penalty.""",
)

ONE_COLUMN = ([[-1], [1]], [300, 500])
TWO_COLUMNS = ([[-1, -1], [-1, -1], [-1, 1], [1, -1], [1, 1], [1, 1]], [20, 30, 40, 60, 70, 80])
OWN_UNITS = [[10, 1], [12, 2], [15, 4], [20, 2], [24, 3], [30, 5]]


def standardised_sales(random: np.random.Generator) -> tuple[Array, Array]:
    """Six houses, with two standardised columns that overlap."""
    area = random.permutation(np.arange(-5.0, 6, 2))
    X = np.column_stack([area, area + random.normal(0, 3, 6)])
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return Z, np.round(500 + Z @ random.uniform(-90, 90, 2) + random.normal(0, 20, 6))


def sales_in_own_units(random: np.random.Generator) -> tuple[Array, Array, float]:
    Z, y = standardised_sales(random)
    return np.round(20 + Z * [6, 1.5], 1), y, float(random.choice([0.1, 0.5, 2]))


def sales_in_folds(random: np.random.Generator) -> tuple[Array, Array, NDArray[np.int_]]:
    area = random.choice(np.arange(10.0, 40), 7, replace=False)
    return area, 20 * area + random.integers(0, 200, 7), random.permutation(7) % 3


sheet.number(
    "ridge_by_hand",
    "Ridge by hand",
    ask="""Two houses have standardised areas of −1 and 1, and sold for 280 and 520 thousand
    dollars. What slope does ridge give, with λ = 3?""",
    working="(520 - 280) / 2 / (1 + 3)",
    unit="thousands of dollars for each standard deviation",
    hints=[
        "Find the least squares slope first. Call it $m$.",
        r"The cost is $(m - b)^2 + \lambda b^2$. Where is its derivative zero?",
    ],
    why="""The least squares slope is 240 / 2 = 120. For one standardised column, ridge divides it
    by 1 + λ, which leaves 30. No λ would take it all the way to zero.""",
    mistakes={
        "That is the least squares slope. Now apply the penalty.": 120,
        "You divide by λ alone, which would make the slope infinite at λ = 0.": 40,
        "The areas are 2 apart, and not 1. Check your least squares slope.": 60,
        "You add λ to the sum of the squared misses. Our cost uses their mean.": 48,
        "That is the lasso's slope. Ridge's penalty is the square of the slope.": 118.5,
        "That is in dollars. Give it in thousands, like the prices.": 30_000,
    },
)

sheet.choice(
    "read_the_penalty",
    "Read the curves",
    ask="The plot shows a ridge model's errors as λ varies. What is wrong at λ = 0.001?",
    given="""
    # Draw: the picture for this question.
    errors = pd.DataFrame(
        {
            "Training": [60_000, 85_000, 125_000, 180_000, 270_000],
            "Cross-validated": [340_000, 240_000, 185_000, 210_000, 295_000],
        },
        index=pd.Index([0.001, 0.01, 0.1, 1, 10], name="Penalty λ"),
    )
    ax = plots.curves(errors, name="RMSE ($)")
    ax.set(xscale="log", ylim=(0, None))
    ax.xaxis.set_major_formatter("{x:g}")
    alt = "At λ = 0.001 the training error is at its lowest, and the other at its highest."
    plots.show(ax, "Two errors, at five penalties", alt)""",
    options={
        "Too much bias: the model is too simple, so λ should go down.": "A simple model misses its "
        "own training rows too. At which end does that happen?",
        "Too much variance: the model is too flexible, so λ should go up.": RIGHT,
        "Too much noise: the prices vary, so no other λ would do better.": "Noise is the same at "
        "every λ. Does the cross-validated error stay the same?",
        "Nothing: the training error is lowest there, so λ is just right.": "The training error "
        "always prefers the smallest penalty. Which curve is about new houses?",
    },
    hints=["Look at the gap between the curves.", "A small λ allows large coefficients."],
    why="""The model fits its own rows closely and hidden rows badly, so it has learned chance
    patterns. At λ = 10 both errors are high, which is bias. The best of the five is 0.1.""",
)


@sheet.function(
    "The soft threshold",
    replaced_by="emptying_penalty",
    ask="Move each slope towards zero by `t`, and stop it at zero if it gets there.",
    examples=[
        ([100, 20, -20, -100], 30),
        ([30, 0, -30], 30),
        ([5, -2], 0),
        ([1.125, -0.25, -2.5], 0.5),
        (np.array([3, -2]), 0.5),
    ],
    random=lambda random: (random.integers(-90, 90, 5).astype(float), int(random.integers(10, 50))),
    hints=[
        "Work on the size of each slope first, and put its sign back afterwards.",
        "`np.maximum(a, 0)` works on each entry, as do `np.abs` and `np.sign`.",
    ],
    why="""Taking `t` off the size treats both signs alike. Stopping at zero is what lets the lasso
    remove a column.""",
    mistakes={
        "Negative slopes come out positive. Put the sign back.": ("np.sign(m) * ", ""),
        "Every negative slope becomes zero, however large. Work on the size of each.": (
            "np.abs(m)", "m",
        ),
        "Small slopes pass through zero and change sign. Stop them there.": (
            lambda m, t: m - np.sign(m) * t
        ),
        "You remove the small slopes but leave the large ones whole. They must shrink too.": (
            lambda m, t: np.where(np.abs(m) > t, m, 0)
        ),
        "`np.max` finds the one largest entry. To compare each with 0, use `np.maximum`.": (
            "np.maximum", "np.max",
        ),
        "You move by half of `t`. It is already the threshold, and not λ.": ("- t", "- t / 2"),
        "You return the part that is taken off. Return what is left.": (
            lambda m, t: np.clip(m, -t, t)
        ),
    },
)  # fmt: skip
def soft_threshold(m: Array, t: float) -> Array:
    """m has shape (p,), and t is a number, 0 or more, in the same unit. Return shape (p,)."""
    return np.sign(m) * np.maximum(np.abs(m) - t, 0)


@sheet.function(
    "The penalty that removes every column",
    ask="""Before we try values of λ for the lasso, it helps to know the largest one worth trying.
    Find the smallest λ at which **every** coefficient is zero. Think about the first cycle of
    coordinate descent, which starts with all of them at zero.""",
    examples=[
        ONE_COLUMN,
        TWO_COLUMNS,
        (TWO_COLUMNS[0], [80, 70, 65, 40, 30, 20]),
        (TWO_COLUMNS[0], [2.5, 1, 4, 0.5, 3, 7.25]),
    ],
    random=standardised_sales,
    hints=[
        "While all the coefficients are zero, what is left over is `y - y.mean()`. Find the slope "
        "of each column on that.",
        "The soft threshold gives zero when the size of a slope is at most λ/2. That must be true "
        "for every column.",
    ],
    why="""If no column's own slope is larger in size than λ/2, no coefficient ever leaves zero. So
    λ is twice the largest size. Just below it, the lasso keeps only the column with that slope.""",
    mistakes={
        "That is the threshold. How is the threshold related to λ?": ("2 * ", ""),
        "The threshold is half of λ, so λ is larger than the threshold.": ("2 * ", "0.5 * "),
        "A negative slope must also be removed. Compare the sizes of the slopes.": ("np.abs", ""),
        "That removes only the weakest column. The strongest must go too.": ("np.max", "np.min"),
        "Each slope is a mean of products, and not a sum.": (" / len(y)", ""),
        "You use the slopes of a model with all the columns. Here the others are zero, so find "
        "each column's slope alone.": (
            "Z.T @ (y - y.mean()) / len(y)", "np.linalg.solve(Z.T @ Z, Z.T @ y)",
        ),
    },
)  # fmt: skip
def emptying_penalty(Z: Array, y: Array) -> Scalar:
    """Z is standardised, shape (n, p). y has shape (n,). Return one number, in the unit of y."""
    slopes = Z.T @ (y - y.mean()) / len(y)
    return 2 * np.max(np.abs(slopes))


sheet.number(
    "alpha_in_a_fold",
    "From λ to alpha",
    marks=2,
    ask="""You cross-validate ridge with λ = 0.05 on 1,000 sales, in five equal folds. What `alpha`
    should scikit-learn's `Ridge` be given in each of the five fits?""",
    working="(1000 - 1000 / 5) * 0.05",
    unit="alpha, with no unit",
    within=0.001,
    hints=[
        "`Ridge` adds its penalty to the sum of the squared misses. We add ours to their mean.",
        "How many rows does each fit see?",
    ],
    why="""Each fit hides 200 sales and learns from 800. Its sum of squares is 800 times its MSE, so
    the penalty must be 800 times as large to keep the balance: 40.""",
    mistakes={
        "That is λ itself. `Ridge` works with a sum where we use a mean.": 0.05,
        "That is for the last fit, on all the sales. In cross-validation some are hidden.": 50,
        "You count the hidden rows. Count those that are fitted.": 10,
        "Halving λ is the rule for `Lasso`. `Ridge` has another.": 0.025,
        "You have halved it. That is for `Lasso` only.": 20,
    },
)


@sheet.function(
    "Put houses into folds",
    marks=2,
    ask="""Put houses into `k` folds in turn, with no random order. The house with the smallest id
    goes to fold 0, the next to fold 1, and so on, starting again at 0 after fold `k - 1`. All the
    sales of one house go to the same fold. Return the fold of each sale.

    Two tools will help. `np.searchsorted(values, x)` gives the position of each `x` in the sorted
    array `values`. And `a % k` is the remainder when `a` is divided by `k`, so `7 % 3` is 1.""",
    examples=[([30, 10, 20, 10, 50, 40], 3), ([7, 7, 7, 9], 2), ([4, 2], 2)],
    random=lambda random: (random.choice(range(11, 40, 5), 8), int(random.integers(2, 5))),
    hints=[
        "`np.unique(ids)` lists each house once, in order. Find each sale's place in that list.",
        "`np.searchsorted(houses, ids)` gives the places, and `% k` the remainder after dividing.",
    ],
    why="""The fold depends on the id alone, so two sales of one house stay together. In real
    work, shuffle the houses first, in case their order means something.""",
    mistakes={
        "You divide up the rows, so a house that was sold twice can be in two folds.": (
            lambda ids, k: np.arange(len(ids)) % k
        ),
        "You use the id itself, which can leave a fold empty. Use its place among the houses.": (
            lambda ids, k: ids % k
        ),
        "A house that was sold twice takes up two places. List each house once.": (
            "np.unique", "np.sort",
        ),
        "You take the houses as they first appear. Go from the smallest id up.": (
            lambda ids, k: np.array([list(dict.fromkeys(ids)).index(i) for i in ids]) % k
        ),
        "Each house has a fold to itself. Start again after fold `k - 1`.": (" % k", ""),
        "Your folds count from 1. Count from 0.": ("% k", "% k + 1"),
        "You give a fold for each house, and not each sale.": ("houses, ids", "houses, houses"),
    },
)  # fmt: skip
def deal_folds(ids: Array, k: int) -> NDArray[np.int_]:
    """ids has shape (n,): the house of each sale. Return whole numbers below k, shape (n,)."""
    houses = np.unique(ids)
    return np.searchsorted(houses, ids) % k


sheet.choice(
    "fair_choice",
    "A score that you can report",
    marks=2,
    ask="""You want to keep the 20 columns most correlated with price, choose λ for them, and report
    the error to expect on new houses. Which plan keeps both the choice and the report fair?""",
    options={
        "Pick columns on all training rows, choose λ by folds, and score the test rows once.": (
            "The report is fair, but the choice is not: the hidden prices helped to pick the "
            "columns, so the folds cannot judge λ fairly."
        ),
        "Pick columns on all training rows, try each λ on the test rows, and report the best.": (
            "Once the test rows have chosen, their score includes the winner's luck."
        ),
        "Pick columns inside each fold, choose λ by folds, and report the best fold's score.": (
            "The choice is fair, but the best fold is just the one with the easiest houses."
        ),
        "Pick columns inside each fold, choose λ by folds, and score the test rows once.": RIGHT,
    },
    hints=[
        "Is picking columns a way of learning from prices?",
        "What has each score been used for?",
    ],
    why="""Picking columns is part of the model, so each fold must do it without its hidden rows.
    Then pick and fit once more on all the training rows. The test rows have chosen nothing, so
    their score is fair.""",
)


@sheet.function(
    "Cross-validate a line",
    replaced_by="cross_validated_groups",
    marks=3,
    ask="""For each fold, fit a line to the sales of the other folds, and predict the hidden ones.
    Return one RMSE over all the predictions. You may use `lc.fit_ols` and `lc.rmse`.""",
    examples=[
        ([1, 2, 3, 4], [10, 30, 20, 60], np.array([0, 1, 0, 1])),
        ([1, 2, 3, 4, 5, 6, 7], [20, 10, 40, 30, 70, 50, 90], np.array([0, 1, 2, 0, 1, 2, 0])),
        (np.array([1, 2, 4, 8]), np.array([10, 30, 20, 61]), np.array([0, 1, 0, 1])),
        ([1, 2, 3, 4, 5, 6], [20, 10, 40, 30, 70, 50], np.arange(6)),
        ([1.5, 0.25, 3, 4.5], [2.5, 1.25, 2, 6], np.array([1, 0, 0, 1])),
    ],
    random=sales_in_folds,
    scratch=False,
    hints=[
        "Start with an array of zeros for the predictions, and fill it in fold by fold.",
        "`hide = fold == number` marks the hidden rows, and `~hide` marks the rest.",
    ],
    why="""Each sale is priced once, by a line that never saw it. Taking one RMSE at the end gives
    every sale the same weight, even when the folds differ in size.""",
    mistakes={
        "Your line is fitted to every sale, so that is the training error. Leave the fold out.": (
            "x[~hide], y[~hide]", "x, y",
        ),
        "You fit to the very rows that you predict. Fit to the others.": ("~hide", "hide"),
        "Your predictions lose their decimals when the prices are whole numbers. `np.zeros_like` "
        "copies that type: use `np.zeros`.": ("np.zeros(len(y))", "np.zeros_like(y)"),
        "That is the MSE. Take its root.": ("lc.rmse", "lc.mse"),
        "That is the MAE, and we asked for the RMSE.": ("lc.rmse", "lc.mae"),
        "You score only the last fold. Keep the predictions of them all.": (
            "(y, guess)", "(y[hide], guess[hide])",
        ),
        "You average the folds' RMSEs. That is common too, but here take one RMSE over all rows.": (
            "lc.rmse(y, guess)",
            "np.mean([lc.rmse(y[fold == f], guess[fold == f]) for f in set(fold)])",
        ),
    },
)  # fmt: skip
def cross_validated_rmse(x: Array, y: Array, fold: NDArray[np.int_]) -> Scalar:
    """All have shape (n,): areas, prices and fold numbers from 0. Return one number, like y."""
    guess = np.zeros(len(y))
    for number in np.unique(fold):
        hide = fold == number
        guess[hide] = lc.fit_ols(x[~hide], y[~hide]).predict(x[hide])
    return lc.rmse(y, guess)


@sheet.function(
    "Cross-validate the group means",
    marks=3,
    ask="""Lesson 01's model predicts the mean price of a house's group. For a group that it has
    never seen, it predicts the mean of all the prices that it learned from. Cross-validate that
    model, with no leak. `fold` gives the fold number of each sale. Return one RMSE over all the
    predictions. You may use `lc.rmse`.""",
    examples=[
        (np.array([7, 7, 9, 9, 5]), [10, 30, 50, 80, 20], np.array([0, 1, 0, 1, 0])),
        (
            np.array([7, 7, 7, 7, 9, 9, 5]),
            np.array([20, 11, 40, 30, 70, 50, 90]),
            np.array([0, 1, 2, 0, 1, 2, 0]),
        ),
        (np.array([1, 1, 2, 2]), [2.5, 1.25, 2, 6], np.array([1, 1, 0, 0])),
    ],
    random=lambda random: (random.integers(6, 10, 7), *sales_in_folds(random)[1:]),
    scratch=False,
    hints=[
        "Take the sales one at a time. For sale `i`, the known rows are `fold != fold[i]`.",
        "`known & (group == group[i])` is True where both masks are. If it has no True at all, use "
        "the mean of the known prices.",
    ],
    why="""The group means and the fallback are both learned from prices, so both must be learned
    without the hidden fold. A small group is often missing from the other folds, and the score
    should include the cost of that.""",
    mistakes={
        "Your means include the hidden prices, so that is the training error.": (
            "known & (group == group[i])", "group == group[i]",
        ),
        "Your fallback is the mean of all the prices. It must not include the hidden fold.": (
            "y[known]", "y",
        ),
        "You hide only one sale at a time. Hide its whole fold.": (
            "fold != fold[i]", "np.arange(len(y)) != i",
        ),
        "A group that was never seen gets 0. Give it the mean of the known prices.": (
            "y[known].mean()", "0",
        ),
        "You always predict the overall mean. Use the mean of the group where there is one.": (
            "y[same]", "y[known]",
        ),
        "Your predictions lose their decimals when the prices are whole numbers. `np.zeros_like` "
        "copies that type: use `np.zeros`.": ("np.zeros(len(y))", "np.zeros_like(y)"),
        "That is the MSE. Take its square root.": ("lc.rmse", "lc.mse"),
        "You average the RMSEs of the folds. Take one RMSE over all the rows.": (
            "lc.rmse(y, guess)",
            "np.mean([lc.rmse(y[fold == f], guess[fold == f]) for f in set(fold)])",
        ),
    },
)  # fmt: skip
def cross_validated_groups(group: NDArray[np.int_], y: Array, fold: NDArray[np.int_]) -> Scalar:
    """All have shape (n,): groups, prices and fold numbers from 0. Return one number, like y."""
    guess = np.zeros(len(y))
    for i in range(len(y)):
        known = fold != fold[i]
        same = known & (group == group[i])
        if same.sum() > 0:
            guess[i] = y[same].mean()
        else:
            guess[i] = y[known].mean()
    return lc.rmse(y, guess)


@sheet.function(
    "Ridge, with its intercept",
    replaced_by="ridge_in_own_units",
    marks=3,
    ask=r"""Find the parameters that make $\text{MSE} + \lambda (b_1^2 + \dots + b_p^2)$ smallest.
    Return the intercept first, and then the coefficients.""",
    examples=[
        (*ONE_COLUMN, 3),
        (*TWO_COLUMNS, 0.5),
        (*TWO_COLUMNS, 0),
        ([[-1], [1]], [2.5, 1.25], 0.5),
    ],
    random=lambda random: (*standardised_sales(random), float(random.choice([0.1, 0.5, 2]))),
    hints=[
        "The columns have mean zero. What does that make the intercept, whatever λ is?",
        r"Solve $(Z^\top Z + n\lambda I)\,b = Z^\top (y - \bar y)$, with `np.eye(p)` for $I$.",
    ],
    why="""The intercept has no penalty, so it stays at the mean price. As λ grows, the predictions
    move towards that mean, and not on zero.""",
    mistakes={
        "You penalise the intercept, which pulls every prediction towards zero.": (
            "[y.mean(), ", "[y.mean() / (1 + lam), ",
        ),
        "You penalise the intercept, and your penalty lacks its factor of n.": (
            "n * lam", "lam", "[y.mean(), ", "[n * y.mean() / (n + lam), ",
        ),
        "You treat λ as scikit-learn's `alpha`. Our cost is a mean, so a factor of n is missing.": (
            "n * lam", "lam",
        ),
        "You add the penalty to every entry of the matrix. It belongs on the diagonal.": (
            " * np.eye(p)", "",
        ),
        "Dividing by 1 + λ works only for uncorrelated columns. Put the penalty in the matrix.": (
            "n * lam * np.eye(p)", "lam * Z.T @ Z",
        ),
        "That is least squares, with no penalty.": ("n * lam", "0"),
        "Your penalty is twice too large. Both parts of the gradient have a 2, which cancels.": (
            "n * lam", "2 * n * lam",
        ),
        "`+` adds the intercept to every coefficient. To put it in front, use `np.append`.": (
            "np.array([y.mean(), *b])", "y.mean() + b",
        ),
        "The intercept is missing. It goes first.": ("y.mean(), *b", "*b"),
        "The intercept goes first, and not last.": ("y.mean(), *b", "*b, y.mean()"),
    },
)  # fmt: skip
def ridge_params(Z: Array, y: Array, lam: float) -> Array:
    """Z is standardised, shape (n, p), with no ones. y has shape (n,). Return shape (p + 1,)."""
    n, p = Z.shape
    b = np.linalg.solve(Z.T @ Z + n * lam * np.eye(p), Z.T @ (y - y.mean()))
    return np.array([y.mean(), *b])


@sheet.function(
    "Ridge, in the columns' own units",
    marks=3,
    ask="""The columns of `X` are in their own units, such as square feet. Standardise them, and fit
    ridge. Then convert the result back, so that `intercept + X @ slopes` gives the same predictions
    from the original columns. Return the intercept first, and then the slopes.

    `X.mean(axis=0)` and `X.std(axis=0)` give one number for each column. `np.append(a, b)` puts the
    number `a` in front of the array `b`.""",
    examples=[
        ([[10], [30]], [300, 500], 3),
        (OWN_UNITS, TWO_COLUMNS[1], 0.5),
        (OWN_UNITS, TWO_COLUMNS[1], 0),
        ([[0.5], [2], [2.25]], [2.5, 1.25, 1], 0.5),
    ],
    random=sales_in_own_units,
    hints=[
        "A coefficient of a standardised column is for one standard deviation. What is it for one "
        "unit?",
        "A house with the mean of every column must get the mean price. That gives the intercept.",
    ],
    why="""The prediction is ȳ + b (x − mean) / sd, with one such term for each column. So each
    slope is b / sd, and the intercept is ȳ minus each slope times its column's mean. The penalty
    never sees the units or the intercept.""",
    mistakes={
        "Those are the parameters for the standardised columns. Convert them back.": (
            "intercept, slopes", "y.mean(), b",
        ),
        "The slopes are right. But the mean price is the intercept only when the columns have mean "
        "zero.": (" - mean @ slopes", ""),
        "You multiply by the standard deviation. To get the slope for one unit, divide.": (
            "b / sd", "b * sd",
        ),
        "You do not scale the columns, so their units decide the penalty.": (
            "X.std(axis=0)", "1",
        ),
        "You penalise the intercept, which pulls every prediction towards zero.": (
            "= y.mean() -", "= y.mean() / (1 + lam) -",
        ),
        "You treat λ as scikit-learn's `alpha`. Our cost is a mean, so a factor of n is missing.": (
            "n * lam", "lam",
        ),
        "Dividing by 1 + λ works only for uncorrelated columns. Put the penalty in the matrix.": (
            "n * lam * np.eye(p)", "lam * Z.T @ Z",
        ),
        "Your standard deviation divides by n − 1. Use NumPy's, which divides by n.": (
            "X.std(axis=0)", "X.std(axis=0, ddof=1)",
        ),
        "The intercept goes first, and not last.": ("intercept, slopes", "slopes, intercept"),
    },
)  # fmt: skip
def ridge_in_own_units(X: Array, y: Array, lam: float) -> Array:
    """X has shape (n, p), with no column of ones. y has shape (n,). Return shape (p + 1,)."""
    n, p = X.shape
    mean, sd = X.mean(axis=0), X.std(axis=0)
    Z = (X - mean) / sd
    b = np.linalg.solve(Z.T @ Z + n * lam * np.eye(p), Z.T @ (y - y.mean()))
    slopes = b / sd
    intercept = y.mean() - mean @ slopes
    return np.append(intercept, slopes)


@sheet.function(
    "Fix it: a lasso that never stops changing",
    replaced_by="both_penalties_cycle",
    marks=3,
    ask=r"""This should make one cycle of the search for the lowest
    $\text{MSE} + \lambda \sum |b_j|$. Take the lesson's two houses, `Z = np.array([[-1], [1]])` and
    `y = np.array([300, 500])`, with λ = 60. From `[0]` it should reach `[70]`, and from `[70]` it
    should stay there. It does neither. Fix both faults.""",
    examples=[
        (*ONE_COLUMN, [0], 60),
        (*ONE_COLUMN, [70], 60),
        (*TWO_COLUMNS, [5, 5], 8),
        (TWO_COLUMNS[0], [2.5, 1, 4, 0.5, 3, 7.25], [0.5, -1.5], 0.5),
        (*TWO_COLUMNS, np.array([0, 0]), 8),
    ],
    random=lambda random: (
        *standardised_sales(random), random.integers(-50, 50, 2).astype(float),
        int(random.integers(5, 40)),
    ),
    broken=(" + Z[:, j] * b[j]", "", "lam / 2", "lam"),
    hints=[
        "From `[0]`, how far should the least squares slope of 100 be moved?",
        "From `[70]`, print `left_over`. It should hold all that the *other* columns leave.",
    ],
    why="""The derivative of a square has a 2, so the threshold is λ/2. And each coefficient is
    found again, so its own column's part must go back into what is left to explain. Otherwise the
    better it fits, the less it seems to be needed.""",
    mistakes={
        "What is left over is right now. The threshold is still too large.": ("lam / 2", "lam"),
        "The threshold is right now. But column j's own part is still taken out of `left_over`.": (
            " + Z[:, j] * b[j]", "",
        ),
        "Your `left_over` ignores the other columns. Take away what they already explain.": (
            " - Z @ b + Z[:, j] * b[j]", "",
        ),
        "You take column j's part out twice. Put it back instead.": ("+ Z[:, j]", "- Z[:, j]"),
        "You add the old coefficient after the threshold, so it gets no penalty.": (
            " + Z[:, j] * b[j]", "", "b[j] = ", "b[j] += ",
        ),
    },
)  # fmt: skip
def lasso_cycle(Z: Array, y: Array, start: Array, lam: float) -> Array:
    """Z is standardised, shape (n, p); y is (n,); start is (p,). Return the new coefficients."""
    b = np.array(start, dtype=float)
    for j in range(len(b)):
        left_over = y - y.mean() - Z @ b + Z[:, j] * b[j]
        m = np.mean(Z[:, j] * left_over)
        b[j] = np.sign(m) * max(abs(m) - lam / 2, 0)
    return b


@sheet.function(
    "Both penalties at once",
    marks=3,
    ask=r"""The **elastic net** uses the lasso's penalty and ridge's together:
    $J = \text{MSE} + \lambda_1 \sum |b_j| + \lambda_2 \sum b_j^2$. Write **one cycle** of
    coordinate descent for it. Begin from the coefficients in `start`. Visit the columns in order.

    You must find the rule for one step yourself. Use the lesson's two houses, where
    $J = (100 - b)^2 + \lambda_1 |b| + \lambda_2 b^2$, and set the derivative to zero.""",
    examples=[
        (*ONE_COLUMN, [0], 60, 1),
        (*ONE_COLUMN, [70], 300, 1),
        (*TWO_COLUMNS, [5, 5], 8, 0.5),
        (TWO_COLUMNS[0], [2.5, 1, 4, 0.5, 3, 7.25], [0.5, -1.5], 0.5, 0),
        (TWO_COLUMNS[0], [80, 70, 65, 40, 30, 20], [0, 0], 8, 2),
    ],
    random=lambda random: (
        *standardised_sales(random), random.integers(-50, 50, 2).astype(float),
        int(random.integers(5, 40)), float(random.choice([0.1, 0.5, 2])),
    ),
    hints=[
        r"For a positive $b$, the derivative is $-2(100 - b) + \lambda_1 + 2\lambda_2 b$.",
        "One penalty subtracts, and the other divides. Your formula shows which comes first.",
    ],
    why="""The derivative is zero at b = (100 − λ₁/2) / (1 + λ₂). So each step applies the soft
    threshold, and then divides. The elastic net can remove columns, like the lasso. It also shares
    the work between correlated columns, like ridge.""",
    mistakes={
        "That is the lasso alone. The second penalty is missing.": (" / (1 + lam2)", ""),
        "You divide before the threshold. Solve for b again, and check the order.": (
            " / (1 + lam2)", "", "* left_over)", "* left_over) / (1 + lam2)",
        ),
        "Your threshold is twice too large.": ("lam1 / 2", "lam1"),
        "Your second penalty is twice too large. Divide the whole equation by 2.": (
            "1 + lam2", "1 + 2 * lam2",
        ),
        "Column j's own part is still taken out of what is left over. Add it back.": (
            " + Z[:, j] * b[j]", "",
        ),
        "Each step must use the newest coefficients, and not those in `start`.": (
            "Z @ b + Z[:, j] * b[j]", "Z @ start + Z[:, j] * start[j]",
        ),
        "Negative slopes become positive. Put the sign back.": ("np.sign(m) * ", ""),
        "Small slopes pass through zero and change sign. Stop them there.": (
            "max(abs(m) - lam1 / 2, 0)", "(abs(m) - lam1 / 2)",
        ),
        "You go on cycling until the coefficients settle. Do one cycle only.": (
            "range(len(b))", "[*range(len(b))] * 200",
        ),
    },
)  # fmt: skip
def both_penalties_cycle(Z: Array, y: Array, start: Array, lam1: float, lam2: float) -> Array:
    """Z is standardised, shape (n, p); y is (n,); start is (p,). Return the new coefficients."""
    b = start.copy()
    for j in range(len(b)):
        left_over = y - y.mean() - Z @ b + Z[:, j] * b[j]
        m = np.mean(Z[:, j] * left_over)
        b[j] = np.sign(m) * max(abs(m) - lam1 / 2, 0) / (1 + lam2)
    return b
