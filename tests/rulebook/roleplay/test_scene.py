import pytest

from rulebook.errors import RuleBroken
from rulebook.roleplay.samples import SOLDIER
from rulebook.roleplay.scene import MOST_PARTS, Stage


def test_a_pilot_who_comes_back_keeps_their_name_and_a_copy_gets_a_number():
    stage = Stage()
    stage.admit(SOLDIER, "Vixen", pilot=7).gone = True
    stage.admit(SOLDIER, "Vixen", pilot=7)
    stage.admit(SOLDIER, "Vixen")
    assert [(part.number, part.name) for part in stage.present] == [(2, "Vixen"), (3, "Vixen 2")]
    assert Stage.from_data(stage.to_data()) == stage


def test_those_who_have_left_count_towards_the_limit_in_all():
    stage = Stage()
    for _ in range(MOST_PARTS):
        stage.admit(SOLDIER, "Thug").gone = True
    with pytest.raises(RuleBroken, match="96 characters in all"):
        stage.admit(SOLDIER, "Thug")
