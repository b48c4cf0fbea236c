"""A pilot's career, match by match, as the results stand today."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from league.ledger.posting import EARNINGS
from league.models import Account, Appearance, Cause, LedgerEntry, Occasion, Pilot, Season
from league.ratings import shown_rating
from league.seasons import incarnations
from rulebook.campaign.abilities import BONUS_ON, bonus_to_date


@dataclass
class Step:
    """Where a pilot stood after one match."""

    season: Season
    occasion: Occasion
    place: int
    fame: int
    rating: int | None
    stones: int
    stones_to_date: int = 0


def career(pilot: Pilot) -> list[Step]:
    """Through every season that the pilot was carried over, oldest first."""
    line = incarnations(pilot)
    played: dict[int, list[Appearance]] = defaultdict(list)
    concluded = Appearance.objects.filter(pilot__in=line, occasion__concluded_at__isnull=False)
    for each in concluded.select_related("occasion").order_by("occasion__concluded_at", "occasion"):
        played[each.pilot_id].append(each)
    entries: dict[int | None, list[LedgerEntry]] = defaultdict(list)
    moved = LedgerEntry.objects.filter(pilot__in=line, account__in=[Account.STONES, Account.FAME])
    for entry in moved.exclude(cause=Cause.BONUS).defer("details"):
        entries[entry.pilot_id].append(entry)

    steps = [step for each in line for step in _season(each, played[each.pk], entries[each.pk])]
    total = 0
    for step in steps:
        step.stones_to_date = total = total + step.stones
    return steps


def _season(
    pilot: Pilot, played: Sequence[Appearance], entries: Sequence[LedgerEntry]
) -> Iterator[Step]:
    """A correction counts at the match that it corrects, so the bonus is worked out afresh."""
    earned: Counter[tuple[int | None, str]] = Counter()
    for entry in entries:
        if entry.cause in EARNINGS:
            earned[entry.occasion_id, entry.account] += entry.amount
    granted = [e for e in entries if e.account == Account.FAME and e.cause not in EARNINGS]
    boosted = BONUS_ON.get(pilot.ability) if pilot.ability else None
    base: Counter[str] = Counter()

    def to_date(account: Account) -> int:
        return base[account] + (bonus_to_date(base[account]) if account == boosted else 0)

    for each in played:
        occasion, before = each.occasion, to_date(Account.STONES)
        if each.place is None or occasion.concluded_at is None:
            continue
        for account in (Account.STONES, Account.FAME):
            base[account] += earned[occasion.pk, account]
        other_fame = sum(e.amount for e in granted if e.posted_at <= occasion.concluded_at)
        yield Step(
            pilot.season,
            occasion,
            each.place,
            fame=to_date(Account.FAME) + other_fame,
            rating=shown_rating(each.rating),
            stones=to_date(Account.STONES) - before,
        )
