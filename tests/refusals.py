"""Checking that a refusal says why, and changes nothing."""

from contextlib import contextmanager

import pytest

from rulebook.errors import RuleBroken
from tests.snapshot import raw_rows


def everything():
    """Every row that an operation could write."""
    return {model._meta.label: rows for model, rows in raw_rows("league", "matches").items()}


@contextmanager
def refused(codes, *phrases):
    """`codes` are those of all the faults, in any order, with spaces between."""
    before = everything()
    with pytest.raises(RuleBroken) as caught:
        yield
    assert sorted(fault.code for fault in caught.value.faults) == sorted(codes.split())
    for phrase in phrases:
        assert phrase in caught.value.detail
    assert everything() == before
