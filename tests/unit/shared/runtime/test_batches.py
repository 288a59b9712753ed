import asyncio

from halfboard.refusal import Unavailable
from halfboard.runtime.batches import Batches


async def _outcomes(items):
    done = []

    async def work(batch):
        await asyncio.sleep(0)
        if "broken" in batch:
            raise ValueError
        done.append(batch)

    batches = Batches(work)
    return done, await asyncio.gather(*map(batches.do, items), return_exceptions=True)


async def test_what_comes_during_a_batch_makes_the_next():
    assert await _outcomes("abcd") == ([["a"], ["b", "c", "d"]], [None] * 4)


async def test_an_item_at_fault_fails_alone():
    done, outcomes = await _outcomes(["a", "b", "broken", "c"])
    assert done == [["a"], ["b"], ["c"]]
    assert [isinstance(outcome, ValueError) for outcome in outcomes] == [False, False, True, False]


async def test_each_caller_gets_the_result_of_its_own_batch():
    async def join(batch):
        await asyncio.sleep(0)
        return "".join(batch)

    assert await asyncio.gather(*map(Batches(join).do, "abc")) == ["a", "bc", "bc"]


async def test_items_that_come_one_by_one_share_a_batch_if_batches_keep_apart():
    async def join(items):
        return "".join(items)

    batches, started = Batches(join, apart_seconds=0.2), []
    for item in "abc":
        started.append(asyncio.create_task(batches.do(item)))
        await asyncio.sleep(0)
    assert await asyncio.gather(*started) == ["a", "bc", "bc"]


async def test_an_outage_is_waited_out_once_for_a_whole_batch():
    asked = []

    async def fail(items):
        asked.append(items)
        await asyncio.sleep(0)
        raise Unavailable

    outcomes = await asyncio.gather(*map(Batches(fail).do, "abcd"), return_exceptions=True)
    assert (asked, set(map(type, outcomes))) == ([["a"], ["b", "c", "d"]], {Unavailable})
