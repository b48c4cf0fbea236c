import pytest

from rulebook.errors import RuleBroken
from rulebook.roleplay.house_rules import tables
from rulebook.roleplay.house_rules.attacks import Attack, undefended
from rulebook.roleplay.house_rules.tables import Aim, Cover, Size


@pytest.mark.parametrize(
    ("attack", "modifier"),
    [
        (Attack(), 0),
        (Attack(Aim.CHEST), 2),
        (Attack(Aim.ABDOMEN), 2),
        (Attack(Aim.ELSEWHERE, called=5), 5),
        (Attack(burst=True, burst_penalty=3), 3),
        (Attack(two_weapons=True), 4),
        (Attack(two_weapons=True, off_hand=True), 6),
        (Attack(two_weapons=True, off_hand=True, ambidextrous=True), 4),
        (Attack(evading=Cover.LITTLE), 0),
        (Attack(evading=Cover.GOOD), 2),
        (Attack(evading=Cover.GREAT), 4),
        (Attack(size=Size("2.5x")), -5),
        (Attack(size=Size("2x")), -3),
        (Attack(size=Size("1.5x")), -1),
        (Attack(size=Size("1x")), 0),
        (Attack(size=Size("0.5x")), 2),
    ],
)
def test_modifiers(attack, modifier):
    assert sum(amount for _, amount in attack.modifiers()) == modifier


def test_where_a_hit_lands():
    assert [Attack().location(margin) for margin in range(4)] == ["chest", "abdomen"] * 2
    assert (Attack(Aim.CHEST).location(1), Attack(Aim.ABDOMEN).location(0)) == ("chest", "abdomen")
    assert Attack(burst=True).location(0) is Attack(Aim.ELSEWHERE).location(0) is None


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"aim": Aim.CHEST, "burst": True}, "cannot be aimed"),
        ({"aim": Aim.CHEST, "size": Size.HALF}, "already says"),
        ({"called": 3}, "called elsewhere"),
        ({"burst_penalty": 3}, "no burst"),
    ],
)
def test_contradictions_are_refused(given, reason):
    with pytest.raises(RuleBroken, match=reason):
        Attack(**given)


def test_an_undefended_blow_needs_the_higher_of_strength_and_reflexes():
    assert [undefended(7, 4), undefended(4, 6)] == [("Target's STR", 7), ("Target's RFL", 6)]


def test_heavy_armour():
    left = [tables.through_heavy_armour(ap, 120) for ap in range(12)]
    assert left == [20, 20, 20, 20, 20, 90, 95, 100, 105, 110, 115, 120]
    assert tables.through_heavy_armour(4, 99) == 0


def test_movement():
    assert (tables.halved(30), tables.halved(15)) == (15, 7.5)
    assert tables.fuel_after_jump(3, metres=50, height=20) == 0


@pytest.mark.parametrize(
    ("jump", "reason"),
    [((9, 51, 0), "50 m at most"), ((9, 5, 21), "20 m at most"), ((2, 5, 5), "takes 3 fuel")],
)
def test_a_jump_pack_has_limits(jump, reason):
    with pytest.raises(RuleBroken, match=reason):
        tables.fuel_after_jump(*jump)
