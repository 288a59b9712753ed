"""What the tournament service stores. It holds no names, so a deletion leaves it as it is."""

from halfboard.stores.feature import Feature
from halfboard.stores.queues import TOURNAMENT_RESULTS
from halfboard.stores.tournaments import TOURNAMENTS

FEATURE = Feature("tournaments", logs=[TOURNAMENTS], streams=[TOURNAMENT_RESULTS])
