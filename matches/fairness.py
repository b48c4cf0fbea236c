"""Dice that can be checked: a duel shows its seed's hash from the first, and the seed at last."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from matches.models import Match
from rulebook.duel import verify_record
from rulebook.errors import RuleBroken


class Verdict(StrEnum):
    SEALED = "sealed"
    UNPLAYED = "unplayed"
    VERIFIED = "verified"
    OTHER_RULES = "other_rules"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class DiceProof:
    seed_hash: str
    seed: str | None
    verdict: Verdict
    detail: str


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def dice_proof(match: Match, record: dict[str, Any] | None) -> DiceProof | None:
    """All that anyone may know of the seed. None at a real table, whose dice are rolled by hand."""
    if match.mode == Match.Mode.TABLE:
        return None
    published = seed_hash(match.seed)
    if match.status not in (Match.Status.FINISHED, Match.Status.VOID):
        detail = "Every die of the duel will come from a seed that stays secret until it ends."
        return DiceProof(published, None, Verdict.SEALED, detail)
    return DiceProof(published, match.seed, *_check(record, published))


def _check(record: dict[str, Any] | None, published: str) -> tuple[Verdict, str]:
    if record is None:
        return Verdict.UNPLAYED, "The match was stopped before a duel was recorded."
    if seed_hash(str(record.get("seed"))) != published:
        return Verdict.FAILED, "The record's seed does not fit the published hash."
    try:
        verify_record(record)
    except RuleBroken as refusal:
        if refusal.code == "bad_format":
            detail = "The seed fits the hash, but these rules cannot replay the duel."
            return Verdict.OTHER_RULES, detail
        return Verdict.FAILED, str(refusal)
    detail = "The seed fits the hash, and every die, move and placing follows from seed and orders."
    return Verdict.VERIFIED, detail
