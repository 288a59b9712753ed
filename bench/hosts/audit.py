"""Comparing the log, the archive and each backup with what the players were told."""

import asyncio
import gzip
import json
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from bench.hosts.balancer import Balancer
from bench.hosts.players import Game
from halfboard.bus.connection import Bus
from halfboard.eventstore.log import Stored
from halfboard.game.events import Entry
from halfboard.game.evolve import apply
from halfboard.stores.games import GAMES
from halfboard.views.game import view

ARCHIVE_SECONDS = 120


class Audit:
    def __init__(self) -> None:
        self.lost = self.doubled = self.short_backups = self.stopped = 0
        self.forked: set[str] = set()
        self.findings: list[str] = []
        self._heard: dict[tuple[str, int], int] = {}

    async def overhear(self, bus: Bus) -> None:
        """Note each entry that a leader announces. Two with one number are a fork."""
        for part in GAMES.parts:
            await part.subscribe(bus, None, self._hear)

    def check_backup(self, file: Path, answered: dict[str, list[str]]) -> None:
        """It must have each command that was answered before it began, and the games' players."""
        commands, seated, players = defaultdict(set), set(), set()
        with gzip.open(file) as lines:
            for line in map(json.loads, lines):
                if line.get("stream") == GAMES.name and line["id"] in answered:
                    commands[line["id"]].add(line["entry"]["command"])
                    seated |= {
                        it["seat"]["player"] for it in line["entry"]["events"] if "seat" in it
                    }
                elif line.get("table") == "players":
                    players.add(line["values"]["id"])
        short = [game for game, ids in answered.items() if not commands[game].issuperset(ids)]
        if short or seated - players:
            self.short_backups += 1
            self.findings.append(f"a backup lacks part of {short}, or {seated - players}")

    async def check_games(self, bus: Bus, balancer: Balancer, games: list[Game]) -> None:
        logs = defaultdict(list)
        async for stored in GAMES.scan(bus):
            self._hear(stored)
            logs[stored.id].append(stored.entry)
        for game in games:
            self._check_log(game, logs[game.id])
            if game.refusals:
                self.findings.append(f"{game.id} had refusals: {game.refusals}")
            await self._check_database(game, balancer)

    def _hear(self, stored: Stored[Entry]) -> None:
        key = stored.id, stored.entry.version
        if self._heard.setdefault(key, hash(stored.data)) != hash(stored.data):
            self.forked.add(stored.id)
            self.findings.append(f"{stored.id} has had two entries {stored.entry.version}")

    def _check_log(self, game: Game, entries: list[Entry]) -> None:
        logged = Counter(entry.command for entry in entries if entry.command)
        lost = [command for command in game.answered if command not in logged]
        self.lost += len(lost)
        self.doubled += logged.total() - len(logged)
        self.stopped += bool(game.ending and game.ending.get("damaged"))
        if lost or [it.version for it in entries] != list(range(1, len(entries) + 1)):
            self.findings.append(
                f"{game.id} lacks {lost}, and has {[it.version for it in entries]}"
            )
            return
        state, true_boards = None, set()
        for entry in entries:
            state = apply(state, entry)
            true_boards |= {(it, state.ply, view(state, it, 0).view.board) for it in "wb"}
        if game.boards - true_boards:
            self.forked.add(game.id)
            self.findings.append(f"{game.id} showed {game.boards - true_boards}")

    async def _check_database(self, game: Game, balancer: Balancer) -> None:
        for token in game.tokens:
            if not (await balancer.ask("GET", "/me", token)).is_success:
                self.lost += 1
                self.findings.append(f"a guest of {game.id} is gone")
        if not game.ending or game.ending.get("status") != "finished":
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(ARCHIVE_SECONDS):
                while not (
                    found := await balancer.ask("GET", f"/games/{game.id}/record")
                ).is_success:
                    await asyncio.sleep(1)
                if found.json()["moves"] == game.ending["truth"]["moves"]:
                    return
        self.lost += 1
        self.findings.append(f"{game.id} is not in the archive as it was played")
