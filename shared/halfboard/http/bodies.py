"""Reading request bodies and writing JSON responses, with msgspec types."""

import asyncio
import codecs
from typing import TypeVar

import msgspec
from fastapi import Request, Response

from halfboard.refusal import Refusal

MAX_JSON_BYTES = 16 * 1024
MAX_SILENCE_SECONDS = 30

Shape = TypeVar("Shape")


def json_response(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def pgn_response(pgn: str, file_name: str) -> Response:
    """`file_name` goes into a header, so it must hold no text of a user's."""
    return Response(
        pgn,
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{file_name}.pgn"'},
    )


def no_content() -> Response:
    return Response(status_code=204)


async def read_bytes(request: Request, limit: int) -> bytes:
    """Return the body, or raise `Refusal` as soon as it is known to be over the limit."""
    too_large = Refusal("body_too_large", f"The body may have at most {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body, loop = bytearray(), asyncio.get_running_loop()
    try:
        async with asyncio.timeout(MAX_SILENCE_SECONDS) as silence:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
                silence.reschedule(loop.time() + MAX_SILENCE_SECONDS)
    except TimeoutError:
        raise Refusal("bad_request", "The body stopped arriving.") from None
    return bytes(body)


async def read_json(request: Request, shape: type[Shape], limit: int = MAX_JSON_BYTES) -> Shape:
    """Return the body as `shape`, whatever its declared type. No body reads as `{}`."""
    body = (await read_bytes(request, limit)).removeprefix(codecs.BOM_UTF8)
    try:
        return msgspec.json.decode(body.strip() or b"{}", type=shape)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", f"{error}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("bad_request", f"The body is not JSON in UTF-8: {error}.") from None
