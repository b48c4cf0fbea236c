"""A callsign is unique within its season or its one-shot event."""

from django.db.models import QuerySet

from league.models import Build, Pilot
from league.names import LONGEST_CALLSIGN, name_key, tidy_name
from rulebook.errors import RuleBroken


def free_callsign(
    typed: str, among: QuerySet[Pilot] | QuerySet[Build], where: str = "this season"
) -> str:
    """The callsign, tidied, if none of the others has it."""
    callsign = tidy_name(typed, "A callsign", LONGEST_CALLSIGN)
    if taken := among.filter(callsign_key=name_key(callsign)).first():
        raise RuleBroken("callsign_taken", f"There is already a pilot called {taken} {where}.")
    return callsign
