"""General's table in docs/bots.md: `python -m bench.general [--seed S] [ROW...]`."""

import argparse
import asyncio
import resource
from collections import Counter

import chess

from bench.recon import endgames
from halfboard.arena.match import Match, alternating
from halfboard.arena.score import MatchScore
from halfboard.runtime.programs import usable_cores

ROWS = {
    "recon-table": ("recon", "blind", "table", 100),
    "recon-berkeley": ("recon", "blind", "berkeley", 100),
    "recon-wild16": ("recon", "blind", "wild16", 100),
    "sentry": ("sentry", "blind", "wild16", 100),
    "fog": ("casual", "fog", "table", 50),
    "rook": ("testkit.bots:CentreKing", "blind", "table", 100),
}


def measure(row, seed, workers):
    opponent, mode, rules, games = ROWS[row]
    schedule = endgames(chess.ROOK, games, seed) if row == "rook" else alternating(games)
    score, openings, moves = MatchScore(), Counter(), []

    def add(played):
        score.add(played)
        own = played.game.moves[int(played.scheduled.color == "b") :: 2]
        openings[own[:3]] += 1
        moves.append(len(own))

    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    asyncio.run(Match("general", opponent, seed, 60, rules, mode).play(schedule, workers, add))
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    low, high = score.interval
    print(
        f"{row}: +{score.wins} -{score.losses} ={score.draws}, {score.share:.1%} "
        f"({low:.1%} to {high:.1%}), {dict(score.endings)}. The commonest opening came up "
        f"{max(openings.values())} times. Both bots took {seconds / sum(moves):.3f} s a move",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ROWS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=usable_cores())
    options = parser.parse_args()
    for number, name in enumerate(ROWS):
        if name in options.rows:
            measure(name, options.seed + number, options.workers)
