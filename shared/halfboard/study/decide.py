"""Deciding who may do what in a study."""

from dataclasses import dataclass

from halfboard.protocol.studies import Lead, SetBarred, SetReadOnly, StudyCommand
from halfboard.refusal import Refusal
from halfboard.study import events
from halfboard.study.editing import decide_edit
from halfboard.study.limits import (
    MAX_ENTRIES,
    MAX_LOG_BYTES,
    MAX_MEMBERS,
    OWNERS_ROOM,
)
from halfboard.study.state import Study


@dataclass(frozen=True)
class Join:
    id: None = None


@dataclass(frozen=True)
class Leave:
    id: None = None


@dataclass(frozen=True)
class Delete:
    id: None = None


@dataclass(frozen=True)
class Erase:
    """Take the sender out of the study, because their player is being deleted."""

    id: None = None


Command = StudyCommand | Join | Leave | Delete | Erase


def decide(study: Study, by: str, command: Command) -> list[events.Event]:
    """Return the command's events: none if it changes nothing, or has been stored before.

    Raises `Refusal`.
    """
    if (by, command.id) in study.commands:
        return []
    decided = _events_of(study, by, command)
    if decided and not _fits_history(study, by, command):
        raise Refusal("study_full", "This study's history is full. Make a copy to go on.")
    return decided


def _fits_history(study: Study, by: str, command: Command) -> bool:
    is_locking = isinstance(command, SetReadOnly) and command.on
    # These are allowed in a full study, since none can be repeated to make it grow.
    if isinstance(command, Leave | Delete | Erase) or is_locking:
        return True
    room = OWNERS_ROOM if by == study.owner or isinstance(command, Join) else 1
    return study.entries < room * MAX_ENTRIES and study.log_bytes < room * MAX_LOG_BYTES


def _events_of(study: Study, by: str, command: Command) -> list[events.Event]:
    match command:
        case Join():
            return _joining(study, by)
        case Erase() if by == study.owner:
            heir = _heir(study)
            return [events.HandedOver(heir), events.Left()] if heir else [events.Deleted()]
        case Leave() | Erase():
            if by == study.owner:
                raise Refusal("forbidden", "The owner cannot leave a study, only delete it.")
            return [events.Left()] if by in study.members else []
        case Delete() | SetReadOnly() | SetBarred():
            if by != study.owner:
                raise Refusal("forbidden", "Only the study's owner can do that.")
            return _owners_events(study, command)
    if not study.may_edit(by):
        raise Refusal("read_only", "The owner does not let you edit this study.")
    if isinstance(command, Lead):
        return [] if by == study.leader else [*_joining(study, by), events.TookLead()]
    edited = decide_edit(study, command)
    return [*_joining(study, by), edited] if edited else []


def _owners_events(study: Study, command: Delete | SetReadOnly | SetBarred) -> list[events.Event]:
    match command:
        case Delete():
            return [events.Deleted()]
        case SetReadOnly(on=on):
            return [] if on == study.is_read_only else [events.ReadOnlySet(on)]
        case SetBarred(person=person, on=on):
            if person == study.person(study.owner):
                raise Refusal("bad_request", "The owner can always edit.")
            return [] if on == (person in study.barred) else [events.BarredSet(person, on)]


def _heir(study: Study) -> str | None:
    """Prefer someone who is not barred, then one of the game's players, then the first to join."""
    return min(
        (member for member in study.members if member != study.owner),
        key=lambda it: (study.person(it) in study.barred, it not in study.seats.values()),
        default=None,
    )


def _joining(study: Study, player: str) -> list[events.Event]:
    if player in study.members:
        return []
    if len(study.members) >= MAX_MEMBERS and player not in study.seats.values():
        raise Refusal("study_full", f"At most {MAX_MEMBERS} people can edit a study.")
    return [events.Joined()]
