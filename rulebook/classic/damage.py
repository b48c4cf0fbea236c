"""What a mech has lost. It lasts from match to match, until it is repaired."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from rulebook.classic.chassis import by_location, by_name
from rulebook.classic.locations import Location, Slot


@dataclass
class Damage:
    """Points lost, and slots struck. A lost location has lost all its points and slots."""

    armour: Counter[Location] = field(default_factory=Counter)
    rear_armour: Counter[Location] = field(default_factory=Counter)
    structure: Counter[Location] = field(default_factory=Counter)
    struck: set[Slot] = field(default_factory=set)

    @property
    def points(self) -> int:
        return self.armour.total() + self.rear_armour.total() + self.structure.total()

    def to_data(self) -> dict[str, Any]:
        return {
            "armour": by_name(+self.armour),
            "rear_armour": by_name(+self.rear_armour),
            "structure": by_name(+self.structure),
            "struck": [[slot.location.value, slot.number] for slot in sorted(self.struck)],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            armour=Counter(by_location(data["armour"])),
            rear_armour=Counter(by_location(data["rear_armour"])),
            structure=Counter(by_location(data["structure"])),
            struck={Slot(Location(where), number) for where, number in data["struck"]},
        )
