import chess
import pytest

from halfboard.game.commands import Create, Join
from halfboard.game.decide import decide
from halfboard.game.events import Seat
from halfboard.game.ids import is_id, new_id
from tests.support.table import BLACK, HOUR, WHITE, Table, refused


def test_game_begins_when_the_free_seat_is_taken():
    table = Table(white=None)
    assert (table.frame("b").status, table.frame("b").seats["w"]) == ("waiting", None)
    table.send(Join(WHITE))
    assert (table.frame("b").status, table.game.color_of(WHITE.player)) == ("active", "w")


def test_you_cannot_take_both_seats():
    table = Table(black=None)
    table.send(Join(WHITE))
    assert table.frame("w").status == "waiting"


def test_third_player_finds_the_game_full():
    with refused("game_full"):
        Table().send(Join(Seat("third-player", "Guest")))


def test_invitation_expires_after_a_day():
    table = Table(black=None)
    table.wait(24 * HOUR - 1)
    assert table.frame("w").status == "waiting"
    table.wait(1)
    with refused("game_over"):
        table.send(Join(BLACK))


def test_game_must_exist_to_be_joined():
    with refused("not_found"):
        decide(None, Join(BLACK), 0)


def test_game_is_created_once():
    with refused("game_exists"):
        Table().send(Create("blind", chess.STARTING_FEN, None, {}))


def test_new_ids_are_well_formed_and_differ():
    ids = {new_id() for _ in range(100)}
    assert len(ids) == 100
    assert all(map(is_id, ids))


@pytest.mark.parametrize("text", ["", "a" * 23, "a" * 24 + "\n", "A" * 24, "a" * 22 + ".>"])
def test_other_text_is_no_id(text):
    assert not is_id(text)
