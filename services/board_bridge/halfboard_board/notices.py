"""Problems that do not stop the machine. The screen shows each until it is resolved."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from halfboard.refusal import Refusal
from halfboard.runtime.errors import OperatorError

MAX_SHOWN = 5

log = structlog.get_logger()


class Notices:
    def __init__(self) -> None:
        self._by_topic: dict[object, str] = {}

    @property
    def shown(self) -> list[str]:
        return list(dict.fromkeys(self._by_topic.values()))[-MAX_SHOWN:]

    def post(self, topic: object, text: str) -> None:
        """An empty text withdraws the topic's notice."""
        if not text:
            self.withdraw(topic)
        elif self._by_topic.get(topic) != text:
            log.warning(text)
            self._by_topic[topic] = text

    def withdraw(self, topic: object) -> None:
        self._by_topic.pop(topic, None)

    @contextmanager
    def about(self, topic: object) -> Iterator[None]:
        """Show a failure in the block as the topic's notice, or withdraw the notice on success."""
        try:
            yield
        except (OperatorError, Refusal) as trouble:
            self.post(topic, str(trouble))
        else:
            self.withdraw(topic)
