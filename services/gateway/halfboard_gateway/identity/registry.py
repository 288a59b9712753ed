"""The gateway's database, a desk a topic."""

from pathlib import Path
from typing import Self

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.storage.database import Database
from halfboard.storage.schema import Schema
from halfboard_gateway.identity.accounts import Accounts
from halfboard_gateway.identity.boards import Boards
from halfboard_gateway.identity.doorman import Doorman
from halfboard_gateway.identity.keyring import Keyring
from halfboard_gateway.identity.players import Players
from halfboard_gateway.identity.tables import metadata

SCHEMA = Schema("gateway", Path(__file__).parent / "migrations", metadata)


class Registry:
    def __init__(self, database: Database, bus: Bus) -> None:
        self.doorman = Doorman(database, bus)
        self.keyring = Keyring(database, self.doorman)
        self.players = Players(database, self.keyring)
        self.accounts = Accounts(database, self.keyring)
        self.boards = Boards(database, self.keyring)

    @classmethod
    async def open(cls, database: Database, bus: Bus) -> Self:
        registry = cls(database, bus)
        await contracts.TOKENS_CHANGED.listen(bus, registry.doorman.hear)
        return registry
