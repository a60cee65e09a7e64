"""The skills and quick questions of lesson 10."""

from functools import cache

import linreg_course as lc

from ..checker import RIGHT, Bank, Draw, Fields, listed, usd

bank = Bank("10_housing_pipeline", "The housing pipeline")
first = bank.first
second = bank.part("10b_checking_the_model", "Checking and reading the model")
third = bank.part("10c_a_pipeline_for_any_table", "A pipeline for any table")
fourth = bank.part("10d_pricing_a_house", "Pricing a house")
scoring = first.skill("scoring", "Score a model honestly", "Step 7. Evaluate against the baselines")
reading = second.skill("reading", "Read scaled coefficients", "Step 10. Read the coefficients")
piping = third.skill("piping", "Follow a row through a pipeline", "The whole pipeline")


def capped_fit() -> Fields:
    train, test = lc.split(lc.load_housing(), by="id")
    ceiling = lc.tukey_fences(train["price"])[1]
    steps = lc.housing_pipeline()[:-1]  # the lesson ranks the zip codes by their true prices
    fit = lc.fit_ols(steps.fit_transform(train, train["price"]), train["price"].clip(upper=ceiling))
    guess = fit.predict(steps.transform(test))
    capped_test = test["price"].clip(upper=ceiling)
    return Fields(lc=lc, y_test=test["price"], capped_test=capped_test, capped_guess=guess)


@cache
def true_fit() -> Fields:
    train, test = lc.split(lc.load_housing(), by="id")
    guess = lc.housing_pipeline().fit(train, train["price"]).predict(test)
    return Fields(y_test=test["price"], guess=guess, residuals=test["price"] - guess)


def penguin_fit() -> Fields:
    # scikit-learn is slow to load, so only the question that needs it does.
    from sklearn.compose import make_column_transformer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    birds, new_birds = lc.split(lc.load_penguins().dropna(subset="body_mass_g"))
    prepare = make_column_transformer(
        (StandardScaler(), ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["species", "sex"]),
    )
    model = make_pipeline(prepare, LinearRegression()).fit(birds, birds["body_mass_g"])
    return Fields(lc=lc, birds=birds, new_birds=new_birds, bird_model=model)


first.quick(
    "remembered_median",
    "Predict",
    ask="We now call `tiny.transform(new_rows)`. Which number will it put in the blank?",
    working="1400",
    unit="square feet",
    why="`transform` learns nothing from the new rows. It uses the median from `fit`.",
    mistakes={
        "That is the median of the new rows. Which rows did the imputer learn from?": 6000,
        "That uses all five areas. Only `fit` learns, and it saw three.": 3000,
        "That is the mean. We asked for the median.": 1800,
    },
)

first.quick(
    "what_is_wrong",
    "Quick question",
    ask="Look again at the line that calculated 0.84. Why should your friend not trust that score?",
    options={
        "It compares with prices that we changed.": RIGHT,
        "The scaler learned from the test rows.": "Look at step 3. The test rows went only through "
        "`transform`, which learns nothing.",
        "The test houses were also used in training.": "We split by `id`, so no test house is in "
        "training. What did we give to `lc.r2`?",
    },
    why="`capped_test` is not what the buyers paid. The largest misses have been hidden.",
)

first.line(
    "true_r2",
    "The honest score",
    capped_fit,
    ask="Find the R² of `capped_guess` against the true test prices.",
    working="lc.r2(y_test, capped_guess)",
    within=0.0006,
    unit="an R², which is at most 1",
    hints=["The true test prices are `y_test`.", "`lc.r2` takes the actual prices first."],
    why="The predictions are the same as before. We only compare them with other prices.",
    mistakes={
        "That still uses the capped prices. Use `y_test`.": "lc.r2(capped_test, capped_guess)",
        "The order matters. Give `lc.r2` the actual prices first.": "lc.r2(capped_guess, y_test)",
    },
)

first.quick(
    "fair_comparison",
    "Quick question",
    ask="""A colleague fits the logarithm of the price. He reports an R² of 0.85, calculated on the
    logarithms of the test prices. Is his model better than ours, which has 0.77?""",
    options={
        "We cannot tell until he scores it in dollars.": RIGHT,
        "Yes, because R² has no unit, so we can compare.": "The capped R² had no unit either. Is "
        "his target the same as ours?",
        "No, because he changed the target.": "It is fine to change the target in "
        "training. What must he do before he scores the model?",
    },
    why="He must use `np.exp` on his predictions, and compare them with the same true prices.",
)

second.line(
    "below_zero",
    "Prices below zero",
    true_fit,
    ask="How many test houses have a predicted price below zero?",
    working="(guess < 0).sum()",
    unit="houses",
    hints=["Make a mask from `guess`.", "Put the mask in round brackets, and add `.sum()`."],
    why="No house has a negative price, but nothing stops a sum of terms from going below zero.",
    mistakes={
        "That counts negative residuals. Count negative predictions.": "(y_test < guess).sum()",
        "That counts the predictions above zero. Use `<`.": "(guess > 0).sum()",
    },
)

second.quick(
    "still_trusted",
    "Quick question",
    ask="Three assumptions have failed. Which of these can we still trust?",
    options={
        "The MAE on the test sales": RIGHT,
        "The standard errors": "The usual formula assumes that the variance is constant, and "
        "that check failed.",
        "One range of error for all houses": "Look at the residuals. Would one range suit both a "
        "cheap house and an expensive one?",
    },
    why="We measured it directly, by comparing our predictions with real prices.",
)

second.quick(
    "short_waterfront_bar",
    "Quick question",
    ask="""For one unit, `waterfront` has the largest number in this table. Why is its bar only the
    eighth in the chart?""",
    options={
        "Very few houses are on the water.": RIGHT,
        "Its coefficient is uncertain.": "The chart does not use standard errors. Compare "
        "the table's two columns: how large is this column's standard deviation?",
        "The zip groups take most of its credit.": "Both numbers come from the same model, with "
        "the same zip groups. Only the unit is different.",
    },
    why="The column is nearly always 0, so one standard deviation is only 0.09 of a unit.",
)

second.quick(
    "errors_from_zero",
    "Quick question",
    ask="""Column A has a coefficient of 90,000, with a standard error of 60,000. Column B has
    6,000, with a standard error of 1,500. One of them is significant. How many standard errors is
    **that one** from zero?""",
    working="6000 / 1500",
    unit="standard errors",
    why="B is small, but clearly not zero. A is large, but only 1.5 standard errors from zero.",
    mistakes={
        "That is column A. Is it more than two standard errors from zero?": 1.5,
        "Divide the coefficient by its standard error, and not the other way.": 0.25,
    },
)

third.quick(
    "encoded_shape",
    "Predict",
    ask="""We now transform two new houses, with roofs of `wood` and `glass`. How many **columns**
    will the result have?""",
    working="3",
    unit="columns",
    why="It always makes one column for each category that it saw in `fit`.",
    mistakes={
        "`get_dummies` would make two. The encoder remembers the training categories.": 2,
        "A new category gets no new column. The model would have no coefficient for it.": 4,
    },
)

third.quick(
    "which_list",
    "Quick question",
    ask="`zipcode` holds values such as 98103. What happens if we put it in the list `numbers`?",
    options={
        "It gets one slope, with no warning.": RIGHT,
        "It gets dummy columns, as it should.": "Only the columns in `labels` go to the encoder. "
        "Can scikit-learn know that these numbers are names?",
        "It causes an error in `fit`.": "The values are numbers, so they can be filled "
        "and scaled. Nothing looks wrong to scikit-learn.",
    },
    why="The model would treat a name as an amount. You must put it in `labels` yourself.",
)

third.line(
    "bird_miss",
    "A score for the penguins",
    penguin_fit,
    ask="Use `bird_model` to predict the mass of `new_birds`. What is its MAE?",
    working='lc.mae(new_birds["body_mass_g"], bird_model.predict(new_birds))',
    unit="grams",
    within=0.6,
    hints=[
        "The predictions are `bird_model.predict(new_birds)`.",
        'Give `lc.mae` the true masses, `new_birds["body_mass_g"]`, and those predictions.',
    ],
    why="That is well under half of the baseline's miss, and we wrote no new steps.",
    mistakes={
        "That is the miss on the training birds. Use `new_birds`.": (
            'lc.mae(birds["body_mass_g"], bird_model.predict(birds))'
        ),
        "That is the RMSE. Use `lc.mae`.": (
            'lc.rmse(new_birds["body_mass_g"], bird_model.predict(new_birds))'
        ),
    },
)

third.quick(
    "leak_in_a_pipeline",
    "Quick question",
    ask="We fit a pipeline on the training rows only. Which of these would still be a leak?",
    options={
        "Choosing its columns by using all the prices": RIGHT,
        "Giving `predict` a table that still holds the prices": "The `ColumnTransformer` leaves "
        "out every column that is not in its lists.",
        "Letting its imputer fill the test rows": "It fills them with the training "
        "median, and learns nothing from them.",
    },
    why="A pipeline protects only the steps that are inside it. That choice was made outside.",
)

fourth.quick(
    "negative_term",
    "Quick question",
    ask="""`view` has a positive coefficient. Your friend's house has a `view` of 0, the lowest
    value. What is her term for `view`?""",
    options={
        "Negative": RIGHT,
        "Zero": "The coefficient multiplies her *scaled* value. Is 0 above or below the mean view?",
        "Positive": "The coefficient is positive. But what is the sign of her scaled value?",
    },
    why="Her view is below the average, so its scaled value is negative. Each term compares her "
    "house with the average house.",
)

fourth.quick(
    "waterfront_for_a_small_house",
    "Predict",
    ask="""You switch on "Waterfront". Then you make the house very small, and move it to Auburn, a
    cheap place. What happens to the waterfront's bar?""",
    options={
        "It stays the same.": RIGHT,
        "It gets much shorter.": "That would be realistic. But does the waterfront's term use the "
        "area or the place?",
        "It gets longer.": "It becomes a larger share of the price. But does its size in dollars "
        "depend on the other columns?",
    },
    why="Each term uses only its own column. Try it below.",
)

fourth.line(
    "mean_share",
    "The miss as a share of the price",
    true_fit,
    ask="Divide the size of each residual by the true price. What is the mean of those shares?",
    working="(np.abs(residuals) / y_test).mean()",
    unit="a share, from 0 to 1",
    within=0.005,
    hints=[
        "`np.abs(residuals)` removes the signs.",
        "Divide by `y_test` first, then take the mean.",
    ],
    why="On average we miss by about a fifth of the price.",
    mistakes={
        "The positive and negative residuals cancel. Remove the signs first.": (
            "(residuals / y_test).mean()"
        ),
        "You divided one mean by another. Divide each miss by its own price first.": (
            "np.abs(residuals).mean() / y_test.mean()"
        ),
        "That is the percentage. Give the share, without multiplying by 100.": (
            "100 * (np.abs(residuals) / y_test).mean()"
        ),
    },
)

fourth.quick(
    "worst_fifth",
    "Predict",
    ask="Which band will have the largest misses, as a **share of the price**?",
    options={
        "The cheapest fifth": RIGHT,
        "The most expensive fifth": "It has the largest misses in dollars. But we divide those by "
        "very large prices.",
        "All will be about equal": "That needs misses that shrink in step with the price. Think of "
        "the cheap houses that we priced below zero.",
    },
    why="A miss of 70,000 dollars is small for an expensive house, and huge for a cheap one.",
)


@piping.template
def through_the_steps(draw: Draw) -> Fields:
    mean, spread = draw.whole(2000, 2400, 100), draw.pick([400, 500, 800])
    median, b0, b = draw.whole(1600, 1900, 100), draw.whole(450, 600, 10), draw.whole(80, 240, 40)
    return Fields(
        ask=f"""A pipeline has one input, the area. It fills a blank with the median, {median:,}.
        Then it scales, with a mean of {mean:,} and a standard deviation of {spread}. Its regression
        has an intercept of {b0} and a coefficient of {b}, in thousands of dollars.

        What does it predict for a house whose area is blank?""",
        working=f"{b0} + {b} * ({median} - {mean}) / {spread}",
        unit="thousands of dollars",
        within=0.6,
        why="Fill, then scale, then predict. Each step uses what it learned in training.",
        mistakes={
            "That is for a house of the mean area. The blank gets the median.": b0,
            "Scale the area before you multiply by the coefficient.": b0 + b * median,
            "Subtract the mean before you divide.": b0 + b * median / spread,
        },
    )


@piping.template
def which_verb(draw: Draw) -> Fields:
    case = draw.whole(0, 2)
    step = draw.pick(["`StandardScaler`", "`SimpleImputer`"])
    job = [
        f"A new {step} must learn from the training rows, and return them prepared.",
        f"A fitted {step} must prepare the test rows.",
        "A fitted `Pipeline` that ends in a regression must price the test rows.",
    ][case]
    return Fields(
        ask=f"{job} Which method do we call?",
        options={
            "`fit_transform`": "`fit_transform` learns from rows, and then changes them. It is "
            "only for training rows.",
            "`transform`": "`transform` changes rows, using what was learned before.",
            "`predict`": "`predict` gives prices. Only a model, or a pipeline that ends in one, "
            "has it.",
        },
        right=case,
    )


@scoring.template
def honest_miss(draw: Draw) -> Fields:
    cap, low, high = draw.whole(1000, 1200, 100), draw.whole(400, 700, 20), draw.whole(15, 30) * 100
    a, b = low + draw.whole(20, 100, 20), cap - draw.whole(40, 200, 20)
    return Fields(
        ask=f"""All prices are in thousands of dollars. A model was trained on prices capped at
        {cap}. It predicts {listed(a, b)} for two test houses, which sold for {listed(low, high)}.
        What test MAE should we report?""",
        working=f"(({a} - {low}) + ({high} - {b})) / 2",
        unit="thousands of dollars",
        why="Whatever you did to the training prices, score against the real ones.",
        mistakes={
            "You capped a test price. Use what the buyer really paid.": (a - low + cap - b) / 2,
            "You left out the expensive house. It counts too.": a - low,
            "That is the total. Divide by the number of houses.": a - low + high - b,
        },
    )


@scoring.template
def against_the_baseline(draw: Draw) -> Fields:
    baseline, share = draw.pick([200, 300, 400]), draw.whole(10, 70)
    test = baseline * (100 - share) // 100
    train = test - draw.whole(15, 45, 5)
    return Fields(
        ask=f"""A model has an MAE of {train} on the training rows, and {test} on the test rows. The
        baseline has an MAE of {baseline} on the test rows. For new houses, by what percentage does
        the model reduce the baseline's error?""",
        working=f"100 * ({baseline} - {test}) / {baseline}",
        unit="percent",
        within=0.6,
        why="Compare both on the same test rows. Divide the gain by the baseline's error.",
        mistakes={
            "The training error is usually too low. Use the test error.": 100
            - 100 * train / baseline,
            "That is the percentage that is left. How much was removed?": 100 - share,
            "That is a share. Multiply it by 100 for a percentage.": share / 100,
        },
    )


@reading.template
def in_everyday_units(draw: Draw) -> Fields:
    yearly, spread, gap = -draw.whole(500, 3000, 100), draw.whole(20, 30, 5), draw.whole(5, 40, 5)
    return Fields(
        ask=f"""In a model with standardised columns, the coefficient of age is
        {usd(yearly * spread)}. The standard deviation of age is {spread} years. House B is {gap}
        years older than house A, and the same in all else. What is B's predicted price minus
        A's?""",
        working=f"{yearly * spread} / {spread} * {gap}",
        unit="dollars",
        why="Divide by the standard deviation to get dollars for one year. Then multiply.",
        mistakes={
            "The coefficient is for one standard deviation, not one year.": yearly * spread * gap,
            "That is for one year. The houses differ by more.": yearly,
            "The coefficient is negative, so the older house is cheaper.": -yearly * gap,
        },
    )


@reading.template
def size_and_luck(draw: Draw) -> Fields:
    case, large, small = draw.whole(0, 3), draw.whole(60, 120, 6), draw.whole(12, 24, 6)
    lot = large // 6 if case in (0, 1) else large + draw.whole(1, 20)
    age = small // 6 if case in (0, 2) else small + draw.whole(1, 9)
    return Fields(
        ask=f"""The columns are standardised. The coefficient of `lot` is {large}, with a standard
        error of {lot}. The coefficient of `age` is {small}, with a standard error of {age}. Which
        of them are significant: too far from zero for luck to explain?""",
        options={
            "Both of them": "That needs both to be over about two standard errors from zero.",
            "Only `lot`": "Size alone does not decide. Divide each coefficient by its standard "
            "error: is `lot` the only one above 2?",
            "Only `age`": "Divide each coefficient by its standard error: is `age` the only one "
            "above 2?",
            "Neither one": "That needs both to be within about two standard errors of zero.",
        },
        right=case,
        why="A coefficient is significant when it is over about two standard errors from zero.",
    )
