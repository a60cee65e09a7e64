"""Questions on lesson 03."""

import numpy as np

from .._support.inputs import Array
from ..checker import LINE_FITTERS, RIGHT, Scalar, Sheet

sheet = Sheet(
    "03_the_best_line",
    "The best line",
    intro="""Fit a line with your own code, and say what it means. Allow about 30 minutes.
    Work from the formulas in the glossary, with the lesson closed.
    A later function may call an earlier one: a mistake loses marks only once.""",
)

RISING, FALLING = ([1, 2, 6], [3, 7, 8]), ([1, 3, 4, 8], [9, 5, 8, 2])
UNTIDY = ([2.5, 1.25, 2.5, 4.75], [1.5, -2.25, 3.125, 6.5])
FLAT = ([1, 2, 6], [5, 5, 5])
SUMMED_FIRST = (
    "Deviations always add up to zero, and you add them up too soon. Multiply `dx` by `dy` row by "
    "row, and then add."
)


def points(random: np.random.Generator) -> tuple[Array, Array]:
    """Four points. Their means are exact, so that deviations add up to exactly zero."""
    x = random.choice(np.arange(1.0, 13), 4, replace=False)
    return x, random.integers(3, 7) * x + random.choice(np.arange(10, 19), 4, replace=False)


def centred(values: Array) -> Array:
    return values - values.mean()


def s(a: Array, b: Array) -> Scalar:
    """The sum of the products of the deviations: s(x, y) is the lesson's S_xy."""
    return np.sum(centred(a) * centred(b))


sheet.number(
    "price_by_line",
    "Use a line",
    ask=r"""In one town the best line is $\hat y = 250x - 40{,}000$, where $x$ is the area in
    square feet and $\hat y$ is in dollars. What does it predict for 1,800 square feet?""",
    working="250 * 1800 - 40_000",
    unit="dollars",
    within=0.5,
    hints=["Put the area in place of $x$.", "Multiply by the slope, and then add the intercept."],
    why=r"""The area contributes \$450,000, and the intercept takes \$40,000 off. No house has a
    negative price: the intercept only sets the height of the line.""",
    mistakes={
        "That is the slope times the area. The intercept is missing.": 450_000,
        "The intercept is negative, so it lowers the price.": 490_000,
        "That is in thousands. Give the price in dollars.": 410,
    },
)

sheet.choice(
    "steep_or_tight",
    "Slope and correlation",
    ask="""The plot shows made-up sales in two towns, on the same scales. Picture the best line
    through each. Which town has the larger slope, and which the larger correlation?""",
    given="""
    # Draw: the picture for this question.
    sizes = np.linspace(1_000, 3_000, 60)
    luck = np.random.default_rng(3).normal(size=60)
    north, south = plots.panels(2, sharey=True)
    plots.scatter(sizes, 400_000 + 80 * sizes + 9_000 * luck, north).set_title("North")
    plots.scatter(sizes, 100_000 + 300 * sizes + 120_000 * luck, south).set_title("South")
    plots.name_axes(north, "Living area (sq ft)", "Price ($)")
    plots.name_axes(south, "Living area (sq ft)")
    alt = "North is a thin band that climbs gently. South is a broad cloud that climbs fast."
    plots.show(north, "Sales in two towns", alt=alt)""",
    options={
        "South has the larger slope, and the larger correlation.": "A steep line does not make "
        "a large correlation. That depends on how closely the dots follow the line.",
        "South has the larger slope, and North the larger correlation.": RIGHT,
        "North has the larger slope, and the larger correlation.": "A tight band does not make a "
        "large slope. In which town do prices climb further from left to right?",
        "North has the larger slope, and South the larger correlation.": "The two have changed "
        "places. The slope is about steepness, and the correlation about closeness to a line.",
    },
    hints=[
        "One of the two measures how fast prices rise with area.",
        "The other measures how closely the dots follow a line, whether it is steep or not.",
    ],
    why="""Prices climb faster in South, but lie further from their line. The slope says how
    many dollars go with a square foot. The correlation says how far you can rely on that.""",
)

sheet.choice(
    "read_a_slope",
    "What a slope says",
    ask=r"""A line fitted to one town's sales predicts the price in dollars from the number of
    bathrooms: $\hat y = 90{,}000x + 210{,}000$. Which statement does it support?""",
    options={
        r"Houses with one more bathroom sell for \$90,000 more, on average.": RIGHT,
        r"Building one more bathroom raises a house's price by \$90,000, on average.": "The line "
        "compares different houses, and those with more bathrooms are larger too. Nobody changed "
        "a house to see what would happen.",
        r"Houses sell for \$90,000 for each bathroom that they have, on average.": "That would be "
        "a line with no intercept. Work out what this one predicts for two bathrooms.",
        r"Houses with one more bathroom sell for \$300,000 more, on average.": "That is the whole "
        "prediction for one bathroom. Subtract it from the prediction for two.",
    },
    hints=[
        "Work out the predictions for one bathroom and for two.",
        "Did the sales show houses being altered, or different houses side by side?",
    ],
    why="""A slope is the difference between the predictions for houses that are one unit apart,
    so the intercept cancels. It includes the value of everything that comes with a bathroom, such
    as more space, and so cannot say what building one would earn.""",
)

sheet.number(
    "slope_by_hand",
    "Least squares by hand",
    marks=2,
    ask="""Three houses have 1, 2 and 6 bedrooms ($x$), and sold for 200, 500 and 800 thousand
    dollars ($y$). Make the table of deviations. What is the slope of the best line, to two decimal
    places?""",
    working="((-2) * (-300) + (-1) * 0 + 3 * 300) / ((-2) ** 2 + (-1) ** 2 + 3**2)",
    unit="thousands of dollars for each bedroom",
    hints=[
        "The means are 3 and 500. Take them from each value, to get `dx` and `dy`.",
        "Add up `dx * dy`, add up `dx ** 2`, and divide the first sum by the second.",
    ],
    why="""`dx` is −2, −1, 3 and `dy` is −300, 0, 300. So $S_{xy} = 1{,}500$ and $S_{xx} = 14$,
    and the slope is 107.14. The middle house adds nothing to the top, but it counts below.""",
    mistakes={
        "That is the line through the first house and the last. Least squares uses every "
        "house.": 120,
        "That is the mean price over the mean bedrooms. Work with the deviations.": 500 / 3,
        "You multiplied the values themselves. Take the mean from each column first.": 6000 / 41,
        "The top is right, but the bottom squares x itself. Square its deviations.": 1500 / 41,
        "You added up a slope for each house, or divided by the sizes of `dx` and not their "
        "squares. Divide the sum of `dx * dy` by the sum of `dx ** 2`.": 250,
        "You averaged a slope for each house. Add up the top, add up the bottom, and divide "
        "once.": 250 / 3,
        "x and y have swapped roles, or the ratio is upside down. The sum of `dx * dy` goes on "
        "top, and the sum of `dx ** 2` below.": 1500 / 180_000,
        "The right amount, but in dollars. Give it in thousands, like the prices.": 1_500_000 / 14,
        "That is the top of the ratio. Now divide by the sum of `dx ** 2`.": 1500,
        "Python reads `-2 ** 2` as −4. Write `(-2) ** 2`.": 1500 / 4,
    },
)


@sheet.function(
    "The slope",
    ask="Write the slope of the least squares line that predicts `y` from `x`.",
    examples=[RISING, FALLING, FLAT, UNTIDY],
    random=points,
    banned=LINE_FITTERS,
    hints=[
        "Start with the deviations: `dx = x - x.mean()`, and the same for `y`.",
        "$m = S_{xy} / S_{xx}$. Each of the two needs its own `np.sum`.",
    ],
    why="""The top measures how $x$ and $y$ move together, and the bottom how much $x$ moves at
    all. If $y$ is constant then every `dy` is zero, and so is the slope.""",
    mistakes={
        "That is the slope for predicting x from y. The bottom of the ratio belongs to the "
        "input.": ("dx**2", "dy**2"),
        "You have not centred: that line is forced through the origin. Take the mean from each "
        "column first.": lambda x, y: np.sum(x * y) / np.sum(x**2),
        "The top is right, but the bottom squares x itself. Square its deviations.": (
            "dx**2", "x**2",
        ),
        "The bottom is right, but the top multiplies x and y themselves. Use their deviations.": (
            "dx * dy", "x * y",
        ),
        "You add up a ratio for each point. Add up the top, add up the bottom, and divide once.": (
            ") / np.sum(dx**2)", " / dx**2)",
        ),
        "You average a ratio for each point. Add up the top, add up the bottom, and divide once.": (
            lambda x, y: np.mean(centred(y) / centred(x))
        ),
        "You return a ratio for each point. The top and the bottom each need `np.sum`.": (
            "np.sum", "",
        ),
        "That line joins the first point to the last. Least squares uses every point.": (
            lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0])
        ),
        "That is the ratio of the two spreads, which ignores how x and y move together.": (
            lambda x, y: np.std(y) / np.std(x)
        ),
        "The ratio is upside down. The sum of `dx * dy` goes on top.": (
            lambda x, y: s(x, x) / s(x, y)
        ),
        "You divide by zero, because deviations always add up to zero. Square each `dx` inside "
        "the sum.": ("dx**2", "dx"),
        SUMMED_FIRST: ("dx * dy", "dx) * np.sum(dy"),
        "You divide a mean by a sum. Use two sums, or two means.": ("sum(dx * dy", "mean(dx * dy"),
        "You divide a sum by a mean. Use two sums, or two means.": ("sum(dx**2", "mean(dx**2"),
        "`np.cov` divides by n − 1 and `np.var` by n, so they do not cancel. Use plain sums.": (
            lambda x, y: s(x, y) / (len(x) - 1) / np.var(x)
        ),
        "That is the correlation, which has no unit. The slope divides by the sum of `dx ** 2` "
        "alone.": lambda x, y: s(x, y) / np.sqrt(s(x, x) * s(y, y)),
    },
)  # fmt: skip
def slope(x: Array, y: Array) -> Scalar:
    """Arrays of shape (n,); x is not constant. Return one number: units of y for each unit of x."""
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dx * dy) / np.sum(dx**2)


@sheet.function(
    "The intercept",
    ask="Write the intercept of the same line. You may call your `slope`.",
    examples=[RISING, FALLING, FLAT, UNTIDY],
    random=points,
    banned=LINE_FITTERS,
    hints=[
        "There is one point that the best line always passes through.",
        r"Rearrange $\bar y = m \bar x + c$.",
    ],
    why=r"""The line passes through the point of means. Walking back along it from $\bar x$ to
    zero takes $m \bar x$ off its height.""",
    mistakes={
        "You add where you should subtract. Start from ȳ = m x̄ + c, and solve for c.": (
            " - ", " + ",
        ),
        "The sign is flipped. Start from ȳ = m x̄ + c, and solve for c.": (
            "return y.mean() -", "return -y.mean() +",
        ),
        "That is the height of the line at the mean of x. The intercept is its height at zero.": (
            lambda x, y: y.mean()
        ),
        "The two means have changed places. The slope multiplies the mean of x.": (
            lambda x, y: x.mean() - slope(x, y) * y.mean()
        ),
        "You use the slope for predicting x from y. The input comes first: `slope(x, y)`.": (
            "(x, y)", "(y, x)",
        ),
        "The slope is missing. It turns the mean of x into units of y.": ("slope(x, y) * ", ""),
        "Your line goes through the first point, which the best line need not touch. Use the "
        "point of means.": (".mean()", "[0]"),
        "You return one number for each point. Use the means of x and y.": (".mean()", ""),
        "You use the totals of x and y. Use their means.": ("mean", "sum"),
    },
)  # fmt: skip
def intercept(x: Array, y: Array) -> Scalar:
    """Arrays of shape (n,); x is not constant. Return one number, in units of y."""
    return y.mean() - slope(x, y) * x.mean()


@sheet.function(
    "The correlation",
    ask="Write $r$, from the deviations.",
    examples=[RISING, FALLING, ([1, 2, 6], [13, 11, 3]), UNTIDY],
    random=points,
    banned=("corrcoef", "corr", "pearsonr", "linregress", "statistics.correlation"),
    hints=[
        "The top is the same as the slope's. The bottom treats `x` and `y` alike.",
        r"$r = S_{xy} / \sqrt{S_{xx} S_{yy}}$. The root covers both sums.",
    ],
    why="""The bottom has the same units as the top, so $r$ has none. Swapping `x` and `y` changes
    the slope, but leaves $r$ as it was.""",
    mistakes={
        "The square root is missing from the bottom.": ("np.sqrt", ""),
        "That is the slope, which has units. The bottom needs the spread of y as well.": slope,
        "That is r squared, which has lost the direction.": (
            lambda x, y: s(x, y) ** 2 / (s(x, x) * s(y, y))
        ),
        "You drop the sign. Points that fall have a negative correlation.": (
            "np.sum(dx * dy)", "abs(np.sum(dx * dy))",
        ),
        "You add the two sums under the root. Multiply them.": (") * np.sum", ") + np.sum"),
        "You multiply the squares row by row. Add up each column of squares, and then multiply "
        "the two sums.": (") * np.sum(", " * "),
        "You divide by one root and then multiply by the other. Put brackets around the whole "
        "bottom.": lambda x, y: s(x, y) / np.sqrt(s(x, x)) * np.sqrt(s(y, y)),
        "You have not centred. Take the mean from each column first.": (
            "x - x.mean(), y - y.mean()", "x, y",
        ),
        "`np.cov` divides by n − 1 and `np.std` by n, so they do not cancel. Use plain sums.": (
            lambda x, y: s(x, y) / (len(x) - 1) / (np.std(x) * np.std(y))
        ),
        "The top is a mean, but the bottom is made of sums. Use sums throughout.": (
            "sum(dx * dy", "mean(dx * dy",
        ),
        "The top is a sum, but the bottom is made of means. Use sums throughout.": (
            "sum(dx**2", "mean(dx**2", "sum(dy**2", "mean(dy**2",
        ),
        SUMMED_FIRST: ("dx * dy", "dx) * np.sum(dy"),
    },
)  # fmt: skip
def correlation(x: Array, y: Array) -> Scalar:
    """Arrays of shape (n,), and neither is constant. Return one number, from -1 to 1."""
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dx * dy) / np.sqrt(np.sum(dx**2) * np.sum(dy**2))


@sheet.function(
    "Fix it: prices for new houses",
    marks=3,
    ask="""This function should fit the best line to some sales, with your `slope`, and use it to
    price other houses. Areas of 1, 2 and 3 with prices of 300, 500 and 700 should give 900 for
    an area of 4, and 1,100 for 5. It has **two** faults. Fix them.

    Write your `slope` first. Until you do, this check shows an error about an "ellipsis", which is
    Python's name for `...`.""",
    examples=[
        ([1, 2, 3], [300, 500, 700], [4, 5]),
        (*RISING, [0]),
        (*FALLING, [4, 2, 9]),
        (*UNTIDY, [2.5, 0.75, 2.5]),
    ],
    random=lambda random: (*points(random), random.choice(np.arange(1.0, 16), 3, replace=False)),
    broken=("(areas, prices)", "(prices, areas)", "- areas.mean", "- new_areas.mean"),
    hints=[
        "Print `m`. For the example, how much should one more unit of area add?",
        "The line passes through the point of means of the sales that it was *fitted* to.",
    ],
    why=r"""The input comes first in `slope(areas, prices)`. And $\bar y + m(x - \bar x)$ is the
    line $mx + c$ only if both means come from the sales. With the mean of the new areas, the price
    of a house would depend on which others you asked about at the same time.""",
    mistakes={
        "The slope is right now. But you measure each area from the mean of the new houses, and "
        "the line was not fitted to those.": ("- areas.mean", "- new_areas.mean"),
        "The point of means is right now. But your slope predicts area from price. Which is the "
        "input?": ("(areas, prices)", "(prices, areas)"),
        "You add the mean price as though it were the intercept. It is the line's height at the "
        "mean area, and not at zero.": (" - areas.mean()", ""),
        "You price the houses that have been sold. Price the new ones.": ("new_areas", "areas"),
        "The intercept goes with the plain area, and the mean price with the distance from "
        "the mean area. You take one half from each formula.": (
            "prices.mean()",
            "intercept(areas, prices)",
        ),
    },
)
def price_new(areas: Array, prices: Array, new_areas: Array) -> Array:
    """areas and prices have shape (n,). Return one price for each of new_areas, in its order."""
    m = slope(areas, prices)
    return prices.mean() + m * (new_areas - areas.mean())


sheet.number(
    "other_way_round",
    "The other way round",
    marks=3,
    ask="""In one town, the best line for predicting price from area has a slope of 0.2 thousand
    dollars for each square foot, and the correlation is 0.6. A buyer with a budget wants the best
    line for predicting *area* from *price*. What is its slope?

    Start on paper: write both slopes, and $r$, in terms of $S_{xy}$, $S_{xx}$ and $S_{yy}$.""",
    working="0.6**2 / 0.2",
    unit="square feet for each thousand dollars",
    hints=[
        "With the roles swapped, the slope is $S_{xy} / S_{yy}$.",
        "Multiply the two slopes together, and compare the result with the formula for $r$.",
    ],
    why="""The two slopes multiply to $S_{xy}^2 / (S_{xx} S_{yy})$, which is $r^2$. So this one is
    0.36 / 0.2 = 1.8, far from the 5 that you get by turning the first line round. One line shrinks
    the misses in price, and the other the misses in area. It matters which column is the input.""",
    mistakes={
        "That is the first line turned round. It shrinks the misses in price, and the buyer's "
        "line must shrink the misses in area. The two agree only when r is 1 or −1.": 5,
        "The correlation is the same both ways round, but the slope is not. Its bottom changes "
        "from one sum of squares to the other.": 0.2,
        "Nearly. Multiply the two slopes in symbols: is the result r, or something else?": 3,
        "That is the two slopes multiplied together. One step is left.": 0.36,
        "You multiply by the first slope. Solve your equation for the second again.": 0.072,
        "The ratio is upside down. Check it against the unit.": 0.2 / 0.36,
    },
)
