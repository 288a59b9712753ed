"""A move made by hand is played, or the screen says why not."""

import asyncio

import chess
import pytest

from halfboard.client.seat import Seat
from testkit.bridge import running_bridge


async def _begin(person, site, **options):
    owner = await site.guest()
    await person.link_to(owner)
    match = await site.match((owner, await site.guest(name="Birch")), **options)
    await person.screen.hello(match.id)
    await person.wait_for_placement(match.white.state["view"]["board"])
    await person.wait_for_message("Your move")
    return match


async def _move(person, uci):
    await person.move(uci)
    await person.wait_for_message("Sending")


@pytest.fixture
def passage(monkeypatch):
    """Holds the board's tries back until it is set."""
    is_open, commit = asyncio.Event(), Seat.commit

    async def delayed(*arguments, **options):
        await is_open.wait()
        return await commit(*arguments, **options)

    monkeypatch.setattr(Seat, "commit", delayed)
    return is_open


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("begins_another", [False, True])
async def test_a_move_made_while_the_site_is_down_is_sent_when_it_is_back(
    board, own_site, own_server, tmp_path, restarts, begins_another
):
    async def bring_the_site_back(person):
        waiting = "against Birch is kept"
        await (
            person.wait_for_notice(waiting)
            if begins_another
            else person.wait_for_message("Sending")
        )
        own_server.start()
        await match.reconnect()
        await match.black.until_ply(1)
        await match.black.commit("e7e5")
        await person.until(lambda state: state["notices"] == [])
        if begins_another:
            assert person.placement == chess.STARTING_BOARD_FEN
        else:
            await person.wait_for_ply(match.id, 2)

    async with running_bridge(board, tmp_path / "bridge") as person:
        match = await _begin(person, own_site, mode="vanilla")
        own_server.kill()
        await _move(person, "e2e4")
        if begins_another:
            await person.start()
        if not restarts:
            await bring_the_site_back(person)
    if restarts:
        async with running_bridge(board, tmp_path / "bridge") as person:
            await bring_the_site_back(person)


async def test_a_try_whose_answer_was_lost_is_not_made_twice(board, site, tmp_path, monkeypatch):
    commit, is_stored = Seat.commit, asyncio.Event()

    async def unanswered(*arguments, **options):
        await commit(*arguments, **options)
        is_stored.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(Seat, "commit", unanswered)
        async with running_bridge(board, tmp_path / "bridge") as person:
            match = await _begin(person, site, mode="vanilla")
            await _move(person, "e2e4")
            await is_stored.wait()
    async with running_bridge(board, tmp_path / "bridge") as person:
        await person.wait_for_message("Waiting for your opponent")
        await person.wait_for_ply(match.id, 1)
        assert not any("not played" in each for each in (await person.machine())["notices"])


async def test_a_delayed_move_is_not_played_a_turn_later(person, site, passage):
    match = await _begin(person, site)
    await _move(person, "a2a3")
    await match.play("e2e4", "e7e5")
    passage.set()
    await person.wait_for_notice("against Birch was not played. The game has moved on")
    frame = await person.wait_for_ply(match.id, 2)
    assert frame["view"]["board"] == "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR"

    await person.wait_for_message("Your move")
    await person.move("d2d4")
    await person.until(lambda state: state["notices"] == [])


async def test_a_try_that_fails_in_a_game_put_aside_is_reported(person, site, passage):
    await _begin(person, site)
    await _move(person, "e2d3")
    await person.order("leave")
    passage.set()
    await person.wait_for_notice("against Birch was not played. Open that game")


async def test_unlinking_says_that_it_drops_a_move(person, site, passage):
    await _begin(person, site)
    await _move(person, "e2e4")
    await person.http.delete("/machine/link")
    (notice,) = (await person.machine())["notices"]
    assert "was not played. The board was unlinked" in notice
