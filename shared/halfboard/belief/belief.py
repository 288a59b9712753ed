"""For each hidden piece, the chance that it stands on each square.

The pieces are taken to be independent. That forgets how they relate, but unlike a set of sampled
positions it keeps every possibility alive through a long game, and for a lone king it is exact.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import chess
from chess import KING, PAWN, PieceType, Square

from halfboard.belief.lines import RAYS, Men, reach

Clue = Mapping[PieceType, Mapping[Square, float]]
"""By kind and square, the chance that such a piece would cause what was noticed."""

ALMOST_SURE = 1 - 1e-9
MISREAD = 1e-6
"""The odds left for a clue to have a cause that is not reckoned with, such as a pin."""
VACANCY_BOUNDS = (0.002, 0.9999)


@dataclass(slots=True)
class Suspect:
    kind: PieceType
    chances: list[float]
    """By square. They add up to one."""

    @classmethod
    def on(cls, kind: PieceType, square: Square) -> Self:
        return cls(kind, [float(each == square) for each in chess.SQUARES])

    def share(self, weights: Mapping[Square, float]) -> float:
        chances = self.chances
        return sum([chances[square] * weight for square, weight in weights.items()])


class Belief:
    def __init__(self, color: chess.Color, hidden: Men, own: Men) -> None:
        self.color = color
        """Of the hidden side."""
        self.own = own
        """The pieces of the player who believes."""
        self.suspects = [Suspect.on(kind, square) for square, kind in sorted(hidden.items())]

    @property
    def king(self) -> Suspect:
        return next(suspect for suspect in self.suspects if suspect.kind == KING)

    @property
    def is_lone_king(self) -> bool:
        return len(self.suspects) == 1

    def density(self) -> dict[PieceType, list[float]]:
        """Return how many pieces of each remaining kind to expect on each square."""
        rows: dict[PieceType, list[list[float]]] = {}
        for suspect in self.suspects:
            rows.setdefault(suspect.kind, []).append(suspect.chances)
        return {kind: list(map(sum, zip(*each, strict=True))) for kind, each in rows.items()}

    def vacancy(self, ignoring: Suspect | None = None) -> list[float]:
        """Return the chance that each square holds no piece of either side."""
        rows = [suspect.chances for suspect in self.suspects if suspect is not ignoring]
        vacancy = [1.0] * 64
        if rows:
            # Never quite sure, since treating the pieces as independent is not quite right.
            least, most = VACANCY_BOUNDS
            vacancy = [min(most, max(least, 1 - sum(each))) for each in zip(*rows, strict=True)]
        for square in self.own:
            vacancy[square] = 0
        return vacancy

    def shelter(self) -> list[float]:
        """Return the chance that the hidden king would be out of check on each square."""
        vacancy, shelter = self.vacancy(ignoring=self.king), [1.0] * 64
        for source, kind in self.own.items():
            for square, chance in reach(RAYS[not self.color][kind][source], vacancy).items():
                shelter[square] *= 1 - chance
        return shelter

    def attacking(self, square: Square, through: Square | None = None) -> Clue:
        """Return the clue that a hidden piece attacks the square, were `through` empty."""
        vacancy = self.vacancy()
        if through is not None:
            vacancy[through] = 1
        # A piece attacks the square from wherever its opposite number there would attack.
        return {kind: reach(rays[square], vacancy) for kind, rays in RAYS[not self.color].items()}

    def confirm(self, clue: Clue) -> None:
        """Learn that one of the pieces fits the clue."""
        shares = [min(ALMOST_SURE, each.share(clue.get(each.kind, {}))) for each in self.suspects]
        total = sum(share / (1 - share) for share in shares)
        total += 0 if self.is_lone_king else MISREAD
        for suspect, share in zip(self.suspects, shares, strict=True):
            if share:
                blame = share / (1 - share) / total
                if_guilty, if_not = blame / share, max(0, 1 - blame) / (1 - share)
                chances = [chance * if_not for chance in suspect.chances]
                for square, fit in clue[suspect.kind].items():
                    chances[square] = suspect.chances[square] * (
                        fit * if_guilty + (1 - fit) * if_not
                    )
                self.revise(suspect, chances)

    def refute(self, clue: Clue, certainty: float = 1) -> None:
        """Learn that none of the pieces fits the clue."""
        for suspect in self.suspects:
            if suspect.share(fits := clue.get(suspect.kind, {})):
                for square, fit in fits.items():
                    suspect.chances[square] *= 1 - fit * certainty
                self.revise(suspect, suspect.chances)

    def remove(self, kind: PieceType, square: Square | None) -> None:
        """Learn that a piece of this kind was taken: on `square`, if that is known."""
        others = [suspect for suspect in self.suspects if suspect.kind != KING]
        # A promoted pawn is supposed a queen until the tally shows otherwise.
        alike = [each for each in others if each.kind == kind] or [
            max(others, key=lambda each: each.kind)
        ]
        blames = [1e-12 + (0 if square is None else each.chances[square]) for each in alike]
        gone = alike[blames.index(max(blames))]
        self.suspects = [suspect for suspect in self.suspects if suspect is not gone]
        if square is None:
            return
        # If it was really a twin that fell, then the twin's entry now stands for the survivor.
        gone.chances[square] = 0
        for twin, blame in zip(alike, blames, strict=True):
            if twin is not gone and (elsewhere := sum(gone.chances)):
                swap = blame / sum(blames) * elsewhere
                pairs = zip(twin.chances, gone.chances, strict=True)
                self.revise(twin, [(1 - swap) * a + swap * b / elsewhere for a, b in pairs])

    def revise(self, suspect: Suspect, weights: list[float]) -> None:
        """Set the chances in these proportions. A piece with nowhere left may be anywhere."""
        for square in self.own:
            weights[square] = 0
        total = sum(weights)
        if total < 1e-200:
            weights = self.anywhere(suspect.kind)
            total = sum(weights)
        suspect.chances = [weight / total for weight in weights]

    def anywhere(self, kind: PieceType) -> list[float]:
        allowed = range(8, 56) if kind == PAWN else chess.SQUARES
        return [float(square in allowed and square not in self.own) for square in chess.SQUARES]


def standing_on(squares: Iterable[Square]) -> Clue:
    """Return the clue that some piece stands on one of the squares."""
    return dict.fromkeys(chess.PIECE_TYPES, dict.fromkeys(squares, 1.0))
