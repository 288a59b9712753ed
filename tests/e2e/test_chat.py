from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.accounts import member
from testkit.browser.player import SMALL_PHONE, play


def say(player, text):
    field = player.page.get_by_label("Message")
    field.fill(text)
    field.press("Enter")
    expect(field).to_have_value("")


def chat(player):
    return player.page.get_by_role("log", name="Chat")


def test_players_talk_mute_and_report_and_then_read_the_spectators(match, visitor):
    white, black = match(black=visitor(SMALL_PHONE), clock="30+20")
    play(white, black, "e2e4", "e7e5")
    fan = visitor()
    member(fan)
    fan.page.goto(white.page.url)
    fan.press(fan.button("Chat"))
    say(fan, "White is lost")

    white.press(white.button("Chat"))
    say(white, "<i>good</i> luck")
    black.press(black.button("Chat, 1 unread"))
    expect(chat(black)).to_contain_text("<i>good</i> luck")
    expect(chat(black)).not_to_contain_text("White is lost")
    say(black, "idiot")

    white.press(chat(white).get_by_role("button"))
    assert serious_faults(white.page) == []
    white.press(chat(white).get_by_role("button", name="Report"))
    white.page.get_by_label("Insults").check()
    white.press(white.button("Send report"))
    white.press(white.button("Done"))
    white.press(chat(white).get_by_role("button"))
    white.press(white.button("Mute"))
    expect(chat(white)).not_to_contain_text("idiot")
    white.press(white.page.get_by_text("Muted players"))
    white.press(white.page.get_by_role("button", name="Unmute"))
    expect(chat(white)).to_contain_text("idiot")

    black.press(black.button("Close"))
    black.resign()
    white.press(white.page.get_by_role("radio", name="Spectators"))
    expect(chat(white)).to_contain_text("White is lost")
