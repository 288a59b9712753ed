"""Going over a game together."""

from halfboard.bus import contracts
from halfboard.stores.feature import Backend
from halfboard.stores.people import Standing
from halfboard.study.events import Created, Joined, Left
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.studies import index, routes, socket
from halfboard_gateway.studies.index import STUDY_INDEX, Marker
from halfboard_gateway.studies.room import StudyRooms
from halfboard_gateway.studies.store import StudyStore
from halfboard_gateway.studies.writer import STUDIES


async def _start(core: Core, parts: Parts) -> None:
    rooms = parts.add(StudyRooms(core, parts.add(StudyStore(core.bus, core.names))))
    await rooms.start()
    await contracts.STUDY_PRESENCE.subscribe(core.bus, rooms.on_presence)


async def _export(backend: Backend, player: str) -> dict[str, object]:
    return {"studies": StudyStore(backend.bus, backend.names).export(player)}


async def _settle(backend: Backend, player: str, standing: Standing) -> None:
    if standing.is_deleted:
        await StudyStore(backend.bus, backend.names).erase(player)


async def _keeps(backend: Backend, guest: str) -> bool:
    return bool(await index.studies_of(backend.bus, guest))


async def _reindex(backend: Backend, _: int) -> None:
    async for stored in STUDIES.scan(backend.bus):
        by, events = stored.entry.by, stored.entry.events
        if isinstance(events[0], Created | Joined):
            await index.add(backend.bus, by, stored.id)
        elif isinstance(events[-1], Left):
            await index.remove(backend.bus, by, stored.id)
        if isinstance(events[0], Created) and events[0].is_shared:
            await STUDY_INDEX.put(backend.bus, f"game.{events[0].game}", Marker(stored.id))


FEATURE = GatewayFeature(
    "studies",
    logs=[STUDIES],
    streams=[STUDY_INDEX],
    export=_export,
    settle=_settle,
    keeps=_keeps,
    reindex=_reindex,
    routers=[routes.router, socket.router],
    start=_start,
)
