import io
import zipfile

import pytest

from testkit.pgn import one_game, read


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_each_pgn_file_is_read_by_itself():
    files = {
        "a.pgn": "1. e4 e5",
        "README.txt": "Games with 1. c4",
        "__MACOSX/._a.pgn": b"\x00\x05\x16\x07",
        "round 2/B.PGN": "1. d4 *".encode("utf-16"),
    }
    games = read(zipped(files))
    assert games == [one_game("1. e4 e5"), one_game("1. d4")]
    assert [game.number for game in games] == [1, 2]


def test_a_problem_names_its_file():
    _, problem, last = read(zipped({"a.pgn": "1. e4 *", "b.pgn": "\n1. e5 *", "c.pgn": "1. d4 *"}))
    assert problem == (2, 2, "In 'b.pgn': The move 1. e5 is illegal.")
    assert last.moves == ("d2d4",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"word/document.xml": "1. e4"}), "no file named *.pgn"),
        (zipped({"a.pgn": "1. e4 *"})[:-30], "cannot be opened"),
        (zipped({"a.pgn": zipped({"b.pgn": "1. e4 *"})}), "inside another"),
    ],
    ids=["no PGN", "cut short", "nested"],
)
def test_a_zip_that_gives_no_game(content, cause):
    (problem,) = read(content)
    assert cause in problem.message
