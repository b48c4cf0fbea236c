"""Reads a whole catalogue file: every design in it, or none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from league.catalogue.notation import COLUMNS, LABELS, REQUIRED, USUAL_VENT, BadDesign, read_design
from league.files.cells import listed, quoted
from league.files.problems import MOST_FAULTS
from league.files.tables import Problems, Row, read_table
from rulebook.dials import Blueprint
from rulebook.errors import Fault, RuleBroken, refuse
from rulebook.weight import MOST_POINTS
from rulebook.words import count


class RefusedFile(NamedTuple):
    name: str
    faults: tuple[Fault, ...]

    @property
    def causes(self) -> list[str]:
        return [fault.detail for fault in self.faults]

    def __str__(self) -> str:
        return f"{self.name}: {' '.join(self.causes)}"


@dataclass(frozen=True, slots=True)
class Catalogue:
    """`refused` are the bad files of a zip. `unpriced` are the codes priced by their tons alone."""

    designs: list[Blueprint]
    notes: list[str]
    refused: tuple[RefusedFile, ...] = ()
    unpriced: frozenset[str] = frozenset()


def refuse_files(refused: Sequence[RefusedFile], *advice: Fault) -> None:
    faults = [Fault(file.faults[0].code, str(file)) for file in refused[:MOST_FAULTS]]
    if rest := refused[MOST_FAULTS:]:
        faults.append(Fault("more_problems", f"And {count(len(rest), 'more refused file')}."))
    refuse([*faults, *advice])


def read_catalogue(data: bytes) -> Catalogue:
    """The designs of a CSV or XLSX file, in its order. Raises `RuleBroken`."""
    return _read(data, COLUMNS)


def read_price_list(data: bytes) -> Catalogue:
    """Names and points alone, for classic designs that a league already has."""
    return _read(data, LABELS)


def _read(data: bytes, columns: Sequence[str]) -> Catalogue:
    problems = Problems()
    table = read_table(data, known=columns, required=REQUIRED, problems=problems)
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
    designs = [design for _, design in read]
    remarks = {"Skipped, as the same design is on an earlier row": repeats} | too_dear(designs)
    if "vent" in columns:
        remarks |= _about_dials(read)
    notes = [f"{remark}: {listed(names)}." for remark, names in remarks.items() if names]
    return Catalogue(designs, table.notes + notes)


def _design(row: Row, problems: Problems) -> Blueprint | None:
    try:
        return read_design(row.cells)
    except BadDesign as bad:
        for column, messages in bad.by_column.items():
            for message in messages:
                problems.add(bad.code, message, row=row.number, column=column)
        return None


def too_dear(designs: list[Blueprint]) -> dict[str, list[str]]:
    codes = [design.code for design in designs if design.points > MOST_POINTS]
    return {f"Above {MOST_POINTS} points, so cannot be bought": codes}


def _about_dials(read: list[tuple[Row, Blueprint]]) -> dict[str, list[str]]:
    return {
        "For table matches only, as a worker needs both dials to play a design": [
            design.code for _, design in read if not design.dials.has_dials
        ],
        f"No vent rating, so given {USUAL_VENT}": [
            design.code
            for row, design in read
            if design.dials.vent and not any(map(str.isdigit, row.cells["vent"]))
        ],
    }
