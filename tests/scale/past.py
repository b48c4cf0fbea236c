from benchmarks.scale.past import Past
from league.shortlists import MOST_OFFERED


def add_a_past(store):
    """More pilots than a page or a form lists."""
    Past(store.league, store.judge).write(pilots=MOST_OFFERED + 20, matches=120)
