import pytest

from testkit.client import FOOLS_MATE, PASSWORD, Guest


@pytest.mark.parametrize("kind", ["account", "guest"])
async def test_a_banned_player_can_export_and_delete_and_nothing_else(site, moderator, kind):
    culprit = await getattr(site, kind)()
    match = await site.match((culprit, await site.guest()))
    await match.play(*FOOLS_MATE)
    await site.record(match.id)
    await moderator.post("/moderation/acts", action="ban", target=culprit.id)
    if kind == "account":
        assert (await culprit.get("/me/export")).status_code == 401
        login = {"username": culprit.username, "password": PASSWORD, "evenIfBanned": True}
        culprit = Guest(site, (await site.http.post("/sessions", json=login)).json())

    assert (await culprit.get("/me/account")).json()["banned"]
    for path in ("/games", "/me/tokens", "/reports", "/accounts"):
        assert (await culprit.post(path, mode="blind")).status_code == 401
    assert (await culprit.sit(match.id)).state["you"] is None
    export = (await culprit.get("/me/export")).json()
    assert [game["record"]["id"] for game in export["games"]] == [match.id]
    assert (await culprit.request("DELETE", "/me", json={"password": PASSWORD})).status_code == 204
    assert (await culprit.get("/me/export")).status_code == 401


async def test_a_guest_whose_ban_is_lifted_is_themselves_again(site, moderator):
    guest = await site.guest()
    for action, status in (("ban", 401), ("unban", 200)):
        await moderator.post("/moderation/acts", action=action, target=guest.id)
        assert (await guest.get("/me")).status_code == status
