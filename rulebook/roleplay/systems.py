"""The system that plays each set of rules."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from rulebook.errors import RuleBroken
from rulebook.roleplay.house_rules import system as house_rules
from rulebook.roleplay.scene import Prospect, Rules, Stage, System
from rulebook.roleplay.time_of_war.referee import system as time_of_war

SYSTEMS: Mapping[Rules, System] = {Rules.TIME_OF_WAR: time_of_war, Rules.HOUSE_RULES: house_rules}


@dataclass(frozen=True)
class Outlook:
    """A step's rolls, or the `refusal` that rules it out."""

    rolls: Sequence[Prospect] = ()
    refusal: str = ""


def outlook(rules: Rules, stage: Stage, step: Mapping[str, Any]) -> Outlook:
    try:
        return Outlook(SYSTEMS[rules].preview(deepcopy(stage), step))
    except RuleBroken as broken:
        return Outlook(refusal=broken.detail)
