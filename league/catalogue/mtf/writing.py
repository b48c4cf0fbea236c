"""Writes a classic design as an `.mtf` file, which `read_mtf` turns back into that design."""

from collections.abc import Iterator

from league.catalogue.mtf.items import EMPTY, Item, name_of
from league.catalogue.mtf.layout import (
    ARMOUR_KEYS,
    CODE_KEY,
    HEADINGS,
    POINTS_KEY,
    REAR_ARMOUR_KEYS,
)
from rulebook.classic.chassis import Chassis, Component
from rulebook.classic.locations import Slot
from rulebook.dials import Blueprint

# MegaMek pads heads and legs to this length.
_LINES_IN_A_LOCATION = 12


def write_mtf(design: Blueprint) -> str:
    assert isinstance(design.figures, Chassis)
    lines = [
        f"# {CODE_KEY}: {design.code}",
        f"# {POINTS_KEY}: {design.points}",
        f"chassis:{design.name}",
        f"model:{design.variant}",
        "",
        *_figures(design.figures),
        *_slots(design.figures),
    ]
    return "\n".join(lines) + "\n"


def _figures(chassis: Chassis) -> Iterator[str]:
    yield from ("Config:Biped", "TechBase:Inner Sphere", "Era:3025", "Rules Level:1", "")
    yield f"Mass:{chassis.tons}"
    yield f"Engine:{chassis.tons * chassis.walk} Fusion Engine"
    yield from ("Structure:Standard", "Myomer:Standard", "")
    yield f"Heat Sinks:{chassis.heat_sinks} Single"
    yield f"Walk MP:{chassis.walk}"
    yield f"Jump MP:{chassis.jump}"
    yield from ("", "Armor:Standard(Inner Sphere)")
    yield from (f"{key}:{chassis.armour[where]}" for where, key in ARMOUR_KEYS.items())
    yield from (f"{key}:{chassis.rear_armour[where]}" for where, key in REAR_ARMOUR_KEYS.items())
    yield from ("", f"Weapons:{len(chassis.weapons)}")
    for each in chassis.weapons:
        yield f"{name_of(Item(each.part, each.weapon))}, {HEADINGS[each.location]}"


def _slots(chassis: Chassis) -> Iterator[str]:
    for location, heading in HEADINGS.items():
        yield from ("", f"{heading}:")
        for number in range(1, _LINES_IN_A_LOCATION + 1):
            held = chassis.slots.get(Slot(location, number))
            yield slot_name(held) if held else EMPTY


def slot_name(held: Component) -> str:
    return name_of(Item(held.part, held.weapon, held.shots, held.rear))
