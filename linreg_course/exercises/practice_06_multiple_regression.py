"""The skills of lesson 06."""

import numpy as np

from ..checker import Bank, Draw, Fields, Picture, listed, usd

bank = Bank("06_multiple_regression", "Multiple regression")
first = bank.first
matrices = first.skill("matrices", "Predict with a design matrix", "Every house at once")
fixed = first.skill("others_fixed", "Read a coefficient", "Holding the others fixed")
dummies = first.skill("dummy_columns", "Use dummy columns", "Dummy columns")


@matrices.template
def row_times_b(draw: Draw) -> Fields:
    b = [draw.whole(40, 120, 10), draw.whole(150, 300, 50), -draw.whole(10, 50, 5)]
    area, rooms = draw.whole(2, 4), draw.whole(2, 5)
    return Fields(
        ask=f"""One row of a design matrix is {listed(1, area, rooms)}. In the same order, the
        coefficients are {listed(*b)}. What is the prediction for that row?""",
        working=f"1 * {b[0]} + {area} * {b[1]} + {rooms} * ({b[2]})",
        unit="the unit of the target",
        why="Multiply the two lists pair by pair, and add up. That is the dot product.",
        mistakes={
            "The intercept is missing. It goes with the 1.": area * b[1] + rooms * b[2],
            "The last coefficient is negative.": b[0] + area * b[1] - rooms * b[2],
        },
    )


@matrices.template
def matrix_shape(draw: Draw) -> Fields:
    case, n, p = draw.whole(0, 3), draw.whole(20, 90, 10), draw.whole(3, 8)
    name = ["X", "X @ b", "X.T @ y", "X.T @ X"][case]
    return Fields(
        ask=f"""We have {n} houses and {p} inputs. `X` is the design matrix, with its column of
        ones. `b` holds the coefficients, and `y` the prices. What is the shape of `{name}`?""",
        options={
            f"({n}, {p + 1})": "That shape has a row for each house, and a column for each "
            "coefficient.",
            f"({n},)": "That shape has one number for each house, like the predictions.",
            f"({p + 1},)": "That shape has one number for each coefficient, like the gradient.",
            f"({p + 1}, {p + 1})": "That shape has one number for each pair of columns.",
        },
        right=case,
    )


@fixed.template
def two_houses(draw: Draw) -> Fields:
    foot, room = draw.whole(200, 350, 10), -draw.whole(20_000, 60_000, 5000)
    more = draw.whole(100, 600, 100)
    return Fields(
        ask=f"""A model has coefficients of {usd(foot)} for each square foot and {usd(room)} for
        each bedroom. House B has {more} more square feet than house A, and one more bedroom. What
        is B's predicted price minus A's?""",
        working=f"{foot} * {more} + ({room})",
        unit="dollars",
        why="Each coefficient holds the other column fixed. Here both change, so add both parts.",
        mistakes={
            "That holds the area fixed, but B is also larger.": room,
            "That holds the bedrooms fixed, but B has one more.": foot * more,
            "The coefficient of bedrooms is negative.": foot * more - room,
        },
    )


@fixed.template
def within_groups(draw: Draw) -> Fields:
    case, group = draw.whole(0, 3), np.repeat([-1, 0, 1], 25)
    alone, inside = [(1, 1), (1, -1), (-1, 1), (-1, -1)][case]
    spread, words = draw.uniform(75, -1.2, 1.2), {1: "rise", -1: "fall"}
    y = 15 + 6 * alone * group + 1.4 * inside * spread + 0.4 * draw.normal(75)
    replies = [
        f"That is when the clouds {words[a]} from left to right, and the dots in each {words[b]}."
        for a in (1, -1)
        for b in (1, -1)
    ]
    signs = [f"{a}, then {b}" for a in ("Positive", "Negative") for b in ("positive", "negative")]
    return Fields(
        ask="""Each cloud is one group. First we fit y on x alone. Then we fit it again, holding the
        group fixed. What is the sign of the slope each time?""",
        picture=Picture(
            "x",
            "y",
            f"Three clouds {words[alone]} from left to right. Inside each, dots {words[inside]}.",
            dots=(10 + 4 * group + spread, y),
        ),
        options=dict(zip(signs, replies, strict=True)),
        right=case,
        why="The first slope mostly compares the groups. The second compares rows inside a group.",
    )


@dummies.template
def count_columns(draw: Draw) -> Fields:
    numbers, towns, styles = draw.whole(2, 9), draw.whole(5, 40), draw.whole(3, 9)
    return Fields(
        ask=f"""A table has {numbers} numeric inputs, a column with {towns} different towns, and a
        column with {styles} different styles. How many columns does the design matrix need,
        including the column of ones?""",
        working=f"1 + {numbers} + ({towns} - 1) + ({styles} - 1)",
        unit="columns",
        why="One town and one style are the references. They need no dummy.",
        mistakes={
            "Leave out one town and one style, as references.": 1 + numbers + towns + styles,
            "Both the towns and the styles need a reference.": numbers + towns + styles,
            "Count the column of ones too.": numbers + towns + styles - 2,
            "Towns and styles are not amounts. Each needs several dummies.": numbers + 3,
        },
    )


@dummies.template
def between_dummies(draw: Draw) -> Fields:
    east, west = draw.wholes(2, -60_000, 90_000, 5000)
    return Fields(
        ask=f"""A model has dummies for the district, with North as the reference. The coefficient
        of East is {usd(east)}, and that of West is {usd(west)}. Two houses are the same in all
        else. What is the predicted price in East minus the one in West?""",
        working=f"{east} - ({west})",
        unit="dollars",
        why="Each coefficient is a comparison with North. Subtract them, and North cancels.",
        mistakes={
            "That compares East with North, the reference.": east,
            "That is West minus East.": west - east,
            "You added the coefficients. Find their difference.": east + west,
        },
    )
