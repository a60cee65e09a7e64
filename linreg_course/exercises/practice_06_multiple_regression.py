"""The skills and quick questions of lesson 06, and the checkpoints of its project."""

import numpy as np
import pandas as pd

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed, usd

bank = Bank("06_multiple_regression", "Multiple regression")
first = bank.first
second = bank.part("06b_finding_the_coefficients", "Finding the coefficients")
third = bank.part("06c_categories_and_scikit_learn", "Categories and scikit-learn")
project = bank.part("06d_project_penguins", "Project: penguins", optional=True)
matrices = first.skill("matrices", "Predict with a design matrix", "Every house at once")
fixed = first.skill("others_fixed", "Read a coefficient", "Holding the others fixed")
dummies = third.skill("dummy_columns", "Use dummy columns", "Dummy columns")


def four_houses() -> Fields:
    return Fields(
        X=np.array([[1, 1, 2], [1, 2, 2], [1, 2, 4], [1, 3, 4]]),
        y=np.array([310, 590, 490, 810]),
        b=np.array([50, 200, 25]),
        cost=lambda X, y, b: np.mean((y - X @ b) ** 2),
        gradient=lambda X, y, b: -2 / len(y) * X.T @ (y - X @ b),
    )


def eight_columns() -> Fields:
    train, test = lc.split(lc.load_housing(), by="id")
    eight = ["sqft_living", "bedrooms", "bathrooms", "grade"]
    eight += ["waterfront", "view", "yr_built", "lat"]
    model = lc.fit_ols(train[eight], train["price"])
    return Fields(lc=lc, train=train, test=test, eight=eight, model=model)


def penguins() -> Fields:
    birds = lc.load_penguins().dropna()
    train, test = lc.split(birds)
    return Fields(lc=lc, pd=pd, birds=birds, train=train, test=test)


def mass_gap(island: str, other: str, average: str = "mean") -> str:
    """Code for the average mass on one island, minus that on another."""
    masses = 'birds[birds["island"] == "{}"]["body_mass_g"].' + average + "()"
    return f"(\n    {masses.format(island)}\n    - {masses.format(other)}\n)"


def mass_coefficient(columns: str, name: str = "island_Dream") -> str:
    """Code for one coefficient of a model of all the birds."""
    return f"""lc.fit_ols(
    pd.get_dummies(birds[[{columns}]], drop_first=True, dtype=int),
    birds["body_mass_g"],
).params["{name}"]"""


def mass_score(
    columns: str = '"species", "sex", "flipper_length_mm"',
    fitted: str = "train",
    scored: str = "test",
    metric: str = "mae",
) -> str:
    """Code that fits a model of the mass on one table, and scores it on another."""
    return f"""lc.{metric}(
    {scored}["body_mass_g"],
    lc.fit_ols(
        pd.get_dummies({fitted}[[{columns}]], drop_first=True),
        {fitted}["body_mass_g"],
    ).predict(pd.get_dummies({scored}[[{columns}]], drop_first=True)),
)"""


first.quick(
    "dot_by_hand",
    "Quick question",
    ask="""A fifth house has an area of 3 and 2 bedrooms. Write down its vector. What is its dot
    product with $(50, 200, 25)$?""",
    working="1 * 50 + 3 * 200 + 2 * 25",
    unit="thousands of dollars",
    why="Its vector is (1, 3, 2). The dot product is our prediction for this house.",
    mistakes={
        "The intercept is missing. The vector of a house starts with a 1.": 650,
        "The order matters. The area goes with 200, and the bedrooms go with 25.": 525,
        "You added all the numbers. Multiply each pair first.": 281,
    },
)

first.quick(
    "shapes_that_match",
    "Quick question",
    ask="""We have 100 houses and 5 inputs, and `X` is their design matrix. How many numbers are in
    `b`, and how many are in `X @ b`?""",
    options={
        "6 in `b`, and 100 in `X @ b`": RIGHT,
        "5 in `b`, and 100 in `X @ b`": "Each input has a coefficient. What about the intercept?",
        "6 in `b`, and 600 in `X @ b`": "`*` would give 600 products. But `@` adds up the "
        "products in each row.",
        "100 in `b`, and 6 in `X @ b`": "`b` has one number for each column of `X`. The houses "
        "are the rows.",
    },
    why="`X` has the shape (100, 6). `b` matches its columns, and each row gives one prediction.",
)

first.line(
    "cost_of_the_guess",
    "The cost of our guess",
    four_houses,
    ask="Find the MSE of the guess `b` on the four houses.",
    working="np.mean((y - X @ b) ** 2)",
    unit="squared thousands of dollars",
    hints=[
        "The predictions are `X @ b`, so the residuals are `y - X @ b`.",
        "Put the residuals in brackets, square them with `** 2`, and then use `np.mean`.",
    ],
    why="This line is the same for any number of houses and inputs.",
    mistakes={
        "That is the sum of the squares. Take their mean.": "np.sum((y - X @ b) ** 2)",
        "That is the MAE. Square the residuals.": "np.mean(np.abs(y - X @ b))",
        "That is the RMSE. The MSE has no square root.": "np.sqrt(np.mean((y - X @ b) ** 2))",
        "You squared the mean. Square each residual first.": "np.mean(y - X @ b) ** 2",
        "That is the mean residual. Square each residual first.": "np.mean(y - X @ b)",
    },
)

first.quick(
    "plane_from_the_side",
    "Predict",
    ask="""With the turn and the tilt both at 0, you see an ordinary plot of price against area.
    What will the plane look like there?""",
    options={
        "A band that rises": RIGHT,
        "One thin line that rises": "That would be one prediction for each area. Do two houses "
        "with the same area always get the same prediction?",
        "A band that falls": "The coefficient of bedrooms is negative. But this plot has the area "
        "from left to right.",
    },
    why="Each number of bedrooms has its own line on area. Together, these lines make a band.",
)

first.quick(
    "add_a_bedroom",
    "Quick question",
    ask="""House Q is like house P, but it has one more bedroom, which makes it 300 square feet
    larger. Which house gets the higher prediction from our model with area and bedrooms?""",
    options={
        "Q, by about \\$39,000": RIGHT,
        "P, by about \\$57,000": "That would be true if they had the same area. But Q is larger.",
        "Q, by about \\$96,000": "That counts only the extra area. The bedrooms changed too.",
        "Q, by about \\$123,000": "That number is from the other model, which has no area.",
    },
    why="Both inputs change, so we add both parts: 300 × 321 − 57,220 is about 39,000.",
)

second.quick(
    "bedroom_derivative",
    "Quick question",
    ask="""The bedrooms column is $(2, 2, 4, 4)$, and the residuals are $(10, 90, -60, 60)$. What is
    the derivative of the cost for $b_2$, the coefficient of bedrooms?""",
    working="-2 / 4 * (2 * 10 + 2 * 90 + 4 * (-60) + 4 * 60)",
    unit="one number, with its sign",
    why="The dot product is 200. Then we multiply by −2/4.",
    mistakes={
        "That is the dot product. Now multiply it by −2/n.": 200,
        "The sign is wrong. The formula starts with a minus.": 100,
        "Divide by n, the number of houses.": -400,
        "The third residual is negative. Keep its sign.": -340,
    },
)

second.line(
    "cost_after_a_step",
    "One step down",
    four_houses,
    ask="Take one step from `b`, with a learning rate of 0.01. What is the cost after that step?",
    working="cost(X, y, b - 0.01 * gradient(X, y, b))",
    unit="squared thousands of dollars",
    within=0.6,
    hints=[
        "The new coefficients are `b`, minus 0.01 times `gradient(X, y, b)`.",
        "Give the new coefficients to `cost`, in the place of `b`: `cost(X, y, ...)`.",
    ],
    why="The cost was 3,850, so one step has lowered it.",
    mistakes={
        "That is the cost before the step. Give `cost` the new coefficients.": "cost(X, y, b)",
        "The cost went up, because you added the gradient. Subtract it.": (
            "cost(X, y, b + 0.01 * gradient(X, y, b))"
        ),
        "That step is far too large. Multiply the gradient by the learning rate.": (
            "cost(X, y, b - gradient(X, y, b))"
        ),
        "That uses only the step. Subtract the step from `b`.": (
            "cost(X, y, -0.01 * gradient(X, y, b))"
        ),
    },
)

second.quick(
    "how_many_equations",
    "Predict",
    ask="Our `X` has the shape (4, 3). What will the shape of `X.T @ X` be?",
    options={
        "(3, 3)": RIGHT,
        "(4, 4)": "That would pair each house with each house. We pair the columns of `X`.",
        "(3, 4)": "That is the shape of `X.T` alone. Each dot product adds up over the four "
        "houses.",
        "(3,)": "That is the shape of `X.T @ y`, where `y` is only one column. `X` has three.",
    },
    why="Three columns, each paired with three columns. More houses would not change this shape.",
)

second.quick(
    "no_ones",
    "Predict",
    ask="What will happen without the column of ones?",
    options={
        "The slopes will change, and the RMSE will rise.": RIGHT,
        "NumPy will stop, because the shapes do not match.": "Two columns give two equations, "
        "with two unknowns. NumPy can solve those.",
        "The slopes will stay the same, with no intercept.": "Then every prediction would be "
        "wrong by the whole intercept. Other slopes can do better than that.",
    },
    why="The slopes must now do the work of the intercept too, and they cannot do it as well.",
)

third.quick(
    "move_the_intercept",
    "Predict",
    ask="""A model has an intercept and all three dummies. We add 100 to the intercept, and subtract
    100 from the coefficient of each dummy. What happens to the prediction for a bird?""",
    options={
        "It stays the same": RIGHT,
        "It falls by 200": "That would be true if all three dummies were 1. How many of them are "
        "1 for one bird?",
        "It rises by 100": "That is the change in the intercept. One of the bird's dummies is 1, "
        "so that coefficient counts too.",
        "It depends on the species": "Every bird has exactly one dummy that is 1, and all three "
        "coefficients changed by the same amount.",
    },
    why="Each bird gains 100 from the intercept, and loses 100 from its own dummy.",
)

third.quick(
    "chinstrap_depth",
    "Quick question",
    ask="""Use the coefficients above. What depth does the model predict for a **Chinstrap** whose
    bill is 50 mm long?""",
    working="10.59 + 0.20 * 50 - 1.93",
    unit="millimetres",
    within=0.1,
    why="The Chinstrap dummy is 1, and the Gentoo dummy is 0.",
    mistakes={
        "That is for an Adelie. Also add the coefficient of Chinstrap.": 20.59,
        "A bird has only one species. The Gentoo dummy is 0 here.": 13.55,
        "That is for a Gentoo. Use the coefficient of Chinstrap.": 15.48,
        "Every species needs the intercept. A dummy's coefficient is added to it.": 8.07,
    },
)

third.line(
    "eight_column_miss",
    "Score the model",
    eight_columns,
    ask="Find the MAE of `model` on the test houses.",
    working='lc.mae(test["price"], model.predict(test[eight]))',
    unit="dollars",
    within=1,
    hints=[
        "`model.predict` needs a table with the same eight columns, from the test rows.",
        'The predictions are `model.predict(test[eight])`. Compare them with `test["price"]`.',
    ],
    why="We fit on the training rows, and then predict and score on the test rows.",
    mistakes={
        "That is the MAE on the training houses. Use `test`.": (
            'lc.mae(train["price"], model.predict(train[eight]))'
        ),
        "That is the RMSE. Use `lc.mae`.": 'lc.rmse(test["price"], model.predict(test[eight]))',
        "That model was fitted on the test rows. Fit on `train` only.": (
            'np.abs(lc.fit_ols(test[eight], test["price"]).residuals).mean()'
        ),
    },
)

third.quick(
    "best_three",
    "Predict",
    ask="""One at a time, the best inputs are area, grade and bathrooms. Large houses usually have a
    high grade and many bathrooms. Which three columns will give the lowest RMSE together?""",
    options={
        "Area, view and latitude": RIGHT,
        "Area, grade and bathrooms": "Each is good alone. But when we know the area, how much new "
        "information do the other two give?",
        "Area, bedrooms and bathrooms": "All three mostly measure the size of the house. What "
        "else changes a price?",
    },
    why="View and latitude say things that the area does not say. Check it with the switches.",
)

project.line(
    "island_gap",
    "Checkpoint 1: the difference",
    penguins,
    ask="Find the mean mass on Dream minus the mean mass on Biscoe, in the table `birds`.",
    working=mass_gap("Dream", "Biscoe"),
    unit="grams",
    within=0.6,
    hints=[
        "You need the mean of one column, in each group. Lesson 01 did that for each grade.",
        'Group by `"island"`, pick `"body_mass_g"`, and take the mean. Call the result `means`.',
        '`means["Dream"]` is one of the two numbers. Subtract the other one from it.',
    ],
    why="The birds on Dream are about one kilogram lighter. Next, find out why.",
    mistakes={
        "That is Biscoe minus Dream. Subtract in the other order.": mass_gap("Biscoe", "Dream"),
        "That compares the medians. Use the means.": mass_gap("Dream", "Biscoe", "median"),
        "That is for Torgersen. Use Dream.": mass_gap("Torgersen", "Biscoe"),
        "That uses only the training rows. Use all of `birds`.": (
            mass_gap("Dream", "Biscoe").replace("birds", "train")
        ),
    },
)

project.quick(
    "what_to_hold_fixed",
    "Quick question",
    ask="Look at your results. Which column could explain the difference between the islands?",
    options={
        "`species`": RIGHT,
        "`sex`": "Males are heavier. But does one island have a much larger share of males? Count "
        "them.",
        "`year`": "Find the mean mass in each year. Does it change by anything near a kilogram?",
    },
    why="""It goes with the mass, **and** it differs between the islands. A column must do both to
    explain the difference.""",
)

project.line(
    "fair_island_gap",
    "Checkpoint 2: a fairer comparison",
    penguins,
    ask="Fit the mass on the island and the species. What is the difference, Dream minus Biscoe?",
    working=mass_coefficient('"island", "species"'),
    unit="grams",
    within=0.6,
    hints=[
        "Both inputs are categories. How did lesson 06 put a category into a model?",
        'Give `birds[["island", "species"]]` to `pd.get_dummies`, with `drop_first=True`.',
        "Fit the mass on that table with `lc.fit_ols`, and look at `.params`. The island with no "
        "dummy is the reference, and the other islands are compared with it.",
    ],
    why="Between birds of the same species, almost all of the difference is gone.",
    mistakes={
        "That is the difference from step 1. Put the species in the model too.": (
            mass_coefficient('"island"')
        ),
        "That is Biscoe minus Dream. Change the sign.": (
            "-" + mass_coefficient('"island", "species"')
        ),
        "That is the coefficient of Torgersen. Read the one for Dream.": (
            mass_coefficient('"island", "species"', "island_Torgersen")
        ),
        "That holds the sex fixed. Hold the species fixed instead.": (
            mass_coefficient('"island", "sex"')
        ),
        "That also holds the sex fixed. It is a good model, but here use only two inputs.": (
            mass_coefficient('"island", "species", "sex"')
        ),
        "That uses only the training rows. Use all of `birds`.": (
            mass_coefficient('"island", "species"').replace("birds", "train")
        ),
    },
)

project.line(
    "mass_miss",
    "Checkpoint 3: a fair score",
    penguins,
    ask="Fit the mass on species, sex and flipper length, on `train`. What is the MAE on `test`?",
    working=mass_score(),
    unit="grams",
    within=0.6,
    hints=[
        "There are four steps: make the input columns, fit, predict, and score.",
        "Give the three columns of `train` to `pd.get_dummies`, with `drop_first=True`. Do the "
        "same for `test`.",
        "Fit on the first table, and give the second to `.predict`. Then compare the predictions "
        'with `test["body_mass_g"]`, using `lc.mae`.',
    ],
    why="That is about 5% of the mass of a typical bird. How does it compare with your baseline?",
    mistakes={
        "That is the score on the training birds. Score the birds in `test`.": (
            mass_score(scored="train")
        ),
        "That model has seen the test birds. Fit on `train` only.": mass_score(fitted="birds"),
        "That is the RMSE. Use `lc.mae`.": mass_score(metric="rmse"),
        "That model has no flipper length. Use all three columns.": mass_score('"species", "sex"'),
        "That model has only the flipper length. Add dummies for species and sex.": (
            mass_score('"flipper_length_mm"')
        ),
        "That model also has the island. For this checkpoint, use only the three columns.": (
            mass_score('"species", "sex", "flipper_length_mm", "island"')
        ),
        "That is the baseline. Now score the model.": (
            'lc.mae(test["body_mass_g"], train["body_mass_g"].mean())'
        ),
    },
)

project.quick(
    "what_the_birds_show",
    "Quick question",
    ask="Which of these sentences do the data support?",
    options={
        "Adelies have about the same mean mass on both islands.": RIGHT,
        "Gentoos would have about the same mean mass on Dream.": "The model assumes that. But how "
        "many Gentoos in the table are from Dream?",
        "There is the same amount of food around both of the islands.": "The table has no column "
        "for food. An island with less food might have fewer birds, of the same mass.",
        "A bird would gain a kilogram if it moved to Biscoe.": "That difference compares birds "
        "of different species. A bird that moves keeps its species.",
    },
    why="Only the Adelies were measured on both islands, so we can compare only them directly.",
)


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


@matrices.taught_in(second, "The normal equations")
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


@fixed.taught_in(third, "Simpson's paradox")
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
        of East is {usd(east)}, and that of West is {usd(west)}. Two houses differ only in their
        district. What is the predicted price in East minus the one in West?""",
        working=f"{east} - ({west})",
        unit="dollars",
        why="Each coefficient is a comparison with North. Subtract them, and North cancels.",
        mistakes={
            "That compares East with North, the reference.": east,
            "That is West minus East.": west - east,
            "You added the coefficients. Find their difference.": east + west,
        },
    )
