import random
from datetime import UTC, datetime

import pytest

from halfboard.game.names import Name
from halfboard.refusal import Refusal
from halfboard.views.chat import (
    MESSAGES_SHOWN,
    ChatRoom,
    Message,
    OverseenGame,
    RoomAccess,
    chat_view,
)

IN_PLAY = OverseenGame("game", "cup", ("white", "black"))
TOURNAMENT = RoomAccess("tournament", "cup")
SPECTATORS = RoomAccess("spectators", "cup", frozenset(IN_PLAY.players), is_live=True)
ELSEWHERE = RoomAccess("tournament", "another cup")
SIDE_GAME = RoomAccess("players", None, frozenset({"organiser", "white"}), is_live=True)


def said(author, text, *waits_for):
    return Message(text, author, Name(author), text, datetime(2026, 1, 1, tzinfo=UTC), waits_for)


def texts(access, messages, reader, mutes=None):
    return [each.text for each in chat_view(ChatRoom(access, messages, mutes or {}), reader)]


@pytest.mark.parametrize(
    ("access", "reader"),
    [
        (TOURNAMENT, "white"),
        (TOURNAMENT, None),
        (SPECTATORS, None),
        (SPECTATORS, "second account"),
        (ELSEWHERE, "black"),
        (SIDE_GAME, "white"),
    ],
)
def test_a_player_cannot_tell_whether_someone_who_sees_all_has_written(access, reader):
    rng = random.Random(1)
    plain = [said("someone", f"hello {n}") for n in range(MESSAGES_SHOWN + 20)]
    for _ in range(20):
        mixed = list(plain)
        for n in range(rng.randrange(50)):
            mixed.insert(rng.randrange(len(mixed) + 1), said("organiser", f"Qh5 {n}", IN_PLAY))
        seen = chat_view(ChatRoom(access, mixed, {}), reader)
        assert seen == chat_view(ChatRoom(access, plain, {}), reader)


def test_the_organiser_sees_that_their_message_is_held():
    [shown] = chat_view(ChatRoom(TOURNAMENT, [said("organiser", "hi", IN_PLAY)], {}), "organiser")
    assert (shown.own, shown.held) == (True, True)


def test_in_other_rooms_only_the_players_wait():
    assert texts(ELSEWHERE, [said("organiser", "hi", IN_PLAY)], "someone") == ["hi"]


@pytest.mark.parametrize(("access", "reader"), [(SPECTATORS, "white"), (SIDE_GAME, None)])
def test_players_and_spectators_are_kept_apart(access, reader):
    with pytest.raises(Refusal) as refused:
        texts(access, [], reader)
    assert refused.value.code == "forbidden"


def test_a_mute_hides_an_author_from_one_reader():
    messages, mutes = [said("white", "a"), said("black", "b")], {"white": {"black"}}
    assert texts(TOURNAMENT, messages, "white", mutes) == ["a"]
    assert texts(TOURNAMENT, messages, "black", mutes) == ["a", "b"]
