"""Turns whose right verdict needs no engine. A maker returns None if its dice allow none."""

import random
from functools import cache
from typing import NamedTuple

import chess

from halfboard.bots.from_frame import tries
from halfboard.rules.advance import advanced
from halfboard.rules.fen import board_after
from halfboard.rules.geometry import geometric_targets
from halfboard.rules.kriegspiel import (
    check_directions,
    could_answer_check,
    is_pawn_capture,
    pawn_capture_sources,
)
from testkit.bot_games import bot_game
from testkit.scenario import Scenario

PAWNS_FOR = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
LEVEL_WITHIN = 3
GAMES = 100
BLIND_RULES = "table", "berkeley", "wild16"


class Planted(NamedTuple):
    scenario: Scenario
    reason: dict | None
    """What one of the last move's reasons must say, or None if that move must not be called bad."""


def planted(maker, seed):
    rng = random.Random(f"{maker.__name__} {seed}")
    while not (found := maker(rng)):
        pass
    return found


def is_judged_rightly(case, judged):
    if case.reason is None:
        return judged.verdict != "bad"
    has_reason = any(
        all(getattr(reason, key) == value for key, value in case.reason.items())
        for reason in judged.reasons
    )
    verdict = judged.tries[0].verdict if case.reason["kind"] == "ruled_out" else judged.verdict
    return has_reason and verdict == "bad"


@cache
def _casual_moves(seed):
    return bot_game("casual", "casual", seed=seed, plies=50).game.moves


def _middle_game(rng):
    """Return a board that is about level, from a game between two bots that play by feel."""
    while True:
        board = board_after(chess.STARTING_FEN, _casual_moves(rng.randrange(GAMES)))
        for _ in range(rng.randint(1, max(1, len(board.move_stack) - 8))):
            board.pop()
        men = board.piece_map().values()
        lead = sum(PAWNS_FOR.get(it.piece_type, 0) * (1 if it.color else -1) for it in men)
        if abs(lead) <= LEVEL_WITHIN:
            return board


def _played_up_to(board, rules):
    scenario = Scenario(rules=rules)
    scenario.play(" ".join(move.uci() for move in board.move_stack))
    return scenario


def _quiet_moves(board, but=()):
    return [
        move
        for move in board.legal_moves
        if not (board.is_capture(move) or board.gives_check(move) or move.promotion)
        and move.from_square not in but
    ]


def _play_one(scenario, rng, moves):
    if moves := list(moves):
        scenario.play((move := rng.choice(moves)).uci())
        return move
    return None


def _after_queens_raid(rng):
    """Both sides know the start, from which only the queen could have made the capture."""
    board = _middle_game(rng)
    raids = [
        move
        for move in board.generate_legal_captures(board.queens)
        if len(board.attackers(board.turn, move.to_square)) == 1 and not board.gives_check(move)
    ]
    scenario = Scenario(board.fen(), rules=rng.choice(BLIND_RULES))
    if not (raid := _play_one(scenario, rng, raids)):
        return None
    recaptures = list(scenario.game.board.generate_legal_captures(to_mask=1 << raid.to_square))
    return (scenario, recaptures) if recaptures else None


def queen_not_recaptured(rng):
    if not (raided := _after_queens_raid(rng)):
        return None
    scenario, recaptures = raided
    square = chess.square_name(recaptures[0].to_square)
    reason = {"kind": "missed_capture", "piece": "q", "square": square, "call": "capture"}
    return _play_one(scenario, rng, _quiet_moves(scenario.game.board)) and Planted(scenario, reason)


def queen_recaptured(rng):
    if not (raided := _after_queens_raid(rng)):
        return None
    scenario, recaptures = raided
    is_clear = len(recaptures) == 1
    return is_clear and _play_one(scenario, rng, recaptures) and Planted(scenario, None)


def left_to_a_pawn(rng):
    """The opponent has no pawn try until a piece comes, is told of one twice, and does not take."""
    scenario = _played_up_to(board := _middle_game(rng), rng.choice(["wild16", "cincinnati"]))
    theirs = board.pawns & board.occupied_co[not board.turn]
    calls = [call for call in scenario.game.calls if call.ply >= scenario.game.ply - 1]
    if any(call.text in ("pawn_tries", "has_any") for call in calls):
        return None
    arrivals = [
        move
        for move in _quiet_moves(board, chess.SquareSet(board.pawns | board.kings))
        if board.attackers_mask(not board.turn, move.to_square) & theirs
    ]
    if not (arrival := _play_one(scenario, rng, arrivals)):
        return None
    for turn in range(4):
        board = scenario.game.board
        if board.is_check() or len(pawn_capture_sources(board)) != (turn + 1) % 2:
            return None
        still = [arrival.to_square, *chess.SquareSet(board.pawns)]
        if not _play_one(scenario, rng, _quiet_moves(board, still)):
            return None
    square = chess.square_name(arrival.to_square)
    return Planted(scenario, {"kind": "left_in_danger", "square": square, "attacker": "p"})


def try_ruled_out(rng):
    """It is a pawn's capture where none was called, or a try that cannot answer the check."""
    board = _middle_game(rng)
    own = chess.SquareSet(board.occupied_co[board.turn])
    moves = [chess.Move(start, to) for start in own for to in geometric_targets(board, start)]
    if board.is_check():
        call, directions = "check", check_directions(board)
        moves = [it for it in moves if not could_answer_check(board, it, directions)]
        moves = [it for it in moves if board.piece_type_at(it.from_square) != chess.PAWN]
    elif not pawn_capture_sources(board) and rng.random() < 0.03:
        call = "no_pawn_tries"
        moves = [it for it in moves if is_pawn_capture(board, it.from_square, it.to_square)]
    else:
        return None
    if not (moves := [it for it in moves if chess.square_rank(it.to_square) not in (0, 7)]):
        return None
    scenario = _played_up_to(board, "wild16")
    scenario.commit(tried := rng.choice(moves).uci())
    _play_one(scenario, rng, board.legal_moves)
    return Planted(scenario, {"kind": "ruled_out", "move": tried, "call": call})


def _with_one_legal_move(rng):
    board = _middle_game(rng)
    board.push(rng.choice(list(board.legal_moves)))
    return board if board.legal_moves.count() == 1 else None


def forced_move(rng):
    """The mover knows it to be forced: the position is set up, or all other tries were refused."""
    if not (board := _with_one_legal_move(rng)):
        return None
    rules, (only,) = rng.choice(BLIND_RULES), board.legal_moves
    scenario = Scenario(board.fen(), rules=rules)
    if rules != "table" and board.is_check():
        scenario = _played_up_to(board, rules)
        for move in tries(scenario.frame(scenario.game.to_move)):
            if move != only and could_answer_check(board, move, check_directions(board)):
                scenario.commit(move.uci())
    scenario.play(only.uci())
    return Planted(scenario, None)


def move_forced_unawares(rng):
    """It is the only legal move, but the mover cannot know that, and tries nothing else first."""
    if not (board := _with_one_legal_move(rng)):
        return None
    board.push(next(iter(board.legal_moves)))
    return Planted(_played_up_to(board, rng.choice(BLIND_RULES)), None)


def known_mate(rng):
    """The position is set up, so the mover knows it."""
    board = _middle_game(rng)
    board.push(rng.choice(list(board.legal_moves)))
    for move in list(board.legal_moves):
        if advanced(board, move).is_checkmate() and not board.is_game_over():
            scenario = Scenario(board.fen(), rules=rng.choice(BLIND_RULES))
            scenario.play(move.uci())
            return Planted(scenario, None)
    return None


def aimless_rook_moves(rng, moves=10):
    """Return a game in which White's rook wanders: anywhere, or only round its king."""
    fen = rng.choice(["4k3/8/8/8/8/8/8/3RK3", "8/8/8/4k3/8/8/8/3RK3", "8/2k5/8/8/8/8/4KR2/8"])
    scenario = Scenario(f"{fen} w - - 0 1", rules=rng.choice(BLIND_RULES))
    leash = rng.choice([1, 7])
    for _ in range(moves):
        board = scenario.game.board
        own, hidden = board.king(chess.WHITE), board.king(chess.BLACK)
        wanders = [
            move
            for move in _quiet_moves(board, [own])
            if chess.square_distance(move.to_square, own) <= leash
            and chess.square_distance(move.to_square, hidden) > 1
        ]
        if not _play_one(scenario, rng, wanders) or scenario.game.is_over:
            return None
        if not _play_one(scenario, rng, scenario.game.board.legal_moves) or scenario.game.is_over:
            return None
    return scenario
