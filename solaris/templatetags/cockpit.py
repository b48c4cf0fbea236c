import json
from typing import Any

from django import template

register = template.Library()


@register.filter
def as_json(data: Any) -> str:
    """For an attribute, where the template escapes it."""
    return json.dumps(data)


@register.filter
def pips(actions: int) -> str:
    return "●" * actions


@register.filter
def terms(parts: list[list[Any]]) -> str:
    """`attack 9, Aim +2`."""
    return ", ".join(
        f"{why} {amount:{'+' if index else ''}}".replace(" -", " −")
        for index, (why, amount) in enumerate(parts)
    )
