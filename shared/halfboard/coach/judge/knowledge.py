"""What one player knows, and which call each part of it came from."""

import random
from typing import NamedTuple

import chess
import numpy as np

from halfboard.belief.belief import Belief
from halfboard.belief.calls import own_square
from halfboard.belief.evidence import Evidence, OwnMove
from halfboard.belief.hidden_move import HeardMove
from halfboard.belief.listener import Listener
from halfboard.belief.news import News
from halfboard.belief.population import chances
from halfboard.bots.levels import Coach, CoachsMind
from halfboard.compiled.army import squares_of
from halfboard.compiled.bitboards import UP, beside, stepped
from halfboard.compiled.compiler import Floats
from halfboard.protocol.fair_review import Clue
from halfboard.protocol.frames import Frame
from halfboard.rules.kriegspiel import Direction

TELLING_RISE = 0.1
"""A call is the source of a suspicion if it made a piece on that square so much likelier."""
FORGOTTEN_BELOW = 0.1
PLIES_REMEMBERED = 20


class Source(NamedTuple):
    call: Clue
    ply: int
    """Counted from 1: the move that was called, or the one in whose turn it was said."""
    directions: tuple[Direction, ...] = ()


class Knowledge:
    """Squares here are as the mind has them, from the player's own side of the board."""

    frame: Frame
    evidence: Evidence

    def __init__(self) -> None:
        # The belief has dice of its own, so that it is the same whichever turns are judged.
        self._dice = random.Random()
        self.mind = CoachsMind(self._dice, Coach.effort, Belief(random.Random(0)))
        self.heat: Floats = np.zeros(64)
        """The chance of a hidden piece on each square."""
        self.check: Source | None = None
        self.their_pawn_tries: Source | None = None
        """If the opponent was told of a pawn's capture in their last turn."""
        self.hidden_on: dict[int, Source] = {}
        self.given_away_on: dict[int, Source] = {}
        """For its own pieces that stand where they captured."""
        self._listener = Listener()

    def note_try(self, source: str) -> None:
        self._listener.note_piece(chess.parse_square(source))

    def observe(self, frame: Frame) -> None:
        self.frame = frame
        if news := self._listener.read(frame):
            self._dice.seed(f"{frame.view.ply} {frame.failed_tries}")
            self.mind.hear(news)
            self.evidence = news.evidence
            before, self.heat = self.heat, chances(self.mind.belief.population).sum(axis=0)
            self._note_calls(news)
            self._note_sources(news, self.heat - before)

    def heat_map(self) -> tuple[int, ...]:
        """Return the heat in percent, for a1, b1 … h8."""
        return tuple(round(100 * self.heat[own_square(self.frame, at)]) for at in chess.SQUARES)

    def luck(self) -> float:
        return self._dice.random()

    def name_of(self, square: int) -> str:
        return chess.square_name(own_square(self.frame, square))

    def uci_of(self, move: int) -> str:
        is_pawn = self.evidence.viewer.army.pawns >> (move >> 6) & 1
        promotion = "q" if is_pawn and chess.square_rank(move & 63) == 7 else ""
        return self.name_of(move >> 6) + self.name_of(move & 63) + promotion

    def _note_calls(self, news: News) -> None:
        event, evidence = news
        ply, viewer = self.frame.view.ply, evidence.viewer
        if event is not None:
            directions = tuple(it for call in self.frame.announcements for it in call.directions)
            self.check = Source("check", ply, directions) if evidence.check else None
        if isinstance(event, OwnMove):
            self.their_pawn_tries = None
            self.given_away_on.pop(event.source, None)
            if event.victims:
                self.given_away_on[event.target] = Source("own_capture", ply)
        if isinstance(event, HeardMove):
            for square in _squares(event.captured):
                self.given_away_on.pop(square, None)
        if evidence.fewest_pawn_captures and not viewer.is_to_move:
            self.their_pawn_tries = Source("their_pawn_tries", ply + 1)

    def _note_sources(self, news: News, rises: Floats) -> None:
        event, evidence = news
        ply, viewer = self.frame.view.ply, evidence.viewer
        found = {
            square: source
            for square, source in self.hidden_on.items()
            if self.heat[square] >= FORGOTTEN_BELOW and ply - source.ply <= PLIES_REMEMBERED
        }
        risen = np.flatnonzero(rises >= TELLING_RISE).tolist() if viewer.is_to_move else []
        for square in risen:
            in_pawns_reach = beside(stepped(viewer.army.pawns, UP)) >> square & 1
            if evidence.fewest_pawn_captures and in_pawns_reach:
                found[square] = Source("pawn_tries", ply + 1)
            elif self.check and _could_check_from(square, viewer.army.king):
                found.setdefault(square, self.check)
            elif event is None and _is_on_the_way(square, evidence):
                found.setdefault(square, Source("refusal", ply + 1))
        if isinstance(event, HeardMove):
            found |= dict.fromkeys(_squares(event.captured), Source("capture", ply))
        seen = _squares(squares_of(evidence.seen))
        self.hidden_on = found | dict.fromkeys(seen, Source("seen", ply + viewer.is_to_move))


def _squares(mask: int) -> list[int]:
    return list(chess.SquareSet(mask))


def _could_check_from(square: int, kings: int) -> bool:
    (king,) = _squares(kings)
    return bool(chess.ray(king, square) or chess.BB_KNIGHT_ATTACKS[king] >> square & 1)


def _is_on_the_way(square: int, evidence: Evidence) -> bool:
    """Return whether a piece there would have stopped a try that was refused."""
    tries = (divmod(move, 64) for move in evidence.failed.tolist())
    return any(square == to or chess.between(start, to) >> square & 1 for start, to in tries)
