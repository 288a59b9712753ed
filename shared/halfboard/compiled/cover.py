"""The squares that a side attacks, by what attacks them."""

from typing import NamedTuple

from halfboard.compiled.army import Army
from halfboard.compiled.bitboards import (
    BISHOP,
    FILE_A,
    FILE_H,
    KING_ATTACKS,
    KNIGHT,
    QUEEN,
    ROOK,
    attacks,
    beside,
    first,
    has,
    stepped,
)
from halfboard.compiled.compiler import inlined


class Tally(NamedTuple):
    once: int
    twice: int
    unseen: int
    """The squares attacked from ones that the other side does not watch."""


class Cover(NamedTuple):
    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    once: int
    twice: int
    unseen: int


@inlined
def _reach(kind: int, pieces: int, occupied: int, watched: int, tally: Tally) -> tuple[int, Tally]:
    (once, twice, unseen), reach = tally, 0
    while pieces:
        squares = attacks(kind, first(pieces), occupied, 0)
        unseen |= 0 if has(watched, first(pieces)) else squares
        reach, once, twice = reach | squares, once | squares, twice | once & squares
        pieces &= pieces - 1
    return reach, Tally(once, twice, unseen)


@inlined
def cover_of(army: Army, direction: int, occupied: int, watched: int) -> Cover:
    ahead, king = stepped(army.pawns, direction), KING_ATTACKS[first(army.king)]
    pawns, by_two_pawns = beside(ahead), (ahead & ~FILE_H) << 1 & (ahead & ~FILE_A) >> 1 & ~FILE_H
    unseen = beside(stepped(army.pawns & ~watched, direction))
    tally = Tally(pawns | king, by_two_pawns | pawns & king, unseen)
    knights, tally = _reach(KNIGHT, army.knights, occupied, watched, tally)
    bishops, tally = _reach(BISHOP, army.bishops, occupied, watched, tally)
    rooks, tally = _reach(ROOK, army.rooks, occupied, watched, tally)
    queens, tally = _reach(QUEEN, army.queens, occupied, watched, tally)
    return Cover(pawns, knights, bishops, rooks, queens, tally.once, tally.twice, tally.unseen)
