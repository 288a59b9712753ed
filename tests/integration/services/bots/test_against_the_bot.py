import random

import chess
import pytest

from halfboard.rules.geometry import geometric_targets
from testkit.client import FOOLS_MATE


def _tries(frame, rng):
    seen = frame["view"]
    board = chess.Board(f"{seen['board']} {seen['toMove']} {seen['castling'] or '-'} - 0 1")
    tries = [
        f"{chess.square_name(source)}{chess.square_name(target)}q"
        for source in chess.SquareSet(board.occupied_co[board.turn])
        for target in geometric_targets(board, source)
    ]
    rng.shuffle(tries)
    return tries


@pytest.mark.parametrize(
    ("mode", "rules"),
    [
        ("blind", "table"),
        ("blind", "english"),
        ("blind", "wild16"),
        ("vanilla", "table"),
        ("fog", "table"),
    ],
)
async def test_a_whole_game_in_which_only_the_persons_tries_are_heard(site, mode, rules):
    rng, guest = random.Random(1), await site.guest()
    game = await guest.create(mode=mode, rules=rules, opponent="casual", color="b")
    socket = await guest.sit(game)

    while True:
        frame = await socket.until(lambda f: f["result"] or f["view"]["toMove"] == "b")
        if frame["result"]:
            break
        for move in _tries(frame, rng):
            if socket.state["view"]["ply"] != frame["view"]["ply"]:
                break
            if socket.state["touched"] in (None, move[:2]):
                await socket.commit(move)

    said = [each for frame in socket.frames for each in frame.get("announcements", [])]
    assert [each["n"] for each in said] == list(range(len(said)))
    assert not [each for each in said if each["by"] == "w" and each["text"] == "illegal_move"]
    assert (await site.record(game))["seats"]["w"] == {"name": "Casual", "bot": "casual"}


async def test_the_bot_declines_a_draw_and_takes_a_rematch(site):
    guest = await site.guest()
    socket = await guest.sit(await guest.create(opponent="casual"))
    await socket.commit(FOOLS_MATE[0])
    await socket.until_ply(2)
    await socket.command("offer_draw")
    assert (await socket.until(lambda frame: not frame["drawOffer"]))["status"] == "active"

    await socket.command("resign")
    rematch = await guest.sit((await socket.command("offer_rematch"))["rematch"]["game"])
    assert (await rematch.until_ply(1))["you"] == "b"


async def test_a_bot_that_knows_it_is_losing_takes_a_draw_in_either_turn(site):
    guest = await site.guest()
    fen = "4k3/7p/8/8/8/8/PPPP4/RNBQK3 w - - 0 1"
    socket = await guest.sit(await guest.create(opponent="recon", startFen=fen))
    await socket.commit("a2a3")
    await socket.until_ply(2)
    await socket.command("offer_draw")
    assert (await socket.until(lambda frame: frame["result"]))["reason"] == "agreement"


async def test_the_bot_answers_again_after_a_takeback(site):
    guest = await site.guest()
    socket = await guest.sit(await guest.create(mode="vanilla", opponent="casual"))
    await socket.commit("e2e4")
    assert (await socket.until_ply(2))["canTakeBack"]
    assert (await socket.command("takeback", ply=2))["truth"]["moves"] == []
    assert (await socket.command("takeback", ply=2))["code"] == "stale_move"
    await socket.commit("d2d4")
    assert (await socket.until_ply(2))["truth"]["moves"][0] == "d2d4"
