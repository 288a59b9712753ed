"""Asking a NATS server whether it can still store."""

import asyncio
from contextlib import suppress

import nats.errors
from nats.aio.client import Client

ANSWER_SECONDS = 4


async def is_storing(url: str) -> bool:
    """Listing the streams takes the lock of each one's store, and fails if JetStream is off."""

    async def ignore(_: Exception) -> None:
        pass

    client = Client()
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            await client.connect(url, allow_reconnect=False, error_cb=ignore)
            await client.jetstream().streams_info()
    except (nats.errors.Error, OSError):
        return False
    finally:
        with suppress(nats.errors.Error, OSError):
            await client.close()
    return True
