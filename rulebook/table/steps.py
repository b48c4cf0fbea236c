"""Everything that the assistant can be told."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from enum import StrEnum
from typing import Any

from rulebook.dials import MOST_CLICKS, Equipment
from rulebook.duel.chart import Action
from rulebook.duel.mech import Slot
from rulebook.duel.settings import TURN_LIMITS
from rulebook.errors import RuleBroken
from rulebook.skills import Skill
from rulebook.table.figure import COMBAT_GAUGES, GAUGES, Gauge
from rulebook.table.footing import Footing
from rulebook.words import series

MOST_ITEMS = len(Equipment)


class Result(StrEnum):
    HIT = "hit"
    MISS = "miss"
    CRITICAL = "critical"
    FUMBLE = "fumble"


@dataclass(frozen=True)
class BeginTurn:
    turn: int


@dataclass(frozen=True)
class SetOrder:
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Activate:
    seat: int


@dataclass(frozen=True)
class EndActivation:
    seat: int


@dataclass(frozen=True)
class Act:
    """An action that is no attack. `footing` is the mech's own, for a Vent."""

    seat: int
    action: Action
    footing: Footing = Footing.OPEN


@dataclass(frozen=True)
class Attack:
    """With neither `result` nor `dice`, the site rolls; so it does for a damage die left out."""

    seat: int
    target: int
    action: Action
    weapon: Slot | None = None
    rear: bool = False
    cover: bool = False  # hindering terrain in the line of fire
    footing: Footing = Footing.OPEN  # the target's
    using: tuple[Equipment, ...] = ()
    reroll: bool = False
    blaze: bool = False
    follow_up: bool = False  # a second attack, or a further target, of the action just recorded
    mine: Mapping[str, int] | None = None  # read off figures that have no dial on file
    theirs: Mapping[str, int] | None = None
    result: Result | None = None
    dice: tuple[int, ...] = ()  # the 3d6 that stand
    weapon_die: int | None = None
    blaze_die: int | None = None
    dealt: int | None = None  # in place of the damage worked out


@dataclass(frozen=True)
class Answer:
    """A roll that was owed. With neither `passed` nor `dice`, the site rolls."""

    seat: int
    check: str
    passed: bool | None = None
    dice: tuple[int, ...] = ()
    reroll: bool = False


@dataclass(frozen=True)
class Adjust:
    """By hand, and with no rolls to follow. The numbers are changes; `by` gets the credit."""

    seat: int
    clicks: int = 0
    by: int | None = None
    heat: int = 0
    actions: int = 0
    prone: bool | None = None
    shut_down: bool = False


@dataclass(frozen=True)
class Spend:
    """A once-a-match skill. The Wild Card names its `equipment`, and Awe whom it is `against`."""

    seat: int
    skill: Skill
    equipment: Equipment | None = None
    against: int | None = None


@dataclass(frozen=True)
class Read:
    """What a figure with no dial on file shows."""

    seat: int
    readings: Mapping[str, int]
    showing: tuple[Equipment, ...] | None = None


Step = (
    BeginTurn | SetOrder | Activate | EndActivation | Act | Attack | Answer | Adjust | Spend | Read
)

TYPES: dict[str, type[Step]] = {
    "turn": BeginTurn,
    "order": SetOrder,
    "activate": Activate,
    "end": EndActivation,
    "act": Act,
    "attack": Attack,
    "answer": Answer,
    "adjust": Adjust,
    "spend": Spend,
    "read": Read,
}
_NAMES = {kind: name for name, kind in TYPES.items()}


def step_to_data(step: Step) -> dict[str, Any]:
    """Whatever has its default is left out."""
    given = {part.name: getattr(step, part.name) for part in fields(step)}
    return {"type": _NAMES[type(step)]} | {
        part.name: list(value) if isinstance(value, tuple) else value
        for part in fields(step)
        if (value := given[part.name]) != part.default
    }


def step_from_data(data: object) -> Step:
    """Checks the shape of a step from outside."""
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
            except (TypeError, ValueError, KeyError) as error:
                detail = f"{what}'s {name} cannot be {value!r:.60}."
                raise RuleBroken("bad_step", detail) from error
    if missing := [name for name in defaults if defaults[name] is MISSING and name not in parts]:
        raise RuleBroken("bad_step", f"{what} needs its {series(missing)}.")
    return kind(**parts)


Reader = Callable[[Any], Any]


def _number(least: int, most: int) -> Reader:
    def read(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError
        return value

    return read


def _each(read: Reader) -> Reader:
    def read_all(value: object) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) > MOST_ITEMS:
            raise ValueError
        return tuple(map(read, value))

    return read_all


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError
    return value


def _word(value: object) -> str:
    if not isinstance(value, str) or len(value) > 40:
        raise TypeError
    return value


def _readings(gauges: Mapping[str, Gauge]) -> Reader:
    def read(value: object) -> dict[str, int]:
        if not isinstance(value, Mapping):
            raise TypeError
        return {key: _number(gauges[key].least, gauges[key].most)(n) for key, n in value.items()}

    return read


_seat, _die, _change = _number(1, 99), _number(1, 6), _number(-MOST_CLICKS, MOST_CLICKS)
_READERS: dict[str, Reader] = {
    **dict.fromkeys(("seat", "target", "by", "against"), _seat),
    **dict.fromkeys(("clicks", "heat", "actions"), _change),
    **dict.fromkeys(("weapon_die", "blaze_die"), _die),
    **dict.fromkeys(("mine", "theirs"), _readings(COMBAT_GAUGES)),
    **dict.fromkeys(("using", "showing"), _each(Equipment)),
    "turn": _number(1, TURN_LIMITS[1]),
    "readings": _readings(GAUGES),
    "seats": _each(_seat),
    "dice": _each(_die),
    "dealt": _number(0, MOST_CLICKS),
    "check": _word,
    "action": Action,
    "weapon": Slot,
    "footing": Footing,
    "result": Result,
    "skill": Skill,
    "equipment": Equipment,
}
