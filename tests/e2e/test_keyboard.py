from playwright.sync_api import expect

from testkit.browser.files import paste
from testkit.browser.review import move


def press(player, keys):
    for key in keys.split():
        player.page.keyboard.press(key)


def tab_to(player, locator):
    for _ in range(20):
        press(player, "Tab")
        if locator.evaluate("(element) => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reached {locator}")


def test_a_whole_game_by_keyboard(match):
    white, black = match()
    tab_to(white, white.square("e2"))
    tab_to(black, black.entry)

    press(white, "Enter Escape")
    white.sees("e3")
    press(white, "ArrowRight Enter ArrowUp Space")
    black.wait_for_turn()
    black.page.keyboard.type("what\n")
    expect(black.page.get_by_role("alert")).to_contain_text("Type a move like")
    black.page.keyboard.type("e7e5\n")

    white.wait_for_turn()
    press(white, "ArrowUp n")
    white.sees("f4", "phantom black knight")
    press(white, "Delete")
    white.sees("f4")
    press(white, "ArrowDown ArrowDown ArrowRight Enter ArrowUp ArrowUp Enter")
    expect(black.page.locator(".call.move")).to_have_count(3)
    black.page.keyboard.type("Qh4\n")

    expect(black.prompt).to_contain_text("You won by checkmate")


def test_the_promotion_choice_takes_the_focus_and_gives_it_back(visitor):
    player = visitor()
    player.challenge_bot(side="Black", fen="8/7K/8/8/8/8/4p3/k7 b - - 0 1")
    tab_to(player, player.square("e7"))
    press(player, "ArrowUp " * 5 + "Enter ArrowUp Enter")
    expect(player.button("queen")).to_be_focused()
    press(player, "Escape")
    expect(player.square("e1")).to_be_focused()

    press(player, "ArrowDown Enter ArrowUp Enter Tab Enter")
    player.sees("e1", "black rook")


def test_escape_closes_a_dialog_whose_request_was_refused(visitor):
    player = visitor()
    player.visit("/import")
    paste(player, "1. f3 e5 2. g4 Qh4# 0-1")
    expect(move(player, "1. f3")).to_be_visible()
    player.page.keyboard.press("End")
    player.tolerate("422")
    player.press(player.button("Play from here"))
    player.press(player.button("Start the game"))
    dialog = player.page.get_by_role("dialog")
    expect(dialog.get_by_role("alert")).to_be_visible()
    player.page.evaluate("document.activeElement.blur()")  # a disabled button does, if it has time
    player.page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
