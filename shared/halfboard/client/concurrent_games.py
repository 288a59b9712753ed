"""Playing several games at once."""

import asyncio
import itertools
from collections.abc import AsyncIterable, Awaitable, Callable

MAX_AT_ONCE = 64


async def play_each(
    games: AsyncIterable[str],
    play: Callable[[str], Awaitable[None]],
    *,
    at_once: int = 1,
    limit: int | None = None,
) -> None:
    """Ask for a game only when there is room for it, since asking may take a seat.

    An error must not cost the other games, so it is raised once they have ended.
    """
    if not 1 <= at_once <= MAX_AT_ONCE:
        raise ValueError(f"at_once must be from 1 to {MAX_AT_ONCE}, not {at_once}")
    room, coming = asyncio.Semaphore(at_once), aiter(games)
    errors: list[Exception] = []

    async def begin_games() -> None:
        for _ in itertools.islice(itertools.count(), limit):
            await room.acquire()
            if (game := await anext(coming, None)) is None:
                return
            group.create_task(keep_error(play, game)).add_done_callback(lambda _: room.release())

    async def keep_error(work: Callable[..., Awaitable[None]], *arguments: str) -> None:
        try:
            await work(*arguments)
        except Exception as error:  # noqa: BLE001
            errors.append(error)
            beginning.cancel()

    async with asyncio.TaskGroup() as group:
        beginning = group.create_task(keep_error(begin_games))
    if errors:
        raise errors[0]
