import chess
import pytest

from halfboard.game.commands import Create, Join
from halfboard.game.decide import decide
from halfboard.game.events import Seat
from halfboard.game.ids import is_id, new_id
from testkit.scenario import BLACK, HOUR, WHITE, Scenario, refused


def test_game_begins_when_the_free_seat_is_taken():
    scenario = Scenario(white=None)
    assert (scenario.frame("b").status, scenario.frame("b").seats["w"]) == ("waiting", None)
    scenario.send(Join(WHITE))
    assert (scenario.frame("b").status, scenario.game.color_of(WHITE.player)) == ("active", "w")


def test_you_cannot_take_both_seats():
    scenario = Scenario(black=None)
    scenario.send(Join(WHITE))
    assert scenario.frame("w").status == "waiting"


def test_third_player_finds_the_game_full():
    with refused("game_full"):
        Scenario().send(Join(Seat("third-player", "Guest")))


def test_invitation_expires_after_a_day():
    scenario = Scenario(black=None)
    scenario.wait(24 * HOUR - 1)
    assert scenario.frame("w").status == "waiting"
    scenario.wait(1)
    with refused("game_over"):
        scenario.send(Join(BLACK))


def test_game_must_exist_to_be_joined():
    with refused("not_found"):
        decide(None, Join(BLACK), 0)


def test_game_is_created_once():
    with refused("game_exists"):
        Scenario().send(Create("blind", chess.STARTING_FEN, None, {}))


def test_new_ids_are_well_formed_and_differ():
    ids = {new_id() for _ in range(100)}
    assert len(ids) == 100
    assert all(map(is_id, ids))


@pytest.mark.parametrize("text", ["", "a" * 23, "a" * 24 + "\n", "A" * 24, "a" * 22 + ".>"])
def test_other_text_is_no_id(text):
    assert not is_id(text)
