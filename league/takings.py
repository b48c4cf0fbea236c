"""A night's cash report."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from league.log import actor_names
from league.models import Account, Cause, League, LedgerEntry, Method

MONEY = (Method.CASH, Method.CARD, Method.CREDIT)


@dataclass
class Tally:
    """In cents. `comped` is what was waived, and is no part of `net`."""

    taken: int = 0
    refunded: int = 0
    comped: int = 0

    @property
    def net(self) -> int:
        return self.taken - self.refunded

    def add(self, entry: LedgerEntry) -> None:
        self.comped += entry.details.get("waived", 0)
        if entry.cause == Cause.REFUND:
            self.refunded -= entry.amount
        else:
            self.taken += entry.amount


@dataclass
class Till:
    """What one person took, or what everyone did."""

    name: str
    by_method: dict[Method, Tally]
    total: Tally

    @classmethod
    def of(cls, name: str, entries: list[LedgerEntry]) -> "Till":
        till = cls(name, {method: Tally() for method in MONEY}, Tally())
        for entry in entries:
            till.total.add(entry)
            if entry.method in MONEY:
                till.by_method[Method(entry.method)].add(entry)
        return till


@dataclass
class Takings:
    everyone: Till
    by_taker: list[Till]
    entries: list[tuple[LedgerEntry, str]]


def takings(league: League, day: date) -> Takings:
    """An entry with no method moved no money: merging two players makes those."""
    fees = LedgerEntry.objects.filter(
        season__in=league.seasons.all(), account=Account.FEES, night=day
    )
    entries = list(fees.exclude(method="").select_related("player"))
    names = actor_names(league)
    by_taker: dict[int | None, list[LedgerEntry]] = defaultdict(list)
    for entry in entries:
        by_taker[entry.actor_id].append(entry)
    return Takings(
        Till.of("Everyone", entries),
        [Till.of(names[taker], theirs) for taker, theirs in by_taker.items()],
        [(entry, names[entry.actor_id]) for entry in entries],
    )
