import pytest

from rulebook.dials import Equipment, Position, Weapon, WeaponKind
from rulebook.duel import Action, Slot, options
from tests.rulebook.duel.table import (
    CANNON,
    EAST,
    FIST,
    HIT,
    LASER,
    NEAR,
    ONES,
    SIXES,
    SOUTH,
    STAYS_UP,
    TOUCHING,
    WEST,
    dealt,
    do,
    foe,
    me,
    needs,
    only,
    position,
    refusal,
)


def test_an_attack_hits_when_it_meets_the_defense():
    assert dealt(position(me(), foe()), Action.FIRE, (3, 3, 3), STAYS_UP) == 3
    assert dealt(position(me(), foe()), Action.FIRE, (3, 3, 2)) == 0


def test_three_sixes_always_hit_for_one_more():
    assert dealt(position(me(), foe(defense=40)), Action.FIRE, SIXES, STAYS_UP) == 4


def test_three_sixes_add_their_click_after_the_least_damage():
    assert dealt(position(me(hits=(1, 1)), foe()), Action.QUICK_SHOT, SIXES, STAYS_UP) == 2


def test_three_ones_always_miss_and_cost_a_click_that_armour_does_not_stop():
    duel = position(me(Equipment.HARDENED_ARMOR), foe(defense=5))
    assert dealt(duel, Action.FIRE, ONES, STAYS_UP) == 0
    assert duel.mech(1).damage == 1


@pytest.mark.parametrize(("facing", "needed"), [(EAST, 7), (45, 7), (46, 9), (WEST, 9)])
def test_the_rear_arc_gives_two(facing, needed):
    assert needs(position(me(), foe(facing=facing)), Action.FIRE) == needed


def test_a_charge_takes_the_rear_arc_from_where_it_ends():
    duel = position(me(), foe(facing=SOUTH))
    assert needs(duel, Action.CHARGE) == 9
    assert needs(duel, Action.CHARGE, path=((18, 14), NEAR)) == 7


def test_a_prone_target_gives_two_and_makes_no_piloting_roll():
    duel = position(me(), foe(prone=True))
    assert needs(duel, Action.FIRE) == 7
    assert dealt(duel, Action.FIRE, HIT) == 3


@pytest.mark.parametrize(("action", "at"), [(Action.FIRE, NEAR), (Action.STRIKE, TOUCHING)])
def test_the_target_must_be_in_the_front_arc(action, at):
    assert needs(position(me(facing=90), foe(at=at)), action) == 9
    assert refusal(position(me(facing=91), foe(at=at)), action, target=2).code == "out_of_arc"
    assert needs(position(me(facing=135, front_arc=270), foe(at=at)), action) == 9


@pytest.mark.parametrize(("gap", "legal"), [(3.99, False), (4, True), (12, True), (12.01, False)])
def test_range_runs_from_centre_to_centre_and_is_not_rounded(gap, legal):
    mortar = Weapon(WeaponKind.BALLISTIC, 4, 12)
    duel = position(me(weapons=(FIST, mortar)), foe(at=(10 + gap, 18)))
    (fire,) = [option for option in options(duel, 1) if option.action is Action.FIRE]
    assert bool(fire.orders) is legal


def test_a_shot_takes_the_first_weapon_that_can_make_it_unless_one_is_named():
    weapons = Weapon(WeaponKind.ENERGY, 0, 6), CANNON
    duel = position(me(weapons=weapons, hits=(2, 4)), foe())
    refused = refusal(duel, Action.FIRE, target=2, weapon=Slot.PRIMARY)
    assert str(refused) == "Dummy #2 is 8.00 inches away; the primary weapon reaches 0 to 6."
    assert dealt(duel, Action.FIRE) == 4


def test_another_base_blocks_the_line_of_fire():
    duel = position(me(), foe(), foe(at=(14, 19.2)))
    assert refusal(duel, Action.FIRE, target=2).code == "line_blocked"
    assert needs(position(me(), foe(), foe(at=(14, 19.3))), Action.FIRE) == 9


@pytest.mark.parametrize(("weapons", "clicks"), [((LASER, FIST), 5), ((LASER, CANNON), 2)])
def test_close_damage_is_the_melee_weapons_or_else_the_primarys(weapons, clicks):
    duel = position(me(weapons=weapons, hits=(2, 5)), foe(at=TOUCHING))
    assert dealt(duel, Action.STRIKE) == clicks


@pytest.mark.parametrize(("action", "at"), [(Action.QUICK_SHOT, NEAR), (Action.PUNCH, TOUCHING)])
def test_a_weapon_that_shows_nothing_cannot_attack(action, at):
    assert refusal(position(me(hits=(0, 0)), foe(at=at)), action, target=2).code == "no_damage"


def test_a_blow_needs_contact():
    duel = position(me(), foe(), foe(at=(10, 15.48)))
    assert refusal(duel, Action.STRIKE, target=2).code == "no_contact"


def test_nothing_may_be_attacked_in_turn_one():
    duel = position(me(), foe(), turn=1)
    assert refusal(duel, Action.FIRE, target=2).code == "first_turn"
    assert refusal(duel, Action.CHARGE, target=2).code == "first_turn"


@pytest.mark.parametrize(("dice", "prone"), [((3, 3), True), ((3, 4), False)])
def test_a_mech_falls_if_two_dice_less_the_damage_are_below_its_skill(dice, prone):
    duel = position(me(), foe())
    assert dealt(duel, Action.FIRE, HIT, dice) == 3
    assert duel.mech(2).prone is prone


def test_piloting_skill_comes_from_the_attack_shown_before_the_damage():
    dial = [Position(3, 3, 8, attack, 18) for attack in (10, 5, 5, 5, 5)]
    events = do(position(me(), foe(dial=dial)), Action.FIRE, HIT, STAYS_UP, target=2)
    assert only(events, "piloting")["skill"] == 3


def test_the_dial_shows_the_damage_plus_one():
    dial = [Position(3, 3, 8, 9, defense) for defense in (20, 19, 18, 17, 16)]
    assert needs(position(me(), foe(dial=dial, damage=3)), Action.FIRE) == 8
