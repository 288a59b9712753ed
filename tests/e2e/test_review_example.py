"""The game tree's example page, built from the package's entry points as a user's page would be."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

WEB = Path(__file__).parents[2] / "web"


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    vite = WEB / "node_modules" / ".bin" / "vite"
    for arguments in (["--config", "library/vite.config.ts"], ["example", "--outDir", folder]):
        subprocess.run([vite, "build", *arguments], cwd=WEB, check=True)
    return folder


def test_the_example_works_without_the_app(example, visitor):
    reader = visitor()
    page = reader.page

    def serve(route):
        route.fulfill(path=example / route.request.url.removeprefix(f"{reader.site}/"))

    page.route("**/*", serve)
    reader.visit("/index.html")

    reader.press(page.get_by_title("5… Bxd1"))
    expect(page.locator("hb-eco-opening-bar")).to_have_text("C41 Philidor Defence")
    expect(page.locator("hb-engine-panel")).to_contain_text("−8.0")
    reader.sees("d1", "black bishop")
    reader.press(reader.button("Previous move"))
    expect(page.get_by_role("group", name="Choose a line")).to_contain_text("5… dxe5")

    page.get_by_title("1. e4").click(button="right")
    reader.press(reader.button("Good move"))
    reader.press(reader.button("Done"))
    expect(page.get_by_label("PGN")).to_contain_text("1. e4 $1 e5")

    reader.press(reader.button("Use position"))
    expect(page.locator("hb-move-list")).to_have_text("No moves yet.")
    expect(page.get_by_label("PGN")).to_contain_text('[FEN "rn1qkbnr/')
