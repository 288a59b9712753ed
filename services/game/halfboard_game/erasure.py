"""Removing a deleted player's name from the log. The game stays, for the opponent's sake."""

from msgspec.structs import replace

from halfboard.bus.connection import Conflict
from halfboard.bus.contracts import PlayersGame
from halfboard.bus.log import GameLog
from halfboard.game.events import ERASED_NAME, Entry, Event, Seat, Seated
from halfboard.refusal import Unavailable


async def erase_name(log: GameLog, whose: PlayersGame) -> None:
    def nameless(event: Event) -> Event:
        if isinstance(event, Seated) and event.seat.player == whose.player:
            return Seated(event.color, Seat(whose.player, ERASED_NAME))
        return event

    def change(entry: Entry) -> Entry:
        return replace(entry, events=tuple(map(nameless, entry.events)))

    try:
        await log.rewrite(whose.game, change)
    except Conflict:
        raise Unavailable from None
