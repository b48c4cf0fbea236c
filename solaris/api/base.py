"""What every route shares: reading the body, acting once, and showing the result."""

import hashlib
import json
from collections.abc import Callable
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


def die(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=6, **kwargs)


def typed_dice() -> serializers.ListField:
    return serializers.ListField(child=die(), max_length=200, default=None, allow_null=True)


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
            given = body(data=_parsed(request))
            given.is_valid(raise_exception=True)

            @transaction.atomic
            def act() -> Any:
                result = method(route, **address, **given.validated_data)
                return reply(result, context={"view": route}).data if reply else None

            if key := request.headers.get("Idempotency-Key"):
                sent = json.dumps(given.validated_data, sort_keys=True, default=_file_digest)
                asked = f"{request.method} {request.path} {sent}"
                return Response(act_once(user=route.actor, key=key, request=asked, act=act), status)
            return Response(act(), status)

        return handler

    return decorate


def _parsed(request: Request) -> Any:
    try:
        return request.data
    except RecursionError:
        raise ParseError("The body is nested too deeply.") from None


def _file_digest(upload: Any) -> str:
    return hashlib.sha256(upload_bytes(upload)).hexdigest()
