"""What the progress of a simulation needs to know."""

import secrets

from django import template

from league.simulations.asking import may_stop, switched_on
from league.simulations.pace import minutes_left

register = template.Library()

register.simple_tag(switched_on, name="simulations_on")
register.simple_tag(may_stop)
register.filter(minutes_left)


@register.simple_tag
def form_key() -> str:
    """For a form that swaps only its own part of the page, as `{% form %}` cannot."""
    return secrets.token_urlsafe(12)
