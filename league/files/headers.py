"""Finds the row that names a table's columns, under whatever titles stand above it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from league.files.cells import keyword, listed, quoted, tidy
from league.files.sheets import MOST_COLUMNS, MOST_TITLE_ROWS, Line, Sheet
from rulebook.errors import Fault, RuleBroken, refuse
from rulebook.words import count, series

_UNIT = re.compile(r"\((in|inches|pts|deg|degrees|optional|required)\)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Header:
    """`columns` names the known columns by index. `below` yields the rest of the sheet."""

    sheet: Sheet
    line: Line
    columns: dict[int, str]
    below: Iterator[Line]


def find_headers(
    sheets: list[Sheet], known: Sequence[str], required: Sequence[str], aliases: Mapping[str, str]
) -> list[Header]:
    """Each sheet's first row that names all the required columns. There is at least one."""
    names = {keyword(name): name for name in known}
    names |= {keyword(alias): name for alias, name in aliases.items()}
    headers, near_misses, refusals = [], [], []
    for sheet in sheets:
        lines = iter(sheet.lines)
        try:
            for line in islice(lines, MOST_TITLE_ROWS + 1):
                words = (keyword(_UNIT.sub("", cell)) for cell in line.cells[:MOST_COLUMNS])
                columns = {index: names[word] for index, word in enumerate(words) if word in names}
                header = Header(sheet, line, columns, lines)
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


def _no_header(nearest: Header | None, required: Sequence[str]) -> RuleBroken:
    if nearest is None:
        return RuleBroken("empty_file", "The file is empty. Check that you chose the right one.")
    if not nearest.columns:
        return RuleBroken(
            "no_header",
            f"The file has no header. Add a row at the top that names the columns "
            f"{series(required)}, in cells of their own.",
        )
    has = listed([quoted(tidy(cell)) for cell in nearest.line.cells if cell.strip()])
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


def refuse_repeated_columns(header: Header) -> None:
    names = list(header.columns.values())
    refuse(
        Fault(
            "repeated_column",
            f'Row {header.line.number}: {names.count(name)} columns are named "{name}". Keep one.',
        )
        for name in dict.fromkeys(names)
        if names.count(name) > 1
    )


def ignored_columns(header: Header, lines: list[Line]) -> list[str]:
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
        notes.append(f"Ignored {count(len(unknown), 'unknown column')}: {listed(unknown)}.")
    if untitled:
        notes.append(f"Ignored {count(len(untitled), 'column')} with no name in the header.")
    return notes
