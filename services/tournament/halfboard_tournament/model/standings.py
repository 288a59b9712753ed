"""Scores, tie-breaks and ranks."""

from typing import NamedTuple

from halfboard.protocol.tournaments import Format
from halfboard_tournament.model.state import Entrant, Tournament

POINTS_FOR_A_WIN: dict[Format, float] = {"round_robin": 1, "swiss": 1, "arena": 2}
POINTS_FOR_A_BYE: dict[Format, float] = {"round_robin": 0, "swiss": 1, "arena": 0}


class Place(NamedTuple):
    entrant: Entrant
    score: float
    tie_breaks: tuple[float, ...]
    rank: int


def score_of(entrant: Entrant, form: Format) -> float:
    shares = sum(game.share_of(entrant.player) for game in entrant.games)
    return shares * POINTS_FOR_A_WIN[form] + len(entrant.byes) * POINTS_FOR_A_BYE[form]


def standings(tournament: Tournament) -> list[Place]:
    """Return the best first. Players who are level on every tie-break share a rank."""
    form, entrants = tournament.terms.format, tournament.entrants
    scores = {player: score_of(entrant, form) for player, entrant in entrants.items()}
    merits = {
        player: (scores[player], _tie_breaks(entrant, form, scores))
        for player, entrant in entrants.items()
    }
    ranks: dict[tuple[float, tuple[float, ...]], int] = {}
    return [
        Place(entrants[player], *merits[player], ranks.setdefault(merits[player], place))
        for place, player in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1)
    ]


def _tie_breaks(entrant: Entrant, form: Format, scores: dict[str, float]) -> tuple[float, ...]:
    met = [
        (scores[game.opponent_of(entrant.player)], game.share_of(entrant.player))
        for game in entrant.games
        if game.result
    ]
    buchholz = sum(score for score, _ in met)
    sonneborn_berger = sum(score * share for score, share in met)
    wins = sum(share == 1 for _, share in met)
    if form == "swiss":
        return buchholz, sonneborn_berger, wins
    return (sonneborn_berger, wins) if form == "round_robin" else (wins, sonneborn_berger)
