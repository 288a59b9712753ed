from playwright.sync_api import expect

from testkit.browser.player import play


def test_promotion_draw_offers_and_a_rematch(match):
    white, black = match(mode="Standard", fen="4k3/P6p/8/8/8/8/8/4K2R w K - 0 1")
    black.sees("a7", "white pawn")
    expect(black.phantoms).to_have_count(0)
    play(white, black, "e1g1", "h7h6")
    black.sees("f1", "white rook")

    white.wait_for_turn()
    white.attempt("a7a8")
    white.press(white.button("knight"))
    black.sees("a8", "white knight")

    black.press(black.button("Offer draw"))
    expect(white.prompt).to_contain_text("Black offers a draw")
    white.press(white.button("Decline"))
    expect(black.calls.last).to_have_text("White declined the draw")
    white.press(white.button("Offer draw"))
    black.press(black.button("Accept draw"))
    expect(white.prompt).to_contain_text("Draw by agreement")

    first_game = white.page.url
    white.press(white.button("Rematch"))
    black.press(black.button("Accept rematch"))
    expect(black.prompt).to_contain_text("Your move")
    expect(white.prompt).to_contain_text("White to move")
    assert white.page.url == black.page.url != first_game


def test_a_repetition_is_claimed(match):
    white, black = match(mode="Standard")
    play(white, black, *["g1f3", "g8f6", "f3g1", "f6g8"] * 2)
    white.press(white.button("Claim draw"))
    expect(black.prompt).to_contain_text("Draw by threefold repetition")


def test_resigning_is_confirmed_first(match):
    white, black = match(mode="Standard")
    play(white, black, "e2e4", "e7e5")
    white.button("Resign").dblclick()
    white.press(white.button("Keep playing"))
    white.move("d2d4")
    white.resign()
    expect(black.prompt).to_contain_text("You won by resignation")
