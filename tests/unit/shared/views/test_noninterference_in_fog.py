"""Noninterference in Fog of War. What may be seen is worked out here, from python-chess."""

import random
from collections import Counter

import chess
import pytest

from testkit.noninterference import PLIES, STARTS, RecordedScenario, alike_moves, random_try
from testkit.scenario import VIEWERS, commit_of


def moves_of(board):
    """All but castling, which shows no square that the rook does not show."""
    return [move for move in board.pseudo_legal_moves if not board.is_castling(move)]


def seen_by(board, color):
    own = board.copy(stack=False)
    if own.turn != color:
        own.turn, own.ep_square = color, None
    moves = moves_of(own)
    squares = {*chess.SquareSet(own.occupied_co[color]), *(move.to_square for move in moves)}
    passing = {move.to_square for move in moves if own.is_en_passant(move)}
    squares |= {at + (-8 if color else 8) for at in passing}
    return frozenset((at, own.piece_at(at)) for at in squares), frozenset(passing)


def news_of(fog_board, move, viewer):
    board = chess.Board(fog_board.fen())
    victim = board.piece_type_at(move.to_square)
    if victim == chess.KING:
        return None
    is_own = viewer == "bw"[board.turn]
    board.push(move)
    return ("moved",) if viewer is None else (seen_by(board, viewer == "w"), is_own and move)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_what_is_in_the_fog_changes_no_byte_that_you_are_sent(viewer):
    seen = Counter()
    for seed in range(10):
        rng = random.Random(f"{viewer}/{seed}")
        one, other = twins = [
            RecordedScenario(viewer, STARTS[seed % len(STARTS)], mode="fog") for _ in "ab"
        ]
        while one.game.ply < PLIES and not (one.game.is_over or other.game.is_over):
            # The viewer's impossible move must be refused alike in both games.
            mover = one.game.to_move
            for scenario in twins if mover != viewer else [one]:
                text = random_try(rng, scenario.game.board)
                if not any(it.uci()[:4] == text[:4] for it in scenario.game.board.legal_moves):
                    for each in twins if mover == viewer else [scenario]:
                        each.send(commit_of(mover, text))
            for scenario in twins:
                scenario.reconnect()
            assert one.received == other.received, f"seed {seed}"
            seen["board"] += one.game.board.board_fen() != other.game.board.board_fen()
            seen["castling"] += one.game.board.castling_rights != other.game.board.castling_rights
            seen["attack"] += len({chess.Board(it.game.board.fen()).is_check() for it in twins}) > 1

            alike = alike_moves(
                twins, lambda game: game.board.legal_moves, lambda *at: news_of(*at, viewer)
            )
            if not alike:
                break
            # News that many moves share lets the twins drift apart.
            options = list(alike.values())
            (chosen,) = rng.choices(options, [len(moves) ** 2 for moves, _ in options])
            for scenario, moves in zip(twins, chosen, strict=True):
                scenario.play(rng.choice(moves))
    assert min(seen.values()) >= 3, f"the twins hardly differ: {seen}"
