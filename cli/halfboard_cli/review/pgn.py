"""`halfboard pgn`."""

import sys
from typing import Annotated

import typer

from halfboard.pgn.game import Unreadable
from halfboard_cli.review.pgn_input import Encoding, PgnFile, PgnInput


def pgn(
    file: PgnFile,
    as_json: Annotated[bool, typer.Option("--json", help="Write one record a line.")] = False,
    encoding: Encoding = None,
) -> None:
    """Write a file's games as clean PGN, with their variations and comments."""
    import msgspec

    from halfboard.pgn.writer import write_game
    from halfboard.records.pgn import imported
    from halfboard.refusal import Refusal

    source = PgnInput(file, encoding)
    for number, game in source:
        text = write_game(game)
        try:
            record = imported(game, text).record
        except Refusal as refusal:
            source.report(Unreadable(number, game.line, refusal.message))
            continue
        output = msgspec.json.encode(record) if as_json else text.encode()
        sys.stdout.buffer.write(output + b"\n")
    raise source.exit()
