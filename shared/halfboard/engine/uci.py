"""One Stockfish process, driven over UCI.

python-chess's driver is not used. It hangs if the engine dies after a search was cancelled, which
happens whenever we replace a stuck engine. It also parses every output line, on the event loop that
live games share.
"""

import asyncio
import re
import subprocess
from contextlib import suppress
from typing import NamedTuple, Self

import chess
from chess.engine import Cp, Mate, PovScore

from halfboard.runtime.programs import at_low_priority

HASH_MEGABYTES = 16
MAX_LINE_PLIES = 10
TIMEOUT_SECONDS = 30
SLOWEST_NODES_A_SECOND = 10_000

_INFO = re.compile(r" multipv (\d+) score (cp|mate) (-?\d+) .* pv (.+)")


class EngineFailed(Exception):
    """The engine has died, hangs or gave unusable output. It must be stopped."""


class Line(NamedTuple):
    score: PovScore
    moves: tuple[str, ...]


class Engine:
    """Deterministic: it uses one thread, a fixed hash size and a node limit, never a time limit."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.name = "Stockfish"
        self.pid = process.pid
        self._process = process
        self._unsent: list[str] = []

    @classmethod
    async def start(cls, program: str) -> Self:
        # It ends when its stdin closes, so it cannot outlive us.
        engine = cls(
            await asyncio.create_subprocess_exec(
                *at_low_priority(program),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        try:
            for line in await engine._ask("uci", until="uciok"):
                if line.startswith("id name "):
                    engine.name = line.removeprefix("id name ").strip()
        except BaseException:
            await engine.stop()
            raise
        engine._set("Threads", 1)
        engine._set("Hash", HASH_MEGABYTES)
        return engine

    def clear_hash(self) -> None:
        """Clear all that earlier searches left behind."""
        self._unsent.append("ucinewgame")

    async def search(self, board: chess.Board, nodes: int, *, lines: int = 1) -> list[Line]:
        """Return the best lines, best first. The board must be legal, or Stockfish may crash."""
        if not any(board.generate_legal_moves()):
            return [Line(PovScore(Mate(0) if board.is_check() else Cp(0), board.turn), ())]
        self._set("MultiPV", lines)
        latest = {}
        for info in filter(None, map(_INFO.search, await self._go(board, nodes))):
            score = (Cp if info[2] == "cp" else Mate)(int(info[3]))
            moves = tuple(info[4].split()[:MAX_LINE_PLIES])
            latest[int(info[1])] = Line(PovScore(score, board.turn), moves)
        if not latest:
            raise EngineFailed("it gave no line")
        return [latest[rank] for rank in sorted(latest)]

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()

    def _set(self, option: str, value: int) -> None:
        self._unsent.append(f"setoption name {option} value {value}")

    async def _go(self, board: chess.Board, nodes: int) -> list[str]:
        # Send the moves and not only a FEN, so that the engine can see repetitions.
        moves = " ".join([move.uci() for move in board.move_stack])
        self._unsent.append(f"position fen {board.root().fen()} moves {moves}")
        allowance = nodes / SLOWEST_NODES_A_SECOND
        return await self._ask(f"go nodes {nodes}", until="bestmove", allowance=allowance)

    async def _ask(self, command: str, *, until: str, allowance: float = 0) -> list[str]:
        """Return the lines that answer the command, the one that begins with `until` last."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin
        assert stdout
        commands, self._unsent = [*self._unsent, command, ""], []
        said: list[str] = []
        try:
            stdin.write("\n".join(commands).encode())
            async with asyncio.timeout(TIMEOUT_SECONDS + allowance):
                while line := await stdout.readline():
                    said.append(line.decode(errors="replace"))
                    if said[-1].startswith(until):
                        return said
        except TimeoutError:
            raise EngineFailed("it does not answer") from None
        except (OSError, RuntimeError):  # asyncio and uvloop differ on a closed pipe
            pass
        raise EngineFailed("it has exited")
