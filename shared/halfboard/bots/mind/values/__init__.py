"""What a move is worth: the chance of winning after it, as a network has learned it from games."""
