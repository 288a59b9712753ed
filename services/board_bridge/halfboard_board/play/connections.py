"""The board's connection to a game, solo or on the site. It gets only the player's frames."""

import asyncio
import math
import secrets
from typing import Protocol

import chess

from halfboard.client.seat import Seat
from halfboard.protocol.frames import Frame
from halfboard.protocol.messages import CommitMessage
from halfboard.rules.types import opponent
from halfboard_board.games.local_game import LocalGame, Watcher
from halfboard_board.games.solo_games import SoloGames
from halfboard_board.online.outbox import Outbox
from halfboard_board.online.site_client import SiteClient
from halfboard_board.saved_state import UnsentMove
from halfboard_board.variants import require_playable


class GameConnection(Protocol):
    @property
    def awaits_answer(self) -> bool:
        """Whether a try is on its way, which may date from before this connection."""

    async def listen(self, watcher: Watcher) -> None:
        """Pass on the latest frame and every later one, until cancelled. Raises `Refusal`."""

    def send(self, move: chess.Move, frame: Frame) -> None:
        """Try a move that answers this frame. Unless it raises `Refusal`, the try is on disk."""

    async def answered(self) -> None:
        """Return once the watcher has the frame that the latest try led to."""


class SoloConnection:
    awaits_answer = False

    def __init__(self, solo_games: SoloGames, local_game: LocalGame) -> None:
        self._solo_games = solo_games
        self._local_game = local_game

    async def listen(self, watcher: Watcher) -> None:
        self._local_game.watch(watcher, self._local_game.person)
        try:
            await asyncio.Event().wait()
        finally:
            self._local_game.unwatch(watcher)

    def send(self, move: chess.Move, frame: Frame) -> None:
        message = CommitMessage.of(secrets.token_hex(8), move.uci(), frame.view.ply)
        self._solo_games.execute(self._local_game, message)

    async def answered(self) -> None:
        pass


class SiteConnection:
    """It retries through any outage."""

    def __init__(self, site: SiteClient, outbox: Outbox, game_id: str) -> None:
        self._site = site
        self._outbox = outbox
        self._game_id = game_id
        self._ply = -1
        """The furthest since the last try began. A takeback may follow the answer at once."""
        self._ply_changed = asyncio.Condition()

    @property
    def awaits_answer(self) -> bool:
        return self._outbox.has_move_in(self._game_id)

    async def listen(self, watcher: Watcher) -> None:
        site = self._site
        async with Seat(site.origin, self._game_id, site.token, patience=math.inf) as seat:
            require_playable(seat.frame.variant)
            seat.watch(watcher)
            while True:
                async with self._ply_changed:
                    self._ply = max(self._ply, seat.frame.view.ply)
                    self._ply_changed.notify_all()
                await seat.next_frame()

    def send(self, move: chess.Move, frame: Frame) -> None:
        self._ply = min(self._ply, ply := frame.view.ply)
        other = frame.seats[opponent(frame.view.to_move)]
        name = other.name if other else "your opponent"
        self._outbox.add(UnsentMove(secrets.token_hex(8), self._game_id, name, move.uci(), ply))

    async def answered(self) -> None:
        if (ply := await self._outbox.answer_in(self._game_id)) is not None:
            async with self._ply_changed:
                await self._ply_changed.wait_for(lambda: self._ply >= ply)
