"""Wiring the bridge to its machine, its files and its port."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from halfboard.analysis.positions import PositionEvaluator
from halfboard.bots.running.pool import BotPool
from halfboard.coach.pool import CoachPool
from halfboard.coach.tutor import Tutor
from halfboard.engine.pool import EnginePool
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.webserver import local_url, serving
from halfboard_board.bridge import Bridge
from halfboard_board.games.analysis import BackgroundAnalysis
from halfboard_board.games.fair_reviews import BackgroundReviews
from halfboard_board.games.opponent import BotOpponent
from halfboard_board.games.solo_games import SoloGames
from halfboard_board.games.store import GameStore
from halfboard_board.geometry import Geometry
from halfboard_board.machine.gantry import Gantry
from halfboard_board.machine.journal import Journal
from halfboard_board.notices import Notices
from halfboard_board.online.link import SiteLink
from halfboard_board.online.outbox import Outbox
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.planner import Planner
from halfboard_board.play.board_controller import BoardController
from halfboard_board.saved_state import SavedState
from halfboard_board.screen.app import create_app
from halfboard_board.screen.password import password_for
from halfboard_board.simulator.board import SimulatedBoard
from halfboard_board.simulator.surface import Surface

POLL_SECONDS = 1
REVOKE_SECONDS = 5


class Devices(NamedTuple):
    controller: str
    sensors: str | None


class Simulation(NamedTuple):
    speed: float


def state_directory(settings: Settings) -> Path:
    """Return the directory for everything that the bridge stores, except finished games."""
    return settings.data_dir / "board"


@asynccontextmanager
async def running(
    settings: Settings,
    geometry: Geometry,
    machine: Devices | Simulation,
    listener: socket.socket,
    announce: Callable[[str], object] = lambda _: None,
) -> AsyncIterator[Bridge]:
    """Once the screen is served, `announce` gets lines that tell the owner how to open it."""
    home, nodes, notices = state_directory(settings), settings.analysis_nodes, Notices()
    password = password_for(listener, settings, home / "password.json", notices)
    async with (
        _connected(machine, geometry, home) as (gantry, surface),
        httpx.AsyncClient(trust_env=False) as http,
        BotPool(size=1) as bot_pool,
        EnginePool(settings.analysis_workers) as engines,
        CoachPool(1) as coach,
        Tasks() as tasks,
    ):
        bot_pool.compile_if_needed(tasks)
        saved_state = SavedState(home / "memory.json")
        store = GameStore(settings.data_dir / "games", notices)
        solo_games = SoloGames(
            home / "playing",
            store,
            saved_state,
            lambda local_game: BotOpponent(
                local_game, bot_pool, settings.bot_pause, notices
            ).play(),
            tasks,
            notices,
        )
        bridge = Bridge(
            geometry=geometry,
            gantry=gantry,
            surface=surface,
            controller=BoardController(gantry, Planner(geometry), saved_state, tasks, notices),
            solo_games=solo_games,
            store=store,
            analysis=BackgroundAnalysis(store, engines, nodes, notices),
            reviews=BackgroundReviews(store, coach, notices),
            tutor=Tutor(coach),
            positions=PositionEvaluator(engines, nodes),
            link=SiteLink(http, saved_state, solo_games, store, notices),
            outbox=Outbox(saved_state, tasks, notices),
            saved_state=saved_state,
            notices=notices,
        )
        bridge.outbox.resume()
        solo_games.load(saved_state.values.game)
        if saved_state.values.game:
            bridge.put_on_the_board(saved_state.values.game)
        tasks.spawn(bridge.controller.run())
        tasks.every(POLL_SECONDS, bridge.analysis.analyse_next)
        tasks.every(POLL_SECONDS, bridge.reviews.review_next)
        tasks.every(POLL_SECONDS, coach.stop_idle)
        tasks.every(POLL_SECONDS, lambda: bridge.link.sync(bridge.controller.receive), at_once=True)
        tasks.every(REVOKE_SECONDS, bridge.link.revoke_unused, at_once=True)
        async with serving(create_app(bridge, settings.origins, password), listener):
            announce(f"The board's screen is at {local_url(listener)}")
            if password and not settings.board_password:
                announce(f"Its password is {password.text}")
            yield bridge


@asynccontextmanager
async def _connected(
    machine: Devices | Simulation, geometry: Geometry, home: Path
) -> AsyncIterator[tuple[Gantry, Surface | None]]:
    async with AsyncExitStack() as stack:
        surface = None
        if isinstance(machine, Simulation):
            # A journal of its own, so that a simulation never misleads a real board.
            journal, arrangement = Journal(home / "simulated-pieces.json"), Arrangement.start()
            with suppress(OperatorError):  # the gantry reports it
                arrangement, _ = journal.read()
            ports = Path(stack.enter_context(TemporaryDirectory(prefix="halfboard-")))
            board = SimulatedBoard(geometry, arrangement, ports, machine.speed)
            await stack.enter_async_context(board.running())
            surface = board.surface
            machine = Devices(str(board.controller_port.path), str(board.sensor_port.path))
        else:
            journal = Journal(home / "pieces.json")
        gantry = Gantry(geometry, journal, machine.controller, machine.sensors)
        stack.push_async_callback(gantry.close)
        yield gantry, surface
