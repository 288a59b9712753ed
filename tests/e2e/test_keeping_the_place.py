"""A reload, and Back, return to where the player was."""

import pytest
from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, paste
from testkit.browser.player import DESKTOP, PHONE
from testkit.browser.review import move

GAMES = "".join(f'[Event "Club"] [Round "{number}"] 1. e4 *\n' for number in range(1, 46))


def test_a_review_keeps_its_move_even_in_a_variation(visitor):
    player = visitor()
    current = player.page.locator(".move-feedback h2")
    player.visit("/import")
    paste(player, MISSED_MATE)
    player.press(move(player, "2. Bc4"))
    player.page.reload()
    expect(current).to_have_text("2. Bc4")

    player.attempt("g8f6")
    player.attempt("d2d3")
    player.press(player.page.get_by_role("link", name="My games"))
    expect(player.page.locator(".game-row")).to_have_count(1)
    player.page.go_back()
    expect(current).to_have_text("3. d3")
    player.page.go_back()
    expect(player.page.get_by_role("heading", name="Import games")).to_be_visible()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_list_keeps_its_rows_and_scroll(visitor, device):
    player = visitor(device)
    page = player.page
    rows = page.locator("hb-game-list .game-row")
    player.visit("/import")
    paste(player, GAMES)
    player.press(page.get_by_role("link", name="All imported games"))
    player.press(player.button("Show older games"))
    expect(rows.nth(34)).to_contain_text("Club · Round 35")
    player.press(rows.nth(34).get_by_role("link"))
    expect(move(player, "1. e4")).to_be_visible()

    for come_back in (page.go_back, page.reload):
        come_back()
        expect(rows).to_have_count(40)
        expect(rows.nth(34)).to_be_in_viewport()
