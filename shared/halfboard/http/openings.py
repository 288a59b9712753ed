"""Opening names by position, from the Open Chess Naming catalogue."""

import asyncio
import csv
import functools
import gzip
from importlib.resources import files

import msgspec
from fastapi import Request, Response

from halfboard.protocol.frames import Wire


class Openings(Wire, frozen=True):
    openings: dict[str, tuple[str, str]]


async def openings_response(request: Request) -> Response:
    content = await asyncio.to_thread(_packed_openings)
    headers = {"Cache-Control": "public, max-age=86400", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return Response(content, media_type="application/json", headers=headers)


@functools.cache
def _packed_openings() -> bytes:
    """Return `Openings` as gzipped JSON."""
    with (files("ocn") / "data" / "ocn-1.positions.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    # Where several names lead to one position, the catalogue points all but one elsewhere.
    rows.sort(key=lambda row: (not row["transposes_to"], -int(row["depth"])))
    named = {
        row["fen_key"].rpartition(" ")[0]: (_eco(row["eco_legacy"]), row["canonical_name"])
        for row in rows
    }
    return gzip.compress(msgspec.json.encode(Openings(named)))


def _eco(codes: str) -> str:
    """Return the first code of an opening that spans several."""
    return codes.partition("|")[0]
