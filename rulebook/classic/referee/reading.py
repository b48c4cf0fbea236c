"""Steps as JSON, and the bounds on all their numbers."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from enum import StrEnum
from typing import Any

from rulebook.classic.blows import Blow
from rulebook.classic.gunnery import Arc
from rulebook.classic.hits import Table
from rulebook.classic.locations import Location, Side
from rulebook.classic.measures import Gait, Ground, Woods
from rulebook.classic.referee.steps import NAMES, TYPES, Step
from rulebook.classic.sheet import FATAL_PILOT_HITS
from rulebook.errors import RuleBroken
from rulebook.exits import Exit
from rulebook.skills import Skill
from rulebook.words import series

MOST_ITEMS = 78  # a mech's slots, and so its weapons
MOST_DISTANCE = 99
MOST_POINTS = 400
MOST_DEPTH = 3
MOST_LEVELS = 20

Reader = Callable[[Any], Any]


def step_to_data(step: Step) -> dict[str, Any]:
    """Whatever has its default is left out."""
    return {"type": NAMES[type(step)]} | {
        part.name: list(value) if isinstance(value, tuple) else value
        for part in fields(step)
        if (value := getattr(step, part.name)) != part.default
    }


def step_from_data(data: object) -> Step:
    if not isinstance(data, Mapping) or data.get("type") not in list(TYPES):
        raise RuleBroken("bad_step", f"A step's type is {series(TYPES, 'or')}.")
    kind, what = TYPES[data["type"]], f"The {data['type']} step"
    defaults, parts = {part.name: part.default for part in fields(kind)}, {}
    for name, value in data.items():
        if name not in (*defaults, "type"):
            raise RuleBroken("bad_step", f"{what} has no {name!r:.40}.")
        if name != "type" and value is not None:
            try:
                parts[name] = _READERS.get(name, _flag)(value)
            except ValueError as wanted:
                detail = f"{what}'s {name} cannot be {value!r:.60}. It takes {wanted}."
                raise RuleBroken("bad_step", detail) from None
    if missing := [name for name in defaults if defaults[name] is MISSING and name not in parts]:
        raise RuleBroken("bad_step", f"{what} needs its {series(missing)}.")
    return kind(**parts)


def checked(step: Step) -> Step:
    """Holds a step that was built in code to the same bounds."""
    return step_from_data(step_to_data(step))


def _whole(least: int, most: int) -> Reader:
    def read(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"a whole number from {least} to {most}")
        return value

    return read


def _distance(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= MOST_DISTANCE:
        raise ValueError(f"a number from 0 to {MOST_DISTANCE}")
    return float(value) if value % 1 else int(value)


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _one_of(*choices: StrEnum) -> Reader:
    def read(value: Any) -> StrEnum:
        if value not in choices:
            raise ValueError(series(choices, "or"))
        return choices[choices.index(value)]

    return read


def _each(read: Reader) -> Reader:
    def read_all(value: object) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) > MOST_ITEMS:
            raise ValueError(f"a list of at most {MOST_ITEMS}")
        return tuple(map(read, value))

    return read_all


_seat, _location = _whole(1, 99), _one_of(*Location)
_READERS: dict[str, Reader] = {
    **dict.fromkeys(("seat", "target", "by", "spotter"), _seat),
    **dict.fromkeys(("seats", "rerolls"), _each(_seat)),
    **dict.fromkeys(("distance", "moved", "target_moved", "light_woods", "heavy_woods"), _distance),
    **dict.fromkeys(("depth", "target_depth"), _whole(0, MOST_DEPTH)),
    **dict.fromkeys(("gait", "target_gait"), _one_of(*Gait)),
    **dict.fromkeys(("hidden", "limbs", "hoping_for"), _each(_location)),
    **dict.fromkeys(("armour", "rear_armour", "structure", "shots", "heat"), _whole(0, 999)),
    "weapons": _each(_whole(1, MOST_ITEMS)),
    "entered": _each(_one_of(*Ground)),
    "points": _whole(1, MOST_POINTS),
    "level": _whole(-MOST_LEVELS, MOST_LEVELS),
    "levels": _whole(0, MOST_LEVELS),
    "modifier": _whole(-12, 12),
    "slot": _whole(1, 12),
    "pilot_hits": _whole(0, FATAL_PILOT_HITS),
    "location": _location,
    "side": _one_of(*Side),
    "woods": _one_of(*Woods),
    "secondary": _one_of(*Arc),
    "blow": _one_of(*Blow),
    "table": _one_of(*Table),
    "how": _one_of(Exit.EJECTED, Exit.FORFEIT),
    "skill": _one_of(*Skill),
}
