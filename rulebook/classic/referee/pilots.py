"""Hits on a pilot, blacking out and waking."""

from rulebook.classic.piloting import consciousness_roll
from rulebook.classic.referee.mech import Mech
from rulebook.classic.referee.scene import Scene
from rulebook.classic.sheet import FATAL_PILOT_HITS
from rulebook.words import count


def wound(scene: Scene, mech: Mech, hits: int, source: str) -> None:
    sheet, before = mech.sheet, mech.sheet.pilot_hits
    if sheet.has_lost_pilot or not hits:
        return
    sheet.pilot_hits = min(before + hits, FATAL_PILOT_HITS)
    taken = f"{count(hits, 'pilot hit')} from {source}, and has {sheet.pilot_hits}"
    scene.say(f"{mech} takes {taken}.", tone="hit")
    if sheet.has_lost_pilot:
        tell_of_loss(scene, mech)
        return
    for hit in range(before + 1, sheet.pilot_hits + 1):
        if not sheet.conscious or sheet.is_wrecked:
            return
        if not scene.passes(mech, "roll to stay conscious", consciousness_roll(hit)):
            sheet.conscious, mech.knocked_out_in = False, scene.fight.turn
            scene.say(f"{mech} is knocked out.", tone="grave")


def tell_of_loss(scene: Scene, mech: Mech) -> None:
    fate = "is killed" if scene.fight.deadly else "is pulled out alive, as nobody dies here"
    scene.say(f"{mech} {fate}.", tone="grave")
    scene.note_fate(mech)


def try_to_wake(scene: Scene, mech: Mech) -> None:
    sheet = mech.sheet
    if sheet.conscious or sheet.is_destroyed or mech.knocked_out_in == scene.fight.turn:
        return
    if scene.passes(mech, "roll to wake", consciousness_roll(max(sheet.pilot_hits, 1))):
        sheet.conscious = True
        scene.say(f"{mech} wakes.")
