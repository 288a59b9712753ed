import asyncio
import gzip

from testkit.client import FOOLS_MATE, api_client
from testkit.moderators import admin
from testkit.restores import operate
from testkit.server import Server
from testkit.studies import OPENING, StudyLink, listed, next_frame, outcome

E4, SICILIAN = ["e2e4"], ["e2e4", "c7c5"]


async def test_both_players_of_a_finished_game_reach_one_study(site):
    match, stranger = await site.match(), await site.guest()
    white, black = match.guests
    await match.play(*FOOLS_MATE[:3])
    for body in ({}, {"pgn": OPENING}):
        assert (await white.post("/studies", game=match.id, **body)).status_code == 409
    await match.play(FOOLS_MATE[3])

    first, second, third, other = await asyncio.gather(
        *(StudyLink.create(guest, game=match.id) for guest in (white, black, white, stranger))
    )
    assert first.id == second.id == third.id != other.id
    assert await listed(white) == await listed(black) == [first.id]
    assert "2... Qh4# { [%call" in await first.movetext(site)
    socket = await first.visit(black)
    assert await outcome(socket, "delete_variation", path=["f2f3"]) == "forbidden"

    notes = await StudyLink.create(white, game=match.id, pgn="1. f3 (1. e4) e5 2. g4 Qh4# 0-1")
    assert "( 1. e4 )" in await notes.movetext(site)
    assert (await white.post("/studies", game=match.id, pgn=OPENING)).status_code == 422

    statuses = [(await guest.request("DELETE", first.path)).status_code for guest in (white, black)]
    assert statuses in ([204, 404], [403, 204])
    assert (await next_frame(socket, "error"))["code"] == "not_found"
    assert (await StudyLink.create(black, game=match.id)).id != first.id


async def test_the_opponent_is_invited_unless_they_are_there_or_have_blocked_you(site):
    white, black = await site.account(), await site.account()
    matches = [await site.match((white, black)) for _ in range(3)]
    for match in matches:
        await match.play(*FOOLS_MATE)
    blocked, joined, last = (match.id for match in matches)
    whites, blacks = await white.listen(), await black.listen()

    await black.request("PUT", f"/me/blocks/{white.username}")
    await StudyLink.create(white, game=blocked)
    await black.request("DELETE", f"/me/blocks/{white.username}")
    await StudyLink.create(white, game=joined)
    await StudyLink.create(black, game=joined)
    await StudyLink.create(black, game=last)

    notice = await next_frame(blacks, "study")
    assert (notice["game"], notice["you"], notice["result"]) == (joined, "b", "0-1")
    assert notice["opponent"]["username"] == white.username
    assert (await next_frame(whites, "study"))["game"] == last


async def test_an_edit_reaches_everyone_and_one_whose_move_has_gone_is_refused(site):
    owner, guest = await site.guest(), await site.guest()
    study = await StudyLink.create(owner)
    owners, guests = await study.visit(owner), await study.visit(guest)
    onlooker = await site.open_socket(f"{study.path}/ws")
    await onlooker.send(type="hello")
    await next_frame(owners, "people", lambda frame: frame["onlookers"] == 1)

    assert await outcome(guests, "add_move", path=SICILIAN, move="c2c3") == "ack"
    for socket in (owners, onlooker):
        edit = (await next_frame(socket, "edit"))["edit"]
        assert edit == {"type": "add_move", "path": SICILIAN, "move": "c2c3"}
    assert await outcome(onlooker, "set_comment", path=E4, text="x") == "unauthorized"
    assert await outcome(owners, "delete_variation", path=SICILIAN) == "ack"
    assert await outcome(guests, "set_comment", path=SICILIAN, text="Sharp") == "node_gone"
    assert await study.movetext(site) == "1. e4 e5 2. Nf3 *"


async def test_the_owner_says_who_may_edit_and_only_the_leader_is_followed(site):
    owner, guest = await site.guest(), await site.guest(name="Ines")
    study = await StudyLink.create(owner)
    owners, guests = await study.visit(owner), await study.visit(guest)
    ines = (await next_frame(owners, "people"))["people"][1]
    assert (ines["name"], ines["present"]) == ("Ines", True)
    assert guest.id not in str(owners.frames)

    await guests.send(type="go", path=SICILIAN)
    await guests.command("lead")
    await guests.send(type="go", path=E4)
    assert (await next_frame(owners, "place"))["path"] == E4

    for kind, fields in (("set_barred", {"person": ines["id"]}), ("set_read_only", {})):
        assert await outcome(guests, kind, on=True, **fields) == "forbidden"
        await owners.command(kind, on=True, **fields)
        told = await next_frame(guests, "people", lambda frame: not frame["mayEdit"])
        assert [person["leader"] for person in told["people"]] == [True, False]
        assert await outcome(guests, "set_comment", path=E4, text="x") == "read_only"
        assert await outcome(owners, "set_comment", path=E4, text=kind) == "ack"
        await owners.command(kind, on=False, **fields)
        assert await outcome(guests, "set_comment", path=E4, text="x") == "ack"

    assert (await guest.request("DELETE", study.path)).status_code == 403
    assert await listed(guest) == [study.id]
    assert (await guest.request("DELETE", f"/me{study.path}")).status_code == 204
    assert await listed(guest) == []


async def test_studies_are_exported_and_deleted_with_their_player(site):
    leaver, stayer = await site.guest(name="Zebulon"), await site.guest()
    match = await site.match((leaver, stayer))
    await match.play(*FOOLS_MATE)
    shared, own = await StudyLink.create(stayer, game=match.id), await StudyLink.create(leaver)
    await (await shared.visit(leaver)).command("set_comment", path=["f2f3"], text="Oops")
    exported = (await leaver.get("/me/export")).json()["studies"]
    assert [(it["id"], it["own"], it["white"]) for it in exported] == [
        (shared.id, False, "Zebulon"),
        (own.id, True, None),
    ]
    assert "Oops" in exported[0]["pgn"]

    socket = await shared.visit(stayer)
    assert (await leaver.request("DELETE", "/me")).status_code == 204
    assert '[White "Deleted player"]' in (await next_frame(socket, "study"))["pgn"]
    assert "Zebulon" not in str((await shared.visit(stayer)).frames)
    assert (await site.http.get(f"{own.path}/pgn")).status_code == 404


async def test_the_operator_deletes_anyones_study(server, site):
    owner = await site.guest()
    study = await StudyLink.create(owner)
    socket = await study.visit(owner)
    assert admin(server, "delete-study", f"{server.url}{study.path}") == "The study is deleted.\n"
    assert (await next_frame(socket, "error"))["code"] == "not_found"
    assert await listed(owner) == []
    assert "no such study" in admin(server, "delete-study", study.id, succeeds=False)


async def test_an_answered_edit_survives_a_kill_and_a_backup(own_server, own_site, tmp_path):
    site, backup = own_site, tmp_path / "backup.gz"
    white, black = await site.guest(name="Zebulon"), await site.guest()
    match = await site.match((white, black))
    await match.play(*FOOLS_MATE)
    deleted = await StudyLink.create(white, pgn="1. e4 { Regretted } *")
    await white.request("DELETE", deleted.path)
    study = await StudyLink.create(white, game=match.id)
    toggle = {"id": "once", "path": ["f2f3"], "nag": 2}
    assert await outcome(await study.visit(black), "toggle_nag", **toggle) == "ack"
    own_server.kill()

    await asyncio.to_thread(operate, "backup", backup, data_dir=own_server.data_dir)
    lines = gzip.decompress(backup.read_bytes()).decode().splitlines()
    logs = "".join(line for line in lines if '"stream":"STUDIES"' in line)
    assert ("Qh4#" in logs, "Zebulon" in logs, "Regretted" in logs) == (True, False, False)
    (new := tmp_path / "new").mkdir()
    await asyncio.to_thread(operate, "restore", backup, data_dir=new / "data")
    with Server(new, analysis_workers=0) as server:
        async with api_client(server.url) as site:
            white.site = black.site = site
            assert await outcome(await study.visit(black), "toggle_nag", **toggle) == "ack"
            assert "1. f3 $2" in await study.movetext(site)
            assert await listed(white) == await listed(black) == [study.id]
            assert (await StudyLink.create(black, game=match.id)).id == study.id


async def test_a_study_is_listed_by_its_latest_name(site):
    owner = await site.guest()

    async def names():
        return [study["name"] for study in (await owner.get("/me/studies")).json()["studies"]]

    study = await StudyLink.create(owner, pgn=OPENING, name=" Open\ngames ")
    assert await names() == ["Open games"]
    socket = await study.visit(owner)
    await outcome(socket, "set_tag", name="studyname", value="Sicilians")
    await outcome(socket, "add_move", path=[], move="d2d4")
    await StudyLink.create(owner, study=study.id)
    assert await names() == ["Sicilians", "Sicilians"]
    await outcome(socket, "set_tag", name="StudyName", value=None)
    assert await names() == [None, "Sicilians"]
    assert (await owner.post("/studies", pgn=OPENING, name="x" * 256)).status_code == 422


async def test_a_restored_line_reaches_a_page_that_never_had_it(site):
    owner = await site.guest()
    study = await StudyLink.create(owner)
    socket = await study.visit(owner)
    await outcome(socket, "delete_variation", path=SICILIAN)
    latecomer = await study.visit(await site.guest())
    assert await outcome(socket, "restore_variation", path=SICILIAN) == "ack"
    assert "( 1... c5 2. Nf3 )" in (await next_frame(latecomer, "study"))["pgn"]
