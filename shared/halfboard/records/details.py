"""What a record's moves leave out: failed tries, questions and clock times."""

from msgspec import field

from halfboard.game.events import TimeControl
from halfboard.game.state import Game
from halfboard.protocol.frames import Wire
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.types import Audience, Color, TryCall


class Attempt(Wire, frozen=True):
    ply: int
    by: Color
    call: TryCall
    source: str
    target: str | None
    audience: Audience


class Question(Wire, frozen=True):
    """An "any?", and how many failed tries came before it in its turn."""

    ply: int
    after_attempts: int


class Details(Wire, frozen=True):
    """A stored format. Times are milliseconds."""

    attempts: list[Attempt]
    control: TimeControl | None
    time_left: list[int]
    """The mover's clock after each move; empty without a clock."""
    ended_by: Color | None = None
    format: int = 1
    questions: list[Question] = field(default_factory=list)
    rulebook: Rulebook | None = None
    """None in games of the first release."""


def details_of(game: Game) -> Details:
    attempts = [Attempt(ply, a.by, a.call, a.source, a.target, a.audience) for ply, a in game.tried]
    control = game.clock.control if game.clock else None
    questions = [Question(*asked) for asked in game.asked]
    return Details(
        attempts,
        control,
        list(game.time_left),
        game.ended_by,
        questions=questions,
        rulebook=game.rulebook,
    )
