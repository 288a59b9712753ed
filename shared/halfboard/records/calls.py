"""All that the moderator said in a finished game, with the squares that went unsaid."""

from collections import defaultdict

import chess
from msgspec import field

from halfboard.game.announcements import announce
from halfboard.game.decide.turn import describe_move
from halfboard.game.events import Ended, Moved
from halfboard.protocol.frames import Wire
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.rules.terms import Audience, Color, color_to_move


class Spoken(Wire, frozen=True):
    ply: int
    by: Color
    text: str
    audience: Audience
    source: str | None = field(name="from", default=None)
    target: str | None = field(name="to", default=None)


def calls_of(record: Record, details: Details) -> list[Spoken]:
    by_ply = defaultdict(list)
    for each in details.attempts:
        by_ply[each.ply].append(
            Spoken(each.ply, each.by, each.call, each.audience, each.source, each.target)
        )

    def say(event: Moved | Ended, ply: int) -> None:
        by_ply[ply] += [Spoken(ply, s.by, s.text, s.audience) for s in announce(event, ply)]

    board = chess.Board(record.start_fen)
    for ply, uci in enumerate(record.moves):
        before, move = board.copy(stack=False), chess.Move.from_uci(uci)
        board.push(move)
        say(describe_move(before, move, board), ply)
    if record.reason and record.result != "*":
        by = details.ended_by or color_to_move(board)
        say(Ended(record.result, record.reason, by), len(record.moves))
    return [call for ply in sorted(by_ply) for call in by_ply[ply]]
