"""Other ways of spending a one-shot's points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from rulebook.campaign.one_shot import BUDGET
from rulebook.campaign.prices import LEGENDARY_COST, SKILL_COST
from rulebook.campaign.skill_rolls import MOST_LEGENDARY
from rulebook.dials import Blueprint
from rulebook.skills import CLASS_TABLES, SkillTable

MOST_ALTERNATIVES = 5
STEP = 60  # points moved between mech and rolls, enough for a difference to show


class Plan(NamedTuple):
    design: Blueprint
    rolls: Counter[SkillTable]


def spend(
    design: Blueprint, tables: Sequence[SkillTable] = CLASS_TABLES, legendary: int = 0
) -> Plan:
    """Up to that many legendary rolls, and then the tables in turn until the points run out."""
    left = BUDGET - design.points
    legendary = min(legendary, left // LEGENDARY_COST)
    rolls = Counter(islice(cycle(tables), (left - legendary * LEGENDARY_COST) // SKILL_COST))
    return Plan(design, rolls + Counter({SkillTable.LEGENDARY: legendary}))


def alternatives(
    design: Blueprint, rolls: Mapping[SkillTable, int], on_sale: Sequence[Blueprint]
) -> list[Plan]:
    """The same mech with other rolls, and a dearer and a cheaper mech with the same sort."""
    legendary = rolls.get(SkillTable.LEGENDARY, 0)
    tables = [table for table in CLASS_TABLES if rolls.get(table)] or CLASS_TABLES
    dearer = [each for each in on_sale if design.points < each.points < BUDGET]
    cheaper = [each for each in on_sale if each.points < design.points]
    plans = [
        spend(design, legendary=MOST_LEGENDARY),
        spend(design, [SkillTable.GUNNERY]),
        *(spend(each, tables, legendary) for each in nearest(dearer, design.points + STEP, 1)),
        *(spend(each, tables, legendary) for each in nearest(cheaper, design.points - STEP, 1)),
        spend(design),
        spend(design, [SkillTable.PILOTING]),
        spend(design, [SkillTable.BASIC]),
    ]
    distinct = [Plan(design, Counter(rolls))]
    for plan in plans:
        if plan not in distinct:
            distinct.append(plan)
    return distinct[1 : 1 + MOST_ALTERNATIVES]


def nearest(designs: Sequence[Blueprint], points: int, most: int) -> list[Blueprint]:
    return sorted(designs, key=lambda design: abs(design.points - points))[:most]
