"""A second tab, a double click, a reload and an outage."""

import re

import pytest
from playwright.sync_api import expect

from testkit.browser.player import DESKTOP, FOOLS_MATE, PHONE, Player, play


def second_tab(player, url):
    tab = Player(player.page.context.new_page(), player.site)
    tab.page.goto(url)
    return tab


def test_a_move_queued_in_a_disconnected_tab_is_not_played_a_turn_later(match):
    white, black = match()
    stale = Player(white.page.context.new_page(), white.site)
    sockets, is_cut_off = [], False

    def connect(socket):
        sockets.append(socket)
        if not is_cut_off:
            socket.connect_to_server()

    stale.page.route_web_socket(re.compile("/games/.*/ws"), connect)
    stale.page.goto(white.page.url)
    stale.wait_for_turn()
    is_cut_off = True
    sockets[0].close()
    expect(stale.prompt).to_contain_text("Reconnecting")
    stale.attempt("d2d4")

    play(white, black, "e2e4", "e7e5")
    is_cut_off = False
    expect(stale.prompt).to_contain_text("The game has moved on")
    white.sees("d2", "white pawn")


def test_a_refused_square_is_called_once_and_outlasts_a_reload(match):
    white, black = match()
    white.attempt("e2d3")
    expect(black.calls.last).to_have_text("White — illegal move")
    white.page.reload()
    expect(white.square("d3")).to_have_class(re.compile("refused"))
    white.square("d3").dblclick()
    white.press(white.square("e4"))
    expect(black.prompt).to_contain_text("Your move")
    expect(black.calls.filter(has_text="illegal move")).to_have_count(1)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_an_offer_puts_no_new_button_under_the_finger(match, visitor, device):
    white, black = match(black=visitor(device))
    play(white, black, *FOOLS_MATE[:2])
    expect(black.button("Resign")).to_be_visible()
    before = black.button("Offer draw").bounding_box()
    white.press(white.button("Offer draw"))
    assert abs(black.button("Accept draw").bounding_box()["y"] - before["y"]) >= before["height"]

    play(white, black, *FOOLS_MATE[2:])
    white.press(white.button("Rematch"))
    expect(black.button("Accept rematch")).to_be_visible()
    for player in (white, black):
        expect(player.page.get_by_role("link", name="Review")).to_be_visible()
    white.visit("/")
    expect(black.button("Accept rematch")).to_be_hidden()


def test_both_are_told_the_terms_and_every_tab_gets_the_seat(visitor):
    white, black = visitor(), visitor()
    white.choose()
    expect(white.page.get_by_text("Leaving the game for 5 minutes loses it")).to_be_visible()
    link = white.invite(fen="4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    tab = second_tab(black, link)
    expect(tab.page.get_by_text("Custom start")).to_be_visible()
    expect(tab.page.get_by_text("Leaving the game for 5 minutes loses it")).to_be_visible()
    black.accept(link)
    tab.sees("e8", "black king")


def test_the_clock_runs_on_while_the_players_own_connection_is_down(visitor, match):
    white, sockets, is_down = visitor(), [], False

    def carry(socket):
        if not is_down:
            sockets.append(socket)
            socket.connect_to_server()

    white.page.route_web_socket("**/games/*/ws*", carry)
    white, black = match(white, clock="3+2")
    play(white, black, "e2e4", "e7e5")
    white.wait_for_turn()
    is_down = True
    sockets[-1].close()
    expect(white.prompt).to_contain_text("The clocks run on")
    clock = white.page.get_by_label("White's clock")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(clock).not_to_have_text(clock.inner_text())
    expect(white.prompt).to_contain_text("Reconnecting")
