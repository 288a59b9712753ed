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

from halfboard.bots.loader import has_the_mind
from halfboard.bots.running.bot_calls import Answer, Ask, Seed, ask_pooled, compile_mind
from halfboard.bots.running.player import Player
from halfboard.bots.running.process import LOAD_SECONDS, BotProcess, ProcessEnded
from halfboard.bots.running.relayed import RelayedPlayer
from halfboard.bots.running.stand_in import WithStandIn
from halfboard.bots.running.stockfish import LEVELS, StockfishPlayer
from halfboard.compiled.cache import is_compiled
from halfboard.engine.pool import EnginePool
from halfboard.protocol.frames import Frame
from halfboard.runtime.tasks import Tasks

PATIENCE_SECONDS = 30
NICENESS = 10
"""A lower priority than live games, and a higher one than analysis."""


class BotPool:
    """Up to `size` Python processes and as many engines, each started when it is first needed."""

    def __init__(self, size: int = 2) -> None:
        self._engines = EnginePool(size)
        self._idle = [BotProcess(PATIENCE_SECONDS, niceness=NICENESS) for _ in range(size)]
        self._available = asyncio.Semaphore(size)
        self.is_compiling = False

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
        player = PooledPlayer(self, bot_id, seed, patience)
        if self.is_compiling and has_the_mind(bot_id):
            return WithStandIn(player, self.player, lambda: self.is_compiling)
        return player

    async def get_ready_for(self, bot_id: str) -> None:
        """Load the mind before its first turn, which on a small computer takes some seconds."""
        if has_the_mind(bot_id) and not self.is_compiling:
            async with self.process() as process:
                await process.load(bot_id)

    def compile_if_needed(self, tasks: Tasks) -> None:
        """After an install, compile the mind in a process of its own, while stand-ins play."""
        if not is_compiled():
            self.is_compiling = True
            tasks.spawn(self._compile())

    async def _compile(self) -> None:
        try:
            async with BotProcess(LOAD_SECONDS, niceness=NICENESS) as process:
                await process.call(compile_mind)
        finally:
            self.is_compiling = False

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


class PooledPlayer(RelayedPlayer):
    """Keeps the bot's pickled state between turns, so that any process can play its next turn."""

    def __init__(self, bot_pool: BotPool, name: str, seed: Seed, patience: float | None) -> None:
        super().__init__()
        self._bot_pool = bot_pool
        self._name = name
        self._seed = seed
        self._patience = patience
        self._pickled: bytes | None = None

    async def _ask(self, ask: Ask[Answer], frame: Frame) -> Answer:
        try:
            return await self._ask_in_process(ask, frame)
        except ProcessEnded:
            # Retry once, in case the process was killed from outside. If the bot caused it, it will
            # fail again.
            return await self._ask_in_process(ask, frame)

    async def _ask_in_process(self, ask: Ask[Answer], frame: Frame) -> Answer:
        unseen = self._unseen.copy()
        async with self._bot_pool.process() as process:
            await process.load(self._name)
            answer, self._pickled = await process.call(
                ask_pooled,
                ask,
                self._name,
                self._seed,
                self._pickled,
                unseen,
                frame,
                patience=self._patience,
            )
        del self._unseen[: len(unseen)]
        return answer
