"""Wiring the gateway to NATS, its database and its port."""

import socket
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial

import prometheus_client

from halfboard.bus import contracts, notices
from halfboard.bus.connection import Bus, connect
from halfboard.bus.deletions import declare_deletions
from halfboard.bus.live import LiveGames
from halfboard.bus.log import GameLog
from halfboard.bus.queue import WorkQueue
from halfboard.bus.seeks import Seeks
from halfboard.runtime.overload import OverloadDetector
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.webserver import listen, local_url, serving
from halfboard.storage.database import Database, open_database
from halfboard_gateway.app import create_app
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.readers import RECHECK_SECONDS, ChatReaders
from halfboard_gateway.chat.store import ChatStore
from halfboard_gateway.context import Context
from halfboard_gateway.http.routes.games import end_games_of
from halfboard_gateway.identity.guest_expiry import SWEEP_SECONDS, GuestExpiry
from halfboard_gateway.identity.names import read_banned, read_names
from halfboard_gateway.identity.store import SCHEMA, IdentityStore
from halfboard_gateway.limits import Limits
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.challenges import Challenging
from halfboard_gateway.lobby.pairing import Pairing
from halfboard_gateway.lobby.public_games import PUBLISH_SECONDS, PublicGames
from halfboard_gateway.lobby.quotas import GameQuotas
from halfboard_gateway.lobby.rematches import Rematches
from halfboard_gateway.lobby.seating import Seating
from halfboard_gateway.lobby.standing_offers import StandingOffers
from halfboard_gateway.moderation.acts import Acts, ArchiveCorrections
from halfboard_gateway.moderation.conflicts import Conflicts
from halfboard_gateway.moderation.reports import ReportQueue
from halfboard_gateway.notices.listeners import Listeners
from halfboard_gateway.notices.push import Push
from halfboard_gateway.notices.push_key import load_push_key
from halfboard_gateway.notices.push_subscriptions import PushSubscriptions
from halfboard_gateway.outages import CHECK_SECONDS, OutageMonitor
from halfboard_gateway.review.archive_client import ArchiveClient
from halfboard_gateway.rooms.registry import RoomRegistry
from halfboard_gateway.rooms.sources import GameSources
from halfboard_gateway.studies.registry import StudyRegistry
from halfboard_gateway.studies.room import ANNOUNCE_SECONDS
from halfboard_gateway.studies.store import StudyStore

HEAD_CHECK_SECONDS = 2

_open_sockets = prometheus_client.Gauge("halfboard_sockets", "Sockets that have joined a game")


@asynccontextmanager
async def running(settings: Settings, listener: socket.socket | None = None) -> AsyncIterator[None]:
    listener = listener or listen(settings.host, settings.port)
    async with (
        open_database(settings.database, SCHEMA) as database,
        connect(settings, "gateway") as bus,
        Tasks() as tasks,
    ):
        context = await _context(settings, database, bus, tasks)
        rooms, players = context.rooms, context.identity.players

        def on_name_changed(player: str) -> None:
            context.identity.names.on_change(player)
            rooms.on_name_changed(player)
            context.chat_readers.on_changed(player)
            context.study_rooms.on_name_changed(player)

        async def address(_: None) -> str:
            return local_url(listener)

        _open_sockets.set_function(rooms.count_sockets)
        readiness.watch("games", lambda: contracts.IS_PLAYABLE.call(bus, None))
        tasks.every(settings.away_after / 3, rooms.report_all_present)
        tasks.every(HEAD_CHECK_SECONDS, rooms.check_quiet_rooms)
        tasks.every(PUBLISH_SECONDS, context.public_games.publish)
        tasks.every(CHECK_SECONDS, context.outages.check)
        tasks.every(60, context.limits.forget_idle)
        tasks.every(RECHECK_SECONDS, context.chat_readers.recheck)
        tasks.every(ANNOUNCE_SECONDS, context.study_rooms.recheck)
        tasks.every(SWEEP_SECONDS, context.chat.store.remove_expired, at_once=True)
        if days := settings.guest_expiry_days:
            expiry = GuestExpiry(database, bus, context.live, context.identity.authenticator, days)
            tasks.every(SWEEP_SECONDS, expiry.sweep, at_once=True)
        await contracts.LOBBY.subscribe(bus, context.public_games.on_message)
        await contracts.HOST_LEFT.subscribe(bus, context.public_games.on_host_left)
        await contracts.LIMIT_USED.subscribe(bus, context.limits.on_message)
        await contracts.NAME_CHANGED.subscribe(bus, on_name_changed)
        await contracts.CHAT_CHANGED.subscribe(bus, context.chat_readers.on_changed)
        await contracts.PLAYER_BANNED.subscribe(bus, context.chat_readers.on_changed)
        await contracts.STUDY_CHANGED.subscribe(bus, context.study_rooms.on_changed)
        await contracts.STUDY_PRESENCE.subscribe(bus, context.study_rooms.on_presence)
        await contracts.GET_NAMES.serve(bus, tasks, partial(read_names, database))
        await contracts.LIST_BANNED.serve(bus, tasks, partial(read_banned, database))
        await contracts.HOUSE_TOKEN.serve(bus, tasks, lambda _: players.house_token())
        await contracts.END_GAMES_OF.serve(bus, tasks, partial(end_games_of, context))
        await contracts.GET_ADDRESS.serve(bus, tasks, address)
        await notices.take_pushes(bus, context.push.on_notice)
        app = create_app(context, settings.origins)
        async with (
            aclosing(context.push),
            serving(app, listener, trusted_proxies=settings.trusted_proxies),
        ):
            yield


async def _context(settings: Settings, database: Database, bus: Bus, tasks: Tasks) -> Context:
    await declare_deletions(bus)
    identity = await IdentityStore.open(database, bus)
    sources = GameSources(bus, await GameLog.open(bus), identity.names.look_up)
    rooms = RoomRegistry(bus, sources, tasks)
    live, blocks = await LiveGames.open(bus), Blocks(database)
    overload = OverloadDetector.start(tasks, settings)
    seating = Seating(bus, rooms, identity.names, blocks, GameQuotas(bus, live, rooms), overload)
    public_games = PublicGames(bus, rooms, StandingOffers(live, rooms))
    limits = Limits(bus, enforced=settings.rate_limits)
    reports = ReportQueue(database, limits)
    corrections = ArchiveCorrections(
        partial(contracts.ANNUL_GAME.call, bus), partial(contracts.RENAME_IN_GAMES.call, bus)
    )
    chat = Chat(ChatStore(database), bus, rooms, identity.names)
    studies = await StudyStore.open(bus, identity.names.look_up)
    return Context(
        settings=settings,
        tasks=tasks,
        bus=bus,
        outages=OutageMonitor(bus),
        live=live,
        erasures=await WorkQueue.open(bus, "erasures"),
        rooms=rooms,
        identity=identity,
        limits=limits,
        reports=reports,
        conflicts=Conflicts(bus, live, rooms, identity.people, reports),
        acts=Acts(database, bus, identity, corrections, studies.delete_for_owner),
        review=await ArchiveClient.open(bus, rooms),
        seating=seating,
        rematches=Rematches(bus, blocks, seating),
        public_games=public_games,
        pairing=Pairing(await Seeks.open(bus), public_games, rooms, seating),
        blocks=blocks,
        chat=chat,
        chat_readers=ChatReaders(chat, bus, tasks),
        studies=studies,
        study_rooms=StudyRegistry(bus, studies, identity.names.look_up, tasks),
        challenging=Challenging(bus, live, rooms, blocks),
        listeners=Listeners(bus, tasks, identity.names.look_up),
        push=Push(
            settings,
            await load_push_key(database),
            PushSubscriptions(database),
            tasks,
            identity.names.look_up,
        ),
    )
