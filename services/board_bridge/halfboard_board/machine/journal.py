"""What the bridge believes of the pieces, kept on disk so that it outlasts a crash."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from halfboard.rules.types import PieceType
from halfboard.runtime.errors import OperatorError
from halfboard.storage.files import write_atomically
from halfboard_board.geometry import PLACES, Point
from halfboard_board.planning.arrangement import THE_SET, Arrangement
from halfboard_board.planning.carry import Carry

_WOOD = {wood.home: wood for wood in THE_SET}
_Place = Annotated[int, msgspec.Meta(ge=0, lt=PLACES)]


class _Intent(msgspec.Struct):
    wood: str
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

        Raises `OperatorError` if the file is corrupt, and identity is lost.
        """
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
            arrangement = Arrangement(
                {wood: stored.places[home] for home, wood in _WOOD.items()},
                {_WOOD[home]: role for home, role in stored.roles.items()},
            )
            if len(arrangement.occupants) < len(THE_SET):
                raise ValueError("two pieces share a place")
            intent = stored.intent
            return arrangement, (
                Carry(_WOOD[intent.wood], intent.target, intent.path) if intent else None
            )
        except FileNotFoundError:
            return Arrangement.start(), None
        except (OSError, ValueError, KeyError, RecursionError) as error:
            raise OperatorError(f"Cannot read {self._path} ({error}).") from error

    def write(self, arrangement: Arrangement, intent: Carry | None = None) -> None:
        """Raises `OperatorError` if the disk does not take it."""
        stored = _Stored(
            1,
            {wood.home: place for wood, place in arrangement.places.items()},
            {wood.home: role for wood, role in arrangement.roles.items()},
            _Intent(intent.wood.home, intent.target, intent.path) if intent else None,
        )
        write_atomically(self._path, msgspec.json.encode(stored))
