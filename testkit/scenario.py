"""A game to test against, with no server: set it up, let the players act, then check views."""

from contextlib import contextmanager

import chess
import pytest

from halfboard.game.commands import Act, Commit, Create, UpdatePresence
from halfboard.game.decide import decide
from halfboard.game.events import Entry, Seat, TimeControl
from halfboard.game.evolve import apply
from halfboard.refusal import Refusal
from halfboard.views.game import view

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

WHITE = Seat("white-player", "White")
BLACK = Seat("black-player", "Black")
BOT = Seat("house", "Casual", "casual")

VIEWERS = ("w", "b", None)


class Scenario:
    """`clock` is (initial, increment) in seconds. A seat given as None is left free."""

    def __init__(
        self,
        fen=chess.STARTING_FEN,
        *,
        mode="blind",
        clock=None,
        per_move=None,
        white=WHITE,
        black=BLACK,
        rules="table",
        now=1_700_000_000_000,
        **options,
    ):
        self.now = now
        self.game = None
        self.log = []
        control = TimeControl(clock[0] * SECOND, clock[1] * SECOND) if clock else None
        if per_move:
            control = TimeControl(per_move * SECOND, 0, is_per_move=True)
        seats = {color: seat for color, seat in (("w", white), ("b", black)) if seat}
        self.send(Create(mode, fen, control, seats, rules=rules, **options))

    def send(self, command):
        """Carry out a command, and return what the moderator said about it, to anyone."""
        already_said = len(self.game.calls) if self.game else 0
        if events := decide(self.game, command, self.now):
            entry = Entry("game", len(self.log) + 1, None, self.now, tuple(events))
            self.game = apply(self.game, entry)
            self.log.append(entry)
        return [call.text for call in self.game.calls[already_said:]]

    def commit(self, text, by=None):
        """Touch (`e2`) or try (`e2e4`, `e7e8q`), as the side to move unless told otherwise."""
        return self.send(commit_of(by or self.game.to_move, text))

    def play(self, moves):
        """Make moves that must be legal, and return what was said about the last."""
        for move in moves.split():
            ply = self.game.ply
            said = self.commit(move)
            assert self.game.ply == ply + 1, f"{move} was not made: {said}"
        return said

    def act(self, by, action):
        return self.send(Act(by, action))

    def update_presence(self, absent="", allowance=MINUTE):
        return self.send(UpdatePresence(frozenset(absent), allowance))

    def wait(self, milliseconds):
        """Let time pass, and then let the game notice, as a server's timer would."""
        self.now += milliseconds
        return self.update_presence(self.game.away)

    def frame(self, viewer):
        return view(self.game, viewer, self.now)

    def heard(self, viewer):
        return [announcement.text for announcement in self.frame(viewer).announcements]

    @property
    def outcome(self):
        frame = self.frame(None)
        return frame.result, frame.reason


def commit_of(by, text):
    return Commit(by, text[:2], text[2:4] or None, text[4:] or None)


@contextmanager
def refused(code, saying=None):
    """Expect a private error with this code, and a message that matches `saying`."""
    with pytest.raises(Refusal, match=saying) as caught:
        yield caught
    assert caught.value.code == code
