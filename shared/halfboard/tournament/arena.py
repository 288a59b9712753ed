"""Pairing the players of an arena who are free."""

from halfboard.tournament.commands import Pairs
from halfboard.tournament.standings import score_of
from halfboard.tournament.state import Entrant, Tournament

WAIT_FOR_ANOTHER_MS = 15_000
"""How long two who have just played each other wait for someone else, before they play again."""


def arena_pairs(tournament: Tournament, now: int) -> Pairs:
    """Pair whoever has waited longest with the free player nearest in score, and so on."""
    present = tournament.present
    free = sorted((it for it in present if not it.current_game), key=lambda it: it.free_since)
    scores = {entrant.player: score_of(entrant, "arena") for entrant in free}
    pairs = []
    while len(free) > 1:
        first = free.pop(0)
        others = [other for other in free if not _have_just_met(first, other)]
        if len(present) == 2 or now - first.free_since >= WAIT_FOR_ANOTHER_MS:
            others = others or free
        if others:
            second = min(others, key=lambda it: abs(scores[it.player] - scores[first.player]))
            free = [entrant for entrant in free if entrant is not second]
            white, black = sorted((first, second), key=_claim_to_black)
            pairs.append((white.player, black.player))
    return pairs


def _have_just_met(one: Entrant, other: Entrant) -> bool:
    return bool(one.games and other.games) and one.games[-1] is other.games[-1]


def _claim_to_black(entrant: Entrant) -> tuple[int, list[int]]:
    colors = [1 if game.white == entrant.player else -1 for game in entrant.games]
    return sum(colors), colors[-1:]
