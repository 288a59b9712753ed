"""Referee seeded random games beside the `kriegspiel` package, and stop at any disagreement.

python -m bench.kriegspiel_oracle [GAMES]
"""

import sys

from testkit.kriegspiel_oracle import THEIR_NAMES, compare

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    for rules in THEIR_NAMES:
        answers = sum(len(compare(rules, seed)) for seed in range(games))
        print(f"{rules}: {games:,} games, {answers:,} answers, all agreeing", flush=True)
