"""Writing a record as PGN."""

import chess

from halfboard.pgn.blind_commands import RULES_TAG
from halfboard.pgn.game import Comment, Item, PgnGame, San
from halfboard.pgn.start import FOG_NAME
from halfboard.pgn.writer import write_game
from halfboard.records.blind_pgn import commands_by_position, ending_and_bot_tags
from halfboard.records.calls import calls_of
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.time_control_tag import write_time_control
from halfboard.rules.earlier_rulebooks import stored_rulebook
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.types import Reason

_TERMINATIONS: dict[Reason | None, str] = {"abandonment": "abandoned", "timeout": "time forfeit"}


def to_pgn(record: Record, details: Details | None = None) -> str:
    return write_game(game_of(record, details))


def game_of(record: Record, details: Details | None = None) -> PgnGame:
    rulebook = stored_rulebook(details.rulebook if details else None, record.mode, record.rules)
    has_calls = details is not None and rulebook.ruleset.sight == "own"
    calls = calls_of(record, details) if details and has_calls else []
    comments = {
        position: list(map(str, commands))
        for position, commands in commands_by_position(calls, rulebook.ruleset).items()
    }
    for position, left in enumerate(details.time_left if details else [], 1):
        comments.setdefault(position, []).insert(0, f"[%clk {_reading(left)}]")

    board = rulebook.variant.board(record.start_fen)
    movetext: list[Item] = []
    for position, uci in enumerate([None, *record.moves]):
        if uci:
            ply = board.ply()
            movetext.append(San(board.san_and_push(chess.Move.from_uci(uci)), ply))
        if position in comments:
            movetext.append(Comment(" ".join(comments[position])))
    tags = [*_tags(record, details).items(), *_rules_tags(record, details, rulebook).items()]
    return PgnGame(
        tags, record.start_fen, record.moves, movetext, record.result, variant=rulebook.variant
    )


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
    if record.annulled:
        tags["Annulled"] = "true"
    if record.started_at:
        tags["Date"] = f"{record.started_at:%Y.%m.%d}"
    if details and (control := details.control):
        tags["TimeControl"] = write_time_control(control)
    return tags


def _rules_tags(record: Record, details: Details | None, rulebook: Rulebook) -> dict[str, str]:
    more = ending_and_bot_tags(record, details) if details else {}
    if not rulebook.variant.has_check:
        return {"Variant": FOG_NAME} | more
    return {RULES_TAG: record.rules, **more} if details and rulebook.ruleset.sight == "own" else {}


def _reading(milliseconds: int) -> str:
    seconds, tenths = divmod(milliseconds // 100, 10)
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{tenths}".removesuffix(
        ".0"
    )
