"""The tags and commands with which a blind game is written as PGN."""

from collections import defaultdict
from collections.abc import Iterable

from halfboard.pgn.blind_commands import (
    ANY,
    BOT_TAGS,
    ENDING_TAG,
    WrittenCall,
    WrittenTry,
)
from halfboard.records.calls import ReviewCall
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.rules.rulesets import Ruleset

_ANSWERS = ("has_any", "no_any")


def ending_and_bot_tags(record: Record, details: Details) -> dict[str, str]:
    tags = {tag: bot for color, tag in BOT_TAGS.items() if (bot := record.seats[color].bot)}
    if record.reason and details.ended_by:
        return {ENDING_TAG: f"{record.reason} {details.ended_by}"} | tags
    return tags


def commands_by_position(
    calls: Iterable[ReviewCall], ruleset: Ruleset
) -> dict[int, list[WrittenTry | WrittenCall]]:
    commands = defaultdict(list)
    position = 0
    for call in calls:
        is_move = call.text.partition("_")[2].startswith(("moved", "castled"))
        position = max(position, call.ply + is_move)
        commands[position].append(_command(call, ruleset))
    return commands


def _command(call: ReviewCall, ruleset: Ruleset) -> WrittenTry | WrittenCall:
    if call.source or (call.text in _ANSWERS and not ruleset.announces_pawn_captures):
        return WrittenTry((call.source or ANY) + (call.target or ""), call.text)
    facts = [call.square, call.taken, *call.directions, call.count, *call.squares]
    return WrittenCall(call.text, tuple(str(fact) for fact in facts if fact))
