"""Challenges, the inbox, correspondence, push and watching, each checked by axe on the way."""

import json

import pytest
from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.accounts import member, sign_out
from testkit.browser.player import SMALL_PHONE, play
from testkit.push import running_push_service
from testkit.server import Server

# In place of the browser's own push service, which is on the internet.
SUBSCRIBE_TO = """(json) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => json });
}"""
NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ body, tag }) => [body, tag]);
}"""


@pytest.fixture(scope="module")
def push_service(tmp_path_factory):
    with running_push_service(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def server(tmp_path_factory, push_service):
    with Server(tmp_path_factory.mktemp("server"), **push_service.server_options) as running:
        yield running


def challenge(player, username, clock="Days"):
    player.visit(f"/?invite={username}")
    for option in ("White", clock):
        player.press(player.page.get_by_role("radio", name=option))
    player.press(player.button(f"Challenge {username}"))
    expect(player.page.get_by_role("heading", name="You have challenged")).to_be_visible()


def link(player, name):
    return player.page.get_by_role("link", name=name, exact=True)


def test_a_game_of_days_from_the_challenge_to_the_home_page(visitor):
    host, invited = visitor(), visitor(SMALL_PHONE)
    host_name, invited_name = member(host), member(invited)
    challenge(host, invited_name)
    expect(link(invited, f"{host_name} challenges you")).to_be_visible()
    host.press(link(host, "Lobby"))

    invited.press(invited.button("Inbox: 1 waiting"))
    expect(invited.page.get_by_role("dialog")).to_contain_text("3 days a move")
    assert serious_faults(invited.page) == []
    invited.press(invited.button("Accept"))
    expect(invited.page.locator(".far .clock")).to_have_text("2d 23h")
    invited.press(link(invited, "Play"))
    your_move = invited.page.get_by_role("region", name="Your move")
    expect(invited.page.get_by_role("region", name="In progress")).to_contain_text("Their move")

    host.press(link(host, f"Your game against {invited_name} has begun"))
    host.move("e2e4")
    expect(your_move).to_contain_text("2d 23h")
    expect(your_move).to_be_in_viewport(ratio=1)
    invited.press(your_move.get_by_role("link"))
    invited.move("e7e5")
    invited.page.go_back()
    expect(invited.page.get_by_role("region", name="In progress")).to_contain_text("Their move")

    host.wait_for_turn()
    host.move("g1f3")
    expect(invited.button("Inbox: 1 waiting")).to_be_visible()
    sign_out(invited)
    expect(invited.button("Inbox")).to_be_visible()


def test_a_pest_is_declined_blocked_and_forgiven(visitor):
    pest, player = visitor(), visitor()
    pest.tolerate("status of 403")
    username = member(player)
    challenge(pest, username)
    player.page.goto(pest.page.url)
    player.press(player.button("Block"))
    expect(pest.prompt).to_contain_text("Challenge declined")

    pest.visit(f"/players/{username}")
    pest.press(link(pest, "Challenge"))
    pest.press(pest.button(f"Challenge {username}"))
    expect(pest.page.get_by_role("alert")).to_contain_text("does not accept your challenges")
    player.visit("/account")
    player.press(player.button("Unblock Guest"))
    expect(player.page.get_by_text("Blocked players")).to_be_hidden()
    with player.page.expect_response("**/me/blocks/*"):
        player.press(player.button("Dismiss"))
    pest.press(pest.button(f"Challenge {username}"))
    expect(player.button("Inbox: 1 waiting")).to_be_visible()


def test_a_player_who_opts_in_is_shown_a_pushed_challenge(visitor, server, push_service):
    host, player, browser = (
        visitor(),
        visitor(permissions=["notifications"]),
        push_service.browser(),
    )
    player.site = server.url  # a service worker needs loopback or https
    username = member(player)
    player.page.evaluate(SUBSCRIBE_TO, browser.subscription)
    player.press(player.button("Inbox"))
    with player.page.expect_response(lambda response: response.request.method == "PUT"):
        player.press(player.page.get_by_role("switch", name="Notify me"))
    challenge(host, username)
    message = browser.next_message()

    chromium = player.page.context.new_cdp_session(player.page)
    with_ids = []
    chromium.on("ServiceWorker.workerRegistrationUpdated", with_ids.append)
    chromium.send("ServiceWorker.enable")
    while not any(event["registrations"] for event in with_ids):
        player.page.wait_for_timeout(20)
    registration = next(each for event in with_ids for each in event["registrations"])
    push = {"origin": server.url, "data": json.dumps(message)}
    chromium.send(
        "ServiceWorker.deliverPushMessage",
        {**push, "registrationId": registration["registrationId"]},
    )
    for _ in range(400):
        if shown := player.page.evaluate(NOTIFICATIONS):
            break
        player.page.wait_for_timeout(50)
    assert shown == [["Guest challenges you", message["game"]]]


def test_a_spectator_who_sees_all_can_look_at_either_half(visitor):
    white, black, spectator = visitor(), visitor(), visitor(SMALL_PHONE)
    white.choose()
    white.press(white.page.get_by_role("switch", name="Spectators see all"))
    white.press(white.button("Create an invitation"))
    address = white.page.get_by_label("Invitation link").input_value()
    spectator.page.goto(address)
    expect(spectator.page.locator(".board-cover")).to_contain_text("Spectators see all")
    black.accept(address)
    play(white, black, "e2e4", "e7e5")
    white.wait_for_turn()
    white.attempt("e4e5")

    expect(spectator.page.get_by_text("Refused this turn: e4–e5")).to_be_in_viewport(ratio=0.99)
    spectator.sees("e4", "white pawn")
    assert serious_faults(spectator.page) == []
    spectator.press(spectator.page.get_by_role("radio", name="Black"))
    spectator.sees("e4")
    spectator.sees("e5", "black pawn")
    expect(white.pieces).to_have_count(16)
