from testkit.scenario import VIEWERS, Scenario


def test_only_you_are_reminded_of_this_turns_failed_tries():
    scenario = Scenario()
    for attempt in ("e2d3", "e2f3", "e2d3"):
        scenario.commit(attempt)
    assert [scenario.frame(each).failed_tries for each in VIEWERS] == [("e2d3", "e2f3"), (), ()]
    scenario.play("e2e4 e7e5")
    assert scenario.frame("w").failed_tries == ()


def test_a_no_to_any_rules_out_pawn_captures_for_the_turn():
    scenario = Scenario(rules="berkeley")
    assert not scenario.frame("w").cannot_capture_with_pawn
    scenario.act("w", "ask_any")
    assert scenario.frame("w").cannot_capture_with_pawn
    scenario.play("e2e4 e7e5")
    assert not scenario.frame("w").cannot_capture_with_pawn


def test_so_does_silence_where_pawn_captures_are_counted():
    scenario = Scenario(rules="wild16")
    assert scenario.frame("w").cannot_capture_with_pawn
    scenario.play("e2e4 d7d5")
    assert not scenario.frame("w").cannot_capture_with_pawn


def test_an_invited_guest_learns_of_a_custom_start_but_not_its_pieces():
    frame = Scenario("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", black=None).frame(None)
    assert (frame.custom_start, frame.start_board) == (True, None)
    assert not Scenario(black=None).frame(None).custom_start
