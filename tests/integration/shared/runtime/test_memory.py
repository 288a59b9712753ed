import asyncio
import gc
import weakref

from fastapi import FastAPI, WebSocket
from websockets.asyncio.client import connect

from halfboard.runtime import gc_tuning
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.webserver import listen, local_url, serving
from testkit.client import eventually


class Knot:
    def __init__(self):
        self.itself = self


async def test_a_closed_socket_is_freed_with_no_search():
    app, listener = FastAPI(), listen("127.0.0.1", 0)

    @app.websocket("/")
    async def wait_for_close(socket: WebSocket):
        await socket.accept()
        await socket.receive()

    def count_sockets():
        return sum(type(each).__name__ == "ServerProtocol" for each in gc.get_objects())

    async def are_gone():
        return count_sockets() == before

    gc.collect()
    gc.disable()
    try:
        before = count_sockets()
        async with serving(app, listener):
            async with connect(local_url(listener).replace("http", "ws"), proxy=None):
                assert count_sockets() == before + 1
            await eventually(are_gone)
    finally:
        gc.enable()


async def test_old_garbage_goes_once_the_heap_has_grown(monkeypatch):
    monkeypatch.setattr(gc_tuning, "YOUNG_SECONDS", 0)
    thresholds = gc.get_threshold()
    try:
        async with Tasks() as tasks:
            tasks.spawn(gc_tuning.run_tuned_gc())
            await asyncio.sleep(0)
            knot = Knot()
            remains = weakref.ref(knot)
            await asyncio.sleep(0.01)
            del knot
            await asyncio.sleep(0.01)
            assert remains()

            async def is_freed():
                return remains() is None

            monkeypatch.setattr(gc_tuning, "GROWTH", 0)
            await eventually(is_freed)
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
