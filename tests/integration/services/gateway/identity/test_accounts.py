import pytest

from testkit.client import FOOLS_MATE, PASSWORD, Guest


async def test_a_guest_becomes_an_account_and_finds_their_games_on_another_device(server, site):
    match = await site.match()
    await match.play(*FOOLS_MATE)
    await site.record(match.id)
    guest = match.guests[0]
    await guest.post("/accounts", username=" Blind_One ", password=PASSWORD)

    elsewhere = await site.sign_in("blind_one", PASSWORD.replace("ö", "o\u0308"))
    for session in (guest, elsewhere):
        me = (await session.get("/me")).json()
        assert me == {"id": guest.id, "name": "Blind_One", "username": "Blind_One"}
        assert [row["id"] for row in (await session.get("/games")).json()["games"]] == [match.id]
    assert await site.sign_in("Blind_One", "not the password") is None
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("*.db*"))
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored


async def test_a_username_is_taken_whatever_its_case(site):
    taken = (await site.account()).username
    for username in (taken.upper(), "Casual"):
        response = await (await site.guest()).post(
            "/accounts", username=username, password=PASSWORD
        )
        assert response.json()["code"] == "username_taken"


@pytest.mark.parametrize(
    ("username", "password"),
    [("ab", PASSWORD), ("<b>x</b>", PASSWORD), ("nul\x00l", PASSWORD), ("fine", "short")],
)
async def test_a_bad_username_or_password_is_refused(site, username, password):
    response = await (await site.guest()).post("/accounts", username=username, password=password)
    assert response.status_code == 422
    assert await site.sign_in(username, password) is None


async def test_a_new_password_ends_the_other_sessions(site):
    here = await site.account()
    there = await site.sign_in(here.username)
    for current, status in (("a wrong guess", 403), (PASSWORD, 204)):
        change = {"current": current, "new": "another one"}
        assert (await here.request("PUT", "/me/password", json=change)).status_code == status

    assert [(await each.get("/me")).status_code for each in (here, there)] == [200, 401]
    assert await site.sign_in(here.username) is None
    assert await site.sign_in(here.username, "another one")


async def test_an_api_token_plays_but_cannot_manage_and_can_be_revoked(site):
    owner, stranger = await site.account(), await site.guest()
    issued = (await owner.post("/me/tokens", name="my bot")).json()
    program = Guest(site, {"token": issued.pop("token"), "player": {"id": owner.id}})
    assert (await owner.get("/me/tokens")).json() == {"tokens": [issued]}

    socket = await program.sit(await program.create())
    assert socket.state["seats"]["w"]["username"] == owner.username
    for method, path in (("POST", "/me/tokens"), ("DELETE", "/me"), ("GET", "/me/export")):
        assert (await program.request(method, path)).status_code == 403

    assert (await stranger.request("DELETE", f"/me/tokens/{issued['id']}")).status_code == 404
    assert (await owner.request("DELETE", f"/me/tokens/{issued['id']}")).status_code == 204
    await socket.connection.wait_closed()
    assert (socket.connection.close_code, (await program.get("/me")).status_code) == (4401, 401)


async def test_an_export_has_the_players_own_view_of_a_game_in_progress(site):
    match = await site.match()
    await match.play("e2e4", "g8f6")
    white = match.guests[0]
    export = await white.get("/me/export")
    (game,) = export.json()["unfinishedGames"]
    assert game == {"id": match.id, "frame": (await white.get(f"/games/{match.id}")).json()}
    assert "g8f6" not in export.text


async def test_a_guests_cookie_gives_back_their_token_and_authorises_nothing(site):
    async def recalled():
        return (await site.http.get("/guests/remembered")).json()

    assert await recalled() is None
    first, second = await site.guest(), await site.guest()
    assert (await recalled())["token"] == second.token
    renewed = await first.request("PUT", "/guests/remembered")
    assert {"HttpOnly", "SameSite=strict"} <= set(renewed.headers["set-cookie"].split("; "))
    assert (await recalled())["token"] == first.token
    assert (await site.http.get("/me")).status_code == 401
    await first.post("/accounts", username="was_a_guest", password=PASSWORD)
    assert await recalled() is None
