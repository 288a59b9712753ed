import sys

import pytest
from playwright.sync_api import expect

from testkit.browser.other_engines import firefox, webkit

ENGINES = [firefox, webkit] if sys.platform == "linux" else [firefox]
ENTER = "\ue007"

# Drivers do not pass on a page's errors, so the page writes them down where a test can look. A
# resize that is put off to the next frame is reported as an error, but is none.
NOTE_ERRORS = """['error', 'unhandledrejection', 'securitypolicyviolation'].forEach((type) =>
    window.addEventListener(type, ({ message, reason, blockedURI }) => {
        if (message?.startsWith('ResizeObserver loop')) return;
        document.body.setAttribute('data-error', `${type}: ${message ?? reason ?? blockedURI}`);
    }))"""


@pytest.fixture(params=ENGINES, ids=lambda engine: engine.__name__)
def window(request, tmp_path, monkeypatch):
    # Selenium would reach its driver through the developer's proxy.
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with request.param(tmp_path) as opened:
        yield opened


def test_a_blind_game_is_played_and_reviewed(window, visitor, server):
    white = visitor()
    invitation = white.invite().replace(white.site, server.url)
    window.resize(500, 700)
    window.visit(invitation)
    window.evaluate(NOTE_ERRORS)
    window.type("input[name=name]", f"Stranger{ENTER}")

    white.move("f2f3")
    window.shows(".prompt", "Your move")
    assert window.evaluate("document.querySelectorAll('cg-board piece').length") == 16
    assert window.out_of_sight("hb-board", ".prompt h2", "hb-actions .button:first-child") == []
    window.click("[data-square=e7]")
    window.click("[data-square=d6]")
    window.shows("[role=log]", "illegal move")
    window.drag("[data-square=e7]", "[data-square=e5]")
    white.move("g2g4")
    window.shows("[data-square=e5].occupied")
    window.shows(".prompt", "Your move")
    window.type(".move-entry input", f"Qh4{ENTER}")
    window.shows(".prompt", "You won by checkmate")
    expect(white.prompt).to_contain_text("checkmate")

    window.resize(1280, 900)
    window.click("a[href^='/review/']")
    window.shows(".moments", "found no bad move")
    window.click("[name=judge] label:last-child")
    window.shows("hb-move-list [aria-label=blunder]")
    assert window.out_of_sight("hb-board", ".calls-panel", "hb-toolbar") == []
    window.click("hb-move-list [title='2… Qh4#']")
    window.shows("[data-square=h4][aria-label='h4, black queen']")
    window.click("hb-move-list [title='1… e5']")
    window.shows("[data-square=d8][aria-label='d8, black queen']")
    assert window.evaluate("document.body.getAttribute('data-error')") is None


def test_the_styles_need_no_light_dark(visitor):
    """Before Safari 17.5 it would leave the board without squares."""
    player = visitor()
    player.challenge_bot()
    styles = [r.response().text() for r in player.requests if r.resource_type == "stylesheet"]
    assert any("--light-square:" in sheet for sheet in styles)
    assert not any("light-dark(" in sheet for sheet in styles)
