"""The skills of lesson 11."""

from ..checker import Bank, Draw, Fields, listed

bank = Bank("11_uncertainty", "Uncertainty")
first = bank.first
errors = first.skill("wobble", "Find a standard error", "The standard error from one sample")
intervals = first.skill("intervals", "Read intervals and tests", "Intervals and tests")
ranges = first.skill(
    "ranges", "Give a range for a price", "Conformal intervals: measure the misses"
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


@ranges.template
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
            "includes that house's own luck.",
            "A confidence interval for a mean": "That is for the height of the true line at one "
            "size. Most single houses are outside it.",
            "A confidence interval for a slope": "That is for how steep the true line is. It is "
            "not a range of prices.",
        },
        right=case,
    )
