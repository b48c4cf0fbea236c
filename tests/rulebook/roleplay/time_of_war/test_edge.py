"""Edge, before the roll and after it."""

from rulebook.roleplay.scene import Part
from rulebook.roleplay.time_of_war.referee import system
from tests.rulebook.roleplay.time_of_war.brawl import FAIL, PASS, Brawl, gun, person

SHOT = {"who": 1, "target": 2, "weapon": "Gun", "metres": 3}


def duel(bd=3):
    return Brawl(person(weapon=gun(3, bd, shots=5, loaded=5)), person(), person())


def test_edge_before_the_roll_is_burned_once_by_either_party():
    scene = duel()
    scene.refuses("edge_twice", "shoot", **SHOT, edge=1, edge_against=1)
    scene.refuses("no_edge", "shoot", **SHOT, edge=6)
    scene.refuses("not_their_check", "check", who=1, attributes=["STR"], edge_against=1)
    assert "5 against 6" in scene.shoot(5, 4, edge_against=2)
    assert (scene[1].edge, scene[2].edge) == (5, 3)
    scene.refuses("edge_twice", "burn_edge", who=1, points=1)


def test_a_killing_shot_is_taken_back_but_its_bullet_and_action_are_spent_once():
    scene = duel(bd=11)
    scene.shoot(3, 4)
    assert scene[2].condition.dead
    scene.refuses("not_their_check", "burn_edge", who=3, points=2)
    scene.refuses("no_edge", "burn_edge", who=2, points=6)
    scene.refuses("no_check", "burn_edge", who=2, check=2)
    scene.do("burn_edge", who=2, points=2)
    assert scene[2] == person().with_condition(edge_burned=2)
    assert "prone" not in scene.place(2).tags
    assert (scene[1].weapon("Gun").loaded, scene.place(1).actions) == (4, "1 simple, 4 incidental")
    scene.refuses("edge_twice", "burn_edge", who=1)


def test_a_miss_made_a_hit_brings_a_new_check_that_can_take_edge_too():
    scene = duel()
    scene.shoot(2, 3)
    scene.do("burn_edge", *FAIL, who=1, points=1)
    assert scene[2].condition.unconscious
    assert [(each.check, each.burners) for each in system.amendable(scene.stage)] == [(2, (2,))]
    scene.do("burn_edge", *PASS, who=2, check=2)
    assert (scene.monitor(2), scene[2].condition.unconscious) == ((3, 1), False)
    assert (scene[1].edge, scene[2].edge) == (4, 4)


def test_a_reroll_that_hits_again_does_not_reroll_the_knockout():
    scene = duel()
    scene.shoot(*PASS, *FAIL)
    scene.do("burn_edge", 5, 5, who=2)
    assert (scene.monitor(2), scene[2].condition.unconscious) == ((3, 1), True)


def test_each_check_of_a_melee_takes_edge_of_its_own():
    scene = duel()
    scene.do("strike", 4, 4, 3, 4, *PASS, who=1, target=2)
    scene.do("burn_edge", *PASS, who=2, check=2, points=2)
    assert (scene.monitor(1), scene.monitor(2)) == ((1, 1), (0, 0))
    assert "No blow lands." in scene.do("burn_edge", who=1, check=1, points=1)
    assert (scene.monitor(1), scene[1].edge, scene[2].edge) == ((0, 0), 4, 3)


def test_it_is_too_late_after_another_step_or_a_change_of_cast():
    scene = duel()
    scene.shoot(*FAIL)
    scene.do("pass")
    scene.refuses("no_check", "burn_edge", who=1)
    scene.do("check", *FAIL, who=2, attributes=["INT"])
    scene.stage.cast.append(Part(4, "D", person()))
    scene.refuses("no_check", "burn_edge", who=2)
