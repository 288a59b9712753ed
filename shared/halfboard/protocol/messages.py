"""What a client sends on a socket, and reading it."""

from collections.abc import Mapping
from typing import Annotated, Self, TypeVar, cast, get_args

import msgspec
from msgspec import Meta, Struct, field

from halfboard.game.commands import Act, Action, Commit
from halfboard.refusal import Refusal
from halfboard.rules.types import Color, Promotion

MAX_MESSAGE_BYTES = 4096
MAX_COMMAND_ID_LENGTH = 128

CommandId = Annotated[str, Meta(max_length=MAX_COMMAND_ID_LENGTH)]
PlyNumber = Annotated[int, Meta(ge=0, lt=2**31)]
SquareName = Annotated[str, Meta(pattern=r"^[a-h][1-8]$", max_length=2)]


class Hello(Struct, frozen=True, tag="hello"):
    token: str | None = None


class Ping(Struct, frozen=True, tag="ping"):
    pass


class AskInbox(Struct, frozen=True, tag="inbox"):
    pass


class CommitMessage(Struct, frozen=True, omit_defaults=True, tag="commit"):
    id: CommandId
    source: SquareName = field(name="from")
    target: SquareName | None = field(name="to", default=None)
    promotion: Promotion | None = None
    ply: PlyNumber | None = None

    @classmethod
    def of(cls, command_id: str, uci: str, ply: int | None = None) -> Self:
        return cls(command_id, uci[:2], uci[2:4], cast(Promotion, uci[4:]) or None, ply)

    def to_command(self, by: Color) -> Commit:
        return Commit(by, self.source, self.target, self.promotion, self.ply)


class ActionMessage(Struct, frozen=True, omit_defaults=True):
    type: Action
    id: CommandId
    ply: PlyNumber | None = None

    def to_command(self, by: Color) -> Act:
        return Act(by, self.type, self.ply)


ClientMessage = Hello | Ping | CommitMessage | ActionMessage

_TYPES: dict[str, type[ClientMessage]] = {
    "hello": Hello,
    "ping": Ping,
    "commit": CommitMessage,
    **dict.fromkeys(get_args(Action), ActionMessage),
}
_OWN_TYPES: dict[str, type[Ping | AskInbox]] = {"ping": Ping, "inbox": AskInbox}

Message = TypeVar("Message")


class BadMessage(Refusal):
    """An invalid message. `ack` is its id, if that could be read."""

    def __init__(self, message: str, ack: str | None = None) -> None:
        super().__init__("bad_message", message)
        self.ack = ack


def read_message(text: str | None) -> ClientMessage:
    """Return the message in a text frame (None for a binary one), or raise `Refusal`."""
    return read_one_of(text, _TYPES)


def read_own_message(text: str | None) -> Ping | AskInbox:
    """Like `read_message`, for a player's own socket after its hello."""
    return read_one_of(text, _OWN_TYPES)


def read_one_of(
    text: str | None, types: Mapping[str, type[Message]], max_bytes: int = MAX_MESSAGE_BYTES
) -> Message:
    if text is None:
        raise BadMessage("Send JSON in text frames, not binary ones.")
    if len(text) > max_bytes or len(text.encode()) > max_bytes:
        raise Refusal("frame_too_large", f"A message has at most {max_bytes} bytes.")
    try:
        fields = msgspec.json.decode(text, type=dict)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadMessage(f"That is not a JSON object: {error}.") from None

    name, command_id = fields.get("type"), fields.get("id")
    ack = command_id if isinstance(command_id, str) else None
    if not isinstance(name, str) or name not in types:
        raise BadMessage(f"Unknown message type. Send one of: {', '.join(types)}.", ack)
    try:
        return msgspec.convert(fields, types[name])
    except msgspec.ValidationError as error:
        raise BadMessage(f"That is not a valid {name}: {error}.", ack) from None
