"""A league's home: the next thing to do, for each role."""

from typing import Any

from django.conf import settings
from django.db.models import Count, Max, Q, Sum
from django.urls import path

from league.models import Appearance, Build
from league.players import join_league
from league.standings import pilot_standings
from matches.models import Match
from matches.results import listed
from solaris.pages.base import Done, PublicLeaguePage

UNDER_WAY = (Match.Status.OPEN, Match.Status.RUNNING)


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


urlpatterns = [
    path("leagues/<slug:slug>/", Tonight.as_view(), name="league"),
]
