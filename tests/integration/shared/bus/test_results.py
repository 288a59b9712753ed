import asyncio

from halfboard.bus.results import open_results
from halfboard.runtime.tasks import Tasks
from testkit.client import eventually


async def test_every_reader_gets_every_result_and_then_it_goes(bus):
    readers = [await open_results(bus), await open_results(bus, "tournaments")]
    await readers[0].put("game")
    async with Tasks() as tasks:
        for reader in readers:
            taken = asyncio.Queue()
            await reader.work(tasks, taken.put, at_once=1)
            assert await eventually(taken.get) == "game"

        async def is_empty():
            return (await bus.stream_info("RESULTS")).state.messages == 0

        await eventually(is_empty)
