"""The analysis service: archived games in, the engine's verdicts out."""
