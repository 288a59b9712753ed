"""Keeping order on a test's server."""

import secrets

import httpx

from testkit.client import PASSWORD
from testkit.restores import operate


def admin(server, *arguments, **options):
    """Run `halfboard admin` beside the server, and return what it said."""
    return operate("admin", *arguments, "--data-dir", server.data_dir, **options)


def new_moderator(server):
    """Return the credentials of a new account that the operator made a site moderator."""
    username = f"mod{secrets.token_hex(4)}"
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=30) as http:
        guest = http.post("/guests").json()
        headers = {"Authorization": f"Bearer {guest['token']}"}
        login = {"username": username, "password": PASSWORD}
        player = http.post("/accounts", json=login, headers=headers).json()
    assert admin(server, "grant", username) == f"{username} is now a moderator.\n"
    return {**guest, "player": player}
