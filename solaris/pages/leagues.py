"""The site's front door, a league's home, its standings and its arenas."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Count, Max, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.logins import site_needs_organizer
from arenas.models import Arena, MatchType
from league.access import membership
from league.models import Appearance, Build, League
from league.names import LONGEST_NAME
from league.players import join_league
from league.standings import pilot_standings, stable_standings
from matches.models import Match
from matches.results import listed
from solaris.founding import found_league
from solaris.pages.base import Done, LeaguePage, Page
from solaris.pages.settings import time_zone_field

UNDER_WAY = (Match.Status.OPEN, Match.Status.RUNNING)


class Leagues(Page):
    template = "league/leagues.html"
    public = True

    def mine(self) -> list[League]:
        if not self.request.user.is_authenticated:
            return []
        return list(League.objects.filter(players__user=self.actor).order_by("name"))

    def context(self) -> dict[str, Any]:
        mine = self.mine()
        others = League.objects.exclude(pk__in=[league.pk for league in mine]).order_by(
            "name", "pk"
        )
        return {"mine": mine, "others": self.paged(others), "no_organizer": site_needs_organizer()}


class Home(Leagues):
    def get(self, request: HttpRequest) -> HttpResponse:
        mine = self.mine()
        return redirect(mine[0]) if len(mine) == 1 else super().get(request)


class FoundingForm(forms.Form):
    name = forms.CharField(label="League name", max_length=LONGEST_NAME)
    time_zone = time_zone_field(guess=True)


class FoundLeague(Page):
    template = "league/found.html"

    def load(self) -> None:
        self.only(self.actor.is_founder, "accounts that the site's owner lets found leagues")

    def context(self) -> dict[str, Any]:
        return {"form": self.form(FoundingForm, "found")}

    def do_found(self) -> Done:
        league = found_league(actor=self.actor, **self.valid(self.form(FoundingForm, "found")))
        return Done(f"{league} is open. Sign in the first pilots.", league.get_absolute_url())


class PublicLeaguePage(Page):
    """Shows callsigns to anyone, and never a real name or a fee."""

    public = True
    league: League

    def load(self, slug: str) -> None:
        self.league = get_object_or_404(League, slug=slug)
        if self.request.user.is_authenticated:
            self.member = membership(self.actor, self.league)


class Tonight(PublicLeaguePage):
    template = "league/tonight.html"
    tab = "tonight"

    def version(self) -> str:
        if self.member is None:
            return ""
        season = self.league.current_season()
        figures = (
            Match.objects.filter(league=self.league, status__in=UNDER_WAY).aggregate(
                Count("pk"), Max("pk"), Sum("version")
            )
            | season.pilots.aggregate(pilots=Count("pk"), paid=Count("pk", filter=Q(paid_up=True)))
            | Appearance.objects.unfinished().filter(pilot__season=season).aggregate(n=Count("pk"))
        )
        return ".".join(str(figure) for figure in figures.values())

    def context(self) -> dict[str, Any]:
        season = self.league.current_season()
        shown: dict[str, Any] = {"leaders": pilot_standings(season)[:5]}
        if self.member is None:
            return shown
        unfinished = Appearance.objects.unfinished().filter(pilot__season=season, pilot__alive=True)
        appearances = {a.pilot_id: a for a in unfinished.select_related("occasion", "pilot")}
        mine = season.pilots.filter(player=self.member).select_related("stable")
        shown |= {
            "my_pilots": [(pilot, appearances.get(pilot.pk)) for pilot in mine],
            "matches": listed(Match.objects.filter(league=self.league, status__in=UNDER_WAY)),
        }
        if self.member.is_staff:
            shown |= {
                "unpaid": season.pilots.filter(paid_up=False).select_related("player"),
                "unpaid_builds": Build.objects.filter(event__season=season, paid_up=False),
                "to_record": [a for a in appearances.values() if a.state == Appearance.State.OUT],
                "phone_url": settings.PHONE_URL
                and settings.PHONE_URL.rstrip("/") + self.league.get_absolute_url(),
            }
        return shown

    def do_join(self) -> Done:
        join_league(actor=self.actor, league=self.league)
        return Done(f"Welcome to {self.league}. Now create your pilot.")


class Standings(PublicLeaguePage):
    template = "league/standings.html"
    tab = "standings"

    def context(self) -> dict[str, Any]:
        season = self.league.current_season()
        rows: list[Any] = pilot_standings(season)
        by_stable = self.request.GET.get("by") == "stable"
        rows = stable_standings(rows) if by_stable else rows
        return {"season": season, "by_stable": by_stable, "rows": self.paged(rows)}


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


class More(LeaguePage):
    template = "league/more.html"
    tab = "more"
