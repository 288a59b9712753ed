import re

from playwright.sync_api import expect

from testkit.browser.files import paste
from testkit.browser.player import SMALL_PHONE, play
from testkit.browser.review import move, open_coach
from testkit.pgn import QUEEN_LEFT_ALONE


def test_a_blind_game_opens_on_the_coach_and_its_moment_is_tried_again(visitor, match):
    white, black = match(visitor(SMALL_PHONE), rules="Wild 16")
    page = white.page
    play(white, black, "g1f3", "e7e6", "d2d4", "d8h4", "a2a3")
    white.drag(white.square("d8"), white.square("h4"))
    play(black, white, "h4d4", "h2h3")
    white.resign()

    verdict = open_coach(white)
    expect(white.pieces).to_have_count(16)
    expect(page.locator("hb-engine-panel *")).to_have_count(0)
    moments = page.get_by_role("region", name="Moments that mattered")
    white.press(moments.get_by_role("link", name="Retry"))

    task = page.locator(".task")
    expect(white.pieces).to_have_count(15)
    white.sees("h4", "phantom black queen")
    white.press(page.get_by_role("button", name="1. Nf3"))
    white.sees("d2", "white pawn")
    white.press(white.button("Back to the move"))
    white.attempt("b2b3")
    expect(task).to_contain_text("There was better")
    expect(page.locator(".advice")).to_have_count(0)
    white.press(white.button("Try again"))
    expect(task).to_contain_text("Find a better plan")
    white.attempt("f3d4")
    expect(task).to_contain_text("Well played")

    white.press(page.get_by_role("link", name="See the game"))
    expect(verdict).to_contain_text(
        re.compile("A bad move.*Better: Play .xd4.*capture at move 3", re.DOTALL)
    )
    expect(page.locator(".overlay [data-brush=best]")).to_have_count(1)
    white.press(page.get_by_role("switch", name="My phantoms"))
    white.sees("h4", "phantom black queen")
    expect(page.get_by_text("Right here: 14 of 16.")).to_be_visible()

    # The engine blames a move that the coach calls only unlucky.
    expect(move(white, "3. a3").get_by_label("blunder")).to_have_count(0)
    white.press(page.get_by_role("radio", name="Engine"))
    page.reload()
    expect(move(white, "3. a3").get_by_label("blunder")).to_be_visible()


def test_a_puzzle_from_a_blind_game_is_blind_and_counts_once(visitor):
    player = visitor()
    page = player.page
    player.visit("/import")
    page.get_by_label("Your side").select_option(label="White")
    paste(player, QUEEN_LEFT_ALONE)
    expect(page.get_by_role("link", name="Retry")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)

    player.press(page.get_by_role("link", name="Your progress"))
    expect(page.get_by_role("region", name="Your bad moves")).to_contain_text("Chances missed 25")
    player.press(page.get_by_role("navigation").get_by_role("link", name="Puzzles"))
    player.press(page.get_by_role("link", name="Start solving"))
    expect(player.pieces).to_have_count(15)
    player.attempt("d1d5")
    expect(player.calls.last).to_have_text("White — illegal move")
    player.press(player.button("Answer"))
    expect(page.get_by_role("region", name="The answer")).to_contain_text("the move was h3")

    page.reload()
    player.attempt("f3d4")
    expect(page.locator(".task")).to_contain_text("Well played")
    player.press(page.get_by_role("link", name="All puzzles"))
    expect(page.get_by_role("region", name="History").locator(".badge")).to_have_text(["Failed"])
