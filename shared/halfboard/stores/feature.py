"""What a feature stores, and what becomes of it.

Migration, backup, restore, export and deletion go through these declarations, and name no feature.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa

from halfboard.bus.connection import Bus
from halfboard.bus.streams import Stream
from halfboard.eventstore.follower import unfinished
from halfboard.eventstore.log import Log
from halfboard.eventstore.split_log import SplitLog
from halfboard.game.names import LookUpNames
from halfboard.runtime.tasks import Tasks
from halfboard.storage.database import Database
from halfboard.storage.schema import Schema
from halfboard.stores.people import PEOPLE, Standing, follow_people, settle_latest


@dataclass(frozen=True)
class Backend:
    """What every feature is handed, in a service or in one of the operator's commands."""

    bus: Bus
    database: Database
    names: LookUpNames
    tasks: Tasks


@dataclass(frozen=True)
class Feature:
    name: str
    logs: Sequence[Log[Any] | SplitLog[Any]] = ()
    tables: Sequence[sa.Table] = ()
    """A backup holds the logs and the tables."""
    streams: Sequence[Stream] = ()
    """Buckets and queues, which a backup leaves out."""
    schema: Schema | None = None
    """The revisions that create its tables, unless another feature's do."""

    export: Callable[[Backend, str], Awaitable[dict[str, object]]] | None = None
    """Returns its keys of a player's export. A long list may be an async iterator."""
    settle: Callable[[Backend, str, Standing], Awaitable[None]] | None = None
    """Carries out a ban, a renaming or a deletion. With tables, it must need no running service."""
    keeps: Callable[[Backend, str], Awaitable[bool]] | None = None
    """Returns whether it has something of a guest's, who then does not expire."""

    reindex: Callable[[Backend, int], Awaitable[None]] | None = None
    """Fills its streams once its logs have been restored, as they were at the given time."""
    catch_up: Callable[[Backend], Awaitable[None]] | None = None
    """Adds to its restored tables what the logs have gained since."""
    own_rows: Callable[[sa.Table], sa.ColumnElement[bool]] = lambda _: sa.true()
    """Selects the rows that `catch_up` cannot give again, and that a restore therefore keeps."""


async def settle(backend: Backend, features: Iterable[Feature], player: str) -> None:
    """Do at once what the features' followers would do shortly."""
    for feature in features:
        if feature.settle:
            await settle_latest(backend.bus, player, partial(feature.settle, backend))
    await backend.bus.flush()  # so that this process has heard the features' broadcasts too


async def settle_outstanding(backend: Backend, features: Iterable[Feature]) -> None:
    """Do what the features' followers have yet to do, as they may be slow or stopped."""
    for feature in features:
        if feature.settle:
            async for stored in unfinished(backend.bus, PEOPLE, feature.name):
                await settle(backend, [feature], stored.id)


async def start_followers(backend: Backend, features: Iterable[Feature]) -> None:
    for feature in features:
        if feature.settle:
            settle = partial(feature.settle, backend)
            await follow_people(backend.bus, backend.tasks, feature.name, settle)
