"""A belief summarised by square: what may be captured there, and what may attack a piece there."""

from typing import NamedTuple

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, PieceType, Square

from halfboard.belief.belief import Belief
from halfboard.belief.lines import RAYS, advancement, forward, reach

VALUES = {PAWN: 1.0, KNIGHT: 3.0, BISHOP: 3.0, ROOK: 5.0, QUEEN: 9.0, KING: 0.0}
NEAR_PROMOTION = (0, 0.2, 0.3, 0.6, 1.3, 2.8, 5, 0)
"""A hidden pawn's extra value, by its rank."""
RECAPTURED = 0.9
FULL_FORCE = 25
BLIND_CAPTURE_CHANCE = {PAWN: 0.35, KNIGHT: 0.15, BISHOP: 0.15, ROOK: 0.15, QUEEN: 0.15, KING: 0.25}
"""How often an attacker takes a piece that it cannot see. A pawn's tries cost it nothing."""


class Exposure(NamedTuple):
    """What a piece on a square is likely to cost, net of a recapture."""

    noticed: float
    """If the other side knows that it is there."""
    unnoticed: float


class Threats:
    def __init__(self, belief: Belief) -> None:
        density = belief.density()
        self.vacancy = belief.vacancy()
        self._attacks = {
            kind: _attacks(belief.color, kind, density[kind], self.vacancy)
            for kind in sorted(density)
        }
        self.by_new_queen = _attacks(
            belief.color, QUEEN, _promotions(belief, density), self.vacancy
        )
        """The chance of an attack by a pawn that promotes on its next move."""
        self._exposures: dict[tuple[Square, PieceType, bool], Exposure] = {}
        self.king = density.pop(KING)
        self.target_chance = [0.0] * 64
        """By square, the chance that a piece which can be captured stands there."""
        self.expected_value = [0.0] * 64
        """By square, the expected value of what stands there."""
        for kind, counts in density.items():
            for square, count in enumerate(counts):
                bonus = NEAR_PROMOTION[advancement(belief.color, square)] if kind == PAWN else 0
                self.target_chance[square] += count
                self.expected_value[square] += count * (VALUES[kind] + bonus)
        self.value_if_present = [
            expected_value / target_chance if target_chance else 0
            for expected_value, target_chance in zip(
                self.expected_value, self.target_chance, strict=True
            )
        ]
        """By square, the expected value given that a piece stands there."""
        self.target_chance = [min(0.995, target_chance) for target_chance in self.target_chance]
        self.by_pieces = [0.0] * 64
        """The chance of an attack by anything but the king."""
        for kind in density:
            pairs = zip(self.by_pieces, self._attacks[kind], strict=True)
            self.by_pieces = [a + b - a * b for a, b in pairs]
        force = sum(VALUES[each.kind] for each in belief.pieces if each.kind != PAWN)
        self.attacking_force = min(1, force / FULL_FORCE)
        """From 0 to 1, how much the other side has left to attack with."""

    def safety(self, square: Square) -> float:
        """Return the chance that the square is not attacked."""
        return (1 - self.by_pieces[square]) * (1 - self._attacks[KING][square])

    def exposure(self, square: Square, kind: PieceType, *, guarded: bool) -> Exposure:
        key = (square, kind, guarded)
        if key not in self._exposures:
            noticed, unnoticed, spared = 0.0, 0.0, 1.0
            for attacker, chances in self._attacks.items():
                if not (guarded and attacker == KING):
                    net = VALUES[kind] - guarded * RECAPTURED * VALUES[attacker]
                    noticed += spared * chances[square] * max(0, net)
                    unnoticed += BLIND_CAPTURE_CHANCE[attacker] * chances[square] * max(0, net)
                    spared *= 1 - chances[square]
            self._exposures[key] = Exposure(noticed, unnoticed)
        return self._exposures[key]


def _promotions(belief: Belief, density: dict[PieceType, list[float]]) -> list[float]:
    arrivals = [0.0] * 64
    for square, count in enumerate(density.get(PAWN, [])):
        if advancement(belief.color, square) == 6:
            arrivals[square + forward(belief.color)] = count
    return arrivals


def _attacks(
    color: chess.Color, kind: PieceType, counts: list[float], vacancy: list[float]
) -> list[float]:
    attacks = [0.0] * 64
    for source, count in enumerate(counts):
        if count > 1e-4:
            for target, chance in reach(RAYS[color][kind][source], vacancy).items():
                attacks[target] += count * chance
    return [min(1, attack) for attack in attacks]
