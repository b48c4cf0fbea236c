"""Gathers what is wrong with a file's rows, so that one refusal names it all."""

from rulebook.errors import Fault, refuse
from rulebook.words import count

MOST_FAULTS = 50
_MOST_COUNTED = 1000


class Problems:
    def __init__(self) -> None:
        self._found: list[tuple[int, Fault]] = []

    def add(self, code: str, detail: str, *, row: int, column: str = "") -> None:
        where = f"Row {row}, {column}" if column else f"Row {row}"
        self._found.append((row, Fault(code, f"{where}: {detail}")))

    @property
    def overflowing(self) -> bool:
        """Whether so much is wrong that checking further rows would only waste time."""
        return len(self._found) >= _MOST_COUNTED

    def refuse(self) -> None:
        """Raise `RuleBroken`, with the faults in row order, if there are any."""
        faults = [fault for _, fault in sorted(self._found, key=lambda found: found[0])]
        if rest := faults[MOST_FAULTS:]:
            more = ("at least " if self.overflowing else "") + count(len(rest), "more problem")
            detail = f"The file has {more}. Fix these and send it again."
            faults[MOST_FAULTS:] = [Fault("more_problems", detail)]
        refuse(faults)
