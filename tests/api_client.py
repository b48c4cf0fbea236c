"""The REST API, as an outside program with a token sees it."""

import json

from django.test import Client

from accounts.tokens import issue_token


class Api:
    def __init__(self, user):
        self._token = issue_token(user)

    def send(self, method, route, body=None, key=None):
        """Bytes go as they are; anything else as JSON."""
        data = body if isinstance(body, bytes) else json.dumps({} if body is None else body)
        return self._client(key).generic(method, f"/api/v1/{route}", data, "application/json")

    def upload(self, route, key=None, **fields):
        return self._client(key).post(f"/api/v1/{route}", fields)

    def get(self, route):
        return self._accepted("GET", route, b"")

    def rows(self, route):
        return self.get(route)["results"]

    def post(self, route, **body):
        return self._accepted("POST", route, body)

    def patch(self, route, **body):
        return self._accepted("PATCH", route, body)

    def delete(self, route):
        return self._accepted("DELETE", route, b"")

    def _accepted(self, method, route, body):
        response = self.send(method, route, body)
        assert response.status_code in (200, 201), response.content
        return response.json()

    def _client(self, key):
        headers = {"Authorization": f"Token {self._token}"}
        headers |= {"Idempotency-Key": key} if key else {}
        return Client(headers=headers, raise_request_exception=False)


def outcome(response):
    return response.status_code, response.json().get("code")
