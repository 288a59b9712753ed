import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halfboard.pgn.game import MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES, PgnGame, Unreadable
from halfboard.pgn.writer import write_game
from testkit.pgn import one_game, read

GOOD = '[Event "Good"]\n1. d4 {fine} *\n'

BAD = {
    "illegal move": ("1. e4 e5\n2. Ke3 Nc6 *", 5, "2. Ke3 is illegal"),
    "illegal move in a variation": ("1. e4 (1. e5) e5 *", 4, "1. e5 is illegal"),
    "ambiguous move": ("1. Nf3 a6 2. d3 a5 3. Nd2 *", 4, "ambiguous"),
    "an unknown language": ("1. e4 e5 2. Hf3 *", 4, "'Hf3'"),
    "a square off the board": ("1. e4 e55 *", 4, "'e55'"),
    "prose among the moves": ("1. e4 e5\nand then 2. Nf3 *", 5, "'and'"),
    "open comment": ("1. e4 {good e5\n2. Nf3 *", 4, "not closed"),
    "open variation": ("1. e4 (1. d4 d5\n*", 5, "line 4 is not closed"),
    "stray bracket": ("1. e4 ) e5 *", 4, "closes no variation"),
    "variation of nothing": ("(1. d4) 1. e4 *", 4, "before any move"),
    "null move": ("1. e4 -- 2. d4 *", 4, "main line"),
    "no such NAG": ("1. e4 $300 *", 4, "$300"),
    "two results": ('[Result "1-0"]\n1. e4 0-1', 5, "says 1-0"),
    "cut off": ('[PlyCount "40"]\n1. e4 e5', 5, "cut off"),
    "tags alone": ('[Site "?"]', 4, "cut off"),
    "broken tag": ('[Site "here]\n[Round "1"]\n1. e4 *', 4, "not a tag"),
    "variant": ('[Variant "Crazyhouse"]\n1. e4 *', 4, "Crazyhouse"),
    "impossible start": ('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"]\n*', 4, "king"),
    "too deep": ("1. e4 " + "(1. d4 " * (MAX_NESTING + 1), 4, "nested"),
    "too long": ("Nf3 Nf6 Ng1 Ng8 " * (MAX_PLIES // 4) + "e4 *", 4, "12,000 plies"),
    "too large": ("1. e4 {" + "x" * MAX_GAME_BYTES + "} *", 4, "750,000 bytes"),
}


@pytest.mark.parametrize(("text", "line", "cause"), BAD.values(), ids=BAD)
def test_a_bad_game_is_reported_and_its_neighbours_come_in(text, line, cause):
    first, bad, last = read(f'{GOOD}[Event "Bad"]\n{text}\n{GOOD}')
    assert first == last == one_game(GOOD)
    assert (bad.game, bad.line) == (2, line)
    assert cause in bad.message


def test_moves_after_the_result_are_not_dropped_in_silence():
    assert isinstance(read("1. e4 e5 1-0\n2. Bc4 Nc6")[1], Unreadable)


def test_a_move_in_prose_is_reported_and_costs_no_game():
    first, problem, second = read(f"{GOOD}Then came 9.Bg5, and\n{GOOD}")
    assert first == second == one_game(GOOD)
    assert (problem.game, problem.line, second.number) == (2, 3, 2)
    assert "'Bg5'" in problem.message


def test_tags_with_no_moves_do_not_merge_into_the_next_game():
    problem, game = read('[White "A"]\n[Black "B"]\n\n[Round "2"]\n[White "C"]\n1. e4 *')
    assert "stops short" in problem.message
    assert game.tags == [("Round", "2"), ("White", "C")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no chess game"), (b"Dear all,\nhello", "no chess game"), (b"PK\x03\x04", "zip")],
)
def test_a_file_that_is_no_pgn(content, cause):
    (problem,) = read(content)
    assert cause in problem.message


def test_a_cut_off_archive_gives_what_it_holds_and_says_so():
    *games, problem = read(gzip.compress(GOOD.encode() * 2000)[:-20])
    assert games
    assert games == [one_game(GOOD)] * (problem.game - 1)
    assert "cut short" in problem.message


PIECES = [
    "e4",
    "e5",
    "Nf3",
    "d5",
    "1.",
    "2.",
    "--",
    "$1",
    "!",
    "1-0",
    "*",
    '[Event "x"]',
    "[A ",
    "é",
]
PIECES += [*'(){};%"\\\n\n    \x00']


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["", " "]))
def test_any_text_gives_problems_or_games_that_read_back_the_same(pieces, space):
    outcomes = read(space.join(["1. e4 ", *pieces]))
    assert outcomes
    for game in outcomes:
        if isinstance(game, PgnGame):
            assert write_game(one_game(write_game(game))) == write_game(game)


def test_the_size_limit_counts_the_bytes_as_written():
    game = '[Event "é"]\n1.e4 {a\nb} ' + "(1.d4)" * 5000 + "{%s}*"
    room = MAX_GAME_BYTES - len((game % "").encode())
    assert one_game(game % ("x" * room)).moves == ("e2e4",)
    assert "750,000 bytes" in read(game % ("x" * (room + 2)))[0].message
