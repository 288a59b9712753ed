import pytest
from playwright.sync_api import expect

from testkit.browser.player import DESKTOP, FOOLS_MATE, PHONE, play
from testkit.server import Server


@pytest.fixture
def engineless(tmp_path):
    with Server(tmp_path, analysis_workers=0) as server:
        yield server


def test_the_review_says_that_no_engine_runs(engineless, visitor, match):
    players = match(visitor(DESKTOP, at=engineless), visitor(PHONE, at=engineless))
    play(*players, *FOOLS_MATE)
    for player in players:
        page = player.page
        player.tolerate("status of 409")
        player.press(page.get_by_role("link", name="Review", exact=True))
        expect(page.get_by_text("This server is not analysing games.")).to_be_visible()
        player.press(page.get_by_role("radio", name="Engine"))
        expect(page.get_by_text("You can still step through the game")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_have_count(0)
