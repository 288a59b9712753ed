"""Which games need looking at next, without going through them all."""

import heapq
from collections.abc import Iterator


class Agenda:
    def __init__(self) -> None:
        self._booked: dict[str, int] = {}
        self._by_time: list[tuple[int, str]] = []

    def book(self, game_id: str, at: int) -> None:
        """Have the game come up by this time. An earlier booking stands."""
        if game_id not in self._booked or at < self._booked[game_id]:
            self._booked[game_id] = at
            heapq.heappush(self._by_time, (at, game_id))

    def take_due(self, now: int) -> Iterator[str]:
        while self._by_time and self._by_time[0][0] <= now:
            at, game_id = heapq.heappop(self._by_time)
            if self._booked.get(game_id) == at:
                del self._booked[game_id]
                yield game_id
