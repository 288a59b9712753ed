import sqlite3
from contextlib import closing

from halfboard.client import Client
from halfboard_archive.store import SCHEMA
from testkit.client import FOOLS_MATE, api_client
from testkit.moderators import admin
from testkit.restores import operate
from testkit.server import Server


async def _black_wins(site, *players):
    match = await site.match(players, rated=True, public=True)
    await match.play(*FOOLS_MATE)
    return (await site.record(match.id))["id"]


async def _standings(site):
    async with Client(site.url) as client:
        leaders = await client.leaderboard()
        return {
            each.username: (await client.profile(each.username)).ratings["blind"]
            for each in leaders
        }


async def test_an_annulled_game_gives_its_points_back_once_and_for_good(postgres, tmp_path):
    """It is played on PostgreSQL, and restored and rebuilt on SQLite."""
    database, backup = {"database_url": postgres.new_database()}, tmp_path / "backup.gz"
    with Server(tmp_path, **database) as server:
        async with api_client(server.url) as site:
            ann, ben, cheat = [await site.account(name) for name in ("Ann", "Ben", "Cheat")]
            unfair = await _black_wins(site, ann, cheat)
            await _black_wins(site, ben, ann)
            await _black_wins(site, ben, ann)
            before = await _standings(site)
            assert list(before) == sorted(before, key=lambda name: -before[name].rating)

            address = f"{site.url}/review/{unfair}?ply=2"
            assert admin(server, "annul", address, **database) == "The game is annulled.\n"
            assert "already" in admin(server, "annul", unfair, **database)
            after = await _standings(site)
            assert (after.keys(), after["Ben"]) == ({"Ann", "Ben"}, before["Ben"])
            assert abs(after["Ann"].rating - (before["Ann"].rating + 162.3)) < 1
            assert (after["Ann"].games, len(after["Ann"].history)) == (2, 2)
            assert after["Ann"].history[-1].rating == after["Ann"].rating
            newcomer = (await site.http.get("/players/Cheat")).json()["ratings"]["blind"]
            assert newcomer == {"rating": 1500, "deviation": 350, "games": 0, "history": []}
            (row,) = (await site.http.get("/players/Cheat/games")).json()["games"]
            assert (row["annulled"], row["rated"]) == (True, False)
            assert (await site.http.get("/players/Cheat/score/Ann")).json()["wins"] == 0

            await _black_wins(site, ann, ben)
            await ann.post("/reports", username="Cheat", reason="cheating", game=unfair)
            last = await _standings(site)
            operate("backup", backup, data_dir=server.data_dir, **database)

    (tmp_path / "new").mkdir()
    restored = Server(tmp_path / "new")
    operate("restore", backup, data_dir=restored.data_dir)
    with closing(sqlite3.connect(restored.data_dir / "halfboard.db")) as tables, tables:
        for table in SCHEMA.metadata.tables.keys() - {"paired_logs"}:
            tables.execute(f"DELETE FROM {table}")
    operate("rebuild-archive", data_dir=restored.data_dir)
    admin(restored, "grant", "Ben")
    with restored:
        async with api_client(restored.url) as ben.site:
            assert await _standings(ben.site) == last
            assert (await ben.get("/moderation/reports")).json()["total"] == 1
            acts = (await ben.get("/moderation/acts")).json()["acts"]
            assert [(act["action"], act["game"]) for act in acts[1:]] == [("annul", unfair)]
