"""Validating the terms of a new tournament."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from halfboard.protocol.names import read_name
from halfboard.protocol.tournaments import NewTournament
from halfboard.records.record import to_datetime, to_milliseconds
from halfboard.refusal import Refusal
from halfboard.rules.rulebooks import rulebook_for

ARENA_MINUTES = 60
FURTHEST_START_MS = timedelta(weeks=53) // timedelta(milliseconds=1)
CLOCK_SKEW_MS = 60_000

_time_zones = cache(available_timezones)
"""Listing them reads hundreds of files, so it waits for the first new tournament."""


def validated(terms: NewTournament, now: int) -> NewTournament:
    """Return the terms as they are stored, or raise `Refusal`."""
    rulebook_for(terms.mode, terms.rules)
    name, start = read_name(terms.name, default=""), to_milliseconds(terms.starts_at)
    _require(name, "A tournament needs a name.")
    _require(terms.clock, "A tournament needs a clock, or one player could hold up all the others.")
    _require(terms.format == "swiss" or not terms.rounds, "Only a Swiss has a choice of rounds.")
    _require(terms.format == "arena" or not terms.minutes, "Only an arena lasts for minutes.")
    _require(start or not terms.weekly, "A weekly tournament needs a time to start.")
    _require(terms.time_zone in _time_zones(), "That is no time zone. Name one like Europe/Berlin.")
    is_fair = not terms.rated or terms.watch == "calls"
    _require(is_fair, "Only in an unrated tournament may the organiser see everything.")
    if start is not None:
        _require(start > now - CLOCK_SKEW_MS, "That time to start has passed.")
        _require(start < now + FURTHEST_START_MS, "A tournament starts within a year.")
    minutes = (terms.minutes or ARENA_MINUTES) if terms.format == "arena" else None
    return replace(
        terms, name=name, minutes=minutes, starts_at=to_datetime(start), time_of_day=None
    )


def next_weeks(terms: NewTournament, now: int) -> NewTournament:
    """Return the terms of the next tournament in a series. Weeks that have passed are skipped."""
    zone = ZoneInfo(terms.time_zone)
    local = (terms.starts_at or to_datetime(now)).astimezone(zone)
    if terms.time_of_day:
        usual = time.fromisoformat(terms.time_of_day)
        # Where the clocks skip to midnight, that week's start fell on the next day.
        local = datetime.combine(local - timedelta(days=usual > local.time()), usual, zone)
    # Adding weeks to a local time keeps the time of day when the clocks change.
    later = (local + timedelta(weeks=weeks) for weeks in count(1))
    meant = next(each for each in later if each.astimezone(UTC) > to_datetime(now))
    start = meant.astimezone(UTC)
    is_skipped = start.astimezone(zone).time() != meant.time()
    usual_time = meant.time().isoformat() if is_skipped else None
    return replace(terms, starts_at=start, time_of_day=usual_time)


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise Refusal("bad_request", cause)
