"""Opening games, taking seats, and looking in."""

import secrets
from contextlib import suppress
from typing import Annotated, Literal

import chess
from fastapi import APIRouter, Request, Response
from msgspec import Meta

from halfboard.bots.roster import ROSTER
from halfboard.bus import contracts
from halfboard.game.commands import Create, Join
from halfboard.game.events import Seat, TimeControl
from halfboard.game.ids import new_id
from halfboard.game.view import view
from halfboard.protocol.frames import Frame, SeatView, Wire
from halfboard.refusal import NoSuchGame, Refusal
from halfboard.rules.terms import COLORS, Color, Mode, Status, opponent
from halfboard.runtime.time import now_ms
from halfboard_gateway.context import Caller, Gateway, Visitor
from halfboard_gateway.http.bodies import answer, read_json
from halfboard_gateway.http.openapi import described
from halfboard_gateway.limits import GAMES

MAX_PLAYING_LISTED = 200

router = APIRouter(tags=["games"])


class ClockChoice(Wire, frozen=True):
    initial: Annotated[float, Meta(ge=1, le=3 * 60 * 60)]
    increment: Annotated[float, Meta(ge=0, le=180)] = 0

    @property
    def control(self) -> TimeControl:
        return TimeControl(round(self.initial * 1000), round(self.increment * 1000))


class NewGame(Wire, frozen=True):
    mode: Mode
    color: Literal["w", "b", "random"] = "random"
    opponent: str = "human"
    clock: ClockChoice | None = None
    start_fen: str | None = None


class Place(Wire, frozen=True):
    id: str
    you: Color | None


class Unfinished(Place, frozen=True):
    mode: Mode
    status: Status
    seats: dict[Color, SeatView | None]
    to_move: Color
    ply: int


class Playing(Wire, frozen=True):
    games: list[Unfinished]


@router.post("/games", **described(Place, body=NewGame, status=201))
async def create_game(request: Request, caller: Caller, gateway: Gateway) -> Response:
    wish = await read_json(request, NewGame)
    color = secrets.choice(COLORS) if wish.color == "random" else wish.color
    seats = {color: caller.seat}
    if wish.opponent != "human":
        seats[opponent(color)] = _bot_seat(wish.opponent, wish.mode)
    control = wish.clock.control if wish.clock else None
    create = Create(wish.mode, wish.start_fen or chess.STARTING_FEN, control, seats)

    gateway.limits.spend(GAMES, caller.id)
    game_id = new_id()
    await contracts.EXECUTE.call(gateway.bus, contracts.Order(game_id, create, id="create"))
    return answer(Place(game_id, color), 201)


@router.post("/games/{game_id}/join", **described(Place))
async def join_game(game_id: str, caller: Caller, gateway: Gateway) -> Response:
    async with gateway.rooms.visit(game_id) as room:
        order = contracts.Order(game_id, Join(caller.seat))
        await room.reach(await contracts.EXECUTE.call(gateway.bus, order))
        if color := room.game.color_of(caller.id):
            return answer(Place(game_id, color))
    raise Refusal("game_over", "This invitation has expired.")


@router.get("/games/{game_id}", **described(Frame))
async def get_game(game_id: str, visitor: Visitor, gateway: Gateway) -> Response:
    game = await gateway.rooms.game(game_id)
    return answer(view(game, game.color_of(visitor.id if visitor else None), now_ms()))


@router.get("/me/playing", **described(Playing))
async def list_unfinished_games(caller: Caller, gateway: Gateway) -> Response:
    games = []
    for game_id in sorted(await gateway.live.ids(caller.id))[:MAX_PLAYING_LISTED]:
        with suppress(NoSuchGame):
            games.append(await gateway.rooms.game(game_id))
    games.sort(key=lambda game: game.created_at, reverse=True)
    return answer(
        Playing(
            [
                _unfinished(game.id, view(game, color, now_ms()))
                for game in games
                if (color := game.color_of(caller.id)) and not game.is_over
            ]
        )
    )


def _bot_seat(bot_id: str, mode: Mode) -> Seat:
    suitable = {bot.id: bot for bot in ROSTER.values() if mode in bot.modes}
    if bot_id not in suitable:
        names = ", ".join(["human", *suitable])
        raise Refusal("bad_request", f"The opponent in a {mode} game is one of: {names}.")
    return suitable[bot_id].seat


def _unfinished(game_id: str, frame: Frame) -> Unfinished:
    seen = frame.view
    return Unfinished(
        game_id, frame.you, frame.mode, frame.status, frame.seats, seen.to_move, seen.ply
    )
