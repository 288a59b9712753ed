"""`halfboard pgn`."""

import sys
from typing import Annotated

import typer

from halfboard_cli.review.pgn_input import Encoding, PgnFile, PgnInput, Rules


def pgn(
    file: PgnFile,
    as_json: Annotated[bool, typer.Option("--json", help="Write one record a line.")] = False,
    encoding: Encoding = None,
    rules: Rules = None,
) -> None:
    """Write a file's games as clean PGN, with their variations and comments."""
    import msgspec

    from halfboard.records.calls import tries_of

    source = PgnInput(file, encoding, rules)
    for _, archived in source:
        if as_json:
            fields = msgspec.to_builtins(archived.record)
            if archived.details and archived.record.mode == "blind":
                fields["tries"] = tries_of(archived.details)
            sys.stdout.buffer.write(msgspec.json.encode(fields) + b"\n")
        else:
            sys.stdout.buffer.write(f"{archived.pgn}\n".encode())
    raise source.exit()
