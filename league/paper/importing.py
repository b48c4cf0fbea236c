"""Bringing a paper league's pilots in as they stand. No fee, purse or bonus is paid again."""

from django.db import transaction

from accounts.models import User
from league.access import lock_as_staff, look_as_staff, require_open
from league.capacity import check_rows
from league.ledger.posting import post, post_condition
from league.log import Deed
from league.models import Account, Cause, League, Pilot, PilotSkill, Player, Season, Stable
from league.names import name_key
from league.paper.planning import Plan, Step, plan_import
from league.paper.reading import PaperLeague, Person, Status, same_name
from league.paper.skills import table_of
from league.previews import check_as_previewed
from rulebook.errors import Overtaken

PILOTS_IMPORTED = Deed(
    "pilots_imported", "imported a file of pilots: {added} added, {skipped} left as they were"
)


def import_pilots(
    *, actor: User, league: League, paper: PaperLeague, preview: bool = False, fingerprint: str = ""
) -> Plan:
    """A callsign that is here already is left alone, so that importing twice adds nothing.

    With a preview's `fingerprint`, the import is refused unless it would still do just that.
    """
    if preview:
        look_as_staff(actor, league, to="import pilots")
        return plan_import(league, paper)
    with transaction.atomic():
        lock_as_staff(actor, league, to="import pilots")
        plan = plan_import(league, paper)
        require_open(plan.season)
        _check_designs(league, plan)
        if fingerprint:
            check_as_previewed(fingerprint, plan.fingerprint)
        _add_pilots(plan, actor)
        check_rows(league.players.filter(user=None), "walk-ins")
        check_rows(plan.season.pilots.all(), "pilots in a season")
        PILOTS_IMPORTED.log(league, actor, added=len(plan.added), skipped=plan.skipped)
    return plan


def _check_designs(league: League, plan: Plan) -> None:
    """The file was read against the catalogue before the lock was taken."""
    read = {mech.design.pk: mech.design for step in plan.added for mech in step.paper.mechs}
    now = league.designs.in_bulk(read)
    for pk, design in read.items():
        if pk not in now or (now[pk].points, now[pk].figures) != (design.points, design.figures):
            raise Overtaken("design_changed", f"The {design} was edited a moment ago. Try again.")


def _add_pilots(plan: Plan, actor: User) -> None:
    league = plan.season.league
    players: dict[Person, Player] = {}
    stables: dict[str, Stable] = {}
    for step in plan.added:
        row = step.paper
        player = step.player or players.get(row.person) or league.players.create(name=row.player)
        step.player = players[row.person] = player
        if row.stable and step.stable is None:
            key = same_name(row.stable)
            step.stable = stables[key] = stables.get(key) or league.stables.create(
                name=row.stable, name_key=name_key(row.stable), founder=player
            )
        step.pilot = _add_pilot(plan.season, player, step, actor)


def _add_pilot(season: Season, player: Player, step: Step, actor: User) -> Pilot:
    row = step.paper
    pilot = season.pilots.create(
        player=player,
        callsign=row.callsign,
        callsign_key=name_key(row.callsign),
        stable=step.stable,
        ability_name=row.ability or "",
        paid_up=True,
        alive=row.status is not Status.DEAD,
        retired=row.status is Status.RETIRED,
    )
    # Posted even when it is 0: this entry is how a later import knows the pilot, renamed or not.
    post(pilot, Account.STONES, row.stones, Cause.FROM_PAPER, actor=actor, callsign=row.callsign)
    for account, amount in ((Account.EXPERIENCE, row.experience), (Account.FAME, row.fame)):
        if amount:
            post(pilot, account, amount, Cause.FROM_PAPER, actor=actor)
    if step.credits:
        post(player, Account.CREDITS, step.credits, Cause.FROM_PAPER, actor=actor)
    fresh = season.league.ruleset.fresh()
    for brought in row.mechs:
        mech = pilot.mechs.create(design=brought.design, points=brought.points, condition=fresh)
        if brought.damage:
            post_condition(mech, brought.condition, Cause.FROM_PAPER, actor=actor)
    PilotSkill.objects.bulk_create(
        PilotSkill(
            pilot=pilot, name=held.skill, table=str(table_of(held)), weight_class=held.weight or ""
        )
        for held in row.skills
    )
    return pilot
