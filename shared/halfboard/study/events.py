"""The log's stored format. Like a game's, it holds players' ids and not their names."""

from msgspec import Struct

from halfboard.protocol.studies import Edit, Shapes
from halfboard.rules.types import Color
from halfboard.study.tree import NO_SHAPES

LOG_FORMAT = 2
"""In format 1 a study could not change hands."""


class StoredNode(Struct, frozen=True, omit_defaults=True):
    depth: int
    move: str
    san: str
    comment: str = ""
    nags: tuple[int, ...] = ()
    shapes: Shapes = NO_SHAPES
    commands: str = ""


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Created(_Event, frozen=True):
    start_fen: str
    tags: dict[str, str]
    nodes: tuple[StoredNode, ...]
    """In the order of `Node.walk`."""
    game: str | None = None
    played: tuple[str, ...] = ()
    """The moves of the game, or of a PGN that has a result."""
    seats: dict[Color, str] = {}
    """The players whose names the view puts into the tags."""
    is_shared: bool = False
    """Whether both of the game's players get this same study when they ask for one."""


class Edited(_Event, frozen=True):
    edit: Edit
    """The edit as it took effect, with nothing left to merge or to look up."""
    san: str = ""


class Joined(_Event, frozen=True):
    pass


class Left(_Event, frozen=True):
    pass


class HandedOver(_Event, frozen=True):
    to: str


class TookLead(_Event, frozen=True):
    pass


class ReadOnlySet(_Event, frozen=True):
    on: bool


class BarredSet(_Event, frozen=True):
    person: str
    on: bool


class Deleted(_Event, frozen=True):
    """This stays when the log is purged, so that every copy in memory learns of the deletion."""


Event = Created | Edited | Joined | Left | HandedOver | TookLead | ReadOnlySet | BarredSet | Deleted


class Entry(Struct, frozen=True):
    at: int
    by: str
    command: str | None
    events: tuple[Event, ...]
    format: int = LOG_FORMAT
    owner: str | None = None
    """Who owns the study after this entry, so that a list needs no replay. None in format 1."""
    name: str | None = None
    """Its name after this entry, likewise. None in the first entry, and in format 1."""

    @property
    def is_deletion(self) -> bool:
        return isinstance(self.events[0], Deleted)
