from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import User
from accounts.tokens import token_holder


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token <token>`, checked against the stored digests."""

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = token_holder(key)
        if user is None:
            raise AuthenticationFailed("That token is unknown or has been revoked.")
        return user, None
