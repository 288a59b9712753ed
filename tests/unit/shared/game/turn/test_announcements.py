import pytest

from halfboard.views.game import is_visible_to, view
from testkit.scenario import BOT, VIEWERS, Scenario

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R {} KQkq - 0 1"


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("e2e4", "white_moved"),
        ("e2e4 e7e5", "black_moved"),
        ("e2e4 d7d5 e4d5", "white_moved_captured"),
        ("e2e4 a7a6 e4e5 d7d5 e5d6", "white_moved_captured_ep"),
        ("a2a3 e7e5 a3a4 e5e4 d2d4 e4d3", "black_moved_captured_ep"),
        ("e2e4 f7f6 d1h5", "white_moved black_in_check"),
        ("f2f3 e7e5 g2g4 d8h4", "black_moved black_checkmate"),
    ],
)
def test_every_move_is_called(moves, said):
    assert Scenario().play(moves) == said.split()


@pytest.mark.parametrize(
    ("fen", "move", "said"),
    [
        (CASTLES.format("w"), "e1g1", "white_castled_kingside"),
        (CASTLES.format("w"), "e1c1", "white_castled_queenside"),
        (CASTLES.format("b"), "e8g8", "black_castled_kingside"),
        (CASTLES.format("b"), "e8c8", "black_castled_queenside"),
        ("5k2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "white_castled_kingside black_in_check"),
        ("7k/8/8/8/8/8/8/K3R3 w - - 0 1", "e1g1", "white_moved"),
        (
            "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1",
            "e7d8q",
            "white_moved_captured white_promoted black_in_check",
        ),
        ("7k/4P1pp/8/8/8/8/8/K7 w - - 0 1", "e7e8r", "white_moved white_promoted white_checkmate"),
    ],
)
def test_castling_and_promotion_are_called(fen, move, said):
    assert Scenario(fen).play(move) == said.split()


def test_the_whole_room_hears_a_failed_attempt():
    scenario = Scenario()
    scenario.commit("e2e5")
    assert [scenario.heard(viewer) for viewer in VIEWERS] == [["illegal_move"]] * 3


def test_calls_name_the_actor_and_the_moves_before_even_when_black_starts():
    scenario = Scenario(CASTLES.format("b"))
    for text in ("a8b7", "a8a1", "h1h2"):
        scenario.commit(text)
    assert [(it.n, it.text, it.by, it.ply) for it in scenario.frame("w").announcements] == [
        (0, "illegal_move", "b", 0),
        (1, "black_moved_captured", "b", 0),
        (2, "white_in_check", "b", 0),
        (3, "wont_help", "w", 1),
    ]


def test_update_has_only_the_new_calls():
    scenario = Scenario()
    scenario.play("e2e4")
    seen = scenario.game
    scenario.play("e7e5")
    update = view(scenario.game, "w", scenario.now, after=seen)
    assert update.type == "update"
    assert [(it.n, it.text) for it in update.announcements] == [(1, "black_moved")]


def test_nobody_else_hears_a_house_bot_try():
    scenario = Scenario(white=BOT)
    scenario.commit("e2e5")
    assert [is_visible_to(viewer, scenario.log[-1]) for viewer in VIEWERS] == [True, False, False]
    scenario.play("e2e4")
    numbered = [[(it.n, it.text) for it in scenario.frame(v).announcements] for v in VIEWERS]
    assert numbered == [
        [(0, "illegal_move"), (1, "white_moved")],
        [(0, "white_moved")],
        [(0, "white_moved")],
    ]


def test_house_bot_hears_your_tries():
    scenario = Scenario(black=BOT)
    scenario.commit("e2e5")
    assert scenario.heard("b") == ["illegal_move"]
