import bz2
import gzip
import io
import tracemalloc

import pytest

from halfboard.pgn import lines, unpacking
from halfboard.pgn.reader import read_games
from testkit.pgn import movetext, one_game, read

GAME = '[Event "Café"]\n[Result "1-0"]\n\n1. e4 {très\nbien} e5\n2. Nf3 1-0\n'
CLEAN = f"{GAME}\n{GAME}"
SKIPPABLE_FRAME = b"\x50\x2a\x4d\x18\x04\x00\x00\x00abcd"

SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "joined files, each with a BOM": GAME.encode("utf-8-sig") * 2,
    "joined files of two encodings": GAME.encode() + GAME.encode("latin-1"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Latin-1": CLEAN.encode("latin-1"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "DOS end of file": CLEAN + "\x1a",
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "no line break between games": GAME.strip() + GAME,
    "blank lines inside": CLEAN.replace("]\n", "]\n\n").replace("e5\n", "e5\n\n\n"),
    "indented": CLEAN.replace("\n", "\n  "),
    "text around the games": f"My games (2), 1. round:\n[draft]\n{GAME}---\nNext\n{GAME}Bye",
    "a comment before the tags": "{ exported }\n% escape\n" + CLEAN,
    "typographic quotes": CLEAN.replace(' "', " “").replace('"]', "”]"),
    "no-break spaces": CLEAN.replace(". ", ".\xa0"),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "bzip2": bz2.compress(CLEAN.encode()),
    "zstd": unpacking.zstd.compress(CLEAN.encode()),
    "zstd in frames": (SKIPPABLE_FRAME + unpacking.zstd.compress(GAME.encode())) * 2,
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_reads_like_the_clean_one(content):
    assert read(content) == [one_game(GAME)] * 2


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("e4 e5 Nf3", "1. e4 e5 2. Nf3 *"),
        ("1.e4 1…e5 2 Nf3 2. ... Nc6 ½-½", "1. e4 e5 2. Nf3 Nc6 1/2-1/2"),
        ("1. e4\n1. ... e5 0 – 1", "1. e4 e5 0-1"),
        ("1. e2-e4 d7–d5 2. e4xd5 Qd8:d5 3. g1f3", "1. e4 d5 2. exd5 Qxd5 3. Nf3 *"),
        (
            "1. ♘f3 ♞f6 2. ♙g3 g6 3. ♗g2 ♝g7 4. 0-0 O–O",
            "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O *",
        ),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. *", "1. e4 a6 2. e5 d5 3. exd6 *"),
        ("1. e4 a6 2. e5 d5 3. exd6ep *", "1. e4 a6 2. e5 d5 3. exd6 *"),
        ("1. e4!? e5?? +- 2. Nf3 N ± $32", "1. e4 $5 e5 $4 $18 2. Nf3 $146 $16 $32 *"),
        ("1. e4 (1. -- e5 2. Z0 d5) e5", "1. e4 ( 1. -- e5 2. -- d5 ) 1... e5 *"),
        ("1. e4 (1. d4 1-0) () e5 *", "1. e4 ( 1. d4 { 1-0 } ) 1... e5 *"),
        ("Here it is: 1. e4 ; best\ne5 1-0 {on time}", "1. e4 { best } 1... e5 { on time } 1-0"),
    ],
)
def test_movetext_as_people_write_it(written, clean):
    assert movetext(written) == clean


@pytest.mark.parametrize("written", ["e8Q", "e8=Q+", "e8(Q)", "e7e8q", "e8/Q", "e8♕"])
def test_a_promotion_as_people_write_it(written):
    game = one_game(f'[FEN "k7/4P3/8/8/8/8/8/K7 w - -"]\n1. {written} *')
    assert game.moves == ("e7e8q",)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"a \"b\" \\"', 'a "b" \\'),
        ('"The "Big" Open"', 'The "Big" Open'),
        (r'"C:\x\"', "C:\\x\\"),
    ],
)
def test_quotes_in_tags(written, value):
    assert one_game(f"[Event {written}]\n1. e4 *").tag("Event") == value


def test_games_with_neither_tags_nor_results_stay_apart():
    games = read("1. e4 e5\n\n1. d4 d5")
    assert [game.moves for game in games] == [("e2e4", "e7e5"), ("d2d4", "d7d5")]


def test_each_game_of_a_list_begins_at_the_fen_above_it():
    first, second = "k7/8/8/8/8/8/8/K6R w - - 0 1", "k6r/8/8/8/8/8/8/K7 b - - 0 9"
    games = read(f"{first}\nRh7 Kb8\n\n{second}\n9... Rh2 *\nNo game: {first}")
    assert [(game.start_fen, len(game.moves)) for game in games] == [(first, 2), (second, 1)]


@pytest.mark.parametrize("between", ["\n", " ", "\nNotes on d4\n", "\nAgainst 1.e4\n\n"])
def test_an_unfinished_game_ends_at_its_star(between):
    games = read(f"1. e4 e5*{between}1. d4 d5 *\nc4 c5*\ne3 e6 *\nd3 d6")
    assert [game.moves[0] for game in games] == ["e2e4", "d2d4", "c2c4", "e2e3", "d2d3"]


def test_cyrillic_in_its_windows_code_page():
    game = one_game('[White "Иванов, Пётр"]\n1. e4 {Лучший ход} *'.encode("cp1251"))
    assert game.tag("White") == "Иванов, Пётр"


def test_a_named_encoding_is_used():
    content = '[White "Dvořák"]\n1. e4 *'.encode("cp1250")
    assert read(content, "cp1250")[0].tag("White") == "Dvořák"
    assert "not in utf-8" in read(content, "utf-8")[0].message


@pytest.mark.parametrize(
    "prose",
    [
        "See https://example.org/a4/e5",
        "From round-a1.pgn",
        "The match stood 0-0",
        "ECO B20",
        "On d4",
    ],
)
def test_prose_that_holds_no_move_is_skipped(prose):
    assert read(f"{prose}\n{GAME}{prose}") == [one_game(GAME)]


def test_a_file_on_one_long_line(monkeypatch):
    monkeypatch.setattr(lines, "MAX_PIECE", 100)
    game = GAME.replace("\n", " ")
    assert read(game * 20) == [one_game(game)] * 20


def test_memory_does_not_grow_with_the_file():
    file = io.BytesIO(GAME.replace("bien", "bien " * 2000).encode() * 1000)
    tracemalloc.start()
    games = sum(1 for _ in read_games(file))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert games == 1000
    assert peak < len(file.getvalue()) / 10
