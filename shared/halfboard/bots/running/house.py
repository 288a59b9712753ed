"""Making any house bot by its id, on a bounded number of processes.

async with House() as house:
    player = house.player("casual")
    player.observe(frame)
    move = await player.choose(frame)
"""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

import chess

from halfboard.bots.running.player import Player
from halfboard.bots.running.stockfish import LEVELS, StockfishPlayer
from halfboard.bots.running.turns import Seed, take_travelling
from halfboard.bots.running.worker import ProcessEnded, Worker
from halfboard.engine.pool import EnginePool
from halfboard.protocol.frames import Frame

PATIENCE_SECONDS = 30
NICENESS = 10
"""Behind live games, and ahead of analysis."""


class House:
    """Up to `size` Python workers and as many engines, each started when it is first needed."""

    def __init__(self, size: int = 2) -> None:
        self._engines = EnginePool(size)
        self._idle = [Worker(PATIENCE_SECONDS, niceness=NICENESS) for _ in range(size)]
        self._vacancies = asyncio.Semaphore(size)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop_idle_engines()
        for worker in self._idle:
            await worker.stop()

    def player(self, bot_id: str, seed: Seed = None, patience: float | None = None) -> Player:
        """Return a player for one game. It needs no closing."""
        if bot_id in LEVELS:
            return StockfishPlayer(self._engines, LEVELS[bot_id], random.Random(seed))
        return _Traveller(self, bot_id, seed, patience)

    async def stop_idle_engines(self) -> None:
        await self._engines.stop_idle()

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        async with self._vacancies:
            worker = self._idle.pop()
            try:
                yield worker
            finally:
                self._idle.append(worker)


class _Traveller:
    """Its state is kept here between turns, so a lost worker costs only the game it was on."""

    def __init__(self, house: House, name: str, seed: Seed, patience: float | None) -> None:
        self._house = house
        self._name = name
        self._seed = seed
        self._patience = patience
        self._packed: bytes | None = None
        self._unseen: list[Frame] = []

    def observe(self, frame: Frame) -> None:
        self._unseen.append(frame)

    async def choose(self, frame: Frame) -> chess.Move | None:
        try:
            return await self._think(frame)
        except ProcessEnded:
            # Someone may have killed the worker. If the bot did, it will do so again.
            return await self._think(frame)

    async def _think(self, frame: Frame) -> chess.Move | None:
        unseen = self._unseen.copy()
        async with self._house.worker() as worker:
            move, self._packed = await worker.call(
                take_travelling,
                self._name,
                self._seed,
                self._packed,
                unseen,
                frame,
                patience=self._patience,
            )
        del self._unseen[: len(unseen)]
        return move
