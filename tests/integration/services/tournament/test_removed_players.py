"""A ban or a deletion reaches tournaments and games, whatever is running at the time."""

from datetime import UTC, datetime, timedelta

from testkit.client import PASSWORD
from testkit.moderators import admin
from testkit.tournaments import created, next_game, when

ARENA = {"format": "arena", "minutes": 30}


async def test_a_deleted_player_is_not_paired_again(site):
    for _ in range(4):
        leaver, other = players = [await site.account() for _ in "wb"]
        path = await created(other, players, **ARENA)
        await other.post(f"{path}/start")
        await next_game(path, leaver)
        await leaver.request("DELETE", "/me", json={"password": PASSWORD})
        details = await when(
            site, path, lambda it: any(row["withdrawn"] for row in it["standings"])
        )
        assert len(details["games"]) == 1


async def test_a_ban_while_the_server_is_stopped_ends_games_entries_and_series(
    own_server, own_site
):
    culprit, other, third = [await own_site.account() for _ in range(3)]
    match = await own_site.match((culprit, other))
    await match.play("e2e4", "e7e5")
    entered = await created(other, [culprit, other])
    start = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    weekly = await created(culprit, [other, third], startsAt=start, weekly=True)
    await culprit.post(f"{weekly}/start")
    next_week = "/tournaments/" + (await when(own_site, weekly, lambda it: it["next"]))["next"]
    await when(own_site, next_week, lambda it: it["status"] == "waiting")
    own_server.kill()

    admin(own_server, "ban", culprit.username)
    own_server.start()
    assert (await own_site.record(match.id))["result"] == "0-1"
    await when(own_site, entered, lambda it: it["players"] == 1)
    called_off = await when(own_site, next_week, lambda it: it["cancelled"])
    assert called_off["next"] is None
