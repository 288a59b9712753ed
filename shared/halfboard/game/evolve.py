"""Folding events into a game."""

import functools
import sys
from collections.abc import Iterable
from typing import assert_never

import chess
from msgspec.structs import replace

from halfboard.game import events as ev
from halfboard.game.calls import announce
from halfboard.game.clock import Clock
from halfboard.game.next_position import play
from halfboard.game.state import Absence, Game
from halfboard.game.takeback import took_back
from halfboard.rules.earlier_rulebooks import stored_rulebook
from halfboard.rules.endings import position_key
from halfboard.rules.types import COLORS, Color, opponent

_read_move = functools.lru_cache(maxsize=2048)(chess.Move.from_uci)
"""Large enough to hold every UCI move."""


def replay(entries: Iterable[ev.Entry]) -> Game | None:
    game = None
    for entry in entries:
        game = apply(game, entry)
    return game


def apply(game: Game | None, entry: ev.Entry) -> Game:
    """Return the game after its next entry. Raises `ValueError` for any other entry."""
    if entry.version != (game.version if game else 0) + 1:
        raise ValueError(f"entry {entry.version} of game {entry.game} is out of order")
    for event in entry.events:
        game = evolve(game, event, entry.at) if game else _initial(entry, event)
    if game is None:
        raise ValueError(f"the log of game {entry.game} begins with an empty entry")
    return replace(game, version=entry.version, updated_at=entry.at)


def apply_stored(game: Game | None, entry: ev.Entry) -> Game | None:
    """Like `apply`, but past a gap in the log only the game's end still counts."""
    if game is None:
        return apply(None, entry) if entry.version == 1 else None
    if entry.version == game.version + 1 and not game.is_damaged:
        return apply(game, entry)
    if not game.is_over:
        game = replace(game, is_damaged=True)
        if ev.is_over_by(entry):
            game = evolve(game, ev.Aborted(is_damaged=True), entry.at)
    return replace(game, version=entry.version, updated_at=entry.at)


def evolve(game: Game, event: ev.Event, at: int) -> Game:  # noqa: C901
    match event:
        case ev.Moved():
            return _moved(game, event, at)
        case ev.Attempted():
            return _attempted(game, event)
        case ev.AskedAny() | ev.PawnTriesCounted():
            return _pawn_captures_told(game, event)
        case ev.TookBack():
            return took_back(game, event, at)
        case ev.Touched():
            return replace(game, touched=event.square)
        case ev.Seated():
            return _seated(game, event, at)
        case ev.DrawOffered():
            offered = game.offered_draw_this_turn | {event.by}
            return replace(game, draw_offer=event.by, offered_draw_this_turn=offered)
        case ev.DrawDeclined():
            return replace(game, draw_offer=None)
        case ev.WentAway():
            return replace(game, away={**game.away, event.color: Absence(at, event.allowance)})
        case ev.CameBack():
            return replace(game, away={c: a for c, a in game.away.items() if c != event.color})
        case ev.Arrived():
            return replace(game, black_has_arrived=True)
        case ev.SetUpAllowed():
            return _set_up_allowed(game, event)
        case ev.OutageRepaired():
            return _repaired(game, event.since, at)
        case ev.Ended():
            return replace(
                _closed(game, at),
                status="finished",
                result=event.result,
                reason=event.reason,
                ended_by=event.by,
                calls=game.calls + announce(event, game.ply, game.ruleset),
            )
        case ev.Aborted():
            why = {"is_declined": event.is_declined, "is_damaged": event.is_damaged}
            return replace(_closed(game, at), status="aborted", **why)
        case ev.RematchOffered():
            offers = {**game.rematch_offers, event.by: game.rematch_offers[event.by] + 1}
            return replace(game, rematch_offer=event.by, rematch_offers=offers)
        case ev.RematchDeclined():
            return replace(game, rematch_offer=None)
        case ev.RematchAgreed():
            return replace(game, rematch_offer=None, rematch=event.game)
        case ev.Created():
            raise ValueError(f"game {game.id} is created twice")
        case _:
            assert_never(event)


def _initial(entry: ev.Entry, event: ev.Event) -> Game:
    if not isinstance(event, ev.Created):
        raise ValueError(f"the log of game {entry.game} does not begin with its creation")
    rulebook = stored_rulebook(event.rulebook, event.mode, event.rules)
    board = rulebook.variant.board(event.start_fen)
    return Game(
        id=entry.game,
        mode=event.mode,
        start_fen=event.start_fen,
        rated=event.rated,
        public=event.public,
        rules=event.rules,
        rulebook=rulebook,
        tournament=event.tournament,
        watch=event.watch,
        invited=ev.Seat(event.invited, has_account=True) if event.invited else None,
        created_at=entry.at,
        board=board,
        positions=(position_key(board),),
        check=board.is_check(),
        captures={"w": {}, "b": {}},
        clock=Clock.set_to(event.control) if event.control else None,
        private_call_counts={"w": 0, "b": 0},
        attempts={"w": 0, "b": 0},
        rematch_offers={"w": 0, "b": 0},
    )


def _seated(game: Game, event: ev.Seated, at: int) -> Game:
    seats = {**game.seats, event.color: event.seat}
    seated = replace(game, seats=seats)
    if len(seats) < len(COLORS):
        return seated
    return replace(
        seated,
        status="active",
        invited=None,
        started_at=at,
        clock=game.clock and game.clock.at_turn(game.to_move, 0, at),
        first_move_due=_due(game, game.to_move, 0, at),
    )


def _due(game: Game, to_move: Color, ply: int, at: int) -> int | None:
    if game.tournament is None or ply >= len(COLORS):
        return None
    return at + game.tournament.first_move + game.set_up_allowances.get(to_move, 0)


def _set_up_allowed(game: Game, event: ev.SetUpAllowed) -> Game:
    due = game.first_move_due
    return replace(
        game,
        set_up_allowances={**game.set_up_allowances, event.color: event.allowance},
        first_move_due=due + event.allowance if due and event.color == game.to_move else due,
    )


def _moved(game: Game, move: ev.Moved, at: int) -> Game:
    ply, other = game.ply, opponent(move.by)
    board, key = play(game.board, _read_move(move.uci))

    captures = game.captures
    if move.captured:
        taken = captures[move.by]
        captures = {**captures, move.by: {**taken, move.captured: taken.get(move.captured, 0) + 1}}

    clock = game.clock
    if clock and move.time_left is not None:
        clock = clock.showing(move.by, move.time_left).at_turn(other, ply + 1, at)

    return replace(
        game,
        board=board,
        moves=(*game.moves, sys.intern(move.uci)),
        positions=(*(game.positions if board.halfmove_clock else ()), key),
        check=move.check,
        captures=captures,
        touched=None,
        clock=clock,
        first_move_due=_due(game, other, ply + 1, at),
        time_left=game.time_left if move.time_left is None else (*game.time_left, move.time_left),
        calls=game.calls + announce(move, ply, game.ruleset),
        attempts_this_turn=(),
        has_any=None,
        pawn_captures=0,
        # A move declines the opponent's draw offer, and leaves the mover's own open.
        draw_offer=move.by if game.draw_offer == move.by else None,
        offered_draw_this_turn=frozenset(),
    )


def _attempted(game: Game, attempt: ev.Attempted) -> Game:
    private_call_counts = game.private_call_counts
    if attempt.audience != "both":
        private_call_counts = {
            **private_call_counts,
            attempt.audience: private_call_counts[attempt.audience] + 1,
        }
    return replace(
        game,
        calls=game.calls + announce(attempt, game.ply, game.ruleset),
        private_call_counts=private_call_counts,
        tried=(*game.tried, (game.ply, attempt)),
        attempts={**game.attempts, attempt.by: game.attempts[attempt.by] + 1},
        attempts_this_turn=(*game.attempts_this_turn, attempt),
    )


def _pawn_captures_told(game: Game, event: ev.AskedAny | ev.PawnTriesCounted) -> Game:
    told = replace(game, calls=game.calls + announce(event, game.ply, game.ruleset))
    if isinstance(event, ev.PawnTriesCounted):
        return replace(told, pawn_captures=event.count)
    asked = (*game.asked, (game.ply, len(game.attempts_this_turn)))
    return replace(told, has_any=event.has_any, asked=asked)


def _repaired(game: Game, since: int, at: int) -> Game:
    clock = game.clock and game.clock.stopped(since).started(game.clock.running, at)
    away = {color: absence.after_outage(since, at) for color, absence in game.away.items()}
    return replace(
        game,
        clock=clock,
        away=away,
        first_move_due=game.first_move_due and game.first_move_due + at - since,
    )


def _closed(game: Game, at: int) -> Game:
    clock = game.clock and game.clock.stopped(at)
    return replace(
        game, ended_at=at, clock=clock, touched=None, draw_offer=None, away={}, first_move_due=None
    )
