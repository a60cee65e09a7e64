"""The skills of lesson 09."""

from ..checker import Bank, Draw, Fields, listed

bank = Bank("09_preparing_the_data", "Preparing the data")
first = bank.first
outliers = first.skill("outlying", "Find and judge outliers", "Outliers: error or real?")
blanks = first.skill("blanks", "Deal with blanks and false zeros", "Blanks")
leaks = first.skill("leaks", "Avoid a leak", "Leaks")


@outliers.template
def tukey_limit(draw: Draw) -> Fields:
    low, high = draw.whole(250, 400, 10), draw.whole(460, 700, 20)
    return Fields(
        ask=f"""The lower quartile of some prices is {low} thousand dollars, and the upper quartile
        is {high} thousand. Where is Tukey's **upper** fence, with the usual k = 1.5?""",
        working=f"{high} + 1.5 * ({high} - {low})",
        unit="thousands of dollars",
        why="The IQR is the gap between the quartiles. The fence is 1.5 IQRs above the upper one.",
        mistakes={
            "Start from the upper quartile, not from the lower one.": low + 1.5 * (high - low),
            "Multiply the IQR by 1.5, not the quartile itself.": 1.5 * high,
            "That is the distance to the fence. Add the upper quartile.": 1.5 * (high - low),
        },
    )


@outliers.template
def error_or_real(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    rooms = draw.whole(*[(22, 44), (8, 10), (3, 4)][case])
    area = draw.whole(*[(900, 1400), (7000, 9500), (1500, 2400)][case], 10)
    return Fields(
        ask=f"""The fences for the number of bedrooms are 1.5 and 5.5. One house has {rooms}
        bedrooms, and {area:,} square feet of living area. What should we call this value?""",
        options={
            "An outlier, and an error": "It is an error if it is outside the fences, and the rest "
            "of the row makes it impossible. How much area is there for each bedroom?",
            "An outlier, but believable": "It is believable if it is outside the fences, but the "
            "house is large enough for so many rooms.",
            "Not an outlier at all": "A value is not an outlier if it is between the fences.",
        },
        right=case,
        why=f"Check the fences, then the area: {area // rooms} square feet for each bedroom.",
    )


@blanks.template
def fill_value(draw: Draw) -> Fields:
    known = draw.wholes(3, 900, 3000, 10)
    return Fields(
        ask=f"""Five training houses have living areas of {listed(known[0], 0, *known[1:], 0)}
        square feet. Here 0 means "unknown". For a model that only has to predict, we fill the
        unknown areas with the median. Which number do we use?""",
        working=f"{sorted(known)}[1]",
        unit="square feet",
        within=0.5,
        why="""Turn the false zeros into blanks first. Then take the median of the known areas. A
        fill lets the model predict, but it can make the coefficients misleading.""",
        mistakes={
            "You counted the zeros as real areas. Leave them out.": min(known),
            "That is the mean of the known areas. Use their median.": sum(known) / 3,
        },
    )


@blanks.template
def what_zero_means(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    column = draw.pick(
        [
            ["the area of the basement", "the number of garages", "the area of the balcony"],
            ["the year of the last renovation", "the year in which a pool was added"],
            ["the living area", "the year in which the house was built"],
        ][case]
    )
    return Fields(
        ask=f"""We want to predict prices. A column holds **{column}**. For some houses it is 0.
        What should we do with it?""",
        options={
            "Keep the 0 as a real amount": 'We keep a 0 when it means "none", and a house can '
            "really have none.",
            "Make two columns: whether, and when": 'We make two columns when 0 means "this never '
            'happened", and the other values are dates.',
            "Make it a blank, then fill it": 'We make a blank when 0 must mean "unknown", because '
            "every house has a real value.",
        },
        right=case,
    )


@leaks.template
def centre_a_test_row(draw: Draw) -> Fields:
    train, test = draw.wholes(3, 10, 60), draw.wholes(2, 20, 90, 2)
    draw.require(sum(train) % 3 == 0)
    return Fields(
        ask=f"""The training houses are {listed(*train)} years old. The test houses are
        {listed(*test)} years old. We centre the ages by subtracting a mean, with no leak. What does
        the age of the **first test house** become?""",
        working=f"{test[0]} - ({' + '.join(map(str, train))}) / 3",
        unit="years",
        why="A mean is learned from rows. So it comes from the training rows, even for a test row.",
        mistakes={
            "That mean includes the test rows, which is a leak.": test[0] - sum(train + test) / 5,
            "That is the test rows' own mean. Use the training mean.": test[0] - sum(test) / 2,
            "That is the mean. Now subtract it from the age.": sum(train) / 3,
        },
    )


@leaks.template
def does_it_leak(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    step = draw.pick(
        [
            ["subtract the year built from the year of sale", "take the logarithm of each area"],
            ["fill blank areas with the median area", "standardise the living area"],
            ["rank the zip codes by their mean price", "keep the columns that best predict price"],
        ][case]
    )
    return Fields(
        ask=f"""**Before** splitting the table, we use all its rows to **{step}**. What leaks from
        the test rows into training?""",
        options={
            "Nothing about them": "Nothing leaks when a step uses one row at a time.",
            "Only their inputs": "Their inputs leak when a step learns from many rows, without "
            "looking at the price.",
            "Their prices too": "Their prices leak when a step learns from the price column. That "
            "is the most harmful kind.",
        },
        right=case,
    )
