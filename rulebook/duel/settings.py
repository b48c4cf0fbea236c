"""What an organizer may change about the duel."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from rulebook.duel.chart import ACTION_CHART, ATTACKS, BIG_ACTIONS, Action, Row
from rulebook.errors import Fault, refuse
from rulebook.words import series

TURN_LIMITS = (2, 200)
BIG_ACTION_COSTS = (2, 3)
JURY_RIG_LIMITS = (0, 99)
FIXED_PILOTING = (2, 12)
EJECT_CHOICES = ("salvage", "any_time")
PILOTING_CHOICES = ("attack", "speed")
# No action may be free, or an activation need never end.
CHART_LIMITS = {"cost": (1, 3), "heat": (-5, 5), "to_hit": (-6, 6), "damage": (-6, 6)}


@dataclass(frozen=True)
class DuelRules:
    """`action_chart` holds only the changes, as in `{"sprint": {"heat": 3}}`."""

    SETTINGS: ClassVar[tuple[str, ...]] = (
        "turn_limit",
        "big_action_cost",
        "jury_rig_limit",
        "eject",
        "piloting",
        "action_chart",
    )

    turn_limit: int = 40
    big_action_cost: int = 3
    jury_rig_limit: int | None = None
    eject: str = "salvage"
    piloting: str | int = "attack"
    action_chart: Mapping[str, Mapping[str, int]] = field(default_factory=dict, hash=False)
    chart: dict[Action, Row] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        refuse(Fault("bad_setting", detail) for detail in self._complaints())
        object.__setattr__(self, "action_chart", self.to_settings()["action_chart"])  # a copy
        object.__setattr__(self, "chart", {action: self._row(action) for action in Action})

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        return cls(**{name: settings[name] for name in cls.SETTINGS if name in settings})

    def to_settings(self) -> dict[str, Any]:
        changes = {str(action): dict(row) for action, row in self.action_chart.items()}
        return {name: getattr(self, name) for name in self.SETTINGS} | {"action_chart": changes}

    def _row(self, action: Action) -> Row:
        row = ACTION_CHART[action]
        changes = self.action_chart.get(action.value, {})
        return row._replace(
            cost=changes.get("cost", self.big_action_cost if action in BIG_ACTIONS else row.cost),
            heat=changes.get("heat", row.heat),
            to_hit=changes.get("to_hit", row.to_hit),
            damage=changes.get("damage", row.damage),
        )

    def _complaints(self) -> Iterator[str]:
        if not _within(self.turn_limit, TURN_LIMITS):
            yield _must_be("turn_limit", _span(TURN_LIMITS), self.turn_limit)
        if not _within(self.big_action_cost, BIG_ACTION_COSTS):
            yield _must_be("big_action_cost", series(BIG_ACTION_COSTS, "or"), self.big_action_cost)
        if self.jury_rig_limit is not None and not _within(self.jury_rig_limit, JURY_RIG_LIMITS):
            allowed = f"empty or {_span(JURY_RIG_LIMITS)}"
            yield _must_be("jury_rig_limit", allowed, self.jury_rig_limit)
        if self.eject not in EJECT_CHOICES:
            yield _must_be("eject", series(EJECT_CHOICES, "or"), self.eject)
        if self.piloting not in PILOTING_CHOICES and not _within(self.piloting, FIXED_PILOTING):
            allowed = series([*PILOTING_CHOICES, _span(FIXED_PILOTING)], "or")
            yield _must_be("piloting", allowed, self.piloting)
        yield from _chart_complaints(self.action_chart)


def _chart_complaints(chart: object) -> Iterator[str]:
    if not isinstance(chart, Mapping):
        yield _must_be("action_chart", "a table of changes by action", chart)
        return
    for name, changes in chart.items():
        if name not in ACTION_CHART:
            yield f"action_chart has no action {name!r:.40}; the actions are {series(Action)}."
        elif not isinstance(changes, Mapping):
            yield _must_be(f"action_chart.{name}", "a table of changes by column", changes)
        else:
            rolls = name in ATTACKS or name == Action.AIM
            columns = list(CHART_LIMITS) if rolls else ["cost", "heat"]
            for column, value in changes.items():
                if column not in columns:
                    yield f"action_chart.{name} has {series(columns)}, but no {column!r:.40}."
                elif not _within(value, CHART_LIMITS[column]):
                    allowed = _span(CHART_LIMITS[column])
                    yield _must_be(f"action_chart.{name}.{column}", allowed, value)


def _within(value: object, limits: tuple[int, int]) -> bool:
    return type(value) is int and limits[0] <= value <= limits[1]


def _span(limits: tuple[int, int]) -> str:
    return f"a whole number from {limits[0]} to {limits[1]}"


def _must_be(name: str, allowed: str, value: object) -> str:
    return f"{name} must be {allowed}, not {value!r:.40}."
