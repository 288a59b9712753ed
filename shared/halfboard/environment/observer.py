"""One side's observations. It is given that side's frames and nothing else."""

import operator
from contextlib import suppress

import chess
import numpy as np
from numpy.typing import NDArray

from halfboard.bots.bot import Choice
from halfboard.environment.actions import ACTION_COUNT, open_actions
from halfboard.environment.planes import TURNS, planes_of
from halfboard.protocol.frames import Announcement, Frame

Observation = dict[str, NDArray[np.int8]]


class Observer:
    def __init__(self, joined: Frame) -> None:
        assert joined.you, "a spectator has no observations"
        self._you = joined.you
        self._calls: list[Announcement] = []
        self._stuck = chess.SquareSet()
        self._frame = joined
        self.observe(joined)

    def observe(self, frame: Frame) -> None:
        heard = frame.announcements
        if frame.view.ply != self._frame.view.ply:
            self._stuck.clear()
        if frame.type == "update":
            if frame.failed_tries and any(call.text == "wont_help" for call in heard):
                self._stuck.add(chess.parse_square(frame.failed_tries[-1][:2]))
            heard = self._calls + heard
        self._calls = [call for call in heard if 0 <= frame.view.ply - call.ply < len(TURNS)]
        self._frame = frame
        self._actions = open_actions(frame, self._stuck)

    def observation(self) -> Observation:
        mask = np.zeros(ACTION_COUNT, np.int8)
        mask[list(self._actions)] = 1
        return {"observation": planes_of(self._frame, self._you, self._calls), "action_mask": mask}

    def choice_of(self, action: int | None) -> Choice:
        """Raises `ValueError` unless the mask allows the action."""
        # An array or a tensor that holds one integer will do.
        with suppress(KeyError, TypeError):
            if action is not None:
                return self._actions[operator.index(action)]
        raise ValueError(f"{action!r:.40} is not an action that action_mask allows.")
