import pytest

from league.models import LedgerEntry, Method, Pilot
from league.one_shots import announce_one_shot, lock_build, record_build_fee
from rulebook.skills import SkillTable
from tests.refusals import refused

BASIC, PILOTING, GUNNERY, LEGENDARY = SkillTable


@pytest.fixture
def event(store):
    return announce_one_shot(actor=store.judge, league=store.league, name="Open")


def build(actor, event, design, rolls, callsign="Solo", **more):
    return lock_build(
        actor=actor, event=event, design=design, rolls=rolls, callsign=callsign, name="N", **more
    )


def test_a_build_is_rolled_whole_in_its_mechs_class_and_the_rest_is_lost(store, event):
    rolls = {LEGENDARY: 2, GUNNERY: 1}
    made = build(store.judge, event, store.design(225), rolls, dice=[3, 1, 1, 6])
    skills = [roll.gained.skill.label for roll in made.skill_rolls]
    assert (skills, made.points_lost) == (["+1 Range", "Tech Wizard", "Deadeye"], 5)
    assert (Pilot.objects.count(), LedgerEntry.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("points", "rolls", "code", "number"),
    [
        (300, {}, "too_many_points", "under 300"),
        (261, {BASIC: 1, LEGENDARY: 1}, "over_budget", "301"),
        (50, {LEGENDARY: 7}, "too_many_legendary", "7"),
        (299, {BASIC: -1, GUNNERY: 1}, "bad_rolls", "below 0"),
    ],
)
def test_a_build_outside_the_limits_is_refused(store, event, points, rolls, code, number):
    design = store.design(points)
    with refused(code, number):
        build(store.judge, event, design, rolls)


def test_a_player_cannot_build_again_for_better_dice(store, event):
    design = store.design(290)
    assert build(store.alice, event, design, {BASIC: 1}).points_lost == 0
    with refused("already_built"):
        build(store.alice, event, design, {BASIC: 1}, "Again")
    with refused("callsign_taken"):
        build(store.bob, event, design, {}, "SOLO")


def test_a_build_waits_unrolled_for_the_events_fee(store):
    event = announce_one_shot(actor=store.judge, league=store.league, name="Open", fee=300)
    made = build(store.alice, event, store.design(50), {BASIC: 2})
    assert made.skill_rolls == []
    record_build_fee(actor=store.judge, build=made, paid=Method.CASH)
    assert (len(made.skill_rolls), store.player(store.alice).fees) == (2, 300)
    with refused("already_paid"):
        record_build_fee(actor=store.judge, build=made, paid=Method.CASH)
