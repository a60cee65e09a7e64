"""The skills of lesson 04."""

import numpy as np

from ..checker import Bank, Draw, Fields, Picture, listed

bank = Bank("04_cost_curves", "Cost curves")
first = bank.first
costs = first.skill("costs", "Compute a loss and a cost", "Loss and cost")
curves = first.skill("curves", "Read a cost curve", "The cost curve")
searches = first.skill("searches", "Search for the best line", "The cyclic search")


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


@curves.template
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
            "The curve dips between the two slopes, so a better one lies there.": best - gap,
        },
    )


@curves.template
def where_it_rolls(draw: Draw) -> Fields:
    case, deepest, x = draw.whole(0, 2), draw.whole(0, 2), np.linspace(0, 12, 121)
    dips, depths = np.array([2, 6, 10]), np.where(np.arange(3) == deepest, 6, draw.uniform(3, 2, 4))
    cost = 8 - (depths / (1 + (x[:, None] - dips) ** 2)).sum(axis=1)
    at = 10 * dips[case] + draw.pick([-11, -9, 9, 11])
    points = {name: (dip, cost[10 * dip]) for name, dip in zip("ABC", dips, strict=True)}
    return Fields(
        ask="This cost is not convex. A search takes tiny steps downhill. Where does it stop?",
        picture=Picture(
            "Parameter",
            "Cost",
            f"A curve has dips A, B and C at 2, 6 and 10, with hills between them. "
            f"{'ABC'[deepest]} is the deepest. The search starts at {x[at]:.1f}.",
            lines={"": (x, cost)},
            points=points | {"Start": (x[at], cost[at])},
        ),
        options={
            f"At {name}": f"To reach {name}, the search would have to climb over a hill first."
            for name in "ABC"
        },
        right=case,
        why="It stops in the local minimum below its start, even if another dip is deeper.",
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


@searches.template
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
