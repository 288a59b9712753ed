import pytest

from halfboard.protocol.studies import MAX_DEPTH
from halfboard.refusal import Refusal
from halfboard.runtime.errors import OperatorError
from halfboard.study import limits
from halfboard.study.evolve import apply, initial
from halfboard.study.merging import merge_text
from halfboard_gateway.studies.reading import read_study
from halfboard_gateway.studies.view import pgn_of
from halfboard_gateway.studies.writer import STUDIES
from testkit.study_scenario import Scenario

E4, SICILIAN = ["e2e4"], ["e2e4", "c7c5"]
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def test_a_pgn_keeps_its_remarks_and_a_repeated_move_becomes_one():
    scenario = Scenario(
        "{ hi } 1. e4! { [%clk 0:01:00] a [%cal Ge2e4] &#125; } e5 (1... e5 2. d4)"
        " ({ or } 1... c5 2. -- d6) 2. Nf3 1-0"
    )
    assert scenario.moves == (
        "{ hi } 1. e4 $1 { [%clk 0:01:00] [%cal Ge2e4] a &#125; } 1... e5"
        " ( 1... c5 { or } 2. -- d6 ) 2. Nf3 ( 2. d4 ) 1-0"
    )


def test_text_cannot_break_out_of_its_comment_or_tag():
    scenario = Scenario("1. e4 *")
    scenario.do("set_comment", path=E4, text="} 1... e5 { [%clk 0]\0")
    scenario.do("set_tag", name="event", value='"]\n[White "x')
    pgn = pgn_of(scenario.study, {})
    again = initial("study", "owner", read_study(pgn))
    assert (again.moves, again.root.find(E4).comment) == (1, "} 1... e5 { [%clk 0]")
    assert (again.tags["Event"], again.tags["White"]) == ('"] [White "x', "?")


def test_a_command_that_is_sent_again_takes_effect_once():
    scenario = Scenario("1. e4 *")
    for _ in range(2):
        scenario.do("toggle_nag", id="1", path=E4, nag=1)
    assert scenario.moves == "1. e4 $1 *"
    scenario.do("toggle_nag", by="other", id="1", path=E4, nag=1)
    assert scenario.moves == "1. e4 *"


def test_two_people_who_make_the_same_change_make_it_once():
    scenario = Scenario("1. e4 e5 (1... c5 2. Nf3 (2. c3)) *")
    for by in ("owner", "other"):
        scenario.do("add_move", by, path=SICILIAN, move="d2d4")
        scenario.do("toggle_nag", by, path=SICILIAN, nag=22, on=True)
        scenario.do("promote_variation", by, path=[*SICILIAN, "c2c3"], exact=True)
    assert scenario.moves == "1. e4 e5 ( 1... c5 $23 2. c3 ( 2. Nf3 ) ( 2. d4 ) ) *"
    scenario.do("promote_variation", path=[*SICILIAN, "c2c3"])
    assert scenario.moves.startswith("1. e4 c5")


def test_arrows_that_are_drawn_at_once_all_stay():
    scenario = Scenario("1. e4 { [%cal Ga1a2,Gb1b2] } *")
    was = {"arrows": ["Ga1a2", "Gb1b2"]}
    scenario.do("set_shapes", path=E4, was=was, shapes={"arrows": ["Ga1a2", "Gb1b2", "Rc1c2"]})
    scenario.do("set_shapes", path=E4, was=was, shapes={"arrows": ["Gb1b2"], "squares": ["Yd4"]})
    assert scenario.moves == "1. e4 { [%csl Yd4] [%cal Gb1b2,Rc1c2] } *"


@pytest.mark.parametrize(
    ("was", "theirs", "mine", "merged"),
    [
        ("", "Bold", "Rash", "Bold\nRash"),
        ("a good move", "A good move", "a good move, too", "A good move, too"),
        ("a good move", "a good idea", "what a good move", "what a good idea"),
        ("a good move", "a great move", "a gone move", "a great\ngone move"),
        ("so", "so bold", "so bold and fine", "so bold and fine"),
        ("old", "", "old, but true", "old, but true"),
        ("old", "old", "", ""),
        ("I tho", "I tho\nMy knight", "I thought so", "I thought so\nMy knight"),
        ("I\nMy", "I thought \nMy", "I\nMy knight", "I thought \nMy knight"),
        ("a\nb\nc", "a!\nb\nc!", "a\nb?\nc", "a!\nb?\nc!"),
    ],
)
def test_no_words_are_lost_when_two_people_change_one_comment(was, theirs, mine, merged):
    assert merge_text(was, theirs, mine) == merged


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("set_comment", {"path": ["d2d4"], "text": "x"}, "node_gone"),
        ("add_move", {"path": E4, "move": "e2e4"}, "illegal_move"),
        ("add_move", {"path": E4, "move": "e5"}, "bad_message"),
        ("set_shapes", {"path": E4, "shapes": {"arrows": ["Ge2]"]}}, "bad_message"),
        ("set_tag", {"name": 'a"', "value": "x"}, "bad_message"),
        ("set_tag", {"name": "fen", "value": "x"}, "forbidden"),
        ("set_tag", {"name": "Result", "value": "2-0"}, "bad_request"),
        ("set_tag", {"name": "Event", "value": "x" * 256}, "body_too_large"),
        ("set_comment", {"path": E4, "text": "x" * 5001}, "body_too_large"),
        ("set_read_only", {"by": "other", "on": True}, "forbidden"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(kind, fields, code):
    assert Scenario().refusal(kind, **fields) == code


def test_deleting_a_line_makes_room_for_more_text():
    scenario, line = Scenario(f"{SHUFFLE * 11} *"), ["g1f3", "g8f6", "f3g1", "f6g8"] * 11
    text = "x" * limits.MAX_COMMENT_LENGTH
    for depth in range(39):
        scenario.do("set_comment", path=line[:depth], text=text)
    assert scenario.refusal("set_comment", path=line, text=text) == "study_full"
    scenario.do("delete_variation", path=line[:38])
    scenario.do("set_comment", path=line[:1], text=None)
    scenario.do("set_comment", path=line[:1], text=text)
    assert (scenario.study.moves, scenario.study.size) == (37, 38 * len(text) + len("Result*"))


def test_lines_moves_members_and_history_have_limits():
    scenario = Scenario(f"{SHUFFLE * (MAX_DEPTH // 4)} *")
    line = ["g1f3", "g8f6", "f3g1", "f6g8"] * (MAX_DEPTH // 4)
    assert scenario.refusal("add_move", path=line, move="e2e4") == "study_full"
    for count in range(1, limits.MAX_MEMBERS):
        scenario.do("lead", by=f"guest {count}")
    assert scenario.refusal("lead", by="one more") == "study_full"
    scenario.study.moves = limits.MAX_MOVES
    assert scenario.refusal("add_move", path=[], move="e2e4") == "study_full"
    scenario.study.entries = limits.MAX_ENTRIES
    assert scenario.refusal("set_comment", by="guest 1", path=[], text="x") == "study_full"


@pytest.mark.parametrize(
    ("pgn", "code"),
    [
        ("", "bad_pgn"),
        ("1. e5 *", "bad_pgn"),
        ("1. e4 *\n\n1. d4 *", "bad_pgn"),
        (f"{SHUFFLE * 251} *", "body_too_large"),
        (f"1. e4 {'(1. d4) ' * limits.MAX_MOVES} *", "body_too_large"),
        (f"1. e4 {{ {'x' * limits.MAX_SIZE} }} *", "body_too_large"),
    ],
    ids=["empty", "illegal", "two games", "deep", "wide", "wordy"],
)
def test_a_pgn_that_does_not_fit_is_refused(pgn, code):
    with pytest.raises(Refusal) as raised:
        read_study(pgn)
    assert raised.value.code == code


FORMAT_1 = """
{"type":"Created","start_fen":"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1","tags":{"Result":"*"},"nodes":[{"depth":0,"move":"","san":""},{"depth":1,"move":"e2e4","san":"e4","comment":"a","nags":[1],"shapes":{"arrows":[],"squares":["Re4"]},"commands":"[%clk 0:01:00]"}],"game":"g","played":["e2e4"],"seats":{"w":"a"},"is_shared":true}
{"type":"Joined"},{"type":"Edited","edit":{"type":"add_move","path":[],"move":"e2e3"},"san":"e3"}
{"type":"Edited","edit":{"type":"add_move","path":[],"move":"e1d1"},"san":"Kd1"}
{"type":"Edited","edit":{"type":"delete_variation","path":["e1d1"]}}
{"type":"Edited","edit":{"type":"promote_variation","path":["e2e3"],"exact":true}}
{"type":"Edited","edit":{"type":"set_comment","path":["e2e3"],"text":"b"}}
{"type":"Edited","edit":{"type":"toggle_nag","path":["e2e3"],"nag":2,"on":true}}
{"type":"Edited","edit":{"type":"set_shapes","path":[],"shapes":{"arrows":["Ge1e8"],"squares":[]}}}
{"type":"Edited","edit":{"type":"set_tag","name":"Result","value":"1-0"}}
{"type":"TookLead"},{"type":"Left"},{"type":"ReadOnlySet","on":true},{"type":"BarredSet","person":"p","on":true}
"""  # noqa: E501


def test_a_log_of_format_1_opens_whole():
    scenario = Scenario()
    for count, events in enumerate(FORMAT_1.strip().splitlines()):
        by = "b" if count else "a"
        data = f'{{"at":1,"by":"{by}","command":"{count}","events":[{events}],"format":1}}'
        study = scenario.study = apply(scenario.study, "study", STUDIES.decode(data.encode()), 1)
    assert scenario.moves == (
        "{ [%cal Ge1e8] } 1. e3 $2 { b } ( 1. e4 $1 { [%clk 0:01:00] [%csl Re4] a } ) 1-0"
    )
    assert scenario.exported.endswith("( 1. e3 $2 { b } ) *")
    assert (study.members, study.leader) == (["a"], "a")
    assert (study.is_read_only, study.barred) == (True, {"p"})
    with pytest.raises(OperatorError, match="newer"):
        STUDIES.decode(b'{"format": 3, "events": "anything"}')
