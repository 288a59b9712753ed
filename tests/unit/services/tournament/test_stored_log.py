import json

import pytest

from halfboard.runtime.errors import OperatorError
from halfboard_tournament.model.evolve import apply
from halfboard_tournament.model.standings import standings
from halfboard_tournament.writer import decode_entry

TERMS = {"name": "Cup", "format": "swiss", "mode": "blind", "clock": {"perMove": 86400}}
FORMAT_1 = [
    [{"type": "Created", "organiser": "o", "terms": TERMS}],
    [{"type": "Joined", "player": "a", "rating": 1400}],
    [{"type": "Joined", "player": "b", "rating": 1600, "automated": True}],
    [{"type": "Joined", "player": "c"}],
    [{"type": "Started", "rounds": 1}],
    [
        {
            "type": "Paired",
            "round": 1,
            "pairings": [{"white": "b", "black": "a", "game": "g"}],
            "bye": "c",
        }
    ],
    [
        {"type": "Scored", "game": "g", "result": "1-0", "forfeit": True},
        {"type": "Withdrew", "player": "a"},
    ],
    [{"type": "Finished", "players": ["b", "a", "c"], "winners": ["b"]}],
]


def test_a_log_of_format_1_opens_whole():
    tournament = None
    for version, events in enumerate(FORMAT_1, 1):
        stored = json.dumps({"version": version, "at": version, "events": events, "format": 1})
        tournament = apply(tournament, "cup", decode_entry(stored.encode()))
    assert (tournament.status, tournament.terms.clock.per_move) == ("finished", 86400)
    assert [
        (it.entrant.player, it.score, it.entrant.withdrawn) for it in standings(tournament)
    ] == [
        ("b", 1, False),
        ("c", 1, False),
        ("a", 0, True),
    ]


def test_a_later_format_is_refused_before_it_is_read():
    with pytest.raises(OperatorError, match="newer"):
        decode_entry(b'{"format": 2, "events": "anything"}')
