"""One socket of a game, from `hello` on: each message is answered before the next is read."""

from contextlib import nullcontext
from typing import NoReturn

from halfboard.bus import commands
from halfboard.game.commands import Act
from halfboard.game.state import Game
from halfboard.protocol.messages import ActionMessage, BadMessage, CommitMessage, Hello
from halfboard.refusal import Refusal
from halfboard.rules.types import Color
from halfboard.views.game import viewer_of
from halfboard_gateway.context import Context
from halfboard_gateway.rooms.room import Room, Subscriber
from halfboard_gateway.sockets.outbox import Outbox
from halfboard_gateway.sockets.reader import Reader


class GameSession:
    def __init__(self, game_id: str, reader: Reader, outbox: Outbox, gateway: Context) -> None:
        self._game_id = game_id
        self._reader = reader
        self._outbox = outbox
        self._gateway = gateway

    async def run(self) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` if joining fails."""
        hello = await self._reader.hello()
        authenticator = self._gateway.identity.authenticator
        bearer = await authenticator.identify(hello.token)
        with authenticator.on_revoked(bearer, self._reader.sign_out) if bearer else nullcontext():
            await self._join(bearer.player.id if bearer else None, hello.token)

    async def _join(self, player: str | None, token: str | None) -> NoReturn:
        async with self._gateway.rooms.open(self._game_id) as room:
            subscriber = Subscriber(viewer_of(room.game, player), self._outbox.put, player)
            room.subscribe(subscriber)
            try:
                await self._report_present(room, subscriber)
                while True:
                    await self._answer(await self._reader.next_message(), room, subscriber)
            finally:
                room.unsubscribe(subscriber)
                if subscriber.color and subscriber.color not in room.connected:
                    self._gateway.tasks.spawn(self._on_left(room.game, subscriber.color, token))
                # Report once more, so that the absence is timed from now and not from the last
                # report.
                await self._report_present(room, subscriber)

    async def _on_left(self, game: Game, color: Color, token: str | None) -> None:
        await self._gateway.seating.on_left(game)
        if game.rematch_offer == color:
            bearer = await self._gateway.identity.authenticator.identify(token)
            await self._gateway.rematches.on_left(game, color, bearer.player if bearer else None)

    async def _answer(
        self, message: Hello | CommitMessage | ActionMessage, room: Room, subscriber: Subscriber
    ) -> None:
        if isinstance(message, Hello):
            self._reader.refuse(None, BadMessage("You have said hello. Reconnect to change seats."))
            return
        if subscriber.color is None:
            self._reader.refuse(message.id, Refusal("not_a_player", "You are watching this game."))
            return
        command = message.to_command(subscriber.color)
        # If the command makes an entry, the room sends the answer and resolves this call.
        subscriber.unanswered = message.id
        try:
            if isinstance(command, Act) and command.action == "offer_rematch":
                # Only the gateway knows whether a player has been deleted.
                await room.refresh_names()
                await self._gateway.rematches.require_allowed(room.game, command.by)
            bus = self._gateway.bus
            version = await commands.send(
                bus, room.id, command, subscriber.command_id, subscriber.pending
            )
            if room.version < version:
                await room.reach(version)
        except Refusal as refusal:
            if subscriber.unanswered is not None:
                subscriber.unanswered = None
                self._reader.refuse(message.id, refusal)
        if subscriber.unanswered is not None:
            room.acknowledge(subscriber)

    async def _report_present(self, room: Room, subscriber: Subscriber) -> None:
        if subscriber.color:
            await self._gateway.rooms.report_present(room.id, subscriber.color)
