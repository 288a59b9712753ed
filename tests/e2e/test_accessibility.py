"""Every screen, checked by axe in both themes and at both sizes."""

import pytest
from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.accounts import member
from testkit.browser.files import PUZZLE, pick
from testkit.browser.player import play
from testkit.browser.review import open_review


@pytest.fixture
def audit():
    """Check a screen once its landmark shows. The faults of all screens are reported together."""
    faults = []

    def check(landmark):
        expect(landmark).to_be_visible()
        faults.extend(f"{landmark.page.url} {fault}" for fault in serious_faults(landmark.page))

    yield check
    assert faults == []


def test_the_screens_of_a_game(visitor, audit):
    white, black = visitor(), visitor()
    link = white.invite(clock="30+20")
    audit(white.button("Copy link"))
    black.page.goto(link)
    audit(black.button("Take the seat"))
    black.accept(link)
    white.move("e2e4")
    play(black, white, "d7d5", "e4d5")
    black.wait_for_turn()
    black.attempt("e7f6")
    audit(black.prompt.get_by_text("illegal move"))
    black.resign()
    audit(black.page.get_by_role("link", name="Review"))

    open_review(black)
    audit(black.page.get_by_role("table", name="Accuracy"))
    black.press(black.button("Position"))
    audit(black.button("Use position"))
    black.visit("/games")
    audit(black.page.get_by_role("link", name="Download PGN"))


def test_the_other_screens(visitor, audit):
    player = visitor()
    page = player.page
    for path, landmark in (
        ("/", page.get_by_role("radio", name="Casual")),
        ("/learn", player.page.get_by_role("link", name="Refusals")),
        ("/learn/basics", player.button("Hide Black")),
        ("/learn/drills/king", player.button("Check my answer")),
        ("/progress", player.button("Play Casual")),
        ("/lobby", player.button("Find an opponent")),
        ("/import", player.button("Choose files")),
        ("/boards", page.get_by_label("Code on")),
        ("/nowhere", page.get_by_role("heading", name="Page not found")),
        ("/reset-password", page.get_by_label("Recovery code")),
        ("/account", player.button("Sign in")),
    ):
        player.visit(path)
        audit(landmark)

    username = member(player)
    audit(player.button("Make a token"))
    player.visit(f"/players/{username}")
    audit(page.get_by_text("None yet"))

    player.visit("/puzzles")
    pick(player, "puzzles.csv", PUZZLE)
    start = page.get_by_role("link", name="Start solving")
    audit(start)
    player.press(start)
    audit(player.prompt.get_by_text("White to move"))
    player.type("Ra8")
    player.press(page.get_by_role("link", name="Step through it"))
    audit(page.locator("hb-move-list"))
