"""The skills of lesson 10."""

from ..checker import Bank, Draw, Fields, listed, usd

bank = Bank("10_housing_pipeline", "The housing pipeline")
first = bank.first
piping = first.skill("piping", "Follow a row through a pipeline", "Step 6. Predict")
scoring = first.skill("scoring", "Score a model honestly", "Step 7. Evaluate against the baselines")
reading = first.skill("reading", "Read scaled coefficients", "Step 10. Read the coefficients")


@piping.template
def through_the_steps(draw: Draw) -> Fields:
    mean, spread = draw.whole(2000, 2400, 100), draw.pick([400, 500, 800])
    median, b0, b = draw.whole(1600, 1900, 100), draw.whole(450, 600, 10), draw.whole(80, 240, 40)
    return Fields(
        ask=f"""A pipeline has one input, the area. It fills a blank with the median, {median:,}.
        Then it scales, with a mean of {mean:,} and a standard deviation of {spread}. Its regression
        has an intercept of {b0} and a coefficient of {b}, in thousands of dollars.

        What does it predict for a house whose area is blank?""",
        working=f"{b0} + {b} * ({median} - {mean}) / {spread}",
        unit="thousands of dollars",
        within=0.6,
        why="Fill, then scale, then predict. Each step uses what it learned in training.",
        mistakes={
            "That is for a house of the mean area. The blank gets the median.": b0,
            "Scale the area before you multiply by the coefficient.": b0 + b * median,
            "Subtract the mean before you divide.": b0 + b * median / spread,
        },
    )


@piping.template
def which_verb(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    step = draw.pick(["`StandardScaler`", "`SimpleImputer`"])
    job = [
        f"A new {step} must learn from the training rows, and return them prepared.",
        f"A fitted {step} must prepare the test rows.",
        "A fitted `Pipeline` that ends in a regression must price the test rows.",
    ][case]
    return Fields(
        ask=f"{job} Which method do we call?",
        options={
            "`fit_transform`": "`fit_transform` learns from rows, and then changes them. It is "
            "only for training rows.",
            "`transform`": "`transform` changes rows, using what was learned before.",
            "`predict`": "`predict` gives prices. Only a model, or a pipeline that ends in one, "
            "has it.",
        },
        right=case,
    )


@scoring.template
def honest_miss(draw: Draw) -> Fields:
    cap, low, high = draw.whole(1000, 1200, 100), draw.whole(400, 700, 20), draw.whole(15, 30) * 100
    a, b = low + draw.whole(20, 100, 20), cap - draw.whole(40, 200, 20)
    return Fields(
        ask=f"""All prices are in thousands of dollars. A model was trained on prices capped at
        {cap}. It predicts {listed(a, b)} for two test houses, which sold for {listed(low, high)}.
        What test MAE should we report?""",
        working=f"(({a} - {low}) + ({high} - {b})) / 2",
        unit="thousands of dollars",
        why="Whatever you did to the training prices, score against the real ones.",
        mistakes={
            "You capped a test price. Use what the buyer really paid.": (a - low + cap - b) / 2,
            "You left out the expensive house. It counts too.": a - low,
            "That is the total. Divide by the number of houses.": a - low + high - b,
        },
    )


@scoring.template
def against_the_baseline(draw: Draw) -> Fields:
    baseline, share = draw.pick([200, 300, 400]), draw.whole(10, 70)
    test = baseline * (100 - share) // 100
    train = test - draw.whole(15, 45, 5)
    return Fields(
        ask=f"""A model has an MAE of {train} on the training rows, and {test} on the test rows. The
        baseline has an MAE of {baseline} on the test rows. For new houses, by what percentage does
        the model reduce the baseline's error?""",
        working=f"100 * ({baseline} - {test}) / {baseline}",
        unit="percent",
        within=0.6,
        why="Compare both on the same test rows. Divide the gain by the baseline's error.",
        mistakes={
            "The training error is too hopeful. Use the test error.": 100 - 100 * train / baseline,
            "That is the percentage that is left. How much was removed?": 100 - share,
            "That is a share. Multiply it by 100 for a percentage.": share / 100,
        },
    )


@reading.template
def in_everyday_units(draw: Draw) -> Fields:
    yearly, spread, gap = -draw.whole(500, 3000, 100), draw.whole(20, 30, 5), draw.whole(5, 40, 5)
    return Fields(
        ask=f"""In a model with standardised columns, the coefficient of age is
        {usd(yearly * spread)}. The standard deviation of age is {spread} years. House B is {gap}
        years older than house A, and the same in all else. What is B's predicted price minus
        A's?""",
        working=f"{yearly * spread} / {spread} * {gap}",
        unit="dollars",
        why="Divide by the standard deviation to get dollars for one year. Then multiply.",
        mistakes={
            "The coefficient is for one standard deviation, not one year.": yearly * spread * gap,
            "That is for one year. The houses differ by more.": yearly,
            "The coefficient is negative, so the older house is cheaper.": -yearly * gap,
        },
    )


@reading.template
def size_and_luck(draw: Draw) -> Fields:
    case, large, small = draw.whole(0, 3), draw.whole(60, 120, 6), draw.whole(12, 24, 6)
    lot = large // 6 if case in (0, 1) else large + draw.whole(1, 20)
    age = small // 6 if case in (0, 2) else small + draw.whole(1, 9)
    return Fields(
        ask=f"""The columns are standardised. The coefficient of `lot` is {large}, with a standard
        error of {lot}. The coefficient of `age` is {small}, with a standard error of {age}. Which
        of them are significant: too far from zero for luck to explain?""",
        options={
            "Both of them": "That needs both to be over about two standard errors from zero.",
            "Only `lot`": "Size alone does not decide. Divide each coefficient by its standard "
            "error: is `lot` the only one above 2?",
            "Only `age`": "Divide each coefficient by its standard error: is `age` the only one "
            "above 2?",
            "Neither one": "That needs both to be within about two standard errors of zero.",
        },
        right=case,
        why="A coefficient is significant when it is over about two standard errors from zero.",
    )
