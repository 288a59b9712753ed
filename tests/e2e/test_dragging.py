"""Dragging, premoves and takebacks."""

import re

from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, paste
from testkit.browser.player import centre, play


def drag(player, uci):
    player.drag(player.square(uci[:2]), player.square(uci[2:]))


def test_drags_and_premoves_send_only_finished_moves_in_turn(match, visitor, device):
    white, black = match(visitor(device))
    white.drag(white.square("g1"), white.prompt)
    start = centre(white.square("b1"))
    white.drag_between(start, {**start, "y": start["y"] - 19})
    drag(white, "e2e4")
    white.sees("e4", "white pawn")
    assert white.page.evaluate("document.querySelector('main').scrollTop") == 0

    drag(white, "a2a3")
    white.sees("a3", "premove")
    white.press(white.square("h5"))
    white.sees("a3")
    drag(white, "d2d3")
    expect(white.prompt).to_contain_text("Premove: d2 to d3")
    black.wait_for_turn()
    black.attempt("d7c6")
    for player in (white, black):
        expect(player.calls.last).to_have_text("Black — illegal move")
    assert white.moves_sent == ["e2e4"]
    black.press(black.square("d5"))
    black.sees("d5", "black pawn")
    white.sees("d3", "white pawn")

    # A click on a phantom that slips is still the capture.
    black.move("a7a6")
    white.wait_for_turn()
    drag(white, "d7d5")
    white.press(white.square("e4"))
    target = centre(white.square("d5"))
    white.drag_between(target, {**target, "x": target["x"] + 9})
    white.sees("d5", "white pawn")
    assert white.moves_sent == ["e2e4", "d2d3", "e4d5"]


def test_a_move_against_a_bot_is_taken_back(visitor, device):
    player = visitor(device)
    player.challenge_bot(mode="Standard")
    expect(player.button("Take back")).to_be_disabled()
    drag(player, "e2e4")
    expect(player.calls).to_have_count(2)
    player.press(player.button("Take back"))
    player.sees("e2", "white pawn")
    drag(player, "d2d4")
    expect(player.calls).to_have_count(5)
    player.page.reload()
    expect(player.calls).to_have_text(
        [
            "White moved",
            "Black moved",
            "White took back a move",
            re.compile("d2 to d4"),
            re.compile("^\\s*Black"),
        ]
    )


def test_a_position_is_built_by_dragging(visitor, device):
    player = visitor(device)
    player.visit("/import")
    paste(player, MISSED_MATE)
    player.press(player.button("Position"))
    builder = player.page.locator("hb-position-setup")
    spare = builder.get_by_role("button", name="white knight")

    def square(name):
        return builder.locator(f"[data-square={name}]")

    player.drag(square("a1"), square("a4"))
    expect(square("a4")).to_have_accessible_name("a4, white rook")
    player.drag(square("a8"), spare)
    expect(square("a8")).to_have_accessible_name("a8")
    player.drag(spare, square("b5"))
    expect(square("b5")).to_have_accessible_name("b5, white knight")


def test_a_premove_leaves_the_opponents_calls_to_be_read(match):
    white, black = match()
    play(white, black, "e2e4", "d7d5", "b1c3")
    white.attempt("g1f3")
    black.move("d5e4")
    white.sees("f3", "white knight")
    expect(white.prompt).to_contain_text("Black moved and captured. White moved.")
    black.move("e7e6")
    expect(white.prompt).to_contain_text("Black moved and captured. White moved. Black moved.")
