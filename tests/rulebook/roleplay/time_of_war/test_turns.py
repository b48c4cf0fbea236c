"""The order, the action budget and the end phase."""

import pytest

from rulebook.roleplay.scene import Part
from rulebook.roleplay.time_of_war.referee import system
from tests.rulebook.roleplay.time_of_war.brawl import FAIL, PASS, Brawl, gun, person


def test_only_those_level_in_roll_and_reflexes_roll_again():
    scene = Brawl(person(), person(), person(), begin=False)
    said = scene.do("initiative", 3, 4, 5, 2, 4, 4, 1, 1, 1, 1, 5, 6, 6, 6)
    assert said.endswith("The order is C, B and A.")
    assert scene.place(1).initiative == 7


def test_a_turn_begins_and_ends_once_and_its_order_names_everyone():
    scene = Brawl(person(), person(), begin=False)
    for step in ({"type": "end_turn"}, {"type": "strike", "who": 1, "target": 2}):
        scene.refuses("no_turn", **step)
    for order in ([1], [1, 2, 2]):
        scene.refuses("bad_order", "initiative", order=order)
    scene.begin()
    scene.refuses("in_turn", "initiative")


def test_two_simple_actions_or_one_complex_and_five_incidental_with_the_move():
    scene = Brawl(person(), person())
    scene.do("act", who=1, action="lead_team")
    scene.refuses("no_action", "act", who=1, action="careful_aim")
    scene.do("act", who=1, action="lead_team")
    assert "after 2 simple actions" in scene.refuses("no_action", "move", who=1, mode="running")
    for _ in range(4):
        scene.do("act", who=1, action="gesture")
    scene.refuses("no_action", "act", who=1, action="gesture")
    scene.do("move", who=1, mode="walking", metres=3)
    assert (scene.place(1).actions, system.order(scene.stage).acting) == ("nothing", 2)
    scene.do("check", *PASS, who=2, skill="Stealth")
    scene.refuses("no_action", "strike", who=2, target=1)
    scene.do("check", *PASS, who=2, attributes=["INT"], free=True)


def test_acting_ends_the_earlier_goes_and_a_latecomer_is_last():
    scene = Brawl(person(), person())
    scene.stage.cast.append(Part(3, "C", person()))
    scene.do("strike", *FAIL, *FAIL, who=2, target=1)
    scene.refuses("go_over", "move", who=1, mode="walking")
    scene.refuses("moved", "move", who=2, mode="walking")
    scene.do("act", who=1, action="drop_prone")
    scene.do("pass")
    assert system.order(scene.stage).acting == 3
    scene.do("pass")
    scene.refuses("all_done", "pass")


def test_a_move_protects_until_the_next_go():
    scene = Brawl(person(weapon=gun()), person())
    shot = {"who": 1, "target": 2, "weapon": "Gun", "metres": 3}
    scene.do("move", who=2, mode="running", metres=12)
    scene.do("act", who=2, action="jump")
    scene.next_turn()
    assert scene.lines("shoot", **shot) == {"Target moved 12 metres": -1, "Target in the air": -2}
    scene.next_turn()
    assert scene.lines("shoot", **shot) == {}


def test_the_prone_crawl_or_stand_up():
    scene = Brawl(person())
    scene.do("move", who=1, mode="crawling", metres=1)
    scene.next_turn()
    scene.refuses("prone", "move", who=1, mode="walking")
    scene.do("act", who=1, action="stand_up")
    scene.do("move", who=1, mode="walking")


@pytest.mark.parametrize(
    ("modes", "fatigue"),
    [
        ("sprinting sprinting", 2),
        ("climbing", 0),
        ("climbing swimming evading crawling", 2),
        ("evading walking evading", 0),
        ("running running running running walking running", 0),
    ],
)
def test_movement_tires(modes, fatigue):
    scene = Brawl(person())
    for mode in modes.split():
        scene.do("move", who=1, mode=mode, metres=1)
        scene.next_turn()
    assert scene.monitor(1) == (0, fatigue)


def test_a_check_of_strength_tires_and_may_exhaust():
    scene = Brawl(person(fatigue=4))
    scene.do("check", *PASS, who=1, attributes=["STR"])
    assert "knocked out" in scene.do("end_turn", 5, 5)


def test_a_turn_of_rest_clears_fatigue_up_to_bod_at_its_end():
    scene = Brawl(person(BOD=4, damage=2, fatigue=7))
    scene.do("act", who=1, action="recover_fatigue")
    assert scene.monitor(1) == (2, 7)
    scene.do("end_turn")
    assert scene.monitor(1) == (2, 3)


def test_the_fallen_first_stir_in_the_next_turn():
    scene = Brawl(person(), person())
    scene.do("harm", *FAIL, who=2, bd=2, subduing=True)
    scene.next_turn()
    assert scene.lines("end_turn") == {"BOD": 5, "WIL": 5}
    assert "B comes round." in scene.do("end_turn", 5, 6)
    assert scene.monitor(2) == (0, 1)


def test_turns_pass_when_everyone_is_out_cold_so_that_someone_may_wake():
    out = person(fatigue=1).with_condition(unconscious=True)
    scene = Brawl(out, out.with_condition(dead=True), begin=False)
    assert scene.preview("initiative") == []
    scene.do("initiative")
    assert system.order(scene.stage).heading == "Turn 1: the end phase is next"
    assert "A comes round." in scene.do("end_turn", *PASS)
    scene.do("correct", who=1, dead=True)
    scene.refuses("nobody", "initiative")
