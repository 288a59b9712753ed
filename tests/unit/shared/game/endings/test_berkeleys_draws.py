import pytest

from halfboard.rules.earlier_rulebooks import before_nonsense
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.variant import MOVE_LIMIT_PLIES
from testkit.scenario import Scenario, refused

SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "


@pytest.mark.parametrize("rules", ["berkeley", "berkeley_plain"])
def test_neither_repetition_nor_fifty_moves_draw_or_can_be_claimed(rules):
    scenario = Scenario(rules=rules)
    scenario.play(SHUFFLE * 40)
    assert scenario.game.status == "active"
    with refused("no_claim"):
        scenario.act("w", "claim_draw")
    assert not scenario.frame("all").can_claim_draw


def test_the_move_limit_draws():
    scenario = Scenario(rules="berkeley")
    assert scenario.play(SHUFFLE * (MOVE_LIMIT_PLIES // 4)) == ["black_moved", "draw_move_limit"]
    assert scenario.outcome == ("1/2-1/2", "move_limit")


@pytest.mark.parametrize(
    ("pieces", "rules", "reason"),
    [
        ("KN6", "berkeley", "insufficient"),
        ("KNN5", "berkeley", None),
        ("KN6", "english", None),
    ],
)
def test_a_lone_minor_piece_on_each_side_draws(pieces, rules, reason):
    scenario = Scenario(f"6bk/8/8/8/8/8/1p6/{pieces} w - - 0 1", rules=rules)
    scenario.play("a1b2")
    assert scenario.game.reason == reason


def test_a_stored_game_keeps_its_draw_by_repetition():
    earlier = before_nonsense(rulebook_for("blind", "berkeley"))
    scenario = Scenario(rules="berkeley", rulebook=earlier)
    scenario.play(SHUFFLE * 2)
    assert scenario.game.reason == "threefold"
