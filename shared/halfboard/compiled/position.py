"""Making and judging moves. A move is a source and a target, and a pawn becomes a queen."""

from typing import NamedTuple, get_args

import chess
import numpy as np

from halfboard.compiled.army import (
    Army,
    attackers,
    kind_at,
    squares_of,
    with_piece,
    without,
)
from halfboard.compiled.bitboards import (
    BACK_RANKS,
    BETWEEN,
    KINDS,
    KING,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    ROOK,
    UP,
    attacks,
    beside,
    first,
    has,
    ranks_advanced,
    stepped,
)
from halfboard.compiled.compiler import compiled, inlined
from halfboard.rules.kriegspiel import Direction, direction

DIRECTION_BITS = {name: 1 << index for index, name in enumerate(get_args(Direction))}
_CHECK_BITS = np.array(
    [[DIRECTION_BITS[direction(king, giver)] for giver in chess.SQUARES] for king in chess.SQUARES]
)


class Position(NamedTuple):
    mover: Army
    other: Army
    direction: int
    """The mover's."""
    rights: int
    """The rooks that may castle, and the square that a pawn has just passed."""
    has_check: bool


@compiled
def occupied_in(position: Position) -> int:
    return squares_of(position.mover) | squares_of(position.other)


@compiled
def checkers(position: Position) -> int:
    if not position.has_check:
        return 0
    king = first(position.mover.king)
    return attackers(position.other, 1 - position.direction, king, occupied_in(position))


@compiled
def check_directions(position: Position) -> int:
    givers, bits = checkers(position), 0
    while givers:
        bits |= _CHECK_BITS[first(position.mover.king), first(givers)]
        givers &= givers - 1
    return bits


@compiled
def could_take_king(position: Position) -> bool:
    king = first(position.other.king)
    return attackers(position.mover, position.direction, king, occupied_in(position)) != 0


@compiled
def _castling_targets(position: Position, king: int, occupied: int) -> int:
    rooks, found = position.rights & position.mover.rooks & BACK_RANKS, 0
    while rooks:
        rook = first(rooks)
        step = 1 if rook > king else -1
        against = 1 - position.direction
        if not BETWEEN[king, rook] & occupied and not (
            position.has_check
            and (checkers(position) or attackers(position.other, against, king + step, occupied))
        ):
            found |= 1 << king + 2 * step
        rooks &= rooks - 1
    return found


@compiled
def targets(position: Position, kind: int, source: int) -> int:
    """Return where the piece can go, if that leaves its king unattacked."""
    direction, occupied = position.direction, occupied_in(position)
    if kind == PAWN:
        steps = stepped(1 << source, direction) & ~occupied
        if ranks_advanced(source, direction) == 1:
            steps |= stepped(steps, direction) & ~occupied
        prey = squares_of(position.other) | position.rights & ~BACK_RANKS
        return steps | int(PAWN_ATTACKS[direction, source] & prey)
    found = attacks(kind, source, occupied, direction) & ~squares_of(position.mover)
    return found | _castling_targets(position, source, occupied) if kind == KING else found


@compiled
def victim_square(position: Position, kind: int, target: int) -> int:
    """Return the target or, en passant, the square of the pawn that is taken."""
    return target ^ 8 if kind == PAWN and has(position.rights & ~BACK_RANKS, target) else target


@inlined
def after(position: Position, kind: int, source: int, target: int) -> Position:
    other = without(position.other, victim_square(position, kind, target))
    becomes = QUEEN if kind == PAWN and has(BACK_RANKS, target) else kind
    mover = with_piece(without(position.mover, source), becomes, target)
    rights = position.rights & BACK_RANKS & ~(1 << source | 1 << target)
    if kind == KING:
        rights &= ~(0xFF << (0 if position.direction == UP else 56))
        if abs(target - source) == 2:
            rook = source + 3 if target > source else source - 4
            mover = with_piece(without(mover, rook), ROOK, (source + target) // 2)
    elif kind == PAWN and abs(target - source) == 16 and beside(1 << target) & other.pawns:
        rights |= 1 << (source + target) // 2
    return Position(other, mover, 1 - position.direction, rights, position.has_check)


@compiled
def is_valid(position: Position) -> bool:
    """Return whether the move that led here was legal."""
    return not (position.has_check and could_take_king(position))


@compiled
def is_legal(position: Position, source: int, target: int) -> bool:
    kind = kind_at(position.mover, source)
    return has(targets(position, kind, source), target) and is_valid(
        after(position, kind, source, target)
    )


@compiled
def can_move(position: Position, sources: int) -> bool:
    """Return whether any of the mover's pieces on these squares has a legal move."""
    for kind in range(KINDS):
        pieces = position.mover[kind] & sources
        while pieces:
            source = first(pieces)
            squares = targets(position, kind, source)
            while squares:
                if is_valid(after(position, kind, source, first(squares))):
                    return True
                squares &= squares - 1
            pieces &= pieces - 1
    return False


@compiled
def pawn_captures(position: Position) -> tuple[int, int]:
    """Return how many are legal, and the pawns that have one."""
    prey = squares_of(position.other) | position.rights & ~BACK_RANKS
    pawns = position.mover.pawns & beside(stepped(prey, 1 - position.direction))
    total = sources = 0
    while pawns:
        source = first(pawns)
        squares = PAWN_ATTACKS[position.direction, source] & prey
        while squares:
            if is_valid(after(position, PAWN, source, first(squares))):
                total, sources = total + 1, sources | 1 << source
            squares &= squares - 1
        pawns &= pawns - 1
    return total, sources
