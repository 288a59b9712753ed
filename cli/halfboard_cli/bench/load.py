"""The load generator. Its players follow prepared scripts, so that it uses little CPU."""

import asyncio
import random
import time
from collections.abc import Sequence
from typing import Any

import chess
import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect

from halfboard.game.ids import new_id
from halfboard.protocol.messages import ActionMessage, CommitMessage, Hello
from halfboard.runtime.errors import OperatorError

PLIES_A_GAME = 80
OPENINGS_AT_ONCE = 16

Script = Sequence[bytes]
"""A game's commands, White's first."""

_RESIGN = msgspec.json.encode(ActionMessage("resign", "end"))


def random_script(seed: int, plies: int = PLIES_A_GAME) -> Script:
    """Return legal moves that do not end the game."""
    rng, board = random.Random(seed), chess.Board()
    while board.ply() < plies:
        board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
            board.reset()
    moves = enumerate(board.move_stack)
    return [msgspec.json.encode(CommitMessage.of(f"m{ply}", move.uci())) for ply, move in moves]


class ScriptedGame:
    def __init__(self, game_id: str, sockets: list[ClientConnection], script: Script) -> None:
        self.id = game_id
        self.ply = 0
        self.bytes_received = 0
        self._sockets = sockets
        self._script = script

    @property
    def is_played_out(self) -> bool:
        return self.ply == len(self._script)

    async def move(self) -> float:
        """Play the next move. Return the `perf_counter` time at which both had a frame."""
        heard_at = await self._command(self._script[self.ply])
        self.ply += 1
        return heard_at

    async def end(self) -> None:
        await self._command(_RESIGN)
        self.leave()

    def leave(self) -> None:
        for socket in self._sockets:
            socket.transport.close()

    async def _command(self, message: bytes) -> float:
        mover, opponent = self._sockets[self.ply % 2], self._sockets[1 - self.ply % 2]
        await mover.send(message, text=True)
        # Read the mover first, since only they get a refusal. So the time is an upper bound.
        answer = await mover.recv(decode=False)
        if answer.startswith(b'{"type":"error"'):
            raise OperatorError(
                f"The server refused a move: {msgspec.json.decode(answer)['message']}"
            )
        self.bytes_received += len(answer) + len(await opponent.recv(decode=False))
        return time.perf_counter()


class PlayerPair:
    """Two guests who play each other in any number of games. Without `http`, on the relay."""

    def __init__(
        self, url: str, http: httpx.AsyncClient | None, headers: dict[str, str] | None = None
    ) -> None:
        self._api = f"{url.rstrip('/')}/api/v1"
        self._http = http
        self._headers = headers or {}
        self._tokens = ["", ""]
        self._opening = asyncio.Semaphore(OPENINGS_AT_ONCE)

    async def register(self) -> None:
        self._tokens = [(await self._post("/guests", ""))["token"] for _ in self._tokens]

    async def open_game(self, script: Script) -> ScriptedGame:
        async with self._opening:
            game_id = new_id()
            if self._http:
                white, black = self._tokens
                game_id = (await self._post("/games", white, mode="blind", color="w"))["id"]
                await self._post(f"/games/{game_id}/join", black)
            return ScriptedGame(
                game_id, [await self.connect_to(game_id, token) for token in self._tokens], script
            )

    async def connect_to(self, game_id: str, token: str | None) -> ClientConnection:
        url = f"{self._api.replace('http', 'ws', 1)}/games/{game_id}/ws"
        socket = await connect(
            url,
            additional_headers=self._headers,
            proxy=None,
            compression=None,
            ping_interval=None,
            max_queue=None,
        )
        await socket.send(msgspec.json.encode(Hello(token)), text=True)
        await socket.recv()
        return socket

    async def _post(self, path: str, token: str, **body: str) -> Any:
        assert self._http
        headers = self._headers | ({"Authorization": f"Bearer {token}"} if token else {})
        response = await self._http.post(self._api + path, json=body, headers=headers)
        if not response.is_success:
            raise OperatorError(
                f"The server answered {path} with {response.status_code}: {response.text[:200]}"
            )
        return response.json()
