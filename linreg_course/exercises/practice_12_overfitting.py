"""The skills of lesson 12."""

import numpy as np

from ..checker import Bank, Draw, Fields, Picture, listed

bank = Bank("12_overfitting", "Overfitting")
first = bank.first
freedom = first.skill("freedom", "Tell bias from variance", "Bias and variance")
folding = first.skill("folding", "Choose by cross-validation", "Cross-validation")
penalties = first.skill("penalties", "Apply a penalty", "Ridge: a charge for large coefficients")


@freedom.template
def three_parts(draw: Draw) -> Fields:
    truth, bias = draw.whole(400, 600, 10), draw.pick([-1, 1]) * draw.whole(10, 50, 10)
    variance, noise = draw.wholes(2, 200, 2000, 100)
    return Fields(
        ask=f"""The true mean price of some houses is {truth}. Over many samples, a model's
        predictions for them have a mean of {truth + bias} and a variance of {variance:,}. The noise
        (the variance of their prices) is {noise:,}. What MSE should we expect?""",
        working=f"({truth + bias} - {truth}) ** 2 + {variance} + {noise}",
        unit="the unit of the price, squared",
        why="MSE = bias² + variance + noise. The bias is the mean prediction minus the truth.",
        mistakes={
            "Square the bias before you add it.": bias + variance + noise,
            "Add the noise too. No model can remove it.": bias**2 + variance,
            "The predictions are also wrong on average. Add the squared bias.": variance + noise,
        },
    )


@freedom.template
def too_stiff_or_free(draw: Draw) -> Fields:
    case, x = draw.whole(0, 2), np.linspace(-1, 1, 13)
    truth = draw.pick([-1, 1]) * 10 * x * x + draw.whole(-3, 3) * x
    noise, grid = 1.5 * draw.normal(13), np.linspace(-1, 1, 161)
    wild = np.polyval(np.polyfit(x, noise, 12), grid)
    draw.require(6 < np.abs(wild).max() < 25 and np.abs(np.polyfit(x, noise, 2)).max() < 1.5)
    draw.require(1 < noise.std() < 1.6)
    curve = np.polyval(np.polyfit(x, 30 + truth + noise, [1, 2, 12][case]), grid)
    seen = ["is straight", "bends smoothly with them", "swings up and down through every one"]
    return Fields(
        ask="The dots are the training rows, and the line is a fitted model. How does it fit?",
        picture=Picture(
            "x",
            "y",
            f"The dots lie around one wide curve. The model {seen[case]}.",
            dots=(x, 30 + truth + noise),
            lines={"Model": (grid, curve)},
        ),
        options={
            "It underfits (bias)": "A model underfits when it is too stiff to follow the pattern.",
            "It fits about right": "A good fit follows the pattern, and ignores small accidents.",
            "It overfits (variance)": "A model overfits when it bends to meet single points.",
        },
        right=case,
    )


@folding.template
def rows_in_a_fit(draw: Draw) -> Fields:
    folds, size, test = draw.pick([4, 5, 10]), draw.whole(20, 90, 5), draw.whole(50, 200, 10)
    rows = folds * size
    return Fields(
        ask=f"""We have {rows} training rows and {test} test rows. We choose a model by
        cross-validation with {folds} folds. How many rows does each fit learn from?""",
        working=f"{rows} - {rows} / {folds}",
        unit="rows",
        why="Each fit hides one fold of the training rows. The test rows take no part.",
        mistakes={
            "That is the hidden fold. The fit learns from all the other folds.": size,
            "One fold must be hidden, to score the fit.": rows,
            "The test rows must not help to choose a model.": (rows + test) * (1 - 1 / folds),
        },
    )


@folding.template
def choose_degree(draw: Draw) -> Fields:
    best, degrees = draw.whole(2, 6), np.arange(1, 8)
    train = 60 + draw.whole(100, 140) / degrees
    hidden = train[0] + 20 + 30 * np.abs(degrees - best) + draw.uniform(7, -2, 2)
    other = draw.pick([degree for degree in range(2, 7) if abs(degree - best) > 1])
    return Fields(
        ask="Each polynomial was scored in two ways. Which degree should we choose?",
        picture=Picture(
            "Degree",
            "RMSE",
            f"From degree 1 to 7, the training error keeps falling. The cross-validation error "
            f"falls until degree {best}, and then rises.",
            lines={"Training": (degrees, train), "Cross-\nvalidation": (degrees, hidden)},
        ),
        options={
            f"Degree {best}": "It has the lowest error on rows that were hidden from the fit. "
            "That error is only an estimate, so other rows could choose another degree.",
            "Degree 7": "That has the lowest training error, but the highest degree always does.",
            "Degree 1": "That is the simplest, but another does clearly better on hidden rows.",
            f"Degree {other}": "Find the lowest point of the cross-validation curve.",
        },
        right=0,
    )


@penalties.template
def ridge_cost(draw: Draw) -> Fields:
    mse, penalty, b0 = draw.whole(100, 400, 10), draw.pick([0.5, 2, 3]), draw.whole(10, 30, 5)
    a, b = draw.whole(3, 9), -draw.whole(2, 8)
    return Fields(
        ask=f"""A model has an MSE of {mse}. Its intercept is {b0}, and its other coefficients are
        {listed(a, b)}. What is its **ridge** cost, with λ = {penalty}?""",
        working=f"{mse} + {penalty} * ({a} ** 2 + ({b}) ** 2)",
        unit="the same unit as the MSE",
        why="Add λ times the sum of the squared coefficients. The intercept has no penalty.",
        mistakes={
            "The intercept has no penalty.": mse + penalty * (a * a + b * b + b0 * b0),
            "That is the lasso's penalty. Ridge squares each coefficient.": mse + penalty * (a - b),
            "That is only the penalty. Add the MSE.": penalty * (a * a + b * b),
        },
    )


@penalties.template
def ridge_shrinks(draw: Draw) -> Fields:
    penalty, shrunk = draw.pick([0.25, 0.5, 2, 3, 4]), draw.whole(20, 120, 4)
    slope = shrunk * (1 + penalty)
    return Fields(
        ask=f"""A model has **one** standardised input. Least squares gives it a slope of {slope:g}.
        What is the slope if we minimise MSE + λ × slope², with λ = {penalty}?""",
        working=f"{slope:g} / (1 + {penalty})",
        unit="the unit of the slope",
        why="With one standardised input, ridge divides the slope by 1 + λ.",
        mistakes={
            "With λ = 0 the slope must stay the same. Divide by 1 + λ.": slope / penalty,
            "Ridge does not subtract a fixed amount. It divides the slope.": slope - penalty,
            "A penalty makes this slope smaller, not larger.": slope * (1 + penalty),
        },
    )
