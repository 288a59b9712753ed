import asyncio
import gzip

from halfboard.runtime.settings import Settings
from halfboard.stores import people
from halfboard_cli.operations.installation import reach
from testkit.client import FOOLS_MATE, PASSWORD, api_client, eventually
from testkit.moderators import admin
from testkit.restores import operate, restore_with_a_kill
from testkit.server import Server
from testkit.studies import StudyLink
from testkit.tournaments import created


async def test_a_lost_database_comes_back_with_every_game_since(tmp_path):
    backup = tmp_path / "backup.gz"
    with Server(tmp_path) as server:
        async with api_client(server.url) as site:

            async def play(players):
                match = await site.match(players, rated=True)
                await match.play(*FOOLS_MATE)
                await site.record(match.id)
                return match.id

            white, black, leaver = [await site.account() for _ in range(3)]
            games = [await play((white, black)), await play((white, leaver))]
            operate("backup", backup, data_dir=server.data_dir)
            admin(server, "annul", games[0])
            games.append(await play((black, white)))
            await leaver.request("DELETE", "/me", json={"password": PASSWORD})
            live = await site.match((white, black))
            await live.play(*FOOLS_MATE[:2])
            profile = (await site.http.get(f"/players/{white.username}")).json()
            record = await site.record(games[2])
            server.stop()
            for file in server.data_dir.glob("halfboard.db*"):
                file.unlink()

            saved = backup.read_bytes()
            operate("rebuild-archive", data_dir=server.data_dir)
            with Server(tmp_path, log_retention_days=0.1 / 86_400) as hasty:
                async with api_client(hasty.url) as meanwhile:
                    newcomer = await meanwhile.guest()
                said = operate("backup", backup, succeeds=False, data_dir=server.data_dir)
                too_soon = operate("restore", backup, succeeds=False, data_dir=server.data_dir)
            assert "halfboard restore" in said
            assert "Stop them first" in too_soon
            assert backup.read_bytes() == saved

            operate("restore", backup, data_dir=server.data_dir)
            server.start()
            newcomer.site = site
            assert (await newcomer.get("/me")).status_code == 200
            assert await site.record(games[2]) == record
            restored = (await site.http.get(f"/players/{white.username}")).json()
            assert restored["ratings"] == profile["ratings"]
            assert not await site.sign_in(leaver.username)
            assert (await site.record(games[1]))["seats"]["b"]["name"] == "Deleted player"
            await live.reconnect()
            await live.play(*FOOLS_MATE[2:])
            operate("backup", backup, data_dir=server.data_dir)

    await restore_with_a_kill(backup, tmp_path / "elsewhere")


async def test_a_backup_holds_every_game_while_the_log_is_trimmed(tmp_path):
    backup, new = tmp_path / "backup.gz", tmp_path / "new"
    with Server(tmp_path, log_retention_days=0.1 / 86_400) as server:
        async with api_client(server.url) as site:
            matches = [await site.match() for _ in range(8)]
            await matches[0].play(*FOOLS_MATE)
            for socket in (matches[0].white, matches[0].black):
                await socket.connection.close()

            async def is_trimmed():
                frame = (await matches[0].guests[0].get(f"/games/{matches[0].id}")).json()
                return not frame["rematch"]["possible"]

            await eventually(is_trimmed)
            for match in matches[1:]:
                await match.play(*FOOLS_MATE)
            await asyncio.to_thread(operate, "backup", backup, data_dir=server.data_dir)

    operate("restore", backup, data_dir=new / "data")
    with Server(new) as server:
        async with api_client(server.url) as site:
            for match in matches:
                assert (await site.record(match.id))["moves"] == list(FOOLS_MATE)


async def test_a_restore_keeps_newer_studies_and_tournaments_when_no_game_was_played(
    own_server, own_site, tmp_path
):
    player = await own_site.account()
    operate("backup", tmp_path / "backup.gz", data_dir=own_server.data_dir)
    study, cup = await StudyLink.create(player), await created(player, [player])
    own_server.stop()
    for file in own_server.data_dir.glob("halfboard.db*"):
        file.unlink()

    operate("restore", tmp_path / "backup.gz", data_dir=own_server.data_dir)
    own_server.start()
    assert [it["id"] for it in (await player.get("/me/studies")).json()["studies"]] == [study.id]
    assert (await player.get(f"{cup}/me")).json()["joined"]


async def test_a_backup_lacks_a_deleted_name_that_no_follower_has_erased_yet(tmp_path):
    with Server(tmp_path) as server:
        async with api_client(server.url) as site:
            leaver = await site.account()
            match = await site.match((leaver, await site.account()))
            await match.play(*FOOLS_MATE)
            await site.record(match.id)
    async with reach(Settings(data_dir=server.data_dir)) as backend:
        await people.record(backend.bus, leaver.id, "delete")

    operate("backup", tmp_path / "backup.gz", data_dir=server.data_dir)

    saved = gzip.decompress((tmp_path / "backup.gz").read_bytes()).decode()
    assert match.guests[1].username in saved
    assert leaver.username not in saved
