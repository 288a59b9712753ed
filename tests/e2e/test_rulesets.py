import pytest
from playwright.sync_api import expect

from testkit.browser.files import paste
from testkit.browser.player import DESKTOP, PHONE, play
from testkit.browser.review import open_review
from testkit.pgn import DARKBOARD

# White takes en passant and mates three moves later.
EN_PASSANT = ("e2e4", "a7a6", "e4e5", "f7f5", "e5f6")
MATE = ("g7g5", "d1h5")


@pytest.mark.parametrize(
    ("rules", "device", "before", "capture", "point"),
    [
        (
            "Plain Berkeley",
            DESKTOP,
            "Black moved",
            "White captured on f5",
            "not told what you took",
        ),
        ("Cincinnati", PHONE, "White can capture with a pawn", "a pawn on f5", "with that news"),
        ("English", DESKTOP, "Black moved", "White captured en passant on f6", "try one capture"),
        ("RAND", PHONE, "with the pawn on e5", "a pawn on f5", "stalemated loses"),
    ],
    ids=["berkeley_plain", "cincinnati", "english", "rand"],
)
def test_a_game_is_played_to_mate_and_reviewed(
    match, visitor, rules, device, before, capture, point
):
    white, black = match(visitor(device), rules=rules)
    black.press(black.button(f"{rules} rules"))
    expect(black.page.get_by_role("dialog")).to_contain_text(point)
    black.page.keyboard.press("Escape")

    play(white, black, *EN_PASSANT[:4])
    expect(black.calls.last).to_contain_text(before)
    white.move(EN_PASSANT[4])
    expect(black.page.get_by_role("log")).to_contain_text(capture)
    play(black, white, *MATE)
    expect(white.prompt).to_contain_text("You won by checkmate")

    open_review(white)
    white.page.keyboard.press("End")
    expect(white.page.locator(".game-details")).to_contain_text(f"Blind ({rules})")
    moderator = white.page.get_by_role("region", name="The moderator said")
    expect(moderator).to_contain_text(before)
    expect(moderator).to_contain_text(capture)


def test_a_darkboard_game_opens_from_your_side_with_its_tries(visitor):
    player = visitor(PHONE)
    player.visit("/import")
    player.page.get_by_label("Your side").select_option(label="The one with my name")
    player.page.get_by_label("Your name in the file").fill("Birch")
    paste(player, DARKBOARD)
    moderator = player.page.get_by_role("region", name="The moderator said")
    expect(player.page.get_by_role("radio", name="Black")).to_be_checked()
    player.press(player.page.get_by_role("radio", name="Whole"))
    expect(moderator).to_contain_text("Tried e2–d3")
    expect(player.page.get_by_role("radio", name="Coach")).to_be_checked()
    expect(player.page.locator("[data-square]").first).to_have_attribute("data-square", "h1")


def test_kriegspiel_with_no_rules_comes_in_once_they_are_chosen(visitor):
    player = visitor()
    player.tolerate("status of 422")
    player.visit("/import")
    paste(player, '[Variant "Kriegspiel"]\n\n1. e4 d5 *')
    expect(player.page.get_by_label("Problems")).to_contain_text("which Kriegspiel rules")
    player.page.get_by_label("Rules, if the file names none").select_option(label="RAND")
    player.press(player.button("Try again"))
    expect(player.page.locator(".game-details")).to_contain_text("Blind (RAND)")
