"""A study's socket."""

from contextlib import nullcontext
from typing import NoReturn

from halfboard.protocol.messages import BadMessage
from halfboard.protocol.studies import Ack, Go, StudyCommand, read_study_message
from halfboard.refusal import Refusal
from halfboard_gateway.context import Context
from halfboard_gateway.limits import STUDY_EDITS, STUDY_READS
from halfboard_gateway.rooms.room import encode
from halfboard_gateway.sockets.outbox import Outbox
from halfboard_gateway.sockets.reader import Reader
from halfboard_gateway.studies.room import StudyRoom, Visitor


class StudySession:
    def __init__(
        self, study_id: str, address: str, reader: Reader, outbox: Outbox, gateway: Context
    ) -> None:
        self._study_id = study_id
        self._address = address
        self._reader = reader
        self._outbox = outbox
        self._gateway = gateway

    async def run(self) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` if it cannot go on."""
        authenticator, rooms = self._gateway.identity.authenticator, self._gateway.study_rooms
        token = (await self._reader.hello()).token
        bearer = await authenticator.identify(token)
        if token and bearer is None:
            raise Refusal("unauthorized", "Say hello with a player's token, or with none to watch.")
        self._gateway.limits.consume(STUDY_READS, self._address)
        player = bearer.player.id if bearer else None
        visitor = Visitor(player, self._outbox.put, self._outbox.abandon)
        with authenticator.on_revoked(bearer, self._reader.sign_out) if bearer else nullcontext():
            async with rooms.visiting(self._study_id, visitor) as room:
                while True:
                    message = await self._reader.next_read_by(read_study_message)
                    if not isinstance(message, Go):
                        await self._answer(room, player, message)
                    elif room.go(visitor, message.path):
                        await rooms.announce(room)

    async def _answer(self, room: StudyRoom, player: str | None, command: StudyCommand) -> None:
        try:
            if command.id is None:
                raise BadMessage("Give each command an `id`.")
            if player is None:
                raise Refusal("unauthorized", "Say hello with a player's token to edit.")
            self._gateway.limits.consume(STUDY_EDITS, player)
            await room.writer.execute(player, command)
        except Refusal as refusal:
            self._reader.refuse(command.id, refusal)
        else:
            self._outbox.put(encode(Ack(command.id)))
