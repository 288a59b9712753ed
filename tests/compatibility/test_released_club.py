"""Today's code opens the tournaments, studies, chat and moderation that each release stored."""

import sqlite3
import time
from contextlib import closing

import pytest

from testkit.client import PASSWORD, Guest, api_client
from testkit.releases.recordings import RELEASES_WITH_A_CLUB, changed_answers
from testkit.studies import StudyLink, outcome
from testkit.tournaments import when

pytestmark = pytest.mark.parametrize("release", RELEASES_WITH_A_CLUB, ids=str)


async def test_a_club_answers_as_it_did_and_goes_on(release, upgraded):
    recording = release.read("club.json")
    keep_chat_from_expiring(upgraded, recording)
    with upgraded:
        async with api_client(upgraded.url) as site:
            people = {
                name: Guest(site, {"token": token, "player": {"id": None}})
                for name, token in recording["tokens"].items()
            }
            assert await changed_answers(site, recording) == []
            await check_chat(recording, people)
            await check_invitations_and_the_weekly(site, recording)
            await edit_the_shared_study(site, recording, people)
            await play_on_in_fog(recording, people)
            await check_that_the_organiser_sees_no_piece(recording, people)
            await finish_the_round(site, recording, people)
            reset = {"username": "fir", "code": recording["recoveryCode"], "password": PASSWORD}
            assert (await site.http.post("/recovery/code", json=reset)).status_code == 201


def keep_chat_from_expiring(server, recording):
    age_ms = round(time.time() - recording["recordedAt"]) * 1000
    with closing(sqlite3.connect(server.data_dir / "halfboard.db")) as database, database:
        database.execute("UPDATE chat_messages SET at = at + ?", [age_ms])


async def check_chat(recording, people):
    for room, said in recording["chat"].items():
        messages = (await people["alder"].get(f"/chat/{room}")).json()["messages"]
        assert [[each["username"], each["text"]] for each in messages] == said
    muted_room = next(room for room in recording["chat"] if room.startswith("tournament/"))
    assert (await people["fir"].get(f"/chat/{muted_room}")).json()["messages"] == []


async def check_invitations_and_the_weekly(site, recording):
    """They may have run out by now, but their terms stay."""
    challenge, offer = [
        (await site.http.get(f"/games/{recording['games'][name]}")).json()
        for name in ("challenge", "standing offer")
    ]
    assert (challenge["invited"]["name"], offer["public"]) == ("alder", True)
    weekly = (await site.http.get(recording["tournaments"]["weekly"])).json()
    assert (weekly["weekly"], weekly["timeZone"], weekly["players"]) == (True, "Europe/Berlin", 1)


async def edit_the_shared_study(site, recording, people):
    study = await StudyLink.create(people["birch"], game=recording["games"]["finished rand"])
    assert study.id == recording["studies"]["shared"]
    owner, other = await study.visit(people["alder"]), await study.visit(people["birch"])
    move = {"path": ["e2e4", "c7c5"], "move": "g1f3"}
    assert await outcome(other, "add_move", **move) == "read_only"
    assert await outcome(owner, "add_move", **move) == "ack"
    assert "By the opponent } 2. Nf3" in await study.movetext(site)


async def play_on_in_fog(recording, people):
    white = await people["alder"].sit(recording["games"]["live fog"])
    assert (await white.commit("e4d5"))["captures"]["byYou"] == {"p": 1}


async def check_that_the_organiser_sees_no_piece(recording, people):
    frame = (await people["hazel"].sit(recording["games"]["live in the swiss 0"])).state
    assert (frame["truth"], frame["view"]["board"]) == (None, "8/8/8/8/8/8/8/8")


async def finish_the_round(site, recording, people):
    swiss = recording["tournaments"]["swiss"]
    for game in (await site.http.get(swiss)).json()["games"]:
        if game["result"] is None:
            await (await people[game["white"]].sit(game["id"])).command("resign")
    details = await when(site, swiss, lambda details: details["round"] == 3)
    assert [game["result"] for game in details["games"]] == ["0-1"] * 4 + [None] * 2
