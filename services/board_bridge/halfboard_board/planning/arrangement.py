"""Where each of the 32 pieces of wood is. A FEN cannot tell which is which."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import chess

from halfboard.rules.types import Color, PieceType, piece_letter
from halfboard_board.geometry import SQUARES, Geometry, Place


class Wood(NamedTuple):
    """One piece of the set, named by the square that it starts on."""

    home: str
    color: Color
    type: PieceType


THE_SET = tuple(
    Wood(chess.square_name(square), "w" if piece.color else "b", piece_letter(piece.piece_type))
    for square, piece in sorted(chess.BaseBoard().piece_map().items())
)


def own_slot(wood: Wood, geometry: Geometry) -> Place:
    """Each piece has a slot of its own, so where the taken lie tells nothing of how they fell."""
    alike = [other for other in THE_SET if other[1:] == wood[1:]]
    return geometry.slots_for(wood.color, wood.type)[alike.index(wood)]


@dataclass(frozen=True)
class Arrangement:
    places: Mapping[Wood, Place]
    roles: Mapping[Wood, PieceType] = field(default_factory=dict)
    """What a pawn on the board stands for, where that is not a pawn."""

    @classmethod
    def start(cls) -> Self:
        return cls({wood: chess.parse_square(wood.home) for wood in THE_SET})

    @property
    def occupants(self) -> dict[Place, Wood]:
        return {place: wood for wood, place in self.places.items()}

    def board(self) -> chess.BaseBoard:
        """Return the position that the pieces on the squares stand for."""
        board = chess.BaseBoard.empty()
        for wood, place in self.places.items():
            if place < SQUARES:
                kind = chess.PIECE_SYMBOLS.index(self.roles.get(wood, wood.type))
                board.set_piece_at(place, chess.Piece(kind, wood.color == "w"))
        return board

    def moved(self, wood: Wood, place: Place) -> "Arrangement":
        return Arrangement({**self.places, wood: place}, self.roles)

    def storing(self, taken: Iterable[Wood], geometry: Geometry) -> "Arrangement":
        """Return this with these pieces off the board: in their own slots, or else free ones."""
        places, roles = dict(self.places), dict(self.roles)
        for wood in taken:
            if places[wood] < SQUARES:
                choices = [own_slot(wood, geometry), *geometry.slots_for(wood.color, wood.type)]
                choices += range(SQUARES, len(geometry.points))
                places[wood] = next(slot for slot in choices if slot not in places.values())
            roles.pop(wood, None)
        return Arrangement(places, roles)

    def seen_by(self, color: Color, geometry: Geometry) -> "Arrangement":
        """Return this as on a player's blind board, where the other side stays in storage."""
        return self.storing([wood for wood in THE_SET if wood.color != color], geometry)
