"""Questions on lesson 11."""

import numpy as np

import linreg_course as lc

from .._support.inputs import Array
from ..checker import LINE_FITTERS, RIGHT, Scalar, Sheet

sheet = Sheet(
    "11_uncertainty",
    "Uncertainty",
    intro="""Find standard errors in three ways. Then check ranges for prices, and build one of your
    own. Allow about 45 minutes.""",
)

FIVE, FAR_POINT = ([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]), ([1, 2, 3, 4, 10], [2, 1, 4, 3, 9])
UNTIDY = ([-1.5, 0.25, 2, 2], [2.5, 1.25, -0.5, 1])
NO_ROOT = "That is a variance. The standard error is its square root."


def houses(random: np.random.Generator) -> tuple[Array, Array]:
    area = random.choice(np.arange(8.0, 45), random.integers(6, 9), replace=False)
    return area, np.round(25 * area + 5 * area * random.normal(size=len(area)))


def resampled(random: np.random.Generator) -> tuple[Array, Array, list[list[int]]]:
    area, price = houses(random)
    draws = random.integers(len(area), size=(4, len(area)))
    draws[:, 1] = (draws[:, 0] + 1) % len(area)  # two different houses, so that there is a slope
    return area, price, draws.tolist()


def ranges(random: np.random.Generator) -> tuple[Array, Array, Array]:
    middle = 10.0 * random.integers(30, 90, random.integers(6, 10))
    return middle + 10 * random.integers(-7, 8, len(middle)), middle - 50, middle + 50


def calibration(random: np.random.Generator) -> tuple[Array, Array, float, float]:
    guess = 10.0 * random.integers(30, 90, random.choice([8, 10, 12]))
    sold = np.round(guess * random.lognormal(0, 0.25, len(guess)))
    return sold, guess, 10.0 * int(random.integers(30, 90)), float(random.choice([0.5, 0.75]))


sheet.number(
    "sales_needed",
    "How many more sales?",
    ask="""From 200 sales, a slope has a standard error of 24 dollars a square foot. About how many
    sales in total, from the same market, would bring that down to 8?""",
    working="200 * (24 / 8) ** 2",
    unit="sales",
    hints=[
        r"The standard error is $s / \sqrt{S_{xx}}$. Which part grows with the rows?",
        "Twice the rows give about twice the $S_{xx}$, and it is under a square root.",
    ],
    why="""The standard error falls with the root of the number of rows. To divide it by 3 you need
    9 times as many.""",
    mistakes={
        "Three times the sales divide the standard error only by the root of 3.": 600,
        "You took the root of 3. The root is in the formula, so you need to undo it.": 200 * 3**0.5,
        "That is how many more you need. Give the total.": 1600,
        "Four times the sales would halve it, to 12. We want a third.": 800,
    },
)

sheet.choice(
    "reading_a_p_value",
    "What a p-value says",
    replaced_by="simulated_p_value",
    ask="""In a model whose assumptions hold, the coefficient of `floors` has a p-value of 0.03.
    Which statement follows?""",
    options={
        "Given these sales, there is a 3% chance that its true coefficient is zero.": "The p-value "
        "is calculated by supposing that it is zero. It cannot also be the chance of that.",
        "An extra floor makes a large difference to the price of a house.": "With enough rows, a "
        "tiny effect gets a small p-value. Read the size from the coefficient and its interval.",
        "In 97% of fresh samples, the coefficient would be significant again.": "That depends on "
        "the true coefficient, which we do not know. A result near 0.05 often does not repeat.",
        "If its true coefficient were zero, 3% of samples would give a t this far out.": RIGHT,
    },
    hints=["What do we suppose, in order to compute it?", 'Its definition starts with "if".'],
    why="""A p-value is the chance of a result at least this extreme, supposing that the
    coefficient is zero. It is a statement about samples, and not about the truth.""",
)

sheet.number(
    "simulated_p_value",
    "A p-value by counting",
    ask="""Our slope is 36, with a standard error of 20. We simulate 2,000 samples like ours, from a
    market whose true slope is zero, and calculate t for each one.

    | t | Below −2 | −2 to −1.8 | −1.8 to 1.8 | 1.8 to 2 | Above 2 |
    |---|---|---|---|---|---|
    | Samples | 54 | 26 | 1,844 | 27 | 49 |

    Use the table to estimate the p-value of our slope.""",
    working="(54 + 26 + 27 + 49) / 2000",
    unit="a share, from 0 to 1",
    within=0.0006,
    hints=["First find our own t.", "Which samples are at least as far from zero as ours?"],
    why="""Our t is 36 / 20 = 1.8. With a true slope of zero, 156 of the 2,000 samples were at least
    that far from zero, on one side or the other. So the p-value is about 0.078.""",
    mistakes={
        "You counted only one tail. A negative t can be just as far from zero.": 76 / 2000,
        "You counted beyond 2. Count from our own t.": 103 / 2000,
        "That is the share that are nearer to zero than ours.": 1844 / 2000,
        "You left out the samples beyond 2. They are further from zero than ours too.": 53 / 2000,
        "That is a count. Divide it by the number of samples.": 156,
        "That is a percentage. Give a share, from 0 to 1.": 7.8,
    },
)

sheet.choice(
    "narrow_band",
    "Read the band",
    ask="""The plot shows 300 invented sales that meet all four assumptions, and a correctly
    computed 90% band. Why are most sales outside it?""",
    given="""
    # Draw: the picture for this question.
    dice = np.random.default_rng(3)
    area = dice.uniform(1000, 4000, 300)
    price = 100_000 + 250 * area + dice.normal(0, 100_000, 300)
    grid = np.linspace(1000, 4000)
    band = lc.fit_ols(area, price).intervals(grid, 0.9, "confidence")
    ax = plots.name_axes(plots.scatter(area, price), "Living area (sq ft)", "Price ($)")
    ax.fill_between(grid, band["low"], band["high"], color=plots.MODEL, alpha=0.6, lw=0)
    plots.show(ax, "A 90% band", alt="A thin band runs through the middle of a broad cloud.")""",
    options={
        "There are too few sales: with more, it would hold 90% of them.": "More sales tell us "
        "better where the line is. Would that make this band wider, or narrower?",
        "It is a range for the mean price at each size, and not for one house.": RIGHT,
        "The sales form a cone, so the band needs robust standard errors.": "The cloud is as wide "
        "at one end as at the other. Robust errors would give almost the same band.",
        "The line only remembers its data, so the noise looks too small.": "Two parameters "
        "are too few to remember 300 rows. Also, these dots are the rows that it was fitted on.",
    },
    hints=["What is the band trying to include?", r"Compare $\sqrt{h}$ with $\sqrt{1 + h}$."],
    why="""This is a confidence interval: it shows only how unsure we are about the line. A
    prediction interval adds each house's own error, and would hold about 90% of the sales.""",
)


@sheet.function(
    "Coverage",
    replaced_by="misses_on_each_side",
    marks=1,
    ask="Write the share of prices that lie in their own interval. A price on an end is inside.",
    examples=[
        ([1, 2, 4, 5, 6, 8, 9], [3, 3, 4, 4, 4, 4, 4], [7, 7, 7, 7, 6, 7, 9]),
        ([5, 20, 30], [0, 0, 31], [9, 9, 40]),
        ([1.5, 2.75, -0.5], [1.75, 2.25, -1], [3, 2.5, 0]),
    ],
    random=ranges,
    hints=[
        "Make two comparisons, and join them with `&`.",
        "The mean of True and False is a share.",
    ],
    why="Each comparison needs its own brackets, because `&` is calculated before `<=`.",
    mistakes={
        "That is a count. Divide it by the number of houses.": ("np.mean", "np.sum"),
        "That is a percentage. Return a share, from 0 to 1.": ("np.mean", "100 * np.mean"),
        "That is the share that falls outside.": ("np.mean", "1 - np.mean"),
        "Every price passes at least one of your two tests. It must pass both.": ("&", "|"),
        "You check only the top of the interval.": ("(low <= y) & ", ""),
        "You check only the bottom of the interval.": (" & (y <= high)", ""),
        "A price exactly on an end counts as inside.": ("low <=", "low <", "<= high", "< high"),
    },
)
def interval_coverage(y: Array, low: Array, high: Array) -> Scalar:
    """Three arrays of shape (n,), in dollars. Return one number, from 0 to 1."""
    return np.mean((low <= y) & (y <= high))


@sheet.function(
    "Which side do we miss on?",
    marks=1,
    ask="""Two methods can have the same coverage, and still fail in different ways. Find the share
    of the prices that are **below** their interval, and the share that are **above** it. A price
    that is exactly on an end is inside.""",
    examples=[
        ([1, 2, 4, 5, 6, 8, 9], [3, 3, 4, 4, 4, 4, 4], [7, 7, 7, 7, 6, 7, 9]),
        ([5, 20, 30], [0, 0, 0], [9, 9, 40]),
        ([1.5, 2.75, -0.5], [1.75, 2.25, -1], [3, 2.5, 0]),
    ],
    random=ranges,
    hints=[
        "Make one mask for each side. The mean of a mask is a share.",
        "To return two numbers, put a comma between them.",
    ],
    why="""The coverage is 1 minus both shares. If most misses are above the interval, the model is
    too low for those houses, or its errors have a long right tail.""",
    mistakes={
        "Those are counts. Divide them by the number of houses.": ("np.mean", "np.sum"),
        "Those are percentages. Return shares, from 0 to 1.": ("np.mean", "100 * np.mean"),
        "The two shares are swapped. Return the share below first.": (
            "below, above",
            "above, below",
        ),
        "A price exactly on an end counts as inside.": (
            "y < low",
            "y <= low",
            "y > high",
            "y >= high",
        ),
        "That is the total share outside. Return each side separately.": (
            "below, above",
            "below + above",
        ),
        "You divide by the number of misses. Divide by the number of houses.": (
            "below, above",
            "below / (below + above), above / (below + above)",
        ),
    },
)
def misses_on_each_side(y: Array, low: Array, high: Array) -> tuple[Scalar, Scalar]:
    """Three arrays of shape (n,), in dollars. Return (share below, share above)."""
    below = np.mean(y < low)
    above = np.mean(y > high)
    return below, above


@sheet.function(
    "The standard error of a slope",
    replaced_by="mean_price_stderr",
    ask="""Fit the least squares line by hand, as in lesson 03, and return the usual standard error
    of its slope.""",
    examples=[FIVE, FAR_POINT, UNTIDY],
    random=houses,
    banned=LINE_FITTERS,
    hints=[
        "With deviations `dx` and `dy`, the slope is $S_{xy} / S_{xx}$ and `e = dy - slope * dx`.",
        r"$\text{SE} = \sqrt{s^2 / S_{xx}}$, where $s^2 = \sum e_i^2 / (n - 2)$.",
    ],
    why="""The line has two parameters, so n − 2 rows are left to measure the noise. Noise makes
    the slope less certain, and a wide spread of x makes it more so.""",
    mistakes={
        "You divide by n. The line has used up some degrees of freedom.": ("len(x) - 2", "len(x)"),
        "You divide by n − 1. How many parameters does a line have?": ("len(x) - 2", "len(x) - 1"),
        NO_ROOT: ("np.sqrt", ""),
        "That is s, the size of the noise. The spread of x must come in too.": ("2) / s_xx", "2)"),
        "You divide s by Sxx. Sxx belongs under the root as well.": ("2) / s_xx", "2) / s_xx**2"),
        "That is the standard error of a mean. A slope's depends on the spread of x.": (
            "2) / s_xx", "2) / len(x)",
        ),
        "You use the variance of x. Sxx is a sum, which grows with the rows.": (
            "2) / s_xx", "2) / np.var(x)",
        ),
        "Take the mean off x before you square it.": ("2) / s_xx", "2) / (x @ x)"),
        "You measure the spread of y about its mean. Use its spread about the line.": (
            "dy - slope * dx", "dy",
        ),
    },
)  # fmt: skip
def slope_stderr(x: Array, y: Array) -> Scalar:
    """Both have shape (n,), with n above 2. Return one number, in units of y for each unit of x."""
    dx, dy = x - np.mean(x), y - np.mean(y)
    s_xx = np.sum(dx**2)
    slope = np.sum(dx * dy) / s_xx
    e = dy - slope * dx
    return np.sqrt(np.sum(e**2) / (len(x) - 2) / s_xx)


@sheet.function(
    "The standard error of a mean price",
    ask="""Fit the least squares line by hand, as in lesson 03. Its height at `new` estimates the
    **mean** price of all houses of that size. Return the standard error of that estimate. (A
    confidence interval would multiply it by $t^*$. Do not do that.)""",
    examples=[(*FIVE, 5), (*FIVE, 3), (*FAR_POINT, 0), (*UNTIDY, 1.5)],
    random=lambda random: (*houses(random), float(random.integers(8, 45))),
    banned=LINE_FITTERS,
    hints=[
        "You need $s$, from the residuals of your line, and the leverage $h$ of the new house.",
        r"The variance is $s^2 h$, where $s^2 = \sum e_i^2 / (n - 2)$ and "
        r"$h = 1/n + (\text{new} - \bar x)^2 / S_{xx}$.",
    ],
    why="""The term 1/n is our uncertainty about the height of the line at the mean of x. The other
    term is our uncertainty about the slope, which matters more as we move away from that mean.""",
    mistakes={
        "You divide by n. The line has used some degrees of freedom.": ("(n - 2)", "n"),
        "You divide by n − 1. How many parameters does a line have?": ("n - 2", "n - 1"),
        NO_ROOT: ("np.sqrt", ""),
        "That is for the price of one house. A mean has no error of its own to add.": (
            "* h)", "* (1 + h))",
        ),
        "Your h lacks 1/n. Even at the mean of x, we are unsure about the line.": ("1 / n + ", ""),
        "Measure the distance of `new` from the mean of x.": ("(new - np.mean(x))", "new"),
        "That is the standard error of the slope. We want the height of the line at `new`.": (
            "* h)", "/ s_xx)",
        ),
        "You measure the spread of y around its mean. Use its spread around the line.": (
            "dy - slope * dx", "dy",
        ),
        "You use the standard deviation of the prices. Use the spread of the residuals.": (
            "np.sum((dy - slope * dx) ** 2) / (n - 2)", "np.var(y, ddof=1)",
        ),
    },
)  # fmt: skip
def mean_price_stderr(x: Array, y: Array, new: float) -> Scalar:
    """x and y have shape (n,), with n above 2. new is one x. Return one number, in y's unit."""
    n, dx, dy = len(x), x - np.mean(x), y - np.mean(y)
    s_xx = np.sum(dx**2)
    slope = np.sum(dx * dy) / s_xx
    s_squared = np.sum((dy - slope * dx) ** 2) / (n - 2)
    h = 1 / n + (new - np.mean(x)) ** 2 / s_xx
    return np.sqrt(s_squared * h)


@sheet.function(
    "Fix it: a bootstrap with two faults",
    ask="""`draws` holds the row numbers of several resamples, already drawn with replacement.
    Points that lie exactly on a line should give every resample the same slope, and so a standard
    error of 0. This function gives them more. It also has a second fault: its result gets
    closer to 0 as you add resamples. Fix both.""",
    examples=[
        (*FIVE, [[0, 0, 2, 3, 4], [1, 2, 2, 4, 4], [0, 1, 1, 2, 3]]),
        ([1, 2, 3], [10, 20, 40], [[0, 0, 1], [2, 1, 2], [2, 0, 1]]),
        (*UNTIDY, [[0, 0, 2, 3], [1, 2, 2, 0]]),
        ([1, 2, 3], [10, 40, 20], [[0, 0, 1], [2, 1, 2], [2, 0, 1]]),
    ],
    random=resampled,
    scratch=False,
    broken=("y[rows]", "y", "ddof=1)", "ddof=1) / np.sqrt(len(slopes))"),
    hints=[
        "Which price does each resampled area get?",
        "More resamples add no new sales. So they should not make the standard error smaller.",
    ],
    why="""A row is resampled whole, so that each area keeps its own price. The standard deviation
    of the slopes is already the standard error: there is nothing to divide by.""",
    mistakes={
        "The pairs are right now. But the spread of the slopes is itself the standard error, "
        "however many there are.": ("ddof=1)", "ddof=1) / np.sqrt(len(slopes))"),
        "The last line is right now. But the areas are resampled, and the prices are not.": (
            "y[rows]", "y",
        ),
        "Nearly. Keep `ddof=1`, which divides by one fewer than the resamples.": (", ddof=1", ""),
        "You overwrite x and y, so each resample is drawn from the one before it.": (
            "lc.fit_ols(x[rows], y[rows])", "lc.fit_ols(x := x[rows], y := y[rows])",
        ),
    },
)  # fmt: skip
def bootstrap_stderr(x: Array, y: Array, draws: Array) -> Scalar:
    """x and y have shape (n,), and draws (resamples, n). Return the slope's standard error."""
    slopes = []
    for rows in draws.astype(int):
        slopes.append(lc.fit_ols(x[rows], y[rows]).params["x"])
    return np.std(slopes, ddof=1)


sheet.choice(
    "mansion_promise",
    "A promise to one seller",
    marks=2,
    ask="""An agency's 90% conformal intervals cover 90% of 5,000 test sales, but only 60% of the
    400 mansions (very large houses) among them. What is the best way to give mansions 90% too?""",
    options={
        "Find a separate q from the mansions in the calibration set.": RIGHT,
        "Collect more calibration sales of every kind, to get a better q.": "One q already gives "
        "90% overall. More sales would measure the same q more exactly.",
        "Widen the mansions' ranges until they hold 90% of those in the test set.": "The test "
        "sales would then have chosen the width, and could no longer check it.",
        "Switch the model's standard errors from the usual ones to HC3.": "Those describe the "
        "coefficients. A conformal interval makes no use of them.",
    },
    hints=["Over which houses is the guarantee an average?", "Which rows may choose a width?"],
    why="""The guarantee holds on average over houses like the calibration houses. Calibrate on
    mansions alone, and it holds for mansions. The test sales can still check it.""",
)


@sheet.function(
    "A robust standard error",
    replaced_by="leave_one_out_stderr",
    marks=3,
    ask="""Write the HC3 standard error of the slope, in which each row has its own
    variance. You will need each row's weight in the slope, its residual and its leverage.""",
    examples=[FAR_POINT, FIVE, UNTIDY],
    random=houses,
    hints=[
        r"$w_i = (x_i - \bar x) / S_{xx}$ and $h_i = 1/n + (x_i - \bar x)^2 / S_{xx}$.",
        "For each row, calculate $w e / (1 - h)$. Square those, add them up, and take the root.",
    ],
    why="""The slope is a weighted sum of the prices, so its variance is the sum of each squared
    weight times that row's variance. HC3 estimates that variance from the miss of a line fitted
    without the row, which is e / (1 − h).""",
    mistakes={
        "You use the plain residuals, but each row hides part of its own miss. Allow for its "
        "leverage.": (" / (1 - h)", ""),
        "You square e but not 1 − h. Divide first, and then square.": ("(1 - h)", "(1 - h) ** 0.5"),
        "Multiplying by 1 − h shrinks the misses further. They need to grow.": ("/ (1 -", "* (1 -"),
        "Your leverage lacks its first term, 1/n.": ("1 / len(x) + ", ""),
        "You average the terms. Variances add up.": ("np.sum((w", "np.mean((w"),
        NO_ROOT: ("np.sqrt", ""),
        "That is the usual standard error, which gives every row the same variance.": slope_stderr,
    },
)
def robust_slope_stderr(x: Array, y: Array) -> Scalar:
    """Both have shape (n,). Return one number, in units of y for each unit of x."""
    dx, dy = x - np.mean(x), y - np.mean(y)
    w = dx / np.sum(dx**2)
    slope = w @ y
    e = dy - slope * dx
    h = 1 / len(x) + w * dx
    return np.sqrt(np.sum((w * e / (1 - h)) ** 2))


@sheet.function(
    "Leave each row out",
    marks=3,
    ask="""Here is another way to measure how much a slope depends on chance. Find the slope of all
    the rows. Then leave out each row in turn, find the slope of the others, and note how far it
    moved from the first slope. Square those changes, add them up, and take the square root.

    `np.delete(x, i)` gives a copy of `x` without entry `i`. When you have finished, compare your
    result with `lc.fit_ols(x, y).robust_stderr`, in another cell.""",
    examples=[FAR_POINT, FIVE, UNTIDY],
    random=houses,
    hints=[
        "The slope is $S_{xy} / S_{xx}$, as in lesson 03. Find the means again each time.",
        "Loop with `for i in range(len(x))`, and delete entry `i` from both `x` and `y`.",
    ],
    why="""This is exactly the HC3 standard error. Leaving out a row changes the slope by
    w e / (1 − h), so the lesson's formula gives all n changes without fitting again.""",
    mistakes={
        NO_ROOT: ("np.sqrt", ""),
        "You take the mean of the squared changes. Add them up.": ("(total)", "(total / len(x))"),
        "You add up the sizes of the changes. Square each one first.": (
            "change**2", "abs(change)", "np.sqrt", "",
        ),
        "You square the slopes themselves. Subtract the slope of all the rows first.": (
            " - slope", "",
        ),
        "You keep only the last change. Add each one to the total.": ("total +=", "total ="),
        "You never leave out the last row.": ("range(len(x))", "range(len(x) - 1)"),
    },
)  # fmt: skip
def leave_one_out_stderr(x: Array, y: Array) -> Scalar:
    """Both have shape (n,). Return one number, in units of y for each unit of x."""
    dx = x - np.mean(x)
    slope = np.sum(dx * y) / np.sum(dx**2)
    total = 0.0
    for i in range(len(x)):
        x_rest, y_rest = np.delete(x, i), np.delete(y, i)
        dx = x_rest - np.mean(x_rest)
        change = np.sum(dx * y_rest) / np.sum(dx**2) - slope
        total += change**2
    return np.sqrt(total)


@sheet.function(
    "A conformal range",
    replaced_by="lowest_likely_price",
    marks=3,
    ask="""A model predicted `guess` for some calibration houses, which sold for `sold`. It predicts
    `new` for yours. Write the split conformal interval for your house, scoring each miss by its
    ratio as in the lesson. There are always enough calibration houses for the `level`.""",
    examples=[
        ([110, 80, 200, 100, 160, 25], [100, 100, 100, 100, 100, 100], 400, 0.5),
        ([33, 40, 15, 90, 70, 26, 48, 19], [30, 50, 45, 45, 40, 20, 50, 20], 60, 0.75),
        ([120, 50, 300, 105], [100, 100, 100, 100], 200, 0.5),
        ([120, 50, 300, 105, 70, 160, 90], [100] * 7, 200, 0.5),  # level × (n + 1) is whole
        ([1.25, 1.25, 3.5, 1.5], [1, 1, 1.5, 2.5], 2.5, 0.5),
    ],
    random=calibration,
    hints=[
        "`np.maximum` picks the larger of two ratios, row by row. Then sort the scores.",
        "Take the k-th smallest, where k is `level * (n + 1)`, rounded up. Python counts from 0.",
    ],
    why="""The new house is one of n + 1, and its score is as likely to take any place among them
    as any other. So it is at or below the k-th calibration score at least k times in n + 1.""",
    mistakes={
        "Your q is too early in the order. Count the new house too, with n + 1, and round up.": (
            "(len(scores) + 1)", "len(scores)",
        ),
        "Your q is one place too late. The k-th smallest is at position k − 1.": ("k - 1", "k"),
        "Your q is one place too late when `level * (n + 1)` is a whole number. Rounding up leaves "
        "a whole number as it is: use `np.ceil`.": ("np.ceil(", "1 + np.floor("),
        "`np.quantile` mixes two scores, and leaves out the new house. Pick the k-th yourself.": (
            "np.sort(scores)[k - 1]", "np.quantile(scores, level)",
        ),
        "You take the k-th score in the order given. Sort them first.": ("np.sort", ""),
        "A house that sells far below its guess is a bad miss too. Take the larger of the two "
        "ratios.": ("np.maximum(sold / guess, guess / sold)", "sold / guess"),
        "The ends are swapped. Return the low one first.": ("new / q, new * q", "new * q, new / q"),
        "q is a ratio, and not a number of dollars. Divide and multiply by it.": (
            "new / q, new * q", "new - q, new + q",
        ),
        "You score the misses in dollars, which gives every house the same margin. Use ratios.": (
            "np.maximum(sold / guess, guess / sold)", "np.abs(sold - guess)",
            "new / q, new * q", "new - q, new + q",
        ),
        "Your range is as many dollars down as up. For a ratio, the low end divides by q.": (
            "new / q", "new * (2 - q)",
        ),
    },
)  # fmt: skip
def conformal_range(sold: Array, guess: Array, new: float, level: float) -> tuple[Scalar, Scalar]:
    """Two arrays of shape (n,) and a price, in dollars; a level such as 0.9. Return (low, high)."""
    scores = np.maximum(sold / guess, guess / sold)
    k = int(np.ceil(level * (len(scores) + 1)))
    q = np.sort(scores)[k - 1]
    return new / q, new * q


@sheet.function(
    "The lowest likely price",
    marks=3,
    ask="""A bank does not mind if a house sells for more than predicted. It wants one number: a
    limit that the price will **reach or pass**, with a chance of at least `level`.

    A model predicted `guess` for some calibration houses, and `sold` holds their real prices. It
    predicts `new` for the bank's house. Use the conformal method, with a ratio as the score. Choose
    a score that is large only when a house sells for *less* than its prediction. There are always
    enough calibration houses for the `level`.""",
    examples=[
        ([110, 80, 200, 100, 160, 25], [100, 100, 100, 100, 100, 100], 400, 0.6),
        ([33, 40, 15, 90, 70, 26, 48, 19], [30, 50, 45, 45, 40, 20, 50, 20], 60, 0.75),
        ([120, 50, 300, 105], [100, 100, 100, 100], 200, 0.5),
        ([120, 50, 300, 105, 70, 160, 90], [100] * 7, 200, 0.5),  # level × (n + 1) is whole
        ([1.25, 1.25, 3.5, 1.5], [1, 1, 1.5, 2.5], 2.5, 0.5),
    ],
    random=calibration,
    hints=[
        "Which is large when the price is too low: `sold / guess`, or `guess / sold`?",
        "Find q from those scores, as in the lesson. Which price would give the new house a score "
        "of exactly q?",
    ],
    why="""The conformal argument works for any score. With guess / sold, the new house scores q or
    less when its price is at least new / q. High prices no longer count as misses, so this limit is
    never below the low end of the lesson's interval at the same level.""",
    mistakes={
        "That is the low end of the lesson's interval, where high prices also count as misses. Use "
        "only one ratio.": ("guess / sold", "np.maximum(sold / guess, guess / sold)"),
        "Your score is large when a house sells for more than predicted. Turn the ratio over.": (
            "guess / sold", "sold / guess",
        ),
        "That is a limit that the price will stay below. The bank wants the other side.": (
            "guess / sold", "sold / guess", "new / q", "new * q",
        ),
        "The score is the prediction divided by the price. Solve that for the price.": (
            "new / q", "new * q",
        ),
        "Your q is too early in the order. Count the new house too, with n + 1, and round up.": (
            "(len(scores) + 1)", "len(scores)",
        ),
        "Your q is one place too late. The k-th smallest is at position k − 1.": ("k - 1", "k"),
        "Your q is one place too late when `level * (n + 1)` is a whole number. Use `np.ceil`.": (
            "np.ceil(", "1 + np.floor(",
        ),
        "`np.quantile` mixes two scores, and leaves out the new house. Pick the k-th yourself.": (
            "np.sort(scores)[k - 1]", "np.quantile(scores, level)",
        ),
        "You take the k-th score in the order given. Sort them first.": ("np.sort", ""),
        "An ordinary quantile leaves out the new house. Sort the scores, and take the k-th.": (
            "new / q", "new * np.quantile(sold / guess, 1 - level)",
        ),
    },
)  # fmt: skip
def lowest_likely_price(sold: Array, guess: Array, new: float, level: float) -> Scalar:
    """Two arrays of shape (n,) and a price, in dollars; a level such as 0.9. Return one price."""
    scores = guess / sold
    k = int(np.ceil(level * (len(scores) + 1)))
    q = np.sort(scores)[k - 1]
    return new / q
