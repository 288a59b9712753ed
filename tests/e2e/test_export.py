import io

import chess.pgn
from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, paste
from testkit.browser.player import play
from testkit.browser.review import export_notes, move, open_review

PLAYED = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6"]


def game_and_calls(player):
    """Return what the server holds about the game under review."""
    game_id = player.page.url.partition("/review/")[2].partition("?")[0]
    fetch = "(path) => fetch(path).then((response) => response.json())"
    record, calls = (
        player.page.evaluate(fetch, f"/api/v1/games/{game_id}/{part}")
        for part in ("record", "calls")
    )
    return [record[key] for key in ("moves", "result", "reason", "mode")], calls


def test_what_was_played_survives_export_and_import(match):
    white, black = match()
    play(white, black, *PLAYED)
    white.wait_for_turn()
    white.attempt("h5h8")
    expect(white.calls.last).to_contain_text("illegal move")
    white.resign()
    open_review(white)
    before = game_and_calls(white)

    white.press(move(white, "3… Nf6"))
    white.attempt("h5f7")
    expect(move(white, "4. Qxf7#")).to_be_visible()
    white.press(move(white, "1. e4"))
    white.attempt("c7c5")
    white.press(white.button("Annotate"))
    white.press(white.button("Promote line"))

    text = export_notes(white)
    game = chess.pgn.read_game(io.StringIO(text))
    assert [each.uci() for each in game.mainline_moves()] == PLAYED
    assert game.next().variation(1).san() == "c5"
    assert game.end().parent.variation(1).next().san() == "Qxf7#"

    white.visit("/import")
    paste(white, text)
    expect(white.page.locator("hb-move-list")).to_contain_text("Qxf7#")
    assert game_and_calls(white) == before


def test_the_position_dialog_keeps_its_fen_and_board_in_step(visitor):
    player = visitor()
    player.visit("/import")
    paste(player, MISSED_MATE)
    player.press(player.button("Position"))
    dialog = player.page.get_by_role("dialog")
    field = dialog.get_by_label("FEN")
    for square in ("e2", "e4"):
        player.press(dialog.locator(f"[data-square={square}]"))
    player.press(player.button("Black to move"))
    expect(field).to_have_value("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1")

    field.fill("4k3/8/8/8/8/8/8/4K2R w K")
    expect(dialog.locator("cg-board piece")).to_have_count(3)
    expect(field).to_have_value("4k3/8/8/8/8/8/8/4K2R w K")
    player.press(player.button("Use position"))
    player.sees("h1", "white rook")
    expect(player.pieces).to_have_count(3)
