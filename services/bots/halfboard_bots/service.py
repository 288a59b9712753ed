"""Wiring the house bots to their games."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import websockets.asyncio.client
import websockets.exceptions

from halfboard.bus import contracts
from halfboard.bus.connection import Bus, connect
from halfboard.bus.queue import WorkQueue
from halfboard.refusal import Unavailable
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_bots.sitting import NotSeated, Sitting

GAMES_AT_ONCE = 5000


class HousePlayers:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self._bus = bus
        self._games_url = re.sub("^http", "ws", settings.gateway_url.rstrip("/")) + "/api/v1/games"
        self._pause = settings.bot_pause
        self._token: str | None = None
        self._signing_in = asyncio.Lock()

    async def play(self, game_id: str) -> None:
        """Play to the end. The job stays queued until then, so any interruption is resumed."""
        token = await self._sign_in()
        try:
            async with websockets.asyncio.client.connect(
                f"{self._games_url}/{game_id}/ws",
                additional_headers={"Authorization": f"Bearer {token}"},
                compression=None,
                max_size=None,
                proxy=None,
            ) as socket:
                await Sitting(socket, self._pause).play(token)
        except (OSError, websockets.exceptions.WebSocketException) as error:
            raise Unavailable from error
        except NotSeated:
            self._token = None
            raise

    async def _sign_in(self) -> str:
        async with self._signing_in:
            self._token = self._token or await contracts.HOUSE_TOKEN.call(self._bus, None)
            return self._token


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with connect(settings, "bots") as bus, Tasks() as tasks:
        seats = await WorkQueue.open(bus, "bot_seats")
        await seats.work(tasks, HousePlayers(bus, settings).play, at_once=GAMES_AT_ONCE)
        yield
