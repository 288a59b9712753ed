"""Record what a release stores and answers, for the tests of every later one.

    python -m testkit.releases.record CHECKOUT

CHECKOUT is a checkout of the release in which `scripts/setup --dev` has been run. The recording
goes to `tests/compatibility/released/COMMIT`. Never edit one: a test that fails on it has found a
change that would break an upgrade.

    site.tar.xz   the data directory of `halfboard serve`
    backup.gz     `halfboard backup` of that directory
    site.json     its tokens, password and game ids, and what the release answered about them
    club.json     the same for its tournaments, studies, chat, moderation and other rulesets
    board.tar.xz  the data directory of `halfboard board run --simulate`
    board.json    its game ids and pieces, and what the release answered about them
    browser.json  the `localStorage` of a browser that has used the site
"""

import asyncio
import json
import shutil
import subprocess
import sys
import tarfile
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from testkit.client import FOOLS_MATE, PASSWORD, api_client, eventually
from testkit.releases.record_browser import use_browser
from testkit.releases.record_club import record_club
from testkit.releases.recordings import FOLDER, Recording, simulated_board, succeed
from testkit.server import Server, clean_environment
from testkit.studies import StudyLink

CLOCK = {"initial": 1800, "increment": 20}
NOTES = "1. f3 {Saved on the server} e5 (1... d5 $1) 2. g4 Qh4# 0-1"
IMPORT = """[White "white"]
[Black "black"]
[Result "0-1"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Überraschung} 4. d3 $4 (4. Qxf7#) Nxh5 0-1
"""
ABOUT_A_GAME = ("record", "calls", "pgn", "pgn?analysis=true", "analysis")
NOT_PACKED = ("nats.log", "url")
"""They are rewritten at each start, and name the recording machine's folders and ports."""


async def record_board(program, data_dir, output):
    """Return a finished solo game, as the board would upload it."""
    with simulated_board(data_dir, program) as url:
        async with api_client(url) as screen:
            recording = Recording(screen)
            await succeed(screen.http.patch("/me", json={"name": "owner"}))
            for name, mode in (("finished", "blind"), ("live", "vanilla")):
                options = {"mode": mode, "color": "w", "opponent": "casual", "clock": CLOCK}
                game = (await succeed(screen.http.post("/games", json=options)))["id"]
                recording.games[name] = game
                socket = await screen.hello(game)
                await socket.commit("a1a3")
                await socket.commit("e2e3")
                await socket.until_ply(2)
                if name == "finished":
                    await socket.command("resign")

            finished = f"/games/{recording.games['finished']}"
            await screen.when_ready(f"{finished}/analysis")
            notes = {"pgn": "1. e3 {Saved on the board} *", "revision": 0}
            await succeed(screen.http.put(f"{finished}/notes", json=notes))

            async def pieces_are_in_place():
                return "Your move" in (await screen.http.get("/machine")).text

            await eventually(pieces_are_in_place)
            await recording.record(None, *(f"{finished}/{it}" for it in (*ABOUT_A_GAME, "notes")))
            await recording.record(None, "/games", "/me/playing", f"/games/{game}")
            machine = (await screen.http.get("/machine")).json()
            recording.save(output / "board.json", discs=machine["discs"])
    pack(data_dir, output / "board.tar.xz")
    stored = json.loads((data_dir / f"{finished[1:]}.json").read_text())
    return {key: stored[key] for key in ("record", "details", "artifact")}


async def play_finished_games(site, white, black, guest, leaver):
    games = {}
    for rules in ("table", "berkeley", "wild16", "vanilla"):
        options = {"mode": "vanilla"} if rules == "vanilla" else {"rules": rules}
        rated = await site.match((white, black), rated=True, clock=CLOCK, **options)
        await rated.play(FOOLS_MATE[0])
        await rated.black.commit("e7d6")
        await rated.play(*FOOLS_MATE[1:])
        games[f"rated {rules}"] = rated.id

        unrated = await site.match((guest, white), **options)
        await unrated.play("e2e4", "d7d5")
        if rules == "berkeley":
            await unrated.white.command("ask_any")
        await unrated.white.commit("e4f5")
        await unrated.play("e4d5", "d8d5", "b1c3", "d5e5")
        await unrated.white.command("offer_draw")
        await unrated.black.command("accept_draw")
        games[f"unrated {rules}"] = unrated.id

    left = await site.match((leaver, black), rated=True)
    await left.play(*FOOLS_MATE)
    await left.leave()  # or the gateway would answer from its copy of the game
    return games | {"of the deleted player": left.id}


async def record_site(server, solo_game, output):
    async with api_client(server.url) as site:
        recording = Recording(site)
        white, black, leaver = [await site.account(name) for name in ("white", "black", "leaver")]
        guest, host = await site.guest(name="guest"), await site.guest(name="host")
        games = recording.games = await play_finished_games(site, white, black, guest, leaver)
        (games["import"],) = await white.import_games(IMPORT)

        link = await succeed(site.http.post("/board/links", json={"name": "board"}))
        board = await succeed(white.post("/me/boards", code=link["code"]))
        position = {"startFen": solo_game["record"]["startFen"], "moves": ["d2d4"]}
        await succeed(white.request("PUT", f"/me/boards/{board['id']}/position", json=position))
        as_board = {"Authorization": f"Bearer {link['token']}"}
        upload = site.http.post("/board/games", json=solo_game, headers=as_board)
        games["upload"] = (await succeed(upload))["id"]

        finished = [f"/games/{game}" for game in games.values()]
        for game in finished:
            await site.when_ready(f"{game}/analysis")
        reviewed = f"/games/{games['rated table']}"
        await site.when_ready(f"{reviewed}/fair")
        await succeed(white.request("PUT", f"{reviewed}/notes", json={"pgn": NOTES, "revision": 0}))

        async def is_erased():
            left = f"/games/{games['of the deleted player']}"
            answers = [await site.http.get(path) for path in (left, f"{left}/record")]
            return all("Deleted player" in answer.text for answer in answers)

        await succeed(leaver.request("DELETE", "/me", json={"password": PASSWORD}))
        await eventually(is_erased)

        live = await site.match((white, black), rated=True, clock=CLOCK)
        await live.play("e2e4", "d7d5", "e4d5", "g8f6")
        await live.white.commit("d5e6")  # fails, so the pawn is touched and must move
        games["live"] = live.id
        games["against a bot"] = await guest.create(opponent="casual")
        against_bot = await guest.sit(games["against a bot"])
        await against_bot.commit("e2e3")
        await against_bot.until_ply(2)
        games["waiting"] = await host.create()

        study = await StudyLink.create(white)
        storage = await asyncio.to_thread(use_browser, server.url, games, study.id)
        (output / "browser.json").write_text(json.dumps(storage, indent=1, sort_keys=True) + "\n")

        players = {"white": white, "black": black, "guest": guest, "host": host, "leaver": leaver}
        recording.tokens = {name: player.token for name, player in players.items()}
        recording.tokens["board"] = link["token"]
        recording.tokens["api"] = (await succeed(white.post("/me/tokens", name="api")))["token"]
        await record_answers(recording, finished, reviewed)
        facts = {"recordedAt": round(time.time()), "password": PASSWORD, "study": study.id}
        recording.save(output / "site.json", **facts)


async def record_answers(recording, finished, reviewed):
    games = recording.games
    for who in recording.tokens:
        await recording.record(who, "/me")
    for who in ("white", "black", "guest"):
        await recording.record(who, "/games", "/me/playing", "/me/puzzles", f"{reviewed}/notes")
        await recording.record(who, f"/games/{games['live']}", f"/games/{games['against a bot']}")
    for game in finished:
        await recording.record("white", game, *(f"{game}/{it}" for it in ABOUT_A_GAME))
    await recording.record("white", f"{reviewed}/fair", "/me/tokens", "/me/boards", "/me/export")
    await recording.record("board", "/board/inbox")
    await recording.record(None, "/players/white", "/players/black", "/players/leaver")


def pack(directory, path):
    def without_owner(member):
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return None if Path(member.name).name in NOT_PACKED else member

    with tarfile.open(path, "w:xz") as archive:
        archive.add(directory, ".", filter=without_owner)


def main(checkout):
    def run(*command, **settings):
        environment = clean_environment(**settings)
        return subprocess.check_output(command, cwd=checkout, env=environment, text=True)

    program = checkout / ".venv/bin/halfboard"
    with TemporaryDirectory() as name:
        scratch = Path(name)
        output = scratch / "recording"
        output.mkdir()
        solo_game = asyncio.run(record_board(program, scratch / "board", output))
        with Server(scratch, program=program) as server:
            asyncio.run(record_site(server, solo_game, output))
            admin = partial(run, program, "admin", data_dir=server.data_dir)
            asyncio.run(record_club(server, admin, output))
            run(program, "backup", output / "backup.gz", "--data-dir", server.data_dir)
        pack(server.data_dir, output / "site.tar.xz")
        shutil.copytree(output, FOLDER / run("git", "rev-parse", "--short=7", "HEAD").strip())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
