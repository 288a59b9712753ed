"""Push, against a stand-in that decrypts each message. No real push service is contacted."""

import asyncio

import pytest

from halfboard.runtime.settings import Settings
from halfboard_gateway.notices.push_services import PushServices
from testkit.client import PASSWORD, api_client, eventually
from testkit.push import running_push_service
from testkit.restores import operate
from testkit.server import Server

DAILY = {"perMove": 86_400}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with running_push_service(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    with Server(tmp_path_factory.mktemp("server"), **service.server_options) as running:
        yield running


async def subscribed(site, browser):
    player = await site.account()
    assert (await player.request("PUT", "/me/push", json=browser.subscription)).status_code == 204
    return player


async def test_a_challenge_and_each_turn_by_correspondence_are_pushed_and_nothing_else(
    site, service
):
    browser = service.browser()
    white, black = await site.account(), await subscribed(site, browser)
    live = await site.match((white, black))
    await live.play("e2e4")

    slow = await site.match((white, black), clock=DAILY, invite=black.username)
    challenge = await browser.receive()
    assert (challenge["type"], challenge["game"]) == ("challenge", slow.id)
    assert challenge["opponent"]["name"] == white.username
    assert browser.signed_by == (await black.get("/me/push")).json()["key"]

    for ply, (failed, move, reply) in enumerate([("g1g3", "g1h3", "e7e5"), ("a2", "a2a3", "a7a6")]):
        await slow.white.commit(failed)
        await slow.play(move, reply)
        turn = await browser.receive()
        assert turn == {**challenge, "type": "your_turn", "ply": 2 * ply + 1}
    assert browser.requests.empty()


async def test_a_host_is_told_that_their_game_has_begun(site, service):
    browser = service.browser()
    match = await site.match((await subscribed(site, browser), await site.guest(name="<b>Bo</b>")))
    message = await browser.receive()
    assert (message["type"], message["game"]) == ("game_started", match.id)
    assert message["opponent"]["name"] == "<b>Bo</b>"


async def test_a_busy_service_is_tried_again_and_a_dead_subscription_is_dropped(site, service):
    browser = service.browser(503, 410)
    player = await subscribed(site, browser)
    await (await site.guest()).create(invite=player.username)
    assert await browser.receive() == await browser.receive()

    async def is_dropped():
        return (await player.get("/me/push")).json()["endpoint"] is None

    await eventually(is_dropped)


async def test_a_push_is_urgent_and_is_kept_for_as_long_as_it_can_be_acted_on(site, service):
    browser = service.browser()
    player, other = await subscribed(site, browser), await site.account()

    async def seconds_kept():
        await browser.receive()
        assert browser.headers["Urgency"] == "high"
        return int(browser.headers["TTL"])

    await site.match((player, other))
    assert await seconds_kept() == 300
    slow = await site.match((other, player), clock={"perMove": 7 * 86_400}, invite=player.username)
    assert await seconds_kept() == 14 * 86_400
    await slow.play("e2e4")
    assert await seconds_kept() == 7 * 86_400


async def test_one_token_signs_many_pushes_and_names_the_site_as_contact(site, service):
    tokens = set()
    for browser in (service.browser(), service.browser()):
        await (await site.guest()).create(invite=(await subscribed(site, browser)).username)
        await browser.receive()
        tokens.add(browser.headers["Authorization"])
        assert browser.claims["sub"] == "https://127.0.0.1"
    assert len(tokens) == 1


async def test_a_service_that_asks_for_a_pause_gets_it(server, site, service):
    patient, hopeless = service.browser(429), service.browser(429)
    patient.retry_after, hopeless.retry_after = "4", "Fri, 31 Dec 2100 23:59:59 GMT"
    for browser in (hopeless, patient):
        await (await site.guest()).create(invite=(await subscribed(site, browser)).username)
    assert await patient.receive() == await patient.receive()
    assert patient.arrivals[1] - patient.arrivals[0] >= 4
    assert (len(hopeless.arrivals), "status=429" in server.log) == (1, True)


def test_the_services_of_every_browser_are_allowed_by_default():
    services = PushServices(Settings().push_hosts)
    for host in (
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
    ):
        assert services.address(f"https://{host}/send/abc").host == host


async def test_a_redirect_is_not_followed(server, site, service):
    browser, elsewhere = service.browser(307), service.browser()
    service.redirects_to = elsewhere.subscription["endpoint"]
    await (await site.guest()).create(invite=(await subscribed(site, browser)).username)

    async def has_given_up():
        return "status=307" in server.log

    await eventually(has_given_up)
    assert elsewhere.requests.empty()
    assert browser.subscription["endpoint"] not in server.log


async def test_a_subscription_is_checked(site, service):
    player, good = await site.guest(), service.browser().subscription
    for change, code in [
        ({"endpoint": good["endpoint"].replace("https", "http")}, "bad_request"),
        ({"endpoint": good["endpoint"].replace("127.0.0.1", "localhost")}, "unknown_push_service"),
        ({"keys": {**good["keys"], "p256dh": "B" * 87}}, "bad_request"),
        ({"keys": {**good["keys"], "auth": "AAAA"}}, "bad_request"),
    ]:
        answer = await player.request("PUT", "/me/push", json=good | change)
        assert (answer.status_code, answer.json()["code"]) == (422, code)


async def test_a_subscription_ends_with_its_session_or_the_browsers_next_player(site, service):
    browser = service.browser()
    first, second = await subscribed(site, browser), await subscribed(site, browser)
    assert (await first.get("/me/export")).json()["push"] == []
    elsewhere = await site.sign_in(second.username)
    assert (await elsewhere.get("/me/export")).json()["push"] == [browser.subscription["endpoint"]]
    await second.request("DELETE", "/sessions/current")
    assert (await elsewhere.get("/me/export")).json()["push"] == []

    third = await subscribed(site, browser)
    assert (await third.request("DELETE", "/me", json={"password": PASSWORD})).status_code == 204


async def test_a_backup_keeps_the_key_subscriptions_challenges_and_blocks(
    server, site, service, tmp_path
):
    browser = service.browser()
    player, host, pest = await subscribed(site, browser), await site.account(), await site.account()
    await player.request("PUT", f"/me/blocks/{pest.username}")
    waiting = await host.create(invite=player.username)
    await browser.receive()
    key = browser.signed_by
    operate("backup", tmp_path / "backup", data_dir=server.data_dir)
    operate("restore", tmp_path / "backup", data_dir=tmp_path / "data")

    with Server(tmp_path, **service.server_options) as restored:
        async with api_client(restored.url) as new_site:
            player.site = host.site = pest.site = new_site
            incoming = (await player.get("/me/challenges")).json()["incoming"]
            assert [row["id"] for row in incoming] == [waiting]
            refused = await pest.post("/games", mode="blind", invite=player.username)
            assert refused.json()["code"] == "blocked"
            game = await host.create(invite=player.username)
            assert ((await browser.receive())["game"], browser.signed_by) == (game, key)


async def test_pushes_at_the_same_moment_each_reach_their_own_player(site, service):
    host, browsers = await site.account(), [service.browser() for _ in range(4)]
    players = [await subscribed(site, browser) for browser in browsers]
    created = await asyncio.gather(
        *(host.post("/games", mode="blind", invite=player.username) for player in players)
    )
    for browser, response in zip(browsers, created, strict=True):
        assert (await browser.receive())["game"] == response.json()["id"]
