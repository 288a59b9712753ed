"""One turn as the mind weighs it: its tries, in a sample of the positions that may be true."""

from dataclasses import dataclass

from halfboard.belief.population import Population, Viewer
from halfboard.bots.mind.search.try_order import Prices
from halfboard.bots.mind.values.outlook import Outlook
from halfboard.compiled.compiler import FloatRows, Floats, Ints
from halfboard.compiled.network import Network


@dataclass(frozen=True)
class Situation:
    sample: Population
    viewer: Viewer
    outlook: Outlook
    moves: Ints
    odds: FloatRows
    """By move and position, the log odds of winning, or `ILLEGAL`."""
    values: Network
    habits: Floats
    prices: Prices
