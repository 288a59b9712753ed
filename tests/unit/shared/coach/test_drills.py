import chess
import pytest
from msgspec.structs import replace

from halfboard.coach.drills import frame_in, steps_in
from halfboard.coach.judge.demonstration import advice_for
from halfboard.protocol.drills import MatingDrill
from testkit.scenario import refused


@pytest.mark.parametrize("ending", ["queen", "rook", "two_rooks"])
def test_the_demonstration_mates_and_the_king_is_always_where_it_may_be(ending):
    drill = MatingDrill(ending, seed=1)
    advice = advice_for(drill)
    assert frame_in(replace(drill, tries=advice.tries)).reason == "checkmate"
    assert 2 < advice.par < 30

    halfway = replace(drill, tries=advice.tries[:2])
    *_, last = steps_in(halfway)
    assert chess.square_name(last.game.board.king(chess.BLACK)) in advice_for(halfway).king_squares
    assert "k" not in frame_in(halfway).view.board


def test_a_try_that_the_players_own_pieces_forbid_is_refused():
    with refused("impossible_try"):
        frame_in(MatingDrill("rook", 1, ("a1h7",)))
