import pytest

from rulebook.dials import Equipment, Weapon, WeaponKind
from rulebook.duel import (
    Action,
    EndActivation,
    PickInitiative,
    PlayWildCard,
    RerollFalls,
    Slot,
    chances,
    options,
)
from rulebook.skills import Skill
from tests.rulebook.duel.table import (
    FALLS,
    HIT,
    MISS,
    NEAR,
    ONES,
    SOUTH,
    STAYS_UP,
    TOUCHING,
    before_initiative,
    dealt,
    do,
    foe,
    me,
    needs,
    next_turn,
    odds,
    only,
    order,
    position,
    refusal,
)


@pytest.mark.parametrize(
    ("skill", "action", "at"),
    [
        (Skill.HIT_QUICK_SHOT, Action.QUICK_SHOT, NEAR),
        (Skill.HIT_FIRE, Action.FIRE, NEAR),
        (Skill.HIT_PUNCH, Action.PUNCH, TOUCHING),
        (Skill.HIT_STRIKE, Action.STRIKE, TOUCHING),
        (Skill.HIT_CHARGE, Action.CHARGE, NEAR),
        (Skill.HIT_DFA, Action.DEATH_FROM_ABOVE, NEAR),
        (Skill.HIT_BULL_RUSH, Action.BULL_RUSH, NEAR),
    ],
)
def test_a_to_hit_skill_helps_its_own_action_and_stacks(skill, action, at):
    def numbers_needed(*skills):
        duel = position(me(Equipment.JUMP_JETS, skills=skills), foe(at=at))
        attacks = [act for option in options(duel, 1) for act in option.orders if act.target]
        return {act.action: chances(duel, act)[0].needed for act in attacks}

    plain = numbers_needed()
    assert numbers_needed(skill, skill) == plain | {action: plain[action] - 2}


@pytest.mark.parametrize(
    ("skill", "energy", "ballistic", "close"),
    [(Skill.ENERGY_DAMAGE, 4, 3, 3), (Skill.BALLISTIC_DAMAGE, 3, 4, 3), (Skill.DEADEYE, 4, 4, 4)],
)
def test_a_damage_skill_adds_one_to_its_kind_of_attack(skill, energy, ballistic, close):
    pilot = me(skills=[skill])
    assert dealt(position(pilot, foe()), Action.FIRE, weapon=Slot.PRIMARY) == energy
    assert dealt(position(pilot, foe()), Action.FIRE, weapon=Slot.SECONDARY) == ballistic
    assert dealt(position(pilot, foe(at=TOUCHING)), Action.STRIKE) == close


def test_the_defense_skill_adds_one_for_each_copy():
    assert needs(position(me(), foe(skills=[Skill.DEFENSE] * 2)), Action.FIRE) == 11


def test_the_piloting_skill_makes_it_easier_to_stay_up():
    duel = position(me(), foe(skills=[Skill.PILOTING]))
    dealt(duel, Action.FIRE, HIT, (3, 3))
    assert not duel.mech(2).prone


def test_the_range_skills_stretch_a_gun_at_both_ends():
    weapons, skills = (Weapon(WeaponKind.ENERGY, 5, 7), None), [Skill.RANGE, Skill.MINIMUM_RANGE]
    duel = position(me(weapons=weapons, skills=skills), foe(), foe(at=(10, 14), facing=SOUTH))
    assert (needs(duel, Action.FIRE), needs(duel, Action.FIRE, target=3)) == (9, 9)


def test_the_movement_skill_adds_to_speed():
    duel = position(me(skills=[Skill.MOVEMENT]), foe(at=(18, 30)))
    do(duel, Action.RUN, path=((28, 18),))
    assert duel.mech(1).at == (28, 18)


@pytest.mark.parametrize(("copies", "heat"), [(1, 2), (3, 1)])
def test_the_sprint_skill_saves_heat_but_never_cools(copies, heat):
    duel = position(me(heat=1, skills=[Skill.COOL_SPRINT] * copies), foe())
    do(duel, Action.SPRINT)
    assert duel.mech(1).heat == heat


@pytest.mark.parametrize(
    ("skill", "action", "inches"),
    [
        (Skill.PUSH_INCH, Action.PUSH, 4),
        (Skill.THROW_INCH, Action.THROW, 4),
        (Skill.THROW_INCH, Action.PUSH, 3),
    ],
)
def test_an_inch_skill_sends_the_target_further(skill, action, inches):
    duel = position(me(skills=[skill]), foe(at=TOUCHING, points=90))
    assert only(do(duel, action, HIT, STAYS_UP, target=2), "shoved")["inches"] == inches


def test_an_extra_initiative_die_joins_the_pool():
    duel = before_initiative(me(skills=[Skill.EXTRA_INITIATIVE]), foe())
    assert "1 to 4 initiative dice" in str(refusal(duel, PickInitiative(1, 5)))


def test_the_repair_skill_makes_one_jury_rig_an_activation_cost_one():
    duel = position(me(damage=5, skills=[Skill.REPAIR]), foe())
    assert [only(do(duel, Action.JURY_RIG), "action")["cost"] for _ in range(2)] == [1, 2]


def test_free_stand_up_costs_nothing_even_with_no_actions_left():
    duel = position(me(prone=True, skills=[Skill.FREE_STAND_UP]), foe())
    do(duel, Action.STAND_UP)
    do(duel, Action.CHARGE, HIT, STAYS_UP, FALLS, target=2)
    do(duel, Action.STAND_UP)
    assert (duel.mech(1).prone, duel.waiting_for) == (False, [2])


def test_each_copy_of_the_reroll_saves_one_miss_a_match_when_asked():
    duel = position(me(skills=[Skill.REROLL] * 2), foe())
    assert dealt(duel, Action.QUICK_SHOT, MISS) == 0
    assert dealt(duel, Action.QUICK_SHOT, HIT, STAYS_UP, reroll=True) == 1
    assert dealt(duel, Action.QUICK_SHOT, ONES, HIT, STAYS_UP, reroll=True) == 1
    next_turn(duel)
    assert dealt(duel, Action.QUICK_SHOT, MISS, MISS, reroll=True) == 0
    assert dealt(duel, Action.QUICK_SHOT, MISS, reroll=True) == 0


def test_the_reroll_saves_a_break_away():
    duel = position(me(skills=[Skill.REROLL]), foe(at=TOUCHING))
    assert only(do(duel, Action.BREAK_AWAY, [1], [4], reroll=True), "break_away")["free"]


def test_the_reroll_saves_a_fall_by_standing_order():
    duel = position(me(), foe(skills=[Skill.REROLL]))
    dealt(duel, Action.FIRE, HIT, FALLS, STAYS_UP)
    assert not duel.mech(2).prone
    dealt(duel, Action.QUICK_SHOT, HIT, FALLS)
    assert duel.mech(2).prone


def test_a_pilot_may_keep_the_reroll_from_being_spent_on_a_fall():
    duel = position(me(), foe(skills=[Skill.REROLL]))
    assert refusal(duel, RerollFalls(1, 6)).code == "no_skill"
    assert refusal(duel, RerollFalls(2, 13)).code == "bad_order"
    order(duel, RerollFalls(2, 6))
    dealt(duel, Action.FIRE, HIT, FALLS)
    assert (duel.mech(2).prone, duel.mech(2).uses_left(Skill.REROLL)) == (True, 1)


@pytest.mark.parametrize(
    ("skill", "own", "other"),
    [
        (Skill.REROLL_ENERGY, Slot.PRIMARY, Slot.SECONDARY),
        (Skill.REROLL_BALLISTIC, Slot.SECONDARY, Slot.PRIMARY),
    ],
)
def test_a_gunnery_reroll_saves_one_miss_of_its_kind(skill, own, other):
    duel = position(me(skills=[skill]), foe())
    assert dealt(duel, Action.QUICK_SHOT, MISS, weapon=other, reroll=True) == 0
    assert dealt(duel, Action.QUICK_SHOT, MISS, HIT, STAYS_UP, weapon=own, reroll=True) == 1
    assert dealt(duel, Action.QUICK_SHOT, MISS, weapon=own, reroll=True) == 0


def test_a_gunnery_reroll_is_spent_before_the_general_one():
    duel = position(me(skills=[Skill.REROLL, Skill.REROLL_ENERGY]), foe())
    dealt(duel, Action.FIRE, MISS, MISS, reroll=True)
    assert duel.mech(1).spent == (Skill.REROLL_ENERGY,)


@pytest.mark.parametrize(("dice", "clicks"), [([3, 6], 6), ([3, 1], 1), ([4], 4)])
def test_the_h2h_reroll_takes_a_damage_die_of_three_or_less(dice, clicks):
    using = (Equipment.HAND_TO_HAND_WEAPON,)
    duel = position(me(*using, skills=[Skill.REROLL_H2H]), foe(at=TOUCHING))
    assert dealt(duel, Action.STRIKE, HIT, dice, STAYS_UP, using=using, reroll=True) == clicks


@pytest.mark.parametrize(("markers", "damage"), [([], 4), ([6], 5)])
def test_a_tech_wizard_heals_two_but_not_past_a_marker(markers, damage):
    duel = position(me(damage=6, markers=markers, skills=[Skill.TECH_WIZARD]), foe())
    do(duel, Action.JURY_RIG)
    assert duel.mech(1).damage == damage


def test_the_wild_card_lends_equipment_until_the_next_activation_once():
    duel = position(me(skills=[Skill.WILD_CARD]), foe())
    assert refusal(duel, PlayWildCard(1, Equipment.SALVAGE)).code == "wrong_equipment"
    order(duel, PlayWildCard(1, Equipment.EVADE))
    order(duel, EndActivation(1))
    assert needs(duel, Action.FIRE, target=1) == 11
    assert refusal(duel, PlayWildCard(2, Equipment.EVADE)).code == "no_skill"
    next_turn(duel)
    assert refusal(duel, PlayWildCard(1, Equipment.DECOY)).code == "no_skill"
    order(duel, EndActivation(1))
    assert needs(duel, Action.FIRE, target=1) == 9


def test_command_from_the_wild_card_is_rolled_at_once():
    duel = position(me(skills=[Skill.WILD_CARD]), foe())
    order(duel, PlayWildCard(1, Equipment.COMMAND), [6])
    assert duel.activation.actions_left == 4


def test_blaze_adds_a_die_to_one_hit_before_armour():
    duel = position(me(skills=[Skill.BLAZE]), foe(Equipment.HARDENED_ARMOR))
    assert dealt(duel, Action.QUICK_SHOT, MISS, blaze=True) == 0
    assert dealt(duel, Action.QUICK_SHOT, HIT, [5], STAYS_UP, blaze=True) == 1 + 5 - 2
    assert refusal(duel, Action.QUICK_SHOT, target=2, blaze=True).code == "no_skill"


def test_awe_spoils_each_opponents_first_attack_at_its_full_price():
    duel = position(me(), foe(skills=[Skill.AWE]), foe(at=(26, 18)))
    assert odds(duel, Action.FIRE).hit == 0
    do(duel, Action.FIRE, target=2)
    assert (duel.mech(2).damage, duel.mech(1).heat, duel.activation.actions_left) == (0, 1, 1)
    assert dealt(duel, Action.QUICK_SHOT) == 1
    order(duel, EndActivation(2))
    assert only(do(duel, Action.FIRE, target=2), "awed")["seat"] == 3


def test_heroic_adds_an_action_on_top_of_command():
    duel = position(me(Equipment.COMMAND, skills=[Skill.HEROIC]), foe(), dice=[6])
    assert duel.activation.actions_left == 5
