"""Arenas and types of match."""

from typing import Any

from django.urls import path

from arenas.models import Arena, MatchType
from solaris.pages.base import LeaguePage


class Arenas(LeaguePage):
    template = "arenas/arenas.html"
    tab = "more"

    def context(self) -> dict[str, Any]:
        types = MatchType.objects.filter(league=self.league)
        return {
            "arenas": [
                (arena, [(kind, kind.purse_in(arena)) for kind in types])
                for arena in Arena.objects.filter(league=self.league)
            ],
            "types": types,
        }


urlpatterns = [
    path("leagues/<slug:slug>/arenas/", Arenas.as_view(), name="arenas"),
]
