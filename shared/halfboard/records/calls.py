"""Every call of a finished game, with the squares of failed tries added for the review."""

from typing import get_args

from msgspec import field
from msgspec.structs import asdict

from halfboard.game.calls import CallDetails, StoredCall, announce
from halfboard.game.events import Attempted, Ended
from halfboard.game.state import Game
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.reenactment import reenacted
from halfboard.rules.types import Audience, Color, TryCall


class ReviewCall(CallDetails, frozen=True, kw_only=True, omit_defaults=True):
    ply: int
    by: Color
    text: str
    audience: Audience
    source: str | None = field(name="from")
    target: str | None = field(name="to")


def calls_of(record: Record, details: Details) -> list[ReviewCall]:
    return calls_in(reenacted(record, details), record, details.ended_by)


def calls_in(game: Game, record: Record, ended_by: Color | None) -> list[ReviewCall]:
    """Return the calls of a game that has been played through as far as the record's moves."""
    attempts = (attempt for _, attempt in game.tried)
    calls = [
        _review_call(call, next(attempts) if call.text in get_args(TryCall) else None)
        for call in game.calls
    ]
    # An ending that no move brought about, such as a resignation.
    if not game.is_over and record.reason and record.result != "*":
        end = Ended(record.result, record.reason, ended_by or game.to_move)
        calls += [_review_call(call, None) for call in announce(end, game.ply, game.ruleset)]
    return calls


def tries_of(details: Details) -> list[ReviewCall]:
    return [
        ReviewCall(
            ply=it.ply,
            by=it.by,
            text=it.call,
            audience=it.audience,
            source=it.source,
            target=it.target,
        )
        for it in details.attempts
    ]


def _review_call(call: StoredCall, tried: Attempted | None) -> ReviewCall:
    source, target = (tried.source, tried.target) if tried else (None, None)
    return ReviewCall(**asdict(call), source=source, target=target)
