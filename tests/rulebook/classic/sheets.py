"""A 50-ton design for the tests of the tables, and ways to damage it."""

from dataclasses import replace

import pytest

from rulebook.classic.chassis import Chassis, Component
from rulebook.classic.equipment import WEAPONS, Part
from rulebook.classic.locations import ARMS, LEGS, TORSOS, Location, Slot
from rulebook.classic.sheet import RecordSheet
from rulebook.errors import RuleBroken

HD, CT, LT, RT = Location.HEAD, Location.CENTRE_TORSO, Location.LEFT_TORSO, Location.RIGHT_TORSO
LA, RA, LL, RL = Location.LEFT_ARM, Location.RIGHT_ARM, Location.LEFT_LEG, Location.RIGHT_LEG
ARM = (Part.SHOULDER, Part.UPPER_ARM, Part.LOWER_ARM, Part.HAND, Part.WEAPON)
LEG = (Part.HIP, Part.UPPER_LEG, Part.LOWER_LEG, Part.FOOT, Part.HEAT_SINK, Part.WEAPON)


def _fit(location, parts):
    laser = {Part.WEAPON: WEAPONS["Medium Laser"]}
    return [
        Component(part, (Slot(location, n),), laser.get(part)) for n, part in enumerate(parts, 1)
    ]


DESIGN = Chassis(
    tons=50,
    walk=5,
    jump=2,
    heat_sinks=12,
    armour=dict.fromkeys(Location, 8),
    rear_armour=dict.fromkeys(TORSOS, 4),
    components=(
        *_fit(HD, [Part.SENSORS] * 2),
        *_fit(CT, [Part.ENGINE] * 3 + [Part.GYRO] * 2 + [Part.JUMP_JET] * 2),
        *_fit(LA, ARM),
        *_fit(RA, (*ARM, Part.HATCHET)),
        *(component for leg in LEGS for component in _fit(leg, LEG)),
    ),
)


def sheet(*hits, lost=(), without=(), **state):
    """Each hit is a part and its location. `without` are parts that neither arm has."""
    kept = [c for c in DESIGN.components if not (c.part in without and c.location in ARMS)]
    made = RecordSheet(replace(DESIGN, components=tuple(kept)), **state)
    for part, location in hits:
        made.damage.struck.add(next(filter(made.is_whole, DESIGN.fitted(part, location))).slots[0])
    for location in lost:
        made.damage.structure[location] = DESIGN.structure(location)
        made.damage.struck |= {slot for slot in DESIGN.slots if slot.location is location}
    return made


def refusal(work, *args, **kwargs):
    with pytest.raises(RuleBroken) as caught:
        work(*args, **kwargs)
    return caught.value.code
