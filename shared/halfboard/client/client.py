"""The client, which acts as one player: every group of requests, and playing with a bot."""

import random
from collections.abc import AsyncIterable, Callable

from halfboard.bots.bot import Bot
from halfboard.bots.running.threaded import ThreadedPlayer
from halfboard.client.challenges import ChallengeRequests
from halfboard.client.chat import ChatRequests
from halfboard.client.concurrent_games import play_each
from halfboard.client.moderation import ModerationRequests
from halfboard.client.playing import play
from halfboard.client.standings import StandingsRequests
from halfboard.client.tournaments import TournamentRequests
from halfboard.protocol.frames import Frame


class Client(
    ChallengeRequests, ChatRequests, ModerationRequests, StandingsRequests, TournamentRequests
):
    """Enter it with `async with`. With no token, that makes a guest called `name`.

    Every method raises `Refusal` if the server refuses, or is unreachable for `patience` seconds.
    """

    async def play(self, game: str, bot: type[Bot], *, seed: int | None = None) -> Frame:
        """Have a bot play your seat, on a thread, and return the last frame.

        If the bot raises, the game is resigned and `BotFailed` is raised from its error.
        """
        async with self.sit(game) as seat:
            player = ThreadedPlayer(bot(random.Random(seed)))
            last = await play(seat, player)
            await player.finish()
            return last

    async def play_all(
        self,
        games: AsyncIterable[str],
        bot: type[Bot],
        *,
        at_once: int = 1,
        limit: int | None = None,
        on_end: Callable[[str, Frame], object] | None = None,
    ) -> None:
        """`play` each game, up to `limit` in all, and give its id and last frame to `on_end`.

        The next id is asked for only while fewer than `at_once` games are in play. After an error
        no game is begun, and the error is raised once the others have ended.
        """

        async def play_one(game: str) -> None:
            last = await self.play(game, bot)
            if on_end:
                on_end(game, last)

        await play_each(games, play_one, at_once=at_once, limit=limit)
