"""Questions on lesson 10: a capstone on the Ames sales."""

from functools import partial

import numpy as np
import pandas as pd

import linreg_course as lc

from .._support.inputs import Array, Data
from .._support.money import dollars
from ..checker import RIGHT, Scalar, Sheet, capstone

sheet = Sheet(
    "10_housing_pipeline",
    "The housing pipeline",
    intro="""A new town, and this time the model is yours. `train` holds 2,051 sales from Ames,
    Iowa, made between 2006 and 2010. Another 879, which are made up, score your model. Seven short
    questions introduce the table. Allow 35 minutes for them, and as long as you like for the last.

    There are 82 columns, and `train.columns` lists them. These make a good start.

    | Columns | Meaning |
    |:--|:--|
    | `price` | The target, in dollars |
    | `area`, `Lot.Area` | Living area above ground, and the lot, in square feet |
    | `Total.Bsmt.SF`, `BsmtFin.SF.1` | The basement, and its main finished part, in square feet |
    | `Overall.Qual`, `Overall.Cond` | Quality and condition, 1 to 10 |
    | `Kitchen.Qual`, `Bsmt.Qual`, `Fireplace.Qu` | Ratings: `Po`, `Fa`, `TA`, `Gd`, `Ex` |
    | `Garage.Cars`, `Fireplaces` | Counts |
    | `Year.Built` | The year of building |
    | `Neighborhood`, `MS.SubClass` | The district, and a code for the kind of home |
    | `Order`, `PID` | Row and parcel numbers, which are only labels |""",
    setup="""
    train = lc.split(lc.load_ames())[0]  # the training rows alone
    train[["price", "area", "Overall.Qual", "Neighborhood", "Fireplace.Qu"]].head()""",
)

sheet.choice(
    "blank_fireplace",
    "What does a blank mean?",
    ask="""`Fireplace.Qu`, the quality of the fireplace, is blank in nearly half of the sales. The
    table counts the blanks by the number of fireplaces. What should you do about them?""",
    given="""
    blank = train["Fireplace.Qu"].isna().groupby(train["Fireplaces"])
    pd.DataFrame({"sales": blank.size(), "with a blank quality": blank.sum()})""",
    options={
        "Drop those rows, since their quality is unknown.": "You would lose every house of one "
        "kind, and new houses of that kind still need a price. Which kind?",
        "Give them a value of their own, for no fireplace.": RIGHT,
        "Fill them with the most common quality in training.": "That suits a value that exists but "
        "was not recorded. How many fireplaces do these houses have?",
        "Drop the column, since half of it has been lost.": "Has anything been lost? Look at "
        "which houses have the blanks.",
    },
    hints=["Are the blanks scattered at random?", "What is the quality of no fireplace?"],
    why="""The quality is blank exactly when there is no fireplace, so the blank is information. In
    Ames, a blank label for a garage, basement, pool, fence or alley nearly always means "has none".
    A
    blank `Lot.Frontage` is different: that one was not recorded.""",
)

sheet.choice(
    "dwelling_code",
    "A column of numbers",
    ask="""`MS.SubClass` gives the kind of home. For example, 20 is a newer house of one floor,
    30 an older one, and 60 a newer house of two. How should it enter a linear model?""",
    given="""
    # Draw: the picture for this question.
    means = train.groupby("MS.SubClass")["price"].mean()
    ax = plots.name_axes(plots.scatter(means.index, means), "MS.SubClass", "Mean price ($)")
    plots.show(ax, "Mean price for each code", alt="The means jump up and down, with no trend.")""",
    options={
        "As it is, since it is already a number.": "One slope would put code 30 between codes 20 "
        "and 60 in price. Is it?",
        "Standardised, since its values are so large.": "Scaling changes the unit, but the model "
        "would still draw one straight line through these dots.",
        "Not at all, since price has no trend with it.": "There is no trend, but one kind sells "
        "for over twice as much as another. The column holds information.",
        "As dummy columns, since each code is a name.": RIGHT,
    },
    hints=["Would a straight line suit these dots?", "What did we do with the zip codes?"],
    why="""Like a zip code, it is a label that is written in digits. Dummies let each
    kind have its own level. pandas cannot tell a code from a quantity, so you must.""",
)

sheet.choice(
    "add_a_fireplace",
    "Read a coefficient",
    replaced_by="price_by_pipeline",
    ask=r"""Fit the training prices on area, quality, year built and the number of fireplaces, and
    the coefficient of `Fireplaces` is about \$13,900, with a p-value below 0.001. What does that
    tell an owner?""",
    options={
        "Houses alike in the other three columns sold for about that much more with one more "
        "fireplace.": RIGHT,
        "Building one more fireplace would add about that much to the price of her own house.": (
            "That reads it as a cause. Houses with fireplaces may differ in ways that the model "
            "cannot see, and a small p-value does not rule that out."
        ),
        "Across the town, houses with one fireplace sold for about that much more than those with "
        "none.": "That comparison holds nothing fixed, and houses with fireplaces are also larger.",
        "Fireplaces matter far more than area, whose coefficient is only about 55 dollars.": (
            "One is for a fireplace, and the other for a single square foot. Coefficients in "
            "different units cannot be ranked."
        ),
    },
    hints=["What does a coefficient hold fixed?", "Did anybody in the table build a fireplace?"],
    why="""A coefficient compares houses that match in the model's other columns. The p-value says
    that the gap is unlikely to be chance. Neither says what causes it.""",
)

sheet.number(
    "back_to_dollars",
    "From logarithms to dollars",
    ask=r"""With natural logarithms and rounded coefficients, a first model of Ames is

    $$\log(\text{price}) = 7.7 + 0.45 \times \log(\text{area}) + 0.18 \times \text{quality} .$$

    What price does it give to a house of 1,500 square feet and quality 6?""",
    working="np.exp(7.7 + 0.45 * np.log(1500) + 0.18 * 6)",
    unit="dollars, to the nearest hundred or better",
    within=100,
    hints=["Calculate the right-hand side with `np.log`.", "`np.exp` undoes the logarithm."],
    why=r"""The right-hand side is about 12.071, and `np.exp` of that is about \$174,700. It
    must be applied once, to the whole sum.""",
    mistakes={
        "That is too small to be dollars. Is it still a logarithm, or in thousands?": 100,
        "You took the logarithm to base 10. Use the natural one, `np.log`.": (
            np.exp(7.7 + 0.45 * np.log10(1500) + 0.18 * 6)
        ),
        "You took the logarithm of the quality too. Only the area has one.": (
            np.exp(7.7 + 0.45 * np.log(1500) + 0.18 * np.log(6))
        ),
        "You applied `np.exp` to the terms separately. Add them up first.": (
            np.exp(7.7) + 1500**0.45 + np.exp(0.18 * 6)
        ),
    },
)


def with_gaps(random: np.random.Generator) -> list[pd.DataFrame]:
    """Two small tables with blanks in both. The second has a kind of home that the first lacks."""
    kinds = random.permutation([20, 30, 50, 60, 120])
    table = pd.DataFrame({
        "Lot.Frontage": random.choice(np.arange(40.0, 120), 12, replace=False),
        "Garage.Area": random.choice(np.arange(200.0, 900, 10), 12, replace=False),
        "MS.SubClass": kinds[[0, 1, 2, 0, 1, 2, 0, 1, 0, 1, 2, 3]],
        "price": random.integers(100, 300, 12) * 1000.0,
    })  # fmt: skip
    table.loc[[3, 9], "Lot.Frontage"] = table.loc[[5, 10], "Garage.Area"] = np.nan
    return [table[:9], table[9:].drop(columns="price")]


STREET = pd.DataFrame({
    "Lot.Frontage": [50, 60, 100, 70, 55, 80], "Garage.Area": [200, 400, 500, 300, 600, 250],
    "MS.SubClass": [20, 20, 20, 60, 60, 30],
    "price": [120_000, 150_000, 210_000, 190_000, 230_000, 100_000],
})  # fmt: skip
TWO_HOMES = pd.DataFrame({"Lot.Frontage": [65, 90], "Garage.Area": [350, 450], "MS.SubClass": 60})


def priced_with(slip: str, train: pd.DataFrame, new_houses: pd.DataFrame) -> Array:
    """What ``price_by_pipeline`` returns with one slip. NumPy is far quicker to try."""
    old, n = train.to_numpy(dtype=float), len(train)
    frontage, garage, kind = np.vstack([old[:, :3], new_houses.to_numpy(dtype=float)]).T
    middle = np.nanmean(frontage[:n]) if slip == "mean" else np.nanmedian(frontage[:n])
    garages = {"median garage": np.nanmedian(garage[:n]), "mean garage": np.nanmean(garage[:n])}
    fills = [
        0 if slip == "zero frontage" else middle,
        garages.get(slip, 0),
    ]
    numbers = np.column_stack([frontage, garage])
    if slip != "blanks":
        numbers = np.where(np.isnan(numbers), fills, numbers)
    dummies = kind[:, None] == np.unique(kind[:n])[int(slip == "reference") :]
    if np.isnan(numbers).any() or (slip == "unknown" and not dummies.any(axis=1).all()):
        raise ValueError(slip)
    X = np.column_stack([numbers, kind if slip == "amount" else dummies])
    X = (X - X[:n].mean(axis=0)) / (X[:n].std(axis=0) if slip == "scaled" else 1)
    price = old[:, 3]
    return price.mean() + X[n:] @ np.linalg.lstsq(X[:n], price - price.mean(), rcond=1e-10)[0]


@sheet.function(
    "Build a pipeline",
    marks=1,
    ask="""Build a scikit-learn `Pipeline` that ends in `LinearRegression`. Fit it to the prices in
    `train`, and return its predictions for `new_houses`. Each of the three inputs needs its own
    treatment, so your `ColumnTransformer` needs three entries.

    | Column | What it holds | What to do |
    |:--|:--|:--|
    | `Lot.Frontage` | Length along the street. Blank: unknown | Fill with the median, and scale |
    | `Garage.Area` | Square feet. Blank: no garage | Choose the right fill, and scale |
    | `MS.SubClass` | A code for the kind of home | A dummy for every training kind, not scaled |

    First copy the `from sklearn` lines from the top of lesson 10c. The check tries your function on
    small made-up tables, where the blanks mean what this table says. They also have a kind of home
    that is not in `train`. That kind must get a 0 in every dummy.""",
    examples=[
        (STREET, TWO_HOMES.assign(**{"Lot.Frontage": [np.nan, 90], "Garage.Area": [350, np.nan]})),
        (STREET, TWO_HOMES.assign(**{"MS.SubClass": [20, 120]})),
    ],
    random=with_gaps,
    scratch=False,
    hints=[
        "Copy the five scikit-learn imports from the top of part 3 of the lesson.",
        "Make one small `Pipeline` for each number column. One of them needs "
        '`SimpleImputer(strategy="constant", fill_value=0)`.',
        'An entry of the `ColumnTransformer` looks like `("garage", steps, ["Garage.Area"])`. The '
        "column's name must be in a list.",
    ],
    why="""The median, the scales and the list of kinds are all learned in `fit`, from the training
    rows. So the new houses can have blanks or a new kind, and each still gets a price. The pipeline
    cannot know what a blank means, or that a code is a name. You tell it that.""",
    mistakes={
        'A blank garage gets the mean. `fill_value` works only with `strategy="constant"`.': (
            partial(priced_with, "mean garage")
        ),
        "You fill a blank garage with the median. That house has no garage: what is its area?": (
            partial(priced_with, "median garage")
        ),
        "You fill a blank frontage with 0. It was only not recorded, so use the median.": (
            partial(priced_with, "zero frontage")
        ),
        'You fill the frontage with the mean, which is the default. Add `strategy="median"`.': (
            partial(priced_with, "mean")
        ),
        "Blanks reach the regression. Give each number column a `SimpleImputer`.": (
            partial(priced_with, "blanks")
        ),
        'A new kind of home causes an error. Give the encoder `handle_unknown="ignore"`.': (
            partial(priced_with, "unknown")
        ),
        "You treat `MS.SubClass` as an amount. It is a name, so send it to a `OneHotEncoder`.": (
            partial(priced_with, "amount")
        ),
        "You drop the first dummy, so a new kind is priced as that kind. Keep every dummy.": (
            partial(priced_with, "reference")
        ),
        "You scale the dummies too, which changes the price of a new kind. Put `StandardScaler` "
        "only in the steps for numbers.": partial(priced_with, "scaled"),
    },
)
def price_by_pipeline(train: pd.DataFrame, new_houses: pd.DataFrame) -> Array:
    """Both are DataFrames with "Lot.Frontage", "Garage.Area" and "MS.SubClass".

    Only train has "price". Return the price in dollars of each new house, in order.
    """
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    median = SimpleImputer(strategy="median")
    zero = SimpleImputer(strategy="constant", fill_value=0)
    prepare = ColumnTransformer([
        ("frontage", Pipeline([("fill", median), ("scale", StandardScaler())]), ["Lot.Frontage"]),
        ("garage", Pipeline([("fill", zero), ("scale", StandardScaler())]), ["Garage.Area"]),
        ("kind", OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["MS.SubClass"]),
    ])  # fmt: skip
    model = Pipeline([("prepare", prepare), ("regression", LinearRegression())])
    return model.fit(train, train["price"]).predict(new_houses)


POINTS = {"Po": 1, "Fa": 2, "TA": 3, "Gd": 4, "Ex": 5}


def scored(marks: pd.Series, points: dict[str, int], blank: float) -> list[float]:
    return [points.get(mark, blank) for mark in marks.tolist()]


@sheet.function(
    "Turn ratings into points",
    ask="""Many columns hold ratings: `Po` (poor), `Fa` (fair), `TA` (typical), `Gd` (good) and `Ex`
    (excellent). These labels have an order, so one column of points can replace several dummies.
    Give them 1 to 5. A blank means that the house has no such thing, so give it 0.
    (`.map` also accepts a dictionary.)""",
    examples=[(pd.Series(["Gd", np.nan, "Po", "Ex", "TA", "Fa"]),), (pd.Series(["Ex", "TA"]),)],
    random=lambda random: (pd.Series([*random.choice(list(POINTS), 4), np.nan, "Gd"]),),
    hints=["`marks.map` accepts a dict.", "A blank is still blank after `map`. Fill it in then."],
    why="""The points are fixed in advance and learn nothing from the rows, so they cannot leak, and
    they mean the same in every table. They do assume that each step is worth the same.""",
    mistakes={
        "The blanks are still blank. They mean that the house has none, which scores 0.": (
            lambda marks: scored(marks, POINTS, np.nan)
        ),
        "You give a blank the typical rating. Here it means that the house has none.": (
            lambda marks: scored(marks, POINTS, 3)
        ),
        "You drop the blanks, but those houses need a value too.": (
            lambda marks: scored(marks.dropna(), POINTS, 0)
        ),
        "Your points start from 0, so a poor one scores the same as none. Start from 1.": (
            lambda marks: scored(marks, {mark: n - 1 for mark, n in POINTS.items()}, 0)
        ),
        "Typical houses score 0. Their rating is `TA`, with two capitals.": (
            lambda marks: scored(marks, POINTS | {"TA": 0}, 0)
        ),
        "Your points are in the wrong order. Poor is 1, and excellent is 5.": (
            lambda marks: scored(marks, {mark: 6 - n for mark, n in POINTS.items()}, 0)
        ),
    },
)
def quality_points(marks: pd.Series) -> pd.Series:
    """marks is a Series of "Po", "Fa", "TA", "Gd", "Ex" and NaN. Return their points, in order."""
    return marks.map({"Po": 1, "Fa": 2, "TA": 3, "Gd": 4, "Ex": 5}).fillna(0)


def ames_like(random: np.random.Generator, count: int) -> pd.DataFrame:
    """A few houses whose quality does not simply follow their area."""
    area = np.sort(random.choice(np.arange(800, 2600, 100), count, replace=False))
    quality = np.resize([4, 8, 3, 7], count) + random.integers(0, 2, count)
    price = 60 * area + 15_000 * quality + 1000 * random.integers(-20, 20, count)
    return pd.DataFrame({"area": area, "Overall.Qual": quality, "price": price})


FEW = pd.DataFrame({
    "area": [1000, 1000, 2000, 2000], "Overall.Qual": [5, 7, 5, 7],
    "price": [100_000, 150_000, 160_000, 240_000],
})  # fmt: skip


def two_column_fit(
    train: pd.DataFrame, new_houses: pd.DataFrame, logged: tuple[bool, bool, bool]
) -> Array:
    """Predictions for the target as fitted. ``logged`` is for area, quality and price in turn."""
    old, new = (rows.to_numpy(dtype=float) for rows in (train, new_houses))
    old, new = (np.where(logged[: v.shape[1]], np.log(v), v) for v in (old, new))
    X, X_new = (np.column_stack([np.ones(len(v)), v[:, :2]]) for v in (old, new))
    return X_new @ np.linalg.lstsq(X, old[:, 2], rcond=None)[0]


@sheet.function(
    "Fix it: a score that is too good",
    ask="""A colleague capped the training prices at a ceiling, and fitted their logarithms. This
    function scores that model on held-out sales, and the score is better than the model deserves.
    Fix it, and leave its `def` line as it is. (`np.minimum(a, b)` takes the smaller of the two
    in each row.)""",
    examples=[
        ([100_000, 200_000, 600_000], np.log([110_000, 180_000, 330_000]), 300_000),
        ([150_000, 250_000], np.log([160_000, 220_000]), 300_000),
        ([1.5, 2.25, 6.125], [0.5, 0.75, 1], 3),
    ],
    random=lambda random: (
        prices := np.append(random.integers(10, 30, 4), random.integers(40, 70)) * 10_000.0,
        np.log(np.minimum(prices, 320_000) + 1000 * random.integers(-30, 30, 5)),
        300_000,
    ),
    scratch=False,
    broken=("np.abs(prices -", "np.abs(np.minimum(prices, ceiling) -"),
    hints=["What are the predictions compared with?", "Did any buyer pay a capped price?"],
    why="""Whatever was done to the target in training, the score compares real dollars with real
    prices. The ceiling has no place in it.""",
    mistakes={
        "You leave out the expensive houses, which hides the same misses. Score every sale.": (
            lambda prices, logs, ceiling: np.abs(prices - np.exp(logs))[prices <= ceiling].mean()
        ),
        "You cap the predictions, which changes the model. Score them as they are.": (
            "np.exp(log_guesses)", "np.minimum(np.exp(log_guesses), ceiling)",
        ),
        "Now both sides are capped, which hides even more. Use what buyers really paid.": (
            "np.exp(log_guesses)", "np.minimum(np.exp(log_guesses), ceiling)",
            "(prices -", "(np.minimum(prices, ceiling) -",
        ),
        "You compare dollars with logarithms. Keep the `np.exp`.": (
            "np.exp(log_guesses)", "log_guesses",
        ),
        "That is a typical ratio, and not dollars. Apply `np.exp` to the guesses first.": (
            lambda prices, logs, ceiling: np.exp(np.abs(np.log(prices) - logs).mean())
        ),
        "That error is in logarithms. Compare dollars with dollars.": (
            "np.exp(log_guesses)", "log_guesses", "(prices -", "(np.log(prices) -",
        ),
    },
)  # fmt: skip
def honest_mae(prices: Array, log_guesses: Array, ceiling: float) -> Scalar:
    """prices, in dollars, and log_guesses, in log dollars, are arrays of shape (n,).

    ceiling is the cap that was used in training, in dollars. Return the MAE, in dollars.
    """
    return np.mean(np.abs(prices - np.exp(log_guesses)))


@sheet.function(
    "A first model",
    ask="""Write every step from two tables to prices. Fit the logarithm of `price` on the
    logarithm of `area` and on plain `Overall.Qual`, with an intercept. Use `lc.fit_ols` or
    scikit-learn. This will be your starting point for the last question.""",
    examples=[
        (FEW, pd.DataFrame({"area": [1000, 4000], "Overall.Qual": [9, 5]})),
        (FEW.assign(price=[1.25, 1.5, 2, 2.75]), FEW.drop(columns="price")[1:3]),
    ],
    random=lambda random: (ames_like(random, 6), ames_like(random, 3).drop(columns="price")),
    scratch=False,
    hints=[
        "Write a small function that makes the two columns from any table, and use it on both.",
        '`lc.fit_ols(columns, np.log(train["price"]))` has a `predict`, which gives logarithms.',
    ],
    why="""One function prepares both tables, so they cannot be treated differently. The model works
    in logarithms from start to finish, and `np.exp` is the last step.""",
    mistakes={
        "Your predictions are still logarithms. Go back to dollars.": (
            lambda train, new: two_column_fit(train, new, (True, False, True))
        ),
        "You fit the plain area. Take its logarithm, in both tables.": (
            lambda train, new: np.exp(two_column_fit(train, new, (False, False, True)))
        ),
        "You take the logarithm of the quality too. Leave that column as it is.": (
            lambda train, new: np.exp(two_column_fit(train, new, (True, True, True)))
        ),
        "You fit the plain price. Fit its logarithm, and undo that at the end.": (
            lambda train, new: two_column_fit(train, new, (True, False, False))
        ),
        "Those are prices for the training houses. Predict for `new_houses`.": (
            lambda train, new: np.exp(two_column_fit(train, train, (True, False, True)))
        ),
        "The model was fitted on log area, but you give it the new houses' plain area. Prepare "
        "both tables in the same way.": lambda train, new: np.exp(
            two_column_fit(train.assign(area=np.log(train["area"])), new, (False, False, True))
        ),
    },
)
def first_prices(train: pd.DataFrame, new_houses: pd.DataFrame) -> Data:
    """Both are DataFrames with "area" and "Overall.Qual", and no blanks. Only train has "price".

    Return an array, list or Series: the price in dollars of each new house, in order.
    """

    def prepare(rows: pd.DataFrame) -> np.ndarray:
        return np.column_stack([np.log(rows["area"]), rows["Overall.Qual"]])

    fit = lc.fit_ols(prepare(train), np.log(train["price"]))
    return np.exp(fit.predict(prepare(new_houses)))


LIMITS = " | ".join("\\" + dollars(tier.limit) for tier in capstone.TIERS)


@sheet.function(
    "Price the houses of Ames",
    marks=len(capstone.TIERS),
    ask=f"""Build the best model that you can, with any methods from the course. Its score is its
    MAE on 879 new houses, rounded to the nearest hundred dollars.

    | Tier, and marks | 1 | 2 | 3 | 4 |
    |:--|--:|--:|--:|--:|
    | MAE at most | {LIMITS} |

    - Begin with `return first_prices(train, new_houses)`, and then improve one thing at a time.
    - Do all the learning **inside** the function, from its argument `train`.
    - Anyone can load the real held-out prices, so the new houses are made up. They are like the
      real ones, and a model does about as well on them. Their prices are in no table.
    - In the check, every price is 20% lower than in the real town, in the argument `train` too.
      So a model that was fitted outside the function is far off. We scale your MAE back up.
    - Every new house needs a price. One may have a blank where training had none, or a category
      that training lacks.
    - Each check is a look at the test set, so compare your ideas in a practice test. Make one with
      `learn, exam = lc.split(train)`, and score `price_ames(learn, exam.drop(columns="price"))`
      against `exam["price"]`.""",
    inputs=capstone.inputs,
    rate=capstone.rate,
    scratch=False,
    banned=("load_ames",),
    hints=[
        "Add to the `prepare` of your first model. What would a buyer ask about? Age, condition, "
        "the basement, the garage, the lot, and especially the district.",
        "Fill blank numbers with `.fillna(train[names].median())`, or with 0 where a blank means "
        '"has none". Take logarithms only of columns that are never 0.',
        'List the districts once, from `train`. Make a column `rows["Neighborhood"] == name` for '
        "each but the most common, which is then the reference and the fallback for a new one.",
    ],
    why="""Nothing here is new: logarithms for the price and the skewed areas, points for ratings,
    and dummies for the districts. The medians and the list of districts are learned from `train`,
    and one function prepares both tables. One new house is in a district that training lacks.
    Its dummies are all zero, so we make the reference the most common district.""",
)
def price_ames(train: pd.DataFrame, new_houses: pd.DataFrame) -> Data:
    """Both are DataFrames of Ames sales, with the same columns, but only train has "price".

    Return an array, list or Series: the price in dollars of each new house, in order.
    """
    numbers = ["Overall.Qual", "Overall.Cond", "Year.Built", "Total.Bsmt.SF", "BsmtFin.SF.1"]
    numbers += ["Garage.Cars", "Fireplaces"]
    medians = train[numbers].median()
    districts = train["Neighborhood"].value_counts().index[1:]  # all but the most common

    def prepare(rows: pd.DataFrame) -> pd.DataFrame:
        logs = np.log(rows[["area", "Lot.Area"]])
        points = rows[["Kitchen.Qual", "Bsmt.Qual"]].apply(quality_points)
        places = pd.DataFrame({name: rows["Neighborhood"] == name for name in districts})
        return rows[numbers].fillna(medians).join([logs, points, places.astype(int)])

    fit = lc.fit_ols(prepare(train), np.log(train["price"]))
    return np.exp(fit.predict(prepare(new_houses)))
