"""An order played through the real engine for every way that the dice can fall.

Two attacks and their piloting rolls fall in millions of ways. So rolls are taken together where
the numbers needed, as the engine's own events report them, cannot tell them apart.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import chain, islice, product
from math import prod

from rulebook.duel import give


@cache
def bands(dice, needed=None, retargeted=False):
    """A roll to stand for each band, with the band's chance. The first is always all ones."""
    found = defaultdict(list)
    for faces in product(range(1, 7), repeat=dice):
        if needed is None or (retargeted and sum(faces) < min(needed)):
            likeness = tuple(sorted(faces))
        else:
            likeness = (faces == (1, 1, 1), faces == (6, 6, 6), *(sum(faces) >= n for n in needed))
        found[str(likeness)].append(faces)
    return [(rolls[0], Fraction(len(rolls), 6**dice)) for rolls in found.values()]


def bands_of_handfuls(events):
    for event in events:
        if event["type"] == "piloting":
            yield from [bands(2, (event["needed"],))] * len(event["rolls"])
        elif event["type"] == "attack":
            needed = tuple(target["needed"] for target in event["targets"])
            targeting = "Improved Targeting" in event["equipment"]
            for roll in event["rolls"]:
                if roll["why"] == "targeting":
                    yield bands(1)
                else:
                    yield bands(3, needed, targeting and roll["why"] == "attack")
        else:
            yield from [bands(1)] * len(event.get("rolls") or event.get("dice", ()))


class Script:
    """The faces of the given rolls, and then ones."""

    def __init__(self, rolls):
        self.coming, self.faces = chain(*rolls), []

    def roll(self, sides=6):
        self.faces.append(next(self.coming, 1))
        return self.faces[-1]


def every_outcome(start, order):
    """The duel afterwards and its chance, counting through the bands like an odometer."""
    rolls = []
    while True:
        duel, script = start.what_if(), Script(rolls)
        duel.recording, duel.dice = True, script
        handfuls, faces = list(bands_of_handfuls(give(duel, order))), iter(script.faces)
        rolls = [tuple(islice(faces, len(handful[0][0]))) for handful in handfuls]
        assert list(chain(*rolls)) == script.faces, "the events leave out a die"
        wheels = [dict(handful) for handful in handfuls]
        yield duel, prod(wheel[roll] for wheel, roll in zip(wheels, rolls, strict=True))
        while rolls and rolls[-1] == list(wheels[-1])[-1]:
            del rolls[-1], wheels[-1]
        if not rolls:
            return
        wheel = list(wheels[-1])
        rolls[-1] = wheel[wheel.index(rolls[-1]) + 1]
