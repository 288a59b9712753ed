"""Everything that an installation stores. The operator's commands know features only from here."""

import halfboard_archive.feature
import halfboard_game.feature
import halfboard_gateway.features
import halfboard_tournament.feature
from halfboard.stores.feature import Feature

# A backup saves the logs in this order, so that it has every game that a tournament has scored.
FEATURES: tuple[Feature, ...] = (
    halfboard_tournament.feature.FEATURE,
    *halfboard_gateway.features.FEATURES,
    halfboard_archive.feature.FEATURE,
    halfboard_game.feature.FEATURE,
)
SCHEMAS = [feature.schema for feature in FEATURES if feature.schema]
LOGS = {log.name: log for feature in FEATURES for log in feature.logs}
STREAMS = [
    *(part for log in LOGS.values() for part in log.parts),
    *(stream for feature in FEATURES for stream in feature.streams),
]
WITH_TABLES = [feature for feature in FEATURES if feature.tables]
"""These can settle what has happened to a player while no service runs."""
