"""A line of `halfboard dump`: a finished game, step by step, with what each side then knew."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from halfboard.game.commands import Commit, Create
from halfboard.game.events import Watch
from halfboard.game.names import Names
from halfboard.game.state import Game
from halfboard.protocol.frames import Announcement, BoardView, PlayerView, Tally, Wire
from halfboard.records.details import Details
from halfboard.records.final_state import FinalState
from halfboard.records.record import Record
from halfboard.records.reenactment import Step, reenact
from halfboard.rules.earlier_rulebooks import stored_rulebook
from halfboard.rules.rulesets import Ruleset, RulesName
from halfboard.rules.types import COLORS, Color, Mode, Reason, Result
from halfboard.rules.variant import Variant
from halfboard.views.game import is_visible_to, view

FORMAT = 1

StepType = Literal["start", "try", "ask_any", "move"]


class GameToDump(NamedTuple):
    record: Record
    details: Details
    state: FinalState
    is_annulled: bool

    @property
    def people(self) -> list[str]:
        return [seat.player for seat in self.state.seats.values() if not seat.bot]


class Knowledge(Wire, frozen=True):
    """The parts of a player's frame that tell of the position."""

    view: BoardView
    touched: str | None
    captures: Tally
    announcements: list[Announcement]


class DumpedStep(Wire, frozen=True):
    type: StepType
    by: Color | None
    ply: int
    uci: str | None
    time_left: float | None
    fen: str
    knows: dict[Color, Knowledge | None]
    """None for a side that was sent no frame for this step."""


class DumpedClock(Wire, frozen=True):
    initial: float
    increment: float
    per_move: float | None


class DumpedGame(Wire, frozen=True, kw_only=True):
    """A public format: add keys, and change none without raising `format`."""

    format: int = FORMAT
    id: str
    mode: Mode
    rules: RulesName
    variant: Variant
    ruleset: Ruleset
    clock: DumpedClock | None
    rated: bool
    annulled: bool
    tournament: str | None
    watch: Watch
    seats: dict[Color, PlayerView]
    started_at: datetime | None
    ended_at: datetime | None
    result: Result | Literal["*"]
    reason: Reason | None
    start_fen: str
    moves: tuple[str, ...]
    steps: list[DumpedStep]


def dumped(game: GameToDump, names: Names) -> DumpedGame:
    """Raises `Refusal` if the game cannot be played through again."""
    record, details, state = game.record, game.details, game.state
    rulebook = stored_rulebook(details.rulebook, record.mode, record.rules)
    seats = {
        color: PlayerView(
            record.seats[color].name,
            seat.bot,
            None if seat.bot else names[seat.player].username,
            seat.rating,
            seat.automated,
        )
        for color, seat in sorted(state.seats.items(), reverse=True)
    }
    return DumpedGame(
        id=record.id,
        mode=record.mode,
        rules=record.rules,
        variant=rulebook.variant,
        ruleset=rulebook.ruleset,
        clock=_clock(details),
        rated=record.rated,
        annulled=game.is_annulled,
        tournament=state.tournament.id if state.tournament else None,
        watch=state.watch,
        seats=seats,
        started_at=record.started_at,
        ended_at=record.ended_at,
        result=record.result,
        reason=record.reason,
        start_fen=record.start_fen,
        moves=record.moves,
        steps=list(_steps(record, details)),
    )


def _clock(details: Details) -> DumpedClock | None:
    if not (control := details.control):
        return None
    initial = control.initial / 1000
    return DumpedClock(initial, control.increment / 1000, initial if control.is_per_move else None)


def _steps(record: Record, details: Details) -> Iterator[DumpedStep]:
    before: Game | None = None
    for step in reenact(record, details):
        ply = before.ply if before else 0
        is_move = step.game.ply > ply
        kind, uci = _what_was_done(step, is_move=is_move)
        yield DumpedStep(
            type=kind,
            by=before.to_move if before else None,
            ply=ply,
            uci=uci,
            time_left=details.time_left[ply] / 1000 if is_move and details.time_left else None,
            fen=step.game.board.fen(),
            knows={color: _knowledge(color, step, before) for color in COLORS},
        )
        before = step.game


def _what_was_done(step: Step, *, is_move: bool) -> tuple[StepType, str | None]:
    command = step.command
    if is_move:
        return "move", step.game.moves[-1]
    if isinstance(command, Commit):
        return "try", command.source + (command.target or "")
    return "start" if isinstance(command, Create) else "ask_any", None


def _knowledge(color: Color, step: Step, before: Game | None) -> Knowledge | None:
    if not is_visible_to(color, step.entry):
        return None
    frame = view(step.game, color, 0, after=before)
    return Knowledge(frame.view, frame.touched, frame.captures, frame.announcements)
