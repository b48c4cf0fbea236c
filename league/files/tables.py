"""Turns a CSV or XLSX file into numbered rows of named cells."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from league.files import delimited, workbooks
from league.files.cells import (
    BadCell,
    keyword,
    listed,
    quoted,
    spoilage,
    tidy,
    unguarded,
    whole_number,
)
from league.files.headers import Header, find_headers, ignored_columns, refuse_repeated_columns
from league.files.problems import Problems
from league.files.sheets import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    SAVE_AGAIN,
    Line,
    Sheet,
    too_many_rows,
)
from league.files.text import decode
from rulebook.errors import RuleBroken

__all__ = ["MOST_BYTES", "MOST_ROWS", "Problems", "Row", "Table", "check_size", "read_table"]

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls) or one with a password",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "a compressed archive",
    rb"\{\\rtf": "a rich text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
}
_RULED_LINE = re.compile(r"[-=_*~`|+:\s]*")
_TOTAL_LABELS = {"total", "totals", "grandtotal", "sum"}
_LARGEST_SUM = 10**15


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one a spreadsheet shows. `cells` has every known column, tidied."""

    number: int
    cells: dict[str, str]


@dataclass(frozen=True, slots=True)
class Table:
    """`header` holds the known columns that the file has, in the file's order."""

    header: tuple[str, ...]
    rows: list[Row]
    notes: list[str]


def read_table(
    data: bytes,
    *,
    known: Sequence[str],
    required: Sequence[str],
    aliases: Mapping[str, str] | None = None,
    lists: Collection[str] = (),
    problems: Problems | None = None,
) -> Table:
    """Read a file, or raise `RuleBroken`.

    `aliases` maps other titles to known columns. In the columns of `lists`, a line break within a
    cell is read as a semicolon.

    A caller with checks of its own passes `problems`. Faulty rows are then added to it and left
    out, and the caller ends with `problems.refuse()`, which names every fault at once.
    """
    sheets, notes = _open(data)
    header, *others = find_headers(sheets, known, required, aliases or {})
    refuse_repeated_columns(header)
    lines = list(islice(header.below, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    if header.sheet.title and others:
        skipped = listed([quoted(other.sheet.title) for other in others])
        notes.append(f"Only the sheet {quoted(header.sheet.title)} was read, not {skipped}.")
    lines = [line for line in lines if not _is_decoration(line, header)]
    if _ends_in_totals(lines):
        notes.append(f"Skipped row {lines.pop().number}, which adds up the rows above it.")
    notes += ignored_columns(header, lines)

    found = problems or Problems()
    rows = [
        Row(line.number, dict.fromkeys(known, "") | cells)
        for line in lines
        if (cells := _cells(line, header, lists, found))
    ]
    if problems is None:
        found.refuse()
    return Table(tuple(header.columns.values()), rows, notes)


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise RuleBroken(
            "file_too_large",
            f"The file is larger than {MOST_BYTES // 2**20} MB. Split it into smaller files.",
        )


def _open(data: bytes) -> tuple[list[Sheet], list[str]]:
    check_size(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return workbooks.read_sheets(data), []
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise RuleBroken(
                "unsupported_format", f"The file is {kind}, which cannot be read. {SAVE_AGAIN}"
            )
    text, notes = decode(data)
    return delimited.readings(text), notes


def _is_decoration(line: Line, header: Header) -> bool:
    """A ruled line, or the header again where two files were joined."""
    if _RULED_LINE.fullmatch(tidy("".join(line.cells))):
        return True
    return all(
        index < len(line.cells)
        and keyword(line.cells[index]) in (keyword(name), keyword(header.line.cells[index]))
        for index, name in header.columns.items()
    )


def _ends_in_totals(lines: list[Line]) -> bool:
    """The label alone is not enough: a mech or a pilot may be called Total."""
    if len(lines) < 2:
        return False
    *above, last = lines
    label = next(filter(None, map(keyword, last.cells)), "")
    return label in _TOTAL_LABELS and any(
        total == sum(_amount(line, index) for line in above)
        for index in range(min(len(last.cells), MOST_COLUMNS))
        if (total := _amount(last, index))
    )


def _amount(line: Line, index: int) -> int:
    with suppress(BadCell, IndexError):
        return whole_number(line.cells[index], -_LARGEST_SUM, _LARGEST_SUM)
    return 0


def _cells(
    line: Line, header: Header, lists: Collection[str], problems: Problems
) -> dict[str, str]:
    """The row's known cells; none if it has a fault or nothing in them."""
    width = len(header.line.cells)
    if header.sheet.separator and tidy("".join(line.cells[width:])):
        problems.add(
            "too_many_cells",
            f"It has {len(line.cells)} cells and the header has {width}. Put quotation marks "
            f"around a value that holds the separator {header.sheet.separator!r}.",
            row=line.number,
        )
        return {}
    cells = {}
    sound = True
    for index, name in header.columns.items():
        text = line.cells[index] if index < len(line.cells) else ""
        if name in lists:
            text = "; ".join(text.strip().splitlines())
        cells[name] = unguarded(tidy(text))
        if why := line.spoiled.get(index) or spoilage(cells[name]):
            problems.add("bad_cell", why, row=line.number, column=name)
            sound = False
    return cells if sound and any(cells.values()) else {}
