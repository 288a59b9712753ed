"""Many games at once while parts of a cluster are killed and paused, and the audit afterwards."""

import asyncio
import gzip
import itertools
import json
import random
import secrets
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import chess
import httpx
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from halfboard.bus.connection import connect as connect_bus
from halfboard.game.evolve import replay
from halfboard.game.names import Name, with_names
from halfboard.runtime.settings import Settings
from halfboard.views.game import view
from testkit.infrastructure import Process
from testkit.logs import entries_of
from testkit.restores import operate, restore_with_a_kill

ANSWER_SECONDS = 20
SETTLE_SECONDS = 180
MAX_PLIES = 40

_TROUBLE = (OSError, TimeoutError, WebSocketException, httpx.TransportError)


class Site:
    """Any gateway, asked again and again until one answers."""

    def __init__(self, urls, http, rng):
        self._urls, self._http, self._rng = urls, http, rng

    def url(self, path):
        return f"{self._rng.choice(self._urls)}/api/v1{path}"

    async def ask(self, method, path, token=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            with suppress(*_TROUBLE):
                response = await self._http.request(
                    method, self.url(path), headers=headers, **options
                )
                if method == "DELETE" and response.status_code in (204, 401):
                    return None  # with 401, an earlier attempt's answer was lost
                if response.is_success:
                    return response.json()
                assert response.json()["code"] in ("unavailable", "not_archived"), response.text
            await asyncio.sleep(0.5)


class Player:
    """One seat's client, as it should be written: it reconnects, and resends with the same id."""

    def __init__(self, site, game, token):
        self.frame, self.heard, self.acknowledged = None, [], []
        self._site, self._game, self._token = site, game, token
        self._socket = None

    async def command(self, **message):
        message["id"] = f"c{len(self.acknowledged)}"
        answer = await self.until(lambda frame: frame.get("ack") == message["id"], message)
        assert answer["type"] == "update", answer
        self.acknowledged.append(f"{answer['you']}:{message['id']}")

    async def until(self, condition, message=None):
        while True:
            with suppress(*_TROUBLE):
                async with asyncio.timeout(ANSWER_SECONDS):
                    frame = self.frame if self._socket else await self._join()
                    if message:
                        await self._socket.send(json.dumps(message))
                    while not condition(frame):
                        frame = await self._receive()
                    return frame
            self.leave()
            await asyncio.sleep(0.3)

    def leave(self):
        if self._socket:
            self._socket.transport.abort()
        self._socket = None

    async def _join(self):
        url = self._site.url(f"/games/{self._game}/ws").replace("http", "ws", 1)
        self._socket = await connect(url, proxy=None, max_queue=None, ping_interval=None)
        await self._socket.send(json.dumps({"type": "hello", "token": self._token}))
        return await self._receive()

    async def _receive(self):
        frame = json.loads(await self._socket.recv())
        if frame.get("code") == "unavailable":
            raise ConnectionError
        if frame["type"] != "error":
            self.frame = frame
            self.heard = (self.heard if frame["type"] == "update" else []) + frame["announcements"]
        return frame


async def _play(site, tokens, rng, faults_are_over, pause):
    """Play one game, and return its id, its moves and its two chairs."""
    wish = {"mode": "blind", "color": "w", "clock": {"initial": 3600, "increment": 1}}
    game = (await site.ask("POST", "/games", tokens[0], json=wish))["id"]
    await site.ask("POST", f"/games/{game}/join", tokens[1])
    players, board = [Player(site, game, token) for token in tokens], chess.Board()
    plies = rng.randint(4, MAX_PLIES)
    while (
        board.ply() < plies
        and not faults_are_over.is_set()
        and not board.is_game_over(claim_draw=True)
    ):
        await asyncio.sleep(rng.uniform(0, 2 * pause))
        player, move = players[board.ply() % 2], rng.choice(list(board.legal_moves)).uci()
        if rng.random() < 0.3:
            await player.command(type="commit", **{"from": move[2:4]})
        await player.command(
            type="commit", to=move[2:4], promotion=move[4:] or None, **{"from": move[:2]}
        )
        board.push_uci(move)
    if not board.is_game_over() and not board.is_repetition():
        await players[0].command(type="resign")
    for player in players:
        await player.until(lambda frame: frame["status"] == "finished")
        player.leave()
    return game, [move.uci() for move in board.move_stack], players


async def _inject_faults(cluster, rng, faults, done, pace):
    """Take the parts in a shuffled round, so that a short run too reaches several kinds."""
    parts = [("nats", cluster.nats), ("postgres", cluster.postgres)]
    parts += [(replica.name, replica) for replica in cluster.replicas]
    rounds = itertools.chain.from_iterable(rng.sample(parts, len(parts)) for _ in range(faults))
    for name, part in itertools.islice(rounds, faults):
        await asyncio.sleep(rng.uniform(1, 4) / pace)
        kinds = [("kill", "start"), ("pause", "resume")]
        if name == "nats" and isinstance(part, Process) and sys.platform == "linux":
            kinds.append(("fill_disk", "make_room"))
        harm, heal = rng.choice(kinds)
        await asyncio.to_thread(getattr(part, harm))
        await asyncio.sleep(rng.uniform(0.5, 7) / pace)
        await asyncio.to_thread(getattr(part, heal))
        done[f"{harm} {name}"] += 1
        if name == "postgres":
            await asyncio.sleep(0.5)
        # A service that starts while the database is down exits, and Compose starts it again.
        for replica in cluster.replicas:
            replica.start_if_exited()


async def _keep_deleting(site, faults_are_over):
    """Return the names of guests who each began a game and were then deleted."""
    names = []
    while not faults_are_over.is_set():
        names.append(f"Leaver{secrets.token_hex(4)}")
        # A guest whose answer was lost is never deleted, so the name is given afterwards.
        leaver, other = [(await site.ask("POST", "/guests"))["token"] for _ in "wb"]
        await site.ask("PATCH", "/me", leaver, json={"name": names[-1]})
        game = (await site.ask("POST", "/games", leaver, json={"mode": "blind", "color": "w"}))[
            "id"
        ]
        await site.ask("POST", f"/games/{game}/join", other)
        for token, move in ((leaver, "e2e4"), (other, "e7e5")):
            player = Player(site, game, token)
            await player.command(type="commit", to=move[2:], **{"from": move[:2]})
            player.leave()
        await site.ask("DELETE", "/me", leaver, json={})
        await asyncio.sleep(2)
    return names


async def _audit_deletions(cluster, names, backup):
    """A backup holds every table and the whole log. Erasures may still be queued at first."""
    while True:
        await asyncio.to_thread(operate, "backup", backup, **cluster.settings)
        saved = gzip.decompress(backup.read_bytes()).lower()
        if not any(name.lower().encode() in saved for name in names):
            return
        await asyncio.sleep(2)


async def _audit(site, bus, tokens, played):
    for game_id, moves, players in played:
        entries = await entries_of(bus, game_id)
        assert [entry.version for entry in entries] == list(range(1, len(entries) + 1)), game_id
        logged = [entry.command for entry in entries if entry.command not in (None, "create")]
        assert sorted(logged) == sorted(c for player in players for c in player.acknowledged), (
            game_id
        )

        game = replay(entries)
        names = {
            s.player: Name(players[0].frame["seats"][c]["name"]) for c, s in game.seats.items()
        }
        game = with_names(game, names)
        record = await site.ask("GET", f"/games/{game_id}/record")
        assert list(game.moves) == record["moves"] == moves, game_id
        for color, player in zip("wb", players, strict=True):
            truth = msgspec.json.decode(msgspec.json.encode(view(game, color, 0)))
            seen = {**player.frame, "type": "joined", "ack": None, "announcements": player.heard}
            assert seen == truth, game_id
    for token in tokens:
        listed = (await site.ask("GET", "/games", token, params={"limit": 100}))["games"]
        assert sorted(row["id"] for row in listed) == sorted(game for game, *_ in played)


async def fault_run(cluster, *, seed, games, faults, pause=1.0, pace=1.0):
    """Return the figures of a run that passed its audit."""
    done, faults_are_over = Counter(), asyncio.Event()
    async with httpx.AsyncClient(trust_env=False, timeout=ANSWER_SECONDS) as http:
        site = Site([each.url for each in cluster.all("gateway")], http, random.Random(seed))

        async def keep_playing(tokens, rng):
            played = []
            while not faults_are_over.is_set():
                played.append(await _play(site, tokens, rng, faults_are_over, pause))
            return played

        pairs = [[(await site.ask("POST", "/guests"))["token"] for _ in "wb"] for _ in range(games)]
        async with asyncio.timeout(None) as settling, asyncio.TaskGroup() as group:
            pairs_playing = [
                group.create_task(keep_playing(tokens, random.Random(f"{seed}-{number}")))
                for number, tokens in enumerate(pairs)
            ]
            deleting = group.create_task(_keep_deleting(site, faults_are_over))
            await _inject_faults(cluster, random.Random(seed), faults, done, pace)
            faults_are_over.set()
            settling.reschedule(asyncio.get_running_loop().time() + SETTLE_SECONDS)

        async with (
            asyncio.timeout(SETTLE_SECONDS),
            connect_bus(Settings(nats_url=cluster.nats.url), "audit") as bus,
        ):
            for tokens, playing in zip(pairs, pairs_playing, strict=True):
                await _audit(site, bus, tokens, playing.result())
            with tempfile.TemporaryDirectory() as directory:
                backup = Path(directory) / "backup.gz"
                await _audit_deletions(cluster, deleting.result(), backup)
                await restore_with_a_kill(backup, Path(directory) / "data")
    played = [game for playing in pairs_playing for game in playing.result()]
    commands = sum(len(player.acknowledged) for *_, players in played for player in players)
    return {
        "games": len(played),
        "commands": commands,
        "deletions": len(deleting.result()),
        "faults": dict(done),
    }
