"""The skills and quick questions of lesson 13."""

import math

import numpy as np

from .. import fit_ols, load_housing, split
from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed

bank = Bank("13_a_better_model", "A better model")
first, second = bank.first, bank.part("13b_maps_and_trees", "Maps and trees")
third = bank.part("13c_logistic_regression", "Logistic regression", optional=True)
logs = first.skill("logs", "Go from logarithms to dollars", "Log price, and the way back")
bases = first.skill("bases", "Use splines and bumps", "Splines: a curve from small pieces")
products = second.skill("products", "Read an interaction", "Interactions")


def small_log_model() -> Fields:
    known, _ = split(split(load_housing(), by="id")[0], by="id", seed=1)
    inputs = known[["view"]].assign(area=np.log(known["sqft_living"]))
    return Fields(b=fit_ols(inputs, np.log(known["price"])).params)


first.quick(
    "mean_of_two_logs",
    "Predict",
    ask="We apply `np.exp` to that mean logarithm. Which price do we get?",
    options={
        "Less than 500": RIGHT,
        "Exactly 500": "That is the mean of the prices. But from 200 to 500 is 2.5 times, and from "
        "500 to 800 is only 1.6 times. A logarithm measures such ratios.",
        "More than 500": "A logarithm makes the large price less extreme. So does the large price "
        "pull harder than before, or less hard?",
    },
    why="The logarithm reduces the pull of the expensive house. Run the next cell to see how much.",
)

first.line(
    "view_percent",
    "What a view adds",
    small_log_model,
    ask="By what percentage is the prediction higher with a view of 4 than with a view of 0?",
    working='100 * (np.exp(4 * b["view"]) - 1)',
    unit="percent",
    within=1.5,
    hints=[
        'Four more points add `4 * b["view"]` to the log price.',
        "`np.exp` of that multiplies the price. Subtract 1, and multiply by 100.",
    ],
    why="Each point multiplies the price again, so four points add more than four times one point.",
    mistakes={
        "That is the change in the logarithm, times 100. Use `np.exp`.": '400 * b["view"]',
        "That is for one point of view. There are four.": '100 * (np.exp(b["view"]) - 1)',
        "Percentages do not add up. Put the 4 inside `np.exp`.": '400 * (np.exp(b["view"]) - 1)',
        "That is the whole new price, as a percentage. Subtract 100.": (
            '100 * np.exp(4 * b["view"])'
        ),
        # Halfway between the multiplier and the increase as a fraction, so that it catches both.
        "Turn that into a percentage increase.": 'np.exp(4 * b["view"]) - 0.5',
    },
)

first.quick(
    "next_tent",
    "Quick question",
    ask="Another house has an age of 52. What does it have in the column for the knot at **40**?",
    working="1 - (52 - 40) / 20",
    unit="a number from 0 to 1",
    why="It has 0.4 for the knot at 40, and 0.6 for the nearer knot at 60. They add up to 1.",
    mistakes={
        "That is its value for the knot at 60. Subtract distance / w from 1.": 0.6,
        "The tent for 40 reaches as far as 60, so this house is still on it.": 0,
        "Divide by the distance between the knots, which is 20.": 0.7,
    },
)

second.quick(
    "slope_turns",
    "Quick question",
    ask="With those two coefficients, at which value of $x_2$ is the slope of $x_1$ zero?",
    working="-0.10 / 0.02",
    unit="a value of the second input",
    why="Below that value the slope is negative, although both coefficients are positive.",
    mistakes={
        "There the slope is 0.20. The product must cancel the 0.10.": 5,
        "There the slope is 0.10, because only the product disappears.": 0,
        "The fraction is upside down. Solve 0.10 + 0.02 × x = 0.": -0.2,
    },
)

second.line(
    "far_bump",
    "The height of a bump",
    Fields,
    ask="A house is 2 km west and 6 km north of a centre. The width is 5 km. Find its bump.",
    working="np.exp(-np.sqrt(2**2 + 6**2) / 5)",
    unit="a number from 0 to 1",
    within=0.005,
    hints=[
        "The distance is `np.sqrt(2**2 + 6**2)`. West or east makes no difference.",
        "Divide it by the width, put a minus sign in front, and use `np.exp`.",
    ],
    why="It is further from the centre than the first house, so its value is smaller.",
    mistakes={
        "Use the straight distance, and not west plus north.": "np.exp(-8 / 5)",
        "In Python, `-2**2` is −4. Write `(-2) ** 2`, or `2**2`.": "np.exp(-np.sqrt(32) / 5)",
        "That uses the squared distance. Take its root.": "np.exp(-40 / 5)",
        "The minus sign is missing. A bump falls with distance.": "np.exp(np.sqrt(40) / 5)",
    },
)

second.quick(
    "fewer_bumps",
    "Predict",
    ask="We find the best width for 300 bumps. What will the best width be for only 10 bumps?",
    options={
        "Wider than for 300": RIGHT,
        "Narrower than for 300": "Ten centres are far apart. What would the columns hold for a "
        "house that is between them?",
        "The same": "The city is the same, but now ten bumps must cover all of it.",
    },
    why="A house that no bump reaches gets no help from the map. Try both numbers below.",
)

second.quick(
    "boosted_guess",
    "Quick question",
    ask="""The trees so far predict 500 for a house. The next tree puts it in a group whose mean
    residual is 80. The learning rate is 0.1. What is the new prediction?""",
    working="500 + 0.1 * 80",
    unit="thousands of dollars",
    why="Each tree corrects a small part of the miss. That is why boosting needs many trees.",
    mistakes={
        "That adds the whole correction. Multiply it by the learning rate.": 580,
        "A positive residual means that the prediction was too low.": 492,
        "That is the correction. Add it to the old prediction.": 8,
    },
)

third.quick(
    "negative_score",
    "Quick question",
    ask="What is $p$ for a score of −2, to two decimal places? You can type `exp(...)`.",
    working="1 / (1 + np.exp(2))",
    unit="a probability",
    why="It is 1 − 0.88. The sigmoid is symmetric around a probability of a half.",
    mistakes={
        "That is for a score of +2. Here −s is +2.": 0.8808,
        "A probability is never negative. Put −2 into the formula.": -0.8808,
    },
)

third.line(
    "sure_and_wrong",
    "A confident mistake",
    Fields,
    ask="We say p = 0.9, and the answer is no. What is the log loss?",
    working="-np.log(1 - 0.9)",
    unit="the loss",
    hints=["Which probability did we give to the answer no?", "Take minus its logarithm."],
    why="That is over twenty times the loss for a yes.",
    mistakes={
        "That is the loss for a yes. We gave no a probability of 1 − p.": "-np.log(0.9)",
        "A loss is never negative. Put a minus sign in front.": "np.log(0.1)",
        "That is the squared error. Use the logarithm.": "0.9**2",
    },
)

third.quick(
    "strongest_pull",
    "Quick question",
    ask="Which of these houses pulls hardest on the intercept?",
    options={
        "A yes, with p = 0.95": "The model is already almost right about it. What is y − p?",
        "A no, with p = 0.8": RIGHT,
        "A yes, with p = 0.5": "Its residual is 0.5. Is another residual further from zero?",
        "A no, with p = 0.1": "For a no, y is 0. So this residual is only −0.1.",
    },
    why="Its residual is 0 − 0.8. The model learns most from its worst mistakes.",
)

third.quick(
    "always_no",
    "Predict",
    ask="About what accuracy will the baseline have? Look at the first output of this notebook.",
    options={
        "About 7%": "That is the share of houses with a yes. For which houses is it right?",
        "About 50%": "That would be true if yes and no were equally common. Are they?",
        "About 93%": RIGHT,
    },
    why="It is right for every house that did not sell for over a million, and most did not.",
)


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
        why="That is below the mean price. So `np.exp` alone is too low, and needs a correction.",
        mistakes={
            "That is the mean price. Take logarithms first, then the mean.": (a + b) / 2,
            "That is the mean logarithm. Now undo the logarithm.": math.log(a * b) / 2,
        },
    )


@logs.taught_in(first, "Reading log coefficients")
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


@bases.taught_in(second, "Bumps on the map")
def bump_height(draw: Draw) -> Fields:
    east, north = draw.pick([(3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 9)])
    width, distance = draw.whole(6, 30), math.hypot(east, north)
    return Fields(
        ask=f"""A bump's column holds exp(−distance / width). A house is {east} km east and {north}
        km north of the centre, and the width is {width} km. What does the column hold for this
        house, to two decimal places? You can type `exp(...)`.""",
        working=f"np.exp(-({east} ** 2 + {north} ** 2) ** 0.5 / {width})",
        unit="a number from 0 to 1",
        why="Find the straight distance with Pythagoras. The bump is 1 at its centre, then falls.",
        mistakes={
            "Use the straight distance, not east plus north.": math.exp(-(east + north) / width),
            "The minus sign is missing. A bump falls with distance.": math.exp(distance / width),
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
