from league.ledger.audit import audit
from matches.duels import play, record_of
from matches.lifecycle import cancel_match
from matches.models import Match
from tests.refusals import everything, refused
from tests.store import balances, fresh


def test_a_worker_settles_its_duel_once_by_the_same_purse(store):
    pilots = store.pilots("A", "B", "C")
    match = store.start(pilots, mode="auto")
    Match.objects.update(seed="fixed")
    with refused("not_a_table_match"):
        store.out(match, pilots[0])
    twin = play(match.pk)
    assert store.work(match).status == "finished"

    placings = record_of(match)["placings"]
    for row, purse in zip(placings, [(60, 12, 10), (45, 10, 6), (40, 8, 4)], strict=True):
        pilot = match.seats.get(number=row["seat"]).fighter
        bounties = 9 * sum(other["by"] == row["seat"] for other in placings)
        assert balances(pilot) == (4 + purse[0] + bounties, *purse[1:])
        assert pilot.roster[0].damage == row["damage"]
    before = everything()
    store.work(match)
    twin()
    assert (everything(), audit().discrepancies) == (before, [])


def test_a_duel_called_off_while_it_waited_pays_nothing(store):
    pilots = store.pilots("A", "B")
    match = store.start(pilots, card="grudge", mode="auto")
    cancel_match(actor=store.judge, match=match)
    assert store.work(match).status == "void"
    assert [balances(fresh(pilot)) for pilot in pilots] == [(4, 0, 0)] * 2


def test_a_design_needs_both_dials_before_a_worker_can_play_it(store):
    pilot, match = store.pilot("A", store.design(90)), store.announce(mode="auto")
    with refused("no_dials"):
        store.enter(match, pilot)
