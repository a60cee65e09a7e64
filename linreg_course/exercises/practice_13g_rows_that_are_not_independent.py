"""The skills and quick questions of lesson 13g."""

import math

import numpy as np

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, listed

bank = Bank("13g_rows_that_are_not_independent", "Rows that are not independent")
first, second = bank.first, bank.part("13h_rows_in_time", "Rows in time")
comparing = first.skill("within", "Compare like with like", "Holding the group fixed")
errors = first.skill("shared_errors", "Allow for shared errors", "Clustered standard errors")
forecasts = second.skill("forecasts", "Make and test a forecast", "Testing on the future")


def zip_codes() -> Fields:
    train = lc.split(lc.load_housing(), by="id")[0]
    zipcode = train["zipcode"]
    return Fields(
        lc=lc,
        train=train,
        price=train["price"],
        within=lambda column: column - zipcode.map(column.groupby(zipcode).mean()),
    )


def two_walks() -> Fields:
    coffee, homes = 100 + np.random.default_rng(1).normal(size=(2, 200)).cumsum(axis=1)
    return Fields(lc=lc, coffee=coffee, homes=homes)


first.line(
    "year_within",
    "Newer houses in the same zip code",
    zip_codes,
    ask='Find the slope of price on `train["yr_built"]` within zip codes.',
    working='lc.fit_ols(within(train["yr_built"]), within(price)).params["x"]',
    unit="dollars a year",
    within=1,
    hints=[
        "Use `within` on the input and on the price, as the cell above does for area.",
        'Give both results to `lc.fit_ols`, and pick out `.params["x"]`.',
    ],
    why="""It is more than twice the slope for all houses. Many old houses are in expensive zip
    codes, and that hid part of the slope.""",
    mistakes={
        "That is one line for all houses. Subtract the group means with `within`.": (
            'lc.fit_ols(train["yr_built"], price).params["yr_built"]'
        ),
        "Use `within` on the year too, and not only on the price.": (
            'lc.fit_ols(train["yr_built"], within(price)).params["yr_built"]'
        ),
    },
)

first.quick(
    "school_score",
    "Quick question",
    ask="""A new column gives each zip code one school score, which is the same for all its houses.
    What will `within` make of that column?""",
    options={
        "A column of zeros, which has no slope": RIGHT,
        "The same scores, with no change": "`within` subtracts the mean of the zip code. What is "
        "the mean of many equal scores?",
        "The scores, with their confounders removed": "It removes everything that a zip code "
        "shares. Is the score one of those things?",
    },
    why="With the group held fixed, we can study only inputs that vary inside a group.",
)

first.quick(
    "three_streets",
    "Quick question",
    ask="""There are three streets, with two houses in each. The pulls are 1 and 1 in the first
    street, 3 and 1 in the second, and −4 and −2 in the third. What is the standard error, clustered
    by street? Give one decimal place.""",
    working="(2**2 + 4**2 + 6**2) ** 0.5",
    unit="the standard error",
    within=0.06,
    why="The totals are 2, 4 and −6. Their squares add up to 56, whose root is 7.5.",
    mistakes={
        "That squares each row alone. Add the pulls in each street first.": 32**0.5,
        "That is the sum of the squares. Now take its root.": 56,
        "All the pulls together always add up to zero. Square each street's total.": 0,
    },
)

first.quick(
    "more_neighbours",
    "Predict",
    ask="""Half of the noise is shared by neighbours. We keep the same zip codes, and collect more
    sales in each. What happens to the coverage of the **usual** interval?""",
    options={
        "It rises towards 95%": "The interval does get narrower. But do more sales from the same "
        "zip codes cancel the noise that they share?",
        "It stays about the same": "The formula counts every new row as new evidence, so the "
        "interval shrinks. Does the real error shrink as fast?",
        "It falls even further": RIGHT,
    },
    why="The interval shrinks, but most of the real error stays. Try it below.",
)

first.quick(
    "new_patients",
    "Quick question",
    ask="""One hospital has 30 measurements from each of 200 patients. It will use a model on its
    own **new patients**. What should it hold back as a test?""",
    options={
        "A random 30% of the rows": "Nearly every test row would then have rows from the same "
        "patient in training. A new patient will have none.",
        "All the rows of some patients": RIGHT,
        "The last few rows of every patient": "That tests a forecast for patients whom the model "
        "already knows.",
    },
    why="The real cases will be new patients, so the test rows must come from new patients too.",
)

second.quick(
    "many_walks",
    "Predict",
    ask="We make 300 new pairs of unrelated walks. In about how many will t be beyond ±2?",
    options={
        "5%": "That needs independent errors. In a walk, is this month independent of last month?",
        "20%": "It is much worse than that. Think how seldom a walk stays level for 200 months.",
        "80%": RIGHT,
        "100%": "Not quite. Sometimes the rises and falls cancel, and the slope is near zero.",
    },
    why="Our pair is a strong case, but most pairs look significant. Run the next cell to see.",
)

second.line(
    "r2_of_changes",
    "Compare the changes",
    two_walks,
    ask="Fit the changes in `homes` to the changes in `coffee`. What is the R²?",
    working="lc.fit_ols(np.diff(coffee), np.diff(homes)).r2",
    unit="R²",
    within=0.0006,
    hints=["The changes in `coffee` are `np.diff(coffee)`.", "A fit's R² is `.r2`."],
    why="The steps of one walk tell us almost nothing about the steps of the other.",
    mistakes={
        "That fits the walks themselves. Use `np.diff` on both.": "lc.fit_ols(coffee, homes).r2",
        "That is the slope. Use `.r2`.": 'lc.fit_ols(np.diff(coffee), np.diff(homes)).params["x"]',
    },
)

second.quick(
    "changing_signs",
    "Quick question",
    ask="""Put the same four pulls in another order: 1, −1, 2, −2. What is the Newey-West standard
    error now, with a window of 2 rows? Give one decimal place.""",
    working="((1 + 0 + 1 + 0 + 4) / 2) ** 0.5",
    unit="the standard error",
    within=0.06,
    why="The totals are 1, 0, 1, 0 and −2. Here neighbours cancel, so the result is smaller.",
    mistakes={
        "The order matters. Add each pair of neighbours again.": 12**0.5,
        "That squares each pull alone. Add the pulls in each window first.": 10**0.5,
        "Divide by the length of the window before you take the root.": 6**0.5,
        "Remember the two windows at the ends, which hold one row each.": 0.5**0.5,
    },
)

second.quick(
    "walks_and_windows",
    "Predict",
    ask="With a memory of 1, both series are random walks. What will bring the coverage near 95%?",
    options={
        "Newey-West errors": "They allow for errors that stay alike for one window. For how long "
        "does a walk remember a step?",
        "Many more months": "A longer walk moves even further from where it started, and the "
        "usual interval gets narrower.",
        "Fitting the changes": RIGHT,
        "Nothing can do that": "The values of a walk are not independent. But is there something "
        "in a walk that is?",
    },
    why="The changes of a random walk are its independent steps. Try each method below.",
)

second.quick(
    "next_years_prices",
    "Quick question",
    ask="""A bank has sales from 2015 to 2024. It wants to know how well its method will predict
    prices **one year ahead**. Which test is best?""",
    options={
        "Fit up to 2023, and score on 2024": RIGHT,
        "Score on a random 10% of the sales": "The model would know the price level of every test "
        "month, from the other sales. Next year it will not.",
        "Score on 2019, and fit on all the rest": "The model would see the years after 2019. That "
        "fills a gap, which is easier than a forecast.",
        "Fit up to 2016, and score on 2024": "That is a forecast, but for eight years ahead. It "
        "would make the method look worse than it is.",
    },
    why="It copies the real task. Repeating it for earlier years gives a more reliable score.",
)


@comparing.template
def slope_within_streets(draw: Draw) -> Fields:
    small, large, step = draw.whole(2, 3), draw.whole(6, 8), draw.whole(1, 3)
    high, low = draw.whole(600, 800, 10), draw.whole(300, 450, 10)
    a, b = (step * slope for slope in draw.wholes(2, 10, 70, 2))
    rooms, prices = [small, small + step, large, large + step], [high, high + a, low, low + b]
    return Fields(
        ask=f"""In one street, houses with {listed(*rooms[:2])} rooms sold for {listed(*prices[:2])}
        thousand dollars. In another, houses with {listed(*rooms[2:])} rooms sold for
        {listed(*prices[2:])}.

        What is the slope of price on rooms, with the street held fixed?""",
        working=f"({a} / {step} + {b} / {step}) / 2",
        unit="thousands of dollars a room",
        why="""Compare each house only with its neighbour. The rooms vary equally in both streets,
        so the result is the mean of their two slopes.""",
        mistakes={
            "That is the slope in the first street only. Use both.": a / step,
            "That compares one street with the other. Compare houses in the same street.": (
                (low + b / 2 - high - a / 2) / (large - small)
            ),
            "You added the two slopes. Take their mean.": (a + b) / step,
        },
    )


@comparing.taught_in(second, "Two unrelated random walks")
def slope_of_changes(draw: Draw) -> Fields:
    x, (a, b) = draw.whole(10, 30), sorted(draw.wholes(2, 1, 6))
    y, slope, drift = draw.whole(200, 400, 10), draw.whole(-9, 9), draw.whole(10, 30, 5)
    ys = [y, y + drift + slope * a, y + 2 * drift + slope * (a + b)]
    return Fields(
        ask=f"""In three months, x was {listed(x, x + a, x + a + b)}, and y was {listed(*ys)}. Fit a
        line, with an intercept, to the **changes**. What is its slope?""",
        working=f"({ys[2] - ys[1]} - {ys[1] - ys[0]}) / ({b} - {a})",
        unit="the slope",
        why="Three months give two changes. The line goes through those two points.",
        mistakes={
            "That uses the values themselves. Find the two changes in each series first.": (
                (ys[2] - y) / (a + b)
            ),
            "That is the line's intercept. We want its slope.": drift,
        },
    )


@errors.template
def cluster_the_pulls(draw: Draw) -> Fields:
    a, b, c, d, e = draw.wholes(5, -9, 9)
    f = -(a + b + c + d + e)
    squares = (a + b) ** 2 + (c + d) ** 2 + (e + f) ** 2
    return Fields(
        ask=f"""Six rows form three groups. Their pulls on a slope are {listed(a, b)} in the first
        group, {listed(c, d)} in the second, and {listed(e, f)} in the third. What is the clustered
        standard error, with no correction for few groups? Give two decimal places.""",
        working=f"(({a + b}) ** 2 + ({c + d}) ** 2 + ({e + f}) ** 2) ** 0.5",
        unit="the standard error",
        why="Add the pulls within each group. Square those totals, add them, and take the root.",
        mistakes={
            "That squares each row alone. Add within each group first.": math.hypot(
                a, b, c, d, e, f
            ),
            "That is the sum of the squares. Now take its root.": squares,
        },
    )


@errors.taught_in(second, "Newey-West standard errors")
def slide_the_window(draw: Draw) -> Fields:
    a, b, c = draw.wholes(3, -9, 9)
    totals = [a, a + b, b + c, -a - b, -a - b - c]
    squares = sum(total**2 for total in totals)
    return Fields(
        ask=f"""Four rows, in time order, have the pulls {listed(a, b, c, totals[-1])}. What is the
        Newey-West standard error, with a window of two rows? Give two decimal places.""",
        working=f"(({' + '.join(str(total**2) for total in totals)}) / 2) ** 0.5",
        unit="the standard error",
        why=f"The windows' totals are {listed(*totals)}. Square, add, halve, and take the root.",
        mistakes={
            "That squares each row alone. Add neighbours first.": math.hypot(a, b, c, totals[-1]),
            "Divide by the length of the window before you take the root.": squares**0.5,
            "Remember the two windows at the ends.": math.hypot(*totals[1:-1]) / 2**0.5,
        },
    )


@forecasts.taught_in(second, "Trend and season")
def same_season_later(draw: Draw) -> Fields:
    trend, summer = draw.whole(8, 40, 2), draw.whole(15, 60, 5)
    price, years = draw.whole(400, 600, 10), draw.whole(2, 5)
    return Fields(
        ask=f"""A model of price has a trend of {trend} a year. January is its reference month, and
        the dummy for July has the coefficient {summer}. For this January it predicts {price}.

        What does it predict for the July that is {years + 0.5} years later?""",
        working=f"{price} + {trend} * {years + 0.5} + {summer}",
        unit="the predicted price",
        why="The trend grows with the time. The season is added once, for the month that it is.",
        mistakes={
            "That is the trend alone. Add July's coefficient.": price + trend * (years + 0.5),
            "That is the season alone. The trend has also moved the price.": price + summer,
            "The trend also runs in the last half year.": price + trend * years + summer,
        },
    )


@forecasts.template
def what_to_hold_back(draw: Draw) -> Fields:
    table, use, right = draw.pick([
        ("sales in many towns", "price houses in other towns, in the same year", 0),
        ("pupils in many schools", "predict this year's scores in other schools", 0),
        ("daily sales in many shops", "predict next month's sales in the same shops", 1),
        ("weekly rents in many districts", "predict next year's rents in those districts", 1),
        ("sales in many towns", "price other houses in the same towns and months", 2),
        ("daily sales in many shops", "fill in single records that were lost by chance", 2),
    ])  # fmt: skip
    return Fields(
        ask=f"A table has {table}. The model will be used to {use}. What should the test rows be?",
        options={
            "Whole groups": "That is the test for a model that will meet new groups.",
            "The latest rows": "That is the test for a forecast of later times.",
            "Random rows": "That is the test for new rows from the same groups and times.",
            "The rows with the largest targets": "Choosing by the target never gives a fair test.",
        },
        right=right,
    )
