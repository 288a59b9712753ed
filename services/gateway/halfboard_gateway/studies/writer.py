"""The studies' logs. A study has no deadlines, so it needs no worker: any gateway appends."""

from collections.abc import Callable
from typing import NamedTuple

from halfboard.bus.connection import Bus
from halfboard.eventstore.log import Log, Stored
from halfboard.eventstore.replica import Decider
from halfboard.eventstore.writer import Writer
from halfboard.protocol.studies import SetTag
from halfboard.refusal import Refusal
from halfboard.study.decide import Command, decide
from halfboard.study.events import LOG_FORMAT, Created, Edited, Entry, Event, HandedOver, Joined
from halfboard.study.evolve import apply
from halfboard.study.state import NAME_TAG, NoSuchStudy, Study, name_in
from halfboard_gateway.studies import index

MAX_STUDIES_A_PLAYER = 100


class Sent(NamedTuple):
    by: str
    command: Command | Created


def _entry(_: str, study: Study | None, sent: Sent, __: str | None, now: int) -> Entry | None:
    by, command = sent
    if isinstance(command, Created):
        return None if study else Entry(now, by, None, (command,), owner=by)
    if study is None:
        raise NoSuchStudy
    if not (events := decide(study, by, command)):
        return None
    owner = events[0].to if isinstance(events[0], HandedOver) else study.owner
    return Entry(now, by, command.id, tuple(events), owner=owner, name=_name_after(study, events))


def _name_after(study: Study, events: list[Event]) -> str:
    match events[-1]:
        case Edited(SetTag(name=tag, value=value)) if tag == NAME_TAG:
            return (value or "").strip()
    return name_in(study.tags)


STUDIES = Log("STUDIES", "study", Entry, LOG_FORMAT, NoSuchStudy)
_STUDY = Decider[Study, Sent, Entry](
    STUDIES, _entry, lambda study, stored: apply(study, stored.id, stored.entry, len(stored.data))
)


class StudyWriter(Writer[Study, Sent, Entry]):
    def __init__(self, bus: Bus, study_id: str) -> None:
        super().__init__(bus, _STUDY, study_id)
        self.on_entry: Callable[[Stored[Entry]], None] | None = None
        """Called with each entry, as soon as the state includes it."""

    async def before_append(self, entry: Entry) -> None:
        first = entry.events[0]
        if isinstance(first, Created) and self.sequence:  # it has been deleted
            raise NoSuchStudy
        is_entering = isinstance(first, Created | Joined)
        most = MAX_STUDIES_A_PLAYER
        if is_entering and not await index.add_within(self._bus, most, entry.by, self.id):
            advice = f"You are in {most} studies. Delete or leave one first."
            raise Refusal("too_many_studies", advice)

    def apply(self, stored: Stored[Entry], state: Study | None = None) -> None:
        super().apply(stored, state)
        if self.on_entry:
            self.on_entry(stored)
