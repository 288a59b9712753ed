import re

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


LESSONS = {
    "Refusals": "a1a8 a1a7 a1a6",
    "Pawn tries": "e4f5 e4d5 f3d4 d4f3",
    "“Any?”": "any d2d4 any d4e5",
    "The direction of a check": "c1d2 d2a5 d2b4",
    "Fog of War": "e2e4 d1h5 h5e8",
}


def test_each_lesson_leads_to_the_next(visitor):
    learner = visitor(PHONE)
    page = learner.page
    learner.visit("/")
    learner.press(page.get_by_role("link", name="Learn", exact=True))
    learner.press(page.get_by_role("link", name="Refusals"))
    for title, tries in LESSONS.items():
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        for tried in tries.split():
            learner.press(learner.button("Any?")) if tried == "any" else learner.attempt(tried)
        learner.press(page.get_by_role("link", name=re.compile("Next lesson|All lessons")))
    expect(page.get_by_role("heading", level=1)).to_have_text("Learn")


def test_a_deduction_is_checked_and_explained(visitor):
    learner = visitor(PHONE)
    page, task = learner.page, learner.page.locator(".task")
    # The same dice after a reload give the same question.
    page.add_init_script(
        "let n = 7; Math.random = () => (n = (n * 48271) % 2147483647) / 2147483647"
    )
    for name in ("king", "refusal"):
        learner.visit(f"/learn/drills/{name}")
        learner.press(page.locator(".square:not(.occupied)").first)
        learner.press(learner.button("Check my answer"))
        expect(task).to_contain_text("Not quite")
        answer = page.get_by_role("region", name="What you know").inner_text().partition(".")[0]
        page.reload()
        for square in re.findall("[a-h][1-8]", answer):
            learner.press(learner.square(square))
        learner.press(learner.button("Check my answer"))
        expect(task).to_contain_text(re.compile("Exactly.*Streak: 1", re.DOTALL))
        learner.press(learner.button("Next"))
        expect(page.locator(".chosen")).to_have_count(0)


def test_a_mating_drill_has_a_par_a_hint_and_a_demonstration(visitor):
    learner = visitor()
    page, task = learner.page, learner.page.locator(".task")
    learner.visit("/learn/mate/queen")
    expect(task).to_contain_text(re.compile(r"Par: \d"))
    learner.button("Hint").dblclick()
    learner.attempt(page.locator(".overlay [data-brush=best]").get_attribute("data-squares"))
    expect(task).to_contain_text("Moves: 1")
    expect(learner.pieces).to_have_count(2)
    learner.press(learner.button("Show me"))
    expect(task).to_contain_text("Checkmate")
    learner.press(learner.button("Start again"))
    expect(task).to_contain_text("Moves: 0")
    expect(learner.phantoms).to_have_count(1)
