"""Generations of games, each played with the values and habits that were fitted to those before."""

import pickle
import random
from importlib.resources import files
from itertools import cycle
from multiprocessing import get_context

import numpy as np

from bench.training import habits, values
from bench.training.learner import save, save_arrays
from bench.training.rules_of_thumb import starting_network
from bench.training.schools import games_of
from bench.training.self_play import Entrant, play
from halfboard.belief import habits as habit_features
from halfboard.bots.mind.mind import Effort
from halfboard.bots.mind.values import features

EFFORT = Effort(400, 32)
EXPLORING = {"noise": 0.015}
RASH = {"noise": 0.03, "rashness": 0.03}
BY_RULES_OF_THUMB, AN_EARLIER_SELF = 0.25, 0.15
"""The shares of the games that are against these. The others are against itself."""
RULES = {"blind": ("wild16", "table", "berkeley"), "fog": ("fog",)}
SCHOOL_SHARES = {
    "blind": {"general": 0.35, "recon": 0.12, "casual": 0.08},
    "fog": {"general-fog": 0.35, "lookout-fog": 0.2},
}
"""Of the habits. The rest goes to the league's own games."""
GAMES_FOR_HABITS = 1500
HABIT_STEPS = 3000


def _game(job):
    entrant, plain, earlier, rules, seed = job
    rng, opponent = random.Random(seed), entrant
    if (draw := rng.random()) < BY_RULES_OF_THUMB:
        opponent = entrant._replace(values=plain)
    elif draw < BY_RULES_OF_THUMB + AN_EARLIER_SELF:
        opponent = entrant._replace(values=earlier, traits=RASH)
    side = rng.randrange(2)
    game = play([opponent, entrant] if side else [entrant, opponent], rules, seed)
    if opponent is entrant:
        return game
    return game._replace(stories=[values.against_a_stranger(game.stories[side])])


class League:
    """Its games are kept in the folder, so a run that was stopped goes on from there."""

    def __init__(self, mode, folder, seed, workers):
        self._mode, self._folder, self._seed, self._workers = mode, folder, seed, workers
        self._plain = starting_network(mode == "blind", np.random.default_rng(seed))
        self._schools = [
            (habits.turns_of(habits.on_own_boards(games_of(name, folder, workers))), share)
            for name, share in SCHOOL_SHARES[mode].items()
        ]

    def train(self, generations, games):
        """Each fit is written to the library."""
        done = 0
        while done < generations and self._path(done).exists():
            done += 1
        earlier, (network, logits) = self._plain, self._fit(done)
        for number in range(done, generations):
            entrant = Entrant(network, np.exp(logits.ravel(), dtype=float), EFFORT, EXPLORING)
            self._play(number, games, entrant, earlier)
            earlier, (network, logits) = network, self._fit(number + 1)

    def _path(self, generation):
        return self._folder / f"{self._mode}-{generation}.pickle"

    def _play(self, generation, games, entrant, earlier):
        rules, seeds = cycle(RULES[self._mode]), f"{self._seed}/{generation}"
        jobs = [(entrant, self._plain, earlier, next(rules), f"{seeds}/{n}") for n in range(games)]
        _game(jobs[0])  # compiles once, before the workers fork
        with get_context("fork").Pool(self._workers) as pool:
            played = pool.map(_game, jobs, chunksize=25)
        self._path(generation).write_bytes(pickle.dumps(played))
        plies, draws = np.mean([(len(it.moves), it.score == 0.5) for it in played], axis=0)
        print(f"generation {generation}: {plies:.0f} plies a game, {draws:.0%} drawn", flush=True)

    def _fit(self, generations):
        """Return the values and the habits' logits, fitted to all but the oldest games."""
        rng = np.random.default_rng([self._seed, generations])
        schools, network = self._schools, self._plain
        paths = map(self._path, range(generations // 4, generations))
        if games := [game for path in paths for game in pickle.loads(path.read_bytes())]:
            experience = values.Experience.of([story for game in games for story in game.stories])
            network = values.fit(self._plain, experience, rng)
            own = habits.turns_of([(game.rules, game.moves) for game in games[-GAMES_FOR_HABITS:]])
            schools = [*schools, (own, 1 - sum(share for _, share in schools))]
        logits = habits.fit(schools, HABIT_STEPS, rng)
        save(files(features.__package__) / f"{self._mode}.npz", features.LAYOUT, network)
        path = files(habit_features.__package__) / f"{self._mode}_habits.npz"
        save_arrays(path, habit_features.LAYOUT.split(logits))
        return network, logits
