import pytest

from testkit.scenario import Scenario, refused

PINNED_KNIGHT = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"
FREE_PAWN = "7k/4P3/8/8/8/8/8/K7 w - - 0 1"
BLOCKED_PAWN = "4n2k/4P3/8/8/8/8/8/K7 w - - 0 1"
PINNED_PAWN = "7k/K3P2r/8/8/8/8/8/8 w - - 0 1"


def test_you_cannot_move_out_of_turn():
    with refused("not_your_turn"):
        Scenario().commit("e7e5", by="b")


def test_you_cannot_move_before_your_opponent_sits_down():
    with refused("not_active", "has not begun"):
        Scenario(black=None).commit("e2e4")


def test_you_cannot_move_after_the_end():
    scenario = Scenario()
    scenario.act("b", "resign")
    with refused("not_active", "is over"):
        scenario.commit("e2e4")


@pytest.mark.parametrize("text", ["e4", "e4e5", "e7", "e7e5", "a7a8"])
def test_an_empty_square_and_an_enemy_piece_are_both_no_such_piece(text):
    assert Scenario().commit(text) == ["no_such_piece"]


@pytest.mark.parametrize("text", ["a1", "a1a3", "c1e3", "d1", "e1g1"])
def test_piece_hemmed_in_by_its_own_side_has_no_legal_moves(text):
    assert Scenario().commit(text) == ["no_legal_moves"]


@pytest.mark.parametrize("text", ["e2", "e2c3", "e2e7"])
def test_pinned_piece_wont_help(text):
    assert Scenario(PINNED_KNIGHT).commit(text) == ["wont_help"]


def test_piece_that_cannot_meet_a_check_wont_help():
    assert Scenario("4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1").commit("a2a3") == ["wont_help"]


def test_pawn_blocked_by_an_unseen_piece_wont_help():
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    assert scenario.commit("e4e5") == ["wont_help"]


@pytest.mark.parametrize("text", ["e2e5", "e2d3", "e2e2", "g1e2"])
def test_wrong_square_for_a_piece_that_can_move_is_an_illegal_move(text):
    scenario = Scenario()
    assert scenario.commit(text) == ["illegal_move"]
    assert (scenario.game.ply, scenario.game.to_move) == (0, "w")


@pytest.mark.parametrize("fen", [FREE_PAWN, BLOCKED_PAWN, PINNED_PAWN])
@pytest.mark.parametrize("text", ["e7e8", "e7d8", "e7a8"])
def test_forgetting_the_promotion_tells_you_nothing(fen, text):
    with refused("promotion_required"):
        Scenario(fen).commit(text)


def test_pawn_with_nowhere_to_go_is_not_asked_for_a_promotion():
    assert Scenario("NB6/P7/7k/8/8/8/8/K7 w - - 0 1").commit("a7a8") == ["no_legal_moves"]


@pytest.mark.parametrize("piece", "nbrq")
def test_pawn_becomes_the_piece_you_name(piece):
    scenario = Scenario("8/4P3/7k/7p/8/8/8/K7 w - - 0 1")
    scenario.play(f"e7e8{piece}")
    assert scenario.frame("w").view.board.startswith(f"4{piece.upper()}3/")


def test_promotion_is_ignored_where_nothing_promotes():
    scenario = Scenario()
    assert scenario.commit("e2e4q") == ["white_moved"]
    assert scenario.game.moves == ("e2e4",)


def test_king_onto_its_own_rook_is_not_castling():
    assert Scenario("4k3/8/8/8/8/8/8/4K2R w K - 0 1").commit("e1h1") == ["illegal_move"]


@pytest.mark.parametrize("rank", ["k3r3", "k4r2", "k5r1"])
def test_you_cannot_castle_out_of_through_or_into_check(rank):
    assert Scenario(f"{rank}/8/8/8/8/8/8/4K2R w K - 0 1").commit("e1g1") == ["illegal_move"]


def test_en_passant_lapses_after_a_move():
    scenario = Scenario()
    scenario.play("e2e4 a7a6 e4e5 d7d5 h2h3 h7h6")
    assert scenario.commit("e5d6") == ["illegal_move"]


def test_en_passant_cannot_uncover_your_king():
    assert Scenario("7k/8/8/K2pP2r/8/8/8/8 w - d6 0 2").commit("e5d6") == ["illegal_move"]
