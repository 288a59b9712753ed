"""Converting records to PGN, and imported PGN to records."""

from contextlib import suppress
from datetime import UTC, datetime

import chess

from halfboard.game.ids import derived_id
from halfboard.pgn.game import Comment, Item, PgnGame, San
from halfboard.pgn.writer import write_game
from halfboard.protocol.frames import SeatView
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.blind_pgn import RULES_TAG, blind_tags, commands_by_position, read_blind
from halfboard.records.details import Details
from halfboard.records.record import MAX_LABEL_LENGTH, Record
from halfboard.rules.types import Reason

UNKNOWN_NAME = "?"

_TERMINATIONS: dict[Reason | None, str] = {"abandonment": "abandoned", "timeout": "time forfeit"}


def to_pgn(record: Record, details: Details | None = None) -> str:
    return write_game(game_of(record, details))


def game_of(record: Record, details: Details | None = None) -> PgnGame:
    board = chess.Board(record.start_fen)
    is_blind = record.mode == "blind"
    commands = commands_by_position(record, details) if details and is_blind else {}
    movetext: list[Item] = [Comment(" ".join(commands[0]))] if 0 in commands else []
    for index, move in enumerate(record.moves):
        ply = board.ply()
        movetext.append(San(board.san_and_push(chess.Move.from_uci(move)), ply))
        clock = (
            [f"[%clk {_reading(details.time_left[index])}]"]
            if details and details.time_left
            else []
        )
        if said := clock + commands.get(index + 1, []):
            movetext.append(Comment(" ".join(said)))
    tags = _tags(record, details) | (blind_tags(record, details) if details and is_blind else {})
    return PgnGame(list(tags.items()), record.start_fen, record.moves, movetext, record.result)


def imported(game: PgnGame, text: str, owner: str = "") -> ArchivedGame:
    """Return the game to archive. Raises `Refusal` if a blind game's tries are impossible."""
    record = imported_record(game, text, owner)
    return (
        ArchivedGame(*read_blind(game, record), text)
        if game.tag(RULES_TAG)
        else ArchivedGame(record, pgn=text)
    )


def imported_record(game: PgnGame, text: str, owner: str = "") -> Record:
    """Return the record of a game whose clean PGN is `text`. The same text gives the same id."""
    return Record(
        id=derived_id("import", owner, text),
        source="import",
        mode="vanilla",
        seats={
            "w": SeatView(game.tag("White") or UNKNOWN_NAME),
            "b": SeatView(game.tag("Black") or UNKNOWN_NAME),
        },
        result=game.result,
        reason=None,
        started_at=_start(game),
        ended_at=None,
        event=label_of(game.tag("Event")),
        round=label_of(game.tag("Round")),
        start_fen=game.start_fen,
        moves=game.moves,
    )


def label_of(tag: str | None) -> str | None:
    """Return a tag's value as a list shows it, or None if it is unknown or does not apply."""
    return tag.strip()[:MAX_LABEL_LENGTH] if tag and tag.strip("?.- ") else None


def _event(record: Record) -> str:
    if record.mode == "blind":
        return "Blind chess"
    return "Rated game" if record.rated else "Casual game"


def _tags(record: Record, details: Details | None) -> dict[str, str]:
    ending = "unterminated" if record.result == "*" else _TERMINATIONS.get(record.reason, "normal")
    tags = {
        "Event": _event(record),
        "Site": "Halfboard",
        "Round": "-",
        "White": record.seats["w"].name,
        "Black": record.seats["b"].name,
        "Termination": ending,
    }
    if record.started_at:
        tags["Date"] = f"{record.started_at:%Y.%m.%d}"
    if details and (control := details.control):
        tags["TimeControl"] = f"{control.initial / 1000:g}+{control.increment / 1000:g}"
    return tags


def _reading(milliseconds: int) -> str:
    seconds, tenths = divmod(milliseconds // 100, 10)
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{tenths}".removesuffix(
        ".0"
    )


def _start(game: PgnGame) -> datetime | None:
    utc_date = game.tag("UTCDate")
    for written in (f"{utc_date} {game.tag('UTCTime')}", f"{game.tag('Date') or utc_date} 0:0:0"):
        with suppress(ValueError):
            spelled = written.replace("-", ".").replace("/", ".")
            return datetime.strptime(spelled, "%Y.%m.%d %H:%M:%S").replace(tzinfo=UTC)
    return None
