"""Trains the mind, and writes its weights to the library. A seed fixes the result on one machine.

`blind` and `fog` fit the values and the habits. They need `YARDSTICK_PYTHON`: see docs/mind.md.
`rook` and `bishops` fit the networks that mate a lone king.
"""

import argparse
from pathlib import Path

from bench.training import mates
from bench.training.league import League
from halfboard.runtime.programs import usable_cores

parser = argparse.ArgumentParser("python -m bench.training", description=__doc__)
parser.add_argument("what", choices=["blind", "fog", "rook", "bishops"])
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--rounds", type=int, default=600, help="for a lone king")
parser.add_argument("--generations", type=int, default=5)
parser.add_argument("--games", type=int, default=3000, help="in each generation")
parser.add_argument("--folder", type=Path, default=Path("build/training"), help="keeps the games")
parser.add_argument("--workers", type=int, default=usable_cores())
options = parser.parse_args()

if options.what in ("blind", "fog"):
    options.folder.mkdir(parents=True, exist_ok=True)
    league = League(options.what, options.folder, options.seed, options.workers)
    league.train(options.generations, options.games)
else:
    mates.train(options.what, options.rounds, options.seed)
