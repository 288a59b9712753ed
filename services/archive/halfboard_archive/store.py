"""The archive's schema, and its stores for games, lists, analyses, notes and ratings."""

from pathlib import Path

from halfboard.storage.database import Database
from halfboard.storage.schema import Schema
from halfboard_archive.analyses import AnalysisStore
from halfboard_archive.corrections import Corrections
from halfboard_archive.erasures import Erasures
from halfboard_archive.final_states import FinalStateStore
from halfboard_archive.games import GameStore
from halfboard_archive.lists import GameLists
from halfboard_archive.notes import NotesStore
from halfboard_archive.progress import ProgressReader
from halfboard_archive.ratings import RatingStore
from halfboard_archive.standings import Standings
from halfboard_archive.tables import metadata

SCHEMA = Schema("archive", Path(__file__).parent / "migrations", metadata)


class Archive:
    def __init__(self, database: Database) -> None:
        self.ratings = RatingStore(database)
        self.games = GameStore(database, self.ratings)
        self.lists = GameLists(database)
        self.analyses = AnalysisStore(database)
        self.progress = ProgressReader(database)
        self.notes = NotesStore(database)
        self.erasures = Erasures(database)
        self.final_states = FinalStateStore(database)
        self.standings = Standings(database)
        self.corrections = Corrections(database)
