"""The skills and quick questions of lesson 01."""

import numpy as np

from .. import load_housing, split
from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed, usd

bank = Bank("01_baselines", "Baselines")
first, second = bank.first, bank.part("01b_a_fair_test", "A fair test")
averages = first.skill("averages", "Predict with an average", "One guess for every house")
residuals = first.skill("residuals", "Find and read residuals", "How wrong is it?")
groups = second.skill("groups", "Predict from training groups", "A grade that we have never seen")


def all_sales() -> Fields:
    sales = load_housing()
    return Fields(sales=sales, price=sales["price"])


def split_sales() -> Fields:
    train, test = split(load_housing(), by="id")
    return Fields(
        train=train,
        test=test,
        train_mean=train["price"].mean(),
        average_miss=lambda actual, predicted: np.abs(actual - predicted).mean(),
    )


first.quick(
    "one_mansion",
    "Quick question",
    ask="""Suppose that the most expensive house had sold for 11,000 and not 1,100. What would
    change?""",
    options={
        "Only the mean": RIGHT,
        "Only the median": "The mean adds up every price, so it must change. Which price is in "
        "the middle now?",
        "Both of them": "Sort the prices again: 200, 300, 400, 500 and 11,000. Which is in the "
        "middle?",
        "Neither": "The mean adds up every price. Is the total still the same?",
    },
    why="The mean would jump to 2,480. The middle price would still be 400.",
)

first.quick(
    "sign_of_a_miss",
    "Quick question",
    ask="We predict 500 for a house, and it sells for 430. What is the residual?",
    working="430 - 500",
    unit="thousands of dollars",
    why="It is negative, because our guess was too high.",
    mistakes={"The sign is wrong. A residual is actual minus predicted.": 70},
)

first.line(
    "four_bedroom_price",
    "Houses with four bedrooms",
    all_sales,
    ask="Find the mean price of the houses with exactly 4 `bedrooms`.",
    working='price[sales["bedrooms"] == 4].mean()',
    unit="dollars",
    within=1,
    hints=[
        'First make the mask: `sales["bedrooms"] == 4`.',
        "Put the mask in square brackets after `price`, and then add `.mean()`.",
    ],
    why="The mask keeps the prices of those houses, and `.mean()` averages them.",
    mistakes={
        "That uses the column `grade`. Use `bedrooms`.": 'price[sales["grade"] == 4].mean()',
        "That is their median. Use `.mean()`.": 'price[sales["bedrooms"] == 4].median()',
        "That also includes houses with more than 4 bedrooms. Use `==`.": (
            'price[sales["bedrooms"] >= 4].mean()'
        ),
        "That is the mean of the mask itself. Use the mask to pick rows of `price`.": (
            '(sales["bedrooms"] == 4).mean()'
        ),
    },
)

first.quick(
    "best_single_guess",
    "Predict",
    ask="We give every house the same guess. Which guess has the smallest average miss?",
    options={
        "The mean price": "The mean makes the residuals average zero, but that is a different "
        "goal. Slide the guess below the mean, and watch the average miss.",
        "The median price": RIGHT,
        "A price above the mean": "That is closer to a few expensive houses, and further from "
        "most of the others.",
    },
    why="Half of the houses are on each side of the median. Check it with the slider.",
)

second.quick(
    "one_house_a_group",
    "Predict",
    ask="""We predict the mean price of each `id`, and score that on the same sales. About how large
    will the average miss be?""",
    options={
        "Almost zero": RIGHT,
        "The same as the grade model's": "Most groups now hold one sale. What is the mean of one "
        "price?",
        "Larger than the mean model's": "An `id` says nothing about a new house. But we score the "
        "same houses that made the groups.",
    },
    why="The mean of a group with one sale is the price of that sale. Run the next cell to see.",
)

second.line(
    "fair_miss",
    "A fair score",
    split_sales,
    ask="Give every test house the guess `train_mean`. What is the average miss?",
    working='average_miss(test["price"], train_mean)',
    unit="dollars",
    within=1,
    hints=[
        "`average_miss` takes the actual prices first, and then the prediction.",
        'The actual prices of the test houses are `test["price"]`.',
    ],
    why="The guess comes from the training rows, and the score from the test rows.",
    mistakes={
        "That is the miss on the training rows. Score the prices in `test`.": (
            'average_miss(train["price"], train_mean)'
        ),
        "That guesses the mean of the test prices, which the model may not see. "
        "Use `train_mean`.": 'average_miss(test["price"], test["price"].mean())',
    },
)

second.quick(
    "skipped_blank",
    "Quick question",
    ask="""A model prices three houses. It misses the first by 20 and the second by 40. For the
    third it gives `NaN`. What average miss will pandas report?""",
    working="(20 + 40) / 2",
    unit="thousands of dollars",
    why="The house that the model could not price is left out, and so the failure is hidden.",
    mistakes={
        "pandas does not count `NaN` as zero. It leaves that house out.": 20,
        "That is the total. Divide by the number of houses that have a miss.": 60,
    },
)

second.quick(
    "best_group",
    "Predict",
    ask="Which column will do best on the **training** sales, and which on the **test** sales?",
    options={
        "Training: `id`. Test: `zipcode` or `grade`.": RIGHT,
        "Training: `id`. Test: `id` again.": "No test house has an `id` that the model has seen. "
        "What can it predict for them?",
        "Training: `zipcode` or `grade`. Test: `id`.": "A group with one house predicts that house "
        "exactly, but only if the house was in training.",
        "Training: `zipcode` or `grade`. Test: the same.": "Grouping by `id` remembers nearly "
        "every training price. Could a larger group do better on those sales?",
    },
    why="`id` remembers the training prices, and knows nothing about new houses. Try it below.",
)


@averages.template
def mean_guess(draw: Draw) -> Fields:
    prices = [*draw.wholes(4, 200, 600, 10), draw.whole(800, 990, 10)]
    return Fields(
        ask=f"""Five houses sold for {listed(*prices)} thousand dollars. What does the **mean**
        model predict for the next house?""",
        working=f"({' + '.join(map(str, prices))}) / 5",
        unit="thousands of dollars",
        why="Add up the prices, and divide by how many there are.",
        mistakes={
            "That is the total. Now divide by the number of houses.": sum(prices),
            "That is the median, the middle price. The mean uses every price.": sorted(prices)[2],
            "You divided by 4, but there are five houses.": sum(prices) / 4,
        },
    )


@averages.template
def median_guess(draw: Draw) -> Fields:
    prices = draw.wholes(5, 150, 950, 10)
    return Fields(
        ask=f"Five houses sold for {listed(*prices)} thousand dollars. What is the **median**?",
        working=f"{sorted(prices)}[2]",
        unit="thousands of dollars",
        why=f"In order, the prices are {listed(*sorted(prices))}. Take the one in the middle.",
        mistakes={
            "That is the middle of the list as it is written. Sort the prices first.": prices[2],
            "That is the mean. The median is the middle price.": sum(prices) / 5,
        },
    )


@residuals.template
def one_residual(draw: Draw) -> Fields:
    actual, predicted = draw.wholes(2, 300_000, 700_000, 5000)
    return Fields(
        ask=f"""We predicted {usd(predicted)} for a house, and it sold for {usd(actual)}. What is
        the residual, with its sign?""",
        working=f"{actual} - {predicted}",
        unit="dollars",
        why="A residual is actual minus predicted. It is positive when our guess was too low.",
        mistakes={
            "The sign is wrong. A residual is actual minus predicted.": predicted - actual,
            "That is in thousands. Give it in dollars.": (actual - predicted) / 1000,
        },
    )


@residuals.taught_in(first, "Look at the residuals")
def residual_drift(draw: Draw) -> Fields:
    case, area = draw.whole(0, 3), draw.uniform(70, 800, 3600)
    drift = [(area - 2200) * 120, (2200 - area) * 120, np.full(70, 150e3), np.full(70, -150e3)]
    seen = ["rise from below zero to above it", "fall from above zero to below it"]
    seen += ["are level, and above zero", "are level, and below zero"]
    return Fields(
        ask="These are a model's residuals. For which houses are its predictions **too low**?",
        picture=Picture(
            "Living area (sq ft)",
            "Residual ($)",
            f"From left to right, the dots {seen[case]}.",
            dots=(area, drift[case] + 35_000 * draw.normal(70)),
            zero=True,
        ),
        options={
            "Mostly the large ones": "That is when the dots are above zero only on the right.",
            "Mostly the small ones": "That is when the dots are above zero only on the left.",
            "Nearly all of them": "That is when nearly all the dots are above zero.",
            "Almost none of them": "That is when nearly all the dots are below zero.",
        },
        right=case,
        why="A dot above zero is a house that sold for more than we predicted.",
    )


@groups.taught_in(second, "Hold some sales back")
def group_guess(draw: Draw) -> Fields:
    a, b, c = draw.wholes(3, 300, 500, 10)
    d, e, test = draw.wholes(3, 600, 900, 10)
    return Fields(
        ask=f"""All prices are in thousands of dollars. In the training rows, houses of grade 7 sold
        for {listed(a, b, c)}, and houses of grade 9 for {listed(d, e)}.

        A **test** house of grade 9 sold for {test}. Our model is the mean of each grade. What does
        it predict for that house?""",
        working=f"({d} + {e}) / 2",
        unit="thousands of dollars",
        why="Use only the training rows with the same grade.",
        mistakes={
            "You used the test price. The model may see only training rows.": (d + e + test) / 3,
            "That is the mean of all grades. Use only grade 9.": (a + b + c + d + e) / 5,
            "That is what it really sold for. The model does not know that.": test,
        },
    )


@groups.template
def unseen_group(draw: Draw) -> Fields:
    a, b, c = draw.wholes(3, 300, 500, 20)
    d = draw.whole(700, 980, 20)
    return Fields(
        ask=f"""All prices are in thousands of dollars. In the training rows, houses of grade 7 sold
        for {listed(a, b, c)}, and one house of grade 9 for {d}.

        Our model is the mean of each grade. Its fallback is the mean of all training prices. What
        does it predict for a house of grade 5?""",
        working=f"({a} + {b} + {c} + {d}) / 4",
        unit="thousands of dollars",
        why="No training house has grade 5, so the model uses its fallback.",
        mistakes={
            "That is the mean of grade 7. The fallback uses all the houses.": (a + b + c) / 3,
            "You averaged the two grade means. Average the four prices.": ((a + b + c) / 3 + d) / 2,
            "The model must give a real price for every house. Use its fallback.": 0,
        },
    )
