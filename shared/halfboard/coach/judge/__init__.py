"""A blind player who is shown one side's frames, and judges that side's turns."""
