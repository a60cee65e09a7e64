"""Questions on lesson 13d."""

import numpy as np

import linreg_course as lc

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "13d_what_a_coefficient_can_say",
    "What a coefficient can say",
    intro="""Decide what a coefficient means, and when to believe its test. Allow about 45 minutes.

    Two tools will help. `np.column_stack([a, b])` puts arrays side by side, as the columns of one
    table. `fit.params.to_numpy()` gives a fit's coefficients as an array, with the intercept
    first.""",
)


def two_groups(random: np.random.Generator) -> tuple[Array, Array, Array]:
    x, dummy = random.choice(np.arange(1.0, 20), 7, replace=False), np.arange(7.0) % 2
    return x, dummy, 20 + 3 * x + dummy * (8 * x - 50) + random.integers(-2, 3, 7)


def candidates(random: np.random.Generator) -> tuple[Array, Array]:
    return random.normal(size=(8, 3)).round(3), random.normal(size=8).round(3)


def levels(random: np.random.Generator) -> tuple[Array, Array]:
    group = random.permutation([1.0, 1, 1, 1, 2, 2, 5, 5, 5])
    return group, random.choice(np.arange(20.0, 70), 9, replace=False) + 5 * group


def confounded(random: np.random.Generator) -> tuple[Array, Array, Array]:
    Z = random.normal(size=(7, 2)).round(2)
    x = (Z.sum(axis=1) + random.normal(size=7)).round(2)
    return x, Z, (x + Z @ [3, -2] + random.normal(size=7)).round(2)


sheet.number(
    "pool_without_bias",
    "Take the bias out",
    ask="""Houses with a pool sold for 90 thousand dollars more than houses without one. They are
    also 400 square feet larger, on average. In a model with both the dummy `pool` and the area, the
    coefficient of area is 0.25 thousand dollars a square foot.

    What is the coefficient of `pool` in that model?""",
    working="90 - 0.25 * 400",
    unit="thousands of dollars",
    hints=[
        "The slope on a dummy alone is the difference between two means. So 90 is the slope "
        "alone, and 400 is d.",
        "Write down the formula for the slope alone, and solve it for the unknown coefficient.",
    ],
    why="""The extra area accounts for 100, which is more than the whole gap. Among houses of the
    same area, those with a pool sold for 10 less.""",
    mistakes={
        "The 90 already contains the bias. Take the bias out, and do not add it.": 190,
        "That is the bias. What remains of the 90 without it?": 100,
        "Check the sign. Is the bias smaller or larger than 90?": 10,
    },
)

sheet.choice(
    "tutoring_controls",
    "Choose the controls",
    ask="""A school wants the whole effect of extra lessons on the final exam score.

    - Pupils with a low score **last year** were more likely to get the lessons. Last year's score
      also predicts the final one.
    - The lessons make pupils do more **homework**, which raises their scores.
    - After the exam, a **prize** goes to pupils who came to the lessons or who scored well.

    Which columns should it control for?""",
    options={
        "Last year's score, homework and the prize": "Two of these are changed by the lessons. "
        "What does holding them fixed do?",
        "Last year's score and homework": "Homework is one of the ways in which the lessons work. "
        "Holding it fixed hides that part of the effect.",
        "Last year's score only": RIGHT,
        "None of them": "The pupils who got the lessons were weaker at the start. That would make "
        "the lessons look worse than they are.",
    },
    hints=["Draw the arrows.", "Which column has an arrow that points *into* the lessons?"],
    why="Last year's score is a confounder. Homework is a mediator, and the prize is a collider.",
)

sheet.choice(
    "praise_and_blame",
    "Praise and blame",
    ask="""Each month, a manager praises her five best sellers and criticises her five worst. In the
    next month, the best usually sell less, and the worst usually sell more. She decides that
    criticism works and that praise does harm. What would be the best test of the criticism?""",
    options={
        "Continue for many more months, to get a smaller standard error.": "The pattern would "
        "appear every month, even if her words did nothing. More rows do not remove a bias.",
        "Criticise a random half of the worst, and compare the two halves.": RIGHT,
        "Compare the change of the worst with the change of all the others.": "The worst were "
        "chosen partly for bad luck, and the others were not. So the worst would still gain more.",
        "Test whether the mean change of the worst is different from zero.": "It would be above "
        "zero even with no criticism, because their bad luck does not repeat.",
    },
    hints=[
        "What would happen to the worst sellers if she said nothing?",
        "We need two groups that had the same bad luck.",
    ],
    why="""Regression to the mean gives this pattern with no cause at all. It affects both random
    halves equally, so only the criticism and luck can make them differ.""",
)

sheet.number(
    "interval_from_r",
    "From a row of R to an interval",
    ask="""A report quotes only two numbers from one row of an R table. The `Estimate` is
    `-4.2e+03`, and the `t value` is `-1.4`. Its author says that the column has no effect.

    Take the 95% interval as two standard errors on each side. What is its **lower** end?""",
    working="-4200 - 2 * (4200 / 1.4)",
    unit="the lower end",
    within=1,
    hints=["`e+03` means times 1,000.", "t is the estimate divided by the standard error."],
    why="""The standard error is 3,000, so the interval goes from −10,200 to 1,800. It contains
    zero, but it also contains large effects.""",
    mistakes={
        "That is the upper end.": 1800,
        "That is one standard error below the estimate. Go two.": -7200,
        "That is the standard error. Now go two of them below the estimate.": 3000,
        "You used t as the standard error. Find the standard error from t first.": -4202.8,
    },
)


@sheet.function(
    "Where the lines cross",
    ask="""Fit a model that gives each of two groups its own intercept and its own slope. Return the
    value of `x` at which it predicts the same for both groups. The two slopes always differ.""",
    examples=[
        ([1, 2, 1, 2], [0, 0, 1, 1], [12, 14, 3, 8]),
        ([0.5, 2, 3, 1, 2.5, 4], [1, 1, 1, 0, 0, 0], [1, 4.5, 7, 6.25, 7, 7.5]),
        ([1, 2, 1, 2], [0, 0, 1, 1], [3, 5, 8, 12]),
        ([1, 2, 1, 2], [0, 0, 1, 1], [3, 8, 12, 14]),
    ],
    random=two_groups,
    scratch=False,
    hints=[
        "Fit three columns: `x`, `dummy`, and their product.",
        "The gap between the lines is $b_2 + b_3 x$. For which $x$ is it zero?",
    ],
    why="""The gap is zero at $x = -b_2 / b_3$. One group is higher to the left of that point, and
    the other to the right. So the sign of $b_2$ alone says little.""",
    mistakes={
        "The dummy's and the interaction's coefficients are already the gaps between the two "
        "lines. Do not subtract the first line again.": (
            "-b[2] / b[3]", "(b[2] - b[0]) / (b[1] - b[3])",
        ),
        "The sign is wrong. Solve b2 + b3 x = 0 again.": ("-b[2]", "b[2]"),
        "You get 1 divided by the right value: the two gaps have changed places. Check your "
        "fraction, and that you read `params` with the intercept first.": (
            "-b[2] / b[3]", "b[3] / -b[2]",
        ),
        "Divide by the difference between the slopes, and not by one group's slope.": (
            "/ b[3]", "/ (b[1] + b[3])",
        ),
        "That is where the first group's line reaches zero. Use the gap between the lines.": (
            "b[2] / b[3]", "b[0] / b[1]",
        ),
        "You use the interaction's coefficient as the second group's slope. It is the gap "
        "between the two slopes.": ("-b[2] / b[3]", "b[2] / (b[1] - b[3])"),
    },
)  # fmt: skip
def crossing_point(x: Array, dummy: Array, y: Array) -> Scalar:
    """All have shape (n,), and dummy holds 0 and 1. Return one number, in the units of x."""
    b = lc.fit_ols(np.column_stack([x, dummy, dummy * x]), y).params.to_numpy()
    return -b[2] / b[3]


@sheet.function(
    "Fix it: an honest test of the winner",
    ask="""This function should choose a column on the **first half** of the rows, and return that
    column's $t$ on the **second half**. The best column is the one whose $t$ is furthest from zero,
    with either sign. There are two faults. Fix both. (`//` divides, and gives a whole number.)

    `X[:half, j]` is column `j` of the rows before `half`, and `X[half:, j]` is the rest of that
    column. `np.argmax` gives the position of the largest value.""",
    examples=[
        ([[1, 4], [3, 3], [2, 1], [1, 2], [3, 1], [2, 5]], [1, 3, 6, 2, 5, 1]),
        ([[1, 2], [2, 0.5], [3, 3], [2, 1], [4, 2.5], [1, 4]], [1, 2.5, 3, 2, 1.5, 5]),
        ([[10, 0.1], [20, 0.3], [30, 0.2], [10, 0.2], [30, 0.1], [20, 0.5]], [1, 2, 4, 2, 5, 1]),
    ],
    random=candidates,
    scratch=False,
    broken=("np.abs(sizes)", "sizes", "X[half:, best], y[half:]", "X[:, best], y"),
    hints=[
        "Which is stronger evidence: a t of 1, or a t of −6?",
        "Which rows does the last fit use? Did any of them help to choose the column?",
    ],
    why="""The rows that chose the winner contain its good luck. Only the other rows give a t that
    can be read in the usual way.""",
    mistakes={
        "The last fit is right now. But a large negative t should also be able to win.": (
            "np.abs(sizes)", "sizes",
        ),
        "The choice is right now. But the last fit still uses the rows that chose the column.": (
            "X[half:, best], y[half:]", "X[:, best], y",
        ),
        "You test on the same half that chose the column. Use the other half.": (
            "X[half:, best], y[half:]", "X[:half, best], y[:half]",
        ),
    },
)  # fmt: skip
def honest_t(X: Array, y: Array) -> Scalar:
    """X has shape (n, p) and y has shape (n,), with n even. Return one number, with its sign."""
    half, sizes = len(y) // 2, []
    for j in range(X.shape[1]):
        fit = lc.fit_ols(X[:half, j], y[:half])
        sizes.append(fit.params["x"] / fit.stderr["x"])
    best = np.argmax(np.abs(sizes))
    final = lc.fit_ols(X[half:, best], y[half:])
    return final.params["x"] / final.stderr["x"]


@sheet.function(
    "An F test with no fitting",
    marks=3,
    ask="""Test whether a category matters, when the model has no other columns. Return $F$.

    You do not need to fit anything. Think about what a model with only an intercept predicts, and
    what a model with only the category's dummies predicts. `np.unique(group)` lists each level
    once.""",
    examples=[
        ([1, 1, 2, 2, 3, 3, 3], [1, 3, 4, 6, 8, 9, 13]),
        ([7, 2, 7, 2, 2], [1.5, 4, 2.25, 3.5, 6]),
    ],
    random=levels,
    hints=[
        "They are lesson 01's two models: one mean for all, and the mean of each group.",
        "With k levels, there are k − 1 dummies, and the large model has k coefficients.",
    ],
    why="""This is the F test of the model of group means against the mean model. It is also called
    one-way analysis of variance, or ANOVA.""",
    mistakes={
        "You count a dummy for every level, above and below. One level is the reference.": (
            "k = len(np.unique(group))", "k = len(np.unique(group)) + 1",
        ),
        "One level is the reference, so there is one dummy fewer than levels.": ("(k - 1)", "k"),
        "The large model has one coefficient for each level. Check its degrees of freedom.": (
            "len(y) - k", "len(y) - 1",
        ),
        "You subtract the intercept twice in the degrees of freedom.": (
            "len(y) - k", "len(y) - k - 1",
        ),
        "The bottom should use the SSE of the large model.": ("(large / ", "(small / "),
        "The top should use the fall in SSE, from the small model to the large one.": (
            "(small - large)", "small",
        ),
    },
)  # fmt: skip
def category_f(group: Array, y: Array) -> Scalar:
    """Both have shape (n,). group holds a number that names each row's level. Return F."""
    small, large = np.sum((y - y.mean()) ** 2), 0.0
    for level in np.unique(group):
        members = y[group == level]
        large += np.sum((members - members.mean()) ** 2)
    k = len(np.unique(group))
    return ((small - large) / (k - 1)) / (large / (len(y) - k))


@sheet.function(
    "Which confounder matters most?",
    marks=3,
    ask="""The lesson left out one column. With several left out, each adds its own bias: its
    coefficient in the model with **all** the columns, times its own $d$.

    Return the bias from each column of `Z`. To check your work, add them to the coefficient of `x`
    in that model. You should get the slope of `x` alone. `Z[:, j]` is column `j` of `Z`.""",
    examples=[
        ([0, 1, 2, 3, 4], [[1, 5], [1, 2], [4, 3], [3, 0], [6, 1]], [7, 5, 13, 9, 18]),
        ([0.5, 1, 2, 4], [[1], [2.5], [2], [6]], [3, 5.5, 7, 12.25]),
    ],
    random=confounded,
    scratch=False,
    hints=[
        "Fit `y` once, to `np.column_stack([x, Z])`. Column `j` of `Z` is then at position j + 2.",
        "For each column, d is the slope of a line that predicts that column from `x`.",
    ],
    why="""A confounder matters only if it is linked to both the input and the target. Two biases
    can also have opposite signs, so adding only one control can make a slope worse.""",
    mistakes={
        "Your d predicts x from the column. It must predict the column from x.": (
            "(x, Z[:, j])", "(Z[:, j], x)",
        ),
        "Your coefficient is one place too early. The intercept and x come first.": (
            "j + 2", "j + 1",
        ),
        "Those are the coefficients. Multiply each by its d.": (" * d)", ")"),
        "Each coefficient must come from the one model with x and all the columns of Z.": (
            "b[j + 2]", "lc.fit_ols(np.column_stack([x, Z[:, j]]), y).params.iloc[2]",
        ),
    },
)  # fmt: skip
def bias_of_each(x: Array, Z: Array, y: Array) -> list[float]:
    """x and y have shape (n,), and Z has shape (n, p). Return p numbers, in the order of Z."""
    b = lc.fit_ols(np.column_stack([x, Z]), y).params.to_numpy()
    biases = []
    for j in range(Z.shape[1]):
        d = lc.fit_ols(x, Z[:, j]).params["x"]
        biases.append(b[j + 2] * d)
    return biases
