"""The games of a file named on the command line."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from halfboard.pgn.game import PgnGame, Unreadable

PgnFile = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="A PGN file, plain, gzip or zstd; or - for stdin."),
]


class PgnInput:
    """Yields the games that can be read with their numbers, and reports the others on stderr."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_stdin = str(path) == "-"
        self._had_problems = False

    def __iter__(self) -> Iterator[tuple[int, PgnGame]]:
        for number, game in enumerate(self._read(), 1):
            if isinstance(game, Unreadable):
                self.report(game)
            else:
                yield number, game

    def first(self) -> PgnGame:
        """Return the file's first game, or exit: a later one would not be what was meant."""
        game = next(self._read())
        if isinstance(game, Unreadable):
            self.report(game)
            raise self.exit()
        return game

    def exit(self) -> typer.Exit:
        sys.stdout.flush()
        return typer.Exit(1 if self._had_problems else 0)

    def _read(self) -> Iterator[PgnGame | Unreadable]:
        from halfboard.pgn.reader import read_games

        with nullcontext(sys.stdin.buffer) if self._is_stdin else self._path.open("rb") as file:
            yield from read_games(file)

    def report(self, problem: Unreadable) -> None:
        self._had_problems = True
        name = "stdin" if self._is_stdin else self._path
        sys.stderr.write(f"{name}: game {problem.game}, line {problem.line}: {problem.message}\n")
