"""Get the cells out of a file. Rows and columns are labelled by their position in it."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from .layout import find_header
from .values import EITHER, Place

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 5_000
SAVE_AS = "Save the table as CSV or xlsx from a spreadsheet program, and use that file."
OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or one with a password",
    b"\x1f\x8b": "a compressed file",
}
Cells = tuple[list[str], pd.DataFrame, Place]  # the header, and the rows below it


def limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise ValueError(
            f"The file has more than {most:,} {what}. Save a part of it, and use that."
        )


def read_bytes(source: str | os.PathLike[str] | BinaryIO) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            if path.is_dir():
                raise ValueError(f"{path} is a folder. Name a CSV, TSV or xlsx file inside it.")
            limit(path.stat().st_size, MAX_BYTES, "bytes")
            with path.open("rb") as file:
                return read_bytes(file)
        except OSError as error:
            raise ValueError(
                f"Cannot open {path.absolute()}: {error.strerror}. Check the name and the folder."
            ) from None
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise ValueError("Give the path of a file, or a file that was opened with mode 'rb'.")
    if source.seekable():
        source.seek(0)  # an upload may have been read before
    data = source.read(MAX_BYTES + 1)
    limit(len(data), MAX_BYTES, "bytes")
    for start, kind in OTHER_KINDS.items():
        if data.startswith(start):
            raise ValueError(f"The file is {kind}. {SAVE_AS}")
    return data


def to_utf8(data: bytes, encoding: str | None, notes: list[str]) -> bytes:
    from bs4 import UnicodeDammit

    if encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"Cannot read the file as {encoding} ({error}). {ENCODING}") from None
    else:
        decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
        text = decoded.unicode_markup or ""
        if not str(decoded.original_encoding).startswith("utf"):
            notes.append(
                f"Read the text as {decoded.original_encoding}, which is a guess. {ENCODING}"
            )
    if "\0" in text or re.match(r'\s*(?:<[?!a-z]|[\[{]\s*[\[{"])', text):
        raise ValueError(f"The file is not a table in plain text. {SAVE_AS} {ENCODING}")
    return text.lstrip("\ufeff").rstrip("\x1a").encode()


ENCODING = "If letters look wrong, name the encoding, as in encoding='cp1250' or --encoding cp1250."


def records(data: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on: a cell in quotes may take several lines."""
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(f"Line {line} has an enormous cell. Look for an unclosed quote.") from None


def choose_separator(data: bytes) -> str:
    """The separator that cuts most of the first lines into the same number of cells."""
    if declared := re.match(rb'"?sep=([,;|\t])', data):
        return declared[1].decode()

    def agreement(separator: str) -> int:
        widths = Counter(len(row) for _, row in islice(records(data[:120_000], separator), 100))
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;|,", key=agreement)
    return best if agreement(best) else ","


def read_text(data: bytes, text: bool, notes: list[str]) -> Cells:
    separator = choose_separator(data)
    top = [row for _, row in islice(records(data, separator), 200)]

    def place(row: int) -> str:
        return f"line {next(islice(records(data, separator), row, None))[0]}"

    width = max(map(len, top), default=0)
    limit(width, MAX_COLUMNS, "columns")
    limit(width * max(data.count(b"\n"), data.count(b"\r")), MAX_CELLS, "cells")
    start = find_header(top, place, notes) + 1
    header = top[start - 1]

    def refuse_ragged() -> None:
        needed = max(position + 1 for position, name in enumerate(header) if name.strip())
        for line, row in islice(records(data, separator), start, None):
            if (
                not needed <= len(row) <= len(header)
                and "".join(row[len(header) :] if len(row) > needed else row).strip()
            ):
                raise ValueError(
                    f"Line {line} ({separator.join(row)[:60]!r}) has {len(row)} cells, but the "
                    f"header has {len(header)}. Give each row one cell for each column, put quotes "
                    f"round a cell that holds {separator!r}, and delete any remarks."
                )

    def parse(**options: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                io.BytesIO(data), sep=separator, header=None, names=range(width), skiprows=start,
                index_col=False, skip_blank_lines=False, skipinitialspace=True,
                keep_default_na=False, na_values=[""], **options,
            )  # fmt: skip
        return table.set_axis(table.index + start)

    # pandas converts plain numbers fastest. All that it might misread is fetched as text.
    sample = pd.DataFrame(top[start:], dtype="str").reindex(columns=range(width)).fillna("")
    plain = [
        position
        for position, cells in sample.astype(str).items()
        if not text and cells.str.fullmatch(r"-?\d*\.?\d*(?:e[+-]?\d+)?").all()
    ]
    unproven = [
        position
        for position in plain
        if not sample[position].astype(str).str.match(rf"(?!{EITHER}$).*\.").any()
    ]
    try:
        table = parse(dtype=dict.fromkeys(set(range(width)) - set(plain), "str"))
    except pd.errors.ParserError:
        refuse_ragged()
        line = max(line for line, _ in records(data, separator))
        raise ValueError(f"Cannot read line {line}. Look for an unclosed quote there.") from None
    if table[len(header) - 1].isna().any() or width > len(header):
        refuse_ragged()
    again = {position for position in plain if table[position].dtype.kind not in "if"}
    if unproven:
        for position, cells in parse(usecols=unproven, dtype="S6").items():
            opening = np.asarray(cells, "S6")
            zero = np.strings.startswith(opening, b"0") & np.strings.isdigit(opening)
            if (zero & (opening != b"0")).any() or (np.strings.find(opening, b".") >= 0).any():
                again.add(position)
    if again:
        table[sorted(again)] = parse(usecols=sorted(again), dtype="str")
    table.attrs["decimal"] = "." if separator == "," else None
    return header, table, place


def spell(value: object) -> str:
    """A spreadsheet's cell as text. Its 1.234 gets a further 0, to rule out thousands."""
    text = "" if value is None else str(value)
    return text + "0" if isinstance(value, float) and re.fullmatch(EITHER, text) else text


def read_workbook(data: bytes, sheet: str | None, notes: list[str]) -> Cells:
    import openpyxl

    rows: list[list[str]] = []
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    limit(unpacked, MAX_BYTES, "bytes once unpacked")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    page = book[sheet] if sheet else book.worksheets[0]
    page.reset_dimensions()
    rows = [[spell(value) for value in row] for row in page.values]
    place = "row {}".format
    start = find_header(rows[:200], place, notes) + 1
    return rows[start - 1], pd.DataFrame(rows, dtype="str").iloc[start:], place
