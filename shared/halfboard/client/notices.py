"""A player's own socket, which reconnects by itself."""

import re
from collections.abc import AsyncGenerator
from typing import get_args

import msgspec
from websockets.asyncio.client import connect

from halfboard.client.backoff import Backoff
from halfboard.client.seat import CONNECTION_ERRORS, TEMPORARY_REFUSALS
from halfboard.protocol.messages import Hello, Ping
from halfboard.protocol.notices import Notice, NoticeType
from halfboard.refusal import Refusal


async def listen(
    server: str, token: str | None, patience: float
) -> AsyncGenerator[Notice | None, None]:
    """Yield the player's notices, and None each time that it has begun to listen."""
    url = f"{re.sub('^http', 'ws', server)}/api/v1/me/ws"
    backoff: Backoff | None = None
    while True:
        try:
            async with connect(url, compression=None, proxy=None) as socket:
                for greeting in (Hello(token), Ping()):
                    await socket.send(msgspec.json.encode(greeting), text=True)
                while True:
                    fields = msgspec.json.decode(await socket.recv())
                    if fields["type"] == "error":
                        raise Refusal(fields["code"], fields["message"])
                    if fields["type"] == "pong":
                        backoff = None
                        yield None
                    elif fields["type"] in get_args(NoticeType):
                        yield msgspec.convert(fields, Notice)
        except (*CONNECTION_ERRORS, Refusal) as error:
            refusal = error if isinstance(error, Refusal) else None
            if refusal and refusal.code not in TEMPORARY_REFUSALS:
                raise
            backoff = backoff or Backoff(server, patience)
            await backoff.wait(refusal)
