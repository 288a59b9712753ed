"""Quick pairing: take up a challenge on these terms, or else make one."""

from contextlib import suppress

import chess

from halfboard.bus.connection import Conflict
from halfboard.bus.seeks import Seeks
from halfboard.game.events import TimeControl
from halfboard.game.state import Game
from halfboard.protocol.games import NewGame, Place, Terms
from halfboard.protocol.lobby import Listed
from halfboard.refusal import NoSuchGame, Refusal, Unavailable
from halfboard.runtime.time import now_ms
from halfboard_gateway.identity.terms import Player
from halfboard_gateway.lobby.noticeboard import Noticeboard
from halfboard_gateway.lobby.usher import Usher
from halfboard_gateway.sockets.rooms import Rooms

ARRIVAL_MS = 10_000
"""How long a seeker has to connect before the noticeboard is believed about their absence."""
MAX_ROUNDS = 50


class Pairing:
    def __init__(self, seeks: Seeks, noticeboard: Noticeboard, rooms: Rooms, usher: Usher) -> None:
        self._seeks = seeks
        self._noticeboard = noticeboard
        self._rooms = rooms
        self._usher = usher

    async def pair(self, player: Player, terms: Terms) -> Place:
        if terms.rated and not player.username:
            raise Refusal("account_needed", "A rated game is between two players with accounts.")
        for listed in self._noticeboard.read().challenges:
            if _is_like(listed, terms) and (place := await self._take(player, listed.id)):
                return place
        for _ in range(MAX_ROUNDS):
            with suppress(Conflict):
                return await self._take_or_seek(player, terms)
        raise Unavailable

    async def _take_or_seek(self, player: Player, terms: Terms) -> Place:
        """Two who ask at once, on any gateways, must not both be left waiting."""
        control = terms.control or TimeControl(0, 0)
        key = f"{terms.mode}-{terms.rules}-{terms.rated}-{control.initial}-{control.increment}"
        latest = await self._seeks.latest(key)
        is_arriving = latest and now_ms() - latest.at < ARRIVAL_MS
        if latest and is_arriving and (place := await self._take(player, latest.game)):
            return place

        place = await self._usher.create(
            player, NewGame(terms.mode, terms.clock, terms.rated, terms.rules, public=True)
        )
        try:
            await self._seeks.replace(key, place.id, now_ms(), after=latest)
        except Conflict:
            await self._usher.withdraw(player, await self._rooms.game(place.id))
            raise
        return place

    async def _take(self, player: Player, game_id: str) -> Place | None:
        """Return the player's place in this game, which may be their own challenge, if any."""
        try:
            if _is_plain(await self._rooms.game(game_id)):
                return await self._usher.join(player, game_id)
        except NoSuchGame:
            pass
        except Refusal as refusal:
            if refusal.code not in ("game_full", "game_over"):
                raise
        return None


def _is_like(listed: Listed, terms: Terms) -> bool:
    clock = listed.clock and (listed.clock.initial, listed.clock.increment)
    wanted = terms.clock and (terms.clock.initial, terms.clock.increment)
    return (listed.mode, listed.rules, listed.rated, clock) == (
        terms.mode,
        terms.rules,
        terms.rated,
        wanted,
    )


def _is_plain(game: Game) -> bool:
    """Nobody is paired unasked with a program, or into a position of the host's making."""
    return (
        game.status == "waiting"
        and game.start_fen == chess.STARTING_FEN
        and not any(seat.automated for seat in game.seats.values())
    )
