"""Running the house bots of many games on a bounded number of processes.

async with BotPool() as pool:
    player = pool.player("casual")
    player.observe(frame)
    choice = await player.choose(frame)
"""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from halfboard.bots.bot import Choice
from halfboard.bots.running.bot_calls import Seed, choose_pooled
from halfboard.bots.running.player import Player
from halfboard.bots.running.process import BotProcess, ProcessEnded
from halfboard.bots.running.stockfish import LEVELS, StockfishPlayer
from halfboard.compiled.cache import cache_folder
from halfboard.engine.pool import EnginePool
from halfboard.protocol.frames import Frame

PATIENCE_SECONDS = 30
NICENESS = 10
"""A lower priority than live games, and a higher one than analysis."""


class BotPool:
    """Up to `size` Python processes and as many engines, each started when it is first needed."""

    def __init__(self, size: int = 2) -> None:
        self._engines = EnginePool(size)
        self._idle = [BotProcess(PATIENCE_SECONDS, niceness=NICENESS) for _ in range(size)]
        self._available = asyncio.Semaphore(size)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop_idle_engines()
        for process in self._idle:
            await process.stop()

    def player(self, bot_id: str, seed: Seed = None, patience: float | None = None) -> Player:
        """Return a player for one game. It needs no closing."""
        if bot_id in LEVELS:
            return StockfishPlayer(self._engines, LEVELS[bot_id], random.Random(seed))
        return PooledPlayer(self, bot_id, seed, patience)

    async def compile_if_needed(self) -> None:
        """Spare General's first opponent the wait, and then free the memory that it took."""
        if not cache_folder().exists():
            async with self.process() as process:
                await process.load("general")
                await process.stop()

    async def stop_idle_engines(self) -> None:
        await self._engines.stop_idle()

    @asynccontextmanager
    async def process(self) -> AsyncIterator[BotProcess]:
        async with self._available:
            process = self._idle.pop()
            try:
                yield process
            finally:
                self._idle.append(process)


class PooledPlayer:
    """Keeps the bot's pickled state between turns, so that any process can play its next turn."""

    def __init__(self, bot_pool: BotPool, name: str, seed: Seed, patience: float | None) -> None:
        self._bot_pool = bot_pool
        self._name = name
        self._seed = seed
        self._patience = patience
        self._pickled: bytes | None = None
        self._unseen: list[Frame] = []

    def observe(self, frame: Frame) -> None:
        self._unseen.append(frame)

    async def choose(self, frame: Frame) -> Choice:
        try:
            return await self._choose_in_process(frame)
        except ProcessEnded:
            # Retry once, in case the process was killed from outside. If the bot caused it, it will
            # fail again.
            return await self._choose_in_process(frame)

    async def _choose_in_process(self, frame: Frame) -> Choice:
        unseen = self._unseen.copy()
        async with self._bot_pool.process() as process:
            await process.load(self._name)
            choice, self._pickled = await process.call(
                choose_pooled,
                self._name,
                self._seed,
                self._pickled,
                unseen,
                frame,
                patience=self._patience,
            )
        del self._unseen[: len(unseen)]
        return choice
