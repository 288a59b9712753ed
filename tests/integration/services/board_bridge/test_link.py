"""Whose the board's games and notes are, and what becomes of a link that is given up."""

import json

import pytest

from testkit.bridge import MATE_IN_ONE, running_bridge
from testkit.client import eventually
from testkit.tournaments import created, next_match


async def _win(person):
    game = await person.start(startFen=MATE_IN_ONE)
    await person.move("d1h5")
    await person.screen.when_ready(f"/games/{game}/analysis")
    return game


async def _uploads(guest, count=1):
    async def probe():
        games = (await guest.get("/games")).json()["games"]
        return len(games) >= count and [game["id"] for game in games]

    return await eventually(probe)


async def _write_notes(request, game, pgn):
    path = f"/games/{game}/notes"
    revision = (await request("GET", path)).json()["revision"]
    assert (await request("PUT", path, json={"pgn": pgn, "revision": revision})).status_code == 200


async def _wait_for_notes(request, game, pgn):
    async def probe():
        return (await request("GET", f"/games/{game}/notes")).json()["pgn"] == pgn

    await eventually(probe)


@pytest.mark.parametrize("is_linked_first", [True, False])
async def test_a_game_is_uploaded_only_to_the_player_who_began_it(
    board, site, tmp_path, is_linked_first
):
    first, second = await site.guest(), await site.guest()
    async with running_bridge(board, tmp_path) as person:
        if is_linked_first:
            await person.link_to(first)
        game = await person.start(startFen=MATE_IN_ONE)
        if not is_linked_first:
            await person.link_to(first)
        await person.http.delete("/machine/link")

    async with running_bridge(board, tmp_path) as person:
        await person.link_to(second)
        await person.wait_for_message("Your move")
        await person.move("d1h5")
        await person.screen.when_ready(f"/games/{game}/analysis")
        await _win(person)
        await _uploads(second)
        state = await person.until(lambda state: state["link"]["pendingUploads"] == 0)
        assert (len(await _uploads(second)), state["link"]["keptForOthers"]) == (1, 1)

        await person.http.delete("/machine/link")
        await person.link_to(first)
        assert len(await _uploads(first)) == 1


async def test_notes_go_both_ways_and_a_conflict_loses_neither(person, site):
    owner, here = await site.guest(), person.http.request
    game = await _win(person)
    await _write_notes(here, game, "{before the link} *")
    await person.link_to(owner)
    (uploaded,) = await _uploads(owner)
    await _wait_for_notes(owner.request, uploaded, "{before the link} *")
    await _write_notes(owner.request, uploaded, "{on the site} *")
    await _wait_for_notes(here, game, "{on the site} *")
    await _write_notes(here, game, "{on the board} *")
    await _wait_for_notes(owner.request, uploaded, "{on the board} *")

    await person.http.delete("/machine/link")
    await _write_notes(here, game, "{here} *")
    await _write_notes(owner.request, uploaded, "{there} *")
    await person.link_to(owner)
    await person.wait_for_notice("both here and on the site")
    await _wait_for_notes(here, game, "{here} *")
    await _wait_for_notes(owner.request, uploaded, "{there} *")

    await _write_notes(owner.request, uploaded, None)
    await _wait_for_notes(here, game, "{here} *")
    await _wait_for_notes(owner.request, uploaded, "{here} *")
    assert (await person.machine())["notices"] == []


async def test_notes_in_a_file_that_names_no_owner_go_to_whoever_has_the_game(
    board, site, tmp_path
):
    owner, other = await site.guest(), await site.guest()
    async with running_bridge(board, tmp_path) as person:
        await person.link_to(owner)
        game = await _win(person)
        await person.until(lambda state: state["link"]["pendingUploads"] == 0)
        await person.http.delete("/machine/link")
        await _write_notes(person.http.request, game, "{mine} *")
    path = tmp_path / "games" / f"{game}.json"
    stored = json.loads(path.read_text())
    path.write_text(json.dumps({k: stored[k] for k in stored.keys() - {"owner", "notesInStep"}}))

    async with running_bridge(board, tmp_path) as person:
        await person.link_to(other)
        await person.http.delete("/machine/link")
        await person.link_to(owner)
        await _wait_for_notes(owner.request, stored["uploadedAs"], "{mine} *")
    assert (await other.get(f"/games/{stored['uploadedAs']}/notes")).json()["pgn"] is None


async def test_a_code_that_was_cancelled_or_replaced_is_refused(person, site):
    owner = await site.guest()
    replaced, cancelled = await person.get_code(site), await person.get_code(site)
    await person.http.delete("/machine/link")
    for code in (replaced, cancelled):
        assert (await owner.post("/me/boards", code=code)).status_code == 404


async def test_a_code_entered_while_the_board_was_off_leaves_no_board_behind(board, site, tmp_path):
    owner = await site.guest()
    async with running_bridge(board, tmp_path) as person:
        code = await person.get_code(site)
    assert (await owner.post("/me/boards", code=code)).status_code == 201
    async with running_bridge(board, tmp_path):
        await _wait_for_no_boards(owner)


async def test_an_outage_is_announced_and_an_unlink_during_it_holds(person, own_site, own_server):
    owner = await own_site.guest()
    await person.link_to(owner)
    own_server.kill()
    await person.wait_for_notice("its games and puzzles are not listed")
    assert (await person.http.get("/games")).json()["games"] == []
    await person.http.delete("/machine/link")
    assert (await person.machine())["notices"] == []
    own_server.start()
    await _wait_for_no_boards(owner)


async def _wait_for_no_boards(owner):
    async def probe():
        return (await owner.get("/me/boards")).json() == {"boards": []}

    await eventually(probe)


async def test_a_players_page_and_the_limits_are_fetched_from_the_site(person, site):
    owner = await site.account()
    await person.link_to(owner)
    for path in (f"/players/{owner.username}", "/limits"):
        assert (await person.http.get(path)).json() == (await site.http.get(path)).json()


async def test_what_a_games_page_and_its_review_ask_for_reaches_the_site(person, site):
    owner, rival = players = [await site.account(), await site.account()]
    await person.link_to(owner)
    path = await created(owner, players)
    await owner.post(f"{path}/start")
    match = await next_match(site, path, players)
    tournament = await person.screen.open_socket(f"{path}/ws?lastGames=0")
    await tournament.send(type="hello")
    assert (await tournament.receive())["me"]["game"] == match.id

    await match.white.command("resign")
    await site.record(match.id)
    side = f"/games/{match.id}/side"
    assert (await person.http.get(side)).json() == (await owner.get(side)).json()
    report = {"reason": "abuse", "game": match.id, "color": (await rival.get(side)).json()["you"]}
    assert (await person.http.post("/reports", json=report)).status_code == 204
    assert [it["game"] for it in (await owner.get("/me/export")).json()["reports"]] == [match.id]


async def test_a_new_link_leaves_no_word_of_the_last_ones_end(person, site):
    owner = await site.guest()
    board_id = await person.link_to(owner)
    match = await site.match((owner, await site.guest()))
    await person.screen.hello(match.id)
    await person.wait_for_message("Your move")
    await owner.request("DELETE", f"/me/boards/{board_id}")
    await person.until(lambda state: not state["game"] and state["link"]["state"] == "unlinked")
    await person.link_to(owner)
    assert (await person.machine())["notices"] == []
