"""Fits the habits that General expects of a hidden opponent to the moves of blind games.

python -m bench.habits FILE.pgn... > shared/halfboard/belief/positions/habits.json

The fit is a conditional logit, in which each file counts the same. The one in use had three: 60
games of Wild 16 between Recon and Darkboard, 40 of Casual against Sentry under `table`, and 40 of
General against Scout under `berkeley`.
"""

import json
import sys
from pathlib import Path

import chess
import chess.pgn
import numpy as np

from halfboard.belief.positions import habits
from halfboard.compiled.army import army_of

STEPS = 300
SHRINKAGE = 4e-4
MAX_PLIES = 160


def choices(game):
    """Yield the features of each turn's legal moves, with those of the move made first."""
    board, last_capture = game.board(), None
    for made in list(game.mainline_moves())[:MAX_PLIES]:
        # The hidden side plays down the board.
        flip = 56 * (board.turn == chess.WHITE)
        army = army_of(board.mirror() if flip else board, chess.BLACK)
        others = [
            it for it in board.legal_moves if it != made and it.promotion in (None, chess.QUEEN)
        ]
        guarded = {it.from_square: 0 for it in (made, *others)}
        guarded = {source: habits.guarded_without(army, source ^ flip) for source in guarded}
        yield [
            habits.features(
                army,
                board.piece_type_at(move.from_square) - 1,
                move.from_square ^ flip,
                move.to_square ^ flip,
                guarded[move.from_square],
                habits.RECAPTURE if move.to_square == last_capture else int(board.is_capture(move)),
            )
            for move in (made, *others)
        ]
        last_capture = made.to_square if board.is_capture(made) else None
        board.push(made)


def turns_in(path):
    with Path(path).open(encoding="utf-8") as file:
        return [
            turn for game in iter(lambda: chess.pgn.read_game(file), None) for turn in choices(game)
        ]


def fit(files):
    turns = [turn for file in files for turn in file]
    shares = np.concatenate([np.full(len(file), 1 / len(file) / len(files)) for file in files])
    features = np.array([move for turn in turns for move in turn])
    lengths = np.array([len(turn) for turn in turns])
    starts = lengths.cumsum() - lengths
    logits, squares = np.zeros(habits.FEATURES), np.full(habits.FEATURES, 1e-12)
    for _ in range(STEPS):
        chances = np.exp(logits[features].sum(axis=1))
        chances /= np.add.reduceat(chances, starts).repeat(lengths)
        errors = -chances
        errors[starts] += 1
        weighted = (errors * shares.repeat(lengths)).repeat(features.shape[1])
        gradient = np.bincount(features.ravel(), weighted, habits.FEATURES) - SHRINKAGE * logits
        squares += gradient**2
        logits += 0.3 * gradient / np.sqrt(squares)
    loss, even = -shares @ np.log(chances[starts]), shares @ np.log(lengths)
    print(
        f"{len(turns):,} moves. Log loss {loss:.2f}; an even guess has {even:.2f}", file=sys.stderr
    )
    return logits


if __name__ == "__main__":
    groups = habits.grouped(fit([turns_in(path) for path in sys.argv[1:]]))
    print("{\n" + ",\n".join(f'"{name}": {json.dumps(it)}' for name, it in groups.items()) + "\n}")
