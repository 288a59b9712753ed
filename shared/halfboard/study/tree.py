"""A study's moves and remarks. Nothing here recurses, since a line can be a thousand plies long."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from halfboard.protocol.studies import Shapes

NO_SHAPES = Shapes()


@dataclass(slots=True, eq=False, repr=False)
class Node:
    san: str = ""
    comment: str = ""
    nags: tuple[int, ...] = ()
    shapes: Shapes = NO_SHAPES
    commands: str = ""
    """PGN commands such as `[%clk 0:04:58]`, which came with the game and cannot be edited."""
    children: dict[str, "Node"] = field(default_factory=dict)
    """The continuations, keyed by their moves in UCI, with the main line first."""

    @property
    def size(self) -> int:
        """About how many bytes its remarks take up in PGN."""
        marks = len(self.nags) + len(self.shapes.arrows) + len(self.shapes.squares)
        return len((self.comment + self.commands).encode()) + 6 * marks

    def find(self, path: Sequence[str]) -> "Node | None":
        node = self
        for move in path:
            if move not in node.children:
                return None
            node = node.children[move]
        return node

    def walk(self) -> Iterator[tuple[int, str, "Node"]]:
        """Yield this node and all below it, each with its depth and move, parents first."""
        stack = [(0, "", self)]
        while stack:
            yield (top := stack.pop())
            depth, _, node = top
            stack += [(depth + 1, *child) for child in reversed(node.children.items())]
