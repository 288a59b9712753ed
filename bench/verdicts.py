"""Compare our verdicts with those in a PGN file that Lichess has annotated.

halfboard analyse FILE --json | python bench/verdicts.py FILE
"""

import json
import sys
from collections import Counter
from pathlib import Path

import chess.pgn

THEIRS = {4: "blunder", 2: "mistake", 6: "inaccuracy"}
OURS = ("blunder", "mistake", "inaccuracy", "best")


def main() -> None:
    counts: Counter[tuple[str, str]] = Counter()
    with Path(sys.argv[1]).open() as file:
        for line in sys.stdin:
            nodes = chess.pgn.read_game(file).mainline()
            for node, ply in zip(nodes, json.loads(line)["plies"], strict=True):
                theirs = next((THEIRS[nag] for nag in node.nags if nag in THEIRS), "unmarked")
                counts[theirs, ply["classification"]] += 1

    def share(theirs: str, *ours: str) -> float:
        return sum(counts[theirs, name] for name in ours) / sum(counts[theirs, n] for n in OURS)

    print(f"{'Lichess / ours':15}", *(f"{name:>10}" for name in OURS))
    for theirs in (*THEIRS.values(), "unmarked"):
        print(f"{theirs:15}", *(f"{counts[theirs, name]:10}" for name in OURS))
    print(f"Its blunders that we call a blunder or mistake: {share('blunder', *OURS[:2]):.1%}")
    print(f"Its unmarked moves that we call a blunder: {share('unmarked', 'blunder'):.2%}")


if __name__ == "__main__":
    main()
