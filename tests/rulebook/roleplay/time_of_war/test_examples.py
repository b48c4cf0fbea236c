"""Every worked example of the quick-start rules. The manual lists those that the rules overrule."""

from fractions import Fraction

from rulebook.roleplay.character import Attribute
from rulebook.roleplay.time_of_war import checks, health, movement
from rulebook.roleplay.time_of_war.health import Hit
from rulebook.roleplay.time_of_war.referee import system
from rulebook.roleplay.time_of_war.tables import Mode
from tests.rulebook.roleplay.time_of_war.brawl import FAIL, PASS, Brawl, blade, gun, person


def on_foot(character):
    return [
        movement.rates(character)[mode] for mode in (Mode.WALKING, Mode.RUNNING, Mode.SPRINTING)
    ]


def test_identify_this():
    scene = Brawl(person(INT=8, WIL=6), begin=False)
    (check,) = scene.preview("check", who=1, skill="Interest", difficulty="extremely_difficult")
    assert check.lines == (("INT", 8), ("WIL", 6), ("Extremely difficult", -5))
    assert (check.needs, check.chance) == ("Needs 12 on the dice to reach 21", Fraction(1, 36))


def test_we_need_recon():
    scene = Brawl(person({"Communications/Conventional": 3}, INT=7, WIL=5), begin=False)
    (check,) = scene.preview("check", who=1, skill="Communications", difficulty="very_difficult")
    assert [amount for _, amount in check.lines] == [3, 1, -3]
    assert check.needs == "Needs 5 on the dice to reach 6"


def test_knock_em_back():
    scene = Brawl(person(BOD=7, WIL=6), person(BOD=8, WIL=6), begin=False)
    contest = {"who": 1, "rival": 2, "attributes": ["BOD", "WIL"]}
    assert [each.needs[:7] for each in scene.preview("oppose", **contest)] == ["Needs 8", "Needs 7"]
    said = scene.do("oppose", 5, 5, 3, 3, **contest)
    assert "23 against 21, made by 2" in said
    assert "20 against 21, failed by 1" in said
    assert said.endswith("A wins.")


def test_two_edge_before_a_shot_add_four():
    scene = Brawl(person(weapon=gun()), person())
    assert scene.lines("shoot", who=1, target=2, weapon="Gun", metres=3, edge=2) == {
        "A burns 2 Edge": 4
    }


def test_everyone_falls():
    scene = Brawl(person({"Acrobatics": 3}, RFL=6, EDG=5), person(weapon=gun()))
    assert scene.lines("check", who=1, skill="Acrobatics", edge=1)["A burns 1 Edge"] == 2
    assert "5 against 6, failed" in scene.do("check", 1, 1, who=1, skill="Acrobatics")
    assert "6 against 6, made by 0" in scene.do("burn_edge", who=1, points=1)
    assert scene[1].edge == 4
    scene.shoot(4, 4, *PASS, who=2, target=1)
    assert scene.monitor(1) == (3, 1)
    assert "B misses." in scene.do("burn_edge", 1, 2, who=1)
    assert (scene[1].edge, scene.monitor(1)) == (3, (0, 0))


def test_achtung_baby():
    scene = Brawl(person(RFL=5), person(RFL=6), person(RFL=6), person(RFL=8), begin=False)
    scene.do("initiative", 3, 4, 2, 3, 3, 4, 4, 5)
    places = system.order(scene.stage).places
    assert [(p.number, p.initiative) for p in places] == [(4, 9), (3, 7), (1, 7), (2, 5)]


def test_dark_alley_goes_by_the_metres_that_the_target_ran():
    scene = Brawl(person(), person({"Small Arms": 4}, DEX=7, weapon=gun()))
    scene.do("move", who=1, mode="running", metres=20)
    scene.do("move", who=2, mode="running", metres=20)
    shot = {"who": 2, "target": 1, "weapon": "Gun", "metres": 10, "behind": True}
    assert list(scene.lines("shoot", **shot).values()) == [4, 1, -2, -2, -1, 1]
    assert "9 against 6, made by 3" in scene.do("shoot", 4, 4, *PASS, **shot)


def test_face_to_face():
    capellan = person({"Melee Weapons": 3}, DEX=6, weapon=blade())
    scene = Brawl(capellan, person({"Martial Arts": 2}))
    scene.do("move", who=1, mode="walking", metres=5)
    said = scene.do("strike", 2, 2, 3, 3, *PASS, who=1, target=2, weapon="Blade")
    assert "6 against 6, made by 0" in said
    assert "7 against 6, made by 1" in said
    assert (scene.monitor(1), scene.monitor(2)) == ((1, 1), (0, 0))


def test_bullet_hose():
    scene = Brawl(person(weapon=gun(4, 3)), person())
    scene.shoot(*PASS, *PASS)
    assert scene.monitor(2) == (3, 1)


def test_swordplay():
    scene = Brawl(person(STR=6, weapon=blade(1, 2)), person())
    scene.do("strike", *PASS, *FAIL, *PASS, who=1, target=2)
    assert scene[2].condition.damage == 2
    scene.next_turn()
    scene.do("act", who=1, action="ready_small_equipment")
    scene.do("strike", *PASS, *FAIL, *PASS, who=1, target=2, weapon="Blade")
    assert scene[2].condition.damage == 2 + 4


def test_sweet_dreams_adds_strength_to_the_lash():
    scene = Brawl(person(STR=4, weapon=blade(0, 5, subduing=True)), person(WIL=7))
    scene.do("strike", *PASS, *FAIL, *PASS, who=1, target=2, weapon="Blade", target_surprised=True)
    assert scene.monitor(2) == (0, 5 + 1)
    scene.refuses("stunned", "strike", who=2, target=1)
    scene.do("act", who=2, action="recover_from_stun")
    assert scene.preview("strike", who=2, target=1)


def test_cant_hurt_me():
    scene = Brawl(person(bar=4, weapon=gun(3, 3)), person(STR=7, bar=4, weapon=blade(1, 1)))
    scene.shoot(*PASS, *PASS)
    assert scene.monitor(2) == (2, 1)
    scene.next_turn()
    said = scene.do("strike", *PASS, *FAIL, who=2, target=1, weapon="Blade")
    assert "stops 3 of 3 points" in said
    assert scene.monitor(1) == (0, 0)


def test_merc_in_a_barrel():
    merc = person(STR=6, RFL=7, BOD=7, WIL=6, bar=5)
    scene = Brawl(person(weapon=gun(4, 4)), person(weapon=gun(5, 4)), merc)
    assert on_foot(merc) == [13, 23, 46]
    assert "16 against 14, made by 2" in scene.shoot(*PASS, 2, 3, target=3)
    assert (scene.monitor(3), health.injury_modifier(scene[3])) == ((3, 1), -1)
    assert on_foot(scene[3]) == [12, 22, 44]
    assert "14 against 14, made by 0" in scene.shoot(*PASS, 2, 3, who=2, target=3)
    assert (scene.monitor(3), health.injury_modifier(scene[3])) == ((7, 2), -2)
    assert on_foot(scene[3]) == [11, 21, 42]


def test_ill_gotten_gains_has_the_check_for_a_subduing_hit_too():
    scene = Brawl(person(weapon=gun(0, 5, subduing=True)), person(BOD=7, WIL=5, bar=2, fatigue=3))
    said = scene.shoot(*PASS, 2, 2, 5, 6)
    assert "(staying conscious): 14 against 14" in said
    assert "(exhaustion): 22 against 21" in said
    assert checks.to_withstand_fatigue(scene[2]).needs == 10
    condition = scene[2].condition
    assert (condition.fatigue, condition.stunned, condition.unconscious) == (6, True, False)


def test_nighty_night_is_a_check_of_bod_at_two_for_injury():
    scene = Brawl(
        person(), person(BOD=6, WIL=5, damage=4, fatigue=9).with_condition(unconscious=True)
    )
    (check,) = scene.preview("end_turn")
    assert check.lines == (("BOD", 6), ("Injured", -2), ("Fatigued", -4))
    assert (check.needs, check.chance) == ("Needs 14 on the dice to reach 14", 0)
    scene.do("end_turn", *PASS)
    assert (scene.monitor(2), scene[2].condition.unconscious) == ((4, 8), True)


def test_the_damage_notation_of_a_submachine_gun_and_a_shotgun():
    assert [hit.through(4) for hit in (Hit(4, 3), Hit(1, 5))] == [3, 2]


def test_an_injury_of_one_counts_two_against_consciousness():
    assert ("Injured, doubled", -2) in checks.to_withstand_hit(person(damage=1)).lines


def test_five_turns_of_walking_laden_or_running_tire_a_body_of_five():
    scene = Brawl(person(BOD=5), person(BOD=5))
    scene.do("correct", who=1, encumbered=True)
    for expected in (0, 0, 0, 0, 1):
        scene.do("move", who=1, mode="walking", metres=1)
        scene.do("move", who=2, mode="running", metres=1)
        scene.next_turn()
        assert scene.monitor(1) == scene.monitor(2) == (0, expected)


def test_a_vehicles_long_range_of_four_comes_off_the_roll():
    scene = Brawl(person({"Gunnery/Mech": 0}), person(), begin=False)
    scene.do("board", who=1, hull="mech", tons=50, mp=4)
    scene.begin()
    assert list(scene.lines("volley", who=1, target=2, points=1, to_hit=4).values()) == [-4]


def test_untrained_gunnery_is_dex_and_rfl_and_an_untrained_pistol_is_dex():
    gunnery, pistol = (checks.of_skill(person({}), name) for name in ("Gunnery", "Small Arms"))
    assert (gunnery.attributes, gunnery.target) == ((Attribute.DEX, Attribute.RFL), 21)
    assert (pistol.attributes, pistol.target) == ((Attribute.DEX,), 14)
