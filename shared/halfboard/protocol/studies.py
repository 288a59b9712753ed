"""Making a study, and the messages and frames of its socket."""

from datetime import datetime
from typing import Annotated, get_args

from msgspec import Meta

from halfboard.protocol.frames import Wire
from halfboard.protocol.messages import CommandId, Ping, read_one_of

MAX_MESSAGE_BYTES = 64 * 1024
MAX_PGN_BYTES = 250_000
MAX_DEPTH = 1000
MAX_SHAPES = 64
MAX_NAME_LENGTH = 255

Uci = Annotated[str, Meta(pattern=r"^([a-h][1-8][a-h][1-8][qrbn]?|0000)$(?!\n)")]
Path = Annotated[tuple[Uci, ...], Meta(max_length=MAX_DEPTH)]
"""The moves that lead to a node. Unlike a number, no other edit can shift it."""

_Arrow = Annotated[str, Meta(pattern=r"^[GRBY]([a-h][1-8]){2}$", max_length=5)]
_Square = Annotated[str, Meta(pattern=r"^[GRBY][a-h][1-8]$", max_length=3)]
_TagName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_+#=:-]*$(?!\n)", max_length=100)]


class NewStudy(Wire, frozen=True):
    game: str | None = None
    pgn: str | None = None
    study: str | None = None
    """The one to copy."""
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] | None = None


class StudyId(Wire, frozen=True):
    id: str


class StudysGame(Wire, frozen=True):
    id: str


class StudySummary(Wire, frozen=True):
    id: str
    name: str | None
    game: str | None
    white: str | None
    black: str | None
    event: str | None
    own: bool
    created_at: datetime
    updated_at: datetime


class Studies(Wire, frozen=True):
    studies: list[StudySummary]


class Shapes(Wire, frozen=True):
    arrows: Annotated[tuple[_Arrow, ...], Meta(max_length=MAX_SHAPES)] = ()
    squares: Annotated[tuple[_Square, ...], Meta(max_length=MAX_SHAPES)] = ()


class _Command(Wire, frozen=True, kw_only=True, omit_defaults=True):
    id: CommandId | None = None
    """A client must give one. The log and the frames leave it out."""


class AddMove(_Command, frozen=True, tag="add_move"):
    path: Path
    move: Uci


class SetComment(_Command, frozen=True, tag="set_comment"):
    path: Path
    text: str | None
    was: str | None = None
    """The comment that the author was changing. With it, what others wrote since is kept."""


class ToggleNag(_Command, frozen=True, tag="toggle_nag"):
    path: Path
    nag: Annotated[int, Meta(ge=0, le=255)]
    on: bool | None = None
    """With it, two people who make the same change do not undo each other's."""


class SetShapes(_Command, frozen=True, tag="set_shapes"):
    path: Path
    shapes: Shapes | None
    was: Shapes | None = None


class DeleteVariation(_Command, frozen=True, tag="delete_variation"):
    path: Path


class RestoreVariation(_Command, frozen=True, tag="restore_variation"):
    path: Path


class PromoteVariation(_Command, frozen=True, tag="promote_variation"):
    path: Path
    exact: bool = False
    """Whether to promote this very move, and not the one at the nearest fork."""


class SetTag(_Command, frozen=True, tag="set_tag"):
    name: _TagName
    value: str | None


class Lead(_Command, frozen=True, tag="lead"):
    pass


class SetReadOnly(_Command, frozen=True, tag="set_read_only"):
    on: bool


class SetBarred(_Command, frozen=True, tag="set_barred"):
    person: Annotated[str, Meta(max_length=64)]
    on: bool


class Go(Wire, frozen=True, tag="go"):
    path: Path


NodeEdit = AddMove | SetComment | ToggleNag | SetShapes | DeleteVariation | PromoteVariation
Edit = NodeEdit | RestoreVariation | SetTag
StudyCommand = Edit | Lead | SetReadOnly | SetBarred

MESSAGES: dict[str, type[StudyCommand | Go | Ping]] = {
    str(each.__struct_config__.tag): each for each in get_args(StudyCommand | Go | Ping)
}


def read_study_message(text: str | None) -> StudyCommand | Go | Ping:
    """Return a message that follows the hello, or raise `Refusal`."""
    return read_one_of(text, MESSAGES, MAX_MESSAGE_BYTES)


class StudyFrame(Wire, frozen=True, tag="study"):
    """The whole tree. It replaces whatever the client had."""

    game: str | None
    pgn: str


class EditFrame(Wire, frozen=True, tag="edit"):
    """An edit as it took effect."""

    edit: Edit


class Ack(Wire, frozen=True, tag="ack"):
    ack: str


class StudyPerson(Wire, frozen=True):
    id: str
    """Names the person in this study only."""
    name: str
    username: str | None
    you: bool
    owner: bool
    leader: bool
    present: bool
    barred: bool


class PeopleFrame(Wire, frozen=True, tag="people"):
    people: list[StudyPerson]
    onlookers: int
    """The sockets that have no token."""
    read_only: bool
    may_edit: bool


class PlaceFrame(Wire, frozen=True, tag="place"):
    """Where the leader is."""

    path: Path
