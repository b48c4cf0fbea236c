"""A hit or an exertion, and the checks to stay conscious that follow."""

from rulebook.roleplay.scene import Part
from rulebook.roleplay.time_of_war import checks, health, vehicles
from rulebook.roleplay.time_of_war.checks import Trial
from rulebook.roleplay.time_of_war.health import Hit, Hurt
from rulebook.roleplay.time_of_war.referee.rolling import Attempt, succeeds
from rulebook.roleplay.time_of_war.referee.scene import Scene
from rulebook.words import count, series


def land(scene: Scene, part: Part, hit: Hit) -> None:
    """On whatever they are in, or else on them."""
    if vehicle := scene.fighter(part).vehicle:
        batter(scene, part, vehicles.against_vehicle(hit, vehicle.bar))
    else:
        wound(scene, part, hit, part.character.bar)


def batter(scene: Scene, part: Part, points: int) -> None:
    if vehicle := scene.fighter(part).vehicle:
        vehicle.damage += points
        scene.say(f"{part}'s {vehicle.hull.label} takes {count(points, 'point')}.", tone="hit")


def wound(scene: Scene, part: Part, hit: Hit, bar: int) -> None:
    through = hit.through(bar)
    if through < hit.bd:
        stopped = f"{hit.bd - through} of {count(hit.bd, 'point')}"
        scene.say(f"{part}'s armour stops {stopped}: BAR {bar} against AP {hit.ap}.")
    if through:
        _record(scene, part, health.suffer(part.character, hit, bar))
        _keep_conscious(scene, part, checks.to_withstand_hit(part.character))
        _fight_exhaustion(scene, part)
    elif not hit.bd:
        scene.say(f"{part} takes no damage.")


def exert(scene: Scene, part: Part, points: int) -> None:
    _record(scene, part, health.tire(part.character, points))
    _fight_exhaustion(scene, part)


def collapse(scene: Scene, part: Part) -> None:
    fighter = scene.fighter(part)
    fighter.holding, fighter.go.knocked_out = None, scene.in_turn
    fighter.prone = fighter.prone or not fighter.vehicle


def _record(scene: Scene, part: Part, hurt: Hurt) -> None:
    was, now = part.character.condition, hurt.character.condition
    part.character = hurt.character
    taken = {"damage": hurt.damage, "fatigue": hurt.fatigue}
    amounts = series(f"{points} {kind}" for kind, points in taken.items() if points)
    stunned = ", and is stunned" * (now.stunned and not was.stunned)
    scene.say(f"{part} takes {amounts}{stunned}.", tone="hit")
    if now.dead:
        collapse(scene, part)
        scene.say(f"{part} is killed.", tone="grave")
    elif now.unconscious and not was.unconscious:
        _knock_out(scene, part)


def _fight_exhaustion(scene: Scene, part: Part) -> None:
    if health.is_exhausted(part.character):
        _keep_conscious(scene, part, checks.to_withstand_fatigue(part.character))


def _keep_conscious(scene: Scene, part: Part, trial: Trial) -> None:
    if not health.is_out(part.character) and not succeeds(scene, Attempt(part, trial)):
        _knock_out(scene, part)


def _knock_out(scene: Scene, part: Part) -> None:
    part.character = part.character.with_condition(unconscious=True)
    collapse(scene, part)
    scene.say(f"{part} is knocked out.", tone="grave")
