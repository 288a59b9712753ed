"""The rules of chess and of the moderator: positions, moves and endings, but no clocks."""
