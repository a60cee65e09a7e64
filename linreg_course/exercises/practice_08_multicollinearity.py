"""The skills and quick questions of lesson 08."""

import numpy as np
import pandas as pd

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, listed

bank = Bank("08_multicollinearity", "Multicollinearity")
first = bank.first
second = bank.part("08b_measuring_the_overlap", "Measuring the overlap")
third = bank.part("08c_what_dropping_changes", "What dropping changes")
credit = first.skill("credit", "Say what overlap harms", "Who gets the credit?")
inflation = second.skill("inflation", "Compute and read a VIF", "The variance inflation factor")
dropping = third.skill("dropping", "Say what dropping does", "The credit moves")


def last_fits() -> Fields:
    """The lesson's 300 fits at r = 0.99. They follow 600 other samples from the same generator."""
    fits = []
    for shared, own, noise in np.random.default_rng(8).normal(size=(900, 3, 100))[600:]:
        down = 1000 + 250 * shared
        up = 1000 + 250 * (0.99 * shared + np.sqrt(1 - 0.99**2) * own)
        price = 200 * down + 200 * up + 50_000 * noise
        fits.append(np.linalg.lstsq(np.column_stack([np.ones(100), down, up]), price)[0])
    return Fields(fits=pd.DataFrame(fits, columns=["intercept", "down", "up"]))


def nine_columns() -> Fields:
    names = ["sqft_living", "sqft_above", "sqft_living15", "grade", "bathrooms", "bedrooms"]
    train = lc.split(lc.load_housing(), by="id")[0]
    return Fields(lc=lc, columns=train[[*names, "floors", "yr_built", "lat"]])


first.quick(
    "third_seller",
    "Quick question",
    ask="What price does seller C give to the house with 1,200 square feet down and 800 up?",
    working="900 * 1200 - 500 * 800",
    unit="dollars",
    why="The three sellers agreed about the street, but here they differ by up to 280,000 dollars.",
    mistakes={
        "C's price for a square foot upstairs is negative. Subtract that part.": 1_480_000,
        "You exchanged the floors. The house has 1,200 square feet downstairs.": 120_000,
        "That is in thousands. Give it in dollars.": 680,
    },
)

first.quick(
    "as_r_rises",
    "Predict",
    ask="We raise the correlation to 0.99. What happens to the downstairs coefficient?",
    options={
        "It varies much more, around 200.": RIGHT,
        "It moves up to about 400 in most samples.": "Then upstairs would get no credit. But the "
        "model has both columns, and no reason to prefer one. Watch the centre of the cloud.",
        "It falls to about 100 in most samples.": "The floors share the credit, but together they "
        "must still explain 400 dollars. Watch the centre of the cloud.",
        "It stays very close to 200.": "Think of the three sellers. When the floors are nearly "
        "equal, can 100 sales show who is right?",
    },
    why="It is still right on average, but one sample can be far from the truth. Try it below.",
)

first.line(
    "spread_of_the_sum",
    "The sum of two coefficients",
    last_fits,
    ask="Add the columns `down` and `up` of `fits`. What is the standard deviation of that sum?",
    working='(fits["down"] + fits["up"]).std()',
    unit="dollars for each square foot",
    within=0.5,
    hints=[
        'The sum in each fit is `fits["down"] + fits["up"]`.',
        "Put round brackets around the sum, and then add `.std()`.",
    ],
    why="""Each coefficient has a spread of about 145, but their sum has a far smaller one. The
    sales show the total credit well. They do not show how to divide it.""",
    mistakes={
        "You added the two spreads. Add the columns first, and then find the spread.": (
            'fits["down"].std() + fits["up"].std()'
        ),
        "That is the mean of the sum. Use `.std()`.": '(fits["down"] + fits["up"]).mean()',
    },
)

first.quick(
    "two_weak_pairs",
    "Predict",
    ask="""Think about what the three columns measure. You know a house's living area **and** its
    area above ground. How well can you predict the area of its basement?""",
    options={
        "Perfectly": RIGHT,
        "Only roughly": "That is true if you know only one of the two. Try a house with 2,000 "
        "square feet in total, and 1,500 above ground.",
        "Badly": "Each correlation uses one column alone. Try a house with 2,000 square feet "
        "in total, and 1,500 above ground.",
    },
    why="The basement is the part of the living area that is not above ground.",
)

second.quick(
    "from_r2_to_error",
    "Quick question",
    ask="""The other inputs predict a column with an R² of 0.75. By what number does this overlap
    multiply the standard error of its coefficient?""",
    working="(1 / (1 - 0.75)) ** 0.5",
    unit="a number from 1 up",
    why="The VIF is 1 / 0.25 = 4, and the square root of 4 is 2.",
    mistakes={
        "That is the VIF. The standard error grows by its square root.": 4,
        "That is the share that the others cannot predict. Find the VIF from it first.": 0.25,
        "You divided by R². Divide by 1 − R², and then take the square root.": 1 / 0.75,
    },
)

second.line(
    "vif_of_the_other",
    "After one column has gone",
    nine_columns,
    ask="Drop `sqft_living` from `columns`. What is the VIF of `sqft_above` now?",
    working='lc.vif(columns.drop(columns="sqft_living"))["sqft_above"]',
    unit="a number from 1 up",
    within=0.05,
    hints=[
        'The smaller table is `columns.drop(columns="sqft_living")`.',
        'Put that inside `lc.vif(...)`, and then add `["sqft_above"]`.',
    ],
    why="It is now far below 5, although we did not drop it.",
    mistakes={
        "That is its old VIF. Drop `sqft_living` before you call `lc.vif`.": (
            'lc.vif(columns)["sqft_above"]'
        ),
        "That is the VIF of `sqft_living`. Drop that column, and pick `sqft_above`.": (
            'lc.vif(columns)["sqft_living"]'
        ),
    },
)

second.quick(
    "drop_the_other",
    "Predict",
    ask="""The rule dropped the column with the highest VIF. Could dropping a different column also
    bring every VIF under 5, and keep a higher R² for price?""",
    options={
        "Yes: dropping `sqft_above` could.": RIGHT,
        "Yes: dropping `lat` could.": "`lat` has a VIF near 1, so it has almost no overlap. "
        "Would the other VIFs change without it?",
        "No: the highest VIF marks the least useful column.": "A VIF never looks at the price. Can "
        "it know which column is useful?",
    },
    why="Dropping either column of a pair removes their overlap. Compare the two below.",
)

second.quick(
    "unchanged_vifs",
    "Quick question",
    ask="In the table, the VIF of `grade` is the same before and after. Why did it not fall?",
    options={
        "The columns that stay still give `sqft_living` exactly.": RIGHT,
        "`grade` has no correlation at all with `sqft_living`.": "In part 1's heat map, their "
        "correlation was 0.76. Did the table lose any information?",
        "A VIF under the threshold is never calculated a second time.": "Every VIF is calculated "
        "again. Did the table lose any information?",
    },
    why="""`sqft_above` plus `sqft_basement` is `sqft_living`. So the other columns can predict
    `grade` exactly as well as before.""",
)

third.quick(
    "without_upstairs",
    "Predict",
    ask="We drop the upstairs column, and fit again. What will the downstairs coefficient be?",
    options={
        "Near 200, with a smaller spread": "That is what people hope for. But a house with more "
        "area downstairs also has more upstairs. Which column can explain that part of its price?",
        "Near 400, with a smaller spread": RIGHT,
        "Near 200, with the same spread": "With one column there is no overlap, so the spread "
        "changes. And which column gets the credit for upstairs now?",
    },
    why="Downstairs now also gets the credit for the upstairs area that comes with it.",
)

third.quick(
    "best_three_of_noise",
    "Predict",
    ask="""We keep the 3 noise columns that are most correlated with the target, and fit again.
    How many of their intervals will exclude zero?""",
    options={
        "Far more than 5%": RIGHT,
        "About 5%, as usual": "That is true of columns that we choose without looking at the "
        "target. Are the best 3 of 20 typical columns?",
        "None of them": "The true coefficients are zero, but a sample's are not. Some columns "
        "match the target by luck, and we keep those.",
    },
    why="About 1 of the 20 columns looks significant by luck, and we nearly always keep that one.",
)

third.quick(
    "keep_or_drop",
    "Quick question",
    ask="""A doctor wants to know how a medicine's dose is related to recovery, among patients who
    are equally ill. Patients who are more ill get larger doses. So `dose` and `illness` both have a
    VIF of 12. What should she do?""",
    options={
        "Keep both columns, and accept a wide interval.": RIGHT,
        "Drop `illness`, to get a narrow interval.": "Then illness is not held fixed. The dose "
        "would get the blame for the slow recovery of very ill patients.",
        "Drop the one that gives the lower R² alone.": "Her question needs both columns. One is "
        "what she asks about, and the other must be held fixed.",
    },
    why="Without `illness`, a useful medicine could look harmful, with a small standard error.",
)


@credit.template
def same_predictions(draw: Draw) -> Fields:
    down, up, other = draw.whole(150, 300, 10), draw.whole(50, 140, 10), draw.whole(350, 900, 50)
    return Fields(
        ask=f"""In one street, every house has the same area upstairs as downstairs. Model A gives
        {down} dollars for a square foot downstairs, and {up} upstairs. Model B gives {other}
        downstairs, and makes exactly the same predictions. What does B give upstairs?""",
        working=f"{down} + {up} - {other}",
        unit="dollars for each square foot",
        why="These sales show only the sum of the two coefficients. Any split of it fits as well.",
        mistakes={
            "With more downstairs and the same upstairs, B would predict higher prices.": up,
            "That is the sum of both coefficients. Subtract B's first one.": down + up,
            "Check the sign. B's two coefficients must have the same sum as A's.": (
                other - down - up
            ),
        },
    )


@credit.taught_in(first, "A market where we know the truth")
def what_suffers(draw: Draw) -> Fields:
    case, area = draw.whole(0, 3), draw.whole(900, 1100, 50)
    thing = [
        "the coefficient of the area upstairs",
        f"the prediction for a house with {area:,} square feet on each floor",
        f"the prediction for a house with {area + 300:,} square feet downstairs and {area - 300} "
        "upstairs",
        "the sum of the two coefficients",
    ][case]
    return Fields(
        ask=f"""Houses have about 1,000 square feet on each floor. We predict price from the areas
        of both floors. In town A, the two areas have a correlation of 0. In town B, it is
        0.{draw.whole(97, 99)}. All else is the same.

        From sample to sample, where does **{thing}** vary several times as widely?""",
        options={
            "In town A": "Town A has no overlap. Some estimates vary a little more there, but none "
            "varies several times as widely.",
            "In town B": "Overlap harms what depends on how the credit is split between the two "
            "columns.",
            "In neither": "Overlap does little harm to what depends only on the total credit of "
            "the two columns.",
        },
        right=[1, 2, 1, 2][case],
    )


@inflation.template
def vif_from_r2(draw: Draw) -> Fields:
    inputs, price = (share / 100 for share in draw.wholes(2, 55, 95))
    return Fields(
        ask=f"""The other inputs predict `bathrooms` with an R² of {inputs}. The whole model
        predicts the price with an R² of {price}. What is the VIF of `bathrooms`, to one decimal
        place?""",
        working=f"1 / (1 - {inputs})",
        unit="a number from 1 up",
        within=0.06,
        why="VIF is 1 / (1 − R²), with the R² of this input on the other inputs.",
        mistakes={
            "A VIF is about the inputs alone. It does not use the price.": 1 / (1 - price),
            "R² is already squared. Do not square it again.": 1 / (1 - inputs**2),
            "That is the share that the others cannot predict. Divide 1 by it.": 1 - inputs,
        },
    )


@inflation.template
def inflated_error(draw: Draw) -> Fields:
    error, root = draw.whole(6, 40), draw.whole(2, 7)
    return Fields(
        ask=f"""With no overlap, a coefficient would have a standard error of {error}. Its VIF is
        {root**2}. What is its standard error with the overlap?""",
        working=f"{error} * {root**2} ** 0.5",
        unit="the unit of the coefficient",
        why="The VIF multiplies the variance. The standard error grows by its square root.",
        mistakes={
            "The VIF multiplies the variance. Use its square root.": error * root**2,
            "Overlap makes a standard error larger, not smaller.": error / root,
        },
    )


@dropping.taught_in(second, "Drop the worst, recompute, repeat")
def next_removal(draw: Draw) -> Fields:
    case, low = draw.whole(0, 2), draw.whole(11, 25) / 10
    second, first = sorted(draw.wholes(2, *[(70, 79), (70, 79), (30, 45)][case]))
    area, rooms = (first, second) if case != 1 else (second, first)
    return Fields(
        ask=f"""The VIFs of `area`, `rooms` and `age` are {listed(area / 10, rooms / 10, low)}. We
        follow the rule of stepwise removal, with a threshold of 5. What does it do next?""",
        options={
            "Drop `area`, then recompute": "The rule drops `area` if its VIF is the highest, and "
            "is above the threshold.",
            "Drop `rooms`, then recompute": "The rule drops `rooms` if its VIF is the highest, and "
            "is above the threshold.",
            "Keep all three columns": "The rule stops when no VIF is above the threshold.",
            "Drop `area` and `rooms` together": "The rule never drops two at once. When one "
            "column goes, the other's VIF may fall a long way.",
        },
        right=case,
        why="""The rule drops only the column with the highest VIF, and only if that is above the
        threshold. Think before you obey it: dropping a column changes what the other coefficients
        mean.""",
    )


@dropping.template
def credit_moves(draw: Draw) -> Fields:
    down, up, share = draw.whole(150, 300, 10), draw.whole(60, 200, 20), draw.whole(6, 9) / 10
    return Fields(
        ask=f"""A model gives {down} dollars for a square foot downstairs, and {up} upstairs. In
        these houses, one more square foot downstairs goes with {share} more upstairs, on average.

        We drop the upstairs column, and fit again. Downstairs now also gets the credit for the
        upstairs area that goes with it. What is the coefficient of downstairs now?""",
        working=f"{down} + {share} * {up}",
        unit="dollars for each square foot",
        why=f"""A square foot downstairs keeps its own {down} dollars, and gets the credit for
        {share} square feet upstairs. So dropping a column changes what the other coefficients
        mean.""",
        mistakes={
            "Upstairs is no longer held fixed, so downstairs takes some of its credit.": down,
            "Each square foot downstairs brings less than one upstairs.": down + up,
            "That is the credit that moves. Add the coefficient's own part.": share * up,
        },
    )
