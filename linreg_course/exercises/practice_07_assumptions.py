"""The skills and quick questions of lesson 07."""

import math
from statistics import NormalDist

import numpy as np
import pandas as pd

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed, usd

bank = Bank("07_assumptions", "Assumptions")
first = bank.first
second = bank.part("07b_bends_and_logarithms", "Bends and logarithms")
third = bank.part("07c_unequal_spread", "Unequal spread")
fourth = bank.part("07d_normal_and_independent_errors", "Normal and independent errors")
fifth = bank.part("07e_which_problems_matter", "Which problems matter?")
luck = first.skill("luck", "Allow for luck in an estimate", "A 95% interval")
bends = third.skill("bends", "Find and fix a bend or a cone", "A pipe or a cone")
bells = fourth.skill("bells", "Check for normal errors", "Normal errors")
runs = fourth.skill("runs", "Check for independent errors", "Independent errors")
steering = fifth.skill("steering", "Find rows with a large influence", "Leverage")


def first_sample() -> Fields:
    random = np.random.default_rng(8)
    area, error = random.uniform(1000, 4000, 50), random.normal(0, 100_000, 50)
    return Fields(one=lc.fit_ols(area, 400_000 + 200 * area + error))


def house_models() -> Fields:
    train, _ = lc.split(lc.load_housing(), by="id")
    columns = ["sqft_living", "bedrooms", "bathrooms", "grade"]
    columns += ["waterfront", "view", "yr_built", "lat"]
    with_log_area = train[columns].assign(sqft_living=np.log(train["sqft_living"]))
    return Fields(
        lc=lc,
        columns=columns,
        houses=lc.fit_ols(train[columns], train["price"]),
        b=lc.fit_ols(with_log_area, np.log(train["price"])).params,
        others=train[train["bedrooms"] != 33],
    )


def co2_models() -> Fields:
    air = lc.load_co2().dropna()
    years = (air["date"] - air["date"].min()).dt.days / 365.25
    months = pd.get_dummies(air["date"].dt.month, drop_first=True)
    return Fields(
        lc=lc,
        trend=lc.fit_ols(years, air["co2"]),
        seasonal=lc.fit_ols(months.assign(years=years, square=years**2), air["co2"]),
    )


first.quick(
    "four_times_the_sales",
    "Predict",
    ask="With 50 sales, the standard error is about 16. About what will it be with 200 sales?",
    options={
        "About 8": RIGHT,
        "About 4": "That divides by 4. But the formula has the square root of n.",
        "About 16": "The misses stay the same size. But more rows make the slope more certain.",
        "About 32": "n is at the bottom of the fraction. What does a larger n do?",
    },
    why="Four times the rows divides it by √4, which is 2.",
)

first.line(
    "upper_end",
    "One end of an interval",
    first_sample,
    ask="Find the upper end of the 95% interval for the slope of the fit `one`.",
    working='one.params["x"] + 2 * one.stderr["x"]',
    unit="dollars a square foot",
    within=0.8,
    hints=[
        'The slope is `one.params["x"]`, and its standard error is `one.stderr["x"]`.',
        "Add two standard errors to the slope.",
    ],
    why="We needed only this one sample, and we did not need to know the truth.",
    mistakes={
        "That adds one standard error. A 95% interval needs two.": (
            'one.params["x"] + one.stderr["x"]'
        ),
        "That is the lower end. Add the two standard errors.": (
            'one.params["x"] - 2 * one.stderr["x"]'
        ),
        "That is the distance from the middle to the end. Add the slope.": '2 * one.stderr["x"]',
    },
)

first.quick(
    "wide_interval",
    "Quick question",
    ask="""In a small study, the coefficient of a garage is \\$20,000, with a standard error of
    \\$15,000. What can we say about the true coefficient?""",
    options={
        "It could be zero, or it could be large.": RIGHT,
        "It is zero, because the result is not significant.": "Find the interval. Is zero the "
        "only value in it?",
        "It is between \\$5,000 and \\$35,000.": "That is one standard error on each side. Such a "
        "range misses the truth about one time in three.",
        "It is clearly above zero.": "How many standard errors from zero is the estimate? Luck "
        "often does that much.",
    },
    why="The interval goes from −\\$10,000 to \\$50,000. We need more sales to say more.",
)

first.quick(
    "best_of_twenty",
    "Predict",
    ask="""We keep the column with the strongest correlation, and fit a line on it. How often will
    its 95% interval contain the true slope, which is 0?""",
    options={
        "Less than half of the time": RIGHT,
        "About 95% of the time, as usual": "That is true for a column chosen before we look. But "
        "each of the 20 has a 5% chance to miss, and we pick the most extreme.",
        "Always, because it is noise": "Even one noise column misses 5% of the time, by luck.",
    },
    why="""The best column's interval contains 0 only if about all 20 do. The chance of that is 0.95
    to the power of 20, which is 36%.""",
)

second.quick(
    "read_the_u",
    "Quick question",
    ask="The residuals of our houses make a U. For which houses are the predictions **too low**?",
    options={
        "Those at both ends": RIGHT,
        "Those in the middle": "There the mean residual is below zero. Actual minus predicted is "
        "negative, so those predictions are too high.",
        "Only those on the right": "Look at the left end too. Can a negative prediction be too "
        "high?",
    },
    why="At both ends the residuals are positive, so the houses sold for more than we predicted.",
)

second.quick(
    "which_is_linear",
    "Quick question",
    ask="Which of these models can linear regression **not** fit, even with new columns?",
    options={
        "$b_0 + 1 / (x + b_1)$": RIGHT,
        "$b_0 + b_1 / x$": "Make a column that holds 1/x. Then the coefficient only multiplies it.",
        "$b_0 + b_1 x + b_2 x^3$": "Use two columns, x and its cube. Each coefficient multiplies "
        "one of them.",
    },
    why="We cannot calculate that column until we know $b_1$. In the others, we can.",
)

second.quick(
    "log_of_eight_times",
    "Quick question",
    ask="""The logarithm of one price is 12. Another house costs 8 times as much. What is the
    logarithm of its price? Remember that doubling adds 0.69.""",
    working="12 + 3 * 0.69",
    unit="a number, to two decimal places",
    within=0.04,
    why="8 is 2 × 2 × 2. Three doublings add 0.69 three times.",
    mistakes={
        "When a price is multiplied, we add to its logarithm. We do not multiply it.": 96,
        "That is eight doublings. How many doublings make 8 times?": 17.52,
        "Four doublings make 16 times. How many make 8 times?": 14.76,
        "That is the step. Add it to the first logarithm.": 2.07,
    },
)

second.line(
    "view_multiplier",
    "What a view is worth",
    house_models,
    ask="By what number does the log model multiply the price, when `view` goes from 0 to 4?",
    working='np.exp(4 * b["view"])',
    unit="a number above 1",
    within=0.006,
    hints=[
        'Each step adds `b["view"]` to the log price. How much do four steps add?',
        "Give that total to `np.exp`.",
    ],
    why="We add the steps in logarithms, and use `np.exp` once, at the end.",
    mistakes={
        "That is for one step. There are four.": 'np.exp(b["view"])',
        "That is the change in the log price. Turn it back with `np.exp`.": '4 * b["view"]',
        "Multiply by 4 inside the brackets of `np.exp`.": '4 * np.exp(b["view"])',
        "Percentages do not simply add up. Use `np.exp`.": '1 + 4 * b["view"]',
    },
)

third.quick(
    "harm_of_a_cone",
    "Predict",
    ask="""The errors still average zero, but they are largest for the largest houses. What will go
    wrong, over many samples?""",
    options={
        "The intervals will miss 200 too often.": RIGHT,
        "The slopes will be above 200 on average.": "A large error is as likely to pull the line "
        "down as to pull it up.",
        "Nothing, because the errors average zero.": "That keeps the slope right on average. But "
        "the formula for its standard error uses one RMSE for every row.",
    },
    why="The slope changes more between samples than the usual formula expects.",
)

third.line(
    "robust_over_usual",
    "Two standard errors",
    house_models,
    ask="In `houses`, how many times larger is the robust standard error of area than the usual?",
    working='houses.robust_stderr["sqft_living"] / houses.stderr["sqft_living"]',
    unit="a ratio",
    within=0.05,
    hints=[
        'The usual one is `houses.stderr["sqft_living"]`.',
        "Find the other one in `houses.robust_stderr`, and divide it by the usual one.",
    ],
    why="For our real houses, the usual interval has only about a third of the robust one's width.",
    mistakes={
        "The ratio is upside down. Put the robust one on top.": (
            'houses.stderr["sqft_living"] / houses.robust_stderr["sqft_living"]'
        ),
        "That is the difference. Divide one by the other.": (
            'houses.robust_stderr["sqft_living"] - houses.stderr["sqft_living"]'
        ),
        "That is the robust one. Now divide by the usual one.": (
            'houses.robust_stderr["sqft_living"]'
        ),
    },
)

third.quick(
    "transform_the_area",
    "Predict",
    ask="""Price on area has a bend and a cone. What can we remove, if we transform only the
    **area**?""",
    options={
        "The bend, but not the cone": RIGHT,
        "The cone, but not the bend": "Houses with the same area move together. Do their prices "
        "come any closer to each other?",
        "Both of them": "A transform of the area moves dots sideways. The cone is about how far "
        "they spread up and down.",
    },
    why="Moving dots sideways can straighten a curve. It cannot change their vertical spread.",
)

third.quick(
    "total_of_the_sales",
    "Quick question",
    ask="""A city takes 1% of each sale price as tax. It wants to know how much more tax, on
    average, comes from a house with a view. Its dollar model has a cone, and no bend. What should
    it use?""",
    options={
        "Dollars, with robust standard errors": RIGHT,
        "Dollars, with the usual standard errors": "The coefficient answers the right question. "
        "But what does the cone do to its interval?",
        "Log price, to remove the cone": "That compares geometric means. The total tax depends on "
        "the ordinary mean.",
    },
    why="The question is about a mean in dollars. So keep the model, and correct its interval.",
)

fourth.quick(
    "short_tails",
    "Quick question",
    ask="""In another Q-Q plot, the last dot on the right is at 3 across and 1.5 up. What does that
    say about the largest residual?""",
    options={
        "It is smaller than a normal curve would give.": RIGHT,
        "It is larger than a normal curve would give.": "Then the dot would be above the "
        "diagonal. Which axis shows the real residual?",
        "It is negative, because it is below the line.": "The line is the diagonal, and not zero. "
        "The residual is 1.5 standard deviations above the mean.",
    },
    why="We expected 3 standard deviations, and found only 1.5. So the right tail is short.",
)

fourth.quick(
    "skew_and_rows",
    "Predict",
    ask="With skewed errors, when will the interval contain the truth about 95% of the time?",
    options={
        "With 1,000 rows, but not with 10": RIGHT,
        "With 10 rows, but not with 1,000": "A sample of 10 often has no value from the long "
        "tail. What does that do to its mean, and to its standard deviation?",
        "With neither number of rows": "The interval is for a mean. What shape does a total of "
        "many pieces of luck have?",
    },
    why="A mean adds up many errors, and such a total is close to normal.",
)

fourth.quick(
    "up_and_down_d",
    "Quick question",
    ask="Now put the same residuals in the order $1, -1, 1, -1, 1, -1$. What is $d$?",
    working="5 * 2**2 / 6",
    unit="a number, to two decimal places",
    within=0.04,
    why="There are five steps of size 2. Their squares add up to 20, and the bottom is still 6.",
    mistakes={
        "Six residuals have only five steps between them.": 4,
        "Each step has a size of 2. Square it.": 10 / 6,
        "That is the top. Divide it by the sum of the squared residuals.": 20,
        "From 1 to −1 is a step of size 2, and not 1.": 5 / 6,
    },
)

fourth.line(
    "seasonal_d",
    "Independent now?",
    co2_models,
    ask="Find the Durbin-Watson statistic of the fit `seasonal`.",
    working="lc.durbin_watson(seasonal.residuals).statistic",
    unit="a number from 0 to 4",
    hints=[
        "`lc.durbin_watson` takes the residuals of a fit.",
        "Give it `seasonal.residuals`, and write `.statistic` after the closing bracket.",
    ],
    why="That is better than 0.03, but far from 2. Lesson 13g has methods for what remains.",
    mistakes={
        "That is for the straight line. Use `seasonal`.": (
            "lc.durbin_watson(trend.residuals).statistic"
        ),
        "That is the autocorrelation. Use `.statistic`.": (
            "lc.durbin_watson(seasonal.residuals).autocorrelation"
        ),
        "That is the p-value, or you tested the fitted values. Find d for the residuals.": "0",
    },
)

fifth.quick(
    "damage_or_rows",
    "Predict",
    ask="Which will a test reject here: 20% damage in 300 rows, or 60% damage in 15 rows?",
    options={
        "Only the small damage, in many rows": RIGHT,
        "Only the large damage, in few rows": "A test asks whether luck could make the pattern. "
        "How much can luck do with 15 rows?",
        "Both, because both are damaged": "A test does not know the truth. It can miss real "
        "damage, when the rows give too little evidence.",
    },
    why="A p-value depends on the number of rows, as well as on the size of the problem.",
)

fifth.quick(
    "far_point_residual",
    "Quick question",
    ask="""Look at table IV. We move the far dot down by 5, and fit the line again. What will that
    dot's residual be?""",
    options={
        "Still zero": RIGHT,
        "About −5": "That is true if the line stays where it is. But we fit it again.",
        "About −2.5": "The line can turn around the other dots, because they all have the same x. "
        "Does anything stop it halfway?",
    },
    why="The line follows that dot all the way. So its residual can never warn us about it.",
)

fifth.quick(
    "middle_or_far",
    "Predict",
    ask="""Put the point 10 away from the dashed line: first in the middle of the others, and then
    at the far right. Where will its residual be larger? And its Cook's distance?""",
    options={
        "Residual: middle. Cook's distance: far right.": RIGHT,
        "Residual: far right. Cook's distance: far right.": "The residual is measured from the "
        "new line. How closely does that line follow a far point?",
        "Residual: middle. Cook's distance: middle.": "Cook's distance also needs leverage. Where "
        "is the point's x unusual?",
    },
    why="At the far right, the point pulls the line to itself. That makes its own residual small.",
)

fifth.line(
    "without_that_house",
    "With it and without it",
    house_models,
    ask="Fit the dollar model on the table `others`. What is the coefficient of `bedrooms`?",
    working='lc.fit_ols(others[columns], others["price"]).params["bedrooms"]',
    unit="dollars",
    within=1,
    hints=[
        "Find the line that made `houses`, in the first cell. Use `others` in place of `train`.",
        'Add `.params["bedrooms"]` to the new fit.',
    ],
    why="One wrong value, among 15,134 rows, had moved this coefficient by thousands of dollars.",
    mistakes={
        "That fit still has the house. Fit again, on `others`.": 'houses.params["bedrooms"]',
        "That model has only the bedrooms. Use all eight `columns`.": (
            'lc.fit_ols(others["bedrooms"], others["price"]).params["bedrooms"]'
        ),
    },
)


@luck.template
def two_errors_below(draw: Draw) -> Fields:
    slope, error = draw.whole(150, 350, 5), draw.whole(6, 40, 2)
    return Fields(
        ask=f"""A slope is {usd(slope)} a square foot, with a standard error of {usd(error)}. What
        is the **lower** end of its 95% interval? Use the simple rule, with a whole number of
        standard errors.""",
        working=f"{slope} - 2 * {error}",
        unit="dollars a square foot",
        why="A 95% interval goes about two standard errors to each side of the estimate.",
        mistakes={
            "That is one standard error below. A 95% interval needs two.": slope - error,
            "That is the upper end.": slope + 2 * error,
            "That is the distance from the middle to the end. Subtract it.": 2 * error,
        },
    )


@luck.taught_in(first, "Could it be luck? The p-value")
def share_by_luck(draw: Draw) -> Fields:
    slope, (above, below) = draw.whole(10, 40), draw.wholes(2, 40, 160, 10)
    draw.require(abs(above - below) <= 30)
    return Fields(
        ask=f"""Our slope is {slope}. We simulate 1,000 samples from a market whose true slope is
        zero. In {above} of them, the slope is {slope} or more. In {below}, it is −{slope} or less.
        What is the p-value, if luck in either direction counts?""",
        working=f"({above} + {below}) / 1000",
        unit="a share from 0 to 1",
        within=0.002,
        why="It is the share of the samples whose slope is at least as far from zero as ours.",
        mistakes={
            "That counts only the positive slopes. Count both directions.": above / 1000,
            "That is the share that is nearer to zero than ours.": 1 - (above + below) / 1000,
            "That is the count. Divide it by the number of samples.": above + below,
        },
    )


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
        ask="These are the residuals of a straight line. Which problems can you see?",
        picture=Picture(
            "Fitted price ($)",
            "Residual ($)",
            f"From left to right, the dots {middle}, and {width}.",
            dots=(500e3 + 300e3 * x, 20e3 * (errors - np.polyval(np.polyfit(x, errors, 1), x))),
            zero=True,
        ),
        options={
            "No bend and no cone": "With neither problem, the dots form a level band of one width.",
            "A bend, but no cone": "With only a bend, the band curves, but keeps its width.",
            "A cone, but no bend": "With only a cone, the band gets wider, but stays around zero.",
            "A bend and a cone": "With both problems, the band curves and also gets wider.",
        },
        right=case,
    )


@bends.taught_in(second, "Reading its coefficients")
def back_from_logs(draw: Draw) -> Fields:
    b, price = draw.whole(20, 60, 5) / 100, draw.whole(200_000, 800_000, 50_000)
    return Fields(
        ask=f"""A model predicts the natural logarithm of the price. The coefficient of `grade` is
        {b}. The model prices one house at {usd(price)}. A second house is one grade higher, and the
        same in the other columns. What is its predicted price, to the nearest thousand? You can
        type `exp(...)`.""",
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


@bells.taught_in(fourth, "Measure the shape")
def jb_statistic(draw: Draw) -> Fields:
    n, skew, kurtosis = draw.whole(120, 960, 120), draw.whole(2, 9) / 10, draw.whole(2, 6)
    return Fields(
        ask=f"""{n} residuals have a skewness S of {skew}, and an excess kurtosis K of {kurtosis}.
        The Jarque-Bera statistic is n × (S²/6 + K²/24). What is it here, to the nearest whole
        number?""",
        working=f"{n} * ({skew} ** 2 / 6 + {kurtosis} ** 2 / 24)",
        unit="a number with no unit",
        within=0.6,
        why="It grows with n. So with many rows, the test rejects even a small problem.",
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


@steering.taught_in(fifth, "Cook's distance")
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
