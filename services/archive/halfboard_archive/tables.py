"""The archive's tables as they stand. A change here needs a revision in `migrations/`."""

import sqlalchemy as sa

from halfboard.storage.schema import MADE_AT_START

metadata = sa.MetaData()


def _game_id() -> sa.Column[str]:
    return sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True)


games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("start_fen", sa.Text, nullable=False),
    sa.Column("moves", sa.Text, nullable=False),  # UCI, separated by spaces
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("white_name", sa.Text, nullable=False),
    sa.Column("white_bot", sa.Text),
    sa.Column("black_name", sa.Text, nullable=False),
    sa.Column("black_bot", sa.Text),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("reason", sa.Text),
    sa.Column("started_at", sa.BigInteger),  # milliseconds since 1970, like all moments here
    sa.Column("ended_at", sa.BigInteger),
    sa.Column("device_id", sa.Text),
    sa.Column("rules", sa.Text, nullable=False, server_default="table"),
    sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("event", sa.Text),
    sa.Column("round", sa.Text),
    # Each name's `search_key`. Write a name with `rows.name_columns`, which keeps the two in step.
    sa.Column("white_key", sa.Text, nullable=False, server_default=""),
    sa.Column("black_key", sa.Text, nullable=False, server_default=""),
    sa.Column("annulled_at", sa.BigInteger),
    sa.Column("event_key", sa.Text, nullable=False, server_default=""),  # `event`'s `search_key`
)

# Whose lists a game is on. A page of a list is one range of the index.
game_players = sa.Table(
    "game_players",
    metadata,
    _game_id(),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("color", sa.Text),
    sa.Column("listed_at", sa.BigInteger, nullable=False),
    sa.Index("game_players_by_time", "player_id", "listed_at", "game_id"),
)

game_details = sa.Table(
    "game_details",
    metadata,
    _game_id(),
    sa.Column("details", sa.Text, nullable=False),  # `Details` as JSON
)

game_texts = sa.Table(
    "game_texts",
    metadata,
    _game_id(),
    sa.Column("pgn", sa.Text, nullable=False),  # an import's tags, comments and variations
)

game_analysis = sa.Table(
    "game_analysis",
    metadata,
    _game_id(),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("engine", sa.Text, nullable=False),
    sa.Column("nodes", sa.BigInteger, nullable=False),
    sa.Column("white_acpl", sa.Integer, nullable=False),
    sa.Column("black_acpl", sa.Integer, nullable=False),
    sa.Column("plies", sa.Text, nullable=False),  # a list of `Ply` as JSON
)

game_notes = sa.Table(
    "game_notes",
    metadata,
    _game_id(),
    sa.Column("player_id", sa.Text, primary_key=True, index=True),
    sa.Column("pgn", sa.Text),
    sa.Column("revision", sa.Integer, nullable=False),
)

puzzles = sa.Table(
    "puzzles",
    metadata,
    _game_id(),
    sa.Column("ply", sa.Integer, primary_key=True),
    sa.Column("color", sa.Text, nullable=False),  # the solver's
    sa.Column("puzzle", sa.Text, nullable=False),  # `Puzzle` as JSON
)

ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("mode", sa.Text, primary_key=True),
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("deviation", sa.Double, nullable=False),
    sa.Column("volatility", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("rated_at", sa.BigInteger, nullable=False),
    sa.Index("ratings_in_order", "mode", "rating"),
)

rating_history = sa.Table(
    "rating_history",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("mode", sa.Text, primary_key=True),
    sa.Column("games", sa.Integer, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("rating", sa.Double, nullable=False),
    # These two are null in points from before games could be annulled.
    sa.Column("game_id", sa.Text),
    sa.Column("precision_gain", sa.Double),  # in 1 / deviation²
)

game_states = sa.Table(
    "game_states",
    metadata,
    _game_id(),
    sa.Column("state", sa.Text, nullable=False),  # `FinalState` as JSON
    # Whether it was in the lobby or a tournament, so that its id is no secret.
    sa.Column("is_public", sa.Boolean, nullable=False, server_default=sa.false()),
)

erased_players = sa.Table(
    "erased_players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
)

game_fair_reviews = sa.Table(
    "game_fair_reviews",
    metadata,
    _game_id(),
    sa.Column("review", sa.Text, nullable=False),  # `FairReview` as JSON
)

analysis_jobs = sa.Table(
    "analysis_jobs",
    metadata,
    _game_id(),
    sa.Column("is_fair", sa.Boolean, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),  # whose turn it takes
    sa.Column("urgency", sa.Integer, nullable=False),
    sa.Column("round", sa.BigInteger, nullable=False),
    sa.Column("queued_at", sa.BigInteger, nullable=False),
    sa.Column("worker", sa.Text),
    sa.Column("due_at", sa.BigInteger, nullable=False),  # when a claim or a pause ends, or else 0
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Index("analysis_jobs_in_order", "urgency", "round", "queued_at"),
    sa.Index("analysis_jobs_by_player", "player_id", "urgency", "round"),
)

import_usage = sa.Table(
    "import_usage",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("size", sa.BigInteger),  # null until it is counted
)

paired_logs = sa.Table(
    "paired_logs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    info={MADE_AT_START: True},
)
