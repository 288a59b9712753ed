"""What a takeback leaves of a game. The calls stay, since they have been heard."""

from msgspec.structs import replace

from halfboard.game.calls import announce
from halfboard.game.clock import Clock
from halfboard.game.events import TookBack
from halfboard.game.state import Game
from halfboard.rules.endings import position_key
from halfboard.rules.types import COLORS, Color, PieceType, color_to_move, opponent
from halfboard.rules.victims import victim_of


def took_back(game: Game, event: TookBack, at: int) -> Game:
    ply = game.ply - event.plies
    board = game.variant.board(game.start_fen)
    positions = [position_key(board)]
    captures: dict[Color, dict[PieceType, int]] = {color: {} for color in COLORS}
    for move in map(board.parse_uci, game.moves[:ply]):
        if victim := victim_of(board, move):
            taken = captures[color_to_move(board)]
            taken[victim] = taken.get(victim, 0) + 1
        board.push(move)
        positions.append(position_key(board))
    board.clear_stack()

    time_left = game.time_left[:ply]
    return replace(
        game,
        board=board,
        moves=game.moves[:ply],
        positions=tuple(positions[-1 - board.halfmove_clock :]),
        check=board.is_check(),
        captures=captures,
        touched=None,
        clock=game.clock and _clock_before(game.clock, time_left, event.by, at),
        time_left=time_left,
        calls=game.calls + announce(event, ply, game.ruleset),
        tried=tuple(each for each in game.tried if each[0] < ply),
        attempts_this_turn=(),
        draw_offer=None,
        takebacks=game.takebacks + 1,
    )


def _clock_before(clock: Clock, time_left: tuple[int, ...], mover: Color, at: int) -> Clock:
    """Return the clock as it stood when the mover's turn began."""
    earlier = Clock.set_to(clock.control)
    for color, left in zip((opponent(mover), mover), reversed(time_left), strict=False):
        earlier = earlier.showing(color, left)
    return earlier.at_turn(mover, len(time_left), at)
