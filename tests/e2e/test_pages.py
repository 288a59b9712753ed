import gzip
import io

import chess.pgn
from playwright.sync_api import expect

from testkit.browser.player import FOOLS_MATE, PHONE, play

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
SCRIPT_BUDGET = 150_000


def open_my_games(player, rows):
    """The archive hears of a game a moment after its players do."""
    for _ in range(100):
        with player.page.expect_response(lambda r: "/api/v1/games?" in r.url) as listing:
            player.visit("/games")
        if len(listing.value.json()["games"]) == rows:
            return
    raise AssertionError(f"The archive never listed {rows} games")


def test_markup_in_a_name_stays_text(visitor):
    white, black = visitor(), visitor(PHONE)
    link = white.invite(name=MARKUP)
    black.page.goto(link)
    expect(black.page.get_by_role("heading", name=f"{MARKUP} invites you")).to_be_visible()
    black.accept(link, name=MARKUP)
    expect(white.page.locator(".seat-name")).to_have_text([MARKUP, MARKUP])
    assert black.page.evaluate("document.documentElement.scrollWidth") == 390

    black.visit("/")
    expect(black.page.get_by_role("link", name=f"Against {MARKUP}")).to_be_visible()
    for player in (white, black):
        expect(player.page.locator("main img")).to_have_count(0)


def test_a_finished_game_is_listed_downloaded_and_reopened(match):
    white, black = match(name="White player")
    play(white, black, *FOOLS_MATE)
    open_my_games(black, rows=1)

    with black.page.expect_download() as download:
        black.press(black.page.get_by_role("link", name="Download PGN"))
    game = chess.pgn.read_game(io.StringIO(download.value.path().read_text()))
    assert [move.uci() for move in game.mainline_moves()] == list(FOOLS_MATE)
    assert game.headers["Result"] == "0-1"
    black.press(black.page.get_by_role("link", name="Against White player"))
    expect(black.page.locator("hb-move-list")).to_contain_text("Qh4#")


def test_older_games_come_a_page_at_a_time(visitor):
    player = visitor()
    stalemating = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"
    player.challenge_bot(fen=stalemating)
    player.type("f1f7")
    expect(player.prompt).to_contain_text("Draw by stalemate")
    player.challenge_bot(fen=stalemating)
    player.type("f1f8")
    expect(player.prompt).to_contain_text("You won by checkmate")
    open_my_games(player, rows=2)

    def one_to_a_page(route):
        route.continue_(url=route.request.url.replace("limit=20", "limit=1"))

    player.page.route("**/api/v1/games*", one_to_a_page)
    player.page.reload()
    player.press(player.button("Show older games"))
    expect(player.page.locator(".game-row")).to_contain_text(["checkmate", "stalemate"])


def test_an_invitation_is_copied_and_called_off(visitor):
    host, latecomer = visitor(), visitor()
    link = host.invite()
    host.press(host.button("Copy link"))
    expect(host.button("Copied")).to_be_visible()
    host.press(host.button("Call off"))
    expect(host.prompt).to_contain_text("Game called off")
    latecomer.page.goto(link)
    expect(latecomer.prompt).to_contain_text("Game called off")


def test_an_impossible_start_is_explained(visitor):
    player = visitor()
    player.tolerate("status of 422")
    player.choose(fen="8/8/8/8/8/8/8/8 w - - 0 1")
    player.press(player.button("Create an invitation"))
    expect(player.page.get_by_role("alert")).to_contain_text("not legal")


def test_dead_ends_lead_back_to_a_game_and_make_no_guest(visitor):
    player = visitor()
    for path, title in (
        ("/nowhere", "Page not found"),
        ("/g/nosuchgame", "No such game"),
        ("/games", "No finished games yet"),
    ):
        player.visit(path)
        expect(player.page.get_by_role("heading", name=title)).to_be_visible()
        player.press(player.page.get_by_role("link", name="Start a game"))
        expect(player.button("Create an invitation")).to_be_visible()
    assert {request.method for request in player.requests} == {"GET"}


def test_the_chosen_theme_outlasts_a_reload(visitor):
    player = visitor(color_scheme="light")
    player.visit("/")
    player.press(player.button("Switch between light and dark"))
    player.page.reload()
    expect(player.page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_game_page_keeps_to_its_script_budget(visitor):
    """In German, because a catalogue adds to it."""
    host, guest = visitor(), visitor(locale="de")
    guest.page.goto(host.invite())
    guest.press(guest.button("Platz nehmen"))
    expect(guest.page.get_by_label("Zug eingeben")).to_be_visible()
    scripts = [r.response().body() for r in guest.requests if r.resource_type == "script"]
    assert 0 < sum(len(gzip.compress(script)) for script in scripts) < SCRIPT_BUDGET
