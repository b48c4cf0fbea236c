"""Whatever is sent, the answer is a result or a refusal in the usual shape."""

from io import BytesIO

import pytest
from django.db import transaction

from league.settings import all_settings
from tests.api_client import outcome
from tests.solaris.api.sweep import WRITES, Sweep

HUGE = 10**30
ODD = [None, -1, HUGE, 1.5, "", "a\0b", "\ud800", "x" * 5000, [[HUGE]], {"\ud800\0": 1}]
NOT_A_BODY = [b"{", b"null", b"[]", b"7", b"\xff\xfe", b'{"a": NaN}', b"[" * 100_000]


def crashes(api, method, route, body):
    """Each try is undone, so that all of them meet the same league."""
    with transaction.atomic():
        response = api.send(method, route, body, key="odd")
        transaction.set_rollback(True)
    if response.status_code >= 500:
        return True
    return response.status_code >= 400 and not {"code", "detail"} <= set(response.json())


def test_no_odd_value_in_any_field_crashes_a_route(store, organizer):
    sweep = Sweep(store)
    assert [
        (pattern, field, ascii(value)[:20])
        for method, pattern, body in sweep.requests(WRITES)
        for field in body
        for value in ODD
        if crashes(organizer, method, sweep.address(pattern), body | {field: value})
    ] == []


def test_no_malformed_body_crashes_a_route(store, organizer):
    sweep = Sweep(store)
    assert [
        (pattern, body[:10])
        for method, pattern, _ in sweep.requests(WRITES)
        for body in NOT_A_BODY
        if crashes(organizer, method, sweep.address(pattern), body)
    ] == []


def test_no_odd_setting_crashes_a_league(store, organizer):
    assert [
        (name, ascii(value)[:20])
        for name in all_settings(store.league)
        for value in ODD
        if crashes(organizer, "PATCH", "leagues/store/", {"settings": {name: value}})
    ] == []


def test_a_huge_id_in_an_address_is_not_found(store, organizer):
    sweep = Sweep(store)
    assert {
        (pattern, organizer.send(method, sweep.address(pattern, HUGE), body).status_code)
        for method, pattern, body in sweep.requests()
        if "<int:" in pattern
    } == {(pattern, 404) for _, pattern, _ in sweep.requests() if "<int:" in pattern}
    assert not crashes(organizer, "DELETE", f"matches/{sweep.open.pk}/entries/{HUGE}/", {})


@pytest.mark.parametrize("data", [b"", b"\0\xff" * 50, b"PK\3\4", b"name,points,a\0b\nAnt,50,1\n"])
def test_no_odd_file_crashes_an_import(judge, data):
    response = judge.upload("leagues/store/designs/import/", file=BytesIO(data), key="odd")
    assert response.status_code in (200, 400)


def test_a_form_with_too_many_fields_is_refused(judge):
    fields = {f"field{number}": "" for number in range(1100)}
    assert outcome(judge.upload("leagues/store/pilots/", **fields)) == (400, "too_large")


@pytest.mark.parametrize("page", ["0", "x", "%00", str(HUGE)])
def test_a_page_that_does_not_exist_is_not_found(judge, page):
    assert outcome(judge.send("GET", f"leagues/store/designs/?page={page}")) == (404, "not_found")
