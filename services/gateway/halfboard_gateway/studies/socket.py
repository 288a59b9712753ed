"""A study's socket."""

from fastapi import APIRouter, WebSocket

from halfboard.protocol.messages import BadMessage
from halfboard.protocol.studies import Ack, Go, StudyCommand, read_study_message
from halfboard.refusal import Refusal
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import STUDY_EDITS, STUDY_READS, Limits, address_of
from halfboard_gateway.core.rooms import encode
from halfboard_gateway.core.sockets.connection import Connection
from halfboard_gateway.core.sockets.handshake import serve_socket
from halfboard_gateway.studies.room import StudyRooms
from halfboard_gateway.studies.writer import Sent, StudyWriter

router = APIRouter()


@router.websocket("/studies/{study_id}/ws")
async def study_socket(
    socket: WebSocket, study_id: str, gateway: Gateway, rooms: Given[StudyRooms]
) -> None:
    async def talk(connection: Connection) -> None:
        if connection.token and connection.player is None:
            raise Refusal("unauthorized", "Say hello with a player's token, or with none to watch.")
        gateway.limits.consume(STUDY_READS, address_of(socket))
        async with rooms.open(study_id) as room:
            with room.visited_by(connection.visitor()):
                await room.catch_up()
                await room.announce()
                while True:
                    message = await connection.next_read_by(read_study_message)
                    if isinstance(message, Go):
                        await room.go(connection.player, message.path)
                    else:
                        await _answer(connection, gateway.limits, room.writer, message)

    await serve_socket(socket, gateway, talk)


async def _answer(
    connection: Connection, limits: Limits, writer: StudyWriter, command: StudyCommand
) -> None:
    try:
        if command.id is None:
            raise BadMessage("Give each command an `id`.")
        if connection.player is None:
            raise Refusal("unauthorized", "Say hello with a player's token to edit.")
        limits.consume(STUDY_EDITS, connection.player)
        await writer.execute(Sent(connection.player, command))
    except Refusal as refusal:
        connection.refuse(command.id, refusal)
    else:
        connection.send(encode(Ack(command.id)))
