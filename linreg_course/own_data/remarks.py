"""Putting into words what was done to the table, and what can be read from the coefficients."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..diagnosis.result import Diagnosis
from ..ols import Fit
from .explaining import BLANK, Explanation
from .leaks import Leak
from .structure import Structure
from .terms import Term
from .words import Remark, counted, named, number

HIGH_VIF = 10
SMALL_CODES = [set(range(1, last + 1)) for last in range(3, 11)]
METHODS = {
    "HC3": "are robust (HC3): they allow for misses of uneven spread",
    "clustered": "are clustered: they allow for rows that belong together and miss alike",
    "Newey-West": "allow for misses that come in runs over time (Newey-West)",
    "clustered and Newey-West": "allow for groups (clustered) and for runs over time (Newey-West)",
}


def on_leaks(leaks: list[Leak], used: list[str]) -> Iterator[Remark]:
    for evidence in list(dict.fromkeys(leak.evidence for leak in leaks))[:3]:
        columns = [leak.column for leak in leaks if leak.evidence == evidence]
        if set(columns) <= set(used):
            advice = "If you would not know that before the target, it gives the target away, and "
            advice += "the score means nothing: leave it out (the option 'ignore')."
        else:
            advice = f"That gives the target away, so {named(columns)} is left out. If you really "
            advice += "would know it before the target, use it as an amount (the option 'keep')."
        yield Remark("summary", f"{evidence} {advice}", "09c", warning=True)


def on_rows(
    rows: pd.DataFrame, found: Structure, fit: Explanation, copies: int
) -> Iterator[Remark]:
    if numbered := [name for name in found.numbered if name in rows]:
        yield Remark(
            "data",
            f"The numbers in {named(numbered)} behave like labels, and were not used as amounts.",
            "06c",
        )
    plain = [t.name for t in fit.terms if t.name in rows and t.name not in found.time]
    if codes := [n for n in plain if set(rows[n][:5000].dropna()) in SMALL_CODES]:
        text = f"The numbers 1, 2, 3, … in {named(codes)} were used as amounts. If they are codes"
        yield Remark("data", f"{text}, make that column a label (the option 'categories').", "06c")
    if found.group:
        text = f"Rows that share a value of {named([found.group])} belong together. "
        text += "That group is held fixed: each is compared only with itself." * bool(fit.within)
        if between := [t.column for t in fit.terms if fit.within and t.name not in fit.within]:
            text += (
                f" Only {named(dict.fromkeys(between))} cannot be, as that never changes within a"
                " group. It compares groups, which may differ in other ways."
            )
        yield Remark("data", text.strip(), "13g")
    if found.outer:
        text = f"Those groups lie within {named([found.outer])}, and the intervals allow for that."
        yield Remark("data", text, "13g")
    if found.series:
        text = f"The rows follow one another in time{f' ({named(found.time)})' * bool(found.time)}."
        held = f" The coefficients hold {named(found.seasons)} fixed." * bool(found.seasons)
        yield Remark("data", text + held, "13h")
    elif found.times is not None and not found.time:
        text = (
            "Neighbouring rows miss alike. If they are in order of time, say so (the option"
            " 'ordered'), and the model will be tested on the future."
        )
        yield Remark("summary", text, "13h", warning=True)
    if copies:
        text = (
            f"{counted(copies, 'row')} repeat an earlier row. If they were entered twice by"
            " mistake, remove them."
        )
        yield Remark("data", text, "09")
    if (lost := len(rows) - fit.complete) > 0:
        text = (
            f"The coefficients use the {fit.complete:,} complete rows, and not the {lost:,} with a"
            " blank, because filling blanks would bias them. That is safe, unless values are"
            " missing because the target is high or low. The predictions use every row."
        )
        yield Remark("summary" if 4 * lost > len(rows) else "data", text, "09b")
    if blanky := [t.column for t in fit.terms if BLANK in (t.label, t.reference)]:
        text = (
            f"A blank counts as a label of its own in {named(dict.fromkeys(blanky))}, or too few"
            " rows would be left."
        )
        yield Remark("data", text, "09b")
    if len(fit.fit.residuals) < fit.complete:
        yield Remark(
            "data",
            f"To save memory, the coefficients use a random {len(fit.fit.residuals):,} rows.",
            "11",
        )


def comparison(term: Term, fit: Fit) -> tuple[str, str, float]:
    """What a coefficient is the price of: in a table, and in a sentence about so many units."""
    name = named([term.column])
    if term.reference is not None:
        label, reference = (
            named([term.label]) if term.label else "a rare label",
            named([term.reference]),
        )
        return f"against {reference}", f"Where {name} is {label}, not {reference}", 1
    column = fit.columns.index(term.name)
    x = fit._parts.centred[:, column] + fit._parts.means[column]
    if term.name.endswith(" (days)"):
        unit, days = ("year", 365.25) if np.ptp(x) > 700 else ("day", 1)
        return "per day", f"For each {unit} later in {name}", days
    if np.isin(x.round(9), [0, 1]).all():
        return "yes (1) against no (0)", f"Where {name} is yes (1), not no (0)", 1
    return "per unit", f"For each unit more of {name}", 1


def weight(table: pd.DataFrame) -> pd.Series:
    return (table["coefficient"] * table["standard deviation"]).abs()


def is_clear(table: pd.DataFrame) -> pd.Series:
    """Whether each interval leaves out 0. An effect that is mere rounding never counts."""
    apart = (table["95% low"] > 0) | (table["95% high"] < 0)
    return apart & (weight(table) > 1e-10 * weight(table).max())


def on_coefficients(
    table: pd.DataFrame, percentages: pd.DataFrame | None, found: Explanation, target: str
) -> Iterator[Remark]:
    terms, clear = {term.name: term for term in found.terms}, is_clear(table)
    sources = {name: term.column for name, term in terms.items()}
    if percentages is not None:
        clear = percentages["95% low"] * percentages["95% high"] > 0
    top = weight(table)[clear].sort_values(ascending=False, kind="stable").groupby(sources).head(1)
    others = ", with the other columns held fixed" * (len(found.fit.columns) > 1)
    for name in top.index[:3]:
        _, opening, units = comparison(terms[name], found.fit)
        change = _change(table.loc[name].iloc[:3] * units)
        if percentages is not None:
            *ends, step = percentages.loc[name]
            change = _change([100 * ((1 + end / 100) ** units - 1) for end in ends], "%")
            opening = opening.replace("each unit more", step, "%" in step)
        yield Remark("summary", f"{opening}, {named([target])} is {change}{others}.", "06")
    for name in (name for name in found.margins.wandering if sources.get(name) in found.clock):
        _, opening, units = comparison(terms[name], found.fit)
        if terms[name].reference is None:
            change = number(table.loc[name, "coefficient"] * units)
            text = f"{opening}, {named([target])} changed by {change} in these rows{others}."
            yield Remark("summary", text, "06")
    if not clear.any() and table["95% low"].notna().any():
        yield Remark("summary", "No column has a clear effect: every interval includes 0.", "11")
    if percentages is not None:
        text = (
            "Logarithms describe this table far better than a straight line does, so the effects"
            " are given as percentages. Trust those more than the amounts."
        )
        yield Remark("summary", text, "13")
    yield from _on_withheld(table, found)
    yield from _on_overlap(found, sources)
    text = (
        f"The intervals {METHODS[found.margins.method]}. One that includes 0 leaves the direction"
        " open: it does not show that the column makes no difference. Even for useless columns,"
        " one interval in twenty does not include 0."
    )
    if found.clusters is not None and found.clusters.max() < 12:
        text += f" They are wide because there are only {found.clusters.max() + 1} groups."
    yield Remark("coefficients", text, "11")
    text = (
        "A coefficient compares rows. Unless a column's values were given out at random, it does"
        " not say what changing them would cause. Even if they were, leave out any other column"
        " that this one can change."
    )
    yield Remark("summary", text, "13d")


def _change(ends: "pd.Series | list[float]", unit: str = "") -> str:
    size, low, high = ends
    low, high, direction = (low, high, "higher") if size > 0 else (-high, -low, "lower")
    return f"{number(abs(size))}{unit} {direction} (95% interval {number(low)} to {number(high)})"


def _on_withheld(table: pd.DataFrame, found: Explanation) -> Iterator[Remark]:
    withheld = table.index[table["95% low"].isna()]
    if found.crowded:
        lesson = "13f"
        why = (
            "there are too few rows for all the columns, so those closest to the target were"
            " picked, and picking makes them look too good. Leave some columns out"
        )
    elif found.margins.wandering:
        lesson = "13h"
        why = (
            "the values drift over time, as the misses do. Two drifting series often seem related"
            " when they are not, so the coefficient may be pure chance. Compare their changes from"
            " one time to the next instead"
        )
    else:
        lesson = "13g"
        why = "one group decides it, so its chance error cannot be measured"
    if len(withheld):
        text = f"No interval is given for {named(withheld, 5)}: {why}."
        yield Remark("summary", text, lesson, warning=True)


def _on_overlap(found: Explanation, sources: dict[str, str]) -> Iterator[Remark]:
    if repeats := [term.name for term in found.repeats]:
        text = (
            f"Other columns repeat {named(repeats)} exactly, so no rows could tell their effects"
            " apart. Those others now carry both."
        )
        yield Remark("coefficients", text, "08")
    fit, said = found.fit, set[str]()
    inverse = pd.DataFrame(fit._parts.root @ fit._parts.root.T, fit.columns, fit.columns)
    factors = pd.Series(np.diag(inverse), fit.columns)
    plain = [term.name for term in found.terms if term.reference is None]
    for name, factor in factors[plain].loc[lambda f: f > HIGH_VIF].nlargest(6).items():
        links = (inverse[name].abs() / np.sqrt(factors)).drop(name).sort_values(ascending=False)
        partners = [sources[n] for n in links.index[links > links.iloc[0] / 2] if n in sources]
        if not partners:
            text = f"{named([name])} changes little within a group, so its interval is wide."
            yield Remark("coefficients", text, "08")
        elif name not in said:
            text = (
                f"{named([name])} moves closely with {named(dict.fromkeys(partners), 3)} (VIF"
                f" {number(factor)}). The overlap makes its interval about {np.sqrt(factor):,.0f}"
                " times as wide. It stays in, since leaving either out would give its effect to"
                " the other."
            )
            yield Remark("coefficients", text, "08")
        said |= set(partners)


def on_checks(diagnosis: Diagnosis, in_logarithms: bool) -> Iterator[Remark]:
    """Only faults that the intervals do not already allow for."""
    if (finding := diagnosis["linearity"]).level == "problem" and not in_logarithms:
        fault = finding.verdict.removeprefix("Problem: ").capitalize()
        text = f"{fault}, so a coefficient may be only an average over rows that differ."
        yield Remark("summary", text, "13e" if "interact" in fault else "07b", warning=True)
    if (finding := diagnosis["influential rows"]).level == "problem" and not in_logarithms:
        fault = finding.verdict.removeprefix("Problem: ").capitalize()
        detail = "" if finding.size else f" {finding.explanation}"
        yield Remark("summary", f"{fault}.{detail} {finding.remedy}", "07e", warning=True)
