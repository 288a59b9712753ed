"""Playing an imported game before the moderator, and checking the file's calls against theirs."""

import re
from collections import Counter
from collections.abc import Iterator

import chess
from msgspec.structs import replace

from halfboard.game.commands import Act, Command, Commit
from halfboard.game.state import Game
from halfboard.pgn.blind_commands import ANY, WrittenCall, WrittenTry, commands_in
from halfboard.pgn.game import Comment, PgnFault, PgnGame, San, quoted, with_lines
from halfboard.records.blind_pgn import commands_by_position
from halfboard.records.calls import calls_in
from halfboard.records.details import Details, details_of
from halfboard.records.record import Record
from halfboard.records.reenactment import creation_of, next_step
from halfboard.records.time_control_tag import read_time_control
from halfboard.refusal import Refusal
from halfboard.rules.earlier_rulebooks import before_nonsense
from halfboard.rules.endings import position_key
from halfboard.rules.rulebooks import Rulebook, rulebook_for
from halfboard.rules.types import Color

_CLOCK = re.compile(r"\[%clk\s+([0-9]{1,3}):([0-9]{2}):([0-9]{2}(?:\.[0-9]+)?)\s*\]")
_VICTIMS = {"pawn", "piece"}


def moderated(pgn: PgnGame, record: Record, ended_by: Color | None) -> tuple[Record, Details]:
    """Return the record with its ending, and the details. Raises `PgnFault`."""
    todays = rulebook_for(record.mode, record.rules)
    earlier = before_nonsense(todays)
    if record.reason in ("threefold", "fifty"):
        todays = replace(todays, variant=earlier.variant)
    try:
        return _moderated(pgn, record, ended_by, todays)
    except PgnFault:
        if earlier == todays or any("nonsense" in it.text for it in _comments(pgn)):
            raise
    # Other referees, and earlier releases, call a senseless try an illegal move.
    return _moderated(pgn, record, ended_by, replace(todays, ruleset=earlier.ruleset))


def _comments(pgn: PgnGame) -> Iterator[Comment]:
    return (item for item in pgn.movetext if isinstance(item, Comment))


def _moderated(
    pgn: PgnGame, record: Record, ended_by: Color | None, rulebook: Rulebook
) -> tuple[Record, Details]:
    game = _after(None, creation_of(record, _as_played(rulebook, record)), pgn.line)
    written: list[tuple[int, WrittenCall, int]] = []
    clocks: dict[int, int] = {}
    for item, line, is_main in with_lines(pgn):
        if is_main and isinstance(item, San):
            game = _after(game, Commit.of(game.to_move, pgn.moves[game.ply]), line)
        elif is_main and isinstance(item, Comment):
            for command in commands_in(item.text, line):
                if isinstance(command, WrittenTry):
                    game = _after_try(game, command, line)
                else:
                    written.append((game.ply, command, line))
            if clock := _CLOCK.search(item.text):
                clocks.setdefault(game.ply, _milliseconds(*clock.groups()))

    if record.reason is None and game.result == record.result:
        record, ended_by = replace(record, reason=game.reason), game.ended_by
    _check_calls(game, record, ended_by, written)
    time_left = [left for ply, left in clocks.items() if ply]
    return record, replace(
        details_of(game),
        control=read_time_control(pgn.tag("TimeControl") or ""),
        time_left=time_left if len(time_left) == game.ply else [],
        ended_by=ended_by,
    )


def _as_played(rulebook: Rulebook, record: Record) -> Rulebook:
    """Return the rules, less the automatic draws if the game went on past one."""
    seen: Counter[bytes] = Counter()
    for ply, board in enumerate(_positions(record, rulebook)):
        key = position_key(board)
        seen[key] += 1
        ending = rulebook.variant.ending(board, seen[key], ply)
        if ending and (ply, ending.result) != (len(record.moves), record.result):
            return replace(rulebook, variant=replace(rulebook.variant, draws="never"))
    return rulebook


def _positions(record: Record, rulebook: Rulebook) -> Iterator[chess.Board]:
    board = rulebook.variant.board(record.start_fen)
    yield board
    for move in record.moves:
        board.push(chess.Move.from_uci(move))
        yield board


def _after(game: Game | None, command: Command, line: int) -> Game:
    try:
        return next_step(game, command).game
    except Refusal as refusal:
        raise PgnFault(f"The moderator would have refused this: {refusal.message}", line) from None


def _after_try(game: Game, tried: WrittenTry, line: int) -> Game:
    mover, squares = game.to_move, tried.squares
    commit = Commit(mover, squares[:2], squares[2:] or None, "q")
    after = _after(game, Act(mover, "ask_any") if squares == ANY else commit, line)
    said = [call.text for call in after.calls[len(game.calls) :]]
    if after.ply > game.ply:
        raise PgnFault(f"The try {squares} is given as failed, but it is a legal move.", line)
    if said != [tried.answer]:
        answer = said[0] if said else "nothing"
        raise PgnFault(
            f"To {squares} the moderator would have said {answer}, not {quoted(tried.answer)}.",
            line,
        )
    return after


def _check_calls(
    game: Game, record: Record, ended_by: Color | None, written: list[tuple[int, WrittenCall, int]]
) -> None:
    """A file may leave calls out, since they follow from the moves."""
    commands = commands_by_position(calls_in(game, record, ended_by), game.ruleset)
    for position, call, line in written:
        made = [each for each in commands.get(position, []) if isinstance(each, WrittenCall)]
        # Elsewhere the pawn captures are still counted after a move that draws the game.
        is_moot = call.text == "pawn_tries" and game.is_over and position == game.ply
        if not (is_moot or any(_agrees(call, each) for each in made)):
            theirs = " and ".join(map(_spoken, made)) or "nothing"
            raise PgnFault(
                f"The file has the call {quoted(_spoken(call))}, where the moderator would have "
                f"called {theirs}.",
                line,
            )


def _agrees(written: WrittenCall, made: WrittenCall) -> bool:
    facts = set(made.facts)
    return written.text == made.text and set(written.facts) in (facts, facts - _VICTIMS)


def _spoken(call: WrittenCall) -> str:
    return " ".join([call.text, *call.facts])


def _milliseconds(hours: str, minutes: str, seconds: str) -> int:
    return round(1000 * (int(hours) * 3600 + int(minutes) * 60 + float(seconds)))
