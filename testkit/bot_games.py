"""Two bots at a table, under any rules, with no processes."""

import random

import chess

from halfboard.bots.loader import find_bot
from halfboard.game.evolve import apply
from halfboard.views.game import is_visible_to, view
from testkit.scenario import Scenario

MAX_TRIES_A_TURN = 200


def bot_game(
    white, black, *, mode="blind", rules="table", seed=0, plies=1000, fen=chess.STARTING_FEN
):
    """Return the table once the game is over; after so many plies, the mover resigns."""
    scenario = Scenario(fen, mode=mode, rules=rules)
    bots = {
        c: find_bot(name)(random.Random(f"{seed}{c}")) for c, name in (("w", white), ("b", black))
    }
    for color, bot in bots.items():
        bot.observe(scenario.frame(color))
    return play_on(scenario, bots, plies)


def play_on(scenario, bots, plies):
    """The bots, by colour, must have observed the game so far."""
    frames = {color: scenario.frame(color) for color in bots}
    while not scenario.game.is_over:
        before, mover = scenario.game, scenario.game.to_move
        assert len(before.attempts_this_turn) < MAX_TRIES_A_TURN
        move = bots[mover].choose(frames[mover]) if before.ply < plies else None
        if isinstance(move, chess.Move):
            scenario.commit(move.uci())
        else:
            scenario.act(mover, move.value if move else "resign")
        for color in (color for color in bots if is_visible_to(color, scenario.log[-1])):
            frames[color] = view(scenario.game, color, scenario.now, after=before)
            bots[color].observe(frames[color])
    return scenario


def replayed(scenario, color):
    """Yield each frame that one side got, with the game as it then was."""
    game = None
    for entry in scenario.log:
        before, game = game, apply(game, entry)
        if is_visible_to(color, entry):
            yield view(game, color, scenario.now, after=before), game
