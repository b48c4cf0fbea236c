"""Paying out. Table and auto matches both come through `settle`.

It works out what the latest result owes, and posts the difference from what the ledger already
holds for the match. So it can run after every elimination and never pay twice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from accounts.models import User
from league.ledger.posting import post, post_bonus, post_condition
from league.models import Account, Appearance, Cause, LedgerEntry, Roll
from league.rolls import Cup
from matches.brought import Brought
from matches.models import Match
from rulebook.campaign.house_rules import HouseRules
from rulebook.campaign.payout import Outcome, Stake, Winnings, places, victims, winnings


def settle(match: Match, outcomes: Sequence[Outcome], *, actor: User | None, cup: Cup) -> None:
    """Store a new revision of the result and pay it. The caller holds the league's lock."""
    match.results.create(
        number=match.results.count() + 1,
        outcomes=[outcome.to_data() for outcome in outcomes],
        entered_by=actor,
    )
    seats = {seat.number: seat for seat in match.seats.all()}
    brought = {number: Brought.from_data(seat.brought) for number, seat in seats.items()}
    stakes = {number: Stake(each.blueprint.points, each.loaner) for number, each in brought.items()}
    placed = places(outcomes, len(seats))
    owed = winnings(outcomes, stakes, match.purse) if match.purse else {}

    for outcome in outcomes:
        seat = seats[outcome.seat]
        seat.occupied, seat.place = False, placed[seat.number]
        seat.kills = len(victims(outcomes, seat.number))
        seat.save(update_fields=["occupied", "place", "kills"])
        if appearance := seat.appearance:
            appearance.place, appearance.kills = seat.place, seat.kills
            _Payout(match, appearance, brought, actor).settle(outcome, owed[seat.number], cup)

    if len(outcomes) == len(seats):
        match.status, match.ended_at = Match.Status.FINISHED, timezone.now()
    match.save_change()


@dataclass
class _Payout:
    """One campaign pilot's part of a settlement."""

    match: Match
    appearance: Appearance
    brought: Mapping[int, Brought]
    actor: User | None

    def settle(self, outcome: Outcome, owed: Winnings, cup: Cup) -> None:
        appearance = self.appearance
        self._pay(owed, self.brought[outcome.seat].loaner)
        if appearance.state == Appearance.State.SEATED:
            self._damage(outcome)
            self._risk_death(outcome, cup)
            appearance.state = Appearance.State.OUT
        appearance.may_order_legendary = owed.may_order_legendary
        appearance.save()

    def _pay(self, owed: Winnings, loaner: bool) -> None:
        paid = list(
            LedgerEntry.objects.filter(occasion=self.match.occasion, pilot=self.appearance.pilot)
        )
        for account in (Account.STONES, Account.EXPERIENCE, Account.FAME):
            so_far = sum(e.amount for e in paid if (e.account, e.cause) == (account, Cause.PURSE))
            due = getattr(owed, account) - so_far
            self._post(account, due, Cause.PURSE, place=self.appearance.place, loaner=loaner)
        for seat, victim in self.brought.items():
            so_far = sum(
                e.amount for e in paid if e.cause == Cause.BOUNTY and e.details["seat"] == seat
            )
            due = owed.bounties.get(seat, 0) - so_far
            facts = {"seat": seat, "victim": victim.callsign, "points": victim.blueprint.points}
            self._post(Account.STONES, due, Cause.BOUNTY, **facts)
        post_bonus(self.appearance.pilot, actor=self.actor, occasion=self.match.occasion)

    def _post(self, account: Account, amount: int, cause: Cause, **facts: Any) -> None:
        if amount:
            pilot, occasion = self.appearance.pilot, self.match.occasion
            post(pilot, account, amount, cause, actor=self.actor, occasion=occasion, **facts)

    def _damage(self, outcome: Outcome) -> None:
        mech, brought = self.appearance.mech, self.brought[outcome.seat]
        if mech is None:
            return  # The loaner goes back repaired.
        condition = self.match.league.ruleset.after_match(
            str(mech),
            brought.blueprint.figures.to_data(),
            brought.condition,
            outcome.how,
            outcome.damage,
        )
        post_condition(
            mech, condition, Cause.MATCH_DAMAGE, actor=self.actor, occasion=self.match.occasion
        )

    def _risk_death(self, outcome: Outcome, cup: Cup) -> None:
        ruleset, pilot = self.match.league.ruleset, self.appearance.pilot
        rules = HouseRules.from_settings(self.match.terms["settings"])
        if not ruleset.risks_death(outcome.how, rules):
            return
        with cup:
            roll = cup.roll(
                pilot, Roll.Kind.DEATH, lambda dice: [dice.roll(), dice.roll()], self.appearance
            )
        if ruleset.pilot_dies(sum(roll.dice), rules):
            pilot.alive = False
            pilot.save(update_fields=["alive"])
