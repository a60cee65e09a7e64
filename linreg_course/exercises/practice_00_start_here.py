"""The quick questions of lesson 00, the placement check and the primers."""

import numpy as np
import pandas as pd

from ..checker import RIGHT, Bank, Fields

bank = Bank("00_start_here", "Start here")
first = bank.first
placement = bank.part("00b_placement_check", "Placement check", optional=True)
arrays = bank.part("00c_numpy_primer", "NumPy primer", optional=True)
tables = bank.part("00d_pandas_primer", "pandas primer", optional=True)
mathematics = bank.part("00e_mathematics_primer", "Mathematics primer", optional=True)


def five_houses() -> Fields:
    price = np.array([300_000, 330_000, 500_000, 550_000, 1_200_000])
    return Fields(area=np.array([1000, 1500, 2000, 2500, 4000]), price=price)


def six_homes() -> Fields:
    homes = pd.DataFrame({"bedrooms": [2, 3, 4, 3, 5, 3], "price": [200, 450, 400, 280, 750, 300]})
    return Fields(homes=homes)


first.quick(
    "read_the_cloud",
    "Quick question",
    ask="Find the dots for houses of about 2,000 square feet. What do they show?",
    options={
        "They sold for very different prices.": RIGHT,
        "They all sold for about the same price.": "Then their dots would be at one height. Read "
        "the prices at the bottom and the top of the cloud. Each grid line is a million dollars.",
        "They were the most expensive houses.": "The highest dots are further to the right, where "
        "the houses are larger.",
    },
    why="The dots are at many heights. So the area helps, but it cannot give the exact price.",
)

first.quick(
    "best_rate",
    "Predict",
    ask="""A **miss** is the gap between our price for a house and its real price. At the best
    rate, about how large will our average miss be?""",
    options={
        r"About \$2,000": "Then nearly every dot would be on one line. Is the cloud that thin?",
        r"About \$20,000": "Houses of one size differ by much more than that. Try the slider.",
        r"About \$200,000": RIGHT,
        r"About \$2,000,000": "Most houses cost far less than that, so even a poor rate is closer.",
    },
    why="The cloud is thick, and one line cannot be near all of it. Now find the best rate.",
)


placement.quick(
    "doubled_array",
    "NumPy, 1 of 3",
    ask="What is `np.array([1, 2]) * 2`?",
    options={
        "`[2, 4]`": RIGHT,
        "`[1, 2, 1, 2]`": "A Python list would be repeated like that. An array does arithmetic.",
        "`[1, 4]`": "That squares each number, which is `** 2`.",
        "`6`": "Nothing adds the numbers up. The result is another array.",
    },
    why="Arithmetic on an array works on each of its numbers.",
)

placement.quick(
    "masked_total",
    "NumPy, 2 of 3",
    ask="`a` is `np.array([5, 20, 8, 30])`. What is `a[a > 10].sum()`?",
    working="20 + 30",
    unit="a number",
    why="`a > 10` is a mask, and it keeps only 20 and 30.",
    mistakes={
        "That counts the numbers above 10. The brackets keep the numbers themselves.": 2,
        "That adds up all four. The brackets keep only some of them.": 63,
    },
)

placement.quick(
    "column_sums",
    "NumPy, 3 of 3",
    ask="The array `a` has the shape `(5, 3)`. How many numbers does `a.sum(axis=0)` give?",
    working="3",
    unit="numbers",
    why="`axis=0` adds down the five rows, which leaves one sum for each column.",
    mistakes={
        "That is one for each row, which `axis=1` would give.": 5,
        "That is what `a.sum()` gives, with no axis.": 1,
    },
)

placement.quick(
    "selected_rooms",
    "pandas, 1 of 3",
    ask="""What is `homes[homes["price"] > 300]["rooms"].sum()`?""",
    working="4 + 3",
    unit="rooms",
    why="The mask keeps the last two rows, and then we add up their rooms.",
    mistakes={
        "That adds up their prices. The second brackets select the rooms.": 900,
        "That uses every row. The first brackets keep only some.": 9,
    },
)

placement.quick(
    "grouped_rows",
    "pandas, 2 of 3",
    ask="""What does `homes.groupby("town")["price"].mean()` give for Kent?""",
    working="(200 + 400) / 2",
    unit="a price",
    why="It gives one mean for each town, from that town's rows.",
    mistakes={"That is the total for Kent, and not the mean.": 600},
)

placement.quick(
    "joined_blank",
    "pandas, 3 of 3",
    ask="""Another table, `taxes`, has a row for Kent, but none for Renton. What happens to the
    Renton home in `homes.merge(taxes, on="town", how="left")`?""",
    options={
        "It stays, with a blank tax.": RIGHT,
        "It is left out of the result.": 'That happens without `how="left"`.',
        "It stays, with a tax of zero.": "pandas does not invent a value where there is no match.",
        "pandas stops with an error.": "A row with no match is not an error.",
    },
    why="A left join keeps every row of the left table, and writes `NaN` where there is no match.",
)

placement.quick(
    "falling_slope",
    "Mathematics, 1 of 3",
    ask="What is the slope of the line through (1, 9) and (4, 3)?",
    working="(3 - 9) / (4 - 1)",
    unit="a number",
    why="The slope is the change in y divided by the change in x.",
    mistakes={
        "The line falls, so its slope is negative.": 2,
        "The ratio is upside down. The change in y goes on top.": -0.5,
        "That is the change in y. Divide it by the change in x.": -6,
    },
)

placement.quick(
    "sigma_squares",
    "Mathematics, 2 of 3",
    ask=r"The values of $x$ are 1, 2 and 4. What is $\sum x_i^2$?",
    working="1**2 + 2**2 + 4**2",
    unit="a number",
    why="Square each value, and then add up the squares.",
    mistakes={"Square each value first, and add afterwards.": 49, "Square each value.": 7},
)

placement.quick(
    "log_of_a_product",
    "Mathematics, 3 of 3",
    ask=r"If $\log a = 2$ and $\log b = 3$, what is $\log(a \times b)$?",
    working="2 + 3",
    unit="a number",
    why="A logarithm turns multiplying into adding.",
    mistakes={"When numbers are multiplied, their logarithms are not multiplied too.": 6},
)

arrays.line(
    "total_guess",
    "Five prices at once",
    five_houses,
    ask=r"Price each house at \$250 for each square foot. What is the total of the five prices?",
    working="(area * 250).sum()",
    unit="dollars",
    hints=["`area * 250` gives the five prices.", "Put that in brackets, and add `.sum()`."],
    why="One multiplication prices every house, and `.sum()` adds the prices up.",
    mistakes={
        "That is the mean. Use `.sum()`.": "(area * 250).mean()",
        "That is the total of the real prices. Start from `area`.": "price.sum()",
        "That is the total area. Multiply by the price of a square foot.": "area.sum()",
    },
)

arrays.quick(
    "share_below",
    "Quick question",
    ask="The areas are 1000, 1500, 2000, 2500 and 4000. What is `(area < 2000).mean()`?",
    working="2 / 5",
    unit="a number",
    why="The mask is `True` for two houses of the five, and each `True` counts as 1.",
    mistakes={
        "That is `area[area < 2000].mean()`. Here we take the mean of the mask itself.": 1250,
        "2000 is not less than 2000.": 0.6,
        "That is the sum of the mask. Its mean divides by the number of houses.": 2,
    },
)

arrays.quick(
    "shape_of_means",
    "Quick question",
    ask="A table of 100 houses has the shape `(100, 4)`. What shape does `.mean(axis=0)` give?",
    options={
        "`(4,)`": RIGHT,
        "`(100,)`": "That is one mean for each house, which `axis=1` gives.",
        "`(100, 4)`": "A mean turns many numbers into one, so the result is smaller.",
    },
    why="It goes down the 100 rows, and gives one mean for each of the 4 columns.",
)

arrays.quick(
    "column_minus_flat",
    "Predict",
    ask="`column` has the shape `(3, 1)`, and `flat` has `(3,)`. What does `column - flat` give?",
    options={
        "A table of shape `(3, 3)`": RIGHT,
        "Three zeros, of shape `(3,)`": "From the right, we compare 1 with 3. What happens to a "
        "size of 1?",
        "An error": "From the right, we compare 1 with 3. Those fit, because one of them is 1.",
    },
    why="The column's 1 is repeated to make 3, and the flat array is used for each of the 3 rows.",
)

tables.quick(
    "label_or_position",
    "Quick question",
    ask="""Look at the table `kent`. What is `kent["price"].iloc[2]`?""",
    working="[200, 400, 300][2]",
    unit="thousands of dollars",
    why="Position 2 is the third row, because we count from 0. That row has the label 5.",
    mistakes={"That is the row with the label 2. `.iloc` counts positions, from 0.": 400},
)

tables.line(
    "three_bedroom_mean",
    "Homes with three bedrooms",
    six_homes,
    ask="Find the mean price of the homes with 3 bedrooms.",
    working='homes[homes["bedrooms"] == 3]["price"].mean()',
    unit="thousands of dollars",
    within=0.5,
    hints=[
        'The mask is `homes["bedrooms"] == 3`.',
        'Keep those rows with `homes[...]`. Then add `["price"]` and `.mean()`.',
    ],
    why="Select the rows, then the column, and then take the mean.",
    mistakes={
        "That uses all six homes. Select the rows first.": 'homes["price"].mean()',
        "That is their total. Use `.mean()`.": 'homes[homes["bedrooms"] == 3]["price"].sum()',
        "That is the mean of the mask. Use the mask to select rows.": (
            '(homes["bedrooms"] == 3).mean()'
        ),
    },
)

tables.quick(
    "rows_after_grouping",
    "Quick question",
    ask="""Look at `homes` again. How many rows does `homes.groupby("bedrooms")["price"].mean()`
    have?""",
    working="len({2, 3, 4, 5})",
    unit="rows",
    why="There is one row for each different number of bedrooms: 2, 3, 4 and 5.",
    mistakes={
        "That is one for each home. Homes with the same number of bedrooms share a row.": 6,
        "That is one for each town. This time we group by bedrooms.": 3,
    },
)

tables.quick(
    "rows_after_joining",
    "Quick question",
    ask="""So how many rows does `homes.merge(distances, on="town")` have?""",
    working="6 - 1",
    unit="rows",
    why="The Auburn home is lost, with no warning. After a join, always check the number of rows.",
    mistakes={
        "One of the homes has no match in `distances`.": 6,
        "Every home with a match keeps its own row.": 2,
    },
)

mathematics.line(
    "sum_of_squares",
    "A sum in code",
    lambda: Fields(x=np.array([2, 3, 7])),
    ask=r"Write $\sum (x_i - 3)^2$ as one line of code.",
    working="np.sum((x - 3) ** 2)",
    unit="a number",
    hints=["Start inside the brackets, with `x - 3`.", "Square that, and give it to `np.sum`."],
    why="The differences are −1, 0 and 4. Their squares are 1, 0 and 16.",
    mistakes={
        "That adds first, and then squares. Square inside `np.sum`.": "np.sum(x - 3) ** 2",
        "That squares only the 3. Put brackets around `x - 3`.": "np.sum(x - 3**2)",
        "That doubles. A square is `** 2`, with two stars.": "np.sum((x - 3) * 2)",
    },
)

mathematics.quick(
    "shifted_sum",
    "Quick question",
    ask=r"For 10 houses, $\sum x_i = 40$. What is $\sum (x_i - 4)$?",
    working="40 - 10 * 4",
    unit="a number",
    why="We subtract 4 ten times. Here 4 is the mean, and differences from a mean add up to zero.",
    mistakes={"The 4 is subtracted in every row, and not only once.": 36},
)

mathematics.quick(
    "dollars_a_foot",
    "Quick question",
    ask=r"""On one line, a house of 1,000 square feet costs \$250,000, and a house of 1,500 square
    feet costs \$350,000. Area is $x$, and price is $y$. What is the slope?""",
    working="(350000 - 250000) / (1500 - 1000)",
    unit="dollars for each square foot",
    within=0.001,
    why="The price rises by 100,000 while the area rises by 500.",
    mistakes={
        "That divides one price by one area. Use the change between the two houses.": 250,
        "The ratio is upside down. The change in price goes on top.": 0.005,
    },
)

mathematics.quick(
    "log_of_eight",
    "Quick question",
    ask=r"Doubling adds 0.30 to the logarithm, and $\log_{10} 100 = 2$. What is $\log_{10} 800$?",
    working="2 + 3 * 0.3",
    unit="a number",
    why="From 100 to 800 we double three times, so we add 0.30 three times.",
    mistakes={
        "Multiplying the number by 8 does not multiply its logarithm by 8.": 16,
        "Count the doublings: 100, 200, 400, 800.": 2 + 4 * 0.3,
        "800 is 8 times as large, but that is not 8 doublings.": 2 + 8 * 0.3,
    },
)
