import asyncio

import pytest
from msgspec import UNSET

from halfboard.bus.endpoint import Endpoint, Topic
from halfboard.bus.requester import PendingReply
from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import Tasks

DOUBLE = Endpoint("ask.test.double", int, int)
NEWS = Topic("tell.test.news", int)


async def say_nothing(_):
    return UNSET


async def test_a_call_that_nobody_serves_is_unavailable(bus):
    with pytest.raises(Unavailable):
        await DOUBLE.call(bus, 1, timeout_seconds=3600)


async def test_every_call_that_gets_no_reply_is_given_up(bus):
    async with Tasks() as tasks:
        await DOUBLE.serve(bus, tasks, say_nothing)
        for _ in range(2):
            with pytest.raises(Unavailable):
                await DOUBLE.call(bus, 1, timeout_seconds=0.01)


async def test_an_answer_may_be_overheard(bus):
    pending = PendingReply()

    async def answer_by_another_way(number):
        DOUBLE.resolve(pending, 2 * number)
        return UNSET

    async with Tasks() as tasks:
        await DOUBLE.serve(bus, tasks, answer_by_another_way)
        assert [await DOUBLE.call(bus, number, pending=pending) for number in (1, 2)] == [2, 4]


async def test_a_listener_that_fails_does_not_end_the_connection(bus):
    heard = asyncio.Queue()
    await NEWS.subscribe(bus, lambda number: heard.put_nowait(6 // number))
    for number in (0, 2):
        await NEWS.publish(bus, number)
    assert await heard.get() == 3
