"""The skills and quick questions of lesson 02."""

import numpy as np

import linreg_course as lc

from .. import load_housing, split
from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed

bank = Bank("02_metrics", "Metrics")
first, second = bank.first, bank.part("02b_r_squared", "R squared")
errors = first.skill("errors", "Calculate MAE and RMSE", "MSE and RMSE: square it")
share = second.skill(
    "r_squared", "Calculate and read R²", "R squared: how much better than the mean?"
)
adjusted = second.skill("adjusting", "Adjust R² for extra columns", "Adjusted R squared")


def grade_model() -> Fields:
    sales = load_housing()
    by_grade = sales["grade"].map(sales.groupby("grade")["price"].mean())
    return Fields(price=sales["price"], by_grade=by_grade)


def tested_grade_model() -> Fields:
    train, test = split(load_housing(), by="id")
    means = train.groupby("grade")["price"].mean()
    guesses = Fields(grade_means=means, grade_only=test["grade"].map(means))
    return Fields(lc=lc, train=train, test=test, **guesses)


first.quick(
    "uneven_rmse",
    "Quick question",
    ask="The uneven agent's residuals are 0, 0, 0 and 200. What is that agent's RMSE?",
    working="(200**2 / 4) ** 0.5",
    unit="thousands of dollars",
    why="The squares average 10,000, and the square root of that is 100.",
    mistakes={
        "That is the MAE. Square each residual, take the mean, and then the square root.": 50,
        "That is the MSE. One step is left: the square root.": 10_000,
        "Divide the sum of the squares by 4 before you take the square root.": 200,
    },
)

first.line(
    "largest_miss",
    "The largest miss",
    grade_model,
    ask="Find the grade model's largest miss, without its sign.",
    working="np.abs(price - by_grade).max()",
    unit="dollars",
    within=1,
    hints=[
        "The residuals are `price - by_grade`.",
        "Remove their signs with `np.abs(...)`, and then add `.max()`.",
    ],
    why="One miss of millions adds as much to the MSE as hundreds of ordinary misses.",
    mistakes={
        "That is the average miss. Use `.max()`.": "np.abs(price - by_grade).mean()",
        "That is the highest price. Subtract the predictions first.": "price.max()",
        "That is the largest miss in one direction only. Remove the signs before `.max()`.": (
            "(by_grade - price).max()"
        ),
    },
)

first.quick(
    "all_pairs",
    "Quick question",
    ask="""The prices of 100 houses have the shape `(100, 1)`, and their predictions have the shape
    `(100,)`. We subtract one from the other. How many numbers are in the result?""",
    working="100 * 100",
    unit="numbers",
    why="Each of the 100 prices is paired with all 100 predictions. We wanted only 100 residuals.",
    mistakes={
        "That is what we wanted. But a column minus a flat array makes every possible pair.": 100,
        "Each price is paired with every prediction, so multiply.": 200,
    },
)

first.quick(
    "one_large_miss",
    "Predict",
    ask="Suppose that the last house had sold for a million dollars more. What would happen?",
    options={
        "RMSE would grow more than MAE.": RIGHT,
        "MAE would grow more than RMSE.": "MAE counts every dollar of a miss the same. What does "
        "squaring do to one very large miss?",
        "Both would grow by the same amount.": "They are equal only when all the misses have the "
        "same size. Here one miss would be far larger than the others.",
        "Neither would change.": "Both use every miss, so one larger miss changes both.",
    },
    why="Squaring gives a large miss much more weight. Drag the price, and watch both numbers.",
)

second.quick(
    "worse_than_the_mean",
    "Quick question",
    ask="Guessing the mean gives an MSE of 40. A model has an MSE of 60. What is its R²?",
    working="1 - 60 / 40",
    unit="a number with no unit",
    why="The model adds to the error, so the share that it removes is negative.",
    mistakes={
        "That is the share that is left. Subtract it from 1.": 1.5,
        "The ratio is upside down. The model's error goes on top.": 1 - 40 / 60,
        "Check the sign. Is this model better than the mean, or worse?": 0.5,
    },
)

second.quick(
    "seven_coins",
    "Predict",
    ask="""Seven coins allow 128 groups. Some will get no house, so there will be about 100. What
    will the two R² scores be?""",
    options={
        "Training: well above 0. Test: below 0.": RIGHT,
        "Training: about 0. Test: about 0.": "The coins know nothing. But many groups will hold "
        "only one or two of the 200 houses. Remember the `id` model.",
        "Training: well above 0. Test: the same.": "A test house lands in a group by chance. Does "
        "that group's mean say anything about its price?",
        "Training: below 0. Test: well above 0.": "The means come from the training rows, so they "
        "fit those rows at least as well as one mean does.",
    },
    why="Small groups remember their training prices, and give those prices to unrelated houses.",
)

second.line(
    "held_out_r2",
    "R² on the test sales",
    tested_grade_model,
    ask="Find the R² of the predictions in `grade_only`, on the test sales.",
    working='lc.r2(test["price"], grade_only)',
    unit="a number with no unit",
    within=0.005,
    hints=[
        "`lc.r2` takes the actual prices first, and then the predictions.",
        'The actual prices are `test["price"]`.',
    ],
    why="A real fact, unlike a coin, also helps with houses that the model has not seen.",
    mistakes={
        "The arguments are swapped. The actual prices come first.": (
            'lc.r2(grade_only, test["price"])'
        ),
        "That is the share of the error that is left. Subtract it from 1.": (
            '1 - lc.r2(test["price"], grade_only)'
        ),
    },
)

second.quick(
    "coins_and_rows",
    "Predict",
    ask="We toss the same number of coins for each house. When is the **training** R² higher?",
    options={
        "With 100 training sales": RIGHT,
        "With 10,000 training sales": "With many houses in each group, their luck averages out, "
        "and every group gets nearly the same mean.",
        "It is the same for both": "The number of groups is similar, but not the number of houses "
        "in each. How well does a group of one house fit?",
    },
    why="With few sales, many groups hold one house, and fit it exactly. Try both sizes below.",
)


@errors.taught_in(first, "MAE: drop the sign")
def mae_of_three(draw: Draw) -> Fields:
    actual, misses = draw.wholes(3, 300, 800, 10), draw.wholes(3, -60, 60)
    draw.require(sum(map(abs, misses)) % 3 == 0)
    predicted = [y - e for y, e in zip(actual, misses, strict=True)]
    return Fields(
        ask=f"""Three houses sold for {listed(*actual)} thousand dollars. In the same order, we
        predicted {listed(*predicted)}. What is the MAE?""",
        working=f"({' + '.join(str(abs(e)) for e in misses)}) / 3",
        unit="thousands of dollars",
        why="Find each miss, drop its sign, and take the mean.",
        mistakes={
            "The misses cancel each other. Drop their signs before you add.": abs(sum(misses)) / 3,
            "That is the total. Now divide by the number of houses.": sum(map(abs, misses)),
            "That is the MSE. For the MAE, do not square.": sum(e * e for e in misses) / 3,
        },
    )


@errors.template
def rmse_of_four(draw: Draw) -> Fields:
    misses = draw.wholes(4, -9, 9)
    total = sum(e * e for e in misses)
    return Fields(
        ask=f"Four residuals are {listed(*misses)}. What is the RMSE, to one decimal place?",
        working=f"(({' + '.join(str(e * e) for e in misses)}) / 4) ** 0.5",
        unit="the same unit as the residuals",
        within=0.06,
        why="Square each residual, take the mean, and then take the square root.",
        mistakes={
            "That is the MSE. One step is left: the square root.": total / 4,
            "That is the MAE. For the RMSE, square the residuals first.": sum(map(abs, misses)) / 4,
            "Divide by the number of rows before you take the root.": total**0.5,
            "Take the root last, after you divide.": total**0.5 / 4,
        },
    )


@share.template
def r2_from_errors(draw: Draw) -> Fields:
    model, mean = draw.whole(10, 150, 5), draw.pick([50, 80, 100, 125, 200, 250])
    return Fields(
        ask=f"""A model has an MSE of {model}. On the same rows, always guessing the mean has an MSE
        of {mean}. What is the model's R², to two decimal places?""",
        working=f"1 - {model} / {mean}",
        unit="a number with no unit",
        why="R² is the share of the mean's MSE that the model removes. It can be negative.",
        mistakes={
            "That is the share of the error that is left. Subtract it from 1.": model / mean,
            "The ratio is upside down. The model's error goes on top.": 1 - mean / model,
        },
    )


@share.template
def r2_by_eye(draw: Draw) -> Fields:
    case, actual = draw.whole(0, 2), draw.uniform(40, 300e3, 700e3)
    noise, shift = 12_000 * draw.normal(40), draw.pick([-220e3, 220e3])
    predicted = [actual, np.full(40, actual.mean().round()), actual + shift][case] + noise
    seen = ["are close to the line", "form a level band", "run beside the line, far from it"]
    return Fields(
        ask="Each dot is a house. On the line, a prediction is perfect. What is the model's R²?",
        picture=Picture(
            "Actual price ($)",
            "Predicted price ($)",
            f"The dots {seen[case]}.",
            dots=(actual, predicted),
            lines={"Perfect": ([300e3, 700e3], [300e3, 700e3])},
        ),
        options={
            "Close to 1": "R² is near 1 when the dots are close to the line. It is not enough "
            "that they rise with it.",
            "Close to 0": "R² is near 0 when the model predicts about the mean for every house.",
            "Far below 0": "R² is far below 0 when the model misses by much more than the mean "
            "price would.",
        },
        right=case,
    )


@adjusted.template
def adjust_r2(draw: Draw) -> Fields:
    n, p, score = draw.whole(11, 31, 5), draw.whole(3, 8), draw.whole(50, 85, 5) / 100
    return Fields(
        ask=f"""A regression has {n} rows, {p} input columns and a training R² of {score}. What is
        its adjusted R², to three decimal places?""",
        working=f"1 - (1 - {score}) * ({n} - 1) / ({n} - {p} - 1)",
        unit="a number with no unit",
        within=0.002,
        why="Adjusted R² is 1 − (1 − R²)(n − 1)/(n − p − 1), with n rows and p columns.",
        mistakes={
            "Divide by n − p − 1. The mean uses up one row too.": (
                1 - (1 - score) * (n - 1) / (n - p)
            ),
            "The ratio is upside down. Adjusting should lower R².": (
                1 - (1 - score) * (n - p - 1) / (n - 1)
            ),
            "One step is left: subtract that from 1.": (1 - score) * (n - 1) / (n - p - 1),
        },
    )


@adjusted.taught_in(second, "More detail always looks better")
def noise_columns(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    score = ["training R²", "test R²", "adjusted R²"][case]
    return Fields(
        ask=f"""A regression has {draw.whole(60, 90, 10)} training rows. We add {draw.whole(20, 30)}
        columns of pure noise, and fit it again. If we repeat this many times, what happens to the
        **{score}**, on average?""",
        options={
            "It goes up": "A score goes up if it rewards fitting the noise in the training rows.",
            "It goes down": "A score goes down if it uses new rows, where fitted noise does harm.",
            "It stays level": "A score stays level if it subtracts what luck alone would add.",
        },
        right=case,
    )
