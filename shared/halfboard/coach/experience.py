"""A game as one player lived it. This is all that the judge is given."""

from collections.abc import Iterable, Iterator

from halfboard.game.commands import Act, Commit
from halfboard.protocol.frames import Frame
from halfboard.records.reenactment import Step
from halfboard.rules.types import Color
from halfboard.views.game import is_visible_to, view

Event = Frame | Commit | Act
"""A frame that the player was sent, or something that they did, which a frame then answers."""


def experience_of(steps: Iterable[Step], color: Color) -> Iterator[Event]:
    before = None
    for command, entry, game in steps:
        if isinstance(command, Commit | Act) and command.by == color:
            yield command
        if is_visible_to(color, entry):
            yield view(game, color, 0, after=before)
        before = game
