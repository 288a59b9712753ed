import pytest
from playwright.sync_api import expect

from halfboard.protocol.house_bots import HOUSE_BOTS


@pytest.mark.parametrize("mode", ["Blind", "Fog"])
def test_general_is_offered_with_its_rating_and_plays(visitor, mode):
    player, rating = visitor(), HOUSE_BOTS["general"].ratings[mode.lower()]
    player.choose(mode=mode, opponent="General")
    expect(player.page.get_by_text(f"Rated {rating} among the bots.")).to_be_visible()

    player.challenge_bot("General", mode=mode)
    for move in ("g1f3", "f3g1"):
        player.move(move)
    player.wait_for_turn()
    player.sees("g1", "white knight")
