"""The skills and quick questions of lesson 05."""

import numpy as np

from .. import load_housing
from .._support.inputs import Array
from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed

bank = Bank("05_gradient_descent", "Gradient descent")
first = bank.first
second = bank.part("05b_six_small_functions", "Six small functions")
third = bank.part("05c_learning_rate_and_scaling", "Learning rate and scaling")
fourth = bank.part("05d_mini_batches_and_momentum", "Mini-batches and momentum", optional=True)
tilts = first.skill("tilts", "Calculate a gradient", "A formula for the gradient")
steps = second.skill("stepping", "Take a step downhill", "Taking steps")
rates = third.skill("rates", "Choose a learning rate", "Choosing the learning rate")
scales = third.skill("scales", "Standardise, and convert back", "Standardise the input")


def two_houses() -> Fields:
    return Fields(
        x=np.array([1, 3]),
        y=np.array([300, 700]),
        cost=lambda x, y, m, c: np.mean((y - (m * x + c)) ** 2),
    )


def two_houses_and_gradients() -> Fields:
    def gradients(x: Array, y: Array, m: float, c: float) -> Array:
        e = y - (m * x + c)
        return -2 * np.array([np.mean(x * e), np.mean(e)])

    return Fields(two_x=np.array([1, 3]), two_y=np.array([300, 700]), gradients=gradients)


def capped_sales(count: int | None = None) -> Fields:
    sales = load_housing()[:count]
    x, y = sales["sqft_living"].to_numpy(), sales["price"].clip(upper=1_129_575).to_numpy()
    return Fields(x=x, y=y)


def standardised_line() -> Fields:
    names = capped_sales(30)
    x, y = names["x"], names["y"]
    return names | Fields(m_z=np.mean((x - x.mean()) / x.std() * y), c_z=y.mean())


def last_batch() -> Fields:
    names, random = capped_sales(), np.random.default_rng(0)
    batches = [random.integers(0, len(names["y"]), 32) for _ in range(4)]
    return names | Fields(rows=batches[-1])


first.line(
    "rate_at_400",
    "Measure a derivative",
    two_houses,
    ask="Estimate the derivative of the cost at m = 400, with c = 0. Use a change of 0.001.",
    working="(cost(x, y, 400.001, 0) - cost(x, y, 400, 0)) / 0.001",
    unit="cost for each unit of slope",
    within=0.6,
    hints=[
        "The old cost is `cost(x, y, 400, 0)`. The new cost has a slope of 400.001.",
        "Subtract the old cost from the new one. Put that in brackets, and divide by 0.001.",
    ],
    why="It is positive. So at 400, raising the slope makes the cost higher.",
    mistakes={
        "That is the change in the cost. Divide it by the change in the slope.": (
            "cost(x, y, 400.001, 0) - cost(x, y, 400, 0)"
        ),
        "The sign is wrong. Subtract the old cost from the new one.": (
            "(cost(x, y, 400, 0) - cost(x, y, 400.001, 0)) / 0.001"
        ),
        "Only one cost is divided. Put brackets around the difference.": (
            "cost(x, y, 400.001, 0) - cost(x, y, 400, 0) / 0.001"
        ),
        "That is the derivative at 100. Use 400.": "-1400",
    },
)

first.quick(
    "square_of_a_negative",
    "Quick question",
    ask="""A residual is −30. It rises by 0.1, to −29.9. Use the derivative to estimate the
    **change** in its square, with its sign.""",
    working="2 * -30 * 0.1",
    unit="the change in the square",
    within=0.05,
    why="The derivative is −60. The residual has moved towards zero, so its square falls.",
    mistakes={
        "The sign is wrong. The residual is negative, and so is 2e.": 6,
        "That is the derivative. Multiply it by the change in the residual.": -60,
        "The derivative is 2e. You left out the 2.": -3,
        "That is the new square. By how much did it change?": 894,
    },
)

first.quick(
    "two_links",
    "Quick question",
    ask="""Each kilometre from the city adds 4 minutes to the journey to work. Each extra minute
    **lowers** a house's price by 3 thousand dollars. At what rate does the price change with the
    distance? Give its sign too.""",
    working="4 * -3",
    unit="thousands of dollars for each kilometre",
    why="The two rates are 4 and −3. One link is negative, so the whole chain is negative.",
    mistakes={
        "The price falls, so the second rate is negative.": 12,
        "You added the rates. Along a chain, they multiply.": 1,
        "You divided. One kilometre is 4 minutes, and each of those lowers the price.": -0.75,
    },
)

first.quick(
    "intercept_chain",
    "Quick question",
    ask="""The larger house has x = 3 and a residual of 400. At what rate does its **loss** change
    with the intercept c? First ask how its residual changes when c rises by 1.""",
    working="-1 * 2 * 400",
    unit="loss for each unit of intercept",
    why="The first link is −1, and the second is still 800.",
    mistakes={
        "That is the rate for the slope. Raising c by 1 raises the prediction by only 1.": -2400,
        "The sign is wrong. A higher prediction makes the residual smaller.": 800,
        "The second link is 2e. You left out the 2.": -400,
        "That is the first link. Multiply it by the second.": -1,
    },
)

second.quick(
    "first_intercept",
    "Quick question",
    ask="In that same first step, what is the new **intercept**?",
    working="0 - 0.1 * (-2 / 2 * (300 + 700))",
    unit="thousands of dollars",
    why="The derivative is −1,000. We subtract 0.1 times that from 0.",
    mistakes={
        "That goes uphill. Subtract the learning rate times the derivative.": -100,
        "That is the derivative. Now use it to take the step.": -1000,
        "You used the residuals of the new slope. Both derivatives come from the old line.": 4,
        "The derivative has a 2, from the square.": 50,
        "The derivative is a mean. Divide by the 2 rows.": 200,
        "That is the new slope. The intercept's derivative has no x in it.": 240,
    },
)

second.line(
    "next_dm",
    "The next derivative",
    two_houses_and_gradients,
    ask="Find the derivative of the cost for the slope, at m = 206.4 and c = 87.2.",
    working="gradients(two_x, two_y, 206.4, 87.2)[0]",
    unit="cost for each unit of slope",
    hints=[
        "`gradients` takes the areas, the prices, the slope and the intercept.",
        "The areas are `two_x`, and the prices are `two_y`. Put `[0]` after the closing bracket.",
    ],
    why="It was −2,400 at the start. Now it is small and positive, so m will fall a little.",
    mistakes={
        "That is the derivative for the intercept. Python counts from 0.": (
            "gradients(two_x, two_y, 206.4, 87.2)[1]"
        ),
        "That is the derivative from the step before. Call `gradients` again.": "-64",
        "The slope comes before the intercept.": "gradients(two_x, two_y, 87.2, 206.4)[0]",
    },
)

second.quick(
    "rising_cost",
    "Predict",
    ask="The cost has risen a lot. What will the rule `old - new < 0.01` do?",
    options={
        "Stop, and report convergence": RIGHT,
        "Go on, because the change is large": "The change is large, but what is the sign of "
        "`old - new`? Is such a number below 0.01?",
        "Stop, and report a failure": "The rule has only one test, and it calls that test "
        "convergence. It never looks for a rise.",
    },
    why="`old - new` is negative, and every negative number is below 0.01.",
)

second.quick(
    "product_of_means",
    "Predict",
    ask="What will a descent with `my_gradients` do? Think about when both its results are zero.",
    options={
        "Stop at a wrong line": RIGHT,
        "Reach the best line, but later": "It stops as soon as the residuals average zero. Is the "
        "best line the only line where they do?",
        "Diverge": "Its steps still bring the mean residual towards zero. What are `dm` and `dc` "
        "when it gets there?",
    },
    why="Both results are zero for every line whose residuals average zero. Watch it below.",
)

third.line(
    "price_from_z",
    "A price from a standardised line",
    standardised_line,
    ask="Price a house of 3,000 square feet, with `m_z`, `c_z` and the areas `x`.",
    working="m_z * (3000 - x.mean()) / x.std() + c_z",
    unit="dollars",
    within=1,
    hints=[
        "Its standardised area is `(3000 - x.mean()) / x.std()`.",
        "Multiply that by `m_z`, and then add `c_z`.",
    ],
    why="A new house must be standardised with the same mean and spread as the training houses.",
    mistakes={
        "This line needs a standardised area, and not square feet.": "m_z * 3000 + c_z",
        "Subtract the mean area before you divide.": "m_z * 3000 / x.std() + c_z",
        "Only the mean is divided. Put brackets around the difference.": (
            "m_z * (3000 - x.mean() / x.std()) + c_z"
        ),
        "Now add the intercept, `c_z`.": "m_z * (3000 - x.mean()) / x.std()",
        "That is its standardised area. Now put it into the line.": "(3000 - x.mean()) / x.std()",
    },
)

third.quick(
    "half_of_scaling",
    "Predict",
    ask="What must we do to reach the best line in 30 steps?",
    options={
        "Only subtract the mean": "That was enough for the cyclic search. But one learning rate "
        "must suit both parameters, and the centred areas are still in the hundreds.",
        "Only divide by the spread": "That makes the numbers small. But they are all positive, so "
        "the valley is still diagonal.",
        "Both subtract and divide": RIGHT,
    },
    why="One half makes the valley straight, and the other makes it round. Try the switches.",
)

third.quick(
    "high_rate",
    "Predict",
    ask="What will a descent do with a learning rate of 0.9?",
    options={
        "Approach the bottom from one side": "Calculate 1 − 2 × 0.9. What does a negative number "
        "do to the sign of the gap?",
        "Jump from side to side, and converge": RIGHT,
        "Jump from side to side, further each time": "Each step multiplies the gap by −0.8. Does "
        "that make it longer or shorter?",
    },
    why="The gap is multiplied by −0.8. So it changes sign, and becomes shorter.",
)

third.quick(
    "better_start",
    "Predict",
    ask="""A rate of 0.2 was good on the round bowl. Here the mean of x² is 4.6, so our formula
    gives a limit of 1 / 4.6 = 0.217. But that formula held c fixed. With c moving too, the exact
    limit is 0.183. What will a rate of 0.2 do?""",
    options={
        "Converge, but only if it starts near the star": "Each step multiplies the gap by the "
        "same number, however small the gap is. What happens to a small gap after many steps?",
        "Diverge, even from near the star": RIGHT,
        "Converge, as it did before": "The limit was 1 before. Is 0.2 still below the limit?",
    },
    why="Above the limit, even a tiny gap across the valley grows at every step.",
)

fourth.line(
    "batch_mean",
    "The mean of a batch",
    last_batch,
    ask="Find the mean price of the batch whose row numbers are in `rows`.",
    working="y[rows].mean()",
    unit="dollars",
    within=1,
    hints=["The prices are in `y`.", "`y[rows]` picks the batch. Then take its mean."],
    why="Thirty-two rows give a rough estimate of the mean of all 21,613.",
    mistakes={
        "That is the mean of all the prices. Pick the batch first.": "y.mean()",
        "That is the mean of the row numbers. Use them to pick from `y`.": "rows.mean()",
        "That is the batch's mean area. The prices are in `y`.": "x[rows].mean()",
    },
)

fourth.quick(
    "steps_in_an_epoch",
    "Quick question",
    ask="A table has 20,000 rows, and each batch has 50. How many steps are there in 3 epochs?",
    working="3 * 20_000 / 50",
    unit="steps",
    why="With all the rows in each step, the same work would give only 3 steps.",
    mistakes={
        "That is one epoch. There are three.": 400,
        "That is the number of rows that we read. Each step reads 50 of them.": 60_000,
        "An epoch is a pass through all the rows, and not one batch.": 150,
        "There is one step for each batch, and not for each epoch.": 3,
    },
)

fourth.quick(
    "batch_of_one",
    "Predict",
    ask="What will the descent do with only one sale in each batch?",
    options={
        "Move away from the star": "One step may go the wrong way. But on average, the rows give "
        "the true gradient.",
        "Reach the star, and then stay there": "At the star, the mean over all rows is zero. Is "
        "the gradient of one sale zero there?",
        "Keep moving around the star": RIGHT,
    },
    why="The best line still misses each single sale, so each sale pushes it away.",
)

fourth.quick(
    "third_step",
    "Quick question",
    ask="How long is the third step?",
    working="0.9 * 19 + 10",
    unit="the change in the parameter",
    why="The steps grow: 10, 19, 27.1. Each keeps 90% of the one before, and adds 10.",
    mistakes={
        "Keep only 90% of the step before.": 29,
        "The steps do not grow by the same amount. Take 90% of 19, and add 10.": 28,
        "That is the part that is kept. The derivative adds another push.": 17.1,
        "That is the total of three steps. Give only the third.": 56.1,
    },
)


@tilts.template
def slope_derivative(draw: Draw) -> Fields:
    x, e = sorted(draw.wholes(2, 1, 6)), draw.wholes(2, -20, 40, 5)
    total = x[0] * e[0] + x[1] * e[1]
    return Fields(
        ask=f"""Two rows have x = {listed(*x)}. Their residuals (actual minus predicted) are
        {listed(*e)}. What is ∂J/∂m, the rate at which the cost (the MSE) changes with the
        **slope**?""",
        working=f"-2 * ({x[0]} * {e[0]} + {x[1]} * {e[1]}) / 2",
        unit="cost for each unit of slope",
        why="It is −2 times the mean of x × residual.",
        mistakes={
            "The sign is wrong. Raising the slope by 1 lowers each residual by its x.": total,
            "That is for the intercept. For the slope, multiply each residual by its x.": -sum(e),
            "Take the mean over the rows, not the sum.": -2 * total,
            "The 2 is missing. It comes from the derivative of a square.": -total / 2,
        },
    )


@tilts.taught_in(first, "Which way is down?")
def nudge(draw: Draw) -> Fields:
    m, cost, rate = draw.whole(2, 9), draw.whole(200, 900, 10), draw.whole(-300, 300, 10)
    return Fields(
        ask=f"""At a slope of {m}, the cost is {cost}. At a slope of {m + 0.1}, the cost is
        {cost + rate // 10}. Estimate the derivative of the cost from this, with its sign.""",
        working=f"({cost + rate // 10} - {cost}) / 0.1",
        unit="cost for each unit of slope",
        why="Divide the change in the cost by the change in the slope.",
        mistakes={
            "That is the change in the cost. Divide it by the change in the slope.": rate / 10,
            "The sign is wrong. Subtract the old cost from the new one.": -rate,
        },
    )


@steps.template
def next_slope(draw: Draw) -> Fields:
    m, rate = draw.whole(20, 200, 10), draw.pick([0.01, 0.02, 0.05, 0.1])
    derivative = draw.whole(-900, 900, 100)
    return Fields(
        ask=f"""The slope m is {m}, and the derivative of the cost, ∂J/∂m, is {listed(derivative)}.
        The learning rate is {rate}. What is the slope after one step?""",
        working=f"{m} - {rate} * ({derivative})",
        unit="the new slope",
        why="Subtract the learning rate times the derivative. That moves downhill.",
        mistakes={
            "That goes uphill. Move against the derivative.": m + rate * derivative,
            "Multiply the derivative by the learning rate first.": m - derivative,
            "That is the change. Add it to the old slope.": -rate * derivative,
        },
    )


@steps.template
def next_move(draw: Draw) -> Fields:
    case, best, m = draw.whole(0, 2), draw.whole(120, 180, 10), np.linspace(0, 300, 61)
    at = best + [-1, 1, 0][case] * draw.whole(60, 110, 10)
    seen = ["left of the lowest point", "right of the lowest point", "at the lowest point"]
    return Fields(
        ask="Gradient descent is at the marked point. What does its next step do to m?",
        picture=Picture(
            "The model's slope, m",
            "Cost",
            f"A U-shaped curve. The marked point is {seen[case]}.",
            lines={"": (m, 400 + 0.05 * (m - best) ** 2)},
            points={"Now": (at, 400 + 0.05 * (at - best) ** 2)},
        ),
        options={
            "It increases m": "A step increases m where the curve falls to the right. There the "
            "derivative is negative.",
            "It decreases m": "A step decreases m where the curve rises to the right. There the "
            "derivative is positive.",
            "It leaves m the same": "A step leaves m the same where the curve is level. There the "
            "derivative is zero.",
        },
        right=case,
    )


@rates.template
def read_history(draw: Draw) -> Fields:
    case, step = draw.whole(0, 2), np.arange(31)
    rate = draw.whole(*[(20, 40), (1500, 3000), (10_100, 10_200)][case]) / 10_000
    cost = 50 + draw.whole(400, 900, 50) * (1 - 2 * rate) ** (2 * step)
    seen = ["falls a little, almost straight", "drops fast, and then is level", "keeps rising"]
    return Fields(
        ask="This is the cost at each step of a descent. What should we do to the learning rate?",
        picture=Picture("Step", "Cost", f"The cost {seen[case]}.", lines={"": (step, cost)}),
        options={
            "Make it larger": "A rate is too small when the cost is still falling slowly at the "
            "end.",
            "Leave it alone": "A rate is good when the cost falls quickly and then stays level.",
            "Make it smaller": "A rate is too large when the cost rises. Each step jumps too far.",
        },
        right=case,
    )


@rates.template
def gap_left(draw: Draw) -> Fields:
    gap, rate = draw.whole(100, 900, 100), draw.pick([0.05, 0.1, 0.2, 0.3, 0.4])
    return Fields(
        ask=f"""The input is standardised, so each step multiplies the error in the slope by
        (1 − 2 × learning rate). The slope is now {gap} too high, and the learning rate is {rate}.
        By how much is it too high after **two** steps?""",
        working=f"{gap} * (1 - 2 * {rate}) ** 2",
        unit="the error in the slope",
        why="Each step leaves the same share of the error, so the steps get smaller.",
        mistakes={
            "That is after one step. Take another.": gap * (1 - 2 * rate),
            "The second step is smaller than the first. Multiply again.": gap * (1 - 4 * rate),
            "The learning rate must be multiplied by 2.": gap * (1 - rate) ** 2,
        },
    )


@scales.template
def z_score(draw: Draw) -> Fields:
    mean, spread = draw.whole(1800, 2400, 100), draw.pick([400, 500, 800])
    area = draw.whole(900, 3600, 100)
    return Fields(
        ask=f"""Areas have a mean of {mean:,} square feet, and a standard deviation of {spread}.
        What is the standardised value of {area:,} square feet, to two decimal places?""",
        working=f"({area} - {mean}) / {spread}",
        unit="standard deviations",
        why="Subtract the mean, and then divide by the standard deviation.",
        mistakes={
            "That is centred. Now divide by the standard deviation.": area - mean,
            "Subtract the mean before you divide.": area / spread,
            "The sign is wrong. Take the area minus the mean.": (mean - area) / spread,
        },
    )


@scales.template
def slope_in_dollars(draw: Draw) -> Fields:
    m, spread = draw.whole(150, 350, 5), draw.whole(500, 900, 100)
    mean = draw.whole(1800, 2400, 100)
    return Fields(
        ask=f"""Areas have a mean of {mean:,} square feet, and a standard deviation of {spread}. We
        standardise them, and fit a line. Its slope is {m * spread:,} dollars. What is the slope for
        one **square foot**?""",
        working=f"{m * spread} / {spread}",
        unit="dollars for each square foot",
        within=0.5,
        why="The fitted slope is for one standard deviation, which is many square feet.",
        mistakes={
            "Divide by the standard deviation. One square foot is worth less.": m * spread**2,
            "The mean changes only the intercept. Use the standard deviation.": m * spread / mean,
        },
    )
