"""For each hidden piece, the chance that it stands on each square.

The pieces are taken to be independent. That forgets how they relate, but unlike a set of sampled
positions it keeps every possibility alive through a long game, and for a lone king it is exact.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import chess
from chess import KING, PAWN, PieceType, Square

from halfboard.belief.lines import RAYS, PieceMap, reach

Evidence = Mapping[PieceType, Mapping[Square, float]]
"""By piece type and square, the chance that such a piece would cause what was observed."""

ALMOST_SURE = 1 - 1e-9
UNMODELLED_ODDS = 1e-6
"""The odds that an observation has a cause that the model leaves out, such as a pin."""
VACANCY_BOUNDS = (0.002, 0.9999)


@dataclass(slots=True)
class HiddenPiece:
    kind: PieceType
    chances: list[float]
    """The probability of each square. They add up to one."""

    @classmethod
    def on(cls, kind: PieceType, square: Square) -> Self:
        return cls(kind, [float(each == square) for each in chess.SQUARES])

    def share(self, weights: Mapping[Square, float]) -> float:
        chances = self.chances
        return sum([chances[square] * weight for square, weight in weights.items()])


class Belief:
    def __init__(self, color: chess.Color, hidden: PieceMap, own: PieceMap) -> None:
        self.color = color
        """The colour of the hidden side."""
        self.own = own
        """The pieces of the player whose belief this is."""
        self.pieces = [HiddenPiece.on(kind, square) for square, kind in sorted(hidden.items())]

    @property
    def king(self) -> HiddenPiece:
        return next(piece for piece in self.pieces if piece.kind == KING)

    @property
    def is_lone_king(self) -> bool:
        return len(self.pieces) == 1

    def density(self) -> dict[PieceType, list[float]]:
        """Return how many pieces of each remaining kind to expect on each square."""
        rows: dict[PieceType, list[list[float]]] = {}
        for piece in self.pieces:
            rows.setdefault(piece.kind, []).append(piece.chances)
        return {kind: list(map(sum, zip(*each, strict=True))) for kind, each in rows.items()}

    def vacancy(self, ignoring: HiddenPiece | None = None) -> list[float]:
        """Return the chance that each square holds no piece of either side."""
        rows = [piece.chances for piece in self.pieces if piece is not ignoring]
        vacancy = [1.0] * 64
        if rows:
            # Never quite sure, since treating the pieces as independent is not quite right.
            least, most = VACANCY_BOUNDS
            vacancy = [min(most, max(least, 1 - sum(each))) for each in zip(*rows, strict=True)]
        for square in self.own:
            vacancy[square] = 0
        return vacancy

    def king_safety(self) -> list[float]:
        """Return the chance that the hidden king would be out of check on each square."""
        vacancy, king_safety = self.vacancy(ignoring=self.king), [1.0] * 64
        for source, kind in self.own.items():
            for square, chance in reach(RAYS[not self.color][kind][source], vacancy).items():
                king_safety[square] *= 1 - chance
        return king_safety

    def attacking(self, square: Square, through: Square | None = None) -> Evidence:
        """Return the evidence that a hidden piece attacks `square`, taking `through` as empty."""
        vacancy = self.vacancy()
        if through is not None:
            vacancy[through] = 1
        # Attacks are symmetric: the attackers stand where our own piece on `square` would attack.
        return {kind: reach(rays[square], vacancy) for kind, rays in RAYS[not self.color].items()}

    def confirm(self, evidence: Evidence) -> None:
        """Learn that one of the pieces fits the evidence."""
        shares = [min(ALMOST_SURE, each.share(evidence.get(each.kind, {}))) for each in self.pieces]
        total = sum(share / (1 - share) for share in shares)
        total += 0 if self.is_lone_king else UNMODELLED_ODDS
        for piece, share in zip(self.pieces, shares, strict=True):
            if share:
                probability = share / (1 - share) / total
                if_cause, if_not = probability / share, max(0, 1 - probability) / (1 - share)
                chances = [chance * if_not for chance in piece.chances]
                for square, fit in evidence[piece.kind].items():
                    chances[square] = piece.chances[square] * (fit * if_cause + (1 - fit) * if_not)
                self.revise(piece, chances)

    def refute(self, evidence: Evidence, certainty: float = 1) -> None:
        """Learn that none of the pieces fits the evidence."""
        for piece in self.pieces:
            if piece.share(fits := evidence.get(piece.kind, {})):
                for square, fit in fits.items():
                    piece.chances[square] *= 1 - fit * certainty
                self.revise(piece, piece.chances)

    def remove(self, kind: PieceType, square: Square | None) -> None:
        """Learn that a piece of this kind was taken: on `square`, if that is known."""
        others = [piece for piece in self.pieces if piece.kind != KING]
        # A promoted pawn is assumed to be a queen until the tally shows otherwise.
        alike = [each for each in others if each.kind == kind] or [
            max(others, key=lambda each: each.kind)
        ]
        weights = [1e-12 + (0 if square is None else each.chances[square]) for each in alike]
        gone = alike[weights.index(max(weights))]
        self.pieces = [piece for piece in self.pieces if piece is not gone]
        if square is None:
            return
        # The captured piece may have been another of the same type. In that case that piece's entry
        # now describes the survivor, so mix the two distributions.
        gone.chances[square] = 0
        for twin, probability in zip(alike, weights, strict=True):
            if twin is not gone and (elsewhere := sum(gone.chances)):
                swap = probability / sum(weights) * elsewhere
                pairs = zip(twin.chances, gone.chances, strict=True)
                self.revise(twin, [(1 - swap) * a + swap * b / elsewhere for a, b in pairs])

    def revise(self, piece: HiddenPiece, weights: list[float]) -> None:
        """Set the piece's chances in these proportions. If all are zero, it may be anywhere."""
        for square in self.own:
            weights[square] = 0
        total = sum(weights)
        if total < 1e-200:
            weights = self.anywhere(piece.kind)
            total = sum(weights)
        piece.chances = [weight / total for weight in weights]

    def anywhere(self, kind: PieceType) -> list[float]:
        allowed = range(8, 56) if kind == PAWN else chess.SQUARES
        return [float(square in allowed and square not in self.own) for square in chess.SQUARES]


def standing_on(squares: Iterable[Square]) -> Evidence:
    """Return the evidence that some piece stands on one of the squares."""
    return dict.fromkeys(chess.PIECE_TYPES, dict.fromkeys(squares, 1.0))
