"""Reading a file's games as imports, and telling which rules each one follows."""

import dataclasses
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec.structs import replace

from halfboard.pgn.blind_commands import BOT_TAGS, ENDING_TAG, RULES_TAG
from halfboard.pgn.game import PgnFault, PgnGame, Unreadable
from halfboard.pgn.reader import read_games
from halfboard.pgn.start import KRIEGSPIEL
from halfboard.pgn.writer import write_game
from halfboard.protocol.frames import SeatView
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.imports import darkboard
from halfboard.records.imports.header import import_id, imported_record
from halfboard.records.imports.moderating import moderated
from halfboard.records.record import Record
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.rulesets import RULES_NAMES, RulesName
from halfboard.rules.types import Color, Mode, Reason

NEEDS_RULES = "The file does not say which Kriegspiel rules this game follows. Choose its rules."

_ICC_EVENT = re.compile(r"\bw16\b", re.IGNORECASE)


class Import(NamedTuple):
    game: PgnGame
    """A blind game from elsewhere has been rewritten with our tags and commands."""
    archived: ArchivedGame


def read_imports(
    file: BinaryIO, encoding: str | None = None, rules: RulesName | None = None, owner: str = ""
) -> Iterator[Import | Unreadable]:
    """Yield each game, or why it cannot be imported. `rules` are for games that name none."""
    for game in read_games(file, encoding):
        if isinstance(game, Unreadable):
            yield game
            continue
        try:
            yield _imported(_in_own_form(game, rules), owner)
        except PgnFault as fault:
            yield Unreadable(game.number, fault.line or game.line, str(fault))


def ids_under_other_rules(game: ArchivedGame, owner: str) -> list[str]:
    """Return the ids that the same game has if it was imported under other rules, or under none."""
    tags, gap, moves = (game.pgn or "").partition("\n\n")
    # `_in_own_form` adds the rules as the last tag.
    bare = tags.removesuffix(f'\n[{RULES_TAG} "{game.record.rules}"]')
    headers = [bare, *(f'{bare}\n[{RULES_TAG} "{rules}"]' for rules in RULES_NAMES)]
    return [import_id(owner, header + gap + moves) for header in headers if header != tags]


def _in_own_form(game: PgnGame, rules: RulesName | None) -> PgnGame:
    if game.tag(RULES_TAG) or not game.variant.has_check:
        return game
    kriegspiel = KRIEGSPIEL.fullmatch(game.tag("Variant") or "")
    if darkboard.is_darkboards(game):
        game, rules = darkboard.with_own_commands(game), rules or "wild16"
    elif _ICC_EVENT.search(game.tag("Event") or "") or (kriegspiel and kriegspiel["wild16"]):
        rules = rules or "wild16"
    elif kriegspiel and not rules:
        raise PgnFault(NEEDS_RULES, min(game.lines, default=game.line))
    return dataclasses.replace(game, tags=[*game.tags, (RULES_TAG, rules)]) if rules else game


def _imported(game: PgnGame, owner: str) -> Import:
    text = write_game(game)
    record = imported_record(game, text, owner)
    if game.variant.has_check and not game.tag(RULES_TAG):
        return Import(game, ArchivedGame(record, pgn=text))
    record, details = moderated(game, *_with_own_tags(game, record))
    variant = rulebook_for(record.mode, record.rules).variant
    return Import(dataclasses.replace(game, variant=variant), ArchivedGame(record, details, text))


def _with_own_tags(game: PgnGame, record: Record) -> tuple[Record, Color | None]:
    """Return the record of a blind or fog game, and who ended it."""
    mode: Mode = "blind" if game.variant.has_check else "fog"
    reason, _, ended_by = (game.tag(ENDING_TAG) or "").partition(" ")
    try:
        rules, why, by = msgspec.convert(
            (game.tag(RULES_TAG) if mode == "blind" else "table", reason or None, ended_by or None),
            tuple[RulesName, Reason | None, Color | None],
        )
    except msgspec.ValidationError as error:
        raise PgnFault(f"Its {RULES_TAG} or {ENDING_TAG} tag cannot be read: {error}.") from None
    seats = {c: SeatView(record.seats[c].name, game.tag(tag)) for c, tag in BOT_TAGS.items()}
    return replace(record, mode=mode, rules=rules, reason=why, seats=seats), by
