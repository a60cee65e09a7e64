"""Questions on lesson 07."""

import numpy as np

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "07_assumptions",
    "Assumptions",
    intro="""Find the problem in a plot, measure it, and choose what to do. Allow about 30 minutes.
    A later function may call an earlier one. A mistake loses marks only once.""",
)


def misses(random: np.random.Generator) -> Array:
    """Whole numbers that add up to zero, as the residuals of a fit do."""
    e = random.choice(np.arange(-9.0, 10), random.integers(4, 7), replace=False)
    return np.append(e, -e.sum())


def dated_misses(random: np.random.Generator) -> tuple[Array, Array]:
    e = misses(random)
    return random.choice(np.arange(1.0, 31), len(e), replace=False), e


def inputs(random: np.random.Generator) -> Array:
    return random.choice(np.arange(1.0, 13), random.integers(5, 8), replace=False)


def points(random: np.random.Generator) -> tuple[Array, Array]:
    x = inputs(random)
    y = 2 * x + random.integers(0, 4, len(x))
    y[np.argsort(x)[2]] += 8  # so that the fit is never perfect
    return x, y


sheet.choice(
    "name_the_fault",
    "Name the problem",
    ask="These are the residuals of a fit to made-up data. Which assumption clearly fails?",
    given="""
    # Draw: the picture for this question.
    random = np.random.default_rng(3)
    x = random.uniform(1, 10, 300)
    fit = lc.fit_ols(x, 5 * x + (11 - x) * random.normal(0, 0.5, 300))
    alt = "The dots reach about 7 either side of zero on the left, and about 1 on the right."
    plots.show(plots.residual_trend(fit), "Residuals against fitted values", alt=alt)""",
    options={
        "Linearity.": "A bend would move the means of the bands far away from zero, in a U or "
        "an arch. These stay close to it.",
        "Constant variance.": RIGHT,
        "Independence.": "To judge that, you need the rows in an order that means something, such "
        "as time. This plot does not show one.",
        "None of them, since the residuals average zero.": "With an intercept, they average zero "
        "on any data. Compare the left of the plot with the right.",
    },
    hints=["Look at the middle of each band, and then at its height.", "Is this a pipe?"],
    why="""This is a cone, although it gets narrower to the right. The predictions
    are right on average, but one range for all rows would be too narrow on the left, and too wide
    on the right. Robust standard errors correct the slope's interval, and keep the same model. They
    do not correct the range for one row.""",
)

sheet.choice(
    "read_the_tails",
    "Read the tails",
    ask="This is a Q-Q plot of a price model's residuals. What does it say about the misses?",
    given="""
    # Draw: the picture for this question.
    errors = -np.exp(np.random.default_rng(1).normal(0, 0.5, 300))
    alt = "An arch. At the left end the dots fall far below the diagonal. At the right they "
    alt += "level off, below it again."
    plots.show(plots.qq_plot(errors - errors.mean()), "Three hundred residuals", alt=alt)""",
    options={
        "They are close to normal, since most lie within two standard deviations.": "A range is "
        "not a shape. Normal residuals would follow the diagonal at the ends too.",
        "A few houses sold for far more than the model predicted.": "Those would be large "
        "positive residuals, above the diagonal on the right. Where are the extreme dots?",
        "Both tails are long, with huge misses in each direction.": "Then the right end would "
        "rise above the diagonal. Here it is below it.",
        "A few houses sold for far less than the model predicted.": RIGHT,
    },
    hints=[
        "Compare the lowest residual with the highest. Which is further from zero?",
        "A residual is actual minus predicted. What does a very negative one mean?",
    ],
    why="""The lowest residuals are much lower than a normal curve would make them, and the highest
    are less high. That is a long left tail, or negative skewness: the opposite of the dollar
    model in the lesson.""",
)

sheet.number(
    "log_premium",
    "Back from logarithms",
    ask="""A model predicts the natural logarithm of the price, and its coefficient for `waterfront`
    is 0.4. It prices a house that is not beside the water at 500 thousand dollars. What price does
    it give the same house beside the water?""",
    working="500 * np.exp(0.4)",
    unit="thousands of dollars, to the nearest whole number",
    within=0.95,
    hints=[
        "Adding to a logarithm multiplies the price.",
        "`np.exp` turns the step in the logarithm into the multiplier.",
    ],
    why="""Adding 0.4 to the logarithm multiplies the price by exp(0.4) = 1.49, which gives 746.
    Reading a coefficient as a percentage works for small ones: 0.05 is about 5%, but 0.4 is
    49%.""",
    mistakes={
        "You read 0.4 as 40%. That works only for small coefficients. Use `np.exp`.": 700,
        "You added to the price. A step in the logarithm multiplies it.": 500.9,
        "You multiplied by the coefficient itself. Undo the logarithm first.": 200,
        "That is the extra that the water adds. Give the whole price.": 245.9,
        "You used base 10. The natural logarithm is undone by `np.exp`.": 1255.9,
        "That is in dollars. Give it in thousands.": 745_912.3,
    },
)

sheet.choice(
    "choose_a_remedy",
    "Choose a fix",
    marks=2,
    ask="""A line predicts price from lot size (the area of the land), in made-up data. Here are the
    sales and the residuals. What should you try first?""",
    given="""
    # Draw: the picture for this question.
    random = np.random.default_rng(5)
    lot = random.uniform(1, 40, 200)
    sold_for = 200_000 + 120_000 * np.log(lot) + random.normal(0, 15_000, 200)
    left, right = plots.panels(2, height=3.3)
    plots.name_axes(plots.scatter(lot, sold_for, left), "Lot size (1,000 sq ft)", "Price ($)")
    plots.residual_trend(lc.fit_ols(lot, sold_for), right, money=True)
    alt = "Price climbs steeply and then ever more gently. The residuals form an even, thin arch."
    plots.show(left, "Two hundred sales, and the line's residuals", alt=alt)""",
    options={
        "Replace lot size with its logarithm.": RIGHT,
        "Replace lot size with its square.": "A square suits a curve that gets steeper. Does this?",
        "Replace the price with its logarithm.": "That would change what the model estimates. And "
        "here it would pull the high prices closer together, which makes the bend worse.",
        "Delete the rows with the largest misses.": "Those are the small lots, and nothing is "
        "wrong with them. The misses follow a pattern, so the problem is in the model.",
        "Give up linear regression, as this is a curve.": '"Linear" is about the coefficients. '
        "You may make the column however you like.",
    },
    hints=["Is the problem a bend or a cone?", "Does the curve get steeper, or flatter?"],
    why="""The arch is a failure of linearity, and a curve that gets flatter needs a root or a
    logarithm of the input. The scatter about the curve is even, so the price can stay in dollars.
    Plot the residuals again afterwards. We chose this transform by looking at the data, so say
    that when you report an interval, and test the model on other rows.""",
)

sheet.choice(
    "tiny_p_value",
    "A tiny p-value",
    marks=2,
    ask="""On 200,000 sales, the Breusch-Pagan test gives a p-value of 0.0001 and a spread ratio of
    1.04. What do you conclude?""",
    options={
        "The spread is very uneven, so the model must be fixed before use.": "A p-value does not "
        "measure size. Which of the two numbers does?",
        "There is a chance of 1 in 10,000 that the variance is constant.": "A p-value supposes "
        "that the assumption holds, and asks how rare such data would be. It is not the chance "
        "that it holds.",
        "The spread is probably uneven, but by too little to matter.": RIGHT,
        "The spread ratio is so near 1 that the pattern must be luck.": "Luck would match this "
        "pattern about once in 10,000 tries. With so many rows, even a small problem shows.",
    },
    hints=[
        "One number says whether luck could explain the problem. The other gives its size.",
        "How much larger are the misses in the widest part than in the narrowest?",
    ],
    why="""Luck is a poor explanation, but the misses are only 4% larger in the widest part than in
    the narrowest. With this many rows, nearly every test rejects, so look at the size.""",
)


@sheet.function(
    "Durbin-Watson",
    ask="""Write the statistic $d$, which compares the steps between neighbouring residuals with
    the residuals themselves. `np.diff` may help: `np.diff([3, 5, 4])` gives the steps 2 and −1.""",
    examples=[([3, 1, -2, -2],), ([1, 1, 1, -1, -1, -1],), ([2, -2, 2, -2],), ([0.5, 2.25, -1.5],)],
    random=lambda random: (misses(random),),
    hints=[
        "There are n residuals, but only n − 1 steps. `np.diff` finds them.",
        "Divide the sum of the squared steps by the sum of the squared residuals.",
    ],
    why="""When each miss is like the last, the steps are small and $d$ is near 0. When the misses
    keep changing sign, each step is about twice a residual, and $d$ is near 4. Independent errors
    give about 2.""",
    mistakes={
        "The ratio is upside down. The steps go on top.": (" / ", " ** -1 * "),
        "You divide two means, but there is one step fewer than there are residuals. Use sums.": (
            "np.sum", "np.mean",
        ),
        "You count a step from the last residual back to the first. In a loop, `e[i - 1]` does "
        "that when i is 0.": ("np.diff(e)", "(e - np.roll(e, 1))"),
        "You skip the first step. The formula counts rows from 1, but Python counts from 0.": (
            "np.diff(e)", "np.diff(e[1:])",
        ),
        "The bottom leaves out the first residual. It uses all n.": ("(e**2)", "(e[1:] ** 2)"),
        "The bottom leaves out the last residual. It uses all n.": ("(e**2)", "(e[:-1] ** 2)"),
        "You square after adding up, when the steps have cancelled. Square each step first.": (
            "np.diff(e) ** 2)", "np.diff(e)) ** 2",
        ),
        "You square the residuals and then subtract. Subtract first.": (
            "np.diff(e) ** 2", "np.diff(e**2)",
        ),
        "The steps are not squared, so they cancel.": ("np.diff(e) ** 2", "np.diff(e)"),
        "2(1 − r) is only close to d. Work from the steps themselves.": (
            lambda e: 2 * (1 - np.corrcoef(e[1:], e[:-1])[0, 1])
        ),
    },
)  # fmt: skip
def durbin_watson(e: Array) -> Scalar:
    """e is an array of residuals in time order, of shape (n,). Return one number (no unit)."""
    return np.sum(np.diff(e) ** 2) / np.sum(e**2)


@sheet.function(
    "Leverage",
    ask="""Write the leverage of every row, for a line with an intercept. You are not given the
    prices: why do you not need them?""",
    examples=[
        ([1, 2, 6],),
        ([8, 8, 8, 8, 18],),
        ([-1.5, 0.25, 2],),
    ],
    random=lambda random: (inputs(random),),
    hints=[
        "Start from each row's deviation from the mean. $S_{xx}$ is the sum of their squares.",
        r"$h_i = 1/n + (x_i - \bar x)^2 / S_{xx}$. Your results should add up to 2.",
    ],
    why="""Leverage is a row's power to move the line, which depends only on where its input lies.
    Every row has $1/n$ through the intercept, and its share of $S_{xx}$ through the slope. So the
    leverages add up to 2, the number of parameters.""",
    mistakes={
        "The 1/n is missing. Even a row at the mean pulls on the intercept.": ("1 / len(x) + ", ""),
        "The first term is 1/n, and not 1/(n − 1).": ("len(x)", "(len(x) - 1)"),
        "You divide by the variance. Sxx is the sum of the squared deviations, not their mean.": (
            "np.sum", "np.mean",
        ),
        "You square after adding up, when the deviations have cancelled. Square each first.": (
            "np.sum(dx**2)", "np.sum(dx) ** 2",
        ),
        "You measure x from zero. Measure it from its mean.": ("x - np.mean(x)", "x"),
        "Your Sxx adds up the squares of x. Square the deviations from the mean.": (
            "np.sum(dx**2)", "np.sum(x**2)",
        ),
        "The deviation on top is not squared. Far to the left counts as much as far to the "
        "right.": ("+ dx**2", "+ dx"),
    },
)  # fmt: skip
def leverage(x: Array) -> Array:
    """x is an array of shape (n,), not constant. Return the n leverages, in the same order."""
    dx = x - np.mean(x)
    return 1 / len(x) + dx**2 / np.sum(dx**2)


@sheet.function(
    "Fix it: errors that never look independent",
    marks=3,
    ask="""The rows of a file are in a random order, so this function sorts them before it calls
    your `durbin_watson`. But it gives a low $d$ for every table, even one of pure noise. Fix it.

    `np.argsort([30, 10, 20])` gives the positions 1, 2, 0, from the smallest value to the largest.
    `e[order]` takes the values of `e` at those positions.""",
    examples=[
        ([3, 1, 4, 2], [2, 3, -4, -1]),
        ([1, 2, 3, 4], [2, -2, 2, -2]),
        ([9, 2, 5], [0.5, 2.25, -1.5]),
    ],
    random=dated_misses,
    broken=("np.argsort(days)", "np.argsort(e)"),
    hints=[
        "Print `e[order]`. Why is each of these residuals so like the one before?",
        "Neighbours should be neighbours in time. What should decide the order?",
    ],
    why="""Sorted by size, any residuals make small steps, so $d$ is low. In a random order,
    almost any give a $d$ near 2. The statistic is useful only in an order that means something,
    and that was not chosen by looking at the residuals.""",
    mistakes={
        "You now use the rows as they come, and that order is random. Put them in order of "
        "time.": ("e[order]", "e"),
        "You measure the days. Measure the residuals, in the order of their days.": (
            "e[order]", "days[order]",
        ),
    },
)  # fmt: skip
def runs_in_time(days: Array, e: Array) -> Scalar:
    """Each row's day of sale (no two alike) and its residual, both of shape (n,).

    Return the Durbin-Watson statistic that tests whether each sale's error follows the last.
    """
    order = np.argsort(days)  # the positions of the values, from the smallest to the largest
    return durbin_watson(e[order])


@sheet.function(
    "Which row moves the line most?",
    marks=3,
    ask=r"""Fit the least squares line, as in lesson 03, and find every row's Cook's distance:

    $$D_i = \frac{e_i^2}{(p + 1)\, s^2} \cdot \frac{h_i}{(1 - h_i)^2}
      \qquad\text{where}\qquad s^2 = \frac{\sum e_i^2}{n - p - 1}$$

    Then try it on $x = 1, 2, 3, 4, 10$ and $y = 2, 1, 4, 3, 20$. Is the row with the largest
    distance the one with the largest miss?""",
    examples=[([1, 2, 3, 4, 10], [2, 1, 4, 3, 20]), ([-1.5, 0.25, 2, 2], [2.5, 1.25, -0.5, 1])],
    random=points,
    hints=[
        "You need the residuals, your `leverage`, and $s^2$. There is one column, so $p = 1$.",
        r"The slope is $\sum (x - \bar x)(y - \bar y) / S_{xx}$, and the line passes through the "
        "means.",
    ],
    why="""No. The fourth row misses by 3 and has a distance of 0.25. The last misses by only 1.04,
    and has a distance of 13.9. With a leverage of 0.92 it has dragged the line to itself, which
    hides its miss. Dividing by $(1 - h)^2$ corrects for that.""",
    mistakes={
        "Yours are twice too large. A line has p + 1 = 2 parameters.": ("(2 * s2)", "s2"),
        "Your s² divides by n. Subtract the line's two parameters from n.": (
            "len(x) - 2",
            "len(x)",
        ),
        "Your s² divides by n − 1. Subtract 1 for the slope too.": ("len(x) - 2", "len(x) - 1"),
        "The 1 − h at the bottom must be squared.": ("(1 - h) ** 2", "(1 - h)"),
        "You divide by s, where the formula has s².": ("2 * s2", "2 * s2**0.5"),
        "You square s² again. The sum of squares over n − 2 is already s².": ("* s2", "* s2**2"),
        "You multiply by s². Put brackets around the whole of (p + 1) s².": ("(2 * s2)", "2 * s2"),
    },
)
def cooks_distances(x: Array, y: Array) -> Array:
    """x and y are arrays of shape (n,). Return the n distances (no unit), in the same order."""
    dx, dy = x - np.mean(x), y - np.mean(y)
    slope = np.sum(dx * dy) / np.sum(dx**2)
    e, h = dy - slope * dx, leverage(x)
    s2 = np.sum(e**2) / (len(x) - 2)
    return e**2 / (2 * s2) * h / (1 - h) ** 2
