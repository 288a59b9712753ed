import re

from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.files import MISSED_MATE, paste
from testkit.browser.player import FOOLS_MATE, SMALL_PHONE, play
from testkit.browser.review import comment_on, move
from testkit.pgn import DARKBOARD


def bar(player):
    return player.page.get_by_role("region", name="Study")


def moves(player):
    return player.page.locator("hb-move-list")


def side_move(player, label):
    return moves(player).locator(".variation").get_by_role("button", name=label)


def go_over_it(player):
    player.press(player.page.get_by_role("link", name="Go over it together"))
    expect(bar(player)).to_be_visible()


def await_save(player):
    expect(player.page.get_by_text("Saved for everyone with the link.")).to_be_visible()


def test_two_players_go_over_their_game_through_a_restart(own_server, visitor, match):
    white, black = match(visitor(at=own_server), visitor(SMALL_PHONE, at=own_server))
    play(white, black, *FOOLS_MATE)
    for player in (white, black):
        player.tolerate("WebSocket connection to .* failed|ERR_CONNECTION|ERR_EMPTY|status of 409")
    go_over_it(white)
    invitation = black.page.get_by_role("link", name="Guest wants to go over the game with you")
    black.press(invitation)
    expect(bar(black)).to_contain_text("Following Guest.")
    expect(invitation).to_have_count(0)

    white.press(move(white, "1… e5"))
    white.attempt("e2e4")
    black.sees("e4", "white pawn")
    black.press(move(black, "1. f3"))
    black.press(black.page.get_by_role("radio", name="Black"))
    black.sees("f3")
    white.sees("f3", "white pawn")

    await_save(white)
    own_server.kill()
    expect(bar(white)).to_contain_text("Reconnecting…")
    comment_on(white, "1. f3", "Rash")
    comment_on(black, "1. f3", "A gift")
    white.press(side_move(white, "2. e4"))
    white.attempt("d7d5")
    own_server.start()
    for player in (white, black):
        expect(moves(player)).to_contain_text(re.compile(r"Rash\sA gift|A gift\sRash"))
    black.press(black.button("Follow"))
    black.sees("d5", "black pawn")

    black.page.go_back()
    expect(black.page.get_by_role("link", name="Go over it together")).to_be_visible()
    expect(bar(white)).to_contain_text("Only you so far")


def test_a_review_is_shared_and_its_owner_keeps_control(visitor):
    owner, guest = visitor(), visitor(SMALL_PHONE)
    owner.visit("/import")
    paste(owner, MISSED_MATE)
    owner.press(move(owner, "1. e4"))
    owner.attempt("c7c5")
    owner.press(owner.button("Share as a study"))
    owner.button("With my notes").dblclick()
    owner.press(owner.button("Invite"))
    guest.page.goto(owner.page.get_by_label("Link to the study").input_value())
    may_edit = owner.page.get_by_role("switch", name="May edit")
    expect(may_edit).to_be_checked()
    assert serious_faults(owner.page) == []
    owner.press(owner.button("Close"))

    guest.press(side_move(guest, "1… c5"))
    guest.press(guest.button("Annotate"))
    guest.page.get_by_role("textbox", name="Comment").fill("<b>Sharp</b>")
    expect(moves(owner)).to_contain_text("<b>Sharp</b>")
    side_move(owner, "1… c5").click(button="right")
    owner.press(owner.button("Delete from here"))
    expect(guest.page.get_by_label("What you wrote")).to_have_value("<b>Sharp</b>")
    guest.press(guest.button("Done"))
    assert serious_faults(guest.page) == []

    owner.press(owner.button("People"))
    owner.press(may_edit)
    expect(may_edit).not_to_be_checked()
    expect(guest.page.get_by_text("You cannot edit this study.")).to_be_visible()
    expect(guest.button("Annotate")).to_be_hidden()

    owner.visit("/studies")
    expect(owner.page.get_by_role("link", name="Early queen – Careless knight")).to_have_count(1)
    assert serious_faults(owner.page) == []
    stale_tab = owner.another_tab()
    stale_tab.visit("/studies")
    expect(stale_tab.button("Delete")).to_be_visible()
    owner.press(owner.button("Delete"))
    owner.press(owner.button("Dismiss"))
    expect(guest.page.get_by_role("heading", name="There is no such study")).to_be_visible()

    stale_tab.tolerate("404")
    stale_tab.press(stale_tab.button("Delete"))
    with stale_tab.page.expect_response(lambda it: it.request.method == "DELETE"):
        stale_tab.press(stale_tab.button("Dismiss"))
    expect(stale_tab.page.get_by_role("heading", name="No studies yet")).to_be_visible()


def test_a_study_outlives_its_owner_and_their_import(visitor):
    owner, friend = visitor(), visitor(SMALL_PHONE)
    owner.visit("/import")
    paste(owner, DARKBOARD)
    owner.press(owner.button("Share as a study"))
    owner.press(owner.button("With my notes"))
    expect(bar(owner)).to_be_visible()
    friend.page.goto(owner.page.url)
    friend.attempt("d2d4")
    side_move(owner, "1. d4").click(button="right")
    owner.press(owner.button("Promote line"))
    expect(side_move(friend, "1. e4")).to_be_visible()

    owner.visit("/account")
    owner.press(owner.page.get_by_text("Delete my data"))
    owner.press(owner.button("Delete everything"))
    friend.press(friend.button("Invite"))
    expect(friend.page.get_by_text("Delete the study")).to_be_visible()
    friend.press(friend.button("Close"))

    friend.tolerate("404")  # the open page finds that the import is gone
    friend.press(side_move(friend, "1. e4"))
    expect(friend.page.get_by_role("region", name="The coach’s verdict")).to_contain_text("to win")

    original = friend.page.url.partition("?")[0]
    friend.press(friend.button("Make a copy"))
    friend.press(friend.page.get_by_role("dialog").get_by_role("button", name="Make a copy"))
    expect(friend.page).not_to_have_url(re.compile(original))
    expect(side_move(friend, "1. e4")).to_be_visible()
    friend.press(friend.page.get_by_role("radio", name="White"))
    moderator = friend.page.get_by_role("region", name="The moderator said")
    expect(moderator).to_contain_text("Tried e2–d3")

    friend.page.reload()
    expect(friend.page.get_by_role("radio", name="White")).to_be_checked()


def test_studies_are_named_and_their_rows_differ(visitor):
    owner = visitor(SMALL_PHONE)
    page = owner.page
    owner.visit("/import")
    paste(owner, MISSED_MATE)
    for action, label in (("Share as a study", "With my notes"), *[("Make a copy",) * 2] * 2):
        before = page.url
        owner.press(owner.button(action))
        owner.press(page.get_by_role("dialog").get_by_role("button", name=label))
        expect(page).not_to_have_url(before)
        expect(page.get_by_role("dialog")).to_be_hidden()
    owner.press(owner.button("Name the study"))
    page.get_by_label("Name of the study").fill("<b>Early</b> queens")
    owner.press(owner.button("Save"))
    expect(page).to_have_title(re.compile("^<b>Early</b> queens"))
    await_save(owner)

    owner.visit("/studies")
    players = "Early queen – Careless knight"
    titles = ["<b>Early</b> queens", f"{players} (2)", players]
    expect(page.locator(".game-row b")).to_have_text(titles)
