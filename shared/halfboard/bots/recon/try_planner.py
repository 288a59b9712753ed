"""Choosing a piece, knowing that once touched it must move.

A piece is valued by the whole sequence of tries that it would make. Two tactics follow from that
without special code. A pawn tries both captures before it advances. A sliding piece tries the far
end of a line and then ever nearer squares, and so captures whatever stood in its way.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess
from chess import KING, PAWN, Square

from halfboard.belief.belief import Belief
from halfboard.belief.lines import RAYS, king_of
from halfboard.bots.recon.evaluation import MoveEvaluator

MIN_CHANCE = 1e-4
"""The least chance given to any try, so that a wrong belief cannot rule out the only move."""


class TryOption(NamedTuple):
    worth: float
    """The try's value if it is legal."""
    chance: float
    move: chess.Move


class TryPlan(NamedTuple):
    worth: float
    first_try: chess.Move


class TryPlanner:
    def __init__(
        self,
        belief: Belief,
        evaluator: MoveEvaluator,
        failed: Sequence[chess.Move],
        *,
        in_check: bool,
    ) -> None:
        self._belief = belief
        self._evaluator = evaluator
        self._threats = evaluator.threats
        self._failed = failed
        self._checks = _checks(belief) if in_check else None

    def plan(self, moves: Sequence[chess.Move]) -> TryPlan:
        """Return what one piece's tries are worth if it can move. If it cannot, nothing is lost."""
        kind = self._belief.own[moves[0].from_square]
        if kind == KING:
            options = [self._king_try(move) for move in moves]
        elif self._checks is not None:
            options = [self._check_reply(move, self._checks) for move in moves]
        elif kind == PAWN:
            options = [self._pawn_try(move) for move in moves]
        else:
            options = list(self._sliding_tries(moves))
        options.sort(key=lambda option: -option.worth)
        total, unmoved = 0.0, 1.0
        for option in options:
            chance = max(MIN_CHANCE, option.chance)
            total += unmoved * chance * option.worth
            unmoved *= 1 - chance
        return TryPlan(total / (1 - unmoved), options[0].move)

    def _landing_value(self, move: chess.Move) -> float:
        quiet, capture = self._evaluator.worth(move)
        return quiet + self._threats.target_chance[move.to_square] * (capture - quiet)

    def _path_clear_chance(self, move: chess.Move) -> float:
        chance = 1.0
        for square in chess.scan_forward(chess.between(move.from_square, move.to_square)):
            chance *= self._threats.vacancy[square]
        return chance

    def _king_try(self, move: chess.Move) -> TryOption:
        is_castling = chess.square_distance(move.from_square, move.to_square) == 2
        chance = 0 if is_castling and self._checks else self._threats.safety(move.to_square)
        return TryOption(self._landing_value(move), chance * self._path_clear_chance(move), move)

    def _pawn_try(self, move: chess.Move) -> TryOption:
        quiet, capture = self._evaluator.worth(move)
        if (move.to_square - move.from_square) % 8:
            # Whatever is there is worth a pawn at the least, even if nothing was expected.
            surprise = 0 if self._threats.target_chance[move.to_square] else 1
            return TryOption(capture + surprise, self._threats.target_chance[move.to_square], move)
        return TryOption(
            quiet, self._path_clear_chance(move) * self._threats.vacancy[move.to_square], move
        )

    def _check_reply(self, move: chess.Move, checks: tuple[list[float], list[float]]) -> TryOption:
        takes, blocks = (chances[move.to_square] for chances in checks)
        if self._belief.own[move.from_square] == PAWN:
            is_push = (move.to_square - move.from_square) % 8 == 0
            takes, blocks = (0, blocks) if is_push else (takes, 0)
        quiet, capture = self._evaluator.worth(move)
        share = takes / (takes + blocks) if takes else 0
        return TryOption(
            quiet + share * (capture - quiet),
            (takes + blocks) * self._path_clear_chance(move),
            move,
        )

    def _sliding_tries(self, moves: Sequence[chess.Move]) -> Iterator[TryOption]:
        """Yield each try, valued together with the nearer tries that would follow its failure."""
        source = moves[0].from_square
        worths = {move.to_square: self._evaluator.worth(move) for move in moves}
        rays = RAYS[not self._belief.color][self._belief.own[source]][source]
        sure = [self._landing_value(move) for move in moves if self._path_clear_chance(move) > 0.9]
        retreat = max(sure, default=min(min(pair) for pair in worths.values()))
        failed = {move.to_square for move in self._failed if move.from_square == source}
        for ray in rays:
            stops = self._first_piece(ray, failed)
            stopped, clear = 0.0, 1.0
            for square, stop in zip(ray, stops, strict=False):
                if square not in worths:
                    break
                quiet, capture = worths[square]
                clear -= stop
                worth = stopped + stop * capture + clear * quiet
                yield TryOption(worth, 1, chess.Move(source, square))
                stopped += stop * max(capture, retreat)
        yield from (TryOption(-1000, 0, move) for move in moves)

    def _first_piece(self, ray: Sequence[Square], failed: set[Square]) -> list[float]:
        """Return the chance that each square holds the ray's first hidden piece."""
        stops: list[float] = []
        clear = 1.0
        for square in ray:
            if square in failed:
                # One of the squares before this one certainly does.
                return [stop / (1 - clear) for stop in stops]
            stops.append(clear * max(MIN_CHANCE, self._threats.target_chance[square]))
            clear -= stops[-1]
        return stops


def _checks(belief: Belief) -> tuple[list[float], list[float]]:
    """Return by square the chance that the checker stands there, and that its line crosses it."""
    king = king_of(belief.own)
    evidence = belief.attacking(king)
    takes, blocks = [0.0] * 64, [0.0] * 64
    for piece in belief.pieces:
        for square, fit in evidence[piece.kind].items():
            chance = piece.chances[square] * fit
            takes[square] += chance
            for passed in chess.scan_forward(chess.between(king, square)):
                blocks[passed] += chance
    total = sum(takes) or 1
    return [each / total for each in takes], [each / total for each in blocks]
