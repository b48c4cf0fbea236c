"""A mech in a duel: what it brought, and what has happened to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from rulebook.dials import MOST_CLICKS, Blueprint, Equipment, HeatStep, Weapon, WeaponKind
from rulebook.duel.arena import BASE_RADIUS
from rulebook.duel.equipment import WORKS_SHUT_DOWN
from rulebook.duel.geometry import Point, distance, in_arc
from rulebook.duel.standing_orders import StandingOrders
from rulebook.errors import Fault
from rulebook.exits import Exit
from rulebook.skills import Skill
from rulebook.weight import WeightClass

CONTACT = 2 * BASE_RADIUS + 0.05  # centres this close are touching
REROLL_FALLS_UP_TO = 8  # until the pilot says otherwise
MOST_FALL_ORDERS = 20  # the one order that spends nothing, and so could swell a record without end
MOST_SKILLS = 1000
LARGEST_FIGURE = 999
LONGEST_TEXT = 1000
INITIATIVE_DICE = {
    WeightClass.LIGHT: 4,
    WeightClass.MEDIUM: 3,
    WeightClass.HEAVY: 2,
    WeightClass.ASSAULT: 1,
}
_STOPPED = HeatStep()


class Slot(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"


SLOTS = tuple(Slot)


@dataclass(frozen=True, slots=True)
class Entrant:
    """`skills` has an item for each copy that works in this mech."""

    blueprint: Blueprint
    damage: int = 0
    skills: tuple[Skill, ...] = ()
    orders: StandingOrders = field(default_factory=StandingOrders)
    callsign: str = ""

    def faults(self) -> Iterator[Fault]:
        name, figures = self.blueprint.name, self.blueprint.figures
        if not figures.has_dials:
            yield Fault("no_dials", f"{name} needs a combat dial and a heat dial to fight a duel.")
        elif not self._is_well_formed():
            yield Fault("bad_entrant", f"{name} has a name or figures that no duel can use.")
        elif self.damage >= len(figures.dial):
            clicks = f"{self.damage} clicks on a dial of {len(figures.dial)}"
            yield Fault("wrecked", f"{name} is a wreck, with {clicks}.")
        elif Equipment.SALVAGE in figures.dial[self.damage].equipment:
            yield Fault("salvage", f"{name} shows Salvage at {self.damage} clicks.")

    def _is_well_formed(self) -> bool:
        design, figures = self.blueprint, self.blueprint.figures
        amounts = [self.damage, figures.vent, figures.front_arc, figures.rear_arc]
        for weapon in filter(None, (figures.primary, figures.secondary)):
            amounts += weapon.least_range, weapon.greatest_range
        for shown in figures.dial:
            amounts += shown.primary, shown.secondary, shown.speed, shown.attack, shown.defense
        changes = [
            n for step in figures.heat_dial for n in (step.primary, step.secondary, step.speed)
        ]
        return (
            all(type(n) is int and abs(n) <= LARGEST_FIGURE for n in amounts + changes)
            and min(amounts) >= 0
            and max(figures.front_arc, figures.rear_arc) <= 360
            and max(len(figures.dial), len(figures.heat_dial)) <= MOST_CLICKS
            and len(self.skills) <= MOST_SKILLS
            and type(design.points) is int
            and all(map(is_text, (design.code, design.name, design.variant, self.callsign)))
        )

    def to_data(self) -> dict[str, Any]:
        return {
            "callsign": self.callsign,
            "blueprint": self.blueprint.to_data(),
            "damage": self.damage,
            "skills": [skill.value for skill in self.skills],
            "orders": self.orders.to_data(),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            Blueprint.from_data(data["blueprint"]),
            data["damage"],
            tuple(map(Skill, data["skills"])),
            StandingOrders.from_data(data["orders"]),
            data["callsign"],
        )


def is_text(value: object) -> bool:
    """Whether a match record could hold it as a name or a seed."""
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        return False
    return not any("\ud800" <= letter <= "\udfff" for letter in value)


def display_name(callsign: str, design: str, seat: int) -> str:
    return callsign or f"{design} #{seat}"


class Mech:
    """Change damage, heat and the Wild Card through the methods, which keep the dials in step."""

    def __init__(self, seat: int, entrant: Entrant, at: Point, facing: int) -> None:
        self.seat = seat
        self.entrant = entrant
        self.name = display_name(entrant.callsign, entrant.blueprint.name, seat)
        self.figures = entrant.blueprint.figures
        self.weight = entrant.blueprint.weight
        self.clicks = len(self.figures.dial)
        self.most_heat = len(self.figures.heat_dial)
        self.skills = dict.fromkeys(entrant.skills, 1)
        self.skills |= {skill: entrant.skills.count(skill) for skill in self.skills if skill.stacks}

        self.at = at
        self.facing = facing
        self.damage = entrant.damage
        self.heat = 0
        self.prone = False
        self.wild_card: Equipment | None = None
        self.spent: tuple[Skill, ...] = ()
        self.has_awed: tuple[int, ...] = ()
        self.jury_rigs = 0
        self.reroll_falls_up_to = REROLL_FALLS_UP_TO
        self.fall_orders = 0
        self.damage_dealt = 0
        self.last_damager: int | None = None
        self.exit: Exit | None = None
        self.before_first_blood = False
        self._turn_dials()

    def _turn_dials(self) -> None:
        self.shown = self.figures.dial[min(self.damage, self.clicks - 1)]
        self.shut_down = self.heat == self.most_heat
        self.step = _STOPPED if self.shut_down else self.figures.heat_dial[self.heat]
        self.speed = max(0, self.shown.speed + self.step.speed + self.skill(Skill.MOVEMENT))
        self.equipment = self.shown.equipment
        if self.wild_card:
            self.equipment |= {self.wild_card}
        if self.shut_down:
            self.equipment &= WORKS_SHUT_DOWN

    def set_damage(self, clicks: int) -> None:
        self.damage = min(clicks, self.clicks)
        self._turn_dials()

    def set_heat(self, heat: int) -> None:
        self.heat = max(0, min(heat, self.most_heat))
        self._turn_dials()

    def set_wild_card(self, equipment: Equipment | None) -> None:
        self.wild_card = equipment
        self._turn_dials()

    def skill(self, skill: Skill) -> int:
        return self.skills.get(skill, 0)

    def uses_left(self, skill: Skill) -> int:
        return self.skills.get(skill, 0) - self.spent.count(skill)

    @property
    def wrecked(self) -> bool:
        return self.damage == self.clicks

    @property
    def holds(self) -> bool:
        """Whether an enemy that touches this mech is held by it."""
        return not (self.prone or self.shut_down)

    @property
    def initiative_pool(self) -> int:
        return INITIATIVE_DICE[self.weight] + self.skill(Skill.EXTRA_INITIATIVE)

    @property
    def at_salvage(self) -> bool:
        """On a dial without Salvage, the last position stands in for it."""
        if Equipment.SALVAGE in self.shown.equipment:
            return True
        return self.damage == self.clicks - 1 and not any(
            Equipment.SALVAGE in position.equipment for position in self.figures.dial
        )

    @property
    def healable(self) -> int:
        """The clicks that one Jury Rig would heal."""
        best = max(self.entrant.damage, self.damage - 1 - self.skill(Skill.TECH_WIZARD))
        for damage in range(self.damage, best, -1):
            if self.figures.dial[damage].repair_marker:
                return self.damage - damage
        return self.damage - best

    def weapon(self, slot: Slot) -> Weapon | None:
        return self.figures.primary if slot is Slot.PRIMARY else self.figures.secondary

    def damage_shown(self, slot: Slot) -> int:
        return self.shown.primary if slot is Slot.PRIMARY else self.shown.secondary

    def heat_modifier(self, slot: Slot) -> int:
        return self.step.primary if slot is Slot.PRIMARY else self.step.secondary

    def best_slot(self, kind: WeaponKind) -> Slot | None:
        """Of the weapons of this kind, the one that shows most."""
        slots = [slot for slot in SLOTS if (weapon := self.weapon(slot)) and weapon.kind is kind]
        return max(slots, key=self.damage_shown) if slots else None

    @property
    def close_slot(self) -> Slot:
        return self.best_slot(WeaponKind.MELEE) or Slot.PRIMARY

    def ranges(self, weapon: Weapon) -> tuple[int, int]:
        least = max(0, weapon.least_range - self.skill(Skill.MINIMUM_RANGE))
        return least, weapon.greatest_range + self.skill(Skill.RANGE)

    def touches(self, other: "Mech") -> bool:
        return distance(self.at, other.at) <= CONTACT

    def faces(self, point: Point) -> bool:
        return in_arc(self.at, self.facing, self.figures.front_arc, point)

    def has_back_to(self, point: Point) -> bool:
        return in_arc(self.at, self.facing + 180, self.figures.rear_arc, point)

    def copy(self) -> "Mech":
        """For asking "what if": nothing that changes in a duel is shared with the original."""
        twin = Mech.__new__(Mech)
        twin.__dict__.update(self.__dict__)
        return twin

    def to_data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PLAIN_FIELDS} | {
            "at": list(self.at),
            "wild_card": self.wild_card and self.wild_card.value,
            "spent": [skill.value for skill in self.spent],
            "has_awed": list(self.has_awed),
            "exit": self.exit and self.exit.value,
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        for name in _PLAIN_FIELDS:
            setattr(self, name, data[name])
        self.at = data["at"][0], data["at"][1]
        self.spent = tuple(map(Skill, data["spent"]))
        self.has_awed = tuple(data["has_awed"])
        self.exit = data["exit"] and Exit(data["exit"])
        self.set_wild_card(data["wild_card"] and Equipment(data["wild_card"]))


_PLAIN_FIELDS = (
    "facing",
    "damage",
    "heat",
    "prone",
    "jury_rigs",
    "reroll_falls_up_to",
    "fall_orders",
    "damage_dealt",
    "last_damager",
    "before_first_blood",
)
