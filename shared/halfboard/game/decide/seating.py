"""Opening a game and taking its seats."""

import chess

from halfboard.game.commands import Create
from halfboard.game.events import Created, Event, PawnTriesCounted, Seat, Seated
from halfboard.game.state import Game
from halfboard.refusal import Refusal
from halfboard.rules.endings import automatic_ending
from halfboard.rules.fen import read_fen
from halfboard.rules.kriegspiel import count_pawn_captures
from halfboard.rules.rulesets import RULESETS, TABLE, Ruleset
from halfboard.rules.types import COLORS, color_to_move, opponent


def create(command: Create) -> list[Event]:
    board = read_fen(command.start_fen)
    if reason := automatic_ending(board, 1, command.mode):
        raise Refusal("bad_fen", f"A game from that position is over already ({reason}).")
    rules = RULESETS[command.rules]
    if command.mode == "vanilla" and rules != TABLE:
        raise Refusal("bad_request", f"The rules {rules.name} are for blind games.")
    if command.rated:
        if board.fen() != chess.STARTING_FEN:
            raise Refusal("bad_request", "A rated game begins from the standard position.")
        for seat in command.seats.values():
            _require_account(seat)
    created = Created(
        command.mode, board.fen(), command.control, command.rated, command.public, rules.name
    )
    seated = [Seated(color, seat) for color, seat in command.seats.items()]
    return [created, *seated, *(open_turn(board, rules) if len(seated) == len(COLORS) else ())]


def join(game: Game, seat: Seat) -> list[Event]:
    if game.color_of(seat.player):
        return []
    free = [color for color in COLORS if color not in game.seats]
    if not free:
        raise Refusal("game_full", "Both seats are taken. You can still watch.")
    if game.is_over:
        raise Refusal("game_over", "This game was called off.")
    if game.rated:
        _require_account(seat)
    return [Seated(free[0], seat), *open_turn(game.board, game.rules)]


def open_turn(board: chess.Board, rules: Ruleset) -> list[Event]:
    """Return the announcements that start a turn, such as the number of pawn captures."""
    count = count_pawn_captures(board) if rules.pawn_captures == "counted" else 0
    return [PawnTriesCounted(color_to_move(board), count)] if count else []


def rematch_of(game: Game) -> Create:
    """Return the command that opens the same game again with the colours swapped."""
    seats = {opponent(color): seat for color, seat in game.seats.items()}
    control = game.clock.control if game.clock else None
    return Create(
        game.mode, game.start_fen, control, seats, game.rated, game.public, game.rules.name
    )


def require_active(game: Game) -> None:
    if game.status != "active":
        when = "is over" if game.is_over else "has not begun"
        raise Refusal("not_active", f"The game {when}.")


def _require_account(seat: Seat) -> None:
    if not seat.has_account:
        raise Refusal("account_needed", "A rated game is between two players with accounts.")
