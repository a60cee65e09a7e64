"""Questions on lesson 01."""

import numpy as np
import pandas as pd

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "01_baselines",
    "Baselines",
    intro="""Build the two simplest models of a price, and test them fairly. Allow about 30 minutes.
    A wrong answer costs nothing: the check says what went wrong, and your best mark is kept.
    Start by running the cell below, with **Shift + Enter**.""",
)

PEEKED = (
    "The test prices go into your predictions, which is like seeing the answers before the exam. "
)


def some_prices(random: np.random.Generator, n: int) -> Array:
    return random.choice(np.arange(200.0, 900, 10), n, replace=False)


def shuffled_sales(random: np.random.Generator) -> tuple[pd.Series, pd.Series]:
    actual = some_prices(random, 4)
    predicted = actual + 10 * random.integers(-9, 10, 4)
    return pd.Series(actual, index=random.choice(8, 4, replace=False)), pd.Series(predicted)


def table(grades: list[int], prices: list[float] | Array, first_row: int = 0) -> pd.DataFrame:
    rows = range(first_row, first_row + len(grades))
    return pd.DataFrame({"grade": grades, "price": np.array(prices, dtype=float)}, index=rows)


def graded_sales(random: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
    a, b, c, unseen = random.choice(range(5, 12), 4, replace=False).tolist()
    prices = some_prices(random, 10)
    return table([a, b, a, c, b, a], prices[:6]), table([b, unseen, a, b], prices[6:], 6)


def looked_up(known: pd.DataFrame, test: pd.DataFrame, fallback: Scalar) -> list[Scalar]:
    """The mean price in ``known`` of each test house's grade."""
    grades, prices = known.to_numpy().T
    wanted = test.to_numpy()[:, 0]
    return [prices[grades == grade].mean() if grade in grades else fallback for grade in wanted]


def means_of_grades(train: pd.DataFrame) -> list[float]:
    grades, prices = train.to_numpy().T
    return [prices[grades == grade].mean() for grade in np.unique(grades)]


sheet.number(
    "mean_by_hand",
    "One guess for every house",
    ask="""Four houses sold for 250, 300, 350 and 700 thousand dollars. The mean model guesses
    their mean for every house. What does it guess, in thousands?

    Replace the three dots below with your answer. You can type a number, or a calculation such as
    `(1 + 2) / 3`. Run that cell, and then the check beneath it.""",
    working="(250 + 300 + 350 + 700) / 4",
    unit="thousands of dollars",
    hints=[
        "Add up the prices, and divide by how many there are.",
        "Put brackets around the adding, so that it is done before the dividing.",
    ],
    why="""The prices add up to 1,600, and a quarter of that is 400. Three of the four houses sold
    for less: the expensive one has pulled the mean up.""",
    mistakes={
        "That is the median, halfway between the two middle prices. The mean adds up all four "
        "and divides by 4.": 325,
        "That is the mean of the first three. The expensive house counts too.": 300,
        "That is the total. Now divide it by the number of houses.": 1600,
        "Python divides before it adds, so only the 700 was divided. Put brackets around the "
        "four prices.": 250 + 300 + 350 + 700 / 4,
        "You divided by 3, but there are four houses.": 1600 / 3,
        "The right amount, but in dollars. Give it in thousands, like the prices.": 400_000,
    },
)

sheet.number(
    "residual_by_hand",
    "One residual",
    ask="""A model says that a house is worth 480 thousand dollars. It sells for 410 thousand.
    What is the residual, in thousands?""",
    working="410 - 480",
    unit="thousands of dollars",
    hints=["A residual is a miss, with a sign.", "It is the actual price minus the prediction."],
    why="""Actual minus predicted is −70. A negative residual means that the house sold for less
    than we said: the guess was too high.""",
    mistakes={
        "That is a share of the prediction. A residual is a plain difference.": -70 / 480,
        "The size is right, but a residual has a sign. It is actual minus predicted.": 70,
        "The right amount, but in dollars. Give it in thousands, like the prices.": -70_000,
        "Two things to change: work in thousands, and take actual minus predicted.": 70_000,
    },
)


@sheet.function(
    "Your first function",
    marks=1,
    ask="""Now let Python do question 1, for any prices. Replace the three dots after `return`
    with an expression that uses `prices`, and leave the rest as it is. The text in triple quotes,
    called the *docstring*, says what goes in and what must come out.

    The check calls your function with several arrays of its own. To try it yourself, run
    `mean_model(np.array([250, 300, 350, 700]))` in a new cell.""",
    examples=[([200, 300, 700],), ([450],), ([2.5, 2.5, 1.25],)],
    random=lambda random: [some_prices(random, int(random.integers(4, 7)))],
    hints=[
        "The lesson found the mean of an array called `five` in two ways. Use either one.",
        "`prices.sum()` is the total, and `len(prices)` is how many there are.",
    ],
    why="""`prices.sum() / len(prices)` is just as good. The check looks at what your function
    returns, so you may write it in your own way.""",
    mistakes={
        "That is the median, the middle price. This model guesses the mean.": np.median,
        "That is the total. Divide it by the number of prices.": ("mean", "sum"),
        "You divide by 4, but there will not always be four prices. `len(prices)` counts them.": (
            "mean()", "sum() / 4",
        ),
        "You name the method but do not call it. Put `()` after it.": ("()", ""),
        "You return the prices themselves. Return one number, their mean.": (".mean()", ""),
        "That is halfway between the lowest price and the highest. Every price must count.": (
            "prices.mean()", "(prices.min() + prices.max()) / 2",
        ),
    },
)  # fmt: skip
def mean_model(prices: Array) -> Scalar:
    """prices is a NumPy array of one or more prices. Return one number: their mean."""
    return prices.mean()


sheet.choice(
    "read_residuals",
    "Read the residuals",
    ask="Run the next cell to see one model's residuals on 60 made-up sales. What do they tell us?",
    given="""
    # Draw: the picture for this question.
    years = np.arange(1, 61)
    misses = 4_000 * (30 - years) + np.random.default_rng(1).normal(0, 25_000, 60)
    ax = plots.residuals(years, misses, 0)
    plots.name_axes(ax, "Age of the house (years)", "Residual ($)")
    plots.show(ax, "Sixty residuals", alt="They fall from about +$120k at age 1 to −$120k at 60.")
    """,
    options={
        "It guesses too high for new houses, and too low for old ones.": "A residual is actual "
        "minus predicted. Did a house above the line sell for more than we said, or less?",
        "Its high and low guesses balance, so age has nothing to add.": "They do balance overall. "
        "But if you knew a house's age, could you say which way the model would miss?",
        "It guesses too low for new houses, and too high for old ones.": RIGHT,
        "Its guesses get steadily better as the houses get older.": "A good guess lies near the "
        "zero line. A dot far below it is as bad as a dot far above.",
    },
    hints=[
        "Pick one dot on the far left. Is its residual positive or negative?",
        "A positive residual means that the actual price was larger than the prediction.",
    ],
    why="""New houses lie above the line, so they sold for more than the model said, and old ones
    sold for less. A pattern is information that the model has not used: it should look at age.""",
)

sheet.choice(
    "fair_test",
    "Which model would you trust?",
    marks=2,
    ask=r"""Two models each predict with the mean of a group. These are their average misses.
    Which should price a house that comes up for sale tomorrow?

    | Grouped by | On the training sales | On the test sales |
    |:--|--:|--:|
    | street | \$40,000 | \$210,000 |
    | district | \$150,000 | \$155,000 |""",
    options={
        "Street, because its miss on the training sales is much smaller.": "It was built from "
        "those sales, so it may only have memorised them. Is tomorrow's house among them?",
        "Street, because it wins when the two columns are averaged.": "An average still gives "
        "credit for sales that the model has already seen. Only one column is a fair exam.",
        "District, because a steady model is always the better one.": "Look again at the reason. "
        "A model that missed by a million dollars in both columns would be as steady, and useless.",
        "District, because its miss on the test sales is much smaller.": RIGHT,
    },
    hints=[
        "Neither model has seen tomorrow's house.",
        "Which column was measured on sales that the models had not seen?",
    ],
    why="""The test sales play the part of new houses, so they alone decide. A street
    has few sales, and its mean almost memorises them, as the `id` model did in the lesson.""",
)


@sheet.function(
    "Fix it: too good to be true",
    ask="""This function should build the mean model, and return its average miss on the test
    sales. But it reports a miss of zero, whatever the prices. It has **two** faults. Find them,
    and edit the code.""",
    examples=[
        ([200, 300, 700], [100, 500, 900]),
        ([300, 500], [350]),
        ([2.5, 2.5, 1.25], [3.5, 0.75, 3.5]),
    ],
    random=lambda random: (some_prices(random, 5), some_prices(random, 4)),
    broken=("train_prices.mean", "test_prices.mean", "np.abs(misses)", "misses"),
    hints=[
        "Which rows may a model be built from? And what do misses of +50 and −50 average?",
        "The guess must come from the training prices. `np.abs` drops signs.",
    ],
    why="""A model is built from the training rows alone, and the signs are dropped before the
    misses are averaged. With both faults, the function averaged the distances of some prices from
    their own mean, signs and all, and those always cancel.""",
    mistakes={
        f"One fault is fixed. {PEEKED}Which prices should `guess` come from?": (
            "train_prices.mean", "test_prices.mean",
        ),
        "The guess is now fair. But the misses keep their signs, so high and low ones cancel.": (
            "np.abs(misses)", "misses",
        ),
        "You drop the sign after averaging, when the misses have already cancelled. Drop it from "
        "each miss first.": ("np.abs(misses).mean()", "np.abs(misses.mean())"),
        "You score the model on the sales that it was built from. Score it on the test sales.": (
            "test_prices - ", "train_prices - ",
        ),
        "The two sets have swapped roles. Build on the training prices, and score on the test "
        "prices.": lambda train, test: np.abs(train - test.mean()).mean(),
        "Your guess is the mean of all the prices, test ones included. Keep those hidden.": (
            "train_prices.mean", "np.append(train_prices, test_prices).mean",
        ),
    },
)  # fmt: skip
def baseline_miss(train_prices: Array, test_prices: Array) -> Scalar:
    """Two arrays of prices, which may differ in length. Return one number, in the same unit."""
    guess = train_prices.mean()
    misses = test_prices - guess
    return np.abs(misses).mean()


@sheet.function(
    "Residuals that pair up",
    ask="""A pandas column is called a **Series**, and each of its rows carries a label. The labels
    are its **index**. After a split, the test prices keep the labels that they had in the full
    table, while a fresh Series of predictions is labelled 0, 1, 2 and so on.

    Run the next cell to see what subtraction does then. Write a function that gets the residuals
    right. You may want `.to_numpy()`, which gives the values of a Series without their labels.""",
    given="""
    sold = pd.Series([300, 500, 900], index=[2, 0, 7])
    guessed = pd.Series([310, 480, 800])
    sold - guessed  # we hoped for -10, 20 and 100""",
    examples=[
        (pd.Series([300.0, 500, 900], index=[2, 0, 1]), pd.Series([310.0, 480, 800])),
        (pd.Series([400.0, 650], index=[17, 5]), pd.Series([450.0, 600])),
        (pd.Series([400.0, 650], index=[17, 5]), pd.Series([450.0, 600], index=[1, 0])),
        (pd.Series([2.125, 1.5]), pd.Series([2.5, 1.25])),
    ],
    random=shuffled_sales,
    hints=[
        "pandas subtracts rows that have the same *label*. NumPy arrays have no labels.",
        "Turn both into arrays with `.to_numpy()`, and then take actual minus predicted.",
    ],
    why="""pandas pairs rows by label, and writes `NaN` where a label has no partner. Worse, labels
    that are only shuffled give wrong numbers and no blank to warn you. Arrays pair by position.
    That is right here because we were told that both list the houses in the same order.""",
    mistakes={
        "Your Series are misaligned: pandas pairs rows by label (shown before each colon), so "
        "houses get the wrong prediction, or none. Drop the labels before you subtract.": (
            lambda a, p: a - p
        ),
        "Dropping the blanks hides the problem: pandas has already paired the rows by label. "
        "Drop the labels before you subtract.": lambda a, p: (a - p).dropna(),
        "Filling the blanks hides the problem: pandas has already paired the rows by label. "
        "Drop the labels before you subtract.": lambda a, p: (a - p).fillna(0),
        "Two things to change. pandas is pairing the rows by label, so drop the labels first. "
        "And a residual is actual minus predicted.": lambda a, p: p - a,
        "The rows pair up, but every sign is flipped. A residual is actual minus predicted.": (
            lambda a, p: p.to_numpy() - a.to_numpy()
        ),
        "The rows pair up, but you drop the signs. A residual keeps its sign, which says whether "
        "the guess was too low or too high.": (lambda a, p: np.abs(a.to_numpy() - p.to_numpy())),
        "You renumber the prices, but the predictions can have labels of their own. Drop those "
        "too.": lambda a, p: a.reset_index(drop=True) - p,
        "Sorting by label moves the prices away from their predictions. They are in the same "
        "order already, so just drop the labels.": ("actual.", "actual.sort_index()."),
        "You average the residuals. Return one for each house.": (
            lambda a, p: np.mean(a.to_numpy() - p.to_numpy())
        ),
    },
)
def paired_residuals(actual: pd.Series, predicted: pd.Series) -> Array:
    """Two Series of prices, of equal length. Their labels may differ, or be in different orders.

    Rows pair up by position: the first with the first, and so on, whatever their labels.
    Return one residual for each house, in that order, as an array, a list or a Series.
    """
    return actual.to_numpy() - predicted.to_numpy()


@sheet.function(
    "The mean of each grade",
    marks=3,
    ask="""Try this with the lesson closed.
    Price each test house at the mean training price of its grade.
    If no training sale has that grade, use the mean of all the training prices.
    You may add lines above the `return`.""",
    examples=[
        (table([7, 7, 7, 9], [200, 300, 700, 800]), table([9, 7, 2], [900, 350, 100], 4)),
        (table([8, 6, 8, 8], [2.5, 1.5, 2.5, 1.25]), table([8, 5, 8], [2, 1, 3], 4)),
    ],
    random=graded_sales,
    hints=[
        "There are three steps: make a table of means, look up each test grade, fill the blanks.",
        '`train.groupby("grade")["price"].mean()` is the table. Then use `.map` and `.fillna`.',
    ],
    why="""The table and the fallback both come from `train`. All that we take from `test` is the
    grade, since that is all that we would know about a house that has not yet been sold.""",
    mistakes={
        "A grade that is not in training gets `NaN`, a blank. Give it the fallback.": (
            lambda train, test: looked_up(train, test, np.nan)
        ),
        f"{PEEKED}Take the mean of each grade from `train`.": (
            lambda train, test: looked_up(test, test, np.nan)
        ),
        f"{PEEKED}The means of the grades are fair, but the fallback must come from `train` too.": (
            lambda train, test: looked_up(train, test, test.to_numpy()[:, 1].mean())
        ),
        f"{PEEKED}Do not join the tables: build the model from `train` alone.": (
            lambda train, test: looked_up(pd.DataFrame(np.vstack([train, test])), test, np.nan)
        ),
        "Your fallback is the mean of the grades' means, which counts a rare grade as much as a "
        "common one. Use the mean of all the training prices.": (
            lambda train, test: looked_up(train, test, np.mean(means_of_grades(train)))
        ),
        "You leave out the houses of an unseen grade. Keep them, and give them the fallback.": (
            lambda train, test: [guess for guess in looked_up(train, test, 0) if guess]
        ),
        "A house of an unseen grade is not worth nothing. Fall back on the training mean.": (
            lambda train, test: looked_up(train, test, 0)
        ),
        "You price the training houses. Look up the grades in `test`.": (
            lambda train, test: looked_up(train, train, 0)
        ),
        "That is the table of means, one for each grade. Now look up each test house in it.": (
            lambda train, test: means_of_grades(train)
        ),
    },
)
def grade_model(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    """Two DataFrames, each with the columns "grade" and "price", and no blanks.

    Return one predicted price for each row of test, in its order, as a Series, an array or a list.
    """
    means = train.groupby("grade")["price"].mean()
    return test["grade"].map(means).fillna(train["price"].mean())
