"""Reads CSV, with whichever separator it was saved."""

import csv
import io
import re
from collections.abc import Iterator

from league.files.sheets import Line, Sheet
from rulebook.errors import RuleBroken

SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)


def readings(text: str) -> list[Sheet]:
    """The text split by each separator that it may use. The header tells which is right."""
    separators = SEPARATORS
    if declared := _DECLARED.match(text):
        # Excel hides this line, so it is not counted as a row.
        separators, text = declared[1], text[declared.end() :]
    # With a final line end, a quote left open always swallows one.
    return [Sheet(_lines(text + "\n", each), separator=each) for each in separators]


def _records(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    source = io.StringIO(text, newline=None)
    return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)


def _lines(text: str, separator: str) -> Iterator[Line]:
    number = 0
    quotes_checked = False
    try:
        for number, cells in enumerate(_records(text, separator, strict=False), start=1):
            joined = "".join(cells)
            if "\n" in joined and not quotes_checked:
                if not _quotes_pair_up(text, separator):
                    raise _open_quote(number)
                quotes_checked = True
            if joined.strip():
                yield Line(number, cells)
    except csv.Error:
        raise RuleBroken(
            "cell_too_long",
            f"Row {number + 1}: a cell is far too long. Look for a quotation mark left open.",
        ) from None


def _quotes_pair_up(text: str, separator: str) -> bool:
    """Tells a cell with a line break in it from a stray quote that swallows the rows below."""
    try:
        for _ in _records(text, separator, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _open_quote(row: int) -> RuleBroken:
    return RuleBroken(
        "open_quote", f'Row {row}: a quotation mark (") is never closed. Close it or remove it.'
    )
