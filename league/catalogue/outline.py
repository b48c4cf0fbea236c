"""A classic design in a few words to a heading, so that two can be compared."""

from league.catalogue.mtf.writing import slot_name
from rulebook.classic.chassis import Chassis
from rulebook.classic.locations import Location, Slot


def outline(chassis: Chassis) -> dict[str, str]:
    cells = {
        "tons": str(chassis.tons),
        "walk": str(chassis.walk),
        "jump": str(chassis.jump),
        "heat sinks": str(chassis.heat_sinks),
    }
    for where in Location:
        cells[f"{where.label} armour"] = str(chassis.armour[where])
        if where in chassis.rear_armour:
            cells[f"{where.label} rear armour"] = str(chassis.rear_armour[where])
        for number in range(1, where.slots + 1):
            held = chassis.slots.get(Slot(where, number))
            cells[f"{where.label} slot {number}"] = slot_name(held) if held else ""
    return cells
