"""Spectators who are shown what the players are not."""

import msgspec
import pytest
from msgspec.structs import replace

from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import InTournament
from halfboard.records.final_state import FinalState
from halfboard.views.game import sees_all, viewer_of
from testkit.scenario import BLACK, HOUR, WHITE, Scenario

OVERSEEN = InTournament("cup", HOUR, overseer="organiser")
STORED_WITHOUT_TERMS = msgspec.json.decode(
    '{"tournament": "cup", "first_move": 1000, "overseer": "organiser"}', type=InTournament
)
MEMBERS = [replace(seat, has_account=True) for seat in (WHITE, BLACK)]


@pytest.mark.parametrize(
    ("terms", "privileged"),
    [
        ({}, set()),
        ({"watch": "all"}, {None, "stranger", "organiser"}),
        ({"watch": "all", "mode": "fog"}, {None, "stranger", "organiser"}),
        ({"watch": "all", "mode": "vanilla"}, set()),
        ({"tournament": OVERSEEN}, {"organiser"}),
        ({"tournament": OVERSEEN, "rated": True, "white": MEMBERS[0], "black": MEMBERS[1]}, set()),
        ({"tournament": STORED_WITHOUT_TERMS}, set()),
        ({"tournament": InTournament("cup", HOUR)}, set()),
        ({"tournament": InTournament("cup", HOUR, overseer=WHITE.player)}, set()),
    ],
)
def test_who_sees_all(terms, privileged):
    game = Scenario(**terms).game
    people = {None, "stranger", "organiser", WHITE.player}
    assert {each for each in people if sees_all(game, each)} == privileged
    assert viewer_of(game, WHITE.player) == "w"


def test_they_see_the_board_and_hear_even_private_calls():
    scenario = Scenario(watch="all", rules="wild16")
    scenario.play("e2e4 e7e5")
    scenario.commit("e4e5")
    frame = scenario.frame("all")
    assert (frame.you, frame.sees_all, frame.truth.moves) == (None, True, ("e2e4", "e7e5"))
    assert scenario.heard("all") == scenario.heard("w") != scenario.heard("b")
    assert [call.n for call in frame.announcements] == [0, 1, 2]


def test_nothing_is_shown_while_they_could_still_take_the_seat():
    assert Scenario(watch="all", black=None).frame("all").view.board == "8/8/8/8/8/8/8/8"


@pytest.mark.parametrize("color", "wb")
def test_a_player_is_sent_the_same_but_for_the_terms(color):
    watched, private = Scenario(watch="all"), Scenario()
    for scenario in (watched, private):
        scenario.play("e2e4 d7d5 e4d5")
        scenario.commit("g8g6")
    assert replace(watched.frame(color), watch="calls") == private.frame(color)


def test_the_terms_outlast_the_game():
    scenario = Scenario(watch="all")
    scenario.act("w", "resign")
    assert rematch_of(FinalState.of(scenario.game).to_game()).watch == "all"
