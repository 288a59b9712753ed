import asyncio

from testkit.client import PASSWORD, api_client
from testkit.server import Server


async def test_requests_at_once_do_not_get_past_the_limit(tmp_path, database_url):
    with Server(tmp_path, database_url=database_url) as server:
        async with api_client(server.url) as site:
            player = await site.account("_abc")
            answers = await asyncio.gather(*(player.post("/me/tokens") for _ in range(80)))
            assert sorted(each.status_code for each in answers) == [201] * 50 + [409] * 30
            assert await site.sign_in("_abc", PASSWORD)
