"""The pieces' places and the carry under way, kept on disk so that they survive a crash."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from halfboard.rules.types import PieceType
from halfboard.runtime.errors import OperatorError
from halfboard.storage.files import write_atomically
from halfboard_board.geometry import PLACES, Point
from halfboard_board.planning.arrangement import ALL_PIECES, Arrangement
from halfboard_board.planning.carry import Carry

_PIECES_BY_HOME = {piece.home: piece for piece in ALL_PIECES}
_Place = Annotated[int, msgspec.Meta(ge=0, lt=PLACES)]


class _Intent(msgspec.Struct):
    piece: str = msgspec.field(name="wood")
    target: _Place
    path: Annotated[tuple[Point, ...], msgspec.Meta(min_length=2)]


class _Stored(msgspec.Struct):
    format: Literal[1]
    places: dict[str, _Place]
    roles: dict[str, PieceType]
    intent: _Intent | None


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> tuple[Arrangement, Carry | None]:
        """Return the arrangement, and the carry that was under way. A new board is at the start.

        Raises `OperatorError` if the file is corrupt, since the pieces' places are then unknown.
        """
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
            arrangement = Arrangement(
                {piece: stored.places[home] for home, piece in _PIECES_BY_HOME.items()},
                {_PIECES_BY_HOME[home]: role for home, role in stored.roles.items()},
            )
            if len(arrangement.occupants) < len(ALL_PIECES):
                raise ValueError("two pieces share a place")
            intent = stored.intent
            return arrangement, (
                Carry(_PIECES_BY_HOME[intent.piece], intent.target, intent.path) if intent else None
            )
        except FileNotFoundError:
            return Arrangement.start(), None
        except (OSError, ValueError, KeyError, RecursionError) as error:
            raise OperatorError(f"Cannot read {self._path} ({error}).") from error

    def write(self, arrangement: Arrangement, intent: Carry | None = None) -> None:
        """Raises `OperatorError` if the file cannot be written."""
        stored = _Stored(
            1,
            {piece.home: place for piece, place in arrangement.places.items()},
            {piece.home: role for piece, role in arrangement.roles.items()},
            _Intent(intent.piece.home, intent.target, intent.path) if intent else None,
        )
        write_atomically(self._path, msgspec.json.encode(stored))
