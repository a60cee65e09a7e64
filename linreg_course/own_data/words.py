"""What the report is made of: remarks, each tied to a lesson, and names and numbers as text."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import bidirectional

LESSONS = {  # the notebooks that a remark may link to, by number
    stem.partition("_")[0]: (stem, title)
    for stem, title in {
        "02_metrics": "Metrics",
        "06_multiple_regression": "Multiple regression",
        "06c_categories_and_scikit_learn": "Categories and scikit-learn",
        "07b_bends_and_logarithms": "Bends and logarithms",
        "07c_unequal_spread": "Unequal spread",
        "07e_which_problems_matter": "Which problems matter?",
        "08_multicollinearity": "Multicollinearity",
        "09_preparing_the_data": "Preparing the data",
        "09b_missing_values": "Missing values",
        "09c_leaks": "Leaks",
        "11_uncertainty": "Uncertainty",
        "11d_conformal_intervals": "Conformal intervals",
        "12b_cross_validation": "Cross-validation",
        "13_a_better_model": "A better model",
        "13d_what_a_coefficient_can_say": "What a coefficient can say",
        "13e_comparing_groups": "Comparing groups",
        "13f_tests_and_tables": "Tests and tables",
        "13g_rows_that_are_not_independent": "Rows that are not independent",
        "13h_rows_in_time": "Rows in time",
    }.items()
}


@dataclass(frozen=True)
class Remark:
    """One finding in plain text, with the number of the lesson that explains it."""

    section: str
    text: str
    lesson: str
    warning: bool = False


def clipped(text: object, width: int = 60) -> str:
    """One printable line, short enough for a sentence."""
    line = "".join(c if c.isprintable() else " " for c in str(text)[: width + 1])
    return line if len(line) <= width else line[: width - 1] + "…"


def named(names: Iterable[object], most: int = 8) -> str:
    """
    >>> named(["a", "b", "c"]), named("abcd", most=2)
    ("'a', 'b' and 'c'", "'a', 'b' and 2 more")
    """
    names = list(names)
    shown = [f"'{clipped(name)}'" for name in names[:most]]
    # A name that is written from right to left must not turn its neighbours round.
    shown = [f"\u2068{s}\u2069" if {"R", "AL"} & set(map(bidirectional, s)) else s for s in shown]
    shown += [f"{len(names) - most:,} more"] * (len(names) > most)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def number(value: float) -> str:
    """Three figures, since more would claim a precision that an estimate does not have.

    >>> number(163859.89), number(-0.012345), number(2.5e-9)
    ('164,000', '-0.0123', '2.5e-09')
    """
    rounded = float(f"{value:.3g}") + 0
    if not 1e-5 <= abs(rounded) < 1e15:
        return f"{rounded:g}"
    return f"{rounded:,.{max(0, 2 - math.floor(math.log10(abs(rounded))))}f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
