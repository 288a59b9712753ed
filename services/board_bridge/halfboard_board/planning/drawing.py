"""A plan as an SVG picture, seen from White's side."""

from collections.abc import Iterator

import chess

from halfboard_board.geometry import SQUARES, Geometry, Point
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.carry import Plan

_STYLE = """
text { font: bold 11px sans-serif; text-anchor: middle; dominant-baseline: central }
.carry { fill: none; stroke: #c2410c; stroke-width: 1.6; marker-end: url(#tip) }
.empty { fill: none; stroke: #57534e; stroke-width: .6; stroke-dasharray: 3 3 }
.order { font-size: 8px; fill: #c2410c }
"""
_TIP = (
    '<marker id="tip" viewBox="0 0 4 4" refX="3" refY="2" orient="auto" markerWidth="4" '
    'markerHeight="4"><path d="M0 0L4 2L0 4z" fill="#c2410c"/></marker>'
)


def draw_plan(plan: Plan, start: Arrangement, geometry: Geometry) -> str:
    """The pieces stand as at the start. Carries are solid and numbered, empty travel dashed."""
    width, depth = geometry.travel
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {-depth} {width} {depth}">',
            f"<style>{_STYLE}</style>{_TIP}",
            f'<rect y="{-depth}" width="{width}" height="{depth}" fill="#faf7f0"/>',
            *_places(geometry),
            *_pieces(start, geometry),
            *_carries(plan, geometry),
            "</svg>\n",
        ]
    )


def _places(geometry: Geometry) -> Iterator[str]:
    side = geometry.square_mm
    for place, (x, y) in enumerate(geometry.points):
        is_dark = place < SQUARES and chess.BB_DARK_SQUARES >> place & 1
        fill = "#cdb48c" if is_dark else "#efe2c6" if place < SQUARES else "none"
        yield (
            f'<rect x="{x - side / 2:.2f}" y="{-y - side / 2:.2f}" width="{side}" height="{side}" '
            f'fill="{fill}" stroke="#cdb48c" stroke-width=".4"/>'
        )


def _pieces(start: Arrangement, geometry: Geometry) -> Iterator[str]:
    radius = geometry.piece_mm / 2
    for piece, place in start.places.items():
        x, y = geometry.points[place]
        fill, ink = ("#fff", "#292524") if piece.color == "w" else ("#292524", "#fff")
        yield f'<circle cx="{x}" cy="{-y}" r="{radius}" fill="{fill}" stroke="#292524"/>'
        yield f'<text x="{x}" y="{-y}" fill="{ink}">{piece.type.upper()}</text>'


def _carries(plan: Plan, geometry: Geometry) -> Iterator[str]:
    aside = geometry.piece_mm * 0.65
    for index, carry in enumerate(plan):
        if index:
            yield _line("empty", (plan[index - 1].path[-1], carry.path[0]))
        yield _line("carry", carry.path)
        x, y = carry.path[0]
        yield f'<text class="order" x="{x - aside:.2f}" y="{-y - aside:.2f}">{index + 1}</text>'


def _line(kind: str, points: tuple[Point, ...]) -> str:
    listed = " ".join(f"{x},{-y}" for x, y in points)
    return f'<polyline class="{kind}" points="{listed}"/>'
