import asyncio
import os
import signal
import subprocess

from testkit.client import FOOLS_MATE, eventually


def _nats_of(server):
    children = subprocess.check_output(["pgrep", "-P", str(server.process.pid), "nats-server"])
    return int(children)


def _is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


async def test_sigkill_loses_no_acknowledged_move_or_attempt(own_server, own_site):
    match = await own_site.match()
    await match.play(*FOOLS_MATE[:2])
    await match.white.commit("g2g5", id="before")
    heard = match.white.heard

    own_server.kill()
    own_server.start()
    await match.reconnect()

    assert (match.white.heard, match.white.state["touched"]) == (heard, "g2")
    assert (await match.white.commit("g2g5", id="before"))["announcements"] == []
    await match.play(*FOOLS_MATE[2:])

    own_server.kill()
    own_server.start()
    assert (await own_site.record(match.id))["moves"] == list(FOOLS_MATE)


async def test_nobody_loses_on_time_spent_down(own_server, own_site):
    match = await own_site.match(clock={"initial": 4, "increment": 0})
    await match.play("e2e4", "e7e5")
    own_server.kill()
    await asyncio.sleep(4)
    own_server.start()
    await match.reconnect()

    assert match.white.state["status"] == "active"
    assert (await match.white.until_over())["reason"] == "timeout"


async def test_the_bot_plays_on_after_a_restart(own_server, own_site):
    guest = await own_site.guest()
    game = await guest.create(opponent="casual")
    socket = await guest.sit(game)
    await socket.commit("g1f3")
    await socket.until_ply(2)
    own_server.kill()
    own_server.start()

    socket = await guest.sit(game)
    await socket.commit("f3g1")
    assert (await socket.until_ply(4))["view"]["toMove"] == "w"


async def test_the_private_nats_goes_with_its_parent(own_server):
    nats = _nats_of(own_server)
    assert _is_running(nats)
    own_server.kill()

    async def is_gone():
        return not _is_running(nats)

    await eventually(is_gone)


async def test_games_outlast_the_death_of_nats(own_server, own_site):
    match = await own_site.match()
    await match.play(*FOOLS_MATE[:3])
    os.kill(_nats_of(own_server), signal.SIGKILL)

    async def mates():
        return (await match.black.commit(FOOLS_MATE[3], id="again"))["type"] == "update"

    await eventually(mates)
    assert (await match.white.until_over())["result"] == "0-1"
    assert (await own_site.record(match.id))["moves"] == list(FOOLS_MATE)
