"""Questions on lesson 09."""

from collections.abc import Callable
from functools import partial
from statistics import mode

import numpy as np
import pandas as pd

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "09_preparing_the_data",
    "Preparing the data",
    intro="""Build four steps of preparation: find outliers, fill blanks, scale, and encode. They
    all follow one rule: learn from the training rows, and apply what you learned to the rest.
    Allow about 30 minutes.""",
)

POOLED = "That is a leak: the new rows help to set"

sheet.number(
    "fence_by_hand",
    "A fence by hand",
    ask="""Nine plots of land measure 9, 5, 30, 6, 3, 9, 8, 5 and 6 thousand square feet. Where is
    the upper fence, with the usual $k = 1.5$?""",
    working="9 + 1.5 * (9 - 5)",
    unit="thousands of square feet",
    hints=["Sort them first.", "Of nine sorted values, the quartiles are the 3rd and the 7th."],
    why="""Sorted, they are 3, 5, 5, 6, 6, 8, 9, 9, 30. The quartiles are 5 and 9, so the IQR is 4,
    and the fence is 6 above 9. The plot of 30 is beyond it, and its size has no effect on it.""",
    mistakes={
        "You measured from the median. The fence is beyond the upper quartile.": 12,
        "You measured from the lower quartile. Start from the upper one.": 11,
        "You added one IQR. The fence is 1.5 of them away.": 13,
        "That is the distance from the quartile to the fence. Add it to the quartile.": 6,
        "You used the whole range. The IQR is the width of the middle half.": 49.5,
        "That is the lower fence.": -1,
        "You multiplied the quartile by 1.5. Multiply the IQR, and then add the quartile.": 13.5,
    },
)

sheet.choice(
    "odd_sale",
    "Error or real?",
    ask="""Four of these made-up sales have letters. One of the four has a typing error in its
    price. Which is it most likely to be?""",
    given="""
    # Draw: the picture for this question.
    random = np.random.default_rng(9)
    area = random.uniform(900, 4200, 150)
    ax = plots.scatter(area, 250 * area * random.normal(1, 0.12, 150))
    lettered = {"a": (450, 110e3), "b": (4300, 1350e3), "c": (3700, 95e3), "d": (7400, 1900e3)}
    for letter, sale in lettered.items():
        ax.plot(*sale, "o", color=plots.DATA)
        plots.label(ax, letter, sale)
    plots.name_axes(ax, "Living area (sq ft)", "Price ($)")
    alt = "Price rises with area. Sales a, b and d are near the trend; c is large and very cheap."
    plots.show(ax, "Price against living area", alt)""",
    options={
        "The smallest house.": "It is very cheap, but also very small. Its price fits its size.",
        "The expensive house just above the others.": "It is about a quarter above the trend. A "
        "good view could explain that. Is any sale much further from the trend?",
        "The large house at the bottom.": RIGHT,
        "The largest house.": "It is far from the rest, but it costs what its size suggests. That "
        "makes it rare, and probably real.",
    },
    hints=["Far from the rest is not the same as wrong.", "Divide each price by its area."],
    why=r"""Sale c sold for about \$26 a square foot, and the rest for about \$250. A zero was
    probably lost. Fences on price would miss it, and mark the largest house instead.""",
)

sheet.choice(
    "blank_prices",
    "Sales with no price",
    replaced_by="unreported_rents",
    ask="""A tenth of your training sales, scattered at random, have no price. Their other columns
    are complete. What should you do with them before fitting a model of price?""",
    options={
        "Leave those rows out of the fit.": RIGHT,
        "Fill in the mean training price.": "That invents sales in which size and place made no "
        "difference, and pulls the slopes towards zero.",
        "Mark them with a price of zero.": "Least squares would believe that those houses were "
        "free, and lower its predictions.",
        "Use a regression's predictions.": "Those rows would only repeat what the model "
        "already believes, and make its errors look smaller than they are.",
    },
    hints=["Is the price an input?", "What can a model learn from an answer that you made up?"],
    why="""These prices were lost at random, so the other rows are still typical. If prices were
    missing because they were high or low, dropping the rows would also give a wrong slope.""",
)

sheet.choice(
    "unreported_rents",
    "Flats with no rent",
    ask="""A survey records the area and the rent of 5,000 flats. Rents rise with area. But owners
    who charge **less** than a fixed amount do not have to report the rent, so it is blank for those
    flats. You drop those rows, and fit rent on area. Compared with a fit to all the flats, what
    does your line predict for a **small** flat?""",
    options={
        "Too low a rent, since the line is steeper.": "Which small flats are left in the table: "
        "the cheap ones, or the expensive ones?",
        "About the same, since thousands of rows are left.": "Many rows make a slope steady. They "
        "do not make it right, if the rows are not typical.",
        "Too high a rent, since the line is flatter.": RIGHT,
        "Too high a rent, since the line is steeper.": "The large flats are nearly all still "
        "there, so the right end of the line hardly moves. What happens to the left end?",
    },
    hints=["Draw the dots, and cover those below some rent.", "Which end of the line loses dots?"],
    why="""Among the small flats, only the expensive ones are left. So the left end of the line
    rises, and the line becomes flatter. The rows are missing because of their target, and so
    dropping them is not safe.""",
)

sheet.choice(
    "safe_before_split",
    "Spot the safe step",
    ask="Three of these steps leak if they are done before the split. Which one is safe?",
    options={
        "Filling blank areas with the median area.": "The median is learned from many rows, test "
        "rows among them. It is a small leak, but still a leak.",
        "Keeping the ten columns most correlated with price.": "The test prices help to choose "
        "the columns. In the lesson, that made pure noise look useful.",
        "Ranking the zip codes by their mean price.": "Each test price goes into the mean that is "
        "then used to predict it.",
        "Dividing each house's area by its number of floors.": RIGHT,
    },
    hints=["Which steps learn something?", "Which could you do if you had only one row?"],
    why="""The area for each floor comes from one row, so no test row can affect training.
    A median, a ranking and a choice of columns are all learned from many rows.""",
)


@sheet.function(
    "Tukey's fences",
    replaced_by="share_outside",
    ask="Write both fences. `np.quantile` will find the quartiles.",
    examples=[
        ([2, 3, 4, 7, 14], 1.5),
        ([9, 1, 4, 30, 6, 5], 3),
        ([4, 4, 4, 4, 9], 1.5),
        ([0.25, -1.5, 2.125, 7.5], 0.5),
    ],
    random=lambda random: (random.integers(10, 99, 9) * 10.0, float(random.choice([1, 1.5, 3]))),
    hints=[
        "`np.quantile(values, [0.25, 0.75])` gives the two quartiles.",
        "Step `k` IQRs down from the lower quartile, and `k` IQRs up from the upper one.",
    ],
    why="""Each fence is measured from its own quartile. A lower fence below zero is fine: it
    means that no price can count as unusually low.""",
    mistakes={
        "You always use 1.5. Use `k`.": ("k *", "1.5 *"),
        "Your fences are one IQR out. Multiply it by `k`.": ("k * ", ""),
        "Those are the quartiles. The fences are further out.": ("k *", "0 *"),
        "The fences are right, but the lower one comes first.": (
            "q1 - k * iqr, q3 + k * iqr", "q3 + k * iqr, q1 - k * iqr",
        ),
        "You measure from the median. Each fence starts from its own quartile.": (
            "q1 - k", "np.median(values) - k", "q3 + k", "np.median(values) + k",
        ),
        "Your fences step inwards. The lower one goes down from Q1, and the upper up from Q3.": (
            "q3 - q1", "q1 - q3",
        ),
        "`np.percentile` counts from 0 to 100, so 0.25 is nearly the minimum. Use `np.quantile`.": (
            "np.quantile", "np.percentile",
        ),
    },
)  # fmt: skip
def fences(values: Array, k: float) -> tuple[Scalar, Scalar]:
    """values is an array of shape (n,), with no blanks. Return (lower fence, upper fence).

    Take the quartiles as np.quantile gives them.
    An array has no .median(), so use np.median.
    """
    q1, q3 = np.quantile(values, [0.25, 0.75])
    iqr = q3 - q1
    return q1 - k * iqr, q3 + k * iqr


def lots(random: np.random.Generator) -> list[Array]:
    return [random.integers(20, 40, 9) * 10.0, random.integers(0, 60, 8) * 10.0 + 1]


@sheet.function(
    "How many new houses are unusual?",
    ask="""Before we price some new houses, we want a warning if many of them are unlike the
    training houses. Learn Tukey's fences from `train`, with $k = 1.5$. Then find the share of the
    new values that are outside them, on either side. (You can find the share on each side, and add
    the two.)""",
    examples=[
        ([2, 3, 4, 7, 14], [-4, 5, 13, 20]),
        ([10, 11, 12, 13, 14], [7, 8, 9, 14.5, 15.5, 30, 31, 32]),
        ([0.25, -1.5, 2.125, 7.5], [1.5]),
        ([0, 10, 20, 30, 40], [-25, -15, 55, 65, 66]),
    ],
    random=lots,
    hints=[
        "`np.quantile(train, [0.25, 0.75])` gives the two quartiles.",
        "Make one mask for each fence. The mean of a mask is the share of it that is `True`.",
    ],
    why="""The fences are learned from the training rows, like a median or a scale. With their own
    fences, a group of very large houses would look normal.""",
    mistakes={
        "You use the new values' own fences. Learn the fences from `train`.": ("(train,", "(new,"),
        f"{POOLED} the fences. Learn them from `train` alone.": (
            "(train,", "(np.append(train, new),",
        ),
        "You count only the high values. Add those below the lower fence.": (
            "np.mean(new < low) + ", "",
        ),
        "A value that is exactly on a fence is not outside it. Use `<` and `>`.": (
            "< low", "<= low", "> high", ">= high",
        ),
        "That is the number of values. Divide by how many there are.": ("np.mean", "np.sum"),
        "You compare with the quartiles. The fences are 1.5 IQRs further out.": ("1.5 *", "0 *"),
        "You measure the fences from the median. Each starts from its own quartile.": (
            "q1 - 1.5", "np.median(train) - 1.5", "q3 + 1.5", "np.median(train) + 1.5",
        ),
    },
)  # fmt: skip
def share_outside(train: Array, new: Array) -> Scalar:
    """Both are flat arrays, with no blanks. Take the quartiles as np.quantile gives them.

    Return one number, from 0 to 1. A value that is exactly on a fence is not outside it.
    """
    q1, q3 = np.quantile(train, [0.25, 0.75])
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    return np.mean(new < low) + np.mean(new > high)


def bedrooms(random: np.random.Generator) -> list[pd.Series]:
    columns = [np.append(random.integers(1, 7, n), [0, np.nan]) for n in (5, 3)]
    return [pd.Series(random.permutation(column)) for column in columns]


def known(*columns: pd.Series) -> Array:
    counts = np.concatenate([column.to_numpy() for column in columns])
    return counts[counts > 0]


def filled(counts: pd.Series, value: Scalar) -> Array:
    return np.where(counts.to_numpy() > 0, counts.to_numpy(), value)


@sheet.function(
    "Fill the unknown bedrooms",
    ask="""In this column, a blank and a 0 both mean "unknown". Fill in the unknown counts of the
    new houses with the median of the counts that are known in training.""",
    examples=[
        (pd.Series([0, 0, 2, 3, 7, np.nan]), pd.Series([5, np.nan, 0, 6])),
        (pd.Series([1, 2, np.nan, 3, 8]), pd.Series([0, 4, np.nan], index=[7, 3, 5])),
    ],
    random=bedrooms,
    hints=[
        "`counts.mask(counts == 0)` turns zeros into blanks. Both Series need it.",
        "`.median()` skips blanks, and `.fillna(value)` returns a copy with them filled.",
    ],
    why="""The false zeros must go before the median is taken, or they pull it down. The median is
    learned from the training rows, so the value for a new house does not depend on the other new
    houses. This fill is for predicting. With many blanks, it can make coefficients misleading.""",
    mistakes={
        "The training zeros count towards your median, and pull it down. Make them blanks.": (
            lambda train, new: filled(new, np.nanmedian(train.to_numpy()))
        ),
        "You fill the blanks, but a 0 in `new` is unknown too.": (
            lambda train, new: new.fillna(np.median(known(train)))
        ),
        "You treat 0 as a real count. Turn the zeros into blanks first, in both Series.": (
            lambda train, new: new.fillna(np.nanmedian(train.to_numpy()))
        ),
        "You fill the zeros, but not the blanks. A blank equals nothing, not even `np.nan`: "
        "use `fillna`.": lambda train, new: np.where(
            new.to_numpy() == 0, np.median(known(train)), new
        ),
        "The unknown counts come back blank. Either `fillna`'s copy is not returned, or the median "
        "is blank. `np.median` gives a blank if it meets one, where `.median()` skips it.": (
            lambda train, new: filled(new, np.nan)
        ),
        "You fill with the mean. Use the median.": (
            lambda train, new: filled(new, np.mean(known(train)))
        ),
        "You take the median of the new houses. Learn it from `train`.": (
            lambda train, new: filled(new, np.median(known(new)))
        ),
        f"{POOLED} the median. Learn it from `train` alone.": (
            lambda train, new: filled(new, np.median(known(train, new)))
        ),
    },
)
def impute(train: pd.Series, new: pd.Series) -> pd.Series:
    """Both are Series of bedroom counts, in which 0 and NaN mean unknown.

    Return the counts of new, in order, with the unknown ones filled. Do not round.
    """
    median = train.mask(train == 0).median()
    return new.mask(new == 0).fillna(median)


def two_tables(random: np.random.Generator) -> list[Array]:
    tables = [[random.choice(np.arange(1.0, 10), n, replace=False) for _ in "ab"] for n in (5, 3)]
    return [np.column_stack(columns) * [500, 1] for columns in tables]


@sheet.function(
    "Fix it: a scale that changes",
    replaced_by="scale_by_quartiles",
    ask="""This function standardises new houses for a model that was fitted on `train`. But the
    result for a house changes with the other new houses that come with it. Fix it.
    (`np.vstack` stacks tables, and `axis=0` gives one number for each column.)""",
    examples=[
        ([[1, 10], [3, 50]], [[4, 30], [8, 70]]),
        ([[1, 2], [2, 8], [6, 5]], [[3, 9]]),
        ([[1.5, -2], [0.25, 3.5]], [[-0.5, 1.25]]),
    ],
    random=two_tables,
    broken=(
        "centre = ", "rows = np.vstack([train, new])\n    centre = ", "train.mean", "rows.mean",
        "train.std", "rows.std",
    ),
    hints=["Which rows do the two numbers come from?", "On which scale was the model fitted?"],
    why="""The model's coefficients belong to the training scale, so every later house must be put
    on that scale. Then even a single house can be scaled, though it has no spread of its own.""",
    mistakes={
        "The new houses now set their own scale, so very large houses would look average. Use "
        "the scale that the model was fitted on.": ("train.", "new."),
        f"The centre is fixed, but not the spread. {POOLED} it.": (
            "train.std", "np.vstack([train, new]).std",
        ),
        f"The spread is fixed, but not the centre. {POOLED} it.": (
            "train.mean", "np.vstack([train, new]).mean",
        ),
        "You take one mean and one spread for the whole table. Keep `axis=0`.": ("axis=0", ""),
        "You return the training rows. Learn from them, but scale `new`.": ("(new -", "(train -"),
    },
)  # fmt: skip
def scale(train: Array, new: Array) -> Array:
    """Arrays of shape (n, p) and (k, p). Return new, standardised, with shape (k, p).

    The standard deviation divides by n, as NumPy's does.
    """
    centre = train.mean(axis=0)
    spread = train.std(axis=0)
    return (new - centre) / spread


@sheet.function(
    "A scale that outliers cannot pull",
    ask=r"""One huge lot can pull the mean and the standard deviation a long way. **Robust scaling**
    uses the median and the interquartile range instead:

    $$z = \frac{x - \text{median}}{\text{IQR}}$$

    A model was fitted on the lot sizes in `train`, scaled in this way. Scale some new lots for that
    model.""",
    examples=[
        ([2, 3, 4, 7, 90], [4, 12, 2]),
        ([1, 2, 6, 9], [10]),
        ([1.5, -2, 0.25, 3.5, 8], [-0.5, 1.25]),
    ],
    random=lambda random: (random.permutation(np.arange(10.0, 99))[:7], lots(random)[1][:4]),
    hints=[
        "`np.quantile(values, [0.25, 0.5, 0.75])` gives both quartiles and the median.",
        "Which of the two arrays should those three numbers come from?",
    ],
    why="""The model's coefficients belong to the training scale, so every new lot must be put on
    that scale. Then we can scale even a single lot, which has no IQR of its own.""",
    mistakes={
        "The new lots set their own scale, so very large lots would look average. Use the scale "
        "that the model was fitted on.": ("(train,", "(new,"),
        f"{POOLED} the scale. Learn it from `train` alone.": ("(train,", "(np.append(train, new),"),
        "You subtract the mean. Use the median.": ("- median)", "- train.mean())"),
        "You divide by the standard deviation. Use the IQR.": ("(q3 - q1)", "train.std()"),
        "Python divides before it subtracts. Put round brackets around the subtraction.": (
            "(new - median)", "new - median",
        ),
        "You return the training lots. Learn from them, but scale `new`.": ("(new -", "(train -"),
    },
)  # fmt: skip
def scale_by_quartiles(train: Array, new: Array) -> Array:
    """Both are flat arrays, with no blanks. Take the quartiles as np.quantile gives them.

    Return the scaled values of new, in order. The IQR of train is never 0.
    """
    q1, median, q3 = np.quantile(train, [0.25, 0.5, 0.75])
    return (new - median) / (q3 - q1)


def roofs(random: np.random.Generator) -> list[pd.Series]:
    kinds = random.permutation(["felt", "metal", "slate", "thatch", "tile"])
    seen = random.permutation(np.repeat(kinds[: (n := random.integers(3, 5))], [3, 2, 1, 1][:n]))
    return [pd.Series(seen), pd.Series(random.choice(kinds, 4))]


def encoded(
    columns: Callable[..., list[str]],
    fallback: Callable[..., str | None],
    train: pd.Series,
    new: pd.Series,
) -> list[list[bool]]:
    """Dummies whose columns and fallback are each worked out from the two lists of labels."""
    seen, labels = train.tolist(), new.tolist()
    mended = [label if label in seen else fallback(seen, labels) for label in labels]
    return [[label == column for column in columns(seen, labels, mended)] for label in mended]


def usual_columns(seen: list[str], *_: list[str]) -> list[str]:
    return sorted(set(seen))[1:]


def commonest(seen: list[str], _labels: list[str]) -> str:
    return mode(seen)


FROM_NEW = (
    "Your columns depend on which kinds happen to be in `new`, so they do not match the model's. "
    "Make the list of columns from `train`"
)


@sheet.function(
    "Encode a roof that you have never seen",
    marks=3,
    ask="""A model was fitted on dummies for the kinds of roof in `train`. Make the same columns for
    some new houses. Treat a kind that is not in `train` as the most common training kind.
    (`train.value_counts()` counts each kind, and `.idxmax()` then gives the most common one.
    `sorted(train.unique())` lists the kinds in alphabetical order.)

    For example, if training has felt, slate, tile and tile, then the columns are slate and tile.
    Felt becomes `[0, 0]`, and thatch becomes `[0, 1]`.""",
    examples=[
        (pd.Series(["tile", "felt", "tile", "slate"]), pd.Series(["slate", "thatch", "felt"])),
        (pd.Series(["slate", "tile", "slate", "felt"]), pd.Series(["tile", "metal", "tile"])),
        (pd.Series(["tile", "felt", "felt", "slate"]), pd.Series(["slate", "tile"], index=[8, 2])),
        (pd.Series(["tile", "felt", "tile"]), pd.Series(["felt", "thatch", "tile"])),
    ],
    random=roofs,
    hints=[
        "Learn two things from `train`. `sorted(set(train))` lists its kinds in order, and "
        "`train.value_counts().idxmax()` is the most common one.",
        "`~new.isin(kinds)` marks the unseen kinds, and `new.mask(marks, value)` replaces them.",
        "Make one column, `new == kind`, for each training kind but the first.",
    ],
    why="""The columns and the fallback are both learned from training. Without the fallback, an
    unseen roof has a 0 in every column. It is then priced as the reference, which is only the
    first kind in the alphabet.""",
    mistakes={
        "An unseen kind gets only zeros, so the model treats it as the reference. Replace "
        "it with the most common training kind first.": (
            partial(encoded, usual_columns, lambda *_: None)
        ),
        "You treat every house as unseen. `label in train` looks in a Series's index, and not "
        "its values: use `label in set(train)`.": (
            lambda train, new: encoded(usual_columns, commonest, train, pd.Series([""] * len(new)))
        ),
        "You keep a column for every kind, which is the dummy variable trap. Leave out the "
        "first.": partial(encoded, lambda seen, *_: sorted(set(seen)), commonest),
        "You leave out the last kind. The reference here is the first.": (
            partial(encoded, lambda seen, *_: sorted(set(seen))[:-1], commonest)
        ),
        "Your kinds are in order of appearance. Sort them before you leave out the first.": (
            partial(encoded, lambda seen, *_: list(dict.fromkeys(seen))[1:], commonest)
        ),
        f"{FROM_NEW}.": partial(encoded, lambda _, __, mended: usual_columns(mended), commonest),
        f"{FROM_NEW}, and replace the unseen kinds.": (
            lambda train, new: encoded(usual_columns, commonest, new, new)
        ),
        "Your fallback is the last kind in the alphabet, as `max` gives for text. Count them with "
        "`value_counts`.": partial(encoded, usual_columns, lambda seen, _: max(seen)),
    },
)
def encode(train: pd.Series, new: pd.Series) -> pd.DataFrame:
    """Both are Series of text, with no blanks. One kind is the most common in train.

    Return a DataFrame or an array of 0s and 1s, with a row for each of new, in order. It has a
    column for each training kind, in alphabetical order, except the first: the reference.
    """
    kinds = sorted(set(train))
    fixed = new.mask(~new.isin(kinds), train.value_counts().idxmax())
    columns = {}
    for kind in kinds[1:]:
        columns[kind] = (fixed == kind).astype(int)
    return pd.DataFrame(columns)
