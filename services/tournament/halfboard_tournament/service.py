"""Wiring the tournament service to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.log import GameLog
from halfboard.bus.results import open_results
from halfboard.bus.tournament_log import TournamentLog
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_tournament.annulments import AnnulmentFollower
from halfboard_tournament.games import TournamentGames
from halfboard_tournament.registry import Registry
from halfboard_tournament.requests import Requests
from halfboard_tournament.writer import NoSuchTournament

DISCOVER_SECONDS = 3
ANNULMENTS_SECONDS = 1
RESULTS_AT_ONCE = 32


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with connect(settings, "tournament") as bus, Tasks() as tasks:
        game_log = await GameLog.open(bus)
        games = TournamentGames(bus, game_log, round(settings.abandon_after * 1000))
        registry = Registry(await TournamentLog.open(bus), games, tasks)
        requests = Requests(bus, registry, game_log)

        async def add_result(game_id: str, payload: bytes) -> None:
            if outcome := await games.outcome(game_id, payload):
                with suppress(NoSuchTournament):
                    await registry.execute(*outcome)

        def on_name_changed(player: str) -> None:
            tasks.spawn(requests.on_name_changed(player))

        def on_banned(player: str) -> None:
            tasks.spawn(registry.remove(player))

        results = await open_results(bus, "tournaments")
        await results.work_with_payload(tasks, add_result, at_once=RESULTS_AT_ONCE)
        tasks.every(DISCOVER_SECONDS, registry.discover, at_once=True)
        tasks.every(ANNULMENTS_SECONDS, AnnulmentFollower(bus, registry).catch_up)
        await contracts.NAME_CHANGED.subscribe(bus, on_name_changed)
        await contracts.PLAYER_BANNED.subscribe(bus, on_banned)
        await contracts.CREATE_TOURNAMENT.serve(bus, tasks, requests.create)
        await contracts.ACT_IN_TOURNAMENT.serve(bus, tasks, requests.act)
        await contracts.GET_PARTICIPATION.serve(bus, tasks, requests.participation)
        await contracts.GET_TOURNAMENT.serve(bus, tasks, requests.details)
        await contracts.LIST_TOURNAMENTS.serve(bus, tasks, requests.list_all)
        await contracts.LIST_TOURNAMENTS_OF.serve(bus, tasks, requests.list_of)
        await contracts.LIST_OVERSEEN.serve(bus, tasks, requests.overseen_by)
        yield
