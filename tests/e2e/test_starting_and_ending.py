from playwright.sync_api import expect

from testkit.browser.accounts import member
from testkit.browser.player import SMALL_PHONE, play


def test_one_tap_starts_a_game_with_the_last_choices(visitor, device):
    player = visitor(device)
    player.choose(clock="Other")
    clock = player.page.get_by_label("Minutes + seconds a move")
    clock.fill("soon")
    player.press(player.button("Create an invitation"))
    expect(clock).to_be_focused()
    clock.fill("47+2")

    player.visit("/")
    expect(clock).to_have_value("47+2")
    expect(player.button("Play a bot now")).to_be_in_viewport()
    player.press(player.button("Play a bot now"))
    expect(player.page.get_by_label("White's clock")).to_have_text("47:00")
    player.type("NF3")
    player.sees("f3", "white knight")


def test_the_end_of_a_rated_game_shows_the_change_in_rating(visitor):
    white, black = visitor(), visitor(SMALL_PHONE)
    for player in (white, black):
        member(player)
    white.choose()
    white.press(white.page.get_by_role("switch", name="Rated"))
    white.press(white.button("Create an invitation"))
    black.page.goto(white.page.get_by_label("Invitation link").input_value())
    black.press(black.button("Take the seat"))
    play(white, black, "e2e4", "e7e5")
    black.resign()
    expect(white.prompt).to_contain_text("Your rating is now 1662 (+162).")
    black.page.reload()
    expect(black.prompt).to_contain_text("Your rating is now 1338 (−162).")
    expect(black.page.locator(".seat.far")).to_contain_text("1662 (+162)")
