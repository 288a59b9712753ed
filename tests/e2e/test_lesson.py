from playwright.sync_api import expect

from testkit.browser.player import PHONE


def test_the_lesson_leads_from_the_home_page_to_a_first_game(visitor):
    learner = visitor(PHONE)
    page = learner.page
    learner.visit("/")
    learner.press(page.get_by_role("link", name="Learn in two minutes"))
    learner.press(learner.button("Hide Black"))

    learner.attempt("d2d4")
    expect(page.get_by_role("alert")).to_contain_text("play e2 to e4")
    learner.attempt("e2e4")
    learner.attempt("e4f5")
    expect(learner.calls.last).to_have_text("White — illegal move")
    learner.press(learner.square("g1"))
    expect(page.get_by_role("alert")).to_contain_text("You touched the pawn")
    learner.press(learner.square("d5"))

    learner.drag(learner.square("d8"), learner.square("d5"))
    expect(learner.square("d5").locator(".phantom")).to_be_visible()
    learner.press(learner.button("Go on"))
    learner.attempt("b1c3")
    learner.attempt("c3d5")
    expect(page.get_by_role("img", name="1 × queen")).to_be_visible()

    learner.press(learner.button("Play the Casual bot"))
    expect(learner.prompt).to_contain_text("Your move")
