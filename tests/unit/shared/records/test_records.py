import chess
import msgspec
import pytest

from halfboard.game.events import TimeControl
from halfboard.records.details import Attempt, Details, details_of
from halfboard.records.record import record_of, to_datetime, to_milliseconds
from halfboard.rules.rulebooks import rulebook_for
from testkit.scenario import BOT, SECOND, Scenario


def test_record_keeps_its_public_shape_and_holds_no_player_id():
    scenario = Scenario(black=BOT)
    scenario.play("e2e4")
    scenario.wait(5 * SECOND)
    scenario.act("b", "resign")
    assert msgspec.json.decode(msgspec.json.encode(record_of(scenario.game))) == {
        "id": "game",
        "source": "network",
        "mode": "blind",
        "seats": {"w": {"name": "White", "bot": None}, "b": {"name": "Casual", "bot": "casual"}},
        "result": "1-0",
        "reason": "resignation",
        "startedAt": "2023-11-14T22:13:20Z",
        "endedAt": "2023-11-14T22:13:25Z",
        "deviceId": None,
        "rules": "table",
        "rated": False,
        "annulled": False,
        "event": None,
        "round": None,
        "startFen": chess.STARTING_FEN,
        "moves": ["e2e4"],
    }


def test_live_game_has_no_record():
    with pytest.raises(ValueError, match="not finished"):
        record_of(Scenario().game)


def test_details_keep_the_attempts_and_the_clock():
    scenario = Scenario(clock=(60, 2))
    scenario.play("e2e4 e7e5")
    scenario.commit("e4")
    scenario.wait(5 * SECOND)
    scenario.play("g1f3")
    assert details_of(scenario.game) == Details(
        attempts=[Attempt(2, "w", "wont_help", "e4", None, "both")],
        control=TimeControl(60_000, 2000),
        time_left=[60_000, 60_000, 57_000],
        rulebook=rulebook_for("blind"),
    )


@pytest.mark.parametrize("milliseconds", [None, 0, 1_700_000_000_001])
def test_moments_keep_every_millisecond(milliseconds):
    assert to_milliseconds(to_datetime(milliseconds)) == milliseconds
