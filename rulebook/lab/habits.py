"""How the lab's players spend. These are guesses about people, and no part of the rules."""

from typing import NamedTuple

from rulebook.skills import CLASS_TABLES, SkillTable


class Habit(NamedTuple):
    """`reserve` counts repairs of a whole dial, which must be in hand after moving up a class."""

    key: str
    label: str
    blurb: str
    reserve: int = 0
    skills_first: int = 0
    takes_any_design: bool = False
    drives_at_percent: int = 0
    tables: tuple[SkillTable, ...] = CLASS_TABLES


HABITS = (
    Habit(
        "saver",
        "Saver",
        "Repairs everything, and moves up only with two whole repairs in hand.",
        reserve=2,
    ),
    Habit(
        "climber",
        "Climber",
        "Moves up as soon as any mech of the next class is within reach.",
        takes_any_design=True,
    ),
    Habit(
        "skill_hunter",
        "Skill-hunter",
        "Rolls for gunnery, and stays in a class until it has four skills there.",
        skills_first=4,
        tables=(SkillTable.GUNNERY,),
    ),
    Habit(
        "patcher",
        "Patcher",
        "Fights on with up to a quarter of the dial gone, and saves for a bigger mech.",
        drives_at_percent=25,
    ),
)
