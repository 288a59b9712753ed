"""Two games that differ only in what a viewer may not know look the same to that viewer.

What may be known is worked out here from python-chess alone, and never by the code under test.
"""

import random
import re
from collections import defaultdict
from functools import partial

import chess
import pytest
from msgspec.structs import replace

from halfboard.game.commands import Act
from halfboard.game.decide import decide
from halfboard.game.decide.turn import MAX_ATTEMPTS_A_GAME
from halfboard.game.events import InTournament
from halfboard.refusal import Refusal
from testkit.noninterference import PLIES, STARTS, RecordedScenario, alike_moves, random_try
from testkit.scenario import BLACK, BOT, HOUR, VIEWERS, WHITE, commit_of


def news_of_move(board, move, viewer):
    """Return all that the viewer is entitled to learn from a move, or None if it ends the game."""
    after = board.copy(stack=False)
    after.push(move)
    if after.is_game_over():
        return None
    aloud = (
        board.is_capture(move),
        board.is_en_passant(move),
        board.is_kingside_castling(move),
        board.is_queenside_castling(move),
        bool(move.promotion),
        after.is_check(),
    )
    if viewer is None:
        return aloud
    own = after.occupied_co[viewer == "w"]
    is_own_move = board.turn == (viewer == "w")
    return aloud, own, board.piece_type_at(move.to_square), move if is_own_move else None


def call_for(board, text):
    """Return the call for a try, "touch" for a silent one, or "move"."""
    source = chess.parse_square(text[:2])
    if board.color_at(source) != board.turn:
        return "no_such_piece"
    legal = [move.uci()[:4] for move in board.generate_legal_moves(chess.BB_SQUARES[source])]
    if not legal:
        reach = board.attacks_mask(source)
        if board.piece_type_at(source) == chess.PAWN:
            reach |= chess.BB_SQUARES[source + (8 if board.turn else -8)]
        return "wont_help" if reach & ~board.occupied_co[board.turn] else "no_legal_moves"
    if len(text) == 2:
        return "touch"
    return "move" if text[:4] in legal else "illegal_move"


def moves_with_the_same_news(rng, twins):
    """Return a legal move for each twin, or None when the viewer must learn that they differ."""
    news_of = partial(news_of_move, viewer=twins[0].viewer)
    alike = alike_moves(twins, lambda game: game.board.legal_moves, news_of)
    return [rng.choice(moves) for moves in rng.choice(list(alike.values()))] if alike else None


def fumble(rng, twins, moves):
    """Try things that bind the mover to no other piece than the one about to move."""
    mover, viewer = twins[0].game.to_move, twins[0].viewer
    is_unheard = mover != viewer and twins[0].game.seats[mover].bot
    for _ in range(6):
        texts = [random_try(rng, scenario.game.board) for scenario in twins]
        if rng.random() < 0.3:
            texts = [move[:2] + text[2:] for move, text in zip(moves, texts, strict=True)]
        if mover == viewer:
            texts[1] = texts[0]

        tries = {}
        for scenario, text, move in zip(twins, texts, moves, strict=True):
            # Without a promotion, or off the touched piece, a try may be an unheard error.
            if mover != viewer and len(text) == 4:
                text += "q"
            if mover != viewer and scenario.game.touched not in (None, text[:2]):
                continue
            call = call_for(scenario.game.board, text)
            binds = call in ("touch", "illegal_move")
            if call != "move" and (not binds or text[:2] == move[:2]):
                tries[scenario] = (text, call)

        calls = [call for _, call in tries.values()]
        is_alike = len(calls) == 2 and calls[0] == calls[1]
        for scenario, (text, call) in tries.items():
            if is_alike or is_unheard or (call == "touch" and mover != viewer):
                scenario.commit(text)


def twin_games(viewer, seed):
    """Yield a pair of tables before each move. Against a house bot on odd seeds.

    On some seeds the game is by correspondence, where turns are pushed, or somebody else sees all.
    """
    rng = random.Random(f"{viewer}/{seed}")
    seats = {"white": WHITE, "black": BLACK}
    if seed % 2:
        seats["white" if viewer == "b" else "black"] = BOT
    terms = {
        "per_move": 86_400 if seed % 4 < 2 else None,
        "watch": "all" if viewer and seed % 3 == 0 else "calls",
        "tournament": InTournament("cup", HOUR, overseer="organiser") if seed % 3 == 1 else None,
    }
    start = STARTS[seed % len(STARTS)]
    twins = [RecordedScenario(viewer, start, **seats, **terms) for _ in range(2)]
    while twins[0].game.ply < PLIES and (moves := moves_with_the_same_news(rng, twins)):
        pause = rng.randrange(3000)
        for scenario in twins:
            scenario.now += pause
        fumble(rng, twins, moves)
        aside = Act(rng.choice("wb"), rng.choice(["claim_draw", "decline_draw", "offer_rematch"]))
        for scenario in twins:
            scenario.send(aside)
            scenario.reconnect()
        yield twins
        for scenario, move in zip(twins, moves, strict=True):
            scenario.play(move)
        if any(scenario.game.is_over for scenario in twins):
            return


@pytest.mark.parametrize("viewer", VIEWERS)
def test_hidden_facts_change_no_byte_that_you_are_sent(viewer):
    differences = defaultdict(int)
    for seed in range(20):
        for one, other in twin_games(viewer, seed):
            assert one.received == other.received, f"seed {seed}"
            differences["board"] += one.game.board.board_fen() != other.game.board.board_fen()
            differences["castling"] += (
                one.game.board.castling_rights != other.game.board.castling_rights
            )
            differences["touch"] += one.game.touched != other.game.touched
            differences["unheard tries"] += len(one.game.calls) != len(other.game.calls)
            if viewer:
                differences["pushes"] += any(
                    re.search('"push_seconds":[1-9]', str(it)) for it in one.received[-9:]
                )
    assert min(differences.values()) >= 20, "the twins hardly differ, so this shows nothing"


def private_error(game, command, now):
    try:
        decide(game, command, now)
    except Refusal as refusal:
        return refusal.code, refusal.message
    return None


@pytest.mark.parametrize("viewer", "wb")
def test_private_error_is_no_probe_even_past_the_attempt_limit(viewer):
    rng = random.Random(viewer)
    spent = dict.fromkeys("wb", MAX_ATTEMPTS_A_GAME)
    codes = set()
    for seed in range(10):
        for one, other in twin_games(viewer, seed):
            if one.game.to_move != viewer:
                continue
            games = [replace(scenario.game, attempts=spent) for scenario in (one, other)]
            for _ in range(30):
                # Unlike in `fumble`, these may have quite different answers in the two games.
                command = commit_of(viewer, random_try(rng, one.game.board))
                error, twin_error = (private_error(game, command, one.now) for game in games)
                assert error == twin_error, f"seed {seed}: {command}"
                codes.add(error and error[0])
    assert codes >= {None, "must_move_touched", "promotion_required", "too_many_attempts"}
