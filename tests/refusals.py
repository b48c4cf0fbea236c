"""Checking that a refusal says why, and changes nothing."""

from contextlib import contextmanager

import pytest
from django.apps import apps

from rulebook.errors import RuleBroken


def everything():
    """Every row that an operation could write."""
    return {
        model._meta.label: list(model.objects.order_by("pk").values_list())
        for app in ("league", "matches")
        for model in apps.get_app_config(app).get_models()
    }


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
