import re

import httpx
import pytest
from playwright.sync_api import expect

from testkit.bridge import board_command, printed_url
from testkit.browser.accessibility import serious_faults
from testkit.browser.player import PHONE


def _piece(player, label):
    return player.page.locator("hb-top-view").get_by_label(label)


def _says(player, words):
    expect(player.page.locator(".machine-message")).to_contain_text(words)


def _by_hand(player, piece, uci):
    _says(player, "Your move")
    target = player.page.locator(f"[data-place={uci[2:]}]")
    player.drag(_piece(player, f"{piece} on {uci[:2]}"), target)


def test_a_board_plays_a_browser_and_then_follows_the_review(at_board, visitor, server):
    board, owner, friend = at_board(), visitor(), visitor()
    board.visit("/boards")
    board.page.get_by_label("The site's address").fill(server.url)
    board.press(board.button("Get a code"))
    owner.visit("/boards")
    owner.page.get_by_label("Code on").fill(board.page.get_by_label("Link code").inner_text())
    owner.press(owner.button("Link the board"))
    expect(board.page.get_by_role("heading", name="Linked to")).to_be_visible()

    friend.accept(owner.invite(mode="Standard"))
    board.visit("/")
    board.press(board.page.get_by_role("link", name="Against"))
    _by_hand(board, "white pawn", "e2e4")
    friend.move("f7f5")
    expect(_piece(board, "black pawn on f5")).to_be_visible()
    _by_hand(board, "white pawn", "e4f5")
    friend.move("g7g5")
    expect(_piece(board, "black pawn on g5")).to_be_visible()
    _by_hand(board, "white queen", "d1h5")
    expect(friend.prompt).to_contain_text("1–0")

    board.press(board.button("Report Guest"))
    board.press(board.page.get_by_role("radio", name="Something else"))
    board.press(board.button("Send report"))
    expect(board.page.get_by_text("A moderator will look")).to_be_visible()
    board.page.keyboard.press("Escape")

    board.tolerate("409")  # until the game is archived
    board.press(board.page.get_by_role("link", name="Review"))
    board.page.get_by_label("Follow on the board").check()
    expect(board.button("Share as a study")).to_be_hidden()
    board.page.locator("main").focus()
    board.page.keyboard.press("Home")
    expect(_piece(board, "black pawn on f7")).to_be_visible()
    _says(board, "The position is set up")
    board.page.keyboard.press("ArrowRight")
    expect(_piece(board, "white pawn on e4")).to_be_visible()

    owner.press(owner.page.get_by_role("link", name="Review"))
    expect(owner.button("Send to board")).to_be_visible()
    expect(owner.button("Share as a study")).to_be_visible()
    owner.page.keyboard.press("End")
    owner.press(owner.button("Send to board"))
    expect(_piece(board, "white queen on h5")).to_be_visible()


def test_a_solo_game_on_a_phone_with_a_takeback(at_board):
    player = at_board(PHONE)
    player.visit("/")
    for choice in ("Standard", "White"):
        player.press(player.page.get_by_role("radio", name=choice))
    player.press(player.page.get_by_role("button", name=re.compile("^Play ")))
    player.press(player.button("Show pieces"))
    _says(player, "Your move")
    assert serious_faults(player.page) == []
    player.press(_piece(player, "white knight on g1"))
    player.press(player.page.locator("[data-place=f3]"))
    expect(player.calls).to_have_count(2)
    player.press(player.button("Take back"))
    expect(player.calls.last).to_have_text("White took back a move")
    expect(_piece(player, "white knight on g1")).to_be_visible()


@pytest.mark.parametrize("at_board", [{"board_password": "open sesame"}], indirect=True)
def test_a_browser_is_asked_for_the_password_once(at_board):
    player = at_board(PHONE)
    player.tolerate("403")
    player.visit("/games")
    player.page.get_by_label("Password").fill("open barley")
    player.press(player.button("Open the board"))
    expect(player.page.get_by_role("alert")).to_contain_text("not this board's password")
    player.page.get_by_label("Password").fill("open sesame")
    player.press(player.button("Open the board"))
    _says(player, "Start a game")
    player.visit("/lobby")
    expect(player.page.get_by_role("heading", name="That page is on the site")).to_be_visible()
    _says(player, "Start a game")


def test_after_a_restart_an_old_tab_leaves_the_board_to_the_latest_game(visitor, tmp_path):
    def run(port):
        options = "--simulate", "--speed", 100, "--port", port, "--data-dir", tmp_path
        return board_command("run", *options)

    def on_the_board():
        return httpx.get(f"{address}/api/v1/machine").json()["game"]["id"]

    tabs, games = [visitor(), visitor()], []
    with run(0) as bridge:
        address = printed_url(bridge)
        for tab in tabs:
            wish = {"mode": "vanilla", "color": "w", "opponent": "novice"}
            games.append(httpx.post(f"{address}/api/v1/games", json=wish).json()["id"])
            tab.site = address
            tab.tolerate("")  # every request fails while the bridge is down
            tab.visit(f"/g/{games[-1]}")
            _says(tab, "Your move")
        old = tabs[0]
        tabs[1].page.goto("about:blank")
    expect(old.prompt).not_to_contain_text("Your move")
    with run(address.rpartition(":")[2]) as bridge:
        printed_url(bridge)
        expect(old.prompt).to_contain_text("Your move")
        assert on_the_board() == games[1]
        expect(old.page.get_by_role("link", name="Open game")).to_be_visible()
        old.page.reload()
        expect(old.prompt).to_contain_text("Your move")
        assert on_the_board() == games[0]
        old.page.goto("about:blank")
