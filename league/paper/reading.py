"""Reads a file of pilots, a pilot to a row. It takes no lock, and needs only the catalogue."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import NamedTuple, TypeVar

from league.files.cells import (
    BadCell,
    became_date,
    keyword,
    looks_like_date,
    quoted,
    tidy,
    whole_number,
)
from league.files.problems import Problem, Problems
from league.files.tables import Row, read_table
from league.models import League, Pilot
from league.names import LONGEST_CALLSIGN, LONGEST_NAME, LONGEST_STABLE, name_key, tidy_name
from league.paper.mechs import MechReader, PaperMech
from league.paper.skills import read_skills, write_skills
from rulebook.campaign.abilities import Ability, ability_for
from rulebook.errors import RuleBroken
from rulebook.skills import HeldSkill
from rulebook.weight import WeightClass
from rulebook.words import series

COLUMNS = (
    "player",
    "callsign",
    "stable",
    "ability",
    "stones",
    "experience",
    "fame",
    "prepaid_matches",
    "mechs",
    "skills",
    "status",
)
REQUIRED = ("player", "callsign")
BALANCES = ("stones", "experience", "fame")

# These two keep the import's hold on the league's lock to a few seconds.
MOST_PILOTS = 300
MOST_MECHS_IN_A_FILE = 1000
MOST_BALANCE = 1_000_000
MOST_CREDITS = 1000
MOST_LIST_CHARACTERS = 3000

# `Sam Lee #12` and `Sam Lee #new` tell namesakes apart.
TAGGED = re.compile(r"(.+?) ?\(?#(\d{1,18}|new)\)?", re.IGNORECASE)
NEW = "new"

_CLASS_COLUMNS = {f"{weight}_skills": weight for weight in WeightClass}
_SKILL_COLUMNS = ("skills", *_CLASS_COLUMNS, "legendary_skills")
_ALIASES = {
    **dict.fromkeys(["player name", "name", "real name"], "player"),
    **dict.fromkeys(["pilot", "pilot name"], "callsign"),
    **dict.fromkeys(["xp", "exp"], "experience"),
    **dict.fromkeys(["prepaid", "credits", "match credits"], "prepaid_matches"),
    **{f"{weight} mech skills": column for column, weight in _CLASS_COLUMNS.items()},
    "stable name": "stable",
    "stable ability": "ability",
    "mech": "mechs",
    "skill": "skills",
}
_NOTHING = {"", "-", "--", "n/a", "none"}
_UNITS = {
    "stones": "stones?",
    "experience": "xp|exp|experience",
    "fame": "fame",
    "prepaid_matches": "match|matches",
}

Value = TypeVar("Value")


class Status(StrEnum):
    ACTIVE = "active"
    RETIRED = "retired"
    DEAD = "dead"

    @staticmethod
    def of(pilot: Pilot) -> "Status":
        if not pilot.alive:
            return Status.DEAD
        return Status.RETIRED if pilot.retired else Status.ACTIVE


_STATUSES = {"alive": Status.ACTIVE, "killed": Status.DEAD, "kia": Status.DEAD} | {
    status.value: status for status in Status
}


class Person(NamedTuple):
    """Rows that share one are one player's."""

    key: str
    tag: str


def same_name(text: str) -> str:
    """Reading a file straightens quotes and dashes, so a stored name is compared likewise."""
    return name_key(tidy(text))


@dataclass
class PaperPilot:
    """A faulty cell leaves its field empty, and a problem."""

    row: int
    player: str = ""
    tag: str = ""
    callsign: str = ""
    stable: str = ""
    ability: Ability | None = None
    stones: int = 0
    experience: int = 0
    fame: int = 0
    prepaid: int = 0
    mechs: list[PaperMech] = field(default_factory=list)
    skills: list[HeldSkill] = field(default_factory=list)
    status: Status = Status.ACTIVE
    blank_balances: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def person(self) -> Person:
        return Person(same_name(self.player), self.tag)

    @property
    def skills_in_words(self) -> str:
        return write_skills(self.skills)

    @property
    def facts(self) -> list[object]:
        """Everything that the row says, as plain data."""
        mechs = [(mech.design.pk, mech.points, mech.condition) for mech in self.mechs]
        names = [self.player, self.tag, self.callsign, self.stable, self.ability, self.status]
        return [*names, self.stones, self.experience, self.fame, self.prepaid, mechs, self.skills]


@dataclass(frozen=True)
class PaperLeague:
    """Faults wait here, so that one refusal can name them with those that the league shows up."""

    pilots: list[PaperPilot]
    notes: list[str]
    problems: list[Problem]


def read_paper_league(data: bytes, league: League) -> PaperLeague:
    problems = Problems()
    table = read_table(
        data,
        known=(*COLUMNS, *_SKILL_COLUMNS),
        required=REQUIRED,
        aliases=_ALIASES,
        lists=("mechs", *_SKILL_COLUMNS),
        problems=problems,
    )
    _check_amount(len(table.rows), MOST_PILOTS, "pilots")
    if not table.rows:
        problems.refuse()
        raise RuleBroken("no_pilots", "The file has a header but no pilots. Give each a row.")
    mechs = MechReader(league)
    pilots = [_Cells(row).pilot(mechs) for row in table.rows]
    _check_amount(sum(len(pilot.mechs) for pilot in pilots), MOST_MECHS_IN_A_FILE, "mechs")
    return PaperLeague(pilots, table.notes, list(problems))


def _is_blank(text: str) -> bool:
    return text.casefold() in _NOTHING


def _check_amount(amount: int, most: int, things: str) -> None:
    if amount > most:
        raise RuleBroken(
            f"too_many_{things}",
            f"The file has {amount:,} {things}, and one import takes {most:,}. "
            "Split it into smaller files.",
        )


class _Cells:
    def __init__(self, row: Row) -> None:
        self.row = row
        self.problems: list[Problem] = []

    def pilot(self, mech_reader: MechReader) -> PaperPilot:
        player, tag = self.read("player", _player) or ("", "")
        callsign = partial(_name, what="A callsign", longest=LONGEST_CALLSIGN)
        stable = partial(_name, what="A stable's name", longest=LONGEST_STABLE)
        mechs = self.read("mechs", mech_reader.read) or []
        return PaperPilot(
            self.row.number,
            player=player,
            tag=tag,
            callsign=self.read("callsign", callsign) or "",
            stable=self.read("stable", stable) or "",
            ability=self.read("ability", _ability),
            stones=self.number("stones", MOST_BALANCE),
            experience=self.number("experience", MOST_BALANCE),
            fame=self.number("fame", MOST_BALANCE),
            prepaid=self.number("prepaid_matches", MOST_CREDITS),
            mechs=mechs,
            skills=self.skills(mechs),
            status=self.read("status", _status) or Status.ACTIVE,
            blank_balances=[name for name in BALANCES if _is_blank(self.row.cells[name])],
            problems=self.problems,
        )

    def read(self, column: str, reader: Callable[[str], Value]) -> Value | None:
        """Nothing if the cell is blank or faulty."""
        text = self.row.cells[column]
        if column not in REQUIRED and _is_blank(text):
            return None
        try:
            if len(text) > MOST_LIST_CHARACTERS:
                raise BadCell(
                    f"This has {len(text):,} characters; the most is {MOST_LIST_CHARACTERS:,}."
                )
            return reader(text)
        except BadCell as bad:
            self.problems += [
                Problem("bad_pilot", why, self.row.number, column) for why in bad.args
            ]
            return None

    def number(self, column: str, most: int) -> int:
        unit = re.compile(rf"(?<=\d) ?({_UNITS[column]}|pts?|points?)$", re.IGNORECASE)
        return self.read(column, lambda text: whole_number(unit.sub("", text), -most, most)) or 0

    def skills(self, mechs: list[PaperMech]) -> list[HeldSkill]:
        flown = {mech.weight for mech in mechs}
        held: list[HeldSkill] = []
        for column in _SKILL_COLUMNS:
            classes = {_CLASS_COLUMNS[column]} if column in _CLASS_COLUMNS else flown
            held += self.read(column, partial(read_skills, classes=classes, already=held)) or []
        return held


def _name(text: str, what: str, longest: int) -> str:
    try:
        return tidy_name(text, what, longest)
    except RuleBroken as refusal:
        raise BadCell(refusal.detail) from None


def _player(text: str) -> tuple[str, str]:
    name, tag = tagged.groups() if (tagged := TAGGED.fullmatch(text)) else (text, "")
    return _name(name, "A player's name", LONGEST_NAME), tag.casefold()


def _ability(text: str) -> Ability:
    """Its name, perhaps with the sheet's words after it, or the die that was rolled."""
    named = [ability for ability in Ability if keyword(ability) in keyword(text)]
    if len(named) == 1:
        return named[0]
    if looks_like_date(text):
        raise BadCell(became_date(text))
    if text[0].isdigit() and not named:
        return ability_for(whole_number(text, 1, len(Ability)))
    choices = series((ability.label for ability in Ability), "or")
    raise BadCell(f"{quoted(text)} is not one stable ability. Choose from {choices}.")


def _status(text: str) -> Status:
    if keyword(text) not in _STATUSES:
        raise BadCell(f"{quoted(text)} is not a status. Choose from {series(Status, 'or')}.")
    return _STATUSES[keyword(text)]
