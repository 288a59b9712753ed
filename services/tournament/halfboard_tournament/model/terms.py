"""Validating the terms of a new tournament."""

from datetime import timedelta

from msgspec.structs import replace

from halfboard.protocol.names import read_name
from halfboard.protocol.tournaments import NewTournament
from halfboard.records.record import to_datetime, to_milliseconds
from halfboard.refusal import Refusal
from halfboard.rules.rulebooks import rulebook_for

ARENA_MINUTES = 60
WEEK_MS = timedelta(weeks=1) // timedelta(milliseconds=1)
FURTHEST_START_MS = 53 * WEEK_MS
CLOCK_SKEW_MS = 60_000


def validated(terms: NewTournament, now: int) -> NewTournament:
    """Return the terms as they are stored, or raise `Refusal`."""
    rulebook_for(terms.mode, terms.rules)
    name, start = read_name(terms.name, default=""), to_milliseconds(terms.starts_at)
    _require(name, "A tournament needs a name.")
    _require(terms.clock, "A tournament needs a clock, or one player could hold up all the others.")
    _require(terms.format == "swiss" or not terms.rounds, "Only a Swiss has a choice of rounds.")
    _require(terms.format == "arena" or not terms.minutes, "Only an arena lasts for minutes.")
    _require(start or not terms.weekly, "A weekly tournament needs a time to start.")
    if start is not None:
        _require(start > now - CLOCK_SKEW_MS, "That time to start has passed.")
        _require(start < now + FURTHEST_START_MS, "A tournament starts within a year.")
    minutes = (terms.minutes or ARENA_MINUTES) if terms.format == "arena" else None
    return replace(terms, name=name, minutes=minutes, starts_at=to_datetime(start))


def next_weeks(terms: NewTournament, now: int) -> NewTournament:
    """Return the terms of the next tournament in a series. Weeks that have passed are skipped."""
    start = to_milliseconds(terms.starts_at) or now
    weeks = max(0, (now - start) // WEEK_MS) + 1
    return replace(terms, starts_at=to_datetime(start + weeks * WEEK_MS))


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise Refusal("bad_request", cause)
