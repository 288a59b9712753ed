import asyncio
import random
import zlib

import chess
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from halfboard.arena.game import ArenaGame
from halfboard.environment import halfboard_v0
from halfboard.environment.halfboard_v0 import ASK_ANY_ACTION, PLANES, PolicyBot, action_of
from halfboard.game.events import Seat
from halfboard.rules.rulesets import RULES_NAMES
from testkit.bots import InlinePlayer, play_out
from testkit.client import FOOLS_MATE
from testkit.manual import example

WHITE, BLACK = "player_0", "player_1"
COLOR_OF = {WHITE: "w", BLACK: "b"}
GAMES = [*(("blind", rules) for rules in RULES_NAMES), ("fog", "table")]
BUSY = "r3k2r/1P4P1/8/3pP3/8/8/1p4pP/R3K2R w KQkq d6 0 1"
"""Promotions, castling and en passant are open at once."""


def after(moves, *terms, **options):
    env = halfboard_v0.env(*terms, **options)
    env.reset()
    for text in moves.split():
        color = COLOR_OF[env.agent_selection]
        env.step(ASK_ANY_ACTION if text == "any" else action_of(chess.Move.from_uci(text), color))
    return env


def allowed(observation):
    return np.flatnonzero(observation["action_mask"]).tolist()


def as_bytes(observation):
    return {key: array.tobytes() for key, array in observation.items()}


def marked(env, agent):
    """Return each plane that is not empty: its number if it is even, or else its squares."""
    planes = env.observe(agent)["observation"].reshape(64, -1).T
    return {
        name: plane[0] if plane.all() else " ".join(map(chess.square_name, np.flatnonzero(plane)))
        for name, plane in zip(PLANES, planes, strict=True)
        if plane.any()
    }


# PettingZoo gives these warnings to every game with masks that is not its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("terms", [("blind", "table"), ("blind", "berkeley"), ("fog", "table")])
def test_it_passes_pettingzoos_own_tests(terms):
    api_test(halfboard_v0.env(*terms), num_cycles=100)
    seed_test(lambda: halfboard_v0.env(*terms), num_cycles=10)


@pytest.mark.parametrize(("mode", "rules"), GAMES)
def test_the_mask_allows_every_legal_move_and_no_try_twice(mode, rules):
    for seed in range(3):
        env, rng = after("", mode, rules, start_fen=BUSY), random.Random(seed)
        made, board = set(), env.last()[4]["frames"][0].variant.board(BUSY)
        for agent in env.agent_iter(60):
            observation, _, is_over, _, info = env.last()
            if is_over:
                break
            frame = info["frames"][-1]
            legal = {
                action_of(move, COLOR_OF[agent])
                for move in board.legal_moves
                if frame.touched in (None, move.uci()[:2])
                and not (frame.must_capture_with_pawn and not is_pawn_capture(board, move))
            }
            actions = allowed(observation)
            assert legal == set(actions) if mode == "fog" else legal <= set(actions)
            assert not made & {(frame.view.ply, action) for action in actions}
            action = actions[-1] if frame.can_ask_any else rng.choice(actions)
            made.add((frame.view.ply, action))
            env.step(action)
            if (seen := env.infos[agent]["frames"][-1].view).ply > frame.view.ply:
                board.push_uci(seen.last_move)


def is_pawn_capture(board, move):
    return board.piece_type_at(move.from_square) == chess.PAWN and board.is_capture(move)


@pytest.mark.parametrize(("mode", "rules"), GAMES)
def test_a_bot_that_has_only_its_frames_makes_the_same_observations(mode, rules):
    turns = []

    class Recorder(PolicyBot):
        def act(self, observation):
            turns.append((as_bytes(observation), self.rng.choice(allowed(observation))))
            return turns[-1][1]

        def choose(self, frame):
            return super().choose(frame) if len(turns) < 60 else None

    players = {color: InlinePlayer(Recorder(random.Random(color))) for color in "wb"}
    seats = {color: Seat(color, color) for color in "wb"}
    asyncio.run(ArenaGame(players, seats, BUSY, rules, mode).play())
    env = after("", mode, rules, start_fen=BUSY)
    assert len(turns) > 5
    for observation, action in turns:
        assert as_bytes(env.last()[0]) == observation
        env.step(action)


@pytest.mark.parametrize(
    ("mode", "rules", "one", "other"),
    [
        ("blind", "table", "e2e4 e7e5 g1f3 g8f6", "e2e4 a7a6 g1f3 b8c6"),
        ("blind", "berkeley", "e2e4 d7c6 d7d5 a2a3 h7h6 e4d5", "e2e4 a7b6 d7d5 a2a3 b8c6 e4d5"),
        ("blind", "wild16", "e2e4 d7d5 a2a3 a7b6", "e2e4 d7d5 a2a3"),
        ("blind", "wild16", "e2e4 e7e5 d2d4 e5f4 e5e4 h7h6", "e2e4 e7e5 d2d4 b8c6"),
        ("fog", "table", "e2e3 b8c6", "e2e3 g8f6"),
    ],
)
def test_games_that_sound_alike_to_white_look_alike_to_white(mode, rules, one, other):
    one, other = after(one, mode, rules), after(other, mode, rules)
    assert as_bytes(one.observe(WHITE)) == as_bytes(other.observe(WHITE))
    assert one.infos[WHITE] == other.infos[WHITE]
    assert as_bytes(one.observe(BLACK)) != as_bytes(other.observe(BLACK))


def test_the_planes_hold_the_calls_of_three_turns_with_the_board_turned_for_black():
    fen = "4k3/3p4/8/8/Q7/8/8/4K3 w - - 0 1"
    assert marked(after("a4d7 e8e7", "blind", "wild16", start_fen=fen), BLACK) == {
        "own_k": "e1",
        "failed_from": "e1",
        "failed_to": "e2",
        "black": 1,
        "to_move": 1,
        "in_check": 1,
        "cannot_capture_with_pawn": 1,
        "lost_p": 1,
        "this_turn_illegal_move": 1,
        "last_turn_captured": 1,
        "last_turn_capture_square": "d2",
        "last_turn_taken_pawn": 1,
        "last_turn_check": 1,
        "last_turn_check_long_diagonal": 1,
    }
    later = marked(after("a4d7 e8f8", "blind", "wild16", start_fen=fen), WHITE)
    assert (later["turn_before_capture_square"], later["took_p"]) == ("d7", 1)


def test_a_piece_that_wont_help_is_masked_for_the_rest_of_the_turn():
    env = after("a1a2", start_fen="4k3/8/8/8/8/5n2/8/R3K3 w - - 0 1")
    assert {action // 73 for action in allowed(env.observe(WHITE))} == {chess.E1}


def test_a_mate_rewards_the_winner_and_ends_the_game_for_both():
    env, rewards = after(" ".join(FOOLS_MATE), render_mode="ansi"), {}
    assert env.render().splitlines()[4] == ". . . . . . P q"
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, _ = env.last()
        assert is_over
        env.step(None)
    assert rewards == {WHITE: -1, BLACK: 1}


def test_the_manuals_loop_and_policy_play_whole_games(capsys):
    short = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 90 1"
    loop = example("loop.py", "research.md")
    exec(loop.replace('rules="berkeley"', f'rules="berkeley", start_fen="{short}"'), {})
    assert sorted(capsys.readouterr().out.split()[::2]) == [WHITE, BLACK]

    exec(example("policy.py", "research.md"), module := {})
    assert play_out(module["Policy"], module["Policy"], short).reason != "resignation"


def test_the_numbers_of_version_0_stay_as_they_are():
    moves = [("e2e4", "w"), ("e7e5", "b"), ("g1f3", "w"), ("a7b8n", "w"), ("a7a8q", "w")]
    numbers = [action_of(chess.Move.from_uci(uci), color) for uci, color in moves]
    assert (*numbers, ASK_ANY_ACTION, len(PLANES)) == (877, 877, 501, 3574, 3504, 4672, 99)
    assert zlib.crc32(" ".join(PLANES).encode()) == 68850897


@pytest.mark.parametrize("action", [0, -1, ASK_ANY_ACTION, 877.0, None, "e2e4"])
def test_an_action_outside_the_mask_is_an_error_that_changes_nothing(action):
    env = after("")
    with pytest.raises(ValueError, match="action_mask"):
        env.step(action)
    assert as_bytes(env.observe(WHITE)) == as_bytes(after("").observe(WHITE))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "vanilla"}, "mode must be"),
        ({"rules": "wild17"}, "rules must be"),
        ({"mode": "fog", "rules": "wild16"}, "for blind games"),
        ({"start_fen": "4k3/8/8/8/8/8/8/4K3 w - - 0 1"}, "over already"),
        ({"render_mode": "human"}, "render_mode must be"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        halfboard_v0.env(**options)
