"""What a move is worth if it turns out legal, in pawns, averaged over a belief."""

import math

import chess
from chess import KING, PAWN, Bitboard, PieceType, Square

from halfboard.belief import lines
from halfboard.belief.belief import Belief
from halfboard.belief.lines import RAYS, Men, advancement
from halfboard.bots.recon.history import History
from halfboard.bots.recon.threats import VALUES, Threats

# How surely a piece gives itself away.
AFTER_CAPTURE = 1.0
AFTER_CHECK = 0.7

PAWN_PROGRESS = (0, 0, 0.05, 0.12, 0.22, 0.4, 0.8, 0)
AIM = 0.2
"""The part of a likely capture that is earned by lining it up."""
GUARDED = 0.03
BOXED_IN = 0.8
"""The cost of a king with no safe square to step to. Each such square halves it."""
PROMOTION_CHECK = 4.0
MATE = 15
STALEMATE = 150
"""With an overwhelming lead. It outweighs a mate, which can wait."""
PINNED = 0.15
"""The chance that a piece cannot move, given that its king cannot."""
REPETITION = (0, 0.2, 5)
"""By how often one's own pieces have stood so before."""
PATIENT_MOVES = 15
GREED = 1.15
GREED_FOR_LEAD = 1.0
PAWN_DRIVE = (3.5, 5.0)
"""Against a whole army, and against none."""
KING_AT_HOME = 0.06
ENDGAME_MENACE = 0.3
PARRIED = 0.7
"""The chance that a full force has an answer to what looks like mate."""
WHOLE_ARMY = 39
LOST_CAUSE = 0.3
"""So far behind, as a share of all the material, that a draw is welcome."""


class Appraisal:
    def __init__(self, belief: Belief, history: History) -> None:
        self.threats = Threats(belief)
        self._belief = belief
        self._history = history
        self._color = not belief.color
        self._king = [
            (sq, chance) for sq, chance in enumerate(belief.king.chances) if chance > 1e-3
        ]
        self._room = belief.vacancy(ignoring=belief.king)
        own = sum(VALUES[kind] for kind in belief.own.values())
        theirs = sum(VALUES[suspect.kind] for suspect in belief.suspects)
        # Trades suit the side that is ahead, and anything is better than drifting into a draw.
        self._restlessness = max(0, history.idle_moves - PATIENT_MOVES) / 25
        self._lead = (own - theirs) / (own + theirs + 1)
        self._greed = GREED + GREED_FOR_LEAD * self._lead + self._restlessness * (own > theirs)
        early, late = PAWN_DRIVE
        self._pawn_drive = late + (early - late) * min(1, theirs / WHOLE_ARMY)

    def worth(self, move: chess.Move) -> tuple[float, float]:
        """Return the move's worth if it takes nothing, and if it takes a piece."""
        threats, target = self.threats, move.to_square
        men = lines.moved(self._belief.own, move)
        occupied = lines.mask_of(men)
        covered = lines.cover(self._color, men, occupied)
        kind = men[target]

        common = self._standing(men, occupied, covered) + self._aim(move, kind)
        checks, mates, traps = self._king_chances(target, kind, occupied, covered)
        exposure = threats.exposure(target, kind, guarded=bool(covered >> target & 1))
        common += MATE * mates * (1 - threats.by_pieces[target])

        quiet = common - max(0, AFTER_CHECK * exposure.noticed - exposure.unnoticed) * checks
        quiet -= math.copysign(
            REPETITION[min(2, self._history.visits(men))], self._lead + LOST_CAUSE
        )
        if self._belief.own[move.from_square] == PAWN:
            quiet += self._restlessness
        capture = common + self._greed * threats.prize[target]
        capture -= max(0, AFTER_CAPTURE * exposure.noticed - exposure.unnoticed)
        if traps and self._lead > 0:
            stuck = sorted(self._immobility(occupied))
            quiet -= STALEMATE * self._lead * traps * math.prod(stuck)
            capture -= STALEMATE * self._lead * traps * math.prod(stuck[1:])
        return quiet, capture

    def _standing(self, men: Men, occupied: Bitboard, covered: Bitboard) -> float:
        total = 0.0
        for square, kind in men.items():
            if kind == KING:
                total += self._king_comfort(square, occupied)
                continue
            guarded = bool(covered >> square & 1)
            total += VALUES[kind] + GUARDED * guarded
            total -= self.threats.exposure(square, kind, guarded=guarded).unnoticed
            if kind == PAWN:
                total += self._pawn_drive * PAWN_PROGRESS[advancement(self._color, square)]
        return total

    def _king_comfort(self, square: Square, occupied: Bitboard) -> float:
        """It stays at home with room to step aside, and comes out as the danger passes."""
        exits = chess.scan_forward(chess.BB_KING_ATTACKS[square] & ~occupied)
        flights = sum(map(self.threats.safety, exits))
        straying = KING_AT_HOME * advancement(self._color, square)
        peril = BOXED_IN + PROMOTION_CHECK * self.threats.by_new_queen[square]
        return -peril * math.exp2(-flights) - straying * (self.threats.menace - ENDGAME_MENACE)

    def _aim(self, move: chess.Move, kind: PieceType) -> float:
        return AIM * (self._in_sight(kind, move.to_square) - self._in_sight(kind, move.from_square))

    def _in_sight(self, kind: PieceType, square: Square) -> float:
        threats = self.threats
        seen = lines.reach(RAYS[self._color][kind][square], threats.vacancy)
        return sum([chance * threats.booty[target] for target, chance in seen.items()])

    def _king_chances(
        self, square: Square, kind: PieceType, occupied: Bitboard, covered: Bitboard
    ) -> tuple[float, float, float]:
        """Return the chances that the hidden king is checked, mated, and unchecked with no move."""
        direct = lines.reach(RAYS[self._color][kind][square], self._room)
        checks = mates = traps = 0.0
        for king, chance in self._king:
            hit = direct.get(king, 0)
            exits = chess.BB_KING_ATTACKS[king] & ~covered
            checks += chance * hit
            if exits & occupied or exits.bit_count() > 4:
                continue
            shut_in = chance * math.prod(
                [1 - self._room[each] for each in chess.scan_forward(exits)]
            )
            mates += shut_in * hit
            traps += shut_in * (1 - hit)
        return checks, mates * (1 - PARRIED * self.threats.menace), traps

    def _immobility(self, occupied: Bitboard) -> list[float]:
        """Return for each hidden piece but the king the chance that it has no move."""
        step = lines.forward(self._belief.color)
        blocked = {
            each - step: 1.0 for each in chess.scan_forward(occupied) if 0 <= each - step < 64
        }
        return [
            suspect.share(blocked) if suspect.kind == PAWN else PINNED
            for suspect in self._belief.suspects
            if suspect.kind != KING
        ]
