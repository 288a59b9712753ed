import msgspec
import pytest

from halfboard.records.final_state import FinalState
from halfboard.rules.rulesets import RULES_NAMES
from halfboard.views.game import view
from testkit.bot_games import bot_game
from testkit.scenario import VIEWERS


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_a_stored_state_gives_every_viewer_the_frame_that_the_log_does(rules):
    game = bot_game("casual", "casual", rules=rules, plies=80).game
    stored = msgspec.json.encode(FinalState.of(game))
    restored = msgspec.json.decode(stored, type=FinalState).to_game()
    assert game.tried
    assert [view(restored, each, 0) for each in VIEWERS] == [
        view(game, each, 0) for each in VIEWERS
    ]
