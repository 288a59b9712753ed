"""Use a release's tournaments, studies, chat, moderation and rulesets, and record its answers."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

from testkit.client import FOOLS_MATE, PASSWORD, api_client
from testkit.releases.recordings import Recording, succeed
from testkit.studies import StudyLink, outcome
from testkit.tournaments import created, next_match, when

NAMES = ("alder", "birch", "cedar", "elm", "fir", "hazel", "warden", "outcast")
LONG_CLOCK = {"initial": 10_800}
DAYS = {"perMove": 14 * 24 * 60 * 60}
ABOUT_A_GAME = ("", "/record", "/calls", "/pgn")
IMPORT = '[White "elm"]\n[Black "fir"]\n\n1. d4 d5 2. c4 {A gambit} e6 1/2-1/2\n'


async def record_club(server, admin, output):
    async with api_client(server.url) as site:
        recording = Recording(site)
        people = {name: await site.account(name) for name in NAMES}
        recording.tokens = {name: each.token for name, each in people.items()}
        games = recording.games = await play_games(site, **people)
        tournaments = await hold_tournaments(site, games, **people)
        studies = await make_studies(games, **people)
        chat = await talk(games, tournaments, **people)
        await keep_order(admin, games, **people)
        await record_answers(recording, tournaments, studies)
        recording.save(
            output / "club.json",
            recordedAt=round(time.time()),
            tournaments=tournaments,
            studies=studies,
            chat=chat,
            recoveryCode=people["fir"].recovery_code,
        )


async def play_games(site, *, alder, birch, cedar, outcast, **_):
    games = {}
    for rules in ("english", "cincinnati", "rand"):
        match = await site.match((alder, birch), rules=rules)
        await match.play("e2e4", "f7f6")
        await match.white.commit("a2b3")
        await match.play("d1h5")
        await match.black.commit("a7a6")
        await match.black.command("resign")
        await match.leave()  # or the gateway would answer from its copy of the game
        games[f"finished {rules}"] = match.id
    fog = await site.match((alder, birch), mode="fog", rated=True, public=True)
    await fog.play("e2e4", "f7f6", "d1h5", "b8c6", "h5e8")
    annulled = await site.match((outcast, birch), rated=True)
    await annulled.play(*FOOLS_MATE)
    games |= {"finished fog": fog.id, "finished and annulled": annulled.id}
    for game in games.values():
        await site.record(game)

    for name, options in (("fog", {"mode": "fog"}), ("berkeley", {"rules": "berkeley"})):
        match = await site.match((alder, birch), clock=DAYS, **options)
        await match.play("e2e4", "d7d5")
        games[f"live {name}"] = match.id
    games["challenge"] = await cedar.create(invite="alder", clock=DAYS)
    games["standing offer"] = await cedar.create(public=True, clock=DAYS)
    return games


async def hold_tournaments(site, games, *, alder, birch, cedar, elm, fir, hazel, **_):
    field = [alder, birch, cedar, elm]
    finished = await created(hazel, field[:3], name="Finished")
    await succeed(hazel.post(f"{finished}/start"))
    for number in (1, 2, 3):
        (match,) = await matches_of_round(site, finished, field, number)
        await match.play(*FOOLS_MATE)
    await when(site, finished, lambda details: details["status"] == "finished")

    terms = {"format": "swiss", "rounds": 3, "rated": True, "clock": LONG_CLOCK}
    swiss = await created(hazel, field, name="Under way", **terms)
    await succeed(hazel.post(f"{swiss}/start"))
    for match in await matches_of_round(site, swiss, field, 1):
        await match.play(*FOOLS_MATE)
    for number, match in enumerate(await matches_of_round(site, swiss, field, 2)):
        await match.play("e2e4", "e7e5")
        games[f"live in the swiss {number}"] = match.id

    start = (datetime.now(UTC) + timedelta(days=360)).isoformat(timespec="seconds")
    terms = {"format": "arena", "startsAt": start, "weekly": True, "timeZone": "Europe/Berlin"}
    weekly = await created(hazel, [fir], name="Weekly", **terms)
    cancelled = await created(hazel, [fir], name="Called off")
    await succeed(hazel.post(f"{cancelled}/cancel"))
    return {"finished": finished, "swiss": swiss, "weekly": weekly, "cancelled": cancelled}


async def matches_of_round(site, path, field, number):
    details = await when(site, path, lambda details: details["round"] == number)
    by_name = {each.username: each for each in field}
    return [
        await next_match(site, path, [by_name[game["white"]], by_name[game["black"]]])
        for game in details["games"]
        if game["round"] == number
    ]


async def make_studies(games, *, alder, birch, elm, **_):
    shared = await StudyLink.create(alder, game=games["finished rand"])
    owner, other = await shared.visit(alder), await shared.visit(birch)
    shapes = {"arrows": ["Gg7g6"], "squares": ["Re8"]}
    edits = [
        (owner, "set_comment", {"path": ["e2e4"], "text": "By the owner"}),
        (other, "add_move", {"path": ["e2e4"], "move": "c7c5"}),
        (other, "set_comment", {"path": ["e2e4", "c7c5"], "text": "By the opponent"}),
        (other, "toggle_nag", {"path": ["e2e4", "f7f6"], "nag": 2}),
        (owner, "set_shapes", {"path": ["e2e4", "f7f6", "d1h5"], "shapes": shapes}),
        (owner, "set_tag", {"name": "Annotator", "value": "Both"}),
        (other, "lead", {}),
        (owner, "set_read_only", {"on": True}),
    ]
    for socket, kind, fields in edits:
        assert await outcome(socket, kind, **fields) == "ack", socket.frames[-1]

    pasted = await StudyLink.create(elm)
    promoted = await outcome(await pasted.visit(elm), "promote_variation", path=["e2e4", "c7c5"])
    assert promoted == "ack"
    (games["import"],) = await elm.import_games(IMPORT)
    imported = await StudyLink.create(elm, game=games["import"])
    deleted = await StudyLink.create(elm)
    await succeed(elm.request("DELETE", deleted.path))
    studies = {"shared": shared, "pasted": pasted, "of an import": imported, "deleted": deleted}
    return {name: study.id for name, study in studies.items()}


async def talk(games, tournaments, *, alder, birch, cedar, fir, **_):
    """Return the authors and texts in each room."""
    rooms = {
        f"players/{games['live fog']}": [(alder, "Good luck"), (birch, "Danke, dir auch ♞")],
        f"spectators/{games['finished fog']}": [(cedar, "That was quick")],
        f"tournament/{tournaments['finished'].rpartition('/')[2]}": [(birch, "<b>Thanks</b>")],
    }
    for room, messages in rooms.items():
        for author, text in messages:
            await succeed(author.post(f"/chat/{room}", text=text))
    last = (await succeed(fir.get(f"/chat/{room}")))["messages"][-1]
    await succeed(fir.post(f"/chat/{room}/{last['id']}/mute"))
    await succeed(fir.post(f"/chat/{room}/{last['id']}/report", reason="other"))
    return {room: [(it.username, text) for it, text in said] for room, said in rooms.items()}


async def keep_order(admin, games, *, fir, warden, **_):
    await asyncio.to_thread(admin, "grant", "warden")
    await succeed(fir.request("PUT", "/me/blocks/cedar"))
    for action, target in (("annul", games["finished and annulled"]), ("ban", "outcast")):
        await succeed(warden.post("/moderation/acts", action=action, target=target, note="Why"))
    assert not await warden.site.sign_in("outcast", PASSWORD)


async def record_answers(recording, tournaments, studies):
    """Leave out what runs out while a server is down: invitations, chat and a start."""
    for name, game in recording.games.items():
        if name.startswith("finished"):
            await recording.record("birch", *(f"/games/{game}{it}" for it in ABOUT_A_GAME))
        elif name.startswith("live"):
            for who in ("alder", "birch", None):
                await recording.record(who, f"/games/{game}")
    for name in ("finished", "swiss", "cancelled"):
        await recording.record(None, tournaments[name])
    await recording.record(None, f"{tournaments['finished']}/pgn", "/leaderboard?mode=fog")
    await recording.record(None, *(f"/studies/{study}/pgn" for study in studies.values()))
    await recording.record(None, "/players/outcast", "/players/birch", "/players/birch/games")
    for who in ("alder", "birch", "elm"):
        await recording.record(who, "/me/studies", "/games")
    await recording.record("fir", "/me/blocks", "/me/mutes", "/me/push")
    await recording.record("warden", "/moderation/reports", "/moderation/acts", "/me/account")
    await recording.record("outcast", "/me")
