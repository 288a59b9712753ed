"""An analysis as a picture: White's winning chances, move by move."""

from xml.sax.saxutils import escape

import chess
from chess.engine import Cp

from halfboard.analysis.annotation import score_text
from halfboard.analysis.judgement import winning_chances
from halfboard.protocol.analysis import Artifact, Classification, Ply

WIDTH, HEIGHT, TITLE_HEIGHT, MARGIN = 800, 200, 32, 8

_COLORS: dict[Classification, str] = {
    "inaccuracy": "#3d9bd4",
    "mistake": "#e69a1f",
    "blunder": "#d6402f",
}


def eval_graph(artifact: Artifact, start_fen: str, title: str) -> str:
    """Return an SVG document."""
    first_ply = chess.Board(start_fen).ply()
    step = (WIDTH - 2 * MARGIN) / max(1, len(artifact.plies))
    middle, bottom = TITLE_HEIGHT + HEIGHT / 2, TITLE_HEIGHT + HEIGHT
    heights, marks = [], []
    for ply in artifact.plies:
        number, by_black = divmod(first_ply + ply.ply - 1, 2)
        x = MARGIN + ply.ply * step
        y = middle - _chances(ply, by_white=not by_black) * (HEIGHT / 2 - MARGIN)
        heights.append((x, y))
        if color := _COLORS.get(ply.classification):
            label = (
                f"{number + 1}{'...' if by_black else '.'} {ply.classification}, {score_text(ply)}"
            )
            marks.append(
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{color}">'
                f"<title>{label}</title></circle>"
            )
    first, last = (heights[0][1], heights[-1][1]) if heights else (middle, middle)
    outline = [(0, bottom), (0, first), *heights, (WIDTH, last), (WIDTH, bottom)]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in outline)
    printable = "".join(filter(str.isprintable, title))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom}" role="img">',
            f'<rect width="{WIDTH}" height="{bottom}" fill="#2b2926"/>',
            f'<text x="{MARGIN}" y="22" fill="#f3efe6" font-family="sans-serif" font-size="15">'
            f"{escape(printable)}</text>",
            f'<polygon points="{points}" fill="#f3efe6"/>',
            f'<path d="M0 {middle}H{WIDTH}" stroke="#8b857b"/>',
            *marks,
            "</svg>\n",
        ]
    )


def _chances(ply: Ply, *, by_white: bool) -> float:
    if ply.mate is None:
        return winning_chances(Cp(ply.cp or 0))
    return 1 if ply.mate > 0 or (ply.mate == 0 and by_white) else -1
