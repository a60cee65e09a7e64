"""The skills and quick questions of lesson 14."""

import numpy as np
import pandas as pd

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, listed

bank = Bank("14_your_own_data", "Your own data")
first, second = bank.first, bank.part("14b_tables_that_mislead", "Tables that mislead")
third = bank.part("14c_bring_a_table", "Bring a table")
tables = first.skill("tables", "Prepare a table of your own", "What did it do to the table?")
scores = first.skill("scores", "Judge a report's score", "Is it better than guessing?")
findings = first.skill("findings", "Read a report's coefficients", "What goes with weight?")


def twelve_shops() -> Fields:
    random = np.random.default_rng(0)
    quality = np.repeat(random.normal(size=12), 10)
    price = 7 + 2 * quality + random.normal(0, 0.5, 120)
    sold = 250 + 90 * quality - 10 * price + random.normal(0, 8, 120)
    shops = pd.DataFrame({"price": price, "sold": sold})
    return Fields(lc=lc, shops=shops, first_shop=shops.head(10))


first.quick(
    "good_enough",
    "Quick question",
    ask="The model misses by about 240 grams. For which job is that good enough?",
    options={
        "Telling a bird of 3,000 grams from one of 5,000": RIGHT,
        "Noticing that a sick bird has lost 100 grams": "The usual miss is more than twice that "
        "change. And a bird that loses weight keeps the same bill and flipper.",
        "Finding the single heaviest bird on an island": "The heaviest few birds differ by less "
        "than the model's usual miss, so it would often choose the wrong one.",
    },
    why="A gap of 2,000 grams is many times the usual miss.",
)

first.quick(
    "depth_alone",
    "Predict",
    ask="We fit one line to all the birds, from bill depth to weight. What will its slope be?",
    options={
        "Clearly negative": RIGHT,
        "Clearly positive": "It is positive with the species held fixed. But look at the table: "
        "does the heaviest species have the deepest bills?",
        "Very close to zero": "The Gentoos are far from the others in both columns, so they will "
        "pull the line. Which way?",
    },
    why="The heaviest species has the shallowest bills, and this line does not know the species.",
)

first.quick(
    "one_gap_for_all",
    "Quick question",
    ask="The report gives one coefficient for being female, −379 grams. How should we use it?",
    options={
        "As a rough average over the three species": RIGHT,
        "As the gap that we expect in every species": "Compare it with the Chinstraps' number.",
        "Not at all, and no other number in the report": "The warning is about sex and species. "
        "The score was measured on held-out birds, so it is still fair.",
    },
    why="If you care about one species, fit the interaction, or fit that species by itself.",
)

second.quick(
    "line_through_shops",
    "Predict",
    ask="We ignore the shops, and fit one line from `price` to `sold`. What will its slope be?",
    options={
        "Above zero": RIGHT,
        "About −10": "That is the truth within one shop. But the high prices are in the best "
        "shops. Do those sell more, or less?",
        "Far below −10": "That would need the expensive shops to be the poor ones.",
    },
    why="Quality raises both the price and the sales, and the line cannot see the quality.",
)

second.line(
    "first_shop_slope",
    "Within one shop",
    twelve_shops,
    ask="Fit a line from `price` to `sold`, on the rows of `first_shop`. What is its slope?",
    working='lc.fit_ols(first_shop["price"], first_shop["sold"]).params["price"]',
    unit="sales for each dollar",
    within=0.06,
    hints=[
        "Copy the line that made `one_line`, and use `first_shop` in place of `shops`.",
        'The slope is `.params["price"]`.',
    ],
    why="Within one shop the quality does not change. Ten weeks give only a rough slope.",
    mistakes={
        "That uses all the shops. Use the rows of `first_shop`.": (
            'lc.fit_ols(shops["price"], shops["sold"]).params["price"]'
        ),
        "That line predicts the price from the sales. The input goes first.": (
            'lc.fit_ols(first_shop["sold"], first_shop["price"]).params["sold"]'
        ),
    },
)

second.quick(
    "no_dates",
    "Quick question",
    ask="Someone deletes the `month` column, and puts the rows in a random order. What changes?",
    options={
        "The report can no longer see the problem.": RIGHT,
        "The rows become independent, so it is solved.": "The values still came from two random "
        "walks. A new order only hides that.",
        "The slope of y on x changes to almost zero.": "Least squares adds up over the rows, so "
        "their order makes no difference to the slope.",
    },
    why="The false relationship is still there, but its warning sign is gone. Keep the dates.",
)

second.quick(
    "known_in_time",
    "Quick question",
    ask="You want to predict a house's price **before** it is sold. Which column would be a leak?",
    options={
        "The agent's fee, 2% of the price": RIGHT,
        "The price of last year's sale next door": "That may predict well, but you know it in "
        "time. So it is fair.",
        "The living area, which predicts very well": "A strong input is not a leak. You can "
        "measure the area before the sale.",
    },
    why="The fee is calculated from the price, so you cannot know it until you know the price.",
)

third.quick(
    "filled_bill",
    "Quick question",
    ask="In this model, a deeper bill means more weight. What does the filled blank probably do?",
    options={
        "It makes the prediction too high.": RIGHT,
        "It makes the prediction too low.": "The model was given a bill that is deeper than most "
        "Gentoos have. Which way does a deeper bill move the prediction?",
        "Nothing, since the model skips blanks.": "The model needs a number for every column, and "
        "it treats the filled value as a real one.",
    },
    why="A filled value keeps the model working, but it is no measurement. Trust this range less.",
)

third.quick(
    "many_visits",
    "Quick question",
    ask="""In a clinic's table, each row is one visit, and most people have several. The column
    `person` says who came. You will predict for **new** people. What should you add?""",
    options={
        '`by="person"`': RIGHT,
        '`ignore=["person"]`': "Then one person's visits could be in both the training rows and "
        "the held-out rows, and the score would be too good.",
        '`keep=["person"]`': "That uses the column as an input. It does not say that the rows "
        "belong together.",
    },
    why="Each person is then held out whole, so the score is a score on new people.",
)

third.quick(
    "what_to_tell_her",
    "Last question",
    ask=r"""For the sister's house, the report predicts \$310,000, with a 90% range from \$250,000
    to \$380,000. What should you tell her?""",
    options={
        r"About \$310,000, but \$260,000 would be no surprise.": RIGHT,
        r"It is worth \$310,000, so she should refuse any less.": "The prediction is only the "
        "centre. Similar houses often sell for much more, or much less.",
        r"It is certain to sell for between \$250,000 and \$380,000.": "About one house in ten "
        "sells outside its range, and more if the market changes.",
    },
    why="Give the number and the range, and say that the range can be wrong too.",
)


@tables.template
def rows_left(draw: Draw) -> Fields:
    rows, (target, inputs) = draw.whole(200, 900), draw.wholes(2, 5, 60)
    return Fields(
        ask=f"""A table has {rows} rows. In {target} of them the target is blank. In {inputs} other
        rows, one input is blank. How many rows does the report's model for **predicting** learn
        from?""",
        working=f"{rows} - {target}",
        unit="rows",
        why="""To predict, a blank input can be filled. A row with a blank target is left out. Ask
        why it is blank: if mostly the high values were lost, the remaining rows will mislead.""",
        mistakes={
            "To predict, a blank input can be filled, so those rows stay.": rows - target - inputs,
            "Never fill the target. That would invent answers.": rows,
            "It is the other way round: fill inputs, but never the target.": rows - inputs,
        },
    )


@tables.taught_in(third, "When you know better")
def which_option(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    target, column, fact = draw.pick(
        [
            [
                ("tomorrow's sales in a shop", "bags", "counts the bags that were used that day"),
                ("a parcel's travel time", "refund", "is the money paid back for arriving late"),
            ],
            [
                (
                    "a flat's rent in our town",
                    "district",
                    "is 1, 2 or 3, for three parts of the town",
                ),
                (
                    "how long our next bus trip takes",
                    "route",
                    "is 4, 17 or 52, the number on the bus",
                ),
            ],
            [
                ("a new patient's pulse", "name", "shows that each patient has several rows"),
                ("a new runner's time", "name", "shows that each runner has several rows"),
            ],
        ][case]
    )
    return Fields(
        ask=f"""We want to predict {target}, before it is known. The column `{column}` {fact}. What
        should we add to `lc.analyze`?""",
        options={
            f'`ignore=["{column}"]`': "We use `ignore` for a column that we will not know when we "
            "predict. Such a column can give the target away.",
            f'`categories=["{column}"]`': "We use `categories` for numbers that are really labels, "
            "when new rows will have the same labels.",
            f'`by="{column}"`': "We use `by` when one person or thing has several rows. It keeps "
            "them on one side of the split, so that the score is for a new person or thing.",
        },
        right=case,
    )


@scores.template
def report_r2(draw: Draw) -> Fields:
    mean, share = draw.whole(200, 900, 100), draw.whole(20, 95) / 100
    return Fields(
        ask=f"""On the held-out rows, a model's RMSE is {mean * share:g} grams. Guessing the mean of
        those rows gives an RMSE of {mean} grams. What is the model's R², to two decimal places?""",
        working=f"1 - ({mean * share:g} / {mean}) ** 2",
        unit="a number with no unit",
        why="R² compares squared errors, so square both RMSEs first.",
        mistakes={
            "R² compares squared errors. Square the ratio first.": 1 - share,
            "That is the share of the squared error that is left. Subtract it from 1.": share**2,
        },
    )


@scores.taught_in(second, "A score that is too good")
def first_reaction(draw: Draw) -> Fields:
    case, baseline = draw.whole(0, 2), draw.whole(400, 900, 10)
    model = baseline * draw.whole(*[(3, 8), (350, 600), (1001, 1050)][case]) // 1000
    return Fields(
        ask=f"""We predict the weight of wild birds from a few rough measurements. On held-out rows,
        guessing the mean has an MAE of {baseline} grams. The model's MAE is {model}. What is the
        best first reaction?""",
        options={
            "Look for a column that leaks": "Suspect a leak when the error is almost zero. Rough "
            "measurements cannot be that exact.",
            "Ask if it is accurate enough": "Ask that when the model clearly beats the baseline, "
            "by a believable amount.",
            "Look for more useful inputs": "Start there when the model does no better than "
            "guessing the mean.",
        },
        right=case,
    )


@findings.template
def one_common_scale(draw: Draw) -> Fields:
    b, spread, mean = draw.whole(12, 40), draw.whole(4, 15), draw.whole(150, 220, 5)
    return Fields(
        ask=f"""A report gives {b} grams for each millimetre of wing. Wings have a mean of {mean}
        millimetres, and a standard deviation of {spread}. To compare columns, the report's figure
        shows the change for one standard deviation. What is it for the wing?""",
        working=f"{b} * {spread}",
        unit="grams",
        why="One standard deviation is several millimetres, and each one adds the coefficient.",
        mistakes={
            "Multiply, since one standard deviation is several millimetres.": b / spread,
            "Use the standard deviation, not the mean.": b * mean,
        },
    )


@findings.template
def what_it_supports(draw: Draw) -> Fields:
    case, (near, far) = draw.whole(0, 2), sorted(draw.wholes(2, 4, 40))
    ends = [(near, far), (-far, -near), (-near, far)][case]
    return Fields(
        ask=f"""A report on wild birds gives a 95% interval for the coefficient of wing length. Its
        ends are {listed(*ends)} grams for each millimetre. For birds that are alike in the other
        columns, what does it support, on average?""",
        options={
            "Birds with longer wings are heavier": "That needs the whole interval above zero.",
            "Birds with longer wings are lighter": "That needs the whole interval below zero.",
            "They could be heavier or lighter": "We cannot tell when the interval includes zero.",
            "A longer wing causes more weight": "The report compares different birds. It cannot "
            "say what causes what.",
        },
        right=case,
        why="""An interval wholly above zero supports heavier, and one wholly below zero supports
        lighter. One that includes zero allows both. None of them shows a cause.""",
    )
