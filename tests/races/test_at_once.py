"""Requests that arrive together, each on a thread and a connection of its own."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from league.ledger.audit import audit
from league.models import Job, Pilot
from league.postmatch.skills import order_skill
from rulebook.campaign.abilities import Ability
from rulebook.skills import SkillTable
from tests.api_client import Api, outcome
from tests.store import fresh

pytestmark = [pytest.mark.race, pytest.mark.django_db(transaction=True)]

CROWD = 6
REST = CROWD - 1


def at_once(store, route, bodies, key=None):
    """How many requests met each status and code. One body is sent by the whole crowd."""
    bodies = bodies if isinstance(bodies, list) else [bodies] * CROWD
    api, line = Api(store.judge), Barrier(len(bodies))

    def send(body):
        try:
            connection.ensure_connection()
            line.wait(30)
            response = api.send("POST", route, body, key)
            return outcome(response) if response.status_code < 500 else (500, None)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(bodies)) as threads:
        outcomes = Counter(threads.map(send, bodies))
    assert audit().discrepancies == []
    return outcomes


def test_the_same_stones_buy_one_mech(store):
    pilot = store.pilot("A", ability=Ability.RICH)
    outcomes = at_once(store, f"pilots/{pilot.pk}/purchases/", {"design": "H-SCRAPPER"})
    assert outcomes == {(201, None): 1, (400, "not_enough_stones"): REST}
    assert (fresh(pilot).stones, len(fresh(pilot).roster)) == (54, 2)


def test_the_last_seat_goes_to_one_pilot(store):
    match = store.announce(card="grudge")
    store.enter(match, store.pilot("First"))
    entries = [{"pilot": p.pk, "mech": p.roster[0].pk} for p in store.pilots(*"ABCDEF")]
    outcomes = at_once(store, f"matches/{match.pk}/entries/", entries)
    assert outcomes == {(201, None): 1, (400, "match_full"): REST}
    assert match.seats.count() == 2


def test_the_same_elimination_pays_once(store):
    a, b, c = store.pilots("A", "B", "C")
    match = store.start([a, b, c])
    report = {"pilot": c.pk, "how": "destroyed", "by": a.pk}
    outcomes = at_once(store, f"matches/{match.pk}/eliminations/", report)
    assert outcomes == {(201, None): 1, (409, "already_out"): REST}
    assert (fresh(c).stones, c.rolls.filter(kind="death").count()) == (44, 1)


def test_different_eliminations_take_different_places(store):
    pilots = store.pilots(*"ABCDE")
    match = store.start(pilots)
    reports = [{"pilot": p.pk, "how": "ejected", "damage": 1} for p in pilots[1:]]
    assert at_once(store, f"matches/{match.pk}/eliminations/", reports) == {(201, None): 4}
    assert sorted(fresh(p).experience for p in pilots) == [0, 6, 7, 8, 10]


def test_recording_the_same_results_rolls_once(store):
    pilots = store.pilots("A", "B", "C")
    store.play(pilots)
    order_skill(actor=store.judge, pilot=pilots[0], table=SkillTable.GUNNERY)
    assert at_once(store, f"pilots/{pilots[0].pk}/record/", {}) == {(200, None): CROWD}
    assert pilots[0].skills.count() == 1


def test_the_same_idempotency_key_acts_once(store):
    player = store.player(store.alice)
    outcomes = at_once(store, f"players/{player.pk}/credits/", {"paid": "cash"}, key="k")
    assert outcomes == {(201, None): CROWD}
    assert (fresh(player).credits, fresh(player).fees) == (1, 100)


def test_the_same_callsign_goes_to_one_pilot(store):
    body = {"name": "N", "callsign": "Vixen", "design": "H-STOAT", "paid": "cash"}
    outcomes = at_once(store, "leagues/store/pilots/", body)
    assert outcomes == {(201, None): 1, (400, "callsign_taken"): REST}
    assert Pilot.objects.count() == 1


def test_the_same_start_makes_one_job(store):
    match = store.announce(card="grudge", mode="auto")
    for pilot in store.pilots("A", "B"):
        store.enter(match, pilot)
    outcomes = at_once(store, f"matches/{match.pk}/start/", {})
    assert outcomes == {(200, None): 1, (409, "match_not_open"): REST}
    assert Job.objects.count() == 1


def test_the_same_fee_is_taken_once(store):
    pilot = store.pilot("A", paid=None, ability=None)
    outcomes = at_once(store, f"pilots/{pilot.pk}/fee/", {"paid": "cash"})
    assert outcomes == {(200, None): 1, (409, "already_paid"): REST}
    assert (fresh(pilot.player).fees, pilot.rolls.count()) == (500, 1)


def test_the_same_undo_puts_one_pilot_back(store):
    pilots = store.pilots(*"ABCD")
    match = store.start(pilots)
    for pilot in pilots[2:]:
        store.out(match, pilot)
    outcomes = at_once(store, f"matches/{match.pk}/undo/", {"revision": 2})
    assert outcomes == {(200, None): 1, (409, "outdated"): REST}
    assert len(match.outcomes()) == 1


def test_the_same_void_takes_the_purse_back_once(store):
    pilots = store.pilots(*"ABC")
    match = store.play(pilots)
    outcomes = at_once(store, f"matches/{match.pk}/void/", {"reason": "Wrong"})
    assert outcomes == {(200, None): 1, (409, "match_void"): REST}
    assert (fresh(pilots[0]).stones, fresh(pilots[0]).player.credits) == (4, 1)
