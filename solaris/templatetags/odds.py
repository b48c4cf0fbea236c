"""Writing out odds."""

from django import template

from matches.models import Seat
from matches.odds.reading import Runner

register = template.Library()


@register.filter
def chance(share: float) -> str:
    """Rounding never turns a possibility into a certainty."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


@register.filter
def along(share: float) -> str:
    """How far along a bar, as SVG reads it."""
    return f"{share:.1%}"


@register.filter
def whole(amount: float) -> int:
    return round(amount)


@register.filter
def runner(runners: dict[int, Runner], seat: Seat) -> Runner | None:
    return runners.get(seat.pk)
