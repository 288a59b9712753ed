"""Logs and metrics for a stored entry. They reveal no more than a spectator sees."""

import prometheus_client
import structlog

from halfboard.game.events import Aborted, Created, Ended, Entry, OutageRepaired
from halfboard.runtime.time import now_ms
from halfboard.views.game import is_visible_to

_MILESTONES = {Created: "game created", Ended: "game ended", Aborted: "game aborted"}

_commands = prometheus_client.Histogram(
    "halfboard_command_seconds",
    "From a command's arrival until it is stored; silent touches and unheard tries are left out",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 3),
)

log = structlog.get_logger()


def report(entry: Entry) -> None:
    # A repair is dated to the end of its outage, which may be long ago.
    if is_visible_to(None, entry) and not isinstance(entry.events[0], OutageRepaired):
        _commands.observe((now_ms() - entry.at) / 1000)
    for event in entry.events:
        if isinstance(event, Aborted) and event.is_damaged:
            log.error("the event log has lost an entry, so its game is stopped", game=entry.game)
        if milestone := _MILESTONES.get(type(event)):
            log.info(milestone, game=entry.game, command=entry.command)
