import shutil

from halfboard.bus.connection import connect
from halfboard.refusal import Unavailable
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings
from halfboard_cli.hosting import disk
from halfboard_cli.hosting.private_nats import PrivateNats
from testkit.client import eventually


async def test_storing_stops_on_a_full_disk_says_why_and_resumes(tmp_path, monkeypatch):
    async with (
        PrivateNats(tmp_path).running() as url,
        connect(Settings(nats_url=url), "test") as bus,
    ):

        async def outcome():
            try:
                await bus.store("note.a", b"", after=None)
            except Unavailable as refusal:
                return refusal.message
            return "stored"

        async def is_refused():
            return "disk is full" in await outcome()

        async def is_stored():
            return await outcome() == "stored"

        await bus.declare_stream("NOTES", "note.>")
        with monkeypatch.context() as patch:
            patch.setattr(disk, "FULL_BYTES", shutil.disk_usage(tmp_path).total)
            await eventually(is_refused)
            assert "room on the disk" in (await readiness.health()).failing
        await eventually(is_stored)
