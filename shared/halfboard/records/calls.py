"""All that the moderator said in a finished game, with the squares that went unsaid."""

from msgspec import field
from msgspec.structs import asdict

from halfboard.game.announcements import Said, announce
from halfboard.game.events import Attempted, Ended
from halfboard.protocol.frames import Told
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.reenactment import reenact
from halfboard.rules.terms import Audience, Color


class Spoken(Told, frozen=True, kw_only=True, omit_defaults=True):
    ply: int
    by: Color
    text: str
    audience: Audience
    source: str | None = field(name="from")
    target: str | None = field(name="to")


def calls_of(record: Record, details: Details) -> list[Spoken]:
    calls: list[Spoken] = []
    for _, entry, game in reenact(record, details):
        tried = next((event for event in entry.events if isinstance(event, Attempted)), None)
        calls += [_spoken(said, tried) for said in game.said[len(calls) :]]
    # An ending that no move brought about, such as a resignation.
    if not game.is_over and record.reason and record.result != "*":
        end = Ended(record.result, record.reason, details.ended_by or game.to_move)
        calls += [_spoken(said, None) for said in announce(end, game.ply, game.rules)]
    return calls


def _spoken(said: Said, tried: Attempted | None) -> Spoken:
    source, target = (tried.source, tried.target) if tried else (None, None)
    return Spoken(**asdict(said), source=source, target=target)
