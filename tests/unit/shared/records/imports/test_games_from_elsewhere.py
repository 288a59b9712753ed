import pytest

from halfboard.records.calls import calls_of
from halfboard.records.imports.header import side_in
from testkit.pgn import DARKBOARD, FOG_GAME, imports, one_import

SHUFFLING = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"


def tries_in(game):
    return [(each.ply, each.source + each.target) for each in game.details.attempts]


def test_darkboards_tries_come_before_their_move():
    game = one_import(DARKBOARD)
    assert (game.record.mode, game.record.rules) == ("blind", "wild16")
    assert tries_in(game) == [(0, "e2d3"), (0, "e2f3"), (2, "e4d5"), (7, "a7b6"), (8, "h5h8")]
    assert game.record.reason == "checkmate"
    assert "Missing the pawn." in game.pgn
    assert one_import(game.pgn) == game


def test_darkboard_may_name_either_square_of_en_passant():
    assert one_import(DARKBOARD.replace("Xg5", "Xg6")) == one_import(DARKBOARD)


@pytest.mark.parametrize(
    "written", ["O-O", "0-0", "Kg1", "Nbd2", "N1d2", "bxa8=Q", "bxa8", "b8=N+"]
)
def test_darkboards_tries_read_on_the_movers_own_board(written):
    fen = "1n2k3/1P6/8/8/4r3/5N2/8/1N2K2R w K - 0 1"
    game = one_import(f'[FEN "{fen}"]\n1. Kd1 {{(:{written})}} *')
    squares = {"O": "e1g1", "0": "e1g1", "K": "e1g1", "N": "b1d2"}.get(written[0])
    assert tries_in(game) == [(0, squares or ("b7a8" if "x" in written else "b7b8"))]


@pytest.mark.parametrize(
    ("true", "false", "cause"),
    [
        ("Xf5", "Xf4", "would have called white_moved_captured f5 pawn"),
        ("f5 {(P1", "f5 {(P2", "pawn_tries 1"),
        ("Qh5 {(", "Qh5 {(CF", "black_in_check file"),
        ("CS", "CL", "white_checkmate"),
        ("exd5", "d4", "d2d4 is given as failed, but it is a legal move"),
        ("exd5", "Ra3", "not possible"),
        ("exd5", "hello", "not possible"),
        ("Xf5", "X", "not a call"),
    ],
)
def test_a_false_call_is_a_problem_with_its_line(true, false, cause):
    text = DARKBOARD.replace(true, false)
    problem, good = imports(text + DARKBOARD)
    assert cause in problem.message
    assert false in text.splitlines()[problem.line - 1]
    assert good.archived == one_import(DARKBOARD)


@pytest.mark.parametrize("tag", ['[Event "ICC w16 2 12"]', '[Variant "wild/16"]'])
def test_wild_16_is_known_by_its_tags(tag):
    game = one_import(f"{tag}\n1. e4 d5 2. exd5 {{White resigns}} 0-1")
    assert (game.record.mode, game.record.rules, tries_in(game)) == ("blind", "wild16", [])
    assert calls_of(game.record, game.details)[-1].square == "d5"


def test_a_smiley_in_a_comment_is_not_darkboard():
    assert one_import("1. e4 {(:)} e5 2. Nf3 *").record.mode == "vanilla"


def test_kriegspiel_with_no_rules_asks_for_them():
    text = '[Variant "Kriegspiel"]\n\n1. e4 e5 *'
    (problem,) = imports(text)
    assert problem.message.endswith("Choose its rules.")
    assert one_import(text, "english").record.rules == "english"


def test_a_game_that_names_its_rules_keeps_them():
    assert one_import('[BlindRules "rand"]\n1. e4 *', "english").record.rules == "rand"
    assert one_import(FOG_GAME, "english").record.mode == "fog"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (f"{SHUFFLING} 1/2-1/2", "threefold"),
        (f"{SHUFFLING} 1-0", None),
        (f"{SHUFFLING} 5. f3 e5 6. g4 Qh4# 0-1", "checkmate"),
    ],
)
def test_a_game_may_go_on_past_our_draws(moves, reason):
    game = one_import(moves, "wild16")
    assert game.record.reason == reason
    calls = [call.text for call in calls_of(game.record, game.details)]
    assert ("draw_threefold" in calls) == (reason == "threefold")
    assert sum(text.endswith("moved") for text in calls) == len(game.record.moves)


@pytest.mark.parametrize("name", ["Fog of War", "Fogofwar", "dark chess"])
def test_fog_of_war_allows_what_chess_does_not(name):
    record = one_import(FOG_GAME.replace("Fog of War", name)).record
    assert (record.mode, record.reason, record.moves[-1]) == ("fog", "king_captured", "h4e1")


@pytest.mark.parametrize(
    ("side", "color"), [("w", "w"), ("Black", "b"), ("birch", "b"), ("r", None), ("Cedar", None)]
)
def test_a_side_is_a_colour_or_one_players_name(side, color):
    assert side_in(one_import(DARKBOARD).record, side) == color
