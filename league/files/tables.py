"""Turns a CSV or XLSX file into numbered rows of named cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from league.files import delimited, workbooks
from league.files.cells import keyword, quoted, spoilage, tidy
from league.files.problems import Problems
from league.files.sheets import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_TITLE_ROWS,
    SAVE_AGAIN,
    Line,
    Sheet,
    too_many_rows,
)
from league.files.text import decode
from rulebook.errors import Fault, RuleBroken, refuse
from rulebook.words import count, series

__all__ = ["MOST_BYTES", "MOST_ROWS", "Problems", "Row", "Table", "read_table"]

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls) or one with a password",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "a compressed archive",
    rb"\{\\rtf": "a rich text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
}
_RULED_LINE = re.compile(r"[-=_*~`|+:\s]*")
_MOST_LISTED = 10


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


@dataclass(frozen=True, slots=True)
class _Header:
    sheet: Sheet
    line: Line
    columns: dict[int, str]
    below: Iterator[Line]


def read_table(
    data: bytes,
    *,
    known: Sequence[str],
    required: Sequence[str],
    problems: Problems | None = None,
) -> Table:
    """Read a file, or raise `RuleBroken`.

    A caller with checks of its own passes `problems`. Faulty rows are then added to it and left
    out, and the caller ends with `problems.refuse()`, which names every fault at once.
    """
    sheets, notes = _open(data)
    header, *others = _find_headers(sheets, known, required)
    _refuse_repeated_columns(header)
    lines = list(islice(header.below, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    if header.sheet.title and others:
        skipped = _listed([quoted(other.sheet.title) for other in others])
        notes.append(f"Only the sheet {quoted(header.sheet.title)} was read, not {skipped}.")
    notes += _ignored_columns(header, lines)

    found = problems or Problems()
    rows = [
        Row(line.number, dict.fromkeys(known, "") | cells)
        for line in lines
        if not _is_decoration(line, header) and (cells := _cells(line, header, found))
    ]
    if problems is None:
        found.refuse()
    return Table(tuple(header.columns.values()), rows, notes)


def _open(data: bytes) -> tuple[list[Sheet], list[str]]:
    if len(data) > MOST_BYTES:
        raise RuleBroken(
            "file_too_large",
            f"The file is larger than {MOST_BYTES // 2**20} MB. Split it into smaller files.",
        )
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return workbooks.read_sheets(data), []
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise RuleBroken(
                "unsupported_format", f"The file is {kind}, which cannot be read. {SAVE_AGAIN}"
            )
    text, notes = decode(data)
    return delimited.readings(text), notes


def _find_headers(
    sheets: list[Sheet], known: Sequence[str], required: Sequence[str]
) -> list[_Header]:
    """Each sheet's first row that names all the required columns. There is at least one."""
    names = {keyword(name): name for name in known}
    headers, near_misses, refusals = [], [], []
    for sheet in sheets:
        lines = iter(sheet.lines)
        try:
            for line in islice(lines, MOST_TITLE_ROWS + 1):
                words = map(keyword, line.cells[:MOST_COLUMNS])
                columns = {index: names[word] for index, word in enumerate(words) if word in names}
                header = _Header(sheet, line, columns, lines)
                if columns and set(required) <= set(columns.values()):
                    headers.append(header)
                    break
                near_misses.append(header)
        except RuleBroken as refusal:
            # Splitting at the wrong separator can make sound quotes look broken.
            refusals.append(refusal)
    if headers:
        return headers
    nearest = max(near_misses, key=lambda header: len(header.columns), default=None)
    if refusals and not (nearest and nearest.columns):
        raise refusals[0]
    raise _no_header(nearest, required)


def _no_header(nearest: _Header | None, required: Sequence[str]) -> RuleBroken:
    if nearest is None:
        return RuleBroken("empty_file", "The file is empty. Check that you chose the right one.")
    if not nearest.columns:
        return RuleBroken(
            "no_header",
            f"The file has no header. Add a row at the top that names the columns "
            f"{series(required)}, in cells of their own.",
        )
    has = _listed([quoted(tidy(cell)) for cell in nearest.line.cells if cell.strip()])
    first, *more = [
        Fault(
            "missing_column",
            f'Row {nearest.line.number}: the header has no column "{name}". '
            f"Add it, or rename one of {has}.",
        )
        for name in required
        if name not in nearest.columns.values()
    ]
    return RuleBroken(*first, *more)


def _refuse_repeated_columns(header: _Header) -> None:
    names = list(header.columns.values())
    refuse(
        Fault(
            "repeated_column",
            f'Row {header.line.number}: {names.count(name)} columns are named "{name}". Keep one.',
        )
        for name in dict.fromkeys(names)
        if names.count(name) > 1
    )


def _ignored_columns(header: _Header, lines: list[Line]) -> list[str]:
    titles = {index: text for index, cell in enumerate(header.line.cells) if (text := tidy(cell))}
    unknown = [quoted(title) for index, title in titles.items() if index not in header.columns]
    untitled = {
        index
        for line in lines
        for index, cell in enumerate(line.cells)
        if cell and index not in titles and tidy(cell)
    }
    notes = []
    if unknown:
        notes.append(f"Ignored {count(len(unknown), 'unknown column')}: {_listed(unknown)}.")
    if untitled:
        notes.append(f"Ignored {count(len(untitled), 'column')} with no name in the header.")
    return notes


def _is_decoration(line: Line, header: _Header) -> bool:
    """A ruled line, or the header again where two files were joined."""
    if _RULED_LINE.fullmatch(tidy("".join(line.cells))):
        return True
    return all(
        index < len(line.cells) and keyword(line.cells[index]) == keyword(name)
        for index, name in header.columns.items()
    )


def _cells(line: Line, header: _Header, problems: Problems) -> dict[str, str]:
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
        cells[name] = tidy(line.cells[index]) if index < len(line.cells) else ""
        if why := line.spoiled.get(index) or spoilage(cells[name]):
            problems.add("bad_cell", why, row=line.number, column=name)
            sound = False
    return cells if sound and any(cells.values()) else {}


def _listed(items: list[str]) -> str:
    rest = len(items) - _MOST_LISTED
    return series([*items[:_MOST_LISTED], f"{rest:,} more"] if rest > 0 else items)
