"""What the progress of a simulation needs to know."""

import secrets

from django import template

from league.simulations.asking import may_stop, switched_on
from league.simulations.pace import minutes_left

register = template.Library()

register.simple_tag(may_stop)
register.filter(minutes_left)


@register.simple_tag(takes_context=True)
def simulations_on(context: template.Context) -> bool:
    league = context.get("league")
    return switched_on() and (not league or league.ruleset.has_dials)


@register.simple_tag
def form_key() -> str:
    """For a form that swaps only its own part of the page, as `{% form %}` cannot."""
    return secrets.token_urlsafe(12)
