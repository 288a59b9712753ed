"""Validating a solo game that a board has stored or uploads, by replaying it."""

import re

import chess
from msgspec.structs import replace

from halfboard.game.ids import derived_id
from halfboard.protocol.analysis import MAX_NODES, Artifact
from halfboard.protocol.frames import SeatView
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.reenactment import require_consistent
from halfboard.records.solo import SoloGame
from halfboard.refusal import Refusal
from halfboard.rules.earlier_rulebooks import before_nonsense, stored_rulebook
from halfboard.rules.endings import claimable_draw, position_key
from halfboard.rules.fen import read_line
from halfboard.rules.rulebooks import Rulebook, rulebook_for
from halfboard.rules.types import COLORS, DRAW

_EARLIEST_YEAR = 1971
_MAX_ACPL = 2000
_ENGINE_NAME = re.compile(r"[ -~]{1,80}")
_FORFEITS = ("resignation", "abandonment", "timeout")


def archived_id(owner: str, game_id: str) -> str:
    """Return the id that a board's game has on the site once this player has uploaded it."""
    return derived_id("solo", owner, game_id)


def validated(game: SoloGame, owner: str, name: str, device: str) -> SoloGame:
    """Return the game to archive for its owner, or raise `Refusal` naming what is wrong."""
    record = game.record
    bots = {color: HOUSE_BOTS.get(seat.bot or "") for color, seat in record.seats.items()}
    _require(
        len(bots) == len(COLORS) and sum(map(bool, bots.values())) == 1,
        "one seat must be a house bot's",
    )
    for moment in (record.started_at, record.ended_at):
        is_sound = moment and moment.tzinfo and _EARLIEST_YEAR <= moment.year < 9999
        _require(is_sound, "startedAt and endedAt must be moments with a time zone")

    _require(rulebook_for(record.mode, record.rules).variant.has_check, "a board plays no fog")
    positions = _positions(record)
    details = game.details or Details([], None, [])
    _check_details(details, record)
    _check_ending(record, positions, stored_rulebook(details.rulebook, record.mode, record.rules))
    require_consistent(record, details)
    if game.artifact:
        _check_artifact(game.artifact, record, positions)
    seats = {c: SeatView(bot.name, bot.id) if bot else SeatView(name) for c, bot in bots.items()}
    ours = replace(
        record,
        id=archived_id(owner, record.id),
        source="solo",
        seats=seats,
        start_fen=positions[0].fen(),
        device_id=device,
        rated=False,
        event=None,
        round=None,
    )
    return SoloGame(ours, game.details, game.artifact)


def _positions(record: Record) -> list[chess.Board]:
    board = read_line(record.start_fen, record.moves)
    _require(
        record.moves == tuple(move.uci() for move in board.move_stack), "its moves are not UCI"
    )
    positions = [board.copy(stack=False)]
    while board.move_stack:
        board.pop()
        positions.append(board.copy(stack=False))
    return positions[::-1]


def _check_ending(record: Record, positions: list[chess.Board], rulebook: Rulebook) -> None:
    last = positions[-1]
    occurrences = list(map(position_key, positions)).count(position_key(last))
    if ending := rulebook.variant.ending(last, occurrences, len(record.moves)):
        fits = (record.result, record.reason) == ending
    elif record.reason in _FORFEITS:
        fits = record.result != "*"
    else:
        draws = ("agreement", claimable_draw(last, occurrences) or "agreement")
        fits = record.result == DRAW and record.reason in draws
    _require(fits, "its result does not follow from its moves")


def _check_details(details: Details, record: Record) -> None:
    _require(details.format == 1, "its details are of an unknown format")
    todays = rulebook_for(record.mode, record.rules)
    known = None, todays, before_nonsense(todays)
    _require(details.rulebook in known, "the site plays by other rules of that name")
    _require(len(details.time_left) in (0, len(record.moves)), "it needs a clock reading a move")
    squares = {name for each in details.attempts for name in (each.source, each.target or "a1")}
    _require(squares <= set(chess.SQUARE_NAMES), "an attempt names no square")


def _check_artifact(artifact: Artifact, record: Record, positions: list[chess.Board]) -> None:
    """Check the form but not the scores: only the owner relies on them."""
    told = [(ply.ply, ply.move) for ply in artifact.plies]
    _require(told == list(enumerate(record.moves, 1)), "its analysis is of another game")
    acpl = [artifact.acpl.get(color, -1) for color in COLORS]
    is_sound = (
        0 < artifact.version < 1000
        and 0 < artifact.nodes <= MAX_NODES
        and all(0 <= loss <= _MAX_ACPL for loss in acpl)
        and _ENGINE_NAME.fullmatch(artifact.engine)
    )
    _require(is_sound, "its analysis has an impossible version, engine, budget or loss")
    for ply, before in zip(artifact.plies, positions, strict=False):
        is_scored = (ply.cp is None) != (ply.mate is None) and abs(
            ply.cp or ply.mate or 0
        ) < 100_000
        _require(is_scored and ply.pv[:1] == (ply.best,), f"ply {ply.ply} is badly analysed")
        read_line(before.fen(), ply.pv)


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise Refusal("bad_request", f"The game is not taken: {cause}.")
