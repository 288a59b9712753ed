"""Working out which move the player made by hand, from the places emptied and filled."""

from collections.abc import Set
from typing import NamedTuple

import chess

from halfboard.rules.types import Color
from halfboard_board.geometry import SQUARES, Place
from halfboard_board.planning.arrangement import Arrangement

_PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


class MoveCandidate(NamedTuple):
    move: chess.Move
    """A try, which the moderator may refuse."""
    arrangement: Arrangement
    """How the pieces stand, if this is the move that was made."""


def detect_moves(
    before: Arrangement,
    now: Set[Place],
    lifted: Set[Place],
    player: Color,
    truth: chess.Board | None,
) -> list[MoveCandidate]:
    """Return each move that would explain `now`, in which every piece has been put down.

    `lifted` holds the places that were seen empty on the way, and `truth` is None in a blind game.
    """
    occupants = before.occupants
    emptied, filled = occupants.keys() - now, sorted(now - occupants.keys())
    if len(now) != len(occupants) or any(place >= SQUARES for place in emptied):
        return []
    own = sorted(
        (place for place in emptied if occupants[place].color == player),
        key=lambda place: occupants[place].type != "k",
    )
    theirs = emptied - set(own)
    squares = [place for place in filled if place < SQUARES]
    slots = filled[len(squares) :]

    found: list[tuple[chess.Square, Arrangement]] = []
    match len(own), len(theirs), len(squares):
        case 1, 0, 1:
            found = [(squares[0], before.moved(occupants[own[0]], squares[0]))]
        case 1, 0, 0:
            found = [
                (to, before.moved(occupants[to], slots[0]).moved(occupants[own[0]], to))
                for to in _captures(own[0], lifted, truth)
            ]
        case 1, 1, 1 if truth and truth.is_en_passant(chess.Move(own[0], squares[0])):
            taken = before.moved(occupants[min(theirs)], slots[0])
            found = [(squares[0], taken.moved(occupants[own[0]], squares[0]))]
        case 2, 0, 2:
            found = _castling(before, own[0], own[1], set(squares))
    return [
        MoveCandidate(chess.Move(own[0], target, promotion), arrangement)
        for target, arrangement in found
        for promotion in (_PROMOTIONS if _promotes(before, own[0], target) else (None,))
    ]


def _captures(
    source: chess.Square, lifted: Set[Place], truth: chess.Board | None
) -> list[chess.Square]:
    """Return the possible targets of a capture.

    The target is occupied both before and after, so only seeing it briefly empty identifies it.
    """
    if truth is None:
        return []
    victims = {square for square in chess.SQUARES if truth.color_at(square) == (not truth.turn)}
    legal = {move.to_square for move in truth.legal_moves if move.from_square == source} & victims
    return sorted(legal & lifted or victims & lifted or legal)


def _castling(
    before: Arrangement, king: chess.Square, rook: chess.Square, filled: set[Place]
) -> list[tuple[chess.Square, Arrangement]]:
    occupants = before.occupants
    step = {3: 1, -4: -1}.get(rook - king)
    if occupants[king].type != "k" or step is None or filled != {king + step, king + 2 * step}:
        return []
    castled = before.moved(occupants[king], king + 2 * step).moved(occupants[rook], king + step)
    return [(king + 2 * step, castled)]


def _promotes(before: Arrangement, source: chess.Square, target: chess.Square) -> bool:
    piece = before.occupants[source]
    last_rank = 7 if piece.color == "w" else 0
    return before.roles.get(piece, piece.type) == "p" and chess.square_rank(target) == last_rank
