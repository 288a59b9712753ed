"""Writing in a chat room, and what a reader is shown."""

from datetime import datetime
from typing import Literal

from halfboard.protocol.frames import Wire
from halfboard.protocol.names import has_controls, visible
from halfboard.refusal import Refusal

RoomKind = Literal["players", "spectators", "tournament"]

MAX_TEXT_LENGTH = 500


class NewMessage(Wire, frozen=True):
    text: str

    def validated_text(self) -> str:
        """Return the text on one line, or raise `Refusal`."""
        text = visible(" ".join(self.text.split()))
        if not 0 < len(text) <= MAX_TEXT_LENGTH:
            raise Refusal(
                "bad_request", f"A message has 1 to {MAX_TEXT_LENGTH} visible characters."
            )
        if has_controls(text):
            raise Refusal("bad_request", "A message cannot hold control characters.")
        return text


class ChatMessage(Wire, frozen=True):
    id: str
    name: str
    username: str | None
    text: str
    at: datetime
    own: bool
    held: bool
    """Whether some readers must wait for it until games have ended. Only its author is told."""


class ChatMessages(Wire, frozen=True):
    messages: list[ChatMessage]


class ChatFrame(Wire, frozen=True, tag="chat"):
    """What has changed since the socket's last frame. A message may replace one with its id."""

    messages: list[ChatMessage]
    removed: list[str]


class Mute(Wire, frozen=True):
    id: str
    name: str


class Mutes(Wire, frozen=True):
    mutes: list[Mute]
