"""The skills and quick questions of lesson 03."""

import numpy as np

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed, usd

bank = Bank("03_the_best_line", "The best line")
first, second = bank.first, bank.part("03b_least_squares", "Least squares")
third = bank.part("03c_a_line_through_the_sales", "A line through the sales")
lines = first.skill("lines", "Use a slope and an intercept", "A line is two numbers")
together = first.skill("together", "Find and read a correlation", "Do they move together?")
fitting = second.skill("least_squares", "Fit a line by hand", "The best line, by algebra")


def all_sales() -> Fields:
    sales = lc.load_housing()
    return Fields(lc=lc, sales=sales, price=sales["price"])


def eight_points() -> Fields:
    x, y = np.array([3, 6, 4, 5, 2, 7, 9, 10]), np.array([2, 4, 3, 7, 2, 6, 8, 9])
    return Fields(lc=lc, x=x, y=y)


first.quick(
    "larger_house",
    "Quick question",
    ask="With the same line, how much **more** do we predict for 1,500 square feet than for 1,200?",
    working="200 * (1500 - 1200)",
    unit="dollars",
    why="Each of the 300 extra square feet adds 200. Both prices include the intercept.",
    mistakes={
        "Both prices include the intercept, so it cancels.": 110_000,
        "That is the price of the larger house. Subtract the price of the smaller one.": 350_000,
        "That is the difference in area. Multiply it by the slope.": 300,
    },
)

first.quick(
    "falling_cloud",
    "Quick question",
    ask="In some other data, $y$ falls when $x$ rises. What will most of the products be?",
    options={
        "Negative": RIGHT,
        "Positive": "That needs `dx` and `dy` to have the same sign. When x is above its mean "
        "here, where is y?",
        "Close to zero": "A product is close to zero only for a point that is near one of the "
        "means.",
    },
    why="Where `dx` is positive, `dy` is usually negative, and the other way round.",
)

first.line(
    "bathroom_r",
    "Bathrooms and price",
    all_sales,
    ask="Find the correlation between `bathrooms` and `price`.",
    working='sales["bathrooms"].corr(sales["price"])',
    unit="a number from −1 to 1",
    within=0.006,
    hints=[
        '`sales["bathrooms"]` is already a pandas column.',
        "The pattern is `one_column.corr(other_column)`.",
    ],
    why="Houses with more bathrooms tend to cost more, but the cloud is wide.",
    mistakes={
        "That uses `bedrooms`. Use `bathrooms`.": 'sales["bedrooms"].corr(price)',
        "That is the correlation squared.": 'sales["bathrooms"].corr(price) ** 2',
    },
)

first.quick(
    "area_and_price",
    "Predict",
    ask="""Larger houses usually cost more, but houses of one size have very different prices. About
    what is the correlation between area and price?""",
    options={
        "+0.7": RIGHT,
        "+1.0": "That would put every house exactly on one line.",
        "+0.1": "Then you would hardly see that larger houses cost more.",
        "−0.7": "A negative correlation would mean that larger houses cost less.",
    },
    why="The cloud clearly rises, but it is not thin. Now find the number more exactly.",
)

second.line(
    "trial_mse",
    "Score one line",
    eight_points,
    ask="What is the MSE of the line with slope 0.5 and intercept 2, on the points `x` and `y`?",
    working="lc.mse(y, 0.5 * x + 2)",
    unit="squared units of y",
    hints=["The predictions are `0.5 * x + 2`.", "Give `y` and those predictions to `lc.mse`."],
    why="Any line can be scored in this way. The best line has the lowest score of all.",
    mistakes={
        "That compares the predictions with `x`. The actual values are `y`.": (
            "lc.mse(x, 0.5 * x + 2)"
        ),
        "That is the RMSE. Use `lc.mse`.": "lc.rmse(y, 0.5 * x + 2)",
        "The slope and the intercept have changed places.": "lc.mse(y, 2 * x + 0.5)",
    },
)

second.quick(
    "through_the_points",
    "Predict",
    ask="Which points must the best line pass through exactly?",
    options={
        "It may miss all of them.": RIGHT,
        "The first point and the last.": "That line would ignore the other six points. The MSE "
        "counts all eight.",
        "As many of them as possible.": "A line could touch three points, and be far from the "
        "others. Their squares would then be large.",
    },
    why="Only the total area matters. Many small squares are better than a few large ones.",
)

second.quick(
    "intercept_for_a_slope",
    "Quick question",
    ask=r"""For our points, $\bar x = 5.75$ and $\bar y = 5.125$. If the slope must be 1, what is
    the best intercept?""",
    working="5.125 - 1 * 5.75",
    unit="the same unit as y",
    why="That intercept makes the line pass through the point of means.",
    mistakes={
        "The two means have changed places. Start from the mean of y.": 0.625,
        "Subtract the slope times the mean of x. Do not add it.": 10.875,
        "That is the best intercept for a slope of 0.": 5.125,
    },
)

second.quick(
    "slope_from_sums",
    "Quick question",
    ask="""Other points have $S_{xx} = 20$, $S_{yy} = 80$ and $S_{xy} = -30$. What is the best
    slope?""",
    working="-30 / 20",
    unit="units of y for each unit of x",
    why="The slope does not need $S_{yy}$. It is negative, so this line falls.",
    mistakes={
        "The bottom of the ratio is the sum for x, and not for y.": -30 / 80,
        "That is the correlation. The slope divides by the sum for x alone.": -0.75,
        "The slope has the same sign as the sum of the products.": 1.5,
        "The ratio is upside down.": -20 / 30,
    },
)

third.line(
    "three_bathrooms",
    "A line on bathrooms",
    all_sales,
    ask="Fit a line that predicts `price` from `bathrooms`. What does it predict for 3 bathrooms?",
    working='lc.fit_ols(sales["bathrooms"], price).predict(3)',
    unit="dollars",
    within=1,
    hints=[
        'The input is `sales["bathrooms"]`, and it goes first in `lc.fit_ols`.',
        "Add `.predict(3)` after the closing bracket.",
    ],
    why="The line uses all the sales, and not only those with exactly 3 bathrooms.",
    mistakes={
        "That line predicts bathrooms from price. The input goes first.": (
            'lc.fit_ols(price, sales["bathrooms"]).predict(3)'
        ),
        "That is the area line's price for 3 square feet. Fit a new line.": (
            'lc.fit_ols(sales["sqft_living"], price).predict(3)'
        ),
        "That is the mean of a group. Fit a line to all the sales.": (
            'price[sales["bathrooms"] == 3].mean()'
        ),
    },
)

third.quick(
    "build_a_room",
    "Quick question",
    ask="You add a room of 100 square feet to your house. How much will its price rise?",
    options={
        "This line cannot tell us.": RIGHT,
        r"By about \$28,000.": "That is the gap between different houses. A larger house differs "
        "from yours in other ways too, and your new room does not bring those.",
        r"By about \$281.": "That is the slope for one square foot. And did any house in the data "
        "get a new room?",
    },
    why="The sales compare different houses. Nobody changed one house and left all else the same.",
)

third.quick(
    "slope_within_a_grade",
    "Predict",
    ask=r"""Across all houses, the slope was \$281 a square foot. What will it be when we compare
    only houses of the same grade?""",
    options={
        "Smaller, but above zero": RIGHT,
        "About the same as before": "Across all houses, a larger one usually has a better grade "
        "too. Is that still so when we compare within one grade?",
        "Zero, or close to zero": "Of two houses with the same grade, would you pay no more for "
        "the larger?",
        "Larger than before": "The first slope included the value of a better grade. Now we have "
        "taken that out.",
    },
    why="Area still matters, but the slope no longer includes the value of a better grade.",
)


@lines.template
def gap_by_line(draw: Draw) -> Fields:
    m, c = draw.whole(150, 350, 10), draw.whole(20_000, 90_000, 10_000)
    small, large = sorted(draw.wholes(2, 1000, 2600, 100))
    return Fields(
        ask=f"""A line predicts price from area. Its slope is {usd(m)} for each square foot, and its
        intercept is {usd(c)}. How much **more** does it predict for {large:,} square feet than for
        {small:,}?""",
        working=f"{m} * ({large} - {small})",
        unit="dollars",
        why="Both predictions include the intercept, so it cancels. Only the slope is left.",
        mistakes={
            "Both prices include the intercept, so it cancels.": m * (large - small) + c,
            "That is the price of the larger house. Subtract the other price.": m * large + c,
            "That is the difference in area. Multiply it by the slope.": large - small,
        },
    )


@lines.template
def slope_from_plot(draw: Draw) -> Fields:
    m, c = draw.whole(-20, 20), draw.whole(5, 250, 5)
    a, b = draw.whole(1, 3), draw.whole(5, 8)
    draw.require(c + 10 * m > 0)
    return Fields(
        ask="Two points on this line are marked as (x, y). What is the slope of the line?",
        picture=Picture(
            "x",
            "y",
            f"A line passes through ({a}, {c + m * a}) and ({b}, {c + m * b}).",
            lines={"": ([0, 10], [c, c + 10 * m])},
            points={f"({x}, {c + m * x})": (x, c + m * x) for x in (a, b)},
        ),
        working=f"({c + m * b} - {c + m * a}) / ({b} - {a})",
        unit="units of y for each unit of x",
        why="The slope is the change in y, divided by the change in x.",
        mistakes={
            "That is the change in y. Divide it by the change in x.": m * (b - a),
            "The sign is wrong. Does the line rise or fall from left to right?": -m,
            "That is y divided by x for one point. Use the change between two.": (c + m * b) / b,
        },
    )


@together.template
def r_from_sums(draw: Draw) -> Fields:
    a, b = draw.wholes(2, 4, 12)
    xy = draw.pick([-1, 1]) * draw.whole(a * b // 4, a * b - 2)
    return Fields(
        ask=f"""For some points, the squared deviations of x add up to {a * a}, and those of y add
        up to {b * b}. The products of the deviations add up to {listed(xy)}. What is the
        correlation, to two decimal places?""",
        working=f"{xy} / ({a * a} * {b * b}) ** 0.5",
        unit="a number from −1 to 1",
        why="""Multiply the two sums of squares, and take the square root. Divide the sum of the
        products by that.""",
        mistakes={
            "That is the slope. The correlation needs the spread of y as well.": xy / a**2,
            "The bottom needs a square root.": xy / (a * b) ** 2,
            "The correlation has the same sign as the sum of the products.": -xy / (a * b),
        },
    )


@together.template
def r_by_eye(draw: Draw) -> Fields:
    case, x, noise = draw.whole(0, 4), draw.normal(150), draw.normal(150)
    r = [0.95, 0.5, 0, -0.5, -0.95][case]
    y = r * x + (1 - r * r) ** 0.5 * noise
    draw.require(abs(np.corrcoef(x, y)[0, 1] - r) < 0.05)
    seen = ["a thin rising band", "a wide rising cloud", "a round cloud"]
    seen += ["a wide falling cloud", "a thin falling band"]
    return Fields(
        ask="About how large is the correlation?",
        picture=Picture("x", "y", f"The dots form {seen[case]}.", dots=(10 + x, 20 + y)),
        options={
            "+0.95": "A correlation of +0.95 is a thin band that rises to the right.",
            "+0.50": "A correlation of +0.50 is a wide cloud that rises to the right.",
            "0.00": "With a correlation of 0, the cloud neither rises nor falls.",
            "−0.50": "A correlation of −0.50 is a wide cloud that falls to the right.",
            "−0.95": "A correlation of −0.95 is a thin band that falls to the right.",
        },
        right=case,
    )


@fitting.taught_in(second, "Step 2: the slope")
def slope_of_three(draw: Draw) -> Fields:
    x, y = np.array(sorted(draw.wholes(3, 1, 9))), np.array(draw.wholes(3, 2, 24))
    draw.require(x.sum() % 3 == y.sum() % 3 == 0)
    dx, dy = x - x.sum() // 3, y - y.sum() // 3
    return Fields(
        ask=f"""Three points have x = {listed(*x)}, and y = {listed(*y)}. What is the slope of the
        least squares line, to two decimal places?""",
        working=f"{dx @ dy} / {dx @ dx}",
        unit="units of y for each unit of x",
        why=f"""The deviations from the means are dx = {listed(*dx)}, and dy = {listed(*dy)}. Divide
        the sum of dx × dy by the sum of dx².""",
        mistakes={
            "Subtract the mean from each column first.": x @ y / (x @ x),
            "The bottom must use the deviations of x, not of y.": dx @ dy / (dy @ dy),
            "That line joins the first point to the last. Least squares uses every point.": (
                (y[2] - y[0]) / (x[2] - x[0])
            ),
        },
    )


@fitting.taught_in(second, "Step 1: the intercept")
def intercept_from_means(draw: Draw) -> Fields:
    m, x, y = draw.whole(3, 12), draw.whole(4, 15), draw.whole(40, 200, 5)
    return Fields(
        ask=f"""A least squares line has a slope of {m}. The mean of x is {x}, and the mean of y is
        {y}. What is the intercept?""",
        working=f"{y} - {m} * {x}",
        unit="the same unit as y",
        why="The line passes through the point of means. Follow it back from there to x = 0.",
        mistakes={
            "Going back to x = 0 lowers a rising line, so subtract.": y + m * x,
            "That is the height at the mean of x. The intercept is the height at x = 0.": y,
            "The means have changed places. The slope multiplies the mean of x.": x - m * y,
        },
    )
