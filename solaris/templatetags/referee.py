"""Filters for the referee's pages."""

from collections.abc import Sequence

from django import template

from matches.models import Seat
from rulebook.classic.measures import Gait, Measure
from rulebook.classic.referee.mech import Mech
from rulebook.dials import Blueprint
from rulebook.skills import Skill

register = template.Library()


@register.filter
def design_of(seats: Sequence[Seat], mech: Mech) -> str:
    design = Blueprint.from_data(seats[mech.seat - 1].brought["design"])
    return f"{design.name} {design.variant}".strip()


@register.filter
def move_in(mech: Mech, measure: Measure) -> str:
    if mech.gait is Gait.STATIONARY:
        return "stood still" if mech.turn.gait else "has not moved"
    return f"{mech.gait} {measure.length(mech.turn.distance)}"


@register.filter
def faster(mech: Mech) -> int:
    return mech.skill(Skill.MOVEMENT)
