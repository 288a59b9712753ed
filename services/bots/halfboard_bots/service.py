"""Wiring the house bots to their games."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.pool import BotPool
from halfboard.bus import contracts
from halfboard.bus.connection import Bus, connect
from halfboard.client.playing import play
from halfboard.client.seat import Seat
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.programs import usable_cores
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.stores.queues import BOT_SEATS

GAMES_AT_ONCE = 5000
MAX_PROCESSES = 4
IDLE_SECONDS = 60

log = structlog.get_logger()


class HousePlayers:
    def __init__(self, bus: Bus, bot_pool: BotPool, settings: Settings) -> None:
        self._bus = bus
        self._bot_pool = bot_pool
        self._gateway = settings.gateway_url
        self._pause = settings.bot_pause
        self._leave_after = settings.abandon_after
        self._token: str | None = None
        self._signing_in = asyncio.Lock()

    async def play(self, game_id: str, _: bytes) -> None:
        """Play to the end. The job stays queued until then, so any interruption is resumed.

        The bot also leaves a game whose player is away for long, and is queued on their return.
        """
        try:
            async with Seat(self._gateway, game_id, await self._sign_in()) as seat:
                player = self._bot_pool.player(_bot_in(seat))
                await play(seat, player, pause=self._pause, leave_after=self._leave_after)
        except BotFailed as failure:
            log.error("a bot failed and has resigned", game=game_id, cause=str(failure))
        except Refusal as refusal:
            if refusal.code in ("not_a_player", "unauthorized"):
                self._token = None
            if refusal.code == "unavailable":
                raise Unavailable from refusal
            raise

    async def _sign_in(self) -> str:
        async with self._signing_in:
            self._token = self._token or await contracts.HOUSE_TOKEN.call(self._bus, None)
            return self._token


def _bot_in(seat: Seat) -> str:
    own = seat.frame.seats[seat.frame.you] if seat.frame.you else None
    if own is None or own.bot is None:
        raise Refusal("not_a_player", "The gateway does not know the token as the house's.")
    return own.bot


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    # Two at the least, so that one long search does not hold up every other game.
    bot_pool = BotPool(max(2, min(MAX_PROCESSES, usable_cores())))
    async with connect(settings, "bots") as bus, bot_pool, Tasks() as tasks:
        bot_pool.compile_if_needed(tasks)
        players = HousePlayers(bus, bot_pool, settings)
        await BOT_SEATS.work(bus, tasks, players.play, at_once=GAMES_AT_ONCE)
        tasks.every(IDLE_SECONDS, bot_pool.stop_idle_engines)
        yield
