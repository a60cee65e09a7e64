"""Questions on lesson 05."""

from typing import Any

import numpy as np

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "05_gradient_descent",
    "Gradient descent",
    intro="""Build the six parts of gradient descent, each with a change that the lesson did not
    show. Allow about 60 minutes. Wrong code can still reach the right line, so the checks look at
    single steps. A later function may call an earlier one: a mistake costs marks only once.""",
)

TWO, THREE = ([1, 3], [300, 700]), ([1, 2, 4], [200, 500, 600])
UNTIDY = ([-1.5, 0.25, 2], [2.5, 1.25, -0.5])
SWAPPED = "Your two results are in the wrong order. The slope's comes first."
NEW_SLOPE = (
    "You move m before you measure dc, so the intercept's step uses the new slope. Measure both "
    "derivatives first, and only then move."
)
KEPT = (
    "Your first step is right, but not your second: part of the old gradient stays in the new "
    "one. Start the totals from zero at every step."
)


def houses(random: np.random.Generator) -> tuple[Array, Array]:
    x = random.choice(np.arange(1.0, 6), random.integers(3, 5), replace=False)
    return x, 150 * x + 10 * random.integers(5, 25, len(x))


def houses_and_line(random: np.random.Generator) -> tuple[Array, Array, float, float]:
    return *houses(random), 10.0 * random.integers(2, 12), 5.0 * random.integers(1, 9)


def houses_and_weight(random: np.random.Generator) -> tuple[Array, Array, float, float, float]:
    """A line that passes between the houses, so that it is too low for only some of them."""
    x, y = houses(random)
    return x, y, 100.0, float(np.round(np.mean(y - 100 * x))), float(random.integers(2, 5))


sheet.number(
    "step_by_hand",
    "One step by hand",
    ask=r"""Two houses have $x = 1$ and $x = 2$ (thousands of square feet), and sold for 200 and
    500 thousand dollars. You stand at $m = 100$ and $c = 50$. Take one step, with
    $\alpha = 0.1$. What is the new slope?""",
    working="100 - 0.1 * (-2 / 2) * (1 * 50 + 2 * 250)",
    unit="thousands of dollars for each thousand square feet",
    hints=[
        "Find the two predictions, and then the two residuals.",
        r"$\partial J / \partial m = -\frac{2}{n} \sum x_i e_i$. Subtract $\alpha$ times that.",
    ],
    why="""The predictions are 150 and 250, so the residuals are 50 and 250. The derivative is
    −(2/2) × (1 × 50 + 2 × 250) = −550. It is negative, so the slope rises, by 55, to 155.""",
    mistakes={
        "You stepped uphill. Both guesses are too low, so should the slope rise or fall?": 45,
        "Your step is half as long as it should be. The derivative of a square has a 2.": 127.5,
        "Your step is twice as long as it should be. Divide by the number of rows.": 210,
        "You used the intercept's derivative. For the slope, multiply each residual by x.": 130,
        "That is the derivative. Now use it to take the step.": -550,
        "That is how far the slope moves. What is the new slope?": 55,
        "Your predictions leave out the intercept.": 170,
    },
)


@sheet.function(
    "Initialise",
    replaced_by="start_from_ends",
    marks=1,
    ask="Choose the line from which the descent sets out.",
    examples=[
        ([200, 300, 700], "mean", 0),
        ([200, 300, 700], "zeros", 0),
        ([5], "random", 1),
        ([2.5, 2.5, 1.25], "mean", 3),
    ],
    random=lambda random: (
        houses(random)[1], str(random.choice(["mean", "random"])), int(random.integers(1, 99)),
    ),
    hints=[
        'Use one `if` for each start, as in `if how == "zeros":`.',
        "Make one generator from `seed`. Its `normal(size=2)` gives `m` and `c` together.",
    ],
    why="""In a convex bowl every start leads to the same line. A good start only
    saves steps. The seed makes a random start repeatable, so that a bug can be found again.""",
    mistakes={
        "In the mean start, m and c have changed places. The price is the intercept.": (
            "0.1, np.mean(y)", "np.mean(y), 0.1",
        ),
        "The mean start is nearly flat, but not quite. Look at its slope again.": ("0.1", "0"),
        "Your random start ignores `seed`. Pass it to the generator.": ("(seed)", "(0)"),
        "`np.random.seed` starts an older generator, with other numbers. Use `default_rng`.": (
            "default_rng", "RandomState",
        ),
        "Your random m and c are equal. Draw both from one generator.": (
            ".normal(size=2)", ".normal(size=1).repeat(2)",
        ),
    },
)  # fmt: skip
def initialise(y: Array, how: str, seed: int) -> tuple[Scalar, Scalar]:
    """y is an array of prices, of shape (n,). Return the pair (m, c). If how is

    "zeros":  both are 0;
    "mean":   m is 0.1, and c is the mean price;
    "random": they are the two numbers of np.random.default_rng(seed).normal(size=2), in order.
    """
    if how == "zeros":
        return 0.0, 0.0
    if how == "mean":
        return 0.1, np.mean(y)
    m, c = np.random.default_rng(seed).normal(size=2)
    return m, c


@sheet.function(
    "Initialise: a line through two houses",
    marks=1,
    ask="""Here is a fourth way to start: take the line that passes exactly through the **smallest**
    house and the **largest** house. `np.argmax` is like `np.argmin`, but it finds the position of
    the largest value.""",
    examples=[
        TWO,
        ([2, 5, 1, 4], [100, 700, 300, 900]),
        UNTIDY,
        ([1, 3], [100, 500]),
    ],
    random=houses,
    hints=[
        "Find the positions of the smallest and the largest `x`. Use them in both `x` and `y`.",
        "The slope is the change in y divided by the change in x. Then solve y = mx + c for c.",
    ],
    why="""This start is cheap, and is often near the valley. In a convex bowl every start leads to
    the same line, so a good start only saves steps.""",
    mistakes={
        "You use the first and the last rows. The houses may be in any order.": (
            "np.argmin(x), np.argmax(x)", "0, -1",
        ),
        "You use the lowest and the highest prices. They may belong to other houses.": (
            "y[large] - y[small]", "y.max() - y.min()", "y[small]", "y.min()",
        ),
        "Your slope is upside down. The change in y goes on top.": (
            "(y[large] - y[small]) / (x[large] - x[small])",
            "(x[large] - x[small]) / (y[large] - y[small] + 1e-12)",
        ),
        "Your intercept is the price of the smallest house. It must be the price at x = 0.": (
            " - m * x[small]", "",
        ),
        SWAPPED: ("return m, c", "return c, m"),
        "`argmin` and `argmax` give positions, which you use as areas. Look up `x` there.": (
            "x[large]", "large", "x[small]", "small",
        ),
    },
)  # fmt: skip
def start_from_ends(x: Array, y: Array) -> tuple[Scalar, Scalar]:
    """x holds n different areas, in any order, and y their prices. Return the pair (m, c)."""
    small, large = np.argmin(x), np.argmax(x)
    m = (y[large] - y[small]) / (x[large] - x[small])
    c = y[small] - m * x[small]
    return m, c


@sheet.function(
    "Predict",
    replaced_by="predict_in_dollars",
    marks=1,
    ask="Price every house with the line of slope `m` and intercept `c`.",
    examples=[
        ([1, 3], 200, 100),
        ([2], -50, 0),
        ([-1.5, 0.25], 0.5, -1.25),
        (np.array([1, 2]), 0.5, 0.25),
    ],
    random=lambda random: (houses(random)[0], *houses_and_line(random)[2:]),
    hints=["Write the equation of a line.", "Arithmetic on an array acts on each of its numbers."],
    why="Only this function knows the model's shape. The cost and the gradients both call it.",
    mistakes={
        "The slope and the intercept have changed places. It is m that multiplies x.": (
            "m * x + c", "c * x + m",
        ),
        "Your line always passes through zero. The intercept is missing.": (" + c", ""),
    },
)  # fmt: skip
def predict(x: Array, m: Scalar, c: Scalar) -> Array:
    """x is an array of shape (n,), and m and c are numbers. Return an array of shape (n,)."""
    return m * x + c


@sheet.function(
    "Predict: in other units",
    marks=1,
    ask="""A descent was run with areas in **thousands** of square feet, and prices in **thousands**
    of dollars. It gave `m` and `c`. Use them to price houses whose areas are in square feet, and
    give the prices in dollars.""",
    examples=[([1000, 3000], 200, 100), ([2500], -50, 0), ([1501, 825], 0.5, -1.25)],
    random=lambda random: (500 * houses(random)[0], *houses_and_line(random)[2:]),
    hints=[
        "The line only understands thousands. Convert the areas before you use it.",
        "The line's answer is in thousands too. Convert the whole answer afterwards.",
    ],
    why="""Scale on the way in, and scale back on the way out. Here the two thousands cancel in the
    slope, but not in the intercept.""",
    mistakes={
        "Your intercept is still in thousands of dollars.": (
            "1000 * (m * x + c)", "1000 * m * x + c",
        ),
        "Your prices are in thousands. Convert them to dollars.": ("1000 * ", ""),
        "You give the line square feet, but it needs thousands of square feet.": (" / 1000", ""),
        "Your line always passes through zero. The intercept is missing.": (" + c", ""),
    },
)  # fmt: skip
def predict_in_dollars(square_feet: Array, m: Scalar, c: Scalar) -> Array:
    """square_feet has shape (n,), and m and c are numbers. Return an array of shape (n,)."""
    x = square_feet / 1000
    return 1000 * (m * x + c)


@sheet.function(
    "Cost",
    replaced_by="uneven_cost",
    marks=1,
    ask="Write the cost $J$ of a line. The lesson called it `cost`; here it is `line_cost`.",
    examples=[(*THREE, 100, 50), (*TWO, 200, 100), (*UNTIDY, 0.5, -1.25)],
    random=houses_and_line,
    hints=["The cost is the line's MSE.", "Subtract your `predict` from `y`, square, average."],
    why="The steps need only the gradient. The cost is how we notice that a run has gone wrong.",
    mistakes={
        "You add up the squares. The cost is their mean.": ("np.mean", "np.sum"),
        "Yours is half the cost. Some courses divide by 2n; this one divides by n.": (
            "** 2", "** 2 / 2",
        ),
        "The misses are not squared, so they cancel.": (" ** 2", ""),
        "You add c to the residual. Put brackets around the whole prediction.": (
            "predict(x, m, c)", "m * x + c",
        ),
    },
)  # fmt: skip
def line_cost(x: Array, y: Array, m: Scalar, c: Scalar) -> Scalar:
    """x and y are arrays of shape (n,), and m and c are numbers. Return one number, the MSE."""
    return np.mean((y - predict(x, m, c)) ** 2)


@sheet.function(
    "Cost: when a low guess is worse",
    marks=1,
    ask="""A seller fears a guess that is too **low** more than one that is too high. So her loss is
    $k e^2$ when the guess is too low, and the usual $e^2$ otherwise. Write her cost, the mean loss.

    `np.where(mask, a, b)` may help. It gives an array with `a` where the mask is `True`, and `b`
    elsewhere.""",
    examples=[
        (*THREE, 100, 200, 3),
        (*TWO, 100, 100, 1),
        (*UNTIDY, 0.5, -1.25, 2),
        ([1, 2, 3], [1.25, 6, 12], 1, 0, 3),  # every guess is low, and one only just
    ],
    random=houses_and_weight,
    hints=[
        "When a guess is too low, is the residual positive or negative?",
        "`np.where(e > 0, k, 1)` is the number that multiplies each squared residual.",
    ],
    why="""With k = 1 this is the MSE. With a larger k, the best line is higher. Lesson 03's formula
    cannot find that line, but gradient descent can.""",
    mistakes={
        "You use k for the guesses that are too high. A low guess has a positive residual.": (
            "e > 0", "e < 0",
        ),
        "You multiply every loss by k. Use it only where the guess is too low.": ("k, 1", "k, k"),
        "You leave out the guesses that are too high. They keep their usual loss.": (
            "k, 1", "k, 0",
        ),
        "You square k too. Square the residual first, and then multiply.": ("k, 1", "k**2, 1"),
        "You add up the losses. The cost is their mean.": ("np.mean", "np.sum"),
        "You add c to the residual. Put brackets around the whole prediction.": ("+ c", "- c"),
        "You average the low guesses and the high ones apart. Take one mean over all the "
        "rows.": (
            "np.mean(weight * e**2)", "np.mean(k * e[e > 0] ** 2) + np.mean(e[e <= 0] ** 2)",
        ),
    },
)  # fmt: skip
def uneven_cost(x: Array, y: Array, m: Scalar, c: Scalar, k: float) -> Scalar:
    """x and y are arrays of shape (n,), and m, c and k are numbers. Return one number."""
    e = y - (m * x + c)
    weight = np.where(e > 0, k, 1)
    return np.mean(weight * e**2)


@sheet.function(
    "Gradients",
    replaced_by="uneven_gradients",
    ask="""Write the two partial derivatives of the cost, by formula. Before you run the check,
    test one of them yourself with small changes to `line_cost`.""",
    examples=[(*THREE, 100, 50), (*TWO, 200, 100), ([2], [300], 200, 50), (*UNTIDY, 0.5, -1.25)],
    random=houses_and_line,
    hints=[
        "Start from the residuals, `e`. How fast does each one change with `m`? And with `c`?",
        "For one row the rates are $-2xe$ and $-2e$. The cost is a mean, so average them.",
    ],
    why="""The 2 comes from the square, the minus from subtracting the prediction, and the $x$ from
    the slope's multiplying it. To watch your own function descend, run
    `lc.experiments.your_gradient(gradients)` in a new cell.""",
    mistakes={
        "Both are half the right size. The derivative of a square has a 2.": ("-2", "-1"),
        "Yours grow with the number of rows. The cost is a mean, so divide by n.": (
            "np.mean", "np.sum",
        ),
        "You divide by n twice. `np.mean` has already done it.": ("-2", "-2 / len(x)"),
        "Both signs are wrong, so a descent would climb. With e as actual minus predicted, "
        "raising m or c lowers e.": ("-2", "2"),
        "Both have the wrong sign and half the size. Each rate carries a factor of −2.": (
            "-2", "1",
        ),
        "Your dm is the same as your dc. Raising m by 1 moves a prediction by x, so x belongs "
        "in dm.": ("x * e", "e"),
        "Your dc has an x in it. Raising c by 1 moves every prediction by just 1.": (
            "np.mean(e)", "np.mean(x * e)",
        ),
        "You average before you multiply by x. Multiply each residual by its own x first.": (
            "np.mean(x * e)", "np.mean(x) * np.mean(e)",
        ),
        "You return each row's rates. Average them, to get two numbers.": ("np.mean", ""),
        "You add c to the residual. Put brackets around the whole prediction.": (
            "predict(x, m, c)", "m * x + c",
        ),
        "Your dm is right, but dc has the wrong sign. Raising c lowers every residual.": (
            "-2 * np.mean(e)", "2 * np.mean(e)",
        ),
        "Your dm is right, but dc is a sum. It needs dividing by n too.": (
            "np.mean(e)", "np.sum(e)",
        ),
        SWAPPED: ("return dm, dc", "return dc, dm"),
    },
)  # fmt: skip
def gradients(x: Array, y: Array, m: Scalar, c: Scalar) -> tuple[np.floating, np.floating]:
    """x and y are arrays of shape (n,). Return two numbers, (dm, dc): the MSE's derivatives."""
    e = y - predict(x, m, c)
    dm, dc = -2 * np.mean(x * e), -2 * np.mean(e)
    return dm, dc


@sheet.function(
    "Gradients: the chain rule for a new loss",
    ask="""Use the chain rule to write the two partial derivatives of `uneven_cost`.
    Multiplying by $k$ is one more link in the chain.
    Before you run
    the check, do a gradient check of your own.

    Keep the default `k=1`, which gives the usual cost. Then you can watch your function descend:
    run `lc.experiments.your_gradient(uneven_gradients)` in a new cell.""",
    examples=[
        (*THREE, 100, 200, 3),
        (*TWO, 100, 100, 1),
        ([2], [300], 200, 50, 4),
        (*UNTIDY, 0.5, -1.25, 2),
        ([1, 2, 3], [1.25, 6, 12], 1, 0, 3),
    ],
    random=houses_and_weight,
    hints=[
        "The chain has one more link. If $e^2$ changes by 1, how much does $k e^2$ change?",
        "Let `w` be `k` or 1 for each row. That row's rates are $-2wxe$ and $-2we$. Average them.",
    ],
    why="""The 2 comes from the square, the minus from subtracting the prediction, and the $x$ from
    the slope. The new link multiplies each row's rate by k or by 1. So the houses that we price
    too low pull harder on the line.""",
    mistakes={
        "You multiply every row by k. Only a guess that is too low counts k times.": (
            "np.where(e > 0, k, 1)", "k",
        ),
        "Those are the derivatives of the usual cost. Where does k come in?": ("k, 1", "1, 1"),
        "You use k for the guesses that are too high. A low guess has a positive residual.": (
            "e > 0", "e < 0",
        ),
        "Your dm is right, but dc needs k too.": ("mean(weight * e)", "mean(e)"),
        "Both are half the right size. The derivative of a square has a 2.": ("-2", "-1"),
        "Yours grow with the number of rows. The cost is a mean, so divide by n.": (
            "np.mean", "np.sum",
        ),
        "Both signs are wrong, so a descent would climb. With e as actual minus predicted, "
        "raising m or c lowers e.": ("-2", "2"),
        "Your dm is the same as your dc. Raising m by 1 moves a prediction by x, so x belongs "
        "in dm.": ("x * e", "e"),
        "You average before you multiply by x. Multiply each residual by its own x first.": (
            "x * e", "np.mean(x) * e",
        ),
        SWAPPED: ("return dm, dc", "return dc, dm"),
        "You divide by the sum of the weights. The cost divides by the number of rows.": (
            "return dm, dc", "return dm / np.mean(weight), dc / np.mean(weight)",
        ),
    },
)  # fmt: skip
def uneven_gradients(x: Array, y: Array, m: Scalar, c: Scalar, k: float = 1) -> tuple[Any, Any]:
    """x and y are arrays of shape (n,), and m, c and k are numbers. Return the pair (dm, dc)."""
    e = y - (m * x + c)
    weight = np.where(e > 0, k, 1)
    dm, dc = -2 * np.mean(weight * x * e), -2 * np.mean(weight * e)
    return dm, dc


@sheet.function(
    "Update",
    replaced_by="limited_update",
    ask="Take one step downhill.",
    examples=[(100, 50, -400, 200, 0.1), (200, 100, 0, 0, 0.5), (0.5, -1.25, 2.5, -0.75, 0.01)],
    random=lambda random: (*(10 * random.integers(-50, 50, 4)).tolist(), 0.05),
    hints=[
        "If a derivative is positive, should its parameter rise or fall?",
        "From each parameter, subtract the learning rate times its own derivative.",
    ],
    why="""Both derivatives arrive already measured, so neither can be spoiled by the other
    parameter's move. That is the reason to keep `gradients` and `update` apart.""",
    mistakes={
        "You step uphill. Move against the sign of each derivative.": (" - ", " + "),
        "You move by the whole derivative. Scale it by the learning rate.": (
            "learning_rate * ", "",
        ),
        "The intercept moves by the slope's derivative. Give it its own.": ("dc", "dm"),
        "You return the change in each parameter. Return where they land.": (
            "m - ", "-", "c - ", "-",
        ),
        SWAPPED: lambda m, c, dm, dc, rate: (c - rate * dc, m - rate * dm),
    },
)  # fmt: skip
def update(
    m: Scalar, c: Scalar, dm: Scalar, dc: Scalar, learning_rate: float
) -> tuple[Scalar, Scalar]:
    """All five are numbers. Return the new pair (m, c)."""
    return m - learning_rate * dm, c - learning_rate * dc


@sheet.function(
    "Update: with a limit",
    ask="""One very long step can ruin a descent. Take one step downhill, but let no parameter move
    by more than `limit`, up or down. If its move would be longer, it moves by exactly `limit`, in
    the same direction.""",
    examples=[
        (100, 50, -400, 200, 0.1, 30),
        (200, 100, 20, 900, 0.5, 25),
        (0.5, -1.25, 2.5, -0.75, 0.01, 1),
        (100, 50, 400, -900, 0.1, 30),
    ],
    random=lambda random: (*(10 * random.integers(-50, 50, 4)).tolist(), 0.05, 12),
    hints=[
        "First calculate each move, as the lesson does. Then shorten it if you must.",
        "`min(move, limit)` stops a long move up. What stops a long move down?",
    ],
    why="""This is a simple form of **gradient clipping**, which is used in training neural
    networks. Near the bottom the moves are short, so the limit changes nothing there.""",
    mistakes={
        "You step uphill. Move against the sign of each derivative.": ("-rate", "rate"),
        "You limit the moves up, but not the moves down.": ("-limit", "-np.inf"),
        "You limit the moves down, but not the moves up.": (", limit)", ", np.inf)"),
        "You limit the derivative. Multiply by the learning rate first, and limit the move.": (
            "np.clip(-rate * ", "-rate * np.clip(",
        ),
        "The intercept moves by the slope's derivative. Give it its own.": ("* dc", "* dm"),
        "You return the moves. Return the new parameters.": (
            "m + move_m, c + move_c", "move_m, move_c",
        ),
        "A move that is too long loses its direction. Keep its sign when you shorten it.": (
            "np.clip(-rate * dm, -limit, limit)",
            "-limit if abs(rate * dm) > limit else -rate * dm",
            "np.clip(-rate * dc, -limit, limit)",
            "-limit if abs(rate * dc) > limit else -rate * dc",
        ),
        "You limit the new parameters. Limit each move, and then make it.": (
            "-rate * dm",
            "m - rate * dm",
            "-rate * dc",
            "c - rate * dc",
            "m + move_m, c + move_c",
            "move_m, move_c",
        ),
    },
)  # fmt: skip
def limited_update(
    m: float, c: float, dm: float, dc: float, rate: float, limit: float
) -> tuple[Scalar, Scalar]:
    """All six are numbers. rate is the learning rate. Return the new pair (m, c)."""
    move_m = np.clip(-rate * dm, -limit, limit)
    move_c = np.clip(-rate * dc, -limit, limit)
    return m + move_m, c + move_c


@sheet.function(
    "Standardise",
    replaced_by="original_line",
    ask="""Rescale an input so that the bowl is round: the result must have a mean of 0, and a
    mean square of 1.""",
    examples=[
        ([1000, 3000],),
        ([1, 2, 9],),
        UNTIDY[:1],
    ],
    random=lambda random: (500 * houses(random)[0],),
    hints=["Centre the values, and then divide.", r"$z = (x - \bar x)/s$. Mind the brackets."],
    why="""The units cancel, so square feet and square metres give the same $z$, and any learning
    rate between 0 and 1 converges. Keep the mean and $s_x$: you need them to convert back.""",
    mistakes={
        "Only the mean is divided. Put brackets around the difference.": (
            "(x - np.mean(x))", "x - np.mean(x)",
        ),
        "That rescales to run from 0 to 1. Use the mean and the standard deviation.": (
            "np.mean", "np.min", "np.std", "np.ptp",
        ),
        "You divide by the variance. The standard deviation is its root.": ("np.std", "np.var"),
        "Your standard deviation divides by n − 1, as pandas does. Use `ddof=0`.": (
            "np.std(x)", "np.std(x, ddof=1)",
        ),
        "You have not centred the values, so their mean is not 0.": (" - np.mean(x)", ""),
        "You have centred the values, but not divided by their spread.": (" / np.std(x)", ""),
    },
)  # fmt: skip
def standardise(x: Array) -> Array:
    """x is an array of shape (n,), not constant. Return z, of the same shape. s divides by n."""
    return (x - np.mean(x)) / np.std(x)


@sheet.function(
    "Standardise both, and convert back",
    ask=r"""The lesson standardised only $x$. A friend standardises $y$ too, and fits this line:

    $$\frac{\hat y - \bar y}{s_y} = m_z \, \frac{x - \bar x}{s_x} + c_z$$

    Convert it to a line in the original units, $\hat y = mx + c$. She may have stopped early, so
    $c_z$ need not be zero.""",
    examples=[
        (*TWO, 1, 0),
        (*THREE, 0.5, 0.25),
        (*UNTIDY, -0.75, 0.5),
        ([1, 3], [100, 500], 1, -0.5),
    ],
    random=lambda random: (*houses(random), 0.1 * random.integers(2, 9), 0.5),
    hints=[
        r"Get $\hat y$ alone: multiply both sides by $s_y$, and then add $\bar y$.",
        "The number that multiplies $x$ is then the slope. Everything else is the intercept.",
    ],
    why="""Each step of the scaling is undone, in the opposite order. So you must keep the means
    and the standard deviations: they are part of the model.""",
    mistakes={
        "That converts only x back. The prices were standardised too.": (
            "np.std(y)", "1", "np.mean(y)", "0",
        ),
        "The two standard deviations have changed places in your slope.": (
            "np.std(y) / np.std(x)", "np.std(x) / np.std(y)",
        ),
        "Your intercept leaves out the mean price.": ("np.mean(y) + ", ""),
        "c_z is in standard deviations of y. Convert it too.": ("c_z * np.std(y)", "c_z"),
        "Your intercept is the price at the mean area. It must be the price at x = 0.": (
            " - m * np.mean(x)", "",
        ),
        "Your standard deviation divides by n − 1, as pandas does. Here s divides by n.": (
            "c_z * np.std(y)", "c_z * np.std(y, ddof=1)",
        ),
    },
)  # fmt: skip
def original_line(x: Array, y: Array, m_z: float, c_z: float) -> tuple[Scalar, Scalar]:
    """x and y have shape (n,), in the original units. s divides by n. Return the pair (m, c)."""
    m = m_z * np.std(y) / np.std(x)
    c = np.mean(y) + c_z * np.std(y) - m * np.mean(x)
    return m, c


sheet.choice(
    "name_the_rate",
    "Name the learning rate",
    marks=2,
    ask="""The plot follows the slope through a descent on a standardised input. The best slope is
    200. Which learning rate was used?""",
    given="""
    # Draw: the picture for this question.
    steps = np.arange(13)
    slopes = [0, 360, 72, 302, 118, 266, 148, 242, 166, 227, 179, 217, 186]
    ax = plots.scatter(steps, slopes, color=plots.MODEL)
    ax.plot(steps, slopes, color=plots.MODEL, lw=1)
    ax.axhline(200, color=plots.ZERO, lw=1)
    plots.name_axes(ax, "Step", "Slope m")
    plots.show(ax, "The slope after each step", alt="It goes 0, 360, 72, 302, 118, and so on.")""",
    options={
        "α = 0.1": "That shrinks the gap just as fast, but the slope would rise from one "
        "side. Does this one?",
        "α = 0.5": "That multiplies the gap by 0, so the first step would reach the answer.",
        "α = 0.9": RIGHT,
        "α = 1.8": "That would jump further past the answer each time. Are these jumps growing?",
    },
    hints=[
        r"On a standardised input, each step multiplies the gap by $1 - 2\alpha$.",
        "The gap starts at −200. What is it after one step, and what is the multiplier?",
    ],
    why="""The gap goes from −200 to +160, so 1 − 2α = −0.8, and α = 0.9. A rate of 0.1 has a
    multiplier of +0.8, and the very same cost history. So a slow descent can mean too high a rate,
    as well as too low.""",
)


@sheet.function(
    "Run",
    replaced_by="halving_run",
    marks=3,
    ask="""Put your `gradients`, `update` and `line_cost` together in a loop that says truthfully
    how it ended. Unlike the lesson's, this one returns three things, and no list of costs.""",
    examples=[
        *[(*TWO, 0, 0, 0.1, steps, 0.01) for steps in (1, 2, 3)],
        (*TWO, 0, 0, 0.5, 3, 0.01),
        ([-1, 1], [300, 700], 0, 0, 0.4, 9, 10),
        ([-1, 1], [300, 700], 200, 0, 0.25, 2, 0.01),
        ([-1, 1], [300, 700], 0, 500, 0.25, 2, 0.01),
        (*TWO, 200, 100, 0.1, 3, 0.01),
        (*UNTIDY, 0.5, -1.25, 0.1, 2, 0.01),
        ([-2, 2], [300, 700], 90, 0, 0.3, 5, 0.01),  # the cost rises, but not past its start
        ([-2, 2], [300, 700], 90, 0, 0.3, 20, 0.01),
    ],
    random=lambda random: (*houses_and_line(random), 0.02, int(random.integers(1, 4)), 0.01),
    hints=[
        "Save the starting cost before the loop. You will need three `return` lines.",
        "Inside the loop: `gradients`, test both with `abs`, `update`, and test the cost. "
        "The last `return` comes after the loop.",
    ],
    why="""Each ending has its own test. The popular rule "old cost − new cost < tolerance" is also
    true when the cost rises, so it would report an explosion as a success.""",
    mistakes={
        "You report a rise in the cost as convergence. That run has diverged.": (
            '"diverged"', '"converged"',
        ),
        "You stop when old cost − new cost is small, but that is also true when the cost rises. "
        "Test the derivatives, and test separately for a rise.": (
            "abs(dm) < tolerance and abs(dc) < tolerance", "False",
            "m, c = update", "old = line_cost(x, y, m, c)\n        m, c = update",
            "line_cost(x, y, m, c) > start", "old - line_cost(x, y, m, c) < tolerance",
            '"diverged"', '"converged"',
        ),
        "You never notice a run that diverges. After each step, compare the cost with the one "
        "saved before the loop.": ("line_cost(x, y, m, c) > start", "False"),
        "A steep negative derivative passes your test for level ground. Use `abs`.": ("abs", ""),
        "You stop when either derivative is small. Both must be.": (" and ", " or "),
        "Your test for level ground ignores `tolerance`. Use the one that you are given.": (
            "< tolerance", "< 1e-6",
        ),
        "You test only dm. The ground must be level for c too.": (" and abs(dc) < tolerance", ""),
        "You take one more step after the ground is level. Test before you update.": (
            'm, c, "converged"', '*update(m, c, dm, dc, learning_rate), "converged"',
        ),
        "Running out of steps is not converging. Say which happened.": (
            '"max_steps"', '"converged"',
        ),
        "Your m and c never move. Keep what `update` returns: `m, c = update(...)`.": (
            "m, c = update", "update",
        ),
        "You always stop after one step. Is your last `return` inside the loop?": (
            "range(max_steps)", "range(1)",
        ),
        "You take one step too few. Check your `range`.": ("(max_steps)", "(1, max_steps)"),
        "You take one step too many. Check how you count them.": ("(max_steps)", "(max_steps + 1)"),
        "You measure the gradient only at the start. Measure it again at every step.": (
            "start = ", "first = m, c\n    start = ",
            "gradients(x, y, m, c)", "gradients(x, y, *first)",
        ),
        NEW_SLOPE: (
            "update(m, c, dm, dc,",
            "update(m, c, dm, gradients(x, y, m - learning_rate * dm, c)[1],",
        ),
    },
)  # fmt: skip
def run(
    x: Array, y: Array, m: Scalar, c: Scalar, learning_rate: float, max_steps: int, tolerance: float
) -> tuple[Scalar, Scalar, str]:
    """Descend from (m, c). Stop at the first of these, and return (m, c, status) as they stand:

    "converged": before a step, dm and dc are both within tolerance of zero;
    "diverged":  after a step, the cost is higher than it was at the very start;
    "max_steps": max_steps steps have been taken.
    """
    start = line_cost(x, y, m, c)
    for _ in range(max_steps):
        dm, dc = gradients(x, y, m, c)
        if abs(dm) < tolerance and abs(dc) < tolerance:
            return m, c, "converged"
        m, c = update(m, c, dm, dc, learning_rate)
        if line_cost(x, y, m, c) > start:
            return m, c, "diverged"
    return m, c, "max_steps"


@sheet.function(
    "Run: a rate that corrects itself",
    marks=3,
    ask="""Write a descent that lowers its own learning rate. It *tries* each step first. If the
    step would raise the cost, it stays where it is, and halves the rate for all later tries. Use
    your `uneven_cost` and `uneven_gradients`, with `k=2`. Take ordinary steps: do not use
    `limited_update`.""",
    examples=[
        *[(*TWO, 0, 0, 0.03, tries) for tries in (1, 2)],
        (*TWO, 0, 0, 0.5, 1),
        (*TWO, 0, 0, 0.5, 5),
        (*TWO, 190, 100, 0.13, 6),
        (*TWO, 200, 100, 0.1, 3),
        ([-1, 1], [300, 700], 200, 0, 0.1, 2),
        ([-1, 1], [300, 700], 200, 900, 0.1, 2),
        ([-1, 1], [300, 700], 200, 0, 0.25, 4),
        ([-2, 2], [300, 700], 90, 0, 0.2, 8),  # the cost would rise, but not past its start
        (*UNTIDY, 0.5, -1.25, 0.1, 2),
        ([-1, 1], [300, 700], 50, 550, 0.1, 2),  # dc is 0, and dm is negative
        (*TWO, 150, 300, 0.15, 3),  # a step that the cost with k = 1 would judge otherwise
    ],
    random=lambda random: (*houses_and_line(random), 0.01, int(random.integers(1, 4))),
    hints=[
        "Keep the step in new names, such as `new_m` and `new_c`, until you know that it is good.",
        "In the loop: find the gradient, test both parts with `abs`, try a step, and compare the "
        "two costs. The last `return` comes after the loop.",
    ],
    why="""This run cannot diverge, because it refuses every step that raises the cost. A rate that
    is too high only wastes a few tries. The idea is called **backtracking**.""",
    mistakes={
        "You report a rise in the cost as convergence. Halve the rate, and try again.": (
            "rate = rate / 2", 'return m, c, "converged"',
        ),
        "You refuse a bad step, but the rate stays the same. So you try that step for ever.": (
            "rate / 2", "rate",
        ),
        "You halve the rate, but you also take the bad step. Stay where you are.": (
            "else:", "if True:",
        ),
        "You compare with the cost at the very start. Compare with the cost where you are now.": (
            "    for _", "    start = uneven_cost(x, y, m, c, 2)\n    for _",
            "> uneven_cost(x, y, m, c, 2)", "> start",
        ),
        "Your steps use k = 1. Give both functions k = 2.": (
            "gradients(x, y, m, c, 2)", "gradients(x, y, m, c)",
        ),
        "A large negative derivative passes your test for level ground. Use `abs`.": ("abs", ""),
        "You stop when either derivative is small. Both must be.": (" and ", " or "),
        "Using all the tries is not converging. Say which happened.": (
            '"max_steps"', '"converged"',
        ),
        "You always stop after one try. Is your last `return` inside the loop?": (
            "range(tries)", "range(1)",
        ),
        NEW_SLOPE: ("rate * dc", "rate * uneven_gradients(x, y, m - rate * dm, c, 2)[1]"),
    },
)  # fmt: skip
def halving_run(
    x: Array, y: Array, m: float, c: float, rate: float, tries: int
) -> tuple[Scalar, Scalar, str]:
    """Descend from (m, c). A refused step counts as a try. Return (m, c, status), where status is

    "converged": before a try, dm and dc are both within 0.01 of zero;
    "max_steps": all the tries have been used.
    """
    for _ in range(tries):
        dm, dc = uneven_gradients(x, y, m, c, 2)
        if abs(dm) < 0.01 and abs(dc) < 0.01:
            return m, c, "converged"
        new_m, new_c = m - rate * dm, c - rate * dc
        if uneven_cost(x, y, new_m, new_c, 2) > uneven_cost(x, y, m, c, 2):
            rate = rate / 2
        else:
            m, c = new_m, new_c
    return m, c, "max_steps"


MOVE_M = "        m = m - learning_rate * dm\n"
MOVE_EARLY = (MOVE_M, "", "dm = dm / n\n", f"dm = dm / n\n{MOVE_M}")
RESET = "        dm, dc = 0.0, 0.0\n"
NO_RESET = (RESET, "", "    for _ in", "    dm, dc = 0.0, 0.0\n    for _ in")


@sheet.function(
    "Fix it: the right line from wrong steps",
    marks=3,
    ask="""Give this loop `np.array([1, 3])`, `np.array([300, 700])`, a rate of 0.1 and 500 steps,
    and it finds the perfect line, $m = 200$ and $c = 100$. Yet it has **two** bugs. Its first
    step should end at (240, 100), and its second on (200, 84). Try them, and fix it.""",
    examples=[
        (*TWO, 0.1, 1),
        (*TWO, 0.1, 2),
        (*TWO, 0.1, 3),
        (*UNTIDY, 0.1, 2),
        ([1, 3], [-300, 100], 0.1, 2),
    ],
    random=lambda random: (*houses(random), 0.02, int(random.integers(1, 4))),
    broken=(*MOVE_EARLY, *NO_RESET),
    hints=[
        "After one step, `m` is right and `c` is not. Which `m` was `dc` measured with?",
        "What is in `dm` and `dc` when the second step begins to add to them?",
    ],
    why="""The slope moved before `dc` was measured, so the first step was wrong. The totals were
    never reset, so the second was wrong. Neither bug moves the place where the gradient is zero,
    so a test of the final line would have passed.""",
    mistakes={
        f"One bug is fixed. {NEW_SLOPE}": MOVE_EARLY,
        f"One bug is fixed. {KEPT}": NO_RESET,
        "Your gradients are totals, so the steps are too long. Divide each by n.": (" / n", ""),
        "You reset dm at each step, but dc still keeps its old total.": (
            RESET, "        dm = 0.0\n", *NO_RESET[2:],
        ),
        "You reset the totals at every row, so only the last row counts. Reset them once a step.": (
            "+=", "=",
        ),
    },
)  # fmt: skip
def descend(x: Array, y: Array, learning_rate: float, steps: int) -> tuple[Scalar, Scalar]:
    """x and y are arrays of shape (n,). Take exactly `steps` steps from zeros. Return (m, c)."""
    m, c, n = 0.0, 0.0, len(x)
    for _ in range(steps):
        dm, dc = 0.0, 0.0
        for i in range(n):
            dm += -2 * x[i] * (y[i] - (m * x[i] + c))
        dm = dm / n
        for i in range(n):
            dc += -2 * (y[i] - (m * x[i] + c))
        dc = dc / n
        m = m - learning_rate * dm
        c = c - learning_rate * dc
    return m, c
