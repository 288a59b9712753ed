"""A study's own copy of its game, for when the import or upload that it began with is deleted.

The study's log has the moves, the rules and the tries. The copy is imported from those on first
use, so that the archive can give its calls, analysis and fair review as for any game.
"""

import asyncio
import io
from dataclasses import replace

from msgspec import structs

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import derived_id
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.imports.reading import Import, read_imports
from halfboard.refusal import NoSuchGame, Refusal
from halfboard.runtime.time import now_ms
from halfboard.study.played import played_line
from halfboard.study.state import Study, with_game_tags
from halfboard.study.tree import Node
from halfboard_gateway.studies.comments import commands_of
from halfboard_gateway.studies.view import pgn_of


def keeper_of(study_id: str) -> str:
    """Return the id under which the archive lists the copy. Erasing it deletes the copy."""
    return derived_id("study keeper", study_id)


async def archived_game_of(bus: Bus, study: Study) -> str:
    """Return the id under which the archive has the study's game. Raises `Refusal`."""
    if study.game is None:
        raise NoSuchGame
    if study.seats or await _is_archived(bus, study.game):
        return study.game
    copy_id = derived_id("study game", study.id)
    if not await _is_archived(bus, copy_id):
        game = await asyncio.to_thread(_imported, _bare_game(study), copy_id)
        imports = contracts.Imports(keeper_of(study.id), [game], now_ms())
        await contracts.ADD_IMPORTS.call(bus, imports)
    return copy_id


async def _is_archived(bus: Bus, game_id: str) -> bool:
    try:
        await contracts.GET_RECORD.call(bus, game_id)
    except Refusal as refusal:
        if refusal.code != "not_archived":
            raise
        return False
    return True


def _bare_game(study: Study) -> str:
    """The calls are left out with the remarks, since they follow from the moves."""
    line = [
        Node(node.san, commands=" ".join(t for n, t in commands_of(node) if n in ("clk", "try")))
        for node in played_line(study.root, study.played)
    ]
    for ply, move in enumerate(study.played):
        line[ply].children[move] = line[ply + 1]
    tags = with_game_tags(study.tags, study.game_tags)
    return pgn_of(replace(study, root=line[0], tags=tags), {})


def _imported(pgn: str, game_id: str) -> ArchivedGame:
    read = next(read_imports(io.BytesIO(pgn.encode()), "utf-8"))
    if not isinstance(read, Import):
        raise Refusal("not_found", f"The study's game cannot be replayed. {read.message}")
    return structs.replace(read.archived, record=structs.replace(read.archived.record, id=game_id))
