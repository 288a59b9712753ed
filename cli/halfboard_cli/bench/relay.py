"""The baseline: the same web stack, doing nothing but send a fixed frame to both players."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from halfboard.runtime.settings import Settings
from halfboard.runtime.webserver import listen, local_url, serving
from halfboard_cli.hosting.process import run_until_stopped


def create_relay(frame_bytes: int) -> FastAPI:
    app, frame = FastAPI(), "x" * frame_bytes
    sockets_by_game: defaultdict[str, list[WebSocket]] = defaultdict(list)

    @app.websocket("/api/v1/games/{game_id}/ws")
    async def relay(socket: WebSocket, game_id: str) -> None:
        await socket.accept()
        sockets = sockets_by_game[game_id]
        sockets.append(socket)
        with suppress(WebSocketDisconnect):
            await socket.receive_text()
            await socket.send_text(frame)
            while True:
                await socket.receive_text()
                for player in sockets:
                    await player.send_text(frame)
        sockets_by_game.pop(game_id, None)

    return app


@asynccontextmanager
async def _running(frame_bytes: int) -> AsyncIterator[None]:
    listener = listen("127.0.0.1", 0)
    async with serving(create_relay(frame_bytes), listener):
        await asyncio.sleep(0)
        sys.stdout.write(f"{local_url(listener)}\n")
        sys.stdout.flush()
        yield


if __name__ == "__main__":
    run_until_stopped(_running(int(sys.argv[1])), Settings())
