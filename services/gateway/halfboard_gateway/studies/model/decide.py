"""Deciding who may do what in a study."""

from dataclasses import dataclass

from halfboard.protocol.studies import Lead, SetBarred, SetReadOnly, StudyCommand
from halfboard.refusal import Refusal
from halfboard_gateway.studies.model import events
from halfboard_gateway.studies.model.editing import decide_edit
from halfboard_gateway.studies.model.limits import MAX_ENTRIES, MAX_LOG_BYTES, MAX_MEMBERS
from halfboard_gateway.studies.model.state import Study


@dataclass(frozen=True)
class Join:
    id: None = None


@dataclass(frozen=True)
class Leave:
    id: None = None


@dataclass(frozen=True)
class Delete:
    id: None = None


Command = StudyCommand | Join | Leave | Delete


def decide(study: Study, by: str, command: Command) -> list[events.Event]:
    """Return the command's events: none if it changes nothing, or has been stored before.

    Raises `Refusal`.
    """
    if (by, command.id) in study.commands:
        return []
    decided = _events_of(study, by, command)
    is_full = study.entries >= MAX_ENTRIES or study.log_bytes >= MAX_LOG_BYTES
    if decided and is_full and not isinstance(command, Leave | Delete):
        raise Refusal("study_full", "This study's history is full. Make a copy to go on.")
    return decided


def _events_of(study: Study, by: str, command: Command) -> list[events.Event]:
    match command:
        case Join():
            return _joining(study, by)
        case Leave():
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


def _joining(study: Study, player: str) -> list[events.Event]:
    if player in study.members:
        return []
    if len(study.members) >= MAX_MEMBERS:
        raise Refusal("study_full", f"At most {MAX_MEMBERS} people can edit a study.")
    return [events.Joined()]
