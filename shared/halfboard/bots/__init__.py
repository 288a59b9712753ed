"""Programs that play. They are given frames and nothing else."""
