"""Mating a lone king, by searching over the exact set of squares that it may be on.

After each move the moderator's answer splits the set: the try fails, or checks, or does neither.
The search averages over those answers, and judges a set by the cage that holds it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess
from chess import KING, PAWN, QUEEN, ROOK, Bitboard, Move

from halfboard.belief import lines
from halfboard.belief.lines import Men, around
from halfboard.bots.recon.history import History
from halfboard.bots.recon.threats import VALUES

MATE = 40.0
STALEMATE = -800.0
LOST_PIECE = 120.0
"""For each pawn of its value."""
LEAST_RISK = 0.15
"""A king that may profit from a slip is taken to be there at least this often."""
CAGE = 1.0
DOUBT = 0.5
DISTANCE = 2.0
CENTRE = 1.0
PAWN_STEP = 6.0
UNPROMOTED = 70.0
ENOUGH_QUEENS = 1.5
REPETITION = (0, 3.0, 60.0)
HASTE = 0.3
"""The weight of how things stand at once, against how they stand at the end of the search."""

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
    """A move, from a set of squares on which it is legal."""

    settled: float
    """The worth of the mates, stalemates and losses, each times its chance."""
    branches: list[tuple[float, Bitboard]]
    """For the answers after which the game goes on: the chance, and where the king may then be."""
    men: Men
    open_squares: Bitboard


class Hunt:
    """`widths` is how many of the best-looking moves to follow up at each depth."""

    def __init__(self, color: chess.Color, history: History, widths: Sequence[int]) -> None:
        self._color = color
        self._history = history
        self._widths = tuple(widths)

    def choose(self, men: Men, hideouts: Bitboard, moves: Sequence[Move]) -> Move:
        possible = [move for move in moves if hideouts & ~self._barring(men, move)]
        return (
            self._best(men, hideouts, possible, self._widths, is_root=True)[1]
            if possible
            else moves[0]
        )

    def _best(
        self,
        men: Men,
        hideouts: Bitboard,
        moves: Sequence[Move],
        widths: tuple[int, ...],
        *,
        is_root: bool = False,
    ) -> tuple[float, Move]:
        def worth(move: Move, widths: tuple[int, ...] | None) -> float:
            barred = hideouts & self._barring(men, move)
            outcome = self._outcome(men, hideouts & ~barred, move)
            total = outcome.settled - REPETITION[min(2, self._history.visits(outcome.men))]
            for chance, after in outcome.branches:
                total += chance * self._prospect(outcome, after, widths)
            if barred:
                failure = self._after_failure(men, barred, move, moves if is_root else ())
                total += (failure - total) * barred.bit_count() / hideouts.bit_count()
            return total

        ranked = sorted(((worth(move, None), move) for move in moves), key=lambda pair: -pair[0])
        if widths:
            ranked = [(worth(move, widths[1:]), move) for _, move in ranked[: widths[0]]]
        return max(ranked, key=lambda pair: pair[0])

    def _prospect(
        self, outcome: _Outcome, hideouts: Bitboard, widths: tuple[int, ...] | None
    ) -> float:
        men = outcome.men
        now = self._standing(men, hideouts, outcome.open_squares)
        if widths is None:
            return now
        moves = [move for move in self._moves(men) if hideouts & ~self._barring(men, move)]
        later = self._best(men, hideouts, moves, widths)[0] if moves else now
        return HASTE * now + (1 - HASTE) * later

    def _after_failure(
        self, men: Men, hideouts: Bitboard, failed: Move, moves: Sequence[Move]
    ) -> float:
        """The piece is touched, and may have only bad moves left."""
        others = [
            move
            for move in moves
            if move.from_square == failed.from_square and hideouts & ~self._barring(men, move)
        ]
        if others:
            return self._best(men, hideouts, others, ())[0]
        occupied = lines.mask_of(men)
        open_squares = ~(lines.cover(self._color, men, occupied) | occupied)
        return self._standing(men, around(hideouts) & open_squares or hideouts, open_squares) - 1

    def _outcome(self, men: Men, hideouts: Bitboard, move: Move) -> _Outcome:
        men = lines.moved(men, move)
        occupied = lines.mask_of(men)
        covered = lines.cover(self._color, men, occupied)
        allowed = chess.BB_ALL & ~covered
        count = hideouts.bit_count()
        trapped = hideouts & ~around(allowed)
        settled = MATE * (trapped & covered).bit_count() / count
        if stalemated := trapped & allowed:
            settled += STALEMATE * max(LEAST_RISK, stalemated.bit_count() / count)
        for square in chess.scan_forward(occupied & allowed & around(hideouts)):
            near = (hideouts & chess.BB_KING_ATTACKS[square]).bit_count()
            settled -= LOST_PIECE * VALUES[men[square]] * max(LEAST_RISK, near / count)
        open_squares = allowed & ~occupied
        branches = [
            (part.bit_count() / count, around(part) & open_squares or part)
            for part in (hideouts & ~trapped & covered, hideouts & ~trapped & allowed)
            if part
        ]
        return _Outcome(settled, branches, men, open_squares)

    def _standing(self, men: Men, hideouts: Bitboard, open_squares: Bitboard) -> float:
        cage = hideouts
        while (wider := cage | around(cage) & open_squares) != cage:
            cage = wider
        count = hideouts.bit_count()
        total, force, progress = 0.0, 0.0, 0
        for square, kind in men.items():
            if kind == KING:
                far = sum([(hideouts & ~near).bit_count() for near in _WITHIN[square]])
                total -= DISTANCE * far / count
            elif kind == PAWN:
                progress = max(progress, lines.advancement(self._color, square))
            elif kind in (ROOK, QUEEN):
                force += VALUES[kind] / VALUES[QUEEN]
        # Two queens mate soon enough, and more would only stalemate.
        if progress and force < ENOUGH_QUEENS:
            total += PAWN_STEP * progress - UNPROMOTED * (2 - force)
        central = sum([(hideouts & ring).bit_count() for ring in _MORE_CENTRAL])
        return total - CAGE * cage.bit_count() - DOUBT * count - CENTRE * central / count

    def _moves(self, men: Men) -> Iterator[Move]:
        occupied = lines.mask_of(men)
        for source, kind in men.items():
            if kind == PAWN:
                target = source + lines.forward(self._color)
                if target not in men:
                    yield Move(source, target, None if 8 <= target < 56 else QUEEN)
            else:
                targets = lines.attacks(self._color, kind, source, occupied) & ~occupied
                yield from (Move(source, target) for target in chess.scan_forward(targets))

    def _barring(self, men: Men, move: Move) -> Bitboard:
        """Return the squares from which the hidden king would make the move illegal."""
        source, target = move.from_square, move.to_square
        kind = men[source]
        if kind not in (KING, PAWN):
            return 0  # it cannot stand on a line that is under attack
        path = chess.between(source, target) | 1 << target
        if kind == KING:
            return around(path)
        return chess.BB_ALL if (target - source) % 8 else path
