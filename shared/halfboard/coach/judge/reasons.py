"""Why one course is worse than another: what each takes, and what each lets the opponent take."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, get_args

import chess
import numpy as np
from msgspec.structs import replace

from halfboard.bots.mind.search.open_tries import viewer_after
from halfboard.bots.mind.values.outcomes import WON
from halfboard.coach.judge.comparison import Comparison, Course
from halfboard.coach.judge.knowledge import Knowledge, Source
from halfboard.coach.judge.step import Gravity, Step
from halfboard.coach.judge.threats import Threat, commonest, kinds_on, threats_after
from halfboard.compiled.army import Army, covered_by, kind_at, squares_of
from halfboard.compiled.bitboards import KING, PAWN, QUEEN, UP
from halfboard.compiled.compiler import Floats
from halfboard.protocol.fair_review import FaultReason
from halfboard.rules.types import PieceType

PIECES: tuple[PieceType, ...] = get_args(PieceType)
PAWNS_FOR = np.array([1, 3, 3, 5, 9, 20])
"""By kind. They only rank the reasons, and a mate is worth a king."""
LEAST_PAWNS, MATERIAL_PAWNS, GLARING_PAWNS = 0.4, 1.2, 4.5
MOST_REASONS = 2
SUSPECTED = 0.3
"""How likely a piece must be on a square, for the call that hinted at it to be worth naming."""


class Weighed(NamedTuple):
    pawns: float
    reason: FaultReason


class Explanation(NamedTuple):
    reasons: tuple[FaultReason, ...]
    """The weightiest first."""
    gravity: Gravity


def explain(
    known: Knowledge, step: Step, comparison: Comparison, advised: Course, played: Course
) -> Explanation:
    case = _Case(known, step, comparison, advised, played)
    found = sorted([*case.missed(), *case.risked()], key=lambda each: -each.pawns)
    most = found[0].pawns if found else 0.0
    reasons = [
        reason
        for pawns, reason in found
        if pawns >= LEAST_PAWNS and (pawns >= most / 2 or (reason.call and pawns >= MATERIAL_PAWNS))
    ]
    reasons[1:] = sorted(reasons[1:], key=lambda reason: reason.call is None)
    told = (*case.binding(), *reasons[:MOST_REASONS]) or (case.other(),)
    return Explanation(told, _gravity(found))


def _gravity(found: list[Weighed]) -> Gravity:
    material = [each for each in found if each.pawns >= MATERIAL_PAWNS]
    if any(pawns >= GLARING_PAWNS or it.call == "their_pawn_tries" for pawns, it in material):
        return Gravity.GLARING
    if material:
        return Gravity.MATERIAL
    return Gravity.SLIGHT if found and found[0].pawns >= LEAST_PAWNS else Gravity.UNEXPLAINED


def resting_on(reason: FaultReason, source: Source | None) -> FaultReason:
    return replace(reason, **source._asdict()) if source else reason


class _Case:
    def __init__(
        self, known: Knowledge, step: Step, comparison: Comparison, advised: Course, played: Course
    ) -> None:
        self._known, self._step, self._comparison = known, step, comparison
        self._advised, self._played = advised, played
        self._situation, self._weights = comparison.situation, comparison.weights
        self._army = self._situation.viewer.army
        self._better = self._likeliest_move(advised)

    def missed(self) -> Iterator[Weighed]:
        """Yield what the advised tries might have won."""
        lead = (self._haul(self._advised) - self._haul(self._played)) * self._weights
        gains = np.bincount(self._advised.rows, lead)
        row = int(gains.argmax())
        if gains[row] <= 0:
            return
        move, odds = int(self._situation.moves[row]), self._situation.odds[row]
        reason = FaultReason(kind="missed_mate", move=self._step.text, better=self._uci(move))
        victims = kinds_on(self._situation.sample.rows, np.full(len(odds), move & 63))
        takes = self._weights * (victims >= 0) * (odds >= -WON)
        mates = float(self._weights @ (odds == WON)) * self._situation.viewer.rules.has_check
        if PAWNS_FOR[KING] * mates > PAWNS_FOR[victims] @ takes:
            reason = replace(reason, chance=round(mates, 2))
        elif self._promotes(move):
            reason = replace(reason, kind="missed_promotion")
        else:
            kind = commonest(victims.clip(0), takes * PAWNS_FOR[victims])
            chance = round(float(self._weights @ (victims == kind)), 2)
            square = self._known.name_of(move & 63)
            reason = replace(
                reason, kind="missed_capture", square=square, piece=PIECES[kind], chance=chance
            )
            reason = resting_on(reason, self._known.hidden_on.get(move & 63))
        yield Weighed(float(gains[row]), reason)

    def risked(self) -> Iterator[Weighed]:
        """Yield what the player's move might lose."""
        risked_anyway: defaultdict[int, float] = defaultdict(float)
        shares = self._comparison.shares_in(self._advised)
        for row in self._comparison.main_rows(self._advised):
            move = int(self._situation.moves[row])
            for threat in self._threats(row, self._advised):
                if threat.square != move & 63:
                    risked_anyway[threat.square] += shares[row] * threat.chance
                elif not self._captures(row, self._advised):
                    risked_anyway[move >> 6] += shares[row] * threat.chance
        shares = self._comparison.shares_in(self._played)
        for row in self._comparison.main_rows(self._played):
            move = int(self._situation.moves[row])
            if move != self._step.move and not self._step.binds:
                continue
            after = viewer_after(self._situation.viewer, move).army
            for threat in self._threats(row, self._played):
                home = move >> 6 if threat.square == move & 63 else threat.square
                kind = kind_at(after, threat.square)
                pawns = PAWNS_FOR[kind] * shares[row] * (threat.chance - risked_anyway[home])
                yield Weighed(float(pawns), self._danger(row, kind, threat))
            is_drawn = self._weights @ (
                (self._situation.odds[row] == 0) & (self._played.rows == row)
            )
            chance = round(float(is_drawn / shares[row]), 2)
            stalemate = FaultReason(kind="stalemate_risk", move=self._uci(move), chance=chance)
            yield Weighed(float(PAWNS_FOR[KING] / 2 * is_drawn), stalemate)

    def binding(self) -> Iterator[FaultReason]:
        """Yield the duty that the step brought, if it was mostly that which did the harm."""
        step, rows = self._step, self._comparison.rows_of([self._step.move or 0])
        refused = 1 - float(self._comparison.shares_in(self._played)[rows].sum())
        if step.source is None:
            yield FaultReason(kind="bound_to_capture", move=step.text)
        elif step.binds and refused > 0.5 and (kind := kind_at(self._army, step.source)) >= 0:
            piece, chance = PIECES[kind], round(refused, 2)
            yield FaultReason(kind="bound_piece", move=step.text, piece=piece, chance=chance)

    def other(self) -> FaultReason:
        """Return the reason for a loss that no one capture explains."""
        reason = FaultReason(
            kind="weaker_position", move=self._step.text, better=self._uci(self._better)
        )
        viewer = self._situation.viewer
        after = viewer_after(viewer, self._likeliest_move(self._played)).army
        bared = _unguarded(after) & ~_unguarded(viewer_after(viewer, self._better).army)
        if not bared:
            return reason
        square = max(chess.SquareSet(bared), key=lambda at: PAWNS_FOR[kind_at(after, at)])
        piece, name = PIECES[kind_at(after, square)], self._known.name_of(square)
        return replace(reason, kind="left_unguarded", piece=piece, square=name)

    def _danger(self, row: int, kind: int, threat: Threat) -> FaultReason:
        known, move = self._known, int(self._situation.moves[row])
        reason = FaultReason(
            kind="left_in_danger",
            move=self._uci(move),
            square=known.name_of(threat.square),
            piece=PIECES[kind],
            attacker=PIECES[threat.attacker] if threat.attacker >= 0 else None,
            chance=round(threat.chance, 2),
        )
        source = (
            known.hidden_on.get(threat.start) if known.heat[threat.start] >= SUSPECTED else None
        )
        if threat.square == move & 63:
            is_capture = self._captures(row, self._played) and not self._promotes(move)
            reason = replace(reason, kind="costly_capture" if is_capture else "moved_into_danger")
            source = None if is_capture else source
        elif threat.attacker == PAWN and known.their_pawn_tries:
            source = known.their_pawn_tries
        else:
            source = known.given_away_on.get(threat.square, source)
        return resting_on(reason, source)

    def _threats(self, row: int, course: Course) -> list[Threat]:
        is_made = (course.rows == row) & (self._weights > 0)
        was_warned = self._known.their_pawn_tries is not None
        return threats_after(self._situation, row, is_made, was_warned=was_warned)

    def _haul(self, course: Course) -> Floats:
        """Return, by position, the pawns that the move wins at once."""
        moves, odds = self._situation.moves[course.rows], self._situation.odds
        victims = kinds_on(self._situation.sample.rows, moves & 63)
        promotions = np.array([self._promotes(move) for move in self._situation.moves.tolist()])
        pawns = PAWNS_FOR[victims] * (victims >= 0) + PAWNS_FOR[QUEEN] * promotions[course.rows]
        is_won = odds[course.rows, np.arange(len(moves))] == WON
        return np.asarray(np.where(is_won, PAWNS_FOR[KING], pawns), float)

    def _captures(self, row: int, course: Course) -> bool:
        """Return whether this try, where it is the move, mostly wins something."""
        weights = self._weights * (course.rows == row)
        return bool((self._haul(course) > 0) @ weights > weights.sum() / 2)

    def _likeliest_move(self, course: Course) -> int:
        return int(self._situation.moves[self._comparison.shares_in(course).argmax()])

    def _promotes(self, move: int) -> bool:
        return self._uci(move).endswith("q")

    def _uci(self, move: int) -> str:
        return self._known.uci_of(move)


def _unguarded(army: Army) -> int:
    """Return the pieces, pawns and king apart, on which nothing could take back."""
    own = squares_of(army)
    return own & ~army.king & ~army.pawns & ~covered_by(army, UP, own)
