"""What a move is worth if it turns out legal, in pawns, averaged over a belief."""

import math

import chess
from chess import KING, PAWN, Bitboard, PieceType, Square

from halfboard.belief import lines
from halfboard.belief.belief import Belief
from halfboard.belief.lines import RAYS, PieceMap, advancement
from halfboard.bots.recon.history import History
from halfboard.bots.recon.threats import VALUES, Threats

# The chance that the other side knows where a piece is, after it has captured or given check.
AFTER_CAPTURE = 1.0
AFTER_CHECK = 0.7

PAWN_PROGRESS = (0, 0, 0.05, 0.12, 0.22, 0.4, 0.8, 0)
AIM = 0.2
"""The share of a likely capture's value that a move earns by attacking that square."""
GUARDED = 0.03
BOXED_IN = 0.8
"""The cost of a king with no safe square to step to. Each such square halves it."""
PROMOTION_CHECK = 4.0
MATE = 15
STALEMATE = 150
"""The cost of a stalemate with an overwhelming lead. It outweighs a mate, which can wait."""
PINNED = 0.15
"""The chance that a piece cannot move, given that its king cannot."""
REPETITION = (0, 0.2, 5)
"""The cost of a move, by how often the bot's own pieces have stood like that before."""
IDLE_MOVES_ALLOWED = 15
CAPTURE_WEIGHT = 1.15
CAPTURE_WEIGHT_FOR_LEAD = 1.0
PAWN_PROGRESS_WEIGHT = (3.5, 5.0)
"""Against a full set of pieces, and against a lone king."""
KING_AT_HOME = 0.06
ENDGAME_FORCE = 0.3
MATE_ANSWERED = 0.7
"""The chance that a full force has an answer to what looks like mate."""
FULL_MATERIAL = 39
DRAW_WELCOME_DEFICIT = 0.3
"""The deficit, as a share of all the material, beyond which the bot welcomes a draw."""


class MoveEvaluator:
    def __init__(self, belief: Belief, history: History) -> None:
        self.threats = Threats(belief)
        self._belief = belief
        self._history = history
        self._color = not belief.color
        self._king = [
            (sq, chance) for sq, chance in enumerate(belief.king.chances) if chance > 1e-3
        ]
        self._king_vacancy = belief.vacancy(ignoring=belief.king)
        own = sum(VALUES[kind] for kind in belief.own.values())
        theirs = sum(VALUES[piece.kind] for piece in belief.pieces)
        # Trades suit the side that is ahead, and anything is better than drifting into a draw.
        self._urgency = max(0, history.idle_moves - IDLE_MOVES_ALLOWED) / 25
        self._lead = (own - theirs) / (own + theirs + 1)
        self._capture_weight = (
            CAPTURE_WEIGHT + CAPTURE_WEIGHT_FOR_LEAD * self._lead + self._urgency * (own > theirs)
        )
        early, late = PAWN_PROGRESS_WEIGHT
        self._pawn_weight = late + (early - late) * min(1, theirs / FULL_MATERIAL)

    def worth(self, move: chess.Move) -> tuple[float, float]:
        """Return the move's worth if it takes nothing, and if it takes a piece."""
        threats, target = self.threats, move.to_square
        piece_map = lines.moved(self._belief.own, move)
        occupied = lines.mask_of(piece_map)
        covered = lines.cover(self._color, piece_map, occupied)
        kind = piece_map[target]

        common = self._position_value(piece_map, occupied, covered) + self._aim(move, kind)
        checks, mates, traps = self._king_chances(target, kind, occupied, covered)
        exposure = threats.exposure(target, kind, guarded=bool(covered >> target & 1))
        common += MATE * mates * (1 - threats.by_pieces[target])

        quiet = common - max(0, AFTER_CHECK * exposure.noticed - exposure.unnoticed) * checks
        quiet -= math.copysign(
            REPETITION[min(2, self._history.visits(piece_map))], self._lead + DRAW_WELCOME_DEFICIT
        )
        if self._belief.own[move.from_square] == PAWN:
            quiet += self._urgency
        capture = common + self._capture_weight * threats.value_if_present[target]
        capture -= max(0, AFTER_CAPTURE * exposure.noticed - exposure.unnoticed)
        if traps and self._lead > 0:
            stuck = sorted(self._immobility(occupied))
            quiet -= STALEMATE * self._lead * traps * math.prod(stuck)
            capture -= STALEMATE * self._lead * traps * math.prod(stuck[1:])
        return quiet, capture

    def _position_value(self, piece_map: PieceMap, occupied: Bitboard, covered: Bitboard) -> float:
        total = 0.0
        for square, kind in piece_map.items():
            if kind == KING:
                total += self._king_placement(square, occupied)
                continue
            guarded = bool(covered >> square & 1)
            total += VALUES[kind] + GUARDED * guarded
            total -= self.threats.exposure(square, kind, guarded=guarded).unnoticed
            if kind == PAWN:
                total += self._pawn_weight * PAWN_PROGRESS[advancement(self._color, square)]
        return total

    def _king_placement(self, square: Square, occupied: Bitboard) -> float:
        """Reward a king that is at home with room to step aside, or advanced in an endgame."""
        exits = chess.scan_forward(chess.BB_KING_ATTACKS[square] & ~occupied)
        flights = sum(map(self.threats.safety, exits))
        straying = KING_AT_HOME * advancement(self._color, square)
        danger = BOXED_IN + PROMOTION_CHECK * self.threats.by_new_queen[square]
        return -danger * math.exp2(-flights) - straying * (
            self.threats.attacking_force - ENDGAME_FORCE
        )

    def _aim(self, move: chess.Move, kind: PieceType) -> float:
        return AIM * (self._in_sight(kind, move.to_square) - self._in_sight(kind, move.from_square))

    def _in_sight(self, kind: PieceType, square: Square) -> float:
        threats = self.threats
        seen = lines.reach(RAYS[self._color][kind][square], threats.vacancy)
        return sum([chance * threats.expected_value[target] for target, chance in seen.items()])

    def _king_chances(
        self, square: Square, kind: PieceType, occupied: Bitboard, covered: Bitboard
    ) -> tuple[float, float, float]:
        """Return the chances that the hidden king is checked, mated, and unchecked with no move."""
        direct = lines.reach(RAYS[self._color][kind][square], self._king_vacancy)
        checks = mates = traps = 0.0
        for king, chance in self._king:
            hit = direct.get(king, 0)
            exits = chess.BB_KING_ATTACKS[king] & ~covered
            checks += chance * hit
            if exits & occupied or exits.bit_count() > 4:
                continue
            shut_in = chance * math.prod(
                [1 - self._king_vacancy[each] for each in chess.scan_forward(exits)]
            )
            mates += shut_in * hit
            traps += shut_in * (1 - hit)
        return checks, mates * (1 - MATE_ANSWERED * self.threats.attacking_force), traps

    def _immobility(self, occupied: Bitboard) -> list[float]:
        """Return for each hidden piece but the king the chance that it has no move."""
        step = lines.forward(self._belief.color)
        blocked = {
            each - step: 1.0 for each in chess.scan_forward(occupied) if 0 <= each - step < 64
        }
        return [
            piece.share(blocked) if piece.kind == PAWN else PINNED
            for piece in self._belief.pieces
            if piece.kind != KING
        ]
