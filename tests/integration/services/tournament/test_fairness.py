import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from halfboard_tournament.quota import MAX_UNFINISHED_AN_ORGANISER
from testkit.client import FOOLS_MATE, Guest, api_client
from testkit.cluster import running_cluster
from testkit.moderators import new_moderator
from testkit.restores import operate
from testkit.tournaments import TERMS, created, next_game, next_match, when


async def started(site, **terms):
    """Return the tournament's path, its organiser, who does not play, and its two players."""
    organiser, *players = [await site.account() for _ in range(3)]
    path = await created(organiser, players, **terms)
    await organiser.post(f"{path}/start")
    return path, organiser, players


async def won_by_black(site):
    path, organiser, players = await started(site)
    match = await next_match(site, path, players)
    await match.play(*FOOLS_MATE)
    details = await when(site, path, lambda it: it["status"] == "finished")
    assert details["winners"] == [players[1].username]
    await site.record(match.id)
    return path, organiser, players, match.id


async def listed(site, path):
    rows = (await site.http.get("/tournaments")).json()["tournaments"]
    return next(row for row in rows if path.endswith(row["id"]))


@pytest.mark.parametrize(
    ("terms", "sees_all"), [({}, False), ({"rated": True}, False), ({"watch": "all"}, True)]
)
async def test_an_organiser_sees_all_only_if_the_terms_say_so(site, terms, sees_all):
    path, organiser, players = await started(site, **terms)
    match = await next_match(site, path, players)
    await match.play("e2e4")
    over_http = (await organiser.get(f"/games/{match.id}")).json()
    for frame in (over_http, (await organiser.sit(match.id)).state):
        assert (frame["seesAll"], frame["truth"] is not None) == (sees_all, sees_all)
    assert (await listed(site, path))["watch"] == ("all" if sees_all else "calls")

    room = path.replace("/tournaments", "/chat/tournament")
    await organiser.post(room, text="Good luck")
    assert len((await players[0].get(room)).json()["messages"]) == (not sees_all)


async def test_black_wins_by_forfeit_after_a_look_at_the_game(site):
    path, _, (_, black) = await started(site, clock={"perMove": 5})
    await (await black.sit(await next_game(path, black))).connection.close()
    details = await when(site, path, lambda it: it["status"] == "finished")
    assert [(it["result"], it["forfeit"]) for it in details["games"]] == [("0-1", True)]
    assert details["winners"] == [black.username]


async def test_a_winner_is_not_named_while_banned(server, site):
    path, _, (_, winner), _ = await won_by_black(site)
    moderator = Guest(site, new_moderator(server))
    for action, winners in (("ban", []), ("unban", [winner.username])):
        await moderator.post("/moderation/acts", action=action, target=winner.id)
        details = (await site.http.get(path)).json()
        assert details["winners"] == (await listed(site, path))["winners"] == winners
        marked = [it["username"] for it in details["standings"] if it["banned"]]
        assert marked == ([] if winners else [winner.username])


async def test_a_game_that_is_annulled_while_the_server_is_down_leaves_the_standings(
    own_server, own_site
):
    path, _, _, game = await won_by_black(own_site)
    own_server.stop()
    await asyncio.to_thread(operate, "admin", "annul", game, data_dir=own_server.data_dir)
    own_server.start()
    details = await when(own_site, path, lambda it: it["games"][0]["annulled"])
    assert [it["score"] for it in details["standings"]] == [0, 0]
    assert details["winners"] == (await listed(own_site, path))["winners"] == []


async def test_parallel_requests_to_two_replicas_stay_within_the_quota(tmp_path):
    replicas = ("gateway", "game", "archive", "tournament", "tournament")
    with running_cluster(tmp_path, replicas) as cluster:
        async with api_client(cluster.all("gateway")[0].url) as site:
            organiser = await site.account()
            requests = (organiser.post("/tournaments", **TERMS) for _ in range(40))
            answers = await asyncio.gather(*requests)
    outcomes = Counter(answer.json().get("code") for answer in answers)
    assert outcomes == {None: 20, "quota_exceeded": 20}


async def test_starting_a_weekly_one_by_hand_does_not_pass_the_quota(site):
    organiser, other = await site.account(), await site.account()
    start = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    weekly = [
        await created(organiser, [organiser, other], weekly=True, startsAt=start) for _ in range(3)
    ]
    for _ in range(MAX_UNFINISHED_AN_ORGANISER - 4):
        await created(organiser, [])
    answers = await asyncio.gather(*(organiser.post(f"{path}/start") for path in weekly))
    assert Counter(it.json().get("code") for it in answers) == {None: 1, "quota_exceeded": 2}
