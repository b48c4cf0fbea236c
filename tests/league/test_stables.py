import pytest

from league.stables import (
    admit_pilot,
    hand_over_stable,
    join_stable,
    remove_pilot,
    rename_stable,
    stable_pilots,
)
from tests.refusals import refused


@pytest.fixture
def stable(store):
    return store.pilot("A", user=store.alice, stable="Skye").stable


def test_a_pilot_joins_another_players_stable_only_when_its_founder_admits_them(store, stable):
    pilot = store.pilot("B", user=store.bob)
    with refused("not_applied"):
        admit_pilot(actor=store.alice, stable=stable, pilot=pilot)
    assert join_stable(actor=store.bob, pilot=pilot, name=" SKYE ") == stable
    assert pilot not in stable_pilots(stable)
    with refused("founder_only"):
        admit_pilot(actor=store.bob, stable=stable, pilot=pilot)
    admit_pilot(actor=store.alice, stable=stable, pilot=pilot)
    assert pilot in stable_pilots(stable)


def test_a_member_may_leave_but_not_remove_others(store, stable):
    (first,), second = stable_pilots(stable), store.pilot("B", user=store.bob, stable="Skye")
    with refused("founder_only"):
        remove_pilot(actor=store.bob, stable=stable, pilot=first)
    remove_pilot(actor=store.bob, stable=stable, pilot=second)
    assert stable_pilots(stable) == [first]


def test_a_stable_cannot_take_anothers_name(store, stable):
    store.pilot("B", stable="Lion City")
    with refused("stable_name_taken", "Lion City"):
        rename_stable(actor=store.alice, stable=stable, name="lion city")


def test_a_stable_passes_only_to_a_member_and_the_old_founder_loses_it(store, stable):
    outsider, heir = store.pilot("C"), store.pilot("B", user=store.bob, stable="Skye")
    with refused("not_in_stable"):
        hand_over_stable(actor=store.alice, stable=stable, heir=outsider)
    hand_over_stable(actor=store.alice, stable=stable, heir=heir)
    with refused("founder_only"):
        rename_stable(actor=store.alice, stable=stable, name="Mine")
