"""A record as PGN."""

import chess
import chess.pgn

from halfboard.records.record import Record
from halfboard.rules.terms import Reason

_TERMINATIONS: dict[Reason | None, str] = {"abandonment": "abandoned", "timeout": "time forfeit"}


def to_pgn(record: Record) -> str:
    board = chess.Board(record.start_fen)
    for move in record.moves:
        board.push_uci(move)
    game = chess.pgn.Game.from_board(board)
    game.headers.update(
        Event="Blind chess" if record.mode == "blind" else "Casual game",
        Site="Halfboard",
        Round="-",
        White=_one_line(record.seats["w"].name),
        Black=_one_line(record.seats["b"].name),
        Result=record.result,
        Termination=_termination(record),
    )
    if record.started_at:
        game.headers["Date"] = f"{record.started_at:%Y.%m.%d}"
    return game.accept(chess.pgn.StringExporter()) + "\n"


def _termination(record: Record) -> str:
    return "unterminated" if record.result == "*" else _TERMINATIONS.get(record.reason, "normal")


def _one_line(name: str) -> str:
    """A tag cannot hold a line break, and readers disagree on which characters are one."""
    return " ".join(name.splitlines())
