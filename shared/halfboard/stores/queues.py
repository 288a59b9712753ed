"""The work that a game gives other services."""

from halfboard.bus.queue import Queue

BOT_SEATS = Queue("bot_seats")
ARCHIVE_RESULTS = Queue("archive_results")
"""Games that have ended. A payload is a `FinishedGame`, or empty if that is too large."""
TOURNAMENT_RESULTS = Queue("tournament_results")
"""The same, for the games of tournaments."""
