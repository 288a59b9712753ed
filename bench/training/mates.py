"""Value iteration for the networks that mate a lone king.

Each round plays hunts with the network as it stands. It then teaches the network, for each state
met, the cost of the best try by its own estimates of what follows.
"""

from collections import deque
from pathlib import Path

import numba
import numpy as np

from bench.training.learner import Examples, Learner, random_network, save
from halfboard.bots.mind.lone_king import moves_to_mate
from halfboard.bots.mind.lone_king.answers import (
    ANSWERS,
    ANY_PIECE,
    Hunt,
    State,
    answered,
    unattacked,
)
from halfboard.bots.mind.lone_king.estimate import estimate
from halfboard.bots.mind.lone_king.moves_to_mate import (
    LAYOUT,
    MOST_INPUTS,
    MOVES_A_UNIT,
    Networks,
    describe,
)
from halfboard.bots.mind.lone_king.search import ranked_tries
from halfboard.bots.mind.lone_king.whereabouts import STYLES, after_step, narrowed
from halfboard.compiled.army import Army, squares_of
from halfboard.compiled.bitboards import DARK_SQUARES, around, count, distance, has

WIDTH = 64
STATES_A_ROUND = 2560
ROUNDS_KEPT = 4
BATCH = 256
LONGEST_HUNT = 60
TRACE = 0.85
"""How far a surprise carries back. At 0, the best of many noisy estimates looks like progress."""
MOST_MOVES = {"rook": 60, "bishops": 120}


@numba.njit
def random_state(has_bishops):
    """The hidden king has had from no moves to many since it was last seen."""
    while True:
        king, one, other, quarry = np.random.choice(64, 4, replace=False)
        # Bishops mate only in a corner, which hunts from random places would seldom reach.
        is_cornered = has_bishops and np.random.random() < 0.1
        if is_cornered:
            quarry = np.random.randint(4)
            king = np.random.randint(4) + 8 * np.random.randint(4)
        pieces = (1 << one | 1 << other, 0) if has_bishops else (0, 1 << one)
        army = Army(0, 0, pieces[0], pieces[1], 0, 1 << king)
        if has_bishops and (count(army.bishops & DARK_SQUARES) != 1 or has(army.bishops, king)):
            continue
        free = unattacked(army) & ~squares_of(army)
        kings = free if np.random.random() < 0.03 else 1 << quarry & free
        if not around(kings) & free or (has_bishops and distance(king, quarry) > 4):
            continue
        styles = np.random.random((STYLES, 1)) ** np.random.randint(4)
        whereabouts = narrowed(styles * np.ones((STYLES, 64)), kings)
        for _ in range(np.random.randint(3) * np.random.randint(4)):
            whereabouts, kings = after_step(whereabouts, kings, free), around(kings) & free
        return State(army, kings, whereabouts, ANY_PIECE)


@numba.njit
def play(hunt, has_bishops, most_moves, seed):
    np.random.seed(seed)
    inputs, used = np.empty(STATES_A_ROUND * MOST_INPUTS, np.int32), 0
    sizes, targets, size = np.zeros(STATES_A_ROUND, np.int64), np.zeros(STATES_A_ROUND), 0
    expected, mates = np.zeros(STATES_A_ROUND), 0
    while size < STATES_A_ROUND:
        state, start = random_state(has_bishops), size
        for _ in range(LONGEST_HUNT):
            moves, costs = ranked_tries(state, hunt)
            if size == STATES_A_ROUND or not len(moves):
                break
            army, kings, whereabouts, movable = state
            sizes[size] = describe(army, kings, whereabouts, movable != ANY_PIECE, inputs[used:])
            targets[size], expected[size] = min(costs[0], most_moves), estimate(state, hunt)
            size, used = size + 1, used + sizes[size]
            made = np.argmin(costs - np.random.gumbel(0, 0.4, len(costs)))
            source, target, drawn = moves[made] >> 6, moves[made] & 63, np.random.random()
            for answer in range(ANSWERS):
                chance, following = answered(state, source, target, answer, hunt)
                drawn -= chance
                if drawn < 0:
                    break
            if drawn >= 0 or costs[made] > 2 * most_moves:
                mates += costs[made] < most_moves
                break
            state = following
        for at in range(size - 2, start - 1, -1):
            surprise = targets[at + 1] - expected[at + 1]
            targets[at] = min(targets[at] + TRACE * surprise, most_moves)
    return inputs[:used].copy(), sizes, targets / MOVES_A_UNIT, mates


def train(name, rounds, seed):
    """The rook learns under touch-move, and the bishops under Berkeley's rules."""
    rng, has_bishops = np.random.default_rng(seed), name == "bishops"
    learner = Learner(LAYOUT, random_network(LAYOUT, WIDTH, rng, 0.05))
    recent = deque(maxlen=ROUNDS_KEPT)
    path = Path(moves_to_mate.__file__).with_name(f"{name}.npz")
    for number in range(1, rounds + 1):
        network = learner.network()
        hunt = Hunt(not has_bishops, has_bishops, False, Networks(network, network))
        recent.append(play(hunt, has_bishops, MOST_MOVES[name], rng.integers(1 << 32)))
        inputs, sizes, targets, mates = zip(*recent, strict=True)
        examples, targets = Examples.of(inputs, sizes), np.concatenate(targets)
        rate = 1e-3 * min(1, 2 * (1 - number / rounds)) + 3e-5
        for batch in rng.permutation(len(targets)).reshape(-1, BATCH):
            # Clipped, as in Huber's loss, since a lost piece is an outlier.
            learner.step(examples, batch, lambda it, to=targets[batch]: (it - to).clip(-1, 1), rate)
        if number % 50 == 0 or number == rounds:
            save(path, LAYOUT, learner.network())
            to_go, between = MOVES_A_UNIT * targets.mean(), len(targets) / max(1, sum(mates))
            print(
                f"round {number}: {to_go:.1f} moves to go, a mate in {between:.0f} tries",
                flush=True,
            )
