"""One's own account, and forgotten passwords.

These routes keep no receipts: a receipt would hold a quick digest of a password.
"""

from http import HTTPStatus
from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.mail import LONGEST_EMAIL, change_email
from accounts.models import User
from league.codes import LONGEST_TYPED
from league.invitations.codes import look_up_reset
from league.invitations.passwords import reset_password
from league.reset_mail import ask_for_reset
from solaris.api.base import Body, Reply, Route, _parsed, shows

LONGEST_PASSWORD = 1000


class Forgotten(Body):
    email = s.CharField(max_length=LONGEST_EMAIL)


class WithPassword(Body):
    password = s.CharField(max_length=LONGEST_PASSWORD, trim_whitespace=False)


class EmailChange(WithPassword):
    email = s.CharField(max_length=LONGEST_EMAIL, allow_blank=True)


class NewPassword(WithPassword):
    code = s.CharField(max_length=LONGEST_TYPED)


class AccountReply(Reply):
    username = s.CharField()
    name = s.CharField()
    email = s.CharField()


def _given(body: type[Body], request: Request) -> Any:
    given = body(data=_parsed(request))
    given.is_valid(raise_exception=True)
    return given.validated_data


class Account(Route):
    @shows(AccountReply)
    def get(self) -> User:
        return self.actor

    def patch(self, request: Request) -> Response:
        change_email(actor=self.actor, **_given(EmailChange, request))
        return Response(AccountReply(self.actor).data)


class ResetMails(Route):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        ask_for_reset(**_given(Forgotten, request))
        detail = "If an account has that address, a link is on its way."
        return Response({"detail": detail}, HTTPStatus.ACCEPTED)


class Passwords(Route):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        given = _given(NewPassword, request)
        user = reset_password(invitation=look_up_reset(given["code"]), password=given["password"])
        return Response({"username": user.username})


urlpatterns = [
    path("account/", Account.as_view()),
    path("account/reset-mails/", ResetMails.as_view()),
    path("account/password/", Passwords.as_view()),
]
