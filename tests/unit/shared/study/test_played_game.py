import json
from importlib.resources import files

import pytest

from testkit.study_scenario import Scenario

CASES = json.loads((files("testkit") / "export_cases.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_an_export_has_the_game_as_a_reviews_does(case):
    assert Scenario(case["notes"], game=case["played"]).exported == case["exported"]


@pytest.mark.parametrize(
    ("pgn", "moves"),
    [
        ("1. e4 e5 2. Nf3 (2. Nf3 d6) Nc6 3. Bb5 *", "1. e4 e5 2. Nf3 Nc6 ( 2... d6 ) 3. Bb5 *"),
        ("1. e4 (1. d4 (1. d4 f5) d5) *", "1. e4 ( 1. d4 d5 ( 1... f5 ) ) *"),
        ("1. e4 { [%clk 0:01] } (1. e4 { [%clk 0:01] Again }) *", "1. e4 { [%clk 0:01] Again } *"),
    ],
)
def test_a_variation_that_repeats_a_move_displaces_nothing(pgn, moves):
    assert Scenario(pgn).moves == moves


def test_a_pgn_with_a_result_stays_that_game_until_its_moves_are_deleted():
    pgn = "1. e4 e5 ( 1... e5 2. Nf3 ) 0-1"
    scenario = Scenario(pgn)
    assert scenario.exported == pgn
    scenario.do("delete_variation", path=["e2e4", "e7e5"])
    assert scenario.exported == "1. e4 0-1"


@pytest.mark.parametrize("name", ["Result", "blindrules", "BlindEnding", "WhiteBot"])
def test_the_tags_that_say_how_a_game_went_cannot_be_changed(name):
    assert Scenario(None, game="1. e4 1-0").refusal("set_tag", name=name, value=None) == "forbidden"


def test_each_authors_mark_stays_a_command():
    marks = '[%anno "Alder", alder]', '[%anno "Birch", birch]'
    scenario = Scenario(f"1. d4 {{ {marks[0]} Solid. }} {{ {marks[1]} Too slow. }} *")
    assert scenario.study.root.find(["d2d4"]).comment == "Solid. Too slow."
    assert scenario.exported == f"1. d4 {{ {' '.join(marks)} Solid. Too slow. }} *"
