"""Use a release's web client until it has written each of its storage keys."""

from playwright.sync_api import expect, sync_playwright

from testkit.browser.chromium import find_chromium
from testkit.browser.files import pick
from testkit.browser.player import DESKTOP, Player
from testkit.browser.review import comment_on
from testkit.client import PASSWORD, TIMEOUT_SECONDS

PUZZLES = """PuzzleId,FEN,Moves,Rating,Themes
rank,6k1/p4ppp/8/8/8/8/8/4R1K1 b - - 0 30,a7a6 e1e8,1500,mateIn1
fork,4k3/8/8/8/3n4/8/7P/R3K3 w - - 0 12,h2h3 d4c2 e1d2 c2a1,900,fork
"""
OTHER_STORAGE = """async () =>
    [...(await indexedDB.databases()), ...Object.keys(sessionStorage), ...document.cookie]"""


def use_browser(url, games, study):
    """Return the browser's `localStorage`."""
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--no-proxy-server"]
        )
        player = Player(browser.new_page(reduced_motion="reduce", **DESKTOP), url)
        player.invite(rules="Wild 16", side="Black", clock="5+3", name="visitor")
        sign_in(player)
        place_phantoms_and_set_preferences(player, games["live"])
        solve_a_puzzle(player)
        leave_notes_unsaved(player, games["rated table"])
        leave_an_edit_unsent(player, study)
        player.visit("/account")
        with player.page.expect_navigation():
            player.page.get_by_label("Language").select_option("en")
        assert player.page.evaluate(OTHER_STORAGE) == [], "Only localStorage is recorded."
        return player.page.evaluate("({ ...localStorage })")


def sign_in(player):
    player.visit("/account")
    player.press(player.page.get_by_role("radio", name="I have one"))
    player.page.get_by_label("Username").fill("white")
    player.page.get_by_label("Password").fill(PASSWORD)
    player.press(player.button("Sign in"))
    expect(player.page.get_by_role("heading", name="white")).to_be_visible()


def place_phantoms_and_set_preferences(player, game):
    player.visit(f"/g/{game}")
    player.wait_for_turn()
    player.drag(player.square("g8"), player.square("f6"))
    player.drag(player.square("d7"), player.prompt)
    player.drag(player.spare("queen"), player.square("a5"))
    player.sees("a5", "phantom black queen")
    player.page.get_by_role("switch", name="Hints").uncheck()
    player.page.get_by_role("switch", name="Voice").check()
    player.press(player.button("Switch between light and dark"))


def solve_a_puzzle(player):
    player.visit("/puzzles")
    pick(player, "puzzles.csv", PUZZLES)
    player.press(player.page.get_by_role("link", name="Puzzle rank"))
    player.sees("a6", "black pawn")
    player.type("Re8#")
    expect(player.prompt).to_contain_text("Solved")


def leave_notes_unsaved(player, game):
    player.visit(f"/review/{game}")
    player.press(player.page.locator("hb-move-list").get_by_title("2. g4", exact=True))
    player.page.route("**/notes", lambda route: route.abort())
    player.press(player.button("Annotate"))
    player.page.get_by_role("textbox", name="Comment").fill("Kept in the browser")
    player.press(player.button("Done"))
    expect(player.page.get_by_text("Kept in this browser only")).to_be_visible()


def leave_an_edit_unsent(player, study):
    def pass_only_hello(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: '"hello"' in text and server.send(text))

    player.page.route_web_socket("**/studies/*/ws", pass_only_hello)
    player.visit(f"/studies/{study}")
    comment_on(player, "1. e4", "Not sent yet")
    player.page.wait_for_function("() => JSON.stringify(localStorage).includes('Not sent yet')")
