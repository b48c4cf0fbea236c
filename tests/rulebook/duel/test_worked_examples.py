"""The rules' two worked examples, with the first position of each published figure."""

from fractions import Fraction

import icepool
import pytest

from league.catalogue.reading import read_catalogue
from rulebook.dials import Equipment, Weapon, WeaponKind
from rulebook.duel import STARTER_MAPS, Action, DuelRules, Entrant, Slot, play_duel, verify_record
from tests.rulebook.duel.table import CANNON, FIST, do, foe, me, odds, only, position
from tests.shared_data import shared_file


def hatchetman():
    return me(Equipment.FULL_STRIKE, Equipment.JUMP_JETS, weapons=(FIST, CANNON), points=133)


def blade():
    weapons = Weapon(WeaponKind.ENERGY, 0, 10), Weapon(WeaponKind.BALLISTIC, 0, 18)
    return me(Equipment.ARMOR_PIERCING, Equipment.CAMOUFLAGE, weapons=weapons, hits=(2, 3))


def mangonel():
    return foe(Equipment.PULSE, Equipment.REFLECTIVE_ARMOR, hits=(3, 4), defense=20, clicks=15)


def test_a_hatchetman_aims_and_fires_at_a_mangonel():
    duel = position(hatchetman(), mangonel())
    do(duel, Action.AIM)
    shot = odds(duel, Action.FIRE)
    assert (shot.needed, shot.hit) == (9, Fraction(160, 216))
    assert shot.hit == (3 @ icepool.d6).probability(">=", 9)
    assert shot.damage == {4: Fraction(159, 216), 5: Fraction(1, 216)}
    assert (2 @ icepool.d6).probability(">=", 8) == Fraction(15, 36)
    assert shot.knock_down == Fraction(159, 216) * Fraction(21, 36) + Fraction(26, 216 * 36)

    piloting = only(do(duel, Action.FIRE, (3, 3, 3), (4, 4), target=2), "piloting")
    assert (piloting["skill"], piloting["needed"], piloting["fell"]) == (4, 8, False)
    assert (duel.mech(2).damage, duel.mech(1).heat) == (4, 1)


def test_a_blade_takes_three_quick_shots_at_a_mangonel():
    duel = position(blade(), mangonel())
    for _ in range(3):
        shot = odds(duel, Action.QUICK_SHOT, weapon=Slot.PRIMARY)
        assert (shot.needed, shot.hit) == (12, Fraction(81, 216))
        assert shot.hit == (3 @ icepool.d6).probability(">=", 12)
        events = do(duel, Action.QUICK_SHOT, (4, 4, 4), target=2, weapon=Slot.PRIMARY)
        hit = only(events, "hit")
        assert (hit["least"], hit["armour"], hit["clicks"]) == (1, [["Reflective Armor", -2]], 0)
    assert (duel.mech(2).damage, duel.mech(1).heat) == (0, 2)


@pytest.mark.parametrize("arena", STARTER_MAPS)
def test_the_published_figures_fight_to_a_finish(arena):
    catalogue = read_catalogue(shared_file("published-dials.csv").read_bytes())
    entrants = [Entrant(blueprint) for blueprint in catalogue.designs]
    record = play_duel(entrants, STARTER_MAPS[arena], DuelRules(), arena)
    assert only(record["events"], "end")["reason"] == "elimination"
    verify_record(record)
