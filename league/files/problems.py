"""Gathers what is wrong with a file's rows, so that one refusal names it all."""

from rulebook.errors import Fault, refuse
from rulebook.words import count

MOST_FAULTS = 50


class Problems:
    def __init__(self) -> None:
        self._found: list[tuple[int, Fault]] = []

    def add(self, code: str, detail: str, *, row: int, column: str = "") -> None:
        where = f"Row {row}, {column}" if column else f"Row {row}"
        self._found.append((row, Fault(code, f"{where}: {detail}")))

    def refuse(self) -> None:
        """Raise `RuleBroken`, with the faults in row order, if there are any."""
        faults = [fault for _, fault in sorted(self._found, key=lambda found: found[0])]
        if rest := faults[MOST_FAULTS:]:
            more = f"The file has {count(len(rest), 'more problem')}. Fix these and send it again."
            faults[MOST_FAULTS:] = [Fault("more_problems", more)]
        refuse(faults)
