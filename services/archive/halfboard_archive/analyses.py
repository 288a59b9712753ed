"""Storing each game's analysis, fair review and puzzles."""

from itertools import groupby

import msgspec
import sqlalchemy as sa

from halfboard.bus.contracts import Analysed, FairlyReviewed, JobKey
from halfboard.coach.review import current_review
from halfboard.protocol.analysis import Artifact, Ply, Puzzle
from halfboard.protocol.fair_review import FairReview
from halfboard.records.listed_puzzle import ListedPuzzle, listed_puzzles
from halfboard.records.record import RecordHeader
from halfboard.refusal import NotBlind, Refusal
from halfboard.storage.database import Database
from halfboard_archive.analysis_jobs import remove_job
from halfboard_archive.games import NotArchived, require_game
from halfboard_archive.rows import HEADER_COLUMNS, header_of
from halfboard_archive.tables import game_analysis, game_fair_reviews, game_players, games, puzzles

MAX_PUZZLES_LISTED = 500


class AnalysisStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, analysed: Analysed) -> None:
        """Store a game's artifact and puzzles together, unless it has them."""
        artifact = analysed.artifact
        row = {
            "game_id": analysed.game,
            "version": artifact.version,
            "engine": artifact.engine,
            "nodes": artifact.nodes,
            "white_acpl": artifact.acpl["w"],
            "black_acpl": artifact.acpl["b"],
            "plies": msgspec.json.encode(artifact.plies).decode(),
        }
        async with self._database.transaction() as connection:
            await require_game(connection, analysed.game)
            await connection.execute(self._database.insert_new(game_analysis), row)
            await remove_job(connection, JobKey(analysed.game))
            for puzzle in analysed.puzzles:
                await connection.execute(self._database.insert_new(puzzles), _puzzle_row(puzzle))

    async def artifact(self, game_id: str) -> Artifact:
        select = sa.select(game_analysis).where(game_analysis.c.game_id == game_id)
        async with self._database.transaction() as connection:
            row = (await connection.execute(select)).first()
            if row is None:
                await require_game(connection, game_id)
                raise Refusal("not_analysed", "The engine has not finished this game yet.")
        plies = msgspec.json.decode(row.plies, type=list[Ply])
        acpl = row.white_acpl, row.black_acpl
        return Artifact(row.version, row.engine, row.nodes, {"w": acpl[0], "b": acpl[1]}, plies)

    async def add_fair(self, reviewed: FairlyReviewed) -> None:
        """Store a game's review and puzzles, in place of any that it has."""
        row = {"game_id": reviewed.game, "review": msgspec.json.encode(reviewed.review).decode()}
        async with self._database.transaction() as connection:
            await require_game(connection, reviewed.game)
            for table in (game_fair_reviews, puzzles):
                await connection.execute(table.delete().filter_by(game_id=reviewed.game))
            await connection.execute(self._database.insert_new(game_fair_reviews), row)
            for puzzle in reviewed.puzzles:
                await connection.execute(self._database.insert_new(puzzles), _puzzle_row(puzzle))
            await remove_job(connection, JobKey(reviewed.game, is_fair=True))

    async def fair(self, game_id: str) -> FairReview:
        select = sa.select(games.c.mode, game_fair_reviews.c.review).select_from(
            games.outerjoin(game_fair_reviews)
        )
        row = (await self._database.execute(select.where(games.c.id == game_id))).first()
        if row is None:
            raise NotArchived
        if row.mode == "vanilla":
            raise NotBlind
        if not (review := row.review and current_review(row.review)):
            raise Refusal("not_analysed", "The fair review is not finished yet.")
        return review

    async def puzzles_of(self, player: str) -> list[ListedPuzzle]:
        listed = game_players.c
        select = (
            sa.select(*HEADER_COLUMNS, puzzles.c.puzzle)
            .select_from(game_players.join(games).join(puzzles))
            .where(listed.player_id == player)
            .where(listed.color.is_(None) | (listed.color == puzzles.c.color))
            .order_by(listed.listed_at.desc(), listed.game_id.desc(), puzzles.c.ply)
            .limit(MAX_PUZZLES_LISTED)
        )
        rows = (await self._database.execute(select)).mappings().all()
        found: list[ListedPuzzle] = []
        for header, of_game in groupby(rows, key=header_of):
            stored = (msgspec.json.decode(row["puzzle"], type=Puzzle) for row in of_game)
            found += listed_puzzles(RecordHeader(**header), stored)
        return found


def _puzzle_row(puzzle: Puzzle) -> dict[str, object]:
    return {
        "game_id": puzzle.game,
        "ply": puzzle.ply,
        "color": puzzle.solver,
        "puzzle": msgspec.json.encode(puzzle).decode(),
    }
