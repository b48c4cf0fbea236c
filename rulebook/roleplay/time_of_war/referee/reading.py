"""The bounds on everything in a step."""

from rulebook.roleplay import limits
from rulebook.roleplay.character import Attribute
from rulebook.roleplay.scene import MOST_CAST
from rulebook.roleplay.time_of_war.actions import PLAIN
from rulebook.roleplay.time_of_war.referee.steps import TYPES, Intent, Step
from rulebook.roleplay.time_of_war.tables import Cover, Difficulty, Mode, Size
from rulebook.roleplay.time_of_war.vehicles import Hull
from rulebook.step_data import Vocabulary, distance, each, one_of, text, whole

MOST_MODIFIER = 20
MOST_POINTS = 200
MOST_TONS = 100_000
MOST_MP = 50
MOST_ROLLS = 2 * MOST_CAST

_part = whole(1, 999)
STEPS: Vocabulary[Step] = Vocabulary(
    TYPES,
    {
        **dict.fromkeys(("who", "target", "rival"), _part),
        **dict.fromkeys(
            ("skill", "rival_skill", "weapon", "rival_weapon"), text(limits.LONGEST_LABEL)
        ),
        **dict.fromkeys(("attributes", "rival_attributes"), each(one_of(*Attribute), 2)),
        **dict.fromkeys(
            ("modifier", "rival_modifier", "to_hit"), whole(-MOST_MODIFIER, MOST_MODIFIER)
        ),
        **dict.fromkeys(
            ("edge", "edge_against", "rival_edge", "rival_edge_against"),
            whole(0, limits.SCORE.most),
        ),
        **dict.fromkeys(("damage", "fatigue", "bd"), whole(*limits.HARM)),
        "order": each(_part, MOST_CAST),
        "metres": distance(limits.METRES.most),
        "check": whole(1, MOST_ROLLS),
        "points": whole(0, MOST_POINTS),
        "ap": whole(*limits.RATING),
        "bar": whole(1, limits.RATING.most),
        "tons": whole(0, MOST_TONS),
        "mp": whole(0, MOST_MP),
        "mode": one_of(*Mode),
        "action": one_of(*PLAIN),
        "difficulty": one_of(*Difficulty),
        "size": one_of(*Size),
        "cover": one_of(*Cover),
        "intent": one_of(*Intent),
        "hull": one_of(*Hull),
    },
)
