"""The skills and quick questions of lesson 11."""

import numpy as np

from .. import conformal_intervals, fit_ols, load_housing, split
from ..checker import RIGHT, Bank, Draw, Fields, listed
from ..housing.scoreboard import EIGHT_COLUMNS, logarithms

bank = Bank("11_uncertainty", "Uncertainty")
first = bank.first
second = bank.part("11b_when_the_formula_fails", "When the formula fails")
third = bank.part("11c_a_range_for_one_house", "A range for one house")
fourth = bank.part("11d_conformal_intervals", "Conformal intervals")
errors = first.skill("wobble", "Find a standard error", "The standard error from one sample")
intervals = first.skill("intervals", "Read intervals and tests", "Intervals and tests")
ranges = fourth.skill(
    "ranges", "Give a range for a price", "Conformal intervals: measure the misses"
)


def distributions() -> Fields:
    from scipy import stats  # slow to load, so only this question does

    return Fields(stats=stats)


def bootstrap_slopes() -> Fields:
    train, rng = split(load_housing(), by="id")[0], np.random.default_rng(12)
    area, price = train["sqft_living"].to_numpy(), train["price"].to_numpy()
    slopes = []
    for _ in range(1000):
        rows = rng.choice(len(train), len(train))
        dx = area[rows] - area[rows].mean()
        slopes.append(np.sum(dx * price[rows]) / np.sum(dx**2))
    return Fields(slopes=slopes)


def textbook_intervals() -> Fields:
    train, test = split(load_housing(), by="id")
    return Fields(textbook=fit_ols(train[EIGHT_COLUMNS], train["price"]).intervals(test), test=test)


def ratio_intervals() -> Fields:
    train, test = split(load_housing(), by="id")
    fitting, calibration = split(train, by="id", seed=1)
    known, new = (logarithms(fitting, rows, EIGHT_COLUMNS) for rows in (calibration, test))
    return Fields(one_ratio=conformal_intervals(calibration["price"], known, new))


first.quick(
    "which_sales_to_collect",
    "Quick question",
    ask="""In our invented market, you may choose 50 houses and see what they sell for. Which choice
    gives the smallest standard error for the slope?""",
    options={
        "25 very small ones and 25 very large ones": RIGHT,
        "50 houses that are close to the average size": "Then every deviation of x is small. What "
        "does that do to Sxx, and to the standard error?",
        "50 of the very largest houses": "Sxx measures how much the sizes differ from each other, "
        "and not how large they are.",
        "Any 50: only the number of rows matters": "The formula has Sxx in it. Does Sxx depend "
        "only on the number of rows?",
    },
    why="""Very different sizes make Sxx large, and so the SE is small. (In a real market you would
    want middle sizes too, to check that the line is straight.)""",
)

first.line(
    "multiplier_for_twelve",
    "The multiplier",
    distributions,
    ask="Find t* for a 90% interval, for a line fitted to 12 rows.",
    working="stats.t.ppf(0.95, df=12 - 2)",
    unit="standard errors",
    within=0.005,
    hints=[
        "With 90% in the middle, how much is in each tail? How much is below the upper end?",
        "The degrees of freedom are the rows minus the two parameters of the line.",
    ],
    why="5% is in each tail, so 95% is below t*. There are 12 − 2 = 10 degrees of freedom.",
    mistakes={
        "That leaves 10% in each tail, so it is for an 80% interval.": "stats.t.ppf(0.9, df=10)",
        "That is for a 95% interval. For 90%, each tail holds 5%.": "stats.t.ppf(0.975, df=10)",
        "The degrees of freedom are the rows minus the parameters.": "stats.t.ppf(0.95, df=12)",
        "A line has two parameters, and not one.": "stats.t.ppf(0.95, df=11)",
        "3 degrees of freedom were for five rows. Now there are 12.": "stats.t.ppf(0.95, df=3)",
    },
)

first.quick(
    "two_towns",
    "Quick question",
    ask="""In town A, a garage adds 2 thousand dollars (95% interval: 1 to 3). In town B, it adds 20
    thousand (95% interval: −5 to 45). What can we say?""",
    options={
        "A's effect is significant, but B's may be much larger": RIGHT,
        "B's effect is significant, because its estimate is larger": "Significance depends on the "
        "standard error too. Which interval includes zero?",
        "A garage adds value in town A, and adds nothing in town B": "B's interval includes zero, "
        "but it also includes 45. We do not know that the effect is zero.",
        "A's p-value is smaller, so A's effect is larger": "A p-value does not measure size. "
        "Compare the values that each interval allows.",
    },
    why="A's effect is small and well measured. B's is so badly measured that we know little.",
)

first.quick(
    "significant_by_chance",
    "Predict",
    ask="""Each of the 20 useless columns gets a t test. On average, how many of them will have a
    p-value below 0.05?""",
    working="20 * 0.05",
    unit="columns",
    why="When the true slope is zero, 5% of samples still give a p-value below 0.05.",
    mistakes={
        "Even a useless column gets a p-value below 0.05 in 5% of samples.": 0,
        "That is the chance for one column. There are 20 columns.": 0.05,
        "That is how many will be above 0.05.": 19,
        "The chance is 5%, and not 5 columns. What is 5% of 20?": 5,
    },
)

second.quick(
    "real_coverage",
    "Predict",
    ask="With real sales, how often will the usual 95% intervals include the true slope?",
    options={
        "Too seldom, even with large samples": RIGHT,
        "About 95 times in 100, with any sample": "That needs the assumptions to hold. Choose "
        "“Real sales” below, and count.",
        "Too seldom, until the samples are large": "More rows make the slopes vary less, but they "
        "also make the intervals narrower. Try 6,400 sales.",
        "More often than they promise": "That would mean that the intervals are too wide. Choose "
        "“Real sales”, and look at them.",
    },
    why="The formula uses a wrong assumption, and more rows do not make it right. Try it below.",
)

second.line(
    "upper_end_of_eighty",
    "A bootstrap interval",
    bootstrap_slopes,
    ask="Use `slopes` to find the upper end of an 80% interval.",
    working="np.quantile(slopes, 0.9)",
    unit="dollars a square foot",
    within=0.5,
    hints=[
        "Keep the middle 80% of the slopes. How much is left in each tail?",
        "Give `np.quantile` the share of the slopes that are below the upper end.",
    ],
    why="The middle 80% leaves 10% on each side. So 90% of the slopes are below the upper end.",
    mistakes={
        "That leaves 20% above it. Share the 20% between both tails.": "np.quantile(slopes, 0.8)",
        "That is the lower end.": "np.quantile(slopes, 0.1)",
        "That is the upper end of the 95% interval.": "np.quantile(slopes, 0.975)",
    },
)

second.quick(
    "no_replacement",
    "Predict",
    ask="We draw n of the n rows **without** replacement. What standard error will we get?",
    options={
        "Zero": RIGHT,
        "The same as before": "Without replacement, no row can come twice. So how many rows are "
        "left out?",
        "The one that the formula gave": "Think of five rows. If you draw five, and none comes "
        "twice, which rows do you have?",
        "A much larger one": "The rows come in another order. Does their order change the slope?",
    },
    why="Every resample has the same rows in another order, so every slope is the same.",
)

second.quick(
    "what_robust_changes",
    "Quick question",
    ask="We change from `line.summary()` to `line.summary(robust=True)`. What happens to the "
    "slope's row of the table?",
    options={
        "The coefficient stays, and t gets smaller": RIGHT,
        "The coefficient stays, and t gets larger": "t is the coefficient divided by its standard "
        "error, which has grown from 2.3 to 6.9.",
        "The coefficient changes, to ignore large houses": "HC3 uses the residuals of the same "
        "line. It does not fit a new one.",
        "Only the standard error changes": "t and the interval are calculated from the standard "
        "error, so they change with it.",
    },
    why="The line is the same. Its SE is three times as large, so t is one third of what it was.",
)

third.quick(
    "bands_with_more_rows",
    "Predict",
    ask="We go from 30 sales to 1,000. Which interval becomes **much** narrower?",
    options={
        "Only the confidence interval": RIGHT,
        "Only the prediction interval": "More rows make h smaller. Put h = 0 into both formulas, "
        "and see what is left.",
        "Both of them, by the same factor": "More rows make h smaller. But one formula has 1 + h.",
        "Neither, because s stays the same": "s does stay about the same. What happens to h, "
        "which has 1/n in it?",
    },
    why="More sales tell us where the line is. They do not remove the error of the next house.",
)

third.line(
    "share_below_zero",
    "Ranges that start below zero",
    textbook_intervals,
    ask="What share of the intervals in `textbook` start below zero?",
    working='(textbook["low"] < 0).mean()',
    unit="a share, from 0 to 1",
    within=0.005,
    hints=[
        'First make a mask from the column `textbook["low"]`.',
        "Put round brackets around the mask, and then add `.mean()`.",
    ],
    why="A quarter of the ranges include impossible prices. Their margins are too wide.",
    mistakes={
        "That is how many there are. Use `.mean()` to get a share.": '(textbook["low"] < 0).sum()',
        "That is the share that start above zero.": '(textbook["low"] > 0).mean()',
        "That is a percentage. Give a share, from 0 to 1.": '100 * (textbook["low"] < 0).mean()',
        "That is the mean of the negative ends. Take the mean of the mask itself.": (
            'textbook["low"][textbook["low"] < 0].mean()'
        ),
    },
)

third.quick(
    "who_is_missed",
    "Predict",
    ask="Remember the cone from lesson 07. Which houses will have the **lowest** coverage?",
    options={
        "The largest houses": RIGHT,
        "The smallest houses": "Their ranges often start below zero. Does that make the ranges too "
        "narrow, or too wide?",
        "The houses of average size": "Their intervals are the narrowest, but only by very little. "
        "Where are the errors largest?",
        "All sizes will be equal": "The formula uses one s for every house. Do all sizes have "
        "errors of the same spread?",
    },
    why="One s is used for all houses, but the largest houses have much larger errors.",
)

fourth.quick(
    "margin_from_nine",
    "Quick question",
    ask="""The nine misses are 5, 10, 15, 20, 30, 40, 55, 70 and 120. What is q for a **72%**
    interval?""",
    working="[5, 10, 15, 20, 30, 40, 55, 70, 120][int(np.ceil(0.72 * (9 + 1))) - 1]",
    unit="thousands of dollars",
    why="0.72 × 10 = 7.2, which rounds up to k = 8. The 8th smallest miss is 70.",
    mistakes={
        "That is the 7th miss. Use n + 1, and always round up.": 55,
        "That is k, the position. Which miss is at that position?": 8,
        "Round that up to get k. Then find the miss at that position.": 7.2,
        "That is q for 90%. A lower level needs a smaller margin.": 120,
    },
)

fourth.line(
    "typical_width",
    "The width of a range",
    ratio_intervals,
    ask="Find the median width of the intervals in `one_ratio`.",
    working='(one_ratio["high"] - one_ratio["low"]).median()',
    unit="dollars",
    within=1,
    hints=[
        "The width of an interval is its `high` end minus its `low` end.",
        "Put round brackets around the subtraction, and then add `.median()`.",
    ],
    why="The typical range is about \\$390,000 wide, with nearly the coverage that we asked for.",
    mistakes={
        "That is the mean. Use `.median()`.": '(one_ratio["high"] - one_ratio["low"]).mean()',
        "Subtract `low` from `high`.": '(one_ratio["low"] - one_ratio["high"]).median()',
        "That is only the part above the prediction. Measure from `low` to `high`.": (
            '(one_ratio["high"] - one_ratio["predicted"]).median()'
        ),
    },
)

fourth.quick(
    "one_margin_for_all",
    "Predict",
    ask="""At the 90% level, the textbook interval covers 95% of all houses, and 59% of the largest.
    What will “one margin” cover?""",
    options={
        "About 90% of all, and few of the largest": RIGHT,
        "About 90% of all, and 90% of the largest": "The guarantee is an average over all houses. "
        "Can one margin in dollars be right for every size?",
        "Far below 90% of all, and few of the largest": "The guarantee works with any score, even "
        "a badly chosen one. So what must the overall coverage be?",
    },
    why="The guarantee holds with any score. But one margin is too narrow for large houses.",
)

fourth.quick(
    "where_the_promise_holds",
    "Quick question",
    ask="In which case does the 90% guarantee **still hold**?",
    options={
        "We use a much worse model, and calibrate it again": RIGHT,
        "We keep the same q, and price houses five years later": "The argument needs a new house "
        "to be like the calibration houses. Prices change over five years.",
        "We calibrate on the rows that the model was fitted on": "A model misses its own rows by "
        "less than it misses new ones. So q would be too small.",
        "We count only the houses that are beside the water": "The guarantee is an average. We did "
        "not calibrate that group separately.",
    },
    why="A worse model has larger misses, so its ranges are wider. They still cover 90%.",
)


@errors.template
def se_from_sums(draw: Draw) -> Fields:
    n, s, root = draw.whole(5, 12), draw.whole(6, 40, 2), draw.pick([2, 4, 5, 10])
    return Fields(
        ask=f"""A line is fitted to {n} rows. The squared residuals add up to {s * s * (n - 2):,}.
        The squared deviations of x add up to {root**2}. What is the standard error of the slope, to
        one decimal place?""",
        working=f"({s * s * (n - 2)} / ({n} - 2) / {root**2}) ** 0.5",
        unit="the unit of the slope",
        within=0.06,
        why="""Divide the sum of the squared residuals by n − 2. Divide that by the sum of the
        squared deviations of x. Then take the square root.""",
        mistakes={
            "Divide by n − 2, since the line has two parameters.": s / root * (1 - 2 / n) ** 0.5,
            "That is the variance of the slope. Take its square root.": (s / root) ** 2,
            "That is s, the spread of the errors. The spread of x matters too.": s,
        },
    )


@errors.template
def rows_needed(draw: Draw) -> Fields:
    rows, times, wanted = draw.whole(50, 400, 25), draw.whole(2, 5), draw.whole(3, 9)
    return Fields(
        ask=f"""With {rows} sales, a slope has a standard error of {wanted * times}. About how many
        sales of the same kind would we need, in total, for a standard error of {wanted}?""",
        working=f"{rows} * ({wanted * times} / {wanted}) ** 2",
        unit="sales",
        within=10,
        why="To divide a standard error by k, you need k² times as many rows.",
        mistakes={
            "The standard error falls only with the square root of the rows.": rows * times,
            "A smaller standard error needs more rows, not fewer.": rows / times**2,
        },
    )


@intervals.template
def interval_end(draw: Draw) -> Fields:
    m, error, t = draw.whole(150, 320, 5), draw.whole(10, 60, 5), draw.pick([2.1, 2.2, 2.3])
    return Fields(
        ask=f"""A slope is {m}, with a standard error of {error}. For this sample, the 95%
        multiplier is {t}. What is the **lower** end of the 95% confidence interval?""",
        working=f"{m} - {t} * {error}",
        unit="the unit of the slope",
        within=0.5,
        why="The interval is the estimate, plus or minus the multiplier times the standard error.",
        mistakes={
            "That is only one standard error below. Use the multiplier.": m - error,
            "That is the upper end.": m + t * error,
            "That is the margin. Subtract it from the slope.": t * error,
        },
    )


@intervals.template
def read_interval(draw: Draw) -> Fields:
    case, (near, far) = draw.whole(0, 2), sorted(draw.wholes(2, 5, 95, 5))
    ends = [(near, far), (-far, -near), (-near, far)][case]
    return Fields(
        ask=f"""The ends of a 95% confidence interval for a slope are {listed(*ends)}. What do these
        data support?""",
        options={
            "The true slope is positive": "That needs the whole interval to be above zero.",
            "The true slope is negative": "That needs the whole interval to be below zero.",
            "Its sign is still unknown": "The sign is unknown when the interval includes zero. "
            "Then the p-value is above 0.05.",
            "The true slope is zero": "An interval never shows that. Even one that includes zero "
            "allows many other values.",
        },
        right=case,
        why="""The data support a sign only if the whole interval is on that side of zero. An
        interval that includes zero allows both signs.""",
    )


@ranges.template
def conformal_rank(draw: Draw) -> Fields:
    n, level = draw.whole(40, 400, 20), draw.pick([80, 90, 95])
    return Fields(
        ask=f"""We have {n} calibration rows, and sort their misses from small to large. For a
        conformal interval that covers {level}%, the margin is the k-th smallest miss. What is
        k?""",
        working=f"np.ceil({level} * ({n} + 1) / 100)",
        unit="a position, counting from 1",
        why=f"Multiply n + 1 by {level / 100}, and round up. The + 1 counts the new house.",
        mistakes={
            "Use n + 1, to count the new house, and then round up.": level * n / 100,
            "That counts the misses above the margin. Count from the small end.": (
                n - level * n / 100
            ),
        },
    )


@ranges.taught_in(third, "The average house, or this house?")
def which_interval(draw: Draw) -> Fields:
    case, area = draw.whole(0, 2), draw.whole(1200, 3000, 100)
    wish = [
        f"An owner wants a range for the price of her own house of {area:,} square feet.",
        f"A town wants a range for the average price of all houses of {area:,} square feet.",
        "A bank wants a range for how much the price rises with each square foot, on average.",
    ][case]
    return Fields(
        ask=f"{wish} Which interval answers that?",
        options={
            "A prediction interval for a sale": "That is for one house. It is wide, because it "
            "includes that house's own error.",
            "A confidence interval for a mean": "That is for the height of the true line at one "
            "size. Most single houses are outside it.",
            "A confidence interval for a slope": "That is for how steep the true line is. It is "
            "not a range of prices.",
        },
        right=case,
    )
