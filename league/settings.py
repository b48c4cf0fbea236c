"""A league's house rules."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction

from accounts.models import User
from league.access import lock_as_organizer
from league.models import Design, League
from league.names import name_key, tidy_name
from rulebook.campaign.house_rules import HouseRules
from rulebook.duel import DuelRules
from rulebook.errors import RuleBroken
from rulebook.weight import WeightClass
from rulebook.words import series


def all_settings(league: League) -> dict[str, Any]:
    return league.rules.to_settings() | league.duel_rules.to_settings()


def loaner_design(league: League) -> Design | None:
    return league.designs.filter(code_key=name_key(league.rules.loaner)).first()


@transaction.atomic
def change_league(
    *,
    actor: User,
    league: League,
    name: str | None = None,
    time_zone: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> None:
    """Change what is given and keep the rest. Matches under way keep what they started with."""
    lock_as_organizer(actor, league, to="change the league's settings")
    if name is not None:
        league.name = tidy_name(name, "A league's name")
    if time_zone is not None:
        if time_zone not in available_timezones():
            raise RuleBroken(
                "bad_time_zone", f"{time_zone!r} is not a time zone; try one like America/Chicago."
            )
        league.time_zone = time_zone
    if settings is not None:
        known = all_settings(league)
        if unknown := sorted(set(settings) - set(known)):
            raise RuleBroken(
                "unknown_setting",
                f"There is no setting named {series(map(repr, unknown), 'or')}. "
                f"The settings are {series(known)}.",
            )
        changed = known | dict(settings)
        if isinstance(changed["repair_rate"], Mapping):
            changed["repair_rate"] = known["repair_rate"] | dict(changed["repair_rate"])
        league.settings = _checked(changed)
        _check_loaner(league)
    league.save()


def _checked(settings: Mapping[str, Any]) -> dict[str, Any]:
    duel = DuelRules.from_settings(settings)
    return HouseRules.from_settings(settings).to_settings() | duel.to_settings()


def _check_loaner(league: League) -> None:
    code = league.rules.loaner
    design = loaner_design(league) if code.isprintable() else None
    if design is None:
        raise RuleBroken("bad_setting", f"The loaner {code!r} is not in the catalogue.")
    if design.weight is not WeightClass.LIGHT:
        raise RuleBroken(
            "bad_setting", f"The loaner must be light; the {design} is {design.weight}."
        )
