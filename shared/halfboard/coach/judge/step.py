"""One step of a turn, which is a try, a touch or the question "any?", and what is made of it."""

from typing import NamedTuple

import chess

from halfboard.belief.calls import encoded, own_square
from halfboard.game.commands import Act, Commit
from halfboard.protocol.fair_review import ANY, FairVerdict, FaultReason
from halfboard.protocol.frames import Frame

BAD_LOSS = 0.1
"""A loss of winning chance, from 0 to 1. The same loss is a mistake in ordinary analysis."""
SOUND_BELOW = 0.05
PLAIN_PAWNS, PLAIN_LOSS = 1.2, 0.03
"""Giving away so much material is bad even where the chances only lean against it, as they do when
the opponent may overlook it."""
UNEXPLAINED_LOSS = 0.15
"""The values are least sure of quiet moves, and a verdict with no reason teaches little."""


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


def verdict_for(loss: float, margin: float, pawns: float, *, is_explained: bool) -> FairVerdict:
    is_large = loss >= (BAD_LOSS if is_explained else UNEXPLAINED_LOSS)
    is_plain = pawns >= PLAIN_PAWNS and loss >= PLAIN_LOSS
    if (is_large or is_plain) and loss > 2 * margin:
        return "bad"
    return "sound" if loss < SOUND_BELOW else "unsure"
