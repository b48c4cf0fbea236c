"""What anyone may see of a finished duel."""

from typing import Any

from matches.duels import record_of
from matches.models import Match


def public_record(match: Match) -> dict[str, Any]:
    """An erased player's seat loses its callsign, which no die hangs on, so it still verifies."""
    record = record_of(match)
    for number in match.seats.filter(player__erased=True).values_list("number", flat=True):
        record["entrants"][number - 1]["callsign"] = ""
    return record
