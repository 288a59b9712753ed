"""Reading and writing chat, and muting and reporting its authors."""

from fastapi import APIRouter, Request, Response

from halfboard.game.ids import is_id
from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.chat import ChatMessages, Mutes, NewMessage, RoomKind
from halfboard.protocol.moderation import Complaint
from halfboard.views.chat import chat_view
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.store import RoomId
from halfboard_gateway.core.callers import (
    Caller,
    OptionalBearer,
)
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import CHAT_MESSAGES
from halfboard_gateway.core.openapi import documented
from halfboard_gateway.moderation.reports import ReportQueue

router = APIRouter(tags=["chat"])


@router.get("/chat/{kind}/{room_id}", **documented(ChatMessages))
async def read_chat(
    kind: RoomKind, room_id: str, bearer: OptionalBearer, chat: Given[Chat]
) -> Response:
    room = await chat.room(RoomId(kind, room_id))
    return json_response(ChatMessages(chat_view(room, bearer.player.id if bearer else None)))


@router.post("/chat/{kind}/{room_id}", **documented(None, body=NewMessage, status=204))
async def write_chat(
    kind: RoomKind,
    room_id: str,
    request: Request,
    caller: Caller,
    gateway: Gateway,
    chat: Given[Chat],
) -> Response:
    text = (await read_json(request, NewMessage)).validated_text()
    await gateway.limits.consume_everywhere(CHAT_MESSAGES, caller.id)
    await chat.write(RoomId(kind, room_id), caller, text)
    return no_content()


@router.post("/chat/{kind}/{room_id}/{message_id}/mute", **documented(None, status=204))
async def mute_author(
    kind: RoomKind, room_id: str, message_id: str, caller: Caller, chat: Given[Chat]
) -> Response:
    message = await chat.message_of_another(RoomId(kind, room_id), message_id, caller.id)
    await chat.mute(caller.id, message.author)
    return no_content()


@router.post(
    "/chat/{kind}/{room_id}/{message_id}/report", **documented(None, body=Complaint, status=204)
)
async def report_author(
    kind: RoomKind,
    room_id: str,
    message_id: str,
    request: Request,
    caller: Caller,
    chat: Given[Chat],
    reports: Given[ReportQueue],
) -> Response:
    complaint = await read_json(request, Complaint)
    message = await chat.message_of_another(RoomId(kind, room_id), message_id, caller.id)
    # A moderator may be one of the players from whom it is withheld.
    quote = None if message.waits_for else message.text
    game = None if kind == "tournament" else room_id
    await reports.file(caller.id, message.author, complaint, game=game, quote=quote)
    return no_content()


@router.get("/me/mutes", **documented(Mutes))
async def list_mutes(caller: Caller, chat: Given[Chat]) -> Response:
    return json_response(Mutes(await chat.store.mutes_by(caller.id)))


@router.delete("/me/mutes/{mute_id}", **documented(None, status=204))
async def unmute(mute_id: str, caller: Caller, chat: Given[Chat]) -> Response:
    if is_id(mute_id):
        await chat.unmute(caller.id, mute_id)
    return no_content()
