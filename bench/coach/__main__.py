"""The coach's figures in docs/accuracy.md. `playing-on` needs `YARDSTICK_PYTHON`."""

import argparse

from bench.coach import chances, heat_maps, planted, playing_on, strength
from halfboard.runtime.programs import usable_cores

MEASURES = {
    "playing-on": (playing_on.measure, 200),
    "strength": (strength.measure, 30),
    "planted": (planted.measure, 100),
    "chances": (chances.measure, 160),
    "heat": (heat_maps.measure, 20),
}

parser = argparse.ArgumentParser("python -m bench.coach", description=__doc__)
parser.add_argument("measures", nargs="*", default=list(MEASURES), help=", ".join(MEASURES))
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--size", type=int, help="the number of moves, games or cases")
parser.add_argument("--workers", type=int, default=usable_cores())
options = parser.parse_args()
for name in options.measures:
    measure, size = MEASURES[name]
    measure(options.size or size, options.seed, options.workers)
