"""Sessions that end unasked, and answers that are lost on the way into one."""

import secrets
from urllib.parse import quote

import httpx
import pytest
from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.accounts import PASSWORD, enter, member, sign_in, sign_out
from testkit.browser.player import SMALL_PHONE
from testkit.moderators import admin

NEW_PASSWORD = "a new password"


def _sign_in_here(player, username, password=PASSWORD):
    player.page.get_by_label("Username").fill(username)
    player.page.get_by_label("Password").fill(password)
    player.press(player.button("Sign in"))


def _lose_answer(player, server, path, *, stays_offline=False):
    """Let the next such request reach the server, and its answer never come back."""

    def lose(route):
        route.fetch(url=f"{server.url}/api/v1{path}", headers=_without_origin(route.request))
        if stays_offline:
            player.page.route("**/api/v1/**", lambda later: later.abort())
        route.abort()

    player.tolerate("ERR_FAILED")
    player.page.route(f"**/api/v1{path}", lose, times=1)


def _without_origin(request):
    return {name: value for name, value in request.headers.items() if name != "origin"}


def _opens(server, username, code):
    reset = {"username": username, "code": code, "password": NEW_PASSWORD}
    return httpx.post(f"{server.url}/api/v1/recovery/code", json=reset, trust_env=False).is_success


def test_an_ended_session_is_announced_and_leads_back_to_the_game(visitor):
    player, elsewhere = visitor(SMALL_PHONE), visitor()
    name = member(player)
    player.press(player.button("I have saved it"))
    player.challenge_bot()
    page, game, closed_tab = player.page, player.page.url, visitor()
    for device in (closed_tab, elsewhere):
        sign_in(device, name)
    closed_tab.page.goto("about:blank")
    elsewhere.page.get_by_label("Current password").fill(PASSWORD)
    elsewhere.page.get_by_label("New password").fill(NEW_PASSWORD)
    elsewhere.press(elsewhere.button("Change password"))

    notice = page.get_by_role("dialog", name="You have been signed out")
    expect(notice).to_contain_text(name)
    assert serious_faults(page) == []
    player.press(notice.get_by_role("link", name="Sign in"))
    _sign_in_here(player, name, NEW_PASSWORD)
    expect(page).to_have_url(game)
    player.move("e2e4")

    closed_tab.tolerate("401")
    closed_tab.page.goto(game)
    expect(closed_tab.page.get_by_role("dialog")).to_contain_text(name)
    closed_tab.page.keyboard.press("Escape")
    expect(closed_tab.page.get_by_role("dialog")).to_have_count(0)
    closed_tab.page.reload()
    expect(closed_tab.page.get_by_text(f"Sign in as {name} to play it")).to_be_visible()
    closed_tab.press(closed_tab.button("Only watch"))
    expect(closed_tab.page.get_by_text("You are listening in")).to_be_visible()

    player.tolerate("404")
    elsewhere.press(elsewhere.page.get_by_text("Delete my data"))
    elsewhere.page.get_by_label("Your password").fill(NEW_PASSWORD)
    elsewhere.press(elsewhere.button("Delete everything"))
    expect(notice).to_contain_text("has been deleted")
    expect(elsewhere.page.get_by_role("form", name="New game")).to_be_visible()
    expect(elsewhere.page.get_by_role("dialog")).to_have_count(0)


def test_a_new_account_keeps_its_code_through_a_reload_and_then_goes_back(visitor):
    player = visitor(SMALL_PHONE)
    page, name = player.page, f"Juergen{secrets.token_hex(3)}"
    player.visit("/lobby")
    player.press(page.get_by_role("link", name="Sign in"))
    player.press(page.get_by_role("radio", name="I am new"))
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Username").fill(name.replace("ue", "ü"))
    player.press(player.button("Create account"))
    expect(page.get_by_role("alert")).to_contain_text(f"How about {name}?")
    page.get_by_label("Username").fill(name)
    player.press(player.button("Create account"))

    code = page.get_by_label("Your code").input_value()
    page.reload()
    expect(page.get_by_label("Your code")).to_have_value(code)
    player.press(player.button("I have saved it"))
    expect(page).to_have_url(f"{player.site}/lobby")
    assert code not in page.evaluate("JSON.stringify(localStorage)")

    player.visit(f"/account?next={quote('//halfboard.test/lobby')}")
    expect(page.get_by_role("heading", name=name)).to_be_visible()


@pytest.mark.parametrize("then", ["at once", "after a reload"])
def test_an_account_whose_answer_was_lost_gets_a_code_and_can_sign_out(visitor, server, then):
    player = visitor()
    page, name = player.page, f"player-{secrets.token_hex(3)}"
    _lose_answer(player, server, "/accounts", stays_offline=then != "at once")
    enter(player, name, is_new=True)
    if then == "after a reload":
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        page.unroute("**/api/v1/**")
        page.reload()
        expect(page.get_by_text("Your new code was lost")).to_be_visible()
        page.get_by_label("Password of this account").fill(PASSWORD)
        player.press(player.button("Show the code"))
    code = page.get_by_label("Your code").input_value()

    sign_out(player)
    assert page.evaluate("localStorage.getItem('bc:guest')") is None
    assert code not in page.evaluate("JSON.stringify(localStorage)")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert _opens(server, name, code)


@pytest.mark.parametrize("proof", ["code", "link"])
def test_a_recovery_whose_answer_was_lost_ends_with_a_code(visitor, server, proof):
    player = visitor()
    page, name = player.page, member(player)
    first = page.get_by_label("Your code").input_value()
    sign_out(player)
    if proof == "link":
        page.goto(admin(server, "reset-password", name, "--site", player.site).splitlines()[0])
    else:
        player.visit("/reset-password")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Recovery code").fill(first)
    page.get_by_label("New password").fill(NEW_PASSWORD)
    _lose_answer(player, server, f"/recovery/{proof}", stays_offline=True)
    player.press(player.button("Set password and sign in"))
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")

    page.unroute("**/api/v1/**")
    player.tolerate("403")
    player.press(player.button("Set password and sign in"))
    code = page.get_by_label("Your code").input_value()
    player.press(player.button("I have saved it"))
    player.page.route("**/sessions/current", lambda route: route.abort())
    sign_out(player)
    assert _opens(server, name, code)
