"""The result of a fair review. Public and stored."""

from typing import Literal

from halfboard.protocol.frames import Wire
from halfboard.rules.types import Color

FAIR_VERSION = 2

FairVerdict = Literal["sound", "bad", "unsure"]
Luck = Literal["lucky", "unlucky"]


class FairPly(Wire, frozen=True):
    """Every field except `luck` depends only on what the mover knew."""

    ply: int
    by: Color
    move: str
    verdict: FairVerdict
    luck: Luck | None
    loss: float
    margin: float
    best: str | None
    samples: int
    heat: tuple[int, ...]


class FairReview(Wire, frozen=True):
    version: int
    engine: str
    samples: int
    nodes: int
    plies: list[FairPly]
