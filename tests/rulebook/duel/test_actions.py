import pytest

from rulebook.dials import Equipment
from rulebook.dice import TableDice
from rulebook.duel import Act, Action, give, options
from rulebook.skills import Skill
from tests.rulebook.duel.table import (
    EAST,
    FALLS,
    FIST,
    HIT,
    LASER,
    MISS,
    NEAR,
    NORTH,
    ONES,
    SOUTH,
    STAYS_UP,
    TOUCHING,
    WALL,
    WEST,
    dealt,
    do,
    foe,
    me,
    needs,
    next_turn,
    only,
    patch,
    position,
    refusal,
)


def charged_price(duel, events):
    return only(events, "action")["cost"], duel.mech(1).heat


@pytest.mark.parametrize(
    ("action", "inches", "cost", "heat"),
    [
        (Action.HALF_MOVE, 3.5, 1, 0),
        (Action.MOVE, 7, 2, 1),
        (Action.RUN, 14, 2, 2),
        (Action.SPRINT, 21, 3, 2),
    ],
)
def test_each_move_has_its_allowance_cost_and_heat(action, inches, cost, heat):
    duel = position(me(speed=7), foe(at=(18, 30)))
    assert refusal(duel, action, path=((10.01 + inches, 18),)).code == "too_far"
    events = do(duel, action, path=((10 + inches, 18),), facing=NORTH)
    assert (duel.mech(1).at, duel.mech(1).facing) == ((10 + inches, 18), NORTH)
    assert charged_price(duel, events) == (cost, heat)


@pytest.mark.parametrize(
    ("action", "at", "needed", "clicks", "cost", "heat"),
    [
        (Action.QUICK_SHOT, NEAR, 10, 2, 1, 0),
        (Action.FIRE, NEAR, 9, 4, 2, 1),
        (Action.PUNCH, TOUCHING, 9, 2, 1, 0),
        (Action.STRIKE, TOUCHING, 9, 4, 2, 1),
        (Action.TRIP, TOUCHING, 7, 3, 2, 1),
        (Action.PUSH, TOUCHING, 7, 2, 2, 1),
        (Action.THROW, TOUCHING, 7, 3, 2, 1),
        (Action.DEATH_FROM_ABOVE, NEAR, 11, 6, 3, 2),
        (Action.CHARGE, NEAR, 9, 5, 3, 2),
        (Action.SWEEP, TOUCHING, 9, 3, 3, 2),
        (Action.BULL_RUSH, NEAR, 10, 4, 3, 2),
    ],
)
def test_each_attack_has_its_row_of_the_chart(action, at, needed, clicks, cost, heat):
    duel = position(me(Equipment.JUMP_JETS, hits=(4, 4)), foe(at=at, points=90))
    target = None if action is Action.SWEEP else 2
    path = ((15.48, 18),) if action is Action.DEATH_FROM_ABOVE else ()
    duel.dice = TableDice([*HIT, *STAYS_UP, *STAYS_UP])
    events = give(duel, Act(1, action, target, path=path))
    assert only(events, "attack")["targets"][0]["needed"] == needed
    assert duel.mech(2).damage == clicks
    assert charged_price(duel, events) == (cost, heat)


@pytest.mark.parametrize("action", [Action.QUICK_SHOT, Action.PUNCH, Action.PUSH, Action.THROW])
def test_a_starred_row_does_at_least_one(action):
    at = NEAR if action is Action.QUICK_SHOT else TOUCHING
    assert dealt(position(me(hits=(1, 1)), foe(at=at, points=90)), action) == 1


def test_a_trip_may_do_nothing_but_still_knocks_down():
    duel = position(me(hits=(1, 1)), foe(at=TOUCHING))
    assert dealt(duel, Action.TRIP, HIT) == 0
    assert duel.mech(2).prone


def test_a_trip_that_hurts_allows_no_piloting_roll_and_one_that_misses_does_nothing():
    duel = position(me(skills=[Skill.HEROIC]), foe(at=TOUCHING))
    do(duel, Action.TRIP, MISS, target=2)
    assert not duel.mech(2).prone
    assert dealt(duel, Action.TRIP, HIT) == 2
    assert duel.mech(2).prone


@pytest.mark.parametrize(
    ("action", "at", "rolls", "parts"),
    [
        (Action.HALF_MOVE, NEAR, (), {}),
        (Action.QUICK_SHOT, NEAR, MISS, {"target": 2}),
        (Action.PUNCH, TOUCHING, MISS, {"target": 2}),
    ],
)
def test_a_small_action_gives_heat_only_straight_after_itself(action, at, rolls, parts):
    duel = position(me(skills=[Skill.HEROIC]), foe(at=at))
    do(duel, action, rolls, **parts)
    do(duel, Action.AIM)
    do(duel, action, rolls, **parts)
    assert duel.mech(1).heat == 0
    do(duel, action, rolls, **parts)
    assert duel.mech(1).heat == 1


def test_an_action_that_costs_more_than_is_left_is_refused_with_the_numbers():
    duel = position(me(), foe())
    do(duel, Action.FIRE, MISS, target=2)
    assert str(refusal(duel, Action.FIRE, target=2)) == "Fire costs 2 actions; Dummy #1 has 1 left."


def test_aim_helps_the_next_attack_only_and_does_not_stack():
    duel = position(me(), foe())
    do(duel, Action.AIM)
    assert refusal(duel, Action.AIM).code == "aimed"
    assert needs(duel, Action.QUICK_SHOT) == 8
    assert dealt(duel, Action.QUICK_SHOT) == 2
    assert needs(duel, Action.QUICK_SHOT) == 10


def test_aim_is_lost_when_the_activation_ends():
    duel = position(me(), foe())
    do(duel, Action.AIM)
    next_turn(duel)
    assert needs(duel, Action.FIRE) == 9


def test_a_prone_mech_must_stand_up_to_move_or_attack():
    duel = position(me(prone=True), foe())
    assert refusal(duel, Action.HALF_MOVE).code == "prone"
    assert refusal(duel, Action.FIRE, target=2).code == "prone"
    assert only(do(duel, Action.STAND_UP), "action")["cost"] == 1
    assert refusal(duel, Action.STAND_UP).code == "standing"
    assert dealt(duel, Action.FIRE) == 3


def test_a_prone_mech_can_still_aim_cool_vent_and_jury_rig():
    duel = position(me(prone=True, heat=2, damage=2), foe())
    legal = [option.action for option in options(duel, 1) if option.orders]
    assert legal == [Action.STAND_UP, Action.AIM, Action.COOL, Action.VENT, Action.JURY_RIG]


def test_cool_sheds_one_and_vent_sheds_the_rating():
    duel = position(me(heat=4, vent=3), foe())
    assert charged_price(duel, do(duel, Action.COOL)) == (1, 3)
    assert charged_price(duel, do(duel, Action.VENT)) == (2, 0)
    assert refusal(duel, Action.COOL).code == "cold"


def test_a_held_mech_cannot_fire_or_move_off_but_may_turn():
    duel = position(me(), foe(at=TOUCHING))
    assert refusal(duel, Action.FIRE, target=2).code == "in_contact"
    assert refusal(duel, Action.MOVE, path=((6, 18),)).code == "held"
    assert refusal(duel, Action.HALF_MOVE, path=((6, 18),)).code == "held"
    do(duel, Action.HALF_MOVE, facing=SOUTH)
    assert duel.mech(1).facing == SOUTH


def test_breaking_away_takes_a_three():
    duel = position(me(), foe(at=TOUCHING))
    do(duel, Action.BREAK_AWAY, [2])
    assert refusal(duel, Action.HALF_MOVE, path=((6, 18),)).code == "held"
    do(duel, Action.BREAK_AWAY, [3])
    do(duel, Action.HALF_MOVE, path=((6, 18),))
    assert duel.mech(1).at == (6, 18)


def test_breaking_away_is_good_for_the_next_action_only():
    duel = position(me(), foe(at=TOUCHING))
    do(duel, Action.BREAK_AWAY, [6])
    do(duel, Action.AIM)
    assert refusal(duel, Action.HALF_MOVE, path=((6, 18),)).code == "held"


@pytest.mark.parametrize("state", [{"prone": True}, {"heat": 5}])
def test_a_prone_or_shut_down_enemy_holds_nobody(state):
    duel = position(me(), foe(at=TOUCHING, **state))
    assert refusal(duel, Action.BREAK_AWAY).code == "not_held"
    do(duel, Action.QUICK_SHOT, MISS, target=2)
    do(duel, Action.MOVE, path=((4, 18),))
    assert duel.mech(1).at == (4, 18)


def test_jury_rig_heals_a_click():
    duel = position(me(damage=4), foe())
    assert charged_price(duel, do(duel, Action.JURY_RIG)) == (2, 0)
    assert duel.mech(1).damage == 3


def test_jury_rig_stops_on_a_repair_marker():
    duel = position(me(damage=6, markers=[6], skills=[Skill.HEROIC]), foe())
    do(duel, Action.JURY_RIG)
    assert duel.mech(1).damage == 5
    assert refusal(duel, Action.JURY_RIG).code == "nothing_to_heal"


def test_jury_rig_does_not_mend_the_damage_that_a_mech_came_with():
    assert refusal(position(me(came_with=3), foe()), Action.JURY_RIG).code == "nothing_to_heal"


def test_a_push_sends_the_target_back_by_the_primary_damage():
    duel = position(me(weapons=(LASER, FIST), hits=(4, 2)), foe(at=TOUCHING))
    dealt(duel, Action.PUSH)
    assert (duel.mech(2).at, duel.mech(2).facing) == ((16.52, 18), WEST)


@pytest.mark.parametrize(
    ("others", "terrain", "stop"),
    [([], [patch("blocking", 15, 10, 16, 26)], 13.75), ([foe(at=(17, 18))], [], 14.5)],
)
def test_a_push_stops_at_blocking_terrain_or_a_base(others, terrain, stop):
    duel = position(me(), foe(at=TOUCHING), *others, terrain=terrain)
    dealt(duel, Action.PUSH)
    assert stop - 0.05 <= duel.mech(2).at[0] <= stop


def test_a_throw_goes_the_chosen_way_and_stops_at_the_edge():
    duel = position(me(at=(10, 3)), foe(at=(12.52, 3), points=100))
    dealt(duel, Action.THROW, direction=NORTH)
    assert duel.mech(2).at == pytest.approx((12.52, 1.27), abs=0.021)


def test_only_a_lighter_class_can_be_thrown():
    duel = position(me(points=170), foe(at=TOUCHING, points=101))
    assert refusal(duel, Action.THROW, target=2).code == "too_heavy"


def test_a_sweep_is_one_roll_against_everyone_touching_in_any_arc():
    behind, beside = foe(at=(7.48, 18), facing=EAST), foe(at=(10, 15.48), facing=SOUTH, defense=22)
    duel = position(me(), foe(at=TOUCHING), behind, beside, foe(at=(10, 21)))
    do(duel, Action.SWEEP, (4, 4, 4))
    fallen = [(mech.damage, mech.prone) for mech in duel.mechs[1:]]
    assert fallen == [(2, True), (2, True), (0, False), (0, False)]


def test_a_charge_runs_twice_the_speed_into_contact_and_costs_a_click_if_it_hits():
    assert refusal(position(me(), foe(at=(28.6, 18))), Action.CHARGE, target=2).code == "too_far"
    duel = position(me(), foe(at=(28.5, 18)))
    do(duel, Action.CHARGE, HIT, STAYS_UP, FALLS, target=2)
    assert duel.mech(1).touches(duel.mech(2))
    assert (duel.mech(1).damage, duel.mech(1).prone) == (1, True)


def test_a_missed_charge_costs_nothing():
    duel = position(me(), foe())
    do(duel, Action.CHARGE, MISS, target=2)
    assert duel.mech(1).damage == 0


@pytest.mark.parametrize("action", [Action.CHARGE, Action.BULL_RUSH, Action.DEATH_FROM_ABOVE])
def test_a_rush_starts_out_of_contact_and_ends_in_it(action):
    duel = position(me(Equipment.JUMP_JETS), foe(), foe(at=(7.48, 18), prone=True))
    assert refusal(duel, action, target=2, path=((15.48, 18),)).code == "in_contact"
    duel = position(me(Equipment.JUMP_JETS), foe())
    assert refusal(duel, action, target=2, path=((15, 18),)).code == "no_contact"
    assert refusal(duel, action, target=2, path=((15.48, 18),), facing=WEST).code == "out_of_arc"


@pytest.mark.parametrize(("rolls", "recoil"), [((HIT, STAYS_UP), 1), ((MISS,), 2), ((ONES,), 3)])
def test_death_from_above_leaps_anything_and_hurts_the_leaper(rolls, recoil):
    duel = position(me(Equipment.JUMP_JETS), foe(), terrain=[WALL])
    do(duel, Action.DEATH_FROM_ABOVE, *rolls, STAYS_UP, target=2, path=((20.52, 18),))
    assert (duel.mech(1).at, duel.mech(1).damage) == ((20.52, 18), recoil)


def test_death_from_above_needs_jump_jets():
    duel = position(me(), foe())
    refused = refusal(duel, Action.DEATH_FROM_ABOVE, target=2, path=((15.48, 18),))
    assert refused.code == "no_equipment"


def test_a_bull_rush_spends_the_rest_of_its_distance_without_breaking_away():
    duel = position(me(), foe())
    too_far = refusal(duel, Action.BULL_RUSH, target=2, onward=((15.4, 7.4),))
    assert too_far.code == "too_far"
    assert dealt(duel, Action.BULL_RUSH, onward=((15.4, 7.6),), facing=SOUTH) == 3
    rusher = duel.mech(1)
    assert (rusher.at, rusher.facing, rusher.damage) == ((15.4, 7.6), SOUTH, 0)


def test_a_bull_rusher_that_falls_goes_no_further():
    duel = position(me(), foe())
    do(duel, Action.BULL_RUSH, ONES, FALLS, target=2, onward=((15.4, 10),))
    assert duel.mech(1).touches(duel.mech(2))


def test_an_order_with_a_part_that_its_action_has_no_use_for_is_refused():
    duel = position(me(), foe())
    assert str(refusal(duel, Action.FIRE, target=2, facing=0)) == "Fire takes no facing."
    assert refusal(duel, Action.FIRE).code == "no_target"
    assert refusal(duel, Action.FIRE, target=1).code == "no_target"
    assert refusal(duel, Action.FIRE, target=3).code == "no_such_seat"
