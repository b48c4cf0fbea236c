"""A log's keeper is the client that knows its rules."""

from collections.abc import Callable
from dataclasses import dataclass

from accounts.models import User
from league.models import Step, StepLog
from rulebook.steps import State, Summary


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Keeper:
    """The key is stored, so it never changes. Every hook runs under the league's lock.

    `check` comes before any change, and raises if there may be none. `before_undo` reverses what
    a step did outside the log, or raises. `after_change` follows the opening, a step and an undo.
    """

    key: str
    summarise: Callable[[State], Summary]
    check: Callable[[StepLog], None] = _nothing
    before_undo: Callable[[User, Step], None] = _nothing
    after_change: Callable[[StepLog], None] = _nothing


_keepers: dict[str, Keeper] = {}


def register(keeper: Keeper) -> None:
    """Call it from an app's `ready`, so that workers know the keeper too."""
    if _keepers.setdefault(keeper.key, keeper) != keeper:
        raise ValueError(f"Two keepers have the key {keeper.key!r}.")


def keeper_of(log: StepLog) -> Keeper:
    return _keepers[log.keeper]
