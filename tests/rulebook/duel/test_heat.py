import pytest

from rulebook.dials import Equipment, HeatEffect
from rulebook.duel import Action, EndActivation, Slot, options
from tests.rulebook.duel.table import (
    FALLS,
    FIST,
    LASER,
    dealt,
    do,
    foe,
    hot,
    me,
    needs,
    order,
    position,
    refusal,
)


def after_a_hot_activation(effect, *rolls, **figures):
    duel = position(me(heat_dial=hot(effect), **figures), foe())
    do(duel, Action.MOVE)
    order(duel, EndActivation(1), *rolls)
    return duel.mechs[0]


@pytest.mark.parametrize(("slot", "clicks"), [(Slot.PRIMARY, 4), (Slot.SECONDARY, 1)])
def test_the_heat_dial_changes_each_weapons_damage(slot, clicks):
    duel = position(me(heat=1, heat_dial=hot(primary=1, secondary=-2)), foe())
    assert dealt(duel, Action.FIRE, weapon=slot) == clicks


def test_heat_comes_when_the_action_ends():
    assert dealt(position(me(heat_dial=hot(primary=-2)), foe()), Action.FIRE) == 3


def test_each_move_takes_its_allowance_from_the_speed_shown_as_it_begins():
    duel = position(me(heat_dial=hot(speed=-2)), foe())
    do(duel, Action.MOVE, path=((10, 10),))
    assert str(refusal(duel, Action.HALF_MOVE, path=((10, 6),))) == (
        "That move takes 4 inches; Dummy #1 has 3."
    )


def test_one_past_the_last_step_shuts_down_and_ends_the_activation_without_a_roll():
    duel = position(me(heat=4, heat_dial=hot(HeatEffect.AMMO_EXPLOSION)), foe())
    do(duel, Action.RUN)
    assert (duel.mech(1).heat, duel.mech(1).shut_down, duel.waiting_for) == (5, True, [2])


@pytest.mark.parametrize(("vent", "heat"), [(2, 3), (0, 4)])
def test_a_shut_down_mech_can_only_vent_which_restarts_it(vent, heat):
    duel = position(me(heat=5, vent=vent), foe())
    assert [option.action for option in options(duel, 1) if option.orders] == [Action.VENT]
    do(duel, Action.VENT)
    assert (duel.mech(1).heat, duel.mech(1).shut_down) == (heat, False)
    assert dealt(duel, Action.QUICK_SHOT) == 1


def test_a_shut_down_mech_keeps_its_armour_and_nothing_else():
    duel = position(me(), foe(Equipment.HEAVY_ARMOR, Equipment.EVADE, Equipment.DECOY, heat=5))
    assert needs(duel, Action.FIRE) == 9
    assert dealt(duel, Action.FIRE) == 2


@pytest.mark.parametrize(
    ("effect", "worst_die", "clicks"),
    [(HeatEffect.AMMO_EXPLOSION, 2, 3), (HeatEffect.CRITICAL_AMMO_EXPLOSION, 3, 5)],
)
def test_ammunition_explodes_for_the_ballistic_damage(effect, worst_die, clicks):
    mech = after_a_hot_activation(effect, [worst_die], FALLS, hits=(2, 4))
    assert (mech.damage, mech.prone) == (clicks, True)
    assert after_a_hot_activation(effect, [worst_die + 1]).damage == 0


def test_a_mech_with_no_ballistic_weapon_has_nothing_to_explode():
    effect = HeatEffect.CRITICAL_AMMO_EXPLOSION
    assert after_a_hot_activation(effect, [1], weapons=(LASER, FIST)).damage == 0


@pytest.mark.parametrize(
    ("effect", "worst_die", "heat"),
    [
        (HeatEffect.HEAT_SINK_OVERLOAD, 2, 2),
        (HeatEffect.CRITICAL_HEAT_SINK_OVERLOAD, 3, 3),
        (HeatEffect.SHUTDOWN, 2, 5),
        (HeatEffect.CRITICAL_SHUTDOWN, 3, 5),
    ],
)
def test_overloads_and_shutdowns_are_rolled_for_once(effect, worst_die, heat):
    assert after_a_hot_activation(effect, [worst_die]).heat == heat
    assert after_a_hot_activation(effect, [worst_die + 1]).heat == 1


def test_nothing_is_rolled_after_an_activation_that_gained_no_heat():
    duel = position(me(heat=3, heat_dial=hot(HeatEffect.SHUTDOWN)), foe())
    do(duel, Action.COOL)
    assert [event["type"] for event in order(duel, EndActivation(1))] == [
        "stands_down",
        "activation",
    ]


def test_heat_that_was_gained_and_shed_again_still_brings_a_roll():
    duel = position(me(heat=1, heat_dial=hot(HeatEffect.SHUTDOWN)), foe())
    do(duel, Action.MOVE)
    do(duel, Action.COOL, [1])
    assert duel.mech(1).shut_down


@pytest.mark.parametrize(
    ("effect", "silenced", "working"),
    [
        (HeatEffect.AMMO_JAM, Slot.SECONDARY, Slot.PRIMARY),
        (HeatEffect.WEAPON_OVERHEAT, Slot.PRIMARY, Slot.SECONDARY),
    ],
)
def test_a_jam_or_an_overheat_silences_one_kind_of_gun(effect, silenced, working):
    duel = position(me(heat=1, heat_dial=hot(effect)), foe())
    assert refusal(duel, Action.FIRE, target=2, weapon=silenced).code == "too_hot"
    assert dealt(duel, Action.FIRE, weapon=working) == 3


def test_no_running_bars_run_and_sprint_only():
    duel = position(me(heat=1, heat_dial=hot(HeatEffect.NO_RUNNING)), foe())
    barred = [o.action for o in options(duel, 1) if "no_running" in [f.code for f in o.faults]]
    assert barred == [Action.RUN, Action.SPRINT]
