"""A deletion that has been stored is carried through."""

import asyncio

from halfboard.runtime.settings import Settings
from halfboard.stores import people
from halfboard_cli.operations.installation import reach
from testkit.client import FOOLS_MATE, eventually
from testkit.studies import OPENING, StudyLink


async def test_a_server_that_died_at_once_finishes_it_at_its_next_start(own_server, own_site):
    leaver, other = players = await own_site.account(), await own_site.account()
    match, study = await own_site.match(players), await StudyLink.create(leaver)
    await match.play(*FOOLS_MATE[:2])
    own_server.kill()
    async with reach(Settings(data_dir=own_server.data_dir)) as backend:
        await people.record(backend.bus, leaver.id, "delete")
    own_server.start()

    async def is_gone():
        answers = await leaver.get("/me"), await other.get(f"{study.path}/pgn")
        record = await own_site.record(match.id)
        seen = [answer.status_code for answer in answers], record["seats"]["w"]["name"]
        return seen == ([401, 404], "Deleted player")

    await eventually(is_gone)


async def test_a_second_tab_that_writes_meanwhile_leaves_nothing_and_breaks_nothing(site):
    other = await site.account()

    async def write(leaver, path, **body):
        answers = []
        while not answers or answers[-1].status_code != 401:
            answers.append(await leaver.post(path, **body))
        return answers

    for _ in range(4):
        leaver = await site.guest()
        studies, tokens, reports, _ = await asyncio.gather(
            write(leaver, "/studies", pgn=OPENING),
            write(leaver, "/me/tokens"),
            write(leaver, "/reports", reason="other", username=other.username),
            leaver.request("DELETE", "/me", json={}),
        )
        assert all(answer.status_code < 500 for answer in (*studies, *tokens, *reports))
        for study in (answer.json()["id"] for answer in studies if answer.is_success):

            async def is_gone(study=study):
                return (await other.get(f"/studies/{study}/pgn")).status_code == 404

            await eventually(is_gone)
