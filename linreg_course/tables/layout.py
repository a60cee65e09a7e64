"""Find the table among what surrounds it: titles above, totals below, an index beside."""

import numpy as np
import pandas as pd

from .values import Place, is_value

TOTAL = r"(?i)(?:\w+ )?(?:sub-?)?totals?(?:\W.{0,20})?|sum|summe|gesamt|totale|totaal|suma|somme"
AVERAGE = r"(?i)(?:average|avg|mean|median):?"


def find_header(rows: list[list[str]], place: Place, notes: list[str]) -> int:
    """Which of a file's first rows holds the column names."""
    top = pd.DataFrame(rows[:100], dtype="str").fillna("").map(str.strip)
    top = top.loc[(top != "").any(axis=1), (top != "").any()]
    if len(top) < 2:
        raise ValueError("The file holds no table: it needs column names, and rows below them.")
    values = is_value(top.stack()).unstack()
    filled = (top != "").sum(axis=1)
    usual = filled.iloc[len(top) // 2 :].median()
    for row, below in zip(top.index, top.index[1:], strict=False):
        indexed = top.loc[row].iloc[0] == "" and filled[row] == top.shape[1] - 1
        outdone = filled[below] > filled[row] and not values.loc[below].any() and values.any().any()
        remark = (
            top.loc[row].iloc[0].startswith("#")
            and not values.loc[below].any()
            and values.any().any()
        )
        if not (outdone or remark) and (indexed or filled[row] > usual / 2):
            break
        title = " ".join(top.loc[row]).strip()
        notes.append(f"Skipped {place(row)}, above the column names: {title[:60]!r}.")
    names = top.loc[row][values.loc[row]]
    years = len(names) > 1 and names.str.fullmatch(r"(?:19|20)\d\d(?:-\d\d-\d\d)?").all()
    named = values.loc[below:].any() & ~values.loc[row] & (top.loc[row] != "")
    if len(names) > named.sum() and not (years and names.is_unique) and not named.iloc[1:].any():
        raise ValueError(
            f"The file seems to have no header: {place(row)} holds {names.iloc[0]!r} where a "
            "column name should be. Add a first row that names each column in words."
        )
    return int(row)


def name_columns(table: pd.DataFrame, header: list[str], notes: list[str]) -> pd.DataFrame:
    """Put the names on, and leave out empty columns with no name and a saved index."""
    names: dict[str, int] = {}
    for position, cells in table.items():
        name = " ".join("".join(header[position : position + 1]).split())
        if not name or name.startswith("Unnamed: "):
            if cells.isna().all():
                notes.append(f"Left out column {position + 1}, which is empty.")
                continue
            if not names and cells.is_unique and cells.astype(str).str.fullmatch(r"\d+").all():
                notes.append(f"Left out column {position + 1}: unnamed row numbers, a saved index.")
                continue
            name = f"column {position + 1}"
            notes.append(f"Column {position + 1} has no name, so it is called {name!r}.")
        if name in names:
            raise ValueError(
                f"Columns {names[name] + 1} and {position + 1} are both called {name!r}. "
                "Give each column a name of its own."
            )
        names[name] = position
    return table[list(names.values())].set_axis(list(names), axis=1)


def refuse_totals(table: pd.DataFrame, place: Place) -> None:
    """Stop at a row that sums up the others, which a fit would take for one more case."""
    numbers, last = table.select_dtypes("number"), table.index[-1]
    found = []
    for _, cells in table.select_dtypes("str").items():
        once = cells.drop_duplicates(keep=False).dropna()
        for row, label in once[once.str.fullmatch(TOTAL + "|" + AVERAGE[4:])].head(20).items():
            total = cells[[row]].str.fullmatch(TOTAL).all()
            rest = numbers.drop(row)
            agrees = np.isclose(numbers.loc[row], rest.sum() if total else rest.mean(), rtol=1e-3)
            closing = row == last and label.lower().rstrip(":s") in ("total", "grand total", "sum")
            if closing or (agrees & (rest.nunique() > 1)).any():
                found.append((row, f"it is labelled {label!r}"))
    given = numbers.loc[last].dropna()
    if len(table) > 3 and len(given):
        above = numbers.iloc[:-1]
        with np.errstate(all="ignore"):
            sums = np.isclose(given, above.sum()[given.index], rtol=1e-9, atol=0)
        sums &= ((above > 0).sum() > 2)[given.index] & (given > above.max()[given.index])
        if sums.sum() > 1 or (sums.any() and table.loc[last].isna().any()):
            name = sums.idxmax()
            found.append((last, f"its {given[name]:.12g} is the sum of column {name!r}"))
    if found:
        raise ValueError(
            f"{place(found[0][0]).capitalize()} looks like a row of totals: {found[0][1]}. "
            "Delete that row, so that each row is one case."
        )
