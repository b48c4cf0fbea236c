"""The campaign settings that an organizer may change."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rulebook.errors import Fault, refuse
from rulebook.weight import WeightClass

SHEET_REPAIR_RATE = {
    WeightClass.LIGHT: 3,
    WeightClass.MEDIUM: 5,
    WeightClass.HEAVY: 7,
    WeightClass.ASSAULT: 10,
}
MOST_FEE = 100_000
MOST_REPAIR_RATE = 1_000
FEES = ("sign_in_fee", "match_fee")
MOST = {
    "sign_in_fee": MOST_FEE,
    "match_fee": MOST_FEE,
    "starting_stones": 100_000,
    "carry_over": 10_000,
    "death_on": 12,
}


@dataclass(frozen=True)
class HouseRules:
    """Fees are in cents. `loaner` is the code of a light design."""

    sign_in_fee: int = 500
    match_fee: int = 100
    starting_stones: int = 100
    carry_over: int = 9
    death_on: int = 2
    loaner: str = ""
    repair_rate: Mapping[WeightClass, int] = field(default_factory=SHEET_REPAIR_RATE.copy)

    @classmethod
    def names(cls) -> tuple[str, ...]:
        return tuple(setting.name for setting in fields(cls))

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """Read the campaign's settings out of a league's; missing ones take their defaults."""
        given = {name: settings[name] for name in cls.names() if name in settings}
        given |= {name: _cents(given[name]) for name in FEES if name in given}
        refuse(Fault("bad_setting", detail) for detail in _faults(given))
        rates = {WeightClass(kind): rate for kind, rate in given.pop("repair_rate", {}).items()}
        return cls(**given, repair_rate=SHEET_REPAIR_RATE | rates)

    def is_fatal(self, death_roll: int) -> bool:
        return death_roll <= self.death_on

    def to_settings(self) -> dict[str, Any]:
        rates = {kind.value: rate for kind, rate in self.repair_rate.items()}
        return {name: getattr(self, name) for name in self.names()} | {"repair_rate": rates}


def _cents(value: object) -> object:
    """A whole number is cents already; `"5.00"` and `2.5` are written as prices."""
    if isinstance(value, str | float) and (
        price := re.fullmatch(r"\$?([0-9]{1,9})\.([0-9]{1,2})", str(value))
    ):
        return int(price[1]) * 100 + int(price[2].ljust(2, "0"))
    return value


def _is_within(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _faults(given: Mapping[str, Any]) -> Iterator[str]:
    for name, most in MOST.items():
        if name in given and not _is_within(given[name], 0, most):
            unit = " of cents" if name in FEES else ""
            yield f"{name} must be a whole number{unit} from 0 to {most:,}, not {given[name]!r}."
    if not isinstance(given.get("loaner", ""), str):
        yield "loaner must be the code of a light design."
    rates = given.get("repair_rate", {})
    if not isinstance(rates, Mapping) or not all(
        kind in SHEET_REPAIR_RATE and _is_within(rate, 1, MOST_REPAIR_RATE)
        for kind, rate in rates.items()
    ):
        yield (
            "repair_rate must give light, medium, heavy or assault a whole number of stones "
            f"from 1 to {MOST_REPAIR_RATE:,}."
        )
