import gzip
import json
import sqlite3
from contextlib import closing

from testkit.client import FOOLS_MATE, PASSWORD
from testkit.restores import operate


async def finished(site, players=None, **options):
    match = await site.match(players, **options)
    await match.play(*FOOLS_MATE)
    await site.record(match.id)
    return match.id


async def test_a_dump_holds_finished_public_games_and_nothing_of_anyone_deleted(
    site, server, tmp_path
):
    ann, ben, leaver = [await site.account() for _ in range(3)]
    ours = {
        "kept": await finished(site, (ann, ben), public=True, rated=True),
        "private": await finished(site, (ann, ben)),
        "deleted": await finished(site, (ann, leaver), public=True),
        "other mode": await finished(site, (ann, ben), public=True, mode="vanilla"),
        "live": (await site.match((ann, ben), public=True)).id,
    }
    assert (await leaver.request("DELETE", "/me", json={"password": PASSWORD})).status_code == 204

    file = tmp_path / "games.jsonl.gz"
    operate("dump", file, "--mode", "blind", "--since", "2020-01-01", data_dir=server.data_dir)
    text = gzip.decompress(file.read_bytes()).decode()
    assert [kind for kind, game in ours.items() if game in text] == ["kept"]
    assert not any(secret in text for secret in (leaver.username, leaver.id, ann.id))
    (game,) = [it for it in map(json.loads, text.splitlines()) if it["id"] == ours["kept"]]
    assert (game["format"], game["result"], game["rated"]) == (1, "0-1", True)
    assert (game["seats"]["w"]["username"], game["seats"]["w"]["rating"]) == (ann.username, 1500)
    assert [step["uci"] for step in game["steps"]] == [None, *FOOLS_MATE]


def test_a_dump_needs_a_database_of_this_release(tmp_path):
    command = ("dump", tmp_path / "games.jsonl")
    assert "no Halfboard data" in operate(*command, succeeds=False, data_dir=tmp_path)
    with closing(sqlite3.connect(tmp_path / "halfboard.db")) as database:
        database.executescript("CREATE TABLE gateway_schema AS SELECT '9999' AS version_num")
    assert "not this release's" in operate(*command, succeeds=False, data_dir=tmp_path)
    assert not command[1].exists()
