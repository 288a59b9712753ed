import re

import pytest
from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, paste, pick
from testkit.browser.player import DESKTOP, PHONE
from testkit.pgn import MATE_MISSED_THRICE

PUZZLES = """PuzzleId,FEN,Moves,Rating,Themes
under,8/2q1P2k/8/8/8/8/P7/4K3 b - - 0 40,h7g7 e7e8n g7f8 e8c7,1500,underPromotion
fork,4k3/8/8/8/3n4/8/7P/R3K3 w - - 0 12,h2h3 d4c2 e1d2 c2a1,1400,fork
broken,4k3/8/8/8/8/8/8/4K3 w - - 0 1,e1e3 e8e7,900,
"""


def follow(player, name):
    player.press(player.page.get_by_role("link", name=name))


def load_and_start(player):
    player.visit("/puzzles")
    pick(player, "puzzles.csv", PUZZLES)
    expect(player.page.get_by_role("status")).to_contain_text("2 puzzles added")
    expect(player.page.get_by_label("Problems")).to_contain_text("Line 4")
    follow(player, "Start solving")
    expect(player.prompt).to_contain_text("White to move")


def test_a_win_missed_in_an_imported_game_becomes_a_puzzle(visitor):
    player = visitor()
    player.visit("/import")
    paste(player, MISSED_MATE)
    player.page.wait_for_url("**/review/*")
    player.visit("/puzzles")
    puzzle = player.page.get_by_role("link", name="Missed at move 4").filter(has_text="White")
    for _ in range(200):
        with player.page.expect_response("**/me/puzzles") as listing:
            player.press(player.button("Check again"))
        if listing.value.json()["puzzles"]:
            break
        player.page.wait_for_timeout(100)

    player.press(puzzle)
    expect(player.page.locator(".puzzle-facts")).to_contain_text("White played 4. d3")
    player.type("Qxf7#")
    expect(player.prompt).to_contain_text("Solved")
    follow(player, "the game")
    expect(player.page.locator("hb-move-list")).to_contain_text("Nxh5")
    player.sees("h5", "white queen")
    player.sees("d2", "white pawn")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_loaded_puzzles_are_solved_failed_and_remembered(visitor, device):
    player = visitor(device)
    load_and_start(player)
    player.drag(player.square("e7"), player.square("e8"))
    player.press(player.button("knight"))
    player.sees("f8", "black king")
    player.attempt("e8c7")
    expect(player.prompt).to_contain_text("Solved")

    follow(player, "Next puzzle")
    expect(player.prompt).to_contain_text("Black to move")
    player.attempt("d4f3")
    expect(player.prompt).to_contain_text("Not Nf3+")
    player.press(player.button("Show the solution"))
    expect(player.page.locator(".solver-line")).to_have_text("12… Nc2+ 13. Kd2 Nxa1")

    player.visit("/puzzles")
    history = player.page.get_by_role("region", name="History")
    expect(history.locator(".badge")).to_have_text(["Failed", "Solved"])
    follow(player, "Puzzle fork")
    expect(player.page.locator("hb-move-list")).to_contain_text("Nxa1")
    player.sees("d4", "black knight")
    asked = {request.url.partition("/api/v1")[2] for request in player.requests}
    assert asked == {"", "/guests/remembered"}


def test_full_storage_is_explained_and_stops_no_solving(visitor):
    player = visitor()
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full'); }")
    load_and_start(player)
    player.type("e8=N")
    player.sees("f8", "black king")
    player.type("Nxc7")
    expect(player.prompt).to_contain_text("Solved")
    expect(player.page.get_by_role("alert")).to_contain_text("history could not be saved")
    follow(player, "Next puzzle")
    expect(player.prompt).to_contain_text("Black to move")


def test_a_puzzle_names_its_game_and_counts_once(visitor):
    player = visitor()
    page = player.page
    player.visit("/import")
    paste(player, f'[Event "Club"] [White "Ann"] [Black "Ben"] {MATE_MISSED_THRICE}')
    expect(page.get_by_role("slider", name="Evaluation graph")).to_be_visible()
    player.visit("/puzzles")
    rows = page.locator(".game-row")
    expect(rows).to_contain_text([re.compile(r"Ann\s.\sBen.*Club")])

    player.press(page.get_by_role("link", name="Start solving"))
    for _ in range(2):
        player.type("Qxf7#")
        expect(player.prompt).to_contain_text("Solved")
        page.reload()
    player.press(player.button("Show the solution"))
    expect(player.prompt).to_contain_text("It still counts as solved")
    player.visit("/puzzles")
    expect(page.get_by_text("You have solved 1 of 1.")).to_be_visible()
    expect(rows).to_contain_text([re.compile(r"Ann\s.\sBen")])
