"""Leagues and their arenas."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers as s

from arenas.models import Arena, MatchType
from league.models import League
from league.settings import all_settings, change_league
from solaris.api.base import Body, Reply, Route, acts, shows
from solaris.founding import found_league


class LeagueChange(Body):
    name = s.CharField(required=False)
    time_zone = s.CharField(required=False)
    settings = s.DictField(required=False)


class NewLeague(LeagueChange):
    name = s.CharField()
    slug = s.CharField(required=False)


class LeagueReply(Reply):
    id = s.IntegerField()
    name = s.CharField()
    slug = s.CharField()
    ruleset = s.CharField(source="ruleset_name")
    time_zone = s.CharField()
    settings = s.SerializerMethodField()

    def get_settings(self, league: League) -> dict[str, Any]:
        return all_settings(league)


class ArenaReply(Reply):
    slug = s.CharField()
    name = s.CharField()
    classes = s.ListField(child=s.CharField())
    least_fame = s.IntegerField()
    purse_percent = s.IntegerField()
    map = s.DictField()


class MatchTypeReply(Reply):
    slug = s.CharField()
    name = s.CharField()
    least_field = s.IntegerField()
    most_field = s.IntegerField()
    stones = s.ListField(child=s.IntegerField())
    experience = s.ListField(child=s.IntegerField())
    fame = s.ListField(child=s.IntegerField())
    is_prize = s.BooleanField()


class Leagues(Route):
    @shows(LeagueReply, paged=True)
    def get(self) -> QuerySet[League]:
        return League.objects.filter(players__user=self.actor).order_by("pk")

    @acts(NewLeague, LeagueReply, 201)
    def post(self, **body: Any) -> League:
        return found_league(actor=self.actor, **body)


class OneLeague(Route):
    @shows(LeagueReply)
    def get(self, slug: str) -> League:
        return self.fetch(League, slug=slug)

    @acts(LeagueChange, LeagueReply)
    def patch(self, slug: str, **body: Any) -> League:
        league = self.fetch(League, slug=slug)
        change_league(actor=self.actor, league=league, **body)
        return league


class Arenas(Route):
    @shows(ArenaReply, paged=True)
    def get(self, slug: str) -> QuerySet[Arena]:
        return Arena.objects.filter(league=self.fetch(League, slug=slug))


class MatchTypes(Route):
    @shows(MatchTypeReply, paged=True)
    def get(self, slug: str) -> QuerySet[MatchType]:
        return MatchType.objects.filter(league=self.fetch(League, slug=slug))


urlpatterns = [
    path("leagues/", Leagues.as_view()),
    path("leagues/<slug:slug>/", OneLeague.as_view()),
    path("leagues/<slug:slug>/arenas/", Arenas.as_view()),
    path("leagues/<slug:slug>/match-types/", MatchTypes.as_view()),
]
