"""Reaching an installation's event log and database from outside its services."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from pydantic import SecretStr

from halfboard.bus.connection import connect
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.logs import configure_logs
from halfboard.runtime.settings import Settings, read_settings
from halfboard.runtime.tasks import Tasks
from halfboard.storage.database import open_database
from halfboard.stores.feature import Backend
from halfboard_archive.ingest import Ingest
from halfboard_archive.installation_id import LOST_DATABASE, InstallationId
from halfboard_archive.store import Archive
from halfboard_cli.features import SCHEMAS
from halfboard_cli.hosting.data_dir import InUse, claim
from halfboard_cli.hosting.marks import require_no_restore, require_ready
from halfboard_cli.hosting.private_nats import PrivateNats
from halfboard_cli.migrations.steps import take_steps
from halfboard_gateway.core.identity.names import read_names

CONNECT_SECONDS = 20


def settings_for(data_dir: Path | None) -> Settings:
    settings = read_settings(data_dir=data_dir)
    configure_logs(as_json=settings.log_json)
    return settings


def no_data(settings: Settings) -> OperatorError:
    return OperatorError(f"{settings.data_dir} holds no Halfboard data. Check --data-dir.")


@asynccontextmanager
async def reach(settings: Settings, *, may_be_new: bool = True) -> AsyncIterator[Backend]:
    """Use the settings' NATS server; or else that of `serve`, started if it is not running."""
    async with AsyncExitStack() as stack:
        if "nats_url" not in settings.model_fields_set:
            nats = PrivateNats(settings.data_dir)
            if not may_be_new and not nats.has_store:
                raise no_data(settings)
            try:
                stack.enter_context(claim(settings.data_dir))
                url = await stack.enter_async_context(nats.running())
            except InUse:
                url = nats.url_of_running()
            settings = settings.model_copy(update={"nats_url": SecretStr(url)})
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                bus = await stack.enter_async_context(connect(settings, "operations"))
        except TimeoutError:
            raise OperatorError(
                "NATS does not answer. Check HALFBOARD_NATS_URL and its token."
            ) from None
        database = await stack.enter_async_context(open_database(settings.database))
        tasks = await stack.enter_async_context(Tasks())
        yield Backend(bus, database, partial(read_names, database), tasks)


@asynccontextmanager
async def reach_whole(settings: Settings, otherwise: str) -> AsyncIterator[Backend]:
    """Like `reach`, but raises `OperatorError` unless all the data is there, and is current."""
    async with reach(settings, may_be_new=False) as backend:
        await require_ready(backend.bus)
        if await InstallationId(backend.bus, backend.database).is_database_lost():
            raise OperatorError(f"{otherwise} {LOST_DATABASE}")
        await backend.database.require_current(*SCHEMAS)
        yield backend


def our_tables(connection: sa.Connection) -> sa.MetaData:
    """Return the tables as this database has them, whatever its revision."""
    names = {name for schema in SCHEMAS for name in (*schema.metadata.tables, schema.version_table)}
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in names)
    return found


async def migrate(settings: Settings) -> None:
    async with reach(settings) as backend:
        while True:
            with suppress(Unavailable):  # as while a new cluster elects its leader
                return await migrate_through(backend)
            await asyncio.sleep(1)


async def migrate_through(
    backend: Backend, stop_old_release: Callable[[], Awaitable[None]] | None = None
) -> None:
    await require_no_restore(backend.bus)
    await take_steps(backend, stop_old_release=stop_old_release)
    installation = InstallationId(backend.bus, backend.database)
    if not await installation.is_database_lost():
        await installation.share()


async def rebuild_archive(settings: Settings, *, accept_loss: bool) -> tuple[int, int]:
    """Return how many finished games the log has, and how many of them the archive lacked."""
    async with reach(settings, may_be_new=False) as backend:
        await require_no_restore(backend.bus)
        await take_steps(backend)
        if accept_loss:
            await InstallationId(backend.bus, backend.database).share()
        ingest = Ingest(Archive(backend.database), backend.bus, backend.names)
        finished, added = await ingest.rebuild()
        return finished, len(added)
