"""Backups, as other pages mention them."""

from django import template

from solaris.backups import daily

register = template.Library()


@register.simple_tag
def backups_hint() -> str:
    if daily.failure():
        return "The last automatic backup failed. See why"
    return "Download a copy of everything, and keep it safe"
