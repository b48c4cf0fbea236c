"""The places that are worth a look: towards an enemy, behind it, into cover, and round about."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulebook.dials import Equipment
from rulebook.duel.arena import FAR_RIM, NEAR_RIM, TABLE_SIZE
from rulebook.duel.attacks import takes_equipment
from rulebook.duel.autopilot.worth import guns_of
from rulebook.duel.chart import Action
from rulebook.duel.geometry import Point, ahead, between, distance, heading, snap
from rulebook.duel.ground import Ground
from rulebook.duel.legality import allowance
from rulebook.duel.mech import CONTACT, Mech
from rulebook.duel.movement import fits
from rulebook.duel.routes import as_far_as, beside, way_to
from rulebook.duel.state import Duel

QUARRIES = 2  # how many of the nearest enemies it thinks of going for
_AT_THE_BACK = 4.5  # inches behind a target: in its rear arc, but not held by it


class Move(NamedTuple):
    action: Action
    path: tuple[Point, ...]
    jump: bool = False


@lru_cache(maxsize=16)
def shelters(ground: Ground) -> tuple[list[Point], list[Point]]:
    """Places with cover, and places with water, two inches apart."""
    marks = [float(inch) for inch in range(2, int(TABLE_SIZE), 2)]
    places = [(x, y) for x in marks for y in marks if ground.has_room((x, y))]
    cover = [place for place in places if ground.hindering.holds(place) or ground.deep.holds(place)]
    return cover, [place for place in places if ground.cooling(place)]


def kept_on_table(point: Point) -> Point:
    return snap((min(max(point[0], NEAR_RIM), FAR_RIM), min(max(point[1], NEAR_RIM), FAR_RIM)))


def ring(centre: Point, inches: float, places: int, turn: int) -> list[Point]:
    return [kept_on_table(ahead(centre, turn + n * 360 // places, inches)) for n in range(places)]


def moves_for(
    duel: Duel, me: Mech, enemies: Sequence[Mech], actions: Sequence[Action], turn: int
) -> Iterator[Move]:
    """`actions` are the moves open to it, slowest first; `turn` varies the compass points."""
    if not actions or not me.speed:
        return
    gaits = [(action, allowance(duel, me, action)) for action in actions]
    walks = [gait for gait in gaits if gait[0] in (Action.HALF_MOVE, Action.MOVE)] or gaits[:1]
    for enemy in enemies[:QUARRIES]:
        if not me.touches(enemy):
            yield from _along(duel, me, way_to(duel, me, enemy.at, meeting=enemy), gaits)
    for goal in _goals(duel, me, enemies, walks[-1][1]):
        for action, inches in walks:
            if distance(me.at, goal) <= inches:
                path, whole = as_far_as(duel, me, way_to(duel, me, goal), inches)
                if whole:
                    yield Move(action, path)
                    break
    for (action, inches), places in zip(walks, (6, 4), strict=False):
        for goal in ring(me.at, inches - 0.01, places, turn + places * 15):
            if not duel.ground.blocking.crossed(me.at, goal):
                yield from _along(duel, me, [goal], [(action, inches)])
    if (
        Action.MOVE in actions
        and Equipment.JUMP_JETS in me.equipment
        and takes_equipment(duel, Action.MOVE)
    ):
        yield from _jumps(duel, me, enemies)


def _along(
    duel: Duel, me: Mech, way: list[Point], gaits: Sequence[tuple[Action, float]]
) -> Iterator[Move]:
    for action, inches in gaits:
        path, whole = as_far_as(duel, me, way, inches)
        if path and path[-1] != me.at:
            yield Move(action, path)
        if whole:
            return


def _goals(duel: Duel, me: Mech, enemies: Sequence[Mech], inches: float) -> list[Point]:
    """Places that are good only if it gets all the way there."""
    goals, guns = [], guns_of(me)
    for enemy in enemies[:QUARRIES]:
        back, gap = enemy.facing + 180, distance(me.at, enemy.at)
        # The nearer edge of its rear arc is the shortest way in.
        swing = (heading(enemy.at, me.at) - back + 180) % 360 - 180
        edge = max(0, enemy.figures.rear_arc // 2 - 5)
        back += max(-edge, min(swing, edge))
        goals.append(beside(enemy, back))
        if guns:
            goals.append(ahead(enemy.at, back, max(_AT_THE_BACK, guns[0][1] + 0.1)))
        for _, least, greatest in guns:
            if gap > greatest > CONTACT or gap < least:
                stand_off = greatest - 0.1 if gap > greatest else least + 0.1
                goals.append(between(enemy.at, me.at, stand_off / gap))
    cover, water = shelters(duel.ground)
    goals += _nearest(me.at, cover, inches, 2) + _nearest(me.at, water, inches, me.heat > 1)
    goals = [kept_on_table(goal) for goal in goals if distance(me.at, goal) <= inches]
    return [goal for goal in goals if goal != me.at and fits(duel, me, goal)]


def _nearest(at: Point, places: list[Point], inches: float, how_many: int) -> list[Point]:
    x, y = at
    near = [place for place in places if abs(place[0] - x) < inches > abs(place[1] - y)]
    return sorted(near, key=lambda place: distance(at, place))[:how_many]


def _jumps(duel: Duel, me: Mech, enemies: Sequence[Mech]) -> Iterator[Move]:
    inches = allowance(duel, me, Action.MOVE) - 0.01
    goals = _goals(duel, me, enemies, inches)
    for enemy in enemies[:QUARRIES]:
        towards = heading(me.at, enemy.at)
        goals += [kept_on_table(ahead(me.at, towards + turn, inches)) for turn in (0, 30, -30)]
    for goal in goals:
        if fits(duel, me, goal):
            yield Move(Action.MOVE, (goal,), jump=True)
