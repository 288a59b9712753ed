"""Whatever is stored belongs to a feature, so no backup, restore or deletion can overlook it."""

import asyncio

from halfboard.bus.lease import LEASES
from halfboard.runtime.settings import Settings
from halfboard_cli.features import FEATURES, SCHEMAS, STREAMS
from halfboard_cli.hosting.marks import MIGRATED
from halfboard_cli.hosting.releases import RELEASE
from halfboard_cli.operations.installation import reach
from testkit.restores import operate


async def test_every_stream_belongs_to_one_feature(server):
    async with reach(Settings(data_dir=server.data_dir)) as backend:
        found = [it.config.name for it in await backend.bus.jetstream.streams_info()]
    assert sorted(found) == sorted(it.name for it in (*STREAMS, LEASES, MIGRATED, RELEASE))


def test_every_table_belongs_to_one_feature():
    declared = [table.name for feature in FEATURES for table in feature.tables]
    assert sorted(declared) == sorted(it for schema in SCHEMAS for it in schema.metadata.tables)


async def test_a_service_refuses_data_that_has_not_been_migrated(nats_settings):
    url = nats_settings.nats_url.get_secret_value()
    said = await asyncio.to_thread(operate, "service", "game", succeeds=False, nats_url=url)
    assert "Run `halfboard migrate`" in said
