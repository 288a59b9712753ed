"""The games of a file named on the command line."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from halfboard.pgn.game import PgnGame, Unreadable
from halfboard.rules.rulesets import RULES_NAMES, RulesName

if TYPE_CHECKING:
    from halfboard.records.imports.reading import Import

PgnFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        help="PGN or the kriegspiel package's JSON, plain, zip, gzip or zstd; or - for stdin.",
    ),
]
Encoding = Annotated[
    str | None, typer.Option(help="Of the file, such as cp1250.", show_default="detected")
]
Rules = Annotated[
    RulesName | None, typer.Option(help="Read games that name no rules as blind games with these.")
]


class PgnInput:
    """Yields the games that can be read, and reports the others on stderr."""

    def __init__(
        self, path: Path, encoding: str | None = None, rules: RulesName | None = None
    ) -> None:
        self._encoding = encoding
        self._rules = rules
        self._path = path
        self._is_stdin = str(path) == "-"
        self._had_problems = False

    def __iter__(self) -> Iterator["Import"]:
        for game in self._read():
            if isinstance(game, Unreadable):
                self._report(game)
            else:
                yield game

    def with_hidden_pieces(self) -> Iterator["Import"]:
        for each in self:
            if each.archived.record.mode != "vanilla":
                yield each
            else:
                cause = "Nothing was hidden in this game. If it was blind, name its --rules."
                self._report(Unreadable(each.game.number, each.game.line, cause))

    def first(self) -> PgnGame:
        """Return the file's first game, or exit: a later one would not be what was meant."""
        first = next(self._read())
        if isinstance(first, Unreadable):
            self._report(first)
            raise self.exit()
        return first.game

    def exit(self) -> typer.Exit:
        sys.stdout.flush()
        return typer.Exit(1 if self._had_problems else 0)

    def _read(self) -> Iterator["Import | Unreadable"]:
        from halfboard.records.imports.reading import read_imports
        from halfboard.text import read_encoding

        encoding = read_encoding(self._encoding) if self._encoding else None
        with nullcontext(sys.stdin.buffer) if self._is_stdin else self._path.open("rb") as file:
            yield from read_imports(file, encoding, self._rules)

    def _report(self, problem: Unreadable) -> None:
        from halfboard.records.imports.reading import NEEDS_RULES

        self._had_problems = True
        name = "stdin" if self._is_stdin else self._path
        cause = problem.message
        if cause == NEEDS_RULES:
            cause += f" --rules takes one of: {', '.join(RULES_NAMES)}."
        sys.stderr.write(f"{name}: game {problem.game}, line {problem.line}: {cause}\n")
