"""Time the review page's steps through a game of 2,000 nodes, in Chromium.

python -m bench.review_steps
"""

import json
import random
import statistics
import tempfile
from pathlib import Path

import chess
import chess.pgn
import httpx
from playwright.sync_api import Page, sync_playwright

from testkit.browser.chromium import find_chromium
from testkit.browser.player import DESKTOP
from testkit.server import Server

MAIN_LINE_PLIES = 400
NODES = 2000
VARIATION_PLIES = 8

# A task queued from an animation frame runs once that frame has been laid out and painted. Each
# press is made from an animation frame too, so that no waiting for the display is counted.
TIME_PRESSES = """async ([selector, count]) => {
  const times = [];
  for (let i = 0; i < count; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.querySelector(selector).click();
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    times.push(performance.now() - start);
  }
  return times;
}"""


def extend(node: chess.pgn.GameNode, plies: int, chance: random.Random) -> None:
    """Add a line of random moves, none of which ends the game."""
    board = node.board()

    def goes_on(move: chess.Move) -> bool:
        board.push(move)
        over = board.is_game_over()
        board.pop()
        return not over

    for _ in range(plies):
        moves = [move for move in board.legal_moves if not node.has_variation(move)]
        chance.shuffle(moves)
        # Captures come last, so that the board stays full.
        moves.sort(key=board.is_capture)
        move = next(filter(goes_on, moves))
        node = node.add_variation(move, comment="A remark." if chance.random() < 0.1 else "")
        board.push(move)


def large_game() -> str:
    chance, game = random.Random(1), chess.pgn.Game()
    extend(game, MAIN_LINE_PLIES, chance)
    forks = [node for node in list(game.mainline())[:-1] if node.board().legal_moves.count() > 5]
    for fork in chance.sample(forks, (NODES - MAIN_LINE_PLIES) // VARIATION_PLIES):
        extend(fork, VARIATION_PLIES, chance)
    return str(game)


def report(page: Page, button: str, presses: int) -> None:
    """Print the time on the clock, and the main thread's, which other programs disturb less."""
    chromium = page.context.new_cdp_session(page)
    chromium.send("Performance.enable")

    def thread_ms() -> float:
        metrics = chromium.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    before = thread_ms()
    times = page.evaluate(TIME_PRESSES, [f"[title='{button}']", presses])
    processor = (thread_ms() - before) / presses
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"{button}, {presses} times: median {median:.1f} ms, 95th percentile {high:.1f} ms, "
        f"mean processor time {processor:.1f} ms"
    )


def measure(url: str) -> None:
    with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=60) as api:
        token = api.post("/guests", json={}).json()["token"]
        headers = {"Authorization": f"Bearer {token}"}
        [game_id] = api.post("/imports", content=large_game(), headers=headers).json()["games"]

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page(**DESKTOP)
        guest = json.dumps({"version": 1, "token": token, "name": "Guest"})
        page.add_init_script(f"localStorage.setItem('bc:guest', {json.dumps(guest)})")
        page.goto(f"{url}/review/{game_id}")
        page.get_by_role("slider").wait_for(timeout=120_000)
        print(f"{page.locator('[data-node]').count()} moves in the list")
        report(page, "Next move", MAIN_LINE_PLIES)
        page.keyboard.press("a")
        report(page, "Good move", 40)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        measure(server.url)
