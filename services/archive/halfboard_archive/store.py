"""The archive's database, a shelf a topic."""

from pathlib import Path

from halfboard.bus.connection import Bus
from halfboard.storage.database import Database
from halfboard.storage.schema import Schema
from halfboard_archive.analyses import Analyses
from halfboard_archive.erasures import Erasures
from halfboard_archive.games import Games
from halfboard_archive.lists import Lists
from halfboard_archive.notebooks import Notebooks
from halfboard_archive.ratings import Ratings
from halfboard_archive.tables import metadata

SCHEMA = Schema("archive", Path(__file__).parent / "migrations", metadata)


class Archive:
    def __init__(self, database: Database, bus: Bus) -> None:
        self.ratings = Ratings(database)
        self.games = Games(database, self.ratings)
        self.lists = Lists(database)
        self.analyses = Analyses(database)
        self.notebooks = Notebooks(database)
        self.erasures = Erasures(database, bus)
