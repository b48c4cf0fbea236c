"""An id from another league is treated just like one that does not exist.

Every row is given a twin in a copy of its league. The same people are in the copy, with the same
roles, so only a check of the league can tell the two apart.
"""

import re
import uuid

from django import forms
from django.apps import apps
from django.db import connection
from rest_framework import serializers

from arenas.models import Arena, MatchType
from league.models import Design, Job, League, Pilot
from matches.models import Bout
from tests.access.rows import admitted
from tests.access.walker import Watch, complaint, undone
from tests.solaris.api.calls import Who
from tests.solaris.api.test_odd_input import shape_of

TWIN, NOBODY = (7_000_000, "-twin"), (8_000_000, "-none")
A_TWIN = re.compile(r"(?<![\w.:-])70\d{5}(?![\w.:-])|-twin")
NAMES = {"slug", "code", "code_key", "digest"}
# What a body is tried with for each field that its call leaves out.
BY_NAME = {"design": "H-STOAT", "arena": "ishiyama", "type": "grudge", "league": "store"}


def make_twins():
    copied = [
        m for app in ("league", "arenas", "matches") for m in apps.get_app_config(app).get_models()
    ]
    for model in copied:
        rows = list(model._base_manager.all())
        if model in (Job, Bout):  # A practice bout is its owner's, in whatever league.
            rows = [row for row in rows if getattr(row, "match_id", None)]
        for row in rows:
            for field in model._meta.concrete_fields:
                value = getattr(row, field.attname)
                if value and (field.primary_key or field.related_model in copied):
                    setattr(row, field.attname, value + TWIN[0])
                elif field.name in NAMES and (field.max_length or 50) > 10:
                    setattr(row, field.attname, value[:50] + TWIN[1])
                elif isinstance(value, uuid.UUID):
                    setattr(row, field.attname, uuid.uuid4())
        model._base_manager.bulk_create(rows)
    if connection.vendor == "sqlite":  # It would number new rows on from the twins.
        connection.cursor().execute("UPDATE sqlite_sequence SET seq = 9000000")


def swaps(value, codes):
    """For each id or code within the value, a function that gives the value with it swapped."""
    if isinstance(value, dict):
        for key, inner in value.items():
            for swap in swaps(inner, codes):
                yield lambda to, key=key, swap=swap: value | {key: swap(to)}
            if key in codes:
                yield lambda to, key=key, inner=inner: {key + to[1]: inner}
    elif isinstance(value, list):
        for at, inner in enumerate(value):
            for swap in swaps(inner, codes):
                yield lambda to, at=at, swap=swap: [*value[:at], swap(to), *value[at + 1 :]]
    elif type(value) is int:
        yield lambda to: value + to[0]
    elif value in codes:
        yield lambda to: value + to[1]


def told_apart(send, swap):
    """How the reply to a twin differs from that to nothing, or what was written about the twin."""
    replies = []
    for to in (TWIN, NOBODY):
        with undone(), Watch() as watch:
            response = send(swap(to))
        if touched := [sql for sql, values in watch.kept if A_TWIN.search(str(values))]:
            return swap(TWIN), touched
        replies.append((response.status_code, re.sub(r"\d+|-twin|-none", "#", complaint(response))))
    return (replies[0] != replies[1] or replies[0][0] >= 500) and (swap(TWIN), replies)


def in_routes(sweep, codes, first_ids):
    for call in sweep.calls:
        who = Who.ORGANIZER if call.who >= Who.MEMBER else call.who
        bodies = list(swaps(call.body, codes))
        if call.method != "GET" and call.file is None:
            for name, field in shape_of(sweep, call).fields.items():
                numbers = first_ids * (
                    isinstance(field, serializers.IntegerField) and field.max_value > TWIN[0]
                )
                for value in (
                    [] if name in call.body else filter(None, [*numbers, BY_NAME.get(name)])
                ):
                    bodies += [
                        lambda to, s=s, b=call.body: b | s(to) for s in swaps({name: value}, codes)
                    ]
        for swap in bodies:
            yield (
                call.request,
                lambda body, call=call, who=who: sweep.caller(call, who).send(
                    call.method, sweep.address(call), body
                ),
                swap,
            )
        for swap in later_parts(sweep.address(call), codes):
            yield (
                call.request,
                lambda route, call=call, who=who: sweep.caller(call, who).send(
                    call.method, route, call.body
                ),
                swap,
            )


def later_parts(address, codes):
    """The first part of an address names the league, which the twin's people may open."""
    parts = [int(part) if part.isdigit() else part for part in re.split(r"([/?&=])", address)]
    for swap in list(swaps(parts, codes))[1:]:
        yield lambda to, swap=swap: "".join(map(str, swap(to)))


def in_pages(walker, codes, first_ids):
    for row in walker.rows:
        for swap in later_parts(row.address(), codes):
            name = admitted(row.who)[-1]
            yield (
                row.name,
                lambda address, row=row, name=name: walker.browse(row, name, address),
                swap,
            )
    for row, action, do in walker.actions:
        name = "organizer" if isinstance(do.who, Who) else admitted(do.who)[0]
        typed, read = walker.filled_in(row, action, do)

        def send(body, row=row, name=name, do=do):
            return walker.browse(row, name, row.address(do), body)

        if do.of is not None:
            subject = getattr(do.of, "pk", do.of)
            yield (
                row.name,
                send,
                lambda to, t=typed, a=action, s=subject: t | {"do": f"{a}:{s + to[0]}"},
            )
        for bound in (bound for form in read for bound in form):
            field = bound.field
            if isinstance(field, forms.ChoiceField):
                assert not A_TWIN.search(str(list(field.choices))), (row.name, bound.name)
            elif isinstance(field, forms.IntegerField) and (field.max_value or TWIN[0]) >= TWIN[0]:
                for value in [typed[bound.html_name]] if typed[bound.html_name] else first_ids:
                    yield (
                        row.name,
                        send,
                        lambda to, t=typed, n=bound.html_name, v=value: t | {n: v + to[0]},
                    )


def walk_ids(walker):
    """Swaps each id and code in a form, a body or an address for its twin's."""
    codes = set(Design.objects.values_list("code", flat=True))
    for model in (Arena, MatchType, League):
        codes |= set(model.objects.values_list("slug", flat=True))
    # Every table's ids start alike, so one number stands for whatever a field may name.
    first_ids = [Pilot.objects.earliest("pk").pk]
    with undone():
        make_twins()
        tries = [*in_routes(walker.sweep, codes, first_ids), *in_pages(walker, codes, first_ids)]
        assert len(tries) > 150
        return [(what, fault) for what, send, swap in tries if (fault := told_apart(send, swap))]
