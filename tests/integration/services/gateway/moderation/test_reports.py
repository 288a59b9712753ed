import pytest

from halfboard.client import Client
from testkit.client import eventually


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"username": "nobody-at-all"}, 404),
        ({"username": "\x00"}, 404),
        ({"game": "nonsense", "color": "w"}, 404),
        ({"username": "someone", "comment": "x" * 501}, 422),
        ({"username": "someone", "comment": "\x00"}, 422),
    ],
)
async def test_a_report_has_to_name_someone_and_be_short(site, body, status):
    reporter = await site.guest()
    assert (await reporter.post("/reports", reason="abuse", **body)).status_code == status


async def test_a_player_has_at_most_twenty_reports_waiting(site):
    match = await site.match()
    about = {"reason": "other", "game": match.id, "color": "b"}
    assert (await match.guests[1].post("/reports", **about)).status_code == 422
    answers = [await match.guests[0].post("/reports", comment=str(n), **about) for n in range(21)]
    assert [answer.status_code for answer in answers] == [204] * 20 + [409]
    assert answers[-1].json()["code"] == "too_many_reports"


async def _reports_by(moderator, reporter):
    reports = (await moderator.get("/moderation/reports")).json()["reports"]
    return [report for report in reports if report["reporter"]["id"] == reporter.id]


async def test_a_report_waits_once_until_it_is_settled_or_its_author_leaves(site, moderator):
    reporter, accused = await site.guest(), await site.account()
    async with Client(site.url, reporter.token) as client:
        for reason in ("name", "name", "cheating"):
            await client.report(accused.username, reason, "<b>Look</b>")
    first, second = await _reports_by(moderator, reporter)
    assert (first["player"]["username"], first["comment"]) == (accused.username, "<b>Look</b>")
    assert len((await reporter.get("/me/export")).json()["reports"]) == 2

    async with Client(site.url, moderator.token) as client:
        twice = [(await client.moderate("dismiss", first["id"])).changed for _ in range(2)]
        assert twice == [True, False]
        assert second["id"] in [report.id for report in await client.reports()]
    assert (await accused.get("/me/export")).json()["moderation"] == []
    await reporter.request("DELETE", "/me")
    assert await _reports_by(moderator, reporter) == []


async def test_a_moderator_reads_nothing_about_a_game_that_they_are_playing(site, moderator):
    match = await site.match((moderator, await site.guest()))
    await match.play("e2e4", "e7e5")
    spectator = await site.guest()
    for color in "wb":
        await spectator.post("/reports", reason="other", game=match.id, color=color, comment="e5")
    assert await _reports_by(moderator, spectator) == []

    await match.white.command("resign")
    (report,) = await eventually(lambda: _reports_by(moderator, spectator))
    assert report["player"]["id"] == match.guests[1].id
