"""Running a finished game through `decide` again, to recover its calls and views."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from halfboard.game.commands import Act, Command, Commit, Create
from halfboard.game.decide import decide
from halfboard.game.events import Entry, Seat
from halfboard.game.evolve import apply
from halfboard.game.state import Game
from halfboard.records.details import Details, details_of
from halfboard.records.record import Record
from halfboard.refusal import Refusal
from halfboard.rules.earlier_rulebooks import stored_rulebook
from halfboard.rules.fen import read_fen
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.types import Color, color_to_move, opponent


class Step(NamedTuple):
    command: Command
    entry: Entry
    game: Game
    """The game after the command."""


def reenact(record: Record, details: Details) -> Iterator[Step]:
    """Yield a step for the creation and each try, question and move. Raises `Refusal`."""
    game = None
    for command in _commands(record, details):
        step = next_step(game, command)
        game = step.game
        yield step


def reenacted(record: Record, details: Details) -> Game:
    return deque(reenact(record, details), maxlen=1)[0].game


def next_step(game: Game | None, command: Command) -> Step:
    """Carry out a command, with no time passing. Raises `Refusal`."""
    entry = Entry(
        "reenacted", game.version + 1 if game else 1, None, 0, (*decide(game, command, 0),)
    )
    return Step(command, entry, apply(game, entry))


def creation_of(record: Record, rulebook: Rulebook) -> Create:
    seats = {color: Seat(color, seat.name, seat.bot) for color, seat in record.seats.items()}
    return Create(record.mode, record.start_fen, None, seats, rules=record.rules, rulebook=rulebook)


def require_consistent(record: Record, details: Details) -> None:
    """Raise `Refusal` unless the moderator would have called the game as the details say."""
    game = reenacted(record, details)
    heard = details_of(game)
    if (game.moves, heard.attempts, heard.questions) != (
        record.moves,
        details.attempts,
        details.questions,
    ):
        raise Refusal("bad_request", "The moderator would not have called those attempts so.")


def _commands(record: Record, details: Details) -> Iterator[Command]:
    yield creation_of(record, stored_rulebook(details.rulebook, record.mode, record.rules))

    before_move: defaultdict[int, list[Command]] = defaultdict(list)
    for each in details.attempts:
        before_move[each.ply].append(Commit(each.by, each.source, each.target, "q"))
    mover: Color = color_to_move(read_fen(record.start_fen))
    questions = {question.ply: question.after_attempts for question in details.questions}
    for ply, move in enumerate([*record.moves, None]):
        if ply in questions:
            before_move[ply].insert(questions[ply], Act(mover, "ask_any"))
        yield from before_move[ply]
        if move:
            yield Commit.of(mover, move)
        mover = opponent(mover)
