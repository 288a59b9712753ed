import pytest

from halfboard.protocol.chat import NewMessage
from halfboard.protocol.names import read_name
from halfboard.refusal import Refusal


@pytest.mark.parametrize(
    "pasted", ["\u2068Alder\u2069 gg", "\u202aAlder gg\u202c", "\u202e Alder gg"]
)
def test_pasted_direction_controls_are_dropped(pasted):
    assert NewMessage(pasted).validated_text() == read_name(pasted) == "Alder gg"


@pytest.mark.parametrize(
    "unseen", ["\u200b", "\u3164", "\u2800 \u200e", "\ufe0f", "\xad", "\u2068\u2069", "\U000e0041"]
)
def test_text_that_nobody_can_see_counts_as_none(unseen):
    assert read_name(unseen) == "Guest"
    with pytest.raises(Refusal, match="visible"):
        NewMessage(unseen).validated_text()


@pytest.mark.parametrize(
    "text", ["\U0001f468\u200d\U0001f467", "\u2764\ufe0f", "\u05d0\u200f1", "e\u0301"]
)
def test_joiners_and_marks_stay_beside_what_they_change(text):
    assert NewMessage(text).validated_text() == read_name(text) == text
