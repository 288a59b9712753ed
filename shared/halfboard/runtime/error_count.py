"""Counting the errors that are logged."""

import logging
from typing import Any

import prometheus_client

_errors = prometheus_client.Counter(
    "halfboard_errors", "Errors logged; those about a live game's commands are left out"
)


class ErrorCounter(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)

    def emit(self, record: logging.LogRecord) -> None:
        if not (isinstance(record.msg, dict) and _is_about_live_game(record.msg)):
            _errors.inc()


def _is_about_live_game(event: dict[str, Any]) -> bool:
    """The command may have been a silent touch, which a counter must not reveal."""
    is_archives = "queue" in event or event.get("subject", "").startswith("ask.archive.")
    return "game" in event and not is_archives
