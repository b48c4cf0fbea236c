"""The arenas and match types that a new league starts with."""

from arenas.models import Arena, MatchType
from league.models import League
from rulebook.campaign.defaults import ARENAS, MATCH_TYPES, PRIZE
from rulebook.duel import STARTER_MAPS

BLURBS = {
    "ishiyama": "Tunnels through a hollow mountain. Short lines of fire and sudden meetings.",
    "the-jungle": "Thick growth and a river. Cover everywhere, and water to cool off in.",
    "the-factory": "Aisles of dead machinery. Long lanes for guns, and corners to hide behind.",
    "boreal-reach": "Ice ridges and deep, cold pools that slow a mech and drink its heat.",
    "steiner-coliseum": "An open floor and a few pylons. Nowhere to hide from the crowd.",
}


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
            is_prize=slug == PRIZE,
        )
        for slug, least, most, stones, experience, fame in MATCH_TYPES
    )
