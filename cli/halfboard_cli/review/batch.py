"""Analysing several games at once, and delivering the results in the file's order."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from halfboard.analysis.analyser import analyse
from halfboard.engine.pool import EnginePool
from halfboard.pgn.game import PgnGame
from halfboard.protocol.analysis import Artifact


async def analyse_in_order(
    games: Iterable[PgnGame],
    nodes: int,
    workers: int,
    deliver: Callable[[PgnGame, Artifact], None],
) -> None:
    """Read only enough games ahead to keep every engine busy, so that memory stays flat."""
    console = Console(stderr=True)
    bars = Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    under_way: deque[tuple[PgnGame, asyncio.Task[Artifact]]] = deque()

    async def analyse_one(game: PgnGame) -> Artifact:
        bar = bars.add_task(f"Game {game.number}", total=len(game.moves) + 1)
        artifact = await analyse(
            pool,
            game.start_fen,
            game.moves,
            nodes,
            variant=game.variant,
            on_progress=lambda done, _: bars.update(bar, completed=done),
        )
        bars.remove_task(bar)
        return artifact

    async def deliver_first() -> None:
        game, task = under_way.popleft()
        with bars:
            artifact = await task
        deliver(game, artifact)

    async with EnginePool(workers) as pool:
        try:
            for game in games:
                under_way.append((game, asyncio.create_task(analyse_one(game))))
                if len(under_way) > workers:
                    await deliver_first()
            while under_way:
                await deliver_first()
        finally:
            for *_, task in under_way:
                task.cancel()
            await asyncio.gather(*(task for *_, task in under_way), return_exceptions=True)
