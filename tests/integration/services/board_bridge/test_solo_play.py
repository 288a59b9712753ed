import json

import chess
import pytest

from halfboard.compiled.cache import is_compiled
from halfboard_board.planning.arrangement import Arrangement
from testkit.bridge import GEOMETRY, MATE_IN_ONE, running_bridge

START = chess.STARTING_BOARD_FEN
PAWN = Arrangement.start().occupants[chess.E2]


async def test_a_move_by_hand_is_answered_and_can_be_taken_back(person):
    game = await person.start()
    await person.move("e2e4")
    assert (await person.wait_for_ply(game, 2))["truth"]["moves"][0] == "e2e4"
    await person.order("take-back")
    await person.wait_for_placement(START)
    assert (await person.frame(game))["truth"]["moves"] == []


async def test_fog_of_war_is_refused_by_name(person):
    answer = await person.screen.http.post("/games", json={"mode": "fog", "opponent": "casual"})
    assert "Fog of War" in answer.json()["message"]


async def test_an_illegal_move_is_called_and_put_back(person):
    game = await person.start(mode="blind", opponent="casual", clock={"perMove": 86_400})
    (listed,) = (await person.http.get("/me/playing")).json()["games"]
    assert (listed["clock"]["perMove"], listed["clock"]["running"]) == (86_400, "w")
    await person.move("e2e5")
    await person.wait_for_placement("8/8/8/8/8/8/PPPPPPPP/RNBQKBNR")
    frame = await person.frame(game)
    assert (frame["touched"], frame["announcements"][0]["text"]) == ("e2", "illegal_move")
    assert (await person.http.post("/machine/orders/take-back")).status_code == 409


async def test_the_gantry_brings_the_rook_and_asks_what_a_pawn_becomes(person):
    game = await person.start(startFen="n7/1Ppppppp/1k6/8/8/8/P1PPPPPP/RNBQK2R w K - 0 1")
    await person.move("e1g1")
    assert (await person.wait_for_ply(game, 2))["view"]["board"].endswith("RNBQ1RK1")
    await person.order("take-back")
    await person.wait_for_ply(game, 0)
    await person.wait_for_message("Your move")

    await person.move("b7a8")
    assert "b7a8n" in (await person.wait_for_message("What does the pawn become?"))["choices"]
    await person.http.post("/machine/choice", json={"move": "b7a8n"})
    await person.until(lambda state: any(disc["standsFor"] == "n" for disc in state["discs"]))


async def test_a_finished_game_is_analysed_stored_and_followed_after_a_restart(board, tmp_path):
    async with running_bridge(board, tmp_path) as person:
        game = await person.start(startFen=MATE_IN_ONE)
        await person.move("d1h5")
        artifact = (await person.screen.when_ready(f"/games/{game}/analysis")).json()
        assert artifact["plies"][0]["mate"] == 0
    stored = json.loads((tmp_path / "games" / f"{game}.json").read_text())
    assert (stored["format"], stored["pendingUpload"]) == (1, True)
    (tmp_path / "games" / "torn.json").write_text('{"format": 1, "rec')
    stored["record"] |= {"id": "edited", "moves": ["e2e5"]}
    (tmp_path / "games" / "edited.json").write_text(json.dumps(stored))

    async with running_bridge(board, tmp_path) as person:
        notices = (await person.machine())["notices"]
        assert ["edited.json" in notices[0], "torn.json" in notices[1]] == [True, True]
        assert [each["id"] for each in (await person.http.get("/games")).json()["games"]] == [game]
        assert (await person.http.get("/games?outcome=lost")).json()["games"] == []
        assert "3. Qh5# 1-0" in (await person.http.get(f"/games/{game}/pgn")).text

        await person.http.put("/machine/position", json={"startFen": MATE_IN_ONE})
        await person.wait_for_placement(MATE_IN_ONE.split()[0])
        sent = len(board.grbl.received)
        await person.start(startFen=MATE_IN_ONE)
        assert len(board.grbl.received) == sent
        refused = await person.http.put("/machine/position", json={"startFen": MATE_IN_ONE})
        assert "put it aside" in refused.json()["message"]


async def test_two_pieces_change_places_though_no_sensor_could_tell(person):
    swapped = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/NRBQKBNR"
    await person.http.put("/machine/position", json={"startFen": f"{swapped} w - - 0 1"})
    await person.wait_for_placement(swapped)


async def test_without_sensors_the_board_makes_the_moves_entered_on_screen(board, tmp_path):
    async with running_bridge(board, tmp_path, sensors=False) as person:
        game = await person.start()
        socket = await person.screen.hello(game)
        assert (await socket.commit("e2e4", id="once"))["view"]["ply"] == 1
        assert (await socket.commit("e2e4", id="once"))["type"] == "update"
        await person.wait_for_ply(game, 2)


async def test_a_flag_falls_with_nobody_at_the_screen(person):
    game = await person.start(clock={"initial": 1})
    await (await person.screen.hello(game)).commit("e2e4")
    assert (await person.screen.record(game))["reason"] == "timeout"


async def test_a_knocked_piece_and_an_alarm_each_say_what_to_do(person, board):
    game = await person.start()
    await person.move("a7a5")
    await person.wait_for_message("Clear a5. Put the right piece on a7.")
    await person.move("a5a7")
    await person.wait_for_message("Your move")

    board.grbl.alarm()
    await person.move("e2e4")
    assert (await person.wait_for_message("limit switch"))["state"] == "stopped"
    assert not board.surface.magnet
    await person.order("resume")
    await person.wait_for_ply(game, 2)


async def test_stop_switches_the_magnet_off_and_resume_carries_on(person, board):
    game = await person.start()
    board.grbl.speed = 1
    await (await person.screen.hello(game)).commit("e2e4")
    await person.until(lambda _: board.surface.held and PAWN not in board.surface.places())
    await person.order("stop")
    await person.until(lambda _: not board.surface.magnet)
    assert board.surface.positions[PAWN] != GEOMETRY.points[chess.E4]
    board.grbl.speed = 200
    await person.order("resume")
    await person.wait_for_ply(game, 2)


async def test_a_move_that_cannot_be_stored_is_put_back(person, tmp_path):
    game = await person.start()
    obstacle = tmp_path / "bridge" / "board" / "playing" / f".{game}.json.draft"
    obstacle.mkdir()
    await person.move("e2e4")
    await person.until(lambda state: "Cannot write" in "".join(state["notices"]))
    await person.wait_for_placement(START)
    obstacle.rmdir()
    await person.move("e2e4")
    await person.wait_for_ply(game, 2)


async def test_other_sites_pages_and_names_are_refused(person):
    for headers in ({"Origin": "https://elsewhere.example"}, {"Host": "elsewhere.example"}):
        assert (await person.http.post("/machine/orders/stop", headers=headers)).status_code == 403
    with pytest.raises(Exception, match="403"):
        await person.screen.connect("any", origin="https://elsewhere.example")
    assert (await person.machine())["status"]["state"] != "stopped"


async def test_in_kriegspiel_a_failed_try_is_put_back_and_touches_nothing(person):
    game = await person.start(mode="blind", rules="berkeley", opponent="casual")
    for failing in ("e2e5", "e2d3"):
        await person.move(failing)
        await person.wait_for_placement("8/8/8/8/8/8/PPPPPPPP/RNBQKBNR")
    await person.move("g1f3")
    frame = await person.wait_for_ply(game, 2)
    assert (frame["rules"], frame["view"]["lastMove"]) == ("berkeley", "g1f3")


async def test_a_piece_nudged_before_the_game_is_not_its_first_move(person):
    await person.wait_for_message("Start a game")
    await person.move("a2a3")
    await person.wait_for_message("Clear a3")
    wish = {"mode": "vanilla", "color": "w", "opponent": "novice"}
    game = (await person.http.post("/games", json=wish)).json()["id"]
    await person.wait_for_message("before your turn")
    assert (await person.frame(game))["view"]["ply"] == 0


async def test_a_blind_bot_answers_at_once_on_a_board_that_has_compiled_nothing(
    board, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    async with running_bridge(board, tmp_path) as person:
        game = await person.start(mode="blind", opponent="recon")
        await person.move("e2e4")
        await person.wait_for_ply(game, 2)
        assert not is_compiled()


async def test_the_coach_needs_no_site(board, tmp_path):
    async with running_bridge(board, tmp_path) as person:
        game = await person.start(mode="blind", opponent="casual", startFen=MATE_IN_ONE)
        await person.move("d1h5")
        (judged,) = (await person.screen.when_ready(f"/games/{game}/fair")).json()["plies"]
        assert (judged["verdict"], judged["chance"]) == ("sound", 1)
        retry = {"ply": 1, "tries": ["e1e2"]}
        again = (await person.http.post(f"/games/{game}/retry/verdict", json=retry)).json()
        assert (again["verdict"], again["reasons"][0]["kind"]) == ("bad", "missed_mate")
        drill = await person.http.post("/drills/mate/advice", json={"ending": "rook", "seed": 1})
        assert drill.json()["par"] > 0
    assert json.loads((tmp_path / "games" / f"{game}.json").read_text())["fair"]["version"] == 3
