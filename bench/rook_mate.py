"""Trains General's network for mating with king and rook: `python -m bench.rook_mate [ROUNDS]`.

Each round plays hunts under touch-move with the network as it stands. It then teaches the network,
for each state met, the cost of the best try by its own estimates of what follows.
"""

import sys
from collections import deque
from pathlib import Path

import numba
import numpy as np

from halfboard.bots.general.lone_king import rook_mate
from halfboard.bots.general.lone_king.answers import ANSWERS, ANY_PIECE, Hunt, State, answered
from halfboard.bots.general.lone_king.rook_mate import INPUTS, MOVES_A_UNIT, Network, inputs_for
from halfboard.bots.general.lone_king.search import ranked_tries
from halfboard.bots.general.lone_king.whereabouts import STYLES, after_step, narrowed
from halfboard.compiled.army import Army, covered_by
from halfboard.compiled.bitboards import UP, around, first

WIDTHS = 64, 32
STATES_A_ROUND = 5120
ROUNDS_KEPT = 4
BATCH = 256
LONGEST_HUNT = 50
MOST_MOVES = 60


@numba.njit
def random_state():
    """The hidden king has had from no moves to many since it was last seen."""
    while True:
        king, rook = np.random.choice(64, 2, replace=False)
        army = Army(0, 0, 0, 1 << rook, 0, 1 << king)
        free = ~(covered_by(army, UP, army.king) | army.king | army.rooks)
        kings = free if np.random.random() < 0.1 else 1 << np.random.randint(64) & free
        if not around(kings) & free:
            continue
        styles = np.random.random((STYLES, 1)) ** np.random.randint(4)
        whereabouts = narrowed(styles * np.ones((STYLES, 64)), kings)
        for _ in range(np.random.randint(3) * np.random.randint(4)):
            whereabouts, kings = after_step(whereabouts, kings, free), around(kings) & free
        return State(army, kings, whereabouts, ANY_PIECE)


@numba.njit
def play(hunt, seed):
    np.random.seed(seed)
    inputs = np.zeros((STATES_A_ROUND, INPUTS), np.float32)
    targets, size = np.zeros(STATES_A_ROUND, np.float32), 0
    while size < STATES_A_ROUND:
        state = random_state()
        for _ in range(LONGEST_HUNT):
            moves, costs = ranked_tries(state, hunt)
            if size == STATES_A_ROUND or not len(moves):
                break
            active, values = inputs_for(
                first(state.army.king),
                first(state.army.rooks),
                state.whereabouts,
                state.movable != ANY_PIECE,
            )
            inputs[size][active], targets[size] = values, min(costs[0], MOST_MOVES) / MOVES_A_UNIT
            size += 1
            made = np.argmin(costs - np.random.gumbel(0, 0.4, len(costs)))
            source, target, drawn = moves[made] >> 6, moves[made] & 63, np.random.random()
            for answer in range(ANSWERS):
                chance, following = answered(state, source, target, answer, hunt)
                drawn -= chance
                if drawn < 0:
                    break
            if drawn >= 0 or costs[made] > 2 * MOST_MOVES:
                break
            state = following
    return inputs, targets


def gradients(network, inputs, targets):
    ones = np.ones((len(inputs), 1), np.float32)
    inner = np.hstack([np.maximum(inputs @ network.first, 0), ones])
    outer = np.hstack([np.maximum(inner @ network.second, 0), ones])
    # Clipped, as in Huber's loss, since a lost rook is an outlier.
    error = np.clip(outer @ network.third - targets[:, None], -1, 1) / len(inputs)
    at_outer = (error @ network.third.T * (outer > 0))[:, :-1]
    at_inner = (at_outer @ network.second.T * (inner > 0))[:, :-1]
    return inputs.T @ at_inner, inner.T @ at_outer, outer.T @ error


def train(rounds):
    rng, (inner, outer) = np.random.default_rng(1), WIDTHS
    shapes = (INPUTS, inner), (inner + 1, outer), (outer + 1, 1)
    network = Network(*(rng.normal(0, 0.08, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(layer) for layer in network] for _ in range(2))
    recent = deque(maxlen=ROUNDS_KEPT)
    for number in range(rounds):
        recent.append(play(Hunt(True, False, False, network), number))
        inputs, targets = (np.concatenate(each) for each in zip(*recent, strict=True))
        rate = 2e-3 * min(1, 2 * (1 - number / rounds)) + 5e-5
        for batch in rng.permutation(len(targets)).reshape(-1, BATCH):
            found = gradients(network, inputs[batch], targets[batch])
            for layer, slope, mean, square in zip(network, found, means, squares, strict=True):
                mean += 0.1 * (slope + 1e-12 - mean)  # Adam, kept clear of slow subnormal numbers
                square += 0.005 * (slope * slope + 1e-16 - square)
                layer -= rate * mean / (np.sqrt(square) + 1e-7)
        if number % 25 == 0:
            print(
                f"round {number}: {MOVES_A_UNIT * targets.mean():.1f} moves on average", flush=True
            )
    return network


if __name__ == "__main__":
    trained = train(int(sys.argv[1]) if sys.argv[1:] else 400)
    layers = {name: layer.astype(np.float16) for name, layer in trained._asdict().items()}
    np.savez_compressed(Path(rook_mate.__file__).with_suffix(".npz"), **layers)
