"""The exact chances, against icepool."""

import icepool
import pytest
from icepool import d6

from rulebook.roleplay.traits import Trait
from tests.rulebook.roleplay.time_of_war.brawl import Brawl, person

TWO = 2 @ d6
INITIATIVE = {
    None: TWO,
    Trait.COMBAT_SENSE: d6.highest(3, 2),
    Trait.COMBAT_PARALYSIS: d6.lowest(3, 2),
}
SENSE, PARALYSIS = Trait.COMBAT_SENSE, Trait.COMBAT_PARALYSIS


@pytest.mark.parametrize("modifier", range(-8, 7))
def test_a_check(modifier):
    (check,) = Brawl(person()).preview("check", who=1, skill="Small Arms", modifier=modifier)
    assert check.chance == (TWO + modifier >= 6).probability(True)


@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (3, -2), (-4, 1), (-7, -7), (9, 8)])
def test_an_opposed_check(ours, theirs):
    both = Brawl(person(), person()).preview(
        "strike", who=1, target=2, modifier=ours, rival_modifier=theirs
    )
    # One who fails is as good as one who just misses.
    lead = (TWO + ours - 6).clip(-1, None) - (TWO + theirs - 6).clip(-1, None)
    assert [each.chance for each in both] == [
        (lead > 0).probability(True),
        (lead < 0).probability(True),
    ]


def first_of(cast):
    def leaders(*rolls):
        marks = {who: (roll, cast[who][1]) for who, roll in zip(cast, rolls, strict=True)}
        level = tuple(who for who in cast if marks[who] == max(marks.values()))
        return icepool.Reroll if len(level) == len(cast) else level

    if len(cast) == 1:
        return icepool.Die(list(cast))
    level = icepool.map(leaders, *(INITIATIVE[trait] for trait, _ in cast.values()))
    return level.map(lambda tied: first_of({who: cast[who] for who in tied}), star=False)


@pytest.mark.parametrize(
    "cast",
    [
        [(SENSE, 5), (None, 5)],
        [(PARALYSIS, 7), (None, 5)],
        [(SENSE, 5), (None, 5), (PARALYSIS, 5)],
        [(SENSE, 4), (None, 6), (None, 6)],
    ],
)
def test_acting_first_with_three_dice_traits_and_ties(cast):
    scene = Brawl(*(person(trait=trait, RFL=score) for trait, score in cast), begin=False)
    first = first_of(dict(enumerate(cast)))
    expected = [first.probability(who) for who in range(len(cast))]
    assert [each.chance for each in scene.preview("initiative")] == expected
