"""The heat point table and the heat scale."""

import pytest

from rulebook.classic import heat
from rulebook.classic.equipment import Part
from rulebook.classic.heat import Plant, heat_after, heat_points
from rulebook.classic.measures import Gait
from tests.rulebook.classic.sheets import CT, LL, sheet

BARE = Plant(sinks=0)


@pytest.mark.parametrize(
    ("points", "change"),
    [
        (heat_points(BARE), 0),
        (heat_points(BARE, Gait.WALKED, 5), 1),
        (heat_points(BARE, Gait.RAN, 8), 2),
        (heat_points(BARE, Gait.BOOSTED, 10), 2),
        (heat_points(BARE, Gait.JUMPED, 1), 3),
        (heat_points(BARE, Gait.JUMPED, 5), 5),
        (heat_points(BARE, Gait.JUMPED, 4.2), 5),
        (heat_points(BARE, stands=2), 2),
        (heat_points(BARE, weapons=13), 13),
        (heat_points(BARE, outside=16), 15),
        (heat_points(Plant(10)), -10),
        (heat_points(Plant(10, sinks_under_water=2)), -12),
        (heat_points(Plant(10, sinks_under_water=10)), -16),
        (heat_points(Plant(0, engine_hits=1)), 5),
        (heat_points(Plant(0, engine_hits=2)), 10),
        (heat_points(Plant(0, engine_hits=2, shut_down=True)), 0),
    ],
)
def test_heat_points(points, change):
    assert heat_after(20, points) == 20 + change


def test_heat_stops_at_0():
    assert heat_after(3, heat_points(Plant(10))) == 0


def test_a_sheet_gives_its_working_sinks_and_those_under_water():
    hurt = sheet((Part.HEAT_SINK, LL), (Part.ENGINE, CT))
    found = [Plant.of(hurt, depth) for depth in (0, 1, 2)]
    assert found == [Plant(11, 0, 1), Plant(11, 1, 1), Plant(11, 11, 1)]
    assert Plant.of(sheet(prone=True), 1) == Plant(12, 12)


def steps(effect):
    """The effect at each heat where it changes."""
    return {n: effect(n) for n in range(1, 50) if effect(n) != effect(n - 1)}


def needed(roll):
    return roll and ("fails" if roll.doomed else roll.total)


def test_the_heat_scale():
    assert steps(heat.walk_penalty) == {5: 1, 10: 2, 15: 3, 20: 4, 25: 5}
    shutdown = steps(lambda n: needed(heat.shutdown_roll(n)))
    assert shutdown == {14: 4, 18: 6, 22: 8, 26: 10, 30: "fails"}
    assert steps(lambda n: needed(heat.shutdown_roll(n, conscious=False))) == {14: "fails"}
    assert steps(lambda n: needed(heat.explosion_roll(n))) == {19: 4, 23: 6, 28: 8}
    assert steps(heat.life_support_hits) == {15: 1, 25: 2}
    assert heat.life_support_hits(0, submerged=True) == 1
    assert (heat.walk_penalty(0), heat.shutdown_roll(0), heat.explosion_roll(0)) == (0, None, None)
