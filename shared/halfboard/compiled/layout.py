"""Numbering a model's features, as named tables."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray


class Layout:
    """Weights have a row for each feature, and are stored with an array for each table."""

    def __init__(self) -> None:
        self.tables: dict[str, NDArray[np.uint16]] = {}
        self.size = 0

    def table(self, name: str, *shape: int) -> NDArray[np.uint16]:
        """Add features, and return their rows in this shape."""
        start, self.size = self.size, self.size + math.prod(shape)
        self.tables[name] = np.arange(start, self.size, dtype=np.uint16).reshape(shape)
        return self.tables[name]

    def joined(self, stored: Mapping[str, NDArray[np.float16]]) -> NDArray[np.float32]:
        parts = [stored[name].reshape(rows.size, -1) for name, rows in self.tables.items()]
        return np.concatenate(parts, dtype=np.float32)

    def split(self, weights: NDArray[np.float32]) -> dict[str, NDArray[np.float16]]:
        return {name: weights[rows].astype(np.float16) for name, rows in self.tables.items()}
