"""Actions other than moves: resigning, aborting, takebacks, draws and rematches."""

from collections.abc import Callable

from halfboard.game import events as ev
from halfboard.game.commands import Act, Action
from halfboard.game.decide.seating import require_active
from halfboard.game.decide.turn import ask_any
from halfboard.game.ids import derived_id
from halfboard.game.state import Game
from halfboard.refusal import Refusal
from halfboard.rules.endings import claimable_draw
from halfboard.rules.types import COLORS, DRAW, Color, Reason, opponent, win_for

MAX_REMATCH_OFFERS = 5
MAX_TAKEBACKS = 500


def act(game: Game, command: Act) -> list[ev.Event]:
    return [_ACTIONS[command.action](game, command.by)]


def grounds_for_claim(game: Game) -> Reason | None:
    """Return why a draw can be claimed. With hidden pieces there are no claims."""
    if game.status != "active" or game.variant.draws != "claimed":
        return None
    return claimable_draw(game.board, game.positions.count(game.positions[-1]))


def plies_to_take_back(game: Game, by: Color) -> int:
    """Return how far a takeback would go, or 0 if there can be none.

    Where pieces are hidden, the player would keep what the move had revealed.
    """
    if game.ruleset.sight != "all" or game.status != "active" or game.rated:
        return 0
    plies = 2 if game.to_move == by else 1
    is_allowed = game.seats[opponent(by)].bot and game.takebacks < MAX_TAKEBACKS
    return plies if is_allowed and plies <= game.ply else 0


def allows_rematch(game: Game) -> bool:
    is_full = game.is_over and len(game.seats) == len(COLORS) and not game.tournament
    return (
        is_full and not game.is_trimmed and not any(seat.is_deleted for seat in game.seats.values())
    )


def require_rematch_allowed(game: Game) -> None:
    if not allows_rematch(game):
        raise Refusal("no_rematch", "A rematch needs an opponent and a game that is over.")


def _resign(game: Game, by: Color) -> ev.Event:
    require_active(game)
    return ev.Ended(win_for(opponent(by)), "resignation", by)


def _abort(game: Game, by: Color) -> ev.Event:
    if game.is_over:
        require_active(game)
    if game.tournament:
        raise Refusal("too_late_to_abort", "A tournament game cannot be called off. Resign it.")
    if not game.can_abort:
        raise Refusal("too_late_to_abort", "Both sides have moved. Resign or offer a draw.")
    return ev.Aborted(by)


def _take_back(game: Game, by: Color) -> ev.Event:
    require_active(game)
    if plies := plies_to_take_back(game, by):
        return ev.TookBack(by, plies)
    raise Refusal(
        "no_takeback",
        "You can take back only a move of your own, in an unrated standard game against a house "
        f"bot, and at most {MAX_TAKEBACKS} times.",
    )


def _offer_draw(game: Game, by: Color) -> ev.Event:
    require_active(game)
    if game.draw_offer == opponent(by):
        return _accept_draw(game, by)
    if game.draw_offer == by or by in game.offered_draw_this_turn:
        raise Refusal("already_offered", "You have offered a draw already. Play on for now.")
    return ev.DrawOffered(by)


def _accept_draw(game: Game, by: Color) -> ev.Event:
    _require_draw_offer(game, by)
    return ev.Ended(DRAW, "agreement", by)


def _decline_draw(game: Game, by: Color) -> ev.Event:
    _require_draw_offer(game, by)
    return ev.DrawDeclined(by)


def _require_draw_offer(game: Game, by: Color) -> None:
    require_active(game)
    if game.draw_offer != opponent(by):
        raise Refusal("no_offer", "Your opponent has not offered a draw.")


def _claim_draw(game: Game, by: Color) -> ev.Event:
    require_active(game)
    if reason := grounds_for_claim(game):
        return ev.Ended(DRAW, reason, by)
    raise Refusal(
        "no_claim", "A claim needs a third repetition, or fifty moves with no capture or pawn move."
    )


def _offer_rematch(game: Game, by: Color) -> ev.Event:
    require_rematch_allowed(game)
    if game.rematch:
        raise Refusal("no_rematch", "The rematch has begun already.")
    if game.rematch_offer == opponent(by) or game.seats[opponent(by)].bot:
        # The id is derived from this game's, so that a retry cannot open a second game.
        return ev.RematchAgreed(derived_id("rematch", game.id))
    if game.rematch_offer == by or game.rematch_offers[by] >= MAX_REMATCH_OFFERS:
        raise Refusal("already_offered", "You have offered a rematch already.")
    return ev.RematchOffered(by)


def _decline_rematch(game: Game, by: Color) -> ev.Event:
    if game.rematch_offer is None:
        raise Refusal("no_offer", "Nobody has offered a rematch.")
    return ev.RematchDeclined(by)


_ACTIONS: dict[Action, Callable[[Game, Color], ev.Event]] = {
    "resign": _resign,
    "abort": _abort,
    "ask_any": ask_any,
    "takeback": _take_back,
    "offer_draw": _offer_draw,
    "accept_draw": _accept_draw,
    "decline_draw": _decline_draw,
    "claim_draw": _claim_draw,
    "offer_rematch": _offer_rematch,
    "decline_rematch": _decline_rematch,
}
