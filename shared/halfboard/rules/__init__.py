"""Chess as the moderator knows it: positions, moves and endings, with no notion of time."""
