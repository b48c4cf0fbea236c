"""What importing a catalogue file would do to a league's designs."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from league.catalogue.notation import write_design
from league.catalogue.reading import Catalogue
from league.models import Design, League
from league.names import name_key
from league.previews import fingerprint_of
from rulebook.dials import Blueprint
from rulebook.errors import RuleBroken
from rulebook.weight import WeightClass


class Difference(NamedTuple):
    column: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    design: Design
    before: Blueprint
    blueprint: Blueprint

    @property
    def differences(self) -> list[Difference]:
        old, new = write_design(self.before), write_design(self.blueprint)
        return [Difference(key, old[key], new[key]) for key in old if old[key] != new[key]]

    @property
    def cleared(self) -> list[str]:
        return [each.column for each in self.differences if not each.after]

    @property
    def loses_dials(self) -> bool:
        return self.before.dials.has_dials and not self.blueprint.dials.has_dials


@dataclass
class Imported:
    added: list[Blueprint] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    unchanged: list[Blueprint] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def changed(self) -> list[Blueprint]:
        return [change.blueprint for change in self.changes]

    @cached_property
    def fingerprint(self) -> str:
        added = [write_design(blueprint) for blueprint in self.added]
        changed = [(change.design.pk, change.differences) for change in self.changes]
        return fingerprint_of([added, changed])


def compare(league: League, catalogue: Catalogue) -> Imported:
    known = {design.code_key: design for design in league.designs.all()}
    loaner = name_key(league.rules.loaner)
    report = Imported(notes=list(catalogue.notes))
    seen = set()
    for blueprint in catalogue.designs:
        key = name_key(blueprint.code)
        if key in seen:
            raise RuleBroken("code_taken", f"Two designs have the code {blueprint.code!r}.")
        seen.add(key)
        if key not in known:
            report.added.append(blueprint)
        elif (before := known[key].blueprint) == blueprint:
            report.unchanged.append(blueprint)
        else:
            if key == loaner:
                check_loaner(known[key], blueprint)
            report.changes.append(Change(known[key], before, blueprint))
    return report


def check_loaner(loaner: Design, blueprint: Blueprint) -> None:
    if blueprint.weight is not WeightClass.LIGHT:
        raise RuleBroken(
            "loaner_too_heavy",
            f"The {loaner} is the loaner, and must stay light. Choose another loaner first.",
        )
