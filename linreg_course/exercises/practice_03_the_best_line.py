"""The skills of lesson 03."""

import numpy as np

from ..checker import Bank, Draw, Fields, Picture, listed, usd

bank = Bank("03_the_best_line", "The best line")
first = bank.first
lines = first.skill("lines", "Use a slope and an intercept", "A line is two numbers")
together = first.skill("together", "Find and read a correlation", "Do they move together?")
fitting = first.skill("least_squares", "Fit a line by hand", "The best line, by algebra")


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


@fitting.template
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


@fitting.template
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
