"""Referee seeded random games beside other programs, and stop at any disagreement.

python -m bench.oracles [GAMES]
"""

import sys
from collections import Counter

from testkit import fog_oracle, kriegspiel_oracle

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    played = [fog_oracle.compare(seed) for seed in range(games)]
    endings = Counter(game.reason for game in played)
    plies = sum(game.ply for game in played)
    print(f"fog: {games:,} games, {plies:,} plies, all agreeing; {dict(endings)}", flush=True)
    for rules in kriegspiel_oracle.THEIR_NAMES:
        answers = sum(len(kriegspiel_oracle.compare(rules, seed)) for seed in range(games))
        print(f"{rules}: {games:,} games, {answers:,} answers, all agreeing", flush=True)
