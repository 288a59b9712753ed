"""Where the hidden pieces may stand, worked out from one player's frames.

These modules hold a chance for each piece and square, and `positions` holds whole positions.

tracker = BeliefTracker()
tracker.observe(frame)  # each one; and `tracker.note_try(move)` before the answer to a try
"""
