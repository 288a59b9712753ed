"""The sample stands for logs on users' disks. Add lines for a new event, and change none."""

from pathlib import Path
from typing import get_args

import msgspec
import pytest

from halfboard.game.events import Entry, Event
from halfboard.game.evolve import replay
from halfboard.rules import rulebooks
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.rulesets import FOG
from halfboard.rules.variant import STANDARD

LINES = Path(__file__).with_name("log_format_1.jsonl").read_bytes().splitlines()
ENTRIES = [msgspec.json.decode(line, type=Entry) for line in LINES]


def log_of(game):
    return [entry for entry in ENTRIES if entry.game == game]


def test_sample_has_every_kind_of_event():
    kinds = {type(event) for entry in ENTRIES for event in entry.events}
    assert kinds == set(get_args(Event))


def test_no_stored_field_is_dropped_or_renamed():
    assert [msgspec.json.encode(entry) for entry in ENTRIES] == [
        line.replace(b',"bot":null', b"") for line in LINES
    ]


def test_stored_games_replay_to_the_same_end():
    mated = replay(log_of("a"))
    assert mated.board.fen() == "3Q3k/6pp/8/8/8/8/8/KR6 b - - 0 4"
    assert (mated.result, mated.reason, mated.rematch) == ("1-0", "checkmate", "next")
    assert mated.clock.banked == {"w": 57_000, "b": 61_000}
    assert replay(log_of("b")).status == "aborted"


@pytest.mark.parametrize("game", "acd")
def test_a_stored_game_keeps_its_calls_when_its_rules_change(game, monkeypatch):
    before = replay(log_of(game)).calls
    changed = Rulebook(STANDARD, FOG)
    monkeypatch.setattr(rulebooks, "_RULEBOOKS", dict.fromkeys(rulebooks._RULEBOOKS, changed))
    assert replay(log_of(game)).calls == before


@pytest.mark.parametrize("order", [[1], [0, 2], [0, 1, 1]])
def test_log_with_a_gap_or_a_repeat_is_not_replayed(order):
    with pytest.raises(ValueError, match="out of order"):
        replay(log_of("a")[index] for index in order)
