"""A moderator's powers stop at their own games and tournaments."""

import asyncio

import pytest

from testkit.client import FOOLS_MATE, Guest
from testkit.moderators import new_moderator
from testkit.studies import StudyLink
from testkit.tournaments import created, next_match, when

CUP = {"name": "Cup", "format": "round_robin", "mode": "vanilla"}
CLOCK = {"initial": 600, "increment": 0}


@pytest.fixture
async def playing_moderator(server, site):
    return Guest(site, await asyncio.to_thread(new_moderator, server))


async def status_of(moderator, action, target, **details):
    answer = await moderator.post("/moderation/acts", action=action, target=target, **details)
    return answer.status_code


async def test_nothing_is_done_to_a_live_opponent_or_to_ones_own_loss(
    site, playing_moderator, moderator
):
    opponent = await site.account()
    match = await site.match((playing_moderator, opponent), rated=True)
    for action in ("ban", "reset_password", "rename", "grant"):
        assert await status_of(playing_moderator, action, opponent.username) == 403
    await match.play(*FOOLS_MATE)
    await site.record(match.id)

    assert await status_of(playing_moderator, "annul", f"{site.url}/games/{match.id}") == 403
    study = await StudyLink.create(opponent, game=match.id)
    assert await status_of(playing_moderator, "delete_study", study.id) == 403
    assert await status_of(playing_moderator, "rename", opponent.id) == 200
    await playing_moderator.post("/reports", reason="cheating", game=match.id, color="b")
    reports = (await moderator.get("/moderation/reports")).json()["reports"]
    (report,) = (each["id"] for each in reports if each["game"] == match.id)
    assert await status_of(playing_moderator, "dismiss", report) == 403
    assert await status_of(playing_moderator, "ban", opponent.id, report=report) == 403
    assert await status_of(moderator, "annul", match.id, report=report) == 200


async def test_a_reset_link_does_not_open_a_game_that_its_moderator_has_begun_since(
    site, playing_moderator
):
    opponent = await site.account()
    issued = await playing_moderator.post(
        "/moderation/acts", action="reset_password", target=opponent.username
    )
    body = {"secret": issued.json()["resetPath"].partition("#")[2], "password": "taken over"}
    match = await site.match((playing_moderator, opponent))
    assert (await site.http.post("/recovery/link", json=body)).status_code == 403
    await match.white.command("abort")
    assert (await site.http.post("/recovery/link", json=body)).status_code == 201


async def test_nothing_is_done_to_a_rival_in_a_tournament(site, playing_moderator):
    organiser, rival = await site.account(), await site.account()
    cup = (await organiser.post("/tournaments", clock=CLOCK, **CUP)).json()["id"]
    for entrant in (playing_moderator, rival):
        await entrant.post(f"/tournaments/{cup}/join")
    for person in (rival, organiser):
        assert await status_of(playing_moderator, "ban", person.username) == 403
    await organiser.post(f"/tournaments/{cup}/cancel")
    assert await status_of(playing_moderator, "ban", rival.username) == 200


async def test_the_winner_of_ones_own_tournament_is_not_banned(site, playing_moderator):
    winner = await site.account()
    players = [playing_moderator, winner]
    path = await created(winner, players)
    await winner.post(f"{path}/start")
    match = await next_match(site, path, players)
    await match.play(*FOOLS_MATE[:2])
    await (await playing_moderator.sit(match.id)).command("resign")
    await when(site, path, lambda it: it["winners"] == [winner.username])
    assert await status_of(playing_moderator, "ban", winner.username) == 403
