"""What importing a file of pilots would do, row by row."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import Q

from league.files.cells import BadCell, listed, quoted
from league.files.problems import Problems
from league.models import Account, Cause, League, LedgerEntry, Pilot, Player, Season, Stable
from league.paper.people import People
from league.paper.reading import BALANCES, PaperLeague, PaperPilot, Person, same_name
from league.previews import fingerprint_of
from rulebook.words import count


class Outcome(StrEnum):
    ADDED = "added"
    ALREADY_HERE = "already_here"
    REPEATED = "repeated"


@dataclass
class Step:
    """One row. Until the import is done, a new player, stable or pilot is None."""

    paper: PaperPilot
    outcome: Outcome = Outcome.ADDED
    pilot: Pilot | None = None
    player: Player | None = None
    stable: Stable | None = None
    new_player: bool = False
    lookalikes: list[Player] = field(default_factory=list)
    credits: int = 0
    remark: str = ""


@dataclass
class Plan:
    season: Season
    steps: list[Step]
    notes: list[str]
    fingerprint: str = field(init=False)

    def __post_init__(self) -> None:
        effects = [
            [step.paper.facts, step.credits, [it and it.pk for it in (step.player, step.stable)]]
            for step in self.added
        ]
        self.fingerprint = fingerprint_of([self.season.pk, effects])

    @property
    def added(self) -> list[Step]:
        return [step for step in self.steps if step.outcome is Outcome.ADDED]

    @property
    def skipped(self) -> int:
        return len(self.steps) - len(self.added)

    @property
    def new_players(self) -> int:
        return len({step.paper.person for step in self.added if step.new_player})


def plan_import(league: League, paper: PaperLeague) -> Plan:
    """Raises `BadRows`, with every fault of the file."""
    season = league.current_season()
    problems = Problems(paper.problems)
    steps = [Step(row) for row in paper.pilots]
    _skip_repeats(steps, problems)
    _skip_known_pilots(season, steps, problems)
    added = [step for step in steps if step.outcome is Outcome.ADDED]
    # A row that is left alone may name a design that has since changed, which is no fault.
    problems = Problems([*problems, *(p for step in added for p in step.paper.problems)])
    _find_players(league, steps, problems)
    _count_credits(league, steps, problems)
    problems.refuse()
    stables = {same_name(stable.name): stable for stable in league.stables.all()}
    for step in added:
        step.stable = stables.get(same_name(step.paper.stable))
    return Plan(season, steps, paper.notes + _notes(league, added))


def _skip_repeats(steps: list[Step], problems: Problems) -> None:
    firsts: dict[str, PaperPilot] = {}
    for step in steps:
        row = step.paper
        first = firsts.setdefault(same_name(row.callsign), row)
        if first is row or not row.callsign:
            continue
        if first.facts == row.facts and not row.problems:
            step.outcome, step.remark = Outcome.REPEATED, f"The same as row {first.row}."
        else:
            problems.add(
                "repeated_callsign",
                f"Row {first.row} also has {quoted(first.callsign)}. Give each pilot one row, "
                "and a callsign of their own.",
                row=row.row,
                column="callsign",
            )


def _skip_known_pilots(season: Season, steps: list[Step], problems: Problems) -> None:
    """This season's pilots, and those who came from paper before and were not carried over."""
    entries = LedgerEntry.objects.filter(
        season__league=season.league, account=Account.STONES, cause=Cause.FROM_PAPER
    )
    imported_as = {entry.pilot_id: same_name(entry.details["callsign"]) for entry in entries}
    pilots = (
        Pilot.objects.filter(Q(season=season) | Q(pk__in=entries.values("pilot")))
        .select_related("player", "season")
        .order_by("season__number")
    )
    known = {same_name(pilot.callsign): pilot for pilot in pilots}
    renamed = {
        (was, same_name(pilot.player.name)): pilot
        for pilot in pilots
        if (was := imported_as.get(pilot.pk)) and was != same_name(pilot.callsign)
    }
    for step in steps:
        row = step.paper
        callsign = same_name(row.callsign)
        pilot = renamed.get((callsign, row.person.key)) or known.get(callsign)
        if pilot is None or step.outcome is not Outcome.ADDED:
            continue
        same_player = same_name(pilot.player.name) == row.person.key
        if pilot.season != season:
            if not (same_player or pilot.player.erased):
                continue
            step.remark = f"Was imported in {pilot.season}."
        elif same_player or pilot.pk in imported_as or pilot.player.erased:
            step.remark = _left_alone(pilot, row, same_player=same_player)
        else:
            problems.add(
                "callsign_taken",
                f"{pilot.player} already has a pilot called {pilot} this season. Change the "
                "callsign, or the player's name if they are one person.",
                row=row.row,
                column="callsign",
            )
            continue
        step.outcome, step.pilot, step.player = Outcome.ALREADY_HERE, pilot, pilot.player


def _left_alone(pilot: Pilot, row: PaperPilot, *, same_player: bool) -> str:
    differing = [
        f"{getattr(pilot, name):,} {name}"
        for name in BALANCES
        if name not in row.blank_balances and getattr(pilot, name) != getattr(row, name)
    ]
    remarks = {
        f"Is now called {pilot}.": same_name(pilot.callsign) != same_name(row.callsign),
        "Has retired.": pilot.retired,
        "Has been killed.": not pilot.alive,
        "Its player has another name here. Another pilot needs a new callsign.": not same_player,
        f"Keeps the league's figures: {listed(differing)}.": differing,
    }
    return " ".join(remark for remark, applies in remarks.items() if applies)


def _find_players(league: League, steps: list[Step], problems: Problems) -> None:
    people = People(league)
    here: dict[Person, set[Player]] = defaultdict(set)
    for step in steps:
        if step.player and not step.player.erased:
            here[step.paper.person].add(step.player)
    for step in steps:
        row = step.paper
        if step.outcome is not Outcome.ADDED or not row.player:
            continue
        try:
            found = people.find(row, here[row.person])
        except BadCell as bad:
            problems.add("ambiguous_player", str(bad), row=row.row, column="player")
            continue
        step.player, step.new_player = found, found is None
        if step.new_player and not row.tag:
            step.lookalikes = people.lookalikes(row.player)


def _count_credits(league: League, steps: list[Step], problems: Problems) -> None:
    """Prepaid matches are the player's, so they count once however many rows give them."""
    entries = LedgerEntry.objects.filter(
        season__league=league, account=Account.CREDITS, cause=Cause.FROM_PAPER
    )
    counted = {pk for pair in entries.values_list("player", "player__merged_into") for pk in pair}
    counted |= {step.pilot.player_id for step in steps if step.pilot and step.paper.prepaid}
    firsts: dict[Player | Person, PaperPilot] = {}
    for step in steps:
        row = step.paper
        if step.outcome is not Outcome.ADDED or not row.prepaid:
            continue
        first = firsts.setdefault(step.player or row.person, row)
        if first.prepaid != row.prepaid:
            problems.add(
                "prepaid_differs",
                f"Row {first.row} gives this player {first.prepaid}, and this row {row.prepaid}. "
                "Prepaid matches are the player's: put the total on one row.",
                row=row.row,
                column="prepaid_matches",
            )
        elif first is not row:
            step.remark = f"The player's prepaid matches are counted once, on row {first.row}."
        elif step.player and step.player.pk in counted:
            step.remark = "The player's prepaid matches are here already, and are not added again."
        else:
            step.credits = row.prepaid
            if step.player and step.player.credits:
                held = count(step.player.credits, "prepaid match", "prepaid matches")
                step.remark = f"On top of the {held} that the player has."


def _notes(league: League, added: list[Step]) -> list[str]:
    rows = [step.paper for step in added]
    stables = {
        same_name(step.paper.stable): step.paper.stable
        for step in reversed(added)
        if step.paper.stable and not step.stable
    }
    carry_over = league.rules.carry_over
    remarks = {
        "New stables, each run by the player on its first row": sorted(stables.values()),
        "No stable ability is given, and none is rolled": [
            row.callsign for row in rows if not row.ability
        ],
        **{
            f"No figure for {name}, so it is 0": [
                row.callsign for row in rows if name in row.blank_balances
            ]
            for name in BALANCES
        },
        "No mech": [row.callsign for row in rows if not row.mechs],
        "A balance is below zero": [
            row.callsign
            for row in rows
            if min(row.stones, row.experience, row.fame, row.prepaid) < 0
        ],
        f"Experience above {carry_over} must be spent after the next match, or is lost": [
            row.callsign for row in rows if row.experience > carry_over
        ],
    }
    return [f"{remark}: {listed(names)}." for remark, names in remarks.items() if names]
