"""Questions on lesson 13."""

import numpy as np

from .._support.inputs import Array
from ..checker import RIGHT, Sheet

sheet = Sheet(
    "13_a_better_model",
    "A better model",
    intro="""Read a model of log price, build new kinds of columns, and take a step of boosting.
    Allow about 40 minutes. You may add a cell to use as a calculator.""",
)


def sold_and_fitted(random: np.random.Generator) -> tuple[Array, Array, Array]:
    fitted = random.uniform(5, 7, random.integers(3, 6)).round(1)
    price = np.exp(fitted + random.normal(0, 0.4, len(fitted))).round()
    return price, fitted, random.uniform(5, 7, 2).round(1)


def ages_and_knots(random: np.random.Generator) -> tuple[Array, Array]:
    knots = int(random.integers(1, 10)) + int(random.integers(5, 25)) * np.arange(3, dtype=float)
    return random.uniform(knots[0], knots[-1], 4).round(), knots


def houses_and_centres(random: np.random.Generator) -> tuple[Array, Array, float]:
    where, centres = (random.integers(0, 9, (n, 2)).astype(float) for n in (3, 2))
    return where, centres, float(random.integers(2, 6))


def yes_or_no(random: np.random.Generator) -> tuple[Array, Array, Array, float]:
    X = np.column_stack([np.ones(4), random.normal(size=4).round(1)])
    return X, random.permutation([0.0, 0, 1, 1]), random.normal(size=2).round(1), 0.5


def houses_and_areas(random: np.random.Generator) -> tuple[Array, Array, Array, float]:
    where, centres, width = houses_and_centres(random)
    return where, random.uniform(0.5, 2, 3).round(1), centres, width


def houses_and_guesses(random: np.random.Generator) -> tuple[Array, Array, Array, float, float]:
    x = random.permutation(np.arange(1.0, 6))
    guess = (10 * random.integers(20, 40, 5)).astype(float)
    return x, 100 * x + random.integers(0, 90, 5), guess, 3.0, 0.5


sheet.number(
    "waterfront_premium",
    "Read a coefficient",
    ask="""In a model of the natural logarithm of the price, the dummy `waterfront` has a
    coefficient of 0.6. By what percentage is a waterfront house priced above the same house
    away from the water?""",
    working="100 * (np.exp(0.6) - 1)",
    unit="percent",
    within=0.5,
    hints=[
        "Adding to a logarithm multiplies the price. By how much?",
        "Multiplying by 1.25 is a rise of 25%. Start from `np.exp`.",
    ],
    why="""The price is multiplied by exp(0.6) = 1.82, a rise of 82%. Reading a coefficient
    directly as a percentage works only when it is small, say under 0.1.""",
    mistakes={
        "You read the coefficient itself as a percentage. That is close only for small ones.": 60,
        "That is the waterfront price as a percentage of the other. Give the rise.": 182.21,
        "That is the multiplier. Turn it into a percentage rise.": 1.8221,
        "That is the rise as a fraction. Give it in percent.": 0.8221,
        "That is how far the other house is below the waterfront one. Give the rise.": 45.12,
        "You used powers of 10. The natural logarithm is undone by `np.exp`.": 298.11,
    },
)

sheet.number(
    "doubled_area",
    "Logarithms on both sides",
    ask="""Log price is fitted on the logarithm of the living area (not standardised), with a
    coefficient of 0.7. The model prices a house at 400 thousand dollars. How does it price one with
    twice the area, and all else the same?""",
    working="400 * 2**0.7",
    unit="thousands of dollars",
    within=1,
    hints=[
        "Doubling the area adds `np.log(2)` to its column.",
        "Multiply that by the coefficient, undo the logarithm, and you have a multiplier.",
    ],
    why="""The log price rises by 0.7 log 2, so the price is multiplied by 2 to the power 0.7, which
    is 1.62. So twice the area has less than twice the price.""",
    mistakes={
        "You added 70% for 100% more area. That shortcut is for small changes only.": 680,
        "You added 1 to the column. Doubling the area adds the logarithm of 2.": 805.5,
        "You doubled the price, as if the coefficient were 1.": 800,
        "You multiplied 2 by the coefficient. It should be a power.": 560,
        "That is the rise. Give the new price.": 249.8,
        "You read the change in the logarithm as a percentage. Undo it with `np.exp`.": 594.08,
    },
)

sheet.choice(
    "spiky_curve",
    "Read a basis",
    ask="""The line is a ridge regression on 12 bumps, with centres evenly spread along one road. It
    misses hidden sales badly. Which change will help most?""",
    given="""
    # Draw: the picture for this question.
    along, spots = np.linspace(0, 11, 400), np.arange(12)
    paid = 500_000 + 150_000 * np.sin(along / 2) + np.random.default_rng(0).normal(0, 20_000, 400)
    B = np.exp(-np.abs(along[:, None] - spots) / 0.08)
    drawn = paid.mean() + B @ np.linalg.solve(B.T @ B + np.eye(12), B.T @ (paid - paid.mean()))
    ax = plots.name_axes(plots.scatter(along, paid), "Along the road (km)", "Price ($)")
    ax.plot(along, drawn, color=plots.MODEL)
    plots.show(ax, "Twelve bumps", alt="Prices form a wave. The fit is flat, with thin spikes.")""",
    options={
        "Raise the penalty, to cut the spikes.": "That flattens the line towards the mean. Is the "
        "line too far from the mean between the spikes, or too near it?",
        "Make the bumps narrower, for finer detail.": "Then still fewer houses would stand on any "
        "bump. Look at the line between the centres.",
        "Make the bumps wider, so that they overlap.": RIGHT,
        "Collect more sales along the same road.": "More sales would set the height of each spike "
        "better, but could not move the line between them.",
    },
    hints=["What do the columns hold for a house between two centres?", "Think of the tents."],
    why="""Between the centres every column is almost 0, so no coefficient can move the prediction
    there. That is bias, which neither data nor a penalty will fix. Bumps should be at least about
    as wide as the gaps between them.""",
)


@sheet.function(
    "Back to dollars",
    replaced_by="smeared_prices",
    marks=2,
    ask=r"""Turn predicted logarithms into prices, with the lesson's factor
    $k = \sum g_i y_i / \sum g_i^2$. Learn $k$ from the training sales, where $y$ is the price and
    $g$ is `np.exp` of the fitted logarithm.""",
    examples=[
        ([200, 800], [6, 6], [6, 7]),
        ([100, 500, 900], [5, 6, 7], [5.5]),
        ([1.5, 0.75], [0.5, -0.25], [-0.5, 1.25]),
    ],
    random=sold_and_fitted,
    hints=["Undo the logarithms first, and then find `k`.", "`a @ b` is the sum of the products."],
    why="""The factor is a least squares slope through the origin, from the guesses to the prices.
    It is learned, so it comes from the training sales, and is then applied to new ones.""",
    mistakes={
        "That is `np.exp` alone, which is too low. Multiply by the factor.": ("k * ", ""),
        "You divide by the factor. Multiply by it.": ("k * ", "1 / k * "),
        "The factor is inside `np.exp`. It multiplies dollars, not logarithms.": (
            "k * np.exp(new_logs)", "np.exp(k * new_logs)",
        ),
        "The bottom of the factor has the prices squared. It needs the guesses squared.": (
            "(g @ g)", "(price @ price)",
        ),
        "That is the smearing factor, the mean of the ratios. Use the ratio of the two sums.": (
            "g @ price / (g @ g)", "np.mean(price / g)",
        ),
        "Your factor compares prices with logarithms. Turn `fitted_logs` into dollars first.": (
            "np.exp(fitted_logs)", "fitted_logs",
        ),
        "You price the training sales. Apply the factor to `new_logs`.": (
            "k * np.exp(new_logs)", "k * g",
        ),
    },
)  # fmt: skip
def prices_from_logs(price: Array, fitted_logs: Array, new_logs: Array) -> Array:
    """price (dollars) and fitted_logs have shape (n,), and new_logs (m,). Return m prices."""
    g = np.exp(fitted_logs)
    k = g @ price / (g @ g)
    return k * np.exp(new_logs)


@sheet.function(
    "Back to dollars, by smearing",
    marks=2,
    ask="""Many books use another correction factor, called the **smearing** factor. Find each
    training sale's residual **in logarithms**. Turn each residual into a multiplier of the price.
    The factor is the mean of those multipliers. Use it to turn `new_logs` into prices.""",
    examples=[
        ([200, 800], [6, 6], [6, 7]),
        ([100, 500, 900], [5, 6, 7], [5.5]),
        ([1.5, 0.75], [0.5, -0.25], [-0.5, 1.25]),
        ([200, 800], [6, 6], [7, 5, 6]),
    ],
    random=sold_and_fitted,
    hints=[
        "A residual in logarithms is `np.log(price) - fitted_logs`.",
        "Adding r to a logarithm multiplies the price by `np.exp(r)`. Do that before the mean.",
    ],
    why="""Each multiplier is a price divided by its guess. Here every sale counts equally, while
    the lesson's factor gives more weight to the expensive houses. Both assume that one factor suits
    every house.""",
    mistakes={
        "That is `np.exp` alone, which is too low. Multiply by the factor.": ("k * ", ""),
        "You average the residuals first. In a real fit they average zero, which gives a factor "
        "of 1. Use `np.exp` first.": ("np.mean(np.exp(e))", "np.exp(np.mean(e))"),
        "Your residuals have the wrong sign. They are actual minus predicted.": (
            "np.exp(e)", "np.exp(-e)",
        ),
        "The factor is inside `np.exp`. It multiplies dollars, not logarithms.": (
            "k * np.exp(new_logs)", "np.exp(k * new_logs)",
        ),
        "That is the lesson's factor. Use the mean of the multipliers.": prices_from_logs,
        "You price the training sales. Apply the factor to `new_logs`.": (
            "np.exp(new_logs)", "np.exp(fitted_logs)",
        ),
    },
)  # fmt: skip
def smeared_prices(price: Array, fitted_logs: Array, new_logs: Array) -> Array:
    """price (dollars) and fitted_logs have shape (n,), and new_logs (m,). Return m prices."""
    e = np.log(price) - fitted_logs
    k = np.mean(np.exp(e))
    return k * np.exp(new_logs)


@sheet.function(
    "A basis of tents",
    replaced_by="hinge_columns",
    marks=2,
    ask="""Make one column for each knot. It is 1 at its own knot, falls in a straight line to 0 at
    the knots on either side, and stays 0 beyond them.""",
    examples=[
        ([15, 30], [10, 30, 50]),
        ([0, 1, 3, 4], [0, 2, 4]),
        ([-1.25, 0.5, 1.25], [-1.5, 0, 1.5]),
        (np.array([1, 5]), np.array([0, 3, 6])),
    ],
    random=ages_and_knots,
    hints=[
        "`x[:, None] - knots` is a table of every value minus every knot.",
        "Measure each distance in gaps between knots, take it from 1, and let nothing go below 0.",
    ],
    why="""Each row has at most two entries above zero, and they add up to 1. So a prediction is a
    blend of two coefficients, and a sale can move only the stretch of the curve around it.""",
    mistakes={
        "Your tents go below zero. Far from its knot, a column must stay at 0.": (
            "np.maximum(0, 1 - distance / gap)", "1 - distance / gap",
        ),
        "Your columns keep rising to the left of the knot. A distance has no sign.": ("np.abs", ""),
        "Your tents are 1 wide, whatever the knots. Divide by the gap.": (" / gap", ""),
        "You take the second knot for the gap, but the first knot need not be 0.": (
            "knots[1] - knots[0]", "knots[1]",
        ),
        "Your table is on its side. Give a row to each value, and a column to each knot.": (
            "x[:, None] - knots", "x - knots[:, None]",
        ),
    },
)  # fmt: skip
def tent_columns(x: Array, knots: Array) -> Array:
    """x has shape (n,). The k knots rise in equal steps. Return an array of shape (n, k)."""
    distance, gap = np.abs(x[:, None] - knots), knots[1] - knots[0]
    return np.maximum(0, 1 - distance / gap)


@sheet.function(
    "A basis of hinges",
    marks=2,
    ask="""Here is another basis for a line that bends. Its first column is `x` itself. Then each
    knot has a **hinge** column. That is 0 up to its knot. After the knot, it rises by 1 for each
    unit of `x`. Make these columns. `np.column_stack([a, b])` joins arrays side by side.""",
    examples=[
        ([5, 15, 40], [10, 30]),
        ([0, 1, 3, 4], [2]),
        ([-1.25, 0.5, 1.25], [-1.5, 0, 1]),
    ],
    random=ages_and_knots,
    hints=[
        "With a knot at 10, the values 5, 15 and 40 give 0, 5 and 30.",
        "Make a table of every value minus every knot, and let nothing go below 0.",
    ],
    why="""With an intercept, hinges can draw the same bent lines as tents. But the coefficients
    mean something else. A tent's is the height at its knot. A hinge's is the change in the slope
    at its knot.""",
    mistakes={
        "Your hinges go below zero. Before its knot, a column must stay at 0.": (
            "np.maximum(0, past)", "past",
        ),
        "Your hinges rise on both sides of the knot. Before it, they must be 0.": (
            "np.maximum(0, past)", "np.abs(past)",
        ),
        "Your hinges rise before the knot. Subtract the knot from x.": ("0, past", "0, -past"),
        "Your columns jump at the knot. A hinge rises from 0, so subtract the knot.": (
            "np.maximum(0, past)", "(past > 0) * x.reshape(-1, 1)",
        ),
        "The first column must be x itself.": ("[x, hinges]", "[hinges]"),
    },
)  # fmt: skip
def hinge_columns(x: Array, knots: Array) -> Array:
    """x has shape (n,), and knots has shape (k,). Return an array of shape (n, k + 1)."""
    past = x.reshape(-1, 1) - knots
    hinges = np.maximum(0, past)
    return np.column_stack([x, hinges])


sheet.number(
    "slope_with_interaction",
    "A slope that depends",
    marks=2,
    ask=r"""A model of log price is $13 + 0.20\,a + 0.15\,g + 0.04\,a\,g$, where $a$ is the
    standardised area and $g$ the standardised grade. Among houses with $g = 2$, how much does the
    predicted log price rise when $a$ rises by 1?""",
    working="0.20 + 0.04 * 2",
    unit="log dollars",
    within=0.001,
    hints=["Put 2 in place of $g$.", "Collect every term that has $a$ in it."],
    why="""With g = 2 the model is 13.3 + 0.28 a. Once there is an interaction, the 0.20 is the
    slope only where g is 0, which here means a house of average grade.""",
    mistakes={
        "That is the slope where g is 0. The product has an a in it too.": 0.2,
        "The product's coefficient must be multiplied by g.": 0.24,
        "That is the product's share alone. Add the area's own slope.": 0.08,
        "You include the grade's own term, which does not change with the area.": 0.58,
    },
)

sheet.choice(
    "fair_contest",
    "A fair contest",
    marks=2,
    ask="""You tried 40 sets of columns, and kept the one with the lowest test RMSE: 108 thousand
    dollars. Boosted trees, run once with default settings, scored 112 thousand on the same sales.
    What can you conclude?""",
    options={
        "The linear model is better, since both were scored on the same sales.": "The same sales, "
        "but not the same number of tries. How much of the best of 40 is luck?",
        "Little: tune both inside the training rows, then score each on fresh sales.": RIGHT,
        "The trees are better, since they came so close without any tuning.": "They may be, but "
        "you have not measured what tuning would give them.",
        "Little: give the trees 40 tries on the test sales too, and report the best.": "That is "
        "fairer, but both scores would then be too good, by unknown amounts.",
    },
    hints=["Which rows chose your columns?", "Did the two models get the same care?"],
    why="""Two things favour the linear model: it was tuned and the trees were not, and its score is
    the luckiest of 40. Those test sales have now helped to choose, so they are no longer a
    test.""",
)


@sheet.function(
    "Fix it: bumps on the map",
    replaced_by="local_slope_columns",
    marks=3,
    ask="""Each column should be exp(−distance / width), with the straight-line distance. This
    version has two faults. A house 3 km east and 4 km north of a centre, with a width of 5 km,
    should get 0.37. Fix it.""",
    examples=[
        ([[3, 4], [0, 0], [-3, 4]], [[0, 0], [3, 0]], 5),
        ([[1, 1]], [[2, 3]], 2),
        ([[0.5, -1.25]], [[-1.5, 0.25], [2, 1]], 0.5),
    ],
    random=houses_and_centres,
    broken=("np.sqrt(east**2 + north**2)", "east + north", " / width", " * width"),
    hints=[
        "Print `distance` for a house 3 km west and 3 km north of a centre.",
        "Should a wider bump fade faster with distance, or more slowly?",
    ],
    why="""Pythagoras gives the same distance in every direction, so the bump is round. Dividing by
    the width counts that distance in widths, so a wide bump reaches further.""",
    mistakes={
        "The distance is right, but your wide bumps fade fastest.": (" / width", " * width"),
        "The width is right, but east and north can still cancel each other.": (
            "np.sqrt(east**2 + north**2)", "east + north",
        ),
        "You add east and north before squaring, so they can cancel. Square each first.": (
            "east**2 + north**2", "(east + north) ** 2",
        ),
        "That is the squared distance. Take its root.": ("np.sqrt", ""),
        "That is the distance along a grid of streets. Use the straight line.": (
            "np.sqrt(east**2 + north**2)", "np.abs(east) + np.abs(north)",
        ),
    },
)  # fmt: skip
def bump_columns(where: Array, centres: Array, width: float) -> Array:
    """where is (n, 2) and centres is (k, 2), in km east and north. Return shape (n, k)."""
    east, north = where[:, [0]] - centres[:, 0], where[:, [1]] - centres[:, 1]
    distance = np.sqrt(east**2 + north**2)
    return np.exp(-distance / width)


@sheet.function(
    "A slope that changes over the map",
    marks=3,
    ask="""An extra square foot may be worth more in the city than in the country. Make the columns
    that allow this: the **interaction** of the area with each bump. Use a rounder bump than the
    lesson's, called a **Gaussian** bump: exp(−(distance / width)²).

    (`area.reshape(-1, 1) * table` multiplies each row of a table by that row's area.)""",
    examples=[
        ([[3, 4], [0, 0], [-3, 4]], [2, 3, -1], [[0, 0], [3, 0]], 5),
        ([[1, 1], [4, 2]], [0.5, 2], [[2, 3], [1, 0]], 2),
        ([[0.5, -1.25]], [1.5], [[-1.5, 0.25], [2, 1]], 2.5),
    ],
    random=houses_and_areas,
    hints=[
        "First make the bumps: a row for each house, and a column for each centre.",
        "Each **row** must be multiplied by its own house's area. Which shape must `area` have?",
    ],
    why="""Near a centre, the slope of the area is its usual slope plus that column's coefficient.
    Far from the centre the column is 0, and changes nothing.""",
    mistakes={
        "Your distance is still squared, so it is squared twice. Take its root first.": (
            "np.sqrt(east**2 + north**2)", "east**2 + north**2",
        ),
        "Those are the bumps alone. An interaction is a product.": (" * area.reshape(-1, 1)", ""),
        "You add the area to the bumps. An interaction is a product.": (" * area", " + area"),
        "That is the lesson's bump. Square distance / width.": ("width) ** 2", "width)"),
        "You square the distance, but not the width. Divide first, and then square.": (
            "(distance / width) ** 2", "distance**2 / width",
        ),
        "Your bumps grow with distance. Square first, and then put the minus sign in front.": (
            "np.exp(-", "np.exp(",
        ),
    },
)  # fmt: skip
def local_slope_columns(where: Array, area: Array, centres: Array, width: float) -> Array:
    """where is (n, 2) and centres is (k, 2), in km. area is (n,). Return shape (n, k)."""
    east, north = where[:, [0]] - centres[:, 0], where[:, [1]] - centres[:, 1]
    distance = np.sqrt(east**2 + north**2)
    bumps = np.exp(-((distance / width) ** 2))
    return bumps * area.reshape(-1, 1)


@sheet.function(
    "One step of logistic regression",
    replaced_by="boosting_step",
    marks=3,
    ask="Take one step of gradient descent on the mean log loss, and return the new coefficients.",
    examples=[
        ([[1, -1], [1, 0], [1, 2]], [0, 1, 1], [0, 0], 1),
        ([[1, 2], [1, -1]], [1, 0], [0.5, -1], 0.1),
    ],
    random=yes_or_no,
    hints=[
        "Pass `X @ b` through the sigmoid, to get a probability for each row.",
        r"The gradient is $-\frac{1}{n} X^\top (y - p)$, and a step goes against it.",
    ],
    why="""Only the prediction has changed since lesson 06. Each row still pulls on the coefficients
    by its residual, which is now the answer (0 or 1) minus the probability.""",
    mistakes={
        "You use the line itself as the probability. Pass it through the sigmoid.": (
            "1 / (1 + np.exp(-X @ b))", "X @ b",
        ),
        "Your sigmoid falls where it should rise. Check the sign inside `np.exp`.": (
            "np.exp(-X @ b)", "np.exp(X @ b)",
        ),
        "You step uphill. Go against the gradient.": ("b - rate", "b + rate"),
        "Your step is twice too long. The 2 came from a square, and the log loss has none.": (
            "b - rate", "b - 2 * rate",
        ),
        "Your step grows with the number of rows. The cost is a mean.": (" / len(y)", ""),
        "That is the gradient. Use it to move `b`.": ("b - rate * gradient", "gradient"),
    },
)  # fmt: skip
def logistic_step(X: Array, y: Array, b: Array, rate: float) -> Array:
    """X is (n, k), ones included; y is (n,), all 0 or 1; b is (k,). Return shape (k,)."""
    p = 1 / (1 + np.exp(-X @ b))
    gradient = -X.T @ (y - p) / len(y)
    return b - rate * gradient


@sheet.function(
    "One step of boosting",
    marks=3,
    ask="""The trees so far predict `guess`. The next tree asks one question: is `x` above `cut`?
    That makes two groups. Fit this tree as boosting does, and return the new predictions.""",
    examples=[
        ([1, 2, 3, 4], [200, 300, 500, 900], [400, 400, 450, 500], 2, 0.1),
        ([5, 1, 3], [700, 100, 400], [500, 200, 200], 4, 1),
        ([-1.5, 0.25, 2], [2.5, 1.25, -0.5], [1, 0.5, 0.25], 0, 0.5),
        ([1, 2, 3], [500, 300, 200], [400, 400, 400], 1, 0.5),
    ],
    random=houses_and_guesses,
    hints=[
        "The new tree is fitted to the residuals. It predicts their mean in each group.",
        "Copy `guess`. With a mask for each group, add `rate` times that group's mean residual.",
    ],
    why="""Boosting repeats this step hundreds of times, and searches for the best questions each
    time. It is much like gradient descent: the residuals give the direction, and the learning rate
    sets the length of the step.""",
    mistakes={
        "Your tree is fitted to the prices. Fit it to the residuals.": ("y - guess", "y"),
        "You move away from the prices. A residual is actual minus predicted.": (
            "y - guess", "guess - y",
        ),
        "You add the whole correction. Multiply it by the learning rate.": ("rate * ", ""),
        "Each house gets its own residual. A tree gives every house in a group the same mean.": (
            "rate * tree", "rate * e",
        ),
        "A house whose x equals the cut is not above it.": (
            "x > cut", "x >= cut", "x <= cut", "x < cut",
        ),
        "That is the correction. Add it to the old predictions.": ("guess + ", ""),
    },
)  # fmt: skip
def boosting_step(x: Array, y: Array, guess: Array, cut: float, rate: float) -> Array:
    """x, y and guess are (n,). No group is empty. rate is the learning rate. Return shape (n,)."""
    e, above = y - guess, x > cut
    tree = above * e[above].mean() + (1 - above) * e[x <= cut].mean()
    return guess + rate * tree
