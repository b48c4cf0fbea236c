"""A grid of cells before its header is known, and the limits on its size."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulebook.errors import RuleBroken

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 20_000
MOST_TITLE_ROWS = 50
MOST_COLUMNS = 256
SAVE_AGAIN = "Save it from your spreadsheet as CSV UTF-8 or as an Excel workbook (.xlsx)."


@dataclass(frozen=True, slots=True)
class Line:
    """A row that is not blank. `spoiled` says, by index, why a workbook's cell cannot be used."""

    number: int
    cells: list[str]
    spoiled: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sheet:
    """`lines` is lazy and can be read once. Only a workbook's sheets have titles."""

    lines: Iterable[Line]
    title: str = ""
    separator: str = ""


def too_many_rows() -> RuleBroken:
    return RuleBroken(
        "too_many_rows", f"The file has more than {MOST_ROWS:,} rows. Split it into smaller files."
    )
