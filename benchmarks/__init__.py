"""Measurements of speed, each against its target."""
