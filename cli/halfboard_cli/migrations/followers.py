"""Moving into logs and queues what features used to hear by broadcast, or by a shared queue."""

from contextlib import suppress

import sqlalchemy as sa

from halfboard.bus.connection import Conflict
from halfboard.stores import people
from halfboard.stores.annulments import ANNULMENTS, Annulment
from halfboard.stores.feature import Backend
from halfboard.stores.queues import ARCHIVE_RESULTS, TOURNAMENT_RESULTS
from halfboard.stores.tournaments import TOURNAMENTS
from halfboard_archive.tables import erased_players, games
from halfboard_cli.migrations.old_queues import drain
from halfboard_gateway.core.identity.tables import players


async def run(backend: Backend) -> None:
    bus = backend.bus
    async with backend.database.transaction(timeout_seconds=None) as connection:
        banned = list(await connection.scalars(sa.select(players.c.id).where(players.c.is_banned)))
        # A backup of an earlier release has its deletions and annulments only in its tables.
        erased = list(await connection.scalars(sa.select(erased_players.c.id)))
        annulled = sa.select(games.c.id, games.c.annulled_at).where(games.c.annulled_at > 0)
        annulments = [Annulment(*row) for row in await connection.execute(annulled)]

    for player in banned:
        if not await people.PEOPLE.last(bus, player):
            await people.record(bus, player, "ban")
    for player in erased:
        await people.record(bus, player, "delete")
    for stream in ("DELETIONS", "ERASURES"):
        async for player, _ in drain(bus, stream):
            await people.record(bus, player, "delete")
    for annulment in annulments:
        with suppress(Conflict):
            await ANNULMENTS.append(bus, annulment.game, annulment, after=0)

    async for game, _ in drain(bus, "ENDED"):  # whose payloads hold names
        await ARCHIVE_RESULTS.put(bus, game)
    has_tournaments = not await TOURNAMENTS.is_empty(bus)
    async for game, payload in drain(bus, "RESULTS"):
        await ARCHIVE_RESULTS.put(bus, game, payload)
        if has_tournaments:
            await TOURNAMENT_RESULTS.put(bus, game, payload)
