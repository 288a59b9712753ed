"""The key with which the site signs its pushes. The first gateway to start makes it for all."""

import base64
from typing import NamedTuple

import sqlalchemy as sa
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from halfboard.storage.database import Database
from halfboard_gateway.notices.tables import push_keys

_ONLY_KEY = "vapid"


class PushKey(NamedTuple):
    private_pem: str
    public: str
    """As a browser's `applicationServerKey`."""


async def load_push_key(database: Database) -> PushKey:
    async with database.transaction() as connection:
        insert = database.insert_new(push_keys).values(id=_ONLY_KEY, **_new_key()._asdict())
        await connection.execute(insert)
        select = sa.select(push_keys.c.private_pem, push_keys.c.public)
        return PushKey(*(await connection.execute(select)).one())


def _new_key() -> PushKey:
    key = ec.generate_private_key(ec.SECP256R1())
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    point = key.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return PushKey(pem.decode(), base64.urlsafe_b64encode(point).decode().rstrip("="))
