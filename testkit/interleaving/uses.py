"""Using each feature as a player does, and noting in the model what was answered."""

from datetime import UTC, datetime, timedelta

from testkit.client import FOOLS_MATE
from testkit.interleaving.club import answer
from testkit.interleaving.model import Game, Row, Study, Tournament
from testkit.studies import StudyLink, outcome

BY_DAYS = {"perMove": 86_400}


def arena_terms():
    return {"name": "Arena", "format": "arena", "mode": "blind", "clock": BY_DAYS, "rated": True}


def weekly_terms():
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    return {**arena_terms(), "format": "round_robin", "weekly": True, "startsAt": tomorrow}


async def challenge(club):
    sender, invited = club.two()
    terms = {"mode": "blind", "color": "w", "clock": BY_DAYS, "rated": sender.has_account}
    response = await club.tab(sender).post("/games", **terms, invite=invited.name)
    if response.json().get("code") != "blocked":
        club.model.games[answer(response)["id"]] = Game((sender.id, invited.id), None)


async def play(club):
    """Take a game further, which may be to accept it or to end it."""
    games = club.model.games
    live = (key for key, it in games.items() if not it.is_cut_short and it.ply != len(FOOLS_MATE))
    if not (game_id := club.pick(live)):
        return
    game = games[game_id]
    tabs = [club.tab(club.model.people[player]) for player in game.players]
    if game.ply is None:
        answer(await tabs[1].post(f"/games/{game_id}/join"))
        game.ply = 0
    for move in FOOLS_MATE[game.ply :][: club.random.choice((2, 4))]:
        socket = await tabs[game.ply % 2].sit(game_id)
        assert (await socket.commit(move))["type"] == "update", socket.frames[-1]
        game.ply += 1
        await socket.connection.close()


async def organise(club):
    """Hold an arena or a weekly tournament, and start it or leave it waiting."""
    organiser, terms = club.account(), club.pick((arena_terms, weekly_terms))()
    key = answer(await club.tab(organiser).post("/tournaments", **terms))["id"]
    tournament = club.model.tournaments[key] = Tournament(organiser.id)
    for person in club.model.active():
        if person.has_account:
            answer(await club.tab(person).post(f"/tournaments/{key}/join"))
            tournament.entrants.add(person.id)
    if terms["format"] == "arena" or club.random.random() < 0.5:
        answer(await club.tab(organiser).post(f"/tournaments/{key}/start"))


async def resign_in_tournaments(club):
    """This frees two players, so that the tournaments go on pairing."""
    tab = club.tab(club.account())
    for game in answer(await tab.get("/me/playing"))["games"]:
        if game["tournament"]:
            socket = await tab.sit(game["id"])
            await socket.command("resign")
            await socket.connection.close()


async def start_study(club):
    """Go over a finished game together, or else an opening alone."""
    if game_id := _finished_game(club):
        person = club.model.people[club.pick(club.model.games[game_id].players)]
        study = await StudyLink.create(club.tab(person), game=game_id)
    else:
        person = club.pick(club.model.active())
        study = await StudyLink.create(club.tab(person))
    club.model.studies.setdefault(study.id, Study(set())).members.add(person.id)


async def edit_study(club):
    if key := club.pick(key for key, study in club.model.studies.items() if study.members):
        person, text = club.pick(club.model.active()), club.word()
        socket = await StudyLink(key).visit(club.tab(person))
        assert await outcome(socket, "set_comment", path=[], text=text) == "ack"
        await socket.connection.close()
        club.model.studies[key].members.add(person.id)
        club.model.studies[key].comment = text


async def chat(club):
    if key := club.pick(club.model.tournaments):
        person, text = club.account(), club.word()
        answer(await club.tab(person).post(f"/chat/tournament/{key}", text=text))
        club.model.rows.add(Row(person.id, "chat", text))


async def report(club):
    (reporter, reported), text = club.two(), club.word()
    if not any((it.owner, it.about) == (reporter.id, reported.id) for it in club.model.rows):
        body = {"reason": "other", "comment": text, "username": reported.name}
        answer(await club.tab(reporter).post("/reports", **body))
        club.model.rows.add(Row(reporter.id, "reports", text, reported.id))


async def block(club):
    blocker, blocked = club.two()
    answer(await club.tab(blocker).request("PUT", f"/me/blocks/{blocked.name}"))
    club.model.rows.add(Row(blocker.id, "blocked", None, blocked.id))
    for game in club.model.games.values():
        game.is_cut_short |= game.ply is None and game.players == (blocked.id, blocker.id)


async def import_game(club):
    person, event = club.pick(club.model.active()), club.word()
    await club.tab(person).import_games(f'[Event "{event}"]\n\n1. e4 e5 1-0')
    club.model.rows.add(Row(person.id, "games", event))


async def write_notes(club):
    """The notes keep the game's tags, and so hold the opponent's name."""
    if game_id := _finished_game(club):
        person, text = club.model.people[club.pick(club.model.games[game_id].players)], club.word()
        tab, path = club.tab(person), f"/games/{game_id}/notes"
        notes = answer(await tab.get(path))
        if notes["pgn"] is None:
            tags = (await tab.get(f"/games/{game_id}/pgn")).text.partition("\n\n")[0]
            body = {"pgn": f"{tags}\n\n1. f3 {{{text}}} *", "revision": notes["revision"]}
            answer(await tab.request("PUT", path, json=body))
            club.model.rows.add(Row(person.id, "games", text))


def _finished_game(club):
    games = club.model.games.items()
    return club.pick(key for key, it in games if it.is_archived and not it.is_cut_short)


USES = (
    *(challenge, challenge, play, play, organise, resign_in_tournaments, resign_in_tournaments),
    *(start_study, edit_study, chat, report, block, import_game, write_notes),
)
