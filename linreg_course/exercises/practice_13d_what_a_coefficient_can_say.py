"""The skills and quick questions of lesson 13d."""

import numpy as np
import pandas as pd

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, listed

bank = Bank("13d_what_a_coefficient_can_say", "What a coefficient can say")
first = bank.first
second = bank.part("13e_comparing_groups", "Comparing groups")
third = bank.part("13f_tests_and_tables", "Tests and tables")
controls = first.skill("controls", "Choose what to control for", "A confounder left out")
extremes = second.skill("extremes", "Expect regression to the mean", "Regression to the mean")
slopes = second.skill("group_slopes", "Read a slope for each group", "A slope for each group")
tests = third.skill("many_tests", "Test many columns fairly", "Testing a whole category")
tables = third.skill(
    "tables", "Read another program's table", "Reading the tables that statsmodels and R print"
)


def made_up_town() -> Fields:
    random, n = np.random.default_rng(2), 5000
    area = random.normal(2000, 400, n)
    spend = 40 + 0.01 * area + random.normal(0, 10, n)
    finish = 0.1 * spend + random.normal(0, 1, n)
    price = 100 + 6 * finish + 0.2 * area + random.normal(0, 20, n)
    town = pd.DataFrame({"area": area, "spend": spend, "finish": finish, "price": price})
    return Fields(lc=lc, town=town)


def two_sales() -> Fields:
    random = np.random.default_rng(5)
    value = random.normal(500, 50, 2000)
    return Fields(
        first=value + random.normal(0, 50, 2000), second=value + random.normal(0, 50, 2000)
    )


def hundred_houses() -> Fields:
    houses = lc.load_housing().head(100)
    return Fields(model=lc.fit_ols(houses[["sqft_living", "bedrooms"]], houses["price"]))


first.quick(
    "older_houses",
    "Quick question",
    ask="""In another town, owners of **older** houses spend more on renovation, and age **lowers**
    the price. We leave age out of the model. What happens to the slope of spend?""",
    options={
        "It is lower than the true effect": RIGHT,
        "It is higher than the true effect": "That happened with area, which raises the price. "
        "Here d is positive, but the coefficient of age is negative. Multiply the two signs.",
        "It is right, if there are enough sales": "More sales reduce luck, but not bias. The "
        "houses with more spending are still the older ones.",
    },
    why="""The bias is a negative coefficient times a positive d, so it is negative. A confounder
    can hide an effect, as well as invent one.""",
)

first.line(
    "with_finish",
    "Control for the finish",
    made_up_town,
    ask="Fit the price to `spend`, `area` and `finish`. What is the coefficient of `spend`?",
    working='lc.fit_ols(town[["spend", "area", "finish"]], town["price"]).params["spend"]',
    unit="dollars of price for each dollar spent",
    within=0.006,
    hints=[
        "Start from the line that made `both`, and add one name to its list of columns.",
        'Add `.params["spend"]` at the end, to pick out one coefficient.',
    ],
    why="The model now compares houses with the same area and the same finish.",
    mistakes={
        "That model does not have `finish`. Add it to the list of columns.": (
            'lc.fit_ols(town[["spend", "area"]], town["price"]).params["spend"]'
        ),
        "That model does not have `area`. Use all three columns.": (
            'lc.fit_ols(town[["spend", "finish"]], town["price"]).params["spend"]'
        ),
        "That is the coefficient of `finish`. Pick out `spend`.": (
            'lc.fit_ols(town[["spend", "area", "finish"]], town["price"]).params["finish"]'
        ),
    },
)

first.quick(
    "same_tax",
    "Predict",
    ask="""Two houses have the **same tax**. The owner of house A spent much more on renovation than
    the owner of house B. Which house probably sold for more?""",
    options={
        "House A": "That is true of houses in general. But if A had more spending and also a "
        "higher price, could its tax be the same?",
        "House B": RIGHT,
        "They sold for the same price": "The tax depends on the spending too. With equal prices, "
        "A's tax would be higher.",
    },
    why="""More of A's tax comes from its spending, so less must come from its price. The next cell
    shows what this does to the coefficient.""",
)

first.quick(
    "role_of_visitors",
    "Quick question",
    ask="""We want the whole effect of renovating on the price. Renovated houses attract more
    visitors, and more visitors lead to higher offers. Should we control for the number of
    visitors?""",
    options={
        "Yes, because it is a confounder": "A confounder affects the renovation. But the visitors "
        "come after the renovation, and because of it.",
        "Yes, because it raises R²": "It would help us to predict. But the model with the tax had "
        "a higher R² too, and its answer was wrong.",
        "No, because it is a mediator": RIGHT,
        "No, because it is a collider": "Then the price would affect the visitors. Here the arrow "
        "goes from the visitors to the price.",
    },
    why="Attracting visitors is one of the ways in which a renovation raises the price.",
)

first.quick(
    "lottery_and_tax",
    "Predict",
    ask="A lottery sets the spending, and we control for `tax`. Will we find the true effect?",
    options={
        "Yes: after a lottery, any control is safe": "A lottery removes the arrows that point "
        "into spend. Do spend and price still both point to tax?",
        "No: the tax is still a collider": RIGHT,
        "Only if we also control for `area`": "After the lottery, area is not a confounder. The "
        "problem is the tax, and adding area does not remove it.",
    },
    why="The tax is set after the lottery, from the spending and the price. Try it below.",
)

second.quick(
    "red_doors",
    "Predict",
    ask="""The mean price in this town is 500. We take the houses whose first price was below 420.
    On average, what will they sell for the second time?""",
    options={
        "The same as the first time": "Their values stay the same. But did these houses have "
        "average luck at their first sale?",
        "More than before, but below 500": RIGHT,
        "About 500, like any other house": "Their luck is new, but their values are not. Do houses "
        "with a low price have an average value?",
        "Above 500, to balance their bad luck": "Luck has no memory. The second sale's luck is "
        "zero on average, whatever happened before.",
    },
    why="They keep their low values, but not their bad luck. Run the next cell to see.",
)

second.line(
    "looking_back",
    "Backwards in time",
    two_sales,
    ask="Find the mean first price of the houses whose second price was below 420.",
    working="first[second < 420].mean()",
    unit="thousands of dollars",
    within=0.51,
    hints=["The mask is `second < 420`.", "Use that mask on `first`, and then take the mean."],
    why="These houses had bad luck at the second sale, and average luck at the first.",
    mistakes={
        "You used the same sale twice. Make the mask from `second`, and use it on `first`.": (
            "second[second < 420].mean()"
        ),
        "That is the mean of all the houses. Pick some with a mask.": "first.mean()",
    },
)

second.quick(
    "waterfront_slope",
    "Quick question",
    ask="Read the coefficients above. What is the slope of the line for **waterfront** houses?",
    working="270 + 370",
    unit="dollars a square foot",
    within=1,
    why="It is the slope of the other houses, plus the difference between the slopes.",
    mistakes={
        "That is the difference between the slopes. Add the slope of the other houses.": 370,
        "That is the slope when the dummy is 0. A waterfront house also gets the product.": 270,
        "The product's coefficient is already a difference. Add it, and do not subtract.": 100,
    },
)

second.quick(
    "two_separate_tests",
    "Quick question",
    ask="""In the north, the slope of `floors` is 30, with a standard error of 10. In the south it
    is 28, with a standard error of 20. So only the north's slope is significant. What can we say
    about the two true slopes?""",
    options={
        "They differ, since only one is significant": "Each test compares one slope with zero. "
        "Neither compares 30 with 28.",
        "They are equal, since 28 is so close to 30": "The south's interval goes from about −12 "
        "to 68. Its true slope could be far from the north's.",
        "These sales do not show that they differ": RIGHT,
        "The slope in the south must be zero": "Not rejecting zero does not prove zero. The "
        "south's interval also contains 30, and 60.",
    },
    why="To compare two slopes, test their difference: the coefficient of the product.",
)

third.quick(
    "four_districts",
    "Quick question",
    ask="""A category has **four districts**. Adding its dummies lowers the SSE from 260 to 200. The
    large model's df is 50. What is F?""",
    working="((260 - 200) / 3) / (200 / 50)",
    unit="the value of F",
    why="Four districts need three dummies. The top is 60 / 3 = 20, and the bottom is 4.",
    mistakes={
        "One district is the reference. How many dummies were added?": 3.75,
        "Divide the fall in SSE by the number of dummies.": 15,
        "The bottom uses the SSE of the large model.": 20 / 5.2,
    },
)

third.quick(
    "one_winner",
    "Predict",
    ask="""A study tests 20 useless columns, one by one, and reports the best. In about how many
    studies will that column look significant?""",
    options={
        "5%": "That is the chance for one column, chosen before we look. Here there are 20 tries.",
        "25%": "Find the chance that all 20 columns fail the test. Each fails with chance 0.95.",
        "65%": RIGHT,
        "100%": "There is one false positive for each study *on average*. But some studies get "
        "two, and others get none.",
    },
    why="Move the slider to 20 columns, and count.",
)

third.quick(
    "bedrooms_row",
    "Quick question",
    ask="Read the row for `bedrooms`. Among houses of the same area, what does it tell us?",
    options={
        "A bedroom makes almost no difference to the price": "A large p-value does not show that. "
        "Read the two ends of the interval.",
        "One more bedroom goes with a price about \\$6,100 lower, for certain": "That is the "
        "estimate, but its standard error is about \\$36,000.",
        "The difference could be \\$60,000 in either direction": RIGHT,
        "There is an 86.5% chance that the true coefficient is zero": "The p-value is calculated "
        "by supposing that it is zero. It is not the chance of that.",
    },
    why="The interval goes from −\\$77,200 to \\$65,000. These 100 sales tell us very little.",
)

third.line(
    "robust_area_error",
    "A robust standard error",
    hundred_houses,
    ask="Find the robust standard error of `sqft_living` in `model`.",
    working='model.robust_stderr["sqft_living"]',
    unit="dollars a square foot",
    within=0.06,
    hints=[
        "A fit has `.stderr` for the usual standard errors, and `.robust_stderr` for robust ones.",
        "Pick out one column with its name in square brackets.",
    ],
    why="It is larger than the 32.9 in the tables, so their interval for area is too narrow.",
    mistakes={
        "That is the usual standard error. Use `robust_stderr`.": 'model.stderr["sqft_living"]',
        "That is the coefficient. We want its standard error.": 'model.params["sqft_living"]',
    },
)


@controls.template
def slope_without_control(draw: Draw) -> Fields:
    garage, rooms, d = draw.whole(5, 40), draw.whole(20, 60, 5), draw.whole(2, 9) / 5
    return Fields(
        ask=f"""In a model of price, `garages` has the coefficient {garage} and `rooms` has {rooms}.
        A line that predicts `rooms` from `garages` has the slope {d}.

        We leave `rooms` out, and fit again. What is the slope of `garages` now?""",
        working=f"{garage} + {rooms} * {d}",
        unit="the slope",
        why="`garages` keeps its coefficient, and gets the credit for the rooms that go with it.",
        mistakes={
            "That is only the bias. Add the coefficient of `garages`.": rooms * d,
            "Leaving a column out adds the bias. You subtracted it.": garage - rooms * d,
            "Multiply the coefficient of `rooms` by the slope of the line first.": garage + rooms,
        },
    )


@controls.taught_in(first, "More controls are not always better")
def role_of_a_column(draw: Draw) -> Fields:
    cause, target, column, story, role = draw.pick([
        ("a pool", "price", "climate", "Warm places have more pools, and higher prices.", 0),
        ("exercise", "health", "age", "Older people exercise less, and are ill more often.", 0),
        ("new windows", "price", "heating cost", "They lower it, and buyers pay for that.", 1),
        ("lessons", "an exam score", "skill", "Lessons build it, and it raises the score.", 1),
        ("a garden", "price", "being in a magazine", "It picks gardens and expensive houses.", 2),
        ("training", "sales", "a bonus", "Staff get it for training, and for high sales.", 2),
        ("a medicine", "recovery", "age", "A lottery chose who got it. Age slows recovery.", 3),
        ("fertiliser", "a harvest", "soil", "Dice chose the fields to treat. Good soil helps.", 3),
    ])  # fmt: skip
    return Fields(
        ask=f"""We want the effect of {cause} on {target}. Another column is **{column}**. {story}

        What is the role of that column?""",
        options={
            "A confounder": "A confounder affects both the input and the target.",
            "A mediator": "A mediator is changed by the input, and then changes the target.",
            "A collider": "A collider is affected by both the input and the target.",
            "A cause of the target only": "That affects the target, and has no link to the input.",
        },
        right=role,
    )


@extremes.template
def second_price(draw: Draw) -> Fields:
    mean, r = draw.whole(400, 700, 50), draw.pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    price = mean + draw.pick([-1, 1]) * draw.whole(50, 200, 10)
    return Fields(
        ask=f"""Some houses were each sold twice. Both sales have a mean of {mean} thousand dollars,
        and the same spread. Their correlation is {r}.

        One house first sold for {price}. What second price do you predict?""",
        working=f"{mean} + {r} * ({price} - {mean})",
        unit="thousands of dollars",
        why="The house keeps the share r of its distance from the mean.",
        mistakes={
            "Part of the first price was luck, which does not repeat.": price,
            "Multiply the distance from the mean by r, and not the whole price.": r * price,
            "r is the share of the distance that stays, and not the share that goes.": (
                mean + (1 - r) * (price - mean)
            ),
        },
    )


@extremes.template
def gain_from_nothing(draw: Draw) -> Fields:
    mean, r = draw.whole(60, 75), draw.pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    low = mean - draw.whole(11, 30)
    return Fields(
        ask=f"""Two exams both have a mean of {mean} and the same spread. Their correlation is {r}.
        The weakest students had a mean of {low} in the first exam. They then took a course that
        has **no effect**.

        By how many points do you expect their mean to rise in the second exam?""",
        working=f"(1 - {r}) * ({mean} - {low})",
        unit="points",
        why="They keep the share r of their distance from the mean, and gain the rest.",
        mistakes={
            "They were chosen partly for bad luck, which does not repeat.": 0,
            "That is how far below the mean they stay. How much do they rise?": r * (mean - low),
            "That is their new mean. Give the rise.": mean + r * (low - mean),
        },
    )


@slopes.template
def slope_of_a_group(draw: Draw) -> Fields:
    age, city, product = -draw.whole(2, 20), draw.whole(40, 150, 10), draw.whole(3, 30)
    return Fields(
        ask=f"""A model of price has the columns `age`, the dummy `city`, and their product. Their
        coefficients, in that order, are {listed(age, city, product)}.

        What is the slope of `age` for houses **in the city**?""",
        working=f"{age} + {product}",
        unit="the slope",
        why="The product's coefficient is added to the slope when the dummy is 1.",
        mistakes={
            "That is the difference between the two slopes. Add the slope of `age`.": product,
            "That is the slope outside the city, where the product is 0.": age,
            "The dummy's own coefficient moves the line up, but does not change its slope.": (
                age + city + product
            ),
        },
    )


@slopes.template
def gap_between_lines(draw: Draw) -> Fields:
    rooms, view, product = draw.whole(30, 60, 5), -draw.whole(10, 50, 5), draw.whole(11, 25)
    at = draw.whole(4, 9)
    return Fields(
        ask=f"""A model of price has the columns `rooms`, the dummy `view`, and their product. Their
        coefficients, in that order, are {listed(rooms, view, product)}.

        Two houses both have {at} rooms. How much more does it predict for the one with a view?""",
        working=f"{view} + {product} * {at}",
        unit="the gap in price",
        why="The gap is the dummy's coefficient, plus the product's coefficient times the input.",
        mistakes={
            "That is the gap at zero rooms. Add the part that comes from the product.": view,
            "Add the dummy's own coefficient too.": product * at,
            "Both houses get the `rooms` term, so it is not part of the gap.": (
                view + (rooms + product) * at
            ),
        },
    )


@tests.template
def f_of_a_category(draw: Draw) -> Fields:
    levels, df, noise = draw.whole(3, 7), draw.whole(40, 100, 10), draw.pick([2, 4, 5, 10])
    large = df * noise
    small = large + (levels - 1) * draw.whole(6, 40)
    return Fields(
        ask=f"""A category has {levels} levels. Adding its dummies lowers the sum of squared
        residuals from {small} to {large}. The larger model has {df} degrees of freedom. What is F,
        to two decimal places?""",
        working=f"(({small} - {large}) / {levels - 1}) / ({large} / {df})",
        unit="the value of F",
        why="Divide the fall for each dummy by the larger model's SSE for each degree of freedom.",
        mistakes={
            "One level is the reference, and has no dummy.": (small - large) / levels / noise,
            "Divide the fall by the number of dummies.": (small - large) / noise,
            "The bottom uses the larger model's SSE.": (small - large) / (levels - 1) / small * df,
        },
    )


@tests.taught_in(third, "Choosing columns spoils p-values")
def chance_of_a_winner(draw: Draw) -> Fields:
    count, level = draw.whole(4, 30), draw.pick([5, 10])
    keep = 1 - level / 100
    return Fields(
        ask=f"""We make {count} independent tests of useless columns. Each gives a false positive
        {level}% of the time. What is the chance of at least one false positive? Give a percentage,
        to the nearest whole number.""",
        working=f"100 * (1 - {keep} ** {count})",
        unit="per cent",
        within=0.51,
        why="Find the chance that no test gives one, and subtract it from 100%.",
        mistakes={
            "That is the chance for one test only.": level,
            "That is the chance of no false positive. Subtract it from 100.": 100 * keep**count,
            "Adding the chances counts some studies more than once.": count * level,
        },
    )


@tables.template
def t_from_a_row(draw: Draw) -> Fields:
    top, bottom = draw.whole(11, 99) / 10, draw.whole(2000, 9000, 500)
    return Fields(
        ask=f"""In a table from statsmodels, one row has `{top}e+04` under `coef`, and `{bottom}`
        under `std err`. What is its `t`, to two decimal places?""",
        working=f"{top}e4 / {bottom}",
        unit="the value of t",
        why="`e+04` means times 10,000. Then t is the coefficient divided by its standard error.",
        mistakes={
            "`e+04` means times 10,000, and not times 1,000.": top * 1000 / bottom,
            "Divide the coefficient by the standard error, in that order.": bottom / top / 1e4,
        },
    )


@tables.template
def rows_behind_a_table(draw: Draw) -> Fields:
    columns, df = draw.whole(2, 9), draw.whole(40, 400)
    return Fields(
        ask=f"""The last line of a table from R has an F statistic `on {columns} and {df} DF`. The
        first number counts the slopes, and the second is `Df Residuals`. How many
        rows was it fitted on?""",
        working=f"{df} + {columns} + 1",
        unit="rows",
        why="The degrees of freedom are the rows, minus the slopes, minus one for the intercept.",
        mistakes={
            "The intercept also uses one degree of freedom.": df + columns,
            "That is what remains after fitting. Add the coefficients back.": df,
        },
    )
