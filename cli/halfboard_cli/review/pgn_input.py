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
    typer.Argument(metavar="FILE", help="A PGN file, plain, zip, gzip or zstd; or - for stdin."),
]
Encoding = Annotated[
    str | None, typer.Option(help="Of the file, such as cp1250.", show_default="detected")
]


class PgnInput:
    """Yields the games that can be read with their numbers, and reports the others on stderr."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self._encoding = encoding
        self._path = path
        self._is_stdin = str(path) == "-"
        self._had_problems = False

    def __iter__(self) -> Iterator[tuple[int, PgnGame]]:
        for game in self._read():
            if isinstance(game, Unreadable):
                self.report(game)
            else:
                yield game.number, game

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
        from halfboard.text import read_encoding

        encoding = read_encoding(self._encoding) if self._encoding else None
        with nullcontext(sys.stdin.buffer) if self._is_stdin else self._path.open("rb") as file:
            yield from read_games(file, encoding)

    def report(self, problem: Unreadable) -> None:
        self._had_problems = True
        name = "stdin" if self._is_stdin else self._path
        sys.stderr.write(f"{name}: game {problem.game}, line {problem.line}: {problem.message}\n")
