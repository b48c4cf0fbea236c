"""Matches. In a one-shot's match, `pilot` and `by` are the ids of builds."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers as s

from arenas.models import Arena, MatchType
from league.models import Build, League, Mech, Method, OneShot, Pilot
from matches.duels import record_of
from matches.entries import enter_build, enter_match, leave_match
from matches.lifecycle import announce_match, cancel_match, start_match
from matches.models import Match, Seat
from matches.results import line_up
from matches.table import Report, finish_match, record_elimination
from matches.tables import arrange_match
from rulebook.errors import RuleBroken
from rulebook.exits import Exit
from solaris.api.base import Body, Choice, Reply, Route, acts, shows, typed_dice
from solaris.lookup import named


class Arrangement(Body):
    table = s.IntegerField(default=None, allow_null=True, help_text="0 for no table yet.")
    clock_minutes = s.IntegerField(default=None, allow_null=True, help_text="0 for no clock.")


class OneShotBill(Arrangement):
    arena = s.CharField()
    mode = Choice(Match.Mode, default=Match.Mode.TABLE)


class Bill(OneShotBill):
    type = s.CharField(default="standard")


class Entry(Body):
    pilot = s.IntegerField(default=None)
    mech = s.IntegerField(default=None, allow_null=True, help_text="None asks for the loaner.")
    paid = Choice(Method, default=None, allow_null=True)
    build = s.IntegerField(default=None, help_text="In place of `pilot`, for a one-shot's match.")


class Survivor(Body):
    pilot = s.IntegerField()
    how = Choice(Exit, default=Exit.SURVIVED)
    by = s.IntegerField(default=None, allow_null=True)
    damage = s.IntegerField(min_value=0, default=None, allow_null=True)


class Elimination(Survivor):
    how = Choice(Exit)
    dice = typed_dice()


class Finish(Body):
    survivors = s.ListField(child=Survivor(), max_length=8)
    dice = typed_dice()


class LineReply(Reply):
    pilot = s.IntegerField(source="seat.fighter.pk")
    callsign = s.CharField(source="brought.callsign")
    seat = s.IntegerField(source="seat.number")
    design = s.CharField(source="brought.blueprint.code")
    loaner = s.BooleanField(source="brought.loaner")
    damage = s.IntegerField()
    place = s.IntegerField(source="seat.place", allow_null=True)
    how = s.CharField(source="outcome.how", allow_null=True)
    by = s.IntegerField(source="by.fighter.pk", allow_null=True)
    died = s.BooleanField()
    paid = s.DictField(child=s.IntegerField())


class MatchSummary(Reply):
    id = s.IntegerField(source="pk")
    number = s.IntegerField()
    status = s.CharField()
    mode = s.CharField()
    arena = s.CharField(source="arena.slug")
    type = s.CharField(source="type.slug", allow_null=True)
    one_shot = s.IntegerField(source="one_shot_id", allow_null=True)
    night = s.DateField()
    table = s.IntegerField(allow_null=True)
    clock_minutes = s.IntegerField()
    seconds_left = s.IntegerField(allow_null=True, help_text="Below zero once time is up.")


class MatchReply(MatchSummary):
    entries = LineReply(many=True)
    placings = LineReply(many=True, help_text="Those who are out, best place first.")

    def to_representation(self, match: Any) -> dict[str, Any]:
        lines = LineReply(line_up(match), many=True).data
        placings = [line for line in lines if line["place"]]
        return MatchSummary(match).data | {"entries": lines, "placings": placings}


class RecordReply(Reply):
    def to_representation(self, record: Any) -> Any:
        return record


def _announce(route: Route, card: MatchType | OneShot, arena: str, **bill: Any) -> Match:
    league = card.league
    venue = named(Arena.objects.filter(league=league), "arena", slug=arena)
    return announce_match(actor=route.actor, league=league, arena=venue, card=card, **bill)


def _seat(match: Match, fighter_id: int) -> Seat:
    column = "build__pk" if match.one_shot_id else "appearance__pilot__pk"
    return named(match.seats.all(), f"pilot in {match} with the id", **{column: fighter_id})


def _report(match: Match, pilot: int, how: Exit, by: int | None, damage: int | None) -> Report:
    return Report(_seat(match, pilot), how, damage, None if by is None else _seat(match, by))


class Matches(Route):
    @shows(MatchSummary, paged=True)
    def get(self, slug: str) -> QuerySet[Match]:
        matches = Match.objects.filter(league=self.fetch(League, slug=slug))
        return matches.select_related("arena", "type")

    @acts(Bill, MatchReply, 201)
    def post(self, slug: str, type: str, **body: Any) -> Match:
        types = MatchType.objects.filter(league=self.fetch(League, slug=slug))
        return _announce(self, named(types, "match type", slug=type), **body)


class OneShotMatches(Route):
    @shows(MatchSummary, paged=True)
    def get(self, pk: int) -> QuerySet[Match]:
        return Match.objects.filter(one_shot=self.fetch(OneShot, pk=pk)).select_related("arena")

    @acts(OneShotBill, MatchReply, 201)
    def post(self, pk: int, **body: Any) -> Match:
        return _announce(self, self.fetch(OneShot, pk=pk), **body)


class OneMatch(Route):
    @shows(MatchReply)
    def get(self, pk: int) -> Match:
        return self.fetch(Match, pk=pk)

    @acts(Arrangement, MatchReply)
    def patch(self, pk: int, **body: Any) -> Match:
        match = self.fetch(Match, pk=pk)
        arrange_match(actor=self.actor, match=match, **body)
        return match


class Entries(Route):
    @acts(Entry, MatchReply, 201)
    def post(
        self, pk: int, pilot: int | None, mech: int | None, paid: Method | None, build: int | None
    ) -> Match:
        match = self.fetch(Match, pk=pk)
        if (pilot is None) == (build is None):
            raise RuleBroken("invalid", "Send either a pilot or, for a one-shot's match, a build.")
        if build is not None:
            builds = Build.objects.filter(event__season__league=match.league)
            enter_build(actor=self.actor, match=match, build=named(builds, "build", pk=build))
            return match
        entrant = named(Pilot.objects.filter(season__league=match.league), "pilot", pk=pilot)
        mechs = Mech.objects.filter(pilot__season__league=match.league)
        ride = None if mech is None else named(mechs, "mech", pk=mech)
        enter_match(actor=self.actor, match=match, pilot=entrant, mech=ride, paid=paid)
        return match


class OneEntry(Route):
    @acts(Body, MatchReply)
    def delete(self, pk: int, pilot_id: int) -> Match:
        match = self.fetch(Match, pk=pk)
        leave_match(actor=self.actor, seat=_seat(match, pilot_id))
        return match


class Start(Route):
    @acts(Body, MatchReply)
    def post(self, pk: int) -> Match:
        match = self.fetch(Match, pk=pk)
        start_match(actor=self.actor, match=match)
        return match


class Cancel(Route):
    @acts(Body, MatchReply)
    def post(self, pk: int) -> Match:
        match = self.fetch(Match, pk=pk)
        cancel_match(actor=self.actor, match=match)
        return match


class Eliminations(Route):
    @acts(Elimination, MatchReply, 201)
    def post(self, pk: int, dice: list[int] | None, **body: Any) -> Match:
        match = self.fetch(Match, pk=pk)
        record_elimination(actor=self.actor, match=match, report=_report(match, **body), dice=dice)
        return match


class Finishing(Route):
    @acts(Finish, MatchReply)
    def post(self, pk: int, survivors: list[dict[str, Any]], dice: list[int] | None) -> Match:
        match = self.fetch(Match, pk=pk)
        reports = [_report(match, **survivor) for survivor in survivors]
        finish_match(actor=self.actor, match=match, survivors=reports, dice=dice)
        return match


class MatchRecord(Route):
    @shows(RecordReply)
    def get(self, pk: int) -> dict[str, Any]:
        return record_of(self.fetch(Match, pk=pk))


urlpatterns = [
    path("leagues/<slug:slug>/matches/", Matches.as_view()),
    path("matches/<int:pk>/", OneMatch.as_view()),
    path("matches/<int:pk>/entries/", Entries.as_view()),
    path("matches/<int:pk>/entries/<int:pilot_id>/", OneEntry.as_view()),
    path("matches/<int:pk>/start/", Start.as_view()),
    path("matches/<int:pk>/cancel/", Cancel.as_view()),
    path("matches/<int:pk>/eliminations/", Eliminations.as_view()),
    path("matches/<int:pk>/finish/", Finishing.as_view()),
    path("matches/<int:pk>/record/", MatchRecord.as_view()),
    path("one-shots/<int:pk>/matches/", OneShotMatches.as_view()),
]
