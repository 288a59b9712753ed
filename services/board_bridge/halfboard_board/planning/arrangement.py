"""Where each of the 32 physical pieces is. Unlike a FEN, it tells identical pieces apart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import chess

from halfboard.rules.types import Color, PieceType, piece_letter
from halfboard_board.geometry import SQUARES, Geometry, Place


class PhysicalPiece(NamedTuple):
    """One piece of the set, named by the square that it starts on."""

    home: str
    color: Color
    type: PieceType


ALL_PIECES = tuple(
    PhysicalPiece(
        chess.square_name(square), "w" if piece.color else "b", piece_letter(piece.piece_type)
    )
    for square, piece in sorted(chess.BaseBoard().piece_map().items())
)


def own_slot(piece: PhysicalPiece, geometry: Geometry) -> Place:
    """Return the piece's own slot. It is fixed, so slots do not reveal the order of captures."""
    alike = [other for other in ALL_PIECES if other[1:] == piece[1:]]
    return geometry.slots_for(piece.color, piece.type)[alike.index(piece)]


@dataclass(frozen=True)
class Arrangement:
    places: Mapping[PhysicalPiece, Place]
    roles: Mapping[PhysicalPiece, PieceType] = field(default_factory=dict)
    """For each pawn that stands in for another piece, as after a promotion, that piece's type."""

    @classmethod
    def start(cls) -> Self:
        return cls({piece: chess.parse_square(piece.home) for piece in ALL_PIECES})

    @property
    def occupants(self) -> dict[Place, PhysicalPiece]:
        return {place: piece for piece, place in self.places.items()}

    def board(self) -> chess.BaseBoard:
        """Return the position that the pieces on the squares stand for."""
        board = chess.BaseBoard.empty()
        for piece, place in self.places.items():
            if place < SQUARES:
                kind = chess.PIECE_SYMBOLS.index(self.roles.get(piece, piece.type))
                board.set_piece_at(place, chess.Piece(kind, piece.color == "w"))
        return board

    def moved(self, piece: PhysicalPiece, place: Place) -> "Arrangement":
        return Arrangement({**self.places, piece: place}, self.roles)

    def storing(self, taken: Iterable[PhysicalPiece], geometry: Geometry) -> "Arrangement":
        """Return a copy with these pieces off the board: in their own slots, or else free ones."""
        places, roles = dict(self.places), dict(self.roles)
        for piece in taken:
            if places[piece] < SQUARES:
                choices = [own_slot(piece, geometry), *geometry.slots_for(piece.color, piece.type)]
                choices += range(SQUARES, len(geometry.points))
                places[piece] = next(slot for slot in choices if slot not in places.values())
            roles.pop(piece, None)
        return Arrangement(places, roles)

    def seen_by(self, color: Color, geometry: Geometry) -> "Arrangement":
        """Return a copy for a player's blind board, where the other side stays in its slots."""
        return self.storing([piece for piece in ALL_PIECES if piece.color != color], geometry)
