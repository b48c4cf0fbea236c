import hmac
from collections import Counter

import pytest

from rulebook.dice import SeededDice, TableDice
from rulebook.errors import OutOfDice, RuleBroken


def throw(dice, times=50):
    return [dice.roll() for _ in range(times)]


def test_the_stream_is_an_hmac_with_the_unfair_bytes_skipped():
    blocks = b"".join(hmac.digest(b"seed", f"dice:{n}".encode(), "sha256") for n in range(40))
    expected = [byte % 6 + 1 for byte in blocks if byte < 252]
    assert throw(SeededDice("seed"), len(expected)) == expected


def test_another_seed_or_stream_gives_other_dice():
    assert len({tuple(throw(SeededDice(*key))) for key in (["a"], ["b"], ["a", "other"])}) == 3


def test_a_stream_carries_on_from_a_stored_position():
    dice = SeededDice("seed")
    throw(dice, 45)
    assert throw(SeededDice("seed", position=dice.position)) == throw(dice)


def test_every_face_comes_up_about_as_often():
    faces = Counter(throw(SeededDice("fair"), 6000))
    assert all(900 < faces[face] < 1100 for face in range(1, 7))


def test_typed_dice_are_read_in_order_until_they_run_out():
    dice = TableDice([6, 1])
    assert throw(dice, 2) == [6, 1]
    with pytest.raises(OutOfDice, match="2 dice"):
        dice.roll()


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_no_die_has_is_refused(face):
    with pytest.raises(RuleBroken, match=f"1 to 6, not {face}"):
        TableDice([face]).roll()


def test_typed_dice_left_over_are_refused():
    dice = TableDice([1, 2])
    dice.roll()
    with pytest.raises(RuleBroken, match="1 die, not 2"):
        dice.check_all_used()
