"""Watching a finished duel."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path

from matches.models import DuelRecord, Match, Result
from rulebook.duel.replay import replay
from solaris.pages.base import Page


class Replay(Page):
    template = "matches/replay.html"
    tab = "matches"

    def load(self, pk: int) -> None:
        self.match = self.fetch(Match, pk=pk)
        self.duel = get_object_or_404(DuelRecord, match=self.match)

    def context(self) -> dict[str, Any]:
        return {
            "match": self.match,
            "replay": replay(self.duel.record),
            "revised": self.match.results.exclude(kind=Result.Kind.REPORT).exists(),
        }


urlpatterns = [path("matches/<int:pk>/replay/", Replay.as_view(), name="replay")]
