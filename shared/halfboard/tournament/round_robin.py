"""The rounds of a round robin, by Berger's tables."""

from collections.abc import Sequence

from halfboard.tournament.commands import Pairs


def rounds_for(players: int) -> int:
    return players if players % 2 else players - 1


def pairs_in_round(players: Sequence[str], number: int) -> Pairs:
    """Return round `number`, counted from 1. Of an odd number of players, one is left out."""
    circle = rounds_for(len(players))
    centre = (number - 1) * (circle + 1) // 2 % circle
    pairs = [
        (players[(centre + step) % circle], players[(centre - step) % circle])
        for step in range(1, circle // 2 + 1)
    ]
    if len(players) > circle:
        own = players[centre], players[-1]
        pairs.insert(0, own if number % 2 else (own[1], own[0]))
    return pairs
