import pytest

from halfboard.study import limits
from halfboard.study.decide import Delete, Erase, Join
from testkit.study_scenario import Scenario


def test_a_study_passes_from_hand_to_hand_until_nobody_is_left():
    scenario = Scenario(None, game="1. e4 1-0", seats={"w": "owner", "b": "opponent"})
    for member in ("barred", "first", "second", "opponent"):
        scenario.do("lead", by=member)
    scenario.do("set_barred", person=scenario.study.person("barred"), on=True)
    owners = []
    while study := scenario.study:
        assert study.person(study.owner) not in study.barred
        owners.append(study.owner)
        scenario.execute(study.owner, Erase())
    assert owners == ["owner", "opponent", "first", "second", "barred"]


@pytest.mark.parametrize(
    ("measure", "most"), [("entries", limits.MAX_ENTRIES), ("log_bytes", limits.MAX_LOG_BYTES)]
)
def test_a_guest_who_fills_the_history_does_not_stop_the_owner(measure, most):
    scenario = Scenario()
    setattr(scenario.study, measure, most)
    assert scenario.refusal("lead", by="guest") == "study_full"
    scenario.do("set_barred", person=scenario.study.person("guest"), on=True)
    scenario.do("delete_variation", path=["e2e4", "c7c5"])
    assert scenario.moves == "1. e4 e5 *"

    setattr(scenario.study, measure, limits.OWNERS_ROOM * most)
    assert scenario.refusal("set_comment", path=[], text="x") == "study_full"
    scenario.do("set_read_only", on=True)
    assert scenario.refusal("set_read_only", on=False) == "study_full"
    scenario.execute("owner", Delete())
    assert scenario.study is None


def test_guests_cannot_take_the_opponents_place():
    scenario = Scenario(None, game="1. e4 1-0", seats={"w": "owner", "b": "opponent"})
    for count in range(1, limits.MAX_MEMBERS):
        scenario.do("lead", by=f"guest {count}")
    scenario.study.entries = limits.MAX_ENTRIES
    scenario.execute("opponent", Join())
    assert "opponent" in scenario.study.members
