"""A policy that was trained in the environment, as a bot for the arena or a server."""

from abc import abstractmethod

from halfboard.bots.bot import Bot, Choice
from halfboard.environment.observer import Observation, Observer
from halfboard.protocol.frames import Frame


class PolicyBot(Bot):
    _observer: Observer | None = None

    @abstractmethod
    def act(self, observation: Observation) -> int:
        """Return an action that the observation's mask allows."""

    def observe(self, frame: Frame) -> None:
        if self._observer:
            self._observer.observe(frame)
        else:
            self._observer = Observer(frame)

    def choose(self, frame: Frame) -> Choice:
        assert self._observer, "an `observe` of your own must call `super().observe(frame)`"
        return self._observer.choice_of(self.act(self._observer.observation()))
