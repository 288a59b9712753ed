"""Random games under a ruleset, refereed by us and by the `kriegspiel` package side by side."""

import random
from functools import partial
from typing import NamedTuple

import chess
from kriegspiel.game import KriegspielGame
from kriegspiel.move import KriegspielMove, QuestionAnnouncement

from halfboard.bots.from_frame import tries
from halfboard.pgn.kriegspiel_json import RULESET_IDS
from halfboard.refusal import Refusal
from halfboard.rules.kriegspiel import is_pawn_capture
from testkit.scenario import Scenario

THEIR_NAMES = {ours: theirs for theirs, ours in RULESET_IDS.items()}

_OUR_DRAWS = ("threefold", "fifty", "move_limit")
_THEIR_ENDINGS = {
    "CHECKMATE_WHITE_WINS": ("1-0", "checkmate"),
    "CHECKMATE_BLACK_WINS": ("0-1", "checkmate"),
    "STALEMATE_WHITE_WINS": ("1-0", "stalemate"),
    "STALEMATE_BLACK_WINS": ("0-1", "stalemate"),
    "DRAW_STALEMATE": ("1/2-1/2", "stalemate"),
    "DRAW_INSUFFICIENT": ("1/2-1/2", "insufficient"),
}


class Answer(NamedTuple):
    outcome: str
    square: str | None = None
    victim: str | None = None
    en_passant: bool = False
    promotion: bool = False
    directions: tuple = ()
    pawn_captures: bool | int | tuple = False
    ending: tuple | None = None


def _ours(scenario, command):
    before, ply = len(scenario.game.calls), scenario.game.ply
    try:
        command()
    except Refusal:
        return Answer("refused")
    game = scenario.game
    first, *rest = game.calls[before:]
    if game.ply == ply:
        return Answer(first.text)
    told = [each for each in rest if each.text in ("has_any", "pawn_tries")]
    return Answer(
        "moved",
        first.square,
        first.taken,
        first.text.endswith("_ep"),
        any(each.text.endswith("_promoted") for each in rest),
        # They announce an ending in place of a check.
        tuple(name for each in rest for name in each.directions if not game.result),
        bool(told) and (told[0].count or told[0].squares or True),
        (game.result, game.reason) if game.result else None,
    )


def _theirs(answer):
    main, square = answer.main_announcement.name, answer.capture_at_square
    if not answer.move_done:
        return Answer("refused" if main in ("IMPOSSIBLE_TO_ASK", "NONSENSE") else main.lower())
    special, victim = answer.special_announcement, answer.captured_piece_announcement
    checks = [answer.check_1, answer.check_2] if special.name == "CHECK_DOUBLE" else [special]
    pawns = tuple(sorted(map(chess.square_name, answer.next_turn_pawn_try_squares or ())))
    return Answer(
        "moved",
        None if square is None else chess.square_name(square),
        victim and victim.name.lower(),
        bool(answer.en_passant_announced),
        bool(answer.promotion_announced),
        tuple(sorted(c.name[6:].lower() for c in checks if c.name.startswith("CHECK_"))),
        answer.next_turn_has_pawn_capture or answer.next_turn_pawn_tries or pawns or False,
        _THEIR_ENDINGS.get(special.name),
    )


def _is_ruled_out_by_a_call(game, move):
    """Whether this is a pawn's try at a capture that the moderator has said cannot succeed."""
    named = next((it.squares for it in game.calls if it.ply == game.ply and it.squares), None)
    is_unnamed = named is not None and chess.square_name(move.from_square) not in named
    is_capture = is_pawn_capture(game.board, move.from_square, move.to_square)
    return is_capture and (game.is_told_no_pawn_captures or is_unnamed)


def _is_drawn_only_here(game):
    has_lone_minors = game.reason == "insufficient" and not game.board.is_insufficient_material()
    return has_lone_minors or game.reason in _OUR_DRAWS


def compare(rules, seed):
    """Play a game to its end, assert that every answer agrees, and return the answers."""
    rng, scenario = random.Random(seed), Scenario(rules=rules)
    oracle, answers = KriegspielGame(ruleset=THEIR_NAMES[rules]), []
    while not scenario.game.is_over:
        mover, ply = scenario.game.to_move, scenario.game.ply
        if rng.random() < 0.3:
            asked = oracle.ask_for(KriegspielMove(QuestionAnnouncement.ASK_ANY))
            answers.append(_ours(scenario, partial(scenario.act, mover, "ask_any")))
            assert answers[-1] == _theirs(asked), (seed, ply)

        untried = tries(scenario.frame(mover))
        rng.shuffle(untried)
        while scenario.game.ply == ply:
            move = untried.pop()
            is_ruled_out = _is_ruled_out_by_a_call(scenario.game, move)
            is_in_check = scenario.game.check and "check" in scenario.game.ruleset.nonsense
            ours = _ours(scenario, partial(scenario.commit, move.uci()))
            theirs = _theirs(oracle.ask_for(KriegspielMove(QuestionAnnouncement.COMMON, move)))
            answers.append(ours)
            if _is_drawn_only_here(scenario.game):
                theirs = theirs._replace(directions=(), pawn_captures=False, ending=ours.ending)
            if is_ruled_out and theirs.outcome == "refused":
                theirs = Answer("nonsense" if scenario.game.ruleset.nonsense else "illegal_move")
            elif is_in_check and (ours.outcome, theirs.outcome) == ("nonsense", "illegal_move"):
                theirs = ours
            assert ours == theirs, (seed, ply, move, ours, theirs)
            if ours.outcome == "refused":  # it may be allowed once a pawn has been tried
                untried.insert(0, move)
    return answers


def random_saved_game(rules, seed, path, *, plies=400):
    """Have the package alone play a game and save it. Return its moves and its failed tries."""
    rng, game = random.Random(seed), KriegspielGame(ruleset=THEIR_NAMES[rules])
    moves, failed = [], []
    while not game.game_over and len(moves) < plies:
        question = rng.choice(sorted(game.possible_to_ask))
        answer = game.ask_for(question)
        if answer.move_done:
            moves.append(question.chess_move.uci())
        elif answer.main_announcement.name == "ILLEGAL_MOVE":
            failed.append(question.chess_move.uci()[:4])
    game.save_game(str(path))
    return moves, failed
