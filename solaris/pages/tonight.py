"""A league's home for players and visitors. Staff get the desk, which builds on it."""

from typing import Any

from django import forms
from django.db.models import Count, Max, Q, Sum

from league.models import Appearance, Pilot
from league.nights import attendances, night_on
from league.players import join_league
from league.standings import pilot_standings
from matches.models import Match
from matches.night.door import check_out
from matches.night.queue import (
    Waiting,
    join_queue,
    leave_queue,
    spots_tonight,
    the_queue,
    with_hangars,
)
from matches.night.roll import prospects
from matches.odds.reading import odds_last_in, runners_in
from matches.online.reading import your_moves
from matches.results import listed
from matches.tables import live_matches
from rulebook.words import series
from solaris.lookup import named
from solaris.pages.base import Done, PublicLeaguePage

LATEST_REPLAYS = 3


class RideForm(forms.Form):
    mech = forms.IntegerField(required=False)


class Tonight(PublicLeaguePage):
    template = "league/tonight.html"
    tab = "tonight"

    def version(self) -> str:
        return ".".join(str(figure) for figure in self.figures()) if self.member else ""

    def figures(self) -> list[Any]:
        league, season = self.league, self.league.current_season()
        night = night_on(league, league.tonight())
        ready = Q(paid_up=True, alive=True, retired=False)
        totals = (
            live_matches(league).aggregate(Count("pk"), Max("pk"), Sum("version")),
            season.pilots.aggregate(pilots=Count("pk"), ready=Count("pk", filter=ready)),
            Appearance.objects.unfinished().filter(pilot__season=season).aggregate(Count("pk")),
            spots_tonight(league).aggregate(Count("pk"), Max("pk")),
        )
        moves = your_moves(self.actor).filter(bout__match__league=league)
        return [
            night,
            bool(night.closed_at),
            *(n for each in totals for n in each.values()),
            *odds_last_in(league),
            *moves.values_list("pk", flat=True),
        ]

    def context(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"leaders": pilot_standings(self.league.current_season())[:5]}
        duels = Match.objects.filter(league=self.league, status=Match.Status.FINISHED)
        shown["replays"] = listed(duels.exclude(duel=None)).order_by("-ended_at")[:LATEST_REPLAYS]
        if self.member is None:
            return shown
        present = attendances(self.league, self.league.tonight()).filter(left_at=None)
        shown["here"] = present.filter(player=self.member).exists()
        return shown | self.evening(the_queue(self.league))

    def evening(self, queue: list[Waiting]) -> dict[str, Any]:
        league = self.league
        pilots = with_hangars(league.current_season().pilots.filter(player=self.member))
        live = list(listed(live_matches(league)).order_by("number"))
        return {
            "night": night_on(league, league.tonight()),
            "queue": queue,
            "my_pilots": prospects(league, pilots, queue),
            "runners": runners_in(league, live),
            "matches": [match for match in live if match.mode != Match.Mode.ONLINE],
            "online": [match for match in live if match.mode == Match.Mode.ONLINE],
        }

    def pilot(self, pk: int) -> Pilot:
        return named(Pilot.objects.filter(season__league=self.league), "pilot", pk=pk)

    def do_join(self) -> Done:
        join_league(actor=self.actor, league=self.league)
        return Done(f"Welcome to {self.league}. Now create your pilot.")

    def do_queue(self, pilot_id: int) -> Done:
        self.only(self.member is not None, "the league's players")
        pilot = self.pilot(pilot_id)
        mech_id = self.valid(self.form(RideForm, f"queue:{pilot_id}"))["mech"]
        mech = None if mech_id is None else named(pilot.mechs.all(), "mech", pk=mech_id)
        join_queue(actor=self.actor, pilot=pilot, mech=mech)
        return Done(f"{pilot} is in the queue, with the {mech or 'loaner'}.")

    def do_unqueue(self, pilot_id: int) -> Done:
        self.only(self.member is not None, "the league's players")
        pilot = self.pilot(pilot_id)
        leave_queue(actor=self.actor, pilot=pilot)
        return Done(f"{pilot} has left the queue.")

    def do_check_out(self, player_id: int) -> Done:
        self.only(self.member is not None, "the league's players")
        player = named(self.league.people, "player", pk=player_id)
        if seats := check_out(actor=self.actor, player=player):
            still = series(f"{seat} is still in {seat.match}" for seat in seats)
            return Done(
                f"{player} has left. {still}: a judge records the forfeit.",
                seats[0].match.get_absolute_url(),
            )
        return Done(f"{player} has left, and is in no queue or match here.")
