"""What an attack needs, line by line, and where a hit lands."""

from dataclasses import dataclass
from fractions import Fraction

from rulebook.errors import RuleBroken
from rulebook.roleplay.house_rules import tables
from rulebook.roleplay.house_rules.rolls import chance, chance_to_lead
from rulebook.roleplay.house_rules.tables import Aim, Cover, Size
from rulebook.roleplay.nerve import Nerve

MOST_NUMBER = 60
MOST_MODIFIER = 30
MOST_DAMAGE = 999
MOST_AP = 20
MOST_METRES = 999
MOST_FUEL = 9999

Term = tuple[str, int]


@dataclass(frozen=True)
class Need:
    """A target number. Its first line is the base."""

    lines: tuple[Term, ...]

    @classmethod
    def of(cls, base: Term, *modifiers: Term) -> "Need":
        return cls((base, *(line for line in modifiers if line[1])))

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.lines)

    def chance(self, nerve: Nerve, against: Nerve | None = None) -> Fraction:
        """`against` is a defender who has yet to roll, and whose total will be added."""
        if against is None:
            return chance(self.total, nerve)
        return chance_to_lead(self.total, nerve, against)


@dataclass(frozen=True)
class Attack:
    """The circumstances. `called` and `burst_penalty` are the judge's figures."""

    aim: Aim = Aim.CENTRE_MASS
    called: int = 0
    size: Size | None = None
    burst: bool = False
    burst_penalty: int = 0
    two_weapons: bool = False
    off_hand: bool = False
    ambidextrous: bool = False
    evading: Cover | None = None

    def __post_init__(self) -> None:
        if self.aim is not Aim.CENTRE_MASS and self.burst:
            raise RuleBroken("aimed_burst", "A burst cannot be aimed: it lands at random.")
        if self.aim is not Aim.CENTRE_MASS and self.size:
            raise RuleBroken("aimed_twice", "A size already says which part is aimed at.")
        if self.called and self.aim is not Aim.ELSEWHERE:
            raise RuleBroken("not_called", "Only a shot called elsewhere has a judge's modifier.")
        if self.burst_penalty and not (self.burst or self.two_weapons):
            raise RuleBroken("no_burst", "There is a burst penalty, but no burst.")

    def modifiers(self) -> list[Term]:
        torso = self.aim in (Aim.CHEST, Aim.ABDOMEN)
        return [
            (f"Called shot: {self.aim.label}", tables.CALLED_TORSO if torso else self.called),
            (f"Size {self.size}", tables.SIZES[self.size] if self.size else 0),
            ("Burst", self.burst_penalty),
            ("Two weapons", tables.TWO_WEAPONS * self.two_weapons),
            ("Off hand", tables.OFF_HAND * (self.off_hand and not self.ambidextrous)),
            (f"Evading, {self.evading} cover", tables.EVASION[self.evading] if self.evading else 0),
        ]

    def location(self, margin: int) -> str | None:
        """None where it is for the judge to say."""
        if self.burst or self.aim is Aim.ELSEWHERE:
            return None
        if self.size:
            return "part aimed at"
        if self.aim is Aim.CENTRE_MASS:
            return Aim.ABDOMEN.label if margin % 2 else Aim.CHEST.label
        return self.aim.label


def undefended(strength: int, reflexes: int) -> Term:
    return ("Target's STR", strength) if strength >= reflexes else ("Target's RFL", reflexes)


def defended(skill: int, wounds: int, total: int | None = None) -> list[Term]:
    """The attacker must beat the defence, so a tie goes to the defender."""
    base = ("To beat the defence", 1) if total is None else (f"To beat a {total}", total + 1)
    return [base, ("Defender's skill", skill), ("Defender's wounds", -wounds)]


def own_modifiers(skill: int, wounds: int, other: int) -> list[Term]:
    return [("Skill", -skill), ("Wounds", wounds), ("Other modifiers", other)]
