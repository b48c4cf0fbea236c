"""A pilot's career: its chart, its rating and its seasons."""

from typing import Any

from django import template

from league.career import career
from league.models import Pilot
from league.ratings import shown_rating
from league.seasons import incarnations
from solaris.career_chart import MOST_CHARTED, draw_career

register = template.Library()

register.filter(shown_rating)
register.filter(incarnations)


@register.inclusion_tag("league/pilot/chart.html")
def career_chart(pilot: Pilot) -> dict[str, Any]:
    whole = career(pilot)
    steps = whole[-MOST_CHARTED:]
    return {
        "pilot": pilot,
        "steps": steps,
        "played": len(whole),
        "panels": draw_career(steps),
        "many_seasons": len({step.season for step in steps}) > 1,
    }
