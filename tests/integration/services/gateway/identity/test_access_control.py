"""Every route and message, tried by those who should get nothing from it."""

import itertools
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from halfboard.coach.tutor import ANSWER_SECONDS
from halfboard.game.commands import Action

# White's knight goes to h3 and its pawn to a3, and then it touches the pawn on c2.
SECRETS = re.compile(r"\b(g1h3|a2a3|Nh3|h3|a3|c2|P6N|7N|1PPPPPPP|RNBQKB1R)\b")
LEAVING = [("delete", "/api/v1/me"), ("delete", "/api/v1/sessions/current")]


async def test_a_live_blind_game_gives_nothing_away_and_cannot_be_changed(own_server, own_site):
    site = own_site
    white, black = await site.account(), await site.account()
    match = await site.match((white, black), public=True)
    await match.play("g1h3", "e7e6", "a2a3", "d7d6")
    await match.white.commit("c2")
    before = (await white.get(f"/games/{match.id}")).json()
    assert SECRETS.search(str(before))

    paths = (await site.http.get(f"{site.url}/openapi.json")).json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if "openings" not in path]
    routes.sort(key=lambda route: route in LEAVING)
    bodies = [{}, {"pgn": "*", "revision": 0, "mode": "blind", "id": match.id, "game": match.id}]
    said = []
    for who in (None, await site.guest(), black):
        token = who.token if who else None
        socket = await site.hello(match.id, token)
        actions = set(get_args(Action)) - ({"resign", "offer_draw"} if who is black else set())
        answers = [await socket.command(action) for action in sorted(actions)]
        answers += [await socket.commit(move) for move in ("c2c4", "h3g5", "b7b5", "b1")]
        assert {answer["type"] for answer in answers} == {"error"}
        said.append(str(socket.frames))

        for (method, path), body in itertools.product(routes, bodies):
            url = site.url + re.sub(r"{\w+}", match.id, path.replace("{username}", white.username))
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            response = await site.http.request(method, url, headers=headers, json=body)
            assert response.status_code < 500, (method, path)
            said.append(re.sub(r'"token":"[^"]+"', "", response.text))

    assert len(routes) > 30
    assert [text for text in [*said, own_server.log] if SECRETS.search(text)] == []
    after = (await white.get(f"/games/{match.id}")).json()
    assert {**after, "away": {}} == before


async def test_schemathesis_finds_no_server_error(own_site, tmp_path):
    player = await own_site.account()
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{own_site.url}/openapi.json",
    ]
    command += ["--checks", "not_a_server_error", "--phases", "coverage,fuzzing"]
    command += ["--max-examples", "15", "--seed", "1", "--exclude-path", LEAVING[1][1]]
    command += ["--request-timeout", str(ANSWER_SECONDS)]
    command += ["--header", f"Authorization: Bearer {player.token}"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)  # noqa: ASYNC221
    assert run.returncode == 0, run.stdout
    assert (await player.get("/me")).status_code == 200
