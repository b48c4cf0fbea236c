"""The arenas and match types that a new league starts with."""

from arenas.models import Arena, MatchType
from league.models import League
from rulebook.duel import STARTER_MAPS

# slug, name, classes, least fame, share of the purse's stones
ARENAS = (
    ("ishiyama", "Ishiyama", ["light"], 0, 100),
    ("the-jungle", "The Jungle", ["light", "medium"], 0, 150),
    ("the-factory", "The Factory", ["medium", "heavy"], 15, 250),
    ("boreal-reach", "Boreal Reach", ["heavy", "assault"], 30, 350),
    ("steiner-coliseum", "Steiner Coliseum", ["heavy", "assault"], 50, 400),
)
BLURBS = {
    "ishiyama": "Tunnels through a hollow mountain. Short lines of fire and sudden meetings.",
    "the-jungle": "Thick growth and a river. Cover everywhere, and water to cool off in.",
    "the-factory": "Aisles of dead machinery. Long lanes for guns, and corners to hide behind.",
    "boreal-reach": "Ice ridges and deep, cold pools that slow a mech and drink its heat.",
    "steiner-coliseum": "An open floor and a few pylons. Nowhere to hide from the crowd.",
}

# slug, least field, most field, then stones, experience and fame by place
MATCH_TYPES = (
    (
        "standard",
        3,
        8,
        [60, 45, 40, 35, 30, 30, 25, 25],
        [12, 10, 8, 7, 6, 5, 4, 3],
        [10, 6, 4, 3, 2, 1, 1, 0],
    ),
    (
        "prize",
        4,
        8,
        [150, 90, 70, 55, 45, 40, 35, 30],
        [30, 15, 12, 10, 8, 6, 5, 4],
        [30, 18, 12, 8, 5, 3, 2, 1],
    ),
    ("grudge", 2, 2, [40, 20], [8, 4], [6, 0]),
)


def open_default_arenas(league: League) -> None:
    Arena.objects.bulk_create(
        Arena(
            league=league,
            slug=slug,
            name=name,
            blurb=BLURBS[slug],
            classes=classes,
            least_fame=least_fame,
            purse_percent=percent,
            map=STARTER_MAPS[slug].to_data(),
        )
        for slug, name, classes, least_fame, percent in ARENAS
    )
    MatchType.objects.bulk_create(
        MatchType(
            league=league,
            slug=slug,
            name=slug.capitalize(),
            least_field=least,
            most_field=most,
            stones=stones,
            experience=experience,
            fame=fame,
            is_prize=slug == "prize",
        )
        for slug, least, most, stones, experience, fame in MATCH_TYPES
    )
