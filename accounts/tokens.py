"""API tokens."""

import hashlib
import secrets

from accounts.models import ApiToken, User


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(user: User) -> str:
    """The only time that the token itself is known."""
    token = secrets.token_hex(24)
    ApiToken.objects.create(user=user, digest=_digest(token), hint=token[:6])
    return token


def find_token(token: str) -> ApiToken | None:
    found = ApiToken.objects.filter(digest=_digest(token), user__is_active=True)
    return next(iter(found.select_related("user")), None)


def revoke_token(*, actor: User, token_id: int) -> None:
    actor.tokens.filter(pk=token_id).delete()
