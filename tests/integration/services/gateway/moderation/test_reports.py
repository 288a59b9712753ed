import pytest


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
