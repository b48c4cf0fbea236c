"""How long work takes on this site, going by what its simulators have done."""

from django.conf import settings

from league.models import Simulation
from league.simulations.kinds import Kind

RECENT = 10


def seconds_for(kind: Kind, cost: int, batches: int) -> float | None:
    """With the simulators to itself. Its own kind is the best guide, and at first there is none."""
    timed = Simulation.objects.filter(state=Simulation.State.DONE, seconds__gt=0).order_by("-pk")
    for guide in (timed.filter(kind=kind.name), timed):
        if recent := guide.values_list("seconds", "cost")[:RECENT]:
            pace = sum(seconds for seconds, _ in recent) / sum(work for _, work in recent)
            sharing: int = max(1, min(settings.SIMULATORS, batches))
            return pace * cost / sharing
    return None
