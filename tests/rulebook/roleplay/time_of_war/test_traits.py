"""The four sample sheets, with their traits and equipment at work."""

import pytest

from rulebook.roleplay.samples import COMBAT_TECH, MECHWARRIOR, SCOUT, SOLDIER
from rulebook.roleplay.time_of_war import checks, combat, health, movement
from rulebook.roleplay.time_of_war.health import Hit
from rulebook.roleplay.traits import Trait
from tests.rulebook.roleplay.time_of_war.brawl import FAIL, Brawl, gun, person


@pytest.mark.parametrize(
    ("sample", "rates", "capacities"),
    [
        (SOLDIER, [13, 23, 23, 46], (14, 10)),
        (SCOUT, [12, 22, 22, 44], (12, 12)),
        (COMBAT_TECH, [10, 20, 20, 40], (10, 12)),
        (MECHWARRIOR, [12, 22, 22, 44], (10, 10)),
    ],
)
def test_the_printed_rates_and_the_capacities(sample, rates, capacities):
    assert [
        movement.rates(sample)[m] for m in ("walking", "running", "evading", "sprinting")
    ] == rates
    assert (health.damage_capacity(sample), health.fatigue_capacity(sample)) == capacities


def test_combat_sense_keeps_the_best_two_and_paralysis_the_worst():
    scene = Brawl(SOLDIER, person(trait=Trait.COMBAT_PARALYSIS), begin=False)
    scene.do("initiative", 1, 4, 6, 1, 4, 6)
    assert (scene.place(1).initiative, scene.place(2).initiative) == (10, 5)


@pytest.mark.parametrize("sample", [SOLDIER, MECHWARRIOR])
def test_a_compulsion_is_hard_to_resist_and_a_craving_costs_one(sample):
    scene = Brawl(sample, SCOUT)
    assert scene.lines("check", who=1, resisting=True) == {"WIL": 5, "Compulsion": -1}
    scene.refuses("no_trait", "check", who=2, resisting=True)
    scene.do("correct", who=1, craving=True)
    assert scene.lines("strike", who=1, target=2)["Craving"] == -1


@pytest.mark.parametrize(
    ("sample", "wounded", "subdued"), [(SCOUT, (4, 1), (0, 3)), (COMBAT_TECH, (8, 2), (0, 10))]
)
def test_toughness_and_a_glass_jaw(sample, wounded, subdued):
    assert health.taken(sample, Hit(0, 5), 0) == wounded
    assert health.taken(sample, Hit(0, 5, subduing=True), 0) == subdued


def test_a_lost_finger_hinders_only_dex_with_the_left_hand():
    scene = Brawl(SCOUT, SOLDIER)
    assert scene.lines("check", who=1, attributes=["DEX"], left_hand=True)["Lost Limb"] == -1
    assert "Lost Limb" not in scene.lines("check", who=1, attributes=["DEX"])
    assert "Lost Limb" not in scene.lines("check", who=1, attributes=["STR"], left_hand=True)
    stab = scene.lines("strike", who=1, target=2, weapon="Knife", off_hand=True)
    assert (stab["Lost Limb"], stab["Off hand"]) == (-1, -1)


def test_the_ambidextrous_have_no_off_hand():
    assert combat.wielding(person(trait=Trait.AMBIDEXTERITY), gun(), off_hand=True).modifier == 0


def test_patience_and_tools_help_the_tech():
    made = {
        name: checks.of_skill(COMBAT_TECH, name).modifier
        for name in ("Technician/Electronic", "Technician/Weapons", "Computers", "Perception")
    }
    assert list(made.values()) == [6 + 2 + 1, 5 + 1 + 1, 2 + 1, 7 + 1]


def test_pain_resistance_eases_injury_and_shrugs_off_stun_up_to_half():
    fit, hurt = (MECHWARRIOR.with_condition(damage=n) for n in (0, 3))
    assert [checks.of_skill(each, "Small Arms").modifier for each in (fit, hurt)] == [3, 3 - 2 + 1]
    after = [
        health.suffer(MECHWARRIOR.with_condition(damage=n), Hit(0, 1, True), 0) for n in (5, 6)
    ]
    assert [each.character.condition.stunned for each in after] == [False, True]


@pytest.mark.parametrize(("metres", "modifier"), [(9, -3), (10, -2), (29, -1), (44, 0)])
def test_a_sneak_suit_hides_less_on_the_move(metres, modifier):
    scene = Brawl(SCOUT, person({"Perception": 0, "Sensor Operations": 0}))
    scene.do("move", who=1, mode="sprinting", metres=metres)
    assert sum(scene.lines("check", who=2, skill="Perception", target=1).values()) == modifier
    assert sum(scene.lines("check", who=2, skill="Sensor Operations", target=1).values()) == -1


def test_a_vibroblade_draws_power_once_a_turn():
    scene = Brawl(SOLDIER, person())
    for _ in range(2):
        scene.do("strike", *FAIL, *FAIL, who=1, target=2, weapon="Vibroblade")
    assert scene[1].weapon("Vibroblade").loaded == 29


def test_the_tool_kit_makes_every_run_tiring():
    scene = Brawl(COMBAT_TECH)
    scene.do("move", who=1, mode="running", metres=20)
    scene.do("end_turn")
    assert scene.monitor(1) == (0, 2)


def test_a_sneak_suit_counts_on_either_side_of_an_opposed_check():
    scene = Brawl(SOLDIER, SCOUT, begin=False)
    search = scene.lines("oppose", who=1, rival=2, skill="Perception", rival_skill="Stealth")
    watch = scene.lines("oppose", 1, who=2, rival=1, skill="Stealth", rival_skill="Perception")
    assert search == watch == {"Perception level": 2, "Camo/IR Sneak Suit": -3}


def test_a_sneak_suit_hides_again_once_the_running_is_over():
    scene = Brawl(SOLDIER, SCOUT)
    scene.do("move", who=2, mode="running", metres=20)
    scene.do("end_turn")
    assert scene.lines("check", who=1, skill="Perception", target=2)["Camo/IR Sneak Suit"] == -3


def test_a_rival_answers_advanced_martial_arts_with_their_own_or_with_reflexes():
    scene = Brawl(SOLDIER, MECHWARRIOR, person({}), begin=False)
    bout = {"who": 1, "skill": "Martial Arts/Advanced"}
    assert scene.lines("oppose", 1, rival=2, **bout) == {"Martial Arts level": 2, "Linked RFL": 1}
    assert scene.lines("oppose", 1, rival=3, **bout) == {"RFL": 5}


def test_a_communicator_adds_one_and_a_long_range_kit_two():
    scene = Brawl(SOLDIER, SCOUT, begin=False)
    soldier, scout = (scene.lines("check", who=who, skill="Communications") for who in (1, 2))
    assert soldier == {"INT": 5, "Military Communicator": 1}
    assert scout == {"Communications level": 2, "Linked INT": 1, "Long-Range Comms Kit": 2}
