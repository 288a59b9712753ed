"""Chat messages and mutes, which the database deletes with their player."""

from halfboard.bus import contracts
from halfboard.records.record import to_datetime
from halfboard.stores.feature import Backend
from halfboard_gateway.chat import room, routes
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.store import ChatStore
from halfboard_gateway.chat.tables import chat_messages, chat_mutes
from halfboard_gateway.core.context import Core, GatewayFeature, Parts

SWEEP_SECONDS = 3600


async def _start(core: Core, parts: Parts) -> None:
    chat = parts.add(Chat(ChatStore(core.database), core.bus, core.games, core.identity.names))
    rooms = parts.add(room.OpenChats(core, chat))
    await rooms.start()
    await contracts.CHAT_CHANGED.subscribe(core.bus, rooms.on_changed)
    core.tasks.every(SWEEP_SECONDS, chat.store.remove_expired, at_once=True)


async def _export(backend: Backend, player: str) -> dict[str, object]:
    store = ChatStore(backend.database)
    return {
        "chat": [
            {"room": each.room._asdict(), "at": to_datetime(each.at), "text": each.text}
            for each in await store.written_by(player)
        ],
        "muted": [each.name for each in await store.mutes_by(player)],
    }


FEATURE = GatewayFeature(
    "chat",
    tables=[chat_messages, chat_mutes],
    export=_export,
    routers=[routes.router, room.router],
    start=_start,
)
