"""Fitting the habits that the mind expects of a hidden opponent, as a conditional logit."""

from typing import NamedTuple

import chess
import numba
import numpy as np

from bench.training.learner import SharedWeights, quick
from bench.training.moderator import rulebook_named, starting_positions
from halfboard.belief.belief import MOVES_REMEMBERED
from halfboard.belief.habits import COLUMNS, LAYOUT, MOST_MOVES, Exposure, describe_moves
from halfboard.belief.rules import rules_of
from halfboard.compiled.army import kind_at, squares_of
from halfboard.compiled.position import after

MAX_PLIES = 200
BATCH = 512
DECAY = 3e-4


class Turns(NamedTuple):
    """The moves open in each turn lie between its start and the next, with the one made first."""

    moves: np.ndarray
    starts: np.ndarray


def on_own_boards(games):
    """Return the games with moves as the self-play moderator writes them."""
    return [(rules, list(_moves_on_own_boards(uci))) for rules, uci in games]


def _moves_on_own_boards(uci):
    for ply, move in enumerate(map(chess.Move.from_uci, uci)):
        if move.promotion not in (None, chess.QUEEN):
            return
        flip = 56 * (ply % 2)
        yield (move.from_square ^ flip) << 6 | move.to_square ^ flip


@numba.njit
def _turns_in(made, white_sees, black_sees, family):
    rows, sizes, used = (
        np.empty((len(made) * MOST_MOVES, COLUMNS), np.uint16),
        np.empty_like(made),
        0,
    )
    own, watching = white_sees, black_sees
    captures = np.zeros(len(made) + 2 * MOVES_REMEMBERED + 2, np.int64)
    for ply, move in enumerate(made):
        source, target, now = move >> 6, move & 63, ply + 2 * MOVES_REMEMBERED + 2
        kind, lately = kind_at(own.mover, source), 0
        for each in captures[ply + 1 : now : 2]:
            lately |= each
        last_move = made[ply - 2] ^ (56 << 6 | 56) if ply > 1 else 0
        exposure, moves = Exposure(captures[now - 1], lately), rows[used:]
        sizes[ply] = describe_moves(watching, last_move, family, exposure, moves)
        for at in range(sizes[ply]):
            if moves[at, 0] & 4095 == move ^ (56 << 6 | 56):
                for column in range(COLUMNS):
                    moves[0, column], moves[at, column] = moves[at, column], moves[0, column]
        used += sizes[ply]
        reached = after(own, kind, source, target)
        for earlier in range(ply, now, 2):
            captures[earlier] &= ~(1 << source)
        captures[now] = (squares_of(reached.mover) != squares_of(own.other)) << target
        own, watching = after(watching, kind, source ^ 56, target ^ 56), reached
    return rows[:used].copy(), sizes


def turns_of(games):
    """`games` are pairs of the rules' name and the moves."""
    found = []
    for name, moves in games:
        book = rulebook_named(name)
        rules = rules_of(book.variant, book.ruleset)
        made = np.array(moves[:MAX_PLIES], np.int64)
        found.append(_turns_in(made, *starting_positions(rules.has_check), rules.family))
    rows, sizes = zip(*found, strict=True)
    return Turns(np.concatenate(rows), np.concatenate([[0], *sizes]).cumsum())


@quick
def loss_and_slopes(logits, turns, chosen):
    slopes, loss, appeals = np.zeros_like(logits), 0.0, np.empty(MOST_MOVES)
    for turn in chosen:
        moves, total = turns.moves[turns.starts[turn] : turns.starts[turn + 1]], 0.0
        for at in range(len(moves)):
            logit = 0.0
            for column in range(1, COLUMNS):
                logit += logits[moves[at, column], 0]
            appeals[at] = np.exp(logit)
            total += appeals[at]
        loss -= np.log(appeals[0] / total) / len(chosen)
        for at in range(len(moves)):
            for column in range(1, COLUMNS):
                slopes[moves[at, column], 0] += (appeals[at] / total - (at == 0)) / len(chosen)
    return loss, slopes


def fit(schools, steps, rng):
    """Return the logits. `schools` are pairs of turns and their share of the loss."""
    weights = SharedWeights(LAYOUT, np.zeros((LAYOUT.size, 1), np.float32))
    for step in range(steps):
        logits, slopes = weights.rows(), 0
        for turns, share in schools:
            chosen = rng.integers(len(turns.starts) - 1, size=int(share * BATCH))
            slopes += np.float32(share) * loss_and_slopes(logits, turns, chosen)[1]
        weights.step(slopes, 0.01 * (1 - step / steps), DECAY)
    return weights.rows()


def log_loss(logits, turns):
    return loss_and_slopes(logits, turns, np.arange(len(turns.starts) - 1))[0]
