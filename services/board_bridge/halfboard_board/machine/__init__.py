"""Driving the gantry and reading the sensors."""
