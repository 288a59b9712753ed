"""One step of a turn, which is a try, a touch or the question "any?", and what is made of it."""

from enum import Enum
from typing import NamedTuple

import chess

from halfboard.belief.calls import encoded, own_square
from halfboard.game.commands import Act, Commit
from halfboard.protocol.fair_review import ANY, FairVerdict, FaultReason
from halfboard.protocol.frames import Frame

SOUND_BELOW = 0.05
"""Like all losses it is of winning chance, from 0 to 1."""
OPENING_PLIES = 8
"""Here the values favour traps that bots fall for, so only a plain reason makes a fault."""


class Gravity(Enum):
    """How plain a fault's reason is. Each value is the loss from which such a move is bad."""

    UNEXPLAINED = 0.25
    """The values are least sure of quiet moves, and a verdict with no reason teaches little."""
    SLIGHT = 0.1
    MATERIAL = 0.06
    GLARING = 0.03
    """The opponent may overlook even this, which the chances allow for and a player should not."""


class Step(NamedTuple):
    text: str
    """UCI, a touched square, or `ANY`."""
    source: int | None
    move: int | None
    """These two are as the mind has them."""
    binds: bool
    """Whether it limits the rest of the turn, even if it makes no move."""

    @classmethod
    def of(cls, command: Commit | Act, frame: Frame) -> "Step":
        if isinstance(command, Act):
            return cls(ANY, None, None, binds=True)
        text = command.source + (command.target or "")
        source = chess.parse_square(command.source)
        move = command.target and chess.Move(source, chess.parse_square(command.target))
        code = encoded(frame, move) if move else None
        binds = frame.ruleset.touch_move and not frame.touched
        return cls(text, own_square(frame, source), code, binds)


class Finding(NamedTuple):
    verdict: FairVerdict
    loss: float
    margin: float
    samples: int
    plan: tuple[str, ...]
    """The advice at this step."""
    reasons: tuple[FaultReason, ...] = ()


def verdict_for(loss: float, margin: float, gravity: Gravity, ply: int) -> FairVerdict:
    if gravity is Gravity.UNEXPLAINED and ply < OPENING_PLIES:
        return "sound"
    if loss >= gravity.value and loss > 2 * margin:
        return "bad"
    sound_below = Gravity.SLIGHT.value if gravity is Gravity.UNEXPLAINED else SOUND_BELOW
    return "sound" if loss < sound_below else "unsure"
