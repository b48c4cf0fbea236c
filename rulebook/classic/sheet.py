"""A record sheet: a design, its lasting damage, and what a match adds to that."""

from collections import Counter
from dataclasses import dataclass, field

from rulebook.classic.chassis import Chassis, Component
from rulebook.classic.damage import Damage
from rulebook.classic.equipment import Part
from rulebook.classic.locations import Location, Slot

FATAL_PILOT_HITS = 6
FATAL_ENGINE_HITS = 3
FATAL_GYRO_HITS = 2


@dataclass
class RecordSheet:
    """`spent` counts shots by a bin's slot. A design may have been edited since the damage."""

    chassis: Chassis
    damage: Damage = field(default_factory=Damage)
    spent: Counter[Slot] = field(default_factory=Counter)
    heat: int = 0
    pilot_hits: int = 0
    conscious: bool = True
    prone: bool = False
    shut_down: bool = False

    def armour(self, location: Location, *, rear: bool = False) -> int:
        """What is left. Only a torso has a rear of its own."""
        if rear and location in self.chassis.rear_armour:
            return max(self.chassis.rear_armour[location] - self.damage.rear_armour[location], 0)
        return max(self.chassis.armour[location] - self.damage.armour[location], 0)

    def structure(self, location: Location) -> int:
        return max(self.chassis.structure(location) - self.damage.structure[location], 0)

    def has_lost(self, location: Location) -> bool:
        return not self.structure(location)

    def hits(self, part: Part, location: Location | None = None) -> int:
        fitted = self.chassis.fitted(part, location)
        return sum(slot in self.damage.struck for each in fitted for slot in each.slots)

    def is_whole(self, component: Component) -> bool:
        return self.damage.struck.isdisjoint(component.slots)

    def shots_left(self, ammunition: Component) -> int:
        return ammunition.shots - self.spent[ammunition.slots[0]]

    @property
    def is_wrecked(self) -> bool:
        """The machine alone. A dead pilot also puts a mech out of its match."""
        return (
            self.has_lost(Location.HEAD)
            or self.has_lost(Location.CENTRE_TORSO)
            or self.hits(Part.ENGINE) >= FATAL_ENGINE_HITS
            or self.hits(Part.COCKPIT) > 0
        )
