"""The skills of lesson 13."""

import math

from ..checker import Bank, Draw, Fields, Picture, listed

bank = Bank("13_a_better_model", "A better model")
first = bank.first
logs = first.skill("logs", "Go from logarithms to dollars", "Log price, and the way back")
bases = first.skill("bases", "Use splines and bumps", "Splines: a curve from small pieces")
products = first.skill("products", "Read an interaction", "Interactions")


@logs.template
def exp_of_mean_log(draw: Draw) -> Fields:
    a, b = draw.whole(150, 400, 10), draw.whole(600, 990, 10)
    return Fields(
        ask=f"""Two identical houses sold for {listed(a, b)} thousand dollars. A model predicts the
        mean of the logarithms of their prices. We undo the logarithm, with no correction. Which
        price do we get, to the nearest whole number? You can type `exp(...)` and `log(...)`.""",
        working=f"np.exp((np.log({a}) + np.log({b})) / 2)",
        unit="thousands of dollars",
        within=2,
        why="That is below the mean price. So `np.exp` alone aims low, and needs a correction.",
        mistakes={
            "That is the mean price. Take logarithms first, then the mean.": (a + b) / 2,
            "That is the mean logarithm. Now undo the logarithm.": math.log(a * b) / 2,
        },
    )


@logs.template
def percent_more(draw: Draw) -> Fields:
    b = draw.whole(30, 120) / 100
    return Fields(
        ask=f"""A model predicts the natural logarithm of the price. The dummy `waterfront` has a
        coefficient of {b}. With the other columns fixed, by what percentage is the predicted price
        higher on the waterfront, to the nearest whole number? You can type `exp(...)`.""",
        working=f"100 * (np.exp({b}) - 1)",
        unit="percent",
        within=0.6,
        why="The price is multiplied by exp(b). Subtract 1 to get the increase.",
        mistakes={
            "Reading b as a percentage works only for a tiny b. Use exp(b).": 100 * b,
            "That is the whole new price, as a percentage. Subtract 100.": 100 * math.exp(b),
            "That is the multiplier. Turn it into a percentage increase.": math.exp(b),
        },
    )


@bases.template
def between_knots(draw: Draw) -> Fields:
    knots, heights = [0, 20, 40, 60], draw.wholes(4, 300, 700, 20)
    left, share = draw.whole(0, 2), draw.pick([0.25, 0.75])
    a, b = heights[left : left + 2]
    return Fields(
        ask=f"""This spline is made of tents. The coefficient of each knot is written above it. What
        does it predict at an age of {20 * (left + share):g} years?""",
        picture=Picture(
            "Age (years)",
            "Price (thousands of dollars)",
            f"Straight lines join knots at ages {listed(*knots)}, at heights {listed(*heights)}.",
            lines={"": (knots, heights)},
            points={str(y): (x, y) for x, y in zip(knots, heights, strict=True)},
        ),
        working=f"{1 - share} * {a} + {share} * {b}",
        unit="thousands of dollars",
        why="Mix the two nearest coefficients. The nearer knot gets the larger share.",
        mistakes={
            "The nearer knot gets the larger share.": share * a + (1 - share) * b,
            "That is halfway between the knots. This age is nearer to one.": (a + b) / 2,
            "That is the nearest knot alone. Mix it with the next.": b if share > 0.5 else a,
        },
    )


@bases.template
def bump_height(draw: Draw) -> Fields:
    east, north = draw.pick([(3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 9)])
    width, distance = draw.whole(6, 30), math.hypot(east, north)
    return Fields(
        ask=f"""A bump's column holds exp(−distance / width). A house is {east} km east and {north}
        km north of the centre, and the width is {width} km. What does the column hold for this
        house, to two decimal places? You can type `exp(...)`.""",
        working=f"np.exp(-({east} ** 2 + {north} ** 2) ** 0.5 / {width})",
        unit="a number from 0 to 1",
        why="Find the straight distance with Pythagoras. The bump is 1 at its centre, and fades.",
        mistakes={
            "Use the straight distance, not east plus north.": math.exp(-(east + north) / width),
            "The minus sign is missing. A bump fades with distance.": math.exp(distance / width),
        },
    )


@products.template
def slope_depends(draw: Draw) -> Fields:
    a, b, both = draw.whole(100, 250, 10), draw.whole(2000, 9000, 1000), draw.whole(10, 45, 5)
    view = draw.whole(2, 4)
    return Fields(
        ask=f"""A model is: price = {a} × area + {b} × view + {both} × area × view. For houses with
        view = {view}, how much does one more square foot add to the prediction?""",
        working=f"{a} + {both} * {view}",
        unit="dollars",
        why="The area is in two terms. Its slope is the sum of what multiplies it in both.",
        mistakes={
            "That is the slope when view = 0. The product contains the area too.": a,
            "Multiply the product's coefficient by the view.": a + both,
            "The view's own term does not change with the area.": a + (b + both) * view,
        },
    )


@products.template
def parallel_or_not(draw: Draw) -> Fields:
    case, slope, gap = (
        draw.whole(0, 2),
        draw.whole(150, 200, 10),
        draw.whole(380_000, 450_000, 1000),
    )
    extra, areas = [1, -1, 0][case] * draw.whole(90, 110, 10), [1000, 3000]
    seen = ["is steeper than", "is less steep than", "is parallel to"]
    return Fields(
        ask="""A model has `area`, a dummy `view` (1 for a view, 0 for none), and their product.
        These are its predictions. What is the coefficient of the **product**?""",
        picture=Picture(
            "Living area (sq ft)",
            "Predicted price ($)",
            f"The line for a view is higher. It {seen[case]} the line for no view.",
            lines={
                "View": (areas, [gap + (slope + extra) * area for area in areas]),
                "No view": (areas, [slope * area for area in areas]),
            },
        ),
        options={
            "Above zero": "It is above zero when the line for a view is the steeper one.",
            "Below zero": "It is below zero when the line for a view is the less steep one.",
            "About zero": "It is zero when the lines are parallel. The dummy alone makes the gap.",
        },
        right=case,
    )
