"""How far a character moves in a turn, and how it tires them."""

from dataclasses import dataclass

from rulebook.roleplay.character import Attribute, Character
from rulebook.roleplay.time_of_war import health
from rulebook.roleplay.time_of_war.tables import Mode

SKILLS = {Mode.CLIMBING: "Climbing", Mode.SWIMMING: "Swimming"}
STRENUOUS = (Mode.CLIMBING, Mode.CRAWLING, Mode.EVADING, Mode.SWIMMING)


def is_trained(character: Character, mode: Mode) -> bool:
    return mode in SKILLS and character.skill(SKILLS[mode]) is not None


def rates(character: Character) -> dict[Mode, int]:
    """Metres a turn."""
    injury = health.injury_modifier(character)
    base = character.score(Attribute.STR) + character.score(Attribute.RFL)
    base += injury + health.fatigue_modifier(character)
    walk, run = max(0, base), max(0, 10 + base + character.level("Running"))

    def share(parts: int) -> int:
        return walk // parts if injury else -(-walk // parts)

    def skilled(mode: Mode, metres: int) -> int:
        trained = is_trained(character, mode)
        return metres + character.level(SKILLS[mode]) if trained else metres // 2

    return {
        Mode.STATIONARY: 0,
        Mode.WALKING: walk,
        Mode.RUNNING: run,
        Mode.SPRINTING: 2 * run,
        Mode.EVADING: run,
        Mode.CLIMBING: skilled(Mode.CLIMBING, share(2)),
        Mode.CRAWLING: share(4),
        Mode.SWIMMING: skilled(Mode.SWIMMING, walk),
    }


@dataclass
class Effort:
    """Unbroken turns of the two kinds of work that tire slowly."""

    strenuous: int = 0
    steady: int = 0

    def add_turn(self, mode: Mode, bod: int, *, encumbered: bool, strained: bool) -> int:
        """The turn's fatigue. `strained` is by a check of STR."""
        steady = mode is not Mode.STATIONARY if encumbered else mode is Mode.RUNNING
        self.strenuous = self.strenuous + 1 if mode in STRENUOUS else 0
        self.steady = self.steady + 1 if steady else 0
        return (
            (strained or mode is Mode.SPRINTING or (encumbered and mode is Mode.RUNNING))
            + (self.strenuous > 0 and self.strenuous % 2 == 0)
            + (self.steady > 0 and self.steady % bod == 0)
        )
