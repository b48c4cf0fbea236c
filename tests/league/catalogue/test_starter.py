import re
from collections import Counter
from itertools import pairwise

import pytest

from league.catalogue.reading import read_catalogue
from league.catalogue.starter import LOANER, starter_designs
from rulebook.dials import Equipment, HeatEffect
from rulebook.weight import MOST_POINTS, WeightClass
from tests.shared_data import shared_file

DESIGNS = starter_designs()
WITHOUT_EFFECT = {
    Equipment.ANTI_PERSONNEL,
    Equipment.POINT_DEFENSE_SYSTEM,
    Equipment.BYPASS,
    Equipment.TSEMP,
}
STOPS_DAMAGE = {
    Equipment.AGILITY,
    Equipment.HEAVY_ARMOR,
    Equipment.HARDENED_ARMOR,
    Equipment.REACTIVE_ARMOR,
    Equipment.REFLECTIVE_ARMOR,
}

each_design = pytest.mark.parametrize("design", DESIGNS, ids=lambda design: design.code)


def equipment_of(design):
    return {item for position in design.figures.dial for item in position.equipment}


def test_every_class_has_at_least_six_designs():
    counts = Counter(design.weight for design in DESIGNS)
    assert all(counts[weight] >= 6 for weight in WeightClass)


def test_a_new_pilot_can_afford_at_least_six():
    assert sum(design.points <= 100 for design in DESIGNS) >= 6


def test_they_come_cheapest_first_and_all_may_enter_a_one_shot():
    points = [design.points for design in DESIGNS]
    assert points == sorted(points)
    assert points[-1] < MOST_POINTS


def test_the_loaner_is_the_cheapest_light_and_carries_nothing_special():
    loaner = DESIGNS[0]
    assert (loaner.code, loaner.weight) == (LOANER, WeightClass.LIGHT)
    assert equipment_of(loaner) == {Equipment.SALVAGE}


def test_between_them_they_use_all_equipment_that_has_an_effect():
    assert set().union(*map(equipment_of, DESIGNS)) == set(Equipment) - WITHOUT_EFFECT


def test_between_them_they_use_every_heat_effect():
    steps = [step for design in DESIGNS for step in design.figures.heat_dial]
    assert {effect for step in steps for effect in step.effects} == set(HeatEffect)


def test_most_end_in_salvage():
    ending = [each for each in DESIGNS if Equipment.SALVAGE in each.figures.dial[-1].equipment]
    assert len(ending) >= 0.75 * len(DESIGNS)


def test_no_two_share_a_name_or_a_dial():
    assert len({design.name for design in DESIGNS}) == len(DESIGNS)
    assert len({design.figures.dial for design in DESIGNS}) == len(DESIGNS)


def test_none_copies_a_published_dial():
    published = read_catalogue(shared_file("published-dials.csv").read_bytes()).designs
    assert not {each.figures.dial for each in published} & {each.figures.dial for each in DESIGNS}


@pytest.mark.parametrize(
    ("targets", "hardest_roll"), [({WeightClass.LIGHT}, 10), (set(WeightClass), 14)]
)
def test_any_fresh_mech_can_hit_another_on_three_dice(targets, hardest_roll):
    attack = min(design.figures.dial[0].attack for design in DESIGNS)
    defense = max(each.figures.dial[0].defense for each in DESIGNS if each.weight in targets)
    assert defense - attack <= hardest_roll


def test_a_caller_cannot_spoil_the_set_for_the_next():
    starter_designs().clear()
    assert len(starter_designs()) >= 24


@each_design
def test_a_worker_can_play_it_under_a_house_code(design):
    assert design.figures.has_dials
    assert re.fullmatch("H-[A-Z]{4,12}", design.code)


@each_design
def test_it_can_do_damage_until_it_shows_salvage(design):
    # The primary, because it is also the damage of a close attack.
    assert all(
        position.primary >= 1 or Equipment.SALVAGE in position.equipment
        for position in design.figures.dial
    )


@each_design
def test_its_armour_and_agility_are_gone_after_a_third_of_its_dial(design):
    dial = design.figures.dial
    assert not any(position.equipment & STOPS_DAMAGE for position in dial[len(dial) // 3 :])


@each_design
def test_damage_never_improves_its_numbers(design):
    for before, after in pairwise(design.figures.dial):
        for number in ("primary", "secondary", "speed", "attack", "defense"):
            assert getattr(after, number) <= getattr(before, number)
