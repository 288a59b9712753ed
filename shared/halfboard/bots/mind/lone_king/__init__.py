"""Mating a king that has no pieces left."""
