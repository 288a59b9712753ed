"""Reaching an installation's event log and database from outside its services."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from pydantic import SecretStr

import halfboard_archive.store
import halfboard_gateway.identity.store
from halfboard.bus.annulments import read_annulments
from halfboard.bus.connection import Bus, connect
from halfboard.bus.log import GameLog
from halfboard.bus.restore_mark import require_no_restore
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.logs import configure_logs
from halfboard.runtime.settings import Settings, read_settings
from halfboard.storage.database import open_database
from halfboard_archive.ingest import Ingest
from halfboard_archive.log_pairing import LogPairing
from halfboard_archive.store import Archive
from halfboard_cli.hosting.data_dir import InUse, claim
from halfboard_cli.hosting.private_nats import PrivateNats
from halfboard_gateway.identity.names import read_names

SCHEMAS = halfboard_gateway.identity.store.SCHEMA, halfboard_archive.store.SCHEMA
CONNECT_SECONDS = 20


def settings_for(data_dir: Path | None) -> Settings:
    settings = read_settings(data_dir=data_dir)
    configure_logs(as_json=settings.log_json)
    return settings


def no_data(settings: Settings) -> OperatorError:
    return OperatorError(f"{settings.data_dir} holds no Halfboard data. Check --data-dir.")


@asynccontextmanager
async def event_log(
    settings: Settings, *, may_be_new: bool = False, is_restoring: bool = False
) -> AsyncIterator[tuple[Bus, GameLog]]:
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
        if not is_restoring:
            await require_no_restore(bus)
        # Outside the time limit, since this may upgrade the log.
        yield bus, await GameLog.open(bus)


def our_tables(connection: sa.Connection) -> sa.MetaData:
    """Return the tables as this database has them, whatever its revision."""
    names = {name for schema in SCHEMAS for name in (*schema.metadata.tables, schema.version_table)}
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in names)
    return found


async def migrate(settings: Settings) -> None:
    async with open_database(settings.database, *SCHEMAS):
        pass


async def rebuild_archive(settings: Settings, *, accept_loss: bool) -> tuple[int, int]:
    async with (
        event_log(settings) as (bus, log),
        open_database(settings.database, *SCHEMAS) as database,
    ):
        if accept_loss:
            await LogPairing(bus, database).pair()
        ingest = Ingest(Archive(database), log, partial(read_names, database))
        return await ingest.rebuild(await read_annulments(bus))
