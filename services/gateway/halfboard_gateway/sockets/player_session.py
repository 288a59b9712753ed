"""A player's own socket, on which they hear of their games and can ask how these stand."""

from typing import NoReturn

from halfboard.protocol.messages import read_own_message
from halfboard.refusal import Refusal, Unavailable
from halfboard_gateway.context import Context
from halfboard_gateway.limits import INBOXES
from halfboard_gateway.notices.listeners import Listener
from halfboard_gateway.rooms.room import encode
from halfboard_gateway.sockets.outbox import Outbox
from halfboard_gateway.sockets.reader import Reader


class PlayerSession:
    def __init__(self, reader: Reader, outbox: Outbox, gateway: Context) -> None:
        self._reader = reader
        self._outbox = outbox
        self._gateway = gateway

    async def run(self) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` if it cannot go on."""
        authenticator = self._gateway.identity.authenticator
        bearer = await authenticator.identify((await self._reader.hello()).token)
        if bearer is None:
            raise Refusal("unauthorized", "Say hello with a player's token.")
        listener = Listener(self._outbox.put, lambda: self._outbox.abandon(Unavailable()))
        with authenticator.on_revoked(bearer, self._reader.sign_out):
            async with self._gateway.listeners.listening(bearer.player.id, listener):
                while True:
                    await self._reader.next_read_by(read_own_message)
                    self._gateway.limits.consume(INBOXES, bearer.player.id)
                    inbox = await self._gateway.challenging.inbox(bearer.player.id)
                    self._outbox.put(encode(inbox))
