import gzip

import chess
import pytest

from halfboard.pgn.game import MAX_GAME_BYTES, MAX_PLIES
from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.pgn import DARKBOARD, MISSED_MATE
from testkit.server import Server

FILE = f'[White "100% <b>"]\n{MISSED_MATE}\n1. e5 *\n\n1. d4 {{kept}} (1. c4) 1/2-1/2\n'


@pytest.fixture
async def either_site(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url) as server:
        async with api_client(server.url) as site:
            yield site


async def test_from_import_to_notes_puzzles_and_deletion(either_site):
    owner, stranger = await either_site.guest(), await either_site.guest()

    async def listed(**filters):
        return [row["id"] for row in (await owner.get("/games", **filters)).json()["games"]]

    answer = (await owner.request("POST", "/imports", content=FILE)).json()
    assert answer["problems"] == [{"game": 2, "line": 4, "message": "The move 1. e5 is illegal."}]
    mate, draw = answer["games"]
    assert await owner.import_games(gzip.compress(FILE.encode("utf-16"))) == [mate, draw]
    assert await listed() == [mate, draw]
    assert "1. d4 { kept } ( 1. c4 )" in (await owner.get(f"/games/{draw}/pgn")).text

    match = await either_site.match((owner, stranger))
    await match.play(*FOOLS_MATE)
    await either_site.record(match.id)
    assert await listed(source="import") == await listed(mode="vanilla") == [mate, draw]
    assert await listed(outcome="lost") == await listed(color="w") == [match.id]
    assert (await listed(outcome="won"), await listed(outcome="drawn")) == ([], [draw])
    assert await listed(name="% <B") == await listed(name="%") == [mate]

    notes = f"/games/{mate}/notes"
    edit = {"pgn": "1. e4 {mine} *", "revision": 0}
    assert (await owner.request("PUT", notes, json=edit)).json() == {**edit, "revision": 1}
    assert (await owner.request("PUT", notes, json=edit)).json()["code"] == "stale_notes"
    assert (await owner.get(notes)).json() == {**edit, "revision": 1}
    assert (await stranger.get(notes)).json() == {"pgn": None, "revision": 0}

    await either_site.when_ready(f"/games/{mate}/analysis")
    assert "Qxf7# was best" in (await owner.get(f"/games/{mate}/pgn", analysis=True)).text
    puzzles = {p["ply"]: p for p in (await owner.get("/me/puzzles")).json()["puzzles"]}
    assert (puzzles[6]["solution"], puzzles[6]["played"]) == (["h5f7"], "d2d3")
    assert puzzles[6]["themes"] == ["mate", "mateIn1", "oneMove"]
    assert (await stranger.get("/me/puzzles")).json() == {"puzzles": []}

    assert (await stranger.request("DELETE", f"/games/{mate}")).status_code == 409
    assert (await owner.request("DELETE", f"/games/{match.id}")).status_code == 409
    assert (await owner.request("DELETE", f"/games/{mate}")).status_code == 204
    assert await listed() == [match.id, draw]
    assert (await owner.get(f"/games/{mate}/analysis")).status_code == 404


async def test_a_deleted_import_stays_while_others_have_notes_on_it(either_site):
    owner, reader = await either_site.guest(), await either_site.guest()
    file = "1. e4 {the owner's} *\n\n1. d4 *\n\n1. c4 *"
    cleared, orphaned, unnoted = games = await owner.import_games(file)
    notes = {"pgn": "1. e4 {the reader's} *", "revision": 1}

    async def write(who, game, pgn, revision=0):
        body = {"pgn": pgn, "revision": revision}
        assert (await who.request("PUT", f"/games/{game}/notes", json=body)).is_success

    async def is_gone(game):
        return (await either_site.http.get(f"/games/{game}/record")).status_code == 404

    for game in games:
        await write(owner, game, "1. e4 {mine} *")
        await write(reader, game, None if game == unnoted else notes["pgn"])
    assert (await owner.request("DELETE", f"/games/{cleared}")).status_code == 204
    assert (await reader.get(f"/games/{cleared}/notes")).json() == notes
    assert (await owner.get(f"/games/{cleared}/notes")).json()["pgn"] is None
    assert "owner's" not in (await reader.get(f"/games/{cleared}/pgn")).text
    assert [row["id"] for row in (await owner.get("/games")).json()["games"]] == games[1:]

    assert (await owner.request("POST", "/imports", content=file)).json()["added"] == [cleared]
    assert "owner's" in (await owner.get(f"/games/{cleared}/pgn")).text

    await owner.request("DELETE", "/me")
    await eventually(lambda: is_gone(unnoted))
    assert (await reader.get(f"/games/{orphaned}/notes")).json() == notes
    await write(reader, cleared, None, revision=1)
    await eventually(lambda: is_gone(cleared))
    await reader.request("DELETE", "/me")
    await eventually(lambda: is_gone(orphaned))


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "no chess game"),
        (b"1. e5 *", 422, "illegal"),
        (gzip.compress(b" " * 40_000_000, 1), 413, "unpacks"),
        (b'[Event "x"]\n*\n' * 5001, 413, "5,000 games"),
    ],
    ids=["empty", "illegal", "bomb", "too many"],
)
async def test_a_refused_file_adds_nothing(site, content, status, cause):
    guest = await site.guest()
    response = await guest.request("POST", "/imports", content=content)
    assert response.status_code == status
    assert cause in response.json()["message"]
    assert (await guest.get("/games")).json()["games"] == []


async def test_the_largest_games_fit_through_the_bus(own_site):
    quotes = '"' * (MAX_GAME_BYTES - 100)
    guest = await own_site.guest()
    wordy, long = await guest.import_games(
        f"1. e4 {{{quotes}}} *\n" + "Nf3 Nf6 Ng1 Ng8 " * (MAX_PLIES // 4)
    )
    assert quotes in (await guest.get(f"/games/{wordy}/pgn")).text
    assert len((await own_site.record(long))["moves"]) == MAX_PLIES


async def test_openings_are_named_by_position(site):
    board = chess.Board()
    for move in ("e4", "c5"):
        board.push_san(move)
    openings = (await site.http.get("/openings")).json()["openings"]
    eco, name = openings[" ".join(board.fen().split()[:3])]
    assert (eco, name.split()[0]) == ("B20", "Sicilian")


async def test_a_file_is_read_in_the_encoding_that_is_named(site):
    guest, content = await site.guest(), '[White "Dvořák"]\n1. e4 *'.encode("cp1250")
    read = await guest.request("POST", "/imports?encoding=windows-1250", content=content)
    assert (await site.record(read.json()["games"][0]))["seats"]["w"]["name"] == "Dvořák"
    for name in ("klingon", "rot13", "unicode_escape", "%00"):
        refused = await guest.request("POST", f"/imports?encoding={name}", content=content)
        assert "is not an encoding" in refused.json()["message"]


async def test_notes_of_the_largest_size_are_taken_however_json_spells_them(site):
    guest = await site.guest()
    (game_id,) = await guest.import_games(b"1. c4 *")
    for size, status in ((750_001, 413), (750_000, 200)):
        body = b'{"revision": 0, "pgn": "%s"}' % (rb"\u003c" * size)
        saved = await guest.request("PUT", f"/games/{game_id}/notes", content=body)
        assert saved.status_code == status


async def test_a_game_from_elsewhere_comes_in_blind_with_your_side(either_site):
    owner = await either_site.guest()

    async def imported(content, **query):
        answer = (await owner.request("POST", "/imports", content=content, params=query)).json()
        rows = {row["id"]: row for row in (await owner.get("/games")).json()["games"]}
        return [rows[game] for game in answer.get("games", [])] or answer

    (row,) = await imported(DARKBOARD)
    assert (row["mode"], row["rules"], row["you"]) == ("blind", "wild16", None)
    calls = (await owner.get(f"/games/{row['id']}/calls")).json()["calls"]
    assert (calls[0]["from"], calls[0]["to"]) == ("e2", "d3")
    assert len((await either_site.when_ready(f"/games/{row['id']}/fair")).json()["plies"]) == 9

    assert await imported(DARKBOARD, side="birch") == [{**row, "you": "b"}]
    assert await imported(DARKBOARD) == [{**row, "you": "b"}]
    sides = [await it.get(f"/games/{row['id']}/side") for it in (owner, await either_site.guest())]
    assert [side.json()["you"] for side in sides] == ["b", None]
    assert len((await owner.get("/games", outcome="lost")).json()["games"]) == 1

    (told,) = await imported("1. e4 *", rules="rand", side="w")
    assert (told["mode"], told["rules"], told["you"]) == ("blind", "rand", "w")
    assert (await imported("1. e4 *", rules="house"))["code"] == "bad_request"


async def test_a_file_comes_in_once_whatever_its_rules_and_says_where_a_name_fits_nobody(
    either_site,
):
    owner = await either_site.guest()
    file = '[White "Ann"] [Black "Ben"] 1. e4 *\n[White "Ann"] [Black "Annie"] 1. d4 *'

    async def imported(content=file, **query):
        return (await owner.request("POST", "/imports", content=content, params=query)).json()

    first = await imported(rules="berkeley", side="Zoe")
    assert (first["withoutSide"], first["underOtherRules"]) == (2, 0)
    for query in ({}, {"rules": "wild16"}):
        again = await imported(side="ann", **query)
        assert again == {**first, "added": [], "withoutSide": 1, "underOtherRules": 2}
    rows = (await owner.get("/games")).json()["games"]
    assert [(row["rules"], row["you"]) for row in rows] == [("berkeley", "w"), ("berkeley", None)]

    await owner.request("DELETE", f"/games/{first['games'][0]}")
    assert len((await imported(rules="wild16"))["added"]) == 1
