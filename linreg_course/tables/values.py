"""Turn columns of text into numbers and dates, without guessing between two meanings."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

MISSING = r"(?i)|n/?a|n\.a\.|nan|nat|null|<na>|\\N|#(?:n/a|div/0!|value!|ref!|num!|name\?|null!)"
NO_NUMBER = MISSING + r"|none|missing|[-–—.?]+"  # in a column of text these may be categories
UNIT = r"(?:US|[RAC])?\$|[£€¥₹₩₽₺₪%]|USD|EUR|GBP|CHF|kr\.?|zł"
TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?)?"
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
YEAR_LAST = r"^(?!\d\.\d+\.\d\d$)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)"
DATE = (
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|{YEAR_LAST}|\d\d?[ -]{MONTH}[ -]\d\d(?:\d\d)?"
    rf"|{MONTH} (?:\d\d?,? )?\d{{4}}){TIME}"
)
EITHER = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # 1,234 is a little over one, or over a thousand
NUMBER = {
    point: rf"(?a)[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:(?:[{group} ']\d\d)*[{group} ']\d{{3}})+)"
    rf"(?:[{point}]\d*)?|[{point}]\d+|[Ii]nf)(?:[eE][+-]?\d+)?"
    for point, group in (".,", ",.")
}
ANY_NUMBER = NUMBER["."] + "|" + NUMBER[","].removeprefix("(?a)")
CODE = r"0\d+|\d{16,}"  # as a number it would lose its first or its last digits
Place = Callable[[int], str]  # from a row's label to "line 7" or "row 7", as an editor shows it


def bare(cells: pd.Series) -> pd.Series:
    """Numbers without their currency or per cent signs, and with (5) or 5- written as -5."""
    cells = cells.str.replace(rf"^([-+−(]?)(?:{UNIT}) ?| ?(?:{UNIT})(?=\)?$)", r"\1", regex=True)
    cells = cells.str.replace(r"^\((.+)\)$|^[−–](.+)|^(.+)-$", r"-\1\2\3", regex=True)
    return cells.str.replace("’", "'")


def is_value(cells: pd.Series) -> pd.Series:
    """Which cells look like a number or a date."""
    return bare(cells).str.fullmatch(ANY_NUMBER) | cells.str.fullmatch(DATE)


def blanks_note(spellings: Iterable[str]) -> str:
    return f"read {', '.join(map(repr, sorted(set(spellings))))} as blank"


@dataclass
class Column:
    """A column of text. Each spelling is judged once, under the label of its first row."""

    name: str
    cells: pd.Series
    place: Place
    notes: list[str]

    def __post_init__(self) -> None:
        self.raw = self.cells.dropna().drop_duplicates()
        self.words = self.raw.str.strip()
        self.kind = "text"
        self.signs: set[str] = set()  # what the column shows: ".", ",", "day" or "month"

    def refuse(self, flagged: pd.Series, reason: str) -> None:
        if flagged.any():
            row = flagged.idxmax()
            where = f"Column {self.name!r} has {self.words[row][:60]!r} in {self.place(row)}"
            raise ValueError(f"{where}, {reason}")

    def note(self, sentence: str) -> None:
        self.notes.append(f"Column {self.name!r}: {sentence}.")

    def has_comma(self) -> bool:
        return self.kind == "numbers" and self.values.str.contains(",", regex=False).any()

    def examine(self) -> None:
        """Decide between numbers, dates and text, and look for signs of how they are written."""
        filled = self.words[~self.words.str.fullmatch(NO_NUMBER)].str.replace(
            "[\xa0\u202f\u2009]", " ", regex=True
        )
        digits = bare(filled[filled.str.contains(rf"^\W*(?:{UNIT})?\W*(?:\d|[Ii]nf)")])
        numbers = digits[digits.str.fullmatch(ANY_NUMBER)]
        bands = len(filled) > 1 and filled.str.endswith("-").all()  # ages 50-, 55-: not negative
        if (codes := filled[numbers.index].str.fullmatch(CODE) | bands).any():
            self.note(f"kept as text, because {filled[codes.idxmax()]!r} looks like a code")
        elif self.is_mostly("numbers", numbers, filled):
            clear = numbers[~numbers.str.fullmatch(EITHER)]
            only = {".": ~clear.str.fullmatch(NUMBER[","]), ",": ~clear.str.fullmatch(NUMBER["."])}
            self.signs = {mark for mark in only if only[mark].any()}
            if len(self.signs) == 2:
                self.refuse(min(only.values(), key=sum), MIXED.format("decimal mark"))
        elif self.is_mostly("dates", filled[filled.str.fullmatch(DATE)], filled):
            parts = self.values.str.extract(YEAR_LAST)[[0, 2]].astype(float)
            only = {"day": parts[0] > 12, "month": parts[2] > 12}
            self.signs = {first for first in only if only[first].any()}
            if len(self.signs) == 2:
                self.refuse(min(only.values(), key=sum), MIXED.format("order of day and month"))

    def is_mostly(self, kind: str, values: pd.Series, filled: pd.Series) -> bool:
        """Whether all the cells are of this kind. A stray word among them is an error."""
        others = filled.drop(values.index)
        if others.empty and len(self.words):
            self.kind, self.values = kind, values
        elif len(values):
            good, bad = (self.cells.isin(self.raw[part.index]).sum() for part in (values, others))
            stray = bad <= 2 or bad <= good / 200 or (len(others) <= 3 and bad <= good / 20)
            labels = others.str.fullmatch(r"\d+[A-F+]").all()  # family 136A, or 3+ children
            if good >= bad and stray and not labels:
                self.refuse(others.notna(), STRAY.format(kind=kind, name=self.name))
            if good >= bad / 4:
                where = f"{others.iloc[0][:60]!r} in {self.place(others.index[0])}"
                self.note(f"kept as text, as it mixes {kind} with other entries, such as {where}")
        return self.kind == kind

    def convert(self, decimal: str | None, first: str | None) -> pd.Series:
        """The finished column. The arguments settle what its own cells leave open."""
        if self.kind == "numbers":
            values = self.numbers(min(self.signs, default=decimal))
        elif self.kind == "dates":
            values = self.dates(min(self.signs, default=first))
        else:
            values = self.words[~self.words.str.fullmatch(MISSING)]
            if (self.words == "NA").any() and values.str.fullmatch("[A-Z]{2,5}").all():
                self.note("'NA' was kept as a category, because the other entries are such codes")
                values = self.words[self.words.index.isin(values.index) | (self.words == "NA")]
        if len(blanks := self.words[self.words != ""].drop(values.index, errors="ignore")):
            self.note(blanks_note(blanks))
        return (
            self.cells.map(values.set_axis(self.raw[values.index]))
            if len(values)
            else (pd.Series(float("nan"), self.cells.index))
        )

    def numbers(self, decimal: str | None) -> pd.Series:
        written = self.words[self.values.index]
        units = written[written != self.values].str.extract(f"({UNIT})")[0].dropna()
        if len(units):
            self.refuse(units != units.iloc[0], MIXED.format("unit"))
            self.note(f"dropped the sign {units.iloc[0]!r} and kept the numbers as written")
            decimal = decimal or ("." if units.iloc[0] in ("$", "£") else None)
        if decimal is None:
            self.refuse(self.values.str.fullmatch(EITHER), WHICH_MARK)
        group = ".' " if decimal == "," else ",' "
        plain = self.values.str.translate(str.maketrans(decimal or ".", ".", group))
        values = plain.astype("int64" if plain.str.fullmatch(r"[+-]?\d{1,18}").all() else float)
        if (changed := plain != written.str.replace(UNIT, "", regex=True).str.strip()).any():
            self.note(
                f"read {written[changed.idxmax()]!r} as {values[changed.idxmax()]}, and so on"
            )
        return values

    def dates(self, first: str | None) -> pd.Series:
        if first is None:
            parts = self.values.str.extract(YEAR_LAST).dropna()
            differ = parts[0].astype(int) != parts[2].astype(int)
            self.refuse(differ & (parts[1] != "."), WHICH_ORDER)
            first = "day"  # those who write 01.02.2024 mean February

        def year_first(found: re.Match[str]) -> str:
            day, month = found.group(1, 3) if first == "day" else found.group(3, 1)
            century = "" if len(found[4]) == 4 else "19" if found[4] >= "50" else "20"
            return f"{century}{found[4]}-{month:0>2}-{day:0>2}"

        text = self.values.str.replace(YEAR_LAST, year_first, regex=True)
        dates = pd.to_datetime(text, format="mixed", errors="coerce", utc=True).dt.tz_localize(None)
        self.refuse(dates.isna(), "which is not a date in the calendar. Correct it or empty it.")
        zones = text.str.contains(r":\d\d.*[+-]\d\d:?\d\d$").any()
        row = (text != self.values).idxmax()
        shown = str(dates[row]).removesuffix(" 00:00:00") + " UTC" * int(zones)
        self.note(
            "read as dates" + f", {self.words[row]!r} as {shown}" * (shown != self.words[row])
        )
        return dates


MIXED = "but other cells use another {}. Write the whole column in one way."
STRAY = (
    "but otherwise holds {kind}. If that row gives units, totals or a remark, delete the row; if "
    "not, correct the cell or empty it. (In Python, text=[{name!r}] keeps the column as text.)"
)
WHICH_MARK = (
    "and the file does not show whether that mark sets off thousands or decimals. Give the decimal "
    "mark: decimal='.' or decimal=',' (on the command line, --decimal . or --decimal ,)."
)
WHICH_ORDER = (
    "and the file does not show whether the day or the month comes first. Give dayfirst=True or "
    "dayfirst=False (on the command line, --dayfirst or --monthfirst)."
)
