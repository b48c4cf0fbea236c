from arenas.models import Arena
from league.postmatch.repairs import repair_mech
from league.postmatch.skills import order_skill
from matches.results import line_up
from rulebook.campaign.abilities import Ability
from rulebook.skills import SkillTable
from tests.refusals import refused
from tests.store import balances, fresh


def test_the_worked_example(store):
    a = store.pilot("A", store.design(95), Ability.PROMOTER)
    b = store.pilot("B", store.design(88), Ability.ACE_CREW)
    c = store.pilot("C", store.design(100), Ability.RICH)
    d = store.pilot("D", store.design(69), Ability.CUNNING)
    assert [pilot.stones for pilot in (a, b, c, d)] == [5, 12, 150, 31]
    match = store.start([a, b, c, d])
    store.out(match, d, "destroyed", 9, by=c)
    assert (balances(d), balances(c)) == ((66, 7, 3), (150, 0, 0))
    store.out(match, c, "destroyed", 9, by=a)
    assert balances(c) == (196, 8, 4)
    store.out(match, b, "ejected", 6, by=a)
    assert balances(b) == (57, 10, 6)
    repair_mech(actor=store.judge, pilot=b, mech=b.roster[0], clicks=6)
    store.finish(match, a, damage=4)
    assert balances(a) == (90, 12, 10)
    order_skill(actor=store.judge, pilot=a, table=SkillTable.GUNNERY)
    store.record(a, b)
    assert (balances(a), balances(b)) == ((90, 2, 10), (45, 9, 6))
    assert a.skills.values_list("table", "weight_class").get() == ("gunnery", "light")
    assert [line.paid["stones"] for line in line_up(fresh(match))] == [85, 45, 46, 35]


def test_a_late_bounty_reaches_a_pilot_who_has_recorded_and_sat_down_elsewhere(store):
    early, (a, b) = store.pilot("Early", ability=Ability.PROMOTER), store.pilots("A", "B")
    match = store.start([early, a, b])
    store.out(match, early)
    store.record(early)
    store.enter(store.announce(), early)
    store.out(match, b, "ejected", by=early)
    store.finish(match, a)
    assert balances(early) == (4 + 40 + 9 + 4, 8, 4)
    states = early.appearances.order_by("pk").values_list("state", "kills")
    assert list(states) == [("recorded", 1), ("seated", 0)]


def test_a_forfeit_keeps_its_place_damage_and_bounties_but_no_purse(store):
    a, b, c = store.pilots("A", "B", "C")
    match = store.start([a, b, c])
    store.out(match, c, by=b)
    store.out(match, b, "forfeit", 5, by=a)
    store.finish(match, a)
    assert (balances(b), balances(a)) == ((4 + 9, 0, 0), (4 + 60 + 9, 12, 10))
    assert (store.seat(match, b).place, fresh(b).roster[0].damage) == (2, 5)


def test_an_arena_scales_the_stones_alone(store):
    pilots = store.pilots("A", "B", "C")
    store.play(pilots, "the-jungle")
    assert [balances(pilot) for pilot in pilots] == [(94, 12, 10), (71, 10, 6), (64, 8, 4)]


def test_a_match_keeps_the_settings_purse_and_dials_that_it_started_with(store):
    a, b = store.pilots("A", "B", design=store.design(90, clicks="7"))
    match = store.start([a, b], card="grudge")
    store.house_rules(death_on=12)
    Arena.objects.update(purse_percent=1000)
    store.design(90, clicks="12")
    store.out(match, b, "destroyed", None, by=a)
    assert (fresh(b).alive, fresh(b).stones, fresh(b).roster[0].damage) == (True, 30, 7)
    with refused("bad_damage", "at most 7"):
        store.finish(match, a, damage=8)
