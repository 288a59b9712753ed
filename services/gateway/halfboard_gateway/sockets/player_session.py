"""A player's own socket, on which they only listen."""

from typing import NoReturn

from halfboard.protocol.messages import BadMessage
from halfboard.refusal import Refusal, Unavailable
from halfboard_gateway.context import Context
from halfboard_gateway.notices.listeners import Listener
from halfboard_gateway.sockets.outbox import Outbox
from halfboard_gateway.sockets.reader import Reader, id_of


class PlayerSession:
    def __init__(self, reader: Reader, outbox: Outbox, gateway: Context) -> None:
        self._reader = reader
        self._outbox = outbox
        self._gateway = gateway

    async def run(self) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` for an unknown token."""
        authenticator = self._gateway.identity.authenticator
        bearer = await authenticator.identify((await self._reader.hello()).token)
        if bearer is None:
            raise Refusal("unauthorized", "Say hello with a player's token.")
        listener = Listener(self._outbox.put, lambda: self._outbox.abandon(Unavailable()))
        with authenticator.on_revoked(bearer, self._reader.sign_out):
            async with self._gateway.listeners.listening(bearer.player.id, listener):
                while True:
                    ack = id_of(await self._reader.next_message())
                    self._reader.refuse(ack, BadMessage("After hello, send only ping here."))
