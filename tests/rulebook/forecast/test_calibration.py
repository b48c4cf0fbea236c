"""Odds from one set of seeds foretell the results of recorded duels on another."""

from collections import Counter
from dataclasses import replace
from math import sqrt
from statistics import fmean

import pytest

from rulebook.duel import STARTER_MAPS, DuelRules, Entrant, play_duel
from rulebook.forecast import Contest, read_odds, tally_runs
from tests.rulebook.duel.table import design

RUNS = 100
SURE = 3.5  # standard errors: honest odds fail one comparison in two thousand


def quick(attack=9, clicks=5):
    return Entrant(design(attack=attack, clicks=clicks, speed=12))


FIELDS = [
    [quick(), quick()],
    [quick(attack=11), quick(attack=8)],
    [quick(attack=6, clicks=3), quick(attack=12, clicks=9)],
    [quick(attack=7), quick(attack=12, clicks=9), quick(attack=7)],
]


@pytest.fixture(scope="module")
def trials():
    """For each field, its odds and then each seat's places in other duels."""
    found = []
    for field in FIELDS:
        terms = field, STARTER_MAPS["steiner-coliseum"], DuelRules(turn_limit=6)
        records = [play_duel(*terms, f"result {n}") for n in range(RUNS)]
        rows = [row for record in records for row in record["placings"]]
        places = [[r["place"] for r in rows if r["seat"] == n + 1] for n in range(len(field))]
        found.append((read_odds(tally_runs(Contest(*terms), "odds", range(RUNS))), places))
    return found


def surprises(trials):
    """Results outside the prediction interval, which allows for the luck of both samples."""
    found = Counter()
    for book, results in trials:
        for odds, places in zip(book, results, strict=True):
            won = places.count(1) / RUNS
            pooled = (won + odds.win.value) / 2
            found["win"] += abs(won - odds.win.value) > SURE * sqrt(
                2 * pooled * (1 - pooled) / RUNS
            )
            error = max(odds.place.margin / 2, 2 / RUNS)
            found["place"] += abs(fmean(places) - odds.place.value) > SURE * sqrt(2) * error
    return +found


def brier(trials):
    return fmean(
        (odds.win.value - (place == 1)) ** 2
        for book, results in trials
        for odds, places in zip(book, results, strict=True)
        for place in places
    )


def with_chances(trials, chance):
    return [
        ([replace(o, win=replace(o.win, value=chance(o, book))) for o in book], results)
        for book, results in trials
    ]


def test_results_fall_inside_the_odds_prediction_intervals(trials):
    assert not surprises(trials)


def test_the_odds_score_far_better_than_calling_every_field_even(trials):
    even = with_chances(trials, lambda odds, book: 1 / len(book))
    assert brier(trials) < 0.75 * brier(even)
    assert surprises(even)


def test_overconfident_odds_and_odds_for_the_wrong_seats_would_be_caught(trials):
    certain = with_chances(trials, lambda odds, book: round(odds.win.value))
    assert surprises(certain)["win"]
    assert brier(certain) > brier(trials)
    shifted = [(book[1:] + book[:1], results) for book, results in trials]
    assert set(surprises(shifted)) == {"win", "place"}
