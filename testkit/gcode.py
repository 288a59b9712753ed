"""Running plans, as G-code, on the simulator's pieces."""

import random

import chess

from halfboard_board.planning.gcode import GcodeWriter
from halfboard_board.simulator.surface import Surface


def places_after(plan, start, geometry):
    """Return where the pieces end. Raises `Collision`."""
    surface = Surface(geometry, start)
    for line in GcodeWriter(geometry.controller).program(plan):
        code, *words = line.split()
        if code in ("G0", "G1"):
            assert surface.magnet == bool(surface.held) == (code == "G1")
            surface.move_head((float(words[0][1:]), float(words[1][1:])))
        elif code == "M8":
            surface.grip()
        elif code == "M9":
            surface.release()
    assert not surface.magnet
    return surface.places()


def fewest_carries(start, goal):
    """Return the number of misplaced pieces, plus one for each cycle among them."""
    onward = {
        at: goal.places[piece] for piece, at in start.places.items() if goal.places[piece] != at
    }
    carries = len(onward)
    while onward:
        first, place = onward.popitem()
        while place in onward:
            place = onward.pop(place)
        carries += place == first
    return carries


def random_game(seed, plies):
    """Return random legal moves, preferring promotions, castling and en passant."""
    rng, board = random.Random(seed), chess.Board()
    while len(board.move_stack) < plies and (moves := list(board.legal_moves)):
        rare = [m for m in moves if m.promotion or board.is_castling(m) or board.is_en_passant(m)]
        board.push(rng.choice(rare or moves))
    return [move.uci() for move in board.move_stack]
