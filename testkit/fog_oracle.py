"""Random games of Fog of War, refereed by us and by OpenSpiel's `dark_chess` side by side."""

import random
import re

import chess
import pyspiel

from halfboard.bots.from_frame import tries
from halfboard.views.board import visible_board
from testkit.scenario import Scenario

THEIR_PLAYERS = {"w": 1, "b": 0}
THEIR_RETURNS = {"1-0": [-1, 1], "0-1": [1, -1], "1/2-1/2": [0, 0]}


def _our_sight(frame):
    board = visible_board(frame)
    pieces = {name: board.piece_at(chess.parse_square(name)) for name in frame.view.visible}
    return {name: piece.symbol() if piece else "." for name, piece in pieces.items()}


def _their_sight(state, color):
    ranks = state.observation_string(THEIR_PLAYERS[color]).split()[0].split("/")
    cells = re.sub(r"\d", lambda run: "." * int(run[0]), "".join(reversed(ranks)))
    return {name: cell for name, cell in zip(chess.SQUARE_NAMES, cells, strict=True) if cell != "?"}


def compare(seed):
    """Play a game to its end, assert that all moves and both sights agree, and return it."""
    rng, scenario = random.Random(seed), Scenario(mode="fog")
    state = pyspiel.load_game("dark_chess").new_initial_state()
    while not (scenario.game.is_over or state.is_terminal()):
        board, where = scenario.game.board, (seed, scenario.game.board.fen())
        frames = {color: scenario.frame(color) for color in THEIR_PLAYERS}
        for color, frame in frames.items():
            ours, theirs = _our_sight(frame), _their_sight(state, color)
            # They let a pawn see the two squares that a pawn of its own side has just left behind.
            if board.ep_square is not None and color != scenario.game.to_move:
                left = board.ep_square, board.ep_square + (8 if color == "b" else -8)
                excused = {chess.square_name(square): "." for square in left}
                assert ours.items() <= theirs.items(), (*where, color)
                ours, theirs = ours | excused, theirs | excused
            assert ours == theirs, (*where, color)

        actions = {board.parse_san(state.action_to_string(a)): a for a in state.legal_actions()}
        assert len(actions) == len(state.legal_actions()), where
        assert set(actions) == set(board.legal_moves), where
        assert set(actions) == set(tries(frames[scenario.game.to_move])), where

        # Random kings are soon taken, so half of the games put that off to reach the endgame.
        moves = sorted(actions, key=str)
        spared = [move for move in moves if board.piece_type_at(move.to_square) != chess.KING]
        move = rng.choice(spared or moves if seed % 2 else moves)
        scenario.play(move.uci())
        state.apply_action(actions[move])
        assert str(state).split()[0] == scenario.game.board.board_fen(), where

    assert state.is_terminal(), seed
    assert state.returns() == THEIR_RETURNS.get(scenario.game.result), seed
    return scenario.game
