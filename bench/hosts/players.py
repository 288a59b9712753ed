"""Games that go on throughout, by clients that ping, give up and reconnect as the browser does."""

import asyncio
import json
import random
import time
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection

from bench.hosts.balancer import TROUBLE, Balancer
from halfboard_cli.bench.load import random_script

PING_SECONDS = 3
ANSWER_SECONDS = 5
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 0.25, 2
TERMS = {"mode": "blind", "color": "w", "clock": {"initial": 3600, "increment": 0}}


@dataclass
class Pause:
    began: float
    ended: float | None = None
    charged: float = 0
    """What the mover's clock lost beyond their thinking."""

    @property
    def seconds(self) -> float:
        return (self.ended or time.monotonic()) - self.began


@dataclass
class Game:
    id: str
    tokens: list[str]
    moves: list[dict]
    answered: list[str] = field(default_factory=list)
    """The commands' ids, as the log has them."""
    pauses: list[Pause] = field(default_factory=list)
    """For each move, from its first sending until the opponent has heard it."""
    boards: set[tuple[str, int, str]] = field(default_factory=set)
    """Each board that a side was shown, with its ply."""
    refusals: list[str] = field(default_factory=list)
    ending: dict | None = None


class Seat:
    def __init__(self, game: Game, side: int, room: "Hall") -> None:
        self._game, self._side, self._hall = game, side, room
        self._frame: dict = {}
        self._plan: list[dict] = []
        self._planned_ply = -1
        self._due_at = self._thought = self._clock = 0.0
        self._failures = 0

    async def play(self) -> None:
        while self._game.ending is None or self._plan:
            with suppress(*TROUBLE):
                async with asyncio.timeout(ANSWER_SECONDS):
                    socket = await self._hall.balancer.socket(f"/games/{self._game.id}/ws")
                try:
                    return await self._talk(socket)
                finally:
                    socket.transport.abort()
            pause = min(FIRST_RETRY_SECONDS * 2**self._failures, LAST_RETRY_SECONDS)
            self._failures = min(self._failures + 1, 10)
            await asyncio.sleep(pause * (1 - random.random() / 4))
        return None

    async def _talk(self, socket: ClientConnection) -> None:
        message = {"type": "hello", "token": self._game.tokens[self._side]}
        unanswered = None
        while True:
            await socket.send(json.dumps(message))
            frame = await asyncio.wait_for(socket.recv(), ANSWER_SECONDS)
            while frame:
                if self._hear(json.loads(frame)) == unanswered:
                    unanswered = None
                if self._game.ending and not self._plan:
                    return
                is_due = self._plan and not unanswered
                wait = self._due_at - time.monotonic() if is_due else PING_SECONDS
                frame = None
                with suppress(TimeoutError):
                    frame = await asyncio.wait_for(socket.recv(), wait)
            message = self._plan[0] if is_due else {"type": "ping"}
            if is_due:
                unanswered = message["id"]
                if len(self._game.pauses) == self._planned_ply and message["type"] == "commit":
                    self._game.pauses.append(Pause(time.monotonic()))

    def _hear(self, frame: dict) -> str | None:
        """Return the id of the command that the frame answers."""
        game, ack = self._game, frame.get("ack")
        is_answer = bool(self._plan) and ack == self._plan[0]["id"]
        if frame["type"] == "error":
            if is_answer and frame["code"] != "unavailable":
                game.refusals.append(frame["code"])
                self._plan = [] if game.ending else [{"type": "resign", "id": f"{ack}-refused"}]
            elif frame["code"] in ("not_found", "unauthorized"):
                game.refusals.append(frame["code"])
                game.ending, self._plan = frame, []
            self._due_at = time.monotonic() + FIRST_RETRY_SECONDS
            return ack
        self._failures = 0
        if frame["type"] == "pong":
            return None
        color, ply = frame["you"], frame["view"]["ply"]
        if is_answer:
            self._plan.pop(0)
            if not frame.get("damaged"):
                game.answered.append(f"{color}:{ack}")
            if not self._plan and self._planned_ply < len(game.pauses):
                spent = self._clock - frame["clock"][color]
                game.pauses[self._planned_ply].charged = spent - self._thought
            self._clock = frame["clock"][color] if not self._plan else self._clock
        if frame["status"] != "active":
            game.ending = frame
            return ack
        game.boards.add((color, ply, frame["view"]["board"]))
        if ply % 2 == self._side and ply > self._planned_ply:
            self._take_turn(ply)
        return ack

    def _take_turn(self, ply: int) -> None:
        game, hall = self._game, self._hall
        if ply:
            game.pauses[ply - 1].ended = time.monotonic()
        self._clock = self._clock or TERMS["clock"]["initial"]
        self._planned_ply, self._thought = ply, hall.rng.uniform(0.5, 1.5) * hall.thinking_seconds
        self._due_at = time.monotonic() + self._thought
        if ply == len(game.moves) or hall.is_closing:
            self._plan.append({"type": "resign", "id": "end"})
            return
        move = game.moves[ply]
        if hall.rng.random() < 0.2:  # a try that fails, since the piece is not there yet
            self._plan.append({"type": "commit", "id": f"t{ply}", "from": move["to"]})
        self._plan.append(move)


class Hall:
    def __init__(self, balancer: Balancer, seed: int, thinking_seconds: float) -> None:
        self.balancer = balancer
        self.rng = random.Random(seed)
        self.thinking_seconds = thinking_seconds
        self.games: list[Game] = []
        self.is_closing = False

    async def keep_playing(self) -> None:
        """Each game is between new guests, so that the database is written to throughout."""
        ask = self.balancer.ask
        while not self.is_closing:
            tokens = [(await ask("POST", "/guests")).json()["token"] for _ in "wb"]
            game_id = (await ask("POST", "/games", tokens[0], json=TERMS)).json()["id"]
            script = random_script(self.rng.randrange(1000), self.rng.randint(40, 120))
            game = Game(game_id, tokens, list(map(json.loads, script)))
            joined = await ask("POST", f"/games/{game_id}/join", tokens[1])
            self.games.append(game)
            if joined.is_success:
                await asyncio.gather(*(Seat(game, side, self).play() for side in (0, 1)))
            else:
                game.refusals.append(joined.text)

    def pauses_since(self, moment: float) -> list[Pause]:
        pauses = (it for game in self.games for it in game.pauses)
        return [it for it in pauses if it.ended is None or it.ended > moment]

    async def until_all_move(self) -> None:
        """Return once every live game has had a move that was sent after now."""
        now = time.monotonic()
        waiting = [game for game in self.games if not game.ending and not game.refusals]
        while waiting := [
            game
            for game in waiting
            if not game.ending and not any(it.began > now and it.ended for it in game.pauses[-3:])
        ]:
            await asyncio.sleep(0.1)
