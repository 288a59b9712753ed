import io
import json
import zipfile

import chess
import pytest
from kriegspiel.game import KriegspielGame
from kriegspiel.move import KriegspielMove, QuestionAnnouncement

from testkit.kriegspiel_oracle import THEIR_NAMES, random_saved_game
from testkit.pgn import imports, one_import


@pytest.fixture
def save(tmp_path):
    def saved(questions, ruleset="wild16"):
        game = KriegspielGame(ruleset=ruleset)
        for question in questions.split():
            move = None if question == "any" else chess.Move.from_uci(question)
            kind = QuestionAnnouncement.COMMON if move else QuestionAnnouncement.ASK_ANY
            game.ask_for(KriegspielMove(kind, move))
        game.save_game(str(tmp_path / "game.json"))
        return (tmp_path / "game.json").read_text()

    return saved


def tries_in(game):
    return [each.source + each.target for each in game.details.attempts]


@pytest.mark.parametrize("rules", THEIR_NAMES)
def test_random_games_come_in_with_every_move_and_try(rules, tmp_path):
    for seed in range(3):
        moves, failed = random_saved_game(rules, seed, tmp_path / "game.json", plies=200)
        game = one_import((tmp_path / "game.json").read_bytes())
        assert (game.record.rules, list(game.record.moves)) == (rules, moves)
        assert tries_in(game) == failed


def test_a_mate_gives_the_result(save):
    record = one_import(save("f2f3 e7e5 g2g4 d8h4")).record
    assert (record.result, record.reason) == ("0-1", "checkmate")


@pytest.mark.parametrize("ruleset", ["wild16", "cincinnati"])
def test_what_your_own_pieces_rule_out_is_no_try(save, ruleset):
    game = one_import(save("a1a5 e7e5 e2e4q e2e4 e7e5 e4e5", ruleset))
    assert (game.record.moves, tries_in(game)) == (("e2e4", "e7e5"), ["e4e5"])


def test_another_promotion_frees_a_player_in_english(save):
    opening = "a2a4 d7d6 a4a5 c8g4 a5a6 h7h6 a6b7 h6h5"
    game = one_import(save(f"{opening} b7c8q any b7c8r g1f3", "english"))
    assert (game.record.moves[-1], tries_in(game)) == ("g1f3", ["b7c8"])


@pytest.mark.parametrize(
    "saved_again",
    [
        lambda text: json.dumps(json.loads(text)).encode(),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
        lambda text: ("\n" + text).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_it_reads_the_same_however_it_was_saved(save, saved_again):
    text = save("e2e4 e7e5 e4e5 g1f3")
    assert one_import(saved_again(text)) == one_import(text)


def test_a_zip_of_saved_games(save):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("one.json", save("e2e4"))
        archive.writestr("two.json", save("d2d4"))
    assert [it.game.moves for it in imports(content.getvalue())] == [("e2e4",), ("d2d4",)]


@pytest.mark.parametrize(
    ("true", "false", "cause"),
    [
        ('"capture_at_square": 35', '"capture_at_square": 36', "would have called"),
        ('"capture_at_square": 35', '"capture_at_square": 64', "cannot be read"),
        ('"PAWN"', '"PIECE"', "would have called"),
        ('"chess_move": "e4d5"', '"chess_move": "e4d6"', "illegal"),
    ],
)
def test_a_false_answer_is_a_problem_near_its_line(save, true, false, cause):
    text = save("e2e4 d7d5 e4d5").replace(true, false, 1)
    (problem,) = imports(text)
    assert cause in problem.message
    assert false in "".join(text.splitlines()[problem.line - 1 :][:10])


def test_what_is_not_supported_or_cut_off_is_named(save):
    assert "crazykrieg" in imports(save("e2e4", "crazykrieg"))[0].message
    assert "truncated" in imports(save("e2e4")[:-40])[0].message
