"""Shots and blows in a scene."""

from fractions import Fraction

import pytest

from rulebook.errors import RuleBroken
from rulebook.roleplay.traits import Trait
from tests.rulebook.roleplay.house_rules.brawl import Brawl, person

SHOT = {"who": 1, "target": 2, "weapon": "Pistol", "number": 10}
BLOW = {"who": 1, "target": 2}


def test_a_preview_gives_each_line_and_the_exact_chance():
    brawl = Brawl(person("Ada", skills={"Small Arms": 9}), person("Bo"))
    [shot] = brawl.preview("shoot", **SHOT, aim="chest", modifier=1)
    assert shot.lines == (
        ("Target number", 10),
        ("Called shot: chest", 2),
        ("Skill", -9),
        ("Other modifiers", 1),
    )
    assert (shot.needs, shot.chance) == ("Needs 4", Fraction(287, 288))


@pytest.mark.parametrize(("cover", "needs"), [("little", 10), ("good", 12), ("great", 14)])
def test_evasion_counts_against_an_attack_declared_before_it(cover, needs):
    brawl = Brawl()
    brawl.shoot(1, 2)
    brawl.do("evade", who=2, cover=cover)
    assert brawl.needs() == [f"Needs {needs}"]


def after_a_burst():
    brawl = Brawl()
    brawl.shoot(1, 2, shots=3, burst_penalty=1)
    brawl.do("act", who=2)
    brawl.do("roll", 6, 6, 1)
    return brawl


def test_a_burst_lands_where_the_judge_rolls_and_cover_may_deflect_or_soak_it():
    brawl = after_a_burst()
    with pytest.raises(RuleBroken, match="random hit location"):
        brawl.do("damage", damage=5)
    told = brawl.do("damage", damage=5, location="left leg", stops=2)
    assert told == "Bo takes 3 damage to the left leg. It was 5, less 2 for cover."
    assert brawl.sheet(1).weapon("Pistol").loaded == 7
    brawl = after_a_burst()
    brawl.do("damage", damage=5, penalty=2, deflected=True)
    assert brawl.sheet(2) == person("Bo")


@pytest.mark.parametrize(("traits", "second"), [((), 19), ((Trait.AMBIDEXTERITY,), 17)])
def test_a_burst_from_one_hand_spoils_both_attacks(traits, second):
    brawl = Brawl(person("Ada", *traits), person("Bo"))
    brawl.shoot(1, 2, shots=3, burst_penalty=3, two=True)
    brawl.shoot(1, 2, weapon="Laser")
    brawl.do("act", who=2)
    assert brawl.needs() == ["Needs 17", f"Needs {second}"]


def test_two_attacks_are_one_action_on_the_first_rolls_count():
    brawl = Brawl()
    brawl.shoot(1, 2, two=True, complex=True)
    with pytest.raises(RuleBroken, match="second attack"):
        brawl.do("defend", who=1)
    with pytest.raises(RuleBroken, match="other hand"):
        brawl.shoot(1, 2)
    brawl.do("strike", **BLOW, complex=True)
    brawl.do("act", who=2)
    told = brawl.do("roll", 1, 2, 3, 6, 5, 1)
    assert "misses by 8: 6 against 14" in told
    assert "Ada's off-hand blow hits by 1: 12 against 11" in told
    assert (brawl.order.places[1].initiative, brawl.sheet(1).condition.fatigue) == (3, 1)


@pytest.mark.parametrize(("scores", "needs"), [({"STR": 8}, 8), ({"STR": 3, "RFL": 7}, 7)])
def test_an_undefended_blow_needs_strength_or_reflexes(scores, needs):
    brawl = Brawl(person("Ada"), person("Bo", **scores))
    brawl.do("strike", **BLOW, weapon="Knife")
    brawl.do("act", who=2)
    assert brawl.needs() == [f"Needs {needs}"]


@pytest.mark.parametrize(("d8", "told"), [(4, "misses by 1: 16 against 17"), (5, "hits by 0")])
def test_a_defence_must_be_beaten_even_by_a_quicker_attacker(d8, told):
    brawl = Brawl(person("Ada"), person("Bo", skills={"Martial Arts": 3}))
    brawl.do("correct", who=2, penalty=1)
    brawl.do("strike", **BLOW)
    brawl.do("defend", who=2)
    assert brawl.needs() == ["Needs the defence +3"]
    assert told in brawl.do("roll", 6, 6, d8, 1, 2, 8, 3)


def test_a_defence_is_no_help_against_a_shot():
    brawl = Brawl()
    brawl.shoot(1, 2)
    brawl.do("defend", who=2)
    assert brawl.needs() == ["Needs 10"]


def test_a_martial_artist_has_a_manoeuvre_or_two_attacks():
    brawl = Brawl(person("Ada", skills={"Martial Arts/Basic": 1}), person("Bo"))
    with pytest.raises(RuleBroken, match="no room for a special manoeuvre"):
        brawl.do("strike", **BLOW, manoeuvre="a throw", two=True)
    assert brawl.do("strike", **BLOW, manoeuvre="a throw").startswith("Ada will try a throw on Bo")


def test_a_vehicle_is_easy_to_hit_and_hard_to_hurt():
    brawl = Brawl(person("Ada"))
    brawl.shoot(1, None, weapon="Laser", size="2.5x")
    assert "hits by 0: 5 against 5" in brawl.do("roll", 1, 2, 2)
    assert brawl.do("damage", damage=40, heavy=True) == (
        "The target takes 15 damage to the part aimed at. "
        "It was 40, less 25 for heavy armour against AP 6."
    )


@pytest.mark.parametrize(
    ("kind", "step", "reason"),
    [
        ("shoot", SHOT | {"target": 1}, "their own target"),
        ("shoot", SHOT | {"target": 3}, "Nobody in this scene"),
        ("shoot", SHOT | {"target": None}, "Choose a target"),
        ("shoot", SHOT | {"weapon": "Bow"}, "has no Bow"),
        ("shoot", SHOT | {"weapon": "Knife"}, "is a melee weapon"),
        ("shoot", SHOT | {"number": None}, "judge's target number"),
        ("shoot", SHOT | {"number": 61}, "from 0 to 60"),
        ("shoot", SHOT | {"shots": 11}, "10 shots loaded"),
        ("shoot", SHOT | {"shots": 2, "aim": "chest"}, "cannot be aimed"),
        ("shoot", SHOT | {"burst_penalty": 2}, "single shot"),
        ("strike", BLOW | {"weapon": "Pistol"}, "not a melee weapon"),
        ("strike", BLOW | {"number": 4}, "takes its number from them"),
        ("strike", {"who": 1, "size": "2x"}, "judge's target number"),
        ("strike", BLOW | {"manoeuvre": "a throw"}, "no Martial Arts"),
        ("act", {"who": 1, "reload": "Pistol"}, "is full"),
        ("jump", {"who": 1, "metres": 5}, "how much fuel"),
        ("damage", {}, "No hit"),
        ("correct", {"who": 1, "damage": 0}, "changes nothing"),
    ],
)
def test_the_impossible_is_refused_by_step_and_preview_alike(kind, step, reason):
    for attempt in (Brawl().do, Brawl().preview):
        with pytest.raises(RuleBroken, match=reason):
            attempt(kind, **step)
