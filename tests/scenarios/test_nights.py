from datetime import date

import pytest

from league.fees import sell_credits
from league.models import Method
from league.settings import change_league
from league.takings import takings
from matches.night.board import the_board
from tests.evening import at, queue, waiting


@pytest.mark.parametrize(
    ("evening", "offset", "morning", "offset_after"),
    [
        ("2026-01-16", "-06:00", "2026-01-17", "-06:00"),
        ("2026-07-17", "-05:00", "2026-07-18", "-05:00"),
        ("2026-03-07", "-06:00", "2026-03-08", "-05:00"),
        ("2026-10-31", "-05:00", "2026-11-01", "-06:00"),
    ],
    ids=["winter", "summer", "forward", "back"],
)
def test_the_clocks_change(store, evening, offset, morning, offset_after):
    league, night = store.league, date.fromisoformat(evening)
    change_league(actor=store.organizer, league=league, time_zone="America/Chicago")
    with at(f"{evening}T23:30{offset}"):
        pilots = store.pilots("A", "B", "C")
        assert store.play(pilots).night == night
        queue(store, store.pilot("Late"))
    with at(f"{morning}T04:59{offset_after}"):
        sell_credits(actor=store.judge, player=pilots[0].player, matches=1, paid=Method.CASH)
        assert (waiting(store), len(the_board(league).news)) == (["Late"], 3)
    with at(f"{morning}T05:00{offset_after}"):
        sell_credits(actor=store.judge, player=pilots[0].player, matches=3, paid=Method.CASH)
        assert (waiting(store), the_board(league).news) == ([], [])
    assert takings(league, night).everyone.total.net == 2100
    assert takings(league, date.fromisoformat(morning)).everyone.total.net == 300
