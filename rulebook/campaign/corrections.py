"""Working a pilot's history out again, as if a corrected result had been right the first time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Harm(NamedTuple):
    """Clicks gained. A wreck ends at `wreck_at`, whatever it came with."""

    clicks: int
    wreck_at: int | None = None


class Repair(NamedTuple):
    key: int
    clicks: int


@dataclass
class Reckoning:
    """`needless` gives, by a repair's key, the clicks that had no damage to mend."""

    damage: int = 0
    wrecked: bool = False
    needless: dict[int, int] = field(default_factory=dict)


def reckon_damage(history: Iterable[Harm | Repair], dial_length: int) -> Reckoning:
    state = Reckoning()
    for event in history:
        if isinstance(event, Repair):
            mended = min(event.clicks, state.damage)
            if mended < event.clicks:
                state.needless[event.key] = event.clicks - mended
            if mended:
                state.damage, state.wrecked = state.damage - mended, False
        elif event.wreck_at is not None:
            state.damage, state.wrecked = event.wreck_at, True
        elif event.clicks:
            state.damage = min(max(state.damage + event.clicks, 0), dial_length)
            state.wrecked = state.wrecked and event.clicks > 0
    return state


class Recording(NamedTuple):
    key: int
    carry_over: int


def reckon_carry_over(history: Iterable[int | Recording]) -> dict[int, int]:
    """What each recording of results takes, given the experience gained and spent between."""
    experience, lost = 0, {}
    for event in history:
        if isinstance(event, Recording):
            lost[event.key] = max(0, experience - event.carry_over)
            experience -= lost[event.key]
        else:
            experience += event
    return lost
