"""Play PGN files on the simulator's pieces: forward, backward and through random jumps.

python -m bench.board FILE...
"""

import random
import statistics
import sys
import time
from pathlib import Path

from halfboard.pgn.game import PgnGame
from halfboard.pgn.reader import read_games
from halfboard.rules.fen import board_after
from halfboard_board.geometry import Geometry
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.piece_identity import is_standard_start, track
from halfboard_board.planning.planner import Planner
from testkit.gcode import fewest_carries, places_after

JUMPS_A_GAME = 10


def main() -> None:
    geometry, rng = Geometry(), random.Random(1)
    planner = Planner(geometry)
    games, carries, milliseconds = 0, 0, []
    for path in sys.argv[1:]:
        with Path(path).open("rb") as file:
            readable = [game for game in read_games(file) if isinstance(game, PgnGame)]
        for game in (game for game in readable if is_standard_start(game.start_fen)):
            plies, end = track(Arrangement.start(), game.moves, geometry), len(game.moves)
            assert (
                plies[-1].board().board_fen() == board_after(game.start_fen, game.moves).board_fen()
            )
            plans = [(a, b, planner.walk(plies, a, b)) for a, b in [(0, end), (end, 0)]]
            for a, b in [
                (0, end),
                *(rng.choices(range(end + 1), k=2) for _ in range(JUMPS_A_GAME)),
            ]:
                began = time.process_time()
                direct = planner.set_up(plies[a], plies[b])
                milliseconds.append(1000 * (time.process_time() - began))
                assert len(direct) == fewest_carries(plies[a], plies[b])
                plans += [(a, b, direct), (a, b, planner.jump(plies, a, b))]
            for a, b, plan in plans:
                assert places_after(plan, plies[a], geometry) == plies[b].places
                carries += len(plan)
            games += 1
    print(f"{games} games, {carries:,} carries, no collision and no piece out of place")
    print(f"{len(milliseconds):,} direct set-ups, each with the fewest carries")
    median, worst = statistics.median(milliseconds), max(milliseconds)
    print(f"CPU to plan one: median {median:.1f} ms, worst {worst:.1f} ms")


if __name__ == "__main__":
    main()
