"""The skills of lesson 14."""

from ..checker import Bank, Draw, Fields, listed

bank = Bank("14_your_own_data", "Your own data")
first = bank.first
tables = first.skill("tables", "Prepare a table of your own", "What did it do to the table?")
scores = first.skill("scores", "Judge a report's score", "Is it better than guessing?")
findings = first.skill("findings", "Read a report's coefficients", "What goes with weight?")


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


@tables.template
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


@scores.template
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
