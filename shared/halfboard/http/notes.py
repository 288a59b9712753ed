"""Reading and validating a player's notes on a game."""

from fastapi import Request

from halfboard.http.bodies import MAX_JSON_BYTES, read_json
from halfboard.pgn.game import MAX_GAME_BYTES
from halfboard.protocol.review import Notes
from halfboard.refusal import Refusal

# JSON may spell any one byte with six, as in `\u003c`.
_MAX_BODY_BYTES = 6 * MAX_GAME_BYTES + MAX_JSON_BYTES


async def read_notes(request: Request) -> Notes:
    notes = await read_json(request, Notes, _MAX_BODY_BYTES)
    text = (notes.pgn or "").encode()
    if len(text) > MAX_GAME_BYTES:
        raise Refusal("body_too_large", f"Notes have at most {MAX_GAME_BYTES:,} bytes.")
    if b"\0" in text:
        raise Refusal("bad_request", "Notes cannot hold the character NUL.")
    return notes
