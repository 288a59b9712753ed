"""What other people's deletions and crowds cannot take from a study."""

import asyncio

import pytest

from halfboard_gateway.studies.room import MAX_VISITORS
from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.pgn import DARKBOARD, one_import
from testkit.restores import operate
from testkit.server import Server
from testkit.studies import StudyLink, next_frame, outcome


async def _owned(guest):
    return {it["id"]: it["own"] for it in (await guest.get("/me/studies")).json()["studies"]}


async def _status(site, path):
    return (await site.http.get(path)).status_code


async def _until_gone(site, game):
    async def is_gone():
        return await _status(site, f"/games/{game}/record") == 404

    await eventually(is_gone)


async def test_a_deleted_owners_study_goes_to_their_opponent(own_server, own_site, tmp_path):
    site, backup = own_site, tmp_path / "backup.gz"
    owner, opponent, stranger = [await site.guest() for _ in range(3)]
    match = await site.match((owner, opponent))
    await match.play(*FOOLS_MATE)
    study = await StudyLink.create(owner, game=match.id)
    await (await study.visit(stranger)).command("toggle_nag", path=["f2f3"], nag=2)
    socket = await study.visit(opponent)
    await socket.command("set_comment", path=["f2f3"], text="A gift")

    assert (await owner.request("DELETE", "/me")).status_code == 204
    await next_frame(
        socket, "people", lambda it: any(p["you"] and p["owner"] for p in it["people"])
    )
    assert await outcome(socket, "set_read_only", on=True) == "ack"
    assert (await _owned(opponent), await _owned(stranger)) == ({study.id: True}, {study.id: False})

    own_server.kill()
    await asyncio.to_thread(operate, "backup", backup, data_dir=own_server.data_dir)
    (new := tmp_path / "new").mkdir()
    await asyncio.to_thread(operate, "restore", backup, data_dir=new / "data")
    with Server(new, analysis_workers=0) as server:
        async with api_client(server.url) as opponent.site:
            assert "A gift" in await study.movetext(opponent.site)
            assert await _owned(opponent) == {study.id: True}


@pytest.mark.parametrize("deleted", ["import", "account"])
async def test_a_study_keeps_its_game_when_the_import_goes(site, deleted):
    importer, friend = await site.guest(), await site.guest()
    (game,) = (await importer.request("POST", "/imports", content=DARKBOARD)).json()["games"]
    calls = (await site.http.get(f"/games/{game}/calls")).json()
    study = await StudyLink.create(importer, game=game)
    await (await study.visit(friend)).command("add_move", path=[], move="d2d4")
    assert (await site.http.get(f"{study.path}/game")).json() == {"id": game}

    await importer.request("DELETE", f"/games/{game}" if deleted == "import" else "/me")
    await _until_gone(site, game)
    answers = await asyncio.gather(*(site.http.get(f"{study.path}/game") for _ in range(3)))
    (kept,) = {answer.json()["id"] for answer in answers}
    assert (await site.http.get(f"/games/{kept}/calls")).json() == calls
    record = (await site.http.get(f"/games/{kept}/record")).json()
    assert (record["mode"], record["rules"], record["result"]) == ("blind", "wild16", "1-0")
    assert await _status(site, f"/games/{kept}/fair") == 202
    assert (await friend.get("/games")).json()["games"] == []

    owner = importer if deleted == "import" else friend
    assert (await owner.request("DELETE", study.path)).status_code == 204
    await _until_gone(site, kept)


async def test_an_export_is_the_game_as_played_and_a_copy_is_the_study_as_it_stands(site):
    match = await site.match()
    white, black = match.guests
    await match.play("e2e4", "e7e5")
    await match.white.command("resign")
    study = await StudyLink.create(white, game=match.id)
    socket = await study.visit(white)
    await socket.command("add_move", path=["e2e4", "e7e5"], move="g1f3")
    await socket.command("add_move", path=[], move="d2d4")
    await socket.command("promote_variation", path=["d2d4"])

    exported = (await site.http.get(f"{study.path}/pgn")).text
    record = one_import(exported).record
    assert (record.moves, record.result, record.mode) == (("e2e4", "e7e5"), "0-1", "blind")
    assert (await study.movetext(site)).endswith("( 1... e5 2. Nf3 ) 0-1")

    copy = await StudyLink.create(black, study=study.id)
    original, copied = [(await each.visit(black)).frames[0] for each in (study, copy)]
    assert copied == original
    assert "\n1. d4 ( 1. e4" in copied["pgn"]
    assert await _owned(black) == {copy.id: True}
    assert (await black.post("/studies", study=study.id, game=match.id)).status_code == 422
    assert (await black.post("/studies", study="none")).status_code == 404


async def test_a_crowd_keeps_out_neither_the_owner_nor_those_who_edit(site):
    owner, editor, stranger = [await site.guest() for _ in range(3)]
    study = await StudyLink.create(owner)

    async def greeting(token):
        socket = await site.open_socket(f"{study.path}/ws")
        await socket.send(type="hello", token=token)
        frame = await socket.receive()
        return frame.get("code", frame["type"])

    for _ in range(MAX_VISITORS):
        assert await greeting(None) == "study"
    assert await greeting(None) == "study_full"
    await (await study.visit(editor)).command("lead")
    for _ in range(MAX_VISITORS - 1):
        assert await greeting(stranger.token) == "study"
    assert await greeting(stranger.token) == "study_full"
    assert await greeting(editor.token) == "study"
    assert await outcome(await study.visit(owner), "set_read_only", on=True) == "ack"
