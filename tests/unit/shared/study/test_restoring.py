from halfboard.study import limits
from testkit.study_scenario import Scenario

E5, SICILIAN = ["e2e4", "e7e5"], ["e2e4", "c7c5"]
PGN = "1. e4 e5 $1 { [%clk 0:01:00] Solid } (1... c5) 2. Nf3 (2. f4 { Bold }) *"


def test_a_line_comes_back_in_its_place_with_all_its_remarks():
    scenario = Scenario(PGN)
    before = scenario.moves, scenario.study.moves, scenario.study.size
    for kind in ("delete_variation", "restore_variation", "restore_variation"):
        scenario.do(kind, path=E5)
    assert (scenario.moves, scenario.study.moves, scenario.study.size) == before


def test_a_move_played_again_meanwhile_is_merged_with_it():
    scenario = Scenario(PGN)
    scenario.do("delete_variation", path=E5)
    scenario.do("add_move", path=E5[:1], move="e7e5")
    scenario.do("set_comment", path=E5, text="New")
    scenario.do("add_move", path=E5, move="d2d4")
    scenario.do("restore_variation", path=E5)
    assert scenario.moves == (
        "1. e4 c5 ( 1... e5 $1 { [%clk 0:01:00] Solid New } 2. Nf3 ( 2. f4 { Bold } ) ( 2. d4 ) ) *"
    )


def test_it_needs_its_fork_its_room_and_to_be_recent(monkeypatch):
    scenario = Scenario(PGN)
    scenario.do("delete_variation", path=SICILIAN)
    scenario.do("delete_variation", path=["e2e4"])
    assert scenario.refusal("restore_variation", path=SICILIAN) == "node_gone"

    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_MOVES", 3)
        assert scenario.refusal("restore_variation", path=["e2e4"]) == "study_full"

    for _ in range(limits.MAX_RESTORABLE):
        scenario.do("add_move", path=[], move="d2d4")
        scenario.do("delete_variation", path=["d2d4"])
    assert scenario.refusal("restore_variation", path=["e2e4"]) == "node_gone"
