"""Emptying a stream that an earlier release had, and this one has not."""

from collections.abc import AsyncIterator

from halfboard.bus.connection import Bus


async def drain(bus: Bus, stream: str) -> AsyncIterator[tuple[str, bytes]]:
    """Yield each message's id and payload, and delete the stream once all have been dealt with."""
    if await bus.stream_info(stream):
        after = 0
        while message := await bus.get(stream, next_by_subj=">", seq=after + 1):
            yield message.subject.rpartition(".")[2], message.data
            after = message.seq
        await bus.delete_stream(stream)
