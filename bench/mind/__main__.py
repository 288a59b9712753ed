"""The tables in docs/mind.md. Rows against a release need `YARDSTICK_PYTHON`."""

import argparse

import chess

from bench.mind.calibration import fitted_weights, forecasts_in, print_tenths
from bench.mind.games import Pairing, endgames, play_all
from halfboard.arena.match import alternating
from halfboard.arena.score import MatchScore
from halfboard.runtime.programs import usable_cores

OLD, CENTRE_KING = "bench.mind.yardstick:", "testkit.bots:CentreKing"
BISHOPS = chess.BISHOP, chess.BISHOP
EVERY_GAME = "table", "berkeley", "wild16", "fog"
ROWS = {
    **{rules: ("general", f"{OLD}General", rules, 200) for rules in EVERY_GAME},
    "tenfold": ("bench.mind.tenfold:Tenfold", "general", "wild16", 100),
    "sentry": ("general", f"{OLD}Sentry", "wild16", 100),
    "recon": ("general", f"{OLD}Recon", "wild16", 100),
    "bishops": ("general", CENTRE_KING, "berkeley", 100, *BISHOPS),
    "bishops-random": ("general", "random", "berkeley", 100, *BISHOPS),
    "bishops-self": ("general", "general", "berkeley", 100, *BISHOPS),
    "rook": ("general", CENTRE_KING, "table", 100, chess.ROOK),
    **{f"self-{rules}": ("general", "general", rules, 150) for rules in EVERY_GAME},
    "coach": ("coach", "general", "wild16", 100),
}


def measure(row, seed, workers):
    first, second, rules, games, *pieces = ROWS[row]
    schedule = endgames(pieces, games, seed) if pieces else alternating(games)
    watched, score = (
        list(play_all(Pairing(first, second, rules, seed), schedule, workers)),
        MatchScore(),
    )
    for each in watched:
        score.add(each.played)
    moves = sum(len(each.chances[each.played.scheduled.color]) for each in watched)
    low, high = score.interval
    print(
        f"{row}: +{score.wins} -{score.losses} ={score.draws}, {score.share:.1%} "
        f"({low:.1%} to {high:.1%}), {dict(score.endings)}. {moves / games:.0f} moves a game, "
        f"at {1000 * sum(each.seconds for each in watched) / moves:.0f} ms",
        flush=True,
    )
    return watched


parser = argparse.ArgumentParser("python -m bench.mind", description=__doc__)
parser.add_argument("rows", nargs="*", default=list(ROWS), help=", ".join(ROWS))
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--workers", type=int, default=usable_cores())
options = parser.parse_args()
between_equals = []
for name in options.rows:
    played = measure(name, options.seed + list(ROWS).index(name), options.workers)
    between_equals += [list(forecasts_in(it)) for it in played if name.startswith("self-")]
if between_equals:
    print_tenths(between_equals)
    print("weights that fit:", fitted_weights(between_equals).round(2))
