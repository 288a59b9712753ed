import asyncio

import pytest

from testkit.client import FOOLS_MATE

WHITE_ALONE = "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR"


@pytest.fixture
def site(either_site):
    return either_site


async def test_each_viewer_sees_their_own_side(site):
    match = await site.match()
    spectator = await site.hello(match.id)
    await match.play("e2e4")
    await spectator.until_ply(1)

    assert match.white.state["view"]["board"] == WHITE_ALONE
    assert match.black.state["view"]["board"] == "rnbqkbnr/pppppppp/8/8/8/8/8/8"
    assert spectator.state["view"]["board"] == "8/8/8/8/8/8/8/8"
    assert match.white.heard == match.black.heard == spectator.heard == ["white_moved"]


async def test_attempts_are_heard_and_touches_and_errors_are_not(site):
    match = await site.match()
    await match.white.commit("e4e5")
    await match.white.commit("e2")
    assert (await match.white.commit("d2d4"))["code"] == "must_move_touched"
    await match.play("e2e4")

    frames = [[said["text"] for said in frame["announcements"]] for frame in match.black.frames]
    assert frames == [[], ["no_such_piece"], ["white_moved"]]


async def test_the_end_reveals_the_board_to_everyone(site):
    match = await site.match()
    spectator = await site.hello(match.id)
    await match.play(*FOOLS_MATE)

    for socket in (match.white, match.black, spectator):
        end = await socket.until_over()
        assert (end["result"], end["reason"]) == ("0-1", "checkmate")
        assert end["view"]["board"] == "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR"


async def test_the_host_hears_the_guest_arrive(site):
    host, guest = await site.guest(), await site.guest(name="Second")
    game = await host.create(color="b")
    socket = await host.sit(game)
    assert socket.state["status"] == "waiting"

    assert (await guest.post(f"/games/{game}/join")).json() == {"id": game, "you": "w"}
    update = await socket.receive()
    assert (update["status"], update["seats"]["w"]["name"]) == ("active", "Second")


async def test_of_many_who_join_at_once_one_is_seated(site):
    game = await (await site.guest()).create()
    guests = [await site.guest() for _ in range(8)]
    answers = await asyncio.gather(*(guest.post(f"/games/{game}/join") for guest in guests))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7


async def test_reconnecting_gives_the_exact_state(site):
    match = await site.match()
    await match.play("e2e4", "d7d5", "e4d5")
    await match.black.commit("d8d3")
    again = await match.guests[1].sit(match.id)

    def without_news(frame):
        return {**frame, "type": None, "ack": None, "announcements": None}

    assert without_news(again.state) == without_news(match.black.state)
    assert again.state["touched"] == "d8"
    assert again.heard == match.black.heard
    assert (await match.guests[1].get(f"/games/{match.id}")).json() == again.state


async def test_two_tabs_share_a_seat_and_only_the_asker_is_acknowledged(site):
    match = await site.match()
    tab = await match.guests[0].sit(match.id)
    await match.white.commit("e2e4")
    update = await tab.receive()
    assert (update["ack"], update["view"]["board"]) == (None, WHITE_ALONE)


async def test_a_command_sent_twice_takes_effect_once(site):
    match = await site.match()
    first = await match.white.commit("e4e5", id="same")
    second = await match.white.commit("e4e5", id="same")
    assert (len(first["announcements"]), len(second["announcements"])) == (1, 0)
    assert (await site.hello(match.id)).heard == ["no_such_piece"]


async def test_the_two_sides_may_use_the_same_ids(site):
    match = await site.match()
    await match.white.commit("e2e4", id="1")
    assert (await match.black.commit("e7e5", id="1"))["view"]["ply"] == 2


async def test_commands_sent_without_waiting_are_answered_in_order(site):
    match = await site.match()
    for n in range(20):
        await match.white.send(type="commit", id=str(n), **{"from": "e4"})
    assert [(await match.white.receive())["ack"] for _ in range(20)] == list(map(str, range(20)))


async def test_a_rematch_swaps_the_colours(site):
    match = await site.match(clock={"initial": 60, "increment": 2})
    await match.play(*FOOLS_MATE)
    await match.white.command("offer_rematch")
    rematch = (await match.black.command("offer_rematch"))["rematch"]["game"]

    state = (await match.guests[0].sit(rematch)).state
    assert (state["you"], state["status"], state["clock"]["increment"]) == ("b", "active", 2)


async def test_unfinished_games_are_listed_until_they_end(site):
    match = await site.match()
    host = match.guests[0]
    invitation = await host.create()

    async def listed():
        return [(g["id"], g["status"]) for g in (await host.get("/me/playing")).json()["games"]]

    assert await listed() == [(invitation, "waiting"), (match.id, "active")]
    await match.white.command("resign")
    assert await listed() == [(invitation, "waiting")]


async def test_a_rated_rematch_shows_the_new_ratings(site):
    white, black = await site.account(), await site.account()
    match = await site.match((white, black), rated=True)
    await match.play(*FOOLS_MATE)
    await match.white.command("offer_rematch")
    rematch = (await match.black.command("offer_rematch"))["rematch"]["game"]
    seats = (await black.sit(rematch)).state["seats"]
    assert (seats["w"]["rating"], seats["b"]["rating"]) == (1662, 1338)


async def test_a_move_for_an_earlier_turn_is_refused_unheard(site):
    match = await site.match()
    await match.play("e2e4", "e7e5")
    assert (await match.white.commit("d2d4", ply=0))["code"] == "stale_move"
    await match.white.commit("g1f3", ply=2)
    await match.black.until_ply(3)
    assert match.black.heard == ["white_moved", "black_moved", "white_moved"]
