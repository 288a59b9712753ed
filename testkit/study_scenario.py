"""A study's model, with no server."""

import json

import msgspec
import pytest

from halfboard.protocol.studies import read_study_message
from halfboard.refusal import Refusal
from halfboard.study.decide import decide
from halfboard.study.events import Entry
from halfboard.study.evolve import apply, initial
from halfboard_gateway.studies.reading import read_study, read_study_of_game
from halfboard_gateway.studies.view import exported_pgn, pgn_of
from halfboard_gateway.studies.writer import STUDIES
from testkit.pgn import one_import


class Scenario:
    def __init__(self, pgn="1. e4 e5 (1... c5 2. Nf3) *", *, game=None, seats=None):
        """With the PGN of a `game`, `pgn` is the notes on it."""
        created = (
            read_study_of_game(one_import(game), seats or {}, pgn) if game else read_study(pgn)
        )
        self.study = initial("study", "owner", created)

    def do(self, kind, by="owner", **fields):
        self.execute(by, read_study_message(json.dumps({"type": kind, **fields})))

    def execute(self, by, command):
        if events := decide(self.study, by, command):
            data = msgspec.json.encode(Entry(0, by, command.id, tuple(events)))
            self.study = apply(self.study, "study", STUDIES.decode(data), len(data))

    def refusal(self, kind, **fields):
        with pytest.raises(Refusal) as raised:
            self.do(kind, **fields)
        return raised.value.code

    @property
    def moves(self):
        return _movetext(pgn_of(self.study, {}))

    @property
    def exported(self):
        return _movetext(exported_pgn(self.study, {}))


def _movetext(pgn):
    return " ".join(pgn.partition("\n\n")[2].split())
