import asyncio

from testkit.client import api_client
from testkit.server import Server


def games(first, count):
    """Each counts for a little over 1,000 bytes."""
    return "".join(f'[Round "{n}"]\n1. e4 *\n' for n in range(first, first + count))


async def test_a_player_cannot_import_past_the_quota(database_url, tmp_path):
    settings = {"database_url": database_url, "analysis_workers": 0}
    with Server(tmp_path, import_quota_mb=0.012, **settings) as server:
        async with api_client(server.url) as site:
            guest = await site.guest()

            def send(text):
                return guest.request("POST", "/imports", content=text)

            refused = await send(games(0, 60))
            assert (refused.status_code, refused.json()["code"]) == (409, "quota_exceeded")
            assert (await guest.get("/games")).json()["games"] == []

            files = [games(10 * n, 7) for n in range(4)]
            answers = await asyncio.gather(*map(send, files))
            (stored,) = [n for n, answer in enumerate(answers) if answer.is_success]
            assert (await send(files[stored])).json()["added"] == []
            assert await (await site.guest()).import_games(files[0])

            for game in answers[stored].json()["games"]:
                await guest.request("DELETE", f"/games/{game}")
            assert (await send(games(100, 7))).is_success
