"""Rows and jobs from before records had `rated`, `event` and `round`."""

import chess
import msgspec
import sqlalchemy as sa

from halfboard.bus.contracts import PageQuery
from halfboard.bus.log import GameLog
from halfboard.protocol.analysis import Puzzle
from halfboard.records.finished_game import FinishedGame
from halfboard.storage.database import open_database
from halfboard_archive.ingest import finished_game
from halfboard_archive.store import SCHEMA, Archive
from testkit.scenario import Scenario

IMPORT = '[Event "The \\"Open\\""]\n[Round "3"]\n\n1. e4 {\n[Round "no tag"]\n} *\n'


def rows_of_revision_4():
    """Ann's rated game ends in the same millisecond as her casual one."""
    same = {
        "mode": "vanilla",
        "start_fen": chess.STARTING_FEN,
        "moves": "",
        "plies": 0,
        "result": "1-0",
    }
    for game, source, at, players in (
        ("rated", "network", 4, ["ann", "ben"]),
        ("casual", "network", 4, ["ann", "cat"]),
        ("erased", "network", 2, ["ann"]),
        ("import", "import", 1, ["ann"]),
    ):
        names = {"white_name": "Åström, Ann", "black_name": game}
        yield "games", {"id": game, "source": source, **names, **same}
        for player in players:
            yield "game_players", {"game_id": game, "player_id": player, "listed_at": at}
    for player, games, at in (("ann", 1, 2), ("ann", 2, 4), ("ben", 1, 4)):
        point = {"player_id": player, "mode": "vanilla", "games": games, "at": at, "rating": 1500}
        yield "rating_history", point
    yield "game_texts", {"game_id": "import", "pgn": IMPORT}
    for ply in (6, 8):
        text = msgspec.json.encode(
            Puzzle(f"p{ply}", "import", ply, chess.STARTING_FEN, ("e2e4",), "a2a3", ())
        )
        yield "puzzles", {"game_id": "import", "ply": ply, "color": "w", "puzzle": text.decode()}


async def test_earlier_rows_are_filled_in(database_url, bus):
    async with open_database(database_url) as opened, opened.transaction() as connection:
        await connection.run_sync(SCHEMA.upgrade, "0004")
        for table, row in rows_of_revision_4():
            await connection.execute(sa.table(table, *map(sa.column, row)).insert(), row)

    async with open_database(database_url, SCHEMA) as opened:
        archive = Archive(opened, bus)
        page = await archive.lists.page(PageQuery("ann", 10, None, name="ann astrom"))
        assert {game.id: (game.rated, game.event, game.round) for game in page.games} == {
            "rated": (True, None, None),
            "casual": (False, None, None),
            "erased": (True, None, None),
            "import": (False, 'The "Open"', "3"),
        }
        assert [puzzle.id for puzzle in await archive.analyses.puzzles_of("ann")] == ["p6"]


async def test_an_earlier_job_gives_a_rated_record(bus):
    scenario = Scenario()
    scenario.play("f2f3 e7e5 g2g4 d8h4")
    job = msgspec.to_builtins(FinishedGame.of(scenario.game)) | {"rated": True}
    for key in ("rated", "event", "round"):
        del job["record"][key]
    game = await finished_game("game", await GameLog.open(bus), msgspec.json.encode(job))
    assert game.record.rated
