"""What the archive stores."""

import sqlalchemy as sa

from halfboard.stores.annulments import ANNULMENTS
from halfboard.stores.feature import Backend, Feature
from halfboard.stores.people import Standing
from halfboard.stores.queues import ARCHIVE_RESULTS
from halfboard_archive.ingest import Ingest
from halfboard_archive.installation_id import LOG_ID
from halfboard_archive.store import SCHEMA, Archive
from halfboard_archive.tables import games, metadata, rating_history, ratings

_IS_PLAYED_HERE = games.c.source == "network"


async def _settle(backend: Backend, player: str, standing: Standing) -> None:
    archive = Archive(backend.database)
    if standing.is_deleted:
        await archive.erasures.erase(player)
    elif standing.is_renamed and (found := (await backend.names([player])).get(player)):
        await archive.corrections.rename(player, found.name)


async def _catch_up(backend: Backend) -> None:
    async with backend.database.transaction(timeout_seconds=None) as connection:
        archived = set(await connection.scalars(sa.select(games.c.id).where(_IS_PLAYED_HERE)))
    _, added = await Ingest(Archive(backend.database), backend.bus, backend.names).rebuild(archived)
    for game_id in added:  # as results, they go on to be analysed like any other game
        await ARCHIVE_RESULTS.put(backend.bus, game_id)


def _own_rows(table: sa.Table) -> sa.ColumnElement[bool]:
    """The log gives played games and ratings again, with the right names."""
    if table is games:
        return ~_IS_PLAYED_HERE
    if "game_id" in table.c:
        return table.c.game_id.in_(sa.select(games.c.id).where(~_IS_PLAYED_HERE))
    return sa.false() if table in (ratings, rating_history) else sa.true()


FEATURE = Feature(
    "archive",
    logs=[ANNULMENTS],
    tables=metadata.sorted_tables,
    streams=[ARCHIVE_RESULTS, LOG_ID],
    schema=SCHEMA,
    settle=_settle,
    catch_up=_catch_up,
    own_rows=_own_rows,
)
