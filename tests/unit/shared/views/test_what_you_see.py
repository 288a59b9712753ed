import chess
import msgspec
import pytest

from halfboard.protocol.frames import BoardView, Truth
from testkit.scenario import BOT, VIEWERS, Scenario

AFTER_E4_E5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR"

NO_ACCOUNT = {"username": None, "rating": None, "automated": False}


def test_blind_players_see_their_own_side_and_a_spectator_neither():
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    assert [scenario.frame(viewer).view for viewer in VIEWERS] == [
        BoardView("8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR", "w", 2, "e2e4", "KQ", False),
        BoardView("rnbqkbnr/pppp1ppp/8/4p3/8/8/8/8", "w", 2, "e7e5", "kq", False),
        BoardView("8/8/8/8/8/8/8/8", "w", 2, None, "", False),
    ]
    assert [scenario.frame(viewer).truth for viewer in VIEWERS] == [None] * 3


def test_you_have_no_last_move_until_you_have_moved():
    scenario = Scenario("7k/8/8/8/8/8/8/KR6 b - - 0 1")
    scenario.play("h8h7")
    assert [scenario.frame(viewer).view.last_move for viewer in VIEWERS] == [None, "h8h7", None]


def test_both_players_know_an_unusual_start_and_a_spectator_does_not():
    board = "7k/8/8/8/8/8/8/KR6"
    scenario = Scenario(f"{board} w - - 0 1")
    assert [scenario.frame(viewer).start_board for viewer in VIEWERS] == [board, board, None]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_vanilla_hides_nothing(viewer):
    scenario = Scenario(mode="vanilla")
    scenario.play("e2e4 e7e5")
    assert scenario.frame(viewer).view == BoardView(AFTER_E4_E5, "w", 2, "e7e5", "KQkq", False)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_everything_is_revealed_at_the_end(viewer):
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    scenario.act("w", "resign")
    frame = scenario.frame(viewer)
    assert frame.view.board == AFTER_E4_E5
    assert frame.truth == Truth(chess.STARTING_FEN, f"{AFTER_E4_E5} w KQkq - 0 2", ("e2e4", "e7e5"))


def test_frame_keeps_its_public_shape():
    scenario = Scenario(clock=(300, 3), black=BOT)
    scenario.play("e2e4")
    assert msgspec.to_builtins(scenario.frame("w")) == {
        "type": "joined",
        "ack": None,
        "you": "w",
        "mode": "blind",
        "rated": False,
        "public": False,
        "rules": "table",
        "canAskAny": False,
        "mustCaptureWithPawn": False,
        "status": "active",
        "seats": {
            "w": {"name": "White", "bot": None, **NO_ACCOUNT},
            "b": {"name": "Casual", "bot": "casual", **NO_ACCOUNT},
        },
        "view": {
            "board": "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
            "toMove": "b",
            "ply": 1,
            "lastMove": "e2e4",
            "castling": "KQ",
            "check": False,
        },
        "startBoard": None,
        "truth": None,
        "touched": None,
        "clock": {"w": 300, "b": 300, "running": None, "initial": 300, "increment": 3},
        "away": {},
        "drawOffer": None,
        "canClaimDraw": False,
        "canAbort": True,
        "result": None,
        "reason": None,
        "rematch": {"offeredBy": None, "game": None, "possible": False},
        "cannotCaptureWithPawn": False,
        "failedTries": (),
        "customStart": False,
        "canTakeBack": False,
        "tournament": None,
        "watch": "calls",
        "seesAll": False,
        "invited": None,
        "declined": False,
        "annulled": False,
        "damaged": False,
        "variant": {"hasCheck": True, "draws": "automatic", "stalemateLoses": False},
        "ruleset": {
            "sight": "own",
            "touchMove": True,
            "failedTries": "heard",
            "tellsCapture": True,
            "tellsCaptureSquare": False,
            "tellsOfVictim": "type",
            "tellsCheckDirections": False,
            "tellsCastling": True,
            "tellsEnPassant": True,
            "tellsPromotion": True,
            "pawnCaptures": "untold",
            "oneTryFrees": False,
        },
        "captures": {"byYou": {}, "byOpponent": {}},
        "announcements": [{"n": 0, "text": "white_moved", "by": "w", "ply": 0, "audience": "both"}],
    }
