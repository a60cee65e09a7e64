"""The skills of lesson 05."""

import numpy as np

from ..checker import Bank, Draw, Fields, Picture, listed

bank = Bank("05_gradient_descent", "Gradient descent")
first = bank.first
tilts = first.skill("tilts", "Work out a gradient", "A formula for the tilt")
steps = first.skill("stepping", "Take a step downhill", "Taking steps")
rates = first.skill("rates", "Choose a learning rate", "Choosing the learning rate")
scales = first.skill("scales", "Standardise, and convert back", "Standardise the input")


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


@tilts.template
def nudge(draw: Draw) -> Fields:
    m, cost, rate = draw.whole(2, 9), draw.whole(200, 900, 10), draw.whole(-300, 300, 10)
    return Fields(
        ask=f"""At a slope of {m}, the cost is {cost}. At a slope of {m + 0.1}, the cost is
        {cost + rate // 10}. Estimate the derivative of the cost from this nudge, with its sign.""",
        working=f"({cost + rate // 10} - {cost}) / 0.1",
        unit="cost for each unit of slope",
        why="Divide the change in the cost by the size of the nudge.",
        mistakes={
            "That is the change in the cost. Divide it by the nudge.": rate / 10,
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
