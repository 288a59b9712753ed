"""Reading and writing chat, and muting and reporting its authors."""

from halfboard.game.ids import is_id
from halfboard.protocol.chat import ChatMessages, Mutes, NewMessage, RoomKind
from halfboard.protocol.moderation import Complaint
from halfboard.views.chat import chat_view
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.store import RoomId
from halfboard_gateway.core.callers import Caller, OptionalBearer
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import CHAT_MESSAGES
from halfboard_gateway.core.routing import Body, Routes
from halfboard_gateway.moderation.reports import ReportQueue

router = Routes(tags=["chat"])


@router.get("/chat/{kind}/{room_id}")
async def read_chat(
    kind: RoomKind, room_id: str, bearer: OptionalBearer, chat: Given[Chat]
) -> ChatMessages:
    room = await chat.room(RoomId(kind, room_id))
    return ChatMessages(chat_view(room, bearer.player.id if bearer else None))


@router.post("/chat/{kind}/{room_id}")
async def write_chat(
    kind: RoomKind,
    room_id: str,
    caller: Caller,
    gateway: Gateway,
    chat: Given[Chat],
    body: Body[NewMessage],
) -> None:
    text = body.validated_text()
    await gateway.limits.consume_everywhere(CHAT_MESSAGES, caller.id)
    await chat.write(RoomId(kind, room_id), caller, text)


@router.post("/chat/{kind}/{room_id}/{message_id}/mute")
async def mute_author(
    kind: RoomKind, room_id: str, message_id: str, caller: Caller, chat: Given[Chat]
) -> None:
    message = await chat.message_of_another(RoomId(kind, room_id), message_id, caller.id)
    await chat.mute(caller.id, message.author)


@router.post("/chat/{kind}/{room_id}/{message_id}/report")
async def report_author(
    kind: RoomKind,
    room_id: str,
    message_id: str,
    caller: Caller,
    chat: Given[Chat],
    reports: Given[ReportQueue],
    complaint: Body[Complaint],
) -> None:
    message = await chat.message_of_another(RoomId(kind, room_id), message_id, caller.id)
    # A moderator may be one of the players from whom it is withheld.
    quote = None if message.waits_for else message.text
    game = None if kind == "tournament" else room_id
    await reports.file(caller.id, message.author, complaint, game=game, quote=quote)


@router.get("/me/mutes")
async def list_mutes(caller: Caller, chat: Given[Chat]) -> Mutes:
    return Mutes(await chat.store.mutes_by(caller.id))


@router.delete("/me/mutes/{mute_id}")
async def unmute(mute_id: str, caller: Caller, chat: Given[Chat]) -> None:
    if is_id(mute_id):
        await chat.unmute(caller.id, mute_id)
