"""Creating, entering and following tournaments."""

import asyncio
import dataclasses
from collections.abc import AsyncIterator
from typing import Literal

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from halfboard.bus import contracts
from halfboard.game.ids import new_id
from halfboard.pgn.writer import write_game
from halfboard.protocol.tournaments import (
    NewTournament,
    Participation,
    TournamentDetails,
    TournamentId,
    Tournaments,
)
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.details import details_of
from halfboard.records.pgn import game_of
from halfboard.records.record import record_of
from halfboard.refusal import Refusal
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Core, Gateway
from halfboard_gateway.core.identity.types import Player
from halfboard_gateway.core.limits import TOURNAMENT_ACTS, TOURNAMENT_PGNS, TOURNAMENTS, address_of
from halfboard_gateway.core.routing import Body, Routes, documented
from halfboard_gateway.lobby.game_routes import JoinOptions
from halfboard_gateway.tournaments.room import LastGames

router = Routes(prefix="/tournaments", tags=["tournaments"])


@router.post("", status_code=201)
async def create_tournament(
    caller: Caller, gateway: Gateway, terms: Body[NewTournament]
) -> TournamentId:
    _require_account(caller)
    await gateway.limits.consume_everywhere(TOURNAMENTS, caller.id)
    new = contracts.TournamentToCreate(new_id(), caller.id, terms)
    await contracts.CREATE_TOURNAMENT.call(gateway.bus, new)
    return TournamentId(new.id)


@router.get("")
async def list_tournaments(gateway: Gateway) -> Tournaments:
    return await contracts.LIST_TOURNAMENTS.call(gateway.bus, None)


@router.get("/{tournament_id}")
async def get_tournament(
    tournament_id: str, gateway: Gateway, last_games: LastGames = None
) -> TournamentDetails:
    query = contracts.TournamentQuery(tournament_id, last_games)
    return await contracts.GET_TOURNAMENT.call(gateway.bus, query)


@router.get("/{tournament_id}/me")
async def get_participation(tournament_id: str, caller: Caller, gateway: Gateway) -> Participation:
    whose = contracts.PlayersInTournament(tournament_id, [caller.id])
    found = await contracts.GET_PARTICIPATIONS.call(gateway.bus, whose)
    return found.by_player[caller.id]


@router.post("/{tournament_id}/join")
async def join(
    tournament_id: str, caller: Caller, gateway: Gateway, options: Body[JoinOptions]
) -> Participation:
    return await _act(gateway, caller, tournament_id, "join", automated=options.automated)


@router.post("/{tournament_id}/withdraw")
async def withdraw(tournament_id: str, caller: Caller, gateway: Gateway) -> Participation:
    return await _act(gateway, caller, tournament_id, "withdraw")


@router.post("/{tournament_id}/start")
async def start(tournament_id: str, caller: Caller, gateway: Gateway) -> Participation:
    return await _act(gateway, caller, tournament_id, "start")


@router.post("/{tournament_id}/cancel")
async def cancel(tournament_id: str, caller: Caller, gateway: Gateway) -> Participation:
    return await _act(gateway, caller, tournament_id, "cancel")


@router.get("/{tournament_id}/pgn", response_class=Response, **documented(None))
async def get_tournament_pgn(tournament_id: str, request: Request, gateway: Gateway) -> Response:
    await gateway.limits.consume_everywhere(TOURNAMENT_PGNS, address_of(request))
    query = contracts.TournamentQuery(tournament_id)
    tournament = await contracts.GET_TOURNAMENT.call(gateway.bus, query)

    async def games() -> AsyncIterator[str]:
        for game in tournament.games:
            if game.id and game.result not in (None, "0-0") and not game.annulled:
                tags = {"Event": tournament.name, "Round": str(game.round)}
                yield await asyncio.to_thread(_pgn, await _finished(gateway, game.id), tags)

    return StreamingResponse(
        games(),
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="halfboard-{tournament.id}.pgn"'},
    )


async def _act(
    gateway: Core,
    caller: Player,
    tournament_id: str,
    action: Literal["join", "withdraw", "start", "cancel"],
    *,
    automated: bool = False,
) -> Participation:
    _require_account(caller)
    await gateway.limits.consume_everywhere(TOURNAMENT_ACTS, caller.id)
    act = contracts.TournamentAct(caller.id, tournament_id, action, automated)
    return await contracts.ACT_IN_TOURNAMENT.call(gateway.bus, act)


def _require_account(player: Player) -> None:
    if not player.username:
        raise Refusal("account_needed", "Tournaments are for players with accounts.")


async def _finished(gateway: Core, game_id: str) -> ArchivedGame:
    """The tournament may have the result before the archive has the game."""
    try:
        return await contracts.GET_ARCHIVED.call(gateway.bus, game_id)
    except Refusal as refusal:
        if refusal.code != "not_archived":
            raise
    game = await gateway.games.game(game_id)
    return ArchivedGame(record_of(game), details_of(game))


def _pgn(archived: ArchivedGame, tags: dict[str, str]) -> str:
    game = game_of(archived.record, archived.details)
    return write_game(dataclasses.replace(game, tags=list((dict(game.tags) | tags).items()))) + "\n"
