"""Who is ahead, by pilot and by stable."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import mean
from typing import Any, Generic, TypeVar

from django.db.models import Count, Q, Sum

from league.models import Pilot, Season, Stable
from league.ratings import shown_rating

T = TypeVar("T")
S = TypeVar("S", bound="Standing[Any]")

# Each breaks the ties of the one before. Those level on all of them share a rank.
METRICS = ("fame", "wins", "kills")


@dataclass
class Standing(Generic[T]):
    of: T
    fame: int = 0
    wins: int = 0
    kills: int = 0
    matches: int = 0
    outlasted: int = 0
    pilots: int = 1
    rank: int = 0
    rating: int | None = None


def ranked(rows: Iterable[S], metrics: Sequence[str] = METRICS) -> list[S]:
    """Best first. A true tie ranks 1, 1, 3, and keeps the order in which the rows came."""
    merit = attrgetter(*metrics)
    table = sorted(rows, key=merit, reverse=True)
    for index, row in enumerate(table):
        tied = index > 0 and merit(row) == merit(table[index - 1])
        row.rank = table[index - 1].rank if tied else index + 1
    return table


def pilot_standings(season: Season) -> list[Standing[Pilot]]:
    """Everyone who paid to sign in. The dead and the retired keep their place."""
    pilots = (
        season.pilots.filter(paid_up=True)
        .select_related("stable")
        .annotate(
            wins=Count("appearances", filter=Q(appearances__place=1)),
            kills=Sum("appearances__kills", filter=Q(appearances__place__isnull=False), default=0),
            matches=Count("appearances__place"),
        )
        .order_by("callsign_key")
    )
    return ranked(
        Standing(p, p.fame, p.wins, p.kills, p.matches, rating=shown_rating(p.rating))
        for p in pilots
    )


def stable_standings(pilots: Iterable[Standing[Pilot]]) -> list[Standing[Stable]]:
    """A stable's figures are the sums of its present pilots', and its rating their mean."""
    members: dict[Stable, list[Standing[Pilot]]] = defaultdict(list)
    for row in pilots:
        if row.of.stable:
            members[row.of.stable].append(row)
    return ranked(
        Standing(
            stable,
            fame=sum(row.fame for row in rows),
            wins=sum(row.wins for row in rows),
            kills=sum(row.kills for row in rows),
            matches=sum(row.matches for row in rows),
            pilots=len(rows),
            rating=_mean_rating(rows),
        )
        for stable, rows in sorted(members.items(), key=lambda item: item[0].name_key)
    )


def _mean_rating(rows: Iterable[Standing[Pilot]]) -> int | None:
    ratings = [row.rating for row in rows if row.rating is not None]
    return round(mean(ratings)) if ratings else None
