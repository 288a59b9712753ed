import io
import re

import chess.pgn
import pytest
from playwright.sync_api import expect

from testkit.browser.files import paste
from testkit.browser.player import DESKTOP, FOOLS_MATE, PHONE, play
from testkit.browser.review import await_save, comment_on, export_notes, move, open_review


def stroke(player, brush, squares):
    return player.page.locator(f".overlay [data-brush={brush}][data-squares={squares}]")


@pytest.fixture
def mated(match):
    """Play a fool's mate in which Black first tries a capture that is not there."""

    def finish(**players):
        white, black = match(**players)
        white.move(FOOLS_MATE[0])
        black.wait_for_turn()
        black.attempt("e7d6")
        expect(black.calls.last).to_have_text("Black — illegal move")
        black.press(black.square("e5"))
        play(white, black, *FOOLS_MATE[2:])
        return white, black

    return finish


def test_a_blind_game_is_reviewed_edited_reloaded_and_exported(mated):
    white, black = mated()
    page = white.page
    open_review(white)
    expect(move(white, "2. g4").get_by_label("blunder")).to_be_visible()

    page.keyboard.press("ArrowRight")
    moderator = page.get_by_role("region", name="The moderator said")
    expect(moderator).to_contain_text("Black — illegal move Tried e7–d6")
    expect(stroke(white, "attempt", "e7d6")).to_have_count(1)
    white.press(page.get_by_role("radio", name="White"))
    expect(white.pieces).to_have_count(16)
    expect(stroke(white, "attempt", "e7d6")).to_have_count(0)
    expect(moderator).not_to_contain_text("e7")
    white.press(page.get_by_role("radio", name="Whole"))

    white.attempt("d7d5")
    expect(page.locator(".overlay [data-brush=best]")).to_have_count(1)
    white.square("e2").hover()
    page.mouse.down(button="right")
    white.square("e4").hover()
    page.mouse.up(button="right")
    move(white, "2. g4").click(button="right")
    page.get_by_role("textbox", name="Comment").press_sequentially("A fatal } idea")
    white.press(white.button("Blunder"))
    page.keyboard.press("Escape")

    page.reload()
    expect(page.get_by_text("A fatal } idea")).to_be_visible()
    white.press(page.locator("hb-move-list").get_by_text("1… d5"))
    expect(stroke(white, "G", "e2e4")).to_have_count(1)
    await_save(white)

    game = chess.pgn.read_game(io.StringIO(export_notes(white)))
    assert [each.uci() for each in game.mainline_moves()] == list(FOOLS_MATE)
    assert [arrow.pgn() for arrow in game.next().variation(1).arrows()] == ["Ge2e4"]
    assert game.end().parent.nags == {chess.pgn.NAG_BLUNDER}

    open_review(black)
    expect(black.page.locator("hb-move-list")).not_to_contain_text("fatal")


def test_notes_outlast_a_failed_save_and_a_second_tab(mated, visitor):
    white, _ = mated()
    open_review(white)
    elsewhere = visitor(storage_state=white.page.context.storage_state())
    elsewhere.page.goto(white.page.url)
    comment_on(elsewhere, "1. f3", "From elsewhere")
    await_save(elsewhere)

    white.tolerate("ERR_FAILED")
    white.page.route("**/notes", lambda route: route.abort())
    comment_on(white, "2. g4", "From here")
    expect(white.page.get_by_text("Kept in this browser only")).to_be_visible()
    white.page.unroute("**/notes")
    await_save(white)

    elsewhere.page.reload()
    expect(elsewhere.page.locator(".comment")).to_have_text(["From elsewhere", "From here"])
    elsewhere.press(elsewhere.button("Discard them"))
    expect(elsewhere.page.get_by_text("saved for you alone")).to_be_visible()
    expect(elsewhere.page.locator(".comment")).to_have_count(0)


def test_a_phone_reviews_by_touch_and_plays_on(mated, visitor):
    phone, _ = mated(white=visitor(PHONE))
    page = phone.page
    open_review(phone)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    phone.press(page.get_by_role("slider"))
    expect(move(phone, "1… e5")).to_have_attribute("aria-current", "step")
    phone.press(phone.button("Draw"))
    phone.press(phone.button("Red"))
    phone.square("d8").scroll_into_view_if_needed()
    phone.drag(phone.square("d8"), phone.square("h4"))
    expect(stroke(phone, "R", "d8h4")).to_have_count(1)
    phone.press(phone.button("Done"))

    phone.press(phone.button("Position"))
    page.get_by_role("textbox", name="FEN").fill("4k3/P7/8/8/8/8/8/4K3 w")
    phone.press(phone.button("Load"))
    phone.attempt("a7a8")
    phone.press(phone.button("rook"))
    phone.sees("a8", "white rook")
    phone.press(phone.button("Back to the game"))

    phone.press(phone.button("Play from here"))
    phone.press(phone.button("Start the game"))
    expect(page).to_have_url(re.compile("/g/"))
    phone.wait_for_turn()
    phone.sees("f3", "white pawn")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_move_is_tried_by_dragging(visitor, device):
    player = visitor(device)
    player.visit("/import")
    paste(player, "1. e4 e5 2. Nf3 Nc6 *")
    player.page.wait_for_url("**/review/*")
    player.sees("d2", "white pawn")
    player.drag(player.square("d2"), player.square("d5"))
    player.drag(player.square("c2"), player.square("c4"))
    player.sees("c4", "white pawn")
    player.sees("d2", "white pawn")
    expect(player.page.locator("hb-move-list .variation")).to_have_text("1. c4")
