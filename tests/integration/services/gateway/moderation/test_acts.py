import pytest
from websockets.exceptions import ConnectionClosed

from testkit.client import FOOLS_MATE, PASSWORD, eventually
from testkit.moderators import admin


async def _act(moderator, action, target, **details):
    return await moderator.post("/moderation/acts", action=action, target=target, **details)


async def _leaders(site):
    players = (await site.http.get("/leaderboard?mode=vanilla")).json()["players"]
    return [player["username"] for player in players]


async def test_a_ban_ends_sessions_sockets_games_and_tournaments(server, site, moderator):
    other, culprit = players = await site.account(), await site.account()
    rated, live = await site.match(players, mode="vanilla", rated=True), await site.match(players)
    await rated.play(*FOOLS_MATE)
    await live.play(*FOOLS_MATE[:2])
    await site.record(rated.id)
    terms = {"name": "Cup", "format": "round_robin", "mode": "blind"}
    cup = await other.post("/tournaments", clock={"initial": 60, "increment": 0}, **terms)
    entry = f"/tournaments/{cup.json()['id']}"
    assert (await culprit.post(f"{entry}/join")).status_code == 200
    assert culprit.username in await _leaders(site)

    assert "is banned" in admin(server, "ban", culprit.username.upper(), "--note", "An engine")
    with pytest.raises(ConnectionClosed) as closed:
        await live.black.until(lambda _: False)
    assert closed.value.rcvd.code == 4401
    assert (await live.white.until_over())["result"] == "1-0"
    assert (await culprit.get("/me")).status_code == 401
    login = {"username": culprit.username, "password": PASSWORD}
    for path in ("/sessions", "/recovery/code"):
        refused = await site.http.post(path, json={**login, "code": culprit.recovery_code})
        assert (refused.status_code, refused.json()["code"]) == (403, "banned")
    assert culprit.username not in await _leaders(site)

    async def has_left():
        return not (await site.http.get(entry)).json()["standings"]

    await eventually(has_left)
    await other.post(f"{entry}/cancel")
    assert not (await _act(moderator, "ban", culprit.id)).json()["changed"]
    await _act(moderator, "unban", culprit.username)
    assert await site.sign_in(culprit.username)
    assert culprit.username in await _leaders(site)
    unban, ban = (await moderator.get("/moderation/acts")).json()["acts"][:2]
    assert (unban["action"], unban["moderator"]["id"]) == ("unban", moderator.id)
    assert (ban["moderator"], ban["player"]["id"], ban["note"]) == (None, culprit.id, "An engine")


async def test_a_new_username_shows_everywhere_and_leaves_with_its_player(site, moderator):
    rude, other = players = await site.account("Rude_Name"), await site.account()
    finished, live = await site.match(players), await site.match(players)
    await finished.play(*FOOLS_MATE)
    await site.record(finished.id)
    notes = f"/games/{finished.id}/notes"
    await other.request("PUT", notes, json={"pgn": '[White "Rude_Name"]\n*', "revision": 0})

    for name, code in ((other.username, "username_taken"), ("no spaces", "bad_request")):
        assert (await _act(moderator, "rename", rude.id, name=name)).json()["code"] == code
    await _act(moderator, "rename", "rude_name", name="Polite_Name")
    await live.black.until(lambda frame: frame["seats"]["w"]["username"] == "Polite_Name")
    assert (await rude.get("/me")).json()["username"] == "Polite_Name"

    async def has_left_past_games():
        return "Rude_Name" not in (await other.get("/me/export")).text

    await eventually(has_left_past_games)
    assert len((await other.get("/games", name="polite")).json()["games"]) == 1
    assert (await site.http.get("/players/Rude_Name")).status_code == 404
    assert (await rude.get("/me/export")).json()["moderation"][0]["formerName"] == "Rude_Name"

    await rude.request("DELETE", "/me", json={"password": PASSWORD})
    assert "_Name" not in (await moderator.get("/moderation/acts")).text


async def test_only_a_moderator_acts_and_never_on_another(server, site, moderator):
    member, guest = await site.account(), await site.guest()
    program = await site.guest()
    program.token = (await moderator.post("/me/tokens")).json()["token"]
    for outsider in (member, guest, program):
        assert (await _act(outsider, "grant", member.id)).status_code == 403
        for path in ("reports", "acts", f"players/{member.username}"):
            assert (await outsider.get(f"/moderation/{path}")).status_code == 403

    assert (await _act(moderator, "grant", guest.id)).json()["code"] == "account_needed"
    await _act(moderator, "grant", member.username)
    for action in ("ban", "rename", "reset_password", "revoke"):
        assert (await _act(member, action, moderator.username)).status_code == 403
    assert (await member.get("/me/account")).json()["moderator"]
    assert "no longer" in admin(server, "revoke", member.username)
    assert (await member.get("/moderation/reports")).status_code == 403


async def test_a_live_game_cannot_be_annulled(site, moderator):
    match = await site.match()
    assert (await _act(moderator, "annul", match.id)).status_code == 404
    assert (await _act(moderator, "annul", "a.b *")).status_code == 404


async def test_an_annulled_game_is_marked_in_its_frames_its_record_and_its_pgn(site, moderator):
    match = await site.match()
    await match.play(*FOOLS_MATE)
    await site.record(match.id)
    assert "Annulled" not in (await site.http.get(f"/games/{match.id}/pgn")).text
    await _act(moderator, "annul", match.id)
    assert '[Annulled "true"]' in (await site.http.get(f"/games/{match.id}/pgn")).text
    assert (await site.record(match.id))["annulled"]
    await match.white.until(lambda frame: frame["annulled"])
    assert (await match.white.command("offer_rematch"))["annulled"]


async def test_a_link_sets_a_password_once(server, site, moderator):
    member = await site.account()
    replaced = (await _act(moderator, "reset_password", member.username)).json()["resetPath"]
    link = admin(server, "reset-password", member.username).splitlines()[0]
    assert link.startswith(f"{server.url}/reset-password#")

    async def use(link, password):
        body = {"secret": link.partition("#")[2], "password": password}
        return (await site.http.post("/recovery/link", json=body)).status_code

    assert await use(replaced, "another password") == 403
    assert await use(link, "short") == 422
    assert [await use(link, "another password") for _ in range(2)] == [201, 403]
    assert (await member.get("/me")).status_code == 401
    assert await site.sign_in(member.username, "another password")
