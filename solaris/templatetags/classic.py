"""Tags that draw a classic mech's record sheet."""

from typing import Any

from django import template

from rulebook.classic.equipment import Part
from rulebook.classic.locations import Location, Slot
from rulebook.classic.sheet import FATAL_PILOT_HITS, RecordSheet
from solaris.armour_diagram import FRONT, front_plates, rear_plates

register = template.Library()


@register.inclusion_tag("classic/silhouette.html")
def silhouette(sheet: RecordSheet) -> dict[str, Any]:
    whole = sheet.chassis.armour_and_structure
    return {
        "plates": front_plates(sheet),
        "left": max(whole - sheet.damage.points, 0),
        "whole": whole,
    }


@register.inclusion_tag("classic/diagram.html")
def armour_diagram(sheet: RecordSheet) -> dict[str, Any]:
    return {"plates": front_plates(sheet) + rear_plates(sheet)}


@register.inclusion_tag("classic/record_sheet.html")
def record_sheet(sheet: RecordSheet, title: str = "") -> dict[str, Any]:
    """`title` heads the printed page."""
    bins = sheet.chassis.fitted(Part.AMMUNITION)
    return {
        "sheet": sheet,
        "title": title,
        "weapons": [(each, sheet.is_whole(each)) for each in sheet.chassis.weapons],
        "bins": [(each, sheet.shots_left(each) if sheet.is_whole(each) else 0) for each in bins],
        "locations": [(location, _slots(sheet, location)) for location in FRONT],
        "pilot_hits": range(1, FATAL_PILOT_HITS + 1),
    }


def _slots(sheet: RecordSheet, location: Location) -> list[dict[str, Any]]:
    """Only those that hold something."""
    slots = (Slot(location, number) for number in range(1, location.slots + 1))
    return [
        {"number": slot.number, "holds": holds, "struck": slot in sheet.damage.struck}
        for slot in slots
        if (holds := sheet.chassis.slots.get(slot))
    ]
