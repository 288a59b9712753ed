"""Where the hidden pieces may stand: thousands of whole positions that fit the calls, with chances.

listener, belief = Listener(), Belief(rng)
if news := listener.read(frame):  # each one; and `listener.note_piece(square)` before a try
    belief.hear(news)
"""
