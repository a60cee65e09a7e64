"""The skills and quick questions of lesson 09."""

import numpy as np
import pandas as pd

from .. import load_housing, split, tukey_fences
from ..checker import RIGHT, Bank, Draw, Fields, listed

bank = Bank("09_preparing_the_data", "Preparing the data")
first = bank.first
second = bank.part("09b_missing_values", "Missing values")
third = bank.part("09c_leaks", "Leaks")
fourth = bank.part("09d_better_columns", "Better columns")
outliers = first.skill("outlying", "Find and judge outliers", "Outliers: error or real?")
blanks = second.skill("blanks", "Deal with blanks and false zeros", "Blanks")
leaks = third.skill("leaks", "Avoid a leak", "Leaks")


def training_sales() -> Fields:
    train = split(load_housing(), by="id")[0]
    zip_means = train.groupby("zipcode")["price"].mean()
    return Fields(
        train=train,
        high=tukey_fences(train["price"])[1],
        area=train["sqft_living"].mask(np.random.default_rng(0).random(len(train)) < 0.2),
        zip_group=pd.qcut(zip_means, 10, labels=False) + 1,
    )


def practice_test() -> Fields:
    few = split(load_housing(), by="id")[0].sample(300, random_state=0)
    learn, exam = split(few, by="id")
    return Fields(learn=learn, exam=exam)


first.quick(
    "fence_moves",
    "Quick question",
    ask="Now the prices are 200, 300, 400, 600 and 11,000. Where is the upper fence?",
    working="600 + 1.5 * (600 - 300)",
    unit="thousands of dollars",
    why="The quartiles are 300 and 600. The size of the outlier itself has no effect on the fence.",
    mistakes={
        "That was the old fence. The upper quartile has changed.": 800,
        "You used the old IQR. Find it again from the new quartiles.": 900,
        "That is the distance to the fence. Add it to the upper quartile.": 450,
        "You used the whole range. The IQR is the distance between the quartiles.": 16_800,
    },
)

first.line(
    "expensive_area",
    "The houses beyond the fence",
    training_sales,
    ask="Find the median `sqft_living` of the training houses whose price is above `high`.",
    working='train["sqft_living"][train["price"] > high].median()',
    unit="square feet",
    within=1,
    hints=[
        'The mask is `train["price"] > high`.',
        'Use the mask to pick rows of `train["sqft_living"]`, and then add `.median()`.',
    ],
    why="A very high price for a very large house is believable.",
    mistakes={
        "Those are the houses inside the fence. Use `>`.": (
            'train["sqft_living"][train["price"] <= high].median()'
        ),
        "That is their median price. Pick the column `sqft_living`.": (
            'train["price"][train["price"] > high].median()'
        ),
    },
)

first.quick(
    "slope_after_the_fence",
    "Predict",
    ask="""About 5% of the sales are above the usual fence. We drop them. What happens to the slope,
    which is the price of one more square foot?""",
    options={
        "It falls by far more than 5%.": RIGHT,
        "It falls by about 5%.": "These are not typical sales. They are at the top right "
        "of the picture. How much leverage do such points have?",
        "It stays almost exactly the same.": "That would be true if we dropped sales at random. "
        "Which of the large houses does the fence remove?",
    },
    why="The fence removes the expensive large houses, and leaves the cheap large ones.",
)

first.quick(
    "mean_with_false_zeros",
    "Quick question",
    ask="""Five houses have 3, 0, 4, 0 and 5 bedrooms in a table, where 0 means "unknown". We turn
    the zeros into blanks. What mean will pandas report then?""",
    working="(3 + 4 + 5) / 3",
    unit="bedrooms",
    why="pandas skips the blanks. With the false zeros, the mean would be only 2.4.",
    mistakes={"That still counts the two unknown houses. pandas skips blanks.": 2.4},
)

second.line(
    "filled_spread",
    "The spread after a fill",
    training_sales,
    ask="Fill the blanks of `area` with its median. What is the standard deviation then?",
    working="area.fillna(area.median()).std()",
    unit="square feet",
    within=0.6,
    hints=["The value to fill in is `area.median()`.", "Write `area.fillna(...)`, then `.std()`."],
    why="A fifth of the houses now have the same area, so the column varies less than it should.",
    mistakes={
        "That skips the blanks. Fill them first.": "area.std()",
        "You filled with the mean. Use the median.": "area.fillna(area.mean()).std()",
        "You filled with zero. Use the median.": "area.fillna(0).std()",
    },
)

second.quick(
    "bedrooms_after_a_fill",
    "Predict",
    ask="We fill the blank areas with the median. What happens to the coefficient of **bedrooms**?",
    options={
        "It moves a long way towards zero.": RIGHT,
        "Nothing, because that column is complete.": "A coefficient depends on what is held fixed. "
        "In the filled rows, do we still know the area?",
        "It becomes much more negative.": "Take two filled houses, with 2 and with 5 bedrooms. The "
        "table gives them the same area. Which probably sold for more?",
    },
    why="In the filled rows, the bedrooms are the only sign of size, so they get its credit.",
)

second.quick(
    "secret_prices",
    "Predict",
    ask="""This time we lose far fewer prices than before. We drop those rows. How close will the
    slope be to the full answer, 288?""",
    options={
        "Closer than before": "We keep more rows. But are they still typical of all the sales?",
        "Far too low": RIGHT,
        "Far too high": "Among the large houses, we lose the expensive ones. Does the right end of "
        "the line go up or down?",
    },
    why="Which rows are lost matters more than how many.",
)

second.quick(
    "safe_to_drop",
    "Quick question",
    ask="""We want to fit exam scores on hours of study. Some scores are missing. In which case is
    it safe to drop those students?""",
    options={
        "A teacher lost a random box of papers.": RIGHT,
        "Students who failed did not report their scores.": "Then a score is missing because it is "
        "low. Among those who studied little, only the lucky ones are left.",
        "The very best papers were sent away for a prize.": "Then a score is missing because it is "
        "high, like the secret prices.",
    },
    why="The reason has nothing to do with the score, so the students who are left are typical.",
)

third.quick(
    "tiny_leak",
    "Quick question",
    ask="""Now we calculate the zip code's mean **before** the split, from both houses. By how much
    do we miss the test house?""",
    working="500 - (300 + 500) / 2",
    unit="thousands of dollars",
    why="The prediction is now 400. The miss looks half as large, but the model is no better.",
    mistakes={
        "That is the prediction. How far is it from the test house's price?": 400,
        "That is the honest miss. The mean now includes the test house.": 200,
    },
)

third.quick(
    "worst_leak",
    "Predict",
    ask="Which two steps will gain the most R² from the leak?",
    options={
        "Grouping and selecting": RIGHT,
        "Scaling and imputing": "These learn a mean or a spread of the area. Does that tell the "
        "model anything about the exam's prices?",
        "Grouping and imputing": "The noise columns know nothing. But we choose 20 out of 2,000. "
        "Which prices do we look at when we choose?",
    },
    why="These two steps look at the price, which is the answer to the exam.",
)

third.quick(
    "largest_false_score",
    "Predict",
    ask="When will the leak give the highest false score?",
    options={
        "Few sales, many columns": RIGHT,
        "Many sales, many columns": "Is a long list of prices easier or harder to match by luck?",
        "Few sales, few columns": "With only 20 columns we keep them all, so the exam's prices "
        "have no effect on the choice.",
        "Many sales, few columns": "That is the safest case. Luck needs many chances, and a short "
        "list of prices to match.",
    },
    why="A short list is easy to match by luck, and each column is another chance.",
)

third.line(
    "scaled_area",
    "The right scale",
    practice_test,
    ask='Standardise an area of 5,810 square feet, on the scale of `learn["sqft_living"]`.',
    working='(5810 - learn["sqft_living"].mean()) / learn["sqft_living"].std()',
    unit="standard deviations",
    within=0.05,
    hints=[
        "Subtract the mean, and then divide by the standard deviation.",
        "Put round brackets around the subtraction, so that Python does it first.",
    ],
    why="The house is over four standard deviations above the mean, so the model sees it as huge.",
    mistakes={
        "Python divided first. Put round brackets around the subtraction.": (
            '5810 - learn["sqft_living"].mean() / learn["sqft_living"].std()'
        ),
        "Subtract the mean before you divide.": '5810 / learn["sqft_living"].std()',
        "That is the scale of the exam rows. Use `learn`.": (
            '(5810 - exam["sqft_living"].mean()) / exam["sqft_living"].std()'
        ),
    },
)

third.quick(
    "known_too_late",
    "Quick question",
    ask="We want to price a house before it is sold. Which of these inputs would be a leak?",
    options={
        "Its price for each square foot": RIGHT,
        "The price at its last sale, ten years ago": "That is a price, but it is already known "
        "today. It is a fair input.",
        "Its area for each bedroom": "That comes from two inputs of one row. We know both "
        "before the sale.",
    },
    why="It is the price divided by the area, so we cannot know it until the house is sold.",
)

fourth.quick(
    "old_renovation",
    "Quick question",
    ask="""Suppose that `renovated` has a coefficient of 90, and `years_since_renovation` has −3,
    in thousands of dollars. Two houses are the same, except that one was renovated 20 years ago,
    and the other never. How much higher is the predicted price of the first?""",
    working="90 - 3 * 20",
    unit="thousands of dollars",
    why="The first house gets 90 × 1 − 3 × 20. The other has 0 in both columns.",
    mistakes={
        "That is for a new renovation. Include the 20 years.": 90,
        "The first house also has a 1 in `renovated`. Add that term.": -60,
        "The coefficient of the years is negative.": 150,
    },
)

fourth.line(
    "top_group_sales",
    "Sales in the top group",
    training_sales,
    ask="How many training sales are in zip group 10?",
    working='(train["zipcode"].map(zip_group) == 10).sum()',
    unit="sales",
    hints=[
        '`train["zipcode"].map(zip_group)` gives the group of each sale.',
        "Compare that with `== 10`, put it all in round brackets, and add `.sum()`.",
    ],
    why="That is less than a tenth of the sales, but it is enough to learn the group's level.",
    mistakes={
        "That counts zip codes. First use `.map` to give each sale its group.": (
            "(zip_group == 10).sum()"
        ),
        "That is their share. Use `.sum()` to count them.": (
            '(train["zipcode"].map(zip_group) == 10).mean()'
        ),
    },
)

fourth.quick(
    "columns_for_three",
    "Predict",
    ask="""The three houses are in group 1, in group 10, and in no group. We call `get_dummies`
    on only these three rows, without `drop_first`. How many columns will it make?""",
    working="2",
    unit="columns",
    why="It makes one column for each group that it finds, and none for a blank.",
    mistakes={
        "The model needs nine. But `get_dummies` knows nothing about the training rows.": 9,
        "There are ten groups in training. But `get_dummies` sees only these rows.": 10,
        "The unseen zip code becomes a blank, and a blank gets no column.": 3,
    },
)

fourth.quick(
    "which_change_helped",
    "Predict",
    ask="Which of the three changes lowered the RMSE most?",
    options={
        "Adding the zip groups": RIGHT,
        "Fixing room counts": "Those were serious errors. But how many of the 15,000 rows did "
        "they affect?",
        "The columns from dates": "The age says nearly the same as the year of building, and few "
        "houses were renovated. Which change gives new information about every house?",
    },
    why="Location matters for every house, and one slope for latitude could not describe it.",
)


@outliers.template
def tukey_limit(draw: Draw) -> Fields:
    low, high = draw.whole(250, 400, 10), draw.whole(460, 700, 20)
    return Fields(
        ask=f"""The lower quartile of some prices is {low} thousand dollars, and the upper quartile
        is {high} thousand. Where is Tukey's **upper** fence, with the usual k = 1.5?""",
        working=f"{high} + 1.5 * ({high} - {low})",
        unit="thousands of dollars",
        why="The IQR is the gap between the quartiles. The fence is 1.5 IQRs above the upper one.",
        mistakes={
            "Start from the upper quartile, not from the lower one.": low + 1.5 * (high - low),
            "Multiply the IQR by 1.5, not the quartile itself.": 1.5 * high,
            "That is the distance to the fence. Add the upper quartile.": 1.5 * (high - low),
        },
    )


@outliers.template
def error_or_real(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    rooms = draw.whole(*[(22, 44), (8, 10), (3, 4)][case])
    area = draw.whole(*[(900, 1400), (7000, 9500), (1500, 2400)][case], 10)
    return Fields(
        ask=f"""The fences for the number of bedrooms are 1.5 and 5.5. One house has {rooms}
        bedrooms, and {area:,} square feet of living area. What should we call this value?""",
        options={
            "An outlier, and an error": "It is an error if it is outside the fences, and the rest "
            "of the row makes it impossible. How much area is there for each bedroom?",
            "An outlier, but believable": "It is believable if it is outside the fences, but the "
            "house is large enough for so many rooms.",
            "Not an outlier at all": "A value is not an outlier if it is between the fences.",
        },
        right=case,
        why=f"Check the fences, then the area: {area // rooms} square feet for each bedroom.",
    )


@blanks.template
def fill_value(draw: Draw) -> Fields:
    known = draw.wholes(3, 900, 3000, 10)
    return Fields(
        ask=f"""Five training houses have living areas of {listed(known[0], 0, *known[1:], 0)}
        square feet. Here 0 means "unknown". For a model that only has to predict, we fill the
        unknown areas with the median. Which number do we use?""",
        working=f"{sorted(known)}[1]",
        unit="square feet",
        within=0.5,
        why="""Turn the false zeros into blanks first. Then take the median of the known areas. A
        fill lets the model predict, but it can make the coefficients misleading.""",
        mistakes={
            "You counted the zeros as real areas. Leave them out.": min(known),
            "That is the mean of the known areas. Use their median.": sum(known) / 3,
        },
    )


@blanks.taught_in(first, "Zeros that are not zero")
def what_zero_means(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    column = draw.pick(
        [
            ["the area of the basement", "the number of garages", "the area of the balcony"],
            ["the year of the last renovation", "the year in which a pool was added"],
            ["the living area", "the year in which the house was built"],
        ][case]
    )
    return Fields(
        ask=f"""We want to predict prices. A column holds **{column}**. For some houses it is 0.
        What should we do with it?""",
        options={
            "Keep the 0 as a real amount": 'We keep a 0 when it means "none", and a house can '
            "really have none.",
            "Make two columns: whether, and when": 'We make two columns when 0 means "this never '
            'happened", and the other values are dates.',
            "Make it a blank, then fill it": 'We make a blank when 0 must mean "unknown", because '
            "every house has a real value.",
        },
        right=case,
    )


@leaks.taught_in(third, "New rows must not get their own scale")
def centre_a_test_row(draw: Draw) -> Fields:
    train, test = draw.wholes(3, 10, 60), draw.wholes(2, 20, 90, 2)
    draw.require(sum(train) % 3 == 0)
    return Fields(
        ask=f"""The training houses are {listed(*train)} years old. The test houses are
        {listed(*test)} years old. We centre the ages by subtracting a mean, with no leak. What does
        the age of the **first test house** become?""",
        working=f"{test[0]} - ({' + '.join(map(str, train))}) / 3",
        unit="years",
        why="A mean is learned from rows. So it comes from the training rows, even for a test row.",
        mistakes={
            "That mean includes the test rows, which is a leak.": test[0] - sum(train + test) / 5,
            "That is the test rows' own mean. Use the training mean.": test[0] - sum(test) / 2,
            "That is the mean. Now subtract it from the age.": sum(train) / 3,
        },
    )


@leaks.template
def does_it_leak(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    step = draw.pick(
        [
            ["subtract the year built from the year of sale", "take the logarithm of each area"],
            ["fill blank areas with the median area", "standardise the living area"],
            ["rank the zip codes by their mean price", "keep the columns that best predict price"],
        ][case]
    )
    return Fields(
        ask=f"""**Before** splitting the table, we use all its rows to **{step}**. What leaks from
        the test rows into training?""",
        options={
            "Nothing about them": "Nothing leaks when a step uses one row at a time.",
            "Only their inputs": "Their inputs leak when a step learns from many rows, without "
            "looking at the price.",
            "Their prices too": "Their prices leak when a step learns from the price column. That "
            "is the most harmful kind.",
        },
        right=case,
    )
