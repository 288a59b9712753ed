"""A priority queue of games, by the time at which each next needs attention."""

import heapq
from collections.abc import Iterator


class DeadlineQueue:
    def __init__(self) -> None:
        self._scheduled: dict[str, int] = {}
        self._by_time: list[tuple[int, str]] = []

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._scheduled

    def schedule(self, game_id: str, at: int) -> None:
        """Make the game due at this time, unless it is due earlier already."""
        if game_id not in self._scheduled or at < self._scheduled[game_id]:
            self._scheduled[game_id] = at
            heapq.heappush(self._by_time, (at, game_id))

    def cancel(self, game_id: str) -> None:
        self._scheduled.pop(game_id, None)

    def take_due(self, now: int) -> Iterator[str]:
        while self._by_time and self._by_time[0][0] <= now:
            at, game_id = heapq.heappop(self._by_time)
            if self._scheduled.get(game_id) == at:
                del self._scheduled[game_id]
                yield game_id
