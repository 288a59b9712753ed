import asyncio
import io

import chess
import chess.pgn
import pytest

from testkit.client import FOOLS_MATE, api_client
from testkit.server import Server

MARKUP = '<b>"x"</b>\\ ] \'; DROP TABLE games; --'


async def test_games_are_archived_listed_and_exported(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url) as server:
        async with api_client(server.url) as site:
            guests = await site.guest(name=MARKUP), await site.guest(name="♞ 黒")
            ids = []
            for _ in range(5):
                match = await site.match(guests)
                await match.play(*FOOLS_MATE)
                record = await site.record(match.id)
                ids.insert(0, match.id)

            assert record.pop("startedAt") <= record.pop("endedAt")
            assert record == {
                "id": match.id,
                "source": "network",
                "mode": "blind",
                "startFen": chess.STARTING_FEN,
                "moves": list(FOOLS_MATE),
                "seats": {"w": {"name": MARKUP, "bot": None}, "b": {"name": "♞ 黒", "bot": None}},
                "result": "0-1",
                "reason": "checkmate",
                "deviceId": None,
                "rules": "table",
                "rated": False,
                "annulled": False,
                "event": None,
                "round": None,
            }

            game = chess.pgn.read_game(
                io.StringIO((await site.http.get(f"/games/{match.id}/pgn")).text)
            )
            assert [move.uci() for move in game.mainline_moves()] == list(FOOLS_MATE)
            assert game.headers["White"] == MARKUP

            pages, cursor = [], ""
            while cursor is not None:
                page = (await guests[1].get("/games", limit=2, cursor=cursor)).json()
                pages.append([row["id"] for row in page["games"]])
                cursor = page["next"]
            assert pages == [ids[:2], ids[2:4], ids[4:]]
            assert (await (await site.guest()).get("/games")).json() == {"games": [], "next": None}


@pytest.mark.parametrize("route", ["record", "pgn"])
async def test_a_live_game_has_no_record(site, route):
    match = await site.match()
    await match.play("e2e4")
    response = await match.guests[1].get(f"/games/{match.id}/{route}")
    assert (response.status_code, response.json()["code"]) == (409, "not_archived")


async def test_an_aborted_game_is_dropped(site):
    match = await site.match()
    assert (await match.black.command("abort"))["status"] == "aborted"
    response = await site.http.get(f"/games/{match.id}/record")
    assert (response.status_code, response.json()["code"]) == (404, "game_aborted")


async def test_tokens_are_neither_stored_nor_logged(server, site):
    match = await site.match()
    await match.play(*FOOLS_MATE)
    await site.record(match.id)

    stored = b"".join(path.read_bytes() for path in server.data_dir.rglob("*") if path.is_file())
    for guest in match.guests:
        assert guest.id.encode() in stored
        assert guest.token.encode() not in stored + server.log.encode()


async def test_games_that_end_together_are_each_filed_once(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url) as server:
        async with api_client(server.url) as site:
            guests = await site.guest(), await site.guest()
            matches = [await site.match(guests) for _ in range(12)]
            await asyncio.gather(*(match.play(*FOOLS_MATE) for match in matches))
            for match in matches:
                assert (await site.record(match.id))["moves"] == list(FOOLS_MATE)
            for guest, color in zip(guests, "wb", strict=True):
                listed = (await guest.get("/games")).json()["games"]
                rows = sorted((row["id"], row["you"]) for row in listed)
                assert rows == sorted((match.id, color) for match in matches)
