"""A game's review, from the verdicts on its turns."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import asdict, replace

from halfboard.protocol.analysis import Artifact, Classification
from halfboard.protocol.fair_review import (
    FAIR_VERSION,
    FairPly,
    FairReview,
    Luck,
    PendingFairReview,
)
from halfboard.protocol.review import Pending
from halfboard.rules.types import COLORS, Color

ENGINE = "Halfboard coach"
MOST_MOMENTS = 3


class _Versioned(msgspec.Struct):
    version: int


def current_review(stored: str) -> FairReview | None:
    """Return None if the JSON is of another version, so that the game is judged again."""
    is_current = msgspec.json.decode(stored, type=_Versioned).version == FAIR_VERSION
    return msgspec.json.decode(stored, type=FairReview) if is_current else None


def review_of(plies: Iterable[FairPly]) -> FairReview:
    judged = sorted(plies, key=lambda each: each.ply)
    samples = max((each.samples for each in judged), default=0)
    return FairReview(FAIR_VERSION, ENGINE, samples, 0, judged, moments_of(judged))


def pending(progress: Pending, plies: Iterable[FairPly]) -> Pending:
    if not (judged := sorted(plies, key=lambda each: each.ply)):
        return progress
    return PendingFairReview(**asdict(progress), judged=judged, moments=moments_of(judged))


def moments_of(plies: Iterable[FairPly]) -> dict[Color, list[int]]:
    """Return each side's costliest faults, in the game's order."""
    faults = faults_in(plies)
    return {
        color: sorted([each.ply for each in faults if each.by == color][:MOST_MOMENTS])
        for color in COLORS
    }


def faults_in(plies: Iterable[FairPly]) -> list[FairPly]:
    """Return the bad moves and then the doubtful ones that have a plain reason, the worst first.

    Of those that repeat one fault, as when a piece hangs for several moves, only the worst is kept.
    """
    worst: dict[object, FairPly] = {}
    for each in sorted(plies, key=lambda each: (each.verdict != "bad", -each.loss, each.ply)):
        if each.verdict != "sound":
            kind, square = each.reasons[0].kind, each.reasons[0].square
            if each.verdict == "bad" or kind not in ("weaker_position", "left_unguarded"):
                worst.setdefault((each.by, kind, square or kind == "slow_mate" or each.ply), each)
    return list(worst.values())


def with_luck(review: FairReview, artifact: Artifact) -> FairReview:
    """Mark the moves on which an engine that sees everything disagrees."""
    pairs = zip(review.plies, artifact.plies, strict=True)
    plies = [replace(ply, luck=_luck(ply, seen.classification)) for ply, seen in pairs]
    return replace(review, plies=plies)


def _luck(judged: FairPly, with_sight: Classification) -> Luck | None:
    if judged.verdict == "sound" and with_sight in ("mistake", "blunder"):
        return "unlucky"
    return "lucky" if judged.verdict == "bad" and with_sight == "best" else None
