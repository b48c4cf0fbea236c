import json
from typing import Any

from django import template

from rulebook.duel.commentary import sum_up

register = template.Library()
register.filter(sum_up)


@register.filter
def as_json(data: Any) -> str:
    """For an attribute, where the template escapes it."""
    return json.dumps(data)


@register.filter
def pips(actions: int) -> str:
    return "●" * actions
