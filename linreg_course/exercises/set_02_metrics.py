"""Questions on lesson 02."""

import numpy as np

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "02_metrics",
    "Metrics",
    intro="""Build the five scores that the rest of the course relies on. Allow about 30 minutes.
    Work from the formulas in the glossary, with the lessons closed.
    A later function may call an earlier one: a mistake loses marks only once.""",
)

TINY, PERFECT, ONE_ROW = ([3, 5, 10], [4, 5, 7]), ([2, 4, 9], [2, 4, 9]), ([5], [8])
UNTIDY = ([2.5, 1.25, 2.5, 0.75], [1.5, 0.25, 3.125, 2])
SUMMED = "Your result grows with the number of rows. Did you add up where you should average?"
ONE_FEWER = "You divide by n − 1. That belongs to estimating a variance; a mean divides by n."
ALL_PAIRS = (
    "You compare every price with every prediction. An array of shape (n, 1) minus one of shape "
    "(n,) makes an n by n table. Keep both flat."
)


def prices(random: np.random.Generator) -> tuple[Array, Array]:
    actual = random.choice(np.arange(200.0, 900, 10), random.integers(5, 9), replace=False)
    return actual, actual + random.integers(-90, 120, len(actual))


sheet.number(
    "rmse_by_hand",
    "RMSE by hand",
    ask="""Four houses sold for 300, 450, 500 and 720 thousand dollars. A model had predicted 310,
    440, 570 and 650. What is its RMSE?""",
    working="((10**2 + 10**2 + 70**2 + 70**2) / 4) ** 0.5",
    unit="thousands of dollars",
    hints=["Start with the four residuals.", "Square each, take the mean, and then the root."],
    why="""The residuals are −10, 10, −70 and 70. Their squares average 2,500, whose root is 50.
    The MAE is only 40: squaring gives the two large misses more weight.""",
    mistakes={
        "That is the MAE. RMSE squares the misses before it averages them.": 40,
        "That is the MSE, in squared units. One step is left.": 2500,
        "You took the root of the sum of the squares. Average them first.": 100,
        "You divided by 3, but there are four houses.": (10_000 / 3) ** 0.5,
        "You took the root and then divided by 4. Divide first.": 25,
        "The misses have cancelled. Square each, as in `(-3) ** 2`, and then average.": 0,
        "That is in dollars. Give it in thousands, like the prices.": 50_000,
    },
)

sheet.choice(
    "wide_gap",
    "Read the gap",
    ask="The plot shows one model's residuals on 40 sales. What will its two scores look like?",
    given="""
    # Draw: the picture for this question.
    misses = np.random.default_rng(4).normal(0, 20_000, 40)
    misses[[11, 29]] = [640_000, -580_000]
    ax = plots.residuals(np.arange(1, 41), misses, 0)
    plots.name_axes(ax, "Sale", "Residual ($)")
    plots.show(ax, "Forty residuals", alt="All but two are near zero. Those are near ±$600k.")""",
    options={
        "RMSE and MAE will be about equal.": "They are equal when all the misses are the same "
        "size. Are these?",
        "MAE will be much larger than RMSE.": "RMSE is never smaller than MAE, on any data.",
        "RMSE will be much larger than MAE.": RIGHT,
        "Both will be near zero, because the two large misses cancel.": "They cancel in the mean "
        "residual. MAE and RMSE both remove the signs first.",
    },
    hints=["Which score gives a large miss extra weight?", "Imagine the square on each residual."],
    why="""Two misses are about thirty times the usual size, so their squares are about nine
    hundred times as large, and far outweigh the other 38. A wide gap between RMSE and MAE is a
    sign of a few huge misses.""",
)


@sheet.function(
    "Mean absolute error",
    ask="Write the average miss, without its sign. *Shape (n,)* means a flat array of n numbers.",
    examples=[TINY, PERFECT, ONE_ROW, UNTIDY],
    random=prices,
    hints=["Subtract, drop the signs, average.", "`np.abs` and `np.mean` work on whole arrays."],
    why="The signs must go before the mean is taken, or misses on opposite sides cancel.",
    mistakes={
        SUMMED: ("np.mean", "np.sum"),
        ONE_FEWER: lambda y, p: np.sum(np.abs(y - p)) / (len(y) - 1),
        "You drop the sign after averaging, when high and low misses have already cancelled. "
        "Drop it from each miss first.": lambda y, p: abs(np.mean(y - p)),
        "The misses keep their signs, so they cancel.": ("np.abs", ""),
        "The misses keep their signs (predicted minus actual), so they cancel.": ("np.abs", "-"),
        "That is the middle miss, the median. MAE is their mean.": ("np.mean", "np.median"),
        "You return each miss, and have not averaged them.": ("np.mean", ""),
        "You square the misses. MAE only drops their signs.": ("np.abs", "np.square"),
        ALL_PAIRS: ("y_true", "y_true[:, None]"),
        "That is the mean miss as a percentage of the price. MAE is in the price's own unit.": (
            "np.abs(y_true - y_pred)",
            "100 * np.abs(y_true - y_pred) / y_true",
        ),
    },
)
def mae(y_true: Array, y_pred: Array) -> Scalar:
    """Both are arrays of shape (n,), in dollars. Return one number, in dollars."""
    return np.mean(np.abs(y_true - y_pred))


@sheet.function(
    "Mean squared error",
    ask="Write the mean of the squared misses.",
    examples=[TINY, PERFECT, ONE_ROW, UNTIDY],
    random=prices,
    hints=["Square each miss, and then average.", "In Python a square is `** 2`, and not `^ 2`."],
    why="The brackets matter: subtract first, square each difference, and average last.",
    mistakes={
        SUMMED: ("np.mean", "np.sum"),
        ONE_FEWER: lambda y, p: np.sum((y - p) ** 2) / (len(y) - 1),
        "Yours is half the MSE. Some courses divide by 2n to tidy a later formula; "
        "this one divides by n.": ("** 2", "** 2 / 2"),
        "You square after averaging, when the misses have already cancelled. Square each one "
        "first.": lambda y, p: np.mean(y - p) ** 2,
        "You square the MAE. Square each miss, and then average.": lambda y, p: mae(y, p) ** 2,
        "You square before subtracting. Put the difference in brackets.": (
            lambda y, p: np.mean(y**2 - p**2)
        ),
        "Only the prediction is squared. Put brackets around the difference.": (
            "(y_true - y_pred)", "y_true - y_pred",
        ),
        "You double the misses. A square is `** 2`, with two stars.": ("** 2", "* 2"),
        "That is the RMSE. The MSE takes no root.": ("** 2)", "** 2) ** 0.5"),
        "That is the MAE. Square each miss.": mae,
        "That is the variance of the misses, which first takes away their mean. Square the misses "
        "as they are.": lambda y, p: np.var(y - p),
        ALL_PAIRS: ("y_true", "y_true[:, None]"),
    },
)  # fmt: skip
def mse(y_true: Array, y_pred: Array) -> Scalar:
    """Both are arrays of shape (n,), in dollars. Return one number, in square dollars."""
    return np.mean((y_true - y_pred) ** 2)


@sheet.function(
    "Root mean squared error",
    ask="Bring the MSE back to dollars.",
    examples=[TINY, PERFECT, ONE_ROW, UNTIDY],
    random=prices,
    hints=["You have written most of it already.", "Call your `mse`, and then `np.sqrt`."],
    why="Read the name backwards: error, square, mean, root. The root comes last.",
    mistakes={
        "That is the MSE, still in square dollars. The root is missing.": mse,
        "You take the root of each square before averaging, which gives the MAE. "
        "The root comes last.": mae,
        "You take the root of the sum of the squares. Average them first.": (
            lambda y, p: np.sqrt(np.sum((y - p) ** 2))
        ),
        "You divide by n after the root. Divide first.": (
            lambda y, p: np.sqrt(np.sum((y - p) ** 2)) / len(y)
        ),
        "You halve the MSE. `** 1/2` means `(… ** 1) / 2`; write `** 0.5`.": (
            lambda y, p: mse(y, p) / 2
        ),
        "That is the standard deviation of the misses, which first takes away their mean. So it "
        "does not notice a model that is always too high.": lambda y, p: np.std(y - p),
        ONE_FEWER: lambda y, p: np.sqrt(np.sum((y - p) ** 2) / (len(y) - 1)),
    },
)
def rmse(y_true: Array, y_pred: Array) -> Scalar:
    """Both are arrays of shape (n,), in dollars. Return one number, in dollars."""
    return np.sqrt(mse(y_true, y_pred))


@sheet.function(
    "R²",
    ask="Write the share of the mean model's squared error that the predictions remove.",
    examples=[TINY, PERFECT, ([3, 5, 10], [12, 6, 1]), UNTIDY],
    random=prices,
    hints=[
        "You need two errors: the model's, and that of always guessing the mean of `y_true`.",
        "Divide the model's by the baseline's. That is the share that is *left*.",
    ],
    why="""The baseline comes from the actual prices alone. Nothing holds the ratio below 1, so a
    model that is worse than the mean gets a negative R².""",
    mistakes={
        "The ratio is upside down. The model's error goes on top.": (
            lambda y, p: 1 - np.var(y) / mse(y, p)
        ),
        "That is the share of the error that is left. R² is the share removed.": ("1 - ", ""),
        "The arguments have swapped roles. The baseline comes from the actual values.": (
            lambda y, p: 1 - mse(y, p) / np.var(p)
        ),
        "Your baseline guesses the mean of the predictions. Use the mean of the actual values.": (
            "np.mean(y_true)", "np.mean(y_pred)",
        ),
        "That is the squared correlation. It is never negative, and it ignores a model that is "
        "always too high.": lambda y, p: np.corrcoef(y, p)[0, 1] ** 2,
        "You compare RMSEs. R² compares the squared errors, with no root.": ("mse(", "rmse("),
        "You compare MAEs. R² compares squared errors.": ("mse(", "mae("),
        "You divide a sum by a mean. Use two sums, or two means.": ("1 - ", "1 - len(y_true) * "),
        "You divide a mean by a sum. Use two means, or two sums.": (
            "/ baseline", "/ len(y_true) / baseline",
        ),
        "You stop at zero, but R² can be negative.": (
            "/ baseline", "/ max(baseline, mse(y_true, y_pred))",
        ),
        "You measure how much the predictions vary, which rewards wild ones. Start from the "
        "misses.": lambda y, p: mse(p, y.mean()) / np.var(y),
    },
)  # fmt: skip
def r2(y_true: Array, y_pred: Array) -> Scalar:
    """Both are arrays of shape (n,), and y_true is not constant. Return one number (no unit)."""
    baseline = mse(y_true, np.full(len(y_true), np.mean(y_true)))
    return 1 - mse(y_true, y_pred) / baseline


sheet.choice(
    "negative_r2",
    "A negative R²",
    marks=2,
    ask="""A model has an R² of 0.62 on its training sales and −0.15 on the test sales. What can
    you be sure of?""",
    options={
        "There must be a bug, since a square cannot be negative.": "Despite its name, R² is one "
        "minus a ratio, and the ratio can exceed 1.",
        "On the test sales, it does worse than guessing their mean.": RIGHT,
        "On the test sales, its predictions fall as the prices rise.": "That would be a negative "
        "correlation. Predictions can rise with the prices and still miss by a lot.",
        "On the test sales, its predictions are 15% too low on average.": "R² compares squared "
        "errors, so it cannot tell too low from too high.",
    },
    hints=["Which model scores exactly 0?", "R² is one minus a ratio. When is that over 1?"],
    why="""The model's squared error on the test sales is 1.15 times that of their mean. A good
    training score beside a bad test score is a sign of overfitting.""",
)


@sheet.function(
    "Adjusted R²",
    marks=3,
    ask="""A model predicts with the mean of each of `n_groups` groups. Write its adjusted R².
    Think first: how many numbers does it fit *beyond* the one that the mean model fits?""",
    examples=[([2, 4, 7, 11], [3, 3, 9, 9], 2), ([2, 4, 9], [5, 5, 5], 1), (*UNTIDY, 3)],
    random=lambda random: (*prices(random), int(random.integers(2, 4))),
    hints=[
        "With one group this is the mean model, so $p$ must be 0.",
        r"$R^2_\text{adj} = 1 - (1 - R^2)(n - 1)/(n - p - 1)$. Take care with the brackets.",
    ],
    why="""The formula's last "− 1" already counts one number, the overall mean (in a
    regression, the intercept). So $p$ is one fewer than the groups.""",
    mistakes={
        "You count the overall mean twice. The formula's own − 1 covers it, so p is not the "
        "number of groups.": ("n_groups - 1", "n_groups"),
        "That is the plain R², with no correction for the groups.": lambda y, p, k: r2(y, p),
        "The correction is upside down, so more groups raise the score.": (
            "(n - 1) / (n - p - 1)", "(n - p - 1) / (n - 1)",
        ),
        "You divide by n − p. One more row is used up by the mean.": ("n - p - 1", "n - p"),
        "The top of the correction is n − 1, and not n.": ("(n - 1)", "n"),
        "You scale R² itself. Scale the share that is left, 1 − R².": (
            "1 - (1 - r2(y_true, y_pred))", "r2(y_true, y_pred)",
        ),
    },
)  # fmt: skip
def adjusted_r2(y_true: Array, y_pred: Array, n_groups: int) -> Scalar:
    """Two arrays of shape (n,), and a whole number below n. Return one number (no unit)."""
    n, p = len(y_true), n_groups - 1
    return 1 - (1 - r2(y_true, y_pred)) * (n - 1) / (n - p - 1)


@sheet.function(
    "Fix it: a perfect model with a large error",
    marks=3,
    ask="""Picking a column with double brackets, as in `sales[["price"]]`, gives a table of shape
    (n, 1). Given such a column, this function gives perfect predictions a large error. Try it on
    `np.array([[1], [2], [3]])` and `np.array([1, 2, 3])`, print each `.shape`, and fix it.""",
    examples=[
        ([[1], [2], [3]], [1, 2, 3]), ([3, 5, 10], [[4], [5], [7]]), ([[3], [5]], [[4], [7]]), TINY,
        UNTIDY,
    ],
    random=lambda random: [v[:, None] if random.random() < 0.5 else v for v in prices(random)],
    broken=("np.ravel(y_true) - np.ravel(y_pred)", "y_true - y_pred"),
    hints=["Print `misses`. How many should there be?", "`np.ravel(a)` flattens to shape (n,)."],
    why="""NumPy stretches a column and a flat array against each other, and subtracts every pair:
    n² misses, and no error message. Flattening both pairs them row by row.""",
    mistakes={
        "That fixes a column of prices, but the predictions can be a column too.": (
            "np.ravel(y_pred)", "y_pred",
        ),
        "That fixes a column of predictions, but the prices can be a column too.": (
            "np.ravel(y_true)", "y_true",
        ),
    },
)  # fmt: skip
def safe_mse(y_true: Array, y_pred: Array) -> Scalar:
    """Each is an array of shape (n,) or (n, 1), in dollars. Return the MSE."""
    misses = np.ravel(y_true) - np.ravel(y_pred)
    return np.mean(misses**2)
