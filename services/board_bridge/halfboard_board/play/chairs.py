"""The player's seat at a game, here or on the site. The board knows a game by its frames alone."""

import asyncio
import math
import secrets
from functools import partial
from typing import Protocol

import chess

from halfboard.client.seat import Seat
from halfboard.protocol.messages import CommitMessage
from halfboard_board.games.parlour import Parlour
from halfboard_board.games.table import Table, Watcher
from halfboard_board.online.site import Site


class Chair(Protocol):
    """Both methods raise `Refusal`."""

    async def listen(self, watcher: Watcher) -> None:
        """Pass on the latest frame and every later one, until cancelled."""

    async def commit(self, move: chess.Move) -> None:
        """Return once the watcher has seen what came of it."""


class SoloChair:
    def __init__(self, parlour: Parlour, table: Table) -> None:
        self._parlour = parlour
        self._table = table

    async def listen(self, watcher: Watcher) -> None:
        self._table.watch(watcher, self._table.person)
        try:
            await asyncio.Event().wait()
        finally:
            self._table.forget(watcher)

    async def commit(self, move: chess.Move) -> None:
        self._parlour.obey(self._table, CommitMessage.of(secrets.token_hex(8), move.uci()))


class SiteChair:
    """It outlasts any outage: a move made meanwhile is sent when the site is back."""

    def __init__(self, site: Site, game_id: str) -> None:
        self._seat = partial(Seat, site.origin, game_id, site.token, patience=math.inf)
        self._ply = -1
        self._heard = asyncio.Condition()

    async def listen(self, watcher: Watcher) -> None:
        async with self._seat() as seat:
            seat.watch(watcher)
            while True:
                async with self._heard:
                    self._ply = seat.frame.view.ply
                    self._heard.notify_all()
                await seat.next_frame()

    async def commit(self, move: chess.Move) -> None:
        # A seat serves one task at a time, and the first is listening.
        async with self._seat() as seat:
            answer = await seat.commit(move)
        async with self._heard:
            await self._heard.wait_for(lambda: self._ply >= answer.view.ply)
