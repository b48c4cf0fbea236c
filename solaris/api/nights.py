"""Who is here, closing the night, its cash report, and the wall board."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers as s

from league.access import require_staff
from league.models import League, Night, Player
from league.names import LONGEST_NAME
from league.nights import attendances, check_in, close_night, reopen_night
from league.takings import takings
from matches.models import Match
from matches.night.board import Board, the_board
from matches.night.door import check_out
from matches.night.queue import the_queue
from matches.night.roll import Person, came_tonight, find_people, loose_ends, roll_call
from solaris.api.base import Body, Reply, Route, acts, shows
from solaris.api.matches import MatchSummary
from solaris.api.replies import EntryReply, StandingReply
from solaris.night_addresses import find_night


class Named(Reply):
    id = s.IntegerField(source="pk")
    callsign = s.CharField()


class PersonReply(Reply):
    player = s.IntegerField(source="player.pk")
    name = s.CharField(source="player.name")
    state = s.CharField(help_text="away, free, waiting, playing, recording or left.")
    match = s.IntegerField(source="match.pk", allow_null=True)
    pilots = s.SerializerMethodField()

    def get_pilots(self, person: Person) -> Any:
        return Named([each.pilot for each in person.pilots], many=True).data


class NightSummary(Reply):
    date = s.DateField()
    closed_at = s.DateTimeField(allow_null=True)


class TallyReply(Reply):
    taken = s.IntegerField()
    refunded = s.IntegerField()
    net = s.IntegerField()
    comped = s.IntegerField()


class TillReply(Reply):
    name = s.CharField()
    by_method = s.DictField(child=TallyReply())
    total = TallyReply()


class FeeReply(EntryReply):
    player = s.IntegerField(source="player_id")


class NightReply(NightSummary):
    players = s.SerializerMethodField()
    unfinished = s.SerializerMethodField()
    cash = s.SerializerMethodField()

    def get_players(self, night: Night) -> list[int]:
        return list(attendances(night.league, night.date).values_list("player", flat=True))

    def get_unfinished(self, night: Night) -> dict[str, list[int]]:
        loose = loose_ends(night.league, night.date)
        return {
            "matches": [match.pk for match in loose.matches],
            "unpaid": [pilot.pk for pilot in loose.unpaid],
            "unpaid_builds": [build.pk for build in loose.unpaid_builds],
            "to_record": [appearance.pilot_id for appearance in loose.to_record],
            "training": [pilot.pk for pilot in loose.training],
            "waiting": [each.pilot.pk for each in loose.waiting],
        }

    def get_cash(self, night: Night) -> dict[str, Any]:
        report = takings(night.league, night.date)
        everyone = TillReply(report.everyone).data
        return {
            "by_method": everyone["by_method"],
            "total": everyone["total"],
            "by_taker": TillReply(report.by_taker, many=True).data,
            "entries": [FeeReply(e).data | {"taker": taker} for e, taker in report.entries],
        }


class TableReply(MatchSummary):
    seats = s.SerializerMethodField()

    def get_seats(self, match: Match) -> list[dict[str, Any]]:
        return [{"callsign": str(seat), "place": seat.place} for seat in match.seats.all()]


class NewsReply(Reply):
    at = s.DateTimeField()
    match = s.IntegerField(source="match.pk")
    callsign = s.CharField(source="seat")
    place = s.IntegerField(source="seat.place")
    how = s.CharField()
    by = s.CharField(allow_null=True)
    died = s.BooleanField()


class BoardReply(Reply):
    tables = TableReply(many=True)
    called = TableReply(many=True, help_text="Announced, and without a table.")
    queue = s.SerializerMethodField()
    news = NewsReply(many=True)
    leaders = StandingReply(many=True)
    closed = s.BooleanField()

    def get_queue(self, board: Board) -> Any:
        return Named([each.pilot for each in board.queue], many=True).data


class DeskRoute(Route):
    def league(self, slug: str) -> League:
        league = self.fetch(League, slug=slug)
        require_staff(self.member, to="see the desk")
        return league


class Attendance(DeskRoute):
    @shows(PersonReply, paged=True)
    def get(self, slug: str) -> list[Person]:
        league = self.league(slug)
        if typed := self.request.query_params.get("q"):
            return find_people(league, typed[:LONGEST_NAME])
        return came_tonight(league, the_queue(league))


def _as_they_stand(player: Player) -> Person:
    return roll_call(player.league, [player], the_queue(player.league))[0]


class CheckIn(Route):
    @acts(Body, PersonReply)
    def post(self, pk: int) -> Person:
        player = self.fetch(Player, pk=pk)
        check_in(actor=self.actor, player=player)
        return _as_they_stand(player)


class CheckOut(Route):
    @acts(Body, PersonReply)
    def post(self, pk: int) -> Person:
        player = self.fetch(Player, pk=pk)
        check_out(actor=self.actor, player=player)
        return _as_they_stand(player)


class Nights(DeskRoute):
    @shows(NightSummary, paged=True)
    def get(self, slug: str) -> QuerySet[Night]:
        return self.league(slug).nights.all()


class OneNight(DeskRoute):
    @shows(NightReply)
    def get(self, slug: str, day: str) -> Night:
        return find_night(self.league(slug), day)


class Close(DeskRoute):
    @acts(Body, NightReply)
    def post(self, slug: str, day: str) -> Night:
        night = find_night(self.league(slug), day)
        return close_night(actor=self.actor, league=night.league, day=night.date)


class Reopen(DeskRoute):
    @acts(Body, NightReply)
    def post(self, slug: str, day: str) -> Night:
        night = find_night(self.league(slug), day)
        return reopen_night(actor=self.actor, league=night.league, day=night.date)


class WallBoard(Route):
    @shows(BoardReply)
    def get(self, slug: str) -> Board:
        return the_board(self.fetch(League, slug=slug))


urlpatterns = [
    path("leagues/<slug:slug>/attendance/", Attendance.as_view()),
    path("players/<int:pk>/check-in/", CheckIn.as_view()),
    path("players/<int:pk>/check-out/", CheckOut.as_view()),
    path("leagues/<slug:slug>/nights/", Nights.as_view()),
    path("leagues/<slug:slug>/nights/<slug:day>/", OneNight.as_view()),
    path("leagues/<slug:slug>/nights/<slug:day>/close/", Close.as_view()),
    path("leagues/<slug:slug>/nights/<slug:day>/reopen/", Reopen.as_view()),
    path("leagues/<slug:slug>/board/", WallBoard.as_view()),
]
