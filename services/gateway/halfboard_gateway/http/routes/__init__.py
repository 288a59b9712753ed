"""The routes of `docs/protocol.md`, a file a topic."""
