"""The skills and quick questions of lesson 04."""

import numpy as np

from .. import load_housing
from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed

bank = Bank("04_cost_curves", "Cost curves")
first, second = bank.first, bank.part("04b_the_cyclic_search", "The cyclic search")
costs = first.skill("costs", "Compute a loss and a cost", "Loss and cost")
curves = first.skill("curves", "Read a cost curve", "The cost curve")
searches = second.skill("searches", "Search for the best line", "The cyclic search")


def thirty_sales() -> Fields:
    sales = load_housing().head(30)
    return Fields(
        x=sales["sqft_living"].to_numpy(),
        y=sales["price"].clip(upper=1_129_575).to_numpy(),
        cost=lambda x, y, m, c: np.mean((y - (m * x + c)) ** 2),
    )


first.quick(
    "raised_line",
    "Quick question",
    ask="""Keep the slope at 100, and raise the intercept from 100 to 200. What is the cost for the
    two houses now?""",
    working="((300 - 300) ** 2 + (700 - 500) ** 2) / 2",
    unit="the unit of y, squared",
    why="The residuals are now 0 and 200. The cost has fallen, so this line fits better.",
    mistakes={
        "That is the total of the losses. The cost is their mean.": 40_000,
        "That is the mean residual. Square each residual first.": 100,
        "Square each residual before you take the mean.": 10_000,
        "That is for a slope of 200 and an intercept of 100. Change the intercept only.": 0,
    },
)

first.line(
    "trial_rmse",
    "Score your own line",
    thirty_sales,
    ask="Find the RMSE of the line with a slope of 200 and an intercept of 50,000.",
    working="np.sqrt(cost(x, y, 200, 50_000))",
    unit="dollars",
    within=1,
    hints=[
        "`cost` takes the areas, the prices, the slope and the intercept, in that order.",
        "The cost is the MSE. `np.sqrt` turns it into the RMSE.",
    ],
    why="That is lower than the RMSE of all five lines above. So the intercept helps too.",
    mistakes={
        "That is the cost. The RMSE is its square root.": "cost(x, y, 200, 50_000)",
        "That line has an intercept of zero. Use 50000.": "np.sqrt(cost(x, y, 200, 0))",
        "The slope comes before the intercept.": "np.sqrt(cost(x, y, 50_000, 200))",
    },
)

first.quick(
    "which_valley",
    "Predict",
    ask="The ball starts high on the far right of the curve with two valleys. Where does it stop?",
    options={
        "In the nearer valley": RIGHT,
        "In the deeper valley": "The ball sees only the ground beside it. To reach the deeper "
        "valley, it would have to go up first.",
        "On the hill between them": "The ball never moves up, even after a high start.",
    },
    why="In the nearer valley both ways lead up, so it stays. Try other starts below.",
)

first.quick(
    "higher_intercept",
    "Predict",
    ask="We raise the intercept, and then find the best slope again. What happens to that slope?",
    options={
        "It rises": "A higher intercept has already lifted every prediction. A larger slope would "
        "lift them again.",
        "It falls": RIGHT,
        "It stays the same": "With the old slope, every prediction is now higher than before. "
        "Which change of slope would bring them back down?",
    },
    why="A smaller slope brings the predictions back down to the sales. Check it on the map.",
)

second.quick(
    "second_slope",
    "Quick question",
    ask="Now hold the intercept at 20. What is the best slope for the two houses?",
    working="(1 * (300 - 20) + 3 * (700 - 20)) / 2 / 5",
    unit="thousands of dollars for each thousand square feet",
    why="B is now 1,160, and A is still 5. A new intercept needs a new slope.",
    mistakes={
        "That is for an intercept of 0. Subtract 20 from each price first.": 240,
        "Subtract the intercept from each price. You added it.": 248,
        "You divided by the square of the mean area, 4. A is the mean of the squares.": 290,
        "That is B. Now divide it by A.": 1160,
        "B is a mean, so divide its total by 2.": 464,
    },
)

second.quick(
    "cycles_to_go",
    "Predict",
    ask="""Look at the six cycles above. How many more will it take to bring the intercept within
    1,000 dollars of its best value?""",
    options={
        "None: it is there already": "The RMSE has almost stopped. But how far did the intercept "
        "move in the last cycle?",
        "One or two more": "The last three moves were about 5,600, 4,700 and 3,700. Will they be "
        "finished so soon?",
        "More than ten cycles": RIGHT,
    },
    why="The intercept still moves by thousands, and its moves shrink slowly. Count them below.",
)

second.line(
    "share_left",
    "The share that a cycle leaves",
    thirty_sales,
    ask="Divide the square of the mean of `x` by the mean of the squares of `x`.",
    working="x.mean() ** 2 / np.mean(x**2)",
    unit="a number from 0 to 1",
    within=0.005,
    hints=[
        "On top, take the mean first, and then square it.",
        "Underneath, square first, and then take the mean: `np.mean(x**2)`.",
    ],
    why="The nearer this number is to 1, the slower the search is.",
    mistakes={
        "The top and the bottom are the same. On top take the mean first, and underneath square "
        "first.": "1",
        "The fraction is upside down. The square of the mean goes on top.": (
            "np.mean(x**2) / x.mean() ** 2"
        ),
        "The mean on top must be squared.": "x.mean() / np.mean(x**2)",
    },
)

second.quick(
    "usual_intercept",
    "Quick question",
    ask="""In another town the mean area is 2,000 square feet. With centred areas, a search finds a
    slope of 150 and a height h of 400,000. What is the usual intercept c?""",
    working="400_000 - 150 * 2000",
    unit="dollars",
    why="h is the price at the mean area. c is the price 2,000 square feet further left, at zero.",
    mistakes={
        "That is the price at the mean area. The intercept is the price at an area of 0.": 400_000,
        "That goes to the right. An area of 0 is below the mean, so subtract.": 700_000,
        "Multiply the mean area by the slope first.": 398_000,
    },
)


@costs.template
def loss_of_a_row(draw: Draw) -> Fields:
    m, c, x, y = draw.whole(2, 9), draw.whole(2, 15), draw.whole(2, 6), draw.whole(15, 80)
    miss = y - (m * x + c)
    draw.require(abs(miss) <= 30)
    return Fields(
        ask=f"""A line has slope {m} and intercept {c}. One row has x = {x} and y = {y}. What is the
        **loss** (the squared error) of that row?""",
        working=f"({y} - ({m} * {x} + {c})) ** 2",
        unit="the unit of y, squared",
        why="Predict, subtract the prediction from y, and square the result.",
        mistakes={
            "That is the residual. The loss is its square.": miss,
            "The prediction must include the intercept.": (miss + c) ** 2,
            "That is the prediction. Compare it with y.": m * x + c,
        },
    )


@costs.template
def cost_of_two(draw: Draw) -> Fields:
    m, c, x = draw.whole(2, 6), draw.whole(1, 9), sorted(draw.wholes(2, 2, 6))
    a, b = draw.wholes(2, -4, 9)
    return Fields(
        ask=f"""Two rows have x = {listed(*x)}, and y = {m * x[0] + c + a} and {m * x[1] + c + b}.
        What is the **cost** (the MSE) of the line with slope {m} and intercept {c}?""",
        working=f"(({a}) ** 2 + ({b}) ** 2) / 2",
        unit="the unit of y, squared",
        why=f"The residuals are {listed(a, b)}. The cost is the mean of their squares.",
        mistakes={
            "That is the total loss. The cost is the mean loss.": a * a + b * b,
            "Square each residual before you take the mean.": ((a + b) / 2) ** 2,
            "That is the MAE. This cost squares the residuals.": (abs(a) + abs(b)) / 2,
        },
    )


@curves.template
def bottom_of_curve(draw: Draw) -> Fields:
    best, lowest, m = draw.whole(60, 240, 10), draw.whole(300, 900, 100), np.linspace(0, 300, 61)
    return Fields(
        ask="""The intercept is held fixed, and this curve shows the cost of each slope. About which
        slope fits the sales best? An answer within 15 is close enough.""",
        picture=Picture(
            "Slope",
            "Cost",
            f"A U-shaped curve. Its lowest point is at ({best}, {lowest}).",
            lines={"": (m, lowest + 0.05 * (m - best) ** 2)},
        ),
        working=str(best),
        unit="dollars for each square foot",
        within=15,
        why="Each point on the curve is a whole line. The best line is at the lowest point.",
        mistakes={
            "That is the cost at the lowest point. Read the slope from the bottom axis.": lowest,
            "That slope has the highest cost. A lower cost is a better fit.": 300 * (best < 150),
        },
    )


@curves.taught_in(first, "Why the curve is a parabola")
def between_equal_costs(draw: Draw) -> Fields:
    best, gap, cost = draw.whole(120, 320, 5), draw.whole(20, 100, 5), draw.whole(500, 990, 10)
    return Fields(
        ask=f"""With the intercept held fixed, the cost curve of the slope is a parabola. Slopes of
        {listed(best - gap, best + gap)} both have a cost of {cost}. Which slope has the lowest
        cost?""",
        working=f"({best - gap} + {best + gap}) / 2",
        unit="dollars for each square foot",
        why="A parabola is symmetric. Its lowest point is halfway between two equal heights.",
        mistakes={
            "That is the distance from each slope to the best one. Give the best slope.": gap,
            "The curve is lower between the two slopes, so a better one is there.": best - gap,
        },
    )


@curves.taught_in(first, "One valley or many?")
def where_it_rolls(draw: Draw) -> Fields:
    case, deepest, x = draw.whole(0, 2), draw.whole(0, 2), np.linspace(0, 12, 121)
    dips, depths = np.array([2, 6, 10]), np.where(np.arange(3) == deepest, 6, draw.uniform(3, 2, 4))
    cost = 8 - (depths / (1 + (x[:, None] - dips) ** 2)).sum(axis=1)
    at = 10 * dips[case] + draw.pick([-11, -9, 9, 11])
    points = {name: (float(dip), cost[10 * dip]) for name, dip in zip("ABC", dips, strict=True)}
    return Fields(
        ask="This cost is not convex. A search takes tiny steps downhill. Where does it stop?",
        picture=Picture(
            "Parameter",
            "Cost",
            f"A curve has valleys A, B and C at 2, 6 and 10, with hills between them. "
            f"{'ABC'[deepest]} is the deepest. The search starts at {x[at]:.1f}.",
            lines={"": (x, cost)},
            points=points | {"Start": (x[at], cost[at])},
        ),
        options={
            f"At {name}": f"To reach {name}, the search would have to climb over a hill first."
            for name in "ABC"
        },
        right=case,
        why="It stops in the local minimum below its start, even if another valley is deeper.",
    )


@searches.template
def intercept_move(draw: Draw) -> Fields:
    m, x, y = draw.whole(2, 9), sorted(draw.wholes(2, 1, 6)), sorted(draw.wholes(2, 30, 90, 2))
    return Fields(
        ask=f"""Two rows have x = {listed(*x)}, and y = {listed(*y)}. A cyclic search holds the
        slope at {m}. Which intercept now gives the lowest cost?""",
        working=f"(({y[0]} - {m} * {x[0]}) + ({y[1]} - {m} * {x[1]})) / 2",
        unit="the same unit as y",
        why="Subtract slope × x from each y. The best single guess for what is left is its mean.",
        mistakes={
            "That is best only for a slope of 0. Subtract slope × x first.": sum(y) / 2,
            "That fits only the first row. The cost counts both.": y[0] - m * x[0],
            "That is the total of what is left. Take its mean.": sum(y) - m * sum(x),
        },
    )


@searches.taught_in(second, "Why not try everything?")
def grid_size(draw: Draw) -> Fields:
    values, columns = draw.whole(5, 20), draw.whole(2, 4)
    return Fields(
        ask=f"""A model has {columns} slopes and an intercept. Instead of a cyclic search, we try
        {values} values for each parameter, in every combination. How many models must we score?""",
        working=f"{values} ** ({columns} + 1)",
        unit="models",
        why="Each parameter multiplies the number of combinations. So a grid is soon too large.",
        mistakes={
            "That tries one parameter at a time. A grid tries every combination.": (
                values * (columns + 1)
            ),
            "The intercept is a parameter too.": values**columns,
        },
    )
