"""Five cases that are easy to get wrong, on mechs built here and on the published ones."""

from dataclasses import replace

import pytest

from rulebook.classic.blows import Blow
from rulebook.classic.equipment import Part
from rulebook.classic.referee.state import Phase
from rulebook.classic.referee.steps import Correct, Critical, EndPhase, Harm
from tests.rulebook.classic.referee.bench import (
    AT,
    BARE,
    CT,
    FRAME,
    HD,
    LA,
    LT,
    PLAIN,
    RA,
    Bench,
    blow,
    fit,
    published,
    refused,
    volley,
)

HANDLESS = tuple(each for each in FRAME if each.part not in (Part.LOWER_ARM, Part.HAND))
LIKE = {
    "Griffin_GRF-1N": replace(BARE, tons=55, components=(*FRAME, fit(Part.JUMP_JET, LT, 1))),
    "Rifleman_RFL-3N": replace(BARE, tons=60, components=HANDLESS),
    "Banshee_BNC-3E": replace(BARE, tons=95),
    "Hunchback_HBK-4G": PLAIN,
}


@pytest.fixture(params=[LIKE.get, published], ids=["built", "published"])
def design(request):
    return request.param


def test_a_destroyed_torso_without_ammunition_passes_on_damage_and_no_criticals(design):
    b = Bench(chassis=design("Griffin_GRF-1N"))
    b.play(Correct(2, LT, armour=0, structure=2))
    b.play(Harm(2, 10, LT, by=1))
    assert b.bob.sheet.has_lost(LT)
    assert b.bob.sheet.damage.armour[CT] == 8
    assert {slot.location for slot in b.bob.sheet.damage.struck} == {LT, LA}


def test_a_punch_without_hand_or_lower_arm_needs_8_and_does_3(design):
    b = Bench(Phase.PHYSICAL, chassis=design("Rifleman_RFL-3N"))
    assert b.needs(blow(Blow.PUNCH)) == [8, 8]
    b.play(blow(Blow.PUNCH), 7, 8, (3,))
    assert b.bob.sheet.damage.points == 3


def test_a_critical_on_an_empty_bin_only_marks_the_slot(design):
    b = Bench(chassis=design("Hunchback_HBK-4G"))
    (slot,) = b.bob.sheet.explosives[0].slots
    b.play(Correct(2, slot.location, slot=slot.number, shots=0))
    expected = b.bob.sheet.copy()
    expected.damage.struck.add(slot)
    b.play(Critical(2, *slot))
    assert b.bob.sheet == expected


def test_a_pilot_knocked_out_by_weapon_fire_cannot_punch_or_kick(design):
    b = Bench(chassis=design("Hunchback_HBK-4G"))
    laser = next(n for n, each in b.bob.weapons.items() if str(each) == "Medium Laser")
    b.play(volley(laser, seat=2, target=1), 8, AT[HD], 2)
    assert b.needs(volley(laser)) == [4]
    b.play(EndPhase())
    for kind in (Blow.PUNCH, Blow.KICK):
        with refused("unconscious"):
            b.play(blow(kind))


def test_a_punch_from_95_tons_does_10(design):
    b = Bench(Phase.PHYSICAL, chassis=design("Banshee_BNC-3E"))
    b.play(blow(Blow.PUNCH, RA), 5, (3,))
    assert b.bob.sheet.damage.points == 10
