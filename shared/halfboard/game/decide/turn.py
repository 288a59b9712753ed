"""A commit: a touch, a failed attempt or a move."""

import chess
from msgspec.structs import replace

from halfboard.game.commands import Commit
from halfboard.game.decide.nonsense import is_nonsense
from halfboard.game.decide.seating import open_turn, require_active
from halfboard.game.events import AskedAny, Attempted, Ended, Event, Moved, Touched
from halfboard.game.next_position import foresee
from halfboard.game.state import Game
from halfboard.refusal import Refusal
from halfboard.rules.geometry import geometric_targets
from halfboard.rules.kriegspiel import check_directions, is_pawn_capture, pawn_capture_sources
from halfboard.rules.moderator import Verdict, judge
from halfboard.rules.types import Color, Special, color_to_move
from halfboard.rules.victims import victim_of

MAX_ATTEMPTS_A_TURN = 200
MAX_ATTEMPTS_A_GAME = 5000


def commit(game: Game, command: Commit, now: int) -> list[Event]:
    _require_turn(game, command.by)
    if game.touched not in (None, command.source):
        raise Refusal("must_move_touched", f"You must move the piece on {game.touched}.")

    source = chess.parse_square(command.source)
    target = chess.parse_square(command.target) if command.target else None
    if game.must_capture_with_pawn and not _is_own_pawn_capture(game.board, source, target):
        raise Refusal("must_capture_with_pawn", "You asked, so you must capture with a pawn.")

    promotion = chess.PIECE_SYMBOLS.index(command.promotion) if command.promotion else None
    verdict = judge(game.board, source, target, promotion, game.ruleset)
    if verdict.move:
        return _move(game, verdict.move, now)
    if target is not None and is_nonsense(game, chess.Move(source, target)):
        verdict = Verdict(call="nonsense")
    return _no_move(game, command, verdict)


def ask_any(game: Game, by: Color) -> Event:
    _require_turn(game, by)
    if not game.may_ask_any:
        when = "once a turn" if game.has_any is not None else "only under other rules"
        raise Refusal("cannot_ask", f"“Any?” may be asked {when}.")
    return AskedAny(by, bool(pawn_capture_sources(game.board)))


def _require_turn(game: Game, by: Color) -> None:
    require_active(game)
    if by != game.to_move:
        raise Refusal("not_your_turn", "It is not your turn.")


def _is_own_pawn_capture(
    board: chess.Board, source: chess.Square, target: chess.Square | None
) -> bool:
    """Check the colour too, or the refusal would reveal an enemy pawn on `source`."""
    is_own = board.color_at(source) == board.turn
    return is_own and target is not None and is_pawn_capture(board, source, target)


def _no_move(game: Game, command: Commit, verdict: Verdict) -> list[Event]:
    by = command.by
    touch: list[Event] = (
        [Touched(by, command.source)] if verdict.touches and not game.touched else []
    )
    if verdict.call is None:
        return touch
    audience = game.ruleset.audience_of_try(by, is_house_bot=bool(game.seats[by].bot))
    attempt = Attempted(by, verdict.call, command.source, command.target, audience)
    if _is_within_limits(game) or _finds_something_out(game, attempt):
        return [attempt, *touch]
    # Touch-move still applies past the limit. Otherwise a player could exhaust the limit and then
    # try pieces without being bound to them.
    if touch:
        return touch
    raise Refusal(
        "too_many_attempts",
        f"The moderator calls {MAX_ATTEMPTS_A_TURN} failed attempts a turn and "
        f"{MAX_ATTEMPTS_A_GAME} a game. That was not a legal move either.",
    )


def _is_within_limits(game: Game) -> bool:
    return (
        len(game.attempts_this_turn) < MAX_ATTEMPTS_A_TURN
        and game.attempts[game.to_move] < MAX_ATTEMPTS_A_GAME
    )


def _finds_something_out(game: Game, attempt: Attempted) -> bool:
    """Return whether the call depends on hidden pieces and is new in this turn.

    Such a try is called even past the limit, because a private refusal would let the player probe
    unheard. There are at most a few dozen in a turn.
    """
    earlier = [tried.target for tried in game.attempts_this_turn if tried.source == attempt.source]
    if attempt.call == "wont_help":
        return not earlier
    if attempt.call != "illegal_move" or attempt.target is None or attempt.target in earlier:
        return False
    reach = geometric_targets(game.board, chess.parse_square(attempt.source))
    return chess.parse_square(attempt.target) in reach


def _move(game: Game, move: chess.Move, now: int) -> list[Event]:
    by = game.to_move
    after, key = foresee(game.board, move)
    occurrences = game.positions.count(key) + 1
    ending = game.variant.ending(after, occurrences, game.ply + 1)
    time_left = game.clock.left_after_move(by, now) if game.clock else None
    moved = _describe(game.board, move, after, time_left)
    if moved.check and game.ruleset.tells_check_directions:
        moved = replace(moved, directions=check_directions(after))
    if ending is None:
        return [moved, *open_turn(after, game.ruleset)]
    return [moved, Ended(*ending, by)]


def _describe(
    before: chess.Board, move: chess.Move, after: chess.Board, time_left: int | None
) -> Moved:
    check = after.is_check()
    return Moved(
        color_to_move(before),
        move.uci(),
        captured=victim_of(before, move),
        special=_special(before, move),
        check=check,
        mate=check and after.is_checkmate(),
        time_left=time_left,
    )


def _special(board: chess.Board, move: chess.Move) -> Special | None:
    if board.is_castling(move):
        return "kingside" if board.is_kingside_castling(move) else "queenside"
    return "en_passant" if board.is_en_passant(move) else None
