"""The PGN of a blind game: a few extra tags, and commands inside comments.

A comment holds the calls made in its position. `[%call white_moved_captured d5]` is for the move
that led there, and one `[%try e2d3 illegal_move]` follows for each failed try. `[%try any no_any]`
records an "any?". Other programs keep such commands unchanged.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

import chess
import msgspec
from msgspec.structs import replace

from halfboard.game.events import TimeControl
from halfboard.pgn.game import Comment, PgnGame, by_main_move, outside_variations
from halfboard.protocol.frames import SeatView
from halfboard.records.calls import ReviewCall, calls_of
from halfboard.records.details import Attempt, Details, Question
from halfboard.records.record import Record
from halfboard.records.reenactment import require_consistent
from halfboard.refusal import Refusal
from halfboard.rules.earlier_rulebooks import stored_rulebook
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.rulesets import Ruleset, RulesName
from halfboard.rules.types import Color, Reason, TryCall, color_to_move, opponent

RULES_TAG = "BlindRules"

_ENDING_TAG = "BlindEnding"
_BOT_TAGS: dict[Color, str] = {"w": "WhiteBot", "b": "BlackBot"}
_ANSWERS = ("has_any", "no_any")
_TRY = re.compile(r"\[%try\s+(?:any|([a-h][1-8])([a-h][1-8])?)\s+(\w+)\s*\]")
_CLOCK = re.compile(r"\[%clk\s+([0-9]{1,3}):([0-9]{2}):([0-9]{2}(?:\.[0-9]+)?)\s*\]")
_CONTROL = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?)\+([0-9]{1,6}(?:\.[0-9]+)?)")


def blind_tags(record: Record, details: Details) -> dict[str, str]:
    tags: dict[str, str] = {RULES_TAG: record.rules}
    if record.reason and details.ended_by:
        tags[_ENDING_TAG] = f"{record.reason} {details.ended_by}"
    return tags | {tag: bot for color, tag in _BOT_TAGS.items() if (bot := record.seats[color].bot)}


def commands_by_position(record: Record, details: Details) -> dict[int, list[str]]:
    commands = defaultdict(list)
    position = 0
    ruleset = stored_rulebook(details.rulebook, record.mode, record.rules).ruleset
    for call in calls_of(record, details):
        is_move = call.text.partition("_")[2].startswith(("moved", "castled"))
        position = max(position, call.ply + is_move)
        commands[position].append(_command(call, ruleset))
    return commands


def read_blind(game: PgnGame, record: Record) -> tuple[Record, Details]:
    """Return the import as a blind game, or raise `Refusal`. `[%call]` is ignored and derived."""
    reason, _, ended_by = (game.tag(_ENDING_TAG) or "").partition(" ")
    seats = {c: SeatView(record.seats[c].name, game.tag(tag)) for c, tag in _BOT_TAGS.items()}
    try:
        rules, why, by = msgspec.convert(
            (game.tag(RULES_TAG), reason or None, ended_by or None),
            tuple[RulesName, Reason | None, Color | None],
        )
        record = replace(record, mode="blind", rules=rules, reason=why, seats=seats)
        details = _details(game, record, by)
    except msgspec.ValidationError as error:
        raise Refusal(
            "bad_pgn", f"Its blind-chess tags or tries cannot be read: {error}."
        ) from None
    require_consistent(record, details)
    return record, details


def _command(call: ReviewCall, ruleset: Ruleset) -> str:
    if call.source or (call.text in _ANSWERS and not ruleset.announces_pawn_captures):
        return f"[%try {call.source or 'any'}{call.target or ''} {call.text}]"
    facts = [call.text, call.square, call.taken, *call.directions, call.count, *call.squares]
    return f"[%call {' '.join(str(fact) for fact in facts if fact)}]"


def _details(game: PgnGame, record: Record, ended_by: Color | None) -> Details:
    attempts: list[Attempt] = []
    questions, time_left = [], []
    rules, by = (
        rulebook_for(record.mode, record.rules).ruleset,
        color_to_move(chess.Board(record.start_fen)),
    )
    for ply, text in enumerate(_comments(game)):
        audience = rules.audience_of_try(by, is_house_bot=bool(record.seats[by].bot))
        before = len(attempts)
        for source, target, said in _TRY.findall(text):
            if source:
                call = msgspec.convert(said, TryCall)
                attempts.append(Attempt(ply, by, call, source, target or None, audience))
            else:
                questions.append(Question(ply, len(attempts) - before))
        if clock := _CLOCK.search(text):
            time_left.append(
                round(1000 * (int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3])))
            )
        by = opponent(by)

    given = _CONTROL.fullmatch(game.tag("TimeControl") or "")
    control = (
        TimeControl(*(round(1000 * float(part)) for part in given.groups())) if given else None
    )
    is_timed = len(time_left) == len(record.moves)
    return Details(
        attempts,
        control,
        time_left if is_timed else [],
        ended_by,
        questions=questions,
        rulebook=rulebook_for(record.mode, record.rules),
    )


def _comments(game: PgnGame) -> Iterator[str]:
    """Yield each main-line position's own comments, as one text."""
    for turn in by_main_move(game.movetext):
        yield " ".join(item.text for item in outside_variations(turn) if isinstance(item, Comment))
