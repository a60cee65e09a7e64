"""The skills and quick questions of lesson 12, and the checks of its project."""

import numpy as np
import pandas as pd

import linreg_course as lc

from .._support.inputs import Array, Data
from ..checker import RIGHT, Bank, Draw, Fields, Picture, listed
from ..housing.scoreboard import EIGHT_COLUMNS

bank = Bank("12_overfitting", "Overfitting")
first = bank.first
second = bank.part("12b_cross_validation", "Cross-validation")
third = bank.part("12c_ridge", "Ridge")
fourth = bank.part("12d_the_lasso", "The lasso")
fifth = bank.part("12e_choosing_a_penalty", "Choosing a penalty")
project = bank.part("12f_project_diabetes", "Project: diabetes", optional=True)
freedom = first.skill("freedom", "Tell bias from variance", "Bias and variance")
folding = second.skill("folding", "Choose by cross-validation", "Cross-validation")
penalties = third.skill("penalties", "Apply a penalty", "Ridge: a penalty for large coefficients")


def curve(x: Data, y: Data, new_x: Data, degree: int) -> Array:
    return np.asarray(np.polynomial.Polynomial.fit(x, y, degree)(np.asarray(new_x)))


def agents_sales() -> Fields:
    train, _ = lc.split(lc.load_housing(), by="id")
    market = train[train["sqft_living"].between(800, 4000)]
    few, many = (market.sample(n, random_state=0) for n in (30, 1000))
    return Fields(
        lc=lc,
        few=few,
        many=many,
        rest=market[~market["id"].isin(many["id"])],
        polynomial=lambda known, new, degree: curve(
            known["sqft_living"], known["price"], new, degree
        ),
    )


def agents_folds() -> Fields:
    def folds(ids: pd.Series, k: int) -> list[Data]:
        houses = np.random.RandomState(0).permutation(np.unique(ids))
        return [np.isin(ids, part) for part in np.array_split(houses, k)]

    def cross_validate(x: Array, y: Array, masks: list[Data], degree: int) -> float:
        misses = [y[hide] - curve(x[~hide], y[~hide], x[hide], degree) for hide in masks]
        return lc.rmse(np.concatenate(misses), 0)

    few = agents_sales()["few"]
    area, price = few[["sqft_living", "price"]].to_numpy().T
    return Fields(few=few, area=area, price=price, folds=folds, cross_validate=cross_validate)


def standardised_sales() -> Fields:
    from sklearn.linear_model import Lasso, Ridge  # slow to load, so only these questions do
    from sklearn.preprocessing import scale

    some = lc.split(lc.load_housing(), by="id")[0].sample(300, random_state=0)
    return Fields(
        Z=scale(some[EIGHT_COLUMNS]),
        y=some["price"].to_numpy(),
        Ridge=Ridge,
        lasso=lambda Z, y, lam: Lasso(lam / 2, tol=1e-10).fit(Z, y).coef_,
    )


def diabetes() -> Fields:
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import LinearRegression, Ridge
    from sklearn.model_selection import KFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures, StandardScaler

    table = load_diabetes(scaled=False, as_frame=True).frame
    patients, ten = table.rename(columns={"target": "progression"}), list(table)[:10]
    train, test = lc.split(patients)
    fitting, calibration = lc.split(train, seed=1)
    model = lc.fit_ols(fitting[ten], fitting["progression"])
    folds = KFold(n_splits=5, shuffle=True, random_state=0)
    tools = [LinearRegression, Ridge, PolynomialFeatures, StandardScaler, make_pipeline]
    return Fields(
        {tool.__name__: tool for tool in [*tools, cross_val_predict]},
        lc=lc, patients=patients, train=train, test=test, fitting=fitting, calibration=calibration,
        four=ten[:4], ten=ten, folds=folds, model=model,
    )  # fmt: skip


first.quick(
    "as_the_degree_rises",
    "Predict",
    ask="The degree goes from 0 up to 9. What happens to the two errors?",
    options={
        "Training falls. Held-out falls, and then rises.": RIGHT,
        "Training falls. Held-out also falls all the way.": "Look at degree 9 between the dots, "
        "and at the edges. Would new houses sell for those prices?",
        "Training falls. Held-out rises from the start.": "Degree 0 ignores the area. Would a "
        "straight line do better than that on new houses?",
        "Both of them fall at first, and then both rise.": "A higher degree can always copy a "
        "lower one. So can its training error be larger?",
    },
    why="The first powers find the real pattern. The later ones fit chance patterns of 30 sales.",
)

first.line(
    "error_with_more_rows",
    "Degree 9, with more rows",
    agents_sales,
    ask="Fit degree 9 to `many`. Find its RMSE on `rest`.",
    working='lc.rmse(rest["price"], polynomial(many, rest["sqft_living"], 9))',
    unit="dollars",
    within=1,
    hints=[
        "`polynomial` takes the known sales, then the areas to price, and then the degree.",
        'The predictions are `polynomial(many, rest["sqft_living"], 9)`. Compare them with the '
        "prices in `rest`.",
    ],
    why="With 1,000 sales, degree 9 does well. It was too flexible only for 30 sales.",
    mistakes={
        "That model was fitted to the 30 sales in `few`. Fit it to `many`.": (
            'lc.rmse(rest["price"], polynomial(few, rest["sqft_living"], 9))'
        ),
        "That is the training error. Score the houses in `rest`.": (
            'lc.rmse(many["price"], polynomial(many, many["sqft_living"], 9))'
        ),
        "That model was fitted to `rest`, so it has seen those prices. Fit it to `many`.": (
            'lc.rmse(rest["price"], polynomial(rest, rest["sqft_living"], 9))'
        ),
    },
)

first.quick(
    "three_agents",
    "Quick question",
    ask="""The true mean price is 500. With one kind of model, three agents predict 470, 560 and
    590. What is the bias?""",
    working="(470 + 560 + 590) / 3 - 500",
    unit="thousands of dollars",
    why="The average prediction is 540, which is 40 too high.",
    mistakes={
        "Bias is the average prediction minus the truth, in that order.": -40,
        "That is the average prediction. Now compare it with the truth.": 540,
        "That is the average size of a miss. For the bias, keep the signs.": 60,
        "That is the variance. Compare the average prediction with the truth.": 2600,
    },
)

first.quick(
    "what_would_help",
    "Quick question",
    ask="Look at the column for degree 2. Which change could reduce its MSE the most?",
    options={
        "Adding inputs such as location": RIGHT,
        "Collecting ten times as many sales": "That reduces the variance. Is the variance the "
        "largest of the three parts?",
        "Raising the degree": "That can reduce the bias. How much bias is left at degree 2?",
        "Lowering the degree": "That reduces the variance a little, and adds bias. Which of the "
        "three parts is largest?",
    },
    why="Most of this MSE is noise, which no curve in area can remove. It needs new information.",
)

second.quick(
    "the_third_fold",
    "Quick question",
    ask="The prices are 200, 300 and 700. Now hide 700. What is its residual?",
    working="700 - (200 + 300) / 2",
    unit="thousands of dollars",
    why="The model sees only 200 and 300, so it predicts 250.",
    mistakes={
        "That uses the mean of all three prices. The model may not see the hidden one.": 300,
        "That is the prediction. The residual is actual minus predicted.": 250,
        "The sign is wrong. A residual is actual minus predicted.": -450,
    },
)

second.line(
    "leave_one_out_score",
    "Leave one out",
    agents_folds,
    ask="Find the leave-one-out score of degree 2.",
    working='cross_validate(area, price, folds(few["id"], 30), 2)',
    unit="dollars",
    within=1,
    hints=[
        "There are 30 houses. How many folds do you need?",
        'Call `cross_validate` as in the cell above, with `folds(few["id"], 30)` as the masks.',
    ],
    why="Each of the 30 fits learns from 29 sales. Notice that the score depends on the folds.",
    mistakes={
        "That uses five folds. Give each house its own fold.": (
            'cross_validate(area, price, folds(few["id"], 5), 2)'
        ),
        "With 29 folds, two houses share one. You need a fold for each house.": (
            'cross_validate(area, price, folds(few["id"], 29), 2)'
        ),
        "That is degree 9. After the loop above, `degree` is still 9. Write 2.": (
            'cross_validate(area, price, folds(few["id"], 30), 9)'
        ),
    },
)

second.quick(
    "how_often_the_best",
    "Predict",
    ask="How often will cross-validation choose the degree that is best on the new houses?",
    options={
        "Often not, but its choice is usually nearly as good": RIGHT,
        "Every time, because it scores only on hidden rows": "Hidden rows make a score fair, but "
        "not exact. Each score comes from only 30 misses.",
        "Almost never, because it prefers the highest degree": "That is what the training error "
        "does. What scores did the high degrees get above?",
    },
    why="Thirty misses are enough to reject bad degrees, but too few to separate the good ones.",
)

second.quick(
    "means_before_the_folds",
    "Predict",
    ask="We calculate the means from all 300 sales. What does that do to the cross-validated RMSE?",
    options={
        "It is much too low": RIGHT,
        "It is much too high": "Each hidden price is a part of its own mean. Does that make it "
        "harder to predict, or easier?",
        "Nothing: the line never sees the hidden rows": "The line does not see them. But its "
        "input was calculated from their prices.",
    },
    why="The hidden prices are inside the means, so the model is partly given the answers.",
)

third.quick(
    "penalty_for_twenty",
    "Quick question",
    ask="For these two houses, which λ gives a slope of 20?",
    working="100 / 20 - 1",
    unit="λ has no unit",
    why="100 / (1 + λ) = 20, so 1 + λ = 5.",
    mistakes={
        "That is 1 + λ. One more step is left.": 5,
        "Ridge does not subtract λ. It divides the slope by 1 + λ.": 80,
        "That is the share of the slope that is kept. Solve 100 / (1 + λ) = 20.": 0.2,
    },
)

third.quick(
    "the_same_column_twice",
    "Quick question",
    ask="""One column has a least squares slope of 80. By mistake, we put that column into the model
    **twice**. What does ridge give the two copies, with a very small λ?""",
    options={
        "About 40 and 40": RIGHT,
        "About 80 and 0": "That fits equally well, but its penalty is 80² = 6,400. Can the same "
        "predictions have a smaller penalty?",
        "About 80 and 80": "The two parts are added, so that would double the slope.",
        "No answer, as with least squares": "Least squares cannot choose between pairs that add up "
        "to 80. But their penalties differ, so ridge can.",
    },
    why="Every pair that adds up to 80 fits equally well. Equal shares have the smallest penalty.",
)

third.line(
    "area_coefficient_at_half",
    "Ridge in scikit-learn",
    standardised_sales,
    ask="Use `Ridge` to find the coefficient of `sqft_living` when λ = 0.5.",
    working="Ridge(alpha=300 * 0.5).fit(Z, y).coef_[0]",
    unit="dollars for each standard deviation",
    within=1,
    hints=[
        "`alpha` is n times λ, and we are fitting 300 rows.",
        "Fit to `Z` and `y`, and then add `.coef_[0]`.",
    ],
    why="`alpha` is 300 × 0.5 = 150. The result is between those for λ = 0.1 and λ = 1.",
    mistakes={
        "You used λ as `alpha`. Multiply it by the rows.": "Ridge(0.5).fit(Z, y).coef_[0]",
        "That is `bedrooms`. Python counts from 0.": "Ridge(150).fit(Z, y).coef_[1]",
        "Dividing by 1 + λ does not work here, because the columns are correlated.": (
            "Ridge(1e-9).fit(Z, y).coef_[0] / 1.5"
        ),
    },
)

third.quick(
    "a_huge_penalty",
    "Predict",
    ask="What does the curve of degree 12 look like when λ is huge?",
    options={
        "A level line at the mean price": RIGHT,
        "A level line at a price of zero": "The coefficients go to zero. But does the intercept "
        "have a penalty?",
        "The best straight line": "The first power has a penalty too, so its slope also goes to "
        "zero.",
        "A curve that passes through every sale": "That needs large coefficients. What does a huge "
        "λ do to them?",
    },
    why="Every coefficient goes to zero, and only the intercept is left. Try it below.",
)

fourth.quick(
    "past_zero",
    "Predict",
    ask="Now let λ = 300. Which slope has the lowest cost? Calculate J for each of these.",
    options={
        "b = 0": RIGHT,
        "b = −50": "There, J = 150² + 300 × 50 = 37,500. The formula was only for a positive b.",
        "b = 50": "There, J = 50² + 300 × 50 = 17,500. Another slope costs less.",
        "b = 100": "That fits perfectly, but its penalty is 300 × 100 = 30,000.",
    },
    why="At b = 0, the cost is 100² = 10,000. A step to either side makes it larger.",
)

fourth.line(
    "columns_kept_by_lasso",
    "Count the columns",
    standardised_sales,
    ask="How many columns does the lasso keep at λ = 20,000?",
    working="(lasso(Z, y, 20_000) != 0).sum()",
    unit="columns",
    hints=[
        "`lasso(Z, y, 20_000)` gives the eight coefficients. Which of them are not zero?",
        "Put round brackets around the mask, and then add `.sum()`.",
    ],
    why="A column is kept if its coefficient is not zero, whatever its sign.",
    mistakes={
        "A column with a negative coefficient is kept too.": "(lasso(Z, y, 20_000) > 0).sum()",
        "That is how many are removed.": "(lasso(Z, y, 20_000) == 0).sum()",
        "That counts every column. Count those that are not zero.": "len(lasso(Z, y, 20_000))",
    },
)

fourth.quick(
    "another_three_hundred",
    "Predict",
    ask="We raise λ until four columns are left. Will another 300 sales keep the same four?",
    options={
        "The strongest will stay, but weaker ones may change": RIGHT,
        "Yes, because the lasso finds the columns that truly matter": "The lasso sees only its "
        "sample. What if two columns are almost equally useful?",
        "No, each sample will keep four quite different columns": "Area is strongly related to "
        "price in every sample. Try all five, and see which columns repeat.",
    },
    why="A large effect shows in every sample. Among the smaller ones, chance decides the order.",
)

fourth.quick(
    "a_zero_coefficient",
    "Quick question",
    ask="At λ = 120,000, `bathrooms` has a coefficient of zero. What does that tell us?",
    options={
        "Beside the other columns, it adds too little to pay its penalty": RIGHT,
        "Houses with more bathrooms do not sell for more than other houses": "They do sell for "
        "more. But they are also larger, and the model has kept the area.",
        "Building another bathroom would not change a house's price": "The lasso chooses columns "
        "for predicting. It does not find causes.",
        "Its least squares coefficient was the nearest to zero": "Look at the first column of the "
        "table. At λ = 0, several coefficients were smaller.",
    },
    why="The zero depends on λ, on the other columns and on this sample.",
)

fifth.quick(
    "columns_from_four",
    "Quick question",
    ask="Two columns became five. How many columns will **four** columns become?",
    working="4 + 4 + 4 * 3 / 2",
    unit="columns",
    why="There are the 4 columns, their 4 squares, and 6 products of two different columns.",
    mistakes={
        "You missed one kind. Count the columns, their squares, and the pairs.": 10,
        "You counted each pair twice. a × b is the same column as b × a.": 20,
        "There are more than four pairs. List them: ab, ac, ad, and so on.": 12,
        "That is only the pairs. Add the columns and their squares.": 6,
    },
)

fifth.quick(
    "products_on_few_rows",
    "Predict",
    ask="With 300 sales and no penalty, how will 170 columns score, compared with 17?",
    options={
        "Much worse, because of variance": RIGHT,
        "Much worse, because of bias": "Bias comes from a model that is too simple. Is a model "
        "with 170 columns too simple?",
        "Better, because they include the 17": "That is true of the training error. This score "
        "comes from hidden rows.",
        "The same, because useless columns get zero": "Least squares gives every column some "
        "coefficient, and uses it to fit chance patterns.",
    },
    why="There are fewer than two rows for each coefficient, so the fit follows chance patterns.",
)

fifth.quick(
    "best_of_fourteen",
    "Quick question",
    ask="The best lasso scores 0.251, and the plain model 0.260. What should we conclude?",
    options={
        "The lasso may be better, but we cannot be sure": RIGHT,
        "The lasso will score 0.251 on new houses": "We picked the lowest of 14 scores, so it is "
        "partly lucky. And 300 sales give only a rough score.",
        "The lasso is always a better penalty than ridge": "It won on these data. When many "
        "columns each help a little, ridge often wins.",
        "We should let the test sales choose between them": "Then the test sales would no longer "
        "give a fair score for the winner.",
    },
    why="The difference is small, the rows are few, and the winner was the best of 14 tries.",
)

fifth.quick(
    "penalty_with_more_rows",
    "Predict",
    ask="We now have 50 times as many rows, and the same 170 columns. What happens to the best λ?",
    options={
        "It gets smaller": RIGHT,
        "It gets larger": "A penalty is there to reduce variance. Do more rows give more variance, "
        "or less?",
        "It stays the same": "The columns are the same, but the variance is not. It depends on the "
        "number of rows.",
    },
    why="More rows already reduce the variance. So it is not worth accepting as much bias.",
)

project.line(
    "diabetes_baseline",
    "The baseline",
    diabetes,
    ask="Find the RMSE of the mean model on the fitting rows.",
    working='lc.rmse(fitting["progression"], fitting["progression"].mean())',
    unit="points",
    within=0.06,
    hints=[
        "`lc.split` returns two tables, so put two names on the left of the `=`.",
        "The second split is `fitting, calibration = lc.split(train, seed=1)`.",
        '`lc.rmse` takes the actual values, `fitting["progression"]`, and then their mean.',
    ],
    why="A model is useful only if its error is clearly below this.",
    mistakes={
        "That uses all the patients. Use only `fitting`.": 'patients["progression"].std(ddof=0)',
        "That uses all of `train`. Split it again.": 'train["progression"].std(ddof=0)',
        "That uses the test rows. Keep them for the end.": 'test["progression"].std(ddof=0)',
        "Your second split has other rows. Give it `seed=1`.": (
            'lc.split(train)[0]["progression"].std(ddof=0)'
        ),
        "That is the MAE. Use `lc.rmse`.": (
            'lc.mae(fitting["progression"], fitting["progression"].mean())'
        ),
        "That is the mean itself. Now find its RMSE.": 'fitting["progression"].mean()',
        "`.std()` divides by n − 1. Use `lc.rmse`.": 'fitting["progression"].std()',
    },
)

project.quick(
    "diabetes_which_rows",
    "Quick question",
    ask="More rows give a better choice. Why not use the calibration rows for choosing too?",
    options={
        "The winner would be partly lucky on them, so q could be too small": RIGHT,
        "Those patients come from a different population than the fitting ones": "The split was "
        "random, so they come from the same population.",
        "There is no reason: only the test rows have to be kept apart": "The calibration misses "
        "must be like the misses on new patients. Are they, if they helped to choose the model?",
    },
    why="The guarantee needs calibration rows that took no part in fitting or choosing the model.",
)

CROSS_VALIDATED = """lc.rmse(fitting["progression"], cross_val_predict(
    make_pipeline(StandardScaler(), LinearRegression()),
    fitting[ten], fitting["progression"], cv=folds,
))"""
PRODUCTS = "PolynomialFeatures(2, include_bias=False), Ridge(100)"
project.line(
    "diabetes_best_score",
    "The best model",
    diabetes,
    ask="What is the lowest cross-validated RMSE of the five models?",
    working=CROSS_VALIDATED,
    unit="points",
    within=0.06,
    hints=[
        "Write one function that scores a model on some columns. Then call it five times.",
        "The first model is `make_pipeline(StandardScaler(), LinearRegression())`. For products, "
        "put `PolynomialFeatures(2, include_bias=False)` after the scaler.",
        '`cross_val_predict(model, fitting[ten], fitting["progression"], cv=folds)` gives the '
        "hidden predictions. Pass them to `lc.rmse`.",
    ],
    why="Least squares on the ten columns wins. There are too few patients for the products.",
    mistakes={
        "That model has no blood tests. Another one scores lower.": (
            CROSS_VALIDATED.replace("[ten]", "[four]")
        ),
        "That is the best model with products. Compare it with the simpler ones.": (
            CROSS_VALIDATED.replace("LinearRegression()", PRODUCTS)
        ),
        "That is a training error. Score the predictions for hidden rows.": (
            'lc.rmse(fitting["progression"], model.predict(fitting))'
        ),
        "Your folds are not shuffled. Use the `KFold` that is given above.": (
            CROSS_VALIDATED.replace("cv=folds", "cv=5")
        ),
        "That uses all of `train`. Keep the calibration rows out.": (
            CROSS_VALIDATED.replace("fitting", "train")
        ),
        "That is the MAE. Use `lc.rmse`.": CROSS_VALIDATED.replace("rmse", "mae"),
    },
)

MISSES = 'np.abs(calibration["progression"] - model.predict(calibration[ten]))'
MARGIN = f"np.sort({MISSES})[85 - 1]"
project.line(
    "diabetes_margin",
    "The margin",
    diabetes,
    ask="Find q, the margin of the 90% conformal interval.",
    working=MARGIN,
    unit="points",
    within=0.06,
    hints=[
        "Fit to `fitting`, predict `calibration`, and find the size of each miss with `np.abs`.",
        "With n calibration rows, k is 0.9 × (n + 1), rounded up.",
        "Sort the misses. The k-th smallest is at position `k - 1`.",
    ],
    why="There are 93 calibration rows, and 0.9 × 94 = 84.6. So q is the 85th smallest miss.",
    mistakes={
        "That is one place too late. Python counts from 0.": f"np.sort({MISSES})[85]",
        "That is about one place too early. Count the new patient with n + 1, and round up. "
        "(`np.quantile` does not do that.)": f"np.quantile({MISSES}, 0.9)",
        "Remove the signs of the misses before you sort them.": MARGIN.replace("np.abs", ""),
        "That is the whole width. The margin is half of it.": f"2 * {MARGIN}",
        "That model was also fitted to the calibration rows. Fit it only to `fitting`.": (
            MARGIN.replace("model", 'lc.fit_ols(train[ten], train["progression"])')
        ),
    },
)

INSIDE = f"""np.mean(
    np.abs(test["progression"] - model.predict(test[ten]))
    <= {MARGIN}
)"""
project.line(
    "diabetes_coverage",
    "The coverage",
    diabetes,
    ask="What share of the test patients are inside their range?",
    working=INSIDE,
    unit="a share, from 0 to 1",
    within=0.003,
    hints=[
        "A patient is inside the range if the size of the miss is q or less.",
        "Make that mask for the test rows, and take its mean.",
    ],
    why="That is 122 of 133. With so few patients, chance can move a coverage by several points.",
    mistakes={
        "That is a percentage. Give a share, from 0 to 1.": f"100 * {INSIDE}",
        "That is a count. Divide it by the number of test patients.": f"133 * {INSIDE}",
        "That is the share that is outside.": f"1 - {INSIDE}",
        "You check only one end of the range. Use `np.abs`.": INSIDE.replace("np.abs", "", 1),
    },
)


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
    fitted = np.polyval(np.polyfit(x, 30 + truth + noise, [1, 2, 12][case]), grid)
    seen = ["is straight", "bends smoothly with them", "swings up and down through every one"]
    return Fields(
        ask="The dots are the training rows, and the line is a fitted model. How does it fit?",
        picture=Picture(
            "x",
            "y",
            f"The dots lie around one wide curve. The model {seen[case]}.",
            dots=(x, 30 + truth + noise),
            lines={"Model": (grid, fitted)},
        ),
        options={
            "It underfits (bias)": "A model underfits when it is too simple to follow the pattern.",
            "It fits about right": "A good fit follows the pattern, and ignores the noise.",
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
