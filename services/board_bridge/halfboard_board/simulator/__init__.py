"""A board in software, behind the same serial protocols as the real one."""
