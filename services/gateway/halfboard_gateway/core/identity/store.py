"""The gateway's schema, and one object that holds the stores which use it."""

from pathlib import Path
from typing import Self

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.storage.database import Database
from halfboard.storage.schema import Schema
from halfboard_gateway.core.identity.accounts import Accounts
from halfboard_gateway.core.identity.authenticator import Authenticator
from halfboard_gateway.core.identity.names import NameDirectory
from halfboard_gateway.core.identity.passwords import Passwords
from halfboard_gateway.core.identity.people import People
from halfboard_gateway.core.identity.players import Players
from halfboard_gateway.core.identity.recovery import Recovery
from halfboard_gateway.core.identity.tables import metadata
from halfboard_gateway.core.identity.tokens import TokenStore

SCHEMA = Schema("gateway", Path(__file__).parents[1] / "migrations", metadata)


class IdentityStore:
    def __init__(self, database: Database, bus: Bus) -> None:
        self.authenticator = Authenticator(database, bus)
        self.token_store = TokenStore(database, self.authenticator)
        self.names = NameDirectory(database, bus)
        self.players = Players(database, self.token_store, self.names)
        self.people = People(database)
        passwords = Passwords()
        self.accounts = Accounts(database, self.token_store, self.players, passwords)
        self.recovery = Recovery(database, self.token_store, passwords)

    @classmethod
    async def open(cls, database: Database, bus: Bus) -> Self:
        identity = cls(database, bus)
        await contracts.TOKENS_CHANGED.subscribe(bus, identity.authenticator.on_message)
        # Before any room subscribes, so that a room reads a name only once it is stale here.
        await contracts.NAME_CHANGED.subscribe(bus, identity.names.on_change)
        return identity
