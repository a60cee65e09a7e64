"""Questions on lesson 13g."""

import numpy as np

import linreg_course as lc

from .._support.inputs import Array
from ..checker import RIGHT, Scalar, Sheet

sheet = Sheet(
    "13g_rows_that_are_not_independent",
    "Rows that are not independent",
    intro="""Get slopes, standard errors and scores right when rows come in groups, or in time
    order. Allow about 45 minutes. `np.unique(group)` lists each group once, for a `for` loop.""",
)


def grouped(random: np.random.Generator) -> tuple[Array, Array, Array]:
    group = random.permutation([1.0, 1, 1, 1, 2, 2, 5, 5, 5])
    x = random.choice(np.arange(8.0, 40), 9, replace=False)
    return x, 20 * x + 30 * group + random.integers(-40, 41, 9), group


def history(random: np.random.Generator) -> tuple[Array, Array, int]:
    time = random.permutation(np.arange(1.0, 9))
    return time, time**2 + random.integers(-3, 4, 8), int(random.integers(2, 4))


def resales(random: np.random.Generator) -> tuple[Array, Array, Array]:
    house, year = np.array([3.0, 3, 3, 4, 7, 7, 9, 9]), np.cumsum(random.integers(1, 5, 8))
    return house, (2000 + year).astype(float), random.choice(np.arange(300.0, 900, 10), 8)


sheet.number(
    "copied_by_mistake",
    "The same rows, many times",
    ask="""A table should have one row for each of 400 houses. By mistake, every row is in it 9
    times. The usual standard error of a slope, from all 3,600 rows, is 5. About what would the
    standard error be if it were clustered by house?""",
    working="5 * 9**0.5",
    unit="the standard error",
    within=0.2,
    hints=[
        "The copies add no information. Clustering gives about what the 400 rows would give.",
        "The usual standard error falls with the square root of the number of rows.",
    ],
    why="""Nine times the rows divided the usual standard error by 3. Clustering adds the nine equal
    pulls of each house before it squares them, and so undoes that.""",
    mistakes={
        "A standard error changes with the square root of the rows.": 45,
        "The copies made the standard error too small. The right one is larger.": 5 / 3,
        "The usual formula counted each copy as new evidence. Clustering does not.": 5,
    },
)

sheet.choice(
    "police_and_crime",
    "Which problem is it?",
    ask="""A table has 80 cities, with ten years for each. One line through all the rows says that
    more police go with more crime. But some cities have always had more crime, and for that reason
    they have always hired more police. Which step deals with that?""",
    options={
        "Cluster the standard errors by city.": "That makes the interval wider, but it stays "
        "around the same wrong slope.",
        "Add a dummy for each city.": RIGHT,
        "Hold back whole cities as the test rows.": "That changes the score. The slope still "
        "compares one city with another.",
        "Use Newey-West errors.": "They allow for errors that are alike in time. They do not "
        "change the slope.",
    },
    hints=["Is the slope wrong, or only its standard error?", "The city is a confounder."],
    why="""The dummies compare each city with itself, in other years. (We should cluster as well.
    And a city that hires police *because* crime is rising would still cause a bias.)""",
)

sheet.choice(
    "read_the_residuals",
    "A very large t",
    ask="""The cell below fits one monthly series to another, and plots the residuals in time order.
    What is the best next step?""",
    given="""
    # Draw: the picture for this question.
    dice = np.random.default_rng(7)
    visitors, rents = 100 + np.cumsum(dice.normal(size=(2, 200)), axis=1)
    fit = lc.fit_ols(visitors, rents)
    print(f"t {fit.params['x'] / fit.stderr['x']:.1f}")
    ax = plots.name_axes(plots.residuals(np.arange(200), rents, fit.fitted), "Month")
    plots.show(ax, "The residuals", alt="They stay on one side of zero for many months.")""",
    options={
        "Report the relation, because luck cannot give such a large t.": "Luck cannot, if the "
        "errors are independent. Are these?",
        "Use robust (HC3) standard errors.": "They allow for a cone, but they still assume that "
        "each error is independent of the one before.",
        "Shuffle the rows, so that the pattern in the residuals goes away.": "The plot would look "
        "better, but the slope and its t would be exactly the same.",
        "Fit the monthly changes of one series to those of the other.": RIGHT,
    },
    hints=["Does one residual help you to guess the next?", "What is independent in a walk?"],
    why="""The residuals move slowly, like a random walk, so the t cannot be trusted. A real
    effect in the same month would also appear in the changes.""",
)

sheet.number(
    "july_coefficient",
    "Trend or season?",
    ask="""A town's mean price was 400 in January 2022, 445 in July 2022, and 420 in January 2023.
    Suppose that prices follow a straight trend and a season, with no noise. With January as the
    reference, what is the coefficient of July's dummy?""",
    working="445 - 400 - (420 - 400) / 2",
    unit="thousands of dollars",
    hints=[
        "Two Januaries have the same season. So their difference is one year of the trend.",
        "How much of the rise from January to July came from the trend?",
    ],
    why="The trend is 20 a year, so it gives 10 of the rise of 45. The season gives the other 35.",
    mistakes={
        "Part of that rise comes from the trend.": 45,
        "From January to July is only half a year of the trend.": 25,
        "That is the trend for one year. Use it to find the season.": 20,
    },
)


@sheet.function(
    "The standard error of a mean, with groups",
    ask="""The lesson clustered the standard error of a slope. Do the same for the **mean** of `y`.
    A mean is also a weighted sum, in which every row has the weight $1/n$. Use no correction for
    the number of groups.""",
    examples=[([1, 3, 6, 8, 12], [1, 1, 2, 2, 2]), ([2.5, 7, 1.25, 4, 9], [4, 9, 4, 2, 9])],
    random=lambda random: grouped(random)[1:],
    hints=[
        "A row's pull is its weight times its residual. The residual is `y` minus the mean of all.",
        "Add the pulls in each group. Then square the totals, add them, and take the root.",
    ],
    why="""A survey of many people in a few villages needs exactly this. The more alike the people
    of a village are, the less each new person tells us.""",
    mistakes={
        "You square each row's pull. Add the pulls in a group first, and then square.": (
            "np.sum(pulls[group == name]) ** 2", "np.sum(pulls[group == name] ** 2)",
        ),
        "That is the variance. Take its root.": ("np.sqrt", ""),
        "Each pull needs its weight, 1/n.": (" / len(y)", ""),
        "A pull uses the residual. Subtract the mean first.": ("(y - y.mean())", "y"),
        "Use the total of each group's pulls, and not their mean.": ("np.sum(", "np.mean("),
        "You treat each group's mean as one row, so a small group counts as much as a large "
        "one. Start from each row's pull.": (
            "np.sqrt(total)",
            "np.std([y[group == g].mean() for g in set(group)], ddof=1) / len(set(group)) ** 0.5",
        ),
    },
)  # fmt: skip
def clustered_mean_error(y: Array, group: Array) -> Scalar:
    """Both have shape (n,). group holds a number that names each row's group. Return one number."""
    pulls = (y - y.mean()) / len(y)
    total = 0.0
    for name in np.unique(group):
        total += np.sum(pulls[group == name]) ** 2
    return np.sqrt(total)


@sheet.function(
    "Fix it: a forecast that sees the future",
    ask="""This function should fit a straight trend to the earlier rows, and return its MAE on the
    `count` latest rows. The rows can arrive in any order. It has two faults. Fix both.

    `np.argsort(time)` gives the row numbers in time order. `order[:-count]` is all but the last
    `count` of them, and `order[-count:]` is those last ones.""",
    examples=[
        ([3, 5, 1, 4, 2], [9, 25, 1, 16, 4], 2),
        ([2.5, 0.5, 4, 1], [3.25, 1, 9.5, 2], 1),
        ([1, 2, 3, 4, 5, 6], [9, 4, 7, 1, 3, 2], 2),
    ],
    random=history,
    scratch=False,
    broken=("np.argsort(time)", "np.arange(len(time))", "time[past], y[past]", "time, y"),
    hints=["Are the last rows of the table always the latest?", "Which rows does the fit see?"],
    why="""A fair test of a forecast needs both steps: find the latest rows by their time, and keep
    them out of the fit.""",
    mistakes={
        "You sort the times, but not y, so the rows no longer match. Use one order for both.": (
            "y[past]", "y[:-count]", "y[future]", "y[-count:]",
        ),
        "The order is right now. But the fit still sees the rows that it is scored on.": (
            "time[past], y[past]", "time, y",
        ),
        "The fit is right now. But the last rows of the table may not be the latest.": (
            "np.argsort(time)", "np.arange(len(time))",
        ),
        "You score on the earliest rows. Sort from early to late.": ("sort(time)", "sort(-time)"),
    },
)  # fmt: skip
def future_miss(time: Array, y: Array, count: int) -> Scalar:
    """time and y have shape (n,), and no two times are equal. Return one number."""
    order = np.argsort(time)
    past, future = order[:-count], order[-count:]
    trend = lc.fit_ols(time[past], y[past])
    return lc.mae(y[future], trend.predict(time[future]))


@sheet.function(
    "Leave out each group in turn",
    marks=3,
    ask="""One split by group depends on which groups were held back. So give every group a turn.
    Fit a line to all the *other* groups, and predict the rows of this one. Return the MAE of all
    those predictions, with every **row** counting equally. (`!=` means "is not equal to".)""",
    examples=[
        ([1, 2, 3, 4, 5, 6, 7], [3, 4, 9, 10, 8, 9, 13], [1, 1, 2, 2, 3, 3, 3]),
        ([0.5, 2, 3, 1, 4], [1.25, 6, 4, 5.5, 5], [8, 3, 8, 3, 8]),
        ([1, 2, 3, 4, 5, 6], [5, 1, 2, 9, 8, 3], [1, 1, 2, 2, 3, 3]),
    ],
    random=grouped,
    scratch=False,
    hints=[
        "In a loop over the groups, make the masks `group == name` and `group != name`.",
        "Add up the sizes of all the misses. Divide by the number of rows only at the end.",
    ],
    why="""This is cross-validation in which each fold is one group. It estimates the error for a
    group that the model has never seen.""",
    mistakes={
        "The line is fitted on all the rows, so it has seen the group that it predicts.": (
            "x[others], y[others]", "x, y",
        ),
        "You fit on the group itself. Fit on all the other groups.": ("!= name", "== name"),
        "You average the groups' MAEs, so a row in a small group counts for more.": (
            "np.sum(", "np.mean(", "/ len(y)", "/ len(np.unique(group))",
        ),
        "Remove the signs of the misses before you add them.": ("np.abs", ""),
        "Only the last group is scored. Add each group's misses inside the loop.": (
            "total +=", "total =", "len(y)", "np.sum(own)",
        ),
        "Your predictions are in the order of the groups, but y is in the order of the rows. "
        "Score each group against its own prices.": (
            "y[own] - line", "y[np.sum(group < name) : np.sum(group <= name)] - line",
        ),
    },
)  # fmt: skip
def new_group_miss(x: Array, y: Array, group: Array) -> Scalar:
    """All have shape (n,). group holds a number that names each row's group. Return one number."""
    total = 0.0
    for name in np.unique(group):
        own, others = group == name, group != name
        line = lc.fit_ols(x[others], y[others])
        total += np.sum(np.abs(y[own] - line.predict(x[own])))
    return total / len(y)


@sheet.function(
    "Growth from houses that were sold again",
    marks=3,
    ask=r"""The mean price can rise even when no house gains value, if better houses
    are being sold.
    To avoid that,
    compare each house with itself. The rows are sorted by house, and then by year.

    For each sale that follows a sale of the **same house**, find the change in year, $u$, and the
    change in price, $v$. Return the slope of a line through the origin for those changes, which is
    $\sum u v / \sum u^2$. At least one house was sold again.""",
    examples=[
        ([1, 1, 2, 2], [2001, 2003, 2004, 2008], [300, 320, 700, 780]),
        ([4, 4, 4, 6, 9, 9], [2000, 2001.5, 2005, 2002, 2001, 2003], [20, 24.5, 27, 90, 50, 51]),
        ([1, 1, 2, 2], [2006, 2010, 2007, 2008], [400, 310, 500, 520]),
    ],
    random=resales,
    hints=[
        "`np.diff` gives the change between each row and the next, also from one house to another.",
        "`np.diff(house) == 0` is a mask for the changes that stay within one house.",
    ],
    why="""Taking changes removes everything about a house that stays the same, as subtracting its
    mean does. Well-known indexes of house prices use this idea of repeat sales.""",
    mistakes={
        "Some of your changes go from one house to the next. Keep only those within a house.": (
            "np.diff(house) == 0", "np.diff(house) >= 0",
        ),
        "You keep the changes between houses. Keep those within a house.": ("== 0", "!= 0"),
        "That is the mean of the ratios. Use the ratio of the two sums.": (
            "np.sum(u * v) / np.sum(u**2)", "np.mean(v / u)",
        ),
        "That is the total gain over the total time. Use the least squares formula.": (
            "np.sum(u * v) / np.sum(u**2)", "np.sum(v) / np.sum(u)",
        ),
        "You compare only the first and the last sale of each house. Use every pair that "
        "follow each other.": (
            "np.diff(year)[same], np.diff(price)[same]",
            "([a[house == h][-1] - a[house == h][0] for h in set(house)] for a in (year, price))",
            "np.sum(u * v) / np.sum(u**2)",
            "np.dot(u, v) / np.dot(u, u)",
        ),
        "You measure each sale from its house's mean. Here we use the change from one sale to"
        " the next.": (
            "np.diff(year)[same], np.diff(price)[same]",
            "(a - [a[house == h].mean() for h in house] for a in (year, price))",
        ),
    },
)  # fmt: skip
def repeat_sales_growth(house: Array, year: Array, price: Array) -> Scalar:
    """All have shape (n,). Return one number: the change in price for each year."""
    same = np.diff(house) == 0
    u, v = np.diff(year)[same], np.diff(price)[same]
    return np.sum(u * v) / np.sum(u**2)
