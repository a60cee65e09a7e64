"""Questions on lesson 04."""

from typing import Any

import numpy as np

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "04_cost_curves",
    "Cost curves",
    intro="""Score a line, and build a search for the best one. Allow about 40 minutes.
    The functions use the lesson's ideas in new ways, so you cannot copy them from it.""",
)

THREE, TWO = ([1, 2, 6], [3, 7, 8]), ([1, 3], [300, 700])
UNTIDY = ([-1.5, 0.25, 2], [2.5, 1.25, -0.5])


def points(random: np.random.Generator) -> tuple[Array, Array]:
    x = random.choice(np.arange(1.0, 10), random.integers(4, 7), replace=False)
    return x, random.integers(3, 7) * x + random.integers(8, 18, len(x))


def points_and_line(random: np.random.Generator) -> tuple[Array, Array, float, float]:
    return *points(random), float(random.integers(2, 8)), float(random.integers(2, 20))


def points_and_trials(random: np.random.Generator) -> tuple[Array, Array, float, Array]:
    x, y, m, _ = points_and_line(random)
    return x, y, m, random.choice(np.arange(-10.0, 30, 5), 3, replace=False)


def points_and_counts(random: np.random.Generator) -> tuple[Array, Array, Array]:
    x, y = points(random)
    return x, y, random.integers(1, 6, len(x)).astype(float)


def two_inputs(random: np.random.Generator) -> tuple[Array, Array, Array, float, float]:
    x, y, m, c = points_and_line(random)
    return x, random.integers(1, 5, len(x)).astype(float), y, m, c


def points_and_grid(random: np.random.Generator) -> tuple[Array, Array, Array, Array]:
    """One pair of the grid fits exactly, so there is no tie for the lowest cost."""
    x, _, m, c = points_and_line(random)
    return x, m * x + c, m + random.permutation([-2, 0, 3]), c + random.permutation([-5, 0, 5])


def clear_winner(random: np.random.Generator) -> tuple[Array, Array, Array, float]:
    """Slopes in any order, of which one is much nearer to the best than the others are."""
    x, y, _, c = points_and_line(random)
    return x, y, np.round(best_slope(x, y, c)) + random.permutation([-4, -2, 0, 3, 5]), c


sheet.number(
    "cost_by_hand",
    "A cost by hand",
    ask="""Three points have $x$ = 1, 2, 4 and $y$ = 6, 5, 15. What is the cost $J$ of the line
    with slope $m = 2$ and intercept $c = 3$?""",
    working="((6 - 5) ** 2 + (5 - 7) ** 2 + (15 - 11) ** 2) / 3",
    unit="squared units of y",
    hints=[
        "Make a row for each point: its prediction, its residual and its loss.",
        "The predictions are 5, 7 and 11. The cost is the mean of the squared residuals.",
    ],
    why="""The residuals are 1, −2 and 4, so the losses are 1, 4 and 16. Each loss belongs to one
    row. The cost is their mean, 7, and belongs to the line.""",
    mistakes={
        "That is the total of the losses. The cost is their mean.": 21,
        "That is half the cost. Some courses divide by 2n; this one divides by n.": 3.5,
        "That is the RMSE. The cost takes no root.": 7**0.5,
        "That is the MAE. A loss is a squared residual.": 7 / 3,
        "You averaged the residuals. Square each one first.": 1,
        "You divided by 2, but there are three rows.": 10.5,
        "The slope and the intercept have changed places. The line is 2x + 3.": 11 / 3,
        "Your predictions leave out the intercept.": 22,
        "You square −2 and get −4. A square is never negative: write `(-2) ** 2`.": 13 / 3,
        "`y - 2 * x + 3` adds the intercept. Put brackets around the whole prediction.": 55,
    },
)

sheet.choice(
    "read_the_map",
    "Read the map",
    ask="""Each of the four hollow dots on this contour map is a line, and the star is the best
    line. The contours are labelled with their RMSE. Which of the four has the lowest cost?""",
    given="""
    # Draw: the picture for this question.
    sizes, paid = [1, 2, 3, 4, 5], [330, 370, 520, 560, 720]
    ax = plots.cost_contours(sizes, paid, slopes=(0, 200), intercepts=(-150, 550))
    trials = {"A": [309, 110], "B": [110, 60], "C": [209, 155], "D": [15, 152]}
    for letter, trial in trials.items():
        plots.search_path([trial], ax, letter)
    alt = (
        "A is nearest to the star, but up the valley's side. B is high on the opposite side. "
        "C has the star's intercept, and is high up too. D is far along the valley's floor."
    )
    plots.show(ax, "Four lines on the map", alt=alt)""",
    options={
        "Line A": "A is the nearest to the star, but near does not mean low. Count the contours "
        "between each dot and the star.",
        "Line B": "B is low on the page, and has a small slope and intercept. But the cost is "
        "shown by the contours, and not by either axis.",
        "Line C": "C has the best line's intercept, but that intercept suits only the best "
        "line's slope. Count the contours between each dot and the star.",
        "Line D": RIGHT,
    },
    hints=[
        "A contour joins lines that cost the same. The cost rises away from the star.",
        "Walk straight from the star to each dot. Which walk crosses the fewest contours?",
    ],
    why="""D is the furthest from the star, but lies on the floor of the valley: its low intercept
    balances its steep slope. A line can have a low cost and still have parameters that are far
    from the best.""",
)

sheet.choice(
    "two_valleys",
    "Two searches, two answers",
    ask="""Two people search the same cost curve, from different starts. Each goes downhill until
    a small step either way would raise the cost. One ends at a cost of 40, and the other at 25.
    Neither has made a mistake. What can you be sure of?""",
    options={
        "The curve is convex, and 25 is its global minimum.": "On a convex curve, every minimum "
        "is the global one. Could two of them have different costs?",
        "The curve is not convex, and 40 is only a local minimum.": RIGHT,
        "The curve is not convex, and 25 is its global minimum.": "25 is the lowest that anyone "
        "has found. Could there be a third, deeper valley?",
        "The curve is convex, and the first search stopped too soon.": "Both searches stopped "
        "where the cost rises on either side, so both are at the bottom of a valley.",
    },
    hints=["Draw a curve with both stopping places on it.", "Can a convex curve have two valleys?"],
    why="""A convex curve cannot have two valleys of different depths, so this is not the MSE of a
    line. The valley at 40 is not the deepest. The one at 25 may be, but we cannot tell.""",
)


@sheet.function(
    "The cost of a line",
    replaced_by="cost_with_counts",
    ask="Write $J(m, c)$.",
    examples=[(*THREE, 2, 1), (*TWO, 200, 100), ([2], [9], 3, -1), (*UNTIDY, -0.5, 1.25)],
    random=points_and_line,
    hints=[
        "Find the predictions first, on a line of their own.",
        "They are `m * x + c`. Subtract them from `y`, square, and take the mean.",
    ],
    why="""This is the MSE of the line's predictions. Giving them a name of their own saves you
    from the most common mistake, `y - m * x + c`, which adds the intercept to the residual.""",
    mistakes={
        "Your intercept has the wrong sign. `y - m * x + c` subtracts only `m * x`: put brackets "
        "around the whole prediction.": ("+ c", "- c"),
        "Your predictions leave out the intercept.": (" + c", ""),
        "The slope and the intercept have changed places. The slope multiplies x.": (
            "m * x + c", "c * x + m",
        ),
        "That is the total of the losses. The cost is their mean.": ("np.mean", "np.sum"),
        "You return the loss of each row. The cost is one number, their mean.": ("np.mean", ""),
        "Yours is half the cost. Some courses divide by 2n; this one divides by n.": (
            "** 2", "** 2 / 2",
        ),
        "That is the RMSE. The cost takes no root.": ("** 2)", "** 2) ** 0.5"),
        "You average the residuals, which cancel. Square each one first.": (" ** 2", ""),
        "You square after averaging, when the residuals have already cancelled. Square each one "
        "first.": (" ** 2)", ") ** 2"),
        "Only the prediction is squared. Put brackets around the whole residual.": (
            "(y - predictions)", "y - predictions",
        ),
        "That is the MAE. Our loss is the squared residual.": (
            "(y - predictions) ** 2", "abs(y - predictions)",
        ),
    },
)  # fmt: skip
def cost(x: Array, y: Array, m: float, c: float) -> Any:
    """x and y have shape (n,). m is the slope, and c the intercept. Return one number, the MSE."""
    predictions = m * x + c
    return np.mean((y - predictions) ** 2)


@sheet.function(
    "The cost of a shortened table",
    ask="""A builder sells many identical houses. So her table has one row for each kind of house,
    and `counts` says how many of that kind she sold. Write the cost $J$ of a line: the mean loss
    of all the **houses**.""",
    examples=[
        (*THREE, [4, 1, 2], 2, 1),
        (*TWO, [1, 1], 100, 100),
        ([2], [9], [5], 3, -1),
        (*UNTIDY, [2, 1, 4], -0.5, 1.25),
    ],
    random=lambda random: (*points_and_counts(random), float(random.integers(2, 8)), 10.0),
    hints=[
        "Find the loss of each row. A row with a count of 3 stands for three equal losses.",
        "Add up `counts * losses`. Then divide by the number of houses, and not of rows.",
    ],
    why="""This is a **weighted mean** of the losses. It gives the same cost as a long table with a
    row for each house. When every count is 1, it is the lesson's cost.""",
    mistakes={
        "Each of your rows counts once. Use `counts`.": (
            "np.sum(counts * losses) / np.sum(counts)", "np.mean(losses)",
        ),
        "You divide by the number of rows. Divide by the number of houses.": (
            "np.sum(counts)", "len(x)",
        ),
        "That is the total of the losses. The cost is their mean.": (" / np.sum(counts)", ""),
        "You square the counts too. Square each residual first, and then multiply.": (
            "counts * losses", "counts**2 * losses",
        ),
        "Your intercept has the wrong sign. `y - m * x + c` subtracts only `m * x`: put brackets "
        "around the whole prediction.": ("+ c", "- c"),
        "Your predictions leave out the intercept.": (" + c", ""),
        "Your residuals can cancel each other. Square each one first.": (" ** 2", ""),
    },
)  # fmt: skip
def cost_with_counts(x: Array, y: Array, counts: Array, m: float, c: float) -> Scalar:
    """x, y and counts have shape (n,). m is the slope, and c the intercept. Return one number."""
    losses = (y - (m * x + c)) ** 2
    return np.sum(counts * losses) / np.sum(counts)


@sheet.function(
    "A cost curve",
    ask="""Hold the slope fixed, and calculate the heights of the cost curve for the intercept.""",
    examples=[
        (*THREE, 2, [3, -1, 0]),
        (*TWO, 200, [0, 100, 200, 300]),
        (*THREE, 2, np.arange(3)),
        (*UNTIDY, -0.5, [1.25, -0.5]),
    ],
    random=points_and_trials,
    hints=[
        "Each intercept makes a whole line, which is scored on all the points.",
        "Loop over `intercepts`, find the MSE for each one, and collect the results in a list.",
    ],
    why="""There is one cost for each intercept, however many points there are. Plot them against
    the intercepts and you have a parabola.""",
    mistakes={
        "You use all the intercepts at once, so NumPy pairs one with each point. Score one "
        "intercept at a time, in a loop.": cost,
        "You try each value as a slope. The slope stays `m`, and each value is an intercept.": (
            "m * x + c", "c * x + m",
        ),
        "You return only the first cost. Is your `return` inside the loop?": (
            "intercepts]", "intercepts][0]",
        ),
        "You return only the last cost. Start a list before the loop, and add to it on every "
        "pass.": ("intercepts]", "intercepts][-1]"),
        "You try the positions 0, 1, 2, … in place of the intercepts that stand there.": (
            "in intercepts", "in range(len(intercepts))",
        ),
        "You return only the lowest cost. The curve needs them all.": (
            "[np", "min(np", "intercepts]", "intercepts)",
        ),
        "Your costs lose their decimals when the intercepts are whole numbers. `np.zeros_like` "
        "copies that type: use `np.zeros`, or a list.": (
            "[np", "np.array([np", "intercepts]", "intercepts]).astype(intercepts.dtype)",
        ),
        "Those are RMSEs. The cost takes no root.": ("** 2)", "** 2) ** 0.5"),
        "Each of your costs includes the ones before it. Start from zero for each intercept.": (
            "[np", "np.cumsum([np", "intercepts]", "intercepts])",
        ),
    },
)  # fmt: skip
def cost_curve(x: Array, y: Array, m: float, intercepts: Array) -> list[Scalar]:
    """x and y have shape (n,), m is one slope, and intercepts is an array of any length.

    Return a list or an array with the cost of each intercept, in the order given.
    """
    return [np.mean((y - (m * x + c)) ** 2) for c in intercepts]


@sheet.function(
    "The best slope for a fixed intercept",
    replaced_by="slope_through",
    ask="""The intercept is fixed, so the line can only turn about the point $(0, c)$. Write the
    slope that gives the lowest cost. Use a formula, since trials would only come close.""",
    examples=[(*THREE, 2), (*TWO, 0), ([2], [9], -1), (*UNTIDY, 1.25)],
    random=lambda random: (*points(random), float(random.integers(2, 20))),
    hints=[
        "Lesson 03 measured from the point of means. Here, measure from $(0, c)$ instead.",
        r"$m = \overline{x\,(y - c)} \,/\, \overline{x^2}$, where a bar means the mean.",
    ],
    why="""It has the shape of lesson 03's formula, with `x` in place of `dx` and `y - c` in place
    of `dy`. Two sums would do as well as two means, because the $n$ cancels.""",
    mistakes={
        "That is lesson 03's slope, which is best only if the intercept is free to move too. "
        "Here the answer depends on c.": (
            lambda x, y, c: np.mean((x - x.mean()) * y) / np.var(x)
        ),
        "You leave out c, so your slope suits an intercept of zero.": ("(y - c)", "y"),
        "You add the intercept to y. Take it away, to leave what the slope must explain.": (
            "y - c", "y + c",
        ),
        "You subtract c after multiplying by x. Put brackets around `y - c`.": ("(y - c)", "y - c"),
        "You square the mean of x. Square each x, and then take the mean.": ("x**2)", "x) ** 2"),
        "That line passes through the point of means, which need not be best when c is fixed. "
        "Multiply each `y - c` by its own x before you average.": (
            lambda x, y, c: (y.mean() - c) / x.mean()
        ),
        "You average a ratio for each point. Average the top and the bottom, and divide once.": (
            lambda x, y, c: np.mean((y - c) / x)
        ),
        "You divide a sum by a mean. Use two means, or two sums.": ("mean(x * ", "sum(x * "),
        "You divide a mean by a sum. Use two means, or two sums.": ("mean(x**", "sum(x**"),
        "You divide by the mean of x. The bottom needs the mean of its squares.": ("x**2", "x"),
    },
)  # fmt: skip
def best_slope(x: Array, y: Array, c: float) -> Scalar:
    """x and y have shape (n,), and x is not all zero. Return one number, the slope, unrounded."""
    return np.mean(x * (y - c)) / np.mean(x**2)


@sheet.function(
    "The best slope through a fixed point",
    ask=r"""With a fixed intercept, a line can only turn around the point $(0, c)$. Now fix any
    point $(a, b)$ instead: the line is $\hat y = m(x - a) + b$. Write the slope that gives the
    lowest cost. Use a formula, because trials would only come close.""",
    examples=[(*THREE, 4, 5), (*TWO, 0, 20), ([2], [9], 5, -1), (*UNTIDY, 0.5, 1.25)],
    random=lambda random: (*points(random), float(random.integers(1, 9)), 20.0),
    hints=[
        "One residual is $(y - b) - m(x - a)$. Compare that with the lesson's $(y - c) - mx$.",
        "In the lesson's formula, put $x - a$ in place of every $x$, and $b$ in place of $c$.",
    ],
    why="""With a = 0, this is the best slope for a fixed intercept. With the point of means as
    (a, b), it is the least squares slope of lesson 03. So both are cases of one formula.""",
    mistakes={
        "That line joins (a, b) to the point of means. With a fixed point, the best line need not "
        "pass through the means.": lambda x, y, a, b: (y.mean() - b) / (x.mean() - a),
        "That is lesson 03's slope, which is best only if the line is free to move up and down. "
        "Here the answer depends on a and b.": ("x - a", "x - x.mean()"),
        "You leave out a, so your line passes through (0, b).": ("x - a", "x"),
        "You leave out b, so your line passes through (a, 0).": ("y - b", "y"),
        "You subtract a only on top. Subtract it from the x underneath too.": ("dx**2", "x**2"),
        "You square the mean. Square each value, and then take the mean.": ("dx**2)", "dx) ** 2"),
        "You divide a sum by a mean. Use two means, or two sums.": ("mean(dx * ", "sum(dx * "),
    },
)  # fmt: skip
def slope_through(x: Array, y: Array, a: float, b: float) -> Scalar:
    """x and y have shape (n,), and not every x equals a. Return one number, unrounded."""
    dx, dy = x - a, y - b
    return np.mean(dx * dy) / np.mean(dx**2)


sheet.choice(
    "slow_search",
    "Has it arrived?",
    marks=2,
    ask="""A cyclic search for a line prints these rows. What should you conclude?

    | Cycle | Slope | Intercept | RMSE |
    |--:|--:|--:|--:|
    | 20 | 240.0 | 30,000 | 150,067 |
    | 21 | 239.5 | 31,000 | 150,060 |
    | 22 | 239.0 | 31,950 | 150,054 |""",
    options={
        "It is moving slowly along a valley, and still has far to go.": RIGHT,
        "It has converged, since the RMSE is now almost unchanged.": "The RMSE is one column of "
        "three. What are the parameters doing?",
        "It is caught in a local minimum, and needs a different start.": "The cost of a line is "
        "convex, so there is no other valley to be caught in.",
        "It has a bug, since the slope and intercept move in opposite directions.": "That is how "
        "a diagonal valley looks: a higher intercept balances a smaller slope.",
    },
    hints=[
        "Watch the parameters, and not only the cost.",
        "The intercept moved by 1,000 and then by 950. How far might it go in all?",
    ],
    why="""Each move of the intercept is 95% of the one before. The moves still to come add up to
    about 18,000, but the RMSE will hardly change. Continue, or centre the input and finish in one
    cycle.""",
)


@sheet.function(
    "Fix it: trial and error",
    replaced_by="best_on_grid",
    marks=3,
    ask="""This function should try some slopes with your `cost`, and return the cheapest. But it
    always returns the first. It has **two** faults, and one hides the other. Fix them.""",
    examples=[
        (*TWO, [100, 200, 250, 400], 100),
        (*THREE, [4, 1, 7, 2, 3], 2),
        (*THREE, [1, 5], 0),
        ([1_000, 3_000], [300_000, 700_000], [50, 350, 500], 0),
        (*UNTIDY, [0.5, -2.5, -1.125], 1.25),
    ],
    random=clear_winner,
    broken=("np.inf", "0", "            lowest = trial\n", ""),
    hints=[
        "Print `trial` and `lowest` inside the loop. Can a cost ever be below `lowest`?",
        "`np.inf` is larger than any number. And what must change when a record is broken?",
    ],
    why="""No cost is below zero, so the record must start high: at `np.inf`, or at the cost of the
    first slope. It must also be updated along with `best`, or each slope is compared with the
    starting value and not with the best so far.""",
    mistakes={
        "Now you always return the last slope. `lowest` should be the lowest cost so far: does "
        "it ever change?": ("            lowest = trial\n", ""),
        "You compare each slope with the first, and not with the best so far. Does `lowest` ever "
        "change?": ("np.inf", "cost(x, y, best, c)", "            lowest = trial\n", ""),
        "You compare each slope with the one before it. Change `lowest` only when it is beaten.": (
            "    lowest = trial", "lowest = trial",
        ),
        "Your starting value for `lowest` is large, but a cost in square dollars can be larger. "
        "Start from one that is sure to be beaten, or from a real cost.": ("np.inf", "1e6"),
        "You pick the slope with the highest cost. The comparison was the right way round.": (
            "np.inf", "0", "<", ">",
        ),
        "You return the lowest cost. Return the slope that has it.": (
            "return best", "return lowest",
        ),
        "You return the position of the cheapest slope. Return the slope itself.": (
            "return best", "return list(slopes).index(best)",
        ),
    },
)  # fmt: skip
def cheapest_slope(x: Array, y: Array, slopes: Array, c: float) -> float:
    """slopes is an array in any order, with no tie for the lowest cost. Return one of them."""
    best = slopes[0]
    lowest = np.inf
    for m in slopes:
        trial = cost(x, y, m, c)
        if trial < lowest:
            best = m
            lowest = trial
    return best


@sheet.function(
    "Fix it: a grid search",
    marks=3,
    ask="""This function should try every slope with every intercept, and return the pair with the
    lowest cost. But it always returns the first pair. It has **two** faults, and one hides the
    other. Fix them.""",
    examples=[
        (*TWO, [100, 200, 250], [0, 100, 300]),
        (*THREE, [4, 1, 7, 2], [5, 3, 0]),
        (*THREE, [1, 5], [3]),
        ([1_000, 3_000], [300_000, 700_000], [50, 250, 500], [0, 90_000]),
        (*UNTIDY, [0.5, -2.5, -0.875], [0.25, 1.25, 3]),
        ([1, 3], [100, 500], [100, 200], [50, -100]),
    ],
    random=points_and_grid,
    broken=("np.inf", "0", "                lowest = trial\n", ""),
    hints=[
        "Print `trial` and `lowest` inside the loops. Can a cost ever be below `lowest`?",
        "`np.inf` is larger than any number. And what must change when we find a lower cost?",
    ],
    why="""No cost is below zero, so `lowest` must start high, at `np.inf` (infinity). It must also
    change whenever `best` does. If not, each line is compared with the starting value, and not with
    the best line so far.""",
    mistakes={
        "Now you always return the last pair. `lowest` should be the lowest cost so far: does it "
        "ever change?": ("                lowest = trial\n", ""),
        "You compare each line with the one before it. Change `lowest` only for a lower cost.": (
            "    lowest = trial", "lowest = trial",
        ),
        "Your starting value for `lowest` is large, but a cost in squared dollars can be larger. "
        "Start from `np.inf`, or from a real cost.": ("np.inf", "1e6"),
        "You pick the highest cost. The `<` was right.": ("np.inf", "0", "<", ">"),
        "You return the lowest cost. Return the pair that has it.": (
            "return best", "return lowest",
        ),
    },
)  # fmt: skip
def best_on_grid(x: Array, y: Array, slopes: Array, intercepts: Array) -> tuple[float, float]:
    """All four are arrays, and no two pairs tie for the lowest cost. Return (slope, intercept)."""
    best = (slopes[0], intercepts[0])  # a pair, which is like a list of two values
    lowest = np.inf
    for m in slopes:
        for c in intercepts:
            trial = np.mean((y - (m * x + c)) ** 2)
            if trial < lowest:
                best = (m, c)
                lowest = trial
    return best


@sheet.function(
    "One cycle",
    replaced_by="two_slope_cycle",
    marks=3,
    ask="""The cyclic search has reached the line with slope `m` and intercept `c`. Take it through
    one more cycle: move the slope to its best value, and then the intercept. You may call your
    `best_slope`.""",
    examples=[(*TWO, 100, 0), (*TWO, 200, 100), (*THREE, 3, 2), (*UNTIDY, 0.5, -1.25)],
    random=points_and_line,
    hints=[
        r"The best intercept for a slope $m$ is $\bar y - m \bar x$.",
        "The second move starts where the first one ended. Which slope should it use?",
    ],
    why="""The old slope is never needed: the first move replaces it, and the second must suit the
    new one. If both moves started from the old line, each would correct the same miss, and
    together they would overshoot.""",
    mistakes={
        "Your intercept suits the old slope. Use the new one, which you have just found. (In "
        "`m, c = …, …` both sides are worked out before either name changes.)": (
            "new_m * x", "m * x",
        ),
        "You move the intercept first. This cycle starts with the slope.": (
            "(x, y, c)", "(x, y, y.mean() - m * x.mean())", "new_m * x", "m * x",
        ),
        "The numbers are right, but in the wrong order. The slope comes first.": (
            "new_m, new_c", "new_c, new_m",
        ),
        "You return the old intercept. Move it too, and return the new one.": (", new_c", ", c"),
        "You return the old slope. Return the new one.": ("return new_m", "return m"),
        "You return only the slope. Return the intercept as well.": (", new_c", ""),
        "You add where you should subtract. Start from ȳ = m x̄ + c, and solve for c.": (
            " - ", " + ",
        ),
        "You give `best_slope` the slope. It needs the intercept that is being held still.": (
            "(x, y, c)", "(x, y, m)",
        ),
        "Your slope suits an intercept of zero. Hold the intercept at the given `c`.": (
            "(x, y, c)", "(x, y, 0)",
        ),
        "You jump to the least squares line. One cycle gets only part of the way there.": (
            "best_slope(x, y, c)", "best_slope(x - x.mean(), y, 0)",
        ),
    },
)  # fmt: skip
def one_cycle(x: Array, y: Array, m: float, c: float) -> tuple[Scalar, Scalar]:
    """x and y have shape (n,). Return two numbers, unrounded: (new slope, new intercept)."""
    new_m = best_slope(x, y, c)
    new_c = y.mean() - new_m * x.mean()
    return new_m, new_c


@sheet.function(
    "One cycle, with two slopes",
    marks=3,
    ask=r"""A model prices a house from its living area $u$ and its garden $v$. It has two slopes
    and no intercept: $\hat y = p\,u + q\,v$. Take the cyclic search through one cycle: move $p$ to
    its best value, and then $q$.""",
    examples=[
        ([1, 3], [2, 1], [300, 700], 100, 50),
        ([1, 2, 6], [2, 1, 3], [3, 7, 8], 3, 2),
        ([-1.5, 0.25, 2], [1, 0.5, -2], [2.5, 1.25, -0.5], 0.5, -1.25),
    ],
    random=two_inputs,
    hints=[
        "While `q` is fixed, `q * v` plays the part of the intercept in the lesson's best slope.",
        "The second move starts where the first one ended. Which `p` should it use?",
    ],
    why="""Each move fits one slope to what the other input has not explained. The old p is never
    needed. If both moves started from the old model, each would correct the same miss, and
    together they could go too far.""",
    mistakes={
        "Your q suits the old p. Use the new one, which you have just found.": (
            "y - new_p * u", "y - p * u",
        ),
        "Your first move ignores the garden. Subtract `q * v` from y first.": ("(y - q * v)", "y"),
        "Your second move ignores the living area. Subtract its part from y first.": (
            "(y - new_p * u)", "y",
        ),
        "You square the mean of each input. Square each value, and then take the mean.": (
            "**2)", ") ** 2",
        ),
        "The numbers are right, but in the wrong order. p comes first.": (
            "new_p, new_q", "new_q, new_p",
        ),
        "You return the old q. Move it too, and return the new one.": (", new_q", ", q"),
    },
)  # fmt: skip
def two_slope_cycle(u: Array, v: Array, y: Array, p: float, q: float) -> tuple[Scalar, Scalar]:
    """u, v and y have shape (n,). Return two numbers, unrounded: (new p, new q).

    To return two numbers, put a comma between them: `return a, b`.
    """
    new_p = np.mean(u * (y - q * v)) / np.mean(u**2)
    new_q = np.mean(v * (y - new_p * u)) / np.mean(v**2)
    return new_p, new_q
