import re

from playwright.sync_api import expect

from testkit.browser.player import FOOLS_MATE, PHONE, play


def test_two_people_play_from_the_invitation_to_the_reveal(match, visitor):
    white, black = match(clock="10+5")
    audience = visitor()
    audience.page.goto(white.page.url)
    play(white, black, "e2e4", "e7e5", "f1c4", "b8c6", "d1h5")

    # The pawn on f7 is pinned, which touches nothing. The one on a7 has nothing to take.
    black.wait_for_turn()
    black.attempt("f7f6")
    expect(white.calls.last).to_have_text("Black — won't help you")
    black.attempt("a7b6")
    expect(white.calls.last).to_have_text("Black — illegal move")
    black.sees("b6", "refused")
    black.page.reload()
    expect(black.prompt).to_contain_text("Move your pawn")
    black.press(black.square("g8"))
    expect(black.prompt).to_contain_text("You touched the pawn on a7")
    black.press(black.square("a6"))

    white.wait_for_turn()
    for player in (white, black):
        expect(player.pieces).to_have_count(16)
    expect(audience.calls.last).to_have_text("Black moved")
    expect(audience.pieces).to_have_count(0)
    expect(white.page.get_by_role("timer")).to_have_text([re.compile(r"^\d+:\d\d$")] * 2)

    white.move("h5f7")
    expect(white.prompt).to_contain_text("You won by checkmate")
    expect(black.prompt).to_contain_text("You lost by checkmate")
    expect(audience.prompt).to_contain_text("White won by checkmate")
    expect(white.page.locator(".tally .captured").get_by_label("1 × pawn")).to_be_visible()
    expect(black.page.locator(".tally .lost").get_by_label("1 × pawn")).to_be_visible()
    for viewer in (white, black, audience):
        expect(viewer.pieces).to_have_count(31)
        viewer.sees("f7", "white queen")

    black.press(black.calls.filter(has_text="Qh5"))
    black.sees("h5", "white queen")
    black.page.keyboard.press("ArrowLeft")
    black.sees("d1", "white queen")


def test_a_phone_plays_the_bot_by_touch(visitor):
    player = visitor(PHONE)
    # Black's only move is to g8, so the game is the same whatever the bot would like.
    player.challenge_bot(fen="7k/8/6K1/8/8/8/8/1R6 w - - 0 1")
    board = player.page.locator("hb-board")
    place = board.bounding_box()
    assert place["width"] > 340
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
    expect(board).to_be_in_viewport(ratio=1)

    player.move("b1a1")
    expect(player.calls).to_have_text(["White moved", "Black moved"])
    player.drag(player.square("h8"), player.square("g8"))
    player.sees("g8", "phantom black king")
    player.drag(player.spare("pawn"), player.square("a8"))
    player.sees("a8", "phantom black pawn")
    player.move("a1a8")

    expect(player.prompt).to_contain_text("You won by checkmate")
    player.sees("g8", "black king")
    assert board.bounding_box() == place


def test_the_moderator_speaks_once_asked_to(visitor):
    player = visitor()
    player.page.add_init_script(
        "window.spoken = []; speechSynthesis.speak = ({ text }) => spoken.push(text);"
    )
    player.challenge_bot()
    player.move("a2a3")
    expect(player.calls).to_have_count(2)
    assert player.page.evaluate("spoken") == []

    player.page.get_by_role("switch", name="Voice").check()
    player.type("e5e6")
    expect(player.calls.last).to_have_text("White — no such piece")
    assert player.page.evaluate("spoken")[-1] == "White, no such piece."


def test_without_hints_any_square_is_tried(visitor):
    player = visitor()
    player.challenge_bot()
    player.press(player.square("g1"))
    player.sees("f3", "possible move")
    player.page.get_by_role("switch", name="Hints").uncheck()
    player.sees("f3")
    player.press(player.square("g5"))
    expect(player.calls).to_have_text(["White — illegal move"])


def test_a_game_is_played_with_storage_blocked(match, visitor):
    white = visitor()
    white.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    white, black = match(white)
    white.drag(white.square("e7"), white.square("e5"))
    play(white, black, *FOOLS_MATE[:2])
    white.sees("e5", "phantom black pawn")
    play(white, black, *FOOLS_MATE[2:])
    expect(white.prompt).to_contain_text("You lost by checkmate")
