"""Every call of a finished game, with the squares of failed tries added for the review."""

from msgspec import field
from msgspec.structs import asdict

from halfboard.game.calls import CallDetails, StoredCall, announce
from halfboard.game.events import Attempted, Ended
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.reenactment import reenact
from halfboard.rules.types import Audience, Color


class ReviewCall(CallDetails, frozen=True, kw_only=True, omit_defaults=True):
    ply: int
    by: Color
    text: str
    audience: Audience
    source: str | None = field(name="from")
    target: str | None = field(name="to")


def calls_of(record: Record, details: Details) -> list[ReviewCall]:
    calls: list[ReviewCall] = []
    for _, entry, game in reenact(record, details):
        tried = next((event for event in entry.events if isinstance(event, Attempted)), None)
        calls += [_review_call(call, tried) for call in game.calls[len(calls) :]]
    # An ending that no move brought about, such as a resignation.
    if not game.is_over and record.reason and record.result != "*":
        end = Ended(record.result, record.reason, details.ended_by or game.to_move)
        calls += [_review_call(call, None) for call in announce(end, game.ply, game.ruleset)]
    return calls


def _review_call(call: StoredCall, tried: Attempted | None) -> ReviewCall:
    source, target = (tried.source, tried.target) if tried else (None, None)
    return ReviewCall(**asdict(call), source=source, target=target)
