"""What a player needs is in sight without scrolling."""

from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, paste
from testkit.browser.player import DESKTOP, SMALL_PHONE, TALL_PHONE, play
from testkit.browser.review import move

# Layout leaves fractions of a pixel.
WHOLE = 0.99


def test_the_board_clocks_tally_and_calls_share_the_screen(match, visitor):
    white, black = match(visitor(SMALL_PHONE), clock="30+20")
    play(white, black, "e2e4", "d7d5", "e4d5")
    black.wait_for_turn()
    black.press(black.square("d8"))
    for count, square in enumerate(("d1", "d2", "d3"), start=1):
        black.press(black.square(square))
        expect(black.calls.filter(has_text="illegal move")).to_have_count(count)
    black.press(black.square("d5"))
    white.wait_for_turn()
    black.press(black.button("Offer draw"))
    calls = white.prompt.get_by_text(
        "White moved and captured. Black — illegal move (3×). Black moved and captured. "
        "Black offers a draw."
    )

    for size in (SMALL_PHONE, TALL_PHONE, DESKTOP):
        white.page.set_viewport_size(size["viewport"])
        for part in ("hb-board", ".near .clock", ".far .clock", ".tally", ".prompt"):
            expect(white.page.locator(part)).to_be_in_viewport(ratio=WHOLE)
        expect(calls).to_be_in_viewport(ratio=WHOLE)

    white.page.set_viewport_size(SMALL_PHONE["viewport"])
    white.type("what")
    expect(white.page.get_by_text("Type a move like")).to_be_in_viewport(ratio=WHOLE)


def test_the_board_of_a_review_stays_in_sight(visitor, device):
    player = visitor(device)
    player.visit("/import")
    paste(player, MISSED_MATE)
    player.press(move(player, "2. Bc4"))
    player.sees("c4", "white bishop")
    player.sees("h5")
    expect(player.page.locator("hb-board")).to_be_in_viewport(ratio=WHOLE)
