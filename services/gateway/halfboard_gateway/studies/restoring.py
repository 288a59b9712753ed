"""Loading the studies of a backup."""

from collections.abc import Iterable

from halfboard.bus import study_index
from halfboard.bus.connection import Bus
from halfboard.bus.deletions import deleted_players
from halfboard.bus.study_log import StudyLog
from halfboard.game.names import LookUpNames
from halfboard_gateway.studies.model.events import Created, Joined, Left, decode_entry
from halfboard_gateway.studies.store import StudyStore


async def restore_studies(
    bus: Bus, entries: Iterable[tuple[str, bytes]], look_up: LookUpNames
) -> None:
    """Replace the logs and their index, given each entry with its study's id in stored order."""
    for stream in (StudyLog.stream, study_index.STREAM):
        await bus.delete_stream(stream)
    store = await StudyStore.open(bus, look_up)
    log, index = StudyLog(bus), study_index.StudyIndex(bus)
    for study, data in entries:
        entry = decode_entry(data)
        await log.append(study, data, after=None)
        first = entry.events[0]
        if isinstance(first, Created | Joined):
            await index.add(entry.by, study)
        elif isinstance(entry.events[-1], Left):
            await index.remove(entry.by, study)
        if isinstance(first, Created) and first.is_shared and first.game:
            await index.share(first.game, study, after=None)
    for player in await deleted_players(bus):
        await store.erase(player)
