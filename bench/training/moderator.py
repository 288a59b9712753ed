"""A moderator that speaks in news and not in frames, which would cost more than the thinking."""

from collections import Counter

import chess
import numba
import numpy as np

from halfboard.belief.calls import KINDS_TALLIED_AS
from halfboard.belief.evidence import EVERY_SQUARE, UNTOLD, Evidence, OwnMove
from halfboard.belief.hidden_move import HeardMove
from halfboard.belief.news import Joined, News
from halfboard.belief.population import Viewer
from halfboard.belief.rules import ANY_NUMBER, rules_of
from halfboard.compiled.army import army_of, covered_by, kind_at, squares_of, within
from halfboard.compiled.bitboards import (
    DOWN,
    KING,
    PAWN,
    UP,
    ahead_of,
    count,
    signed,
)
from halfboard.compiled.position import (
    Position,
    after,
    can_move,
    check_directions,
    is_legal,
    pawn_captures,
    victim_square,
)
from halfboard.rules.rulebooks import rulebook_for

MIRROR = 56 << 6 | 56
LONGEST_IDLE = {True: 100, False: 120}
"""In plies, by whether fifty moves draw. Without that rule an idle game is called off later."""

_NO_TRIES = np.empty(0, np.int64)
_ARMIES = [army_of(chess.Board(), color) for color in chess.COLORS]
_RIGHTS = signed(chess.BB_CORNERS)


def rulebook_named(name):
    return rulebook_for("fog") if name == "fog" else rulebook_for("blind", name)


def starting_positions(has_check):
    """Return the start as White sees it and as Black does. Each plays up their own board."""
    return [
        Position(*_ARMIES, UP, _RIGHTS, has_check),
        Position(*_ARMIES[::-1], DOWN, _RIGHTS, has_check),
    ]


@numba.njit
def _evidence(position, rules, passed, no_tries):
    is_to_move = position.direction == UP
    army, hidden = (
        (position.mover, position.other) if is_to_move else (position.other, position.mover)
    )
    own, theirs = squares_of(army), squares_of(hidden)
    clear, taken_up = own, 0
    if not rules.has_check:
        ahead = ahead_of(army.pawns, own | theirs)
        clear |= covered_by(army, UP, own | theirs) | ahead & ~theirs
        taken_up = ahead & ~clear
    check = check_directions(position)
    captures, told = pawn_captures(position)[0], rules.pawn_captures_told
    most = ANY_NUMBER if captures >= told else captures
    return Evidence(
        Viewer(army, position.rights & 0xFF | passed, is_to_move, rules),
        clear,
        within(hidden, clear),
        taken_up,
        check if rules.tells_directions or not check else UNTOLD,
        min(captures, told),
        most,
        UNTOLD,
        0,
        EVERY_SQUARE,
        no_tries,
    )


@numba.njit
def _cannot_mate(position):
    one, other = position.mover, position.other
    if one.pawns | one.rooks | one.queens | other.pawns | other.rooks | other.queens:
        return False
    return position.has_check and count(squares_of(one)) < 3 and count(squares_of(other)) < 3


class Moderator:
    """Sides are 0 and 1. A try is 64 times its source plus its target, on the mover's own board."""

    def __init__(self, name):
        book = rulebook_named(name)
        self.ruleset, self.rules = book.ruleset, rules_of(book.variant, book.ruleset)
        self.positions = starting_positions(self.rules.has_check)
        self.mover = 0
        self.score = None
        """Side 0's, once the game is over."""
        self._idle, self._seen = 0, Counter()

    def joined(self):
        return [News(Joined(_ARMIES[1]), self._evidence(side)) for side in (0, 1)]

    def refusal(self, move, evidence):
        """Return the mover's new evidence if the try is refused, and otherwise None."""
        position, piece = self.positions[self.mover], signed(1 << (move >> 6))
        if is_legal(position, move >> 6, move & 63):
            return None
        evidence = evidence._replace(failed=np.append(evidence.failed, move))
        if self.rules.touch_move and can_move(position, piece):
            evidence = evidence._replace(free=piece)
        elif self.rules.touch_move:
            evidence = evidence._replace(stuck=evidence.stuck | piece)
        return evidence

    def make(self, move):
        """Return each side's news, the mover's first."""
        mover, before, told = self.mover, self.positions[self.mover], self.ruleset
        source, target = move >> 6, move & 63
        kind = kind_at(before.mover, source)
        square = victim_square(before, kind, target)
        victim = kind_at(before.other, square)
        self.positions[mover] = after(before, kind, source, target)
        self.positions[1 - mover] = after(self.positions[1 - mover], kind, source ^ 56, target ^ 56)
        self.mover, self._idle = 1 - mover, 0 if kind == PAWN or victim >= 0 else self._idle + 1
        self._judge(mover)
        if self.score is not None:
            return None
        victims = KINDS_TALLIED_AS[told.tallied_as("pnbrq"[victim])] if victim >= 0 else 0
        castling = target - source if kind == KING and abs(target - source) == 2 else 0
        heard = HeardMove(
            signed(1 << (square ^ 56)) if victim >= 0 else 0,
            castling if told.tells_castling else UNTOLD,
            int(kind == PAWN and target >= 56) if told.tells_promotion else UNTOLD,
        )
        passed = 1 << source + 8 if kind == PAWN and target - source == 16 else 0
        made = OwnMove(source, target, victims, square)
        return News(made, self._evidence(mover, passed)), News(heard, self._evidence(1 - mover))

    def _judge(self, mover):
        position = self.positions[0]
        self._seen[position] += self.rules.has_fifty_move_rule
        if not position.mover.king or not can_move(position, EVERY_SQUARE):
            is_won = not position.mover.king or check_directions(position)
            self.score = 1 - mover if is_won else 0.5
        elif (
            self._idle >= LONGEST_IDLE[self.rules.has_fifty_move_rule]
            or self._seen[position] >= 3
            or _cannot_mate(position)
        ):
            self.score = 0.5

    def _evidence(self, side, passed=0):
        return _evidence(self.positions[side], self.rules, passed, _NO_TRIES)
