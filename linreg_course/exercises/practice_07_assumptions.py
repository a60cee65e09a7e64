"""The skills of lesson 07."""

import math
from statistics import NormalDist

import numpy as np

from ..checker import Bank, Draw, Fields, Picture, listed, usd

bank = Bank("07_assumptions", "Assumptions")
first = bank.first
bends = first.skill("bends", "Spot and fix a bend or a cone", "1. Linearity")
bells = first.skill("bells", "Check for normal errors", "3. Normal errors")
runs = first.skill("runs", "Check for independent errors", "4. Independent errors")
steering = first.skill("steering", "Find rows that steer a fit", "Rows that steer the fit")


@bends.template
def bend_or_cone(draw: Draw) -> Fields:
    case, x, noise = draw.whole(0, 3), draw.uniform(160, -1, 1), draw.normal(160)
    bend, cone = case in (1, 3), case in (2, 3)
    left, right = noise[x < -1 / 3].std(), noise[x > 1 / 3].std()
    tilt = np.corrcoef(x, noise**2)[0, 1]
    draw.require(0.85 < left / right < 1.15 and abs(tilt) < 0.1)  # luck must not make a cone
    errors = noise * (1.5 + 1.4 * x if cone else 1) + bend * draw.pick([-8, 8]) * x * x
    middle = "follow a curve" if bend else "stay around zero"
    width = "spread out more and more" if cone else "keep the same spread"
    return Fields(
        ask="These are the residuals of a straight line. Which faults can you see?",
        picture=Picture(
            "Fitted price ($)",
            "Residual ($)",
            f"From left to right, the dots {middle}, and {width}.",
            dots=(500e3 + 300e3 * x, 20e3 * (errors - np.polyval(np.polyfit(x, errors, 1), x))),
            zero=True,
        ),
        options={
            "No bend and no cone": "With neither fault, the dots form a level band of one width.",
            "A bend, but no cone": "With only a bend, the band curves, but keeps its width.",
            "A cone, but no bend": "With only a cone, the band gets wider, but stays around zero.",
            "A bend and a cone": "With both faults, the band curves and also gets wider.",
        },
        right=case,
    )


@bends.template
def back_from_logs(draw: Draw) -> Fields:
    b, price = draw.whole(20, 60, 5) / 100, draw.whole(200_000, 800_000, 50_000)
    return Fields(
        ask=f"""A model predicts the natural logarithm of the price. The coefficient of `grade` is
        {b}. The model prices one house at {usd(price)}. A second house is one grade higher, and the
        same in all else. What is its predicted price, to the nearest thousand? You can type
        `exp(...)`.""",
        working=f"{price} * np.exp({b})",
        unit="dollars",
        within=2000,
        why="""Adding b to the logarithm multiplies the price by exp(b). So the logarithm changes
        what a coefficient means: it now gives a ratio, and not a number of dollars.""",
        mistakes={
            "Multiplying by 1 + b works only for a tiny b. Use exp(b).": price * (1 + b),
            "That is the increase. Give the whole new price.": price * (math.exp(b) - 1),
            "The coefficient is added to the logarithm, not to the dollars.": price + b,
        },
    )


@bells.template
def read_qq(draw: Draw) -> Fields:
    case, z = draw.whole(0, 3), draw.normal(200)
    shapes = [z, z + 0.3 * z * z, z - 0.3 * z * z, z + 0.45 * z * z * z]
    shown = np.sort((shapes[case] - shapes[case].mean()) / shapes[case].std())
    normal = np.array([NormalDist().inv_cdf((i + 0.5) / 200) for i in range(200)])
    draw.require(np.abs(np.sort(z) - normal).max() < 0.3)  # luck must not make a second shape
    draw.require(abs(np.mean((z - z.mean()) ** 3)) < 0.2)
    seen = ["follow the line", "are above the line at both ends", "are below the line at both ends"]
    seen += ["are below the line at the left end, and above it at the right end"]
    return Fields(
        ask="This is a Q-Q plot of some residuals. What shape do they have?",
        picture=Picture(
            "Value on a normal curve",
            "Standardised residual",
            f"The dots {seen[case]}.",
            dots=(normal, shown),
            lines={"Normal": ([-3, 3], [-3, 3])},
        ),
        options={
            "Close to a normal curve": f"If the residuals are normal, the dots {seen[0]}.",
            "A long tail on the right": f"If only the right tail is long, the dots {seen[1]}.",
            "A long tail on the left": f"If only the left tail is long, the dots {seen[2]}.",
            "Long tails on both sides": f"If both tails are long, the dots {seen[3]}.",
        },
        right=case,
    )


@bells.template
def jb_statistic(draw: Draw) -> Fields:
    n, skew, kurtosis = draw.whole(120, 960, 120), draw.whole(2, 9) / 10, draw.whole(2, 6)
    return Fields(
        ask=f"""{n} residuals have a skewness S of {skew}, and an excess kurtosis K of {kurtosis}.
        The Jarque-Bera statistic is n × (S²/6 + K²/24). What is it here, to the nearest whole
        number?""",
        working=f"{n} * ({skew} ** 2 / 6 + {kurtosis} ** 2 / 24)",
        unit="a number with no unit",
        within=0.6,
        why="It grows with n. So with many rows, the test rejects even a small fault.",
        mistakes={
            "Multiply by n, the number of residuals.": skew**2 / 6 + kurtosis**2 / 24,
            "Square S and K first.": n * (skew / 6 + kurtosis / 24),
        },
    )


@runs.template
def dw_of_four(draw: Draw) -> Fields:
    e = np.array([draw.whole(-4, 4) for _ in range(4)])
    draw.require(e.sum() == 0 and e.any())
    steps = np.diff(e)
    return Fields(
        ask=f"""In order of time, four residuals are {listed(*e)}. What is the Durbin-Watson
        statistic, to two decimal places?""",
        working=f"{steps @ steps} / {e @ e}",
        unit="a number from 0 to 4",
        why=f"""The steps between neighbours are {listed(*steps)}. Divide the sum of their squares
        by the sum of the squared residuals.""",
        mistakes={
            "The ratio is upside down. The steps go on top.": e @ e / (steps @ steps),
            "That is the top. Divide it by the sum of the squared residuals.": steps @ steps,
            "Square each step before you add them.": np.abs(steps).sum() / (e @ e),
        },
    )


@runs.template
def dw_by_eye(draw: Draw) -> Fields:
    case, e = draw.whole(0, 2), draw.normal(100)
    r = [0.9, 0, -0.9][case]
    for i in range(1, 100):
        e[i] += r * e[i - 1]
    e -= e.mean()
    draw.require(abs(e[1:] @ e[:-1] / (e @ e) - r) < 0.08)
    seen = ["a rising band", "a cloud with no direction", "a falling band"]
    return Fields(
        ask="This is a lag plot of residuals in order of time. What is the Durbin-Watson value?",
        picture=Picture(
            "The residual before",
            "This residual",
            f"The dots form {seen[case]}.",
            dots=(e[:-1], e[1:]),
            zero=True,
        ),
        options={
            "Near 0": f"Near 0, each residual is like the one before. That makes {seen[0]}.",
            "Near 2": f"Near 2, a residual says nothing about the next. That makes {seen[1]}.",
            "Near 4": f"Near 4, the residuals keep changing sign. That makes {seen[2]}.",
        },
        right=case,
    )


@steering.template
def last_leverage(draw: Draw) -> Fields:
    x = np.array(draw.wholes(4, 1, 16))
    draw.require(x.sum() % 4 == 0)
    dx = x - x.sum() // 4
    return Fields(
        ask=f"""Four rows have x = {listed(*x)}. Their mean is {x.sum() // 4}, and their squared
        deviations add up to {dx @ dx}. What is the leverage of the last row, to three decimal
        places?""",
        working=f"1 / 4 + ({dx[3]}) ** 2 / {dx @ dx}",
        unit="a number from 0 to 1",
        within=0.002,
        why="Leverage is 1/n, plus the row's share of the squared deviations. It does not use y.",
        mistakes={
            "Add 1/n. Every row has at least that much leverage.": dx[3] ** 2 / (dx @ dx),
            "Square the row's deviation.": 0.25 + dx[3] / (dx @ dx),
            "Use the row's distance from the mean, not x itself.": 0.25 + x[3] ** 2 / (dx @ dx),
        },
    )


@steering.template
def most_influence(draw: Draw) -> Fields:
    x, side, names = draw.uniform(30, 1, 7), draw.pick([-1, 1]), draw.shuffled("ABC")
    places = [(13, 23 + 11 * side), (4, 14 - 9 * side), (-2, 8)]
    points = dict(sorted(zip(names, places, strict=True)))
    where = ["far out in x, and off the trend", "central in x, and off the trend"]
    where += ["far out in x, and on the trend"]
    return Fields(
        ask="We fit a line to all these points. Which one has the largest Cook's distance?",
        picture=Picture(
            "x",
            "y",
            " ".join(sorted(f"{n} is {w}." for n, w in zip(names, where, strict=True))),
            dots=(x, 10 + x + 0.6 * draw.normal(30)),
            points=points,
        ),
        options={
            f"Point {names[0]}": "It is far out in x, and far from the trend of the other points. "
            "So it has both leverage and a miss.",
            f"Point {names[1]}": "It has a large miss, but little leverage: its x is ordinary.",
            f"Point {names[2]}": "It has leverage, but it agrees with the trend of the others.",
        },
        right=0,
    )
