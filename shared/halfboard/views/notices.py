"""Which players are told of an entry wherever they are. A notice is an extract of their frame."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from halfboard.game.decide.deadlines import next_deadline
from halfboard.game.events import Aborted, Created, Ended, Entry, Moved, Seat, Seated
from halfboard.game.state import Game
from halfboard.protocol.notices import Notice, NoticeType
from halfboard.rules.types import COLORS, Color, opponent
from halfboard.views.game import view

LIVE_GAME_SECONDS = 5 * 60
"""Someone who hears later than this that a live game has begun can no longer play it."""


class AddressedNotice(Struct, frozen=True):
    player: str
    notice: Notice
    """Without the name of a human opponent, which only a gateway knows."""
    opponent: str | None
    push_seconds: int = 0
    """How long it may wait for a device that is offline. With 0 it is not pushed."""


def notices_of(
    entry: Entry, game: Game, may_be_listening: Callable[[str], bool] = lambda _: True
) -> Iterator[AddressedNotice]:
    """Yield the notices for an entry, given the game after it.

    Only events that everyone hears cause any, so a touch or a failed try makes none.
    """
    for kind, color in _news(entry, game):
        recipient, other = _holder(game, color), _holder(game, opponent(color))
        if recipient is None or recipient.bot:
            continue
        person = other.player if other and not other.bot else None
        is_pushed = (
            bool(person) and not recipient.automated and _is_worth_a_push(kind, color, entry, game)
        )
        if not is_pushed and not may_be_listening(recipient.player):
            continue
        # A notice needs no more than a spectator knows, and that view is the cheapest.
        frame = view(game, None, entry.at, after=game)
        notice = Notice(
            kind,
            game.id,
            color,
            frame.seats[opponent(color)] or frame.invited,
            frame.view.ply,
            frame.result,
            frame.reason,
            frame.declined,
            frame.tournament.id if frame.tournament else None,
        )
        push_seconds = _seconds_of_use(game, entry.at) if is_pushed else 0
        yield AddressedNotice(recipient.player, notice, person, push_seconds)


def _news(entry: Entry, game: Game) -> Iterator[tuple[NoticeType, Color]]:
    happened = set(map(type, entry.events))
    if happened & {Ended, Aborted}:
        yield from (("game_ended", color) for color in COLORS)
    elif game.status == "active":
        if Seated in happened:
            yield from (("game_started", color) for color in COLORS)
        if happened & {Seated, Moved}:
            yield "your_turn", game.to_move
    elif Created in happened and game.invited:
        yield from (("challenge", color) for color in COLORS if color not in game.seats)


def _holder(game: Game, color: Color) -> Seat | None:
    return game.seats.get(color, game.invited)


def _is_worth_a_push(kind: NoticeType, color: Color, entry: Entry, game: Game) -> bool:
    """A push is for someone who is elsewhere: not for a live game's moves, or one's own act."""
    if kind == "game_started":
        first = entry.events[0]
        return not (isinstance(first, Seated) and first.color == color)
    return kind == "challenge" or (kind == "your_turn" and game.is_correspondence and game.ply > 0)


def _seconds_of_use(game: Game, now: int) -> int:
    """Return how long the player has to answer the challenge, or to make their move."""
    deadline = next_deadline(game)
    if deadline is None or (game.status == "active" and not game.is_correspondence):
        return LIVE_GAME_SECONDS
    return max(1, (deadline - now) // 1000)
