from halfboard_gateway.lobby.quotas import MAX_CHALLENGES_TO_ONE_PLAYER
from testkit.client import PASSWORD


async def listed(player):
    answer = (await player.get("/me/challenges")).json()
    return [[row["id"] for row in answer[side]] for side in ("incoming", "outgoing")]


def refusal(response):
    return response.status_code, response.json()["code"]


async def challenge(host, username, **options):
    return await host.post("/games", mode="blind", invite=username, **options)


async def test_the_seat_is_kept_for_the_player_who_is_challenged(site):
    host, invited, other = [await site.account() for _ in range(3)]
    await host.create()
    game = await host.create(invite=invited.username.upper())
    assert (await host.sit(game)).state["invited"]["username"] == invited.username
    assert [await listed(each) for each in (host, invited, other)] == [
        [[], [game]],
        [[game], []],
        [[], []],
    ]
    assert (await invited.get("/me/playing")).json()["games"] == []
    for act in ("join", "decline"):
        assert refusal(await other.post(f"/games/{game}/{act}")) == (403, "not_invited")

    assert (await invited.post(f"/games/{game}/join")).json()["you"] == "b"
    assert await listed(host) == await listed(invited) == [[], []]
    assert refusal(await invited.post(f"/games/{game}/decline")) == (409, "game_full")


async def test_declining_calls_the_game_off_and_can_be_repeated(site):
    host, invited = await site.guest(), await site.account()
    game = await host.create(invite=invited.username)
    socket = await host.sit(game)
    for _ in range(2):
        assert (await invited.post(f"/games/{game}/decline")).status_code == 200
    assert (await socket.until_over())["declined"]
    assert await listed(host) == await listed(invited) == [[], []]
    assert refusal(await invited.post(f"/games/{game}/join")) == (409, "game_over")


async def test_a_challenge_that_cannot_be_made_says_why(site):
    host, invited = await site.account(), await site.account()
    assert refusal(await challenge(host, "nobody-here")) == (404, "not_found")
    assert refusal(await challenge(host, host.username)) == (422, "bad_request")
    assert refusal(await challenge(host, invited.username, opponent="casual"))[0] == 422
    for _ in range(MAX_CHALLENGES_TO_ONE_PLAYER):
        await host.create(invite=invited.username)
    assert refusal(await challenge(host, invited.username)) == (409, "too_many_challenges")


async def test_a_block_ends_challenges_and_keeps_two_players_apart_until_it_is_lifted(site):
    player, pest = await site.account(), await site.account()
    await pest.create(invite=player.username)
    path = f"/me/blocks/{pest.username}"
    for _ in range(2):
        assert (await player.request("PUT", path)).status_code == 204
    assert await listed(player) == [[], []]
    assert refusal(await challenge(pest, player.username)) == (403, "blocked")
    assert [each["name"] for each in (await player.get("/me/export")).json()["blocked"]] == [
        pest.username
    ]

    terms = {"mode": "blind", "clock": {"initial": 4321}}
    seeks = [(await each.post("/pairings", **terms)).json()["id"] for each in (player, pest)]
    assert seeks[0] != seeks[1]
    assert refusal(await pest.post(f"/games/{seeks[0]}/join")) == (403, "blocked")

    await player.request("DELETE", path)
    assert (await challenge(pest, player.username)).status_code == 201


async def test_a_guest_is_blocked_by_declining(site):
    player, guest = await site.account(), await site.guest(name="Pest")
    await player.post(f"/games/{await guest.create(invite=player.username)}/decline", block=True)
    assert refusal(await challenge(guest, player.username)) == (403, "blocked")
    (blocked,) = (await player.get("/me/blocks")).json()["blocked"]
    assert (blocked["name"], blocked["username"]) == ("Pest", None)
    await player.request("DELETE", f"/me/blocks/{blocked['id']}")
    assert (await player.get("/me/blocks")).json()["blocked"] == []


async def test_a_deleted_player_leaves_no_challenge_and_no_block(site):
    leaver, friend, foe = [await site.account() for _ in range(3)]
    await leaver.create(invite=friend.username)
    game = await friend.create(invite=leaver.username)
    await foe.request("PUT", f"/me/blocks/{leaver.username}")
    await leaver.request("PUT", f"/me/blocks/{foe.username}")
    assert (await leaver.request("DELETE", "/me", json={"password": PASSWORD})).status_code == 204
    assert await listed(friend) == [[], []]
    assert (await friend.get(f"/games/{game}")).json()["invited"]["name"] == "Deleted player"
    assert (await foe.get("/me/blocks")).json()["blocked"] == []
