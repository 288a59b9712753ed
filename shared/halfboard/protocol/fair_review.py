"""The coach's review of a blind or fog game. Public and stored."""

from typing import Annotated, Literal

from msgspec import Meta, field

from halfboard.protocol.frames import Wire
from halfboard.protocol.review import Pending
from halfboard.rules.kriegspiel import Direction
from halfboard.rules.types import Color, PieceType

FAIR_VERSION = 3
"""A stored review with a lower one is made again when it is opened."""
ANY = "any"
"""Stands for the question among tries."""
MAX_TRIES = 1000
LAST_PLY_TO_RETRY = 1000

FairVerdict = Literal["sound", "bad", "unsure"]
Luck = Literal["lucky", "unlucky"]
FaultKind = Literal[
    "missed_mate",
    "missed_capture",
    "missed_promotion",
    "left_in_danger",
    "moved_into_danger",
    "costly_capture",
    "stalemate_risk",
    "bound_piece",
    "bound_to_capture",
    "ruled_out",
    "slow_mate",
    "left_unguarded",
    "weaker_position",
]
Clue = Literal[
    "capture",
    "check",
    "pawn_tries",
    "no_pawn_tries",
    "refusal",
    "seen",
    "own_capture",
    "their_pawn_tries",
]
Try = Annotated[str, Meta(pattern=r"^(any|[a-h][1-8][a-h][1-8][qrbn]?)$")]


class FaultReason(Wire, frozen=True, kw_only=True, omit_defaults=True):
    """One thing that a try gave up. docs/review-api.md says which kinds have which keys."""

    kind: FaultKind
    move: str
    better: str | None = None
    square: str | None = None
    piece: PieceType | None = None
    attacker: PieceType | None = None
    chance: float | None = None
    call: Clue | None = None
    ply: int | None = None
    directions: tuple[Direction, ...] = ()
    moves_to_mate: tuple[int, int] | None = None
    """After `move`, and after `better`."""
    king_squares: tuple[int, int] | None = None


class JudgedTry(Wire, frozen=True):
    move: str
    verdict: FairVerdict


class FairPly(Wire, frozen=True, kw_only=True):
    """Every field except `luck` depends only on what the mover knew."""

    ply: int
    by: Color
    move: str
    verdict: FairVerdict
    luck: Luck | None = None
    loss: float
    margin: float
    best: str | None
    samples: int
    heat: tuple[int, ...]
    chance: float
    plan: tuple[str, ...]
    tries: tuple[JudgedTry, ...]
    reasons: tuple[FaultReason, ...]


class FairReview(Wire, frozen=True):
    version: int
    engine: str
    samples: int
    nodes: int
    plies: list[FairPly]
    moments: dict[Color, list[int]]


class PendingFairReview(Pending, frozen=True, tag="pending", kw_only=True):
    """These two are left out until there is a verdict."""

    judged: list[FairPly] = field(default_factory=list)
    moments: dict[Color, list[int]] = field(default_factory=dict)


class Retry(Wire, frozen=True):
    """Other tries for the turn that made this ply."""

    ply: Annotated[int, Meta(ge=1, le=LAST_PLY_TO_RETRY)]
    tries: Annotated[tuple[Try, ...], Meta(max_length=MAX_TRIES)] = ()
