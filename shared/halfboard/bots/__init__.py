"""The house players. They are given frames and nothing else."""
