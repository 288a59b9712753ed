import asyncio
import random

import chess
import pytest

from halfboard.belief.belief_tracker import BeliefTracker
from halfboard.bots.random_mover import RandomMover
from halfboard.views.game import view
from testkit.bots import InlinePlayer, arena_game_between
from testkit.scenario import Scenario


def follow(steps, fen=chess.STARTING_FEN):
    """Return White's belief after these tries, of either side."""
    scenario, tracker = Scenario(fen), BeliefTracker()
    tracker.observe(scenario.frame("w"))
    for step in steps.split():
        before = scenario.game
        if before.to_move == "w":
            tracker.note_try(chess.Move.from_uci(step))
        scenario.commit(step)
        tracker.observe(view(scenario.game, "w", scenario.now, after=before))
    return tracker.belief


def chance(belief, kind, square):
    return belief.density()[kind][chess.parse_square(square)]


def king_squares(belief):
    return {chess.square_name(square) for square, each in enumerate(belief.king.chances) if each}


def test_a_lost_piece_shows_where_its_taker_stands():
    belief = follow("e2e4 d7d5 a2a3 d5e4")
    assert 1 - belief.vacancy()[chess.E4] > 0.99
    assert chance(belief, chess.PAWN, "e4") > chance(belief, chess.QUEEN, "e4")


def test_the_tally_says_which_piece_is_gone():
    assert chess.QUEEN not in follow("g1f3 e7e6 a2a3 d8h4 f3h4").density()


def test_a_pawn_that_cannot_move_has_found_a_piece():
    assert chance(follow("e2e4 e7e5"), chess.PAWN, "e5") < 0.2
    assert chance(follow("e2e4 e7e5 e4e5"), chess.PAWN, "e5") > 0.99


def test_a_check_puts_a_piece_on_a_line_to_the_king():
    belief = follow("d2d4 e7e6 h2h3 f8b4")
    assert chance(belief, chess.BISHOP, "b4") + chance(belief, chess.QUEEN, "a5") > 0.95


def test_castling_is_heard():
    belief = follow("a2a3 e8c8", "r3k3/8/8/8/8/8/P7/4K3 w q - 0 1")
    assert king_squares(belief) == {"c8"}
    assert chance(belief, chess.ROOK, "d8") == 1


def test_en_passant_leaves_the_taker_behind_the_lost_pawn():
    belief = follow("e2e4 d4e3", "4k3/8/8/8/3p4/8/4P3/K7 w - - 0 1")
    assert chance(belief, chess.PAWN, "e3") == pytest.approx(1)


def test_a_promoted_pawn_is_assumed_to_be_a_queen_and_may_be_taken_as_a_knight():
    fen = "4k3/8/8/8/8/8/p6K/1R6 w - - 0 1"
    assert chance(follow("h2h3 a2a1n", fen), chess.QUEEN, "a1") == pytest.approx(1)
    assert follow("h2h3 a2a1n b1a1", fen).is_lone_king


def test_a_lone_kings_squares_are_known_exactly():
    fen = "4k3/8/8/8/8/8/R7/4K3 w - - 0 1"
    assert king_squares(follow("a2a7 e8d8", fen)) == {"d8", "f8"}
    assert king_squares(follow("a2a7 e8d8 e1e2 d8c8", fen)) == {"c8", "e8", "g8"}
    assert king_squares(follow("a2a7 e8d8 e1e2 d8c8 a7c7", fen)) == {"c8"}


def test_a_king_step_that_fails_finds_the_other_king():
    belief = follow("h1h2 e5e4 e2e3", "8/8/8/4k3/8/8/4K3/7R w - - 0 1")
    assert king_squares(belief) == {"d4", "e4", "f4"}


def test_failed_tries_put_a_lone_king_near_a_barrier():
    fen = "8/8/8/4k3/8/8/8/K1R5 w - - 0 1"
    calm, stumbled = (follow(f"a1a2 e5d5 a2a3 {tries}", fen) for tries in ("", "d5c5"))
    assert chance(stumbled, chess.KING, "d5") > 1.5 * chance(calm, chess.KING, "d5")


def test_a_belief_that_is_contradicted_starts_afresh():
    belief = follow("", "4k3/8/8/8/8/8/R7/4K3 w - - 0 1")
    belief.refute({chess.KING: {chess.E8: 1.0}})
    assert len(king_squares(belief)) == 62


class TrackingBot(RandomMover):
    def __init__(self, rng):
        super().__init__(rng)
        self.tracker = BeliefTracker()

    def observe(self, frame):
        self.tracker.observe(frame)

    def choose(self, frame):
        move = super().choose(frame)
        self.tracker.note_try(move)
        return move


class AuditedPlayer(InlinePlayer):
    """Compares the belief with the truth before each try, and resigns at ply 160."""

    async def choose(self, frame):
        truth, belief = self.arena_game.game.board, self.bot.tracker.belief
        assert len(belief.pieces) == truth.occupied_co[chess.BLACK].bit_count()
        assert belief.king.chances[truth.king(chess.BLACK)] > 0
        assert all(sum(each.chances) == pytest.approx(1) for each in belief.pieces)
        return await super().choose(frame) if frame.view.ply < 160 else None


@pytest.mark.parametrize("seed", range(4))
def test_through_random_games_it_counts_the_pieces_and_never_loses_the_king(seed):
    white = AuditedPlayer(TrackingBot(random.Random(seed)))
    white.arena_game = arena_game_between(white, InlinePlayer(RandomMover(random.Random(-seed))))
    assert asyncio.run(white.arena_game.play()).ply > 10
