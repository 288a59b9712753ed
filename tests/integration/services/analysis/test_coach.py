from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.pgn import FOG_GAME, LONG_GAME, QUEEN_LEFT_ALONE
from testkit.server import Server


async def imported(guest, pgn, **query):
    return (await guest.request("POST", "/imports", content=pgn, params=query)).json()["games"][0]


async def test_one_process_begins_with_the_side_asked_for_and_later_takes_unopened_games(tmp_path):
    with Server(tmp_path, analysis_workers=1, coach="all") as server:
        async with api_client(server.url) as site:
            guest = await site.guest()
            game = await imported(guest, LONG_GAME, rules="wild16")

            async def first_verdicts():
                judged = (
                    (await site.http.get(f"/games/{game}/fair?side=b")).json().get("judged", [])
                )
                return len(judged) >= 12 and judged

            async def own_puzzles():
                return (await guest.get("/me/puzzles")).json()["puzzles"]

            early = await eventually(first_verdicts)
            assert sum(each["by"] == "b" for each in early) > len(early) / 2
            await guest.request("DELETE", f"/games/{game}")
            await imported(guest, QUEEN_LEFT_ALONE, side="w")
            assert len(await eventually(own_puzzles)) == 1


async def test_a_bad_move_becomes_a_moment_a_blind_puzzle_and_a_fault_in_the_trend(site):
    guest = await site.guest()
    game = await imported(guest, QUEEN_LEFT_ALONE, side="w")
    review = (await site.when_ready(f"/games/{game}/fair")).json()
    (puzzle,) = (await guest.get("/me/puzzles")).json()["puzzles"]
    assert (puzzle["ply"], puzzle["blind"], puzzle["solution"][0][2:]) == (6, True, "d4")
    missed = review["plies"][6]
    assert (review["version"], review["moments"]["w"]) == (3, [7])
    assert (
        missed["reasons"][0] | {"call": "capture", "ply": 6, "square": "d4"} == missed["reasons"][0]
    )
    # Nothing had told White of the queen on h4.
    assert (review["plies"][4]["verdict"], review["plies"][4]["luck"]) == ("sound", "unlucky")
    (counted,) = (await guest.get("/me/progress")).json()["games"]
    assert (counted["id"], counted["moves"], counted["faults"]) == (game, 4, {"missed_capture": 1})

    async def retry(route, *tries, ply=7):
        return (
            await site.http.post(f"/games/{game}/{route}", json={"ply": ply, "tries": tries})
        ).json()

    frame = await retry("retry", "h2g3")
    assert (frame["truth"], frame["failedTries"], frame["you"]) == (None, ["h2g3"], "w")
    assert frame["view"]["board"] == frame["view"]["board"].upper()
    assert await retry("retry/verdict", missed["move"]) == missed | {"luck": None}
    assert (await retry("retry/verdict", *missed["plan"][:1]))["verdict"] == "sound"
    for tries, ply, code in (
        (["h2g3"], 7, "bad_request"),
        (["h2h3", "a7a6"], 7, "not_your_turn"),
        (["any"], 7, "cannot_ask"),
        (["h2h3"], 8, "bad_request"),
    ):
        assert (await retry("retry/verdict", *tries, ply=ply))["code"] == code


async def test_fog_is_reviewed_and_a_live_game_cannot_be_retried(site):
    game = await imported(await site.guest(), FOG_GAME)
    assert len((await site.when_ready(f"/games/{game}/fair")).json()["plies"]) == 6
    live = await site.match()
    await live.play(*FOOLS_MATE[:2])
    for route in ("retry", "retry/verdict"):
        answer = await site.http.post(
            f"/games/{live.id}/{route}", json={"ply": 2, "tries": ["e7e5"]}
        )
        assert answer.json()["code"] == "not_archived"


async def test_a_guest_gets_a_rating_from_bots_alone(site):
    guest = await site.guest()

    async def ladders():
        return (await guest.get("/me/progress")).json()["ladders"]

    async def lose(**terms):
        game = await guest.create(mode="blind", color="w", opponent="casual", **terms)
        seat = await guest.sit(game)
        await seat.commit("g1f3")
        await seat.until_ply(2)
        await seat.command("resign")
        await site.record(game)

    await lose(startFen="4k3/pppppppp/8/8/8/8/8/4K1NR w - - 0 1")
    assert (await ladders())["blind"]["rating"] is None
    await lose()
    blind, fog = (await ladders()).values()
    assert (blind["games"], fog["games"]) == (1, 0)
    assert blind["rating"] < blind["rungs"][0]["rating"]
    assert [(it["bot"], it["lost"]) for it in blind["rungs"][:2]] == [("casual", 1), ("cadet", 0)]


async def test_a_drill_is_moderated_and_demonstrated(site):
    drill = {"ending": "queen", "seed": 5}
    advice = (await site.http.post("/drills/mate/advice", json=drill)).json()
    done = drill | {"tries": advice["tries"]}
    assert (await site.http.post("/drills/mate", json=done)).json()["reason"] == "checkmate"
    beyond = drill | {"tries": [*advice["tries"], "a1a2"]}
    assert (await site.http.post("/drills/mate/advice", json=beyond)).json()["code"] == "not_active"


async def test_a_kriegspiel_game_is_played_exported_imported_and_reviewed(site):
    match = await site.match(rules="wild16")
    await match.white.commit("f2e3")
    await match.play(*FOOLS_MATE)
    assert len(match.black.frames) == 1 + len(FOOLS_MATE)
    assert (await site.record(match.id))["rules"] == "wild16"

    guest = match.guests[0]
    (copy,) = await guest.import_games((await guest.get(f"/games/{match.id}/pgn")).content)
    for route in ("calls", "fair"):
        ours, copied = [
            await site.when_ready(f"/games/{game}/{route}") for game in (match.id, copy)
        ]
        assert ours.content == copied.content
    assert [ply["move"] for ply in ours.json()["plies"]] == list(FOOLS_MATE)

    (open_game,) = await guest.import_games("1. e4 *")
    assert (await guest.get(f"/games/{open_game}/fair")).json()["code"] == "not_blind"
