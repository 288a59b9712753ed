"""The board's connection to a game, solo or on the site. It gets only the player's frames."""

import asyncio
import math
import secrets
from functools import partial
from typing import Protocol

import chess

from halfboard.client.seat import Seat
from halfboard.protocol.messages import CommitMessage
from halfboard_board.games.local_game import LocalGame, Watcher
from halfboard_board.games.solo_games import SoloGames
from halfboard_board.online.site_client import SiteClient
from halfboard_board.variants import require_playable


class GameConnection(Protocol):
    """Both methods raise `Refusal`."""

    async def listen(self, watcher: Watcher) -> None:
        """Pass on the latest frame and every later one, until cancelled."""

    async def commit(self, move: chess.Move, ply: int) -> None:
        """Try a move made at this ply, and return once the watcher has the resulting frame."""


class SoloConnection:
    def __init__(self, solo_games: SoloGames, local_game: LocalGame) -> None:
        self._solo_games = solo_games
        self._local_game = local_game

    async def listen(self, watcher: Watcher) -> None:
        self._local_game.watch(watcher, self._local_game.person)
        try:
            await asyncio.Event().wait()
        finally:
            self._local_game.unwatch(watcher)

    async def commit(self, move: chess.Move, ply: int) -> None:
        self._solo_games.execute(
            self._local_game, CommitMessage.of(secrets.token_hex(8), move.uci(), ply)
        )


class SiteConnection:
    """It retries through any outage, so a move made meanwhile is sent when the site is back."""

    def __init__(self, site: SiteClient, game_id: str) -> None:
        self._seat = partial(Seat, site.origin, game_id, site.token, patience=math.inf)
        self._ply = -1
        """The furthest since the last try began. A takeback may follow the answer at once."""
        self._ply_changed = asyncio.Condition()

    async def listen(self, watcher: Watcher) -> None:
        async with self._seat() as seat:
            require_playable(seat.frame.variant)
            seat.watch(watcher)
            while True:
                async with self._ply_changed:
                    self._ply = max(self._ply, seat.frame.view.ply)
                    self._ply_changed.notify_all()
                await seat.next_frame()

    async def commit(self, move: chess.Move, ply: int) -> None:
        self._ply = min(self._ply, ply)
        # A `Seat` serves one task at a time and `listen` is using the first, so open another.
        async with self._seat() as seat:
            answer = await seat.commit(move, ply=ply)
        async with self._ply_changed:
            await self._ply_changed.wait_for(lambda: self._ply >= answer.view.ply)
