"""Opening a game and taking its seats."""

import chess

from halfboard.game.commands import Create
from halfboard.game.events import Aborted, Created, Event, PawnTriesCounted, Seat, Seated
from halfboard.game.state import Game
from halfboard.refusal import Refusal
from halfboard.rules.fen import read_fen
from halfboard.rules.kriegspiel import pawn_capture_sources
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.rulesets import Ruleset
from halfboard.rules.types import COLORS, color_to_move, opponent


def create(command: Create) -> list[Event]:
    rulebook = command.rulebook or rulebook_for(command.mode, command.rules)
    board = rulebook.variant.board(read_fen(command.start_fen).fen())
    if ending := rulebook.variant.ending(board, 1):
        raise Refusal("bad_fen", f"A game from that position is over already ({ending.reason}).")
    if command.rated:
        if command.watch == "all":
            raise Refusal("bad_request", "Only in an unrated game may spectators see everything.")
        if board.fen() != chess.STARTING_FEN:
            raise Refusal("bad_request", "A rated game begins from the standard position.")
        for seat in command.seats.values():
            _require_account(seat)
    created = Created(
        command.mode,
        board.fen(),
        command.control,
        command.rated,
        command.public,
        command.rules,
        rulebook,
        tournament=command.tournament,
        watch=command.watch,
        invited=command.invited,
    )
    seated = [Seated(color, seat) for color, seat in command.seats.items()]
    opening = open_turn(board, rulebook.ruleset) if len(seated) == len(COLORS) else []
    return [created, *seated, *opening]


def join(game: Game, seat: Seat) -> list[Event]:
    if game.color_of(seat.player):
        return []
    free = [color for color in COLORS if color not in game.seats]
    if not free:
        raise Refusal("game_full", "Both seats are taken. You can still watch.")
    if game.is_over:
        raise Refusal("game_over", "This game was called off.")
    if game.invited and not game.is_kept_for(seat.player):
        raise Refusal("not_invited", "That seat is kept for another player. You can still watch.")
    if game.rated:
        _require_account(seat)
    return [Seated(free[0], seat), *open_turn(game.board, game.ruleset)]


def decline(game: Game, player: str) -> list[Event]:
    if game.color_of(player) and len(game.seats) == len(COLORS):
        raise Refusal("game_full", "That game has begun, so it cannot be declined.")
    if not game.is_kept_for(player):
        raise Refusal("not_invited", "Only the player who was challenged can decline.")
    return [] if game.is_over else [Aborted(is_declined=True)]


def open_turn(board: chess.Board, rules: Ruleset) -> list[Event]:
    """Return the announcements that start a turn, such as the number of pawn captures."""
    sources = pawn_capture_sources(board) if rules.announces_pawn_captures else []
    squares = tuple(dict.fromkeys(sources)) if rules.pawn_captures == "squares" else ()
    return [PawnTriesCounted(color_to_move(board), len(sources), squares)] if sources else []


def rematch_of(game: Game) -> Create:
    """Return the command that opens the same game again with the colours swapped."""
    seats = {opponent(color): seat for color, seat in game.seats.items()}
    control = game.clock.control if game.clock else None
    return Create(
        game.mode,
        game.start_fen,
        control,
        seats,
        game.rated,
        game.public,
        game.rules,
        watch=game.watch,
    )


def require_active(game: Game) -> None:
    if game.status != "active":
        when = "is over" if game.is_over else "has not begun"
        raise Refusal("not_active", f"The game {when}.")


def _require_account(seat: Seat) -> None:
    if not seat.has_account:
        raise Refusal("account_needed", "A rated game is between two players with accounts.")
