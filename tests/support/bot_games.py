"""Two bots at a table, under any rules, with no processes."""

import random

from halfboard.bots.catalogue import find_bot
from halfboard.game.view import notices, view
from tests.support.table import Table

MAX_TRIES_A_TURN = 200


def bot_game(white, black, *, rules="table", seed=0, plies=1000):
    """Return the table once the game is over; after so many plies, the mover resigns."""
    table = Table(rules=rules)
    bots = {
        c: find_bot(name)(random.Random(f"{seed}{c}")) for c, name in (("w", white), ("b", black))
    }
    frames = {color: table.frame(color) for color in bots}
    for color, bot in bots.items():
        bot.observe(frames[color])
    while not table.game.is_over:
        before, mover = table.game, table.game.to_move
        assert len(before.attempts_this_turn) < MAX_TRIES_A_TURN
        move = bots[mover].choose(frames[mover]) if before.ply < plies else None
        table.commit(move.uci()) if move else table.act(mover, "resign")
        for color in (color for color in bots if notices(color, table.log[-1])):
            frames[color] = view(table.game, color, table.now, after=before)
            bots[color].observe(frames[color])
    return table
