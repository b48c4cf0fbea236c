"""One's own account, and forgotten passwords.

The routes that take a password keep no receipts, which would hold a quick digest of it.
"""

from http import HTTPStatus

from django.contrib.auth.forms import PasswordChangeForm
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.mail import LONGEST_EMAIL, change_email
from accounts.models import ApiToken, User
from accounts.tokens import revoke_token
from league.codes import LONGEST_TYPED
from league.invitations.codes import look_up_reset
from league.invitations.passwords import reset_password
from league.reset_mail import ask_for_reset
from rulebook.errors import RuleBroken
from solaris.api.base import Body, Reply, Route, acts, read_body, shows

LONGEST_PASSWORD = 1000


class Forgotten(Body):
    email = s.CharField(max_length=LONGEST_EMAIL)


class WithPassword(Body):
    password = s.CharField(max_length=LONGEST_PASSWORD, trim_whitespace=False)


class EmailChange(WithPassword):
    email = s.CharField(max_length=LONGEST_EMAIL, allow_blank=True)


class NewPassword(WithPassword):
    code = s.CharField(max_length=LONGEST_TYPED)


class PasswordChange(WithPassword):
    new_password = s.CharField(max_length=LONGEST_PASSWORD, trim_whitespace=False)


class TokenReply(Reply):
    id = s.IntegerField()
    hint = s.CharField(help_text="Its first characters.")
    created_at = s.DateTimeField()


class AccountReply(Reply):
    username = s.CharField()
    name = s.CharField()
    email = s.CharField()


class Account(Route):
    @shows(AccountReply)
    def get(self) -> User:
        return self.actor

    def patch(self, request: Request) -> Response:
        change_email(actor=self.actor, **read_body(EmailChange, request))
        return Response(AccountReply(self.actor).data)


class PasswordChanges(Route):
    def post(self, request: Request) -> Response:
        given = read_body(PasswordChange, request)
        typed = dict.fromkeys(["new_password1", "new_password2"], given["new_password"])
        form = PasswordChangeForm(self.actor, typed | {"old_password": given["password"]})
        if not form.is_valid():
            said = " ".join(str(error) for errors in form.errors.values() for error in errors)
            raise RuleBroken("invalid", said)
        return Response(AccountReply(form.save()).data)


class Tokens(Route):
    """Only the account page makes tokens: one that could make more would outlive its revoking."""

    @shows(TokenReply, paged=True)
    def get(self) -> QuerySet[ApiToken]:
        return self.actor.tokens.order_by("pk")


class OneToken(Route):
    @acts(Body, TokenReply)
    def delete(self, pk: int) -> ApiToken:
        token = get_object_or_404(self.actor.tokens, pk=pk)
        revoke_token(actor=self.actor, token_id=pk)
        return token


class ResetMails(Route):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        ask_for_reset(**read_body(Forgotten, request))
        detail = "If an account has that address, a link is on its way."
        return Response({"detail": detail}, HTTPStatus.ACCEPTED)


class Passwords(Route):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        given = read_body(NewPassword, request)
        user = reset_password(invitation=look_up_reset(given["code"]), password=given["password"])
        return Response({"username": user.username})


urlpatterns = [
    path("account/", Account.as_view()),
    path("account/password-changes/", PasswordChanges.as_view()),
    path("account/tokens/", Tokens.as_view()),
    path("account/tokens/<int:pk>/", OneToken.as_view()),
    path("account/reset-mails/", ResetMails.as_view()),
    path("account/password/", Passwords.as_view()),
]
