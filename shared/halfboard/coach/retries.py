"""Playing one turn of a finished game again, before the same moderator."""

from collections import deque
from collections.abc import Iterator

from halfboard.coach.experience import Event, experience_of
from halfboard.game.commands import Act, Command, Commit
from halfboard.protocol.fair_review import ANY, Retry
from halfboard.protocol.frames import Frame
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.details import Details
from halfboard.records.reenactment import Step, next_step, reenact
from halfboard.refusal import NotBlind, Refusal
from halfboard.rules.fen import read_fen
from halfboard.rules.types import Color, color_to_move, opponent
from halfboard.views.game import view


def steps_in(game: ArchivedGame) -> Iterator[Step]:
    """Raises `Refusal` if the game hid nothing."""
    if game.record.mode == "vanilla":
        raise NotBlind
    return reenact(game.record, game.details or Details([], None, []))


def command_for(by: Color, tried: str) -> Command:
    return Act(by, "ask_any") if tried == ANY else Commit.of(by, tried)


def frame_after(game: ArchivedGame, retry: Retry) -> Frame:
    """Return what the mover would have been shown. Raises `Refusal` wherever a game would."""
    (last,) = deque(_steps(game, retry), maxlen=1)
    return view(last.game, _mover(game, retry), 0)


def experience_in(game: ArchivedGame, retry: Retry) -> list[Event]:
    """Raises `Refusal` unless the tries end in a move."""
    events = list(experience_of(_steps(game, retry), _mover(game, retry)))
    if not isinstance(last := events[-1], Frame) or last.view.ply < retry.ply:
        raise Refusal("bad_request", "None of those `tries` is a legal move.")
    return events


def _mover(game: ArchivedGame, retry: Retry) -> Color:
    first = color_to_move(read_fen(game.record.start_fen))
    return first if retry.ply % 2 else opponent(first)


def _steps(game: ArchivedGame, retry: Retry) -> Iterator[Step]:
    if retry.ply > len(game.record.moves):
        raise Refusal("bad_request", "The game has no such move.")
    for step in steps_in(game):
        yield step
        if step.game.ply == retry.ply - 1:
            break
    mover = step.game.to_move
    for tried in retry.tries:
        yield (step := next_step(step.game, command_for(mover, tried)))
