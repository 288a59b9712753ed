import pytest

BAD_GAMES = {
    "no mode": ({}, "mode"),
    "unknown mode": ({"mode": "mist"}, "mode"),
    "unknown colour": ({"mode": "blind", "color": "red"}, "color"),
    "unknown bot": ({"mode": "blind", "opponent": "nobody"}, "casual"),
    "no time": ({"mode": "blind", "clock": {"initial": 0, "increment": 0}}, "initial"),
    "two clocks": ({"mode": "blind", "clock": {"initial": 9, "perMove": 9}}, "perMove"),
    "an empty clock": ({"mode": "blind", "clock": {}}, "initial"),
    "over 14 days": ({"mode": "blind", "clock": {"perMove": 14 * 86400 + 1}}, "perMove"),
    "negative increment": (
        {"mode": "blind", "clock": {"initial": 9, "increment": -1}},
        "increment",
    ),
    "unreadable FEN": ({"mode": "blind", "startFen": "hello"}, "cannot be read"),
    "no king": ({"mode": "blind", "startFen": "8/8/8/8/8/8/P7/K7 w - - 0 1"}, "king"),
    "over already": ({"mode": "blind", "startFen": "k7/8/8/8/8/8/8/K7 w - - 0 1"}, "over"),
}


@pytest.mark.parametrize(("body", "cause"), BAD_GAMES.values(), ids=BAD_GAMES)
async def test_a_bad_game_is_refused_with_its_cause(site, body, cause):
    guest = await site.guest()
    response = await guest.post("/games", **body)
    assert response.status_code == 422
    assert cause in response.json()["message"]
    assert (await guest.get("/me/playing")).json() == {"games": []}


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"name": "\xff"}', b'{"name": "\\ud800"}', b'{"x":' + b"[" * 16000]
)
async def test_a_body_that_is_not_json_is_refused(site, body):
    response = await site.http.post("/guests", content=body)
    assert (response.status_code, response.json()["code"]) == (422, "bad_request")


@pytest.mark.parametrize("body", [b"", b"\r\n", b'\xef\xbb\xbf{"name": "  "}\r\n'])
async def test_a_guest_needs_no_name(site, body):
    assert (await site.http.post("/guests", content=body)).json()["player"]["name"] == "Guest"


@pytest.mark.parametrize("name", ["x" * 41, "two\nlines", "nul\x00"])
async def test_a_bad_name_is_refused(site, name):
    assert (await site.http.post("/guests", json={"name": name})).status_code == 422


async def test_a_large_body_is_refused_however_it_is_sent(site):
    async def chunks():
        for _ in range(20):
            yield b" " * 1024

    for content in (b" " * 20_000, chunks()):
        assert (await site.http.post("/guests", content=content)).status_code == 413


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer x"}, {"Authorization": "Basic"}])
async def test_a_game_needs_a_token(site, headers):
    response = await site.http.post("/games", json={"mode": "blind"}, headers=headers)
    assert (response.status_code, response.json()["code"]) == (401, "unauthorized")


@pytest.mark.parametrize("game_id", ["a" * 24, "%00", "*"])
async def test_there_is_no_such_game(site, game_id):
    guest = await site.guest()
    for route in ("", "/record", "/pgn"):
        assert (await guest.get(f"/games/{game_id}{route}")).status_code == 404
    assert (await guest.post(f"/games/{game_id}/join")).status_code == 404


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 101}, {"limit": "x"}, {"cursor": "'"}])
async def test_a_bad_page_is_refused(site, query):
    response = await (await site.guest()).get("/games", **query)
    assert response.status_code == 422
    assert next(iter(query)) in response.json()["message"]


async def test_unknown_routes_and_methods_answer_in_the_same_shape(site):
    assert (await site.http.get("/nothing")).json()["code"] == "not_found"
    assert (await site.http.delete("/guests")).json()["code"] == "method_not_allowed"
