"""When to offer or take a draw, and when to resign, by the chances of the last few turns."""

HOPELESS_BELOW = 0.015
HOPELESS_TURNS = 3
"""One turn's belief may be wrong, and the next calls would show it."""
LOSING_BELOW = 0.3
LEVEL = 0.4, 0.55
STALLED_MOVES = 20
"""With no capture or move of its own pawns, after which a level game is going nowhere."""
PLIES_BETWEEN_OFFERS = 40


class Sportsmanship:
    def __init__(self) -> None:
        self._chances: dict[int, float] = {}
        self._chance, self._ply, self._is_stalled = 0.5, 0, False
        self._may_offer_from = 0

    def note(self, ply: int, chance: float, idle_moves: int) -> None:
        self._chances = dict(list((self._chances | {ply: chance}).items())[-HOPELESS_TURNS:])
        self._chance, self._ply, self._is_stalled = chance, ply, idle_moves >= STALLED_MOVES

    @property
    def is_hopeless(self) -> bool:
        return sum(each < HOPELESS_BELOW for each in self._chances.values()) == HOPELESS_TURNS

    @property
    def accepts_draw(self) -> bool:
        return self._chance < (LEVEL[1] if self._is_stalled else LOSING_BELOW)

    def offers_draw(self) -> bool:
        """Return whether to offer one now. It does not ask for one when it is losing."""
        is_due = self._is_stalled and self._ply >= self._may_offer_from
        if is_offered := is_due and LEVEL[0] < self._chance < LEVEL[1]:
            self._may_offer_from = self._ply + PLIES_BETWEEN_OFFERS
        return is_offered
