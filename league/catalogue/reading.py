"""Reads a whole catalogue file: every design in it, or none."""

from dataclasses import dataclass, replace

from league.catalogue.notation import COLUMNS, REQUIRED, USUAL_VENT, BadDesign, read_design
from league.files.cells import listed, quoted
from league.files.tables import Problems, Row, read_table
from rulebook.dials import Blueprint
from rulebook.errors import RuleBroken
from rulebook.weight import MOST_POINTS


@dataclass(frozen=True, slots=True)
class Catalogue:
    designs: list[Blueprint]
    notes: list[str]


def read_catalogue(data: bytes) -> Catalogue:
    """The designs of a CSV or XLSX file, in its order. Raises `RuleBroken`."""
    problems = Problems()
    table = read_table(data, known=COLUMNS, required=REQUIRED, problems=problems)
    by_code: dict[str, tuple[Row, Blueprint]] = {}
    repeats = []
    for row in table.rows:
        if problems.overflowing:
            break
        if (design := _design(row, problems)) is None:
            continue
        first_row, first = by_code.setdefault(design.code.casefold(), (row, design))
        if replace(design, code=first.code) != first:
            problems.add(
                "repeated_code",
                f"Row {first_row.number} has a different design with the code "
                f"{quoted(first.code)}. Give each its own code.",
                row=row.number,
                column="code",
            )
        elif row is not first_row:
            repeats.append(f"row {row.number}")
    problems.refuse()
    if not by_code:
        raise RuleBroken("no_designs", "The file has a header but no designs. Give each a row.")
    read = list(by_code.values())
    return Catalogue([design for _, design in read], table.notes + _notes(read, repeats))


def _design(row: Row, problems: Problems) -> Blueprint | None:
    try:
        return read_design(row.cells)
    except BadDesign as bad:
        for column, messages in bad.by_column.items():
            for message in messages:
                problems.add(bad.code, message, row=row.number, column=column)
        return None


def _notes(read: list[tuple[Row, Blueprint]], repeats: list[str]) -> list[str]:
    remarks = {
        "Skipped, as the same design is on an earlier row": repeats,
        f"Above {MOST_POINTS} points, so cannot be bought": [
            design.code for _, design in read if design.points > MOST_POINTS
        ],
        "For table matches only, as a worker needs both dials to play a design": [
            design.code for _, design in read if not design.dials.has_dials
        ],
        f"No vent rating, so given {USUAL_VENT}": [
            design.code
            for row, design in read
            if design.dials.vent and not any(map(str.isdigit, row.cells["vent"]))
        ],
    }
    return [f"{remark}: {listed(names)}." for remark, names in remarks.items() if names]
