"""What a player is told of their games, on their own socket and by push."""

from typing import Literal

from halfboard.protocol.frames import PlayerView, Wire
from halfboard.protocol.games import UnfinishedGame
from halfboard.protocol.lobby import Challenges
from halfboard.rules.types import Color, Reason, Result

NoticeType = Literal["challenge", "game_started", "your_turn", "game_ended", "study"]


class Notice(Wire, frozen=True):
    type: NoticeType
    game: str
    you: Color
    """In a challenge, the colour that is on offer."""
    opponent: PlayerView | None
    ply: int
    result: Result | None
    """None at the end of a game that was called off, too."""
    reason: Reason | None
    declined: bool
    tournament: str | None


class Inbox(Challenges, frozen=True, tag="inbox"):
    """How things stand, for a client that has begun to listen."""

    games: list[UnfinishedGame]
