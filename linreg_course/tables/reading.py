"""From a file to a DataFrame: cells, then names, then the kind of each column."""

import os
from collections.abc import Collection
from typing import BinaryIO

import pandas as pd

from .files import read_bytes, read_text, read_workbook, to_utf8
from .layout import name_columns, refuse_totals
from .values import Column


def read_table(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    text: Collection[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file. ``table.attrs["notes"]`` says what was skipped or converted."""
    notes: list[str] = []
    data = read_bytes(source)
    if data.startswith(b"PK\x03\x04"):
        header, table, place = read_workbook(data, sheet, notes)
    else:
        data = to_utf8(data, encoding, notes)
        header, table, place = read_text(data, bool(text), notes)
    usual = table.attrs.pop("decimal", None)
    for position, cells in table.select_dtypes("str").items():
        table[position] = cells.mask(
            cells.isin([c for c in cells.dropna().unique() if not c.strip()])
        )
    empty = table.isna().all(axis=1)
    if empty.any():
        notes.append(f"Skipped {empty.sum():,} empty rows.")
        table = table[~empty]
    table = name_columns(table, header, notes)
    columns = [Column(n, cells, place, notes) for n, cells in table.select_dtypes("str").items()]
    for column in columns:
        if column.name not in text:
            column.examine()
    signs = {sign for column in columns for sign in column.signs}
    if (table.select_dtypes("float") % 1 > 0).any().any():
        signs.add(".")
    marks, orders = signs & {".", ","}, signs & {"day", "month"}
    decimal = decimal or (None if len(marks) > 1 else min(marks, default=None))
    first = min(orders) if len(orders) == 1 else None
    if dayfirst is not None:
        first = "day" if dayfirst else "month"
    for column in columns:
        comma = column.words.str.contains(",").any()
        table[column.name] = column.convert(decimal or (None if comma or marks else usual), first)
    refuse_totals(table, place)
    table = table.reset_index(drop=True)
    table.attrs["notes"] = notes
    return table
