"""A mech's damage from one occasion, and what follows when that is corrected."""

from collections import Counter

from accounts.models import User
from league.ledger.posting import post, post_condition
from league.models import Account, Cause, LedgerEntry, Mech, Occasion
from rulebook.campaign.corrections import Harm, Repair, reckon_damage
from rulebook.rulesets import Data


def settle_damage(
    mech: Mech,
    occasion: Occasion,
    entered: Data,
    left: Data,
    *,
    actor: User | None,
    corrected: bool,
) -> None:
    """Make the ledger say that the mech came to the occasion as `entered` and went as `left`."""
    ruleset = mech.pilot.league.ruleset
    clicks = ruleset.clicks_to_repair(left)
    harm = Harm(
        clicks - ruleset.clicks_to_repair(entered), clicks if ruleset.is_wreck(left) else None
    )
    posted = list(mech.entries.filter(occasion=occasion, cause=Cause.MATCH_DAMAGE))
    so_far = _net_harm(posted)
    if harm == so_far:
        return
    untouched = not posted and mech.condition == entered
    post(
        mech,
        Account.DAMAGE,
        harm.clicks - so_far.clicks,
        Cause.MATCH_DAMAGE,
        actor=actor,
        occasion=occasion,
        name=str(mech),
        wreck_at=harm.wreck_at,
        corrected=corrected,
    )
    condition = left if untouched else _reckon(mech, occasion, actor)
    post_condition(mech, condition, Cause.KNOCK_ON, actor=actor, occasion=occasion)


def _net_harm(entries: list[LedgerEntry]) -> Harm:
    wreck_at = entries[-1].details["wreck_at"] if entries else None
    return Harm(sum(entry.amount for entry in entries), wreck_at)


def _reckon(mech: Mech, occasion: Occasion, actor: User | None) -> Data:
    """Refund repairs of damage that never happened, and return the condition that is left."""
    ruleset, entries = mech.pilot.league.ruleset, list(mech.entries.all())
    state = reckon_damage(_history(entries), ruleset.most_clicks(mech.design.figures))
    for repair in entries:
        if clicks := state.needless.get(repair.pk):
            for holder, account, amount in (
                (mech.pilot, Account.STONES, clicks * repair.details["rate"]),
                (mech, Account.DAMAGE, clicks),
            ):
                post(
                    holder,
                    account,
                    amount,
                    Cause.REPAIR_REFUND,
                    actor=actor,
                    occasion=occasion,
                    mech=mech,
                    name=str(mech),
                    clicks=clicks,
                    repair=repair.pk,
                )
    return ruleset.at_damage(mech.condition, state.damage, wrecked=state.wrecked)


def _history(entries: list[LedgerEntry]) -> list[Harm | Repair]:
    """Each match stands, as now corrected, where its damage was first posted."""
    refunded: Counter[int] = Counter()
    by_occasion: dict[int | None, list[LedgerEntry]] = {}
    for entry in entries:
        if (entry.cause, entry.account) == (Cause.REPAIR_REFUND, Account.DAMAGE):
            refunded[entry.details["repair"]] += entry.amount
        elif entry.cause == Cause.MATCH_DAMAGE:
            by_occasion.setdefault(entry.occasion_id, []).append(entry)

    history: list[Harm | Repair] = []
    derived = (Cause.REPAIR, Cause.REPAIR_REFUND, Cause.KNOCK_ON)
    for entry in entries:
        if entry.cause == Cause.MATCH_DAMAGE:
            if entry is by_occasion[entry.occasion_id][0]:
                history.append(_net_harm(by_occasion[entry.occasion_id]))
        elif (entry.cause, entry.account) == (Cause.REPAIR, Account.STONES):
            history.append(Repair(entry.pk, entry.details["clicks"] - refunded[entry.pk]))
        elif entry.account == Account.DAMAGE and entry.cause not in derived:
            history.append(Harm(entry.amount))
    return history
