"""Where the hidden pieces may stand, worked out from one player's frames.

tracker = BeliefTracker()
tracker.observe(frame)  # each one; and `tracker.note_try(move)` before the answer to a try
board = sample_position(tracker.belief, visible_board(frame), frame.view.check, rng)
"""
