"""Questions on lesson 06."""

import numpy as np

from .._support.inputs import Array
from ..checker import RIGHT, Sheet

sheet = Sheet(
    "06_multiple_regression",
    "Multiple regression",
    intro="""Build a regression with any number of columns, and say what its coefficients mean.
    Allow about 30 minutes. A later function may call an earlier one. A mistake loses marks only
    once.""",
    setup="import sklearn.linear_model  # slow to load, so we do it now, and not in a check",
)

FOUR, PRICES = [[1, 2], [2, 2], [2, 4], [3, 4]], [310, 590, 490, 810]
TOWNS = ["Kent", "Renton", "Seattle", "Vashon"]


def houses(random: np.random.Generator) -> tuple[Array, Array]:
    """Small whole-number columns, none of which is close to a mix of the others."""
    p = int(random.integers(2, 4))
    while True:
        columns = random.integers(1, 7, (p + 3, p)).astype(float)
        if np.linalg.cond(design_matrix(columns)) < 100:
            return columns, 10 * random.integers(20, 90, p + 3).astype(float)


def houses_and_guess(random: np.random.Generator) -> tuple[Array, Array, Array]:
    columns, y = houses(random)
    return design_matrix(columns), y, 10.0 * random.integers(1, 9, columns.shape[1] + 1)


def counted_houses(random: np.random.Generator) -> tuple[Array, Array, Array, Array]:
    X, y, b = houses_and_guess(random)
    return X, y, b, random.permutation(len(y)).astype(float) + 1


def houses_old_and_new(random: np.random.Generator) -> tuple[Array, Array, Array]:
    columns, y = houses(random)
    return columns, y, columns[:3] + np.array([[1], [7], [2]])


sheet.number(
    "price_gap",
    "Two houses, one model",
    ask=r"""A model gives prices in thousands of dollars:

    $$\hat y = 60 + 300 \times \text{area} - 50 \times \text{bedrooms}$$

    Area is in thousands of square feet. House B has 800 square feet more than house A, and one
    more bedroom. By how much does the model price B above A?""",
    working="300 * 0.8 - 50 * 1",
    unit="thousands of dollars",
    hints=[
        "If it helps, invent a house A, and price both houses.",
        "Multiply each difference by its coefficient, and add. Check the unit of area.",
    ],
    why="""The area adds 300 × 0.8 = 240, and the bedroom takes away 50, which leaves 190. The
    intercept is in both prices, so it cancels. The house with more bedrooms is more expensive,
    although that coefficient is negative, because the area was not held fixed.""",
    mistakes={
        "That is the gap between houses of the same area. B is larger too.": -50,
        "That counts the area alone. B has another bedroom too.": 240,
        "You added the intercept. It is in both prices, so it cancels.": 250,
        "The bedroom's coefficient is negative.": 290,
        "The model measures area in thousands of square feet.": 239_950,
        "That is in dollars. Give it in thousands.": 190_000,
    },
)

sheet.choice(
    "read_a_coefficient",
    "Read a coefficient",
    ask=r"""Price is fitted on living area and the number of floors. Suppose that the coefficient
    of floors is −\$20,000. What does that tell you?""",
    options={
        "Houses with more floors sell for less, on average, across the county.": "That is a claim "
        "about floors alone. Taller houses are often larger, and so may sell for more.",
        "Of two houses with the same area, the one with more floors tends to be cheaper.": RIGHT,
        "Building another floor on your own house would lower its sale price.": "A new "
        "floor would add area too. And a coefficient compares houses: it promises nothing about "
        "building work.",
        "Floors matter more than area, whose coefficient is only a few hundred dollars.": "One is "
        "for a whole floor, and the other for a single square foot. Sizes in different units "
        "cannot be compared.",
    },
    hints=["What else is in the model?", 'Read it with "holding the others fixed".'],
    why="""A coefficient compares rows that agree in the other columns. Here it compares a tall
    house with a low house of the same area. Fitted alone, floors could have the opposite
    sign.""",
)


@sheet.function(
    "The design matrix",
    marks=1,
    replaced_by="room_size_matrix",
    ask="Turn a table of inputs into the matrix $X$ for which `X @ b` gives the predictions.",
    examples=[
        ([[2, 3], [4, 5], [6, 7]],),
        ([[5], [8]],),
        ([[2, 3, 4]],),
        ([[-1.5, 0.125], [2.25, -3]],),
    ],
    random=lambda random: houses(random)[:1],
    hints=[
        "What must $b_0$ be multiplied by, in every row?",
        "`np.ones(n)` makes n ones, and `np.column_stack([a, b])` joins columns side by side.",
    ],
    why="""The intercept is the coefficient of a column that is always 1. With that column in
    place, no later formula needs a special case for it.""",
    mistakes={
        "There is no column of ones, so the model has no intercept.": lambda columns: columns,
        "Your ones come last. The intercept is the first coefficient, so they go first.": (
            "[ones, columns]", "[columns, ones]",
        ),
        "You add a row of ones. We need a column, with a 1 for each house.": (
            lambda columns: np.vstack([np.ones(columns.shape[1]), columns])
        ),
        "`+` adds 1 to every entry of an array. Join a column on instead.": (
            lambda columns: columns + 1
        ),
        "A column of zeros would remove the intercept. What leaves it unchanged?": (
            "np.ones", "np.zeros",
        ),
        "Your rows and columns are swapped. Each house should be a row.": (
            "columns])", "columns]).T",
        ),
    },
)  # fmt: skip
def design_matrix(columns: Array) -> Array:
    """columns is an array of shape (n, p). Return X, of shape (n, p + 1), for b = (b0, b1, ...)."""
    ones = np.ones(len(columns))
    return np.column_stack([ones, columns])


@sheet.function(
    "A design matrix with a new column",
    marks=1,
    ask=r"""Buyers may like large rooms. So this model has a third input, the area for each bedroom:

    $$\hat y = b_0 + b_1 \times \text{area} + b_2 \times \text{bedrooms}
      + b_3 \times \frac{\text{area}}{\text{bedrooms}}$$

    Build the matrix $X$ for which `X @ b` gives its predictions.""",
    examples=[([1200, 2000, 2700], [2, 4, 3]), ([900], [2]), ([1.5, 2.25], [4, 2])],
    random=lambda random: (100.0 * random.integers(8, 40, 5), random.integers(2, 7, 5) * 1.0),
    hints=[
        "`X` needs one column for each coefficient. What is each coefficient multiplied by?",
        "Make a list of the four columns, in the order of `b`. Give it to `np.column_stack`.",
    ],
    why="""Each column holds what one coefficient is multiplied by. For the intercept, that is 1. A
    column can also be calculated from other columns, and the model is still `X @ b`.""",
    mistakes={
        "There is no column of ones, so the model has no intercept.": ("[ones, ", "["),
        "Your ones come last. The intercept is the first coefficient, so they go first.": (
            "[ones, ", "[", "bedrooms])", "bedrooms, ones])",
        ),
        "The last column is missing. Its coefficient needs a column too.": (
            ", area / bedrooms", "",
        ),
        "Your last column is upside down. Divide the area by the bedrooms.": (
            "area / bedrooms", "bedrooms / area",
        ),
        "A column of zeros would remove the intercept. What leaves it unchanged?": (
            "np.ones", "np.zeros",
        ),
        "Your rows and columns are swapped. Each house should be a row.": ("column_stack", "array"),
    },
)  # fmt: skip
def room_size_matrix(area: Array, bedrooms: Array) -> Array:
    """Both are arrays of shape (n,), with no zeros. Return X, of shape (n, 4)."""
    ones = np.ones(len(area))
    return np.column_stack([ones, area, bedrooms, area / bedrooms])


@sheet.function(
    "The whole gradient at once",
    replaced_by="counted_gradient",
    ask="Write the derivative of the cost (the MSE) for every coefficient. It needs no loop.",
    examples=[
        ([[1, 1], [1, 2], [1, 4]], [200, 500, 600], [50, 100]),
        ([[1, 1], [1, 3]], [300, 700], [100, 200]),
        ([[1, -1.5], [1, 0.25], [1, 2]], [2.5, -1.25, 3], [0.5, -0.75]),
    ],
    random=houses_and_guess,
    hints=[
        "Find the residuals first. Each derivative uses their dot product with a *column* of $X$.",
        r"`@` works along rows, so use `X.T`. Then multiply by $-2/n$.",
        "If NumPy complains about shapes, print them. `X @ b` should have shape (n,), and so "
        "should the residuals. Put `y - X @ b` in brackets, or give it a name.",
    ],
    why="""`X.T` has shape (p + 1, n) and the residuals have shape (n,), so their product has one
    number for each coefficient. The column of ones gives lesson 05's `dc`, and each other column
    its own `dm`.""",
    mistakes={
        "Yours is half the gradient. The derivative of a square has a 2.": ("-2", "-1"),
        "Yours grows with the number of rows. The cost is a mean, so divide by n.": (
            " / len(y)", "",
        ),
        "Every sign is wrong, so a descent would climb. Raising a prediction lowers its "
        "residual, actual minus predicted.": ("-2", "2"),
        "You divide by the number of coefficients. n is the number of rows.": ("len(y)", "len(b)"),
        "You divide by the number of entries in X. n is the number of rows.": ("len(y)", "X.size"),
        "`*` multiplies the pairs but never adds them up. Use `@`.": ("X.T @", "X.T *"),
        "You have reduced the gradient to one number. `@` already adds over the rows, so "
        "just divide by n.": ("/ len(y) * X.T @ e", "* np.mean(X.T @ e)"),
    },
)  # fmt: skip
def vector_gradient(X: Array, y: Array, b: Array) -> Array:
    """X has shape (n, p + 1), with its ones. y has shape (n,), and b has shape (p + 1,).

    Return an array of shape (p + 1,), in the same order as b.
    """
    e = y - X @ b
    return -2 / len(y) * X.T @ e


@sheet.function(
    "The gradient, when rows repeat",
    ask=r"""A builder sells many identical houses at the same price. To save space, the table has
    each kind of house only once, and `counts` says how many were sold. The cost is still the MSE
    of **all the sales**. With $c_i$ for the count of row $i$, it is

    $$J = \frac{\sum_i c_i\, e_i^2}{\sum_i c_i}$$

    Write the gradient of this cost. It needs no loop.""",
    examples=[
        ([[1, 1], [1, 2], [1, 4]], [200, 500, 600], [50, 100], [1, 3, 2]),
        ([[1, 1], [1, 3]], [300, 800], [100, 150], [1, 1]),
        ([[1, -1.5], [1, 0.25], [1, 2]], [2.5, -1.25, 3], [0.5, -0.75], [2, 1, 4]),
    ],
    random=counted_houses,
    hints=[
        "Imagine the full table. A row with a count of 3 would be in every sum three times.",
        "Two things change in the lesson's formula. Multiply each residual by its count. And what "
        "is $n$ now?",
    ],
    why="""Each row adds its term to the sums once for each sale, so we multiply its residual by its
    count. We divide by the number of sales, which is the sum of the counts. If every count is 1,
    this is the gradient from the lesson.""",
    mistakes={
        "That treats every row as one sale. Use the counts.": (
            "(counts * e)", "e", "np.sum(counts)", "len(y)",
        ),
        "You divide by the number of rows. Divide by the number of sales.": (
            "np.sum(counts)", "len(y)",
        ),
        "You divide by the number of sales, but each residual still counts only once.": (
            "(counts * e)", "e",
        ),
        "You use the square of each count. In the cost, only the residual is squared.": (
            "counts * e", "counts**2 * e",
        ),
        "Yours is half the gradient. The derivative of a square has a 2.": ("-2", "-1"),
        "Every sign is wrong. When a prediction rises, its residual falls.": ("-2", "2"),
        "The cost is a mean, so divide by the number of sales.": (" / np.sum(counts)", ""),
        "That is the cost. Return its gradient: one derivative for each coefficient.": (
            "-2 / np.sum(counts) * (X.T @ (counts * e))", "np.sum(counts * e**2) / np.sum(counts)",
        ),
    },
)  # fmt: skip
def counted_gradient(X: Array, y: Array, b: Array, counts: Array) -> Array:
    """X has shape (n, p + 1), with its ones. y and counts have shape (n,), and b (p + 1,).

    Return an array of shape (p + 1,), in the same order as b.
    """
    e = y - X @ b
    return -2 / np.sum(counts) * (X.T @ (counts * e))


@sheet.function(
    "The normal equations",
    replaced_by="slopes_given_land",
    ask="""Find the least squares coefficients in one step. Unlike the lesson's function, this one
    is given the inputs as they come, and not a design matrix.""",
    examples=[(FOUR, PRICES), ([[1], [3]], [300, 700]), ([[-1.5], [0.25], [2]], [2.5, 1.25, 0.5])],
    random=houses,
    banned=["lstsq"],
    hints=[
        r"Build $X$ with your `design_matrix`. The equations are $X^\top X\, b = X^\top y$.",
        "`np.linalg.solve(A, v)` finds the `b` for which `A @ b` equals `v`.",
    ],
    why="""The equations say that the gradient is zero. So you can test the result: give it to your
    `vector_gradient`, and every derivative should be zero, apart from rounding.""",
    mistakes={
        "One coefficient is missing. With no column of ones there is no intercept, and the "
        "slopes change too.": ("design_matrix(columns)", "columns"),
        "Your intercept comes last. It should come first.": (
            "design_matrix(columns)", "np.roll(design_matrix(columns), -1, axis=1)",
        ),
        "You fit each column on its own. The columns overlap, so solve for all at once.": (
            "np.linalg.solve(X.T @ X, X.T @ y)",
            "np.r_[y.mean() - X.mean(0)[1:] @ (b := [np.polyfit(x, y, 1)[0] for x in X.T[1:]]), b]",
        ),
        "You return the slopes alone. Put the intercept in front.": ("@ y)", "@ y)[1:]"),
        "`/` divides entry by entry, which does not solve equations. Use `np.linalg.solve`.": (
            "np.linalg.solve(X.T @ X, X.T @ y)", "(X.T @ y) / (X.T @ X)",
        ),
        "`** -1` takes 1 over each entry, which is not the inverse of a matrix. Use "
        "`np.linalg.solve`.": ("np.linalg.solve(X.T @ X, X.T @ y)", "(X.T @ X) ** -1 @ X.T @ y"),
        "You multiply by the inverse with `*`, entry by entry. A matrix product is `@`.": (
            "np.linalg.solve(X.T @ X, X.T @ y)", "np.linalg.inv(X.T @ X) * (X.T @ y)",
        ),
    },
)  # fmt: skip
def normal_equations(columns: Array, y: Array) -> np.ndarray:
    """columns has shape (n, p), and y has shape (n,). Return (b0, b1, ..., bp), intercept first."""
    X = design_matrix(columns)
    return np.linalg.solve(X.T @ X, X.T @ y)


@sheet.function(
    "When the intercept is known",
    ask=r"""In a new district, every piece of land has the same known price, `land`. So we do not
    need to estimate the intercept:

    $$\hat y = \text{land} + b_1 x_1 + \dots + b_p x_p$$

    Use normal equations to find the slopes with the smallest MSE.""",
    examples=[
        (FOUR, PRICES, 40),
        ([[1], [3]], [300, 700], 0),
        ([[-1.5], [0.25], [2]], [2.5, 1.25, 0.5], 0.75),
    ],
    random=lambda random: (*houses(random), 10.0 * random.integers(3, 15)),
    banned=["lstsq"],
    hints=[
        "Move `land` to the other side of the equation. What is left for the slopes to explain?",
        "The new target is `y - land`. Does a model of that target need a column of ones?",
    ],
    why="""The slopes have to explain only the price minus the land. That model has no intercept, so
    this time it is right to leave out the ones. Every column in the matrix gets a coefficient that
    is free to change.""",
    mistakes={
        "You do not use `land`, so your intercept is 0. Subtract it from the prices.": (
            "y - land", "y",
        ),
        "You add the land to the prices. They already include it, so subtract it.": (
            "y - land", "y + land",
        ),
        "You return an intercept too. It is already known, so leave out the column of ones.": (
            lambda columns, y, land: normal_equations(columns, y - land)
        ),
        "Those slopes are the best for a different intercept. With a column of ones, the model "
        "chooses its own. Leave that column out.": (
            lambda columns, y, land: normal_equations(columns, y)[1:]
        ),
        "`/` divides entry by entry, which does not solve equations. Use `np.linalg.solve`.": (
            lambda columns, y, land: (columns.T @ (y - land)) / (columns.T @ columns)
        ),
    },
)  # fmt: skip
def slopes_given_land(columns: Array, y: Array, land: float) -> np.ndarray:
    """columns has shape (n, p), y has shape (n,), and land is a number. Return (b1, ..., bp)."""
    building = y - land
    return np.linalg.solve(columns.T @ columns, columns.T @ building)


@sheet.function(
    "Dummy columns",
    ask="""Turn a column of names into dummy columns for a model with an intercept. The first
    of `categories` is the reference. A category gets its column even if no row has it.""",
    examples=[
        (np.array(["Kent", "Seattle", "Renton", "Seattle"]), TOWNS[:3]),
        (np.array(["Kent", "Renton", "Seattle", "Kent"]), ["Seattle", "Renton", "Kent"]),
        (np.array(["Kent", "Seattle"]), TOWNS[:3]),
        (np.array(["Renton", "Kent", "Kent"]), TOWNS[:2]),
    ],
    random=lambda random: (random.choice(TOWNS, 5), random.permutation(TOWNS).tolist()),
    banned=["get_dummies"],
    hints=[
        '`labels == "Kent"` gives one column, as True and False.',
        "Make a list of such columns, one for each category after the first. `categories[1:]` "
        "gives those categories. Then use `np.column_stack`.",
    ],
    why="""A row of zeros means the reference category. A column for it as well would make the
    dummies add up to the column of ones. Taking the columns from `categories`, and not from the
    rows that we have, gives new houses the same columns as the training ones.""",
    mistakes={
        "You keep a column for every category. Together they copy the column of ones, which is "
        "the dummy variable trap. Leave the reference out.": ("[1:]", ""),
        "You leave out the last category. The reference is the first.": ("[1:]", "[:-1]"),
        "You take the categories from `labels`. Use `categories`, in the order given.": (
            "categories[1:]", "np.unique(labels)[1:]",
        ),
        "Rows of the reference category get a 1 in the last column. Position −1 counts from the "
        "end: those rows should be all zeros.": (
            "labels == name", "np.isin(labels, [name, categories[0] * (name == categories[-1])])",
        ),
        "You sort the categories. Keep them in the order given.": (
            "categories", "sorted(categories)",
        ),
        "Your rows and columns are swapped. Each house should be a row.": ("column_stack", "array"),
        "You number the categories, which invents an order. Give each its own column of 0 and 1.": (
            lambda labels, categories: [categories.index(label) for label in labels]
        ),
    },
)  # fmt: skip
def dummies(labels: np.ndarray, categories: list[str]) -> Array:
    """labels is an array of n names, each of which is in categories, a list of k names.

    Return an array of 0 and 1, of shape (n, k - 1), with its columns in the order of categories.
    Two tools: `categories[1:]` leaves out the first name, and `mask * 1` gives 1 and 0.
    """
    columns = []
    for name in categories[1:]:
        columns.append(labels == name)
    return np.column_stack(columns).astype(int)  # True and False become 1 and 0


sheet.number(
    "new_reference",
    "Change the reference",
    marks=2,
    ask=r"""With Kent as the reference town, a made-up model gives prices in thousands of dollars:

    $$\hat y = 40 + 200 \times \text{area} + 70 \times \text{Renton} + 250 \times \text{Seattle}$$

    You fit it again to the same sales, with Seattle as the reference and dummies for Kent and
    Renton. What is Renton's coefficient now?""",
    working="70 - 250",
    unit="thousands of dollars",
    hints=[
        "The predictions do not change. Price a house of the same area in each town.",
        "A dummy's coefficient is its town's price minus the reference town's.",
    ],
    why="""At any area, Renton is 70 above Kent and Seattle is 250 above Kent, so Renton is 180
    below Seattle. The intercept becomes 290, and Kent gets −250. No prediction has changed: the
    sign of a dummy's coefficient depends on what it is compared with.""",
    mistakes={
        "That compares Renton with Kent, which is no longer the reference.": 70,
        "That is the size of the gap. Is Renton above Seattle, or below it?": 180,
        "You added the intercept. It is in both towns' prices, so it cancels.": -140,
        "That is Kent's new coefficient.": -250,
        "You added the two. Each is a gap from Kent, and you need the gap between them.": 320,
        "That is the intercept of Renton's own line. Compare it with Seattle's.": 110,
    },
)

sheet.choice(
    "two_districts",
    "Two districts",
    marks=2,
    ask="""The plot shows made-up sales in two districts. You fit price on lot size (the area of
    the land) alone. Then you add a dummy for the district, and fit again.
    What sign does lot size get each time?""",
    given="""
    # Draw: the picture for this question.
    random = np.random.default_rng(6)
    district = np.repeat(["City", "Country"], 40)
    lot = random.uniform(2_000, 7_000, 80) + 7_000 * (district == "Country")
    sold_for = 600_000 + 30 * lot - 550_000 * (district == "Country") + random.normal(0, 25_000, 80)
    ax = plots.scatter(lot, sold_for)
    plots.label(ax, "City", (3_000, 580_000))
    plots.label(ax, "Country", (11_000, 550_000))
    plots.name_axes(ax, "Lot size (sq ft)", "Price ($)")
    plots.show(ax, "Eighty sales", alt="Two rising clouds: City top left, Country low right.")""",
    options={
        "Positive alone, and still positive with the dummy.": "Alone, one line has to pass "
        "through both clouds. Does it rise or fall?",
        "Positive alone, and negative with the dummy.": "It is the fit with the dummy that "
        "compares houses within one district. Look inside one cloud.",
        "Negative alone, and still negative with the dummy.": "The dummy gives each district its "
        "own parallel line. Does each cloud rise or fall?",
        "Negative alone, and positive with the dummy.": RIGHT,
    },
    hints=["Imagine one line through all the dots.", "Now imagine a line through each cloud."],
    why="""Large lots are in the country, where houses are cheap, so the line for all the houses
    falls. With the district held fixed, more land goes with a higher price. This is Simpson's
    paradox.""",
)


@sheet.function(
    "Fix it: a price that depends on the other houses",
    marks=3,
    ask="""This function standardises, fits with scikit-learn and prices some new houses. But a
    house's price changes with the other houses in `new`, and a house on its own cannot be priced
    at all. (The error mentions `NaN`, which is what 0 / 0 gives.) Fix it with the lesson closed,
    and keep the standardising. (On an array, `axis=0` gives one mean or standard
    deviation for each column.)""",
    examples=[
        (FOUR, PRICES, [[3, 2], [7, 5]]),
        (FOUR, PRICES, [[2, 3]]),
        ([[1.5], [0.25], [2]], [2.5, 1.25, 4.5], [[0.75], [3.5]]),
    ],
    random=houses_old_and_new,
    scratch=False,
    broken=("(new - centre) / spread", "(new - new.mean(axis=0)) / new.std(axis=0)"),
    hints=[
        "To the fitted model, a standardised area of 0 means one particular size. Which?",
        "The new houses must be measured with the same `centre` and `spread` as the training ones.",
    ],
    why="""The training means and standard deviations are part of the model. Scaled by their own,
    any group of houses looks average, even if all of them are huge. And one house alone has a
    spread of zero.""",
    mistakes={
        "The centre is right, but you still divide by the new houses' own spread.": (
            "(new - centre) / spread", "(new - centre) / new.std(axis=0)",
        ),
        "The spread is right, but you still subtract the new houses' own mean.": (
            "new - centre", "new - new.mean(axis=0)",
        ),
        "The model learned from standardised columns, but these are not standardised. Scale the "
        "new houses too.": ("(new - centre) / spread", "new"),
    },
)  # fmt: skip
def price_new_houses(columns: Array, y: Array, new: Array) -> Array:
    """Train on columns, of shape (n, p), and prices y, of shape (n,).

    new has shape (k, p). Return its k predicted prices, in the unit of y.
    """
    from sklearn.linear_model import LinearRegression

    centre, spread = columns.mean(axis=0), columns.std(axis=0)  # axis=0: one for each column
    model = LinearRegression().fit((columns - centre) / spread, y)
    return model.predict((new - centre) / spread)
