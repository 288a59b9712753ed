"""The gateway's schema, and one object that holds the stores which use it."""

from pathlib import Path
from typing import Self

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.storage.database import Database
from halfboard.storage.schema import Schema
from halfboard_gateway.identity.accounts import Accounts
from halfboard_gateway.identity.authenticator import Authenticator
from halfboard_gateway.identity.boards import Boards
from halfboard_gateway.identity.names import NameDirectory
from halfboard_gateway.identity.players import Players
from halfboard_gateway.identity.tables import metadata
from halfboard_gateway.identity.tokens import TokenStore

SCHEMA = Schema("gateway", Path(__file__).parent / "migrations", metadata)


class IdentityStore:
    def __init__(self, database: Database, bus: Bus) -> None:
        self.authenticator = Authenticator(database, bus)
        self.token_store = TokenStore(database, self.authenticator)
        self.names = NameDirectory(database, bus)
        self.players = Players(database, self.token_store, self.names)
        self.accounts = Accounts(database, self.token_store, self.names)
        self.boards = Boards(database, self.token_store)

    @classmethod
    async def open(cls, database: Database, bus: Bus) -> Self:
        identity = cls(database, bus)
        await contracts.TOKENS_CHANGED.subscribe(bus, identity.authenticator.on_message)
        return identity
