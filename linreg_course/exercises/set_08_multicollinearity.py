"""Questions on lesson 08."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

import linreg_course as lc

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "08_multicollinearity",
    "Multicollinearity",
    intro="""Find the columns that repeat each other, measure the overlap, and see what dropping one
    does. Allow about 30 minutes.""",
    setup="from itertools import combinations",
)

THREE = pd.DataFrame({"area": [1, 2, 3, 4, 5], "rooms": [1, 3, 2, 5, 4], "age": [5, 4, 1, 2, 3]})
FOUR = pd.DataFrame({
    "area": [1, 3, 4, 5, 5, 6, 6, 8], "baths": [3, 5, 3, 4, 4, 5, 6, 7],
    "rooms": [2, 3, 5, 6, 6, 6, 5, 8], "age": [3, 5, 8, 5, 6, 1, 2, 2],
})  # fmt: skip
NAMES = FOUR.columns


def overlapping(random: np.random.Generator) -> Array:
    """Eight houses. The first three columns follow the size of the house, and the last does not."""
    while True:
        size = random.integers(20, 60, (8, 1))
        X = np.hstack([size + random.integers(-7, 8, (8, 3)), random.integers(1, 80, (8, 1))])
        r = np.corrcoef(X.T)
        if np.linalg.cond(r) < 500 and not np.isclose(np.abs(r), 0.5).any():
            return X.astype(float)


def houses(random: np.random.Generator) -> pd.DataFrame:
    return pd.DataFrame(overlapping(random), columns=NAMES)


def inflation(X: Array) -> Array:
    """Every column's VIF, by a short cut that keeps the wrong answers below quick to try."""
    deviations = X - X.sum(axis=0) / len(X)
    products = deviations.T @ deviations
    return products.diagonal() * np.linalg.inv(products).diagonal()


sheet.number(
    "vif_by_hand",
    "A VIF by hand",
    ask="""A model of price has an R² of 0.75. One of its inputs is the number of rooms. Fitting the
    rooms on the other inputs gives an R² of 0.96. What is the VIF of the rooms?""",
    working="1 / (1 - 0.96)",
    unit="a factor, with no unit",
    hints=["Only one of the two fits matters.", "What share of the rooms is left unexplained?"],
    why="""The other inputs leave 4% of the variation in the rooms unexplained, and 1 / 0.04 = 25.
    A VIF does not use the price.""",
    mistakes={
        "You used the R² for price. A VIF is about the inputs alone.": 4,
        "You squared 0.96, but R² is already a square.": 1 / (1 - 0.96**2),
        "That is the share of the rooms that is left unexplained. One step remains.": 0.04,
        "You divided by the share that is explained. Divide by the share that is left.": 1 / 0.96,
        "That is how much the standard error grows. The VIF itself has no square root.": 5,
    },
)

sheet.number(
    "error_without_overlap",
    "What the overlap costs",
    ask=r"""The coefficient of living area has a standard error of \$48 a square foot, and the
    column's VIF is 16. What would the standard error be if the column did not overlap with the
    others at all, and nothing else changed?""",
    working="48 / 16**0.5",
    unit="dollars a square foot",
    hints=["No overlap means a VIF of 1.", "What does the V stand for? Is that a standard error?"],
    why=r"""The variance is 16 times what it would be, so the standard error, its square root, is 4
    times: \$48 in place of \$12.""",
    mistakes={
        "The VIF multiplies the variance. A standard error is the square root of a variance.": 3,
        "The $48 already includes the overlap. Without it, the error is smaller.": 192,
        "Removing the overlap makes the error smaller, and by less than the whole VIF.": 768,
        "That is the factor by which the error has grown. Now apply it to the $48.": 4,
        "You took the root of the whole ratio. Take the root of the VIF only.": 3**0.5,
    },
)

sheet.choice(
    "pale_map",
    "Read the heat map",
    ask="""Here are the correlations among six inputs, for 2,000 made-up houses. Five are the
    areas of all the parts of a house, and the sixth is its living area. Think about what they
    measure. What can you say about their VIFs?""",
    given="""
    # Draw: the picture for this question.
    parts = ["kitchen", "living room", "bedrooms", "bathrooms", "hall"]
    areas = pd.DataFrame(np.random.default_rng(1).normal(200, 30, (2000, 5)), columns=parts)
    areas["living area"] = areas.sum(axis=1)
    plots.show(
        plots.correlation_map(areas),
        "Six floor areas",
        alt="Living area has a correlation near 0.45 with each other column. The rest are near 0.",
    )""",
    options={
        "All are below 5, because no pair is beyond ±0.5.": "That would be true if there were only "
        "two columns. A VIF asks what all the others can predict together.",
        "All are near 1, except that of the living area.": "Overlap works both ways. If you knew "
        "the living area and four of its parts, what could you say about the fifth?",
        "They depend on how each input correlates with price.": "A VIF does not use the price. "
        "It is about the inputs alone.",
        "All are huge, even though no pair is beyond ±0.5.": RIGHT,
    },
    hints=["How many columns does one square compare?", "How was the living area made?"],
    why="""The living area is the sum of the other five, so any five columns give the sixth exactly.
    All six VIFs are infinite, as `lc.vif(areas)` confirms. A heat map sees only pairs.""",
)

sheet.choice(
    "what_survives",
    "What can you still trust?",
    ask="""In one town, nearly every house has a room for each 300 square feet. A model of price on
    area and rooms has two VIFs of 40. You fit it again on a fresh sample of the town's sales. Which
    of these will change least, as a share of its size?""",
    options={
        "The price that it gives to one more room.": "That is a coefficient. The two columns "
        "divide the credit differently in each sample.",
        "Its price for 1,800 square feet with 6 rooms.": RIGHT,
        "Its price for 1,800 square feet with 2 rooms.": "Each number is ordinary, but the pair "
        "breaks the pattern. The errors in the two coefficients no longer cancel.",
        "The price that it gives to one more square foot.": "Area may seem more reliable, but its "
        "VIF is also 40. When the rooms get more credit, the area gets less.",
    },
    hints=["Which of these did the three sellers agree on?", "Which house is usual for the town?"],
    why="""Six rooms in 1,800 square feet follows the pattern, so the errors in the two
    coefficients cancel. The sales say little about anything that separates area from rooms.""",
)


def pairs_where(test: Callable[..., bool], table: pd.DataFrame, limit: float) -> list[list[str]]:
    """The pairs of names for which ``test(row, column, correlation, limit)`` holds."""
    names, r = list(table), np.corrcoef(table.to_numpy().T)
    return [[names[i], names[j]] for i, j in np.ndindex(r.shape) if test(i, j, r[i, j], limit)]


@sheet.function(
    "Correlated pairs",
    replaced_by="overlap_partners",
    ask="List the pairs of columns that are strongly correlated.",
    examples=[(THREE, 0.5), (THREE, 0.7), (THREE, 0.9)],
    random=lambda random: (houses(random), 0.5),
    any_order=True,
    hints=[
        "`table.corr()` holds every correlation, and `.loc[a, b]` picks one out.",
        "`combinations(table.columns, 2)` visits each pair once. Remember the negative ones.",
    ],
    why="""The table of correlations holds each pair twice, and each column with itself.
    `combinations` avoids both. The sign is dropped because it says nothing about strength.""",
    mistakes={
        "You miss the strong negative correlations, which overlap just as much. Drop the sign.": (
            partial(pairs_where, lambda i, j, r, limit: i < j and r > limit)
        ),
        "Each pair appears twice, once in each order. Visit it only once.": (
            partial(pairs_where, lambda i, j, r, limit: i != j and abs(r) > limit)
        ),
        "You pair each column with itself, which always gives 1. Skip those.": (
            partial(pairs_where, lambda i, j, r, limit: i <= j and abs(r) > limit)
        ),
        "You visit the whole table, which has each pair twice and each column with itself.": (
            partial(pairs_where, lambda i, j, r, limit: abs(r) > limit)
        ),
        "You always compare with 0.5. Use `limit`.": (
            partial(pairs_where, lambda i, j, r, limit: i < j and abs(r) > 0.5)
        ),
    },
)
def correlated_pairs(table: pd.DataFrame, limit: float) -> list[tuple[str, str]]:
    """table is a DataFrame of inputs, and limit is between 0 and 1.

    Return a list of the pairs of names, like ("area", "rooms"), whose correlation is beyond
    ±limit. Give each pair once, in any order. If there are none, return [].
    """
    r = table.corr()
    return [(a, b) for a, b in combinations(table.columns, 2) if abs(r.loc[a, b]) > limit]


def partners_by(
    score: Callable[[Array], Array], table: pd.DataFrame, own: float = -9
) -> dict[str, str]:
    """For each column, the name with the highest score. ``own`` is a column's score with itself."""
    scores = score(np.corrcoef(table.to_numpy().T))
    np.fill_diagonal(scores, own)
    return dict(zip(table.columns, table.columns[scores.argmax(axis=0)], strict=True))


def without_ties(random: np.random.Generator) -> tuple[pd.DataFrame]:
    while True:
        table = houses(random)
        sizes = np.abs(np.corrcoef(table.to_numpy().T))[np.triu_indices(len(NAMES), 1)]
        if np.diff(np.sort(sizes)).min() > 1e-6:
            return (table,)


@sheet.function(
    "Each column's closest partner",
    ask="""A heat map of 80 columns is too large to read. For each column, find the one *other*
    column that it overlaps with most strongly. (`for name in table.columns:` goes through the names
    of the columns.)""",
    examples=[(THREE,), (FOUR,)],
    random=without_ties,
    hints=[
        "`table.corr()[name]` holds the correlations of one column with every column.",
        "`.drop(name)` removes one entry from those, and `.idxmax()` names the largest.",
        "Can a negative correlation be the strongest?",
    ],
    why="""Every column has a correlation of 1 with itself, so that entry must go. The sign must go
    too, because it says nothing about strength. This still looks only at pairs, so it does not
    replace the VIF.""",
    mistakes={
        "You miss the strong negative correlations, which overlap just as much. Remove the sign.": (
            partial(partners_by, np.array)
        ),
        "Each column is its own partner, because that correlation is 1. Leave it out.": (
            partial(partners_by, np.abs, own=1)
        ),
        "Those are the weakest partners. Find the largest correlation, without its sign.": (
            partial(partners_by, lambda r: -np.abs(r))
        ),
        "Those are the correlations. Return the names: use `.idxmax()`, and not `.max()`.": (
            "idxmax()", "max()",
        ),
    },
)  # fmt: skip
def overlap_partners(table: pd.DataFrame) -> dict[str, str]:
    """table is a DataFrame with two or more inputs. You will meet no ties.

    Return a dict from each column's name to its partner's name, like {"area": "rooms", ...}.
    """
    strength = np.abs(table.corr())
    partners = {}
    for name in table.columns:
        partners[name] = str(strength[name].drop(name).idxmax())
    return partners


@sheet.function(
    "The variance inflation factor",
    ask="""Build a VIF from lesson 06's normal equations. `X[:, j]` is column `j`, and
    `np.delete(X, j, axis=1)` is a copy of `X` without it.""",
    examples=[
        (THREE.to_numpy().tolist(), 0),
        ([[1, 1], [2, 3], [3, 2], [4, 4]], 1),
        ([[-1.5, 2.5], [0.25, 1.25], [2, -0.5], [2, 1]], 0),
    ],
    random=lambda random: (overlapping(random), int(random.integers(4))),
    hints=[
        "Column `j` is the target. The design matrix is a column of ones and the other columns.",
        "With that matrix `A`, the coefficients are `np.linalg.solve(A.T @ A, A.T @ target)`.",
        "Find the residuals, then R² against the mean of the column, and then $1/(1 - R^2)$.",
    ],
    why="""A VIF is an ordinary regression with an input as its target. It needs its column of ones
    like any other, or columns that are only far from zero seem to overlap.""",
    mistakes={
        "The inner regression has no intercept. Give it a column of ones.": (
            "np.ones(len(X)), ", "",
        ),
        "The inner regression has no intercept, and its R² is measured against zero. Add a column "
        "of ones, and compare with the mean.": ("np.ones(len(X)), ", "", " - target.mean()", ""),
        "Your R² compares with a guess of zero. Its baseline is the mean of the column.": (
            " - target.mean()", "",
        ),
        "Column `j` is among its own predictors, so the fit is perfect. Delete it from them.": (
            "np.delete(X, j, axis=1)", "X",
        ),
        "You use only the most correlated column. Fit column `j` on all the others together.": (
            "(1 - r2)", "(1 - np.max(np.delete(np.corrcoef(X.T)[j], j) ** 2))",
        ),
        "That is the R² of the inner regression. Turn it into a VIF.": ("1 / (1 - r2)", "r2"),
        "That is the share left unexplained, and the VIF is one over it. If you wrote "
        "`1 / 1 - r2`, it needs brackets.": ("1 / (1 - r2)", "1 - r2"),
        "You square R², which is already a square.": ("(1 - r2)", "(1 - r2**2)"),
        "You divide by the share that is explained. Divide by the share that is left.": (
            "(1 - r2)", "r2",
        ),
    },
)  # fmt: skip
def vif(X: Array, j: int) -> Scalar:
    """X is an array of inputs, of shape (n, p), with no column of ones and no exact overlap.

    Return one number: the VIF of column j, counting from 0.
    """
    target = X[:, j]
    A = np.column_stack([np.ones(len(X)), np.delete(X, j, axis=1)])
    misses = target - A @ np.linalg.solve(A.T @ A, A.T @ target)
    r2 = 1 - np.sum(misses**2) / np.sum((target - target.mean()) ** 2)
    return 1 / (1 - r2)


def inflation_of(table: pd.DataFrame, names: list[str]) -> Array:
    return inflation(table.to_numpy()[:, [table.columns.get_loc(name) for name in names]])


def without_price(names: list[str]) -> list[str]:
    names.remove("price")  # fails, as `drop` would, where the target has another name
    return names


@sheet.function(
    "Fix it: the best column looks the worst",
    ask="""This function returns one VIF for each input, and raises no error. But the better an
    input predicts the target, the higher its VIF usually is. Fix it.""",
    examples=[(THREE.rename(columns={"age": "price"}), "price"), (FOUR, "baths")],
    random=lambda random: (houses(random).rename(columns={"rooms": "price"}), "price"),
    scratch=False,
    broken=("lc.vif(table.drop(columns=target))", "lc.vif(table).drop(target)"),
    hints=["Which columns does `lc.vif` see?", "The right thing is dropped, at the wrong moment."],
    why="""Dropping the target's own VIF from the results is too late: the target has already helped
    to predict every input. It must leave the table first.""",
    mistakes={
        "The target is still in the table, and now it has a VIF of its own.": (
            lambda table, target: inflation(table.to_numpy())
        ),
        "The VIFs are right, but in alphabetical order. Keep the table's order.": (
            lambda table, target: inflation_of(table, sorted(set(table) - {target}))
        ),
        "The target is not always called price. Use the name that you are given.": (
            lambda table, target: inflation_of(table, without_price(list(table)))
        ),
    },
)  # fmt: skip
def input_vifs(table: pd.DataFrame, target: str) -> pd.Series:
    """table is a DataFrame of inputs and a target, and target is the name of that column.

    Return a Series with the VIF of each input, in the table's order.
    """
    return lc.vif(table.drop(columns=target))


sheet.number(
    "moved_downstairs",
    "One model, written in two ways",
    replaced_by="dropped_coefficient",
    marks=3,
    ask=r"""Living area is the area above ground plus the basement. A fit on the two parts gives

    $$\text{price} = 40{,}000 + 250 \times \text{above} + 180 \times \text{basement} .$$

    You fit the same sales again, on **living area** and **basement**. What is the coefficient of
    the basement now?""",
    working="180 - 250",
    unit="dollars a square foot",
    hints=[
        "The two fits make the same predictions. What is held fixed now, as the basement grows?",
        "Put (living − basement) in place of above, and collect the basement's terms.",
    ],
    why=r"""250 × (living − basement) + 180 × basement = 250 × living − 70 × basement. With the
    total held fixed, a square foot more below is one less above, and goes with \$70 less. The sign
    has changed, but basements are worth the same as before.""",
    mistakes={
        "That held the area above ground fixed. Now the total is fixed, so the question differs.": (
            180
        ),
        "The size is right. Does moving a square foot downstairs raise this price or lower it?": 70,
        "With the total fixed, the area above ground shrinks as the basement grows.": 430,
        "That would mean that a square foot is worth the same on either floor. Is it?": 0,
        "That is the new coefficient of living area. What is the basement's?": 250,
    },
)

sheet.number(
    "dropped_coefficient",
    "The coefficient that was dropped",
    marks=3,
    ask=r"""A colleague fitted price on area and bedrooms, and the coefficient of area was \$320 a
    square foot. Then she dropped the bedrooms, and it became \$280. In these sales, a house with
    1,000 more square feet has 0.8 more bedrooms, on average.

    What was the coefficient of **bedrooms** in her first model?""",
    working="(280 - 320) / (0.8 / 1000)",
    unit="dollars for each bedroom",
    hints=[
        "Without the bedrooms, area also gets the credit for the bedrooms that come with it.",
        "What does each model predict for 1,000 more square feet and 0.8 more bedrooms?",
    ],
    why=r"""The second model adds \$280,000 for 1,000 more square feet. The first adds \$320,000
    for the area, and 0.8 times the coefficient of bedrooms. These must agree. So 0.8 bedrooms go
    with −\$40,000, and one bedroom with −\$50,000. The credit that moves can be negative.""",
    mistakes={
        "Check the sign. Without the bedrooms, did area's coefficient rise or fall?": 50_000,
        "That is for 0.8 bedrooms. Find it for one.": -40_000,
        "You multiplied by 0.8. Divide by it, to get the amount for one bedroom.": -32_000,
        "The 0.8 bedrooms come with 1,000 square feet, and not with one.": -50,
        "That is the change in the coefficient of area. How many bedrooms is it for?": -40,
        "There are two things to check: the sign, and that the 0.8 bedrooms come with 1,000 "
        "square feet.": 50,
    },
)


def removals(table: pd.DataFrame, keep: str, threshold: float, slip: str) -> list[str]:
    """The names that ``prune`` would return, with one slip."""
    values = dict(zip(table.columns.tolist(), table.to_numpy().T, strict=True))
    dropped: list[str] = []
    if slip == "set aside":
        del values[keep]
    factors: dict[str, float] = {}
    while True:
        if slip != "stale" or not factors:
            factors = dict(zip(values, inflation(np.array([*values.values()]).T), strict=True))
        high = [name for name in values if factors[name] > (5 if slip == "five" else threshold)]
        if slip == "overruns" and high == [keep]:
            high = list(values)
        if slip != "leftmost":
            high.sort(key=lambda name: -factors[name])
        if slip not in ("unprotected", "gives up"):
            high = [name for name in high if name != keep]
        if not high or (slip == "gives up" and high[0] == keep) or (slip == "once" and dropped):
            return list(values) if slip == "survivors" else dropped
        dropped.append(high[0])
        del values[high[0]]


ALL_AT_ONCE = "You judge every column by its first VIF. Recompute after each removal"


@sheet.function(
    "Stepwise removal, with a protected column",
    marks=3,
    ask="""In the lesson, the VIF rule dropped the living area. Write a rule that protects one
    column. Of the *other* columns, drop the one with the highest VIF. Repeat until none of them is
    above the threshold. The protected column always stays in the table. You may use `lc.vif`.""",
    examples=[(FOUR, "area", 5), (FOUR, "area", 2), (FOUR, "age", 5), (FOUR, "area", 30)],
    random=lambda random: (houses(random), str(random.choice(NAMES)), 5),
    scratch=False,
    hints=[
        "Start with an empty list. In each round of a loop, find the VIFs of the columns left.",
        "`lc.vif(table).drop(keep)` leaves the candidates, and `.idxmax()` names the largest.",
        "`table.drop(columns=name)` makes a new table. Store it, or the loop will never end.",
    ],
    why="""Unlike a target, the protected column is an input, so it must count in the others' VIFs.
    It is left out only when we choose what to drop. Its own VIF may end above the threshold.
    Protecting a column does not protect the meaning of its coefficient. It takes the credit of the
    dropped columns that overlap with it.""",
    mistakes={
        f"{ALL_AT_ONCE}: dropping one may lower the others.": partial(removals, slip="stale"),
        f"{ALL_AT_ONCE}, and take the highest first.": lambda table, keep, threshold: [
            name for name in table.columns[inflation(table.to_numpy()) > threshold] if name != keep
        ],
        "You drop the first column that is above the threshold. Drop the highest.": (
            partial(removals, slip="leftmost")
        ),
        "You can drop the protected column. Leave it out when you choose the worst.": (
            partial(removals, slip="unprotected")
        ),
        "You stop when the protected column is the worst. Go on to the worst of the others.": (
            partial(removals, slip="gives up")
        ),
        "You take the protected column out before finding the VIFs, so you miss any overlap "
        "with it. Leave it out only when you choose the worst.": partial(
            removals, slip="set aside"
        ),
        "You go on while the protected column is above the threshold. Only the others decide "
        "when to stop.": partial(removals, slip="overruns"),
        "You stop after one removal. Repeat until none is above the threshold.": (
            partial(removals, slip="once")
        ),
        "Those are the columns that stay. Return the ones that go.": (
            partial(removals, slip="survivors")
        ),
        "You always compare with 5. Use `threshold`.": partial(removals, slip="five"),
    },
)
def prune(table: pd.DataFrame, keep: str, threshold: float) -> list[str]:
    """table is a DataFrame of inputs, keep is one column's name, and threshold is above 1.

    Return a list of the names dropped, in the order that they went: [] if there are none.
    You will meet no ties.
    """
    dropped = []
    while len(table.columns) > 1:
        candidates = lc.vif(table).drop(keep)
        if candidates.max() <= threshold:
            break
        dropped.append(candidates.idxmax())
        table = table.drop(columns=dropped[-1])
    return dropped
