"""The blind levels' table in docs/bots.md: `python -m bench.recon --help`."""

import argparse
import asyncio
import random
from collections.abc import Iterator

import chess

from halfboard.arena.match import Match, ScheduledGame, alternating
from halfboard.arena.score import MatchScore
from halfboard.bots.recon.recon import Recon
from halfboard.protocol.frames import Frame
from halfboard.rules.types import COLORS, side
from halfboard.runtime.programs import usable_cores

WITHOUT_START = "bench.recon:ReconWithoutStart"
ROWS = {
    "recon-random": ("recon", "random", None),
    "recon-casual": ("recon", "casual", None),
    "queen": ("recon", "random", chess.QUEEN),
    "rook": ("recon", "random", chess.ROOK),
    "queen-untold": (WITHOUT_START, "random", chess.QUEEN),
    "rook-untold": (WITHOUT_START, "random", chess.ROOK),
    "recon-scout": ("recon", "scout", None),
    "scout-casual": ("scout", "casual", None),
    "casual-random": ("casual", "random", None),
}


class ReconWithoutStart(Recon):
    """Recon without the start position, which a player is shown: the king may be anywhere."""

    def observe(self, frame: Frame) -> None:
        super().observe(frame)
        if frame.type == "joined":
            belief = self.tracker.belief
            belief.revise(belief.king, belief.king_safety())


def endgames(piece: chess.PieceType, games: int, seed: int) -> Iterator[ScheduledGame]:
    """Yield king and piece against king, placed at random, with the stronger side to move."""
    rng = random.Random(seed)
    for index in range(games):
        color = COLORS[index % 2]
        strong = side(color)
        pieces = [(chess.KING, strong), (piece, strong), (chess.KING, not strong)]
        board = chess.Board(None)
        board.turn = strong
        while not board.is_valid() or board.is_game_over():
            squares = rng.sample(chess.SQUARES, len(pieces))
            board.set_piece_map({s: chess.Piece(*m) for s, m in zip(squares, pieces, strict=True)})
        yield ScheduledGame(index + 1, color, board.fen())


def measure(row: str, games: int, seed: int, workers: int) -> MatchScore:
    first, second, piece = ROWS[row]
    schedule = endgames(piece, games, seed) if piece else alternating(games)
    score = MatchScore()
    asyncio.run(Match(first, second, seed, patience=60).play(schedule, workers, score.add))
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=usable_cores())
    options = parser.parse_args()
    if min(options.games, options.workers) < 1:
        parser.error("--games and --workers must be at least 1")
    for row in options.rows:
        score = measure(row, options.games, options.seed, options.workers)
        low, high = score.interval
        print(
            f"{row}: +{score.wins} -{score.losses} ={score.draws}, {score.share:.1%} "
            f"({low:.1%} to {high:.1%}), {dict(score.endings)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
