"""Storing anything as a log of events. A feature brings only its `Decider`."""
