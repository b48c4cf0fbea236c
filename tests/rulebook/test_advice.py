from collections import Counter

import pytest

from league.catalogue.starter import starter_designs
from rulebook.advice.builds import alternatives
from rulebook.advice.findings import Finding, Verdict, payback
from rulebook.advice.study import Card, Fighter, Study, Venue
from rulebook.campaign.one_shot import points_lost
from rulebook.duel import STARTER_MAPS, Entrant
from rulebook.forecast import Estimate, Tally
from rulebook.skills import Skill, SkillTable

DESIGNS = starter_designs()
FIGHTERS = [Fighter(Entrant(design)) for design in DESIGNS]


def venue(slug, choices):
    return Venue(slug, STARTER_MAPS[slug].to_data(), 100, choices, {"a": 0, "b": 1, "c": 2}, [9])


def test_choices_meet_the_same_field_wherever_both_are_admitted():
    venues = [venue("ishiyama", [0]), venue("the-jungle", [0, 1])]
    study = Study(FIGHTERS[5:7], FIGHTERS, venues, [Card("Pair", 2), Card("Five", 5)])
    pairs = [[study.contest(choice, "seed", run) for choice in (0, 1)] for run in range(30)]

    assert all(one.entrants[1:] == other.entrants[1:] for one, other in pairs)
    assert {other.arena_map for _, other in pairs} == {STARTER_MAPS["the-jungle"]}
    assert len({one.arena_map for one, _ in pairs}) == 2
    fields = {frozenset(DESIGNS.index(e.blueprint) for e in one.entrants[1:]) for one, _ in pairs}
    assert fields == {frozenset(field) for field in ([0], [1], [2], [0, 1, 2, 9])}


def test_a_table_is_tried_over_every_skill_that_its_die_can_still_give():
    held = Entrant(DESIGNS[0], skills=(Skill.REPAIR, Skill.DEFENSE))
    choice = Fighter(held, [SkillTable.BASIC])
    study = Study([choice], FIGHTERS, [venue("ishiyama", [0])], [Card("Pair", 2)])
    gained = Counter(study.contest(0, "seed", run).entrants[0].skills[2] for run in range(200))

    assert Skill.REPAIR not in gained
    assert Skill.DEFENSE in gained
    assert len(gained) == 5
    assert min(gained.values()) > 20


def finding(place, stones, options=1):
    """Of 100 runs, whose differences are these, give or take 5."""
    study = Study(FIGHTERS[: options + 1], [], [], [])
    spread = {"place": place, "stones": stones}
    sums = {name: [100, 0, 0] for name in ("win", "win_change", "place", "stones")}
    sums |= {f"{n}_change": Tally.of([by - 5, by + 5] * 50).to_data() for n, by in spread.items()}
    return Finding.of(study, 1, [sums])


@pytest.mark.parametrize(
    ("place", "stones", "options", "verdict", "reason"),
    [
        (-2, 2, 1, Verdict.BETTER, "place higher and keep more stones"),
        (2, 0, 1, Verdict.WORSE, "place lower."),
        (-2, -2, 1, Verdict.MIXED, "place higher, but keep fewer stones"),
        (0, 0, 1, Verdict.TOO_CLOSE, "luck"),
        (0, 1.1, 1, Verdict.TOO_CLOSE, "luck"),  # Clear, if stones were the only figure.
        (0, 1.3, 1, Verdict.BETTER, "keep more"),
        (0, 1.3, 4, Verdict.TOO_CLOSE, "luck"),
    ],
)
def test_a_verdict_needs_a_whole_interval_on_one_side(place, stones, options, verdict, reason):
    found = finding(place, stones, options)
    assert found.verdict is verdict
    assert reason in found.reason


@pytest.mark.parametrize(
    ("price", "gain", "words"),
    [
        (100, (10, 5, 30), "in about 10 matches (4 to 20)"),
        (100, (10, -1, 21), "may never pay for itself; at best, in 5 matches"),
        (3, (-7, -16, 2), "unlikely to pay"),
        (100, (-5, -10, 0.5), "does not pay"),
        (-10, (-5, -10, 0), "nothing to earn back"),
    ],
)
def test_payback_is_as_unsure_as_the_gain(price, gain, words):
    assert words in payback(price, Estimate(*gain))


@pytest.mark.parametrize("design", DESIGNS[::3], ids=lambda design: design.name)
def test_alternative_builds_are_legal_distinct_and_waste_less_than_a_roll(design):
    plans = alternatives(design, {SkillTable.GUNNERY: 0}, DESIGNS)
    assert plans
    assert all(plans.count(plan) == 1 for plan in plans)
    assert (design, Counter()) not in plans
    assert all(points_lost(each.name, each.points, rolls) < 10 for each, rolls in plans)
