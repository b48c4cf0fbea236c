"""Announcing a match."""

from typing import Any

from django import forms
from django.urls import path

from arenas.models import Arena, MatchType
from arenas.qualification import arenas_of
from league.models import League, OneShot
from matches.lifecycle import announce_match
from matches.models import Match
from rulebook.words import series
from solaris.pages.base import Done, LeaguePage
from solaris.pages.forms import Pick

MODES = {
    Match.Mode.TABLE: "At a table\nReal figures; a judge records who is out",
    Match.Mode.AUTO: "Auto\nAutopilots fight it out in seconds",
}


def _arena_chip(arena: Arena) -> str:
    fame = f", {arena.least_fame}+ fame" if arena.least_fame else ""
    return f"{arena}\n{series(arena.classes, 'or').capitalize()}{fame}"


def _type_chip(kind: MatchType) -> str:
    field = "–".join(str(size) for size in sorted({kind.least_field, kind.most_field}))
    return f"{kind}\n{field} pilots"


class AnnounceForm(forms.Form):
    """A one-shot's match has no type, and ignores the arena's qualification."""

    mode = Pick(MODES, label="Played", word=MODES.__getitem__, initial=Match.Mode.TABLE)

    def __init__(self, league: League, event: OneShot | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        arenas = arenas_of(league)
        self.fields["arena"] = Pick(
            arenas, word=str if event else _arena_chip, initial=arenas[0].pk
        )
        if event is None:
            types = list(MatchType.objects.filter(league=league))
            self.fields["card"] = Pick(types, label="Type", word=_type_chip, initial=types[0].pk)
        self.order_fields(["arena", "card", "mode"])


class Announce(LeaguePage):
    template = "matches/announce.html"
    tab = "matches"

    def load(self, slug: str) -> None:
        super().load(slug)
        self.only(self.is_staff, "judges and organizers")

    def announce_form(self) -> AnnounceForm:
        return self.form(AnnounceForm, "announce", league=self.league)

    def context(self) -> dict[str, Any]:
        return {"form": self.announce_form()}

    def do_announce(self) -> Done:
        given = self.valid(self.announce_form())
        match = announce_match(actor=self.actor, league=self.league, **given)
        return Done(f"{match} is open for entries.", match.get_absolute_url())


urlpatterns = [
    path("leagues/<slug:slug>/matches/new/", Announce.as_view(), name="announce"),
]
