"""Anyone's bot, with a worker to itself."""

from contextlib import suppress

import chess

from halfboard.bots.running import turns
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.worker import START_SECONDS, Worker
from halfboard.protocol.frames import Frame
from halfboard.runtime.errors import OperatorError


async def require_bot(worker: Worker, name: str) -> None:
    """Raise `OperatorError` unless the worker can import the bot."""
    try:
        await worker.call(turns.load, name, patience=START_SECONDS)
    except BotFailed as failure:
        cause = str(failure)
        raise OperatorError(
            cause if name in cause else f"{name} cannot be loaded: {cause}."
        ) from None


class Resident:
    """One game's player. The worker may house another once that game is over."""

    def __init__(self, worker: Worker, name: str, seed: turns.Seed) -> None:
        self._worker = worker
        self._name = name
        self._seed = seed
        self._has_moved_in = False
        self._unseen: list[Frame] = []

    def observe(self, frame: Frame) -> None:
        self._unseen.append(frame)

    async def choose(self, frame: Frame) -> chess.Move | None:
        if not self._has_moved_in:
            # A slow import is not thinking, and a replaced worker has to import again.
            await self._worker.call(turns.load, self._name, patience=START_SECONDS)
            await self._worker.call(turns.move_in, self._name, self._seed)
            self._has_moved_in = True
        unseen, self._unseen = self._unseen, []
        return await self._worker.call(turns.take_resident, unseen, frame)

    async def finish(self) -> None:
        """Show the bot how its game ended. Nothing that it does now can change the result."""
        if self._has_moved_in:
            with suppress(BotFailed):
                await self._worker.call(turns.show_resident, self._unseen)
