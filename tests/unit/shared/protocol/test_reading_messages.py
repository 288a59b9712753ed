import json
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halfboard.game.commands import Action
from halfboard.protocol.messages import ActionMessage, CommitMessage, Hello, Ping, read_message
from halfboard.refusal import Refusal
from testkit.scenario import refused


def commit(**fields):
    return json.dumps({"type": "commit", "id": "c1", "from": "e2", **fields})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"type": "hello"}', Hello()),
        ('{"type": "hello", "token": "t"}', Hello("t")),
        ('{"type": "ping", "fromTheFuture": 1}', Ping()),
        (commit(), CommitMessage("c1", "e2")),
        (commit(to=None, promotion=None), CommitMessage("c1", "e2")),
        (commit(to="e1", promotion="n"), CommitMessage("c1", "e2", "e1", "n")),
    ],
)
def test_messages_are_read(text, message):
    assert read_message(text) == message


@pytest.mark.parametrize("action", get_args(Action))
def test_every_action_is_read(action):
    assert read_message(json.dumps({"type": action, "id": "c1"})) == ActionMessage(action, "c1")


@pytest.mark.parametrize("uci", ["e2e4", "e7e8q"])
def test_commit_that_a_bot_writes_is_read_back(uci):
    message = CommitMessage.of("c1", uci)
    assert read_message(msgspec.json.encode(message).decode()) == message


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "{",
        "[]",
        "null",
        "{}",
        '{"type": ["hello"]}',
        '{"type": "hello", "token": 7}',
        '{"type": "resign"}',
        '{"type": "resign", "id": 7}',
        '{"type": "resign", "id": "\\ud800"}',
        '{"type": "ping", "n": 1e999}',
        pytest.param('{"a":' + "[" * 4000, id="deeply nested"),
    ],
)
def test_unreadable_message_is_refused_with_no_ack(text):
    with refused("bad_message") as caught:
        read_message(text)
    assert caught.value.ack is None


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "castle"},
        {"from": None},
        {"from": "e9"},
        {"from": "E2"},
        {"from": "e2\n"},
        {"from": 12},
        {"to": "i1"},
        {"to": ""},
        {"promotion": "k"},
        {"promotion": "p"},
    ],
)
def test_bad_command_is_refused_with_its_id(fields):
    with refused("bad_message") as caught:
        read_message(commit(**fields))
    assert caught.value.ack == "c1"


def test_id_has_at_most_128_characters():
    assert read_message(commit(id="x" * 128)).id == "x" * 128
    with refused("bad_message"):
        read_message(commit(id="x" * 129))


def test_size_is_counted_in_bytes():
    assert read_message('{"type": "ping"}'.ljust(4096)) == Ping()
    with refused("frame_too_large"):
        read_message('{"type": "hello", "token": "' + "♞" * 1400 + '"}')


VALUES = st.sampled_from(["hello", "commit", "resign", "e2", "q", None, 1.5, [], {}]) | st.text()


@settings(derandomize=True, database=None, deadline=None)
@given(st.fixed_dictionaries(dict.fromkeys(["type", "id", "from", "to", "token"], VALUES)))
def test_any_object_is_either_refused_or_read_as_its_type(fields):
    try:
        answer = msgspec.to_builtins(read_message(json.dumps(fields)))["type"]
    except Refusal as refusal:
        answer = refusal.code
    assert answer in (fields["type"], "bad_message", "frame_too_large")
