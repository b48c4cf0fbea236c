"""The match credit that an entry took."""

from django.db.models import Q

from accounts.models import User
from league.ledger.posting import post
from league.models import Account, Cause, LedgerEntry, Occasion, Pilot


def settle_credit(pilot: Pilot, occasion: Occasion, *, counts: bool, actor: User) -> None:
    """Give back what the entry took, whatever the fee has become; or take it again."""
    player = pilot.player
    entries = LedgerEntry.objects.filter(
        Q(player=player) | Q(player__merged_into=player), occasion=occasion, account=Account.CREDITS
    )
    owed = -1 if counts and entries.exists() else 0
    if due := owed - entries.total():
        cause = Cause.ENTRY if counts else Cause.ENTRY_RETURNED
        post(
            player,
            Account.CREDITS,
            due,
            cause,
            actor=actor,
            occasion=occasion,
            callsign=pilot.callsign,
        )
