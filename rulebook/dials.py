"""A Dark Age design's figures: its weapons, combat dial and heat dial."""

from dataclasses import dataclass
from typing import Any, Self

from rulebook.classic.chassis import GAME, Chassis
from rulebook.gear import Equipment as Equipment
from rulebook.gear import HeatEffect as HeatEffect
from rulebook.gear import WeaponKind as WeaponKind
from rulebook.weight import WeightClass, weight_class

FIGURES_FORMAT = 1
MOST_CLICKS = 40


@dataclass(frozen=True, slots=True)
class Weapon:
    kind: WeaponKind
    least_range: int = 0
    greatest_range: int = 0

    def __str__(self) -> str:
        if self.kind is WeaponKind.MELEE:
            return self.kind.value
        return f"{self.kind} {self.least_range}-{self.greatest_range}"


@dataclass(frozen=True, slots=True)
class Position:
    """One window of the combat dial."""

    primary: int
    secondary: int
    speed: int
    attack: int
    defense: int
    equipment: frozenset[Equipment] = frozenset()
    repair_marker: bool = False


@dataclass(frozen=True, slots=True)
class HeatStep:
    """One window of the heat dial. The numbers are modifiers."""

    primary: int = 0
    secondary: int = 0
    speed: int = 0
    effects: frozenset[HeatEffect] = frozenset()


@dataclass(frozen=True, slots=True)
class Figures:
    """All may be left out for a real table, where the figure carries its own dial."""

    primary: Weapon | None = None
    secondary: Weapon | None = None
    dial: tuple[Position, ...] = ()
    heat_dial: tuple[HeatStep, ...] = ()
    vent: int = 0
    front_arc: int = 180
    rear_arc: int = 90
    stated_clicks: int | None = None

    @property
    def clicks(self) -> int | None:
        """The dial's length, where it is known."""
        return len(self.dial) or self.stated_clicks

    @property
    def has_dials(self) -> bool:
        """Whether the duel engine can play this design."""
        return bool(self.dial and self.heat_dial)

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FIGURES_FORMAT,
            "primary": _weapon_to_data(self.primary),
            "secondary": _weapon_to_data(self.secondary),
            "dial": [
                {
                    "primary": position.primary,
                    "secondary": position.secondary,
                    "speed": position.speed,
                    "attack": position.attack,
                    "defense": position.defense,
                    "equipment": sorted(item.value for item in position.equipment),
                    "repair_marker": position.repair_marker,
                }
                for position in self.dial
            ],
            "heat_dial": [
                {
                    "primary": step.primary,
                    "secondary": step.secondary,
                    "speed": step.speed,
                    "effects": sorted(effect.value for effect in step.effects),
                }
                for step in self.heat_dial
            ],
            "vent": self.vent,
            "front_arc": self.front_arc,
            "rear_arc": self.rear_arc,
            "stated_clicks": self.stated_clicks,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        if data["format"] != FIGURES_FORMAT:
            raise ValueError(f"Figures of format {data['format']} need a newer Solaris.")
        return cls(
            primary=_weapon_from_data(data["primary"]),
            secondary=_weapon_from_data(data["secondary"]),
            dial=tuple(
                Position(**row | {"equipment": frozenset(map(Equipment, row["equipment"]))})
                for row in data["dial"]
            ),
            heat_dial=tuple(
                HeatStep(**row | {"effects": frozenset(map(HeatEffect, row["effects"]))})
                for row in data["heat_dial"]
            ),
            vent=data["vent"],
            front_arc=data["front_arc"],
            rear_arc=data["rear_arc"],
            stated_clicks=data["stated_clicks"],
        )


def _weapon_to_data(weapon: Weapon | None) -> dict[str, Any] | None:
    if weapon is None:
        return None
    return {"kind": weapon.kind.value, "range": [weapon.least_range, weapon.greatest_range]}


def _weapon_from_data(data: dict[str, Any] | None) -> Weapon | None:
    return None if data is None else Weapon(WeaponKind(data["kind"]), *data["range"])


def read_figures(data: dict[str, Any]) -> Figures | Chassis:
    return Chassis.from_data(data) if data.get("game") == GAME else Figures.from_data(data)


@dataclass(frozen=True, slots=True)
class Blueprint:
    """A design as a catalogue file or a match record holds it, outside any league."""

    code: str
    name: str
    points: int
    figures: Figures | Chassis = Figures()
    variant: str = ""

    @property
    def dials(self) -> Figures:
        """The Dark Age figures, which are blank for a classic design."""
        return self.figures if isinstance(self.figures, Figures) else Figures()

    @property
    def chassis(self) -> Chassis | None:
        return self.figures if isinstance(self.figures, Chassis) else None

    @property
    def weight(self) -> WeightClass:
        return weight_class(self.points)

    def to_data(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "name": self.name,
            "variant": self.variant,
            "points": self.points,
            "figures": self.figures.to_data(),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        figures = read_figures(data["figures"])
        return cls(data["code"], data["name"], data["points"], figures, data["variant"])
