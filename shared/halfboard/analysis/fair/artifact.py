"""What a fair review yields. These shapes are public and stored."""

from typing import Literal

from halfboard.protocol.frames import Wire
from halfboard.rules.terms import Color

FAIR_VERSION = 1

Verdict = Literal["sound", "bad", "unsure"]
Luck = Literal["lucky", "unlucky"]


class FairPly(Wire, frozen=True):
    """All but `luck` follows from what the mover knew."""

    ply: int
    by: Color
    move: str
    verdict: Verdict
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
