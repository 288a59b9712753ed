"""Mating a lone king, by searching over the exact set of squares that it may be on.

After each move the moderator's answer splits the set: the try fails, or checks, or does neither.
The search averages over those answers, and judges a set by the region that the king is confined to.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess
from chess import KING, PAWN, QUEEN, ROOK, Bitboard, Move

from halfboard.belief import lines
from halfboard.belief.lines import PieceMap, around
from halfboard.bots.recon.history import History
from halfboard.bots.recon.threats import VALUES

MATE = 40.0
STALEMATE = -800.0
LOST_PIECE = 120.0
"""The cost of losing a piece, per pawn of its value."""
LEAST_RISK = 0.15
"""The lowest probability used for a king position that would punish the move."""
REGION_WEIGHT = 1.0
UNCERTAINTY_WEIGHT = 0.5
DISTANCE = 2.0
CENTRE = 1.0
PAWN_STEP = 6.0
UNPROMOTED = 70.0
ENOUGH_QUEENS = 1.5
REPETITION = (0, 3.0, 60.0)
IMMEDIATE_WEIGHT = 0.3
"""The weight of the position's immediate value, against its value at the end of the search."""

_WITHIN = [
    [sum(1 << b for b in chess.SQUARES if chess.square_distance(a, b) <= n) for n in range(2, 7)]
    for a in chess.SQUARES
]


def _centrality(square: chess.Square) -> int:
    """Return 0 for a corner, up to 9 for the centre. Leaving the edge counts double."""
    near, far = sorted(min(line, 7 - line) for line in divmod(square, 8))
    return 2 * near + far


_MORE_CENTRAL = [sum(1 << s for s in chess.SQUARES if _centrality(s) > n) for n in range(9)]


class _Outcome(NamedTuple):
    """The result of a move, over the king's squares for which the move is legal."""

    settled: float
    """The worth of the mates, stalemates and losses, each times its chance."""
    branches: list[tuple[float, Bitboard]]
    """For the answers after which the game goes on: the chance, and where the king may then be."""
    piece_map: PieceMap
    open_squares: Bitboard


class LoneKingSearch:
    """`widths` is how many of the best-looking moves to follow up at each depth."""

    def __init__(self, color: chess.Color, history: History, widths: Sequence[int]) -> None:
        self._color = color
        self._history = history
        self._widths = tuple(widths)

    def choose(self, piece_map: PieceMap, king_squares: Bitboard, moves: Sequence[Move]) -> Move:
        possible = [
            move for move in moves if king_squares & ~self._blocking_squares(piece_map, move)
        ]
        return (
            self._best(piece_map, king_squares, possible, self._widths, is_root=True)[1]
            if possible
            else moves[0]
        )

    def _best(
        self,
        piece_map: PieceMap,
        king_squares: Bitboard,
        moves: Sequence[Move],
        widths: tuple[int, ...],
        *,
        is_root: bool = False,
    ) -> tuple[float, Move]:
        def worth(move: Move, widths: tuple[int, ...] | None) -> float:
            blocked = king_squares & self._blocking_squares(piece_map, move)
            outcome = self._outcome(piece_map, king_squares & ~blocked, move)
            total = outcome.settled - REPETITION[min(2, self._history.visits(outcome.piece_map))]
            for chance, after in outcome.branches:
                total += chance * self._branch_value(outcome, after, widths)
            if blocked:
                failure = self._after_failure(piece_map, blocked, move, moves if is_root else ())
                total += (failure - total) * blocked.bit_count() / king_squares.bit_count()
            return total

        ranked = sorted(((worth(move, None), move) for move in moves), key=lambda pair: -pair[0])
        if widths:
            ranked = [(worth(move, widths[1:]), move) for _, move in ranked[: widths[0]]]
        return max(ranked, key=lambda pair: pair[0])

    def _branch_value(
        self, outcome: _Outcome, king_squares: Bitboard, widths: tuple[int, ...] | None
    ) -> float:
        piece_map = outcome.piece_map
        now = self._position_value(piece_map, king_squares, outcome.open_squares)
        if widths is None:
            return now
        moves = [
            move
            for move in self._moves(piece_map)
            if king_squares & ~self._blocking_squares(piece_map, move)
        ]
        later = self._best(piece_map, king_squares, moves, widths)[0] if moves else now
        return IMMEDIATE_WEIGHT * now + (1 - IMMEDIATE_WEIGHT) * later

    def _after_failure(
        self, piece_map: PieceMap, king_squares: Bitboard, failed: Move, moves: Sequence[Move]
    ) -> float:
        """Return the value after a failed try, when the touched piece may have only bad moves."""
        others = [
            move
            for move in moves
            if move.from_square == failed.from_square
            and king_squares & ~self._blocking_squares(piece_map, move)
        ]
        if others:
            return self._best(piece_map, king_squares, others, ())[0]
        occupied = lines.mask_of(piece_map)
        open_squares = ~(lines.cover(self._color, piece_map, occupied) | occupied)
        return (
            self._position_value(
                piece_map, around(king_squares) & open_squares or king_squares, open_squares
            )
            - 1
        )

    def _outcome(self, piece_map: PieceMap, king_squares: Bitboard, move: Move) -> _Outcome:
        piece_map = lines.moved(piece_map, move)
        occupied = lines.mask_of(piece_map)
        covered = lines.cover(self._color, piece_map, occupied)
        allowed = chess.BB_ALL & ~covered
        count = king_squares.bit_count()
        trapped = king_squares & ~around(allowed)
        settled = MATE * (trapped & covered).bit_count() / count
        if stalemated := trapped & allowed:
            settled += STALEMATE * max(LEAST_RISK, stalemated.bit_count() / count)
        for square in chess.scan_forward(occupied & allowed & around(king_squares)):
            near = (king_squares & chess.BB_KING_ATTACKS[square]).bit_count()
            settled -= LOST_PIECE * VALUES[piece_map[square]] * max(LEAST_RISK, near / count)
        open_squares = allowed & ~occupied
        branches = [
            (part.bit_count() / count, around(part) & open_squares or part)
            for part in (king_squares & ~trapped & covered, king_squares & ~trapped & allowed)
            if part
        ]
        return _Outcome(settled, branches, piece_map, open_squares)

    def _position_value(
        self, piece_map: PieceMap, king_squares: Bitboard, open_squares: Bitboard
    ) -> float:
        region = king_squares
        while (wider := region | around(region) & open_squares) != region:
            region = wider
        count = king_squares.bit_count()
        total, force, progress = 0.0, 0.0, 0
        for square, kind in piece_map.items():
            if kind == KING:
                far = sum([(king_squares & ~near).bit_count() for near in _WITHIN[square]])
                total -= DISTANCE * far / count
            elif kind == PAWN:
                progress = max(progress, lines.advancement(self._color, square))
            elif kind in (ROOK, QUEEN):
                force += VALUES[kind] / VALUES[QUEEN]
        # Two queens mate soon enough, and more would only stalemate.
        if progress and force < ENOUGH_QUEENS:
            total += PAWN_STEP * progress - UNPROMOTED * (2 - force)
        central = sum([(king_squares & ring).bit_count() for ring in _MORE_CENTRAL])
        return (
            total
            - REGION_WEIGHT * region.bit_count()
            - UNCERTAINTY_WEIGHT * count
            - CENTRE * central / count
        )

    def _moves(self, piece_map: PieceMap) -> Iterator[Move]:
        occupied = lines.mask_of(piece_map)
        for source, kind in piece_map.items():
            if kind == PAWN:
                target = source + lines.forward(self._color)
                if target not in piece_map:
                    yield Move(source, target, None if 8 <= target < 56 else QUEEN)
            else:
                targets = lines.attacks(self._color, kind, source, occupied) & ~occupied
                yield from (Move(source, target) for target in chess.scan_forward(targets))

    def _blocking_squares(self, piece_map: PieceMap, move: Move) -> Bitboard:
        """Return the squares from which the hidden king would make the move illegal."""
        source, target = move.from_square, move.to_square
        kind = piece_map[source]
        if kind not in (KING, PAWN):
            return 0  # it cannot stand on a line that is under attack
        path = chess.between(source, target) | 1 << target
        if kind == KING:
            return around(path)
        return chess.BB_ALL if (target - source) % 8 else path
