"""The skills of lesson 08."""

from ..checker import Bank, Draw, Fields, listed

bank = Bank("08_multicollinearity", "Multicollinearity")
first = bank.first
credit = first.skill("credit", "Say what overlap harms", "Who gets the credit?")
inflation = first.skill("inflation", "Compute and read a VIF", "The variance inflation factor")
dropping = first.skill("dropping", "Say what dropping does", "Drop the worst, recompute, repeat")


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


@credit.template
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
            "A VIF is about the inputs alone. The price plays no part.": 1 / (1 - price),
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


@dropping.template
def next_removal(draw: Draw) -> Fields:
    case, low = draw.whole(0, 2), draw.whole(11, 25) / 10
    second, first = sorted(draw.wholes(2, *[(70, 79), (70, 79), (30, 45)][case]))
    area, rooms = (first, second) if case != 1 else (second, first)
    return Fields(
        ask=f"""The VIFs of `area`, `rooms` and `age` are {listed(area / 10, rooms / 10, low)}. We
        follow the lesson's rule for high VIFs, with a threshold of 5. What does it do next?""",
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
