"""The view function. It alone decides what a viewer may know, and builds every frame."""

from typing import Literal

import chess

from halfboard.game.clock import Clock
from halfboard.game.decide.offers import allows_rematch, grounds_for_claim, plies_to_take_back
from halfboard.game.events import Arrived, Attempted, Entry, Seat, Touched
from halfboard.game.state import Game
from halfboard.protocol import frames
from halfboard.rules.fen import castling_rights, placement
from halfboard.rules.fog import en_passant_square, sight
from halfboard.rules.rulesets import TABLE, Taken
from halfboard.rules.types import COLORS, Color, opponent, side

Viewer = Color | Literal["all"] | None
"""A player's colour, "all" for a spectator who sees everything, or None for any other."""


def sees_all(game: Game, player: str | None) -> bool:
    """Return whether this person, or with None a visitor, is shown what the players are not.

    It is false in a game that hides nothing, and does not change when the game ends.
    """
    if game.rated or game.ruleset.sight == "all" or game.color_of(player):
        return False
    overseer = game.tournament and game.tournament.overseer
    return game.watch == "all" or (overseer is not None and overseer == player)


def viewer_of(game: Game, player: str | None) -> Viewer:
    return "all" if sees_all(game, player) else game.color_of(player)


def color_of(viewer: Viewer) -> Color | None:
    return None if viewer == "all" else viewer


def is_visible_to(viewer: Viewer, entry: Entry) -> bool:
    """Return whether the viewer gets a frame for this entry. Even an empty frame would tell."""
    if isinstance(entry.events[0], Arrived):
        return False
    if viewer == "all":
        return True
    for event in entry.events:
        if isinstance(event, Touched):
            if viewer == event.by:
                return True
        elif not isinstance(event, Attempted) or event.audience in ("both", viewer):
            return True
    return False


def view(game: Game, viewer: Viewer, now: int, *, after: Game | None = None) -> frames.Frame:
    """Return the viewer's `joined` frame, or their `update` if they saw the game as `after`."""
    you, ruleset = color_of(viewer), game.ruleset
    # While a seat is free, a spectator may yet take it.
    is_privileged = viewer == "all" and game.status != "waiting"
    is_over = game.is_over
    is_open = ruleset.sight == "all" or is_over or is_privileged
    # A spectator may be a player's second tab, so gets only what both players know.
    knows_pieces = is_open or you is not None
    is_custom = game.start_fen != chess.STARTING_FEN
    to_move = game.to_move
    is_mover = viewer == to_move
    knows_tries = is_mover or viewer == "all"
    return frames.Frame(
        type="update" if after else "joined",
        ack=None,
        you=you,
        mode=game.mode,
        status=game.status,
        seats={"w": _seat(game.seats.get("w")), "b": _seat(game.seats.get("b"))},
        view=_board(game, you, to_move, is_open=is_open),
        start_board=_start_board(game) if knows_pieces and is_custom else None,
        truth=frames.Truth(game.start_fen, game.board.fen(), game.moves) if is_open else None,
        touched=game.touched if knows_tries else None,
        clock=_clock(game.clock, now) if game.clock else None,
        away=_away(game, now) if game.away else {},
        draw_offer=game.draw_offer,
        can_claim_draw=is_open and grounds_for_claim(game) is not None,
        can_abort=game.can_abort,
        result=game.result,
        reason=game.reason,
        rematch=frames.RematchView(
            game.rematch_offer, game.rematch, is_over and allows_rematch(game)
        ),
        captures=_tally(game, you or "w", is_open=is_open)
        if knows_pieces
        else frames.Tally({}, {}),
        announcements=_announcements(game, viewer, len(after.calls) if after else 0),
        rated=game.rated,
        public=game.public,
        rules=game.rules,
        can_ask_any=is_mover and game.may_ask_any,
        must_capture_with_pawn=is_mover and game.must_capture_with_pawn,
        cannot_capture_with_pawn=is_mover and game.is_told_no_pawn_captures,
        failed_tries=_failed_tries(game) if knows_tries and game.attempts_this_turn else (),
        custom_start=is_custom,
        can_take_back=you is not None and plies_to_take_back(game, you) > 0,
        variant=game.variant,
        ruleset=ruleset,
        tournament=_tournament(game, now),
        watch=game.watch,
        sees_all=is_privileged,
        invited=_seat(game.invited),
        declined=game.is_declined,
        annulled=game.is_annulled,
        damaged=game.is_damaged,
    )


def _board(game: Game, viewer: Color | None, to_move: Color, *, is_open: bool) -> frames.BoardView:
    if is_open:
        known, last_move = chess.BB_ALL, game.moves[-1:]
    elif viewer:
        known = game.board.occupied_co[side(viewer)]
        last_move = game.moves[-2:-1] if viewer == to_move else game.moves[-1:]
    else:
        known, last_move = chess.BB_EMPTY, ()
    has_fog = game.ruleset.sight == "reach" and not is_open
    shown, en_passant = known, None
    if has_fog and viewer:
        shown = sight(game.board, side(viewer))
        en_passant = en_passant_square(game.board, side(viewer))
    return frames.BoardView(
        board=placement(game.board, shown),
        to_move=to_move,
        ply=game.ply,
        last_move=last_move[0] if last_move else None,
        # Seeing a rook does not tell whether it has moved.
        castling=castling_rights(game.board, known),
        check=game.check,
        visible=tuple(map(chess.square_name, chess.scan_forward(shown))) if has_fog else None,
        en_passant=None if en_passant is None else chess.square_name(en_passant),
    )


def _start_board(game: Game) -> str | None:
    start_board = game.start_fen.partition(" ")[0]
    return None if start_board == chess.STARTING_BOARD_FEN else start_board


def _away(game: Game, now: int) -> dict[Color, float]:
    return {color: max(0, away.ends_at - now) / 1000 for color, away in game.away.items()}


def _announcements(game: Game, viewer: Viewer, start: int) -> list[frames.Announcement]:
    if start == len(game.calls):
        return []
    audiences = ("both", *COLORS) if viewer == "all" else ("both", viewer)
    heard = [call for call in game.calls[start:] if call.audience in audiences]
    # Calls are numbered for each viewer, since a gap would reveal a call that they did not hear.
    first = len(game.calls) - len(heard)
    for color, count in game.private_call_counts.items():
        if color not in audiences:
            first -= count
    return [
        frames.Announcement(
            n,
            call.text,
            call.by,
            call.ply,
            call.audience,
            square=call.square,
            taken=call.taken,
            directions=call.directions,
            count=call.count,
            squares=call.squares,
        )
        for n, call in enumerate(heard, first)
    ]


def _tournament(game: Game, now: int) -> frames.TournamentView | None:
    if game.tournament is None:
        return None
    left = max(0, game.first_move_due - now) / 1000 if game.first_move_due else None
    return frames.TournamentView(game.tournament.id, left)


def _failed_tries(game: Game) -> tuple[str, ...]:
    tries = (each.source + each.target for each in game.attempts_this_turn if each.target)
    return tuple(dict.fromkeys(tries))


def _seat(seat: Seat | None) -> frames.PlayerView | None:
    if seat is None:
        return None
    return frames.PlayerView(seat.name, seat.bot, seat.username, seat.rating, seat.automated)


def _tally(game: Game, color: Color, *, is_open: bool) -> frames.Tally:
    """Count captures. Own losses are exact; what a player took is as exact as the rules allow."""
    rules = TABLE if is_open else game.ruleset
    taken: dict[Taken, int] = {}
    for victim, count in game.captures[color].items():
        name = rules.tallied_as(victim)
        taken[name] = taken.get(name, 0) + count
    return frames.Tally(taken, dict(game.captures[opponent(color)].items()))


def _clock(clock: Clock, now: int) -> frames.ClockView:
    return frames.ClockView(
        w=clock.left("w", now) / 1000,
        b=clock.left("b", now) / 1000,
        running=clock.running,
        initial=clock.control.initial / 1000,
        increment=clock.control.increment / 1000,
        per_move=clock.control.initial / 1000 if clock.control.is_per_move else None,
    )
