"""Rows as an earlier release stored them."""

import chess
import msgspec
import sqlalchemy as sa

from halfboard.bus.contracts import PageQuery, PlayersGame
from halfboard.protocol.analysis import Puzzle
from halfboard.storage.database import open_database
from halfboard.stores.annulments import Annulment
from halfboard_archive.store import SCHEMA, Archive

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


async def test_earlier_rows_are_filled_in(database_url):
    async with open_database(database_url) as opened, opened.transaction() as connection:
        await connection.run_sync(SCHEMA.upgrade, "0004")
        for table, row in rows_of_revision_4():
            await connection.execute(sa.table(table, *map(sa.column, row)).insert(), row)

    async with open_database(database_url, SCHEMA) as opened:
        archive = Archive(opened)
        page = await archive.lists.page(PageQuery("ann", 10, None, name="ann astrom"))
        assert {game.id: (game.rated, game.event, game.round) for game in page.games} == {
            "rated": (True, None, None),
            "casual": (False, None, None),
            "erased": (True, None, None),
            "import": (False, 'The "Open"', "3"),
        }
        assert [puzzle.id for puzzle in await archive.analyses.puzzles_of("ann")] == ["p6"]


async def test_a_name_that_was_erased_earlier_leaves_the_opponents_notes(database_url):
    game = next(rows_of_revision_4())[1] | {"black_name": "Deleted player"}
    notes = {"game_id": "rated", "player_id": "ann", "revision": 1}
    notes["pgn"] = '[White "Ann"]\n[Black "B \\"B\\""]\n*'
    async with open_database(database_url) as opened, opened.transaction() as connection:
        await connection.run_sync(SCHEMA.upgrade, "0004")
        for table, row in (("games", game), ("game_notes", notes)):
            await connection.execute(sa.table(table, *map(sa.column, row)).insert(), row)

    async with open_database(database_url, SCHEMA) as opened:
        kept = await Archive(opened).notes.read(PlayersGame("ann", "rated"))
    assert kept.pgn == '[White "Ann"]\n[Black "Deleted player"]\n*'


async def test_an_earlier_game_can_be_annulled(database_url):
    ann = {"player_id": "ann", "mode": "vanilla", "games": 2, "rating": 1600, "rated_at": 4}
    async with open_database(database_url) as opened, opened.transaction() as connection:
        await connection.run_sync(SCHEMA.upgrade, "0004")
        rating = "ratings", {**ann, "deviation": 200, "volatility": 0.06}
        for table, row in (*rows_of_revision_4(), rating):
            await connection.execute(sa.table(table, *map(sa.column, row)).insert(), row)
        await connection.execute(sa.text("UPDATE games SET ended_at = 2 WHERE id = 'erased'"))
        await connection.execute(sa.text("UPDATE rating_history SET rating = 1700 - 25 * at"))

    async with open_database(database_url, SCHEMA) as opened:
        archive = Archive(opened)
        await archive.corrections.apply(Annulment("erased", 5))
        summary = (await archive.ratings.summaries("ann"))["vanilla"]
        assert (summary.rating, [point.rating for point in summary.history]) == (1450, [1450])
