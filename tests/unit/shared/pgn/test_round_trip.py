import io

import chess.pgn

from halfboard.pgn.writer import write_game
from halfboard.records.imports.header import imported_record
from testkit.pgn import movetext, one_game

RICH = """[Event "A \\"study\\""]
[Site "?"]
[Date "2024.04.25"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[SetUp "1"]
[FEN "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 3 40"]
[Custom "kept"]

{ Before } 40... O-O-O $1 $15 { [%cal Gd8d1,Rh1h8] [%csl Ye2] Safe }
( { Or } 40... Ra1+ 41. Kf2 ( 41. Kd2 Rxh1 ) 41... Rxh1 ) ( 40... Kd7 ) 41. O-O
{ [%eval #-3] [%clk 0:01:02.5] } *
"""


def test_everything_survives():
    assert write_game(one_game(RICH)).split() == RICH.split()


def test_another_reader_finds_the_same_tree():
    def tree(text):
        game = chess.pgn.read_game(io.StringIO(text))
        assert not game.errors
        return str(game)

    assert tree(write_game(one_game(RICH))) == tree(RICH)


def test_a_comment_may_hold_braces_or_quote_tags():
    assert movetext("1. e4 ; a {b} c\ne5 *") == "1. e4 ; a {b} c 1... e5 *"
    assert movetext('1. e4 {see\n[Event "x"]\n} *') == '1. e4 { see [Event "x"] } *'


def test_an_imports_id_follows_from_its_game_and_owner_alone():
    def record(text, owner="a"):
        return imported_record(one_game(text), write_game(one_game(text)), owner)

    assert record("1.e4 e5").id == record("1. e2-e4\r\ne7-e5 *").id
    assert len({record("1.e4").id, record("1.e4", "b").id, record("1.e4 {x}").id}) == 3
    assert record(RICH).started_at.isoformat() == "2024-04-25T00:00:00+00:00"
