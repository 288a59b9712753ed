"""The game as a PettingZoo environment. An agent keeps the turn until one of its tries is legal."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from halfboard.arena.offline_game import OfflineGame
from halfboard.environment.actions import ACTION_COUNT
from halfboard.environment.observer import Observation, Observer
from halfboard.environment.planes import MAX_COUNT, PLANES
from halfboard.game.events import Seat
from halfboard.protocol.frames import Frame
from halfboard.refusal import Refusal
from halfboard.rules.rulesets import RULES_NAMES, RulesName
from halfboard.rules.types import DRAW, Color, Mode, win_for

AGENTS: dict[Color, str] = {"w": "player_0", "b": "player_1"}


class HalfboardEnv(AECEnv[str, Observation, int | None]):
    metadata = {"name": "halfboard_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, mode: Mode, rules: RulesName, start_fen: str, render_mode: str | None
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        _require("mode", mode, ("blind", "fog"))
        _require("rules", rules, RULES_NAMES)
        _require("render_mode", render_mode, (None, "ansi"))
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS.values())
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}
        self._options = start_fen, rules, mode
        self._offline = self._new_game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so `seed` changes nothing."""
        self._offline = self._new_game()
        joined = {AGENTS[color]: frame for color, frame in self._offline.joined().items()}
        self._observers = {agent: Observer(frame) for agent, frame in joined.items()}
        self.agents = self.possible_agents.copy()
        self.agent_selection = AGENTS[self._offline.game.to_move]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {it: {"frames": (frame,)} for it, frame in joined.items()}

    def observe(self, agent: str) -> Observation:
        return self._observers[agent].observation()

    def step(self, action: int | None) -> None:
        """Raises `ValueError`, and changes nothing, unless the mask allows the action."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        frames = self._offline.carry_out(self._observers[agent].choice_of(action))
        self.infos[agent] = {"frames": ()}
        for color, frame in frames.items():
            self._tell(color, frame)
        self.agent_selection = AGENTS[self._offline.game.to_move]
        self._accumulate_rewards()

    def render(self) -> str | None:
        """Return the true board, which is for the researcher and not for an agent."""
        return str(self._offline.game.board) if self.render_mode else None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo requires this of whatever renders."""

    def _new_game(self) -> OfflineGame:
        seats = {color: Seat(color, agent, automated=True) for color, agent in AGENTS.items()}
        try:
            return OfflineGame(seats, *self._options)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    def _tell(self, color: Color, frame: Frame) -> None:
        agent = AGENTS[color]
        self._observers[agent].observe(frame)
        self.infos[agent] = {"frames": (*self.infos[agent]["frames"], frame)}
        if frame.result:
            self.terminations[agent] = True
            self.rewards[agent] = {win_for(color): 1, DRAW: 0}.get(frame.result, -1)


def _require(option: str, value: str | None, allowed: tuple[str | None, ...]) -> None:
    if value not in allowed:
        raise ValueError(f"{option} must be one of {allowed}, not {value!r:.40}.")


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTION_COUNT)


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, MAX_COUNT, (8, 8, len(PLANES)), np.int8),
        action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
    )
