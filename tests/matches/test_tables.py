import pytest
from django.db import IntegrityError
from django.utils import timezone

from arenas.models import Arena, MatchType
from league.models import League, Pilot
from league.one_shots import announce_one_shot
from matches.lifecycle import cancel_match, start_match
from matches.models import Match
from matches.tables import arrange_match
from tests.evening import at
from tests.refusals import refused
from tests.store import fresh


def test_table_matches_take_the_free_tables_in_turn(store):
    assert store.announce(mode="auto").table is None
    matches = [store.announce(card="grudge") for _ in range(5)]
    assert [match.table for match in matches] == [1, 2, 3, 4, None]
    cancel_match(actor=store.judge, match=matches[1])
    for pilot in store.pilots("A", "B"):
        store.enter(matches[4], pilot)
    start_match(actor=store.judge, match=matches[4])
    assert fresh(matches[4]).table == 2


def test_two_live_matches_never_share_a_table(store):
    _, second = store.announce(), store.announce()
    with refused("table_taken", "Match 1 is on table 1"):
        arrange_match(actor=store.judge, match=second, table=1)
    with refused("bad_table", "4 tables"):
        arrange_match(actor=store.judge, match=second, table=5)
    with pytest.raises(IntegrityError):
        Match.objects.filter(pk=second.pk).update(table=1)


def test_the_clock_runs_from_the_start_and_can_be_given_more_time(store):
    League.objects.update(round_minutes=50)
    with at("2026-05-01T20:00Z"):
        assert store.announce().seconds_left is None
        match = store.start(store.pilots("A", "B", "C"))
    with at("2026-05-01T20:51Z"):
        assert match.seconds_left == -60
        arrange_match(actor=store.judge, match=match, clock_minutes=55)
        assert (match.seconds_left, match.table) == (240, 2)
    with refused("bad_clock"):
        arrange_match(actor=store.judge, match=match, clock_minutes=-1)


def test_what_is_put_away_or_closed_cannot_be_announced(store):
    Arena.objects.filter(slug="ishiyama").update(in_use=False)
    MatchType.objects.filter(slug="prize").update(in_use=False)
    with refused("put_away put_away", "Ishiyama", "Prize"):
        store.announce("ishiyama", "prize")
    event = announce_one_shot(actor=store.judge, league=store.league, name="Heavy Metal")
    store.league.seasons.update(closed_at=timezone.now())
    store.league.seasons.create(number=2)
    with refused("season_closed"):
        store.announce("the-jungle", event)


def test_a_match_does_not_start_with_a_pilot_who_died_or_retired_in_the_seat(store):
    match = store.announce()
    for pilot in store.pilots("A", "B", "C"):
        store.enter(match, pilot)
    Pilot.objects.filter(callsign="A").update(alive=False)
    Pilot.objects.filter(callsign="B").update(retired=True)
    with refused("dead retired", "A is dead", "B has retired"):
        start_match(actor=store.judge, match=match)
