"""Carrying out the operator's act on an installation, whether or not its server is running."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from halfboard.bus import contracts
from halfboard.protocol.moderation import ActOutcome, NewAct
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.storage.database import open_database
from halfboard_archive.corrections import Corrections
from halfboard_cli.hosting.start_checks import LOST_DATABASE, is_database_lost
from halfboard_cli.operations.installation import SCHEMAS, event_log
from halfboard_gateway.identity.store import IdentityStore
from halfboard_gateway.moderation.acts import Acts, ArchiveCorrections
from halfboard_gateway.studies.store import StudyStore


class Done(NamedTuple):
    outcome: ActOutcome
    site: str
    """Where the server listens, which behind a proxy is not where players find it."""


async def perform(settings: Settings, act: NewAct) -> Done:
    async with (
        event_log(settings) as (bus, _),
        open_database(settings.database, *SCHEMAS) as database,
    ):
        if await is_database_lost(bus, database):
            raise OperatorError(f"Nothing was done. {LOST_DATABASE}")
        corrections = Corrections(database)
        archive = ArchiveCorrections(partial(corrections.annul, bus), corrections.rename)
        identity = IdentityStore(database, bus)

        async def delete_study(study_id: str) -> str:
            studies = await StudyStore.open(bus, identity.names.look_up)
            return await studies.delete_for_owner(study_id)

        acts = Acts(database, bus, identity, archive, delete_study)
        outcome = await acts.perform(None, act)
        site = f"http://127.0.0.1:{settings.port}"
        # The answer also shows that NATS has the act's broadcasts, which were sent before.
        with suppress(Unavailable):
            site = await contracts.GET_ADDRESS.call(bus, None)
        return Done(outcome, site)
