"""The judge in this process."""

from halfboard.coach.experience import experience_of
from halfboard.coach.judge.judge import Judge
from halfboard.coach.judge.knowledge import Knowledge
from halfboard.game.commands import Commit
from halfboard.protocol.frames import Frame
from halfboard.records.details import details_of
from halfboard.records.record import Record
from halfboard.records.reenactment import reenact


def steps_of(game):
    """The game need not be over."""
    record = Record(
        id=game.id,
        source="network",
        mode=game.mode,
        rules=game.rules,
        seats=game.seats,
        result="*",
        reason=None,
        started_at=None,
        ended_at=None,
        start_fen=game.start_fen,
        moves=game.moves,
    )
    return reenact(record, details_of(game))


def verdicts_on(game, color, first_ply=1):
    return list(Judge(first_ply).verdicts(experience_of(steps_of(game), color)))


def last_verdict(game):
    mover = "b" if game.to_move == "w" else "w"
    return verdicts_on(game, mover, game.ply)[-1]


def turns_of(game, color):
    """Yield what the player knew at each of their steps, with the frame that answered it."""
    known, is_answer = Knowledge(), False
    for event in experience_of(steps_of(game), color):
        if isinstance(event, Commit):
            known.note_try(event.source)
        if isinstance(event, Frame):
            if is_answer:
                yield known, event
            known.observe(event)
        is_answer = not isinstance(event, Frame)
