"""Ordering skills, and recording the results, which rolls them."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from league.access import lock_pilot
from league.ledger.posting import post
from league.models import Account, Appearance, Cause, Pilot, Roll, SkillOrder
from league.postmatch.phase import check_active, open_phase
from league.rolls import Cup, learn_skill
from rulebook.campaign.prices import check_afford, experience_lost, skill_cost
from rulebook.campaign.skill_rolls import check_legendary_limit
from rulebook.errors import Overtaken, RuleBroken
from rulebook.skills import SkillTable


@transaction.atomic
def order_skill(
    *, actor: User, pilot: Pilot, table: SkillTable, after: Appearance | None = None
) -> SkillOrder:
    lock_pilot(pilot, acting=actor)
    check_active(pilot)
    appearance = open_phase(pilot, after)
    if table is SkillTable.LEGENDARY:
        if not appearance.may_order_legendary:
            raise RuleBroken(
                "not_a_prize_winner",
                "Only the winner of a prize match may order a legendary roll, before recording it.",
            )
        held = pilot.skills.filter(table=table).count()
        check_legendary_limit(held + appearance.orders.filter(table=table).count() + 1)
    cost = skill_cost(table)
    check_afford(f"A {table} roll", cost, "experience", pilot.callsign, pilot.experience)
    _post_experience(pilot, appearance, -cost, Cause.SKILL_ORDER, actor, table=table.value)
    return appearance.orders.create(table=table)


@transaction.atomic
def withdraw_order(*, actor: User, pilot: Pilot, order: SkillOrder) -> None:
    lock_pilot(pilot, order, acting=actor)
    appearance = open_phase(pilot, order.appearance)
    cost = skill_cost(SkillTable(order.table))
    _post_experience(pilot, appearance, cost, Cause.ORDER_WITHDRAWN, actor, table=order.table)
    order.delete()


def quote_record(pilot: Pilot) -> int:
    """The experience that recording now would lose."""
    return experience_lost(pilot.experience, pilot.league.rules)


@transaction.atomic
def record_results(
    *,
    actor: User,
    pilot: Pilot,
    dice: Sequence[int] | None = None,
    of: Appearance | None = None,
) -> Appearance:
    """End the post-match phase. Asked again, it gives the same appearance and rolls nothing."""
    member = lock_pilot(pilot, *filter(None, [of]), acting=actor)
    cup = Cup(member, dice)
    latest = of or pilot.appearances.exclude(state=Appearance.State.EXCUSED).last()
    if latest and latest.pilot_id == pilot.pk and latest.state == Appearance.State.RECORDED:
        rolled = [die for roll in skill_rolls(latest) for die in roll.dice]
        if dice and list(dice) != rolled:
            raise Overtaken("recorded", f"{pilot}'s results are recorded, and a roll is final.")
        return latest

    appearance = open_phase(pilot, of)
    with cup:
        for order in appearance.orders.all():
            learn_skill(pilot, SkillTable(order.table), appearance.weight, cup, appearance)
    if lost := quote_record(pilot):
        carry_over = pilot.league.rules.carry_over
        _post_experience(pilot, appearance, -lost, Cause.CARRY_OVER, actor, carry_over=carry_over)
    appearance.state = Appearance.State.RECORDED
    appearance.save(update_fields=["state"])
    return appearance


def skill_rolls(appearance: Appearance) -> list[Roll]:
    return list(appearance.rolls.filter(kind=Roll.Kind.SKILL).select_related("skill"))


def _post_experience(
    pilot: Pilot, appearance: Appearance, amount: int, cause: Cause, actor: User, **facts: Any
) -> None:
    occasion = appearance.occasion
    post(pilot, Account.EXPERIENCE, amount, cause, actor=actor, occasion=occasion, **facts)
