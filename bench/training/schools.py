"""Games of bots that think otherwise, from which the mind learns what to expect of strangers."""

import json

from bench.mind.games import Pairing, play_all
from halfboard.arena.match import alternating

SEED = 2400
_OLD = "bench.mind.yardstick:"
_BLIND = "wild16", "table", "cincinnati", "english"
SCHOOLS = {
    "general": (f"{_OLD}HurriedGeneral", f"{_OLD}HurriedGeneral", _BLIND, 40),
    "recon": (f"{_OLD}Recon", f"{_OLD}Sentry", _BLIND, 8),
    "casual": ("casual", f"{_OLD}Sentry", _BLIND, 6),
    "general-fog": (f"{_OLD}HurriedGeneral", f"{_OLD}HurriedGeneral", ("fog",), 200),
    "lookout-fog": (f"{_OLD}Lookout", "casual", ("fog",), 40),
}


def games_of(school, folder, workers):
    """Return each game's rules and moves. They are played once, and then read from the folder."""
    path = folder / f"{school}.json"
    if not path.exists():
        first, second, rulesets, games = SCHOOLS[school]
        played = [
            (rules, each.played.game.moves)
            for number, rules in enumerate(rulesets)
            for each in play_all(
                Pairing(first, second, rules, SEED + number), alternating(games), workers
            )
        ]
        path.write_text(json.dumps(played))
    return json.loads(path.read_text())
