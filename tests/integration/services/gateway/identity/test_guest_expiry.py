import sqlalchemy as sa

from halfboard.protocol.house_bots import HOUSE_PLAYER
from halfboard.runtime.time import now_ms
from halfboard.storage.database import open_database
from halfboard_gateway.accounts.guest_expiry import DAY_MS
from halfboard_gateway.core.identity.store import SCHEMA
from halfboard_gateway.core.identity.tables import players
from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.pgn import MISSED_MATE
from testkit.server import Server
from testkit.studies import StudyLink


async def test_only_an_idle_guest_who_has_stored_nothing_expires(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url, analysis_workers=0) as server:
        async with api_client(server.url) as site, open_database(database_url) as database:
            match = await site.match()
            await match.play(*FOOLS_MATE)
            await site.record(match.id)
            host, importer, writer, coder, student = [await site.guest() for _ in range(5)]
            await StudyLink.create(student)
            await host.create()
            await importer.import_games(MISSED_MATE)
            await writer.request(
                "PUT", f"/games/{match.id}/notes", json={"pgn": "*", "revision": 0}
            )
            assert (await coder.post("/me/tokens", name="bot")).is_success
            account = await site.account()
            returning, idle = await site.guest(), await site.guest()

            long_ago = now_ms() - 92 * DAY_MS
            async with database.transaction() as connection:
                await connection.execute(players.update().values(in_use_at=long_ago))
            await returning.get("/me")
            server.stop()
            server.start()

            async def is_swept():
                # The house, the account and the guest with a token are never looked at.
                exempt = {HOUSE_PLAYER, account.id, coder.id}
                unseen = sa.select(players.c.id).where(players.c.in_use_at == long_ago)
                async with database.transaction() as connection:
                    return set(await connection.scalars(unseen)) <= exempt

            await eventually(is_swept)
            assert (await idle.get("/me")).status_code == 401
            for kept in (*match.guests, host, importer, writer, coder, student, account, returning):
                assert (await kept.get("/me")).status_code == 200


async def test_an_earlier_releases_guest_counts_as_in_use_at_the_upgrade(database_url):
    began = now_ms()
    async with open_database(database_url) as database, database.transaction() as connection:
        await connection.run_sync(SCHEMA.upgrade, "0002")
        await connection.execute(players.insert(), {"id": "old", "name": "Old", "created_at": 1})
    async with open_database(database_url, SCHEMA) as new, new.transaction() as connection:
        assert await connection.scalar(sa.select(players.c.in_use_at)) >= began
