"""Who acts first."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

from rulebook.roleplay.character import Attribute, Character
from rulebook.roleplay.nerve import Nerve


class Quickness(NamedTuple):
    reflexes: int
    nerve: Nerve

    @classmethod
    def of(cls, character: Character) -> "Quickness":
        return cls(character.score(Attribute.RFL), Nerve.of(character))


def ranked(reflexes: dict[int, int], roll: Callable[[int], int]) -> list[int]:
    """The keys of `reflexes`, first to act first. Those level in roll and RFL roll again."""
    marks = {who: (roll(who), score) for who, score in reflexes.items()}
    order: list[int] = []
    for _, level in groupby(sorted(marks, key=marks.__getitem__, reverse=True), marks.get):
        tied = {who: reflexes[who] for who in level}
        order += ranked(tied, roll) if len(tied) > 1 else tied
    return order


def chance_to_be_first(own: Quickness, others: Sequence[Quickness]) -> Fraction:
    """The work doubles with each of the `others` who has the same RFL."""
    return _first(own, tuple(sorted(others)))


@cache
def _first(own: Quickness, others: tuple[Quickness, ...]) -> Fraction:
    if not others:
        return Fraction(1)
    still_level: dict[tuple[Quickness, ...], Fraction] = {}
    for roll, odds in _totals(own.nerve).items():
        ways: dict[tuple[Quickness, ...], Fraction] = {(): odds}
        for other in others:
            totals = _totals(other.nerve)
            mark = (roll, own.reflexes)
            behind = sum(p for total, p in totals.items() if (total, other.reflexes) < mark)
            before, ways = ways, {tied: p * behind for tied, p in ways.items()}
            for tied, p in before.items() if other.reflexes == own.reflexes else ():
                ways[*tied, other] = ways.get((*tied, other), Fraction()) + p * totals[roll]
        for tied, p in ways.items():
            still_level[tied] = still_level.get(tied, Fraction()) + p
    all_again = still_level.pop(others, Fraction())
    return sum(p * _first(own, tied) for tied, p in still_level.items()) / (1 - all_again)


@cache
def _totals(nerve: Nerve) -> dict[int, Fraction]:
    ways = Counter(map(nerve.kept, product(range(1, 7), repeat=nerve.sixes)))
    return {total: Fraction(times, ways.total()) for total, times in ways.items()}
