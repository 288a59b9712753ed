"""The browsers that have asked for pushes. Each belongs to a session, and ends with it."""

import base64
from collections import defaultdict
from collections.abc import Collection
from typing import Annotated, NamedTuple

import sqlalchemy as sa
from cryptography.hazmat.primitives.asymmetric import ec
from msgspec import Meta

from halfboard.protocol.frames import Wire
from halfboard.refusal import Refusal
from halfboard.runtime.batches import Batches
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.core.identity.tables import tokens
from halfboard_gateway.notices.tables import push_subscriptions

MAX_BROWSERS = 10
"""Only a player's newest subscriptions are pushed to."""

_AUTH_BYTES = 16
_rows = push_subscriptions.c

Base64Url = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]+={0,2}$", max_length=100)]


class PushKeys(Wire, frozen=True):
    p256dh: Base64Url
    auth: Base64Url

    def decoded(self) -> tuple[bytes, bytes]:
        """Return the browser's public key and its secret. Raises `ValueError`."""
        point, auth = (base64.urlsafe_b64decode(key + "==") for key in (self.p256dh, self.auth))
        return point, auth


class PushSubscription(Wire, frozen=True):
    """What a browser's `PushSubscription.toJSON()` returns."""

    endpoint: Annotated[str, Meta(max_length=2048)]
    keys: PushKeys


class Subscribed(NamedTuple):
    subscription: PushSubscription
    site: str | None
    """The site's address in that browser. None until an earlier release's subscriber visits."""


class PushSubscriptions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lookups = Batches(self._of_players, apart_seconds=0.25)

    async def put(self, session: str, subscription: PushSubscription, site: str) -> None:
        """Replace the session's subscription, and any other session's from the same browser."""
        endpoint, keys = subscription.endpoint, subscription.keys
        _require_usable(keys)
        earlier = (_rows.digest == session) | (_rows.endpoint == endpoint)
        row = {"endpoint": endpoint, "p256dh": keys.p256dh, "auth": keys.auth, "site": site}
        insert = self._database.insert_new(push_subscriptions)
        async with self._database.transaction() as connection:
            await connection.execute(push_subscriptions.delete().where(earlier))
            await connection.execute(insert.values(digest=session, created_at=now_ms(), **row))

    async def endpoint_of(self, session: str, site: str) -> str | None:
        """Also records the site's address, if that has changed."""
        is_theirs = _rows.digest == session
        async with self._database.transaction() as connection:
            row = (await connection.execute(push_subscriptions.select().where(is_theirs))).first()
            if row and row.site != site:
                await connection.execute(
                    push_subscriptions.update().where(is_theirs), {"site": site}
                )
        return row.endpoint if row else None

    async def of_player(self, player: str) -> list[Subscribed]:
        """Return them with the newest first. Every game's start asks, so calls share a query."""
        return (await self._lookups.do(player)).get(player, [])

    async def remove(self, endpoint: str) -> None:
        await self._database.execute(push_subscriptions.delete().where(_rows.endpoint == endpoint))

    async def end(self, sessions: Collection[str]) -> None:
        await self._database.execute(push_subscriptions.delete().where(_rows.digest.in_(sessions)))

    async def _of_players(self, players: list[str]) -> dict[str, list[Subscribed]]:
        is_wanted = tokens.c.player_id.in_(set(players))
        select = sa.select(push_subscriptions, tokens.c.player_id).join(tokens).where(is_wanted)
        rows = await self._database.execute(select.order_by(_rows.created_at.desc()))
        found = defaultdict(list)
        for row in rows:
            keys = PushKeys(row.p256dh, row.auth)
            found[row.player_id].append(Subscribed(PushSubscription(row.endpoint, keys), row.site))
        return found


def _require_usable(keys: PushKeys) -> None:
    try:
        point, auth = keys.decoded()
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        is_usable = point.startswith(b"\x04") and len(auth) == _AUTH_BYTES
    except ValueError:
        is_usable = False
    if not is_usable:
        raise Refusal(
            "bad_request", "`p256dh` must be an uncompressed P-256 point, and `auth` 16 bytes."
        )
