"""What every route shares: reading the body, acting once, and showing the result."""

import hashlib
import json
from collections.abc import Callable
from datetime import date, time
from enum import Enum
from functools import wraps
from typing import Any, cast

from django.db import transaction
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.receipts import act_once
from league.access import lock_league
from league.models import Player
from solaris.lookup import M, fetch
from solaris.uploads import upload_bytes

Handler = Callable[..., Any]
Shape = type[serializers.Serializer[Any]]


class Body(serializers.Serializer[Any]):
    """What a request may send."""


class Reply(serializers.Serializer[Any]):
    """What a route returns. `member` is the asker's player in the league concerned."""

    @property
    def member(self) -> Player:
        return cast(Player, self.context["view"].member)


class Choice(serializers.ChoiceField):
    """One of an enum's values, read as its member."""

    def __init__(self, options: type[Enum], **kwargs: Any) -> None:
        self.options = options
        values = [option.value for option in options]
        messages = {"invalid_choice": f'"{{input}}" is not one of: {", ".join(values)}.'}
        super().__init__(values, error_messages=messages, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        return self.options(super().to_internal_value(data))


def die(sides: int = 6, **kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=sides, **kwargs)


def typed_dice(sides: int = 6) -> serializers.ListField:
    return serializers.ListField(child=die(sides), max_length=200, default=None, allow_null=True)


class Paging(PageNumberPagination):
    page_size = 100


class Route(APIView):
    member: Player

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def fetch(self, model: type[M], **lookup: Any) -> M:
        found, self.member = fetch(self.actor, model, **lookup)
        return found

    def fetch_locked(self, model: type[M], **lookup: Any) -> M:
        """For a write that keeps some old values: read before the lock, they may be outdated."""
        found = self.fetch(model, **lookup)
        lock_league(self.member.league, found)
        return found


def shows(reply: Shape, *, paged: bool = False) -> Callable[[Handler], Handler]:
    """Make a GET handler of a method that returns the thing, or the list, to show."""

    def decorate(method: Handler) -> Handler:
        @wraps(method)
        def handler(route: Route, request: Request, **address: Any) -> Response:
            found, context = method(route, **address), {"view": route}
            if not paged:
                return Response(reply(found, context=context).data)
            paging = Paging()
            page: Any = paging.paginate_queryset(found, request)
            return paging.get_paginated_response(reply(page, many=True, context=context).data)

        return handler

    return decorate


def acts(body: Shape, reply: Shape | None, status: int = 200) -> Callable[[Handler], Handler]:
    """Make a writing handler of a method that takes the address's and the body's fields."""

    def decorate(method: Handler) -> Handler:
        @wraps(method)
        def handler(route: Route, request: Request, **address: Any) -> Response:
            given = read_body(body, request)

            @transaction.atomic
            def act() -> Any:
                result = method(route, **address, **given)
                return reply(result, context={"view": route}).data if reply else None

            if key := request.headers.get("Idempotency-Key"):
                sent = json.dumps(given, sort_keys=True, default=_as_text)
                asked = f"{request.method} {request.path} {sent}"
                return Response(act_once(user=route.actor, key=key, request=asked, act=act), status)
            return Response(act(), status)

        return handler

    return decorate


def read_body(body: Shape, request: Request) -> dict[str, Any]:
    try:
        return validated(body, request.data)
    except RecursionError:
        raise ParseError("The body is nested too deeply.") from None


def validated(shape: Shape, data: Any) -> dict[str, Any]:
    given = shape(data=data)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def _as_text(value: Any) -> str:
    """For what a body can hold and JSON cannot: a day, a time or an upload."""
    if isinstance(value, date | time):
        return value.isoformat()
    return hashlib.sha256(upload_bytes(value)).hexdigest()
