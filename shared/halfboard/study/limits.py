"""How large a study may grow. `docs/studies.md` states the figures."""

MAX_MOVES = 3000
MAX_SIZE = 200_000
MAX_COMMENT_LENGTH = 5000
MAX_TAGS = 100
MAX_TAG_LENGTH = 255
MAX_MEMBERS = 50
MAX_RESTORABLE = 20
"""So many of the latest deletions can be undone."""
MAX_ENTRIES = 20_000
MAX_LOG_BYTES = 16_000_000
OWNERS_ROOM = 1.25
"""The owner may go past the history's limit by this factor, to tidy up a study that is full."""

TOO_MANY_MOVES = f"A study holds at most {MAX_MOVES:,} moves."
TOO_LARGE = f"A study holds at most {MAX_SIZE:,} bytes of comments, symbols, arrows and tags."
TOO_MANY_TAGS = f"A study has at most {MAX_TAGS} tags."
