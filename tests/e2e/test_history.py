from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, paste
from testkit.browser.player import PHONE

DRAWN = '[White "<b>Bold</b>"]\n[Result "1/2-1/2"]\n\n1. d4 d5 1/2-1/2\n'


def test_imports_are_filtered_by_the_address_and_deleted(visitor):
    player = visitor(PHONE, locale="en-US", timezone_id="America/Los_Angeles")
    page = player.page
    rows = page.locator("hb-game-list .game-row")
    player.visit("/import")
    paste(player, f"{MISSED_MATE}\n{DRAWN}")
    player.press(page.get_by_role("link", name="All imported games"))
    expect(rows).to_contain_text(["Mar 1, 2024", "<b>Bold</b>"])

    page.get_by_label("Result").select_option("drawn")
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_contain_text(["Bold"])
    expect(page.get_by_label("Result")).to_have_value("drawn")

    page.get_by_label("Player").fill("queen")
    player.press(page.get_by_role("link", name="Clear the filters"))
    expect(rows).to_have_count(2)
    expect(page.get_by_label("Player")).to_have_value("")

    player.press(player.button("Delete").first)
    with page.expect_response(lambda it: it.request.method == "DELETE"):
        player.press(player.button("Dismiss"))
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_contain_text(["Bold"])
    expect(rows).to_have_count(1)
