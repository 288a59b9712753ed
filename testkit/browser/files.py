"""Files that a player brings, and the ways to hand them over."""

PUZZLE = "00001,6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,600,80,90,100,mateIn1,,\n"

MISSED_MATE = """[White "Early queen"]
[Black "Careless knight"]
[Date "2024.03.01"]
[Result "0-1"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1
"""


def pick(player, name, content):
    with player.page.expect_file_chooser() as chooser:
        player.press(player.button("Choose files"))
    data = content if isinstance(content, bytes) else content.encode()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def drop(player, files):
    """Drop text files, given by name, on the page."""
    player.button("Choose files").wait_for()
    transfer = player.page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const name in files) transfer.items.add(new File([files[name]], name));
            return transfer;
        }""",
        files,
    )
    player.page.dispatch_event("main", "drop", {"dataTransfer": transfer})


def paste(player, pgn):
    player.page.get_by_label("Or paste PGN").fill(pgn)
    player.press(player.button("Import"))
