import random
from contextlib import suppress
from typing import get_args

import chess
import msgspec

from halfboard.game.commands import (
    Act,
    Action,
    Arrive,
    Join,
    RepairOutage,
    SetUpBoard,
    UpdatePresence,
)
from halfboard.game.events import Entry, Event, InTournament
from halfboard.game.evolve import apply
from halfboard.refusal import Refusal
from halfboard.rules.rulesets import RULES_NAMES
from testkit.scenario import BLACK, BOT, MINUTE, SECOND, Scenario, commit_of


def random_command(rng, scenario):
    game, roll = scenario.game, rng.random()
    if game.status == "waiting":
        return Join(rng.choice([BLACK, BOT]))
    if game.awaits_black and roll < 0.5:
        return Arrive()
    if game.first_move_due and roll > 0.7:
        return SetUpBoard(rng.choice("wb"))
    if game.is_over or roll < 0.1:
        action = rng.choice(get_args(Action))
        is_too_soon = action == "resign" and game.ply < 60
        return Act(rng.choice("wb"), "decline_draw" if is_too_soon else action)
    if roll < 0.15:
        return UpdatePresence(frozenset(rng.choice(["", "", "w", "b", "wb"])), MINUTE)
    if roll < 0.17:
        return RepairOutage(scenario.now - rng.randrange(5 * SECOND))
    moves = [move.uci() for move in game.board.legal_moves]
    move = rng.choice([move for move in moves if move.startswith(game.touched or "")])
    anywhere = rng.choice(chess.SQUARE_NAMES)
    return commit_of(game.to_move, rng.choice([move, move, move[:2] + anywhere, anywhere]))


def test_stored_log_replays_to_every_state_that_the_live_game_had():
    kinds = set()
    for seed in range(45):
        rng = random.Random(seed)
        mode, clock = rng.choice(["blind", "vanilla"]), rng.choice([None, (90, 1)])
        rules = rng.choice(RULES_NAMES) if mode == "blind" else "table"
        scenario = Scenario(mode=mode, rules=rules, clock=clock, black=None)
        if seed >= 40:
            cup = InTournament("cup", MINUTE, black_must_arrive=True)
            scenario = Scenario(mode=mode, rules=rules, clock=clock, tournament=cup)
        # Compared only at the end, so that changing an earlier state in place is caught too.
        states = {1: scenario.game}
        for _ in range(200):
            scenario.now += rng.randrange(2 * SECOND)
            with suppress(Refusal):
                scenario.send(random_command(rng, scenario))
            states[scenario.game.version] = scenario.game

        replayed = None
        for entry in scenario.log:
            stored = msgspec.json.decode(msgspec.json.encode(entry), type=Entry)
            replayed = apply(replayed, stored)
            assert replayed == states[entry.version], f"seed {seed}"
            kinds |= {type(event) for event in stored.events}
    assert kinds == set(get_args(Event))
