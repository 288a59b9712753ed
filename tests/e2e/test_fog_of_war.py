import pytest
from playwright.sync_api import expect

from testkit.browser.player import DESKTOP, FOOLS_MATE, PHONE, play
from testkit.browser.review import move, open_review


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_king_is_taken_and_the_review_shows_each_sides_sight(match, visitor, device):
    white, black = match(visitor(device), mode="Fog of War")
    expect(white.page.locator(".fogged")).to_have_count(32)
    white.sees("e7", "in fog, phantom black pawn")
    white.drag(white.square("e7"), white.square("e4"))
    white.sees("e4")
    white.drag(white.square("e7"), white.square("e5"))
    white.sees("e5", "in fog, phantom black pawn")

    play(white, black, *FOOLS_MATE)
    white.wait_for_turn()
    white.sees("h4", "in fog")
    black.sees("e1", "white king")
    white.move("f3f4")
    white.sees("e5", "black pawn")
    black.move("h4e1")
    expect(white.prompt).to_contain_text("You lost by capture of the king")
    expect(white.page.locator(".fogged")).to_have_count(0)

    open_review(white)
    white.press(move(white, "2… Qh4"))
    white.sees("h4", "black queen")
    white.press(white.page.get_by_role("radio", name="White"))
    white.sees("h4", "in fog")
    white.press(white.page.get_by_role("radio", name="Black"))
    white.sees("e1", "white king")
    white.sees("d1", "in fog")

    white.press(white.page.get_by_role("radio", name="Whole"))
    white.attempt("a2a3")
    expect(white.page.get_by_role("region", name="Engine")).to_contain_text("Qxe1#")


def test_a_pawn_blocked_in_the_fog_has_no_hint(match):
    white, black = match(mode="Fog of War")
    play(white, black, "e2e4", "e7e5")
    white.wait_for_turn()
    white.press(white.square("e4"))
    white.sees("e5", "in fog")
    white.type("e4e5")
    expect(white.page.get_by_text("That move is not possible")).to_be_visible()
    expect(black.calls.last).to_have_text("Black moved")


def test_the_lobby_and_a_house_bot_offer_it(visitor):
    player, passer_by = visitor(), visitor()
    player.visit("/lobby")
    player.press(player.page.get_by_role("radio", name="Fog of War"))
    player.press(player.button("Find an opponent"))
    expect(player.prompt).to_contain_text("Waiting for an opponent")
    passer_by.visit("/lobby")
    expect(passer_by.page.get_by_role("region", name="Open challenges")).to_contain_text(
        "Fog of War"
    )
    player.press(player.button("Call off"))
    expect(player.prompt).to_contain_text("Game called off")

    player.choose(mode="Fog of War", opponent="Lookout")
    player.press(player.button("Play Lookout"))
    player.move("g1f3")
    expect(player.calls.last).to_have_text("Black moved")
